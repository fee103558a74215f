"""Keeps other web sites from using the app through the player's browser."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_OWN_HOSTS = {"127.0.0.1", "localhost"}
_HEADERS = {
    # Plotly and the range grids set styles inline; scripts come from this server alone.
    "Content-Security-Policy": "default-src 'self'; style-src 'self' 'unsafe-inline'; "
    "img-src 'self' data: blob:; frame-ancestors 'none'",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class Guard:
    """Refuses a foreign ``Host`` (DNS rebinding) and writes from another origin."""

    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                MutableHeaders(scope=message).update(_HEADERS)
            await send(message)

        refusal = _refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (refusal or self.app)(scope, receive, send_with_headers)


def _refusal(method: str, headers: Headers) -> PlainTextResponse | None:
    host = headers.get("host", "")
    if host.partition(":")[0].lower() not in _OWN_HOSTS:
        return PlainTextResponse("Overfold answers only at 127.0.0.1 and localhost.", 400)
    if method not in ("GET", "HEAD") and headers.get("origin") not in (None, f"http://{host}"):
        return PlainTextResponse("Overfold takes changes only from its own pages.", 403)
    return None
