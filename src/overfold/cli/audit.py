"""``import``, ``imports`` and ``audit``."""

from collections import Counter
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from overfold.cli.imported import Hero, Since, Site, Stakes, Until, opened, review_command
from overfold.cli.options import takes
from overfold.cli.output import (
    Csv,
    Json,
    asked,
    console,
    heading,
    note,
    progress_bar,
    report,
    table,
    write_file,
)
from overfold.errors import InputError, renaming
from overfold.exploit.leads import name_of, read_drills
from overfold.histories.sources import Sources
from overfold.mistakes import after_import
from overfold.players.audit import bluffing, preflop
from overfold.players.audit import report as audits
from overfold.players.audit.hands import list_hands, of_row
from overfold.players.audit.naming import row_name
from overfold.players.audit.practice import NOT_FIRST_BETS, DrillOffer, row_drill
from overfold.players.audit.report import BLUFF_DEFINITION, CAUTION, POOL_CAUTION, Audit
from overfold.players.audit.selection import AuditQuestion
from overfold.players.importing.adding import ImportReport, import_again, import_hands, name_for
from overfold.players.importing.imports import ImportList, imported, list_imports, remove_import
from overfold.store.database import Database
from overfold.text.commands import command
from overfold.text.display import between, counted, percent, whole_bb

app = typer.Typer()

_SKIPS_SHOWN, _HANDS_SHOWN = 15, 4


@app.command("import")
def import_(
    paths: Annotated[list[Path] | None, typer.Argument(help="Files, folders and zip archives.")] = None,
    again: Annotated[
        bool, typer.Option("--again", help="Read all kept hands with this release's readers.")
    ] = False,
    hero: Annotated[str, takes("NAME", "Whose hands these are; by default their screen name and site.")] = "",
    encoding: Annotated[str, takes("NAME", "Such as cp1251, if names come out wrongly.")] = "",
    workers: Annotated[
        int | None, typer.Option(metavar="N", min=1, help="Cores to use; by default all.")
    ] = None,
    no_grade: Annotated[
        bool, typer.Option("--no-grade", help="Do not go on to grade your play before the flop.")
    ] = False,
    json: Json = False,
) -> None:
    """Import hand histories. The site and the encoding are detected, and a hand counts once."""
    if bool(paths) == again:
        raise InputError("path", "give files, folders or zip archives, or else --again")
    if again and encoding:
        raise InputError("encoding", "is of the files that you give; the kept text is decoded already")
    if again and hero:
        raise InputError("hero", "names the hero of the files that you give, so it does not go with --again")
    try:
        database = opened()
        with progress_bar() as show:
            if paths:
                sources, name = Sources(paths, encoding=encoding), name_for(paths)
                result = import_hands(database, sources, name=name, hero=hero, workers=workers, progress=show)
            else:
                result = import_again(database, workers=workers, progress=show)
    except KeyboardInterrupt:
        note("Stopped. Whole hands were kept; run the same command to finish.")
        raise typer.Exit(130) from None
    report(result, partial(_show_import, database), json_wanted=json)
    if not no_grade and after_import.start_apart(database) and not json:
        leaks = command("leaks")
        console.print(
            f"Your play before the flop is being graded in the background. Then try: {leaks}",
            soft_wrap=True,
        )


@app.command()
def imports(
    remove: Annotated[
        int | None, takes("NUMBER", "Delete its hands, but for those of another import too.")
    ] = None,
    json: Json = False,
) -> None:
    """List the imports, or remove one. Your files are not touched."""
    database = opened()
    if remove is None:
        report(list_imports(database), _show_imports, json_wanted=json)
        return
    with progress_bar() as show, renaming(number="remove"):
        result = remove_import(database, remove, progress=show)
    after_import.start_apart(database)
    report(result, lambda _: console.print(f"{result}.", style="bold"), json_wanted=json)


