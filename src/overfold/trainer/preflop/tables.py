"""The table that a drill deals at. A run knows it by a name, and never by a file."""

from pathlib import Path
from typing import NamedTuple

from overfold.errors import InputError, quoted
from overfold.preflop import cache
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.table import PreflopTable
from overfold.preflop.wording import describe_table
from overfold.system.progress import ShowProgress

DEFAULT_TABLE = "6max-high-rake"


class NamedTable(NamedTuple):
    title: str
    table: PreflopTable


def _all_in_or_fold(title: str, stacks: list[float], prizes: list[float]) -> NamedTable:
    return NamedTable(title, PreflopTable(stacks, big_blind_ante=1, prizes=prizes, all_in_or_fold=True))


QUICK_TABLES = {
    "bubble": _all_in_or_fold("The bubble: 4 left, 3 paid", [12, 24, 8, 16], [50, 30, 20]),
    "last-three": _all_in_or_fold("In the money: 3 left", [14, 8, 18], [50, 30, 20]),
    "satellite": _all_in_or_fold("A satellite: 5 left, 4 equal prizes", [10, 20, 5, 15, 12], [25] * 4),
    "heads-up-10": NamedTable("Heads-up, 10 bb, in chips", PreflopTable([10, 10], all_in_or_fold=True)),
}
"""All-in or fold. Each is solved when it is first asked for, which takes a moment."""


def listed_tables() -> dict[str, NamedTable]:
    """Those that anyone can name, by their keys."""
    return {key: NamedTable(each.title, each.table) for key, each in shipped_tables().items()} | QUICK_TABLES


def open_table(name: str, progress: ShowProgress = lambda *_: None) -> PreflopSolution:
    """By a listed table's key, or a kept solution's id."""
    if name in QUICK_TABLES:
        return cache.solved(QUICK_TABLES[name].table, progress=progress, stop=lambda: False)
    try:
        return cache.fetch(name)
    except InputError:
        listed = ", ".join(listed_tables())
        reason = f"{quoted(name)} is neither a solution that is kept here nor one of {listed}"
        raise InputError("table", reason) from None


def take_table(text: str, progress: ShowProgress) -> str:
    """The name of a table that the terminal may give as a file. That is solved if need be, and kept."""
    path = Path(text)
    if text in listed_tables() or not (path.suffix or path.is_file()):
        return text
    table, locks, origin = cache.take_in(path)
    if not origin:
        cache.solved(table, progress=progress, stop=lambda: False)
    solution = cache.at_hand(table, locks, origin)
    if not solution:
        raise InputError("table", "could not be kept in the data folder, where a run looks for it")
    return cache.name_of(solution, origin)


def basis_of(solution: PreflopSolution) -> str:
    """What the grades go by, in a sentence or two."""
    text = f"{describe_table(solution.table)}."
    if is_equilibrium(solution):
        return text
    cause = "has locks" if solution.locks else "was stopped early"
    return (
        f"{text} This solution {cause}, so it is not equilibrium. Grades go by the EVs against its strategy."
    )


def is_equilibrium(solution: PreflopSolution) -> bool:
    return not solution.locks and not solution.outcome.stopped
