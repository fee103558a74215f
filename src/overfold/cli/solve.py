"""``solve``."""

from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from overfold.cards.deck import read_board
from overfold.cli.grids import show_classes, show_grid
from overfold.cli.output import (
    Csv,
    Json,
    asked,
    console,
    heading,
    note,
    option,
    progress_bar,
    report,
    stopping,
    table,
    write_claimed,
)
from overfold.cli.ranges import range_names
from overfold.errors import InputError, check_amount
from overfold.game.question import SIZE_FIELDS, SpotQuestion, fields_of
from overfold.game.spot import Spot, read_spot, read_spot_file
from overfold.game.terms import THREE_WAY_NAMES, by_position
from overfold.kernels.arrays import Floats
from overfold.solver import archive, fitting, solving
from overfold.solver.locks import read_lock
from overfold.solver.solution import Solution, SolveReport, report_solution
from overfold.solver.solving import read_target
from overfold.strategy.gap import RARE, Gap
from overfold.strategy.prize_money import BesideChips
from overfold.strategy.reports import NodeReport, ev_places, parts_at
from overfold.strategy.sharing import SharedDefence
from overfold.system.files import claim_output
from overfold.text.display import action_colours, chips, frequency, percent, signed, size_in_bytes
from overfold.text.problems import in_file

app = typer.Typer()

_SPOT, _RUN, _RESULT = "The spot (these overrule the file)", "Solving", "The result"
Bets = Annotated[str, option(_SPOT, "Such as 33%,75%,allin, or none.", metavar="LIST")]
Raises = Annotated[str, option(_SPOT, "Such as 60% or 3x, or none.", metavar="LIST")]


