"""A player's own hands, as a list."""

import contextlib
from dataclasses import dataclass, field, replace
from typing import Any

from overfold.errors import check_count
from overfold.game.line import POTS
from overfold.game.terms import Seat
from overfold.histories.bets import stakes_of
from overfold.histories.description import told
from overfold.histories.habits import COULD
from overfold.histories.hand import UNIT, HandError
from overfold.histories.outcomes import SAW_FLOP, SHOWED_DOWN, net_of
from overfold.histories.replay import Move, Replay
from overfold.histories.seating import seats_of
from overfold.histories.stakes import KINDS
from overfold.players.results.habits import read_habit, read_habits
from overfold.players.results.subject import select_subject
from overfold.players.scope import PlayerQuestion, whose_in_words
from overfold.store.database import Database
from overfold.store.played import ORDERS, HandFilter, Played
from overfold.store.plays import read_numbered
from overfold.store.reviews import METHOD
from overfold.text.display import chips, counted, rough, span_bb
from overfold.text.typed import read_choice, read_count

_REACHED = {"flop": SAW_FLOP, "showdown": SHOWED_DOWN}
_USUAL_LIMIT, _HIGHEST_LIMIT = 50, 100_000


@dataclass(frozen=True, kw_only=True)
class HandsQuestion(PlayerQuestion):
    sort: str = ""
    limit: str = ""
    seat: str = ""
    pot: str = ""
    reached: str = ""
    cards: str = ""
    """Range text."""
    line: str = ""
    """Habits that the player showed, such as ``3-bet, no continuation bet``."""
    chance: str = ""
    """A habit that they had the chance for."""
    kind: str = ""
    """Of game: one of ``KINDS``."""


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
    """By its stored grades, before the flop and after, if it has any."""
    ev_loss_range_bb: tuple[float, float] | None
    """The least and the most that it may be, with the grades that are withheld or in doubt."""
    worst: str | None
    """Its costliest decision."""
    faced: FacedBet | None
    """In the list of an audit's row: the bet that the row counts."""

    @property
    def loss(self) -> str:
        """The EV lost in words, with its range where that differs."""
        if not self.ev_loss_range_bb:
            return ""
        least, most, lost = map(rough, (*self.ev_loss_range_bb, self.ev_loss_bb or 0))
        if not lost or least == most:
            return span_bb(least, most)
        return f"{chips(lost)} bb (could be {span_bb(least, most)})"


@dataclass(frozen=True)
class HandList:
    hands: list[ListedHand]
    words: str
    scope: str
    """Whose hands these are, and under which filters."""
    cut_short: bool
    """Whether more hands fit."""
    fitting: int | None = None
    """How many fit in all. This and the next are not counted for an audit's row."""
    unknown_cards: int | None = None
    """How many have no known hole cards, of those that fit every filter but the cards."""
    notes: list[str] = field(default_factory=list)


def own_hands(database: Database, question: HandsQuestion, kind: str = "") -> HandList:
    """Of one of ``KINDS``, if that is given."""
    order = read_choice("sort", question.sort, list(ORDERS)) or "date"
    limit = read_count("limit", question.limit) if question.limit else _USUAL_LIMIT
    check_count("limit", limit, 1, _HIGHEST_LIMIT)
    wanted = _read_filter(question, kind)
    with database.reading() as connection:
        scope = select_subject(connection, question)
        own = Played(connection, scope)
        stored, (fitting, unknown) = own.listed(wanted, order, limit, METHOD), own.count(wanted)
    hands = [
        replace(
            listed_hand(played, player),
            ev_loss_bb=lost,
            ev_loss_range_bb=None if most is None else (least, most),
            worst=headline,
        )
        for played, (player, lost, least, most, headline) in read_stored(stored)
    ]
    notes = []
    if wanted.combos and unknown:
        notes.append(
            f"Left out: {counted(unknown, 'hand')} with no known cards. Cards that get shown are not typical."
        )
    filters = scope.filters | ({"kind": wanted.kind} if question.kind else {})
    whose = whose_in_words(scope.subject, filters)
    return HandList(hands, "", whose, fitting > limit, fitting, unknown, notes)


def _read_filter(question: HandsQuestion, kind: str) -> HandFilter:
    pot = read_choice("pot", question.pot, POTS)
    needed, barred = read_habits("line", question.line)
    needed |= _REACHED.get(read_choice("reached", question.reached, list(_REACHED)), SAW_FLOP if pot else 0)
    if question.chance:
        needed |= COULD[read_habit("chance", question.chance)]
    combos = []
    if question.cards:
        from overfold.cards.ranges import as_range  # It loads numpy, which a plain list does without.

        combos = list(as_range("cards", question.cards))
    return HandFilter(
        kind=kind or read_choice("kind", question.kind, KINDS),
        seat=read_choice("seat", question.seat, [each.lower() for each in Seat]).upper(),
        pot_type=pot,
        needed=needed,
        barred=barred,
        combos=combos,
    )


def read_stored(stored: list[tuple[Any, ...]]) -> list[tuple[Replay, list[Any]]]:
    found = []
    for number, reader, text, *more in stored:
        with contextlib.suppress(HandError):  # The readers have changed since; `import --again` reports it.
            found.append((read_numbered(number, reader, text), more))
    return found


def listed_hand(played: Replay, player: str, answer: Move | None = None) -> ListedHand:
    hand, blind = played.hand, played.hand.big_blind or UNIT
    action = told(played, player=player)
    folds = [move.street for move in played.moves if (move.player, move.word) == (player, "fold")]
    board = hand.board[: 2 * folds[0].cards] if folds else hand.board
    faced = answer and FacedBet(
        answer.pot / blind, min(answer.faced - answer.wager, answer.behind) / blind, answer.word
    )
    return ListedHand(
        site=hand.site,
        id=hand.id,
        played_at=hand.played_at,
        player=player,
        seat=seats_of(played)[player],
        cards=hand.cards.get(player),
        board=board,
        action={street: ", ".join(steps) for street, steps in action.items()},
        stakes=stakes_of(hand),
        pot_bb=played.pot / blind,
        net_bb=net_of(played, player) / blind,
        ev_loss_bb=None,
        ev_loss_range_bb=None,
        worst=None,
        faced=faced,
    )
