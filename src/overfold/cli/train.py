"""``train`` and ``progress``."""

import sys
from contextlib import closing, suppress
from dataclasses import fields
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.text import Text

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
from overfold.errors import InputError
from overfold.game.textures import TEXTURES
from overfold.store.attempts import load_attempts
from overfold.strategy.grading import NoGrade, Verdict
from overfold.strategy.scale import RIGHT
from overfold.text.commands import command
from overfold.text.display import chips, counted, frequency, percent, pot_share, signed
from overfold.trainer import resuming
from overfold.trainer.numbers import NumberQuestion
from overfold.trainer.progress import ProgressReport, TrainingReport, attempts_csv, report_progress
from overfold.trainer.reports import (
    LINE_NEEDS_THE_PAGE,
    TableReport,
    report_range,
    report_reasons,
    report_run,
)
from overfold.trainer.resuming import PastRun
from overfold.trainer.runs import Run
from overfold.trainer.saving import SolutionSource
from overfold.trainer.settings import DrillQuestion, whose_hands
from overfold.trainer.table import Table

app = typer.Typer()

_RUNS_SHOWN = 10
_SUITS = {"s": ("♠", "bold"), "h": ("♥", "bold red"), "d": ("♦", "bold blue"), "c": ("♣", "bold green")}


