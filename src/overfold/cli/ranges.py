"""``range``, ``ranges``, ``equity``, ``defend`` and ``bluff``."""

import os
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from rich.text import Text

from overfold.calculator import ranges as questions
from overfold.calculator.ranges import DefenceReport, RangesQuestion
from overfold.calculator.surveyed import SCOPE
from overfold.cards.deck import read_board
from overfold.cards.presets import CAVEAT
from overfold.cards.ranges import Range, weights_on
from overfold.cli.grids import show_classes, show_grid
from overfold.cli.imported import opened
from overfold.cli.options import takes
from overfold.cli.output import Csv, Json, asked, console, figures, heading, note, report, table, write_file
from overfold.equity.bluffs import Bluffs
from overfold.equity.defence import Defence
from overfold.equity.pairing import RangeEquity
from overfold.range_names import NamedRanges, RangeNames
from overfold.store.ranges import delete_range
from overfold.system.files import read_text
from overfold.text.display import CALL, FOLD, chips, combos, percent, signed

app = typer.Typer()

_RANGE = (
    "Range text, a preset, a solved line such as '6max: fold, raise 2.5', "
    "a measured range such as pool_btn_open, a saved name, or @FILE."
)
Board = Annotated[str, typer.Option(metavar="CARDS", help="Such as QsQh3d.", show_default=False)]
Mine = Annotated[str, typer.Option("--range", metavar="RANGE", help=f"Your range. {_RANGE}")]
Pot = Annotated[str, takes("AMOUNT", "The pot before the bet.")]
Size = Annotated[str, takes("AMOUNT", "The bet: 66, 66%, 2/3.")]
RakeRate = Annotated[str, takes("SHARE", "The rake, such as 5%.")]
RakeCap = Annotated[str, takes("AMOUNT", "The most that is raked.")]
RakeFee = Annotated[str, typer.Option(metavar="AMOUNT", help="A flat fee beside the rake.")]
RakeFeeFrom = Annotated[str, typer.Option(metavar="AMOUNT", help="The smallest pot that pays the fee.")]


@dataclass(frozen=True)
class CommandRanges(RangeNames):
    """On the command line a range may also be a file: ``@path``, or a plain path with a dot or a slash."""

    files: bool = True

    def look_up(self, field: str, text: str) -> str:
        if text.startswith("@"):
            return read_text(field, Path(text[1:]).expanduser())
        is_file = {".", "/", "\\"} & set(text) and os.path.isfile(text)  # noqa: PTH113
        if is_file or text.lower().endswith((".txt", ".rng", ".json")):
            return read_text(field, Path(text))
        found = self.find(field, text)
        if found and found.label:
            note(f"{text} is {found.label}.")
        return found.text if found else text


def range_names() -> CommandRanges:
    return CommandRanges(opened())


@app.command("range")
def one_range(
    text: Annotated[str, typer.Argument(help=_RANGE)],
    board: Board = "",
    save: Annotated[str, takes("NAME", "Keep the range under this name.")] = "",
    replace: Annotated[bool, typer.Option("--replace", help="Let --save replace a saved range.")] = False,
    json: Json = False,
) -> None:
    """Read a range, draw it, and print it as compact text."""
    names = range_names()
    result = questions.describe(RangesQuestion(range=text, board=board), names.look_up)
    if save:
        names.save(save, Range(names.look_up("range", text)), replace=replace)
        note(f"Saved as {save}.")
    report(result, _show_range, json_wanted=json)


@app.command()
def ranges(
    delete: Annotated[str, takes("NAME", "Delete this saved range.")] = "",
    json: Json = False,
) -> None:
    """List the presets and your saved ranges."""
    names = range_names()
    if delete:
        delete_range(names.database, delete)
    report(names.listed(), _show_names, json_wanted=json)
    note(CAVEAT)


@app.command()
def equity(
    first: Annotated[str, typer.Argument(metavar="RANGE", help=_RANGE)],
    second: Annotated[str, typer.Argument(metavar="VS", help="The other range.")],
    board: Board = "",
    csv: Csv = None,
    json: Json = False,
) -> None:
    """Exact equity of one range against another, preflop or on a board."""
    result = questions.compare(RangesQuestion(range=first, vs=second, board=board), range_names().look_up)
    write_file("csv", csv, lambda: questions.combos_csv(result))
    report(result, _show_equity, json_wanted=json)


@app.command()
def defend(
    context: typer.Context,
    board: Board,
    range: Mine,
    vs: Annotated[str, takes("RANGE", "The range that bets.")],
    pot: Pot,
    bet: Size,
    players: Annotated[str, takes("N", "Players in the pot, bettor included.")] = "",
    rake: RakeRate = "",
    rake_cap: RakeCap = "",
    rake_fee: RakeFee = "",
    rake_fee_from: RakeFeeFrom = "",
    csv: Csv = None,
    json: Json = False,
) -> None:
    """Which hands to defend against a bet."""
    result = questions.defend(asked(RangesQuestion, context), range_names().look_up)
    write_file("csv", csv, lambda: questions.combos_csv(result))
    report(result, _show_defence, json_wanted=json)


