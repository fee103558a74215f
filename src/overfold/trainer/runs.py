"""A run of one drill: question, answer, next. The page and the terminal both drive this."""

import random
import secrets
from collections import defaultdict
from collections.abc import Hashable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, TypeVar

from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.errors import InputError, check_share, quoted
from overfold.game.terms import POSITIONS, POSTFLOP, same_size
from overfold.kernels.arrays import Floats
from overfold.solver.solution import Solution
from overfold.store.attempts import Attempt, load_attempts, save_attempt
from overfold.strategy.grading import LineVerdict, Option, Verdict, judge, judge_line, options_for
from overfold.strategy.scale import RIGHT, ROUGHEST, Grade
from overfold.system.progress import ShowProgress
from overfold.text.display import percent
from overfold.text.typed import read_choice, read_count
from overfold.trainer import dealing, numbers
from overfold.trainer.against import ReadDeck
from overfold.trainer.close import goes_on
from overfold.trainer.numbers import NumberQuestion
from overfold.trainer.own_mistakes import MistakeDeck, mistakes_due
from overfold.trainer.settings import DrillQuestion, read_drill
from overfold.trainer.table import CHOICE_OF_SIZES, Table

_AHEAD, _KINDS_TRIED = 3, 4
_MEMORY = 5  # Answers of each kind that decide how soon it comes back.
_BOOST = 4

Choice = TypeVar("Choice", bound=Hashable)


@dataclass(frozen=True)
class NumberVerdict:
    grade: Grade
    given: float


@dataclass(frozen=True)
class Ungraded:
    """A decision that came up in playing on, where the hand is not solved well enough. It is not saved."""

    action: str
    why: str = "The solver has not settled how to play this hand on this line, so this answer does not count."


@dataclass(frozen=True)
class Answer:
    """A graded answer, in chips. A question about a number has no board, options or loss."""

    board: str | None
    pot: float
    action: str
    grade: Grade
    ev_loss: float | None
    noise_floor: float | None
    options: list[Option]
    equilibrium: list[Option] | None = None
    """Beside a grade that is against a read."""


