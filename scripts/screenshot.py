"""Retake the README's screenshot: ``.venv/bin/python -m scripts.screenshot``."""

import tempfile
from pathlib import Path

from scripts.browsing import browsing, serving
from scripts.environment import ROOT

if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as home, serving(Path(home)) as address, browsing() as browser:
        page = browser.new_page(viewport={"width": 1280, "height": 860})
        page.goto(address)
        page.wait_for_selector("#size-chart svg")
        page.screenshot(path=ROOT / "docs" / "calculator.png")
