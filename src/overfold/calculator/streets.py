"""Several streets."""

from dataclasses import dataclass

from overfold.calculator.all_in import ALL_IN
from overfold.errors import check_amount
from overfold.text.display import chips
from overfold.text.typed import Amounts, read_count, read_pot_shares
from overfold.theory.streets import StreetBet, plan_streets


@dataclass(frozen=True, kw_only=True)
class StreetsQuestion:
    pot: str = ""
    stack: str = ""
    streets: str = ""
    sizes: str = ""


@dataclass(frozen=True)
class StreetsReport:
    streets: list[StreetBet]
    notes: list[str]


def calculate_streets(question: StreetsQuestion) -> StreetsReport:
    amounts = Amounts()
    pot, stack = amounts.chips("pot", question.pot), amounts.chips("stack", question.stack)
    check_amount("pot", pot)
    everything = f"{100 * stack / pot + 1:.0f}%"  # No street's pot is smaller than the first.
    sizes = read_pot_shares("sizes", ALL_IN.sub(everything, question.sizes)) or None
    streets = read_count("streets", question.streets) if question.streets else None
    plan = plan_streets(pot, stack, streets=streets, sizes=sizes)
    last, notes = plan[-1], []
    if last.stack_left:
        notes.append(f"These sizes leave {chips(last.stack_left)} behind.")
    elif sizes and (len(plan) < len(sizes) or last.size < sizes[-1] * (1 - 1e-9)):
        notes.append(f"The stack runs out on the {last.street}: that bet is all-in for {chips(last.bet)}.")
    return StreetsReport(plan, notes)
