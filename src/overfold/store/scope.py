"""Which stored hands a question is about, as conditions for SQL. Whatever the user typed is bound as a value."""

from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from overfold.store.finding import StakesPlayed

ALL_HEROES = "all"
MANY = ("pool", "everyone")
"""The subjects that are not one player."""
Conditions = dict[str, Any]
"""Each condition's text, and the value or the list of values that it needs."""


@dataclass(frozen=True)
class Scope:
    games: list[StakesPlayed]
    """All that are imported."""
    fitting: list[StakesPlayed]
    """Those of the site and the stakes that are asked for."""
    filters: dict[str, str]
    """Those in force, of hero, site, stakes, since and until. The hero is given only where there are several."""
    who: str
    """``everyone``, ``hero``, ``pool`` or ``player``."""
    hero: str
    player: str | None
    names: list[tuple[str, str | None]]
    """Under which the subject plays in hands that are not theirs as hero, each with its site if that matters."""

    @property
    def subject(self) -> str:
        return self.player or self.who

    def conditions(self, *, timed: bool = False) -> Conditions:
        """The filters, for a table with a ``day``, or if it is ``timed``, with ``played_at``."""
        texts = {"stakes": "stakes = ?", "since": "day >= ?", "until": "day BETWEEN '0' AND ?"}
        if timed:
            texts |= {"since": "played_at >= ?", "until": "played_at BETWEEN '0' AND ? || ' 24'"}
        found = {text: self.filters[field] for field, text in texts.items() if field in self.filters}
        return (one_of("site", self.filters["site"].split(",")) if "site" in self.filters else {}) | found


def joined(conditions: Conditions) -> tuple[str, list[Any]]:
    values = (value if isinstance(value, list) else [value] for value in conditions.values())
    return " AND ".join(conditions) or "1", [each for several in values for each in several]


def one_of(column: str, values: Collection[Any]) -> Conditions:
    return {f"{column} IN ({', '.join('?' * len(values))})": list(values)}
