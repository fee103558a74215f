"""A float64 best response with plain matrices. It takes nothing from a solution but its tree and strategy."""

import numpy as np
from phevaluator import evaluate_cards

from overfold.cards.deck import COMBO_NUMBERS
from tests.oracle import DECK, split


class _Visited:
    """A solution's node, read once however often it is walked. Its strategy is by action and by hand of the range."""

    def __init__(self, node, hands):
        self.line, self.board, self.pot, self.player = node.line, node.board, node.pot, node.player
        self.actions, self._node, self._hands, self._children = node.actions, node, hands, {}
        if node.player:
            own = hands[("oop", "ip").index(node.player)]
            self.strategy = node._cursor.strategy[:, [COMBO_NUMBERS[hand] for hand in own]]

    def __getattr__(self, name):
        return getattr(self._node, name)

    def after(self, step):
        if step not in self._children:
            self._children[step] = _Visited(self._node.after(step), self._hands)
        return self._children[step]


class BestResponse:
    def __init__(self, solution, held=None):
        """``held`` gives, by line, an action and the hands that must take it there."""
        self.solution, self.spot, self.held = solution, solution.spot, held or {}
        ranges = [
            hands.without(self.spot.board).weights for hands in (self.spot.oop_range, self.spot.ip_range)
        ]
        self.hands = [list(weights) for weights in ranges]
        self.weights = [np.array(list(weights.values())) for weights in ranges]
        self.apart = np.array(
            [[not {*split(a)} & {*split(b)} for b in self.hands[1]] for a in self.hands[0]], float
        )
        self.without = {
            card: [np.array([card not in hand for hand in own]) for own in self.hands] for card in DECK
        }
        self.root, self.wins, self.values = _Visited(solution.node(), self.hands), {}, {}

    def value(self, player, *, best):
        """The player's share of the starting pot."""
        if (player, best) not in self.values:
            self.values[player, best] = self._walk(self.root, player, self.weights[1 - player], (0, 0), best)
        return (
            self.values[player, best]
            @ self.weights[player]
            / (self.weights[0] @ self.apart @ self.weights[1])
        )

    def exploitability(self):
        gains = [self.value(player, best=True) - self.value(player, best=False) for player in (0, 1)]
        return sum(gains) / 2 / self.spot.pot

    def arrive(self, line):
        """The node after a line, each range's reach there, and what each player has paid."""
        node, reach, paid = self.root, list(self.weights), [0, 0]
        for step in filter(None, self.solution.node(line).line.split(", ")):
            child = node.after(step)
            if node.player:
                actor = ("oop", "ip").index(node.player)
                reach[actor] = reach[actor] * node.strategy[node.actions.index(step)]
                paid[actor] += child.pot - node.pot
            else:
                reach = [
                    each * [step not in hand for hand in hands]
                    for each, hands in zip(reach, self.hands, strict=True)
                ]
            node = child
        return node, reach, paid

    def action_evs(self, line):
        """By hand and action, for the player to act, who plays their best afterwards."""
        node, reach, paid = self.arrive(line)
        actor = ("oop", "ip").index(node.player)
        against, evs = (self.apart.T if actor else self.apart) @ reach[1 - actor], {}
        for action in node.actions:
            child, after = node.after(action), list(paid)
            after[actor] += child.pot - node.pot
            evs[action] = self._walk(child, actor, reach[1 - actor], after, True) / against + paid[actor]
        return {
            hand: {action: evs[action][at] for action in evs} for at, hand in enumerate(self.hands[actor])
        }

    def takes(self, player, matched, share):
        pot, rake = self.spot.pot + 2 * matched, self.spot.rake
        fee = rake.fee if round(pot, 6) >= rake.fee_from else 0
        return share * (pot - min(rake.rate * pot, np.inf if rake.cap is None else rake.cap) - fee) - matched

    def _walk(self, node, player, reach, paid, best):
        apart = self.apart.T if player else self.apart
        if node.line.endswith("fold"):
            return apart @ reach * self.takes(player, min(paid), float(paid[player] > paid[1 - player]))
        if node.player is None and len(node.board) == 10:
            share = 1 - self._wins(node.board).T if player else self._wins(node.board)
            return (apart * self.takes(player, min(paid), share)) @ reach
        if node.player is None:
            total = 0
            for card in set(DECK) - set(split(node.board)):
                mine, theirs = self.without[card][player], self.without[card][1 - player]
                total += mine * self._walk(node.after(card), player, reach * theirs, paid, best)
            return total / (52 - len(node.board) // 2 - 4)

        actor = ("oop", "ip").index(node.player)
        strategy = node.strategy
        values = []
        for action, chances in zip(node.actions, strategy, strict=True):
            child, after = node.after(action), list(paid)
            after[actor] += child.pot - node.pot
            values.append(
                self._walk(child, player, reach if actor == player else reach * chances, after, best)
            )
        if actor != player:
            return sum(values)
        free = np.max(values, axis=0) if best else (strategy * values).sum(axis=0)
        if node.line not in self.held:
            return free
        action, hands = self.held[node.line]
        return np.where(
            [hand in hands for hand in self.hands[player]], values[node.actions.index(action)], free
        )

    def _wins(self, board):
        if board not in self.wins:
            first, second = (
                np.array(
                    [
                        0 if {*split(hand)} & {*split(board)} else evaluate_cards(*split(hand + board))
                        for hand in hands
                    ]
                )
                for hands in self.hands
            )
            self.wins[board] = (first[:, None] < second) + (first[:, None] == second) / 2
        return self.wins[board]
