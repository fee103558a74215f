"""Which kind of game a player's figures are about. Chips are not money, so kinds are never added up."""

from typing import Any

from overfold.histories.stakes import KINDS, kind_of
from overfold.players.scope import PlayerQuestion, select_player
from overfold.store.database import Database
from overfold.store.played import Played
from overfold.store.sums import TOTALS_BY, Sums, added_by


def first_kind(played: Played) -> tuple[str, int]:
    """The first of ``KINDS`` that the player has hands of, and how many."""
    sums, kind = of_one_kind(played.totals())
    return kind, round(sum(row[0] for row in sums.values()))


def pool_stakes(database: Database, question: PlayerQuestion) -> str:
    """The ``stakes`` for reads on a player's opponents: their commonest, where an audit would mix kinds of game."""
    with database.reading() as connection:
        scope = select_player(connection, question)
        if len({kind_of(game.stakes) for game in scope.fitting}) < 2:
            return question.stakes
        totals = Played(connection, scope).totals()
    sites, (sums, kind) = {key[TOTALS_BY.index("site")] for key in totals}, of_one_kind(totals)
    if all(kind_of(game.stakes) == kind for game in scope.fitting if game.site in sites):
        return question.stakes
    hands = added_by(sums, lambda key: key[TOTALS_BY.index("stakes")])
    return str(max(hands, key=lambda stakes: (stakes.startswith("no-limit"), hands[stakes][0])))


def of_one_kind(sums: Sums) -> tuple[Sums, str]:
    """Those of the first of ``KINDS`` that there are."""
    first = min(map(kind_in, sums), key=KINDS.index, default=KINDS[0])
    return {key: row for key, row in sums.items() if kind_in(key) == first}, first


def kind_in(key: tuple[Any, ...]) -> str:
    """Of totals or of habits, whose keys begin alike."""
    return kind_of(key[TOTALS_BY.index("stakes")])