@app.command()
def audit(
    context: typer.Context,
    player: Annotated[str, takes("NAME", "A name, hero, or pool; by default everyone.")] = "",
    hero: Hero = "",
    by: Annotated[
        str, takes("LIST", "Of street, position, size, continuation, line, pot, seats and texture; or auto.")
    ] = "street",
    view: Annotated[str, takes("NAME", "bets, raises, multiway or preflop.")] = "bets",
    site: Site = "",
    stakes: Stakes = "",
    since: Since = "",
    until: Until = "",
    line: Annotated[str, takes("LIST", "The bettor's earlier streets: bb is a third barrel.")] = "",
    pot: Annotated[str, takes("LIST", "limped, open, 3-bet or 4-bet.")] = "",
    seats: Annotated[str, takes("LIST", "The defender's and the bettor's: 'BB vs BTN'.")] = "",
    texture: Annotated[str, takes("LIST", "Of the flop, such as paired.")] = "",
    survey: Annotated[str, takes("NAME", "Take equilibrium from this survey alone.")] = "",
    html: Annotated[Path | None, takes("FILE", "Also write a self-contained report.")] = None,
    csv: Csv = None,
    json: Json = False,
) -> None:
    """Where players fold too much or too little, and how to beat them."""
    database, question = opened(), asked(AuditQuestion, context)
    result = audits.audit(database, question)
    write_file("csv", csv, lambda: audits.audit_csv(result))
    if html:
        from overfold.web.pages.players.audit_view import standalone_report

        write_file("html", html, lambda: standalone_report(database, question))
    report(result, partial(_show_audit, database, question), json_wanted=json)


def _show_import(database: Database, result: ImportReport) -> None:
    console.print(f"{result}.", style="bold")
    for skipped in result.skipped[:_SKIPS_SHOWN]:
        place = f"{skipped.file}, hand {skipped.hand}" if skipped.hand else skipped.file
        console.print(f"{place}: {skipped.reason}", soft_wrap=True)
    if rest := Counter(skipped.reason.partition(":")[0] for skipped in result.skipped[_SKIPS_SHOWN:]):
        commonest, count = rest.most_common(1)[0]
        console.print(f"And {rest.total():,} more, of which {count:,}: {commonest}. --json lists them all.")
    if result.imported:
        heroes = [hero for latest in list_imports(database).imports[:1] for hero in latest.heroes]
        hero = heroes[0] if heroes and imported(database).heroes[1:] else ""
        audit = command("audit", player="" if hero else "hero", hero=hero, by="auto")
        console.print(f"Next: {command('results', hero=hero)}, and {audit}", soft_wrap=True)


def _show_imports(result: ImportList) -> None:
    if not result.imports:
        console.print("Nothing is imported.")
        return
    rows = []
    for each in result.imports:
        heroes = "".join(each.heroes[:1]) + (f" and {len(each.heroes) - 1:,} more" if each.heroes[1:] else "")
        counts = (f"{count:,}" for count in (each.hands, each.only_here, each.skipped))
        rows.append((str(each.number), each.name, (each.imported_at or "by 0.1")[:10], heroes, *counts))
    table(["", "Import", "Date", "Heroes", "Hands", "In no other", "Skipped"], rows, labels=4)
    for each in result.imports:
        if each.refused_files:
            console.print(f"Import {each.number} could not read {counted(each.refused_files, 'file')}.")
    console.print(
        "overfold imports --remove NUMBER deletes its hands that are in no other import.", style="dim"
    )


def _show_drill(drill: DrillOffer) -> None:
    text = drill.why_not or f"Drill it: {command('train', **drill.settings)}"
    console.print(f"  {text}", style="dim", soft_wrap=True)


def _show_audit(database: Database, question: AuditQuestion, result: Audit) -> None:
    drills = {} if result.subject == "hero" else read_drills(database, question, result)
    if result.rows:
        console.print(result.scope, style="bold")
        _show_reads(result, drills)
        _show_comparisons(database, question, result)
        _show_rows(result)
    _show_river(result, drills)
    if result.preflop and result.view != "preflop":
        console.print("\nFor defence before the flop, add --view preflop.", style="dim")
    elif result.preflop:
        _show_preflop(result)


def _show_tip(title: str, detail: str) -> None:
    console.print(f"- {title}.", style="bold")
    console.print(f"  {detail}")