@app.command()
def solve(
    context: typer.Context,
    file: Annotated[
        Path | None, typer.Argument(help="A spot file, a PioSOLVER or TexasSolver tree, or a solution.")
    ] = None,
    board: Annotated[str, option(_SPOT, "A flop, turn or river.", metavar="CARDS")] = "",
    oop_range: Annotated[str, option(_SPOT, "The range that acts first.", "--oop", metavar="RANGE")] = "",
    ip_range: Annotated[str, option(_SPOT, "The range in position.", "--ip", metavar="RANGE")] = "",
    middle_range: Annotated[
        str, option(_SPOT, "A third player's, on a river.", "--middle", metavar="RANGE")
    ] = "",
    pot: Annotated[str, option(_SPOT, "By default 5.5.", metavar="AMOUNT")] = "",
    stack: Annotated[str, option(_SPOT, "The effective stack; by default 97.5.", metavar="AMOUNT")] = "",
    flop_bet: Bets = "",
    flop_raise: Raises = "",
    turn_bet: Bets = "",
    turn_raise: Raises = "",
    river_bet: Bets = "",
    river_raise: Raises = "",
    max_raises: Annotated[str, option(_SPOT, "The most raises on a street.", metavar="N")] = "",
    rake: Annotated[str, option(_SPOT, "Such as 5%.", metavar="SHARE")] = "",
    rake_cap: Annotated[str, option(_SPOT, "The most that is raked.", metavar="AMOUNT")] = "",
    rake_fee: Annotated[str, option(_SPOT, "A flat fee beside the rake.", metavar="AMOUNT")] = "",
    rake_fee_from: Annotated[
        str, option(_SPOT, "The smallest pot that pays the fee.", metavar="AMOUNT")
    ] = "",
    stacks: Annotated[
        str, option(_SPOT, "For prize money: all stacks behind, these two first.", metavar="LIST")
    ] = "",
    prizes: Annotated[str, option(_SPOT, "Such as 50,30,20.", metavar="LIST")] = "",
    lock: Annotated[
        list[str] | None, option(_RUN, "Such as 'check, bet: fold 60%'. May be repeated.", metavar="TEXT")
    ] = None,
    target: Annotated[
        str,
        option(_RUN, "Stop within this share of the pot of perfect play; by default 0.5%.", metavar="SHARE"),
    ] = "",
    threads: Annotated[int | None, option(_RUN, "By default all cores.", metavar="N")] = None,
    compact: Annotated[bool, option(_RUN, "Use half the memory.", "--compact")] = False,
    max_memory: Annotated[float | None, option(_RUN, "By default what is free.", metavar="GB")] = None,
    max_iterations: Annotated[
        int, option(_RUN, "Stop after so many; by default 10,000.", metavar="N")
    ] = solving.MOST_ITERATIONS,
    estimate: Annotated[bool, option(_RUN, "Only say how much memory it needs.", "--estimate")] = False,
    line: Annotated[
        str | None, option(_RESULT, "Show play after 'check, bet 33%, call, 7h'.", metavar="LINE")
    ] = None,
    save: Annotated[
        Path | None, option(_RESULT, "Write the solution, by convention NAME.ofs.", metavar="FILE")
    ] = None,
    csv: Csv = None,
    json: Json = False,
) -> None:
    """Solve a spot after the flop: how often to defend, and with which hands."""
    start, locks = _start(file, asked(SpotQuestion, context)), list(map(read_lock, lock or ()))
    spot = start.spot if isinstance(start, Solution) else start
    locks = [*start.locks, *locks] if isinstance(start, Solution) else locks
    for field, path in (("save", save), ("csv", csv)):
        if path:
            claim_output(field, path)
    if max_memory is not None:
        check_amount("max_memory", max_memory)
    if estimate:
        needed = fitting.memory_needed(
            spot, target=read_target(target), compact=compact, threads=threads, locked=bool(locks)
        )
        report({"memory_bytes": needed}, lambda _: console.print(size_in_bytes(needed)), json_wanted=json)
        return

    if isinstance(start, Solution) and not lock and not target:
        solution = start
    else:
        with stopping() as stop, progress_bar() as show:
            solution = solving.solve(
                start,
                target=read_target(target),
                locks=locks,
                threads=threads,
                compact=compact,
                max_iterations=max_iterations,
                max_memory=max_memory and max_memory * 1e9,
                progress=lambda state: show(state.share_done, str(state)),
                stop=stop,
            )
    mistyped = None
    try:
        result = report_solution(solution, line)
    except InputError as error:
        if solution is start:
            raise
        result, csv, mistyped = report_solution(solution), None, error
    try:  # Neither a mistyped line, a full disk nor a closed pipe may cost the result.
        report(result, partial(_show, solution), json_wanted=json)
    finally:
        if save:
            solution.save(save)
            note(f"Wrote {save}.")
    if csv:
        write_claimed("csv", csv, solution.node(line or "").csv().encode())
    if mistyped:
        raise mistyped


def _start(file: Path | None, question: SpotQuestion) -> Spot | Solution:
    changed = question != SpotQuestion()
    if file and archive.is_solution(file):
        saved = Solution.load(file)
        if not changed:
            return saved
        document = question.document(saved.spot.as_dict())
    elif file or changed:
        document = question.document(read_spot_file("spot", file).document if file else None)
    else:
        example = "--board Ks9h5d2c --oop bb_call_vs_btn --ip btn_open"
        raise InputError("spot", f"give a file, or a board and two ranges: {example}")
    try:
        return read_spot(document, range_names().look_up)
    except InputError as error:
        if file and not getattr(question, SIZE_FIELDS.get(error.field, error.field), ""):
            raise in_file("spot", file.name, error) from None
        raise


def _show(solution: Solution, result: SolveReport) -> None:
    spot = solution.spot
    console.print(f"{spot.board}, pot {chips(spot.pot)}, stack {chips(spot.stack)}")
    if result.gain:
        heading("Locked: " + "; ".join(result.locks))
        console.print(f"Against equilibrium: {_amounts(spot, result.gain, signed)}.")
    if result.node:
        _show_node(result.node, parts_at(solution.root.follow(result.node.line)))
    elif result.shared_defence:
        _show_shared(result.shared_defence)
    elif gaps := [each for each in result.facing_bet if isinstance(each, Gap)]:
        _show_gaps(gaps)
        if result.beside_chips:
            _show_beside_chips(result.beside_chips, max(gaps, key=lambda gap: gap.reach).line)
    console.print(f"\nEV {_amounts(spot, result.ev, chips)}.")
    _show_method(spot, result)


