"""Kinds of game, told from the name of the stakes."""

CASH, CHIP_GAME, TOURNAMENT = KINDS = ("cash", "chip-game", "tournament")
"""Their results are never added together."""


def kind_of(stakes: str) -> str:
    """
    >>> [kind_of(each) for each in ("no-limit 0.05 USD", "no-limit 100", "no-limit tournament")]
    ['cash', 'chip-game', 'tournament']
    """
    last = stakes.rpartition(" ")[2]
    if last == TOURNAMENT:
        return TOURNAMENT
    return CASH if last.isupper() else CHIP_GAME
