"""``serve``: the web app."""

from typing import Annotated

import typer

from overfold.cli.output import console

app = typer.Typer()


@app.command()
def serve(
    port: Annotated[
        int | None, typer.Option(min=0, max=65535, help="By default 8660, or the next that is free.")
    ] = None,
    no_browser: Annotated[bool, typer.Option("--no-browser", help="Do not open a browser.")] = False,
) -> None:
    """Open the app. It is reachable from this computer only."""
    import threading
    import webbrowser

    from overfold.store.database import update_if_old
    from overfold.web import server
    from overfold.web.compiling import compile_in_background

    update_if_old()
    listener = server.listen(port)
    compile_in_background()
    address = server.address(listener)
    console.print(f"Overfold is at {address} (Ctrl-C stops it)", soft_wrap=True)
    if not no_browser:
        # The socket already queues connections, so the browser cannot arrive too early.
        threading.Thread(target=webbrowser.open, args=(address,), daemon=True).start()
    server.run(listener)
