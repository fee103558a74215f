"""A survey file, and the solves that it asks for."""

import re
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np

from overfold.cards.deck import COMBOS, Board, read_cards, write_cards
from overfold.cards.presets import PRESET_LINES, plain_name
from overfold.cards.ranges import as_range
from overfold.cards.suits import symmetries
from overfold.errors import InputError, check_amount, check_count, quoted
from overfold.game.sizes import read_sizes
from overfold.game.spot import read_spot
from overfold.game.terms import POSITIONS
from overfold.game.tree import build_tree
from overfold.solver.solving import read_target
from overfold.survey import flops
from overfold.survey.results import Series
from overfold.system.documents import check_keys, check_version, read_document, whole

VERSION = 2
MOST_SERIES = 200
_TREE_KEYS = ("pot", "stack", "sizes", "max_raises", "rake", "chip")
_SHARED_KEYS = ("flops", "include", "bets", "together", *_TREE_KEYS)
_RANGE_KEYS = ("oop_range", "ip_range")
_NEEDED_KEYS = ("name", *_RANGE_KEYS, "defender")
_MATCHUP_KEYS = (*_NEEDED_KEYS, "defender_bets", "seats", *_SHARED_KEYS)


@dataclass(frozen=True)
class Batch:
    """One tree, to be solved on each of these flops."""

    series: list[Series]
    """One for each size that it offers."""
    flops: dict[str, float]
    """Each with its share of the 22,100."""


@dataclass(frozen=True)
class Plan:
    name: str
    target: float
    batches: list[Batch]
    presets: Sequence[str] = ()
    """The solved ones that its file names, whose hands may be others in another release."""

    @property
    def series(self) -> list[Series]:
        return [each for batch in self.batches for each in batch.series]


def read_plan(path: Path, look_up: Callable[[str, str], str] = lambda _, text: text) -> Plan:
    document = read_document("survey", path)
    check_version(document, VERSION)
    check_keys("", document, ("version", "name", "target", "matchups", *_SHARED_KEYS), ("matchups",))
    matchups = document["matchups"]
    if not isinstance(matchups, list) or not 1 <= len(matchups) <= MOST_SERIES:
        raise InputError("matchups", f"must be a list of 1 to {MOST_SERIES} tables, each under [[matchups]]")
    usual = _read_flops(document) if "flops" in document else None
    batches = []
    for number, matchup in enumerate(matchups, 1):
        check_keys(f"matchups.{number}", matchup, _MATCHUP_KEYS, _NEEDED_KEYS)
        keys = {**document, **matchup}
        if "flops" not in keys:
            raise InputError("flops", "is missing: give it at the top, or in every matchup")
        try:
            trees = _read_matchup(keys, look_up)
            if usual and not matchup.keys() & {"flops", "include"}:
                own = usual
            else:
                own = _read_flops(matchup if "flops" in matchup else keys)
        except InputError as error:
            raise InputError(f"matchups.{number}.{error.field}", error.reason) from None
        batches += [Batch(series, own) for series in trees]
    named = {plain_name(matchup[key]) for matchup in matchups for key in _RANGE_KEYS}
    name = str(document.get("name", "")).strip() or path.stem
    target = read_target(str(document.get("target", "")))
    plan = Plan(name, target, batches, sorted(named & PRESET_LINES.keys()))
    if len({(each.matchup, each.size) for each in plan.series}) < len(plan.series):
        raise InputError("matchups", "has the same name and size twice")
    return plan


