"""``review``."""

from pathlib import Path
from typing import Annotated

import typer

from overfold.cli.output import Json, console, heading, progress_bar, report, stopping
from overfold.cli.ranges import look_up
from overfold.errors import InputError
from overfold.histories.sources import Sources
from overfold.review import finding, grades
from overfold.strategy.scale import RIGHT
from overfold.text.display import chips, percent, signed

app = typer.Typer()


@app.command()
def review(
    file: Annotated[
        Path | None, typer.Argument(help="A hand history. Leave it out to review an imported hand.")
    ] = None,
    hand: Annotated[
        str, typer.Option(metavar="ID", help="By default the first that you played after the flop.")
    ] = "",
    player: Annotated[str, typer.Option(metavar="NAME", help="By default the hero.")] = "",
    site: Annotated[str, typer.Option(metavar="NAME", help="If two imported hands have that id.")] = "",
    oop_range: Annotated[
        str, typer.Option("--oop-range", "--oop", metavar="RANGE", help="In place of the preset.")
    ] = "",
    ip_range: Annotated[
        str, typer.Option("--ip-range", "--ip", metavar="RANGE", help="In place of the preset.")
    ] = "",
    json: Json = False,
) -> None:
    """Replay one hand with the price and MDF at every bet, solve it, and grade your decisions."""
    if not file and not hand:
        raise InputError("file", "give a hand history, or --hand with the id of an imported hand")
    played = (
        finding.hand_in(Sources([file]), hand, player, field="file")
        if file
        else finding.imported_hand(hand, site)
    )
    ranges = [
        text and look_up(field, text) for field, text in (("oop_range", oop_range), ("ip_range", ip_range))
    ]
    with stopping() as stop, progress_bar() as show:
        result = grades.review(played, player, ranges, progress=show, stop=stop)
    report(result, _show, json_wanted=json)


def _show(result: grades.Review) -> None:
    console.print(
        f"{result.site} hand {result.hand}: {result.player} with {result.cards or 'unknown cards'}",
        style="bold",
    )
    if result.heads_up and result.ranges:
        assumed = (f"{name}: {text[:60]}" for name, text in zip(result.heads_up, result.ranges, strict=True))
        console.print(f"Ranges assumed. {'; '.join(assumed)}", style="dim")
    decisions, street = {decision.step: decision for decision in result.decisions}, ""
    for at, step in enumerate(result.steps):
        if step.street != street:
            street = step.street
            heading(
                f"{street.capitalize()} {result.boards[street]}, pot {chips(step.pot)}".replace(" ,", ",")
            )
        figures = (
            ""
            if step.price is None or step.mdf is None
            else f"   (price {percent(step.price, 0)}, MDF {percent(step.mdf, 0)})"
        )
        amount = f" {'to ' * (step.action == 'raise')}{chips(step.amount)}" if step.amount else ""
        console.print(f"{step.seat:4}{step.player} {step.action}s{amount}{figures}")
        if (decision := decisions.get(at)) and decision.options:
            console.print(
                f"    {decision.headline}{f' ({result.in_blinds(decision.ev_loss)})' if decision.ev_loss else ''}.",
                style="bold green" if decision.grade in RIGHT else "bold red",
            )
            options = (
                f"{each.action} {percent(round(each.frequency, 3), 0)} (EV {signed(round(each.ev, 3))})"
                for each in decision.options
            )
            console.print(f"    {', '.join(options)}\n    {decision.why}", style="dim", soft_wrap=True)
    if any(decision.grade for decision in result.decisions):
        heading(f"EV lost: {result.in_blinds(result.lost)}")
        console.print(
            f"Other amounts are in the hand's money; the big blind is {chips(result.big_blind)}.", style="dim"
        )
