"""``leaks``."""

from functools import partial
from itertools import groupby
from typing import Annotated

import typer

from overfold.cli.imported import Hero, Player, Since, Site, Stakes, Until, opened, review_command
from overfold.cli.options import takes
from overfold.cli.output import Json, asked, console, heading, report, table
from overfold.leaks import report as reports
from overfold.leaks.rows import likely
from overfold.leaks.spots import RowDetail, row_detail
from overfold.players.scope import PlayerQuestion, unusual_scope
from overfold.text.commands import command
from overfold.text.display import frequency, rough_bb

app = typer.Typer()

_SHOWN = 20


@app.command()
def leaks(
    context: typer.Context,
    player: Player = "",
    hero: Hero = "",
    site: Site = "",
    stakes: Stakes = "",
    since: Since = "",
    until: Until = "",
    rows: Annotated[bool, typer.Option("--rows", help="Also every frequency beside the solver's.")] = False,
    change: Annotated[str, takes("KEY", "Show the hands behind one change or row.")] = "",
    json: Json = False,
) -> None:
    """The three changes that would gain most, from the graded hands."""
    question = asked(PlayerQuestion, context)
    if change:
        report(row_detail(opened(), question, change), partial(_show_detail, question), json_wanted=json)
    else:
        report(reports.leaks(opened(), question), partial(_show_leaks, question, rows), json_wanted=json)


def _show_leaks(question: PlayerQuestion, rows: bool, found: reports.Leaks) -> None:
    def hint(words: str, name: str, **options: str) -> None:
        console.print(f"   {words}: {command(name, **question.whose | options)}", style="dim", soft_wrap=True)

    covered = found.coverage
    answer = "What to change:" if found.changes else covered.without_changes
    console.print(f"{unusual_scope(found.scope)} {answer}".strip(), style="bold")
    for number, change in enumerate(found.changes, 1):
        console.print(f"\n{number}. {change.title}.", style="bold")
        console.print(f"   {change.brief}")
        if change.advice:
            console.print(f"   {change.advice}")
        if change.trend:
            console.print(f"   {change.trend.text}", style="dim")
        hint("Hands", "leaks", change=change.key)
        hint("Drill", "train", change=change.key)
    if found.no_more:
        console.print(f"\n{found.no_more}")
    for change in found.improved:
        console.print(f"\n{change.title}. {change.trend.text if change.trend else ''}")
    if found.read:
        console.print(f"\n{found.read.sentence}")
        hint("Drill", "train", **found.read.drill, player="")
    for text, street in ((covered.before_flop, "preflop"), (covered.after_flop, "")):
        if text:
            console.print(f"\n{text}")
            hint("Grade it", "review --all", street=street)
    if rows:
        _show_rows(found)
    elif found.rows:
        console.print(f"\nEvery frequency: {command('leaks --rows', **question.whose)}", style="dim")


def _show_rows(found: reports.Leaks) -> None:
    if found.rows:
        heading(found.rows_apart)
    for group, rows in groupby(found.rows, lambda row: row.group):
        cells = [
            (
                row.label,
                row.verdict,
                f"{row.decisions:,}",
                frequency(row.frequency),
                likely(row.interval),
                frequency(row.equilibrium),
                row.rate,
            )
            for row in rows
        ]
        console.print()
        table([group, "", "Spots", "You", "Likely", "Solver", "bb/100"], cells, labels=2)
    console.print(f"{reports.METHOD} --json gives each row's key.", style="dim")
    if found.pool_rows:
        heading("The pool")
        theirs = [
            (
                f"{row.group}: {row.label}",
                row.verdict,
                f"{row.decisions:,}",
                frequency(row.frequency),
                likely(row.interval),
                frequency(row.equilibrium),
            )
            for row in found.pool_rows
        ]
        table(["", "", "Spots", "They", "Likely", "Solver"], theirs, labels=2)
        console.print(reports.POOL_METHOD, style="dim")


def _show_held(found: RowDetail) -> None:
    """A cell's frequencies mix seats and raisers, so they can hide the faults that a change is about."""
    held = [each for each in (found.holdings or found.grid).items() if each[1].cost_bb][:_SHOWN]
    by_faults = found.cure and not found.holdings
    rows = []
    for name, each in held:
        figures = [f"{each.faults:,}"] if by_faults else map(frequency, (each.frequency, each.equilibrium))
        rows.append([name, each.better or "", f"{each.decisions:,}", *figures, rough_bb(each.cost_bb)])
    columns = ["Wrong"] if by_faults else ["You", "Solver"]
    table(["", "Better", "Spots", *columns, "Cost"], rows, labels=2)


def _show_detail(question: PlayerQuestion, found: RowDetail) -> None:
    row = found.row
    figures = f"you {found.verb} {frequency(row.frequency)}, the solver {frequency(row.equilibrium)}"
    console.print(f"{found.title}: {figures}. {found.advice}".rstrip(), style="bold")
    console.print(f"{found.words} {unusual_scope(found.scope)}".strip())
    if found.faults:
        console.print()
        _show_held(found)
    if not found.hands:
        return
    heading("The costliest hands")
    for fault in found.hands[:_SHOWN]:
        hand = fault.hand
        board = f" on {hand.board}" if row.street != "preflop" else ""
        console.print(
            f"{hand.id}  {hand.seat} {hand.cards}{board}: {hand.action.get(row.street, '')}. " + fault.words
        )
    console.print(f"Review one: {review_command(found.hands[0].hand)}", style="dim", soft_wrap=True)
    console.print(f"Drill: {command('train', **question.whose, change=row.key)}", style="dim", soft_wrap=True)
