"""Listening on this computer only."""

import contextlib
import socket

import uvicorn

from overfold.errors import InputError

HOST = "127.0.0.1"
DEFAULT_PORT = 8660
LONGEST_REQUEST_HEAD = 256 * 1024  # The address holds the spot, and two pasted ranges make a long one.


def listen(port: int | None) -> socket.socket:
    """Take the given port, or else the default one or the next that is free."""
    problem = None
    for candidate in range(DEFAULT_PORT, DEFAULT_PORT + 20) if port is None else [port]:
        try:
            listener = socket.create_server((HOST, candidate))
        except OSError as error:
            problem = error
        else:
            # Accepted sockets inherit this; without it a reply can wait 40 ms for an acknowledgement.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    cause = "is not open to this user" if isinstance(problem, PermissionError) else "is already in use"
    raise InputError("port", f"{port or DEFAULT_PORT} {cause}; choose another with --port")


def address(listener: socket.socket) -> str:
    return f"http://{HOST}:{listener.getsockname()[1]}/"


def run(listener: socket.socket) -> None:
    """Serve until Ctrl-C."""
    from overfold.web.app import create_app

    config = uvicorn.Config(
        create_app(), log_level="warning", h11_max_incomplete_event_size=LONGEST_REQUEST_HEAD
    )
    with contextlib.suppress(KeyboardInterrupt):
        uvicorn.Server(config).run(sockets=[listener])
