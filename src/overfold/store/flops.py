"""As much of a player's flops as a sample needs, without a row for each of them."""

from collections import Counter
from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from overfold.store.layouts import FLOPS
from overfold.store.played import Played
from overfold.store.reviews import Flop, flops_seen
from overfold.store.sheets import Sheet


class DecidingFlops(NamedTuple):
    flops: list[Flop]
    """Those that were reviewed or tried, and of each import the first in line. They give the chances that all would."""
    counts: Counter[int]
    """By import: all of them, but for those that failed."""


def deciding_flops(played: Played, kind: str, obstacle: Callable[[int, str], object]) -> DecidingFlops:
    """Among those that can be graded: no ``obstacle`` is found in their marks and their limit."""

    def is_gradable(marks: int, stakes: str) -> bool:
        return not obstacle(marks, stakes.split()[0])

    sheet = Sheet.of_player(played, FLOPS, kind)
    sheet = sheet.keeping(sheet.by("marks", "stakes").having(lambda pair: is_gradable(*pair)))
    imports, hands = sheet.labelled("import_id"), sheet.numbers("hand").astype(int)
    counts = Counter(dict(zip(imports.labels, map(round, imports.totals()), strict=True)))
    tried = [
        flop
        for flop in flops_seen(played.among("SELECT hand FROM reviews"), kind)
        if flop.failed or flop.basis
    ]
    if not tried:
        return DecidingFlops([], counts)
    ranks, players = sheet.numbers("rank").copy(), sheet.labelled("player")
    for player in {flop.key.player for flop in tried}:
        own = [flop.key.hand for flop in tried if flop.key.player == player]
        ranks[players.having(player.__eq__) & np.isin(hands, own)] = np.inf
    lowest = np.full(len(imports.labels), np.inf)
    np.minimum.at(lowest, imports.codes, ranks)
    firsts = ", ".join(map(str, hands[(ranks == lowest[imports.codes]) & (ranks < np.inf)]))
    waiting = [flop for flop in flops_seen(played.among(firsts), kind) if not (flop.failed or flop.basis)]
    flops = sorted(
        (flop for flop in tried + waiting if is_gradable(flop.marks, flop.stakes)), key=lambda flop: flop.key
    )
    counts.subtract(flop.import_id for flop in flops if flop.failed and not flop.basis)
    return DecidingFlops(flops, counts)
