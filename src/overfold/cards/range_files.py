"""Two layouts of other tools' range files, put into range text."""

import json
import re

from overfold.errors import InputError, quoted

_MONKER = re.compile(r"^[ \t]*+([2-9TJQKA]{2}[so]?)[ \t]*+\n\s*+([\d.Ee-]++)(?:;\S*+)?[ \t]*+$", re.MULTILINE)
_LEAST_PERCENTAGE = 10  # For a chart's largest weight. Below it, the numbers are likelier codes for actions.


def as_range_text(text: str) -> str:
    """Any other text comes back as it is.

    >>> as_range_text("AA\\n1.0;250.5\\nAKs\\n0.5;-3"), as_range_text('{"AA": 100, "AKs": 50}')
    ('AA:1.0\\nAKs:0.5', 'AA:100%,AKs:50%')
    """
    if text.lstrip().startswith("{"):
        return _chart(text)
    monker = _MONKER.sub(r"\1:\2", text)
    starts_like_monker = re.match(r"\s*+\w{2,3}[ \t]*+\n\s*+\d[.;]", text)
    return monker if starts_like_monker and all(":" in line for line in monker.split()) else text


def _chart(text: str) -> str:
    """Weights by hand. If any is clearly above 1, all are percentages."""
    try:
        weights = json.loads(text)
    except (ValueError, RecursionError) as error:
        raise InputError("range", f"begins like a chart in JSON, but is not valid: {error}") from None
    for hand, weight in weights.items():
        if not isinstance(weight, int | float):
            raise InputError(
                "range",
                f'is a chart in which {quoted(hand)} has no one weight; give a single action\'s, like {{"AKs": 0.5}}',
            )
    if 2 <= (largest := max(weights.values(), default=0)) < _LEAST_PERCENTAGE:
        raise InputError(
            "range", f"is a chart whose largest weight is {largest}; give shares of 1, or percentages"
        )
    unit = "%" if largest >= 2 else ""
    return ",".join(f"{hand}:{+weight}{unit}" for hand, weight in weights.items())
