"""Who carries the defence when two players face a bet."""

from dataclasses import dataclass

from overfold.game.terms import THREE_WAY_NAMES
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE
from overfold.strategy.scale import ROUGHEST
from overfold.text.display import JSON_NAMES, percent, points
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


def shared_defences(root: Cursor) -> list[SharedDefence]:
    """At each first bet."""
    found = []
    while root.to_act:
        found += [_shared(root.play(action)) for action in range(1, len(root.actions))]
        root = root.play(0)
    return found


def _shared(faced: Cursor) -> SharedDefence:
    bet = Bet(faced.spot.pot, max(faced.node.wagers), players=3, rake=faced.spot.rake)
    first, last, overcall = (_reply(each, bet) for each in (faced, faced.play(0), faced.play(1)))
    return SharedDefence(
        faced.line, faced.chance, bet.alpha, first.fold * last.fold, bet.defend_each, first, last, overcall,
        _reason(faced, first, last, overcall),
    )  # fmt: skip


def _reply(cursor: Cursor, bet: Bet) -> Reply:
    fold, call, *raises = cursor.frequencies.tolist()
    player = cursor.node.player
    return Reply(
        cursor.line, cursor.positions[player], bet.pot, bet.size, cursor.chance, bet.mdf, bet.alpha, fold, call,
        float(sum(raises)), cursor.mean(player, cursor.equity[player]),
    )  # fmt: skip


def _reason(faced: Cursor, first: Reply, last: Reply, overcall: Reply) -> str:
    if faced.source.exploitability > ROUGHEST:
        return "The solve is too rough to say who carries the defence. Solve further first."
    if faced.chance < RARE:
        return "This bet is hardly ever made, so the answers to it are rough."
    if last.reach < RARE * faced.chance:
        return "The first defender hardly ever folds, and so carries it all."
    one, other = (f"the player {THREE_WAY_NAMES[each.defender].lower()}" for each in (first, last))
    gap, equity = first.fold - last.fold, faced.range_equities[faced.positions.index(last.defender)]
    equities = f"they have {percent(first.equity, 0)} and {percent(equity, 0)} equity at the bet"
    if faced.source.locked:
        return f"With the locks, {one} defends {percent(1 - first.fold, 0)} and {other} {percent(1 - last.fold, 0)}."
    if abs(gap) < _CLEAR:
        return f"The two share it about evenly; {equities}."
    if gap < 0:
        stronger = ", and has the stronger range" * (first.equity > equity + _CLEAR)
        return f"Though first to answer, {one} defends {points(gap)} points more{stronger}: {equities}."
    why = "closes the action" + " and has the stronger range" * (equity > first.equity + _CLEAR)
    behind = (
        "hardly ever calls with that player still to act"
        if overcall.reach < RARE * faced.chance
        else f"meets a call or raise from behind after {percent(1 - overcall.fold, 0)} of calls"
    )
    return f"{other.capitalize()} {why}, and defends {points(gap)} points more. {one.capitalize()} {behind}."
