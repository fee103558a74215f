"""Several streets."""

from dataclasses import dataclass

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
    sizes = read_pot_shares("sizes", question.sizes) or None
    plan = plan_streets(
        amounts.chips("pot", question.pot),
        amounts.chips("stack", question.stack),
        streets=read_count("streets", question.streets) if question.streets else None,
        sizes=sizes,
    )
    last, notes = plan[-1], []
    if last.stack_left:
        notes.append(f"These sizes leave {chips(last.stack_left)} behind.")
    elif sizes and (len(plan) < len(sizes) or last.size < sizes[-1] * (1 - 1e-9)):
        notes.append(f"The stack runs out on the {last.street}: that bet is all-in for {chips(last.bet)}.")
    return StreetsReport(plan, notes)
