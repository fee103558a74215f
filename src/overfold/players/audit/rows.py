"""Tallies summed into rows, each with what its counts support."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from overfold import stats
from overfold.game.terms import BANDS
from overfold.players.audit.grouping import Group, folds_of, group
from overfold.players.audit.selection import AUTO
from overfold.players.audit.splitting import LINES_DIFFER, count_by, differ
from overfold.players.lines import line_in_words
from overfold.stats import FEWEST, SMALLEST_GAP
from overfold.store.bets import Tally
from overfold.survey.catalogue import Catalogue, catalogue
from overfold.theory.bet import Bet

AgainstAlpha = Literal[
    "bluffs profit",
    "bluffs lose",
    "folds above alpha",
    "folds below alpha",
    "close to alpha",
    "too few hands",
    "depends on the line",
]
"""The first two need the folds and the chips to agree. The next two are a gap in the folds alone."""
Comparison = Literal["leak", "differs from the pool"]

_FEWEST_IN_POOL = 30
_CHOSEN = 0.6  # Of the false alarms, for rows that were themselves chosen by their folds.
NO_READ = ("close to alpha", "too few hands", "depends on the line")


@dataclass(frozen=True)
class LikeSpots:
    """The part of a row that is like a surveyed spot."""

    faced: int
    fold: float
    equilibrium: float
    alpha: float

    @property
    def folds(self) -> int:
        return round(self.fold * self.faced)

    @property
    def gap(self) -> float:
        return self.fold - self.equilibrium


@dataclass(frozen=True)
class LinePart:
    """The part of a row that has one line. On the flop, continuation bets and other bets count as two."""

    words: str
    faced: int
    fold: float
    alpha: float

    @property
    def brief(self) -> str:
        """For where the street goes without saying."""
        names = {"flop continuation bets": "with c-bets", "other flop bets": "with leads and stabs"}
        return names.get(self.words) or self.words.partition(" made ")[2].partition(" (")[0]


@dataclass(frozen=True)
class AuditRow:
    """Bets of one kind. What the rows are not split by is None, and several values are joined by commas."""

    street: str | None
    position: str | None
    size: str | None
    continuation: bool | None
    line: str | None
    pot_type: str | None
    seats: str | None
    texture: str | None
    label: str
    faced: int
    folds: int
    calls: int
    raises: int
    fold: float
    interval: tuple[float, float]
    alpha: float
    """The mean of each bet's own."""
    pot_share: float
    in_position: float
    """The share of these bets that were faced in position."""
    continuation_share: float
    pot_bb: float
    bluff_total_bb: float
    """Each bet's own pot where it was folded to, less each bet that was not. A yardstick, not money on offer."""
    bluff_ev: float
    """The same as a share of all the row's pots."""
    calls_won: float | None
    """For first river bets, heads-up: how often the calls won. A split pot counts half."""
    calls_won_interval: tuple[float, float] | None
    price: float | None
    """The mean of those calls' own."""
    call_total_bb: float | None
    """What they made against folding, after rake."""
    lines: list[LinePart]
    """The commonest first."""
    equilibrium: float | None
    """The survey's folds, where the row holds only flop continuation bets."""
    like: LikeSpots | None
    pool: float | None
    """What the pool folds, allowing for its sizes."""
    verdict: AgainstAlpha
    needed: int | None
    """With too few hands: about how many would show the gap seen so far."""
    comparison: Comparison | None
    gap: float
    """Folds less the best reference there is: equilibrium, else the pool, else alpha."""

    @property
    def group(self) -> Group:
        def values(joined: str | None) -> tuple[str, ...]:
            return tuple(joined.split(",")) if joined else ()

        return Group(
            values(self.street),
            values(self.position),
            tuple(place for place, band in enumerate(BANDS) if band.name in values(self.size)),
            () if self.continuation is None else (int(self.continuation),),
            *map(values, (self.line, self.pot_type, self.seats, self.texture)),
        )

    @property
    def is_exploitable(self) -> bool:
        """Whether the folds show a gap from alpha, and the chips agree."""
        return self.verdict in ("bluffs profit", "bluffs lose")

    @property
    def verdict_in_words(self) -> str:
        needed = f"; about {self.needed:,} needed" if self.needed else ""
        return self.verdict.replace("alpha", "break-even") + needed


