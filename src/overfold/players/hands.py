"""Lists of hands: a player's own, and those behind a row of an audit."""

import contextlib
from dataclasses import asdict, dataclass, replace
from typing import Any

from overfold.errors import check_count
from overfold.game.terms import BANDS, PREFLOP, Seat
from overfold.histories.bets import stakes_of
from overfold.histories.description import POTS, describe
from overfold.histories.hand import UNIT, HandError
from overfold.histories.outcomes import SAW_FLOP, SHOWED_DOWN, outcomes
from overfold.histories.parsing import read_hand
from overfold.histories.replay import Move, Replay
from overfold.players.lines import read_lines
from overfold.players.played import Played
from overfold.players.rereading import catch_up
from overfold.players.rows import AuditRow, like_the_survey
from overfold.players.scope import PlayerQuestion, select_player, whose_in_words
from overfold.players.selection import AuditQuestion, Selection, in_words
from overfold.store.database import connect
from overfold.text.display import chips
from overfold.text.typed import read_choice, read_count

MOST_LISTED = 500
_ORDERS = {
    "date": "played_at DESC",
    "pot": "1.0 * pot / blind DESC",
    "net": "1.0 * net / blind DESC",
    "loss": "1.0 * net / blind",
}
_REACHED = {"flop": SAW_FLOP, "showdown": SHOWED_DOWN}
_USUAL_LIMIT, _HIGHEST_LIMIT = 50, 100_000


@dataclass(frozen=True, kw_only=True)
class HandsQuestion(PlayerQuestion):
    sort: str = ""
    limit: str = ""
    seat: str = ""
    pot: str = ""
    reached: str = ""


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
    def words(self) -> str:
        kind = {"True": "continuation bets", "False": "other bets"}.get(self.continuation)
        like = self.like and "in spots like the survey's"
        return " ".join(
            filter(None, (self.size.replace(",", ", "), self.street, kind, self.position.upper(), like))
        )


@dataclass(frozen=True)
class FacedBet:
    pot_bb: float
    to_call_bb: float
    answer: str


@dataclass(frozen=True)
class ListedHand:
    site: str
    id: str
    played_at: str | None
    player: str
    seat: str
    cards: str | None
    board: str
    """As far as the player saw it."""
    action: dict[str, str]
    """By street, in big blinds. Before the flop, others' folds are left out."""
    stakes: str
    pot_bb: float
    net_bb: float
    faced: FacedBet | None
    """In the list of an audit's row: the bet that the row counts."""


@dataclass(frozen=True)
class HandList:
    hands: list[ListedHand]
    words: str
    scope: str
    """Whose hands these are, and under which filters."""
    cut_short: bool
    """Whether more hands fit."""


def own_hands(question: HandsQuestion) -> HandList:
    order = _ORDERS[read_choice("sort", question.sort, list(_ORDERS)) or "date"]
    limit = read_count("limit", question.limit) if question.limit else _USUAL_LIMIT
    check_count("limit", limit, 1, _HIGHEST_LIMIT)
    seat, pot = (
        read_choice("seat", question.seat, [each.lower() for each in Seat]).upper(),
        read_choice("pot", question.pot, POTS),
    )
    marks = _REACHED.get(read_choice("reached", question.reached, list(_REACHED)), SAW_FLOP if pot else 0)
    catch_up()
    with connect() as database:
        selection = select_player(database, question)
        table, values = Played(database, selection).hands()
        chosen = f"""SELECT * FROM {table} WHERE marks & ? = ? AND ? IN ('', seat) AND ? IN ('', pot_type)
            ORDER BY {order}, hand DESC LIMIT ?"""
        query = (
            f"SELECT reader, text, player FROM ({chosen}) JOIN hands ON id = hand ORDER BY {order}, hand DESC"
        )
        stored = database.execute(query, [*values, marks, marks, seat, pot, limit + 1]).fetchall()
    hands = [_listed(played, player) for played, player in _read(stored[:limit])]
    return HandList(hands, "", whose_in_words(selection.subject, selection.filters), len(stored) > limit)


def of_row(question: AuditQuestion, row: AuditRow, *, like: bool = False) -> RowQuestion:
    columns = {
        name: getattr(row, name)
        for name in ("street", "position", "size", "continuation", "seats", "texture")
    }
    columns |= {
        "pot": row.pot_type,
        "line": _within(row.line, question.line),
        "street": row.street or ("flop" if row.line == "" else None),
    }
    given = {name: str(value) for name, value in columns.items() if value not in (None, "")}
    return RowQuestion(**asdict(question) | given, like="1" if like else "")


def list_hands(question: RowQuestion, most: int = MOST_LISTED) -> HandList:
    """The latest first."""
    columns: dict[str, list[Any]] = {
        name: [text] for name in ("street", "position") if (text := getattr(question, name))
    }
    if question.size:
        columns["band"] = [place for place, band in enumerate(BANDS) if band.name in question.size.split(",")]
    if question.continuation:
        columns["continuation"] = [question.continuation == "True"]
    catch_up()
    with connect() as database:
        selection = Selection(database, replace(question, by=""))
        among = like_the_survey(selection.tallies()[0], selection.solved) if question.like else None
        stored = selection.hands(columns, most + 1, among)
    hands = [
        _listed(played, played.moves[number].player, played.moves[number])
        for played, number in _read(stored[:most])
    ]
    hands.sort(key=lambda hand: hand.played_at or "", reverse=True)
    return HandList(
        hands,
        question.words,
        in_words(selection.subject, selection.view, selection.filters),
        len(stored) > most,
    )


def _within(lines: str | None, asked: str) -> str | None:
    """A row that was split by one street has every letter of the other, also those that a filter left out."""
    return (
        ",".join(line for line in read_lines(asked) if line in lines.split(",")) if lines and asked else lines
    )


def _read(stored: list[tuple[str, str, Any]]) -> list[tuple[Replay, Any]]:
    found = []
    for reader, text, more in stored:
        with contextlib.suppress(HandError):  # The readers have changed since; `import --again` reports it.
            found.append((read_hand(reader, text), more))
    return found


def _listed(played: Replay, player: str, answer: Move | None = None) -> ListedHand:
    hand, described, blind = played.hand, describe(played), played.hand.big_blind or UNIT
    (own,) = (each for each in outcomes(played, described) if each.player == player)
    action: dict[str, list[str]] = {}
    board = hand.board
    for move in played.moves:
        if move.street != PREFLOP or move.word != "fold" or move.player == player:
            amount = f" {'to ' * (move.word == 'raise')}{chips(round(move.total / blind, 1))}" * (
                move.word in ("bet", "raise")
            )
            action.setdefault(str(move.street), []).append(
                f"{described.seats.get(move.player, '?')} {move.word}s{amount}"
            )
        if (move.player, move.word) == (player, "fold"):
            board = board[: 2 * move.street.cards]
            break
    faced = answer and FacedBet(
        answer.pot / blind, min(answer.faced - answer.wager, answer.behind) / blind, answer.word
    )
    return ListedHand(
        hand.site, hand.id, hand.played_at, player, own.seat, hand.cards.get(player), board,
        {street: ", ".join(steps) for street, steps in action.items()},
        stakes_of(hand), played.pot / blind, own.net / blind, faced,
    )  # fmt: skip
