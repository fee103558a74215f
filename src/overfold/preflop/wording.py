"""A table, a line and a strategy in a player's words."""

import math
from collections import defaultdict

from overfold.cards.ranges import as_range
from overfold.preflop.moments import Moment, PreflopMove, moves_to, sees_flop
from overfold.preflop.node import PreflopNode
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.table import PreflopTable
from overfold.solver.locks import Lock, read_lock
from overfold.text.display import chips, frequency, listed, percent, pot_share

_WORTH_NAMING = 0.005  # Of a range.


def describe_table(table: PreflopTable) -> str:
    """
    >>> describe_table(PreflopTable([20, 35, 12], ante=0.1, prizes=[70, 30]))
    '3 seats, 12 to 35 bb, ante 0.1, prizes 70/30'
    """
    depths = " to ".join(dict.fromkeys(map(chips, (min(table.stacks), max(table.stacks)))))
    parts = ["Heads-up" if len(table.stacks) == 2 else f"{len(table.stacks)} seats", f"{depths} bb"]
    posts = {"ante": table.ante, "big-blind ante": table.big_blind_ante, "straddle": table.straddle}
    parts += [f"{name} {chips(amount)}" for name, amount in posts.items() if amount]
    if table.rake.takes_any:
        cap = "" if table.rake.cap is None else f" up to {chips(table.rake.cap)} bb"
        fee = f" and a fee of {chips(table.rake.fee)} bb" if table.rake.fee else ""
        parts.append(f"rake {pot_share(table.rake.rate)}{cap}{fee}")
    if table.prizes:
        parts.append(f"prizes {'/'.join(map(chips, table.prizes))}")
    if any(table.bounties):
        parts.append("bounties")
    if table.all_in_or_fold:
        parts.append("all-in or fold")
    return ", ".join(parts)


def how_often(table: PreflopTable, share: float) -> str:
    """All-ins are valued exactly. Where there are flops, a model values them, and a decimal would mean nothing.

    >>> how_often(PreflopTable([10, 10], all_in_or_fold=True), 0.5832), how_often(PreflopTable([10, 10]), 0.5832)
    ('58.3%', '58%')
    """
    return percent(share) if table.all_in_or_fold else frequency(share)


def ev_places(table: PreflopTable) -> int:
    """The decimals that show a hundredth of a big blind, or what that is worth in prize money."""
    if not table.prizes:
        return 2
    blind = (sum(table.prizes) + sum(table.bounties)) / sum(table.stacks)
    return max(0, 2 - math.floor(math.log10(blind)))


def verb_for(moment: Moment, move: PreflopMove) -> str:
    """Such as ``opens``, ``limps`` or ``3-bets``."""
    raises = len(moment.raisers)
    if move.word == "call" and not raises and moment.state.faced < moment.deepest:
        return "limps"
    if move.word != "raise":
        return f"{move.word}s"
    if move.total >= moment.deepest:
        return "shoves"
    if raises:
        return f"{raises + 2}-bets"
    return "raises" if moment.entered else "opens"


def shares_by_verb(node: PreflopNode) -> dict[str, float]:
    """Raises of several sizes count together."""
    shares: dict[str, float] = defaultdict(float)
    for move, share in zip(node.moves, node.frequencies.values(), strict=True):
        shares[verb_for(node.moment, move)] += share
    return shares


def strategy_words(node: PreflopNode) -> str:
    """Such as ``calls 40% and 3-bets 13%``, the most used first. Giving up is named only if nothing else is done."""
    shares, giving_up = shares_by_verb(node), verb_for(node.moment, node.moment.giving_up)
    named = [verb for verb, share in shares.items() if verb != giving_up and share >= _WORTH_NAMING]
    verbs = sorted(named, key=lambda verb: -shares[verb]) or [max(shares, key=shares.__getitem__)]
    return listed([f"{verb} {frequency(shares[verb])}" for verb in verbs])


