"""What to solve: board, ranges, pot, stack and the sizes on offer."""

import logging
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from overfold.cards.deck import Board, read_board, write_cards
from overfold.cards.ranges import Range, as_range, weights_on
from overfold.equity.pairing import pair_up
from overfold.equity.three_way import met_by_each
from overfold.errors import InputError, check_amount, check_count
from overfold.game.other_solvers import Converted, converted
from overfold.game.sizes import Choices, read_sizes
from overfold.game.terms import DEPTHS, POSITIONS, POSTFLOP, RIVER, THREE_WAY, street_of
from overfold.game.tournament import Tournament
from overfold.kernels.arrays import Floats
from overfold.system.documents import check_keys, check_version, parse_document, whole
from overfold.system.files import read_text
from overfold.text.display import chips, combos
from overfold.text.typed import Amounts
from overfold.theory.bet import NO_RAKE, Rake
from overfold.theory.typed_rake import read_rake

VERSION = 3
"""A spot is written in the oldest version that holds it: 3 with a fee or a size that needs it, 2 with three players or
prizes, or else 1."""
DEFAULT_POT, DEFAULT_STACK = 5.5, 97.5

DEFAULT_SIZES = {
    "flop": {
        "flop": {"bet": "33%", "raise": "50%"},
        "turn": {"bet": "75%", "raise": "none"},
        "river": {"bet": "75%", "raise": "none"},
    },
    "turn": {"turn": {"bet": "50%, 100%", "raise": "60%"}, "river": {"bet": "50%, 100%", "raise": "60%"}},
    "river": {"river": {"bet": "33%, 75%, 150%", "raise": "60%"}},
}
"""By the street that a spot starts on. A flop tree is a thousand times a river's size, so it gets fewer."""

_THREE_WAY_SIZES = {"river": {"bet": "50%, 100%", "raise": "60%"}}

_DEEPEST_USUAL = 200  # Pots, in a tournament.
_REQUIRED = ("board", "oop_range", "ip_range")
_KEYS = (*_REQUIRED, "middle_range", "icm", "pot", "stack", "sizes", "max_raises", "rake", "chip", "version")


class Setup(NamedTuple):
    """A spot as the code that plays it needs it."""

    board: Board
    weights: Floats
    """By player and combo, without the combos that cannot be dealt."""
    choices: dict[str, list[Choices]]
    """By street and player."""
    notes: list[str]
    """Whatever about the ranges a player should be told."""
    tournament: Tournament | None = None

    @property
    def positions(self) -> tuple[str, ...]:
        """By player."""
        return POSITIONS if len(self.weights) == 2 else THREE_WAY


