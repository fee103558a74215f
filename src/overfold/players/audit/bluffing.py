"""What called river bets say about how often the bettor bluffs.

A caller cannot see the bettor's cards, so the bets that were called are a fair sample of all the bets. Cards that were
not shown always count against the read that is being tested.
"""

from collections.abc import Sequence
from dataclasses import dataclass

from overfold import stats
from overfold.game.terms import BANDS
from overfold.players.audit.grouping import BY_SIZE, Group, group_from, line_ways
from overfold.players.audit.naming import as_defender
from overfold.players.audit.splitting import LINES_DIFFER, Count, count_by, differ, split, summed
from overfold.store.bets import RiverCalls
from overfold.text.display import between, counted, percent, whole_bb

LIMITS = (
    "Winning calls do not prove too many bluffs, since calls include strong hands; only shown hands with no pair do. "
    "Bets that won a fold are never seen, so callers with a good tell make bluffs look commoner than they are."
)
_TITLES = {
    "too few bluffs": "Fold more",
    "too many bluffs": "Call more",
    "cannot tell": "No clear read on how often they bluff",
}
_FALSE_ALARMS = 0.02  # Less than for folds, as the groups were themselves chosen by what they show.


@dataclass(frozen=True)
class CalledBets:
    label: str
    line: str | None
    size: str | None
    """These two are as in an audit's row."""
    calls: int
    won: float
    interval: tuple[float, float]
    price: float
    call_total_bb: float
    no_pair: float
    """The share in which the bettor showed no pair of their own: the least that the bluffs can be."""
    below_top_pair: float
    """The share in which they did not show top pair or better: the most that a weaker hand can beat."""
    verdict: str
    """``too few bluffs``, ``too many bluffs`` or ``cannot tell``."""
    title: str
    """What to do."""
    detail: str
    text: str
    """The title, and all the figures."""


def find_bluffing(calls: Sequence[RiverCalls], *, own: bool = False) -> list[CalledBets]:
    """In the coarsest groups, by line and size. With ``own``, these are the hero's calls."""
    total = sum(each.calls for each in calls)
    parts = split(list(calls), _weak, line_ways("river") | {"band": BY_SIZE}) if calls else []
    return [_judged(group_from("river", part), found, total, own=own) for part, found in parts]


def _weak(calls: RiverCalls) -> Count:
    return Count(calls.calls, calls.calls - calls.strong, calls.prices)


def _judged(group: Group, found: list[RiverCalls], total: int, *, own: bool) -> CalledBets:
    label, sizes = group.label(), [BANDS[band].name for band in group.band]
    count, weak, prices = summed(map(_weak, found))
    won, bluffs, gains = (sum(getattr(each, name) for each in found) for name in ("won", "bluffs", "gains"))
    price, interval = prices / count, stats.interval(won, count)

    def shown(hits: float) -> bool:
        return stats.shows_gap(round(hits), count, price, _FALSE_ALARMS * count / total)

    place, calls = as_defender(group), counted(count, "call")
    record = (
        f"{'Your ' if own else ''}{calls} won {percent(won / count, 0)} (likely {between(interval)}) "
        f"where {percent(price, 0)} was needed, and made {whole_bb(gains)} bb."
    )
    verdict, shows = "cannot tell", ""
    by_shown = False  # Whether the hands that they show say more than how the calls did.
    if differ(count_by(found, lambda each: each.line, _weak).values(), LINES_DIFFER):
        shows = "It depends on the line."
    elif weak < prices and shown(weak):
        verdict, by_shown = "too few bluffs", True
        shows = f"They show top pair or better {percent(1 - weak / count, 0)} of the time: start with anything weaker."
    elif won < prices and shown(won):
        verdict, shows = "too few bluffs", "Start with the hands that beat only a bluff."
    elif bluffs > prices and shown(bluffs):
        verdict, by_shown = "too many bluffs", True
        shows = f"They show no pair {percent(bluffs / count, 0)} of the time: any pair will do."
    title = f"{_TITLES[verdict]} {place}"
    if verdict == "cannot tell":
        detail = f"{record} {shows}".strip()
    elif by_shown:
        detail = f"{shows} {calls}."
    else:
        detail = f"Calls win {percent(won / count, 0)}; you need {percent(price, 0)}. {calls}. {shows}"
    return CalledBets(
        label,
        ",".join(group.line) or None,
        ",".join(sizes) or None,
        count,
        won / count,
        interval,
        price,
        gains,
        bluffs / count,
        weak / count,
        verdict,
        title,
        detail,
        f"{title}. {record} {shows}".strip(),
    )
