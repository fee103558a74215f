"""``preflop``."""

import sys
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from overfold.cards.grid import CELL_OF
from overfold.cli.grids import show_grid
from overfold.cli.output import Json, console, heading, note, option, progress_bar, report, stopping, table
from overfold.errors import InputError, quoted
from overfold.preflop import cache
from overfold.preflop.node import PreflopNode
from overfold.preflop.question import TableQuestion
from overfold.preflop.reports import (
    PreflopReport,
    held_decisions,
    json_with_nodes,
    report_shipped,
    report_table,
)
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.size import size_of
from overfold.preflop.solution import PreflopSolution
from overfold.preflop.table import PreflopTable
from overfold.preflop.wording import describe_locks, describe_table, ev_places, headline, how_often, story
from overfold.system.files import claim_output
from overfold.text.commands import command
from overfold.text.display import action_colours, chips, counted, signed, size_in_bytes

app = typer.Typer()

_TABLE, _RUN, _RESULT = "The table, in big blinds (these overrule the file)", "Solving", "The result"


@app.command()
def preflop(
    context: typer.Context,
    source: Annotated[
        str,
        typer.Argument(metavar="[TABLE]", help="A listed table such as 6max, a table file, or a solution."),
    ] = "",
    players: Annotated[str, option(_TABLE, "From 2 to 9; by default 6.", metavar="N")] = "",
    stacks: Annotated[str, option(_TABLE, "In acting order, or one for all.", metavar="LIST")] = "",
    blinds: Annotated[str, option(_TABLE, "By default 0.5/1.", metavar="LIST")] = "",
    ante: Annotated[str, option(_TABLE, "What each player posts.", metavar="AMOUNT")] = "",
    big_blind_ante: Annotated[str, option(_TABLE, "Posted for the table.", metavar="AMOUNT")] = "",
    straddle: Annotated[str, option(_TABLE, "Posted by the first seat.", metavar="AMOUNT")] = "",
    rake: Annotated[str, option(_TABLE, "Such as 5%.", metavar="SHARE")] = "",
    rake_cap: Annotated[str, option(_TABLE, "The most that is raked.", metavar="AMOUNT")] = "",
    rake_fee: Annotated[str, option(_TABLE, "A flat fee beside the rake.", metavar="AMOUNT")] = "",
    rake_fee_from: Annotated[str, option(_TABLE, "The smallest pot that pays it.", metavar="AMOUNT")] = "",
    rake_without_flop: Annotated[bool | None, option(_TABLE, "Rake re-raised pots that see no flop.")] = None,
    prizes: Annotated[str, option(_TABLE, "Such as 50,30,20.", metavar="LIST")] = "",
    bounties: Annotated[str, option(_TABLE, "By seat, or one for all.", metavar="LIST")] = "",
    bounty_paid: Annotated[str, option(_TABLE, "Paid at once; by default 50%.", metavar="SHARE")] = "",
    opens: Annotated[str, option(_TABLE, "Such as 2,2.5,allin.", "--open", metavar="LIST")] = "",
    three_bets: Annotated[str, option(_TABLE, "Such as 3x,allin.", "--3bet", metavar="LIST")] = "",
    four_bets: Annotated[str, option(_TABLE, "Such as 2.3x.", "--4bet", metavar="LIST")] = "",
    limps: Annotated[bool | None, option(_TABLE, "On offer by default.")] = None,
    cold_calls: Annotated[bool | None, option(_TABLE, "On offer by default.")] = None,
    all_in_or_fold: Annotated[bool | None, option(_TABLE, "Offer nothing else.")] = None,
    lock: Annotated[
        list[str] | None, option(_RUN, "Such as 'BTN opens 60%'. May be repeated.", metavar="TEXT")
    ] = None,
    estimate: Annotated[bool, option(_RUN, "Only say how much memory it needs.", "--estimate")] = False,
    line: Annotated[str, option(_RESULT, "Show play after 'fold, fold, raise 2.5'.", metavar="LINE")] = "",
    nodes: Annotated[bool, option(_RESULT, "Show every decision too.", "--nodes")] = False,
    save: Annotated[
        Path | None, option(_RESULT, "Write the solution, by convention NAME.ofp.", metavar="FILE")
    ] = None,
    json: Json = False,
) -> None:
    """Solve the game before the flop. With no table, list those that come solved."""
    question, locks = _question(context), lock or []
    if not source and question == TableQuestion():
        if locks or estimate or line or nodes or save:
            raise InputError("table", "is missing: give a file, --stacks, or a shipped table such as 6max")
        report(report_shipped(), lambda _: _show_shipped(), json_wanted=json)
        return
    start = _start(source, question)
    if save:
        claim_output("save", save)
    if estimate:
        size = size_of(start if isinstance(start, PreflopTable) else start.table)
        words = f"About {counted(size.decisions, 'decision')}, which need {size_in_bytes(size.memory)}."
        figures = {"decisions": size.decisions, "memory_bytes": size.memory}
        report(figures, lambda _: console.print(words), json_wanted=json)
        return

    solution, mistyped = _solve(start, locks), None
    with progress_bar() as show:
        solution = cache.completing(solution, show)
        try:
            result = report_table(solution, line)
        except InputError as error:
            if not save:  # A solve is in the cache by now.
                raise
            result, mistyped = report_table(solution), error
    try:  # A full disk must not cost the printed result, nor a closed pipe the file.
        if nodes and json:
            sys.stdout.writelines(json_with_nodes(solution, result))
        else:
            report(result, partial(_show, solution, nodes), json_wanted=json)
    finally:
        if save:
            solution.save(save)
            note(f"Wrote {save}.")
    if mistyped:
        raise mistyped