def _read_matchup(keys: Mapping[str, Any], look_up: Callable[[str, str], str]) -> list[list[Series]]:
    """The series of each tree."""
    defender, seats = str(keys["defender"]).strip().lower(), keys.get("seats", ["OOP", "IP"])
    if defender not in POSITIONS:
        raise InputError("defender", f"must be oop or ip, not {quoted(defender)}")
    if not isinstance(seats, list) or len(seats) != 2 or not all(isinstance(seat, str) for seat in seats):
        raise InputError("seats", 'must name the two players, out of position first, as in ["BB", "BTN"]')
    bets = read_sizes("bets", keys.get("bets", []), raising=False)
    if not bets or any(bet.kind != "pot" for bet in bets):
        raise InputError("bets", 'must list shares of the pot, such as ["33%", "75%"]')
    given = keys.get("sizes")
    if isinstance(given, Mapping) and isinstance(given.get("flop"), Mapping) and "bet" in given["flop"]:
        raise InputError("sizes.flop.bet", "is set by bets and defender_bets")
    ranges = {
        key: look_up(key, keys[key]) if isinstance(keys[key], str) else keys[key] for key in _RANGE_KEYS
    }
    spot_keys = {key: keys[key] for key in _TREE_KEYS if key in keys}
    spot = read_spot({"board": _open_flop(ranges), **ranges, **spot_keys})
    listed = isinstance(keys["flops"], list)
    if not listed and len(symmetries([], [spot.oop_range.array, spot.ip_range.array])) < 24:
        raise InputError("oop_range", "and ip_range must treat all suits alike, unless the flops are listed")

    if not isinstance(together := keys.get("together", False), bool):
        raise InputError("together", "must be true or false")
    if too_large := [bet for bet in bets if bet.value * spot.pot > spot.stack]:
        raise InputError("bets", f"{too_large[0]} of the pot is more than the stack")

    trees, name, pair = [], str(keys["name"]), (seats[0], seats[1])
    if not name.strip():
        raise InputError("name", "must not be empty")
    own = list(map(str, read_sizes("defender_bets", keys.get("defender_bets", []), raising=False)))
    for offered in [sorted(bets, key=lambda bet: bet.value)] if together else [[bet] for bet in bets]:
        tree = spot.as_dict()
        for position in POSITIONS:
            tree["sizes"]["flop"][position]["bet"] = own if position == defender else list(map(str, offered))
        amounts: Sequence[float | None] = _amounts(tree, defender) if offered[1:] else [None]
        if len(amounts) < len(offered):
            raise InputError("bets", "has two sizes that round to the same number of chips")
        del tree["board"]
        sizes = zip(offered, amounts, strict=True)
        trees.append([Series(name, defender, bet.value, pair, tree, amount) for bet, amount in sizes])
    return trees


def _amounts(spot: Mapping[str, Any], defender: str) -> list[float]:
    start = build_tree(read_spot(spot))[0][0]
    bettor = start.children[0] if defender == "oop" else start
    return [action.total for action in bettor.actions[1:]]


def _open_flop(ranges: Mapping[str, Any]) -> str:
    """A flop to check the tree on, from the cards that the two ranges use least."""
    used = sum(as_range(key, str(text)).array for key, text in ranges.items())
    return write_cards(np.argsort(np.bincount(COMBOS.ravel(), np.repeat(used, 2)))[:3])


def _read_flops(keys: Mapping[str, Any]) -> dict[str, float]:
    given, include = whole(keys["flops"]), keys.get("include", [])
    if include and not isinstance(given, int):
        raise InputError("include", "only applies to a sample, where flops is a number")
    if given and isinstance(given, Mapping):
        listed, weights = _read_list("flops", list(given)), list(given.values())
        for flop, weight in given.items():
            check_amount(f"flops.{flop}", weight)
        total = sum(weights)
        return {write_cards(flop): weight / total for flop, weight in zip(listed, weights, strict=True)}
    if isinstance(given, str) and re.fullmatch(r"\s*all\s*", given, re.IGNORECASE):
        counts = flops.distinct_flops()
    elif isinstance(given, int):
        included = _read_list("include", include)
        check_count("flops", given, max(1, len(included)), len(flops.distinct_flops()))
        counts = flops.sample(given, included)
    elif given and isinstance(given, list):
        counts = {flop: flops.distinct_flops()[flops.canonical(flop)] for flop in _read_list("flops", given)}
    else:
        raise InputError(
            "flops", 'must be a list of flops, a table of their weights, the size of a sample, or "all"'
        )
    return {write_cards(flop): count / flops.ALL_FLOPS for flop, count in counts.items()}


def _read_list(field: str, given: object) -> list[Board]:
    if not isinstance(given, list):
        raise InputError(field, 'must be a list, such as ["QsQh3d"]')
    seen: dict[Board, Board] = {}
    for text in given:
        flop = tuple(sorted(read_cards(field, text), reverse=True))
        if len(flop) != 3:
            raise InputError(field, f"{quoted(text)} is not three cards")
        if (kind := flops.canonical(flop)) in seen:
            first = write_cards(seen[kind])
            raise InputError(field, f"{quoted(text)} is {first} again, but for the names of its suits")
        seen[kind] = flop
    return list(seen.values())
