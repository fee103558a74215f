"""Whose hands a question is about, and from which sites, stakes and days."""

import difflib
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, fields
from datetime import date
from sqlite3 import Connection

from overfold.errors import InputError, quoted
from overfold.game.line import pots_in_words
from overfold.histories.sites import identity
from overfold.players.games import anonymity_notes, find_hero, hero_notes, heroes_of, seen_by_others
from overfold.players.lines import any_lines_in_words, read_lines
from overfold.store import finding
from overfold.store.database import Database
from overfold.store.finding import StakesPlayed
from overfold.store.scope import ALL_HEROES, Scope
from overfold.text.terminal import unescaped
from overfold.text.typed import read_choice

WHO = ("everyone", "hero", "pool")


@dataclass(frozen=True, kw_only=True)
class PlayerQuestion:
    """As typed; empty means no restriction."""

    player: str = ""
    hero: str = ""
    """One of several heroes, or ``all``. By default, the one with the most hands."""
    site: str = ""
    """It may list several."""
    stakes: str = ""
    since: str = ""
    until: str = ""

    @property
    def whose(self) -> dict[str, str]:
        """Just these fields, of a question that may have more. Links and printed commands pass them on."""
        return {field.name: getattr(self, field.name) for field in fields(PlayerQuestion)}


def read_scope(connection: Connection, question: PlayerQuestion, who: str) -> Scope:
    """The question's ``player`` goes before its ``hero``, and that before ``who``."""
    games = finding.games_played(connection)
    filters = _read_filters(question, games)
    sites, stakes = filters.get("site"), filters.get("stakes")
    fitting = [
        game
        for game in games
        if (not sites or game.site in sites.split(",")) and stakes in (None, game.stakes)
    ]
    who = read_choice("who", who, WHO) or "everyone"
    if question.player.lower() in WHO:
        who = question.player.lower()
    elif question.player:
        player = _find_player(connection, question.player, games, fitting)
        nicknames = {player}
        if (own := identity("pokernow", player)) != player:  # There a player keeps an id, and changes names.
            nicknames |= finding.names_ending(connection, "pokernow", f" @ {own}")
        return Scope(
            games,
            fitting,
            filters,
            "player",
            ALL_HEROES,
            player,
            [(each, None) for each in sorted(nicknames)],
        )
    elif question.hero:
        who = "hero"
    if who != "hero":
        return Scope(games, fitting, filters, who, ALL_HEROES, None, [])
    heroes = heroes_of(games)
    hero = find_hero(question.hero, games) if question.hero else [*heroes_of(fitting), *heroes, ALL_HEROES][0]
    if len(heroes) > 1:
        filters = {"hero": hero} | filters
    return Scope(games, fitting, filters, who, hero, None, sorted(seen_by_others(hero, games)))


def select_player(connection: Connection, question: PlayerQuestion) -> Scope:
    """Without a ``player`` it is a hero."""
    scope = read_scope(connection, question, "hero")
    if not scope.games:
        raise InputError("player", "has no hands: nothing is imported yet")
    if scope.who in ("pool", "everyone"):
        raise InputError("player", "must be one player: a name, or hero")
    if scope.who == "hero" and not heroes_of(scope.games):
        names = ", ".join(commonest_players(connection, 3))
        raise InputError(
            "player", "is needed, as the imported hands have no hero" + (f"; try {names}" if names else "")
        )
    return scope


def notes_on(scope: Scope) -> list[str]:
    if scope.who == "hero":
        return hero_notes(scope.hero, scope.games)
    return [] if scope.player else anonymity_notes(scope.fitting)


def commonest_players(connection: Connection, most: int) -> list[str]:
    """Named players, by how many bets they have faced."""
    counts, names = Counter[str](), dict[str, str]()
    for name, site, count in finding.defenders(connection):
        counts[names.setdefault(identity(site, name), name)] += count
    return [name for name, _ in counts.most_common(most)]


def pool_sites(database: Database, question: PlayerQuestion) -> str:
    """The ``site`` for a question about this hero's or player's opponents. It is empty where that is every site."""
    with database.reading() as connection:
        scope = read_scope(connection, question, "hero")
        if scope.player:
            played = {site for name, site, _ in finding.defenders(connection) if name == scope.player}
            sites = played & {game.site for game in scope.fitting}
        else:
            sites = {
                game.site for game in scope.fitting if game.hero and scope.hero in (game.hero, ALL_HEROES)
            }
    return ",".join(sorted(sites)) if sites and sites < {game.site for game in scope.games} else question.site


