"""How large a table's tree is, told before it is built."""

import math
from dataclasses import dataclass

from overfold.errors import InputError
from overfold.preflop.moments import Moment
from overfold.preflop.offers import offer_at
from overfold.preflop.table import PreflopTable
from overfold.preflop.tree import count_decisions
from overfold.system.resources import free_memory
from overfold.text.display import counted, size_in_bytes

MOST_DECISIONS = 120_000
_BYTES_A_DECISION = 30_000


@dataclass(frozen=True)
class TableSize:
    decisions: int
    """An estimate, if there are more than some hundreds."""
    memory: int
    """In bytes."""


def size_of(table: PreflopTable, moment: Moment | None = None) -> TableSize:
    """Of the whole tree, or of what follows a moment."""
    decisions = count_decisions(moment or Moment(table.start), offer_at(table))
    return TableSize(decisions, decisions * _BYTES_A_DECISION)


def check_size(table: PreflopTable, moment: Moment | None = None) -> TableSize:
    size, free = size_of(table, moment), free_memory()
    if size.decisions > MOST_DECISIONS or size.memory > free:
        limit = (
            f"the limit is {MOST_DECISIONS:,}" if size.memory <= free else f"{size_in_bytes(free)} is free"
        )
        raise InputError(
            "table",
            f"is too large: about {counted(1000 * math.ceil(size.decisions / 1000), 'decision')}, which need "
            f"{size_in_bytes(size.memory)}, and {limit}. Take out a size, the limps or the cold calls",
        )
    return size
