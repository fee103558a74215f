"""Whether the trainer has the very kind of spot that is in a row of first bets."""

from collections.abc import Mapping
from typing import NamedTuple

from overfold.game.terms import BANDS, BANDS_BY_NAME, Seat, band_of, same_size, times_apart
from overfold.players.audit.rows import AuditRow, typical_bet
from overfold.stats import FEWEST
from overfold.survey.catalogue import SolvedFlop, catalogue
from overfold.text.display import pot_share

_SMALLEST, _LARGEST = 0.1, 2.0  # Above this, the stacks of a typical river spot would cap the bet.
_NEAR = 1.3  # How many times larger or smaller than a surveyed flop bet a row's may be.
_MOSTLY = 0.7


class DrillOffer(NamedTuple):
    """The trainer's settings, or else a short phrase that says why there are none."""

    settings: dict[str, str]
    why_not: str = ""


def no_drill(reason: str) -> DrillOffer:
    return DrillOffer({}, f"No drill: {reason}")


NO_STREET = no_drill("split by street first")
NOT_FIRST_BETS = no_drill("only first bets heads-up are dealt")


def row_drill(row: AuditRow, filters: Mapping[str, str]) -> DrillOffer:
    """For defending in a row of an audit that has these ``filters``."""
    if row.street is None:
        return NO_STREET
    if row.faced < FEWEST:
        return no_drill("too few hands")
    if row.street == "flop":
        if row.continuation_share <= 0.5:
            return no_drill("only continuation bets are solved")
    elif row.continuation is not None or row.line or "line" in filters:
        return no_drill("the trainer cannot deal just this line")
    return _drill(row, filters, row.street)


def flops_of_kind(flops: list[SolvedFlop], pot: str, texture: str) -> list[SolvedFlop]:
    """Each of the two may list several, or be empty for any."""
    if pot:
        flops = [each for each in flops if each.matchup and each.matchup.pot_type in pot.split(",")]
    return [each for each in flops if not texture or each.solve.texture in texture.split(",")]


def _drill(row: AuditRow, filters: Mapping[str, str], street: str) -> DrillOffer:
    position = "ip" if row.in_position > _MOSTLY else "oop" if row.in_position < 1 - _MOSTLY else ""
    pot, texture = row.pot_type or filters.get("pot", ""), row.texture or filters.get("texture", "")
    survey, matchup = filters.get("survey", ""), ""
    flops = [
        each
        for each in catalogue(survey).find(defender=position if position and street == "flop" else None)
        if not each.survey.cannot_grade and (survey or each.survey.is_shipped)
    ]
    flops = flops_of_kind(flops, pot, texture)
    if seats := row.seats or filters.get("seats"):
        if street != "flop":  # By then either player may be the one who bets.
            return no_drill("the trainer cannot deal just these seats")
        pairs = [tuple(Seat(seat).six_max for seat in pair.split(" vs ")) for pair in seats.split(",")]
        seated = (each for each in flops if _seats(each) in pairs)
        matchup = next((each.series.matchup for each in seated), "")
        flops = [each for each in flops if each.series.matchup == matchup]
    if not flops:
        return no_drill("no such pot is solved")
    sizes = _sizes(row.size.split(","), row.alpha, flops if street == "flop" else []) if row.size else []
    if row.size and not sizes:
        return no_drill("no such size is solved")
    settings = {"street": street, "position": position, "sizes": ",".join(map(pot_share, sizes))}
    settings |= {"pot": pot, "matchup": matchup, "texture": texture, "survey": survey}
    return DrillOffer({name: value for name, value in settings.items() if value})


def _seats(flop: SolvedFlop) -> tuple[Seat, Seat] | None:
    """The defender's and the bettor's, at a continuation bet."""
    return (flop.matchup.caller, flop.matchup.raiser) if flop.matchup else None


def _sizes(bands: list[str], alpha: float, flops: list[SolvedFlop]) -> list[float]:
    """For one band, near the row's typical bet. Where ``flops`` are given, only sizes that they were solved for."""
    typical = round(typical_bet(alpha).pot_share, 2)
    if flops:
        solved = sorted(
            {each.series.size for each in flops if BANDS[band_of(each.series.size)].name in bands}
        )
        return [each for each in solved if bands[1:] or times_apart(each, max(typical, _SMALLEST)) <= _NEAR]
    usual = [BANDS_BY_NAME[band].usual for band in bands]
    if bands[1:] or same_size(usual[0], typical):
        return usual
    return [typical] if _SMALLEST <= typical <= _LARGEST else []
