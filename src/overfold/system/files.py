"""Reading the files that people save, and writing files that are whole or absent."""

import codecs
import csv
import io
import os
import shutil
import zipfile
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from pathlib import Path
from typing import BinaryIO

from overfold.errors import InputError, quoted

LARGEST_TEXT_FILE = 1_000_000
_ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251", "gb18030"]
MALFORMED = (ValueError, TypeError, LookupError, AttributeError, ArithmeticError, RecursionError)
"""What comes of reading a document whose fields are not of the kinds expected."""
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, OSError, RuntimeError, *MALFORMED)
_in_use: ContextVar[list[Path] | None] = ContextVar("files in use", default=None)


def encoding_of(data: bytes) -> str | None:
    """Of a small file, which may be only a few signs long. None if it is not text."""
    import chardet  # The calculator, which reads no file, need not load it.

    found = chardet.detect(
        data, include_encodings=_ENCODINGS, max_bytes=LARGEST_TEXT_FILE, compat_names=False
    )
    return found["encoding"]


def read_encoding(name: str) -> str:
    """As the user gave it. Empty text stays empty."""
    try:
        b"a".decode(name or "utf-8", "replace")  # Some codecs are not for text.
        return name and codecs.lookup(name).name
    except (LookupError, ValueError):
        raise InputError("encoding", f"{quoted(name)} is not an encoding, such as cp1251 or utf-8") from None


def tidy(text: str) -> str:
    """Plain line ends and spaces, and no byte-order or end-of-file marks."""
    for odd, plain in (("\ufeff", ""), ("\r\n", "\n"), ("\r", "\n"), ("\xa0", " "), ("\u202f", " ")):
        text = text.replace(odd, plain)
    return text.rstrip("\x1a")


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
    if not (encoding := encoding_of(data)):
        raise InputError(field, f"{path} is not text")
    return tidy(data.decode(encoding))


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
    from overfold.system.temporary import temporary_name  # The calculator need not load it.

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
