"""Finding the hand to review: in pasted text, in a file, or among those imported."""

from collections.abc import Iterable, Mapping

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
from overfold.store.plays import TAG_MARK, Play, play_of, read_numbered, tagged
from overfold.system.files import tidy

_MOST_OFFERED = 10


def pasted_hand(text: str, player: str = "", number: str = "") -> Replay:
    return hand_in([Block("the text", "\n" + tidy(text))], number, player, field="text")


def hand_in(blocks: Iterable[Block], number: str, player: str, *, field: str) -> Replay:
    """The hand with this id; without one, the first in which the player acts after the flop."""
    fallback, problem, found = None, None, dict[str, tuple[Play, Replay]]()
    number = number.removeprefix("#")
    ids = number, number.rpartition(TAG_MARK)[0] or number
    for block in blocks:
        for piece in pieces(block):
            if isinstance(piece, Unread):
                problem = problem or f"{piece.file} {piece.reason}"
                continue
            if number and reader(piece[0]).identify(piece[1]) not in ids:
                continue
            try:
                played = read_hand(*piece)
            except HandError as error:
                problem = problem or f"the hand {error}"
                continue
            if number:
                play = play_of(played)
                if not any(play.is_same(other) for other, _ in found.values()):
                    found[tagged(played.hand.id, play, found)] = play, played
                continue
            name = find_player(played, player) or player or None
            if any(move.street != PREFLOP and name in (move.player, None) for move in played.moves):
                return played
            fallback = fallback or played
    if number in found:
        return found[number][1]
    if len(found) > 1:
        raise _which(number, {name: played for name, (_, played) in found.items()})
    for _, played in found.values():
        if played.hand.id == number:
            return played
    if fallback:
        return fallback
    raise (
        InputError(field, problem)
        if problem
        else InputError("hand", f"there is no hand {quoted(number)} in the {field}; give one or the other")
    )


def imported_hand(database: Database, number: str, site: str = "", player: str = "") -> Replay:
    with database.reading() as connection:
        found = hands_numbered(connection, number.removeprefix("#").encode(errors="replace").decode(), player)
    if not found:
        raise InputError("hand", f"no imported hand has the id {quoted(number)}")
    rows = [row for row in found if site.lower() in (row.site, "")]
    sites = dict.fromkeys(row.site for row in rows or found)
    if not rows:
        raise InputError("site", f"that hand is on {' and '.join(sites)}, not on {quoted(site)}")
    if len(sites) > 1:
        raise InputError("site", f"is needed: that id is on {' and '.join(sites)}")
    try:
        hands = {row.number: read_numbered(row.number, row.reader, row.text) for row in rows}
    except HandError as error:
        raise InputError("hand", str(error)) from None
    if len(hands) > 1:
        raise _which(number, hands)
    return hands[rows[0].number]


def _which(number: str, hands: Mapping[str, Replay]) -> InputError:
    choices = []
    for name, played in list(hands.items())[:_MOST_OFFERED]:
        hand = played.hand
        facts = hand.played_at, hand.cards.get(hand.hero or ""), hand.board and f"on {hand.board}"
        choices.append(f"{name} ({' '.join(filter(None, facts)) or 'no flop'})")
    if len(hands) > _MOST_OFFERED:
        choices.append(f"{len(hands) - _MOST_OFFERED:,} more")
    return InputError(
        "hand",
        f"{len(hands):,} different hands have the id {quoted(number)}. Give one of: {', '.join(choices)}",
    )