def main_figure(node: PreflopNode, beside: PreflopNode | None = None) -> tuple[str, float]:
    """How often the seat does anything but give up, and a verb for that which fits the play ``beside`` it too."""
    shares, giving_up = shares_by_verb(node), verb_for(node.moment, node.moment.giving_up)
    staying = {verb: share for verb, share in shares.items() if verb != giving_up}
    share, others = sum(staying.values()), shares_by_verb(beside or node)
    named = [verb for verb in staying if max(staying[verb], others[verb]) >= _WORTH_NAMING]
    if node.moment.raisers:
        return "calls" if list(staying) == ["calls"] else "defends", share
    if len(verbs := named or list(staying)) == 1:
        return verbs[0], staying[verbs[0]]
    return "raises" if giving_up == "checks" else "plays", share


def describe_locks(solution: PreflopSolution) -> list[str]:
    return [describe_lock(solution.root, read_lock(text)) for text in solution.locks]


def describe_lock(root: PreflopNode, lock: Lock) -> str:
    """Such as ``BTN opens 60%``, or ``BB folds 70% after BTN opens to 2.5``."""
    node = root.after(lock.line)
    verb = verb_for(node.moment, node.moment.move(lock.action))
    share = "" if lock.hands is not None and lock.frequency == 1 else f" {pot_share(lock.frequency or 0)}"
    hands = "" if lock.hands is None else f" with {as_range('lock', lock.hands).text}"
    after = f" after {story(node)}" if node.moment.entered else ""
    return f"{node.table.names[node.moment.player]} {verb}{share}{hands}{after}"


def headline(node: PreflopNode) -> str:
    """What the seat to act does, or how the betting ended."""
    names, state = node.table.names, node.moment.state
    if node.play:
        return f"{names[node.moment.player]} {strategy_words(node)}"
    left, pot = listed([names[player] for player in state.left]), chips(final_pot(node))
    if state.is_uncontested:
        return f"{left} wins the pot"
    return (
        f"{left} are all-in for a pot of {pot} bb"
        if not sees_flop(state)
        else f"{left} see a flop with {pot} bb in the pot"
    )


def story(node: PreflopNode) -> str:
    return story_of(node.table, node.moment) or ("First in" if node.play else "All fold")


def story_of(table: PreflopTable, until: Moment) -> str:
    """The line without the folds of those who never came in, such as ``BTN opens to 2.5, BB calls``."""
    told = []
    for moment, move in moves_to(table, until):
        if move.word != "fold" or moment.player in moment.entered:
            verb = verb_for(moment, move)
            size = f" to {chips(move.total)}" if move.word == "raise" and verb != "shoves" else ""
            told.append(f"{table.names[moment.player]} {verb}{size}")
    return ", ".join(told)


def doubts(solution: PreflopSolution, node: PreflopNode) -> list[str]:
    """What should make a player trust this node less, a short phrase each."""
    found = []
    if solution.outcome.stopped:
        found.append("The solve was stopped early, so this is rough.")
    elif not solution.outcome.converged:
        found.append("The solve fell short of its usual accuracy.")
    if node.is_off_path:
        found.append("This line is hardly ever played, so its ranges are a guess.")
    if node.table.choices is None and (unasked := _made_to_fold(node)):
        found.append(f"To keep the solve small, {listed(unasked)} had to fold every hand.")
    if _may_see_flop(node):
        if _is_multiway(node):
            found.append("Multiway flops are valued more roughly.")
        elif node.table.prizes:
            found.append("Flops played for prizes are valued more roughly.")
    return found


def final_pot(node: PreflopNode) -> float:
    """Without a bet that nobody matched."""
    return sum(pot.amount for pot in node.moment.state.pots)


def _may_see_flop(node: PreflopNode) -> bool:
    if not node.play or node.table.choices is None:
        return sees_flop(node.moment.state) and not node.table.all_in_or_fold
    return any(_may_see_flop(node.child(action)) for action in range(len(node.actions)))


def _made_to_fold(node: PreflopNode) -> list[str]:
    """The seats that folded on the way here without a decision."""
    decided = {step.line for step in node.path}
    return [
        str(node.table.names[moment.player])
        for moment, move in moves_to(node.table, node.moment)
        if move.word == "fold" and moment.line not in decided
    ]


def _is_multiway(node: PreflopNode) -> bool:
    """Whether three would see the flop, if the seat to act stayed in with those who have come in."""
    moment = node.moment
    if moment.is_ending:
        return len(moment.state.left) > 2
    return len({*moment.entered, moment.player} - set(moment.state.folded)) > 2
