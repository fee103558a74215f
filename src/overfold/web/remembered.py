"""A link that gives only part of a spot is laid over the player's own spot, and not over the example.

static/spots.js sends that spot along with the link, as the parameter ``kept``.
"""

from collections.abc import Callable
from urllib.parse import parse_qsl, urlencode

from fastapi import Request
from fastapi.responses import RedirectResponse, Response

Fields = dict[str, str]


def over_kept(request: Request, combine: Callable[[Fields, Fields], Fields]) -> Response | None:
    """A redirect to the fields that ``combine`` makes of the link's and the kept ones, if any were sent."""
    given = dict(request.query_params)
    if "kept" not in given:
        return None
    kept = dict(parse_qsl(given.pop("kept"), keep_blank_values=True))
    return RedirectResponse(f"{request.url.path}?{urlencode(combine(given, kept))}")


def only(fields: Fields, *names: str) -> Fields:
    return {name: fields[name] for name in names if name in fields}
