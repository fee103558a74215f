"""The defend and bet drills: one decision with one hand, from the surveys or from a saved solution."""

import random
from dataclasses import dataclass, replace
from typing import Any

from overfold.cards.deck import COMBO_NAMES, write_cards
from overfold.errors import InputError, quoted
from overfold.game.terms import POSITIONS, same_size
from overfold.solver.solution import Solution
from overfold.store.attempts import Attempt
from overfold.strategy.cursor import Cursor
from overfold.strategy.grading import UNSETTLED, NoGrade, Verdict, estimating, judge, options_for
from overfold.strategy.painting import LineVerdict
from overfold.trainer import dealing
from overfold.trainer.drill import Answer, Drill, Graded, Slot, by_need, new_attempt
from overfold.trainer.picking import SIDES, Wanted, wanted_for
from overfold.trainer.table import CHOICE_OF_SIZES, Table

_KINDS_TRIED = 4
_ROUGH = "The solver hardly ever does this here, so the loss is rough."


@dataclass
class DecisionDrill(Drill[Table]):
    name: str
    count: int
    source: dealing.Source
    kinds: list[dealing.Kind]
    close: bool
    solution: Solution | None
    _last_found: Table | None = None

    def memory(self) -> dict[str, Any]:
        last = self._last_found
        return {"had": dict(self.source.had), "last": (last.hero, last.cursor.line) if last else None}

    def recall(self, memory: dict[str, Any], /) -> None:
        self.source.had.update(memory["had"])
        if self.solution and memory["last"]:
            hero, line = memory["last"]
            self._last_found = dealing.table_in(self.solution.root.follow(line), hero)

    def deal(self, slot: Slot) -> Table:
        past = [(kind, each.grade) for each in slot.history for kind in self.kinds if self._is_of(kind, each)]
        kinds = by_need(self.kinds, past, slot.dealer)
        if self.solution:
            return self._from_solution(self.solution, kinds, slot.dealer, self.wanted(slot))
        if slot.number == 1:  # A flop needs no solve, so a run that may start on one starts at once.
            kinds.sort(key=lambda kind: kind.street != "flop")
            if self.close and kinds[-1].street == "flop":
                self._check_both_sides(kinds)
        return self._from_surveys(kinds, slot.dealer, self.wanted(slot))

    def wanted(self, slot: Slot) -> Wanted | None:
        return wanted_for(slot.seed, slot.number, close=self.close)

    def grade(self, table: Table, text: str) -> Graded:
        return grade_decision(table, text, self.source.sizes, shows_leaks=True)

    def _is_of(self, kind: dealing.Kind, attempt: Attempt) -> bool:
        if (attempt.street, attempt.position) != (kind.street, kind.position):
            return False
        if self.source.faces == "raise":
            return attempt.topic == "raise"
        return attempt.topic == self.name and (attempt.size is None or same_size(attempt.size, kind.size))

    def _from_surveys(self, kinds: list[dealing.Kind], dealer: random.Random, wanted: Wanted | None) -> Table:
        found = self._find(kinds, dealer, wanted)
        if not found and wanted and wanted.close:
            wanted = wanted._replace(close=False)
            found = self._find(kinds, dealer, wanted)
        if not found:
            raise InputError(
                "sizes", "and the other filters give no such decision that can be graded; try others"
            )
        self.source.had[write_cards(found.board[:3])] += 1
        table = found.dealt(dealer, wanted)
        _judge(table, 0)  # The verdict's figures are then ready too.
        return table

    def _find(self, kinds: list[dealing.Kind], dealer: random.Random, wanted: Wanted | None) -> Table | None:
        """Of the first kind that has the hands that are wanted, or else of the one that comes nearest."""
        found = []
        for kind in kinds[:_KINDS_TRIED]:
            if spot := dealing.find(kind, self.source, dealer, wanted):
                found.append(spot)
                if not spot.shortfall or (kind.street != "flop" and not self.close):
                    break
        return min(found, key=lambda each: each.shortfall).table if found else None

    def _check_both_sides(self, kinds: list[dealing.Kind]) -> None:
        """On the flop, what can be dealt is known at the start of a run."""
        for side in SIDES:
            wanted = Wanted(side, close=True)
            if not any(dealing.find(kind, self.source, random.Random(0), wanted) for kind in kinds):
                raise InputError(
                    "close",
                    f"with these filters no close hand clearly {side}, so one answer would always be right; "
                    "allow another position, texture or street",
                )

    def _from_solution(
        self, solution: Solution, kinds: list[dealing.Kind], dealer: random.Random, wanted: Wanted | None
    ) -> Table:
        found = dealing.find_in(solution, kinds, self.source, dealer, wanted)
        found = found or self._last_found  # A rare kind that was found once is not lost by bad luck.
        if not found and self.close:
            found = dealing.find_in(solution, kinds, self.source, dealer)
        if not found:
            raise InputError(
                "solution",
                "has no such decision that comes up and is solved well enough; try other filters, or solve it to 0.1%",
            )
        self._last_found = found
        return found.dealt(dealer, wanted)


