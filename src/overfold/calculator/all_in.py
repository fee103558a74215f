"""All-in as a size, which each calculator works out from its own stacks."""

import re

ALL_IN = re.compile(r"all[ _-]?in|shove|jam", re.IGNORECASE)


def is_all_in(text: str) -> bool:
    """
    >>> is_all_in("All-in"), is_all_in("50%")
    (True, False)
    """
    return bool(ALL_IN.fullmatch(text.strip()))