def _question(context: typer.Context) -> TableQuestion:
    switches = {True: "yes", False: "no", None: ""}
    typed = {name: context.params[name] for name in vars(TableQuestion())}
    return TableQuestion(**{name: switches.get(value, value) for name, value in typed.items()})


def _start(source: str, question: TableQuestion) -> PreflopTable | PreflopSolution:
    if not source:
        return question.table()
    if source in shipped_tables() and not Path(source).is_file():
        return question.table(shipped_tables()[source].table.as_dict())
    if not Path(source).suffix and not Path(source).exists():
        raise InputError(
            "table", f"{quoted(source)} is neither a file nor one of {', '.join(shipped_tables())}"
        )
    found = cache.read_file(Path(source))
    if question == TableQuestion():
        return found
    return question.table((found if isinstance(found, PreflopTable) else found.table).as_dict())


def _solve(start: PreflopTable | PreflopSolution, locks: list[str]) -> PreflopSolution:
    if isinstance(start, PreflopSolution) and not locks:
        return start
    with stopping() as stop, progress_bar() as show:
        if isinstance(start, PreflopTable):
            return cache.solved(start, locks, progress=show, stop=stop)
        from overfold.preflop.solving import solve_table  # A solution opens without numba.

        return solve_table(
            cache.completing(start, show), locks=[*start.locks, *locks], progress=show, stop=stop
        )


def _show_shipped() -> None:
    table(["Table", ""], [(key, each.title) for key, each in shipped_tables().items()], labels=2)
    console.print(f"\nSee one with: {command('preflop 6max', line='fold, fold, fold, raise')}")


def _show(solution: PreflopSolution, every_node: bool, result: PreflopReport) -> None:
    node = solution.node(result.node.line)
    console.print(f"{describe_table(solution.table)}. {story(node)}.", style="dim")
    if result.locks:
        console.print(f"Locked: {'; '.join(describe_locks(solution))}.")
    console.print(f"{result.node.headline}.", style="bold")
    if result.beside:
        console.print(f"In {result.beside.kind}: {result.beside.node.headline}.")
    if result.node.defence:
        console.print(result.node.defence.sentence)
    if node.play:
        _show_play(node, result)
    else:
        for name, hands in result.node.ranges.items():
            console.print(f"{name}: {hands}", soft_wrap=True)
    _show_seats(result, solution.table)
    if every_node:
        heading("Every decision")
        table(["Line", ""], [(each.line, headline(each)) for each in held_decisions(solution)], labels=2)


def _show_play(node: PreflopNode, result: PreflopReport) -> None:
    assert node.play is not None
    weights = node.ranges[node.moment.player]
    parts = (node.play.frequencies * weights / weights.max())[:, CELL_OF].round(2)
    show_grid(dict(zip(node.actions, parts, strict=True)), (), action_colours(node.actions))
    often = partial(how_often, node.table)
    columns = {"Action": list(node.actions), "Share": list(map(often, result.node.frequencies))}
    if result.beside:
        columns[f"In {result.beside.kind}"] = list(map(often, result.beside.node.frequencies))
    table(list(columns), zip(*columns.values(), strict=True))


def _show_seats(result: PreflopReport, solved: PreflopTable) -> None:
    places = ev_places(solved)
    unit = "big blinds" if result.unit == "bb" else "prize money"
    heading(f"What each seat wins a hand, in {unit}{', from where play adapts' if result.locks else ''}")
    columns = {"Seat": result.seats, "Result": [signed(round(each, places)) for each in result.results]}
    if result.beside and result.beside.kind == "chips":
        columns["In chips (bb)"] = [signed(round(each, 2)) for each in result.beside.results]
    table(list(columns), zip(*columns.values(), strict=True))
    most = chips(float(f"{max(result.gains):.1g}"))
    model = "" if solved.all_in_or_fold else "Flops are valued by a model, not played out. "
    console.print(f"{model}By playing otherwise, no seat gains more than about {most} a hand.", style="dim")
