"""Who carries the defence when two players face a bet."""

from dataclasses import dataclass

from overfold.game.terms import THREE_WAY_NAMES
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE
from overfold.strategy.scale import ROUGHEST
from overfold.text.display import JSON_NAMES, counted, percent
from overfold.theory.bet import Bet

_CLEAR = 0.05


@dataclass(frozen=True)
class Reply:
    """One defender's answer to a first bet. ``mdf`` and ``alpha`` are of both defenders together."""

    __pydantic_config__ = JSON_NAMES

    line: str
    defender: str
    pot: float
    bet: float
    reach: float
    mdf: float
    alpha: float
    fold: float
    call: float
    raise_: float
    equity: float
    """Against the ranges that are still in."""


@dataclass(frozen=True)
class SharedDefence:
    line: str
    """Up to the bet."""
    reach: float
    alpha: float
    all_fold: float
    defend_each: float
    """What each would defend if they were alike."""
    first: Reply
    last: Reply
    """After the first has folded."""
    overcall: Reply
    """The last player's, after the first has called."""
    reason: str

    @property
    def replies(self) -> tuple[Reply, Reply, Reply]:
        return self.first, self.last, self.overcall

    def comes_to(self, reply: Reply) -> bool:
        """Whether play reaches that reply often enough for its figures to mean anything."""
        return reply.reach >= RARE * self.reach


def shared_defences(root: Cursor) -> list[SharedDefence]:
    """How the defence is shared at each first bet of the street."""
    found = []
    while root.to_act:
        found += [_shared(root.play(action)) for action in range(1, len(root.actions))]
        root = root.play(0)
    return found


def _shared(faced: Cursor) -> SharedDefence:
    bet = Bet(faced.spot.pot, faced.node.table.faced, players=3, rake=faced.spot.rake)
    first, last, overcall = (_reply(each, bet) for each in (faced, faced.play(0), faced.play(1)))
    even = bet.defend_each
    all_fold, reason = first.fold * last.fold, _reason(faced, first, last, even)
    return SharedDefence(faced.line, faced.chance, bet.alpha, all_fold, even, first, last, overcall, reason)


def _reply(cursor: Cursor, bet: Bet) -> Reply:
    fold, call, *raises = cursor.frequencies.tolist()
    player = cursor.node.player
    position, equity = cursor.positions[player], cursor.mean(player, cursor.equity[player])
    shares = bet.mdf, bet.alpha, fold, call, float(sum(raises))
    return Reply(cursor.line, position, bet.pot, bet.size, cursor.chance, *shares, equity)


def _reason(faced: Cursor, first: Reply, last: Reply, even: float) -> str:
    if faced.source.exploitability > ROUGHEST:
        return "The solve is too rough to say who carries the defence. Solve further first."
    if faced.chance < RARE:
        return "This bet is hardly ever made, so the answers to it are rough."
    if faced.source.locked:
        return "With locks, this is not how equilibrium shares the defence."
    if last.reach < RARE * faced.chance:
        return "The first defender hardly ever folds, and so carries it all."
    one, other = (f"the player {THREE_WAY_NAMES[each.defender].lower()}" for each in (first, last))
    gap, equity = first.fold - last.fold, faced.range_equities[faced.positions.index(last.defender)]
    equities = (
        f"At the bet, the first has {percent(first.equity, 0)} equity and the last {percent(equity, 0)}."
    )
    if abs(gap) < min(_CLEAR, even / 4):
        return f"The two share it about evenly. {equities}"
    more = counted(max(round(100 * abs(gap)), 1), "point")
    if gap < 0:
        return f"Though first to answer, {one} defends {more} more than {other}. {equities}"
    why = "closes the action"
    if equity > first.equity + _CLEAR:
        why += " and has the stronger range"
    return f"{other.capitalize()} {why}, and defends {more} more than {one}, whose calls must beat both."
