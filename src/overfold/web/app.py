"""The app, assembled from its pages."""

import logging
import mimetypes
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from importlib import import_module
from importlib.util import find_spec
from pathlib import Path

from fastapi import Depends, FastAPI, Request
from fastapi.exceptions import RequestValidationError
from fastapi.responses import FileResponse, JSONResponse, Response
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException
from starlette.requests import ClientDisconnect
from starlette.types import ASGIApp, Receive, Scope, Send

import overfold
from overfold.errors import InputError
from overfold.store.database import Database
from overfold.system.faults import explain_fault
from overfold.system.temporary import temporary_folder
from overfold.web import jobs
from overfold.web.answering import Problem, ProblemView, render
from overfold.web.guard import Guard, too_large
from overfold.web.pages.survey.routes import rehearse
from overfold.web.templating import PAGES

_PUBLIC_PAGES = ("calculator.routes", "survey.routes", "learn.routes")
_OWN_PAGES = (
    *(f"{page}.routes" for page in ("ranges", "solver", "preflop", "train", "players", "review", "exploit")),
    *("survey.own", "players.imports", "players.mistakes"),
)
# On Windows, Python takes these from the registry, where other programs may have called a script plain text.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml"}


def create_app(database: Database | None) -> FastAPI:
    """Without a database it is public: for anyone at any address, with only the pages that need no data and no job."""
    public = database is None
    app = FastAPI(
        title="Overfold",
        version=overfold.__version__,
        openapi_url="/api/v1/openapi.json",
        docs_url=None,  # FastAPI's own documentation pages load their scripts from the internet.
        redoc_url=None,
        lifespan=None if public else _lifespan,
        exception_handlers={
            InputError: _bad_input,
            RequestValidationError: _bad_request,
            HTTPException: _http_error,
        },
    )
    app.state.public, app.state.database = public, database
    app.state.warm_pages = set()
    app.state.runs = {}
    app.add_middleware(_Faults)
    app.add_middleware(_HeadAsGet)
    app.add_middleware(Guard, public=public)
    names = _PUBLIC_PAGES if public else _PUBLIC_PAGES + _OWN_PAGES
    modules = [import_module(f"overfold.web.pages.{name}") for name in names]
    checks = [Depends(_refuse_unknown)]
    for page in modules if public else [*modules, jobs]:
        if pages := getattr(page, "pages", None):
            app.include_router(pages, include_in_schema=False)
        if api := getattr(page, "api", None):
            app.include_router(
                api, prefix="/api/v1", dependencies=checks, responses={422: {"model": Problem}}
            )
    app.add_api_route("/vendor/plotly.js", _plotly_script, include_in_schema=False)
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    for folder in PAGES.glob("*/static"):
        app.mount(f"/static/{folder.parent.name}", StaticFiles(directory=folder))
    app.mount("/static", StaticFiles(directory=Path(__file__).with_name("static")))
    return app


def create_rehearsed_app() -> FastAPI:
    """The public app, with every shipped survey worked out."""
    app = create_app(None)
    rehearse(app)
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    from overfold.web.pages.players.mistakes import grade_new_hands  # A public app loads none of this.

    app.state.jobs = jobs.Jobs()
    with suppress(InputError):  # The pages say what is wrong with the database.
        grade_new_hands(app.state.jobs, app.state.database)
    with temporary_folder() as app.state.scratch:
        yield
        app.state.jobs.close()


async def _refuse_unknown(request: Request) -> None:
    """An API call with a misspelt parameter must not look as if it had worked."""
    route = "/api/v1" + request.scope["route"].path.removeprefix("/api/v1")
    described = request.app.openapi()["paths"][route][request.method.lower()]
    known = [parameter["name"] for parameter in described.get("parameters", ())]
    for name in request.query_params:
        if name not in known:
            raise InputError(name, f"is not a parameter; the parameters are {', '.join(known) or 'none'}")


def _plotly_script() -> FileResponse:
    package = find_spec("plotly")
    assert package is not None
    script = Path(str(package.origin)).parent / "package_data" / "plotly.min.js"
    return FileResponse(script, headers={"Cache-Control": "max-age=86400"})


async def _bad_input(request: Request, error: InputError) -> Response:
    problem = Problem.of(error)
    if "text/html" in request.headers.get("accept", ""):
        return render(request, "problem.html", ProblemView(problem.message), status=422)
    return JSONResponse(vars(problem), 422)


async def _bad_request(request: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    reason = first["msg"].lower().replace("input should", "must").replace("field required", "is missing")
    return await _bad_input(request, InputError(str(first["loc"][-1]), reason))


async def _http_error(request: Request, error: HTTPException) -> Response:
    if error.status_code == 413:
        return too_large()
    if request.url.path.startswith("/api/"):
        return _failure(error.detail, error.status_code)
    return render(request, "problem.html", ProblemView("There is no such page."), status=error.status_code)


def _failure(reason: str, status: int) -> Response:
    return JSONResponse({"reason": reason, "message": reason}, status)


class _HeadAsGet:
    """HEAD is answered wherever GET is, with the same headers. The server leaves out the body."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http" and scope["method"] == "HEAD":
            scope = {**scope, "method": "GET"}  # A copy, since the server goes by its own.
        await self.app(scope, receive, send)


class _Faults:
    """Whatever nothing else caught becomes a sentence. A handler for 500 would still print its traceback."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        try:
            await self.app(scope, receive, send)
        except ClientDisconnect:
            pass
        except Exception as error:
            if scope["type"] != "http":
                raise
            request = Request(scope)
            if request.app.state.public:  # The details are for the host, who has no data folder.
                logging.getLogger("uvicorn.error").exception("A fault")
            problem = "Overfold met a fault." if request.app.state.public else explain_fault(error)
            wants_page = "text/html" in request.headers.get("accept", "")
            page = render(request, "problem.html", ProblemView(problem), status=500)
            await (page if wants_page else _failure(problem, 500))(scope, receive, send)
