"""Find a Chromium for the browser tests. Run as a module, it installs one where there is none."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

HOW_TO_GET = (
    "The browser tests need Chromium. Install it with your package manager (apt install chromium) or with "
    "`.venv/bin/playwright install chromium`, or set OVERFOLD_CHROMIUM to the path of Chrome or Chromium."
)
_NAMES = (
    "chromium-headless-shell",  # With no window to draw, a page costs it a third as much.
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)


def find() -> str | None:
    """The path of the browser to drive: the chosen one, the system's, or Playwright's own."""
    for name in (os.environ.get("OVERFOLD_CHROMIUM"), *_NAMES):
        if name and (path := shutil.which(name)):
            return path
    with sync_playwright() as playwright:
        path = playwright.chromium.executable_path
    return path if Path(path).exists() else None


def _install() -> None:
    if shutil.which("apt-get") and os.geteuid() == 0:
        subprocess.call(["apt-get", "update", "-qq"])
        subprocess.call(
            ["apt-get", "install", "-y", "-qq", "chromium-headless-shell"], stdout=subprocess.DEVNULL
        )
    if not find():
        subprocess.call([sys.executable, "-m", "playwright", "install", "chromium"])


if __name__ == "__main__" and not find():
    _install()
    if not find():
        print(HOW_TO_GET, file=sys.stderr)
        sys.exit(1 if os.environ.get("CI") else 0)
