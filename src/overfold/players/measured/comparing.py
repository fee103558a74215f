"""A player's measured range beside the Pluribus table's."""

import functools
import re
from dataclasses import dataclass

import numpy as np

from overfold import stats
from overfold.cards.grid import CELL_NAMES
from overfold.kernels.arrays import Floats
from overfold.players.measured.choices import Choice, Choices, any_size, outline
from overfold.players.measured.fitting import DEALT
from overfold.players.measured.models import Model, pluribus
from overfold.text.display import counted, percent

CAUTION = (
    "These are differences, not mistakes. The Pluribus table was a bot and professionals, with no rake; "
    "other games call for other ranges."
)
_PATTERNS = {
    "Pairs from 99 up": r"([9TJQKA])\1",
    "Smaller pairs": r"(.)\1",
    "Suited broadways": r"[TJQKA]{2}s",
    "Other suited aces": r"A.s",
    "Suited connectors and one-gappers": r"(J9|T[98]|9[87]|8[76]|7[65]|6[54]|5[43]|43)s",
    "Other suited kings, queens and jacks": r"[KQJ].s",
    "Low suited hands": r"..s",
    "Offsuit broadways": r"[TJQKA]{2}o",
    "Other offsuit aces": r"A.o",
    "Other offsuit hands": r"..o",
}
_FIRST = np.array(
    [next(name for name, each in _PATTERNS.items() if re.fullmatch(each, cell)) for cell in CELL_NAMES]
)
FAMILIES = {name: name == _FIRST for name in _PATTERNS}
"""Each cell is in the first that fits. Single cells come too seldom to be judged."""


@dataclass(frozen=True)
class Comparison:
    theirs: Floats
    """By cell, the player's chance of the line."""
    table: Floats
    label: str
    table_label: str
    summary: str
    differences: list[str]
    """Those that the player's own counts bear out, the largest first. Only cards that are always known count."""


def compare(model: Model, line: Choices) -> Comparison:
    theirs, table = model.chances(line), pluribus().chances(line)
    tries, hits, usual = _counts(model, line)
    found = []
    for name, members in FAMILIES.items():
        count, taken = int(tries @ members), int(hits @ members)
        share = float(usual @ members) / max(count, 1)
        if stats.shows_gap(taken, count, share, stats.FALSE_ALARMS / len(FAMILIES)):
            text = f"{name}: {taken} of {counted(count, 'time')} ({percent(taken / count, 0)}), "
            text += f"where the table would {percent(share, 0)}."
            found.append((abs(taken - share * count), text))
    own_share, table_share = (percent(float(each @ DEALT), 0) for each in (theirs, table))
    return Comparison(
        theirs,
        table,
        model.frequencies_of(line).label,
        pluribus().frequencies_of(line).label,
        f"This range holds {own_share} of all hands; the Pluribus table's holds {table_share}.",
        [text for _, text in sorted(found, reverse=True)],
    )


def _counts(model: Model, line: Choices) -> Floats:
    """By cell: how often the player came to the line's last choice, made it, and the table would have made it."""
    counts, last, action = np.zeros((3, len(CELL_NAMES))), len(line) - 1, line[-1].action
    table = functools.cache(lambda situation: pluribus().chances((Choice(situation, action),)))
    for (own, cell, *not_always), count in model.seen.items():
        if (
            cell
            and not any(not_always)
            and own[last:]
            and outline((*any_size(own[:last]), Choice(own[last].situation, action))) == outline(line)
        ):
            at = CELL_NAMES.index(cell)
            counts[:, at] += count * np.array([1, own[last].action == action, table(own[last].situation)[at]])
    return counts
