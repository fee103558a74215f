"""One bet."""

import re
from dataclasses import dataclass, replace

from overfold.calculator.all_in import is_all_in
from overfold.calculator.surveyed import Surveyed, surveyed
from overfold.errors import InputError, check_amount, renaming
from overfold.text.display import chips, percent, pot_share
from overfold.text.typed import Amounts, read_count, read_pot_shares, read_share
from overfold.theory import tables
from overfold.theory.bet import HIGHEST_USUAL_RAKE, Bet
from overfold.theory.bluffing import SemiBluff
from overfold.theory.reads import Read
from overfold.theory.typed_rake import RakeFields


@dataclass(frozen=True, kw_only=True)
class BetQuestion(RakeFields):
    """The calculator's fields as typed; empty means not given. Fill in one pot convention."""

    pot: str = ""
    bet: str = ""
    pot_with_bet: str = ""
    call: str = ""
    players: str = ""
    raise_to: str = ""
    raiser_in: str = ""
    stack: str = ""
    fold_equity: str = ""
    equity: str = ""
    check_value: str = ""
    folds: str = ""
    bluffs: str = ""
    sizes: str = ""


@dataclass(frozen=True)
class BetReport:
    """Everything about one bet. What was not asked for is None, and a stack caps the amounts."""

    pot: float
    bet: float
    raise_to: float | None
    pot_with_bet: float
    call: float
    pot_share: float
    players: int
    mdf: float
    defend_each: float
    alpha: float
    price: float
    bluff_share: float
    value_to_bluff: float
    semibluff_ev: float | None
    semibluff: SemiBluff | None
    check_value: float | None
    corrected_mdf: float | None
    deterred: bool | None
    """False where a corrected MDF was asked for and no defence deters the bet."""
    fold_read: Read | None
    bluff_read: Read | None
    sizes: list[tables.SizeRow]
    multiway: tables.Multiway | None
    surveyed: list[Surveyed]
    notes: list[str]

    @property
    def spot(self) -> str:
        """The spot in a line, as it was understood."""
        if self.raise_to is not None:
            return f"{chips(self.bet)} into {chips(self.pot)}, raised to {chips(self.raise_to)}"
        return f"{chips(self.bet)} into {chips(self.pot)}"

    @property
    def correction(self) -> str:
        """The corrected MDF in a sentence."""
        if self.raise_to is not None:
            supposing = "Beside calling or folding"
        else:
            worth = f"{percent(self.check_value)} of the pot" if self.check_value else "nothing"
            supposing = f"If a check is worth {worth}"
        whose = " by the field together" if self.players > 2 else ""
        if self.corrected_mdf is None:
            said = f"{supposing}, no defence deters this bluff: it loses nothing even if it is always called."
        else:
            corrected, plain = percent(self.corrected_mdf), percent(self.mdf)
            said = f"{supposing}, this bluff is indifferent at {corrected} defence{whose}; a pure one at {plain}."
        # Where no value was given, the semi-bluff beside this sentence supposes a better check.
        bluff = self.semibluff
        if bluff and self.raise_to is None and self.check_value is None and bluff.alternative_ev:
            level = bluff.folds_to_beat_alternative
            enough = f"{percent(1 - level)} is enough" if level else "the bet is still never behind"
            said += f" If a check keeps all its equity, as the semi-bluff supposes, {enough}."
        return said


