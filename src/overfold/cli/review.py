"""``review``."""

from collections.abc import Sequence
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from overfold.cli.imported import Hero, Since, Stakes, Until, opened
from overfold.cli.output import Json, asked, console, heading, progress_bar, report, stopping
from overfold.cli.prizes import PrizeList, WholeField, take_prizes, with_prize_notes
from overfold.cli.ranges import CommandRanges
from overfold.errors import InputError
from overfold.histories.sources import Sources
from overfold.mistakes import after_import, whole_hand
from overfold.mistakes.batch import BatchQuestion, BatchReport, review_all
from overfold.review import finding
from overfold.review.reports import Decision, Review
from overfold.review.story import StoryStep
from overfold.strategy.grading import Option
from overfold.strategy.scale import RIGHT
from overfold.system.processes import give_way
from overfold.text.commands import command
from overfold.text.display import counted, duration, frequency, percent

app = typer.Typer()


@app.command()
def review(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A hand history. Leave it out to review an imported hand.")
    ] = None,
    hand: Annotated[
        str, typer.Option(metavar="ID", help="By default the first that you played after the flop.")
    ] = "",
    player: Annotated[str, typer.Option(metavar="NAME", help="By default the hero.")] = "",
    site: Annotated[str, typer.Option(metavar="NAME", help="If two imported hands have that id.")] = "",
    oop_range: Annotated[
        str, typer.Option("--oop", metavar="RANGE", help="In place of the assumed one.")
    ] = "",
    ip_range: Annotated[str, typer.Option("--ip", metavar="RANGE", help="In place of the assumed one.")] = "",
    presets: Annotated[
        bool, typer.Option("--presets", help="Assume the presets, and not measured ranges.")
    ] = False,
    effort: Annotated[
        int, typer.Option(metavar="N", help="1 or 2: solve further, on fuller trees and with less noise.")
    ] = 0,
    prizes: PrizeList = "",
    whole_field: WholeField = False,
    every: Annotated[bool, typer.Option("--all", help="Grade and store all your imported hands.")] = False,
    limit: Annotated[str, typer.Option(metavar="N", help="With --all: stop after so many.")] = "",
    street: Annotated[str, typer.Option(metavar="NAME", help="With --all: only preflop, or postflop.")] = "",
    background: Annotated[bool, typer.Option("--background", hidden=True)] = False,
    hero: Hero = "",
    stakes: Stakes = "",
    since: Since = "",
    until: Until = "",
    workers: Annotated[int | None, typer.Option(metavar="N", help="With --all: the cores to use.")] = None,
    cluster: Annotated[str, typer.Option(metavar="ADDRESS", help="With --all: a Dask scheduler.")] = "",
    json: Json = False,
) -> None:
    """Replay one hand with the price and MDF at every bet, and grade your decisions from the deal on."""
    for_one = ("file", "hand", "oop_range", "ip_range", "effort", "presets", "prizes", "whole_field")
    for_all = ("limit", "street", "hero", "stakes", "since", "until", "workers", "cluster")
    for field in for_one if every else for_all:
        if context.params[field]:
            raise InputError(
                field, "is for one hand, so it does not go with --all" if every else "needs --all"
            )
    if background:
        give_way()
    database = opened()
    if every:
        question = asked(BatchQuestion, context)
        with stopping() as stop, progress_bar() as show:
            done = review_all(database, question, cluster=cluster, workers=workers, progress=show, stop=stop)
        report(done, partial(_show_batch, question), json_wanted=json)
        return
    if not file and not hand:
        raise InputError("file", "give a hand history, or --hand with the id of an imported hand")
    played = (
        finding.hand_in(Sources([file]), hand, player, field="file")
        if file
        else finding.imported_hand(database, hand, site, player)
    )
    look_up = CommandRanges(database).look_up
    ranges = [oop_range and look_up("oop_range", oop_range), ip_range and look_up("ip_range", ip_range)]
    take_prizes(database, played, prizes, whole_field=whole_field)
    if prizes:
        after_import.start_apart(database)
    with stopping() as stop, progress_bar() as show:
        result = whole_hand.review(
            database, played, player, ranges, effort=effort, presets=presets, progress=show, stop=stop
        )
    report(with_prize_notes(database, played, result), _show, json_wanted=json)


