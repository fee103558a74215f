"""Whose habits and hands are asked for: one player's, or unlike winnings, also those of many."""

from sqlite3 import Connection

from overfold.players.scope import PlayerQuestion, read_scope, select_player
from overfold.store.scope import MANY, Scope


def select_subject(connection: Connection, question: PlayerQuestion) -> Scope:
    """Without a ``player`` it is a hero."""
    scope = read_scope(connection, question, "") if question.player.lower() in MANY else None
    return scope if scope and scope.games else select_player(connection, question)
