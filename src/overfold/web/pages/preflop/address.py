"""What the page's address holds."""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass, fields, replace

from fastapi import Request

from overfold.errors import InputError, quoted
from overfold.preflop.question import TableQuestion, table_fields
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.table import PreflopTable
from overfold.system.files import LARGEST_TEXT_FILE, MALFORMED
from overfold.text.lists import split_list
from overfold.web.addresses import link
from overfold.web.answering import asked

PATH = "/solver/preflop"
_FIRST_SHOWN = "6max"
_LONGEST_CHOICES = 30_000  # Packed. A server takes addresses of about twice that.


@dataclass(frozen=True, kw_only=True)
class PreflopPage(TableQuestion):
    choices: str = ""
    """A table file's, packed."""
    origin: str = ""
    """Of a solution that was opened from a file."""
    locks: str = ""
    line: str = ""
    show: str = ""

    def whole_table(self) -> PreflopTable:
        return self.table({"choices": _unpacked(self.choices)} if self.choices else None)

    def lock_list(self) -> list[str]:
        return [text.strip() for text in self.locks.splitlines() if text.strip()]


def page_asked(request: Request) -> PreflopPage:
    """``table`` is short for the fields of a shipped table, which the others then change."""
    key = request.query_params.get("table", _FIRST_SHOWN)
    if key not in shipped_tables():
        raise InputError("table", f"{quoted(key)} is not one of {', '.join(shipped_tables())}")
    example = PreflopPage(**table_fields(shipped_tables()[key].table))
    if "table" in request.query_params:
        given = {each.name: request.query_params.get(each.name, "").strip() for each in fields(example)}
        return replace(example, **{name: text for name, text in given.items() if text})
    question = asked(request, example, unless_given=("players", "stacks"))
    return question if question.players else replace(question, players=_players_in(question.stacks, example))


def to_table(table: PreflopTable, locks: Sequence[str] = (), origin: str = "") -> str:
    choices = _packed(table.choices) if table.choices else ""
    return link(PATH, **table_fields(table), choices=choices, locks="\n".join(locks), origin=origin)


def _players_in(stacks: str, example: PreflopPage) -> str:
    try:
        count = len(split_list("stacks", stacks))
    except InputError:  # It is reported beside the field.
        return example.players
    return str(count) if count > 1 else example.players


def _packed(choices: object) -> str:
    packed = base64.urlsafe_b64encode(zlib.compress(json.dumps(choices).encode(), 9)).decode()
    if len(packed) > _LONGEST_CHOICES:
        raise InputError("choices", "is too long for the page; solve this table with overfold preflop")
    return packed


def _unpacked(text: str) -> object:
    try:
        return json.loads(zlib.decompressobj().decompress(base64.urlsafe_b64decode(text), LARGEST_TEXT_FILE))
    except (zlib.error, *MALFORMED):
        raise InputError("choices", "is damaged in this address; open the table's file again") from None