def _amounts(spot: Spot, amounts: Iterable[float], write: Callable[[float], str]) -> str:
    return by_position(write(round(each, ev_places(spot))) for each in amounts)


def _show_method(spot: Spot, result: SolveReport) -> None:
    reached = (
        f"Solved to within {percent(result.exploitability, 2)} of the pot in {result.solve_seconds:.1f} s."
    )
    if result.gains:
        reached += f" A seat could still gain {by_position(percent(gain, 2) for gain in result.gains)}."
    fields = fields_of(spot).items()
    sizes = [f"{key.replace('_', ' ')} {text}" for key, text in fields if key.endswith(("_bet", "_raise"))]
    console.print(reached, style="dim")
    console.print(f"Sizes: {'; '.join(sizes)}.", style="dim")


def _show_shared(bets: list[SharedDefence]) -> None:
    commonest, rows = max(bets, key=lambda bet: bet.reach), []
    heading(f"Who defends after {commonest.line}")
    console.print(commonest.reason, end="\n\n")
    for bet in bets:
        defences = [(bet.first, 1 - bet.first.fold), (bet.last, 1 - bet.last.fold)]
        answers = [(bet.first, bet.all_fold), (bet.first, bet.first.call), (bet.overcall, bet.overcall.call)]
        first, last, *rest = (
            percent(share, 0) if bet.reach >= RARE and bet.comes_to(reply) else ""
            for reply, share in defences + answers
        )
        even, alpha = percent(bet.defend_each, 0), percent(bet.alpha, 0)
        rows.append((bet.line, percent(bet.reach, 0), even, first, last, alpha, *rest))
    defends = "Even\nsplit", "First\ndefends", "Last\ndefends"
    table(
        ["After", "How\noften", *defends, "Break-\neven", "Both\nfold", "First\ncalls", "Over-\ncall"], rows
    )


def _show_beside_chips(bets: list[BesideChips], line: str) -> None:
    heading("What the prizes change")
    rows = []
    for bet in bets:  # One without classes cannot be compared.
        defences = (percent(share, 0) if bet.classes else "" for share in (bet.defence, bet.chip_defence))
        rows.append((bet.line, percent(bet.mdf, 0), percent(bet.chip_mdf, 0), *defences))
    table(["After", "MDF", "In chips", "Defends", "In chips"], rows)
    for bet in (each for each in bets if each.line == line):
        console.print(f"After {line}: {bet.summary}")
        for name, hands in (("Now folds", bet.now_folds), ("Now goes on", bet.now_defends)):
            if hands:
                console.print(f"{name}: {hands}")


def _show_gaps(gaps: list[Gap]) -> None:
    commonest, rows = max(gaps, key=lambda gap: gap.reach), []
    defends = f"{THREE_WAY_NAMES[commonest.defender].lower()} defends {frequency(1 - commonest.fold)}"
    heading(f"After {commonest.line}, {defends}. MDF is {percent(commonest.mdf, 0)}.")
    for reason in commonest.reasons:
        console.print(f"- {reason}")
    for gap in gaps:
        figures = (1 - gap.fold, gap.call, gap.raise_, gap.bluff_share, gap.formula_bluff_share)
        shown = [percent(figure, 0) if gap.reach >= RARE or len(gaps) == 1 else "" for figure in figures]
        rows.append((gap.line, percent(gap.reach, 0), percent(gap.mdf, 0), *shown))
    console.print()
    table(["After", "How\noften", "MDF", "Defends", "Calls", "Raises", "Bluffs", "The size\nallows"], rows)


def _show_node(node: NodeReport, parts: dict[str, Floats]) -> None:
    who = f"{THREE_WAY_NAMES[node.player]} acts" if node.player else "Out of position's range"
    heading(f"{who} after {node.line or 'the deal'}; pot {chips(node.pot)}")
    console.print(", ".join(f"{action} {frequency(share)}" for action, share in node.frequencies.items()))
    show_grid(parts, read_board(node.board), action_colours(list(parts)))
    if node.classes:
        show_classes(node.classes)
    if node.gap:
        _show_gaps([node.gap])
