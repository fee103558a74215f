"""A group of bets in a coach's words: said to the one who bets, to the one who faces it, or as a table's row."""

from collections.abc import Sequence

from overfold.game.line import POTS, pots_in_words
from overfold.game.terms import POSITION_NAMES
from overfold.game.textures import TEXTURES
from overfold.players.audit.grouping import Group
from overfold.players.lines import after_line
from overfold.text.display import listed, upper_first

_OTHER_POSITION = {"ip": "oop", "oop": "ip"}


def as_bettor(group: Group, view: str = "bets") -> str:
    """
    >>> as_bettor(Group(("river",), ("oop",), line=("bx", "cx", "xx")))
    'rivers after the turn checks through, in position'
    >>> as_bettor(Group(("flop",), pot_type=POTS[1:], texture=("paired", "monotone")))
    'paired or monotone flops, except in limped pots'
    """
    return _place(group, view, "you", [_position(_OTHER_POSITION[each]) for each in group.position])


def as_defender(group: Group, view: str = "bets") -> str:
    """
    >>> as_defender(Group(("turn",), ("oop",), line=("b",)))
    'turns after they bet the flop, out of position'
    """
    return _place(group, view, "they", list(map(_position, group.position)))


def row_name(group: Group, view: str = "bets") -> str:
    """
    >>> row_name(Group(("river",), line=("bb", "bc", "cb", "cc", "xb", "xc")))
    'River, after a turn bet'
    """
    parts = [*group.street, _kind(group, view), *_conditions(group, "the bettor", group.texture)]
    return upper_first(_joined([*parts, *(f"defender {_position(each)}" for each in group.position)]))


def _place(group: Group, view: str, bettor: str, positions: list[str]) -> str:
    streets, texture = "".join(f"{street}s" for street in group.street) or "streets", group.texture
    if group.street == ("flop",) and 0 < 2 * len(texture) < len(TEXTURES):
        streets, texture = f"{listed(texture, 'or')} flops", ()
    kind = _kind(group, view)
    parts = [
        kind and f"{'with' if bettor == 'you' else 'against'} {kind}",
        *_conditions(group, bettor, texture),
        "in multiway pots" if view == "multiway" else "",
        *positions,
    ]
    rest = _joined(parts)
    return f"{streets}{',' if rest.startswith('except') else ''} {rest}".strip()


def _joined(parts: list[str]) -> str:
    """With the exceptions last, and as one."""
    exceptions = [part.removeprefix("except ") for part in parts if part.startswith("except ")]
    kept = [part for part in parts if part and not part.startswith("except ")]
    return ", ".join([*kept, f"except {' or '.join(exceptions)}"] if exceptions else kept)


def _kind(group: Group, view: str) -> str:
    """Empty where it is any bet."""
    size = group.sizes_in_words
    if view == "raises" or not group.continuation:
        return size and f"{size} {'raises' if view == 'raises' else 'bets'}"
    if not group.continuation[0]:
        return f"{size} leads and stabs".strip()
    return f"{size} {'barrels' if group.street in (('turn',), ('river',)) else 'c-bets'}".strip()


def _conditions(group: Group, bettor: str, texture: Sequence[str]) -> list[str]:
    seats = [
        f"{pair.partition(' vs ')[0]} defending against {pair.partition(' vs ')[2]}" for pair in group.seats
    ]
    return [
        after_line(group.line, bettor),
        pots_in_words(_among("in %s pots", group.pot_type, POTS)),
        _among("on %s flops", texture, TEXTURES),
        *seats,
    ]


def _among(phrase: str, own: Sequence[str], every: Sequence[str]) -> str:
    """By the rest, where those are fewer."""
    rest = [each for each in every if each not in own]
    if not own or not rest:
        return ""
    if len(rest) < len(own):
        return f"except {phrase % listed(rest, 'or')}"
    return phrase % listed(own, "or")


def _position(key: str) -> str:
    return POSITION_NAMES[key].lower()
