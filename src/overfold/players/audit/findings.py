"""An audit's rows in plain words: gaps from equilibrium, reads against alpha, and differences from the pool."""

from collections.abc import Sequence
from dataclasses import dataclass

from overfold import stats
from overfold.players.audit.rows import NO_READ, AuditRow, LikeSpots
from overfold.stats import FEWEST, SMALLEST_GAP
from overfold.text.display import counted, listed, percent, signed

_VISIBLE = 0.02  # A gap that whole percentages always show.
_NEARLY_ALL = 0.75


@dataclass(frozen=True)
class RowRead:
    row: int
    text: str
    fold: float
    """An estimate of the true folds, drawn toward the pool."""
    per_bluff_bb: float
    total_bb: float
    """The row's ``bluff_total_bb``."""
    sound: bool
    """Whether equilibrium leaves alpha in the same way, so that it need not be a fault. Never of the hero."""


@dataclass(frozen=True)
class Finding:
    row: int
    text: str


def whole_bb(amount: float) -> str:
    """A total, with decimals only where it is small.

    >>> whole_bb(162.7), whole_bb(-0.44)
    ('+163', '−0.44')
    """
    return signed(round(amount, 0 if abs(amount) >= 10 else 1 if abs(amount) >= 1 else 2))


def find_gaps(rows: Sequence[AuditRow], *, own: bool = False) -> list[Finding]:
    """The supported gaps from equilibrium, those with the most decisions to change first."""
    leaks = [
        (index, row, row.like) for index, row in enumerate(rows) if row.like and row.comparison == "leak"
    ]
    gaps = []
    for index, row, like in sorted(leaks, key=lambda leak: -abs(leak[2].gap) * leak[2].faced):
        text = (
            f"A leak against {row.label}: in the {counted(like.faced, 'spot')} that are like the survey's, "
        )
        text += f"{'you fold' if own else 'folds are'} {percent(like.fold, 0)} "
        text += f"where equilibrium folds {percent(like.equilibrium, 0)}. "
        if not own:
            text += f"That is too {'little' if like.gap > 0 else 'much'} defence."
        elif like.gap > 0:
            text += "Defend more, starting with the best hands that now fold."
        else:
            text += "Fold more, starting with the weakest hands that now call."
        gaps.append(Finding(index, text))
    return gaps


def find_differences(rows: Sequence[AuditRow], *, own: bool = False) -> list[Finding]:
    """Supported differences from the pool. They are information: the pool is no model of good play."""
    found = []
    for index, row in enumerate(rows):
        if row.comparison == "differs from the pool" and row.pool is not None:
            fold, pool = told_apart(row.fold, row.pool)
            text = f"Against {row.label}, {'you fold' if own else 'folds are'} {fold} "
            text += f"where the pool folds {pool}. Alpha is {percent(row.alpha, 0)}."
            found.append(Finding(index, text))
    return found


def find_reads(rows: Sequence[AuditRow], *, own: bool = False) -> list[RowRead]:
    """The rows that show a gap from alpha, the most chips first. Those whose chips went the other way come last."""
    reads = []
    for index, row in enumerate(rows):
        if row.verdict in NO_READ:
            continue
        gap, total = row.fold - row.alpha, row.bluff_total_bb
        estimate = gap if row.pool is None else stats.shrunk(gap, row.faced, row.pool - row.alpha)
        text = " ".join(_read(row, own=own)) + _holds_for(row)
        fold, sound = (
            min(max(row.alpha + estimate, 0), 1),
            bool(row.like and not own and _is_like_equilibrium(row, row.like)),
        )
        reads.append(RowRead(index, text, fold, total / row.faced, total, sound))
    return sorted(reads, key=lambda read: -_direction(rows[read.row]) * read.total_bb)


def find_mixed(rows: Sequence[AuditRow], *, own: bool = False) -> list[Finding]:
    """Rows that get no read because their lines disagree, each with the two that are most surely apart."""
    found = []
    for index, row in enumerate(rows):
        if row.verdict == "depends on the line":
            lean = row.fold - row.alpha
            order = sorted(
                (each for each in row.lines if each.faced >= FEWEST),
                key=lambda each: (each.fold - each.alpha - lean) * each.faced**0.5,
            )
            told = (
                f"{percent(each.fold, 0)} to {each.words}, where {percent(each.alpha, 0)} breaks even"
                for each in (order[0], order[-1])
            )
            text = f"Against {row.label}, it depends on the line: "
            text += f"{'you fold' if own else 'folds are'} {', and '.join(told)}."
            found.append(Finding(index, text))
    return found


def _read(row: AuditRow, *, own: bool) -> list[str]:
    above, total, like = row.fold > row.alpha, row.bluff_total_bb, row.like
    fold, alpha = told_apart(row.fold, row.alpha)
    counts = f"Against {row.label}, {'you fold' if own else 'folds are'} {fold} where {alpha} breaks even."
    money = f"As pure bluffs, these {counted(row.faced, 'bet')} would have made {whole_bb(total)} bb"
    money += f" ({signed(round(total / row.faced, 2))} each)"
    if row.verdict not in ("bluffs profit", "bluffs lose"):
        unclear = "the larger pots and bets went the other way, so there is no clear exploit"
        return [counts, f"{money}: {unclear}."]

    if own:
        change = "bluffing you more" if above else "bluffing you less, and betting thinner for value"
        advice = [f"An opponent could exploit that by {change}."]
    elif above:
        advice = ["Bluff more there, starting with hands that cannot win a showdown."]
    else:
        advice = ["Bluff less there, and go for thinner value."]
    if like and not own and _is_like_equilibrium(row, like):
        sound = f"It need not be a fault: in the {counted(like.faced, 'spot')} that are like the survey's, "
        sound += f"equilibrium folds {percent(like.equilibrium, 0)} "
        sound += f"where {percent(like.alpha, 0)} breaks even."
        advice = [sound]
    return [counts, *advice, f"{money}."]


def _holds_for(row: AuditRow) -> str:
    """Which line a read is about, where its row's name does not say."""
    first = row.lines[0]
    if len(row.lines) == 1:
        named = row.line or row.continuation is not None or first.words in ("", "flop raises")
        return "" if named else f" The read is about {first.words}, which all of these are."
    text = " There are too few hands to tell its lines apart."
    if first.faced >= _NEARLY_ALL * row.faced:
        text = f" The read is about {first.words}, which most of these are."
    doubtful = unseen_in(row)
    return text + (f" It is not seen in {listed(doubtful[:2])}." if doubtful else "")


def _direction(row: AuditRow) -> int:
    """1 where the folds are above alpha, and otherwise -1."""
    return 1 if row.fold > row.alpha else -1


def unseen_in(row: AuditRow) -> list[str]:
    """The lines of a row that have hands enough, and do not show its gap from alpha."""
    known = [each for each in row.lines if each.faced >= FEWEST]
    return [each.words for each in known if _direction(row) * (each.fold - each.alpha) < _VISIBLE]


def _is_like_equilibrium(row: AuditRow, like: LikeSpots) -> bool:
    """Whether equilibrium leaves alpha in the same direction as this row, and about as far or further."""
    way = _direction(row)
    own, solved = way * (row.fold - row.alpha), way * (like.equilibrium - like.alpha)
    leaks = row.comparison == "leak" and way * like.gap > 0
    return like.faced >= FEWEST and solved >= _VISIBLE and own - solved < SMALLEST_GAP and not leaks


def told_apart(first: float, second: float) -> tuple[str, str]:
    places = int(percent(first, 0) == percent(second, 0))
    return percent(first, places), percent(second, places)
