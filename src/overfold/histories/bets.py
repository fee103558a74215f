"""The bets that were faced in a replayed hand."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from overfold.game.terms import FLOP, PREFLOP, RIVER, band_of
from overfold.game.textures import texture_named
from overfold.histories.description import Description, describe
from overfold.histories.hand import UNIT, Hand
from overfold.histories.replay import Move, Replay
from overfold.theory.bet import MOST_PLAYERS, Bet

_DEEP = 60  # Big blinds behind, from which a spot is like the survey's.

_NOT_CALLED = (None,) * 5


class Faced(NamedTuple):
    """One answer to a bet after the flop. These are the columns of the bets table."""

    view: str
    """``bets``: a first bet, heads-up. ``raises``: a raise, heads-up. ``multiway``: a first bet that nobody
    has yet called, with more players in."""
    street: str
    position: str
    """The defender's: ``oop`` if they act before the bettor."""
    band: int
    continuation: bool
    """Whether the bettor made the last bet or raise of the street before."""
    matchup: str
    """The name of the ``Matchup``, for a deep no-limit cash continuation bet on the flop; else empty."""
    line: str
    """A letter for each earlier street after the flop: ``b`` if this bettor made its last bet or raise, ``c`` if
    someone else did, ``x`` if nobody bet."""
    pot_type: str
    seats: str
    """The defender's and the bettor's, as ``BB vs BTN``."""
    texture: str
    hero_defends: bool
    move: int
    site: str
    stakes: str
    day: str
    """Empty where the site prints no date."""
    defender: str | None
    """None for an opponent on an anonymous table."""
    bettor: str | None
    hero_bets: bool
    players: int
    size: float
    """A share of the pot, capped at the defender's stack."""
    alpha: float
    """The most that this defender may fold."""
    pot: float
    """What a fold would win, in big blinds."""
    gain: float
    """What the bet would have made as a pure bluff, in big blinds: the pot if it was folded to, else minus the bet.
    Multiway, the other defenders are taken to fold just their share."""
    folded: bool
    raised: bool
    bluff: bool | None
    """For a river bet that was called and shown: whether it had no pair of its own."""
    strong: bool | None
    """For the same: whether it had top pair or better."""
    won: float | None
    """For a first river bet that was called heads-up: the caller's share of the winnings."""
    price: float | None
    call_gain: float | None
    """What that call made against a fold, in big blinds."""


def bets_faced(replay: Replay, described: Description | None = None) -> list[Faced]:
    found, described = [], described or describe(replay)
    acted: list[str] = []
    wagers: list[Move] = []
    street, unanswered = FLOP, True
    leaders = [described.line.last_raiser]  # Who made each earlier street's last bet or raise.
    for number, move in enumerate(replay.moves):
        if move.street == PREFLOP:
            continue
        if move.street != street:
            leaders += [wagers[-1].player if wagers else None] + [None] * (move.street - street - 1)
            street, acted, wagers = move.street, [], []
        if wagers and unanswered and move.behind and (len(wagers) == 1 or wagers[-1].players == 2):
            bet = wagers[-1]
            first = move.player in acted[: acted.index(bet.player)]
            found.append(_faced(replay, described, number, bet, leaders, oop=first))
        acted.append(move.player)
        if move.word in ("bet", "raise"):
            wagers.append(move)
        if move.word != "fold":
            unanswered = move.word != "call"
    return found


def stakes_of(hand: Hand) -> str:
    """Such as ``no-limit 0.05 USD``, by the big blind."""
    if hand.tournament:
        return f"{hand.limit} tournament"
    return _cash_stakes(hand.limit, hand.big_blind, hand.currency)


@functools.lru_cache(maxsize=1 << 6)
def _cash_stakes(limit: str, big_blind: int, currency: str) -> str:
    return f"{limit} {big_blind / UNIT:.10g} {currency}".strip()


def line_of(leaders: Sequence[str | None], bettor: str) -> str:
    """From who made the last bet or raise of each earlier street after the flop was dealt."""
    return "".join(["x" if leader is None else "b" if leader == bettor else "c" for leader in leaders])


def bet_of(answer: Move, bet: Move) -> Bet:
    """The bet or raise that a move answers, in chips, capped at the defender's stack."""
    total = min(answer.faced, answer.wager + answer.behind)
    dead = answer.middle - answer.wager - bet.total  # What others have put in on this street.
    return _bet(answer.pot, answer.wager, bet.wager, total, dead, bet.players)