@app.command()
def bluff(
    context: typer.Context,
    board: Board,
    range: Mine,
    vs: Annotated[str, takes("RANGE", "The range that faces the bet.")],
    pot: Pot,
    bet: Size,
    value: Annotated[str, takes("RANGE", "Your value hands; by default, by equity.")] = "",
    calls: Annotated[str, takes("RANGE", "Their calls; by default, their top MDF.")] = "",
    rake: RakeRate = "",
    rake_cap: RakeCap = "",
    rake_fee: RakeFee = "",
    rake_fee_from: RakeFeeFrom = "",
    csv: Csv = None,
    json: Json = False,
) -> None:
    """How many bluffs a bet allows, and which hands make the best ones."""
    result = questions.bluff(asked(RangesQuestion, context), range_names().look_up)
    write_file("csv", csv, lambda: questions.combos_csv(result))
    report(result, _show_bluffs, json_wanted=json)


def _show_range(result: questions.RangeReport) -> None:
    console.print(combos(result.combos), style="bold")
    show_grid({"call": weights_on("range", Range(result.text))}, read_board(result.board, preflop=True))
    if result.classes:
        rows = [(row.name, chips(row.combos), percent(row.combos / result.combos)) for row in result.classes]
        table(["Hand class", "Combos", "Share"], rows)
        console.print()
    print(result.text)


def _show_names(groups: NamedRanges) -> None:
    heading("Presets")
    rows = [
        (name, "solved" if name in groups.lines else "model-written", chips(Range(text).combos))
        for name, text in groups.presets.items()
    ]
    table(["Name", "Source", "Combos"], rows, labels=2)
    if groups.saved:
        heading("Saved")
        table(["Name", "Combos"], [(name, chips(Range(text).combos)) for name, text in groups.saved.items()])


def _show_equity(result: RangeEquity) -> None:
    first, second = map(percent, result.equity)
    where = f"on {result.board}" if result.board else "preflop"
    console.print(f"{first} against {second}, {where}", style="bold")
    if len(result.ranges[0]) > 16:
        show_grid(questions.parts_of(result), read_board(result.board, preflop=True))
    else:
        rows = [(row.cards, row.hand_class, percent(row.equity)) for row in result.ranges[0]]
        table(["Combo", "Hand", "Equity"], rows, labels=2)


def _show_defence(result: DefenceReport) -> None:
    last = result.last_defender
    hand = f"{last.cards} ({last.hand_class}; {percent(last.equity)} equity)"
    console.print(
        f"{result.line} keeps the top {percent(result.defended_share)}, down to {hand}. "
        f"A call needs {percent(result.price)}.",
        style="bold",
    )
    console.print(result.summary)
    if result.surveyed:
        heading("What the solver keeps against a flop continuation bet")
        figures(row.keeping for row in result.surveyed)
        console.print(SCOPE, style="dim")
    show_grid(questions.parts_of(result), read_board(result.board))
    show_classes(result.classes)
    _show_curve(result)
    heading("Defend")
    print(result.defend_range)


def _show_curve(result: Defence) -> None:
    """Equity along the range in 60 steps, with the folds in their colour and the price as a dotted line."""
    rows = sorted(result.combos, key=lambda row: -row.equity)
    edges = np.cumsum([row.weight for row in rows])
    steps = [rows[index] for index in np.searchsorted(edges, (np.arange(60) + 0.5) / 60 * edges[-1])]
    heading("Your range by equity")
    for tenth in range(9, -1, -1):
        priced, line = tenth == int(10 * result.price), Text(f"{10 * tenth + 10:3}% ")
        for row in steps:
            mark, colour = ("█", CALL) if row.defend >= 0.5 else ("░", FOLD)
            line.append(
                *((mark, colour) if row.equity > (tenth + 0.5) / 10 else ("·" if priced else " ", ""))
            )
        console.print(line + (f" price {percent(result.price)}" if priced else ""))


def _show_bluffs(result: Bluffs) -> None:
    console.print(
        f"Value: {combos(result.value_combos)}. Bluffs allowed: {combos(result.bluffs_allowed)}. {result.mix}",
        style="bold",
    )
    show_grid(questions.parts_of(result), read_board(result.board))
    show_classes(result.classes)
    if best := [row for row in result.combos if row.role == "bluff"][:12]:
        heading("The best bluffs; gain is in chips, over checking down")
        rows = []
        for row in best:
            shares = map(percent, (row.showdown, row.equity_called, row.calls_blocked, row.folds_blocked))
            rows.append((row.cards, row.hand_class, *shares, signed(row.gain)))
        titles = "Showdown\nnow", "Equity\ncalled", "Blocks\ncalls", "Blocks\nfolds"
        table(["Combo", "Hand", *titles, "Gain"], rows, labels=2)
    console.print(f"\n{result.summary}")
    for title, text in (("Value", result.value_range), ("Bluffs", result.bluff_range)):
        if text:
            heading(title)
            print(text)
