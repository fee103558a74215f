"""Tallies summed into rows, each with what its counts support."""

import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from overfold.game.terms import BANDS, Street
from overfold.players import evidence
from overfold.players.evidence import FEWEST, SMALLEST_GAP
from overfold.players.selection import Tally
from overfold.survey.catalogue import Catalogue, catalogue
from overfold.theory.bet import Bet

AgainstAlpha = Literal[
    "bluffs profit",
    "bluffs lose",
    "folds above alpha",
    "folds below alpha",
    "close to alpha",
    "too few hands",
]
"""The first two need the folds and the chips to agree. The next two are a gap in the folds alone."""
Comparison = Literal["leak", "differs from the pool"]

_FEWEST_IN_POOL = 30
_POSITIONS = {"oop": "defending out of position", "ip": "defending in position"}


@dataclass(frozen=True)
class LikeSpots:
    """The part of a row that is like a surveyed spot."""

    faced: int
    fold: float
    equilibrium: float
    alpha: float
    in_position: float

    @property
    def folds(self) -> int:
        return round(self.fold * self.faced)

    @property
    def gap(self) -> float:
        return self.fold - self.equilibrium


@dataclass(frozen=True)
class AuditRow:
    """Bets of one kind. What the rows are not split by is None."""

    street: str | None
    position: str | None
    size: str | None
    continuation: bool | None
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
    groups, pools, solved = _group(tallies, by), _group(pool, by), solved or catalogue()
    levels = _Levels(
        *(
            evidence.FALSE_ALARMS / max(_faced(tested), 1)
            for tested in (tallies, like_the_survey(tallies, solved))
        )
    )
    return [
        _row(key, groups[key], pools.get(key, []), levels, view, solved)
        for key in sorted(groups, key=lambda key: (Street.named(key[0] or "flop"), key[1] == "ip", key[2:]))
    ]


def like_the_survey(tallies: Sequence[Tally], solved: Catalogue) -> list[Tally]:
    """Those of a matchup and a size that the survey speaks for."""
    return [tally for tally in tallies if tally.matchup and _gap(tally, solved, by_matchup=True) is not None]


def typical_bet(alpha: float, players: int = 2) -> Bet:
    """The bet into 100 at which each defender may fold ``alpha``."""
    field = min(max(alpha ** (players - 1), 1e-6), 1 - 1e-6)
    return Bet(100, 100 * field / (1 - field), players=players)


Key = tuple[str | None, str | None, int | None, bool | None]


class _Levels(NamedTuple):
    """What one bet adds to its row's chance of a false alarm."""

    any_bet: float
    like_bet: float


def _group(tallies: Sequence[Tally], by: Sequence[str]) -> dict[Key, list[Tally]]:
    groups = defaultdict(list)
    for tally in tallies:
        key = (
            tally.street if "street" in by else None,
            tally.position if "position" in by else None,
            tally.band if "size" in by else None,
            bool(tally.continuation) if "continuation" in by else None,
        )
        groups[key].append(tally)
    return groups


def _faced(tallies: Sequence[Tally]) -> int:
    return sum(tally.faced for tally in tallies)


def _mean(tallies: Sequence[Tally], column: str) -> float:
    return float(sum(getattr(tally, column) for tally in tallies) / _faced(tallies))


def _share(tallies: Sequence[Tally], column: str, value: object) -> float:
    return _faced([tally for tally in tallies if getattr(tally, column) == value]) / _faced(tallies)


