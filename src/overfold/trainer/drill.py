"""What every drill does: it deals questions and grades answers. A ``Run`` does the rest."""

import random
from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from typing import Any, Protocol, TypeVar

from overfold.store.attempts import Attempt
from overfold.strategy.grading import Option
from overfold.strategy.scale import RIGHT, Grade
from overfold.system.progress import ShowProgress

_MEMORY = 5  # Answers of each kind that decide how soon it comes back.
_BOOST = 4

Question = TypeVar("Question")
Choice = TypeVar("Choice", bound=Hashable)


@dataclass(frozen=True)
class Slot:
    """A question's place in its run."""

    seed: int | str
    number: int
    dealer: random.Random
    history: Sequence[Attempt]
    """The player's latest answers. Empty for a first question, and in a seeded run, whose questions never change."""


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
    street: str | None = None
    hand: int | None = None
    """Its hand's number in the run. A run fills in this and the street."""
    seat: str | None = None
    cards: str | None = None
    line: str | None = None
    unit: str | None = None
    """Of the EVs, ``bb`` or ``prizes``. With the three before it, this is given before the flop.

    A whole hand has its seat and cards on every street.
    """


@dataclass(frozen=True)
class Graded:
    """What the player is shown, and what is saved and reported if the answer counts."""

    verdict: Any
    attempt: Attempt | None = None
    answer: Answer | None = None
    play_on: Callable[[str], Any] | None = None
    """If the hand can go on: from a seed to the player's next decision, or to the hand's end."""


class Drill(Protocol[Question]):
    """A run reads two things of a question: ``hero_acts``, whether it awaits an answer, and ``wording``, which tells
    it from any other. A question follows from its slot, the drill's settings, its plan and its memory alone.
    """

    name: str
    count: int
    plan: str = ""
    """What it took from the database at its start, as JSON. With that, ``read_drill`` makes the same drill later."""
    basis: str = ""
    """What the grades go by, where that is the same for every question."""
    deals_ahead: int = 3
    """How many questions the run deals before they are due."""

    def reads(self) -> list[str]:
        """For the present question: how many are in force, in a sentence, and then each one's evidence."""
        return []

    def catch_up(self) -> None:
        """Between two questions, take in what has been worked out meanwhile."""
        return

    def memory(self) -> Any:
        """A copy, in plain data, of what it keeps from the questions dealt so far."""
        return None

    def recall(self, _memory: Any, /) -> None:
        """Take up such a memory, in place of dealing those questions."""
        return

    def deal(self, slot: Slot) -> Question:
        """Called in order, on one thread, some questions ahead of the player."""

    def grade(self, question: Question, text: str, /) -> Graded:
        """Raises InputError if the text is no answer to the question."""

    def record(self, _question: Question, _verdict: Any, /) -> str | None:
        """What to keep of a question's hand as it now stands, as JSON, if more than the answers."""
        return None

    def look_ahead(self, _question: Question, _verdict: Any, /) -> None:
        """The player is now shown this. Whatever may follow can be started."""
        return

    def watch(self, _show: ShowProgress, /) -> None:
        """From now on, tell this of any long work that the player waits for."""
        return

    def rest(self) -> None:
        """Stop looking ahead."""
        return


def new_attempt(topic: str, spot: str, answer: str, grade: Grade, **more: Any) -> Attempt:
    """The run, the step, the time and the drill are filled in when it is saved."""
    return Attempt("", 0, "", "", topic, spot, answer, grade, **more)


def needs(past: Sequence[tuple[Choice, str]]) -> Callable[[Choice], float]:
    """From the kinds and grades of past answers, a kind's weight: 1, or up to 5 if it was lately always missed."""
    misses: dict[Choice, list[bool]] = defaultdict(list)
    for choice, grade in past:
        misses[choice].append(grade not in RIGHT)

    def weight(choice: Choice) -> float:
        lately = misses[choice][-_MEMORY:]
        return 1 + _BOOST * sum(lately) / max(len(lately), 1)

    return weight


def by_need(
    choices: Sequence[Choice], past: Sequence[tuple[Choice, str]], dealer: random.Random
) -> list[Choice]:
    """A random order in which each kind is as likely to come first as its ``needs`` say."""
    weight = needs(past)
    return sorted(choices, key=lambda choice: dealer.expovariate(weight(choice)))
