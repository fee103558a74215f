"""Rooms go by the names that their own readers use, so that a hand held in two formats counts once."""

import re

_ROOMS = "pokerstars ggpoker winamax 888 partypoker ipoker ignition pokernow coinpoker betclic unibet clubgg"
_SITES = {
    **{room: room for room in _ROOMS.split()},
    "pacificpoker": "888",
    "winningpoker": "wpn",
    "americascardroom": "wpn",
    "bovada": "ignition",
    "bodog": "ignition",
}
_ENDING = re.compile(r"(?:\.[a-z]+|poker|casino|network)*")


def site_named(*names: str) -> str:
    """The first of these that is a known room, or else the first that is not empty.

    >>> site_named("PokerStars.eu"), site_named("Table 9", "Winning Poker Network"), site_named("Miami Poker Room")
    ('pokerstars', 'wpn', 'miami poker room')
    """
    given = [name.lower().replace(",", "").strip() for name in names]
    known = (
        site
        for packed in (re.sub(r"[ '_-]", "", name) for name in given)
        for word, site in _SITES.items()
        if packed.startswith(word) and _ENDING.fullmatch(packed.removeprefix(word))
    )
    return next(known, next(filter(None, given), ""))


def identity(site: str, name: str) -> str:
    """What stays of a player's name. On PokerNow that is the id, as anyone may change their nickname.

    >>> identity("pokernow", "Ann @ x1_y"), identity("winamax", "Ann @ home")
    ('x1_y', 'Ann @ home')
    """
    return name.rpartition(" @ ")[2] if site == "pokernow" else name