class Run:
    """With a seed, the questions are always the same. Without one, kinds that were missed come more often."""

    def __init__(
        self,
        settings: DrillQuestion,
        solution: Solution | None = None,
        progress: ShowProgress = lambda *_: None,
    ) -> None:
        self.settings, self.solution, self.id = settings, solution, secrets.token_hex(8)
        if solution and (solution.gains or solution.spot.setup.tournament):
            raise InputError(
                "solution", "has three players or prizes; the trainer grades two players, in chips"
            )
        if solution and solution.exploitability > ROUGHEST:
            raise InputError(
                "solution",
                f"is exploitable for {percent(solution.exploitability)} of the pot, which is too rough to grade by; "
                f"solve it to {percent(ROUGHEST)} or less",
            )
        self._drill = read_drill(settings, from_solution=solution is not None)
        self.drill, self.count, self.sizes = self._drill.name, self._drill.count, self._drill.source.sizes
        self._deck = _deck_for(self.drill, settings, progress)
        self.count = min(self.count, (self._deck and self._deck.size) or self.count)
        self._seed = read_count("seed", settings.seed) if settings.seed else self.id
        self._history = load_attempts(500)  # This also refuses an unusable database before anything is asked.
        self._dealer, self._prepared = ThreadPoolExecutor(1), dict[int, Future[NumberQuestion | Table]]()
        self._last_found: Table | None = None
        self.attempts: list[Attempt] = []
        self.answers: list[Answer] = []
        self.number = self.step = 0
        """Questions dealt so far, and a count of every change, by which a repeated request is known."""
        self.verdict: Verdict | LineVerdict | NumberVerdict | Ungraded | None = None
        self.painted: Floats | None = None
        self.question = self._take()

    @property
    def over(self) -> bool:
        return self.number > self.count

    @property
    def can_play_on(self) -> bool:
        return isinstance(self.verdict, Verdict | Ungraded) and self.verdict.action != "fold"

    @property
    def waiting(self) -> bool:
        """Whether an answer is due."""
        return (
            not self.over
            and self.verdict is None
            and (isinstance(self.question, NumberQuestion) or self.question.hero_acts)
        )

    def answer(self, text: str) -> None:
        """Grade and save the answer to a sum or a decision."""
        question = self.question
        if isinstance(question, NumberQuestion):
            self._answer_number(question, question.read(text))
        else:
            self._answer_decision(question, _read_action(question, text))

    def _answer_number(self, question: NumberQuestion, given: float) -> None:
        if not question.in_chips:
            check_share("answer", given)
        verdict, shown = NumberVerdict(question.grade(given), given), question.show(given)
        self._save(verdict, question.topic, question.prompt, shown, size=question.bet.pot_share)
        self.answers.append(Answer(None, question.bet.pot, shown, verdict.grade, None, None, []))

    def _answer_decision(self, table: Table, action: int) -> None:
        cursor, board = table.cursor, write_cards(table.board)
        verdict = judge(cursor, table.combo, action, accuracy=table.accuracy) if table.comes_up else None
        if verdict is None:
            self.verdict, self.step = Ungraded(cursor.actions[action]), self.step + 1
            return
        facing, chances = cursor.actions[0] == "fold", {}
        # Leaks are measured against equilibrium alone, on hands that were not picked for being missed.
        if cursor.is_equilibrium and not verdict.off_path and not self._deck:
            first, _, *raises = (option.frequency for option in verdict.options)
            chances = {"passive_chance": first, "raise_chance": sum(raises) if facing else None}
        self._save(
            verdict, "bet" if not facing else "raise" if min(cursor.node.wagers) else "defend",
            f"{COMBO_NAMES[table.combo]} on {board}", cursor.node.actions[action].word, **_place(table),
            ev_loss=verdict.ev_loss, equity=verdict.equity, chosen_size=cursor.sizes.get(verdict.action), **chances,
        )  # fmt: skip
        self.answers.append(
            Answer(
                board,
                cursor.pot,
                verdict.action,
                verdict.grade,
                verdict.ev_loss,
                verdict.noise_floor,
                verdict.options,
                options_for(table.equilibrium, table.combo) if table.equilibrium else None,
            )
        )

    def answer_line(self, defend: Floats) -> None:
        assert isinstance(self.question, Table)
        verdict, self.painted = judge_line(self.question.cursor, defend), defend
        spot = write_cards(self.question.board)
        self._save(
            verdict,
            "line",
            spot,
            f"defend {verdict.defended:.0%}",
            **_place(self.question),
            ev_loss=verdict.ev_loss,
        )

    def play_on(self) -> None:
        assert isinstance(self.question, Table)
        assert isinstance(self.verdict, Verdict | Ungraded)
        action = self.question.cursor.actions.index(self.verdict.action)
        dealer = random.Random(f"{self._seed} {self.number} {self.question.story}")
        self.question, self.verdict = (
            self.question.play_on(action, dealer, self.sizes or CHOICE_OF_SIZES),
            None,
        )
        self.step += 1

    def advance(self) -> None:
        if self.number < self.count:
            self.question, self.verdict = self._take(), None
        else:
            self.finish()

    def finish(self) -> None:
        self.number, self.step = self.count + 1, self.step + 1
        self._dealer.shutdown(wait=False, cancel_futures=True)

    def _save(
        self, verdict: Verdict | LineVerdict | NumberVerdict, topic: str, spot: str, answer: str, **more: Any
    ) -> None:
        now = datetime.now(UTC).isoformat(timespec="seconds")
        attempt = Attempt(
            self.id, len(self.attempts) + 1, now, self.drill, topic, spot, answer, verdict.grade, **more
        )
        save_attempt(attempt)
        self.attempts.append(attempt)
        self.verdict, self.step = verdict, self.step + 1

    def _take(self) -> NumberQuestion | Table:
        """The next question. Those after it are prepared while the player thinks."""
        number = self.number + 1
        for later in range(number, min(number + _AHEAD, self.count) + 1):
            if later not in self._prepared:
                history = [] if self.settings.seed else self._history + self.attempts
                self._prepared[later] = self._dealer.submit(self._make, later, history)
        question = self._prepared.pop(number).result()
        self.number, self.step = number, self.step + 1
        return question

    def _make(self, number: int, history: list[Attempt]) -> NumberQuestion | Table:
        dealer, source = random.Random(f"{self._seed} {number}"), self._drill.source
        if self._deck:
            return self._deck.deal(number, dealer)
        going_on = goes_on(self._seed, number) if self._drill.close else None
        if self.drill == "numbers":
            topic = by_need(numbers.TOPICS, [(each.topic, each.grade) for each in history], dealer)[0]
            return numbers.make_question(
                topic, dealer, self.sizes, {(kind.street, kind.position) for kind in self._drill.kinds}
            )
        raised = source.faces == "raise"
        past = [
            (kind, each.grade)
            for each in history
            for kind in self._drill.kinds
            if (each.topic, each.street, each.position)
            == ("raise" if raised else self.drill, kind.street, kind.position)
            and (each.size is None or raised or same_size(each.size, kind.size))
        ]
        kinds = by_need(self._drill.kinds, past, dealer)
        if self.solution:
            found = dealing.find_in(self.solution, kinds, source, dealer, going_on)
            if not found and not self._last_found and going_on is not None:
                found = dealing.find_in(self.solution, kinds, source, dealer, not going_on)
            # A rare kind that was found once is not lost by bad luck.
            self._last_found = found or self._last_found
            if not self._last_found:
                raise InputError(
                    "solution",
                    "has no such decision that comes up and is solved well enough; try other filters, "
                    "or solve it to 0.1%",
                )
            return self._last_found.dealt(dealer, going_on)
        # A flop needs no solve, so a run that may start on one starts at once.
        kinds.sort(key=lambda kind: number == 1 and kind.street != "flop")
        tries = [(kind, going_on) for kind in kinds[:_KINDS_TRIED]]
        for kind, side in tries + [(kinds[0], not going_on)] * self._drill.close:
            if table := dealing.deal(kind, source, dealer, side):
                judge(
                    table.cursor, table.combo, 0, accuracy=table.accuracy
                )  # The verdict's figures are then ready too.
                return table
        raise InputError(
            "sizes", "and the other filters give no such decision that the solver can settle; try others"
        )


