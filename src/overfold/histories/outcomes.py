"""How a replayed hand went for each player: what they won, and which of the usual chances they took."""

from itertools import pairwise
from typing import NamedTuple

from overfold.game.terms import FLOP, PREFLOP, RIVER, TURN, Seat, Street
from overfold.histories.description import Description
from overfold.histories.hand import UNIT
from overfold.histories.replay import Move, Replay

HABITS = ("vpip", "pfr", "three_bet", "continuation_bet", "turn_barrel", "river_barrel")
"""Each has two bits in ``marks``: that the player had the chance, and then that they took it."""
_VPIP, _PFR, _THREE_BET, *_BARRELS = (1 << 2 * place for place in range(len(HABITS)))
SAW_FLOP, SHOWED_DOWN, ACTED, HEADS_UP, CARDS_KNOWN = (1 << 2 * len(HABITS) + place for place in range(5))
"""The last three are what a review needs: a decision after the flop, a street heads-up, and the cards."""
_TAKEN = 3


class PreflopAnswer(NamedTuple):
    """A player's answer to an open that nobody has called, or the opener's to a 3-bet."""

    raises: int
    """1 or 2."""
    raiser: str
    """Their seat."""
    alone: bool
    """Whether nobody else could answer that raise."""
    risk: int
    pot: int
    """What the raise wins if all fold."""
    word: str


class PlayerOutcome(NamedTuple):
    """Amounts are in the hand's units. These are stored as they are, so fields are only ever added at the end."""

    player: str
    seat: str
    net: int
    adjusted: int
    """The same, with a called all-in paid by its equity."""
    rake: int
    """Their winnings' part of it."""
    marks: int
    defence: PreflopAnswer | None


class HandResult(NamedTuple):
    played_at: str
    """Empty where the site prints no date."""
    blind: int
    pot: int
    pot_type: str
    players: int
    """On the flop."""
    outcomes: list[PlayerOutcome]


def result_of(replay: Replay, described: Description) -> HandResult:
    hand, found = replay.hand, outcomes(replay, described)
    players = len([each for each in found if each.marks & SAW_FLOP]) if hand.board else 0
    return HandResult(
        hand.played_at or "", hand.big_blind or UNIT, replay.pot, described.line.pot_type, players, found
    )


def outcomes(replay: Replay, described: Description) -> list[PlayerOutcome]:
    hand, paid, won = replay.hand, replay.paid, replay.won
    marks = dict.fromkeys(paid, 0)
    defences = _mark_preflop(replay.moves, described.seats, marks)
    nets = {player: won.get(player, 0) - chips for player, chips in paid.items()}
    rake, takings = rake_of(replay), won | hand.cash_outs if hand.cashed_out else won
    prizes = sum(takings.values())
    for player, chips in hand.cash_outs.items():  # A share that was sold is not won as well.
        nets[player] = nets.get(player, 0) + chips - (won.get(player, 0) if hand.cashed_out else 0)
    adjusted = nets
    if hand.board:
        _mark_postflop(replay, described, marks)
        for player, more in review_marks(replay).items():
            marks[player] |= more
    if len(replay.left) > 1:
        adjusted = nets | _by_equity(replay, rake)
        for player in replay.left:
            marks[player] |= SAW_FLOP | SHOWED_DOWN  # Also one who was all-in before it.
    seats, found = described.seats, []
    for player in hand.stacks:
        if player in paid:
            raked = round(rake * takings[player] / prizes) if rake and takings.get(player) else 0
            bonus = hand.bonuses.get(player, 0)
            money = nets[player] + bonus, adjusted[player] + bonus, raked
            found.append(PlayerOutcome(player, seats[player], *money, marks[player], defences.get(player)))
    return found


def review_marks(replay: Replay) -> dict[str, int]:
    """Of those who act after the flop."""
    marks = {move.player: ACTED for move in replay.moves if move.street != PREFLOP}
    for player in heads_up_from(replay)[1]:
        marks[player] |= HEADS_UP
    for player in marks.keys() & replay.hand.cards:
        marks[player] |= CARDS_KNOWN
    return marks


def heads_up_from(replay: Replay) -> tuple[Street, tuple[str, ...]]:
    """The first street that begins with two players, and who they are in order. Without one, there are none."""
    street = PREFLOP
    for move, following in pairwise(replay.moves):
        if move.street != street and move.players == 2 and following.street == move.street:
            return move.street, (move.player, following.player)
        street = move.street
    return FLOP, ()


