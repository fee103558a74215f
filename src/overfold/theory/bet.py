"""One bet or raise, and the frequencies that follow from its size."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, replace
from typing import Self

from overfold.errors import InputError, check_amount, check_count, check_share
from overfold.text.display import chips, pot_share
from overfold.theory.bluffing import Alternative, SemiBluff, Wager
from overfold.theory.reads import Read, best_response

MOST_PLAYERS = 9
HIGHEST_USUAL_RAKE = 0.1
_ROUNDING = 1e-9  # A pot that is summed from decimals may fall this share short of what it is.


@dataclass(frozen=True)
class Rake:
    """The house's cut: ``rate`` of the matched pot, up to ``cap`` chips.

    A flat ``fee``, such as one for a jackpot, is taken besides from a pot of ``fee_from`` chips or more. So a larger
    pot may pay its winner less than a smaller one, but every pot pays more than half of itself.

    >>> rake = Rake(0.05, cap=3, fee=1.5, fee_from=30)
    >>> rake.taken(20), rake.taken(30), rake.taken(200)
    (1.0, 3.0, 4.5)
    """

    rate: float
    cap: float | None = None
    _: KW_ONLY
    fee: float = 0.0
    fee_from: float = 0.0

    def __post_init__(self) -> None:
        check_share("rake", self.rate)
        if self.rate >= 0.5:
            raise InputError("rake", f"{self.rate * 100:g}% is half the pot or more; a usual rake is 5%")
        if self.cap is not None:
            check_amount("rake_cap", self.cap, zero=True)
        check_amount("rake_fee", self.fee, zero=True)
        check_amount("rake_fee_from", self.fee_from, zero=True)
        if self.fee and not self.fee_from:
            raise InputError("rake_fee_from", "is needed with a fee: the smallest pot that pays it")
        if self.fee and self.taken(self.fee_from) >= self.fee_from / 2:
            raise InputError("rake_fee", f"with the rake, is half or more of a pot of {chips(self.fee_from)}")

    @property
    def takes_any(self) -> bool:
        """Whether any pot is raked."""
        return self.fee > 0 or (self.rate > 0 and self.cap != 0)

    def taken(self, pot: float) -> float:
        """The rake on a pot of this size, with any fee."""
        raked = self.rate * pot if self.cap is None else min(self.rate * pot, self.cap)
        return raked + self.fee if pot >= self.fee_from * (1 - _ROUNDING) else raked

    def scaled(self, factor: float) -> Self:
        """The same rake, where every amount is ``factor`` times as large."""
        cap = None if self.cap is None else self.cap * factor
        return replace(self, cap=cap, fee=self.fee * factor, fee_from=self.fee_from * factor)

    def in_words(self, write: Callable[[float], str] = chips) -> str:
        """``write`` puts an amount into words.

        >>> Rake(0.05, cap=10, fee=1.5, fee_from=30).in_words(lambda amount: f"{amount:g} bb")
        '5%, up to 10 bb, and 1.5 bb more from a pot of 30 bb'
        """
        if not self.rate or self.cap == 0:
            return f"{write(self.fee)} from a pot of {write(self.fee_from)}" if self.fee else "none"
        parts = [pot_share(self.rate)]
        if self.cap is not None:
            parts.append(f"up to {write(self.cap)}")
        if self.fee:
            parts.append(f"and {write(self.fee)} more from a pot of {write(self.fee_from)}")
        return ", ".join(parts)


NO_RAKE = Rake(0.0)


@dataclass(frozen=True)
class Bet:
    """A bet of ``size`` into ``pot``, where the pot is counted before the bet.

    ``players`` counts the bettor too. ``stack`` is the effective stack at the start of the street, and caps
    what is bet. With ``raise_to`` the bet has been raised, and every figure is about the raise: the first
    bettor is now the defender, and ``raiser_in`` is what the raiser already had in on this street.
    ``rake`` comes off the matched pot, whether the bet is called or not.

    >>> round(Bet(100, 66, players=3).defend_each, 3)
    0.369
    >>> round(Bet(100, 50, raise_to=175).mdf, 3)
    0.462
    """

    pot: float
    size: float
    _: KW_ONLY
    players: int = 2
    raise_to: float | None = None
    raiser_in: float = 0.0
    stack: float | None = None
    rake: Rake = NO_RAKE

    def __post_init__(self) -> None:
        check_amount("pot", self.pot)
        check_amount("size", self.size)
        check_count("players", self.players, 2, MOST_PLAYERS)
        check_amount("raiser_in", self.raiser_in, zero=True)
        if self.stack is not None:
            check_amount("stack", self.stack)
        if not isinstance(self.rake, Rake):
            raise InputError("rake", "must be a Rake, such as Rake(0.05, cap=3)")
        if self.raise_to is not None:
            self._check_raise(self.raise_to)
        elif self.raiser_in:
            raise InputError("raiser_in", "only applies to a raise; say what the bet was raised to")

    def _check_raise(self, raise_to: float) -> None:
        check_amount("raise_to", raise_to)
        bet = chips(self.size)
        if raise_to <= self.size:
            raise InputError("raise_to", f"must be above the bet of {bet}, not {chips(raise_to)}")
        if self.raiser_in >= self.size:
            raise InputError("raiser_in", f"must be less than the bet of {bet} that is being raised")
        if self.stack is not None and self.stack <= self.size:
            raise InputError("stack", f"the bet of {bet} is already all-in, so it cannot be raised")
        if self.players > 2:
            raise InputError(
                "raise_to",
                "needs 2 players: those who have not put the bet in face another price, "
                "so the defence cannot be split evenly",
            )

    @classmethod
    def from_odds(cls, pot_with_bet: float, call: float) -> Self:
        """The same spot as a pot-odds calculator counts it, with the bet already in the pot.

        >>> Bet.from_odds(166, 66) == Bet(100, 66)
        True
        """
        check_amount("pot_with_bet", pot_with_bet)
        check_amount("call", call)
        if call >= pot_with_bet:
            raise InputError(
                "call", f"must be less than the pot of {chips(pot_with_bet)}, which already holds the bet"
            )
        return cls(pot_with_bet - call, call)

    @property
    def alpha(self) -> float:
        """How often a pure bluff must work, and so the most that may be folded."""
        return self._wager.folds_needed()

    @property
    def mdf(self) -> float:
        """The least that must continue, by calling or raising. Multiway, this is the whole field's job."""
        return 1 - self.alpha

    @property
    def defend_each(self) -> float:
        """Each defender's share, if they all fold alike and independently."""
        return 1 - float(self.alpha ** (1 / (self.players - 1)))

    @property
    def price(self) -> float:
        """The equity that a call needs."""
        return self.call / self._wager.showdown_pot

    @property
    def bluff_share(self) -> float:
        """The share of bluffs in a polarised river bet that leaves a bluff-catcher indifferent."""
        return self.price

    @property
    def value_to_bluff(self) -> float:
        """Value bets for each bluff. It is also the caller's pot odds, to one."""
        return (1 - self.price) / self.price

    @property
    def call(self) -> float:
        """What it costs to call."""
        return self._total - self._defender_in

    @property
    def pot_with_bet(self) -> float:
        """Everything in the middle when the defender decides."""
        return self.pot + self._defender_in + self._total

    @property
    def pot_share(self) -> float:
        """The size against the pot. A raise is measured against the pot after calling."""
        return self.call / (self.pot + 2 * self._defender_in)

    def semibluff(self, fold_equity: float, equity: float, check_value: float | None = None) -> SemiBluff:
        """What betting earns with ``equity`` against the hands that call, beside not betting.

        ``fold_equity`` is the chance that the bet takes the pot at once.
        ``check_value`` is the share of the pot that a check is worth; by default, all of the hand's equity.

        >>> round(Bet(100, 66).semibluff(fold_equity=0.4, equity=0.3).ev, 1)
        42.2
        """
        check_share("fold_equity", fold_equity)
        if check_value is None and self.raise_to is None:
            check_value = equity
        alternative = self._alternative(equity, check_value)
        return self._wager.semibluff(fold_equity, equity, *alternative)

    def corrected_mdf(self, equity: float = 0.0, check_value: float = 0.0) -> float | None:
        """The defence that makes a real bluff indifferent, or None where no defence deters it.

        The bluff has ``equity`` when called and would win ``check_value`` of the pot by checking. A raiser
        cannot check, and would call or fold instead.

        >>> round(Bet(100, 50).corrected_mdf(equity=0.15), 3), Bet(100, 50).corrected_mdf(equity=0.3)
        (0.833, None)
        """
        wager, (_, worth) = self._wager, self._alternative(equity, check_value)
        if wager.called_ev(equity) > worth or wager.called_ev(equity) >= wager.reward:
            return None
        return 1 - wager.folds_needed(equity, min(worth, wager.reward))

    def against_folds(self, folds: float) -> Read:
        """The bettor's best response to defenders who each fold this often.

        >>> read = Bet(300, 100).against_folds(0.8)
        >>> read.response, round(read.ev)
        ('bluff', 220)
        """
        check_share("folds", folds)
        bluff_ev = self._wager.ev(folds ** (self.players - 1))
        return best_response(folds, 1 - self.defend_each, bluff_ev, above="bluff", below="no_bluff")

    def against_bluffs(self, bluffs: float) -> Read:
        """A bluff-catcher's best response to a bettor whose bets are bluffs this often."""
        check_share("bluffs", bluffs)
        call_ev = bluffs * self._wager.showdown_pot - self.call
        return best_response(bluffs, self.bluff_share, call_ev, above="call", below="fold")

    def _alternative(self, equity: float, check_value: float | None) -> tuple[Alternative, float]:
        """What the bluff would do if it did not bet or raise, and the chips that is worth."""
        check_share("equity", equity)
        if check_value is not None:
            check_share("check_value", check_value)
        if check_value and self.raise_to is not None:
            raise InputError(
                "check_value", "does not apply to a raise: facing a bet, the raiser cannot check"
            )
        if self.raise_to is None:
            return "check", (check_value or 0.0) * self._wager.reward
        calling = equity * self._after_rake(self.pot + 2 * self.size) - (self.size - self.raiser_in)
        return ("call", calling) if calling > 0 else ("fold", 0.0)

    @property
    def _defender_in(self) -> float:
        return 0.0 if self.raise_to is None else self.size

    @property
    def _total(self) -> float:
        total = self.size if self.raise_to is None else self.raise_to
        return total if self.stack is None else min(total, self.stack)

    @property
    def _wager(self) -> Wager:
        matched = self.pot + 2 * self._defender_in  # What is not called goes back unraked.
        return Wager(
            risk=self._total - self.raiser_in,
            reward=self._after_rake(matched) - self._defender_in + self.raiser_in,
            showdown_pot=self._after_rake(self.pot + 2 * self._total),
        )

    def _after_rake(self, pot: float) -> float:
        return pot - self.rake.taken(pot)


def check_bet(bet: object) -> None:
    if not isinstance(bet, Bet):
        raise InputError("bet", "must be a Bet, such as Bet(pot=100, size=66)")


def is_all_in(bet: Bet) -> bool:
    """Whether a call ends the betting. Without a stack, there are taken to be chips behind."""
    return bet.stack is not None and bet.stack <= (bet.raise_to or bet.size)
