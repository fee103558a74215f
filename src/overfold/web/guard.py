"""What the server refuses before any route sees it: other web sites, and bodies past the limit."""

import re

from starlette.datastructures import Headers, MutableHeaders
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse, PlainTextResponse, Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from overfold.errors import InputError
from overfold.text.display import size_in_bytes
from overfold.web.answering import Problem

LARGEST_BODY = 2_000_000
LONGEST_PUBLIC_ADDRESS = 2000
_TOO_LARGE = f"is larger than the limit of {size_in_bytes(LARGEST_BODY)}"
# These have limits of their own.
_UPLOADS = re.compile(r"/solver(/preflop)?/open|/survey/open|/api/v1/imports/[^/]+")
_NOT_PAGES = re.compile(r"/api/.*|/solver/drill|[^.]*\..*")
_OWN_HOSTS = {"127.0.0.1", "localhost"}
_HEADERS = {
    # Plotly and the range grids set styles inline; scripts come from this server alone.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Another site may link to a page. It cannot fetch, embed or post anything, nor pose as us by DNS rebinding.

    A ``public`` server has nothing of anyone's to guard, so it answers any host and any site, but takes no body.
    """

    def __init__(self, app: ASGIApp, *, public: bool = False) -> None:
        self.app, self.public = app, public

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self.app(scope, receive, send)
        upload, received = bool(_UPLOADS.fullmatch(scope["path"])), 0

        async def receive_within_limit() -> Message:
            nonlocal received
            message = await receive()
            received += len(message.get("body", b""))
            if received > LARGEST_BODY and not upload:  # It was sent without a length.
                raise HTTPException(413)
            return message

        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _public_refusal(scope) if self.public else _refusal(scope, upload=upload)
        return await (refusal or self.app)(scope, receive_within_limit, send_with_headers)


def too_large() -> Response:
    return JSONResponse(vars(Problem.of(InputError("body", _TOO_LARGE))), 413)


def _public_refusal(scope: Scope) -> Response | None:
    if scope["method"] not in ("GET", "HEAD"):
        return PlainTextResponse("This server only answers GET and HEAD.", 405, {"Allow": "GET, HEAD"})
    if len(scope["raw_path"]) + len(scope["query_string"]) > LONGEST_PUBLIC_ADDRESS:
        return PlainTextResponse(
            f"The address is longer than the limit of {LONGEST_PUBLIC_ADDRESS:,} characters.", 414
        )
    return None


def _refusal(scope: Scope, *, upload: bool) -> Response | None:
    method, path, headers = scope["method"], scope["path"], Headers(scope=scope)
    host = headers.get("host", "")
    if host.partition(":")[0].lower() not in _OWN_HOSTS:
        return PlainTextResponse("Overfold answers only at 127.0.0.1 and localhost.", 400)
    if headers.get("origin") not in (None, f"http://{host}"):
        return PlainTextResponse("Overfold takes requests only from its own pages.", 403)
    # Browsers say where a request comes from; "none" is the address bar or a bookmark. Scripts say nothing.
    foreign = headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
    followed = (
        method == "GET" and headers.get("sec-fetch-dest") == "document" and "sec-purpose" not in headers
    )
    if foreign and not (followed and not _NOT_PAGES.fullmatch(path)):
        return PlainTextResponse("Another site can only link to Overfold's pages.", 403)
    if int(headers.get("content-length", 0)) > LARGEST_BODY and not upload:
        return too_large()
    return None
