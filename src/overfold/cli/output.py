"""What every command's output has in common. Text is never read as markup, nor as commands to the terminal."""

import codecs
import inspect
import io
import json
import logging
import signal
import sys
import threading
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Annotated, Any, NoReturn, TypeVar

import typer
from rich import box
from rich.console import Console, RenderableType
from rich.table import Table
from rich.text import Text

from overfold.system.files import claim_output, replacing
from overfold.system.progress import ShowProgress
from overfold.text.display import as_json
from overfold.text.terminal import visible

Json = Annotated[bool, typer.Option("--json", help="Print one JSON document, with shares as fractions of 1.")]
Csv = Annotated[Path | None, typer.Option(metavar="FILE", help="Also write the rows to a CSV file.")]
Question = TypeVar("Question")
Report = TypeVar("Report")

# An old code page, as Windows uses for a pipe or a file, has none of these.
_PLAIN = str.maketrans("−–×÷≈♠♥♦♣█░", "--x/~shdc#.")


def _plainly(error: UnicodeError) -> tuple[bytes, int]:
    assert isinstance(error, UnicodeEncodeError)
    return error.object[error.start : error.end].translate(_PLAIN).encode("ascii", "replace"), error.end


codecs.register_error("overfold", _plainly)
for stream in (sys.stdout, sys.stderr):
    if isinstance(stream, io.TextIOWrapper):
        stream.reconfigure(errors="overfold")


class _PlainConsole(Console):
    """Any string may hold a name from someone else's file, so its control characters are shown and not sent."""

    def __init__(self, *, stderr: bool = False) -> None:
        super().__init__(markup=False, highlight=False, emoji=False, stderr=stderr)

    def render_str(self, text: str, **options: Any) -> Text:
        """Rich brings every string here, the cells of tables too."""
        return super().render_str(visible(text), **options)

    def print(self, *objects: Any, **options: Any) -> None:
        """A line break before all else asks for an empty line."""
        if objects and isinstance(objects[0], str) and objects[0].startswith("\n"):
            self.line()
            objects = (objects[0][1:], *objects[1:])
        super().print(*objects, **options)


console = _PlainConsole()
messages = _PlainConsole(stderr=True)


def option(panel: str, text: str, *flags: str, metavar: str | None = None) -> Any:
    """One that the help lists under a heading."""
    return typer.Option(*flags, help=text, metavar=metavar, rich_help_panel=panel, show_default=False)


def asked(kind: type[Question], context: typer.Context) -> Question:
    """A question, filled in from the command's parameters that have its fields' names."""
    fields = inspect.signature(kind).parameters
    return kind(**{name: typed for name, typed in context.params.items() if name in fields})


def report(result: Report, show: Callable[[Report], None], *, json_wanted: bool) -> None:
    """Print a result as JSON or through ``show``, and its notes to stderr."""
    if json_wanted:
        print(json.dumps(as_json(result), indent=2, allow_nan=False))
    else:
        show(result)
    for text in getattr(result, "notes", ()):
        note(text)


def write_file(field: str, path: Path | None, content: Callable[[], bytes]) -> None:
    """Write an export, if the user asked for it."""
    if path is not None:
        claim_output(field, path)
        write_claimed(field, path, content())


def write_claimed(field: str, path: Path, content: bytes) -> None:
    with replacing(field, path) as file:
        file.write(content)
    note(f"Wrote {path}.")


def note(text: str) -> None:
    messages.print(text, style="dim", soft_wrap=True)


class _Notes(logging.Handler):
    def emit(self, record: logging.LogRecord) -> None:
        note(record.getMessage())


def show_log() -> None:
    """Print what the library logs, such as that it is compiling, as notes."""
    log = logging.getLogger("overfold")
    log.setLevel(logging.INFO)
    log.handlers = [_Notes()]


def fail(text: str, code: int = 2) -> NoReturn:
    messages.print(f"Error: {text}", style="red", soft_wrap=True)
    sys.exit(code)


@contextmanager
def progress_bar() -> Iterator[ShowProgress]:
    """Give a function that shows the share done and a few words: as a bar on a terminal, else now and then."""
    from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeElapsedColumn

    words = TextColumn("{task.description}", markup=False)
    columns = BarColumn(), TaskProgressColumn(), TimeElapsedColumn(), words
    with Progress(*columns, console=messages, transient=True, disable=not messages.is_terminal) as bar:
        task, printed, said = bar.add_task("", total=1), time.monotonic(), ""

        def show(share: float, text: str) -> None:
            nonlocal printed, said
            bar.update(task, completed=share, description=visible(text))
            if not messages.is_terminal and time.monotonic() - printed > 2 and text != said:
                printed, said = time.monotonic(), text
                note(text)

        yield show


@contextmanager
def stopping() -> Iterator[Callable[[], bool]]:
    """While inside, Ctrl-C asks the solver to stop and keep what it has."""
    asked = threading.Event()
    before = signal.signal(signal.SIGINT, lambda *_: asked.set())
    try:
        yield asked.is_set
    finally:
        signal.signal(signal.SIGINT, before)


def heading(text: str) -> None:
    console.print(f"\n{text}", style="bold")


def figures(rows: Iterable[tuple[str, str, str]]) -> None:
    """Print name, value and meaning, one figure a line."""
    grid = Table.grid(padding=(0, 2))
    grid.add_column(no_wrap=True)
    grid.add_column(justify="right", style="bold", no_wrap=True)
    grid.add_column(style="dim")
    for row in rows:
        grid.add_row(*row)
    console.print(grid)


def table(columns: Sequence[str], rows: Iterable[Sequence[RenderableType]], *, labels: int = 1) -> None:
    """Print a table whose first ``labels`` columns are words and whose others are numbers."""
    grid = Table(
        box=box.SIMPLE_HEAD, show_edge=False, pad_edge=False, header_style="dim", collapse_padding=True
    )
    for index, column in enumerate(columns):
        title = Text("\n".join(map(visible, column.split("\n"))))
        grid.add_column(title, justify="left" if index < labels else "right", overflow="fold")
    for row in rows:
        grid.add_row(*row)
    console.print(grid)
