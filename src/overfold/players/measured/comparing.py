"""A player's measured range beside the Pluribus table's."""

from collections import Counter
from dataclasses import dataclass

from overfold.cards.grid import CELL_NAMES
from overfold.kernels.arrays import Floats
from overfold.players import evidence
from overfold.players.measured.fitting import DEALT
from overfold.players.measured.lines import Line, outline
from overfold.players.measured.models import Model, pluribus
from overfold.text.display import percent

CAUTION = (
    "These are differences, not mistakes. The Pluribus table was a bot and professionals, with no rake; "
    "other games call for other ranges."
)
_NAMED, _LEAST_GAP, _SURPRISE = 6, 0.25, 0.02


@dataclass(frozen=True)
class Comparison:
    theirs: Floats
    """By cell, the player's chance of the line."""
    table: Floats
    label: str
    table_label: str
    summary: str
    differences: list[str]
    """The largest that the player's own counts bear out, in starting hands whose cards are always known."""


def compare(model: Model, line: Line) -> Comparison:
    theirs, table = model.chances(line), pluribus().chances(line)
    chances, taken = Counter[str](), Counter[str]()
    for (own, cell, biased), count in model.seen.items():
        if cell and not biased and outline(own)[: len(outline(line)) - 1] == outline(line)[:-1]:
            chances[cell] += count
            taken[cell] += count * (outline(own[: len(line)]) == outline(line))
    # Of the last action alone, given those before it.
    own_last, table_last = (each.chances(line[-1:]).tolist() for each in (model, pluribus()))
    found = []
    for name, fitted, usual, dealt in zip(CELL_NAMES, own_last, table_last, DEALT, strict=True):
        hits, tries, gap = taken[name], chances[name], fitted - usual
        if (
            abs(gap) >= _LEAST_GAP
            and gap * (hits - usual * tries) > 0
            and evidence.surprise(hits, tries, usual) <= _SURPRISE
        ):
            times, share = f"{hits} of {tries} time{'s' * (tries > 1)}", percent(round(usual, 2), 0)
            found.append((abs(gap) * dealt, f"{name}: {times}, where the table does so {share} of the time."))
    own_share, table_share = (percent(float(each @ DEALT)) for each in (theirs, table))
    return Comparison(
        theirs,
        table,
        model.range_for(line).label,
        pluribus().range_for(line).label,
        f"This range holds {own_share} of all hands, and the table's {table_share}.",
        [text for _, text in sorted(found, reverse=True)[:_NAMED]],
    )
