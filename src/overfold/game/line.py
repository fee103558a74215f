"""The betting before the flop, and all that is told from it: the type of pot, each player's role, what they faced."""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple, Self

from overfold.game.table import TableState
from overfold.game.terms import Matchup, PotType, Seat, Word, seats_for

Role = Literal[
    "no choice",  # All-in by a post, or in a bomb pot.
    "check",
    "limp",  # Also a limp and then a call of one raise.
    "open",
    "raise limpers",
    "call",
    "3-bet",
    "call 3-bet",
    "4-bet",  # Or any later raise.
    "call 4-bet",
]
KINDS = ("unopened", "limped", "open", "open and call", "raise of own limp", "3-bet", "cold 3-bet", "4-bet")
"""What a player can face."""
POTS = ("limped", str(PotType.OPEN), str(PotType.THREE_BET), "4-bet", "bomb")
_POT_TYPES: dict[Role, PotType] = {"call": PotType.OPEN, "call 3-bet": PotType.THREE_BET}

STACK = 100
USUAL_SEATS = seats_for(6)
USUAL_TABLE = TableState.preflop([STACK] * len(USUAL_SEATS), blinds=(0.5, 1))
"""Where written lines are played. Its players are named after their seats, and are in their order after the flop."""


class Step(NamedTuple):
    player: str
    """A seat alone would not tell who: beyond ten players, several share its name."""
    seat: Seat
    action: Word
    size: float = 0.0
    """The total of a bet or raise, in big blinds. It is 0 for any other action."""


class Facing(NamedTuple):
    kind: str
    """One of ``KINDS``."""
    last_raise: int | None
    """Its place in the line."""
    callers: int
    """Since that raise."""


class Line(NamedTuple):
    """Every decision before the flop, in order."""

    steps: tuple[Step, ...]
    bomb: bool = False
    """Whether everyone saw the flop for an ante."""

    @classmethod
    def of(cls, entries: Iterable[tuple[Seat, float]]) -> Self:
        """At the usual table, where each of these seats in turn raises to a size, or checks or calls for 0.

        Whoever is passed over folds, and so does whoever has yet to answer the last bet.
        """
        table, steps, waiting = USUAL_TABLE, [], list(entries)
        while waiting or table.can_fold:
            if table.to_act is None:
                raise ValueError(f"The betting is over before {waiting[0][0]} acts.")
            seat = USUAL_SEATS[table.to_act]
            step = Step(seat, seat, "fold")
            if waiting and waiting[0][0] == seat:
                size = waiting.pop(0)[1]
                step = Step(seat, seat, "raise" if size else "call" if table.can_fold else "check", size)
            table = table.apply(step.action, step.size)
            steps.append(step)
        return cls(tuple(steps))

    @classmethod
    def read(cls, text: str) -> Self:
        """The same from text.

        >>> line = Line.read("BTN 2.5, BB")
        >>> str(line.matchup), [step.action for step in line.steps]
        ('BB vs BTN open', ['fold', 'fold', 'fold', 'raise', 'fold', 'call'])
        """
        entries = (entry.partition(" ") for entry in text.split(", "))
        return cls.of((Seat(seat), float(size or 0)) for seat, _, size in entries)

    @property
    def entered(self) -> list[Step]:
        """All but the folds."""
        return [step for step in self.steps if step.action != "fold"]

    @property
    def raises(self) -> list[Step]:
        return [step for step in self.steps if step.size]

    @property
    def last_raiser(self) -> str | None:
        return raises[-1].player if (raises := self.raises) else None

    @property
    def pot_type(self) -> str:
        """One of ``POTS``, which go by the number of raises."""
        return "bomb" if self.bomb else POTS[min(len(self.raises), 3)]

    @property
    def matchup(self) -> Matchup | None:
        """Only where nobody limped, and the one call ended the betting. Its seats are those of a table of six."""
        entered, raises = self.entered, self.raises
        if not raises or len(entered) != len(raises) + 1 or entered[-1].action != "call":
            return None
        pot_type = _POT_TYPES.get(self.role(entered[-1].player))
        return Matchup(entered[-1].seat.six_max, raises[-1].seat.six_max, pot_type) if pot_type else None

    def role(self, player: str) -> Role:
        """Of a player who saw the flop."""
        entered, raises = self.entered, self.raises
        own = [step.action for step in entered if step.player == player]
        if not own:
            return "no choice"
        if not raises:
            return "check" if own == ["check"] else "limp"
        raised_last = raises[-1].player == player
        if len(raises) > 2:
            return "4-bet" if raised_last else "call 4-bet"
        if len(raises) == 2:
            return "3-bet" if raised_last else "call 3-bet"
        if raised_last:
            return "raise limpers" if entered[0].action == "call" or raises[0].seat == Seat.BB else "open"
        return "limp" if len(own) > 1 else "call"

    def facings(self) -> Iterator[Facing]:
        """What the player faced at each step."""
        raisers, called, last_raise, callers = list[str](), set[str](), None, 0
        for place, (player, _, action, size) in enumerate(self.steps):
            if not raisers:
                kind = "limped" if callers else "unopened"
            elif len(raisers) == 1 and (player in called or player in raisers):
                kind = "raise of own limp"
            elif len(raisers) == 1:
                kind = "open and call" if callers else "open"
            elif len(raisers) == 2:
                kind = "3-bet" if player in raisers else "cold 3-bet"
            else:
                kind = "4-bet"
            yield Facing(kind, last_raise, callers)
            if size:
                raisers.append(player)
                last_raise, callers = place, 0
            elif action == "call":
                called.add(player)
                callers += 1


def pots_in_words(text: str) -> str:
    """Text that names some of ``POTS``, as a player says them.

    >>> pots_in_words("open or 3-bet")
    'single-raised or 3-bet'
    """
    return text.replace("open", "single-raised")
