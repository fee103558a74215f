"""What to solve before the flop: stacks, blinds, rake or prizes, and the actions on offer, in big blinds."""

import dataclasses
from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass, field
from functools import cached_property
from pathlib import Path
from typing import Any, Self

from overfold.errors import InputError, check_amount, check_list, check_share, quoted
from overfold.game.table import TableState
from overfold.game.terms import Seat, seats_for
from overfold.preflop.raises import read_raises
from overfold.system.documents import check_keys, check_version, read_document
from overfold.text.display import chips, counted
from overfold.text.lists import split_list
from overfold.text.typed import Amounts, read_share
from overfold.theory.bet import NO_RAKE, Rake
from overfold.theory.icm import check_table
from overfold.theory.typed_rake import read_rake

VERSION = 1
MOST_SEATS = 9
DEEPEST = 1000
SWITCHES = ("rake_without_flop", "limps", "cold_calls", "all_in_or_fold")


@dataclass(frozen=True)
class PreflopTable:
    """A table to solve. The arguments are the keys of a table file, which docs/preflop.md describes.

    A *seat* is a place in ``stacks``. A *player* is a number in a ``TableState``, whose order is that after the flop.

    >>> table = PreflopTable([20, 35, 12], ante=0.1)
    >>> " ".join(table.seats), table.player(0), round(table.start.pot, 1)
    ('BTN SB BB', 2, 1.8)
    """

    stacks: Sequence[float]
    """Before blinds and antes, from the first seat to the big blind. Heads-up, the first is the button."""
    _: KW_ONLY
    blinds: Sequence[float] = (0.5, 1.0)
    ante: float = 0.0
    big_blind_ante: float = 0.0
    straddle: float = 0.0
    """Posted by the first seat, who then acts last."""
    rake: Rake = NO_RAKE
    rake_without_flop: bool = False
    """Whether a pot is raked that was re-raised and then won before the flop."""
    prizes: Sequence[float] = ()
    bounties: Sequence[float] = ()
    """By seat."""
    bounty_paid: float = 0.5
    """The share of a bounty that is paid at once. The rest is added to its winner's own."""
    sizes: Mapping[str, Any] = field(default_factory=dict)
    """The raises on offer as an ``open``, a ``3bet`` or a ``4bet``, where the usual ones are not wanted."""
    limps: bool = True
    cold_calls: bool = True
    all_in_or_fold: bool = False
    choices: Mapping[str, Sequence[str]] | None = None
    """The actions at each line, in place of the last four."""

    def __post_init__(self) -> None:
        check_list("stacks", self.stacks, 2, MOST_SEATS, "players")
        for stack in self.stacks:
            check_amount("stacks", stack)
            if stack > DEEPEST:
                raise InputError("stacks", f"are in big blinds, {DEEPEST:,} at most, not {chips(stack)}")
        self._check_posts()
        self._check_money()
        for name in SWITCHES:
            if not isinstance(getattr(self, name), bool):
                raise InputError(name, f"must be true or false, not {quoted(getattr(self, name))}")
        read_raises(self.sizes)
        if self.choices is not None:
            self._check_choices(self.choices)
        if self.start.to_act is None:
            raise InputError("stacks", "are all-in once the blinds are posted, so nobody has a decision")

    @classmethod
    def load(cls, path: str | Path) -> Self:
        """Read a table file, in TOML or JSON."""
        return cls.read(read_document("table", Path(path)))

    @classmethod
    def read(cls, document: Mapping[str, Any]) -> Self:
        """From the keys of a file or a form, where numbers and lists may be text as typed."""
        check_version(document, VERSION)
        check_keys("", document, [*(each.name for each in dataclasses.fields(cls)), "version"], ["stacks"])
        given = {key: value for key, value in document.items() if value is not None and key != "version"}
        amounts, money = Amounts(), Amounts()
        amounts.unit = "bb"
        for key in given.keys() & {"stacks", "blinds", "prizes", "bounties"}:
            given[key] = _read_amounts(key, given[key], money if key in ("prizes", "bounties") else amounts)
        for key in given.keys() & {"ante", "big_blind_ante", "straddle"}:
            if isinstance(given[key], str):
                given[key] = amounts.chips(key, given[key])
        if isinstance(given.get("bounty_paid"), str):
            given["bounty_paid"] = read_share("bounty_paid", given["bounty_paid"])
        if "rake" in given:
            given["rake"] = read_rake(given["rake"], amounts)
        return cls(given.pop("stacks", ()), **given)

    def as_dict(self) -> dict[str, Any]:
        """As a table file holds it, without the keys that are at their defaults."""
        plain, document = PreflopTable([100, 100]), dict[str, Any](version=VERSION)
        for name in (each.name for each in dataclasses.fields(self)):
            if (value := _written(self, name)) != _written(plain, name) or name == "stacks":
                document[name] = value
        return document

    @property
    def seats(self) -> tuple[Seat, ...]:
        """The name of each."""
        return tuple(self.names[self.player(seat)] for seat in range(len(self.stacks)))

    @property
    def names(self) -> tuple[Seat, ...]:
        """By player."""
        return seats_for(len(self.stacks), small_blind=len(self.stacks) > 2)

    def player(self, seat: int) -> int:
        return 1 - seat if len(self.stacks) == 2 else (seat + 2) % len(self.stacks)

    def seat(self, player: int) -> int:
        return 1 - player if len(self.stacks) == 2 else (player - 2) % len(self.stacks)

    @cached_property
    def start(self) -> TableState:
        """The first decision."""
        stacks = [float(self.stacks[self.seat(player)]) for player in range(len(self.stacks))]
        posts = [*self.blinds, self.straddle] if self.straddle else self.blinds
        return TableState.preflop(stacks, posts, ante=self.ante, big_blind_ante=self.big_blind_ante)

    def in_chips(self) -> Self:
        """The same table without its prizes and bounties."""
        return dataclasses.replace(self, prizes=(), bounties=())

    def _check_posts(self) -> None:
        check_list("blinds", self.blinds, 2, 2, "amounts")
        for name in ("ante", "big_blind_ante", "straddle"):
            check_amount(name, getattr(self, name), zero=True)
        check_amount("blinds", self.blinds[0], zero=True)
        if self.blinds[1] != 1 or self.blinds[0] > 1:
            raise InputError(
                "blinds", "are in big blinds, like the stacks: the small and then 1, as in 0.5, 1"
            )
        if self.straddle and len(self.stacks) == 2:
            raise InputError("straddle", "needs three players or more")
        if 0 < self.straddle < 2:
            raise InputError("straddle", f"must be at least 2 big blinds, not {chips(self.straddle)}")

    def _check_money(self) -> None:
        if not isinstance(self.rake, Rake):
            raise InputError("rake", "must be a Rake, such as Rake(0.05, cap=3)")
        check_list("prizes", self.prizes, 0, len(self.stacks), "prizes, one for each place at this table")
        check_list("bounties", self.bounties, 0, MOST_SEATS, "bounties")
        check_share("bounty_paid", self.bounty_paid)
        if self.prizes:
            check_table(self.stacks, self.prizes)
            if self.rake.takes_any:
                raise InputError("rake", "does not go with prizes: a tournament's pots are not raked")
            if len(self.prizes) == len(self.stacks) and len(set(self.prizes)) == 1 and not any(self.bounties):
                raise InputError("prizes", "leave nothing at stake: every place is paid the same")
        if self.bounties and not self.prizes:
            raise InputError("bounties", "need the prizes beside them, in the same money")
        if self.bounties and len(self.bounties) != len(self.stacks):
            raise InputError("bounties", f"needs one for each of the {counted(len(self.stacks), 'player')}")
        for bounty in self.bounties:
            check_amount("bounties", bounty, zero=True)

    def _check_choices(self, choices: object) -> None:
        if self.sizes or self.all_in_or_fold or not self.limps or not self.cold_calls:
            raise InputError(
                "choices", "lists every action, so leave out sizes, limps, cold_calls and all_in_or_fold"
            )
        if not isinstance(choices, Mapping) or not choices:
            raise InputError(
                "choices", 'must give the actions at each line, as in "" = ["fold", "raise 2.5"]'
            )
        for line, actions in choices.items():
            listed = isinstance(actions, list | tuple) and actions
            if not listed or not all(isinstance(each, str) for each in (line, *actions)):
                raise InputError("choices", f'at {quoted(line)} needs a list such as ["fold", "call"]')


def _read_amounts(name: str, given: object, amounts: Amounts) -> object:
    """What is not a list, or the text of one, is left for the table to refuse."""
    items = split_list(name, given) if isinstance(given, str) else given
    if not isinstance(items, list | tuple):
        return items
    suffix = "%" if name == "prizes" else ""
    return [
        amounts.chips(name, each.removesuffix(suffix)) if isinstance(each, str) else each for each in items
    ]


def _written(table: PreflopTable, name: str) -> Any:
    value = getattr(table, name)
    if name == "rake":
        return {
            key: amount
            for key, amount in dataclasses.asdict(value).items()
            if amount or key in ("rate", "cap")
        }
    if name == "sizes":
        return {kind: list(map(str, raises)) for kind, raises in read_raises(value).items()}
    if name == "choices":
        return value and {line: list(actions) for line, actions in value.items()}
    if name in SWITCHES:
        return value
    return list(map(float, value)) if isinstance(value, Sequence) else float(value)
