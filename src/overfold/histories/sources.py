"""Files, folders and zip archives, as a stream of blocks of text that each hold whole hands."""

import codecs
import io
import lzma
import shutil
import tempfile
import zipfile
import zlib
from collections import Counter
from collections.abc import Iterator, Sequence
from fnmatch import fnmatch
from functools import partial
from itertools import chain
from pathlib import Path
from typing import IO, NamedTuple

from overfold.errors import InputError
from overfold.histories.readers import DOCUMENTS
from overfold.histories.starts import find_starts
from overfold.system.files import read_encoding, tidy
from overfold.text.display import size_in_bytes

LARGEST_ARCHIVE = 4 * 10**9
"""Unpacked, with the archives inside it."""
DEEPEST_NESTING = 3
LARGEST_DOCUMENT = 200 * 10**6
LARGEST_HAND = 100_000
_BLOCK = 1 << 20
_ENCODINGS = ["ascii", "utf_8", "utf_16", "utf_16_le", "utf_16_be", "cp1252", "cp1251", "gb18030"]
_UNREADABLE = (OSError, zipfile.BadZipFile, zlib.error, EOFError, RuntimeError, UnicodeError, lzma.LZMAError)


class Block(NamedTuple):
    file: str
    text: str
    """It begins with a line end, as the search for a hand's first line needs."""
    first: bool = True
    """Whether it starts its file."""
    problem: str | None = None
    """Why the file, or the rest of it, could not be read."""


class Sources:
    """The files under some paths. ``share_read`` follows the iteration."""

    def __init__(self, paths: Sequence[Path], root: Path | None = None, encoding: str = "") -> None:
        self.encoding = read_encoding(encoding)
        self._guessed, self._garbled = Counter[str](), set[str]()
        paths = [each for path in paths for each in _matching(path)]
        found = (each for path in paths for each in (sorted(path.rglob("*")) if path.is_dir() else [path]))
        named = set(paths)
        self._files = [
            path for path in found if path.is_file() and (path in named or not _is_litter(path.name))
        ]
        self._root, self._read, self._room = root, 0.0, 0
        self.size = sum(path.stat().st_size for path in self._files)

    @property
    def share_read(self) -> float:
        return min(self._read / max(self.size, 1), 1.0)

    @property
    def notes(self) -> list[str]:
        """About the files read so far."""
        notes = [
            f"{count:,} file{' is' if count == 1 else 's are'} not Unicode, and {encoding} was taken for the encoding."
            for encoding, count in (+self._guessed).items()
        ]
        if self._garbled:
            notes.append(f"Some characters could not be decoded, first in {min(self._garbled)}.")
        return [
            f"{note} If names look wrong, import again and name the encoding, such as cp1252 or cp1251."
            for note in notes
        ]

    def __iter__(self) -> Iterator[Block]:
        done = 0
        for path in self._files:
            name, self._room = str(path.relative_to(self._root) if self._root else path), LARGEST_ARCHIVE
            name = name.encode(errors="replace").decode()
            try:
                with path.open("rb") as file:
                    for block in self._blocks(name, file, depth=0):
                        self._read = done + file.tell()
                        yield block
                    done += file.seek(0, 2)
            except _UNREADABLE as error:
                yield Block(name, "", problem=f"cannot be read: {error}")

    def _blocks(self, name: str, file: IO[bytes], depth: int) -> Iterator[Block]:
        start = file.read(_BLOCK)
        if not start.startswith((b"PK\3\4", b"PK\5\6")):
            yield from self._text(name, start, file)
        elif depth == DEEPEST_NESTING:
            yield Block(name, "", problem=f"is an archive nested more than {DEEPEST_NESTING} deep")
        elif depth == 0:
            yield from self._archive(name, file, depth)
        else:
            with tempfile.TemporaryFile() as copy:  # An archive has to be read out of order.
                copy.write(start)
                shutil.copyfileobj(file, copy)
                yield from self._archive(name, copy, depth)

    def _text(self, name: str, start: bytes, file: IO[bytes]) -> Iterator[Block]:
        if not (encoding := self.encoding or _encoding_of(_sample(start))):
            problem = "is not text in an encoding that can be told; if it is text, name the encoding"
            yield Block(name, "", problem=problem)
            return
        self._guessed[encoding] += not self.encoding and not encoding.startswith(("utf", "ascii"))
        pieces = chain([start], iter(partial(file.read, _BLOCK), b""))
        characters = codecs.getincrementaldecoder(encoding)("replace")
        decoder = io.IncrementalNewlineDecoder(characters, translate=True)
        for block in _text_blocks(name, (tidy(decoder.decode(piece)) for piece in pieces)):
            if "\ufffd" in block.text:
                self._garbled.add(name)
            yield block

    def _archive(self, name: str, file: IO[bytes], depth: int) -> Iterator[Block]:
        with zipfile.ZipFile(file) as archive:
            members = [
                each for each in archive.infolist() if not (each.is_dir() or _is_litter(each.filename))
            ]
            # zipfile never gives more than is declared.
            self._room -= sum(member.file_size for member in members)
            if self._room < 0:
                limit = size_in_bytes(LARGEST_ARCHIVE)
                yield Block(name, "", problem=f"unpacks to more than the limit of {limit}")
                return
            for member in members:
                inner = f"{name}/{member.filename}"
                try:
                    with archive.open(member) as unpacked:
                        yield from self._blocks(inner, unpacked, depth + 1)
                except _UNREADABLE as error:
                    yield Block(inner, "", problem=f"cannot be read: {error}")


