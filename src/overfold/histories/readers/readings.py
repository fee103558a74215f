"""Where a site's words can be read in several ways, the reading in which the hand adds up."""

from dataclasses import replace
from itertools import product
from typing import NamedTuple

from overfold.histories.hand import Hand, HandError, PrintedAction, Verb
from overfold.histories.replay import Replay, replay


class Doubt(NamedTuple):
    """One action that can be read in several ways."""

    at: int
    """Its place in the hand's actions."""
    wording: str
    """Within a hand, one wording has one meaning."""
    readings: list[PrintedAction]
    """The likeliest first."""
    all_in: bool = False


class _Agreement(NamedTuple):
    """A reading that adds up."""

    actions: list[PrintedAction]
    played: Replay

    @property
    def all_in(self) -> set[str]:
        return {move.player for move in self.played.moves if move.total - move.wager == move.behind}

    @property
    def raises(self) -> tuple[int, ...]:
        return tuple(move.total for move in self.played.moves if move.word == "raise")

    def printed(self, *verbs: Verb) -> int:
        return sum(action.amount or 0 for action in self.actions if action.verb in verbs)

    @property
    def uncalled(self) -> int:
        wagered = sum(move.total - move.wager for move in self.played.moves)
        return self.printed("ante", "blind") + wagered - sum(self.played.paid.values())


def settled(hand: Hand, doubts: list[Doubt]) -> Hand:
    """The hand in the reading that adds up. If none does, the likeliest one's error is raised."""
    if not doubts:
        return hand
    fits = _fits(hand, doubts)
    # A raise that nobody calls leaves the same pot whatever its size, so other things have to tell.
    all_in = {hand.actions[doubt.at].player for doubt in doubts if doubt.all_in}
    fits = [fit for fit in fits if all_in <= fit.all_in] or fits
    fits = [fit for fit in fits if fit.uncalled == fit.printed("return")] or fits
    fits = [fit for fit in fits if not fit.printed("raise by")] or fits
    if len({fit.raises for fit in fits}) > 1:
        raise HandError(
            "has a raise that adds up both as a total and as the chips added, so its size is unknown"
        )
    hand.actions = fits[0].actions
    return hand


def _fits(hand: Hand, doubts: list[Doubt]) -> list[_Agreement]:
    """The likeliest first."""
    counts = {doubt.wording: len(doubt.readings) for doubt in doubts}
    fits, errors = [], []
    for choice in product(*map(range, counts.values())):
        chosen, actions = dict(zip(counts, choice, strict=True)), hand.actions.copy()
        for doubt in doubts:
            actions[doubt.at] = doubt.readings[chosen[doubt.wording]]
        try:
            fits.append(_Agreement(actions, replay(replace(hand, actions=actions))))
        except HandError as error:
            errors.append(error)
    if not fits:
        raise errors[0]
    return fits
