"""The best response to an opponent who is not balanced."""

from dataclasses import dataclass
from typing import Literal

from overfold.text.display import chips, percent, points

Response = Literal["bluff", "no_bluff", "call", "fold", "indifferent"]

_PRINTED_PRECISION = 0.0005  # A player who types back the printed 39.8% means "balanced".


@dataclass(frozen=True)
class Read:
    """An opponent's frequency beside the balanced one, and what to do about it."""

    observed: float
    balanced: float
    gap: float
    """Observed minus balanced."""
    response: Response
    """What every hopeless hand (against folds) or bluff-catcher (against bluffs) should do."""
    ev: float
    """Chips that one pure bluff, or one call with a bluff-catcher, earns. Negative if it loses."""

    @property
    def summary(self) -> str:
        gap, balanced, amount = points(self.gap), percent(self.balanced), chips(abs(self.ev))
        return {
            "bluff": f"They fold {gap} points more than the balanced {balanced}. "
            f"Bluff every hopeless hand: each bluff earns about {amount}.",
            "no_bluff": f"They fold {gap} points less than the balanced {balanced}. "
            f"Do not bluff with hopeless hands: each bluff you skip saves about {amount}.",
            "call": f"They bluff {gap} points more than the balanced {balanced}. "
            f"Call with every bluff-catcher: each call earns {amount}.",
            "fold": f"They bluff {gap} points less than the balanced {balanced}. "
            f"Fold every bluff-catcher: each fold saves {amount}.",
            "indifferent": f"That is the balanced {balanced}, give or take rounding: either choice will do.",
        }[self.response]


def best_response(observed: float, balanced: float, ev: float, *, above: Response, below: Response) -> Read:
    gap = observed - balanced
    if abs(gap) < _PRINTED_PRECISION:
        return Read(observed, balanced, gap, "indifferent", ev)
    return Read(observed, balanced, gap, above if gap > 0 else below, ev)