@functools.lru_cache(maxsize=1 << 14)
def _bet(pot: int, mine: int, theirs: int, total: int, dead: int, players: int) -> Bet:
    if mine > theirs and (matched := pot + dead + 2 * theirs):  # What both had in already is as good as pot.
        return Bet(matched / UNIT, (mine - theirs) / UNIT, raise_to=(total - theirs) / UNIT)
    return Bet((pot + dead + 2 * mine) / UNIT, (total - mine) / UNIT, players=min(players, MOST_PLAYERS))


@functools.lru_cache(maxsize=1 << 14)
def _measures(bet: Bet) -> tuple[float, int, float]:
    """The size, its band, and the most that one defender may fold."""
    return bet.pot_share, band_of(bet.pot_share), 1 - bet.defend_each


def _faced(
    replay: Replay, described: Description, number: int, bet: Move, leaders: list[str | None], *, oop: bool
) -> Faced:
    hand, answer = replay.hand, replay.moves[number]
    view = "raises" if bet.word == "raise" else "bets" if bet.players == 2 else "multiway"
    # Players who are all-in cannot fold, so they take no share of the defence.
    able = 2 if view != "multiway" else max(2, bet.players - _all_in_before(replay, bet))
    theory = bet_of(answer, bet if able == bet.players else bet._replace(players=able))
    size, band, alpha = _measures(theory)
    by_hero, at_hero = bet.player == hand.hero, answer.player == hand.hero
    continuation, seats = bet.word == "bet" and bet.player == leaders[-1], described.seats
    blind, folded = hand.big_blind or UNIT, answer.word == "fold"
    pot = (answer.pot + answer.middle - bet.total + bet.wager) / blind
    risk = (min(answer.faced, answer.wager + answer.behind) - bet.wager) / blind
    wins = alpha ** (able - 2) if folded else 0.0
    flop_continuation = continuation and view == "bets" and answer.street == FLOP
    river_call = view == "bets" and answer.street == RIVER and answer.word == "call"
    return Faced(
        view,
        str(answer.street),
        "oop" if oop else "ip",
        band,
        continuation,
        _matchup(hand, described, answer, bet) if flop_continuation else "",
        line_of(leaders[FLOP:], bet.player),
        described.line.pot_type,
        f"{seats[answer.player]} vs {seats[bet.player]}",
        texture_named(hand.board[:6]),
        at_hero,
        number,
        hand.site,
        stakes_of(hand),
        (hand.played_at or "")[:10],
        answer.player if at_hero or not hand.anonymous else None,
        bet.player if by_hero or not hand.anonymous else None,
        by_hero,
        able,
        size,
        alpha,
        pot,
        wins * pot - (1 - wins) * risk,
        folded,
        answer.word == "raise",
        *(_called(replay, answer, bet, theory) if river_call else _NOT_CALLED),
    )


def _all_in_before(replay: Replay, bet: Move) -> int:
    earlier = replay.moves[: replay.moves.index(bet)]
    return sum(move.word != "fold" and move.total - move.wager == move.behind for move in earlier)


def _matchup(hand: Hand, described: Description, answer: Move, bet: Move) -> str:
    if hand.tournament or hand.limit != "no-limit" or min(answer.behind, bet.behind) < _DEEP * hand.big_blind:
        return ""
    return str(described.line.matchup or "") if len(described.seats) > 2 else ""


def _called(
    replay: Replay, answer: Move, bet: Move, theory: Bet
) -> tuple[bool | None, bool | None, float, float, float]:
    """The last five fields."""
    hand, won = replay.hand, replay.won.get(answer.player, 0)
    bluff = strong = None
    if bet.player in hand.cards:
        # It loads numba, which an audit must not wait for.
        from overfold.cards.classes import BELOW_TOP_PAIR, UNPAIRED, made_by
        from overfold.cards.deck import read_cards

        held, board = read_cards("hand", hand.cards[bet.player]), read_cards("board", hand.board)
        made = made_by(held, board)
        bluff, strong = made in UNPAIRED, made not in BELOW_TOP_PAIR
    gain = (won - answer.total + answer.wager) / (hand.big_blind or UNIT)
    return bluff, strong, won / (sum(replay.won.values()) or 1), theory.price, gain