def _show_reads(result: Audit, drills: dict[str, DrillOffer]) -> None:
    own = result.subject == "hero"
    heading(f"{'What an opponent could exploit' if own else 'How to beat them'}, the most chips first")
    for read in sorted(result.reads, key=lambda read: read.sound):
        row = result.rows[read.row]
        _show_tip(read.title, read.detail)
        if read.sound:
            continue
        if not own:
            _show_drill(drills[name_of("folds", row.label)])
        else:
            _show_drill(row_drill(row, result.filters) if result.view == "bets" else NOT_FIRST_BETS)
    if not result.reads:
        console.print("- No clear read yet.")
    for each in result.mixed:
        console.print(f"- {each.text}")
    for row in sorted((row for row in result.rows if row.needed), key=lambda row: -row.faced)[:5]:
        name = row_name(row.group, result.view)
        console.print(f"- {name}: too few hands; {row.faced:,} of about {row.needed:,}.", style="dim")
    console.print(CAUTION, style="dim")


def _show_comparisons(database: Database, question: AuditQuestion, result: Audit) -> None:
    own = result.subject == "hero"
    if own:
        console.print(f"\nWhat to change: {command('leaks', **question.whose)}", soft_wrap=True)
    elif result.gaps:
        heading("Beside the solver")
    for gap in [] if own else result.gaps:
        console.print(f"- {gap.text}")
        if hands := list_hands(
            database, of_row(question, result.rows[gap.row], like=True), _HANDS_SHOWN
        ).hands:
            latest = ", ".join(f"{hand.id} ({hand.faced.answer})" for hand in hands if hand.faced)
            console.print(f"  Among its hands: {latest}", style="dim")
            console.print(f"  Review one: {review_command(hands[0])}", style="dim", soft_wrap=True)
    if result.differences:
        heading("Beside the pool")
        for each in result.differences:
            console.print(f"- {each.text}")
        console.print(POOL_CAUTION, style="dim")


def _show_rows(result: Audit) -> None:
    heading("Bet by bet")
    titles = {"pool": "Pool"} if result.subject == "hero" else {"equilibrium": "Solver", "pool": "Pool"}
    extras = [name for name in titles if any(getattr(row, name) is not None for row in result.rows)]
    columns = [
        "",
        "Faced",
        "Fold",
        "Call",
        "Raise",
        "Bluff\nneeds",
        "Likely\nfold",
        *map(titles.__getitem__, extras),
    ]
    rows = []
    for row in result.rows:
        answers = row.fold, row.calls / row.faced, row.raises / row.faced
        shares = (percent(each, 0) for each in (*answers, row.alpha))
        others = ("" if (share := getattr(row, name)) is None else percent(share, 0) for name in extras)
        name, total = row_name(row.group, result.view), whole_bb(row.bluff_total_bb)
        rows.append((name, f"{row.faced:,}", *shares, between(row.interval), *others, total))
    table([*columns, "Bluffs,\nbb"], rows)
    console.print(result.yardstick, style="dim")


def _show_river(result: Audit, drills: dict[str, DrillOffer]) -> None:
    own = result.subject == "hero"
    if result.river_calls:
        heading(f"Do they bluff enough? River bets that {'you' if own else 'were'} called")
        for called in result.river_calls:
            _show_tip(called.title, called.detail)
            if drill := drills.get(name_of("bluffs", called.label)):
                _show_drill(drill)
        console.print(bluffing.LIMITS, style="dim")
    if result.river_bluffs:
        heading(f"{'Your own' if own else 'Their'} river bets that were called and shown")
        rows = []
        for each in result.river_bluffs:
            bluffs = percent(each.bluff_share, 0), between(each.interval)
            rows.append((each.size, f"{each.shown:,}", *bluffs, percent(each.balanced, 0)))
        table(["Size", "Shown", "Bluffs", "Likely", "Balanced"], rows)
        console.print(BLUFF_DEFINITION, style="dim")


def _show_preflop(result: Audit) -> None:
    console.print(result.scope, style="bold")
    for row in result.preflop:
        if row.verdict == preflop.ANY_TWO and result.subject != "hero":
            _show_tip(row.title, row.detail)
    rows = []
    for row in result.preflop:
        folds = percent(row.fold, 0), between(row.interval)
        rows.append((row.label, row.verdict, f"{row.faced:,}", *folds, percent(row.break_even, 0)))
    console.print()
    table(["", "For the raiser", "Faced", "Fold", "Likely", "Break-even"], rows, labels=2)
    console.print(preflop.LIMITS, style="dim")
