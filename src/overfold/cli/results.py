"""``results``, ``hands`` and ``assume``."""

from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from overfold.cli.imported import Hero, Player, Since, Site, Stakes, Until, opened, review_command
from overfold.cli.options import takes
from overfold.cli.output import Csv, Json, asked, console, figures, heading, report, table, write_file
from overfold.histories.sources import Sources
from overfold.players.results import winnings
from overfold.players.results.habits import TABLED, TERMS, SeatHabits
from overfold.players.results.hands import HandList, HandsQuestion, own_hands
from overfold.players.results.winnings import Result, Results, ResultsQuestion, results_csv
from overfold.players.scope import unusual_scope
from overfold.text.display import chips, counted, likely_rate, percent, signed, whole_bb
from overfold.text.glossary import HABITS

if TYPE_CHECKING:
    from overfold.players.measured.assuming import Assumed

app = typer.Typer()


@app.command()
def results(
    context: typer.Context,
    player: Player = "",
    hero: Hero = "",
    by: Annotated[str, takes("LIST", "Of seat, pot, players, stakes and month.")] = "",
    site: Site = "",
    stakes: Stakes = "",
    since: Since = "",
    until: Until = "",
    csv: Csv = None,
    json: Json = False,
) -> None:
    """What you won or lost, how surely, and your habits by seat. The pool has habits only."""
    found = winnings.results(opened(), asked(ResultsQuestion, context))
    write_file("csv", csv, lambda: results_csv(found))
    report(found, _show_results, json_wanted=json)


@app.command()
def hands(
    context: typer.Context,
    player: Player = "",
    hero: Hero = "",
    sort: Annotated[
        str, takes("NAME", "date, pot, net, loss, ev_loss or doubt; the largest first.")
    ] = "date",
    limit: Annotated[str, takes("N", "How many to list.")] = "50",
    seat: Annotated[str, takes("NAME", "Such as BB.")] = "",
    pot: Annotated[str, takes("NAME", "Flops seen in limped, open, 3-bet or 4-bet pots.")] = "",
    reached: Annotated[str, takes("NAME", "flop or showdown.")] = "",
    cards: Annotated[str, takes("RANGE", "Hole cards, such as 'AKs, 99+'.")] = "",
    line: Annotated[
        str, takes("LIST", "What the player did, such as 'cold call' or '3-bet, no continuation bet'.")
    ] = "",
    chance: Annotated[str, takes("NAME", "What they had the chance to do, such as steal.")] = "",
    kind: Annotated[str, takes("NAME", "cash, chip-game or tournament.")] = "",
    site: Site = "",
    stakes: Stakes = "",
    since: Since = "",
    until: Until = "",
    json: Json = False,
) -> None:
    """Your hands, with cards, action and result."""
    report(own_hands(opened(), asked(HandsQuestion, context)), _show_hands, json_wanted=json)


@app.command()
def assume(
    file: Annotated[Path, typer.Argument(help="Hand histories. They are not imported.")], json: Json = False
) -> None:
    """The measured range of each player who saw a flop, as a review would assume it."""
    from overfold.players.measured import assuming  # The other commands here need no numpy.

    report(assuming.assume(opened(), Sources([file])), _show_assumed, json_wanted=json)


def _show_results(found: Results) -> None:
    if found.total:
        _show_winnings(found, found.total)
    else:
        console.print(found.scope, style="bold")
    _show_seats(found.seats)


def _show_seats(seats: list[SeatHabits]) -> None:
    heading("By seat: how often, and out of how many chances")
    rows = []
    for key in TABLED:
        habits = [row.habits[key] for row in seats]
        if habits[0].chances:
            shares = ("" if each.share is None else percent(each.share, 0) for each in habits)
            rows.append((TERMS[key].name, *shares))
            rows.append(("", *(f"{each.chances:,}" if each.chances else "" for each in habits)))
    table(["", *(row.seat or "All" for row in seats)], rows)
    console.print("See their hands with: overfold hands --line open --seat BTN", style="dim")


def _show_winnings(found: Results, total: Result) -> None:
    rate = f"{whole_bb(total.bb_per_100)} bb/100 over {counted(total.hands, 'hand')}"
    console.print(f"{unusual_scope(found.scope)} {rate}.".strip(), style="bold")
    console.print(found.verdict)
    split = f"{whole_bb(total.showdown_bb)} at showdowns and {whole_bb(total.non_showdown_bb)} without"
    likely = f", likely {likely_rate(ends)}" if (ends := total.all_in_adjusted_interval) else ""
    money = [
        ("Net", whole_bb(total.net_bb), f"bb: {split}"),
        (
            "All-in adjusted",
            whole_bb(total.all_in_adjusted_bb),
            "bb, with each called all-in paid by its equity",
        ),
        ("Adjusted rate", whole_bb(total.all_in_adjusted_per_100), f"bb/100{likely}"),
        ("Rake", whole_bb(total.rake_bb).lstrip("+"), "bb taken from the pots won, with fees"),
    ]
    habits = [
        (term.name, percent(share, 0), term.meaning)
        for key, term in HABITS.items()
        if (share := getattr(total, key)) is not None
    ]
    figures(money + habits)
    if found.rows:
        heading("In big blinds")
        rows = []
        for row in found.rows:
            rate, adjusted = signed(round(row.bb_per_100)), whole_bb(row.all_in_adjusted_bb)
            played = ("" if share is None else percent(share, 0) for share in (row.vpip, row.pfr))
            rows.append(
                (row.label, f"{row.hands:,}", whole_bb(row.net_bb), rate, row.margin, adjusted, *played)
            )
        table(["", "Hands", "Net", "Per 100", "Give or take", "Adjusted", "VPIP", "PFR"], rows)


def _show_hands(found: HandList) -> None:
    listed = f"{len(found.hands):,} of " if found.cut_short else ""
    count = f"{listed}{counted(found.fitting, 'hand')}." if found.hands and found.fitting else "No hand fits."
    console.print(f"{unusual_scope(found.scope)} {count}".strip(), style="bold")
    for hand in found.hands:
        board = f" on {hand.board}" if hand.board else ""
        money = f"{signed(round(hand.net_bb, 1))} bb, pot {chips(round(hand.pot_bb, 1))}"
        heading(f"{hand.id}  {hand.seat} {hand.cards or '??'}{board}: {money}")
        console.print(" | ".join(hand.action.values()))
        if hand.worst:
            console.print(f"EV lost: {hand.loss}. {hand.worst}")
    if found.hands:
        console.print(f"\nReview one: {review_command(found.hands[0])}", style="dim", soft_wrap=True)


def _show_assumed(found: "Assumed") -> None:
    for hand in filter(lambda hand: hand.ranges, found.hands):
        heading(f"{hand.site} hand {hand.id}")
        for player, text in hand.ranges.items():
            console.print(f"{player}, {hand.labels[player]}", style="dim")
            console.print(text, soft_wrap=True)
    if not any(hand.ranges for hand in found.hands):
        console.print("Nobody saw a flop in these hands.")
