"""Listening: on this computer only, unless the server is a public one."""

import contextlib
import errno
import gc
import os
import socket
from typing import TYPE_CHECKING

import uvicorn

from overfold.errors import InputError, quoted

if TYPE_CHECKING:
    from fastapi import FastAPI

HOST = "127.0.0.1"
DEFAULT_PORT = 8660
LONGEST_REQUEST_HEAD = 256 * 1024  # The address holds the spot, and two pasted ranges make a long one.
_PUBLIC_REQUEST_HEAD, _PUBLIC_CONNECTIONS = 16 * 1024, 500


def listen(port: int | None, host: str = HOST) -> socket.socket:
    """Take the given port, or else the default one or the next that is free."""
    problem, family = None, socket.AF_INET6 if ":" in host else socket.AF_INET
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]:
        try:
            listener = socket.create_server((host, candidate), family=family)
        except (OSError, UnicodeError, TypeError) as error:
            if getattr(error, "errno", None) not in (errno.EADDRINUSE, errno.EACCES) and host != HOST:
                raise InputError(
                    "host", f"{quoted(host)} is not an address of this computer; 0.0.0.0 is all of them"
                ) from None
            problem = error
        else:
            # Accepted sockets inherit this; without it a reply can wait 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    cause = "is not open to this user" if isinstance(problem, PermissionError) else "is already in use"
    raise InputError("port", f"{port or DEFAULT_PORT} {cause}; choose another with --port")


def address(listener: socket.socket) -> str:
    host, port, *_ = listener.getsockname()
    return f"http://{f'[{host}]' if ':' in host else host}:{port}/"


def public_app() -> "FastAPI":
    """The public part, without numba, and with the seconds of work behind the Survey already done."""
    os.environ["OVERFOLD_PLAIN"] = "1"
    from overfold.web.app import create_rehearsed_app

    app = create_rehearsed_app()
    gc.freeze()  # All of that stays, so no visitor need wait while the collector goes through it.
    return app


def run(listener: socket.socket, app: "FastAPI") -> None:
    """Serve until Ctrl-C."""
    public = app.state.public
    config = uvicorn.Config(
        app,
        log_level="warning",
        # Windows' default loop stops listening for good if a client hangs up before it is accepted.
        loop="asyncio:SelectorEventLoop",
        http="h11",  # Uvicorn prefers httptools where that is installed, which has no such limit.
        h11_max_incomplete_event_size=_PUBLIC_REQUEST_HEAD if public else LONGEST_REQUEST_HEAD,
        limit_concurrency=_PUBLIC_CONNECTIONS if public else None,
    )
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])
