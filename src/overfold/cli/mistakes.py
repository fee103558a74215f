"""``mistakes``."""

import typer

from overfold.cli.imported import Hero, Player, Since, Site, Stakes, Until, opened
from overfold.cli.output import Json, asked, console, heading, report, table
from overfold.mistakes import totals
from overfold.players.scope import PlayerQuestion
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
    report(totals.mistakes(opened(), asked(PlayerQuestion, context)), _show_mistakes, json_wanted=json)


def _show_mistakes(found: totals.Mistakes) -> None:
    if not found.coverage.graded:
        start = " Start with: overfold review --all" if found.coverage.waiting else ""
        console.print(f"{found.scope} {found.coverage.words}{start}")
        return
    lost, depends = (chips(round(each, 1)) for each in (found.lost_bb, found.range_dependent_bb))
    per_100 = chips(round(found.bb_per_100, 2))
    console.print(
        f"{found.scope} At least {per_100} bb/100 lost after the flop: {lost} bb in {found.coverage.hands:,} hands.",
        style="bold",
    )
    if found.range_dependent_bb:
        console.print(f"Of that, {depends} bb depends on the range.")
    console.print(found.coverage.words)
    heading("Patterns")
    for text in found.patterns or [
        "The grades so far support none. The totals below can be a few large pots."
    ]:
        console.print(f"- {text}")
    rows = [
        (
            row.group,
            f"{row.decisions:,}",
            f"{row.mistakes:,}",
            chips(round(row.lost_bb, 1)),
            chips(round(row.bb_per_100, 2)),
        )
        for row in found.rows
    ]
    table(["", "Decisions", "Mistakes", "Lost, bb", "Per 100"], rows)
    heading("The costliest hands")
    for hand in found.costliest:
        console.print(
            f"{hand.id}  {hand.cards} on {hand.board}, {chips(round(hand.ev_loss_bb or 0, 2))} bb in all. {hand.worst}"
        )
    console.print(f"{totals.CAUTION} Drill them: overfold train --mistakes", style="dim")
