"""Which bets make one row of an audit, and what that row is called."""

from collections.abc import Iterable, Sequence
from functools import partial
from itertools import product
from operator import attrgetter
from typing import Any, NamedTuple

from overfold.game.line import POTS, pots_in_words
from overfold.game.terms import BANDS, POSITIONS, POSTFLOP
from overfold.game.textures import TEXTURES
from overfold.players.audit.selection import AUTO, COLUMNS
from overfold.players.audit.splitting import LINES_DIFFER, Count, Part, Way, split
from overfold.players.lines import LETTERS, line_in_words
from overfold.store.bets import RiverCalls, Tally
from overfold.text.display import listed

_POSITIONS = {"oop": "defender out of position", "ip": "defender in position"}
_ORDERS: dict[str, Sequence[Any]] = {
    "street": POSTFLOP,
    "position": POSITIONS,
    "pot_type": POTS,
    "texture": TEXTURES,
}


class Group(NamedTuple):
    """For each column, the values that are in it. It is empty where the bets are not split by that."""

    street: tuple[str, ...] = ()
    position: tuple[str, ...] = ()
    band: tuple[int, ...] = ()
    continuation: tuple[int, ...] = ()
    line: tuple[str, ...] = ()
    pot_type: tuple[str, ...] = ()
    seats: tuple[str, ...] = ()
    texture: tuple[str, ...] = ()

    def among(self, tallies: Iterable[Tally]) -> list[Tally]:
        """Those that it holds."""
        held = list(tallies)
        for name, values in self._asdict().items():
            if values:
                held = [tally for tally in held if getattr(tally, name) in values]
        return held

    @property
    def sizes_in_words(self) -> str:
        """Empty where it is any size."""
        sizes = [BANDS[band].name.replace("overbet", "over-pot") for band in self.band]
        return " to ".join(sizes[:1] + sizes[1:][-1:])

    def label(self, view: str = "bets") -> str:
        """
        >>> Group(("river",), band=(1, 2, 3), line=("bb",)).label()
        'half-pot to pot-sized river bets made after betting the flop and the turn (a third barrel)'
        """
        noun = "raises" if view == "raises" else "continuation bets" if self.continuation == (1,) else "bets"
        line = line_in_words(self.line)
        words = (
            "other" if self.continuation == (0,) and view != "raises" else "",
            "multiway" if view == "multiway" else "",
            self.sizes_in_words,
            *self.street,
            noun,
            line and f"made {line}",
            self.pot_type and f"in {pots_in_words(listed(self.pot_type, 'or'))} pots",
            self.texture and f"on {listed(self.texture, 'or')} flops",
        )
        asides = [*self.seats, *map(_POSITIONS.__getitem__, self.position)]
        return " ".join(word for word in words if word) + (f" ({', '.join(asides)})" if asides else "")


def group(tallies: Sequence[Tally], by: Sequence[str], view: str) -> dict[Group, list[Tally]]:
    if AUTO not in by:
        groups: dict[Group, list[Tally]] = {}
        for tally in tallies:
            groups.setdefault(group_of(tally, by), []).append(tally)
        return {key: groups[key] for key in sorted(groups, key=_place)}
    groups = {}
    for street in POSTFLOP:
        ways = line_ways(street) | _OTHER_WAYS
        if street == "flop" and view != "raises":
            ways["continuation"] = Way(attrgetter("continuation"), (1, 0), LINES_DIFFER)
        if own := [tally for tally in tallies if tally.street == street]:
            groups |= {group_from(street, part): found for part, found in split(own, folds_of, ways)}
    return groups


def group_of(tally: Tally, by: Sequence[str]) -> Group:
    return Group._make((getattr(tally, column),) if name in by else () for name, column in COLUMNS.items())


def group_from(street: str, part: Part) -> Group:
    letters = [part.get(earlier, LETTERS) for earlier in POSTFLOP[: POSTFLOP.index(street)]]
    lines = tuple(map("".join, product(*letters))) if part.keys() & set(POSTFLOP) else ()
    others = {name: values for name, values in part.items() if name not in POSTFLOP}
    return Group((street,), line=lines, **others)


def line_ways(street: str) -> dict[str, Way[Any]]:
    """By what the bettor did on each earlier street."""
    before = POSTFLOP[: POSTFLOP.index(street)]
    return {
        name: Way(partial(_letter, place), LETTERS, LINES_DIFFER / len(before))
        for place, name in enumerate(before)
    }


def _letter(place: int, bets: Tally | RiverCalls) -> str:
    return bets.line[place]


def folds_of(tally: Tally) -> Count:
    return Count(tally.faced, tally.folds, tally.alphas)


BY_SIZE: Way[Any] = Way(attrgetter("band"), range(len(BANDS)), ordered=True)
_OTHER_WAYS = {"band": BY_SIZE} | {
    name: Way(attrgetter(name), _ORDERS[name]) for name in ("position", "pot_type", "texture")
}


def _place(key: Group) -> list[Any]:
    return [
        [_ORDERS[name].index(value) if name in _ORDERS else value for value in values]
        for name, values in key._asdict().items()
    ]