def calculate(question: BetQuestion) -> BetReport:
    bet = read_bet(question)
    fold_equity, equity, check_value, folds, bluffs = (
        read_share(field, text) if (text := getattr(question, field)) else None
        for field in ("fold_equity", "equity", "check_value", "folds", "bluffs")
    )
    semibluff = None if fold_equity is None else bet.semibluff(fold_equity, equity or 0.0, check_value)
    correct = equity is not None or check_value is not None
    corrected = bet.corrected_mdf(equity or 0.0, check_value or 0.0) if correct else None
    notes = reading_notes(bet, question)
    if bet.players > 2:
        notes.append(
            "The equity to call, and other figures that involve a showdown, assume that only one player calls."
        )
    return BetReport(
        pot=bet.pot,
        bet=bet.call if bet.raise_to is None else bet.size,
        raise_to=None if bet.raise_to is None else bet.size + bet.call,
        pot_with_bet=bet.pot_with_bet,
        call=bet.call,
        pot_share=bet.pot_share,
        players=bet.players,
        mdf=bet.mdf,
        defend_each=bet.defend_each,
        alpha=bet.alpha,
        price=bet.price,
        bluff_share=bet.bluff_share,
        value_to_bluff=bet.value_to_bluff,
        semibluff_ev=None if semibluff is None else semibluff.ev,
        semibluff=semibluff,
        check_value=check_value,
        corrected_mdf=corrected,
        deterred=corrected is not None if correct else None,
        fold_read=None if folds is None else bet.against_folds(folds),
        bluff_read=None if bluffs is None else bet.against_bluffs(bluffs),
        sizes=tables.by_size(bet, read_pot_shares("sizes", question.sizes) or tables.possible_sizes(bet.pot)),
        multiway=tables.by_players(bet) if bet.raise_to is None else None,
        surveyed=surveyed(bet),
        notes=notes,
    )


def read_bet(question: BetQuestion) -> Bet:
    """The bet that the typed fields describe."""
    amounts = Amounts()
    if question.pot_with_bet or question.call:
        if question.pot or question.bet:
            raise InputError("pot_with_bet", "give pot and bet, or pot_with_bet and call, not both")
        if question.raise_to:
            raise InputError(
                "raise_to", "needs the pot before the bet; a pot that holds a raise hides who put in what"
            )
        with renaming(pot="call"):
            with_bet = amounts.chips("pot_with_bet", question.pot_with_bet)
            plain = Bet.from_odds(with_bet, amounts.chips("call", question.call))
    else:
        pot = amounts.chips("pot", question.pot)
        with renaming(size="bet"):
            plain = Bet(pot, amounts.bet("bet", _size_text(question, "bet"), pot))
    raise_to = _size_text(question, "raise_to")
    return replace(
        plain,
        players=read_count("players", question.players) if question.players else 2,
        raise_to=_read_raise(amounts, raise_to, plain) if raise_to else None,
        raiser_in=amounts.chips("raiser_in", question.raiser_in) if question.raiser_in else 0.0,
        stack=amounts.chips("stack", question.stack) if question.stack else None,
        rake=question.read_rake(amounts),
    )


def _size_text(question: BetQuestion, field: str) -> str:
    """The field's text, with the stack's in the place of all-in."""
    text: str = getattr(question, field)
    if not is_all_in(text):
        return text
    if not question.stack:
        raise InputError(field, "can be all-in only where a stack is given; write the amount")
    check_amount("stack", Amounts().chips("stack", question.stack))
    return question.stack


def _read_raise(amounts: Amounts, text: str, bet: Bet) -> float:
    size = amounts.size("raise_to", text)
    if size.kind == "pot":
        return bet.size + size.value * (bet.pot_with_bet + bet.call)
    return size.value * bet.size if size.kind == "times" else size.value


def reading_notes(bet: Bet, question: BetQuestion) -> list[str]:
    """Where the bet is not quite what was typed, or the player may have meant another."""
    notes = []
    if bet.stack is not None and bet.stack < (bet.raise_to or bet.size):
        notes.append(f"The stack caps it at {chips(bet.stack)}; the rest goes back.")
    elif bet.raise_to and bet.raise_to < 2 * bet.size - bet.raiser_in and bet.stack != bet.raise_to:
        notes.append("That is less than a full raise, which is legal only all-in.")
    if bet.size < 2 and bet.pot_share < 0.05 and question.bet[-1:].isdigit() and "/" not in question.bet:
        notes.append(f"Read {chips(bet.size)} as chips. For a share of the pot, write {pot_share(bet.size)}.")
    if (rate := bet.rake.rate) > HIGHEST_USUAL_RAKE and re.fullmatch(r"0?[.,]\d+", question.rake.strip()):
        notes.append(
            f"Read {question.rake.strip()} as a rake of {pot_share(rate)}. For {rate:.4g} percent, write {rate:.4g}%."
        )
    return notes
