"""``train`` and ``progress``."""

import sys
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import fields, replace
from functools import partial
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console

from overfold.cli.hands import HandTeller, show_hands_report
from overfold.cli.imported import Hero, Since, Site, Stakes, Until, opened
from overfold.cli.options import takes
from overfold.cli.output import (
    Csv,
    Json,
    asked,
    console,
    heading,
    messages,
    note,
    progress_bar,
    report,
    table,
    write_file,
)
from overfold.cli.questions import show_ending, show_question, show_verdict
from overfold.errors import InputError
from overfold.game.textures import TEXTURES
from overfold.store.attempts import load_attempts
from overfold.text.commands import command
from overfold.text.display import counted, percent
from overfold.trainer import resuming
from overfold.trainer.preflop.facing import FACINGS
from overfold.trainer.preflop.tables import DEFAULT_TABLE, take_table
from overfold.trainer.progress import ProgressReport, TrainingReport, attempts_csv, report_progress
from overfold.trainer.reports import (
    DrillReport,
    TableReport,
    check_typed,
    report_run,
)
from overfold.trainer.resuming import PastRun
from overfold.trainer.runs import Run
from overfold.trainer.saving import SolutionSource
from overfold.trainer.settings import DrillQuestion, whose_hands

app = typer.Typer()

_RUNS_SHOWN = 10


@app.command()
def train(
    context: typer.Context,
    drill: Annotated[
        str, typer.Option(metavar="NAME", help="hand, preflop, defend, bet or numbers.")
    ] = "defend",
    count: Annotated[str, typer.Option(metavar="N", help="Questions or hands in the run.")] = "20",
    seed: Annotated[str, typer.Option(metavar="N", help="The same seed gives the same questions.")] = "",
    street: Annotated[str, takes("NAME", "Only flop, turn or river; of mistakes, also preflop.")] = "",
    position: Annotated[str, typer.Option(metavar="NAME", help="Only oop or ip.")] = "",
    sizes: Annotated[str, typer.Option(metavar="LIST", help="Only these bets: 33%,50%.")] = "",
    matchup: Annotated[
        str, typer.Option(metavar="NAME", help="Such as 'BB vs CO open'; see survey list.")
    ] = "",
    pot: Annotated[str, takes("LIST", "Only such pots: open, 3-bet.")] = "",
    texture: Annotated[str, typer.Option(metavar="LIST", help=f"Of the flop: {', '.join(TEXTURES)}.")] = "",
    facing: Annotated[
        str, takes("NAME", f"bet, or raise: you bet and are raised. Before the flop: {', '.join(FACINGS)}.")
    ] = "",
    table: Annotated[
        str, takes("NAME", f"For hand and preflop: a key, or a file; by default {DEFAULT_TABLE}.")
    ] = "",
    seat: Annotated[str, takes("LIST", "For hand and preflop, only these seats: SB,BB.")] = "",
    raiser: Annotated[str, takes("LIST", "Before the flop, only against these seats.")] = "",
    skip_folds: Annotated[
        bool, typer.Option("--skip-folds", help="No hands that are an obvious first fold.")
    ] = False,
    grades: Annotated[str, takes("WHEN", "In whole hands, show them now or at the end.")] = "",
    deal: Annotated[str, takes("NAME", "Play a hand of an earlier run's report again.")] = "",
    close: Annotated[bool, typer.Option("--close", help="Only hands near the line, on both sides.")] = False,
    survey: Annotated[str, typer.Option(metavar="NAME", help="Only this survey's flops.")] = "",
    mistakes: Annotated[bool, typer.Option("--mistakes", help="Your own, from review --all.")] = False,
    change: Annotated[str, takes("KEY", "The spots of a change that leaks names.")] = "",
    against: Annotated[
        str, typer.Option(metavar="NAME", help="pool, or an opponent: play against their habits.")
    ] = "",
    read: Annotated[str, takes("WORDS", "Just this read on them: 'bluffs in river bets'.")] = "",
    by: Annotated[str, takes("LIST", "How the audit splits their bets; by default auto.")] = "",
    line: Annotated[str, takes("LIST", "Only reads on such lines, as in audit.")] = "",
    seats: Annotated[str, takes("LIST", "Only reads on such seats, as in audit.")] = "",
    player: Annotated[str, takes("NAME", "Whose mistakes, or whose pool; by default the hero's.")] = "",
    hero: Hero = "",
    site: Site = "",
    stakes: Stakes = "",
    since: Since = "",
    until: Until = "",
    solution: Annotated[Path | None, typer.Option(metavar="FILE", help="Drill a saved solution.")] = None,
    play_on: Annotated[bool, typer.Option("--play-on", help="Play each hand to its end.")] = False,
    resume: Annotated[str, takes("ID", "Go on with this run, or show its report; see progress.")] = "",
    json: Json = False,
) -> None:
    """Drill, one answer a line: a number, or an action or its first letter. q leaves the run for later."""
    run = _resumed(context, resume) if resume else _started(context, solution, plays_on=play_on)
    if isinstance(run, Run):
        screen = messages if json else console
        with closing(run):
            check_typed(run.drill)
            with suppress(InputError):  # A resumed run may outlast the hands that it took its spots from.
                if whose := whose_hands(run.database, run.setup.settings):
                    screen.print(whose, soft_wrap=True)
            if key := run.setup.settings.change:
                screen.print(resuming.change_title(key), style="bold", soft_wrap=True)
            try:
                if run.drill == "hand":
                    _play_hands(run, screen)
                else:
                    _play(run, screen, plays_on=play_on or run.setup.plays_on)
            except KeyboardInterrupt:
                screen.print()
            except InputError:
                if not run.problem:  # The report says that.
                    raise
    result = report_run(run)
    report(result, _show_run, json_wanted=json)
    if isinstance(run, Run) and run.is_stored and not run.over:
        note(f"Go on with: {command('train', resume=run.id)}")


