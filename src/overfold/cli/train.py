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
    option,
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
_BEFORE, _AFTER = "Whole hands, and before the flop", "After the flop"
_REAL = "From your imported hands"


@app.command()
def train(
    context: typer.Context,
    drill: Annotated[
        str, takes("NAME", "hand for whole hands, preflop, defend or bet after the flop, or numbers.")
    ] = "defend",
    count: Annotated[str, takes("N", "Questions or hands in the run.")] = "20",
    seed: Annotated[str, takes("N", "The same seed gives the same questions.")] = "",
    close: Annotated[bool, typer.Option("--close", help="Only close decisions.")] = False,
    facing: Annotated[
        str, takes("NAME", f"bet, or raise: you bet and are raised. Before the flop: {', '.join(FACINGS)}.")
    ] = "",
    resume: Annotated[str, takes("ID", "Go on with this run, or show its report; see progress.")] = "",
    table: Annotated[
        str,
        option(_BEFORE, f"One that preflop lists, or a file; by default {DEFAULT_TABLE}.", metavar="NAME"),
    ] = "",
    seat: Annotated[str, option(_BEFORE, "Only these seats: SB,BB.", metavar="LIST")] = "",
    raiser: Annotated[str, option(_BEFORE, "For preflop: only against these seats.", metavar="LIST")] = "",
    skip_folds: Annotated[bool, option(_BEFORE, "No hands that are an easy fold.", "--skip-folds")] = False,
    grades: Annotated[str, option(_BEFORE, "Show them now, or at the hand's end.", metavar="WHEN")] = "",
    deal: Annotated[str, option(_BEFORE, "Play a hand from a run's report again.", metavar="NAME")] = "",
    street: Annotated[
        str, option(_AFTER, "Only flop, turn or river; of mistakes, also preflop.", metavar="NAME")
    ] = "",
    position: Annotated[str, option(_AFTER, "Only oop, out of position, or ip.", metavar="NAME")] = "",
    sizes: Annotated[str, option(_AFTER, "Only these bets: 33%,50%.", metavar="LIST")] = "",
    matchup: Annotated[str, option(_AFTER, "Such as 'BB vs CO open'; see survey list.", metavar="NAME")] = "",
    pot: Annotated[str, option(_AFTER, "Only such pots: open, 3-bet.", metavar="LIST")] = "",
    texture: Annotated[str, option(_AFTER, f"Of the flop: {', '.join(TEXTURES)}.", metavar="LIST")] = "",
    survey: Annotated[str, option(_AFTER, "Only this survey's flops.", metavar="NAME")] = "",
    solution: Annotated[Path | None, option(_AFTER, "Drill a saved solution.", metavar="FILE")] = None,
    play_on: Annotated[bool, option(_AFTER, "Play each hand to its end.", "--play-on")] = False,
    mistakes: Annotated[bool, option(_REAL, "Your own, from review --all.", "--mistakes")] = False,
    change: Annotated[str, option(_REAL, "The spots of a change that leaks names.", metavar="KEY")] = "",
    against: Annotated[
        str, option(_REAL, "pool, or an opponent: play against their habits.", metavar="NAME")
    ] = "",
    read: Annotated[
        str, option(_REAL, "Just this read on them: 'bluffs in river bets'.", metavar="WORDS")
    ] = "",
    by: Annotated[str, option(_REAL, "How to split their bets, as in audit.", metavar="LIST")] = "",
    line: Annotated[str, option(_REAL, "Only reads on such lines, as in audit.", metavar="LIST")] = "",
    seats: Annotated[str, option(_REAL, "Only reads on such seats, as in audit.", metavar="LIST")] = "",
    player: Annotated[
        str, option(_REAL, "Whose mistakes, or whose pool; by default the hero's.", metavar="NAME")
    ] = "",
    hero: Hero = "",
    site: Site = "",
    stakes: Stakes = "",
    since: Since = "",
    until: Until = "",
    json: Json = False,
) -> None:
    """Play hands or single decisions, and have each move graded.

    Answer with a move's number, name or first letter. q leaves the run for later.
    """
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
            if sys.stdin.isatty():
                answers = "your answer" if run.drill == "numbers" else "a move's number or first letter"
                screen.print(f"Type {answers}, and Enter. q leaves the run for later.", style="dim")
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
        state = f"; at {run.place}" if run.place else ""
        figures = f"{counted(run.answers, 'answer')}, {percent(run.right, 0)} right{state}"
        console.print(f"{run.id}  {run.when}  {run.title}: {figures}", soft_wrap=True)
    console.print(f"To go on with one, or to see its report: {command('train', resume='ID')}")


def _show_totals(result: TrainingReport) -> None:
    if result.right is None:
        console.print("No answers yet. Start with: overfold train --drill hand")
        return
    heading(f"{result.attempts} answered, {percent(result.right, 0)} right")
    shares = {
        "EV lost,\nof the pot": [_share(row.ev_loss, 1) for row in result.rows],
        "You\ndefend": [_share(row.defended, 0) for row in result.rows],
        "Solver,\nsame hands": [_share(row.equilibrium_defends, 0) for row in result.rows],
    }
    shares = {name: column for name, column in shares.items() if any(column)}
    rows = [
        (row.title, str(row.attempts), percent(row.right, 0), *own)
        for row, *own in zip(result.rows, *shares.values(), strict=True)
    ]
    table(["", "Answers", "Right", *shares], rows)
    _show_leaks(result)


def _share(share: float | None, places: int) -> str:
    return "" if share is None else percent(share, places)


def _show_leaks(result: TrainingReport) -> None:
    for leak in result.leaks:
        heading(leak.pattern)
        console.print(leak.evidence)
        console.print(f"Drill it: {command('train', **leak.drill)}")
    if not result.leaks:
        console.print("\nNo clear leak yet.")
