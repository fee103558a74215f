"""An audit's rows in plain words: gaps from equilibrium, reads against alpha, and differences from the pool."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from overfold import stats
from overfold.game.terms import POSTFLOP
from overfold.players.audit.naming import as_bettor, as_defender
from overfold.players.audit.rows import NO_READ, AuditRow, LinePart, part_in_words
from overfold.players.lines import has_every_mix, read_lines
from overfold.stats import FEWEST, SMALLEST_GAP
from overfold.text.display import counted, listed, percent

_VISIBLE = 0.02  # A gap that whole percentages always show.
_NEARLY_ALL = 0.75
_USUAL_EARLY = 0.1  # Before the river, equilibrium itself often folds this much more than alpha.


@dataclass(frozen=True)
class RowRead:
    row: int
    title: str
    """What to do."""
    detail: str
    text: str
    """Both together."""
    fold: float
    """An estimate of the true folds, drawn toward the pool."""
    per_bluff_bb: float
    total_bb: float
    """The row's ``bluff_total_bb``."""
    sound: bool
    """Whether equilibrium leaves alpha in the same way, so that it need not be a fault."""


@dataclass(frozen=True)
class Finding:
    row: int
    text: str


def find_gaps(rows: Sequence[AuditRow], *, own: bool = False) -> list[Finding]:
    """The supported gaps from equilibrium, those with the most decisions to change first."""
    leaks = [
        (index, row, row.like) for index, row in enumerate(rows) if row.like and row.comparison == "leak"
    ]
    gaps = []
    for index, row, like in sorted(leaks, key=lambda leak: -abs(leak[2].gap) * leak[2].faced):
        text = f"{'You' if own else 'They'} fold too {'much' if like.gap > 0 else 'little'} to {row.label}: "
        text += f"{percent(like.fold, 0)} where the solver folds {percent(like.equilibrium, 0)}, "
        text += f"in {counted(like.faced, 'spot')} of a kind that it has solved."
        if own and like.gap > 0:
            text += " Defend more, starting with the best hands that now fold."
        elif own:
            text += " Fold more, starting with the weakest hands that now call."
        gaps.append(Finding(index, text))
    return gaps


def find_differences(rows: Sequence[AuditRow], *, own: bool = False) -> list[Finding]:
    """Supported differences from the pool. They are information: the pool is no model of good play."""
    found = []
    for index, row in enumerate(rows):
        if row.comparison == "differs from the pool" and row.pool is not None:
            fold, pool = told_apart(row.fold, row.pool)
            text = f"Against {row.label}, {'you' if own else 'they'} fold {fold} "
            text += f"and the pool {pool}. A bluff needs {percent(row.alpha, 0)}."
            found.append(Finding(index, text))
    return found


def find_reads(rows: Sequence[AuditRow], *, own: bool = False, view: str = "bets") -> list[RowRead]:
    """The rows that show a gap from alpha, the most chips first. Those whose chips went the other way come last."""
    reads = []
    for index, row in enumerate(rows):
        if row.verdict in NO_READ:
            continue
        gap, total = row.fold - row.alpha, row.bluff_total_bb
        estimate = gap if row.pool is None else stats.shrunk(gap, row.faced, row.pool - row.alpha)
        fold = min(max(row.alpha + estimate, 0), 1)
        sound = _may_be_equilibrium(row)
        title, detail = _title(row, view, own=own, sound=sound), _detail(row, view, own=own, sound=sound)
        reads.append(
            RowRead(index, title, detail, f"{title}. {detail}", fold, total / row.faced, total, sound)
        )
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
            text += f"{'you' if own else 'they'} fold {', and '.join(told)}."
            found.append(Finding(index, text))
    return found


def _title(row: AuditRow, view: str, *, own: bool, sound: bool) -> str:
    seen = where_seen(row, view).group
    group = seen if not seen.line or has_every_mix(seen.line) else row.group  # Or words cannot say it.
    place, above = (as_defender if own else as_bettor)(group, view), row.fold > row.alpha
    bluff = "Bluff-raise" if view == "raises" else "Bluff"
    where = f" on {place}" if row.street else place.removeprefix("streets")
    if not row.is_exploitable:
        return f"No clear exploit{where}"
    if sound:
        return _no_advice(row, own=own) + where
    if own:
        return f"{bluff}s against you {'profit' if above else 'lose'}{where}"
    title = f"{bluff} {'more' if above else 'fewer'} {place}"
    return title if row.street else title.replace("fewer streets", "less").replace(" streets", "")


