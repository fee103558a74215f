"""What all pages share: the way a question in the address becomes an answer."""

import dataclasses
import shutil
from collections.abc import Callable, Collection
from pathlib import Path
from typing import TYPE_CHECKING, Self, TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response

from overfold.errors import InputError
from overfold.store.database import Database
from overfold.system.files import reporting
from overfold.system.temporary import temporary_name
from overfold.text.display import size_in_bytes
from overfold.text.problems import in_words
from overfold.web.templating import fill

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Result = TypeVar("Result")
Question = TypeVar("Question", bound="DataclassInstance")


@dataclasses.dataclass
class Problem:
    """Bad input: the field at fault and what is wrong with it."""

    field: str
    reason: str
    message: str
    """Both as one sentence, for a player."""

    @classmethod
    def of(cls, error: InputError) -> Self:
        return cls(error.field, error.reason, in_words(error))


@dataclasses.dataclass(frozen=True)
class Frame:
    """For base.html."""

    path: str
    public: bool
    """If so, there are only the Calculator, Learn and the shipped surveys."""


@dataclasses.dataclass(frozen=True)
class Form:
    """For the fields of parts.html: what was typed, and what is wrong with it."""

    typed: dict[str, str]
    error: InputError | None = None
    report: None = None
    """Until a page's own view gives one."""


@dataclasses.dataclass(frozen=True)
class ProblemView:
    """For problem.html."""

    problem: str


def database_of(request: Request) -> Database:
    database: Database = request.app.state.database
    return database


def render(request: Request, template: str, *views: "DataclassInstance", status: int = 200) -> HTMLResponse:
    return HTMLResponse(fill(template, Frame(request.url.path, request.app.state.public), *views), status)


def asked(request: Request, example: Question, unless_given: Collection[str] = ()) -> Question:
    """The question that the address holds, or the worked example where it holds none.

    An address with none of the ``unless_given`` fields only changes part of the example.
    """
    names = [field.name for field in dataclasses.fields(example)]
    given = {name: request.query_params[name].strip() for name in names if name in request.query_params}
    if given.keys() & (unless_given or names):
        return type(example)(**given)
    return dataclasses.replace(example, **given)


def answer(
    request: Request,
    template: str,
    question: Question,
    work: Callable[[Question], "DataclassInstance"],
    *controls: "DataclassInstance",
) -> HTMLResponse:
    """Render the view that ``work`` gives, or the same form with a message beside the field at fault.

    ``controls`` are the views that the form needs either way.
    """
    typed = dataclasses.asdict(question)
    try:
        view = work(question)
    except InputError as error:
        return render(request, template, Form(typed, error), *controls, status=422)
    return render(request, template, Form(typed), *controls, view)


def download(name: str, content: bytes) -> Response:
    """A file for the browser to save. ``name`` is ours, never the user's text."""
    kind = {"csv": "text/csv", "html": "text/html"}.get(name.rpartition(".")[2], "application/octet-stream")
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return Response(content, media_type=kind, headers=headers)


async def receive(request: Request, field: str, path: Path, most: int) -> None:
    """Write an uploaded file to ``path`` as it arrives."""
    too_large = InputError(field, f"is larger than the limit of {size_in_bytes(most)}")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    with reporting(field, path), path.open("wb") as file:
        async for chunk in request.stream():
            if file.tell() + file.write(chunk) > most:
                raise too_large


async def open_upload(request: Request, most: int, read: Callable[[Path], Result]) -> Result:
    """Read an uploaded file. Messages about it do not name the temporary place that it has here."""
    folder = temporary_name(request.app.state.scratch)
    path = folder / "that file"
    try:
        with reporting("file", folder):
            folder.mkdir(parents=True)
        await receive(request, "file", path, most)
        return await run_in_threadpool(read, path)
    except InputError as error:
        raise InputError(error.field, error.reason.replace(str(path), path.name)) from None
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def warming_up(request: Request) -> Response | None:
    """On the first visit to a page that runs kernels, a page that says why it waits and then fetches the real one."""
    warm: set[str] = request.app.state.warm_pages
    navigating = request.headers.get("sec-fetch-mode") == "navigate"
    first = navigating and not request.app.state.public and request.url.path not in warm
    warm.add(request.url.path)
    return render(request, "warming.html") if first else None