@app.command()
def train(
    context: typer.Context,
    drill: Annotated[str, typer.Option(metavar="NAME", help="defend, bet or numbers.")] = "defend",
    count: Annotated[str, typer.Option(metavar="N", help="Questions in the run.")] = "20",
    seed: Annotated[str, typer.Option(metavar="N", help="The same seed gives the same questions.")] = "",
    street: Annotated[str, typer.Option(metavar="NAME", help="Only flop, turn or river.")] = "",
    position: Annotated[str, typer.Option(metavar="NAME", help="Only oop or ip.")] = "",
    sizes: Annotated[str, typer.Option(metavar="LIST", help="Only these bets: 33%,50%.")] = "",
    matchup: Annotated[
        str, typer.Option(metavar="NAME", help="Such as 'BB vs CO open'; see survey list.")
    ] = "",
    pot: Annotated[str, takes("LIST", "Only such pots: open, 3-bet.")] = "",
    texture: Annotated[str, typer.Option(metavar="LIST", help=f"Of the flop: {', '.join(TEXTURES)}.")] = "",
    facing: Annotated[str, typer.Option(metavar="NAME", help="bet, or raise: you bet and are raised.")] = "",
    close: Annotated[bool, typer.Option("--close", help="Only hands near the line, on both sides.")] = False,
    survey: Annotated[str, typer.Option(metavar="NAME", help="Only this survey's flops.")] = "",
    mistakes: Annotated[bool, typer.Option("--mistakes", help="Your own, from review --all.")] = False,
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
            if run.drill == "line":
                raise InputError("drill", LINE_NEEDS_THE_PAGE)
            with suppress(InputError):  # A resumed run may outlast the hands that it took its spots from.
                if whose := whose_hands(run.database, run.setup.settings):
                    screen.print(whose, soft_wrap=True)
            try:
                _play(run, screen, plays_on=play_on or run.setup.plays_on)
            except KeyboardInterrupt:
                screen.print()
            except InputError:
                if not run.problem:  # The report says that.
                    raise
    result = report_run(run)
    report(result, _show_totals, json_wanted=json)
    if result.attempts and not run.over:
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
    if settings.drill.lower() == "line":
        raise InputError("drill", LINE_NEEDS_THE_PAGE)
    database = opened()
    with progress_bar() as show:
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
            _show_ending(TableReport(run.question), screen)
        if plays_on and run.can_play_on:
            run.play_on()
        else:
            run.advance()


def _ask(run: Run, screen: Console) -> bool:
    """Put the question until it is answered. False means that the player has left."""
    screen.print(f"\n{run.number} of {run.count}", style="dim")
    if isinstance(run.question, NumberQuestion):
        screen.print(run.question.prompt, soft_wrap=True)
    else:
        _show_table(TableReport(run.question), screen)
    while run.waiting:
        screen.print("> ", end="")
        line = sys.stdin.readline()
        if not sys.stdin.isatty():
            screen.print(line.strip())
        if not line or line.strip().lower() in ("q", "quit"):
            return False
        try:
            if line.strip():
                run.answer(line.replace("\ufeff", ""))
        except InputError as error:
            # In a pipe, later answers would slip out of step.
            if error.field != "answer" or not sys.stdin.isatty():
                raise
            screen.print(error.reason, style="red")
    _show_verdict(run, screen)
    return True


def _cards(text: str) -> Text:
    return Text(" ").join(
        Text(text[at] + _SUITS[text[at + 1]][0], _SUITS[text[at + 1]][1]) for at in range(0, len(text), 2)
    )


def _show_table(hand: TableReport, screen: Console) -> None:
    hero, where = hand.players[hand.hero], "in" if hand.hero else "out of"
    screen.print(
        f"You are {hero.seat}, {where} position. Pot {chips(hand.pot)}, {chips(hero.behind)} behind."
    )
    if hand.basis:
        screen.print(hand.basis, style="dim", soft_wrap=True)
    for street, steps in hand.story.items():
        screen.print(f"{street.capitalize()}: {', '.join(steps)}")
    screen.print("Board", _cards(hand.board), "  You hold", _cards(hero.cards))
    options = (
        f"[{number}] {offer.label}" + (f" ({pot_share(round(offer.size, 2))})" if offer.size else "")
        for number, offer in enumerate(hand.offers, 1)
    )
    screen.print("   ".join(options))


def _show_verdict(run: Run, screen: Console) -> None:
    verdict, question = run.verdict, run.question
    if isinstance(verdict, NoGrade):
        screen.print(f"No grade. {verdict.why}")
        return
    style = "bold green" if verdict.grade in RIGHT else "bold red"
    if isinstance(question, NumberQuestion):
        screen.print(f"{verdict.grade.capitalize()}: it is {question.show(question.value)}.", style=style)
        screen.print(question.working, soft_wrap=True)
    else:
        screen.print(f"{verdict.headline}.", style=style)
        _show_lesson(question, verdict, screen)


def _show_lesson(question: Table, verdict: Verdict, screen: Console) -> None:
    for option in verdict.options:
        label, share = verdict.labels[option.action], frequency(option.frequency)
        screen.print(f"  {label:18}{share:>5}   EV {signed(round(option.ev, 2))}")
    bet, play = TableReport(question).bet, report_range(question)
    if bet and play.defends is not None:
        screen.print(f"MDF is {percent(bet.mdf, 0)}; the solver defends {percent(play.defends, 0)}.")
    repeated = "" if question.street == "river" else " if repeated while the stacks last"
    for size in play.bluffs:
        allowed = f"A bet of {chips(size.bet)} allows {percent(size.formula, 0)} bluffs{repeated}"
        if size.seldom_made:
            screen.print(f"{allowed}; the solver hardly uses this size.")
        else:
            screen.print(f"{allowed}; the solver has {percent(size.solver, 0)}, thin bets included.")
    standing = f"{percent(verdict.standing, 0)} of your range has more equity"
    screen.print(f"{verdict.hand_class.capitalize()}; {standing}. {verdict.why}")
    for reason in report_reasons(question):
        screen.print(f"- {reason}")


def _show_ending(hand: TableReport, screen: Console) -> None:
    opponent = hand.players[1 - hand.hero]
    screen.print(f"{hand.street.capitalize()}: {', '.join(hand.story[hand.street])}")
    screen.print(hand.ending, f"{opponent.seat} had", _cards(opponent.cards))


def _show_progress(result: ProgressReport) -> None:
    _show_totals(result)
    if not (runs := result.runs[:_RUNS_SHOWN]):
        return
    heading(
        "Runs" if runs == result.runs else f"The latest {len(runs)} of {counted(len(result.runs), 'run')}"
    )
    for run in runs:
        state = "" if run.finished else f"; at question {run.question} of {run.count}"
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
    for leak in result.leaks:
        heading(leak.pattern)
        console.print(leak.evidence)
        console.print(f"Drill it: {command('train', **leak.drill)}")
    if not result.leaks:
        console.print("\nNo pattern that the answers so far support.")
