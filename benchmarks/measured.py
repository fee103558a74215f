"""How well measured ranges foretell the cards that were held: ``PLURIBUS.zip HERO.zip``.

A range scores the mean of -log2 of the held combo's share of it, with 1% spread over all combos.
It is scored on the players who saw a flop in the last third of the hands, and fitted on the rest.
"""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from overfold.cards.deck import read_combo
from overfold.cards.presets import WRITTEN
from overfold.cards.ranges import Range
from overfold.game.terms import FLOP
from overfold.histories.description import describe
from overfold.histories.parsing import hands_in
from overfold.histories.replay import Replay
from overfold.histories.sources import Sources
from overfold.players.measured.choices import Observation, Seen, lines_of, observations_of
from overfold.players.measured.models import Model, pluribus, table_of
from overfold.review.presets import assumed_range
from scripts.preflop_model import fit_network


def thirds(path: Path) -> tuple[list[Replay], list[Replay]]:
    hands = [hand for hand in hands_in(Sources([path])) if isinstance(hand, Replay)]
    hands.sort(key=lambda each: each.hand.played_at or "")
    return hands[: 2 * len(hands) // 3], hands[2 * len(hands) // 3 :]


def bits(hands: Sequence[Replay], assume: Model | Callable[[Replay, str], str]) -> float:
    """For the hero, or where there is none, for everyone."""
    found, known = [], dict[str, Range]()
    for played in hands:
        for player in {move.player for move in played.moves if move.street == FLOP}:
            if played.hand.hero in (None, player):
                text = (
                    assume.range_for(lines_of(played)[player]).text
                    if isinstance(assume, Model)
                    else assume(played, player)
                )
                weights = (known.get(text) or known.setdefault(text, Range(text))).array
                share = weights[read_combo("cards", played.hand.cards[player])] / weights.sum()
                found.append(-np.log2(0.99 * share + 0.01 / len(weights)))
    return float(np.mean(found))


def seen_in(hands: Sequence[Replay], *, hero: bool = False) -> Seen:
    return Seen(
        observation
        for each in hands
        for player, observation in observations_of(each).items()
        if (player == each.hand.hero) == hero
    )


def as_a_site_shows(played: Replay) -> Replay:
    shown = {
        player: cards
        for player, cards in played.hand.cards.items()
        if len(played.left) > 1 and player in played.left
    }
    return replace(played, hand=replace(played.hand, cards=shown))


def written(played: Replay, player: str) -> str:
    name = assumed_range(describe(played).line, player)
    return WRITTEN.get(f"written_{name}", name)


def main() -> None:
    (table, later), (own, own_later) = map(thirds, map(Path, sys.argv[1:3]))
    pool = pluribus().adjusted("", seen_in(own))
    hero = pool.adjusted("", seen_in(own, hero=True))
    for name, assume in (
        ("model-written", written),
        ("as shipped", pluribus()),
        ("the pool's", pool),
        ("their own", hero),
    ):
        print(f"The hero, {name}: {bits(own_later, assume):.3f}", flush=True)

    fresh, hidden = table_of(fit_network(table)), seen_in(list(map(as_a_site_shows, table)))
    print(f"Pluribus, model-written: {bits(later, written):.3f}; the network: {bits(later, fresh):.3f}")
    print(f"  adjusted to what a site shows: {bits(later, fresh.adjusted('', hidden)):.3f}")
    # The network is right already, so the fit is also made to find its way back from the other pool's habits.
    astray = fresh.adjusted("", seen_in(own))
    print(f"  starting from the other pool: {bits(later, astray):.3f}")
    for name, change in (
        ("frequencies alone", lambda observation: Observation(observation.line)),
        ("shown cards taken as a fair sample", lambda observation: observation._replace(biased=False)),
        ("shown cards, allowing for their bias", lambda observation: observation),
    ):
        print(
            f"    {name}: {bits(later, astray.adjusted('', Seen(map(change, hidden.elements())))):.3f}",
            flush=True,
        )
    print(f"    all cards: {bits(later, astray.adjusted('', seen_in(table))):.3f}")


if __name__ == "__main__":
    main()