def rake_of(replay: Replay) -> int:
    """With fees and taxes. A cashed-out share stays with the site too, but is not rake."""
    hand = replay.hand
    return hand.rake or 0 if hand.cashed_out else max(replay.pot - sum(replay.won.values()), 0)


def _mark_preflop(
    moves: list[Move], seats: dict[str, Seat], marks: dict[str, int]
) -> dict[str, PreflopAnswer]:
    defences: dict[str, PreflopAnswer] = {}
    raises: list[Move] = []
    called = False  # Once anyone has limped or called, a raise is no longer a simple steal.
    for move in moves:
        street, player, word = move[:3]
        if street != PREFLOP:
            break
        raising = word in ("raise", "bet")
        marks[player] |= _VPIP * (_TAKEN if raising or word == "call" else 1) | _PFR * (
            _TAKEN if raising else 1
        )
        if raises:
            last = raises[-1]
            if len(raises) == 1 and move.wager + move.behind > move.faced:
                marks[player] |= _THREE_BET * (_TAKEN if raising else 1)
            if not called and (len(raises) == 1 or (len(raises) == 2 and player == raises[0].player)):
                risk = min(last.total, move.wager + move.behind) - last.wager
                defences[player] = PreflopAnswer(
                    len(raises),
                    seats[last.player],
                    last.players == 2,
                    risk,
                    last.pot + last.middle,
                    word,
                )
        if raising:
            raises.append(move)
        elif word == "call":
            called = True
    return defences


def _mark_postflop(replay: Replay, described: Description, marks: dict[str, int]) -> None:
    """A continuation bet or a barrel is a first bet by the last raiser, whose earlier ones were only called."""
    leader = described.line.last_raiser
    for street, habit in zip((FLOP, TURN, RIVER), _BARRELS, strict=True):
        bets: list[str] = []
        for move in replay.moves:
            if move.street == street:
                marks[move.player] |= SAW_FLOP
                if move.player == leader and not bets:
                    marks[move.player] |= habit * (_TAKEN if move.word == "bet" else 1)
                if move.word in ("bet", "raise"):
                    bets.append(move.player)
        if bets != [leader]:
            return


def _by_equity(replay: Replay, rake: int) -> dict[str, int]:
    """Where the betting ended before the river, and every hand is known. Whoever cashed out had no luck to take out."""
    hand, street = replay.hand, replay.moves[-1].street if replay.moves else PREFLOP
    if street == RIVER or not replay.left <= hand.cards.keys():
        return {}
    from overfold.cards.deck import read_cards  # These load numba, which an audit must not wait for.
    from overfold.equity.all_in import pot_shares

    live, antes = dict(replay.paid), hand.with_verb("ante")
    if {
        ante.player for ante in antes
    } != live.keys():  # What only some post is dead, and all in the main pot.
        for ante in antes:
            live[ante.player] -= ante.amount or 0
    cards = {player: read_cards("hand", hand.cards[player]) for player in sorted(replay.left)}
    board = read_cards("board", hand.board[: 2 * street.cards])
    expected = dict.fromkeys(cards, 0.0)
    shared = 0
    for level in sorted({live[player] for player in cards}):
        side_pot = replay.pot - sum(max(chips - level, 0) for chips in live.values()) - shared
        within = [player for player in cards if live[player] >= level]
        dead = tuple(card for player in cards if player not in within for card in cards[player])
        shares = pot_shares(tuple(map(cards.__getitem__, within)), board, dead) if within[1:] else [1.0]
        for player, share in zip(within, shares, strict=True):
            expected[player] += share * side_pot
        shared += side_pot
    kept = (replay.pot - rake) / (shared or 1)
    return {
        player: round(chips * kept) - replay.paid[player]
        for player, chips in expected.items()
        if player not in hand.cash_outs
    }


def saw_flop(replay: Replay) -> list[str]:
    """Also those who were all-in before it."""
    folded = {move.player for move in replay.moves if move.street == PREFLOP and move.word == "fold"}
    players = [player for player in replay.hand.stacks if player in replay.paid and player not in folded]
    return players if replay.hand.board and len(players) > 1 else []
