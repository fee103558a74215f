"""What players/ranges.html is given."""

from dataclasses import dataclass

from overfold.cards.grid import CELL_OF
from overfold.kernels.arrays import Floats
from overfold.players.importing.imports import imported
from overfold.players.measured.comparing import CAUTION, Comparison, compare
from overfold.players.measured.names import (
    OWNERS,
    SPOTS,
    TITLES,
    line_named,
    model_named,
    opponent_named,
    owners,
)
from overfold.players.scope import PlayerQuestion
from overfold.store.database import Database
from overfold.text.display import CALL, FOLD, RAISE
from overfold.text.typed import read_choice
from overfold.web.addresses import link
from overfold.web.grids import Grid, make_grid


@dataclass(frozen=True, kw_only=True)
class MeasuredPage(PlayerQuestion):
    who: str = ""
    spot: str = ""


@dataclass(frozen=True)
class SpotMenu:
    spots: list[tuple[str, str]]
    whose: list[tuple[str, str]]
    heroes: list[str]


@dataclass(frozen=True)
class MeasuredView:
    report: Comparison
    title: str
    grids: tuple[Grid, Grid]
    elsewhere: dict[str, str]
    caution: str = CAUTION


def spot_menu(database: Database) -> SpotMenu:
    whose = [(owner, OWNERS[owner]) for owner in owners(database)[:-1]]
    return SpotMenu(list(TITLES.items()), whose, imported(database).heroes)


def measured_view(database: Database, question: MeasuredPage) -> MeasuredView:
    who = read_choice("who", question.who, ("hero", "pool")) or (
        "hero" if "hero" in owners(database) else "pool"
    )
    line = line_named(read_choice("spot", question.spot, list(SPOTS)) or next(iter(SPOTS)))
    if question.player:
        title, model = question.player, opponent_named(database, question)
    else:
        title = question.hero if who == "hero" and question.hero else OWNERS[who]
        model = model_named(database, "range", who, question)
    found = compare(model, line)
    shared = found.theirs.clip(max=found.table)

    def grid(chances: Floats, more: str) -> Grid:
        return make_grid(
            {"both": shared[CELL_OF], "more": (chances - shared)[CELL_OF]},
            (),
            [],
            [],
            {"both": CALL, "more": more},
        )

    elsewhere = {"Ranges": link("/ranges", range=model.frequencies_of(line).text)}
    return MeasuredView(found, title, (grid(found.theirs, RAISE), grid(found.table, FOLD)), elsewhere)
