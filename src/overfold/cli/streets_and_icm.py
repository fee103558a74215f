"""``streets`` and ``icm``."""

from typing import Annotated

import typer

from overfold.calculator.icm import IcmQuestion, IcmReport, calculate_icm
from overfold.calculator.streets import StreetsQuestion, StreetsReport, calculate_streets
from overfold.cli.options import takes
from overfold.cli.output import Json, console, report, table
from overfold.text.display import chips, percent, pot_share
from overfold.text.glossary import TERMS

app = typer.Typer()


@app.command()
def streets(
    pot: Annotated[str, typer.Argument(help="The pot before the first bet.")],
    stack: Annotated[str, typer.Argument(help="The effective stack.")],
    streets: Annotated[str, takes("N", "Even bets, all-in after N streets (3).")] = "",
    sizes: Annotated[str, takes("LIST", "One size a street: 50%,100%,175%.")] = "",
    json: Json = False,
) -> None:
    """Value and bluffs on each street for a bettor with the nuts or nothing."""
    question = StreetsQuestion(pot=pot, stack=stack, streets=streets, sizes=sizes)
    report(calculate_streets(question), _show_streets, json_wanted=json)


@app.command()
def icm(
    stacks: Annotated[str, takes("LIST", "Chips behind, by seat: 5000,3000,2000.")],
    prizes: Annotated[str, takes("LIST", "From first place down: 50,30,20.")],
    bettor: Annotated[str, takes("SEAT", "Who bets the river; seats count from 1.")] = "",
    caller: Annotated[str, takes("SEAT", "Who faces the bet.")] = "",
    pot: Annotated[str, takes("AMOUNT", "The pot before the bet.")] = "",
    bet: Annotated[str, takes("AMOUNT", "The bet.")] = "",
    json: Json = False,
) -> None:
    """Tournament stacks as prize money, and a river bet's price and MDF in it."""
    question = IcmQuestion(stacks=stacks, prizes=prizes, bettor=bettor, caller=caller, pot=pot, bet=bet)
    report(calculate_icm(question), _show_icm, json_wanted=json)


def _show_streets(result: StreetsReport) -> None:
    first, rows = result.streets[0], []
    console.print(f"Bluffs in the {first.street} bet: {percent(first.bluff_share)}", style="bold")
    console.print("With the nuts or nothing, against a bluff-catcher.", end="\n\n")
    for bet in result.streets:
        shares = map(percent, (bet.value_share, bet.bluff_share, bet.mdf))
        rows.append((bet.street, chips(bet.pot), chips(bet.bet), pot_share(bet.size), *shares))
    table(["Street", "Pot", "Bet", "Size", "Value", "Bluffs", "MDF"], rows)
    console.print(
        f"\nWith more than {percent(first.value_share)} value the bettor can bet everything, "
        "and a bluff-catcher should never call."
    )


def _show_icm(result: IcmReport) -> None:
    compared = {"price": (result.price, result.chip_price), "mdf": (result.mdf, result.chip_mdf)}
    for term, (money, in_chips) in compared.items():
        if money is not None and in_chips is not None:
            figures = f"{percent(money)} in prize money, {percent(in_chips)} in chips"
            console.print(f"{TERMS[term].name}: {figures}", style="bold")
    if result.price is not None:
        console.print()
    seats = zip(result.stacks, result.chip_share, result.equity, result.prize_share, strict=True)
    rows = [
        (str(seat), chips(stack), percent(of_chips), chips(equity), percent(of_prizes))
        for seat, (stack, of_chips, equity, of_prizes) in enumerate(seats, 1)
    ]
    table(["Seat", "Stack", "Of the chips", "Prize equity", "Of the prizes"], rows)
