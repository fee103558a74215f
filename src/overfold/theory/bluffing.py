"""A bet from the bettor's side: what it risks, what it wins, and how often it has to work."""

from dataclasses import dataclass
from typing import Literal

from overfold.text.display import chips, percent, signed

Alternative = Literal["check", "call", "fold"]

_DUST = 1e-13  # Of the risk. Two ways of summing the same amount differ by less.


@dataclass(frozen=True)
class SemiBluff:
    """What a bet with some equity earns, in chips, measured against folding."""

    ev: float
    pure_bluff_ev: float
    """The part that a hand with no equity would earn too."""
    equity_ev: float
    """The part that equity adds."""
    alternative: Alternative
    """What the hand does if it does not bet or raise."""
    alternative_ev: float
    break_even_folds: float
    """The fold chance at which betting stops losing chips."""
    folds_to_beat_alternative: float
    """The fold chance at which betting catches up with the alternative."""

    @property
    def break_even(self) -> tuple[str, str]:
        """The break-even fold chance as it is shown, and what it means."""
        if self.break_even_folds == 0:
            return "none", "The bet loses nothing even if it is always called."
        return percent(self.break_even_folds), "Below this the bet loses chips."

    @property
    def summary(self) -> str:
        verb = "Betting" if self.alternative == "check" else "Raising"
        gain = self.ev - self.alternative_ev
        if signed(gain) == "0":
            return f"{verb} earns the same as {self.alternative}ing."
        verdict = (
            f"{verb} earns {chips(abs(gain))} {'more' if gain > 0 else 'less'} than {self.alternative}ing"
        )
        if self.folds_to_beat_alternative == 0:
            return f"{verdict}, and is never behind, however seldom they fold."
        return f"{verdict}; the two are level at {percent(self.folds_to_beat_alternative)} folds."


@dataclass(frozen=True)
class Wager:
    """A bet reduced to three amounts. Raises, rake and short stacks only change the amounts."""

    risk: float
    """What the bettor adds."""
    reward: float
    """What a fold hands the bettor."""
    showdown_pot: float
    """What the winner collects after a call."""

    def called_ev(self, equity: float) -> float:
        return equity * self.showdown_pot - self.risk

    def ev(self, folds: float, equity: float = 0.0) -> float:
        return folds * self.reward + (1 - folds) * self.called_ev(equity)

    def folds_needed(self, equity: float = 0.0, target: float = 0.0) -> float:
        """The fold chance at which the bet earns ``target``. For a pure bluff to break even, alpha."""
        called = self.called_ev(equity)
        if called >= target - _DUST * self.risk:
            return 0.0
        return (target - called) / (self.reward - called)

    def semibluff(self, folds: float, equity: float, alternative: Alternative, worth: float) -> SemiBluff:
        ev, pure = self.ev(folds, equity), self.ev(folds)
        return SemiBluff(
            ev=ev,
            pure_bluff_ev=pure,
            equity_ev=ev - pure,
            alternative=alternative,
            alternative_ev=worth,
            break_even_folds=self.folds_needed(equity),
            folds_to_beat_alternative=self.folds_needed(equity, min(worth, self.reward)),
        )
