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


def are_alike(first: str, second: str) -> bool:
    """Whether people can be expected to play two games alike: of one kind and limit, and for cash at near stakes.

    >>> [are_alike("no-limit 1 USD", each) for each in ("no-limit 2 USD", "no-limit 0.05 USD", "limit 1 USD")]
    [True, False, False]
    >>> are_alike("no-limit 20", "no-limit 200"), are_alike("no-limit 20", "no-limit tournament")
    (True, False)
    """
    if (kind_of(first), first.split()[0]) != (kind_of(second), second.split()[0]):
        return False
    return kind_of(first) != CASH or are_near(first, second)