def _no_advice(row: AuditRow, *, own: bool) -> str:
    """The title of a gap from alpha that equilibrium may have too."""
    like = row.like if _is_surveyed(row) else None
    if like and row.comparison == "leak":  # The solver's gap is larger still.
        return f"{'You' if own else 'They'} fold {'more' if like.gap > 0 else 'less'} than the solver"
    if like and abs(like.gap) < SMALLEST_GAP:  # The hero's grades may still find a leak, in which hands fold.
        return "You fold about as often as the solver" if own else "No sign of a leak"
    return f"{'Your' if own else 'Their'} folds may be right"


def where_seen(row: AuditRow, view: str) -> AuditRow:
    """The row, with its figures, named without the lines in which its read is not seen."""
    unseen = _unseen_in(row)
    if not unseen or not row.street:
        return row
    if row.street == "flop":
        return replace(row, continuation=part_in_words("flop", "", True, view) not in unseen)
    lines = row.group.line or read_lines("?" * POSTFLOP.index(row.street))
    seen = (line for line in lines if part_in_words(row.street, line, False, view) not in unseen)
    return replace(row, line=",".join(seen) or row.line)


def _detail(row: AuditRow, view: str, *, own: bool, sound: bool) -> str:
    fold, alpha = told_apart(row.fold, row.alpha)
    parts = [f"You fold {fold}; a bluff needs {alpha}." if own else f"They fold {fold}; you need {alpha}."]
    parts.append(f"{counted(row.faced, 'raise' if view == 'raises' else 'bet')}{_holds_for(row)}.")
    if not row.is_exploitable:
        parts.append("The big pots went the other way.")
    elif sound and not _is_surveyed(row):
        parts.append("Before the river, a solver often folds as much.")
    elif sound and row.like:
        solved, needed = told_apart(row.like.equilibrium, row.like.alpha)
        parts.append(f"The solver folds {solved} in such spots, where a bluff needs {needed}.")
    elif not own and row.fold < row.alpha:
        parts.append("Bet thinner for value.")
    return " ".join(parts)


def _holds_for(row: AuditRow) -> str:
    """Which line a read is about, where its title does not say."""
    first = row.lines[0]
    if len(row.lines) == 1:
        named = row.line or row.continuation is not None or row.pot_type == "limped" or not first.brief
        return "" if named else f", all {_brief(row, first)}"
    if doubtful := [_brief(row, each) for each in row.lines if each.words in _unseen_in(row)]:
        return f"; not seen {listed(doubtful[:2], 'or')}"
    return f", mostly {_brief(row, first)}" if first.faced >= _NEARLY_ALL * row.faced else ""


def _brief(row: AuditRow, part: LinePart) -> str:
    return part.brief if row.street else f"with {part.words}"


def _direction(row: AuditRow) -> int:
    """1 where the folds are above alpha, and otherwise -1."""
    return 1 if row.fold > row.alpha else -1


def _unseen_in(row: AuditRow) -> list[str]:
    """The lines of a row that have hands enough, and do not show its gap from alpha."""
    known = [each for each in row.lines if each.faced >= FEWEST]
    return [each.words for each in known if _direction(row) * (each.fold - each.alpha) < _VISIBLE]


def _is_surveyed(row: AuditRow) -> bool:
    return bool(row.like and row.like.faced >= FEWEST)


def _may_be_equilibrium(row: AuditRow) -> bool:
    """Whether equilibrium leaves alpha in the same direction as this row, and about as far or further."""
    way, like = _direction(row), row.like
    if not like or not _is_surveyed(row):
        return row.street in ("flop", "turn") and 0 < row.fold - row.alpha < _USUAL_EARLY
    own, solved = way * (row.fold - row.alpha), way * (like.equilibrium - like.alpha)
    leaks = row.comparison == "leak" and way * like.gap > 0
    return solved >= _VISIBLE and own - solved < SMALLEST_GAP and not leaks


def told_apart(first: float, second: float) -> tuple[str, str]:
    places = int(percent(first, 0) == percent(second, 0))
    return percent(first, places), percent(second, places)