def make_rows(
    tallies: Sequence[Tally],
    pool: Sequence[Tally],
    by: Sequence[str],
    view: str = "bets",
    solved: Catalogue | None = None,
) -> list[AuditRow]:
    """Each row is tested at its bets' share of the 5%, so that a large row is not lost among small ones.

    Against equilibrium, only the bets that can be compared with it take a share.
    """
    solved, alarms = solved or catalogue(), stats.FALSE_ALARMS * (_CHOSEN if AUTO in by else 1)
    groups = group(tallies, by, view)
    pools = {key: key.among(pool) for key in groups} if AUTO in by else group(pool, by, view)
    if AUTO in by and "texture" not in by:  # A row of all flops is compared with the survey of all flops.
        groups = {
            key: own if key.texture else [each._replace(texture="") for each in own]
            for key, own in groups.items()
        }
    like = like_the_survey([tally for own in groups.values() for tally in own], solved)
    levels = _Levels(*(alarms / max(_faced(tested), 1) for tested in (tallies, like)))
    return [_row(key, own, pools.get(key, []), levels, view, solved) for key, own in groups.items()]


def like_the_survey(tallies: Sequence[Tally], solved: Catalogue) -> list[Tally]:
    """Those of a matchup and a size that the survey speaks for."""
    return [tally for tally in tallies if tally.matchup and _gap(tally, solved, by_matchup=True) is not None]


def typical_bet(alpha: float, players: int = 2) -> Bet:
    """The bet into 100 at which each defender may fold ``alpha``."""
    field = min(max(alpha ** (players - 1), 1e-6), 1 - 1e-6)
    return Bet(100, 100 * field / (1 - field), players=players)


class _Levels(NamedTuple):
    """What one bet adds to its row's chance of a false alarm."""

    any_bet: float
    like_bet: float


def _joined(values: Sequence[str]) -> str | None:
    return ",".join(values) if values else None


def _faced(tallies: Sequence[Tally]) -> int:
    return sum(tally.faced for tally in tallies)


def _mean(tallies: Sequence[Tally], column: str) -> float:
    return float(sum(getattr(tally, column) for tally in tallies) / _faced(tallies))


def _share(tallies: Sequence[Tally], column: str, value: object) -> float:
    return _faced([tally for tally in tallies if getattr(tally, column) == value]) / _faced(tallies)


