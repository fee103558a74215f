"""``review``."""

from pathlib import Path
from typing import Annotated

import typer

from overfold.cli.output import Json, console, heading, progress_bar, report, stopping
from overfold.cli.ranges import look_up
from overfold.errors import InputError
from overfold.histories.sources import Sources
from overfold.review import finding, grades
from overfold.review.story import Step
from overfold.strategy.scale import RIGHT
from overfold.text.display import percent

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
        str, typer.Option("--oop-range", "--oop", metavar="RANGE", help="In place of the assumed one.")
    ] = "",
    ip_range: Annotated[
        str, typer.Option("--ip-range", "--ip", metavar="RANGE", help="In place of the assumed one.")
    ] = "",
    presets: Annotated[
        bool, typer.Option("--presets", help="Assume the presets, and not measured ranges.")
    ] = False,
    effort: Annotated[
        int, typer.Option(metavar="N", help="1 or 2: solve further, on fuller trees and with less noise.")
    ] = 0,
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
        result = grades.review(
            played, player, ranges, effort=effort, presets=presets, progress=show, stop=stop
        )
    report(result, _show, json_wanted=json)


def _show(result: grades.Review) -> None:
    console.print(
        f"{result.site} hand {result.hand}: {result.player} with {result.cards or 'unknown cards'}",
        style="bold",
    )
    if result.heads_up and result.range_labels:
        assumed = (f"{name}: {text}" for name, text in zip(result.heads_up, result.range_labels, strict=True))
        console.print(f"Ranges assumed. {'; '.join(assumed)}", style="dim")
    decisions, street = {decision.step: decision for decision in result.decisions}, ""
    for at, step in enumerate(result.steps):
        if step.street != street:
            street = step.street
            heading(
                f"{street.capitalize()} {result.boards[street]}, pot {result.in_blinds(step.pot)}".replace(
                    " ,", ","
                )
            )
        amount = f" {'to ' * (step.action == 'raise')}{result.in_blinds(step.amount)}" if step.amount else ""
        console.print(f"{step.seat:4}{step.player} {step.action}s{amount}{_figures(step)}")
        if decision := decisions.get(at):
            _show_decision(result, decision)
    if result.graded:
        heading(f"EV lost: {result.total}")
    if len(result.graded) < len(result.decisions) and result.further_effort is not None:
        console.print(f"To solve further, run this again with --effort {result.further_effort}.", style="dim")


def _figures(step: Step) -> str:
    if step.price is None or step.mdf is None or step.defend_each is None:
        return ""
    each = f", {percent(step.defend_each, 0)} each" if step.defend_each < step.mdf - 0.001 else ""
    return f"   (price {percent(step.price, 0)}, MDF {percent(step.mdf, 0)}{each})"


def _show_decision(result: grades.Review, decision: grades.Decision) -> None:
    if decision.options and decision.labels:
        console.print(
            f"    {decision.headline}.", style="bold green" if decision.grade in RIGHT else "bold red"
        )
        options = (
            f"{decision.labels[each.action]}: {percent(round(each.frequency, 3), 0)}, EV {result.in_blinds(each.ev)}"
            for each in decision.options
        )
        console.print(f"    {'; '.join(options)}\n    {decision.why}", style="dim", soft_wrap=True)
    elif decision.doubt:
        console.print("    No grade: cannot tell.", style="bold")
    if decision.doubt:
        console.print(f"    {decision.doubt}", style="dim", soft_wrap=True)
