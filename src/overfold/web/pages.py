"""What all pages share: the templates, and the way a question in the address becomes an answer."""

import dataclasses
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar
from urllib.parse import urlencode

import jinja2
from fastapi import Request
from fastapi.responses import HTMLResponse

from overfold import display
from overfold.errors import InputError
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


templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader(Path(__file__).with_name("templates")),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
templates.filters |= {
    name: getattr(display, name) for name in ("percent", "pot_share", "points", "chips", "signed", "ratio")
}
templates.globals |= {
    "terms": TERMS,
    "link": link,
    "colours": {"fold": display.FOLD, "call": display.CALL, "raise": display.RAISE},
}


def render(request: Request, template: str, *, status: int = 200, **context: Any) -> HTMLResponse:
    return HTMLResponse(templates.get_template(template).render(path=request.url.path, **context), status)


def asked(request: Request, example: Question) -> Question:
    """The question that the address holds, or the worked example where it holds none."""
    names = [field.name for field in dataclasses.fields(example)]
    given = {name: request.query_params[name].strip() for name in names if name in request.query_params}
    return type(example)(**given) if given else example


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


def refuse_unknown(request: Request, question: type["DataclassInstance"]) -> None:
    """An API call with a misspelt parameter must not look as if it had worked."""
    known = [field.name for field in dataclasses.fields(question)]
    for name in request.query_params:
        if name not in known:
            raise InputError(name, f"is not a parameter; the parameters are {', '.join(known)}")