def _row(
    key: Group, tallies: list[Tally], pool: list[Tally], levels: _Levels, view: str, solved: Catalogue
) -> AuditRow:
    faced = _faced(tallies)
    folds = sum(tally.folds for tally in tallies)
    raises = sum(tally.raises for tally in tallies)
    fold, alpha = folds / faced, _mean(tallies, "alphas")
    total, pot = round(sum(tally.gains for tally in tallies), 6) + 0.0, _mean(tallies, "pots")
    level = levels.any_bet * faced
    surveyed = view == "bets" and all(tally.street == "flop" and tally.continuation for tally in tallies)
    equilibrium = _equilibrium(tallies, solved, by_matchup=False) if surveyed else None
    like = _like_spots(tallies, solved)
    pool_fold = None
    if _faced(pool) >= _FEWEST_IN_POOL:
        pool_fold = min(max(alpha + _mean(pool, "folds") - _mean(pool, "alphas"), 0), 1)

    gap = fold - alpha
    needed = stats.tries_needed(math.copysign(max(abs(gap), SMALLEST_GAP), gap), alpha, level)
    verdict: AgainstAlpha = "too few hands"
    if faced >= needed and abs(gap) < SMALLEST_GAP:
        verdict = "close to alpha"
    if faced >= FEWEST and stats.p_value(folds, faced, alpha) <= level:
        if fold > alpha:
            verdict = "bluffs profit" if total > 0 else "folds above alpha"
        else:
            verdict = "bluffs lose" if total < 0 else "folds below alpha"

    comparison: Comparison | None = None
    if like and stats.shows_gap(like.folds, like.faced, like.equilibrium, levels.like_bet * like.faced):
        comparison = "leak"
    elif pool_fold is not None and faced >= FEWEST:
        differs = stats.p_value_between(fold, faced, pool_fold, _faced(pool)) <= level
        comparison = "differs from the pool" if differs else None
    lines = count_by(
        tallies, lambda each: part_in_words(each.street, each.line, bool(each.continuation), view), folds_of
    )
    if differ(lines.values(), LINES_DIFFER):
        verdict = "depends on the line"
    called = [tally for tally in tallies if tally.street == "river" and view == "bets"]
    calls = sum(each.faced - each.folds - each.raises for each in called)
    won = sum(each.won for each in called)
    return AuditRow(
        street=_joined(key.street),
        position=_joined(key.position),
        size=_joined([BANDS[band].name for band in key.band]),
        continuation=bool(key.continuation[0]) if key.continuation else None,
        line=_joined(key.line),
        pot_type=_joined(key.pot_type),
        seats=_joined(key.seats),
        texture=_joined(key.texture),
        label=key.label(view),
        faced=faced,
        folds=folds,
        calls=faced - folds - raises,
        raises=raises,
        fold=fold,
        interval=stats.interval(folds, faced),
        alpha=alpha,
        pot_share=_mean(tallies, "sizes"),
        in_position=_share(tallies, "position", "ip"),
        continuation_share=_share(tallies, "continuation", 1),
        pot_bb=pot,
        bluff_total_bb=total,
        bluff_ev=total / (pot * faced),
        calls_won=won / calls if calls else None,
        calls_won_interval=stats.interval(won, calls) if calls else None,
        price=sum(each.prices for each in called) / calls if calls else None,
        call_total_bb=round(sum(each.call_gains for each in called), 6) + 0.0 if called else None,
        lines=[
            LinePart(words, each.tries, each.hits / each.tries, each.expected / each.tries)
            for words, each in sorted(lines.items(), key=lambda item: -item[1].tries)
        ],
        equilibrium=equilibrium,
        like=like,
        pool=pool_fold,
        verdict=verdict,
        needed=max(needed, int(float(f"{1.5 * faced + 5:.2g}"))) if verdict == "too few hands" else None,
        comparison=comparison,
        gap=fold - next(each for each in (equilibrium, pool_fold, alpha) if each is not None),
    )


def _equilibrium(tallies: Sequence[Tally], solved: Catalogue, *, by_matchup: bool) -> float | None:
    gaps = [(tally, _gap(tally, solved, by_matchup=by_matchup)) for tally in tallies]
    known = [(tally, gap) for tally, gap in gaps if gap is not None]
    faced = _faced([tally for tally, _ in known])
    if faced <= 0.8 * _faced(tallies):
        return None
    return sum(tally.alphas + tally.faced * gap for tally, gap in known) / faced


def _gap(tally: Tally, solved: Catalogue, *, by_matchup: bool) -> float | None:
    matchup = tally.matchup if by_matchup else None
    return solved.folds_over_alpha(tally.sizes / tally.faced, tally.position, matchup, tally.texture)


def _like_spots(tallies: Sequence[Tally], solved: Catalogue) -> LikeSpots | None:
    like = like_the_survey(tallies, solved)
    if (equilibrium := _equilibrium(like, solved, by_matchup=True)) is None:
        return None
    return LikeSpots(_faced(like), _mean(like, "folds"), equilibrium, _mean(like, "alphas"))


def part_in_words(street: str, line: str, continuation: bool, view: str = "bets") -> str:
    """What names a ``LinePart``."""
    if street != "flop":
        return line and f"{street} {'raises' if view == 'raises' else 'bets'} made {line_in_words([line])}"
    if view == "raises":
        return "flop raises"
    return "flop continuation bets" if continuation else "other flop bets"
