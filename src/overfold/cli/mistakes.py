"""``mistakes``."""

from functools import partial

import typer

from overfold.cli.imported import Hero, Player, Since, Site, Stakes, Until, opened
from overfold.cli.output import Json, asked, console, heading, report, table
from overfold.mistakes import totals
from overfold.players.scope import PlayerQuestion
from overfold.text.commands import command
from overfold.text.display import chips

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
    grading, drill = (command(words, **question.whose) for words in ("review --all", "train --mistakes"))
    if not found.coverage.graded:
        start = f" Start with: {grading}" if found.coverage.waiting else ""
        console.print(f"{found.scope} {found.coverage.words}{start}")
        return
    answer = (
        f"You lose {found.rate} bb/100 after the flop." if found.rate else "Cannot tell yet what you lose."
    )
    console.print(f"{found.scope} {answer}", style="bold")
    console.print(found.certainty)
    heading("Patterns")
    for text in found.patterns or [found.without_patterns]:
        console.print(f"- {text}")
    heading("The graded hands")
    for text in (found.sums, found.coverage.words):
        console.print(text)
    if found.coverage.waiting or found.coverage.stale:
        console.print(f"Go on with: {grading}", soft_wrap=True)
    if found.coverage.withheld_decisions:
        console.print(f"The most in doubt: {command('hands --sort doubt', **question.whose)}", soft_wrap=True)
    rates = ["Per 100", "Likely"] if found.interval else []
    table(["", *rates, "Decisions", "Mistakes", "Lost, bb"], [_cells(row) for row in found.rows])
    if found.costliest:
        heading("The costliest hands")
    for hand in found.costliest:
        console.print(f"{hand.id}  {hand.cards} on {hand.board}, {hand.loss} in all. {hand.worst}")
    console.print(f"{totals.CAUTION} Drill them: {drill}", style="dim")


def _cells(row: totals.LossRow) -> list[str]:
    rates = [row.rate, row.likely] if row.interval else []
    return [row.group, *rates, f"{row.decisions:,}", f"{row.mistakes:,}", chips(round(row.lost_bb, 1))]