class Spot:
    """A spot to solve. The arguments are the keys of a spot file, which docs/solver.md describes.

    ``board``: three to five cards, such as ``Ks9h5d``.
    ``oop_range``, ``ip_range``: of the player who acts first, and of the other; a ``Range``, its text or a preset.
    ``middle_range``: on a river, of a third player who acts between them.
    ``pot``: the chips in the middle at the start.
    ``stack``: the most that a player can still put in. By default 97.5, or with ``icm`` the shorter of the two stacks.
    ``sizes``: by street, the ``bet`` and ``raise`` sizes on offer, for all players or under one's position.
    ``max_raises``: the most raises on one street. By default they go on until all-in.
    ``rake``: what the house takes from the matched pot.
    ``chip``: what amounts are rounded to. By default, the largest power of ten up to a thousandth of the pot.
    ``icm``: to play for prize money, the ``stacks`` behind, these two players' first, and the ``prizes``.

    >>> spot = Spot("Ks9h5d2c7h", "bb_call_vs_btn", "btn_open", sizes={"river": {"bet": ["75%"], "raise": []}})
    >>> spot.street, spot.pot, spot.stack
    ('river', 5.5, 97.5)
    """

    def __init__(
        self,
        board: str,
        oop_range: Range | str,
        ip_range: Range | str,
        *,
        pot: float = DEFAULT_POT,
        stack: float | None = None,
        sizes: Mapping[str, Any] | None = None,
        max_raises: int | None = None,
        rake: Rake = NO_RAKE,
        chip: float | None = None,
        middle_range: Range | str | None = None,
        icm: Mapping[str, Any] | None = None,
    ) -> None:
        cards = read_board(board)
        self.board, self.street = write_cards(cards), street_of(cards)
        self.oop_range, self.ip_range = as_range("oop_range", oop_range), as_range("ip_range", ip_range)
        pairing = pair_up(self.oop_range, self.ip_range, board, fields=("oop_range", "ip_range"))
        check_amount("pot", pot)
        self.middle_range = None if middle_range is None else as_range("middle_range", middle_range)
        tournament = None if icm is None else Tournament.read(icm, float(pot))
        self.icm = None
        if tournament:
            self.icm = {"stacks": list(tournament.stacks), "prizes": list(tournament.prizes)}
        if stack is None:
            stack = min(tournament.stacks[:2]) if tournament else DEFAULT_STACK
        check_amount("stack", stack)
        if not DEPTHS[0] <= stack / pot <= DEPTHS[1]:
            raise InputError("stack", "must be from a thousandth of the pot to 10,000 pots")
        if chip is not None:
            check_amount("chip", chip)
        if max_raises is not None:
            check_count("max_raises", max_raises, 0, 20)
        if not isinstance(rake, Rake):
            raise InputError("rake", "must be a Rake, such as Rake(0.05, cap=3)")
        self.pot, self.stack, self.rake, self.max_raises = float(pot), float(stack), rake, max_raises
        self.chip = float(f"1e{math.floor(math.log10(pot) + 1e-12) - 3}") if chip is None else chip
        positions = POSITIONS if self.middle_range is None else THREE_WAY
        if positions == THREE_WAY and len(cards) < RIVER.cards:
            raise InputError(
                "middle_range",
                f"makes three players, who are solved on the river only: a {self.street} has some "
                f"{'2,000' if len(cards) == 3 else '50'} rivers to come, each as slow as a whole three-way solve",
            )
        choices = _read_choices(self.street, {} if sizes is None else sizes, positions)
        self.setup = Setup(pairing.board, np.array([pairing.mine, pairing.theirs]), choices, pairing.notes)
        if self.middle_range is not None:
            self.setup = _with_third(self.setup, self.middle_range)
        if tournament:
            self.setup = _with_prizes(self, tournament)

    @classmethod
    def load(cls, path: str | Path) -> "Spot":
        """Read a spot file, in TOML or JSON, or a tree of PioSOLVER or TexasSolver. It may name saved ranges."""
        from overfold.range_names import look_up_users  # Only the library calls this, from above all layers.

        return read_spot(read_spot_file("spot", Path(path)).document, look_up_users())

    def as_dict(self) -> dict[str, Any]:
        """The spot as a spot file holds it, with every default and preset written out."""
        sizes = {
            street: {
                position: {"bet": list(map(str, choices.bets)), "raise": list(map(str, choices.raises))}
                for position, choices in zip(self.setup.positions, both, strict=True)
            }
            for street, both in self.setup.choices.items()
        }
        newer: dict[str, Any] = {}
        if self.middle_range is not None:
            newer["middle_range"] = self.middle_range.text
        if self.icm:
            newer["icm"] = {name: list(amounts) for name, amounts in self.icm.items()}
        version, rake = 2 if newer else 1, {"rate": self.rake.rate, "cap": self.rake.cap}
        if self.rake.fee:
            version = 3
            rake |= {"fee": self.rake.fee, "fee_from": self.rake.fee_from}
        choices = [each for both in self.setup.choices.values() for each in both]
        offered = [size for each in choices for size in (*each.bets, *each.raises)]
        return {
            "version": max([version, *(size.version for size in offered)]),
            "board": self.board,
            "oop_range": self.oop_range.text,
            "ip_range": self.ip_range.text,
            "pot": self.pot,
            "stack": self.stack,
            "sizes": sizes,
            "max_raises": self.max_raises,
            "rake": rake,
            "chip": self.chip,
            **newer,
        }

    def __repr__(self) -> str:
        return f"<Spot {self.board}, pot {self.pot:g}, stack {self.stack:g}>"


