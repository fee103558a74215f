"""Habits and their spots in a player's words."""

from collections import defaultdict
from collections.abc import Mapping
from typing import TypeVar

from overfold import stats
from overfold.game.terms import POSITION_NAMES, Seat
from overfold.mistakes.boundaries import LADDERS, above_boundary, class_of, covers_the_deck, in_range_text
from overfold.mistakes.habits import FoundHabit
from overfold.mistakes.ledger import Ledger
from overfold.mistakes.situations import CALLERS, COLD, FIRST_IN, LIMPERS, PREFLOP, Habit, KindOfSpot
from overfold.players.audit.findings import told_apart
from overfold.store.tendencies import WORDS
from overfold.text.display import frequency, listed, percent, rate_in_words, upper_first

_Key = TypeVar("_Key")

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
_MOST_NAMED = 3  # Seats, or kinds of hand.
_WORTH_NAMING = 0.1  # Of what the costliest holding or move costs.
_MOST = 2 / 3  # Of a cost: what the seats or the hands that are named hold.
_LONGEST_RANGE = 16  # Parts, such as A7s+. Nobody keeps a longer one in mind.
_HARDLY = 0.05  # Equilibrium's frequency of a move that a player can do without.


def sentence_for(ledger: Ledger, found: FoundHabit) -> str:
    """What to do and where, how far off the player is, and with which hands."""
    where = _costliest_places(ledger, found)
    title = title_for(ledger, found) + (f", above all {where}" if where else "")
    return f"{title}: {_evidence(ledger, found.habit)}. {advice_for(ledger, found)}".strip()


def detail_for(ledger: Ledger, found: FoundHabit) -> str:
    """The line under the title: how far off the player is, and where the title does not hold."""
    places = _exceptions(found)
    return f"{upper_first(_evidence(ledger, found.habit))}." + (f" Not {places}." if places else "")


def title_for(ledger: Ledger, found: FoundHabit) -> str:
    """Where equilibrium hardly calls, the cure is not to."""
    spot = found.habit.spot
    if not _hardly_calls(ledger, found.habit):
        return title_of(found.habit)
    return f"{upper_first(verb_in(spot, 'raise'))} or fold {place_of(spot)}"


def advice_for(ledger: Ledger, found: FoundHabit) -> str:
    """The hands, and the spots in which it does not hold."""
    text = hands_for(ledger, found)
    if places := _exceptions(found):
        text += f" This does not hold {places}, where you err the other way."
    return text.strip()


def hands_for(ledger: Ledger, found: FoundHabit) -> str:
    return (_hands_before if found.habit.spot.street == PREFLOP else _hands_after)(ledger, found)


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
    if _is_bluffing(habit):
        verb = "bluff"
    elif spot.tier:
        place += f", {_TIERS[spot.tier]}"
    if not cure:
        return f"{upper_first(verb)}s {place}"
    if cure == "other":
        return f"{'Play' if word == 'fold' else upper_first(verb)} different hands {place}"
    if (spot.seat, word) == (COLD, "call"):
        return f"Cold call {cure} {_met_before(spot) if spot.against else ''}".strip()
    if word == "fold" and spot.family == "unraised":
        return f"Play {'more' if cure == 'less' else 'fewer'} hands {place}"
    if word == "fold" and (spot.family, spot.seat) == ("open", Seat.BB):
        against = "an open and a call" if spot.against == CALLERS else _seat(spot.against)
        return f"Defend your big blind {habit.opposite.cure}" + (f" against {against}" if against else "")
    return f"{upper_first(verb)} {cure} {place}"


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


def cost_in_words(bb_per_100: float, interval: tuple[float, float]) -> str:
    """
    >>> cost_in_words(1.26, (0.4, 2.04))
    '1.3 bb/100 (0.4 to 2.0)'
    """
    if not interval[1]:
        return "nothing"
    return f"{rate_in_words(bb_per_100)} bb/100 ({' to '.join(map(rate_in_words, interval))})"


