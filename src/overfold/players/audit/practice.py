"""Whether the trainer has the very kind of spot that is in a row of first bets."""

from overfold.game.terms import BANDS, BANDS_BY_NAME, band_of, same_size, times_apart
from overfold.players.audit.rows import AuditRow, typical_bet
from overfold.stats import FEWEST
from overfold.survey.catalogue import catalogue
from overfold.survey.results import ONE_SIZE
from overfold.text.display import pot_share

_SMALLEST, _LARGEST = 0.1, 2.0  # Above this, the stacks of a typical river spot would cap the bet.
_NEAR = 1.3  # How many times larger or smaller than a surveyed flop bet a row's may be.
_MOSTLY = 0.7

Drill = dict[str, str]


def row_drill(row: AuditRow) -> Drill | None:
    """The trainer's settings. After the flop it cannot choose who bet on the street before."""
    if not _is_solvable(row) or (row.street != "flop" and (row.continuation is not None or row.line)):
        return None
    return _drill(str(row.street), row.in_position, row.size, row.alpha)


def leak_drill(row: AuditRow) -> Drill | None:
    """The same for the part of a row that is like the survey's spots."""
    return _drill("flop", row.like.in_position, row.size, row.like.alpha) if row.like else None


def _is_solvable(row: AuditRow) -> bool:
    if row.street is None or row.faced < FEWEST or row.pot_type or row.seats or row.texture:
        return False
    return row.continuation_share > 0.5 if row.street == "flop" else row.continuation is not False


def _drill(street: str, in_position: float, band: str | None, alpha: float) -> Drill | None:
    position = "ip" if in_position > _MOSTLY else "oop" if in_position < 1 - _MOSTLY else None
    drill = {"street": street} | ({"position": position} if position else {})
    if band not in BANDS_BY_NAME:
        return drill
    size, usual = round(typical_bet(alpha).pot_share, 2), BANDS_BY_NAME[str(band)].usual
    if street == "flop":
        sizes = [
            each
            for each in catalogue(ONE_SIZE).sizes
            if BANDS[band_of(each)].name == band
            and times_apart(each, max(size, _SMALLEST)) <= _NEAR
            and catalogue(ONE_SIZE).find(defender=position, size=each)
        ]
    else:
        sizes = [usual if same_size(usual, size) else size] if _SMALLEST <= size <= _LARGEST else []
    return drill | {"sizes": ",".join(map(pot_share, sizes))} if sizes else None
