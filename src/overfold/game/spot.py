"""What to solve: board, ranges, pot, stack and the sizes on offer."""

import logging
import math
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple, Self

import numpy as np

from overfold.cards.deck import Board, read_board, write_cards
from overfold.cards.ranges import Range, as_range
from overfold.equity.pairing import Pairing, pair_up
from overfold.errors import InputError, check_amount, check_count
from overfold.game.other_solvers import Converted, converted
from overfold.game.sizes import Choices, read_sizes
from overfold.game.terms import DEPTHS, POSITIONS, POSTFLOP, street_of
from overfold.kernels.arrays import Floats
from overfold.system.documents import check_keys, check_version, parse_document, whole
from overfold.system.files import read_text
from overfold.text.typed import Amounts, read_share
from overfold.theory.bet import NO_RAKE, Rake

VERSION = 1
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

_REQUIRED = ("board", "oop_range", "ip_range")
_KEYS = (*_REQUIRED, "pot", "stack", "sizes", "max_raises", "rake", "chip", "version")


class Setup(NamedTuple):
    """A spot as the code that plays it needs it."""

    board: Board
    weights: Floats
    """By player and combo, without the combos that cannot be dealt."""
    choices: dict[str, list[Choices]]
    """By street and player."""
    notes: list[str]
    """Whatever about the ranges a player should be told."""


class Spot:
    """A heads-up spot. The arguments are the keys of a spot file, which docs/solver.md describes.

    ``board``: three to five cards, such as ``Ks9h5d``.
    ``oop_range``, ``ip_range``: of the player who acts first, and of the other; a ``Range``, its text or a preset.
    ``pot``: the chips in the middle at the start.
    ``stack``: the most that either player can still put in.
    ``sizes``: by street, the ``bet`` and ``raise`` sizes on offer, for both players or under ``oop`` or ``ip``.
    ``max_raises``: the most raises on one street. By default they go on until all-in.
    ``rake``: what the house takes from the matched pot.
    ``chip``: what amounts are rounded to. By default, the largest power of ten up to a thousandth of the pot.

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
        stack: float = DEFAULT_STACK,
        sizes: Mapping[str, Any] | None = None,
        max_raises: int | None = None,
        rake: Rake = NO_RAKE,
        chip: float | None = None,
    ) -> None:
        cards = read_board(board)
        self.board, self.street = write_cards(cards), street_of(cards)
        self.oop_range, self.ip_range = as_range("oop_range", oop_range), as_range("ip_range", ip_range)
        pairing = pair_up(self.oop_range, self.ip_range, board, fields=("oop_range", "ip_range"))
        check_amount("pot", pot)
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
        choices = _read_choices(self.street, {} if sizes is None else sizes)
        self._setup = _set_up(pairing, choices)

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a spot file, in TOML or JSON, or a tree of PioSOLVER or TexasSolver."""
        return cls(**spot_arguments(read_spot_file("spot", Path(path)).document))

    def as_dict(self) -> dict[str, Any]:
        """The spot as a spot file holds it, with every default and preset written out."""
        sizes = {
            street: {
                position: {"bet": list(map(str, choices.bets)), "raise": list(map(str, choices.raises))}
                for position, choices in zip(POSITIONS, both, strict=True)
            }
            for street, both in self._setup.choices.items()
        }
        return {
            "version": VERSION,
            "board": self.board,
            "oop_range": self.oop_range.text,
            "ip_range": self.ip_range.text,
            "pot": self.pot,
            "stack": self.stack,
            "sizes": sizes,
            "max_raises": self.max_raises,
            "rake": {"rate": self.rake.rate, "cap": self.rake.cap},
            "chip": self.chip,
        }

    def __setstate__(self, state: dict[str, Any]) -> None:
        if "_matchup" in state:  # Pickled by release 0.1.
            del state["_weights"]
            state["_setup"] = _set_up(state.pop("_matchup"), state.pop("_choices"))
        vars(self).update(state)

    def __repr__(self) -> str:
        return f"<Spot {self.board}, pot {self.pot:g}, stack {self.stack:g}>"


def setup_of(spot: Spot) -> Setup:
    """A function and not an attribute, so that it is no part of the library's promise."""
    return spot._setup


def _set_up(pairing: Pairing, choices: dict[str, list[Choices]]) -> Setup:
    return Setup(pairing.board, np.array([pairing.mine, pairing.theirs]), choices, pairing.notes)


def read_spot_file(field: str, path: Path) -> Converted:
    """Whatever is left out of another solver's tree is also logged."""
    text = read_text(field, path)
    found = converted(text) or Converted(parse_document(field, path, text), [])
    if found.left_out:
        logging.getLogger(__name__).warning(
            "Not carried over from %s: %s.", path.name, ", ".join(found.left_out)
        )
    return found


def read_spot(document: Mapping[str, Any], look_up: Callable[[str, str], str] = lambda _, text: text) -> Spot:
    """A spot from the keys of a file or a form, where numbers may be text as typed."""
    arguments = spot_arguments(document)
    for field in ("oop_range", "ip_range"):
        arguments[field] = look_up(field, arguments[field])
    return Spot(**arguments)


def spot_arguments(document: Mapping[str, Any]) -> dict[str, Any]:
    check_version(document, VERSION)
    check_keys("", document, _KEYS, _REQUIRED)
    given = {key: value for key, value in document.items() if value is not None and key != "version"}
    for key in _REQUIRED:
        if not isinstance(document[key], str):
            raise InputError(key, "must be text in quotes")
    amounts = Amounts()
    for key in ("pot", "stack", "chip"):
        if isinstance(given.get(key), str):
            given[key] = amounts.chips(key, given[key])
    if "max_raises" in given:
        given["max_raises"] = whole(given["max_raises"])
    if "rake" in given:
        rake = check_keys("rake", given["rake"], ("rate", "cap"), required=["rate"])
        rate, cap = read_share("rake", str(rake["rate"])), rake.get("cap")
        given["rake"] = Rake(rate, amounts.chips("rake_cap", cap) if isinstance(cap, str) else cap)
    return given


def _read_choices(start: str, sizes: Mapping[str, Any]) -> dict[str, list[Choices]]:
    """A player's own sizes go before the street's, and those before the defaults."""
    check_keys("sizes", sizes, POSTFLOP)
    choices: dict[str, list[Choices]] = {}
    for street in POSTFLOP:
        place = f"sizes.{street}"
        shared = check_keys(place, sizes.get(street, {}), ("bet", "raise", *POSITIONS))
        for position in POSITIONS:
            own = check_keys(f"{place}.{position}", shared.get(position, {}), ("bet", "raise"))
            if street in DEFAULT_SIZES[start]:
                given = {**DEFAULT_SIZES[start][street], **shared, **own}
                bets, raises = (
                    read_sizes(
                        f"{place}.{position}.{key}" if key in own else f"{place}.{key}",
                        given[key],
                        raising=key == "raise",
                    )
                    for key in ("bet", "raise")
                )
                choices.setdefault(street, []).append(Choices(bets, raises))
    return choices
