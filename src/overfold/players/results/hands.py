"""Lists of hands: a player's own, and those behind a row of an audit."""

import contextlib
from dataclasses import asdict, dataclass, replace
from typing import Any

from overfold.errors import check_count
from overfold.game.line import POTS
from overfold.game.terms import BANDS, Seat
from overfold.histories.bets import stakes_of
from overfold.histories.description import describe, told
from overfold.histories.hand import UNIT, HandError
from overfold.histories.outcomes import SAW_FLOP, SHOWED_DOWN, outcomes
from overfold.histories.parsing import read_hand
from overfold.histories.replay import Move, Replay
from overfold.players.audit.bluffing import CalledBets
from overfold.players.audit.lines import read_lines
from overfold.players.audit.rows import AuditRow, like_the_survey
from overfold.players.audit.selection import AuditQuestion, Selection, in_words
from overfold.players.played import Played
from overfold.players.scope import PlayerQuestion, select_player, whose_in_words
from overfold.store.database import connect
from overfold.store.rereading import catch_up
from overfold.text.typed import read_choice, read_count

MOST_LISTED = 500
_ORDERS = {
    "date": "played_at DESC",
    "pot": "1.0 * pot / blind DESC",
    "net": "1.0 * net / blind DESC",
    "loss": "1.0 * net / blind",
    "ev_loss": "lost_bb DESC",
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
    ev_loss_bb: float | None
    """From its stored review, if that has a grade."""
    worst: str | None
    """That review's costliest decision."""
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


def own_hands(question: HandsQuestion, kind: str = "") -> HandList:
    """Of one of ``KINDS``, if that is given."""
    order = _ORDERS[read_choice("sort", question.sort, list(_ORDERS)) or "date"]
    limit = read_count("limit", question.limit) if question.limit else _USUAL_LIMIT
    check_count("limit", limit, 1, _HIGHEST_LIMIT)
    seat = read_choice("seat", question.seat, [each.lower() for each in Seat]).upper()
    pot = read_choice("pot", question.pot, POTS)
    marks = _REACHED.get(read_choice("reached", question.reached, list(_REACHED)), SAW_FLOP if pot else 0)
    catch_up()
    with connect() as database:
        selection = select_player(database, question)
        table, values = Played(database, selection).hands(kind)
        chosen = f"""SELECT hand, player, played_at, pot, blind, net, lost_bb
            FROM {table} LEFT JOIN reviews USING (hand, player)
            WHERE marks & ? = ? AND ? IN ('', seat) AND ? IN ('', pot_type) ORDER BY {order}, hand DESC LIMIT ?"""
        worst = """SELECT headline || ' (' || street || ')' FROM decisions
            WHERE (hand, player) = (chosen.hand, chosen.player) AND lost_bb > 0 ORDER BY lost_bb DESC"""
        query = f"""SELECT reader, text, player, lost_bb, ({worst}) FROM ({chosen}) AS chosen JOIN hands ON id = hand
            ORDER BY {order}, hand DESC"""
        stored = database.execute(query, [*values, marks, marks, seat, pot, limit + 1]).fetchall()
    hands = [
        replace(_listed(played, player), ev_loss_bb=lost, worst=headline)
        for played, (player, lost, headline) in _read(stored[:limit])
    ]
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
    found, scope, cut_short = replays_of(question, most)
    hands = [_listed(played, answer.player, answer) for played, answer in found]
    hands.sort(key=lambda hand: hand.played_at or "", reverse=True)
    return HandList(hands, question.words, scope, cut_short)


def replays_of(
    question: RowQuestion, most: int, *, betting: bool = False
) -> tuple[list[tuple[Replay, Move]], str, bool]:
    """A row's latest hands, each with the answer to its bet; their scope in words; and whether there are more."""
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
        stored = selection.hands(columns, most + 1, among, betting=betting)
    found = [(played, played.moves[number]) for played, (number,) in _read(stored[:most])]
    return found, in_words(selection.subject, selection.view, selection.filters), len(stored) > most


def of_calls(question: AuditQuestion, called: CalledBets) -> RowQuestion:
    given = {"line": _within(called.line, question.line), "size": called.size}
    return RowQuestion(
        **asdict(question) | {name: text for name, text in given.items() if text}, street="river"
    )


def _within(lines: str | None, asked: str) -> str | None:
    """A row that was split by one street has every letter of the other, also those that a filter left out."""
    return (
        ",".join(line for line in read_lines(asked) if line in lines.split(",")) if lines and asked else lines
    )


def _read(stored: list[tuple[Any, ...]]) -> list[tuple[Replay, list[Any]]]:
    found = []
    for reader, text, *more in stored:
        with contextlib.suppress(HandError):  # The readers have changed since; `import --again` reports it.
            found.append((read_hand(reader, text), more))
    return found


def _listed(played: Replay, player: str, answer: Move | None = None) -> ListedHand:
    hand, described, blind = played.hand, describe(played), played.hand.big_blind or UNIT
    (own,) = (each for each in outcomes(played, described) if each.player == player)
    action = told(played, player=player)
    folds = [move.street for move in played.moves if (move.player, move.word) == (player, "fold")]
    board = hand.board[: 2 * folds[0].cards] if folds else hand.board
    faced = answer and FacedBet(
        answer.pot / blind, min(answer.faced - answer.wager, answer.behind) / blind, answer.word
    )
    return ListedHand(
        hand.site, hand.id, hand.played_at, player, own.seat, hand.cards.get(player), board,
        {street: ", ".join(steps) for street, steps in action.items()},
        stakes_of(hand), played.pot / blind, own.net / blind, None, None, faced,
    )  # fmt: skip
