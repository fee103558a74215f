"""The hands behind a row of an audit."""

from dataclasses import asdict, dataclass

from overfold.game.terms import BANDS, BANDS_BY_NAME
from overfold.histories.hand import UNIT, HandError
from overfold.histories.parsing import read_hand
from overfold.histories.replay import Move, Replay
from overfold.players.rereading import catch_up
from overfold.players.rows import AuditRow, like_the_survey
from overfold.players.selection import SPLITS, AuditQuestion, Selection, in_words
from overfold.store.database import connect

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
    def words(self) -> str:
        kind = {"True": "continuation bets", "False": "other bets"}.get(self.continuation)
        like = self.like and "in spots like the survey's"
        return " ".join(filter(None, (self.size, self.street, kind, self.position.upper(), like)))


@dataclass(frozen=True)
class ListedHand:
    """One answer to a bet. Amounts are in big blinds."""

    site: str
    id: str
    played_at: str | None
    defender: str
    cards: str | None
    board: str
    pot: float
    to_call: float
    answer: str


@dataclass(frozen=True)
class HandList:
    hands: list[ListedHand]
    words: str
    scope: str
    """Whose answers these are, to what, and under which filters."""
    cut_short: bool
    """Whether the row has earlier ones too."""


def of_row(question: AuditQuestion, row: AuditRow, *, like: bool = False) -> RowQuestion:
    columns = {name: str(value) for name in SPLITS if (value := getattr(row, name)) is not None}
    return RowQuestion(**asdict(question), **columns, like="1" if like else "")


def list_hands(question: RowQuestion, most: int = MOST_LISTED) -> HandList:
    """The latest first."""
    columns: dict[str, str | int] = {
        name: text for name in ("street", "position") if (text := getattr(question, name))
    }
    if band := BANDS_BY_NAME.get(question.size):
        columns["band"] = BANDS.index(band)
    if question.continuation:
        columns["continuation"] = question.continuation == "True"
    catch_up()
    with connect() as database:
        selection = Selection(database, question)
        among = like_the_survey(selection.tallies()[0], selection.solved) if question.like else None
        stored = selection.hands(columns, most + 1, among)
    hands = []
    for reader, text, number in stored[:most]:
        try:
            played = read_hand(reader, text)
        except HandError:  # The readers have changed since; `import --again` reports it.
            continue
        hands.append(_listed(played, played.moves[number]))
    hands.sort(key=lambda hand: hand.played_at or "", reverse=True)
    return HandList(
        hands,
        question.words,
        in_words(selection.subject, selection.view, selection.filters),
        len(stored) > most,
    )


def _listed(played: Replay, move: Move) -> ListedHand:
    hand, blind = played.hand, played.hand.big_blind or UNIT
    return ListedHand(
        hand.site, hand.id, hand.played_at, move.player, hand.cards.get(move.player),
        hand.board[: 2 * move.street.cards], move.pot / blind, min(move.faced - move.wager, move.behind) / blind,
        move.word,
    )  # fmt: skip
