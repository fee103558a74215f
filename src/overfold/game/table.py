"""The rules of no-limit betting, on the standard library alone. They know nothing of cards.

Players are numbered in their order of acting after the flop, so the last has the button. The first two post the
blinds, except that heads-up the button posts the small one. A player's *wager* is their total on the present street.
Amounts are in any one unit, and good to twelve digits.
"""

import functools
import operator
from collections.abc import Iterable, Sequence
from typing import NamedTuple, Self

from overfold.errors import InputError
from overfold.game.terms import PREFLOP, RIVER, Street, Word

ByPlayer = tuple[float, ...]


class Pot(NamedTuple):
    amount: float
    players: tuple[int, ...]
    """Who can win it."""


class TableState(NamedTuple):
    """A moment in a hand. Each action returns a new state, or raises ``InputError`` if it is against the rules.

    >>> table = TableState.preflop([100, 100, 20], blinds=(1, 2)).bet_or_raise_to(20).check_or_call()
    >>> table.to_act, table.legal_actions, table.min_raise_to
    (1, ('fold', 'call', 'raise'), 38.0)
    >>> table.bet_or_raise_to(50).check_or_call().pots
    [Pot(amount=60.0, players=(0, 1, 2)), Pot(amount=60.0, players=(0, 1))]
    """

    street: Street
    starting_stacks: ByPlayer
    """Less a big-blind ante."""
    dead: float
    """What is in the main pot without being anyone's stake: a big-blind ante, or the pot that play began with."""
    min_bet: float
    paid: ByPlayer
    """In antes and on earlier streets."""
    all_in_at: ByPlayer = ()
    """The wager that takes a player's last chip."""
    folded: tuple[int, ...] = ()
    most_matched: float = 0.0
    """The largest wager that two of those left can make."""
    barred: tuple[int, ...] = ()
    """Who may not raise, since all-ins have added less than a full raise after they acted."""
    wagers: ByPlayer = ()
    faced: float = 0.0
    """The wager to match. It is the whole big blind, even if that player could not post it all."""
    raise_size: float = 0.0
    """What the last full bet or raise added, which the next must add too."""
    waiting: tuple[int, ...] = ()
    """Who has yet to act, in order."""

    @classmethod
    def postflop(cls, street: Street, stacks: Sequence[float], pot: float, min_bet: float) -> Self:
        """The start of a street, with ``pot`` in the middle and ``stacks`` behind."""
        _check_table(stacks, [min_bet], [pot])
        return cls(street, tuple(stacks), pot, min_bet, (0.0,) * len(stacks))._open_street()

    @classmethod
    def preflop(
        cls,
        stacks: Sequence[float],
        blinds: Sequence[float],
        *,
        ante: float = 0.0,
        big_blind_ante: float = 0.0,
    ) -> Self:
        """The first decision. ``blinds`` are the small, the big, and any straddles by the players after them.

        A short stack posts an ``ante`` before a blind, but the big blind before a ``big_blind_ante``.
        """
        if not 2 <= len(blinds) <= len(stacks) or sorted(blinds) != list(blinds):
            raise InputError("blinds", "must be the small, the big and any straddles, one to a player")
        _check_table(stacks, blinds[1:], [blinds[0], ante, big_blind_ante])
        order = [1, 0] if len(stacks) == 2 else list(range(len(stacks)))
        starting, wagers, big = list(stacks), [0.0] * len(stacks), order[1]
        dead = min(big_blind_ante, max(stacks[big] - ante - blinds[1], 0.0))
        starting[big] -= dead
        antes = tuple(min(ante, stack) for stack in starting)
        table = cls(PREFLOP, tuple(starting), dead, blinds[1], antes)._open_street()
        for player, blind in zip(order, blinds, strict=False):
            wagers[player] = min(blind, table.all_in_at[player])
        in_turn = order[len(blinds) :] + order[: len(blinds)]
        return table._with_betting(tuple(wagers), blinds[-1], blinds[-1], in_turn)

    @property
    def to_act(self) -> int | None:
        """None once the street's betting is over."""
        return self.waiting[0] if self.waiting else None

    @property
    def left(self) -> tuple[int, ...]:
        """Who has not folded."""
        return tuple(player for player in range(len(self.paid)) if player not in self.folded)

    @property
    def is_uncontested(self) -> bool:
        """Whether all but one have folded."""
        return len(self.folded) == len(self.paid) - 1

    @property
    def is_over(self) -> bool:
        return self.is_uncontested or (self.street == RIVER and not self.waiting)

    @property
    def stacks(self) -> ByPlayer:
        """What each has behind. What is ``uncalled`` comes back with the next street."""
        return tuple(tidy(most - wager) for most, wager in zip(self.all_in_at, self.wagers, strict=True))

    @property
    def gathered(self) -> float:
        """The pot as this street began."""
        return self.dead + sum(self.paid)

    @property
    def pot(self) -> float:
        """Everything in the middle, with this street's wagers."""
        return self.gathered + sum(self.wagers)

    @property
    def pot_after_calling(self) -> float:
        """If the player to act checked or called. Raises are sized by it."""
        return self.dead + sum(map(operator.add, self.paid, self._wagers_with(self.faced)))

    @property
    def uncalled(self) -> float:
        """The part of the largest wager that nobody has matched."""
        return max(self.wagers) - _second_largest(self.wagers)

    @property
    def stakes(self) -> ByPlayer:
        """What each has put in, without the part of a bet that nobody has matched."""
        put_in = list(map(operator.add, self.paid, self.wagers))
        matched = _second_largest(put_in)
        return tuple(min(amount, matched) for amount in put_in)

    @property
    def pots(self) -> list[Pot]:
        """The main pot and then the side pots, once a street's betting is over."""
        stakes, pots, taken = list(map(tidy, self.stakes)), [], 0.0
        for level in sorted({stakes[player] for player in self.left}):
            total = self.dead + sum(min(stake, level) for stake in stakes)
            pots.append(Pot(tidy(total - taken), tuple(each for each in self.left if stakes[each] >= level)))
            taken = total
        return pots

    @property
    def can_fold(self) -> bool:
        """Only against a bet."""
        return bool(self.waiting) and self.wagers[self.waiting[0]] < self.faced

    @property
    def can_bet_or_raise(self) -> bool:
        if not self.waiting or (player := self.waiting[0]) in self.barred:
            return False
        return self.faced < self.all_in_at[player] and self.faced < self.most_matched

    @property
    def legal_actions(self) -> tuple[Word, ...]:
        if not self.waiting:
            return ()
        passive: tuple[Word, ...] = ("fold", "call") if self.can_fold else ("check",)
        return (*passive, "raise" if self.faced else "bet") if self.can_bet_or_raise else passive

    @property
    def min_raise_to(self) -> float:
        """The least wager that bets or raises: a full raise, or all-in for less."""
        return min(tidy(self.faced + self.raise_size), self.max_raise_to)

    @property
    def max_raise_to(self) -> float:
        return self.all_in_at[self._player]

    def fold(self) -> Self:
        folded = (*self.folded, self._player)
        if not self.can_fold:
            raise InputError("action", "cannot be a fold, since there is nothing to call")
        table = self._replace(folded=folded, most_matched=_second_largest(self.all_in_at, folded))
        return table._with_betting(self.wagers, self.faced, self.raise_size, self.waiting[1:])

    def check_or_call(self) -> Self:
        wagers = self._wagers_with(self.faced)
        return self._with_betting(wagers, self.faced, self.raise_size, self.waiting[1:])

    def bet_or_raise_to(self, total: float) -> Self:
        player, full_raise = self._player, tidy(self.faced + self.raise_size)
        most = self.all_in_at[player]
        if not self.can_bet_or_raise:
            raise InputError("action", f"must be {' or '.join(self.legal_actions)}")
        if not (full_raise <= total <= most or total == most):
            least = self.min_raise_to
            raise InputError("action", f"must bet or raise to between {least:.12g} and {most:.12g}")
        others, wagers = [*range(player + 1, len(self.paid)), *range(player)], self._wagers_with(total)
        if total >= full_raise:
            table = self._replace(barred=()) if self.barred else self
            return table._with_betting(wagers, total, total - self.faced, others)
        acted = [each for each in others if each in self.barred or each not in self.waiting]
        barred = tuple(each for each in acted if total < tidy(wagers[each] + self.raise_size))
        return self._replace(barred=barred)._with_betting(wagers, total, self.raise_size, others)

    def apply(self, word: Word, total: float = 0.0) -> Self:
        """Take one of ``legal_actions``. ``total`` is the wager that a bet or raise makes."""
        if self.waiting and word not in self.legal_actions:
            raise InputError("action", f"must be {' or '.join(self.legal_actions)}")
        if word in ("bet", "raise"):
            return self.bet_or_raise_to(total)
        return self.fold() if word == "fold" else self.check_or_call()

    def next_street(self) -> Self:
        """Gather the wagers, and give back what was not called. If players are all-in, nobody may be left to act."""
        if self.waiting or self.is_over:
            raise InputError("street", "cannot follow while a player is to act, or once the hand is over")
        street = Street(self.street + 1)
        return self._replace(street=street, paid=self.stakes, barred=())._open_street()

    @property
    def _player(self) -> int:
        if not self.waiting:
            raise InputError("action", "comes when nobody is to act")
        return self.waiting[0]

    def _wagers_with(self, total: float) -> ByPlayer:
        """After the player to act has made that wager, or as much of it as they have."""
        player, wagers = self._player, list(self.wagers)
        wagers[player] = min(total, self.all_in_at[player])
        return tuple(wagers)

    def _open_street(self) -> Self:
        behind = tuple(map(chips_left, self.starting_stacks, self.paid))
        table = self._replace(all_in_at=behind, most_matched=_second_largest(behind, self.folded))
        return table._with_betting((0.0,) * len(behind), 0.0, self.min_bet, range(len(behind)))

    def _with_betting(
        self, wagers: ByPlayer, faced: float, raise_size: float, in_turn: Iterable[int]
    ) -> Self:
        """Those ``in_turn`` wait to act if they have cards and chips, and the last only if an opponent has more."""
        waiting = [
            each for each in in_turn if wagers[each] < self.all_in_at[each] and each not in self.folded
        ]
        if len(waiting) == 1 and wagers[waiting[0]] >= self.most_matched:
            waiting = []
        # These are the last four fields. Every action comes here, and ``_replace`` is several times slower.
        return type(self)(*self[:-4], wagers, faced, raise_size, tuple(waiting))


@functools.lru_cache(maxsize=4096)  # A tree has few amounts, and meets each very often.
def tidy(amount: float) -> float:
    """Drop the dust that binary fractions leave, so that equal amounts are equal."""
    return float(f"{amount:.12g}") + 0.0


def chips_left(stack: float, paid: float) -> float:
    """Exactly 0 after an all-in, however its parts were rounded."""
    return tidy(stack - paid) if paid < stack * (1 - 1e-9) else 0.0


def _second_largest(amounts: Sequence[float], out: tuple[int, ...] = ()) -> float:
    """With 0 for the players who are ``out``."""
    counted = list(amounts)
    for player in out:
        counted[player] = 0.0
    return sorted(counted)[-2]


def _check_table(stacks: Sequence[float], bets: Sequence[float], others: Sequence[float]) -> None:
    if not 2 <= len(stacks) <= 10:
        raise InputError("stacks", "must be those of 2 to 10 players")
    if not all(amount > 0 for amount in (*stacks, *bets)) or not all(amount >= 0 for amount in others):
        raise InputError("table", "needs stacks and a big blind above zero, and no amount below zero")
