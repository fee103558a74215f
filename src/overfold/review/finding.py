"""Finding the hand to review: in pasted text, in a file, or among those imported."""

from collections.abc import Iterable

from overfold.errors import InputError, quoted
from overfold.game.terms import PREFLOP
from overfold.histories.hand import HandError
from overfold.histories.parsing import Unread, pieces, read_hand
from overfold.histories.readers import reader
from overfold.histories.replay import Replay
from overfold.histories.sources import Block
from overfold.review.story import find_player
from overfold.store.database import Database
from overfold.store.finding import hands_numbered
from overfold.system.files import tidy


def pasted_hand(text: str, player: str = "", number: str = "") -> Replay:
    return hand_in([Block("the text", "\n" + tidy(text))], number, player, field="text")


def hand_in(blocks: Iterable[Block], number: str, player: str, *, field: str) -> Replay:
    """The hand with this id; without one, the first in which the player acts after the flop."""
    fallback, problem = None, None
    for block in blocks:
        for piece in pieces(block):
            if isinstance(piece, Unread):
                problem = problem or f"{piece.file} {piece.reason}"
                continue
            if number and reader(piece[0]).identify(piece[1]) != number.removeprefix("#"):
                continue
            try:
                played = read_hand(*piece)
            except HandError as error:
                problem = problem or f"the hand {error}"
                continue
            name = find_player(played, player) or player or None
            if number or any(move.street != PREFLOP and name in (move.player, None) for move in played.moves):
                return played
            fallback = fallback or played
    if fallback:
        return fallback
    raise (
        InputError(field, problem)
        if problem
        else InputError("hand", f"there is no hand {quoted(number)} in the {field}; give one or the other")
    )


def imported_hand(database: Database, number: str, site: str = "") -> Replay:
    with database.reading() as connection:
        found = hands_numbered(connection, number.removeprefix("#").encode(errors="replace").decode())
    if not found:
        raise InputError("hand", f"no imported hand has the id {quoted(number)}")
    rows = [row for row in found if site.lower() in (row[0], "")]
    if not rows:
        raise InputError(
            "site", f"that hand is on {' and '.join(row[0] for row in found)}, not on {quoted(site)}"
        )
    if len(rows) > 1:
        raise InputError("site", f"is needed: that id is on {' and '.join(row[0] for row in rows)}")
    try:
        return read_hand(*rows[0][1:])
    except HandError as error:
        raise InputError("hand", str(error)) from None
