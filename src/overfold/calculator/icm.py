"""Tournaments."""

from dataclasses import dataclass, replace

from overfold.calculator.all_in import is_all_in
from overfold.errors import InputError, check_count
from overfold.text.display import chips
from overfold.text.typed import Amounts, read_count
from overfold.theory.icm import icm_bet, icm_equities, read_table


@dataclass(frozen=True, kw_only=True)
class IcmQuestion:
    stacks: str = ""
    prizes: str = ""
    bettor: str = ""
    caller: str = ""
    pot: str = ""
    bet: str = ""


@dataclass(frozen=True)
class IcmReport:
    """Prize equity by seat and, if a bet was given, its figures in prize money and in chips."""

    stacks: list[float]
    prizes: list[float]
    equity: list[float]
    chip_share: list[float]
    prize_share: list[float]
    notes: list[str]
    price: float | None = None
    mdf: float | None = None
    chip_price: float | None = None
    chip_mdf: float | None = None
    pot: float | None = None
    bet: float | None = None
    """Capped at the caller's stack."""


def calculate_icm(question: IcmQuestion) -> IcmReport:
    amounts = Amounts()
    stacks, prizes = read_table(question.stacks, question.prizes, amounts)
    equity = icm_equities(stacks, prizes)
    chip_share = [stack / sum(stacks) for stack in stacks]
    report = IcmReport(stacks, prizes, equity, chip_share, [each / sum(prizes) for each in equity], notes=[])
    fields = ("bettor", "caller", "pot", "bet")
    missing = [field for field in fields if not getattr(question, field)]
    if len(missing) == len(fields):
        return report
    if missing:
        raise InputError(missing[0], "is needed too: a bet takes a bettor, a caller, a pot and a size")
    pot = amounts.chips("pot", question.pot)
    bettor, caller = read_count("bettor", question.bettor), read_count("caller", question.caller)
    if is_all_in(question.bet):
        check_count("bettor", bettor, 1, len(stacks))
        size = stacks[bettor - 1]
    else:
        size = amounts.bet("bet", question.bet, pot)
    bet = icm_bet(stacks, prizes, bettor=bettor, caller=caller, pot=pot, bet=size)
    notes = [f"Seat {caller} has only {chips(bet.bet)}, which caps the bet."] if bet.bet < size else []
    return replace(report, **vars(bet), pot=pot, notes=notes)