@app.command()
def progress(csv: Csv = None, json: Json = False) -> None:
    """Your training so far, any leak that it shows, and your runs."""
    database = opened()
    write_file("csv", csv, lambda: attempts_csv(load_attempts(database)))
    report(report_progress(database), _show_progress, json_wanted=json)


def _started(context: typer.Context, solution: Path | None, *, plays_on: bool) -> Run:
    settings, origin = (
        asked(DrillQuestion, context),
        SolutionSource(file=str(solution.absolute()) if solution else ""),
    )
    check_typed(settings.drill)
    database = opened()
    with progress_bar() as show:
        settings = replace(settings, table=take_table(settings.table, show))
        return Run(database, settings, origin.load(), show, origin=origin, plays_on=plays_on)


def _resumed(context: typer.Context, key: str) -> Run | PastRun:
    for name in (*(field.name for field in fields(DrillQuestion)), "solution"):
        source = context.get_parameter_source(name)
        if source and source.name == "COMMANDLINE":
            raise InputError(name, "does not go with --resume: a run keeps the settings that it started with")
    database = opened()
    with progress_bar() as show:
        return resuming.resume(database, key, show)


def _play(run: Run, screen: Console, *, plays_on: bool) -> None:
    """From wherever the run is, until it is over or the player leaves."""
    while not run.over:
        if run.waiting or run.verdict is not None:
            if not _ask(run, screen):
                return
        else:
            show_ending(TableReport(run.question), screen)
        if plays_on and run.can_play_on:
            run.play_on()
        else:
            run.advance()


def _play_hands(run: Run, screen: Console) -> None:
    screen.print(run.basis, style="dim", soft_wrap=True)
    teller = HandTeller(screen, run.count, grades_at_end=run.setup.settings.grades_at_end)
    told = set[str]()
    while not run.over:
        for sentence in run.reads:
            if sentence not in told:
                screen.print(sentence, style="dim", soft_wrap=True)
                told.add(sentence)
        teller.tell(run.verdict.hand if run.verdict else run.question, is_asked=run.waiting)
        if not run.waiting:
            _waiting_for(run, run.play_on if run.can_play_on else run.advance)
        elif not _take_answer(run, screen):
            return


def _waiting_for(run: Run, step: Callable[[], None]) -> None:
    with progress_bar() as run.on_progress:
        step()


def _ask(run: Run, screen: Console) -> bool:
    """False means that the player has left."""
    screen.print(f"\n{run.number} of {run.count}", style="dim")
    show_question(run, screen)
    if answered := _take_answer(run, screen):
        show_verdict(run, screen)
    return answered


def _take_answer(run: Run, screen: Console) -> bool:
    """Read lines until one answers. False means that the player has left."""
    while run.waiting:
        screen.print("> ", end="")
        line = sys.stdin.readline()
        if not sys.stdin.isatty():
            screen.print(line.strip())
        if not line or line.strip().lower() in ("q", "quit"):
            return False
        try:
            if line.strip():
                _waiting_for(run, partial(run.answer, line.replace("\ufeff", "")))
        except InputError as error:
            # In a pipe, later answers would slip out of step.
            if error.field != "answer" or not sys.stdin.isatty():
                raise
            screen.print(error.reason, style="red")
    return True


def _show_run(result: DrillReport) -> None:
    if result.hands:
        right = "" if result.right is None else f", {percent(result.right, 0)} right"
        heading(f"{counted(len(result.hands), 'hand')}: {result.attempts} graded{right}")
        show_hands_report(result)
        _show_leaks(result)
    else:
        _show_totals(result)


def _show_progress(result: ProgressReport) -> None:
    _show_totals(result)
    if not (runs := result.runs[:_RUNS_SHOWN]):
        return
    heading(
        "Runs" if runs == result.runs else f"The latest {len(runs)} of {counted(len(result.runs), 'run')}"
    )
    for run in runs:
        state = (
            ""
            if run.finished
            else f"; at {'hand' if run.drill == 'hand' else 'question'} {run.question} of {run.count}"
        )
        figures = f"{counted(run.answers, 'answer')}, {percent(run.right, 0)} right{state}"
        console.print(f"{run.id}  {run.when}  {run.title}: {figures}", soft_wrap=True)
    console.print(f"To go on with one, or to see its report: {command('train', resume='ID')}")


def _show_totals(result: TrainingReport) -> None:
    if result.right is None:
        console.print("No answers yet. Start with: overfold train")
        return
    heading(f"{result.attempts} answered, {percent(result.right, 0)} right")
    shares = {
        "EV lost, of the pot": [row.ev_loss for row in result.rows],
        "You defend": [row.defended for row in result.rows],
        "Equilibrium": [row.equilibrium_defends for row in result.rows],
    }
    shares = {name: column for name, column in shares.items() if any(each is not None for each in column)}
    rows = [
        (
            row.title,
            str(row.attempts),
            percent(row.right, 0),
            *("" if each is None else percent(each) for each in own),
        )
        for row, *own in zip(result.rows, *shares.values(), strict=True)
    ]
    table(["", "Answers", "Right", *shares], rows)
    _show_leaks(result)


def _show_leaks(result: TrainingReport) -> None:
    for leak in result.leaks:
        heading(leak.pattern)
        console.print(leak.evidence)
        console.print(f"Drill it: {command('train', **leak.drill)}")
    if not result.leaks:
        console.print("\nNo pattern that the answers so far support.")
