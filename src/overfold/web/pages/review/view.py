"""What review/hand.html is given. Until something is opened the page holds 300 words at most, so prose is rationed."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from overfold.cards.grid import CELL_NAMES
from overfold.game.spot import read_spot
from overfold.histories.replay import Replay
from overfold.review.facing import RangeFaced
from overfold.review.money import with_prizes
from overfold.review.reports import Decision, Review
from overfold.review.summary import HandSummary, beside_cost, mark_of, sentences, summary_of
from overfold.strategy.scale import RIGHT, parts_of
from overfold.text.display import CALL, COLOURS, FOLD, RAISE
from overfold.web.links import to_solver
from overfold.web.pages.review.table import TableAtStep, tables_of

_NOTE_WORDS, _WHY_WORDS, _DOUBT_WORDS = 20, 40, 20
_MOST_LISTED, _MOST_LISTED_AT_FULL_TABLE = 7, 5
_PART_COLOURS = {
    **dict.fromkeys(("value", "better hands"), RAISE),
    **dict.fromkeys(("bluffs", "ties"), COLOURS["bluff"]),
    **dict.fromkeys(("thin bets", "worse hands"), FOLD),
}


class Rationed(NamedTuple):
    shown: list[str]
    folded: list[str]


class RangePicture(NamedTuple):
    seat: str
    legend: list[tuple[str, str]]
    """Each part in words, with its colour."""
    cells: list[tuple[str, list[tuple[str, float]]]]
    """Each one's name, and how full each colour makes it."""


@dataclass(frozen=True)
class DecisionPanel:
    decision: Decision
    mark: str
    grade: str
    """As its headline begins, with the read that it is against."""
    tone: str
    """``right``, ``wrong`` or nothing."""
    why: Rationed
    doubts: Rationed
    opponent: RangePicture | None
    solver: str | None
    """Its address there."""


@dataclass(frozen=True)
class Walkthrough:
    summary: HandSummary
    tables: list[TableAtStep]
    step: int
    """The table that it opens on."""
    panels: dict[int, DecisionPanel]
    """By step."""
    listed: list[DecisionPanel]
    """In a very long hand, those that matter most. The others are reached by stepping."""
    notes: Rationed


def walkthrough(played: Replay, review: Review, notes: Sequence[str], step: str) -> Walkthrough:
    """``step`` is as in the address. If the hand has no such step, it opens where its summary points."""
    summary, tables = summary_of(review), tables_of(played, review)
    opening = summary.decision.step if summary.decision else len(tables) - 1
    panels = {each.step: _panel(review, each) for each in review.decisions}
    ranked = sorted(
        review.decisions, key=lambda each: (each is summary.decision, each.loss, each.losses, each.step)
    )
    most = _MOST_LISTED if len(played.paid) <= 6 else _MOST_LISTED_AT_FULL_TABLE
    listed = [panels[at] for at in sorted(each.step for each in ranked[-most:])]
    at = {str(number): number for number in range(len(tables))}.get(step, opening)
    return Walkthrough(summary, tables, at, panels, listed, rationed(notes, _NOTE_WORDS))


def rationed(texts: Sequence[str], words: int) -> Rationed:
    """The first is shown, and those after it for as long as they fit.

    >>> rationed(["Fold more.", "Call less.", "Go."], 3)
    Rationed(shown=['Fold more.'], folded=['Call less.', 'Go.'])
    """
    count = 1
    while count < len(texts) and len(" ".join(texts[: count + 1]).split()) <= words:
        count += 1
    return Rationed(list(texts[:count]), list(texts[count:]))


def _panel(review: Review, decision: Decision) -> DecisionPanel:
    why, doubts = (beside_cost(decision, each) for each in (decision.why, decision.doubt))
    return DecisionPanel(
        decision,
        mark_of(decision),
        parts_of(decision.headline or "")[0],
        "wrong" if decision.is_wrong else "right" if decision.grade in RIGHT else "",
        rationed(why, _WHY_WORDS),
        rationed(doubts + sentences(decision.second_opinion), _DOUBT_WORDS if decision.why else _WHY_WORDS),
        _picture(decision.opponent) if decision.opponent else None,
        _solver_address(review, decision),
    )


def _picture(faced: RangeFaced) -> RangePicture:
    parts = [(part, _PART_COLOURS.get(part.name, CALL)) for part in faced.parts]
    cells = [
        (name, [(colour, part.cells[name]) for part, colour in parts if name in part.cells])
        for name in CELL_NAMES
    ]
    return RangePicture(faced.seat, [(part.words, colour) for part, colour in parts], cells)


def _solver_address(review: Review, decision: Decision) -> str | None:
    if not decision.spot:
        return None
    spot = read_spot(decision.spot)
    return to_solver(
        with_prizes(spot, review.prizes.places) if review.prizes else spot, line=decision.line or ""
    )
