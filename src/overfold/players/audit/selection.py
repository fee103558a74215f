"""Which bets an audit looks at."""

from dataclasses import dataclass
from sqlite3 import Connection

from overfold.errors import InputError, quoted
from overfold.game.line import POTS
from overfold.game.terms import Seat
from overfold.game.textures import TEXTURES
from overfold.players.lines import read_lines
from overfold.players.scope import PlayerQuestion, read_scope, whose_in_words
from overfold.store.bets import Bets
from overfold.survey.catalogue import catalogue
from overfold.text.typed import read_choice

COLUMNS = {
    name: name for name in ("street", "position", "size", "continuation", "line", "pot", "seats", "texture")
}
COLUMNS |= {"size": "band", "pot": "pot_type"}
"""Of a bet, for each name that rows can be split by."""
AUTO = "auto"
"""In place of such names: by street, and further only where the parts differ."""
COUNTED = {
    "bets": "first bets faced heads-up",
    "raises": "raises faced heads-up",
    "multiway": "uncalled bets faced multiway",
    "preflop": "opens and 3-bets faced",
}


@dataclass(frozen=True, kw_only=True)
class AuditQuestion(PlayerQuestion):
    """As typed; empty means no restriction. A ``player`` goes before a ``hero``, and that before ``who``."""

    who: str = ""
    view: str = ""
    by: str = ""
    line: str = ""
    pot: str = ""
    seats: str = ""
    texture: str = ""
    """Each of these four may list several."""
    survey: str = ""
    """The one survey to take equilibrium from."""


class Selection:
    """A checked question."""

    def __init__(self, connection: Connection, question: AuditQuestion) -> None:
        self.view = read_choice("view", question.view, list(COUNTED)) or "bets"
        names = question.by.lower().replace(",", " ").replace("cbet", "continuation").split() or ["street"]
        self.by = [read_choice("by", name, (*COLUMNS, AUTO)) for name in names]
        self.kinds = _read_kinds(question)
        if self.view == "preflop" and (later := sorted(self.kinds.keys() - {"seats"})):
            raise InputError(
                later[0], "is about bets after the flop; leave it out to see play before the flop"
            )
        if AUTO in self.by and "texture" in self.kinds:
            self.by.append("texture")
        self.solved, self.scope = catalogue(question.survey), read_scope(connection, question, question.who)
        self.filters = self.scope.filters | {name: ",".join(values) for name, values in self.kinds.items()}
        if question.survey:
            self.filters["survey"] = question.survey
        split_by = ("pot", "texture") if AUTO in self.by else (*self.by, *self.kinds)
        kinds = {COLUMNS[name]: values for name, values in self.kinds.items()}
        self.bets = Bets(connection, self.scope, self.view, kinds, {COLUMNS[name] for name in split_by})


def in_words(subject: str, view: str, filters: dict[str, str]) -> str:
    """What an audit or a list of hands holds.

    >>> in_words("pool", "raises", {"site": "winamax", "since": "2025-08-01"})
    'The pool: raises faced heads-up. Site: winamax. Since: 2025-08-01.'
    """
    return whose_in_words(subject, filters, f": {COUNTED[view]}")


def _read_kinds(question: AuditQuestion) -> dict[str, list[str]]:
    """The filters that are about single bets."""
    pairs = [f"{first} vs {second}" for first in Seat for second in Seat]
    known = {"pot": POTS, "seats": pairs, "texture": TEXTURES}
    kinds = {"line": read_lines(question.line)}
    for field, names in known.items():
        typed = filter(None, (" ".join(each.lower().split()) for each in getattr(question, field).split(",")))
        by_text = {name.lower(): name for name in names}
        kinds[field] = []
        for text in typed:
            if text not in by_text:
                wanted = f"one of {', '.join(names)}"
                if field == "seats":
                    wanted = "the defender's and the bettor's, such as BB vs BTN"
                raise InputError(field, f"must be {wanted}, not {quoted(text)}")
            kinds[field].append(by_text[text])
    return {field: values for field, values in kinds.items() if values}
