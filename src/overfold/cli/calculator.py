"""``calc`` and ``odds``."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import typer
from rich.text import Text

from overfold.calculator.bet import BetQuestion, BetReport, calculate
from overfold.calculator.surveyed import SCOPE
from overfold.cli.output import Json, asked, console, figures, heading, option, report, table
from overfold.errors import InputError, quoted
from overfold.text.display import CALL, FOLD, chips, percent, points, pot_share, ratio, signed
from overfold.text.glossary import TERMS

app = typer.Typer()

_TABLE, _BLUFF, _READ = "The table", "A bluff with equity", "A read"
Players = Annotated[str, option(_TABLE, "Players in the pot, bettor included: 2 to 9.", metavar="N")]
RaiseTo = Annotated[str, option(_TABLE, "The bet was raised to this: 175, 3x or pot.", metavar="AMOUNT")]
RaiserIn = Annotated[str, option(_TABLE, "What the raiser already had in on this street.", metavar="AMOUNT")]
Stack = Annotated[str, option(_TABLE, "The effective stack, which caps the bet.", metavar="AMOUNT")]
RakeRate = Annotated[str, option(_TABLE, "The rake, such as 5%.", metavar="SHARE")]
RakeCap = Annotated[str, option(_TABLE, "The most that is raked.", metavar="AMOUNT")]
RakeFee = Annotated[str, option(_TABLE, "A flat fee beside the rake.", metavar="AMOUNT")]
RakeFeeFrom = Annotated[str, option(_TABLE, "The smallest pot that pays the fee.", metavar="AMOUNT")]
FoldEquity = Annotated[str, option(_BLUFF, "The chance that the bet takes the pot.", metavar="SHARE")]
Equity = Annotated[str, option(_BLUFF, "The bluff's equity against the hands that call.", metavar="SHARE")]
CheckValue = Annotated[str, option(_BLUFF, "The share of the pot that a check is worth.", metavar="SHARE")]
Folds = Annotated[str, option(_READ, "How often each opponent folds to this bet.", metavar="SHARE")]
Bluffs = Annotated[str, option(_READ, "How often this bet is a bluff.", metavar="SHARE")]
Tables = Annotated[bool, typer.Option("--tables", help="Add the tables by bet size and by players.")]
Sizes = Annotated[str, typer.Option(metavar="LIST", help="Your own sizes for the table: 33%,75%,150%.")]


@app.command()
def calc(
    context: typer.Context,
    pot: Annotated[str, typer.Argument(help="The pot before the bet: 100, $12.50, 10bb, 1.5k.")],
    bet: Annotated[str, typer.Argument(help="The bet: 66, 66%, 2/3, 1.5x, pot.")],
    of_pot: Annotated[str, typer.Argument(hidden=True, metavar="")] = "",
    players: Players = "",
    raise_to: RaiseTo = "",
    raiser_in: RaiserIn = "",
    stack: Stack = "",
    rake: RakeRate = "",
    rake_cap: RakeCap = "",
    rake_fee: RakeFee = "",
    rake_fee_from: RakeFeeFrom = "",
    fold_equity: FoldEquity = "",
    equity: Equity = "",
    check_value: CheckValue = "",
    folds: Folds = "",
    bluffs: Bluffs = "",
    sizes: Sizes = "",
    tables: Tables = False,
    json: Json = False,
) -> None:
    """How often to defend against a bet, what a call needs, and how many bluffs the size allows."""
    if of_pot.lower() not in ("", "pot"):  # The second word of an unquoted 2/3 pot.
        raise InputError("bet", f"is followed by {quoted(of_pot)}; give just a pot and a bet")
    question = replace(asked(BetQuestion, context), bet=f"{bet} {of_pot}".strip())
    report(calculate(question), partial(_show_bet, tables=tables or bool(sizes)), json_wanted=json)


@app.command()
def odds(
    context: typer.Context,
    pot_with_bet: Annotated[str, typer.Argument(help="The pot with the bet already in it.")],
    call: Annotated[str, typer.Argument(help="What it costs to call.")],
    players: Players = "",
    raise_to: Annotated[str, typer.Option(hidden=True)] = "",
    stack: Stack = "",
    rake: RakeRate = "",
    rake_cap: RakeCap = "",
    rake_fee: RakeFee = "",
    rake_fee_from: RakeFeeFrom = "",
    fold_equity: FoldEquity = "",
    equity: Equity = "",
    check_value: CheckValue = "",
    folds: Folds = "",
    bluffs: Bluffs = "",
    sizes: Sizes = "",
    tables: Tables = False,
    json: Json = False,
) -> None:
    """The same as calc, with the pot counted as pot-odds calculators count it."""
    question = asked(BetQuestion, context)
    report(calculate(question), partial(_show_bet, tables=tables or bool(sizes)), json_wanted=json)


def _show_bet(result: BetReport, *, tables: bool) -> None:
    console.print(
        f"{result.spot} ({pot_share(result.pot_share)} pot). "
        f"With the bet in it: pot {chips(result.pot_with_bet)}, {chips(result.call)} to call."
    )
    if result.players > 2:
        heading(
            f"Each of {result.players - 1} defenders: {percent(result.defend_each)}. "
            f"The field together (MDF): {percent(result.mdf)}"
        )
    else:
        heading(f"Minimum defence (MDF): {percent(result.mdf)}")
    filled = round(40 * result.defend_each)
    console.print(Text.assemble("defend ", ("█" * filled, CALL), ("░" * (40 - filled), FOLD), " fold\n"))
    terms = {
        "alpha" if result.players == 2 else "field_alpha": percent(result.alpha),
        "price": percent(result.price),
        "pot_odds": ratio(result.value_to_bluff),
        "bluff_share": percent(result.bluff_share),
        "value_to_bluff": ratio(result.value_to_bluff),
    }
    figures((TERMS[term].name, value, TERMS[term].meaning) for term, value in terms.items())
    if result.surveyed:
        heading("What the solver folds to a flop continuation bet")
        figures(row.folding for row in result.surveyed)
        console.print(SCOPE, style="dim")
    if bluff := result.semibluff:
        heading(f"Semi-bluff: {signed(bluff.ev)}")
        figures(
            [
                ("As a pure bluff", signed(bluff.pure_bluff_ev), "What a hand with no equity would earn."),
                ("From equity", signed(bluff.equity_ev), "What winning at showdown adds."),
                (f"If you {bluff.alternative}", signed(bluff.alternative_ev), "The real alternative."),
                ("Break-even folds", *bluff.break_even),
            ]
        )
        console.print(bluff.summary)
    if result.deterred is not None:
        corrected = result.corrected_mdf
        heading("Corrected MDF" if corrected is None else f"Corrected MDF: {percent(corrected)}")
        console.print(result.correction)
    for read in filter(None, (result.fold_read, result.bluff_read)):
        heading(f"Read: {percent(read.observed)} {'folds' if read is result.fold_read else 'bluffs'}")
        console.print(read.summary)
    if tables:
        _show_sizes(result)
    if result.multiway and (tables or result.players > 2):
        heading("By players")
        rows = [
            (str(row.players), percent(row.defend_each), "" if row.drop is None else points(row.drop))
            for row in result.multiway.rows
        ]
        table(["Players", "Each defends", "Drop (points)"], rows)
        console.print(result.multiway.summary)


def _show_sizes(result: BetReport) -> None:
    heading("By bet size" if result.raise_to is None else "By bet size, for a first bet, not a raise")
    several = result.players > 2
    rows = []
    for row in result.sizes:
        defences = (row.mdf, row.defend_each) if several else (row.mdf,)
        shares = map(percent, (*defences, row.alpha, row.price))
        rows.append((pot_share(row.size), chips(row.bet), *shares, ratio(row.value_to_bluff)))
    titles = ("MDF", "Each") if several else ("MDF",)
    table(["Size", "Bet", *titles, "Break-even\nfolds", "To call,\nbluffs", "Value : bluff"], rows)
