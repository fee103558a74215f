"""Writing addresses."""

from urllib.parse import urlencode


def link(path: str, **query: object) -> str:
    """An address that holds a spot. Empty fields are left out."""
    given = {name: value for name, value in query.items() if value not in ("", None)}
    return f"{path}?{urlencode(given)}" if given else path


def amount(chips: float) -> str:
    """Chips for a field or an address, in a form that cannot be misread."""
    return f"{chips:.10g}"


def share(fraction: float) -> str:
    """A share or a size for a field or an address. What a page shows, such as >99.9%, cannot always be read back."""
    return f"{100 * fraction:.8g}%"
