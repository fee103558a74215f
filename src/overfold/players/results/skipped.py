"""Saying when a player's results lack hands that were skipped. Those are seldom a fair sample."""

import re
from collections import Counter, defaultdict
from sqlite3 import Connection

from overfold.histories.parsing import Unread
from overfold.store import skipped
from overfold.store.figures import hero_on
from overfold.store.scope import ALL_HEROES, Scope
from overfold.text.display import counted

_NO_LOSS = re.compile(
    r"(?<!or is )not (?:as )?hold'em|was cancelled"
)  # Reasons: another game, or no hand at all.
_SITES = {"eight88": "888", "pokernow_json": "pokernow"}  # Other readers have the name of their site.
_SHARED_FORMATS = {"pokerstars": 100, "ohh": None, "phh": None}  # So far in, the text names its site.


def skipped_notes(connection: Connection, scope: Scope) -> list[str]:
    """A hand that cannot be read is taken for the player's if it is from their site and has their name."""
    sites = sorted({game.site for game in scope.games}, key=len, reverse=True)
    asked = {game.site for game in scope.fitting}
    heroes = defaultdict(list)
    for game in scope.fitting:
        if game.hero and not scope.player and scope.hero in (game.hero, ALL_HEROES):
            heroes[game.site].append(game)
    missing = set()
    for hand, owner in skipped.with_owners(connection):
        if _NO_LOSS.search(hand.reason) or (site := _site_of(hand, sites)) not in asked:
            continue
        names = [name for name, where in scope.names if where in (None, site)]
        own = [game for game in heroes[site] if game.hero == (owner or hero_on(site, game.hero_name))]
        # Where nobody else has a name, every hand is the hero's.
        is_theirs = any(game.anonymous for game in own) or any(
            _mentions(hand.text, name) for name in (*names, *(game.hero_name for game in own))
        )
        if is_theirs and not skipped.came_whole(connection, hand):
            missing.add((site, hand.hand or hand.text, hand.text.partition("\n")[0]))
    if not missing:
        return []
    counts = Counter(site for site, *_ in missing)
    where = " and ".join(f"{counted(count, 'hand')} on {site}" for site, count in sorted(counts.items()))
    filtered = ", of any day and stakes," if scope.filters.keys() & {"stakes", "since", "until"} else ""
    return [
        f"These results may be biased: {where}{filtered} could not be read. Skipped hands are often the "
        "unusual ones, such as all-ins. To see why, run: overfold import --again"
    ]


def _site_of(hand: Unread, sites: list[str]) -> str:
    """Of ``sites``, which are the longest first, or else the reader's own."""
    if hand.reader in _SHARED_FORMATS:
        words = _letters(hand.text[: _SHARED_FORMATS[hand.reader]])
        if named := [site for site in sites if _letters(site) in words]:
            return named[0]
    return _SITES.get(hand.reader, hand.reader)


def _letters(text: str) -> str:
    return re.sub(r"\W", "", text.lower())


def _mentions(text: str, name: str) -> bool:
    return name in text and re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text) is not None