def _is_bluffing(habit: Habit) -> bool:
    return (habit.spot.family, habit.spot.tier, habit.word) == ("free", "unpaired", "raise")


def _exceptions(found: FoundHabit) -> str:
    places = [_narrowed(found.habit.spot, spot) for spot in found.exceptions]
    return listed(places, "or") if places else ""


def _evidence(ledger: Ledger, habit: Habit) -> str:
    found, verb = ledger.frequency(habit.spot, habit.word), verb_in(habit.spot, habit.word)
    if habit.cure in ("bigger", "smaller"):
        share = percent(ledger.excess(habit).value / found.own, 0)
        return f"{share} of your {verb}s are too {'small' if habit.cure == 'bigger' else 'big'}"
    if habit.cure == "other":
        own, usual, wrong = map(frequency, (found.own, found.equilibrium, ledger.excess(habit).value))
        return f"you {verb} {own}, the solver {usual}, but you misplay {wrong} of hands"
    own, usual = told_apart(found.own, found.equilibrium)
    text = f"you {verb} {own}, the solver {usual}"
    return f"{_TIERS['unpaired']} {text}" if _is_bluffing(habit) else text


def _hardly_calls(ledger: Ledger, habit: Habit) -> bool:
    """In any of its seats."""
    spot = habit.spot
    if (spot.street, habit.word, habit.cure) != (PREFLOP, "call", "less"):
        return False
    seats = {spot._replace(seat=ledger.narrowest[place].seat) for place in ledger.spots[spot]}
    each = [ledger.frequency(seat, "call") for seat in seats if ledger.decisions(seat) >= stats.FEWEST]
    return ledger.frequency(spot, "call").equilibrium < _HARDLY and all(
        found.equilibrium < 2 * _HARDLY for found in each
    )


def _part_of(whole: KindOfSpot, spot: KindOfSpot) -> KindOfSpot:
    """A habit before the flop is parted by seat, or in one seat by what it met."""
    return whole._replace(seat=spot.seat) if whole.seat in ("", COLD) else spot


def _costliest_places(ledger: Ledger, found: FoundHabit) -> str:
    """Nothing where the cost is spread over them all."""
    whole, costs = found.habit.spot, defaultdict[KindOfSpot, float](float)
    if whole.street != PREFLOP:
        return ""
    gains = ledger.by_spot("gain", found.cases)
    for place in ledger.spots[whole]:
        costs[_part_of(whole, ledger.narrowest[place])] += gains[place]
    named = _holding_most(costs)
    if len(named) == len(costs) or len(named) > (_MOST_NAMED if whole.seat in ("", COLD) else 2):
        return ""
    return listed([_narrowed(whole, spot) for spot in named])


def _holding_most(costs: Mapping[_Key, float]) -> list[_Key]:
    """The fewest that do, the costliest first."""
    named: list[_Key] = []
    for key in sorted(costs, key=costs.__getitem__, reverse=True):
        if sum(costs[each] for each in named) < _MOST * sum(costs.values()):
            named.append(key)
    return named


def _narrowed(whole: KindOfSpot, part: KindOfSpot) -> str:
    """What sets a part apart."""
    if whole.street != PREFLOP:
        return f"{place_of(part)} {_TIERS.get(part.tier, '')}".strip()
    words = [_in_seat(part.seat)] if part.seat != whole.seat else []
    if part.against != whole.against:
        words.append(_met_before(part))
    return " ".join(words)


def _hands_before(ledger: Ledger, found: FoundHabit) -> str:
    """A clause for each better move that holds a fair part of the cost."""
    costs = defaultdict[str, dict[str, float]](lambda: defaultdict(float))
    for _, alike, sums, is_case in ledger.holdings(found.cases):
        if is_case and sums["gain"] > 0:
            costs[alike.better][alike.holding] += sums["gain"]
    totals = {better: sum(cells.values()) for better, cells in costs.items()}
    clauses = [
        _boundary(ledger, found, better, costs[better]) or _classes(found.habit.spot, better, costs)
        for better in sorted(totals, key=totals.__getitem__, reverse=True)
        if totals[better] >= _WORTH_NAMING * max(totals.values())
    ]
    return f"{upper_first('; '.join(filter(None, clauses)))}." if any(clauses) else ""