def _show_batch(question: BatchQuestion, done: BatchReport) -> None:
    if done.preflop and question.street != "preflop":
        console.print(f"{counted(done.preflop, 'hand')} graded before the flop. After it:")
    console.print(
        f"{counted(done.reviewed, 'hand')} graded in {duration(done.seconds)}; {done.left:,} left.",
        style="bold",
    )
    for hand in done.failed:
        console.print(f"Hand {hand.id} failed. {hand.reason}", soft_wrap=True)
    if done.left:
        console.print("Run it again to go on.", end=" ")
    console.print(f"See what to change: {command('leaks', **question.whose)}", soft_wrap=True)


def _show(result: Review) -> None:
    console.print(
        f"{result.site} hand {result.hand}: {result.player} with {result.cards or 'unknown cards'}",
        style="bold",
    )
    if result.heads_up and result.range_labels:
        assumed = (f"{name}: {text}" for name, text in zip(result.heads_up, result.range_labels, strict=True))
        console.print(f"Ranges assumed. {'; '.join(assumed)}", style="dim")
    if result.rake.takes_any:
        console.print(f"Rake: {result.rake.in_words(result.in_blinds)}", style="dim")
    decisions, street = {decision.step: decision for decision in result.decisions}, ""
    for at, step in enumerate(result.steps):
        if step.street != street:
            street = step.street
            heading(
                f"{street.capitalize()} {result.boards[street]}, pot {result.in_blinds(step.pot)}".replace(
                    " ,", ","
                )
            )
        verb = "raises to" if step.action == "raise" else f"{step.action}s"
        amount = f" {result.in_blinds(step.amount)}" if step.amount else ""
        console.print(f"{step.seat:3} {step.player} {verb}{amount}{_figures(result, step)}")
        if decision := decisions.get(at):
            _show_decision(result, decision)
    if result.graded:
        heading(f"EV lost: {result.total}")
    if len(result.graded) < len(result.decisions) and result.further_effort is not None:
        console.print(f"To solve further, run this again with --effort {result.further_effort}.", style="dim")


def _figures(result: Review, step: StoryStep) -> str:
    if step.price is None or step.mdf is None or step.defend_each is None:
        return ""
    each = f", {percent(step.defend_each, 0)} each" if step.defend_each < step.mdf - 0.001 else ""
    unit = "in chips: " if result.prizes else ""
    return f"   ({unit}price {percent(step.price, 0)}, MDF {percent(step.mdf, 0)}{each})"


def _show_decision(result: Review, decision: Decision) -> None:
    def show(title: str, options: Sequence[Option] | None) -> None:
        if options and (labels := decision.labels):
            figures = (
                f"{labels[each.action]}: {frequency(each.frequency)}, EV {result.worth(decision, each.ev)}"
                for each in options
            )
            console.print(f"    {title}{'; '.join(figures)}", style="dim", soft_wrap=True)

    if not decision.labels:
        return
    colour = "green" if decision.grade in RIGHT else "red"
    console.print(
        f"    {decision.headline or 'Cannot tell'}.", style=f"bold {colour}" if decision.grade else "bold"
    )
    covered = [each for each in decision.options or [] if not each.beyond_read]
    show("Against the read, " if decision.equilibrium else "", covered)
    show("At equilibrium, ", decision.equilibrium)
    for text in filter(None, (decision.why, decision.doubt, decision.second_opinion)):
        console.print(f"    {text}", style="dim", soft_wrap=True)
    if decision.solved_as:
        console.print(f"    Solved as: {decision.solved_as}.", style="dim", soft_wrap=True)