def grade_decision(
    table: Table, text: str, sizes: tuple[float, ...] = (), *, shows_leaks: bool = False
) -> Graded:
    """``sizes`` are the bets on later streets. Only hands that were not picked for being missed can show leaks."""
    action = read_action(table.cursor, text)

    def go_on(seed: str) -> Table:
        return table.play_on(action, random.Random(f"{seed} {table.story}"), sizes or CHOICE_OF_SIZES)

    play_on = None if table.cursor.actions[action] == "fold" else go_on
    if isinstance(verdict := _judge(table, action), NoGrade):
        return Graded(NoGrade(f"{verdict.why} So this answer does not count."), play_on=play_on)
    return replace(graded_as(table, action, verdict, shows_leaks=shows_leaks), play_on=play_on)


def graded_as(table: Table, action: int, verdict: Verdict, *, shows_leaks: bool) -> Graded:
    """With what is saved and reported of a verdict."""
    cursor, board = table.cursor, write_cards(table.board)
    facing, word = cursor.actions[0] == "fold", cursor.node.actions[action].word
    if not facing:
        topic = "bet"
    elif min(cursor.node.wagers):
        topic = "raise"
    else:
        topic = "defend"
    attempt = attempt_at(table, topic, f"{COMBO_NAMES[table.combo]} on {board}", word, verdict)
    attempt = replace(attempt, equity=verdict.equity, chosen_size=cursor.sizes.get(verdict.action))
    if shows_leaks and cursor.is_equilibrium and not verdict.off_path:
        passive, _, *raises = (option.frequency for option in verdict.options)
        attempt = replace(attempt, passive_chance=passive, raise_chance=sum(raises) if facing else None)
    answer = Answer(
        board,
        cursor.pot,
        verdict.action,
        verdict.grade,
        verdict.ev_loss,
        verdict.noise_floor,
        verdict.options,
    )
    if table.equilibrium:
        answer = replace(answer, equilibrium=options_for(table.equilibrium, table.combo))
    return Graded(verdict, attempt, answer)


def attempt_at(table: Table, topic: str, spot: str, answer: str, verdict: Verdict | LineVerdict) -> Attempt:
    cursor, size = table.cursor, None
    if cursor.actions[0] == "fold":
        size = dealing.faced_size(cursor)
    elif cursor.sizes:  # The hand's best, whatever the answer was: the answer must not choose its own group.
        size = cursor.sizes[cursor.actions[1 + int(cursor.action_evs[1:, table.combo].argmax())]]
    story = "; ".join(f"{street}: {', '.join(steps)}" for street, steps in table.story.items())
    attempt = new_attempt(topic, spot, answer, verdict.grade, ev_loss=verdict.ev_loss, mistake=table.mistake)
    return replace(
        attempt, street=table.street, position=POSITIONS[table.hero], size=size, story=story, pot=cursor.pot
    )


def _judge(table: Table, action: int) -> Verdict | NoGrade:
    if table.verdicts:
        return table.verdicts[action]
    cursor, verdict = table.cursor, None
    if table.comes_up:
        verdict = judge(cursor, table.combo, action, accuracy=table.accuracy, amount=estimating(cursor))
    if verdict and verdict.ev_loss and action in table.rough:
        if verdict.grade == "blunder":
            return replace(verdict, why=f"{verdict.why} {_ROUGH}")
        best = max(verdict.options, key=lambda option: option.ev).action
        return NoGrade(
            f"The best is {verdict.labels[best]}. The solver hardly ever picks {verdict.labels[verdict.action]} here "
            "with any hand, and cannot tell what that loses."
        )
    return verdict or NoGrade(UNSETTLED)


def read_action(cursor: Cursor, text: str) -> int:
    """An action's number, word or first letter. A bare bet is the middle size; a raise of an all-in is a call."""
    text, words = text.strip().lower(), [action.word for action in cursor.node.actions]
    if text in map(str, range(1, len(words) + 1)):
        return int(text) - 1
    if text == "x" and "check" in words:
        return words.index("check")
    if fitting := [at for at, word in enumerate(words) if text in (word, word[0])]:
        return fitting[(len(fitting) - 1) // 2]
    if text in ("r", "raise") and "call" in words:
        return words.index("call")
    try:
        return cursor.find_action("answer", text)
    except InputError:
        raise InputError("answer", f"{quoted(text)} is not one of {', '.join(cursor.actions)}") from None
