"""How a raise before the flop is defended, beside its MDF, and who carries that defence."""

from dataclasses import dataclass

from overfold.preflop.node import PreflopNode
from overfold.text.display import chips, frequency, percent
from overfold.theory.bet import Bet


@dataclass(frozen=True)
class SeatDefence:
    seat: int
    name: str
    line: str
    defends: float
    """How often they call or raise, once all before them have folded."""
    carries: float
    """Their share of the table's defence: how often they are the first to defend, among the times that anyone does."""


@dataclass(frozen=True)
class RaiseDefence:
    line: str
    """Up to the raise, with it."""
    raiser: str
    risk: float
    """What the raise adds to the raiser's wager, as far as anyone can match it."""
    reward: float
    """The pot before it."""
    mdf: float
    """The defence that leaves a hand which never wins when called with nothing to gain, in chips and without rake."""
    defended: float
    """How often anyone calls or raises."""
    seats: list[SeatDefence]
    sentence: str


def defence_at(node: PreflopNode) -> RaiseDefence | None:
    """Of the last raise, while nobody has called it. None if an all-in player leaves nothing to win by folds alone."""
    while node.parent and node.parent.moves[node.chosen].word == "fold":
        node = node.parent
    if not (raised := node.parent) or (move := raised.moves[node.chosen]).word != "raise":
        return None
    table, before, raiser = node.table, raised.moment.state, raised.moment.player
    if any(not before.stacks[player] for player in before.left):
        return None
    line, all_fold, firsts = raised.moment.after(move).line, 1.0, []
    while node.play:
        words = [each.word for each in node.moves]
        folds = node.frequencies["fold"] if "fold" in words else 0.0
        firsts.append((node, 1 - folds, all_fold * (1 - folds)))
        all_fold *= folds
        if "fold" not in words:
            break
        node = node.child(words.index("fold"))
    if not firsts or all_fold >= 1:
        return None
    seats = [
        SeatDefence(
            table.seat(each.moment.player),
            table.names[each.moment.player],
            each.line,
            defends,
            first / (1 - all_fold),
        )
        for each, defends, first in firsts
    ]
    risk = min(move.total, raised.moment.deepest) - before.wagers[raiser]
    mdf, name = Bet(before.pot, risk).mdf, table.names[raiser]
    sentence = _sentence(name, risk, before.pot, mdf, 1 - all_fold, seats)
    return RaiseDefence(line, name, risk, before.pot, mdf, 1 - all_fold, seats, sentence)


def _sentence(
    raiser: str, risk: float, reward: float, mdf: float, defended: float, seats: list[SeatDefence]
) -> str:
    most = max(seats, key=lambda seat: seat.carries)
    price = f"MDF is {percent(mdf, 0)}, since {raiser} risks {chips(risk)} to win {chips(reward)}."
    if len(seats) == 1:
        return f"{most.name} defends {frequency(defended)}. {price}"
    carried = f"{most.name} carries {frequency(most.carries)} of that"
    return f"The table defends {frequency(defended)}, and {carried}. {price}"
