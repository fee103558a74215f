"""The hands behind an audit, and what is imported at all."""

from dataclasses import dataclass

from overfold.game.terms import BANDS, BANDS_BY_NAME
from overfold.histories.hand import UNIT, HandError
from overfold.histories.parsing import read_hand
from overfold.histories.replay import Move, Replay
from overfold.players.rereading import catch_up
from overfold.players.selection import AuditQuestion, Selection, StakesPlayed
from overfold.store.database import connect

MOST_LISTED = 500
_MOST_NAMES = 300


@dataclass(frozen=True)
class Imported:
    games: list[StakesPlayed]
    names: list[str]
    """The players who have faced the most bets."""
    has_hero: bool


@dataclass(frozen=True, kw_only=True)
class RowQuestion(AuditQuestion):
    """An audit, and the columns that pick one of its rows."""

    street: str = ""
    position: str = ""
    size: str = ""
    continuation: str = ""

    @property
    def words(self) -> str:
        kind = {"True": "continuation bets", "False": "other bets"}.get(self.continuation)
        return " ".join(filter(None, (self.size, self.street, kind, self.position.upper())))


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


def imported() -> Imported:
    with connect() as database:
        everything = Selection(database, AuditQuestion())
        names = [name for name, _ in everything.players(_MOST_NAMES)]
        return Imported(everything.games, names, everything.has_hero())


def list_hands(question: RowQuestion) -> list[ListedHand]:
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
        stored = Selection(database, question).hands(columns, MOST_LISTED)
    hands = []
    for reader, text, number in stored:
        try:
            played = read_hand(reader, text)
        except HandError:  # The readers have changed since; `import --again` reports it.
            continue
        hands.append(_listed(played, played.moves[number]))
    return sorted(hands, key=lambda hand: hand.played_at or "", reverse=True)


def _listed(played: Replay, move: Move) -> ListedHand:
    hand, blind = played.hand, played.hand.big_blind or UNIT
    return ListedHand(
        hand.site, hand.id, hand.played_at, move.player, hand.cards.get(move.player),
        hand.board[: 2 * move.street.cards], move.pot / blind, min(move.faced - move.wager, move.behind) / blind,
        move.word,
    )  # fmt: skip