def _deck_for(drill: str, asked: DrillQuestion, progress: ShowProgress) -> MistakeDeck | ReadDeck | None:
    street = read_choice("street", asked.street, POSTFLOP)
    position = read_choice("position", asked.position, POSITIONS)
    if drill == "mistakes":
        return MistakeDeck(mistakes_due(asked.player, street, position, datetime.now(UTC)))
    return ReadDeck(asked.against, street, position, progress) if drill == "against" else None


def by_need(
    choices: Sequence[Choice], past: Sequence[tuple[Choice, str]], dealer: random.Random
) -> list[Choice]:
    """A random order in which a kind that was lately always missed is five times as likely to come first."""
    misses: dict[Choice, list[bool]] = defaultdict(list)
    for choice, grade in past:
        misses[choice].append(grade not in RIGHT)

    def weight(choice: Choice) -> float:
        lately = misses[choice][-_MEMORY:]
        return 1 + _BOOST * sum(lately) / max(len(lately), 1)

    return sorted(choices, key=lambda choice: dealer.expovariate(weight(choice)))


def _place(table: Table) -> dict[str, Any]:
    cursor = table.cursor
    story = "; ".join(f"{street}: {', '.join(steps)}" for street, steps in table.story.items())
    size = None
    if cursor.actions[0] == "fold":
        size = dealing.faced_size(cursor)
    elif cursor.sizes:  # The hand's best, whatever the answer was: the answer must not choose its own group.
        size = cursor.sizes[cursor.actions[1 + int(cursor.action_evs[1:, table.combo].argmax())]]
    return {
        "street": table.street,
        "position": POSITIONS[table.hero],
        "size": size,
        "pot": cursor.pot,
        "story": story,
        "mistake": table.mistake,
    }


def _read_action(table: Table, text: str) -> int:
    """An action's number, word or first letter. A bare bet is the middle size; a raise of an all-in is a call."""
    text, cursor = text.strip().lower(), table.cursor
    words = [action.word for action in cursor.node.actions]
    if text in map(str, range(1, len(words) + 1)):
        return int(text) - 1
    fitting = [
        at for at, word in enumerate(words) if text in (word, word[0], "x" * (word == "check") or None)
    ]
    if fitting:
        return fitting[(len(fitting) - 1) // 2]
    if text in ("r", "raise") and "call" in words:
        return words.index("call")
    try:
        return cursor.find_action("answer", text)
    except InputError:
        raise InputError("answer", f"{quoted(text)} is not one of {', '.join(cursor.actions)}") from None
