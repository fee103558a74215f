"""Habits and their spots in a player's words."""

from collections import defaultdict

import numpy as np

from overfold import stats
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.range_writer import write_range
from overfold.game.terms import POSITION_NAMES, Seat
from overfold.mistakes.habits import FoundHabit
from overfold.mistakes.ledger import Ledger
from overfold.mistakes.situations import CALLERS, COLD, FIRST_IN, LIMPERS, PREFLOP, Habit, KindOfSpot
from overfold.players.audit.findings import told_apart
from overfold.store.tendencies import WORDS
from overfold.text.display import frequency, listed, percent, rounded

_SEATS = {
    Seat.LJ: "the lojack",
    Seat.HJ: "the hijack",
    Seat.CO: "the cutoff",
    Seat.BTN: "the button",
    Seat.SB: "the small blind",
    Seat.BB: "the big blind",
}
_RAISES = {"open": "3-bet", "isolated": "re-raise", "3bet": "4-bet", "cold3bet": "4-bet", "4bet": "re-raise"}
_FACED = {"open": "open", "isolated": "raise", "3bet": "3-bet", "cold3bet": "3-bet", "4bet": "4-bet"}
_TIERS = {
    "strong": "with top pair or better",
    "pair": "with a pair below top pair",
    "unpaired": "with no pair",
}
_HOLDINGS = {
    "straight or better": "straights or better",
    "set or trips": "three of a kind",
    "board plays": "hands that play the board",
    "ace high with a backdoor": "ace high with a backdoor flush draw",
    **{
        name: f"{name}s"
        for name in (
            "overpair",
            "middle pocket pair",
            "weak pair",
            "underpair",
            "flush draw",
            "open-ender",
            "gutshot",
            "backdoor flush draw",
        )
    },
}
_MOST_CELLS, _MOST_HOLDINGS = 8, 3
_WORTH_NAMING = 0.1  # Of what the costliest holding costs.
_USUALLY = 0.3  # The gap with a cell that is named, so that one odd pot does not put it on the list.


def sentence_for(ledger: Ledger, found: FoundHabit) -> str:
    """What to do, how far off the player is, and the hands to start with."""
    habit = found.habit
    return f"{title_of(habit)}: {_evidence(ledger, habit)}. {hands_in_words(ledger, found)}".strip()


def title_of(habit: Habit) -> str:
    """
    >>> title_of(Habit(KindOfSpot("preflop", "open", "BB", "BTN"), "fold", "less"))
    'Defend your big blind more against the button'
    >>> title_of(Habit(KindOfSpot("river", "free", "ip", "checked", "unpaired"), "raise", "more"))
    'Bluff more on the river after a checked turn, in position'
    >>> title_of(Habit(KindOfSpot("preflop", "unraised", "SB", "first"), "call"))
    'Limps in the small blind when first in'
    """
    spot, word, cure = habit
    verb, place = verb_in(spot, word), place_of(spot)
    if (spot.family, spot.tier, word) == ("free", "unpaired", "raise"):
        verb = "bluff"
    elif spot.tier:
        place += f", {_TIERS[spot.tier]}"
    if not cure:
        return f"{_capital(verb)}s {place}"
    if cure == "other":
        return f"{'Play' if word == 'fold' else _capital(verb)} different hands {place}"
    if (spot.seat, word) == (COLD, "call"):
        return f"Cold call {cure} {_met_before(spot) if spot.against else ''}".strip()
    if word == "fold" and spot.family == "unraised":
        return f"Play {'more' if cure == 'less' else 'fewer'} hands {place}"
    if word == "fold" and (spot.family, spot.seat) == ("open", Seat.BB):
        against = "an open and a call" if spot.against == CALLERS else _seat(spot.against)
        return f"Defend your big blind {habit.opposite.cure}" + (f" against {against}" if against else "")
    return f"{_capital(verb)} {cure} {place}"


def verb_in(spot: KindOfSpot, word: str) -> str:
    if spot.family in ("free", "option"):
        return {"call": "check", "raise": "bet" if spot.family == "free" else "raise"}.get(word, word)
    if spot.family == "unraised":
        return {"call": "limp", "raise": "open" if spot.against == FIRST_IN else "raise"}.get(word, word)
    return _RAISES.get(spot.family, word) if word == "raise" else word


def place_of(spot: KindOfSpot) -> str:
    """Without the tier."""
    if spot.street == PREFLOP:
        return f"{_in_seat(spot.seat)} {_met_before(spot)}".strip()
    return _met_after(spot) + (f", {POSITION_NAMES[spot.seat].lower()}" if spot.seat else "")


def costliest_spot(ledger: Ledger, found: FoundHabit) -> KindOfSpot:
    """The narrowest."""
    return ledger.narrowest[int(ledger.by_spot("gain", found.cases).argmax())]


def rate_in_words(bb_per_100: float) -> str:
    """
    >>> rate_in_words(12.34), rate_in_words(1.26), rate_in_words(0.071), rate_in_words(0.001)
    ('12', '1.3', '0.07', '0')
    """
    if bb_per_100 < 0.005:
        return "0"
    return rounded(bb_per_100, 0 if bb_per_100 >= 10 else 1 if bb_per_100 >= 0.095 else 2)