def _boundary(ledger: Ledger, found: FoundHabit, better: str, costs: Mapping[str, float]) -> str:
    """One that holds in every part of the habit. Nothing if that leaves most of the cost on its wrong side."""
    habit, spot = found.habit, found.habit.spot
    # Calls in place of raises are the middle of a range, which no one boundary marks.
    replaced = ledger.costliest_answer(habit, found.cases) if habit.word == "call" else habit.word
    if better not in WORDS or (better, replaced) == ("call", "raise"):
        return ""
    # A hand that equilibrium plays now and then is neither ruled out nor called for.
    needed = 1 - _MOST if better == "fold" else _MOST
    votes = defaultdict[KindOfSpot, dict[str, float]](lambda: defaultdict(float))
    dealt = defaultdict[KindOfSpot, dict[str, float]](lambda: defaultdict(float))
    for own, alike, sums, _ in ledger.holdings(found.cases):
        played = sums["raise"] if better == "raise" else sums["weight"] - sums["fold"]
        votes[_part_of(spot, own)][alike.holding] += played - needed * sums["weight"]
        dealt[_part_of(spot, own)][alike.holding] += sums["count"]
    ranges = {part: above_boundary(own) for part, own in votes.items()}
    cells = set.union(*ranges.values()) if better == "fold" else set.intersection(*ranges.values())
    mended = {cell: cost for cell, cost in costs.items() if (cell in cells) != (better == "fold")}
    if not cells or 2 * sum(mended.values()) <= sum(costs.values()):
        return ""
    if better == "fold":
        kept, widest = in_range_text(cells), max(ranges, key=lambda part: len(ranges[part]))
        is_known = covers_the_deck(dealt[widest].values())
        return f"fold all but {kept}" if is_known and kept.count(",") < _LONGEST_RANGE else ""
    by_ladder = {tuple(ladder): sum(mended.get(cell, 0.0) for cell in ladder) for ladder in LADDERS}
    tops = [
        [cell for cell in ladder if cell in cells]
        for ladder, cost in by_ladder.items()
        if cost >= _WORTH_NAMING * max(by_ladder.values())
    ]
    if better == "call":
        return f"{verb_in(spot, better)} down to {listed([top[-1] for top in tops])}"
    return f"{verb_in(spot, better)} {in_range_text([cell for top in tops for cell in top])}"


def _classes(spot: KindOfSpot, better: str, costs: Mapping[str, Mapping[str, float]]) -> str:
    """A class is named only for the move that would save most with it."""
    saved = defaultdict[str, dict[str, float]](lambda: defaultdict(float))
    for move, cells in costs.items():
        for cell, cost in cells.items():
            saved[class_of(cell)][move] += cost
    own = {
        name: moves[better] for name, moves in saved.items() if max(moves, key=moves.__getitem__) == better
    }
    if not own:
        return ""
    return f"{_move(spot, better)} {listed(_holding_most(own))}" + (" more often" if better in WORDS else "")


def _hands_after(ledger: Ledger, found: FoundHabit) -> str:
    costs = ledger.by_holding(found.habit, found.cases, stats.SMALLEST_GAP)
    named: dict[str, str] = {}
    for holding, better in sorted(costs, key=costs.__getitem__, reverse=True):
        if costs[holding, better] >= _WORTH_NAMING * max(costs.values()):
            named.setdefault(holding, better)
    moves = defaultdict(list)
    for holding, better in list(named.items())[:_MOST_NAMED]:
        moves[_move(found.habit.spot, better)].append(_HOLDINGS.get(holding, holding))
    text = "; ".join(f"{verb} {listed(holdings)}" for verb, holdings in moves.items())
    return f"{upper_first(text)} more often." if moves else ""


def _move(spot: KindOfSpot, better: str) -> str:
    return verb_in(spot, better) if better in WORDS else f"go {better} with"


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
