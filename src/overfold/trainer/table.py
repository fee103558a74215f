"""One hand at the training table, which can be played to its end against the equilibrium strategy."""

import random
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

import numpy as np

from overfold.cards.deck import COMBOS, Board, unblocked, write_cards
from overfold.cards.strength import mask_of, score
from overfold.game.terms import street_of
from overfold.game.tree import Action, is_all_in
from overfold.kernels.arrays import Floats
from overfold.solver.replies import untrained, with_trained_replies
from overfold.solver.sampling import Running, really_solved
from overfold.solver.solving import solve
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import RARE
from overfold.strategy.grading import NoGrade, Verdict, noise_floor, settled
from overfold.strategy.next_street import next_spot
from overfold.strategy.scale import REAL_HAND_ACCURACY
from overfold.text.display import chips
from overfold.trainer.picking import Picked, Wanted, pick

CHOICE_OF_SIZES = (0.33, 0.75, 1.25)
_TARGETS = {"turn": 0.004, "river": 0.001}


@dataclass(frozen=True)
class Table:
    cursor: Cursor
    seats: tuple[str, str]
    hero: int
    hands: tuple[int, int] | None = None
    """Each player's combo, once they are dealt."""
    earlier: tuple[Cursor, ...] = ()
    """Where the streets ended that were solved apart from this one."""
    whole: bool = False
    """Whether the cursor's solution goes on to the river, so that nothing more need be solved."""
    told: Mapping[str, Sequence[str]] = field(default_factory=dict)
    """The action before the first street that is solved."""
    run_out: Board = ()
    """The cards that came after an all-in."""
    basis: str | None = None
    """Where the spot is from, in a sentence, unless that is the practice survey."""
    mistake: str | None = None
    """The real decision that it repeats."""
    equilibrium: Cursor | None = None
    """The same decision against equilibrium, where this one is against a read."""
    verdicts: Sequence[Verdict | NoGrade] = ()
    """By action, where they are settled before the answer, as a review's are."""
    opinion: str | None = None
    """With those, what a read changes."""
    doubt: str | None = None
    """With those, how sure the review was of the real decision."""

    @property
    def board(self) -> Board:
        return self.cursor.board + self.run_out

    @property
    def street(self) -> str:
        return street_of(self.cursor.board)

    @property
    def combo(self) -> int:
        assert self.hands is not None
        return self.hands[self.hero]

    @property
    def hero_acts(self) -> bool:
        return self.cursor.node.kind == "decision" and self.cursor.node.player == self.hero

    @property
    def accuracy(self) -> float:
        """What grades allow for. In the trainer's own quick solves, single hands lag behind the range's mean."""
        return 0.0 if self.whole or (self.street == "river" and not self.mistake) else REAL_HAND_ACCURACY

    @property
    def comes_up(self) -> bool:
        """Whether the solver plays every action so far often enough for the ranges to mean something.

        A real mistake always does, as its review has allowed for any rare move before it.
        """
        return bool(self.mistake) or all(end.rarest_action >= RARE for end in (*self.earlier, self.cursor))

    def behind(self, player: int) -> float:
        return self.cursor.node.table.stacks[player]

    @property
    def story(self) -> dict[str, list[str]]:
        """The action so far, by street."""
        told = {street: list(steps) for street, steps in self.told.items()}
        for end in (*self.earlier, self.cursor):
            steps, later = [], end
            while before := later.parent:
                if before.actions:
                    words = _in_words(before.node.actions[later.action_taken])
                    steps.append((street_of(before.board), f"{self.seats[before.node.player]} {words}"))
                later = before
            for street, words in reversed(steps):
                told.setdefault(street, []).append(words)
        return told

    @property
    def wording(self) -> str:
        return f"{self.story} {write_cards(self.board)} {self.hero} {self.hands} {self.cursor.actions}"

    def picked(self, wanted: Wanted | None) -> Picked | None:
        """The hero's hands that fit best; with nothing ``wanted``, all that can be graded."""
        if wanted is None:
            return Picked(self.gradable)
        return pick(self.cursor, self.gradable, noise_floor(self.cursor, self.accuracy), self.rough, wanted)

    def dealt(self, dealer: random.Random, wanted: Wanted | None = None) -> Self:
        """With both hands drawn as often as they really come here together, the hero's from those ``picked``."""
        picked = self.picked(wanted)
        if wanted and not picked:  # No hand is close.
            picked = self.picked(wanted._replace(close=False))
        assert picked
        return self.holding(draw(dealer, picked.hands), dealer)

    def trained(self) -> Self:
        """On a street that was solved here, with the replies trained to actions that the hero's range hardly takes."""
        if not self.earlier or not self.comes_up:
            return self
        return replace(self, cursor=with_trained_replies(self.cursor, Running(1)))

    @property
    def rough(self) -> list[int]:
        """The actions that meet an untrained reply, in play that would take too long to solve again."""
        return [] if self.earlier else untrained(self.equilibrium or self.cursor)

    @property
    def gradable(self) -> Floats:
        """By combo, how often the hero is here with a hand that can be graded."""
        cursor, hero = self.cursor, self.hero
        return np.asarray(
            cursor.dealt[hero]
            * cursor.present[hero]
            * settled(cursor, self.accuracy)
            * really_solved(cursor, hero)
        )

    def holding(self, mine: int, dealer: random.Random) -> Self:
        theirs = draw(dealer, self.cursor.reach[1 - self.hero] * unblocked(COMBOS[mine]))
        return replace(self, hands=(theirs, mine) if self.hero else (mine, theirs))

    def after_card(self, dealer: random.Random, sizes: Sequence[float] = CHOICE_OF_SIZES) -> Self:
        """The start of the next street, where ``sizes`` are the bets on offer if it has to be solved."""
        card = dealer.choice(self._deck())
        if self.whole:
            return replace(self, cursor=self.cursor.deal(card))
        street = street_of((*self.board, card))
        tree = {"river": {"bet": "75%", "raise": "allin"}} | {
            street: {"bet": [f"{size}x" for size in sizes], "raise": "60%"}
        }
        spot = next_spot(self.cursor, card, tree, self.hands or (None, None))
        solution = solve(spot, target=_TARGETS[street], threads=1)
        return replace(self, cursor=solution.root, earlier=(*self.earlier, self.cursor))

    def play_on(self, action: int, dealer: random.Random, sizes: Sequence[float]) -> Self:
        """The hero acts, and the hand goes on to their next decision or to its end."""
        assert self.hands is not None
        table = replace(
            self,
            cursor=self.cursor.play(action),
            mistake=None,
            equilibrium=None,
            verdicts=(),
            opinion=None,
            doubt=None,
        )
        while not table.hero_acts:
            cursor = table.cursor
            if cursor.node.kind == "decision":
                reply = draw(dealer, cursor.strategy[:, self.hands[1 - self.hero]])
                table = replace(table, cursor=cursor.play(reply))
            elif cursor.node.kind != "deal":
                break
            elif is_all_in(cursor.node, cursor.spot):
                return replace(table, run_out=tuple(dealer.sample(table._deck(), 5 - len(table.board))))
            else:
                table = table.after_card(dealer, sizes)
        return table.trained() if table.hero_acts else table

    @property
    def ending(self) -> str:
        assert self.hands is not None
        node = self.cursor.node
        pot = chips(node.table.pot - node.table.uncalled)
        if node.kind == "fold" and node.player == self.hero:
            return "You fold."
        if node.kind == "fold":
            return f"{self.seats[node.player]} folds, and you win {pot}."
        mine, theirs = (
            score(mask_of(self.board + tuple(COMBOS[self.hands[player]])))
            for player in (self.hero, 1 - self.hero)
        )
        verb = "split" if mine == theirs else "win" if mine > theirs else "lose"
        return f"You {verb} a pot of {pot} on {write_cards(self.board)}."

    def _deck(self) -> list[int]:
        seen = {*self.board, *(card for combo in self.hands or () for card in COMBOS[combo])}
        return [card for card in range(52) if card not in seen]


def _in_words(action: Action) -> str:
    words = "raises to" if action.word == "raise" else f"{action.word}s"
    if action.total:
        words += f" {chips(action.total)}"
    return f"{words}, all-in" if action.all_in else words


def draw(dealer: random.Random, weights: Floats | Sequence[float]) -> int:
    return dealer.choices(range(len(weights)), list(weights))[0]
