"""The hands behind a row of an audit."""

from dataclasses import asdict, dataclass, replace
from typing import Any

from overfold.game.terms import BANDS, POSITION_NAMES
from overfold.histories.replay import Move, Replay
from overfold.players.audit.bluffing import CalledBets
from overfold.players.audit.rows import AuditRow, like_the_survey
from overfold.players.audit.selection import COUNTED, AuditQuestion, Selection, in_words
from overfold.players.lines import read_lines
from overfold.players.results.hands import HandList, listed_hand, read_stored
from overfold.players.scope import read_scope
from overfold.store.database import Database

MOST_LISTED = 500


@dataclass(frozen=True, kw_only=True)
class RowQuestion(AuditQuestion):
    """An audit, and the columns that pick one of its rows."""

    street: str = ""
    position: str = ""
    size: str = ""
    continuation: str = ""
    like: str = ""
    """Any text keeps to the spots that are like the survey's."""

    @property
    def columns(self) -> dict[str, list[Any]]:
        columns: dict[str, list[Any]] = {
            name: [text] for name in ("street", "position") if (text := getattr(self, name))
        }
        if self.size:
            columns["band"] = [place for place, band in enumerate(BANDS) if band.name in self.size.split(",")]
        if self.continuation:
            columns["continuation"] = [self.continuation == "True"]
        return columns

    @property
    def words(self) -> str:
        kind = {"True": "continuation bets", "False": "leads and stabs"}.get(self.continuation)
        like = self.like and "in spots that the solver has solved"
        position = self.position and f"defender {POSITION_NAMES.get(self.position, self.position).lower()}"
        return ", ".join(filter(None, (self.street, self.size.replace(",", " or "), kind, position, like)))


@dataclass(frozen=True, kw_only=True)
class ListQuestion(RowQuestion):
    called: str = ""
    """Any text asks for the subject's bets that were called, or for the hero, the hero's calls."""

    @property
    def columns(self) -> dict[str, list[Any]]:
        return super().columns | ({"folded": [0], "raised": [0]} if self.called else {})


def of_row(question: AuditQuestion, row: AuditRow, *, like: bool = False) -> RowQuestion:
    columns = {name: getattr(row, name) for name in ("position", "size", "continuation", "seats", "texture")}
    columns |= {
        "pot": row.pot_type,
        "line": _within(row.line, question.line),
        "street": row.street or ("flop" if row.line == "" else None),
    }
    given = {name: str(value) for name, value in columns.items() if value not in (None, "")}
    return RowQuestion(**asdict(question) | given, like="1" if like else "")


def list_hands(database: Database, question: RowQuestion, most: int = MOST_LISTED) -> HandList:
    """The latest first."""
    called = isinstance(question, ListQuestion) and bool(question.called)
    with database.reading() as connection:
        betting = called and read_scope(connection, question, question.who).who != "hero"
    found, scope, cut_short = replays_of(database, question, most, betting=betting)
    if called:
        scope = scope.replace(COUNTED["bets"], "bets that were called" if betting else "calls")
    hands = [listed_hand(played, answer.player, answer) for played, answer in found]
    hands.sort(key=lambda hand: hand.played_at or "", reverse=True)
    return HandList(hands, question.words, scope, cut_short)


def replays_of(
    database: Database, question: RowQuestion, most: int, *, betting: bool = False
) -> tuple[list[tuple[Replay, Move]], str, bool]:
    """A row's latest hands, each with the answer to its bet; their scope in words; and whether there are more."""
    with database.reading() as connection:
        selection = Selection(connection, replace(question, by=""))
        among = like_the_survey(selection.bets.tallies()[0], selection.solved) if question.like else None
        stored = selection.bets.hands(question.columns, most + 1, among, betting=betting)
    found = [(played, played.moves[number]) for played, (number,) in read_stored(stored[:most])]
    return found, in_words(selection.scope.subject, selection.view, selection.filters), len(stored) > most


def of_calls(question: AuditQuestion, called: CalledBets) -> RowQuestion:
    line, size = _within(called.line, question.line), called.size or ""
    return RowQuestion(**asdict(question) | {"line": line or question.line}, street="river", size=size)


def _within(lines: str | None, asked: str) -> str | None:
    """A row that was split by one street has every letter of the other, also those that a filter left out."""
    return (
        ",".join(line for line in read_lines(asked) if line in lines.split(",")) if lines and asked else lines
    )
