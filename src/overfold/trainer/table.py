"""One hand at the training table, which can be played to its end against the equilibrium strategy."""

import random
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from overfold.arrays import Floats
from overfold.cards.deck import COMBOS, Board, street_of, unblocked, write_cards
from overfold.cards.strength import mask_of, score
from overfold.display import chips
from overfold.solver.onward import next_spot
from overfold.solver.position import Position
from overfold.solver.solving import solve
from overfold.solver.tree import is_all_in

CHOICE_OF_SIZES = (0.33, 0.75, 1.25)
_TARGETS = {"turn": 0.004, "river": 0.001}


@dataclass(frozen=True)
class Table:
    position: Position
    seats: tuple[str, str]
    hero: int
    hands: tuple[int, int] | None = None
    """Each seat's combo, once they are dealt."""
    earlier: tuple[Position, ...] = ()
    """Where the streets ended that were solved apart from this one."""
    whole: bool = False
    """Whether the position's solution goes on to the river, so that nothing more need be solved."""
    preflop: tuple[str, ...] = ()
    run_out: Board = ()
    """The cards that came after an all-in."""

    @property
    def board(self) -> Board:
        return self.position.board + self.run_out

    @property
    def street(self) -> str:
        return street_of(self.position.board)

    @property
    def combo(self) -> int:
        assert self.hands is not None
        return self.hands[self.hero]

    @property
    def hero_acts(self) -> bool:
        return self.position.node.kind == "decision" and self.position.node.player == self.hero

    def behind(self, seat: int) -> float:
        return self.position.spot.stack - self.position.node.before - self.position.node.wagers[seat]

    @property
    def story(self) -> dict[str, list[str]]:
        """The action so far, by street."""
        told = {"preflop": list(self.preflop)} if self.preflop else {}
        for end in (*self.earlier, self.position):
            steps, later = [], end
            while before := later.parent:
                if before.actions:
                    action = before.node.actions[later.action_taken]
                    amount = (
                        f" {'to ' * (action.word == 'raise')}{chips(action.total)}" if action.total else ""
                    )
                    words = (
                        f"{self.seats[before.node.player]} {action.word}s{amount}{', all-in' * action.all_in}"
                    )
                    steps.append((street_of(before.board), words))
                later = before
            for street, words in reversed(steps):
                told.setdefault(street, []).append(words)
        return told

    def dealt(self, dealer: random.Random) -> Self:
        """With both hands drawn as often as they really come here together."""
        mine = draw(dealer, self.position.dealt[self.hero] * self.position.present[self.hero])
        theirs = draw(dealer, self.position.reach[1 - self.hero] * unblocked(COMBOS[mine]))
        return replace(self, hands=(theirs, mine) if self.hero else (mine, theirs))

    def after_card(self, dealer: random.Random, sizes: Sequence[float] = CHOICE_OF_SIZES) -> Self:
        """The start of the next street, where ``sizes`` are the bets on offer if it has to be solved."""
        card = dealer.choice(self._deck())
        if self.whole:
            return replace(self, position=self.position.deal(card))
        street = street_of((*self.board, card))
        tree = {"river": {"bet": "75%", "raise": "none"}} | {
            street: {"bet": [f"{size}x" for size in sizes], "raise": "60%"}
        }
        spot = next_spot(self.position, card, tree, self.hands or (None, None))
        solution = solve(spot, target=_TARGETS[street], threads=1)
        return replace(self, position=solution._root, earlier=(*self.earlier, self.position))

    def play_on(self, action: int, dealer: random.Random) -> Self:
        """The hero acts, and the hand goes on to their next decision or to its end."""
        assert self.hands is not None
        table = replace(self, position=self.position.play(action))
        while not table.hero_acts:
            position = table.position
            if position.node.kind == "decision":
                table = replace(
                    table,
                    position=position.play(draw(dealer, position.strategy[:, self.hands[1 - self.hero]])),
                )
            elif position.node.kind != "deal":
                break
            elif is_all_in(position.node, position.spot):
                return replace(table, run_out=tuple(dealer.sample(table._deck(), 5 - len(table.board))))
            else:
                table = table.after_card(dealer)
        return table

    @property
    def ending(self) -> str:
        assert self.hands is not None
        node, pot = self.position.node, chips(self.position.spot.pot + 2 * self.position.node.matched)
        if node.kind == "fold":
            return (
                "You fold."
                if node.player == self.hero
                else f"{self.seats[node.player]} folds, and you win {pot}."
            )
        mine, theirs = (
            score(mask_of(self.board + tuple(COMBOS[self.hands[seat]])))
            for seat in (self.hero, 1 - self.hero)
        )
        verb = "split" if mine == theirs else "win" if mine > theirs else "lose"
        return f"You {verb} a pot of {pot} on {write_cards(self.board)}."

    def _deck(self) -> list[int]:
        seen = {*self.board, *(card for combo in self.hands or () for card in COMBOS[combo])}
        return [card for card in range(52) if card not in seen]


def draw(dealer: random.Random, weights: Floats | Sequence[float]) -> int:
    return dealer.choices(range(len(weights)), list(weights))[0]
