"""Filling the templates. A template sees the fields of the views that it is given, and nothing else."""

from pathlib import Path
from typing import TYPE_CHECKING

import jinja2

from overfold.calculator.surveyed import SCOPE
from overfold.game.terms import POSITION_NAMES, POSTFLOP, Seat
from overfold.game.textures import TEXTURES
from overfold.strategy.scale import BLUNDER, MISTAKE, RIGHT, as_known
from overfold.text import display
from overfold.text.glossary import HABITS, TERMS
from overfold.text.problems import in_words
from overfold.web.addresses import amount, link

if TYPE_CHECKING:
    from _typeshed import DataclassInstance

PAGES = Path(__file__).with_name("pages")
_templates = jinja2.Environment(
    loader=jinja2.FileSystemLoader([Path(__file__).with_name("templates"), PAGES]),
    autoescape=True,
    undefined=jinja2.StrictUndefined,
    trim_blocks=True,
    lstrip_blocks=True,
)
_templates.filters |= {
    name: getattr(display, name)
    for name in (
        "percent",
        "frequency",
        "pot_share",
        "points",
        "chips",
        "combos",
        "counted",
        "signed",
        "whole_bb",
        "rough",
        "ratio",
        "between",
        "size_in_bytes",
        "upper_first",
    )
}
_templates.filters |= {
    "in_words": in_words,
    "as_known": as_known,
    "thousands": "{:,}".format,
}
_templates.globals |= {
    "terms": TERMS,
    "habits": HABITS,
    "survey_scope": SCOPE,
    "link": link,
    "amount": amount,
    "right_grades": RIGHT,
    "grade_steps": (MISTAKE, BLUNDER),
    "position_names": POSITION_NAMES,
    "postflop": POSTFLOP,
    "seat_names": list(map(str, Seat)),
    "textures": TEXTURES,
    "colours": display.COLOURS,
}


def fill(template: str, *views: "DataclassInstance") -> str:
    """Where views have a field in common, the last one's counts."""
    fields = {name: value for view in views for name, value in vars(view).items()}
    return _templates.get_template(template).render(fields)
