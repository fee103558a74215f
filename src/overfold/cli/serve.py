"""``serve``: the web app."""

from typing import Annotated

import typer

from overfold.cli.options import takes
from overfold.cli.output import console, messages
from overfold.errors import InputError
from overfold.system.console import ignoring_clicks

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8660, or the next that is free.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
    public: Annotated[
        bool, typer.Option("--public", help="For anyone: only the Calculator, Learn and the Survey.")
    ] = False,
    host: Annotated[str, takes("ADDRESS", "With --public: where to listen, such as 0.0.0.0.")] = "",
) -> None:
    """Open the app. It is reachable from this computer only, unless it is the public part."""
    if host and not public:
        raise InputError(
            "host", "needs --public, since the whole app shows your data to whoever can reach it"
        )
    if public:
        _serve_public(port, host)
    else:
        with ignoring_clicks():
            _serve_own(port, no_browser=no_browser)


def _serve_public(port: int | None, host: str) -> None:
    from overfold.web import server

    listener = server.listen(port, host or server.HOST)
    with messages.status("Reading the surveys"):
        public = server.public_app()
    console.print(f"Overfold is at {server.address(listener)} for anyone (Ctrl-C stops it)", soft_wrap=True)
    server.run(listener, public)


def _serve_own(port: int | None, *, no_browser: bool) -> None:
    import threading
    import webbrowser

    from overfold.cli.imported import opened
    from overfold.web import running, server
    from overfold.web.compiling import compile_in_background

    is_for_player = port is None and not no_browser
    if is_for_player and (address := running.find()):
        console.print(f"Overfold is at {address} already", soft_wrap=True)
        webbrowser.open(address)
        return
    listener = server.listen(port)
    address = server.address(listener)
    if is_for_player:
        running.announce(address)
    database = opened()  # An update shows its progress here, before the browser opens.
    compile_in_background()
    console.print(f"Overfold is at {address} (Ctrl-C stops it)", soft_wrap=True)
    if is_for_player:
        console.print("Keep this window open while you use it. Closing the window stops it too.")
    if not no_browser:
        # The socket already queues connections, so the browser cannot arrive too early.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    from overfold.web.app import create_app  # It takes a while, in which the browser can start.

    server.run(listener, create_app(database))
