"""The flops and the kinds of spot that a drill after the flop is asked to keep to."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import product

from overfold.errors import InputError, quoted
from overfold.game.line import POTS
from overfold.game.terms import POSITIONS, POSTFLOP
from overfold.game.textures import TEXTURES
from overfold.players.audit.practice import flops_of_kind
from overfold.survey.catalogue import SolvedFlop, catalogue, nearest_size, preferred
from overfold.survey.results import ONE_SIZE
from overfold.text.display import pot_share
from overfold.text.typed import read_choice
from overfold.trainer.dealing import Kind, Source


@dataclass(frozen=True, kw_only=True)
class FlopFilters:
    """As typed; empty means no restriction."""

    street: str = ""
    position: str = ""
    matchup: str = ""
    pot: str = ""
    texture: str = ""
    """Each of these two may list several."""
    survey: str = ""


def read_flops(asked: FlopFilters, *, sizes_given: bool) -> list[SolvedFlop]:
    flops = catalogue(asked.survey).find()
    if asked.survey and (problem := flops[0].survey.cannot_grade):
        raise InputError("survey", problem)
    # The user's own may be of any game, so they are dealt only when named.
    named = asked.survey or asked.matchup
    flops = [each for each in flops if not each.survey.cannot_grade and (named or each.survey.is_shipped)]
    if asked.matchup:
        matchup = _pick_matchup(asked.matchup, list(dict.fromkeys(each.series.matchup for each in flops)))
        flops = [each for each in flops if each.series.matchup == matchup]
    pot, texture = _read_several("pot", asked.pot, POTS), _read_several("texture", asked.texture, TEXTURES)
    if pot and not flops_of_kind(flops, pot, ""):
        raise InputError("pot", f"no {pot} pot was solved for this matchup or survey")
    if not (flops := flops_of_kind(flops, pot, texture)) and texture:
        raise InputError("texture", f"no {texture} flop was solved for this matchup or survey")
    return flops if sizes_given else preferred(flops)


def _read_several(field: str, text: str, names: Sequence[str]) -> str:
    return ",".join(read_choice(field, each, names) for each in text.replace(",", " ").split())


def _pick_matchup(text: str, names: list[str]) -> str:
    """By its name, or by as many of its first words as tell it from the rest."""

    def plain(name: str) -> str:
        return re.sub(r"[\W_]", "", name.casefold())

    fitting = [name for name in names if plain(name) == plain(text)]
    fitting = fitting or [name for name in names if plain(name).startswith(plain(text))]
    if len(fitting) != 1:
        raise InputError("matchup", f"{quoted(text)} does not name one of: {', '.join(fitting or names)}")
    return fitting[0]


def read_kinds(asked: FlopFilters, source: Source, *, surveyed: bool) -> list[Kind]:
    street = read_choice("street", asked.street, POSTFLOP)
    position = read_choice("position", asked.position, POSITIONS)
    solved = sorted({each.series.size for each in source.flops})
    sizes = list(source.sizes) or sorted({*solved, *catalogue(ONE_SIZE).sizes})
    if street == "flop" and surveyed:
        sizes = sorted(
            {near for size in source.sizes or solved if (near := nearest_size(source.flops, size))}
        )
        if not sizes:
            raise InputError(
                "sizes",
                f"on the flop must be near one that was surveyed: {', '.join(map(pot_share, solved))}",
            )
    kinds = [
        Kind(*each) for each in product(street.split() or POSTFLOP, position.split() or POSITIONS, sizes)
    ]
    if not (kinds := [kind for kind in kinds if not surveyed or source.starts(kind)]):
        raise InputError(
            "position", "in this matchup only the other player has such a decision on the flop; choose Any"
        )
    return kinds
