"""An audit's findings as the page lists them: a bold title, one line, and where each leads."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from overfold.exploit.leads import name_of
from overfold.leaks.reads import BestRead
from overfold.players.audit.practice import no_drill
from overfold.players.audit.preflop import ANY_TWO
from overfold.players.audit.report import Audit

MOST_TIPS = 3


@dataclass(frozen=True)
class Links:
    """Where a row or a finding leads."""

    addresses: dict[str, str] = field(default_factory=dict)
    """By name."""
    no_drill: str = ""
    """Why none of them is a drill, where that needs saying."""


@dataclass(frozen=True)
class Tip:
    title: str
    detail: str
    links: Links


@dataclass(frozen=True)
class Tips:
    first: list[Tip]
    """The best ways to beat the audited players. The hero's own audit has none."""
    more: list[Tip]
    others: list[Tip]
    """What gives no advice against them."""


def tips_in(
    report: Audit, links: Sequence[Links] = (), call_links: Sequence[Links] = (), best: BestRead | None = None
) -> Tips:
    """``links`` go with the rows. The ``best`` read comes first, and then those with the most chips."""
    links = links or [Links()] * len(report.rows)
    own, folds, calls, others = report.subject == "hero", list[Tip](), list[Tip](), list[Tip]()
    for read in report.reads:
        row = report.rows[read.row]
        tip = Tip(read.title, read.detail, links[read.row])
        if own or read.sound or not row.is_exploitable:
            others.append(tip)
        elif best and best.is_of(name_of("folds", row.label), report):
            folds.insert(0, Tip(tip.title, f"{tip.detail} {best.worth}", tip.links))
        else:
            folds.append(tip)
    others += [Tip("", each.text, links[each.row]) for each in report.mixed]
    for called, leads in zip(
        report.river_calls, call_links or [Links()] * len(report.river_calls), strict=True
    ):
        is_advice = not own and called.verdict != "cannot tell"
        (calls if is_advice else others).append(Tip(called.title, called.detail, leads))
    raises = [
        Tip(row.title, row.detail, Links({}, no_drill("reads are dealt from the flop on").why_not))
        for row in sorted(report.preflop, key=lambda row: row.faced * row.break_even - row.folds)
        if row.verdict == ANY_TWO and not own
    ]
    ranked = [*folds[: MOST_TIPS - 1], *calls, *folds[MOST_TIPS - 1 :], *raises]
    return Tips(ranked[:MOST_TIPS], ranked[MOST_TIPS:], others)