def cost_in_words(bb_per_100: float, interval: tuple[float, float]) -> str:
    """
    >>> cost_in_words(1.26, (0.4, 2.04))
    '1.3 bb/100 (0.4 to 2.0)'
    """
    if not interval[1]:
        return "nothing"
    return f"{rate_in_words(bb_per_100)} bb/100 ({' to '.join(map(rate_in_words, interval))})"


def _evidence(ledger: Ledger, habit: Habit) -> str:
    found, verb = ledger.frequency(habit.spot, habit.word), verb_in(habit.spot, habit.word)
    if habit.cure in ("bigger", "smaller"):
        share = percent(ledger.excess(habit).value / found.own, 0)
        return f"{share} of your {verb}s are too {'small' if habit.cure == 'bigger' else 'big'}"
    if habit.cure == "other":
        own, usual, wrong = map(frequency, (found.own, found.equilibrium, ledger.excess(habit).value))
        return f"you {verb} {own}, equilibrium {usual}, but {wrong} of hands are on the wrong side"
    own, usual = told_apart(round(found.own, 4), round(found.equilibrium, 4))
    text = f"you {verb} {own}, equilibrium {usual}"
    return f"{_TIERS['unpaired']} {text}" if title_of(habit).startswith("Bluff") else text


def hands_in_words(ledger: Ledger, found: FoundHabit) -> str:
    """Before the flop they differ from seat to seat, so they are those of the costliest."""
    habit, cases, spot = found.habit, found.cases, found.habit.spot
    if spot.street == PREFLOP:
        spot = costliest_spot(ledger, found)
        cases = cases & ledger.cases(habit._replace(spot=spot))
    costs = ledger.by_holding(habit, cases, _USUALLY if spot.street == PREFLOP else stats.SMALLEST_GAP)
    named: dict[str, str] = {}
    for holding, better in sorted(costs, key=costs.__getitem__, reverse=True):
        if costs[holding, better] >= _WORTH_NAMING * max(costs.values()):
            named.setdefault(holding, better)
    moves = defaultdict(list)
    for holding, better in list(named.items())[: _MOST_CELLS if spot.street == PREFLOP else _MOST_HOLDINGS]:
        moves[verb_in(spot, better) if better in WORDS else f"go {better} with"].append(holding)
    if not moves:
        return ""
    text = "; ".join(f"{verb} {_listed(spot, holdings)}" for verb, holdings in moves.items())
    if spot.street != PREFLOP:
        return f"{_capital(text)} more often."
    narrower = [_in_seat(spot.seat)] if spot.seat != habit.spot.seat else []
    if spot.against != habit.spot.against and spot.family != "option":
        narrower.append(_met_before(spot))
    return f"{_capital(' '.join(narrower))}, {text}." if narrower else f"{_capital(text)}."


def _listed(spot: KindOfSpot, holdings: list[str]) -> str:
    if spot.street == PREFLOP:
        return write_range(np.isin(CELL_NAMES, holdings)[CELL_OF].astype(float)).replace(",", ", ")
    return listed([_HOLDINGS.get(each, each) for each in holdings])


def _met_before(spot: KindOfSpot) -> str:
    if spot.family == "option":
        return "against limpers"
    if spot.family == "unraised":
        return {FIRST_IN: "when first in", LIMPERS: "behind limpers", "": "in unraised pots"}[spot.against]
    if spot.against == CALLERS:
        return "against an open and a call"
    faced = _FACED[spot.family]
    text = f"against {_seat(spot.against)}'s {faced}" if spot.against else f"against {faced}s"
    return text + {"isolated": " after you limp", "cold3bet": " of another's open"}.get(spot.family, "")


def _met_after(spot: KindOfSpot) -> str:
    street = spot.street
    if spot.family == "raised":
        return f"against {street} raises"
    if spot.family == "bet":
        barrels = "continuation bets" if street == "flop" else "barrels"
        bets = {"barrel": barrels, "lead": "leads and stabs", "": "bets"}[spot.against]
        return f"against {street} {bets}"
    before = {"turn": "flop", "river": "turn"}.get(street)
    lines = {
        "aggressor": f"after betting the {before}" if before else "as the preflop raiser",
        "caller": f"after calling the {before}" if before else "as the preflop caller",
        "checked": f"after a checked {before}" if before else "in limped pots",
    }
    return f"on the {street} {lines.get(spot.against, '')}".strip()


def _seat(seat: str) -> str:
    return _SEATS.get(Seat(seat), seat) if seat else ""


def _in_seat(seat: str) -> str:
    if seat in ("", COLD, Seat.UTG):
        return {"": "", COLD: "outside the big blind", Seat.UTG: "under the gun"}[seat]
    return f"{'on' if seat == Seat.BTN else 'in'} {_seat(seat)}"


def _capital(text: str) -> str:
    return text[:1].upper() + text[1:]
