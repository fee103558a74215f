"""``survey run``, ``show``, ``list`` and ``remove``."""

import shlex
from pathlib import Path
from typing import Annotated

import typer

from overfold.cli.options import takes
from overfold.cli.output import Csv, Json, console, heading, note, progress_bar, report, table, write_file
from overfold.errors import InputError, quoted
from overfold.survey import results
from overfold.survey.shelf import SurveyList, keep_survey, list_surveys, remove_survey, survey_named
from overfold.survey.summary import SurveyReport, rows_csv, summarise
from overfold.system.files import claim_output
from overfold.system.home import home
from overfold.text.display import counted, duration, percent, pot_share

survey = typer.Typer(help="Solve many flops, and see how far equilibrium is from MDF.", no_args_is_help=True)
app = typer.Typer()
app.add_typer(survey, name="survey")


@survey.command()
def run(
    file: Annotated[Path, typer.Argument(help="A survey file, in TOML or JSON.")],
    out: Annotated[Path | None, takes("FILE", "By default beside FILE, as NAME.survey.")] = None,
    cluster: Annotated[str | None, takes("ADDRESS", "A Dask scheduler to run on.")] = None,
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Local cores to use; by default all.")
    ] = None,
    json: Json = False,
) -> None:
    """Run a survey. If it is stopped, the same command picks up where it was."""
    from overfold.cli.ranges import range_names
    from overfold.survey.plan import read_plan
    from overfold.survey.running import RunReport, RunStatus, run_survey

    plan, out = read_plan(file, range_names().look_up), out or file.with_suffix(results.SUFFIX)
    claim_output("out", out)

    if plan.presets:
        note(
            "Presets are solved ranges, and a release may change their hands. Solves made with other hands are "
            f"kept, but not used. A name such as written_{plan.presets[0]} gives the hands of Overfold 0.2 for good."
        )
    flops = [flop for batch in plan.batches for flop in batch.flops]
    note(f"{counted(len(flops), 'solve')} on {counted(len(set(flops)), 'flop')}.")
    try:
        with progress_bar() as show:

            def tell(state: RunStatus) -> None:
                left = "" if state.seconds_left is None else f", about {duration(state.seconds_left)} left"
                show(state.done / state.total, f"{state.done} of {counted(state.total, 'solve')}{left}")

            solves = home() / "survey-solves"
            outcome = run_survey(plan, out, solves, cluster=cluster, workers=workers, progress=tell)
    except KeyboardInterrupt:
        note("Stopped. The finished solves are kept; run the same command to go on.")
        raise typer.Exit(130) from None
    for failure in outcome.failed:
        note(f"Failed: {failure.matchup}, {pot_share(failure.size)}, {failure.flop}: {failure.reason}")
    if len(outcome.failed) == outcome.total:
        raise InputError("survey", "every solve failed")
    note(f"Solved {outcome.solved}, and had {outcome.resumed} already. Wrote {out}.")
    if out.resolve() not in results.SHIPPED.values():
        key = keep_survey(out)
        name = key if plan.name in results.SHIPPED else shlex.quote(plan.name)
        note(f"It has a tab on the Survey page. To train on it or audit by it, add --survey {name}.")
    summary = summarise(results.read_survey(out))
    counts = outcome.solved, outcome.resumed, outcome.failed
    result = RunReport(summary.name, summary.exploitability, summary.rows, summary.notes, *counts, str(out))
    report(result, _show, json_wanted=json)
    if outcome.failed:
        raise typer.Exit(1)


@survey.command()
def show(
    result: Annotated[
        str, typer.Argument(help="A result file, or a survey from the list, such as practice.")
    ] = results.ONE_SIZE,
    by: Annotated[str, takes("SPLIT", "Split further: texture, high or flop.")] = "",
    csv: Csv = None,
    json: Json = False,
) -> None:
    """How often equilibrium folds the flop, by matchup and size."""
    file = Path(result)
    is_file = file.suffix == results.SUFFIX or file.is_file()
    summary = summarise(results.read_survey(file) if is_file else survey_named(result), by)
    write_file("csv", csv, lambda: rows_csv(summary.rows))
    report(summary, _show, json_wanted=json)


@survey.command("list")
def list_(json: Json = False) -> None:
    """Overfold's surveys and your own."""
    report(list_surveys(), _show_list, json_wanted=json)


@survey.command()
def remove(name: Annotated[str, typer.Argument(help="As in the list.")]) -> None:
    """Take one of your surveys off the list. The file that its run wrote stays."""
    remove_survey(name)
    note(f"Removed {quoted(name)}.")


def _show_list(listed: SurveyList) -> None:
    for each in listed.surveys:
        heading(f"{each.name} ({each.key})" if each.shipped else f"{each.name} (yours: {each.key})")
        rows = [
            (
                matchup.name,
                matchup.defender.upper(),
                ", ".join(map(pot_share, matchup.sizes)),
                str(matchup.flops),
            )
            for matchup in each.matchups
        ]
        table(["Matchup", "Defender", "Sizes", "Flops"], rows, labels=3)


def _show(summary: SurveyReport) -> None:
    console.print(f"{summary.name}: how often equilibrium folds", style="bold")
    rows = []
    for row in summary.rows:
        who = f"{row.matchup} ({row.defender.upper()}) {row.split or ''}"
        shares = (row.fold, row.alpha, row.lowest, row.highest, row.bet_frequency)
        rows.append((who, pot_share(row.size), *(percent(share, 0) for share in shares), str(row.flops)))
    table(["Defender", "Size", "Folds", "Break-\neven", "Least", "Most", "Bet", "Flops"], rows)
    console.print(
        "Break-even is the folds that a pure bluff needs. Least and most are the folds on single flops. "
        "Bet is how often the bet is made. "
        f"Each flop is solved to within {percent(summary.exploitability, 2)} of the pot.",
        style="dim",
    )