def every_site(database: Database) -> str:
    """The ``site`` for a pool that is no one hero's. It is empty where there is only one."""
    with database.reading() as connection:
        sites = sorted({game.site for game in finding.games_played(connection)})
    return ",".join(sites) if sites[1:] else ""


def whose_in_words(subject: str, filters: dict[str, str], what: str = "") -> str:
    whose = {"everyone": "Everyone", "hero": "The hero", "pool": "The pool"}.get(subject, subject)
    if subject == "hero" and filters.get("hero") == "all":
        whose, what = "All heroes", what.replace("'s", "'", 1)
        filters = {name: text for name, text in filters.items() if name != "hero"}
    told = (f"{name.capitalize()}: {_filter_in_words(name, text)}." for name, text in filters.items())
    return " ".join([f"{whose}{what}.", *told])


def unusual_scope(scope: str) -> str:
    """That the hands are the hero's goes without saying.

    >>> unusual_scope("The hero."), unusual_scope("The hero. Site: ggpoker."), unusual_scope("Pluribus.")
    ('', 'Site: ggpoker.', 'Pluribus.')
    """
    return scope.removeprefix(whose_in_words("hero", {})).strip()


def _filter_in_words(name: str, text: str) -> str:
    """
    >>> _filter_in_words("line", "bx,cx,xx"), _filter_in_words("pot", "open,3-bet")
    ('rivers after the turn checks through', 'single-raised, 3-bet')
    """
    if name == "line":
        return any_lines_in_words(read_lines(text))
    if name == "pot":
        text = pots_in_words(text)
    return text.replace(",", ", ") if name in ("pot", "texture", "seats", "site") else text


def _read_filters(question: PlayerQuestion, games: Sequence[StakesPlayed]) -> dict[str, str]:
    filters = {}
    if question.site:
        sites = {game.site for game in games}
        filters["site"] = ",".join(_pick("site", each.strip(), sites) for each in question.site.split(","))
    if question.stakes:
        filters["stakes"] = _pick("stakes", question.stakes, {game.stakes for game in games})
    for field in ("since", "until"):
        if text := getattr(question, field):
            try:
                filters[field] = date.fromisoformat(text.replace("/", "-")).isoformat()
            except ValueError:
                raise InputError(field, f"needs a date such as 2025-08-31, not {quoted(text)}") from None
    return filters


def _find_player(
    connection: Connection, text: str, games: Sequence[StakesPlayed], fitting: Sequence[StakesPlayed]
) -> str:
    """The player's name as stored."""
    text = text.encode(errors="replace").decode()
    if finding.has_player(connection, text):
        return text
    if finding.has_player(connection, as_written := unescaped(text)):
        return as_written
    wanted, names = text.casefold(), list(dict.fromkeys(name for name, *_ in finding.defenders(connection)))
    alike = [name for name in names if wanted in (name.casefold(), *name.casefold().rpartition(" @ ")[::2])]
    if len({identity("pokernow", name) for name in alike}) == 1:
        return alike[0]
    if wanted in map(str.casefold, heroes_of(games)):
        raise InputError("player", f"{quoted(text)} is no screen name, but a hero's; choose it as the hero.")
    reason = f"{quoted(text)} is in none of the imported hands."
    folded = {name.rpartition(" @ ")[0].casefold() or name.casefold(): name for name in reversed(names)}
    if similar := alike or [folded[each] for each in difflib.get_close_matches(wanted, folded, n=1)]:
        raise InputError("player", f"{reason} Did you mean {' or '.join(map(quoted, similar[:3]))}?")
    raise InputError("player", " ".join([reason, *anonymity_notes(fitting)]))


def _pick(field: str, text: str, known: set[str]) -> str:
    """The one that is named, in whole or by some of its words."""
    plain = re.sub(r"(?<![\d.,])[\d.,]++/|[$€£]", "", text.lower())  # Of 0.25/0.50, the big blind.
    words = {
        f"{float(word.replace(',', '.')):.10g}" if re.fullmatch(r"\d*[.,]\d+", word) else word
        for word in plain.split()
    }
    fitting = [each for each in known if each.lower() == text.lower()] or [
        each for each in known if words <= set(each.lower().split())
    ]
    if len(fitting) != 1:
        raise InputError(
            field,
            f"{quoted(text)} is not one of: {', '.join(sorted(fitting or known)[:20]) or 'nothing is imported'}",
        )
    return fitting[0]
