"""A real server and a real browser, for the browser tests, the benchmarks and the screenshots."""

import os
import re
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, sync_playwright

from scripts import chromium


@contextmanager
def serving(
    home: Path, python: str = sys.executable, options: Sequence[str] = (), program: str = "overfold"
) -> Iterator[str]:
    """Run ``overfold serve`` on a free port with its own user data, and give its address."""
    command = [python, "-m", program, "serve", "--port", "0", "--no-browser", *options]
    environment = {**os.environ, "OVERFOLD_HOME": str(home)}
    log = home / "server.log"
    with (
        log.open("w") as errors,
        subprocess.Popen(
            command, env=environment, stderr=errors, stdout=subprocess.PIPE, text=True
        ) as server,
    ):
        try:
            assert server.stdout is not None
            address = re.search(r"http://[\d.:]+", server.stdout.readline())
            if not address:
                raise RuntimeError(f"The server did not start: {log.read_text()}")
            yield address[0]
        finally:
            server.terminate()


@contextmanager
def browsing() -> Iterator[Browser]:
    path = chromium.find()
    if not path:
        raise RuntimeError(chromium.HOW_TO_GET)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
