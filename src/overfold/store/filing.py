"""Putting each copy with the hand that it tells of, and giving each hand its best text and the figures of that."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from sqlite3 import Connection

from overfold.histories.parsing import Parsed, Unread, parse_hand
from overfold.store import duplicates, reviews, skipped
from overfold.store.copies import Copy, best_of, copies_of, owner_of, write_copies
from overfold.store.figures import Reading, add_figures, drop_figures
from overfold.store.plays import play_in


class Filing:
    """Changes to stored hands, within one transaction. ``filing`` makes one."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._parsed: dict[tuple[str, str], Parsed | Unread] = {}
        self.changed: dict[int, Parsed | None] = {}
        """The hands whose figures are due. None stands for one that was deleted."""

    def knows(self, hand: Parsed | Unread) -> None:
        """This text need not be parsed again."""
        self._parsed[hand.reader, hand.text] = hand

    def add(self, hand: Parsed, copy: Copy, *, named: bool) -> bool:
        """Whether the hand is new. ``named`` says that the copy's import names its hero."""
        self.knows(hand)
        connection = self._connection
        if key := duplicates.find(connection, hand):
            copies = copies_of(connection, key)
            if copy not in copies:
                more = sorted([*copies, copy], key=lambda each: each.import_id)
                site, text = self._stored(key)
                best = best_of(more)
                if not named and best.text == text:
                    write_copies(connection, key, more, text)
                elif isinstance(chosen := self._parse(site, best), Parsed):
                    write_copies(connection, key, more, best.text)
                    self._take(key, chosen)
                else:  # The hand is stale, and the readers now refuse its text.
                    write_copies(connection, key, more, text)
                    self.refile(key)
            return False
        number, shared_number = duplicates.make_room(connection, hand)
        added = connection.execute(
            "INSERT INTO hands (site, number, shared_number, reader, text, stem) VALUES (?, ?, ?, ?, ?, ?)",
            [hand.site, number, shared_number, hand.reader, hand.text, hand.stem],
        )
        key = added.lastrowid or 0
        write_copies(connection, key, [copy], copy.text)
        self.changed[key] = hand
        return True

    def refile(self, key: int, without_import: int = 0) -> None:
        """Judge a hand's copies afresh. They may prove unreadable, to be of several hands, or of one that is stored."""
        connection = self._connection
        stored = copies_of(connection, key)
        site, text = self._stored(key)
        readable = {}
        for copy in stored:
            if copy.import_id != without_import:
                hand = self._parse(site, copy)
                if isinstance(hand, Parsed):
                    readable[copy._replace(hero_name=hand.hero_name)] = hand
                else:
                    skipped.add(
                        connection, [hand._replace(reader=copy.reader, text=copy.text)], copy.import_id
                    )
        own = _of_one_hand(list(readable), text)
        if own and not duplicates.find(connection, readable[best := best_of(own)], but=key):
            if own != stored or best.text != text:
                write_copies(connection, key, own, best.text)
            self._take(key, readable[best])
        else:
            own = []
            self.delete(key)
        for copy, hand in readable.items():
            if copy not in own:
                self.add(hand, copy, named=True)

    def delete(self, key: int) -> None:
        connection = self._connection
        site, shared = connection.execute(
            "SELECT site, shared_number FROM hands WHERE id = ?", [key]
        ).fetchone()
        for rows in ("copies WHERE hand", "stale WHERE hand", "hands WHERE id"):
            connection.execute(f"DELETE FROM {rows} = ?", [key])
        if shared is not None:
            duplicates.untag_last(connection, site, shared)
        self.changed[key] = None

    def _take(self, key: int, hand: Parsed) -> None:
        """Make this the hand's text. The site and the id may change with it."""
        connection = self._connection
        columns = "site, shared_number, number, stem, reader, text"
        old = connection.execute(f"SELECT {columns} FROM hands WHERE id = ?", [key]).fetchone()
        number, shared_number = duplicates.make_room(connection, hand, key)
        new = hand.site, shared_number, number, hand.stem, hand.reader, hand.text
        if new != old:
            connection.execute(f"UPDATE hands SET ({columns}) = (?, ?, ?, ?, ?, ?) WHERE id = ?", [*new, key])
            if old[1] is not None:
                duplicates.untag_last(connection, *old[:2])
        self.changed[key] = hand

    def _stored(self, key: int) -> tuple[str, str]:
        site, text = self._connection.execute("SELECT site, text FROM hands WHERE id = ?", [key]).fetchone()
        return site, text

    def _parse(self, site: str, copy: Copy) -> Parsed | Unread:
        if (copy.reader, copy.text) not in self._parsed:
            self._parsed[copy.reader, copy.text] = parse_hand(site, copy.reader, copy.text)
        return self._parsed[copy.reader, copy.text]


@contextmanager
def filing(connection: Connection) -> Iterator[Filing]:
    """The caller holds the transaction, so no reader ever sees a hand with the figures of another text."""
    changes = Filing(connection)
    yield changes
    if changes.changed:
        drop_figures(connection, list(changes.changed))
        readings = [
            Reading(key, hand, owner_of(connection, key, hand.hero_name))
            for key, hand in changes.changed.items()
            if hand
        ]
        add_figures(connection, readings)
        reviews.drop_outdated(connection, [reading.key for reading in readings])


def _of_one_hand(copies: Sequence[Copy], text: str) -> list[Copy]:
    """Those that agree with each other, and with the hand's present text if that is among them."""
    kept: list[Copy] = []
    for copy in sorted(copies, key=lambda each: each.text != text):
        if all(_agree(copy, other) for other in kept):
            kept.append(copy)
    return [copy for copy in copies if copy in kept]


def _agree(first: Copy, second: Copy) -> bool:
    if first.text == second.text:
        return True
    mine, theirs = (play_in(each.reader, each.text) for each in (first, second))
    return bool(mine and theirs and mine.is_same(theirs))
