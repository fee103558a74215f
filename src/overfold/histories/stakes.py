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


def are_near(first: str, second: str) -> bool:
    """Whether two cash games are in one currency, with big blinds within a factor of three.

    >>> [are_near("no-limit 0.05 USD", f"no-limit {each}") for each in ("0.02 USD", "0.25 USD", "0.05 EUR")]
    [True, False, False]
    """
    (_, blind, currency), (_, other_blind, other_currency) = (
        each.split(maxsplit=2) for each in (first, second)
    )
    low, high = sorted(map(float, (blind, other_blind)))
    return currency == other_currency and high <= 3 * low