def _with_third(setup: Setup, middle: Range) -> Setup:
    weights = np.insert(setup.weights, 1, weights_on("middle_range", middle, setup.board), axis=0)
    possible = weights * (met_by_each(setup.board, weights) > 0)
    if not possible.any():
        raise InputError(
            "middle_range", "and the other ranges block each other entirely: no three hands can be dealt"
        )
    dropped = (weights - possible).sum()
    left_out = [f"Left out {combos(dropped)} that the other two ranges always block."] if dropped else []
    notes = list(dict.fromkeys([*setup.notes, *middle.notes, *left_out]))
    return setup._replace(weights=possible, notes=notes)


def _with_prizes(spot: Spot, tournament: Tournament) -> Setup:
    setup, shorter = spot.setup, min(tournament.stacks[:2])
    if spot.middle_range is not None:
        raise InputError("middle_range", "does not go with prizes: prize money is solved for two players")
    if spot.rake.takes_any:
        raise InputError("rake", "does not go with prizes: a tournament's pots are not raked")
    if spot.stack > shorter:
        raise InputError(
            "stack", f"is more than the {chips(shorter)} that the shorter player has; leave it out"
        )
    notes = list(setup.notes)
    if spot.stack < shorter:
        notes.append(
            f"Bets stop at the stack of {chips(spot.stack)}, though both have {chips(shorter)} or more."
        )
    if shorter > _DEEPEST_USUAL * spot.pot:
        notes.append(
            f"A pot of {chips(spot.pot)} is small beside those stacks. Check that it is in the same chips."
        )
    return setup._replace(tournament=tournament, notes=notes)


def read_spot_file(field: str, path: Path) -> Converted:
    """A spot file, or another solver's tree, as a document. Settings that are not carried over are logged."""
    text = read_text(field, path)
    found = converted(text) or Converted(parse_document(field, path, text), [])
    if found.left_out:
        logging.getLogger(__name__).warning(
            "Not carried over from %s: %s.", path.name, "; ".join(found.left_out)
        )
    return found


def read_spot(document: Mapping[str, Any], look_up: Callable[[str, str], str] = lambda _, text: text) -> Spot:
    """A spot from the keys of a file or a form, where numbers may be text as typed."""
    arguments = spot_arguments(document)
    for field in ("oop_range", "middle_range", "ip_range"):
        if field in arguments:
            arguments[field] = look_up(field, arguments[field])
    return Spot(**arguments)


def spot_arguments(document: Mapping[str, Any]) -> dict[str, Any]:
    check_version(document, VERSION)
    check_keys("", document, _KEYS, _REQUIRED)
    given = {key: value for key, value in document.items() if value is not None and key != "version"}
    for key in (*_REQUIRED, *given.keys() & {"middle_range"}):
        if not isinstance(document[key], str):
            raise InputError(key, "must be text in quotes")
    amounts = Amounts()
    for key in ("pot", "stack", "chip"):
        if isinstance(given.get(key), str):
            given[key] = amounts.chips(key, given[key])
    if "max_raises" in given:
        given["max_raises"] = whole(given["max_raises"])
    if "rake" in given:
        given["rake"] = read_rake(given["rake"], amounts)
    return given


def _read_choices(
    start: str, sizes: Mapping[str, Any], positions: tuple[str, ...]
) -> dict[str, list[Choices]]:
    """By street and player. A player's own sizes override the street's, which override the defaults."""
    check_keys("sizes", sizes, POSTFLOP)
    defaults = _THREE_WAY_SIZES if positions == THREE_WAY else DEFAULT_SIZES[start]
    choices: dict[str, list[Choices]] = {}
    for street in POSTFLOP:
        place = f"sizes.{street}"
        shared = check_keys(place, sizes.get(street, {}), ("bet", "raise", *positions))
        for position in positions:
            own = check_keys(f"{place}.{position}", shared.get(position, {}), ("bet", "raise"))
            if street in defaults:
                given, offered = {**defaults[street], **shared, **own}, []
                for key in ("bet", "raise"):
                    field = f"{place}.{position}.{key}" if key in own else f"{place}.{key}"
                    offered.append(read_sizes(field, given[key], raising=key == "raise"))
                choices.setdefault(street, []).append(Choices(*offered))
    return choices