def _matching(path: Path) -> list[Path]:
    """Windows' shells leave a name such as ``*.txt`` to the program."""
    if path.exists():
        return [path]
    if found := sorted(each for each in path.parent.glob("*") if fnmatch(each.name, path.name)):
        return found
    raise InputError("path", f"{path}: no such file or folder")


def _is_litter(name: str) -> bool:
    """What file managers leave behind."""
    return "__MACOSX" in name or name.rpartition("/")[2].startswith((".", "Thumbs.db", "desktop.ini"))


def _text_blocks(name: str, pieces: Iterator[str]) -> Iterator[Block]:
    """Hands that follow each other are passed on as they come. A document is held until it is whole."""
    text, first, last_reader = "\n", True, None
    for more in pieces:
        text += more
        if len(text) < _BLOCK // 2:
            continue
        offset = max(len(text) - LARGEST_HAND, 0)
        starts = find_starts(text[offset:])
        if not starts and last_reader not in DOCUMENTS:  # One may have opened further back.
            offset, starts = 0, find_starts(text)
        last_reader = starts[-1].reader if starts else last_reader
        if last_reader in DOCUMENTS:
            if len(text) > LARGEST_DOCUMENT:
                limit = size_in_bytes(LARGEST_DOCUMENT)
                yield Block(name, "", problem=f"is larger than the limit of {limit} for its format")
                return
        elif starts:
            cut = offset + starts[-1].at
            if len(text) - cut > LARGEST_HAND:  # That hand is too long already, so nothing waits for its end.
                cut = max(text.rfind("\n"), len(text) - LARGEST_HAND)  # The last line may begin the next.
            yield Block(name, text[:cut], first=first)
            text, first = "\n" + text[cut:], False
        else:
            problem = f"has {size_in_bytes(len(text))} of text with no hand history in it"
            yield Block(name, "", problem=f"{problem}, and is read no further")
            return
    yield Block(name, text, first=first)


def _encoding_of(sample: bytes) -> str | None:
    """None if it is not text. Unlike chardet, this library can tell a code page from one player's name."""
    from charset_normalizer import from_bytes

    # Hand histories are far messier than prose, hence the threshold.
    best = from_bytes(sample, cp_isolation=_ENCODINGS, threshold=3, preemptive_behaviour=False).best()
    return best.encoding.replace("ascii", "utf_8") if best else None  # The rest of the file may hold more.


def _sample(start: bytes) -> bytes:
    """A file's first block, without a character that its end may have cut."""
    return start[: next((at for at in range(len(start) & ~1, 0, -2) if start[at - 2 : at].isascii()), 0)]
