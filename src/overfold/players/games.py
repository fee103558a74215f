"""What is imported, by game: whose hands they are, and where opponents have no names."""

from collections import Counter
from collections.abc import Sequence

from overfold.errors import InputError, quoted
from overfold.store.finding import StakesPlayed
from overfold.store.scope import ALL_HEROES

LONGEST_HERO = 60
_MOST_NAMED = 8


def heroes_of(games: Sequence[StakesPlayed]) -> list[str]:
    """The one with the most hands first."""
    hands = Counter[str]()
    for game in games:
        hands[game.hero] += game.hands
    return sorted(filter(None, hands), key=lambda hero: (-hands[hero], hero))


def find_hero(text: str, games: Sequence[StakesPlayed]) -> str:
    """By the whole name, or by the screen name alone."""
    heroes, wanted = heroes_of(games), text.casefold()
    if text in heroes or wanted == ALL_HEROES:
        return text if text in heroes else ALL_HEROES
    fitting = [hero for hero in heroes if hero.casefold() == wanted] or heroes_of(
        [
            game
            for game in games
            if wanted in (game.hero_name.casefold(), game.hero_name.rpartition(" @ ")[0].casefold())
        ]
    )
    if len(fitting) != 1:
        known = f"one of: {_some(fitting or heroes)}" if heroes else "a hero: no imported hand has one"
        raise InputError("hero", f"{quoted(text)} is not {known}")
    return fitting[0]


def read_hero(text: str) -> str:
    """A name that the user gives to the hero of an import. Empty text stays empty."""
    name = " ".join(text.split())
    if len(name) > LONGEST_HERO or not name.isprintable():
        raise InputError("hero", f"needs up to {LONGEST_HERO} ordinary characters")
    if name.casefold() == ALL_HEROES:
        raise InputError("hero", f"{quoted(name)} stands for all heroes together; choose another name")
    return name


def seen_by_others(hero: str, games: Sequence[StakesPlayed]) -> set[tuple[str, str]]:
    """The names and sites under which a hero may also be an opponent in other hands."""
    named = [game for game in games if not game.anonymous]
    own = {(game.hero_name, game.site) for game in named if game.hero and hero in (game.hero, ALL_HEROES)}
    return {
        (name, site)
        for name, site in own
        if any(game.site == site and game.hero_name != name for game in named)
    }


def hero_notes(hero: str, games: Sequence[StakesPlayed]) -> list[str]:
    """A page may show only a note's first sentence, so that has no name, which could hold a full stop."""
    heroes = heroes_of(games)
    if len(heroes) < 2:
        return []
    if hero == ALL_HEROES:
        return [f"These are the hands of {len(heroes)} heroes together. They are {_some(heroes)}."]
    others = [each for each in heroes if each != hero]
    return [
        f"Other heroes are kept apart. This is {hero} alone, and you can choose instead: {_some(others)}."
    ]


def anonymity_notes(games: Sequence[StakesPlayed]) -> list[str]:
    hands, nameless = Counter[str](), Counter[str]()
    for game in games:
        hands[game.site] += game.hands
        nameless[game.site] += game.hands * game.anonymous
    notes = []
    if some := [
        f"{count:,} of {hands[site]:,} on {site}"
        for site, count in nameless.items()
        if 0 < count < hands[site]
    ]:
        notes.append(
            f"Some hands are from anonymous tables ({_some(sorted(some))}). "
            "Their opponents count in the pool, but under no name."
        )
    if sites := sorted(site for site, count in nameless.items() if count == hands[site]):
        notes.append(
            f"Your hands from {', '.join(sites)} give opponents throw-away names, "
            "so there are reads on the pool but not on single players."
        )
    return notes


def _some(names: Sequence[str]) -> str:
    rest = len(names) - _MOST_NAMED
    return ", ".join(names[:_MOST_NAMED]) + (f" and {rest:,} more" if rest > 0 else "")
