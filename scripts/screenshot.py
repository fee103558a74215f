"""Retake the README's screenshots: ``.venv/bin/python -m scripts.screenshot PLURIBUS_HANDS``."""

import os
import sys
import tempfile
from pathlib import Path

from overfold.histories.sources import Sources
from overfold.players.importing.adding import import_hands
from overfold.store.opening import open_database
from scripts.browsing import browsing, serving
from scripts.environment import ROOT

PAGES = {
    "calculator": ("/", "#size-chart svg"),
    "solver": ("/solver", "#node"),
    "players": ("/players?player=Pluribus", "#answer .main-svg"),
}

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home:
        os.environ["OVERFOLD_HOME"] = home
        import_hands(open_database(), Sources([Path(sys.argv[1])]))
        with serving(Path(home)) as address, browsing() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 860})
            for name, (path, drawn) in PAGES.items():
                page.goto(address + path)
                page.wait_for_selector(drawn, timeout=120_000)
                page.screenshot(path=ROOT / "docs" / f"{name}.png")
