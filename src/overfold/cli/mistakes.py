"""``mistakes``."""

from functools import partial
from itertools import groupby

import typer

from overfold.cli.imported import Hero, Player, Since, Site, Stakes, Until, opened
from overfold.cli.output import Json, asked, console, heading, report, table
from overfold.mistakes import totals
from overfold.players.scope import PlayerQuestion, unusual_scope
from overfold.text.commands import command

app = typer.Typer()


@app.command()
def mistakes(
    context: typer.Context,
    player: Player = "",
    hero: Hero = "",
    site: Site = "",
    stakes: Stakes = "",
    since: Since = "",
    until: Until = "",
    json: Json = False,
) -> None:
    """What the grades of review --all add up to: where the EV went, and the costliest hands."""
    question = asked(PlayerQuestion, context)
    report(totals.mistakes(opened(), question), partial(_show_mistakes, question), json_wanted=json)


def _show_mistakes(question: PlayerQuestion, found: totals.Mistakes) -> None:
    console.print(f"{unusual_scope(found.scope)} {found.answer}".strip(), style="bold")
    if found.preflop:
        heading("Before the flop")
        console.print(found.preflop.words)
        console.print(f"What to change: {command('leaks', **question.whose)}", soft_wrap=True)
    heading("After the flop")
    if found.coverage.graded:
        _show_after_flop(question, found)
    else:
        console.print(found.coverage.words)
        if found.coverage.waiting:
            console.print(f"Start with: {command('review --all', **question.whose)}", soft_wrap=True)
    if found.costliest:
        heading("The costliest hands, on any street")
        for hand in found.costliest:
            board = f" on {hand.board}" if hand.board else ""
            console.print(f"{hand.id}  {hand.cards}{board}: {hand.loss}. {hand.worst}")
        drill = command("train --mistakes", **question.whose)
        console.print(f"{totals.CAUTION} Drill them: {drill}", style="dim")


def _show_after_flop(question: PlayerQuestion, found: totals.Mistakes) -> None:
    for text in (found.certainty, found.sums, found.coverage.words):
        console.print(text)
    if found.coverage.has_work_left:
        console.print(f"Go on with: {command('review --all', **question.whose)}", soft_wrap=True)
    if found.coverage.withheld_decisions:
        console.print(
            f"The least sure grades: {command('hands --sort doubt', **question.whose)}", soft_wrap=True
        )
    heading("Patterns after the flop")
    for text in found.patterns or [found.without_patterns]:
        console.print(f"- {text}")
    rates = ["Per 100", "Likely"] if found.interval else []
    for by, rows in groupby(found.rows, lambda row: row.by):
        console.print()
        table([f"By {by}", *rates, "Decisions", "Mistakes", "Lost, bb"], map(_cells, rows))


def _cells(row: totals.LossRow) -> list[str]:
    rates = [row.rate, row.likely] if row.interval else []
    return [row.group, *rates, f"{row.decisions:,}", f"{row.mistakes:,}", row.lost]