def _row(
    key: Key, tallies: list[Tally], pool: list[Tally], levels: _Levels, view: str, solved: Catalogue
) -> AuditRow:
    faced, folds, raises = (
        _faced(tallies),
        sum(tally.folds for tally in tallies),
        sum(tally.raises for tally in tallies),
    )
    fold, alpha = folds / faced, _mean(tallies, "alphas")
    total, pot = round(sum(tally.gains for tally in tallies), 6) + 0.0, _mean(tallies, "pots")
    level = levels.any_bet * faced
    surveyed = view == "bets" and all(tally.street == "flop" and tally.continuation for tally in tallies)
    equilibrium = _equilibrium(tallies, solved, by_matchup=False) if surveyed else None
    like = _like_spots(tallies, solved)
    pool_fold = (
        min(max(alpha + _mean(pool, "folds") - _mean(pool, "alphas"), 0), 1)
        if _faced(pool) >= _FEWEST_IN_POOL
        else None
    )

    needed = evidence.tries_needed(
        math.copysign(max(abs(fold - alpha), SMALLEST_GAP), fold - alpha), alpha, level
    )
    verdict: AgainstAlpha = (
        "close to alpha" if faced >= needed and abs(fold - alpha) < SMALLEST_GAP else "too few hands"
    )
    if faced >= FEWEST and evidence.surprise(folds, faced, alpha) <= level:
        if fold > alpha:
            verdict = "bluffs profit" if total > 0 else "folds above alpha"
        else:
            verdict = "bluffs lose" if total < 0 else "folds below alpha"

    comparison: Comparison | None = None
    if like and evidence.shows_gap(like.folds, like.faced, like.equilibrium, levels.like_bet * like.faced):
        comparison = "leak"
    elif pool_fold is not None and faced >= FEWEST:
        differs = evidence.surprise_between(fold, faced, pool_fold, _faced(pool)) <= level
        comparison = "differs from the pool" if differs else None
    street, position, band, continuation = key
    return AuditRow(
        street=street,
        position=position,
        size=None if band is None else BANDS[band].name,
        continuation=continuation,
        label=_label(key, view),
        faced=faced,
        folds=folds,
        calls=faced - folds - raises,
        raises=raises,
        fold=fold,
        interval=evidence.interval(folds, faced),
        alpha=alpha,
        pot_share=_mean(tallies, "sizes"),
        in_position=_share(tallies, "position", "ip"),
        continuation_share=_share(tallies, "continuation", 1),
        pot_bb=pot,
        bluff_total_bb=total,
        bluff_ev=total / (pot * faced),
        equilibrium=equilibrium,
        like=like,
        pool=pool_fold,
        verdict=verdict,
        needed=max(needed, int(float(f"{1.5 * faced + 5:.2g}"))) if verdict == "too few hands" else None,
        comparison=comparison,
        gap=fold - next(each for each in (equilibrium, pool_fold, alpha) if each is not None),
    )


def _equilibrium(tallies: Sequence[Tally], solved: Catalogue, *, by_matchup: bool) -> float | None:
    known = [
        (tally, gap) for tally in tallies if (gap := _gap(tally, solved, by_matchup=by_matchup)) is not None
    ]
    faced = _faced([tally for tally, _ in known])
    return (
        sum(tally.alphas + tally.faced * gap for tally, gap in known) / faced
        if faced > 0.8 * _faced(tallies)
        else None
    )


def _gap(tally: Tally, solved: Catalogue, *, by_matchup: bool) -> float | None:
    return solved.folds_over_alpha(
        tally.sizes / tally.faced, tally.position, tally.matchup if by_matchup else None
    )


def _like_spots(tallies: Sequence[Tally], solved: Catalogue) -> LikeSpots | None:
    like = like_the_survey(tallies, solved)
    if (equilibrium := _equilibrium(like, solved, by_matchup=True)) is None:
        return None
    return LikeSpots(
        _faced(like), _mean(like, "folds"), equilibrium, _mean(like, "alphas"), _share(like, "position", "ip")
    )


def _label(key: Key, view: str) -> str:
    street, position, band, continuation = key
    noun = "raises" if view == "raises" else "continuation bets" if continuation else "bets"
    size = "" if band is None else BANDS[band].name.replace("overbet", "over-pot")
    words = (
        "other" if continuation is False and view != "raises" else "",
        "multiway" * (view == "multiway"),
        size,
        street,
        noun,
    )
    return " ".join(filter(None, words)) + (f" ({_POSITIONS[position]})" if position else "")
