"""How a replayed hand went for each player: what they won, and which of the usual chances they took."""

from itertools import pairwise
from typing import NamedTuple

from overfold.game.terms import FLOP, PREFLOP, RIVER, TURN, Seat, Street
from overfold.histories.description import Description
from overfold.histories.habits import COULD, DID, HABIT_BITS, mark, preflop_marks
from overfold.histories.hand import UNIT
from overfold.histories.replay import Move, Replay

SAW_FLOP, SHOWED_DOWN = COULD["went_to_showdown"], DID["went_to_showdown"]
ACTED, HEADS_UP, CARDS_KNOWN = (1 << HABIT_BITS + place for place in range(3))
"""The marks that a review needs: a decision after the flop, a street heads-up, and the cards."""
_BARRELS = {FLOP: "continuation_bet", TURN: "turn_barrel", RIVER: "river_barrel"}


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
    """Amounts are in the hand's units. These are stored as they are, so a change takes a migration."""

    player: str
    seat: str
    net: int
    adjusted: int
    """The same, with a called all-in paid by its equity."""
    rake: int
    """Their winnings' part of it."""
    marks: int
    cards: str
    """Empty where they are not known."""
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
    preflop = [move for move in replay.moves if move.street == PREFLOP]
    marks, defences = preflop_marks(preflop, described.seats), _defences(preflop, described.seats)
    nets = _nets(replay)
    rake, takings = rake_of(replay), won | hand.cash_outs if hand.cashed_out else won
    prizes = sum(takings.values())
    adjusted = nets
    if hand.board:
        _mark_postflop(replay, described, marks)
        for player, more in review_marks(replay).items():
            marks[player] |= more
    if len(replay.left) > 1:
        adjusted = nets | _by_equity(replay, rake)
        for player in replay.left:
            marks[player] |= SAW_FLOP | SHOWED_DOWN  # Also one who was all-in before it.
            if not (hand.cashed_out and player in hand.cash_outs):  # Who would have won is not printed.
                marks[player] |= mark("won_at_showdown", taken=won.get(player, 0) > 0)
    seats, found = described.seats, []
    for player in hand.stacks:
        if player in paid:
            raked = round(rake * takings[player] / prizes) if rake and takings.get(player) else 0
            bonus = hand.bonuses.get(player, 0)
            found.append(
                PlayerOutcome(
                    player,
                    seats[player],
                    nets[player] + bonus,
                    adjusted[player] + bonus,
                    raked,
                    marks[player],
                    hand.cards.get(player, ""),
                    defences.get(player),
                )
            )
    return found


def net_of(replay: Replay, player: str) -> int:
    """As in their outcome, without the wait for an all-in's equity."""
    return _nets(replay)[player] + replay.hand.bonuses.get(player, 0)


def _nets(replay: Replay) -> dict[str, int]:
    """Without bonuses."""
    hand, won = replay.hand, replay.won
    nets = {player: won.get(player, 0) - chips for player, chips in replay.paid.items()}
    for player, chips in hand.cash_outs.items():  # A share that was sold is not won as well.
        nets[player] = nets.get(player, 0) + chips - (won.get(player, 0) if hand.cashed_out else 0)
    return nets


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


def _defences(preflop: list[Move], seats: dict[str, Seat]) -> dict[str, PreflopAnswer]:
    defences: dict[str, PreflopAnswer] = {}
    raises: list[Move] = []
    for move in preflop:
        player, word = move.player, move.word
        if len(raises) == 1 or (len(raises) == 2 and player == raises[0].player):
            last = raises[-1]
            risk = min(last.total, move.wager + move.behind) - last.wager
            defences[player] = PreflopAnswer(
                len(raises), seats[last.player], last.players == 2, risk, last.pot + last.middle, word
            )
        if word == "call":  # Once anyone has limped or called, a raise is no longer a simple steal.
            break
        if word in ("raise", "bet"):
            raises.append(move)
    return defences


def _mark_postflop(replay: Replay, described: Description, marks: dict[str, int]) -> None:
    """A continuation bet or a barrel is a first bet by the last raiser, whose earlier ones were only called."""
    leader = described.line.last_raiser
    for street, habit in _BARRELS.items():
        bets: list[str] = []
        for move in replay.moves:
            if move.street == street:
                marks[move.player] |= SAW_FLOP
                if move.player == leader and not bets:
                    marks[move.player] |= mark(habit, taken=move.word == "bet")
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
