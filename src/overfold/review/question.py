"""Which hand to review, and with which ranges, as typed."""

from dataclasses import dataclass

from overfold.cards.ranges import as_range
from overfold.errors import InputError
from overfold.histories.replay import Replay
from overfold.range_names import RangeNames
from overfold.review import finding
from overfold.store.database import Database
from overfold.text.typed import read_choice


@dataclass(frozen=True, kw_only=True)
class HandQuestion:
    """A pasted hand history, or the id of an imported hand."""

    text: str = ""
    hand: str = ""
    site: str = ""
    player: str = ""
    oop_range: str = ""
    ip_range: str = ""
    assume: str = ""
    """``measured``, or ``presets``."""

    @property
    def presets(self) -> bool:
        return read_presets(self.assume)

    def replay(self, database: Database) -> Replay:
        """An id is looked for in the text, and then among the imported hands."""
        if not self.text:
            return finding.imported_hand(database, self.hand, self.site, self.player)
        try:
            return finding.pasted_hand(self.text, self.player, self.hand)
        except InputError as not_pasted:
            if not self.hand:
                raise
            try:
                return finding.imported_hand(database, self.hand, self.site, self.player)
            except InputError as not_imported:
                raise (not_pasted if not_imported.field == "hand" else not_imported) from None

    def ranges(self, database: Database) -> list[str]:
        texts = {"oop_range": self.oop_range, "ip_range": self.ip_range}
        return [
            text and as_range(field, RangeNames(database).look_up(field, text)).text
            for field, text in texts.items()
        ]


def read_presets(assume: str) -> bool:
    return read_choice("assume", assume, ("measured", "presets")) == "presets"
