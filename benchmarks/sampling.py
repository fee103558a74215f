"""Whether the rate and the habits of ``overfold mistakes`` hold up, wherever the grading is stopped.

It takes the graded hands of the data folder as the full set, and grades nothing. They are put in many seeded orders,
and what each order's first hands say is set beside what all of them say.
"""

import argparse
from collections.abc import Iterator, Sequence
from dataclasses import fields
from statistics import fmean, median

from overfold.game.terms import POSTFLOP
from overfold.mistakes.habits import find_habits
from overfold.mistakes.ledger import Ledger
from overfold.mistakes.sampling import Decisions, HandSample, rank_of, sample_of
from overfold.players.results.kinds import first_kind
from overfold.players.scope import PlayerQuestion, select_player
from overfold.store import reviews as store
from overfold.store.opening import open_database
from overfold.store.played import Played
from overfold.store.reviews import METHOD
from overfold.store.tendencies import Tendencies

STOPS = (10, 30, 60, 130, 250, 500, 1000, 1500, 2500, 5000)


def samples(flops: Sequence[store.Flop], stops: Sequence[int], seed: int) -> Iterator[HandSample]:
    """After so many of these graded hands, in the order that they would have with other numbers."""
    renumbered = (flop._replace(number=f"{seed} {flop.number}", import_id=1) for flop in flops)
    graded = sorted(renumbered, key=rank_of)
    waiting = [flop._replace(method=None, failed=False) for flop in graded]
    for stop in stops:
        sample = sample_of(graded[:stop] + waiting[stop:])
        assert sample
        yield sample


def habits_in(played: Played, sample: HandSample) -> set[str]:
    """Each by its street, what is faced, the move and its cure, since a sample may draw its spots wider or narrower."""
    kind, dealt = first_kind(played)
    ledger = Ledger(
        Tendencies(played, kind, sample.chances).sums(preflop=False), dict.fromkeys(POSTFLOP, dealt)
    )
    return {" ".join([*found.habit.spot[:2], *found.habit[1:]]) for found in find_habits(ledger)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--orders", type=int, default=400)
    for field in fields(PlayerQuestion):
        parser.add_argument(f"--{field.name}", default="")
    options = vars(parser.parse_args())
    orders = options.pop("orders")
    with open_database().reading() as connection:
        played = Played(connection, select_player(connection, PlayerQuestion(**options)))
        kind, _ = first_kind(played)
        flops = [flop for flop in store.flops_seen(played, kind) if flop.method == METHOD]
        if not (whole := sample_of(flops)):
            parser.error("no hand that fits is graded; run overfold review --all first")
        compare(played, flops, whole, store.decisions_in(played, kind), orders)


def compare(
    played: Played, flops: list[store.Flop], whole: HandSample, decisions: Decisions, orders: int
) -> None:
    total, habits = whole.loss(decisions), habits_in(played, whole)
    print(f"{len(flops):,} graded hands lose {total.value:.1f} bb ({total.low:.1f} to {total.high:.1f}).")
    print(f"Their habits: {', '.join(sorted(habits)) or 'none'}. Of {orders} orders:\n")

    stops = [stop for stop in STOPS if stop < 0.9 * len(flops)] + [max(1, int(0.95 * len(flops)))]
    trials = [
        [(sample.loss(decisions), habits_in(played, sample)) for sample in samples(flops, stops, seed)]
        for seed in range(orders)
    ]
    print(
        "| Graded | Mean estimate | Median interval | Covers the total | And its range | False habit | True one |"
    )
    print("|---" * 7 + "|")
    for stop, results in zip(stops, zip(*trials, strict=True), strict=True):
        losses, named = zip(*results, strict=True)
        shares = (
            fmean(each.low <= total.value <= each.high for each in losses),
            fmean(each.low <= total.low and total.high <= each.high for each in losses),
            fmean(bool(each - habits) for each in named),
            fmean(bool(each & habits) for each in named),
        )
        mean, low, high = (
            fmean(each.value for each in losses),
            *map(median, list(zip(*losses, strict=True))[1:]),
        )
        print(f"| {stop:,} | {mean:.0f} | {low:.0f} to {high:.0f} |", *(f"{share:.1%} |" for share in shares))


if __name__ == "__main__":
    main()
