"""``review``."""

from collections.abc import Sequence
from dataclasses import replace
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
from overfold.review.bounties import UNCOUNTED
from overfold.review.reports import Decision, Review
from overfold.review.summary import beside_cost, sentences, summary_of
from overfold.strategy.grading import Option
from overfold.strategy.scale import RIGHT
from overfold.system.processes import give_way
from overfold.text.commands import command
from overfold.text.display import counted, duration, frequency, listed

app = typer.Typer()
_INDENT = " " * 6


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
        int,
        typer.Option(metavar="N", help="1 or 2: solve further, with more bet sizes and for surer grades."),
    ] = 0,
    details: Annotated[
        bool, typer.Option("--details", help="Give the reasons and every option's EV, for all decisions.")
    ] = False,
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
    """Grade your decisions in one hand: which was wrong, what was better, and why."""
    for_one = (
        "file",
        "hand",
        "oop_range",
        "ip_range",
        "effort",
        "presets",
        "details",
        "prizes",
        "whole_field",
    )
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
    report(with_prize_notes(database, played, result), partial(_show, in_full=details), json_wanted=json)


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


def _show(result: Review, *, in_full: bool) -> None:
    summary, said = summary_of(result), set[str]()
    console.print(f"{summary.headline}.", style="bold", soft_wrap=True)
    if summary.rest:
        console.print(summary.rest, soft_wrap=True)
    first = summary.decision if summary.decision and summary.decision.grade not in RIGHT else None
    if first and first.labels:
        better = f" Better: {first.best}." if first.is_wrong else ""
        board = f" on {result.boards[first.street]}" if result.boards[first.street] else ""
        heading(f"With {result.cards}{board} you {result.told(result.steps[first.step], past=True)}.{better}")
        why, doubt = (" ".join(beside_cost(first, each)) for each in (first.why, first.doubt))
        _show_reasons(result, replace(first, why=why, doubt=doubt), said, in_full=in_full)
    heading(f"{result.site} hand {result.hand}: {result.player} with {result.cards or 'unknown cards'}")
    decisions, street = {decision.step: decision for decision in result.decisions}, ""
    for at, step in enumerate(result.steps):
        if step.street != street:
            street, place = step.street, f"{step.street.capitalize()} {result.boards[step.street]}"
            console.print(f"{place.strip()}, pot {result.in_blinds(step.pot)}", style="bold")
        name = "" if step.player == step.seat else f"{step.player} "
        console.print(f"  {step.seat:3} {name}{result.told(step)}")
        if decision := decisions.get(at):
            _show_grade(result, decision)
            if decision is not first and decision.labels and (in_full or decision.grade not in RIGHT):
                _show_reasons(result, decision, said, in_full=in_full, indent=_INDENT)
    _show_basis(result, in_full=in_full)


def _show_grade(result: Review, decision: Decision) -> None:
    """A decision that was not solved has only its price to go by."""
    if decision.labels:
        colour = "red" if decision.is_wrong else "green" if decision.grade in RIGHT else ""
        console.print(
            f"{_INDENT}{decision.headline or 'Cannot tell'}.", style=f"bold {colour}", soft_wrap=True
        )
    elif odds := result.odds_at(result.steps[decision.step]):
        console.print(f"{_INDENT}{odds}", style="dim")


def _show_reasons(
    result: Review, decision: Decision, said: set[str], *, in_full: bool, indent: str = ""
) -> None:
    """``said`` has the doubts that were printed with earlier decisions."""
    doubts = [each for each in sentences(decision.doubt) if each not in said]
    said.update(doubts)
    lines = [decision.why, " ".join(doubts), decision.second_opinion]
    if faced := decision.opponent:
        lines.append(f"{faced.seat}'s range: {listed([part.words for part in faced.parts])}.")
    if in_full:
        covered = [each for each in decision.options or [] if not each.beyond_read]
        lines += [
            _options(
                result, decision, "Against the read" if decision.equilibrium else "The solver plays", covered
            ),
            _options(result, decision, "At equilibrium", decision.equilibrium or []),
            result.odds_at(result.steps[decision.step]),
            decision.solved_as and f"Solved as: {decision.solved_as}.",
        ]
    for line in filter(None, lines):
        console.print(f"{indent}{line}", soft_wrap=True)


def _options(result: Review, decision: Decision, title: str, options: Sequence[Option]) -> str:
    labels = decision.labels or {}
    figures = [
        f"{labels[each.action]} {frequency(each.frequency)} (EV {result.worth(decision, each.ev)})"
        for each in options
    ]
    return f"{title}: {', '.join(figures)}." if figures else ""


def _show_basis(result: Review, *, in_full: bool) -> None:
    lines = []
    if result.heads_up and result.range_labels:
        assumed = (f"{name}, {text}" for name, text in zip(result.heads_up, result.range_labels, strict=True))
        lines.append(f"The ranges on the flop: {'; '.join(assumed)}.")
    if result.rake.takes_any:
        lines.append(f"The rake is {result.rake.in_words(result.in_blinds)}.")
    if result.graded and not in_full:
        lines.append("For every decision's reasons and EVs, add --details.")
    is_open = not result.finished or any(
        each.is_unclear and not each.depends_on_range and UNCOUNTED not in (each.doubt or "")
        for each in result.decisions
        if each.street != "preflop"
    )
    if is_open and result.further_effort is not None:
        lines.append(f"To solve further, run this again with --effort {result.further_effort}.")
    if lines:
        console.print()
    for line in lines:
        console.print(line, style="dim", soft_wrap=True)
