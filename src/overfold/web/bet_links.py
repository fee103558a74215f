"""Links that take a bet from the calculators to other pages. Each one's name says what it leaves behind."""

from collections.abc import Sequence

from overfold.calculator.icm import IcmReport
from overfold.game.terms import DEPTHS, FLOP, STUDIED_SIZES
from overfold.survey.catalogue import catalogue
from overfold.survey.results import ONE_SIZE
from overfold.theory.bet import Bet
from overfold.theory.typed_rake import rake_fields
from overfold.web.addresses import amount, link, share

_USUAL_DEPTH = 4
_MIDDLE = "QQ-TT,99:0.5,88,55:0.5,KQ,KJ,KTs,A9s,QJs,JTs,T9s,98s,97s,87s,76s"  # Model-written.


def bet_fields(bet: Bet) -> dict[str, str]:
    """A first bet, as the Calculator and the Ranges page take it."""
    players = str(bet.players) if bet.players > 2 else ""
    return {"pot": amount(bet.pot), "bet": amount(bet.call), "players": players, **rake_fields(bet.rake)}


def ranges_link(bet: Bet) -> dict[str, str]:
    return {_name("Ranges", ["the stack"] if bet.stack else []): link("/ranges", **bet_fields(bet))}


def solver_link(bet: Bet, street: str, left: Sequence[str] = (), **fields: str) -> dict[str, str]:
    """``left`` is whatever else the page holds that the solver has no place for."""
    stack = bet.stack or 2 * bet.call + _USUAL_DEPTH * bet.pot
    if not DEPTHS[0] <= stack / bet.pot <= DEPTHS[1]:
        return {}
    fields |= {"pot": amount(bet.pot), "stack": amount(stack), f"{street}_bet": share(bet.pot_share)}
    name = _name("Solver", [*left, "the other defenders"] if bet.players > 2 else left)
    return {name: link("/solver", **fields, **rake_fields(bet.rake))}


def three_way_link(bet: Bet) -> str:
    """The Solver's example with a third range, at this bet from the last player."""
    found = solver_link(bet, "river", line="check, check, bet", middle_range=_MIDDLE, max_raises="1")
    return next(iter(found.values()), "")


def prize_money_link(report: IcmReport, bettor: int, caller: int, pot: float, bet: float) -> str:
    """The Solver's example at this table, with the bettor in position. Seats count from 1."""
    order = sorted(range(1, len(report.stacks) + 1), key=lambda seat: (seat != caller, seat != bettor))
    stacks = [report.stacks[seat - 1] for seat in order]
    table = {"stacks": "/".join(map(amount, stacks)), "prizes": "/".join(map(amount, report.prizes))}
    line = "check, allin" if bet >= min(stacks[:2]) else "check, bet"
    return link("/solver", pot=amount(pot), **table, river_bet=share(bet / pot), line=line) + "&stack="


def train_link(bet: Bet, street: str = "", drill: str = "") -> dict[str, str]:
    """The trainer deals its own hands, and flops only at the sizes that were surveyed."""
    if not STUDIED_SIZES[0] <= bet.pot_share <= STUDIED_SIZES[1]:
        return {}
    if street == str(FLOP) and not catalogue(ONE_SIZE).find(size=bet.pot_share):
        street = ""
    name = "Train (the size and street only)" if street else "Train (the size only)"
    return {name: link("/train", drill=drill, street=street, sizes=share(bet.pot_share))}


def _name(page: str, left: Sequence[str]) -> str:
    return f"{page} (without {' or '.join(left)})" if left else page
