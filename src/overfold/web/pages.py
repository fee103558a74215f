"""What all pages share: the templates, and the way a question in the address becomes an answer."""

import dataclasses
from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlencode

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse, Response

from overfold import display
from overfold.errors import InputError
from overfold.files import reporting
from overfold.glossary import TERMS

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

Question = TypeVar("Question", bound="DataclassInstance")


@dataclasses.dataclass
class Problem:
    """Bad input: the field at fault and what is wrong with it."""

    field: str
    reason: str


def link(path: str, **query: object) -> str:
    """An address that holds a spot. Empty fields are left out."""
    given = {name: value for name, value in query.items() if value not in ("", None)}
    return f"{path}?{urlencode(given)}" if given else path


def amount(chips: float) -> str:
    """Chips for a field or an address, in a form that cannot be misread."""
    return f"{chips:.10g}"


templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {
    name: getattr(display, name)
    for name in ("percent", "pot_share", "points", "chips", "signed", "ratio", "between", "size_in_bytes")
}
templates.globals |= {
    "terms": TERMS,
    "link": link,
    "amount": amount,
    "colours": display.COLOURS,
}


def render(request: Request, template: str, *, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(path=request.url.path, **context), status)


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
    work: Callable[[Question], Mapping[str, Any]],
    **context: Any,
) -> HTMLResponse:
    """Render the answer, or the same form with what was typed and a message beside the field at fault."""
    context["typed"] = dataclasses.asdict(question)
    try:
        result = work(question)
    except InputError as error:
        return render(request, template, status=422, report=None, error=error, **context)
    return render(request, template, error=None, **{**context, **result})


def download(name: str, content: bytes) -> Response:
    """A file for the browser to save. ``name`` is ours, never the user's text."""
    kind = {"csv": "text/csv", "html": "text/html"}.get(name.rpartition(".")[2], "application/octet-stream")
    return Response(
        content, media_type=kind, headers={"Content-Disposition": f'attachment; filename="{name}"'}
    )


async def receive(request: Request, field: str, path: Path, most: int) -> None:
    """Write an uploaded file to ``path`` as it arrives."""
    too_large = InputError(field, f"is larger than the limit of {display.size_in_bytes(most)}")
    if int(request.headers.get("content-length", 0)) > most:
        raise too_large
    with reporting(field, path), path.open("wb") as file:
        async for chunk in request.stream():
            if file.tell() + file.write(chunk) > most:
                raise too_large


def warming_up(request: Request) -> Response | None:
    """On the first visit to a page that runs kernels, a page that says why it waits and then fetches the real one."""
    warm: set[str] = request.app.state.warm_pages
    first = request.url.path not in warm and request.headers.get("sec-fetch-mode") == "navigate"
    warm.add(request.url.path)
    return render(request, "warming.html") if first else None
