"""Retake the README's screenshots: ``.venv/bin/python -m scripts.screenshot``."""

import tempfile
from pathlib import Path

from scripts.browsing import browsing, serving
from scripts.environment import ROOT

PAGES = {
    "calculator": ("/", "#size-chart svg"),
    "solver": ("/solver", "#node"),
    "players": ("/players", ".main-svg"),
    "review": ("/review", ".felt"),
    "train": ("/train", ".felt"),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as address, browsing() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 900})
        for name, (path, drawn) in PAGES.items():
            page.goto(address + path)
            page.wait_for_selector(f"{drawn}:visible", timeout=120_000)
            page.screenshot(path=ROOT / "docs" / f"{name}.png")
