"""Reading the files that people save, and writing files that are whole or absent."""

import codecs
import csv
import io
import os
import re
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from overfold.errors import InputError

LARGEST_TEXT_FILE = 1_000_000
_DAMAGE = (
    zipfile.BadZipFile, zlib.error, EOFError, OSError, LookupError, TypeError, ValueError, RuntimeError, AttributeError,
    OverflowError,
)  # fmt: skip
_in_use: ContextVar[list[Path] | None] = ContextVar("files in use", default=None)


def decode(data: bytes) -> str:
    """Text from UTF-8 or UTF-16, with or without a mark, or else from an 8-bit code page."""
    if encoding := wide_encoding(data):
        text = data.decode(encoding, "replace")
    else:
        try:
            text = data.decode()
        except UnicodeDecodeError:
            page = code_page(data)  # Files get joined, so each line has its own chance to be UTF-8.
            text = "".join(_decode_line(line, page) for line in data.splitlines(keepends=True))
    return tidy(text)


def wide_encoding(start: bytes) -> str | None:
    """Which UTF-16 a file is in, if either."""
    if start.startswith(codecs.BOM_UTF16_LE) or start[1:200:2].count(0) > len(start[:200]) // 4:
        return "utf-16-le"
    if start.startswith(codecs.BOM_UTF16_BE) or start[:200:2].count(0) > len(start[:200]) // 4:
        return "utf-16-be"
    return None


def _decode_line(line: bytes, page: str) -> str:
    try:
        return line.decode()
    except UnicodeDecodeError:
        return line.decode(page, "replace")


def tidy(text: str) -> str:
    """Plain line ends, and no byte-order or end-of-file marks."""
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n").rstrip("\x1a")


def code_page(data: bytes) -> str:
    """Western unless the text has whole words beyond ASCII; a guess from a few accents is worse than none."""
    if not re.search(rb"[\xc0-\xff]{4}", data):
        return "cp1252"
    from charset_normalizer import from_bytes

    words = b"\n".join(line for line in data[:200_000].splitlines() if not line.isascii())
    best = from_bytes(words, cp_isolation=["cp1251", "cp1252", "cp1253", "gb18030"]).best()
    return best.encoding if best else "cp1251"


@contextmanager
def guarding_inputs() -> Iterator[None]:
    """While inside, the files that are read are remembered, for ``claim_output``."""
    token = _in_use.set([])
    try:
        yield
    finally:
        _in_use.reset(token)


def claim_output(field: str, path: Path) -> None:
    """Before the work: refuse a place where no file can go, or that the command has read or claimed already."""
    with reporting(field, path):
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(field, f"cannot write a file at {path}")
        for used in _in_use.get() or ():
            if path.resolve() == used.resolve() or (path.is_file() and used.exists() and path.samefile(used)):
                raise InputError(field, f"{path} is a file that this command also uses; choose another name")
    note_input(path)


def note_input(path: Path) -> None:
    if (used := _in_use.get()) is not None and path not in used:
        used.append(path)


def read_text(field: str, path: Path) -> str:
    """A small text file, such as a range or a spot."""
    note_input(path)
    with reporting(field, path), path.open("rb") as file:
        data = file.read(LARGEST_TEXT_FILE + 1)
    if len(data) > LARGEST_TEXT_FILE:
        raise InputError(field, f"{path} is larger than the limit of {LARGEST_TEXT_FILE:,} bytes")
    return decode(data)


@contextmanager
def reporting(field: str, path: Path) -> Iterator[None]:
    """Turn a missing file, a full disk and the like into an error that names the file."""
    try:
        yield
    except OSError as error:
        raise InputError(field, f"{path}: {(error.strerror or str(error)).lower()}") from None


@contextmanager
def opening_archive(field: str, path: Path, kind: str) -> Iterator[zipfile.ZipFile]:
    """One of our zip formats. Whatever goes wrong while it is read is reported as damage."""
    note_input(path)
    with reporting(field, path), path.open("rb") as file:
        try:
            with zipfile.ZipFile(file) as archive:
                yield archive
        except _DAMAGE as error:
            if isinstance(error, InputError) and error.field == field:
                raise
            raise InputError(field, f"{path.name} is damaged, or is not {kind}") from None


@contextmanager
def replacing(field: str, path: Path) -> Iterator[BinaryIO]:
    """Write beside ``path`` and move into place, so that a failure leaves the old file as it was."""
    from overfold.system.temporary import (
        temporary_name,  # The calculator, which writes nothing, need not load it.
    )

    with reporting(field, path):
        if path.exists() and not path.is_file():  # A pipe or a device is written to, never replaced.
            with path.open("wb") as file:
                yield file
            return
        target = path.resolve()
        draft = temporary_name(target.parent)
        try:
            with draft.open("wb") as file:
                yield file
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


def csv_bytes(columns: Sequence[str], rows: Iterable[Sequence[object]]) -> bytes:
    """A table for a spreadsheet. Text that would run there as a formula gets a leading apostrophe.

    Numbers have six decimals at most.
    """
    out = io.StringIO()
    writer = csv.writer(out)
    for row in (columns, *rows):
        row = [round(cell, 6) + 0.0 if isinstance(cell, float) else cell for cell in row]
        writer.writerow(
            f"'{cell}" if isinstance(cell, str) and cell.lstrip().startswith(tuple("=+-@")) else cell
            for cell in row
        )
    text = out.getvalue()
    return text.encode("ascii" if text.isascii() else "utf-8-sig")  # Without the mark, Excel garbles accents.
