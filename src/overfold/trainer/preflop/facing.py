"""What a seat faces before the flop, by the names that a drill's settings and its saved answers use."""

from overfold.errors import InputError, quoted
from overfold.game.line import Line, Step
from overfold.preflop.moments import Moment, moves_to
from overfold.preflop.table import PreflopTable
from overfold.text.typed import letters_of

FIRST_IN, LIMPERS, ANY_RAISE = "first-in", "limpers", "raise"
RAISES = {
    "open": "an open",
    "open-and-call": "an open and a call",
    "raised-limp": "a raise of your limp",
    "3-bet": "a 3-bet",
    "cold-3-bet": "an open and a 3-bet",
    "4-bet": "a 4-bet",
    "shove": "a shove",
}
FACINGS = {
    FIRST_IN: "first in",
    LIMPERS: "against limpers",
    **{name: f"against {words}" for name, words in RAISES.items()},
    ANY_RAISE: "against any raise",
}
_RENAMED = {"unopened": FIRST_IN, "limped": LIMPERS, "raise of own limp": "raised-limp"}


def facing_at(table: PreflopTable, moment: Moment) -> str:
    """A raise that is all-in for either player is a shove, whatever came before it."""
    state = moment.state
    if moment.raisers and (state.faced >= state.max_raise_to or not state.stacks[moment.raisers[-1]]):
        return "shove"
    moves = [*moves_to(table, moment), (moment, moment.giving_up)]
    seats = [table.names[before.player] for before, _ in moves]
    steps = (Step(seat, seat, move.word, move.total) for seat, (_, move) in zip(seats, moves, strict=True))
    *_, last = Line(tuple(steps)).facings()
    return _RENAMED.get(last.kind, last.kind.replace(" ", "-"))


def read_facings(text: str) -> set[str]:
    """
    >>> sorted(read_facings("First in, 3bet"))
    ['3-bet', 'first-in']
    """
    known = {letters_of(typed): name for typed, name in (_RENAMED | {each: each for each in FACINGS}).items()}
    found = set[str]()
    for typed in filter(None, map(str.strip, text.split(","))):
        if not (name := known.get(letters_of(typed))):
            raise InputError("facing", f"must be one of {', '.join(FACINGS)}, not {quoted(typed)}")
        found |= set(RAISES) if name == ANY_RAISE else {name}
    return found
