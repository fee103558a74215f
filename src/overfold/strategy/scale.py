"""The scale of grades. It loads nothing heavy, so that any page or command can name one.

The *noise floor* is the loss that a solution's inaccuracy could explain. A grade follows from it and the EV lost alone.
"""

from typing import Literal

Grade = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]
RIGHT = ("best", "fine")
COSTLY = ("mistake", "blunder")

# All as shares of the pot.
LOWEST_FLOOR, HIGHEST_FLOOR = 0.005, 0.03
REAL_HAND_ACCURACY = 0.01
"""The exploitability that the flop of a real hand is first solved to."""
ROUGHEST = HIGHEST_FLOOR / 2
"""The exploitability above which nothing is graded."""
SELDOM = 0.02
"""Where a range takes an action less often than this, the hands that take it are a guess, and the reply is rough."""
MISTAKE, BLUNDER = 0.03, 0.12


def floor_share(exploitability: float, lowest: float = LOWEST_FLOOR) -> float:
    """The noise floor as a share of the pot. One player's gain can be all of twice the mean."""
    return min(max(2 * exploitability, lowest), HIGHEST_FLOOR)


def as_known(ev: float, floor: float) -> float:
    """An EV to tenths where that moves it by a quarter of the noise floor at most, and else to hundredths.

    >>> as_known(-4.034, floor=1.03), as_known(-4.034, floor=0.05)
    (-4.0, -4.03)
    """
    return round(float(ev), 1 if floor >= 0.2 else 2)


def grade_of(loss: float, floor: float, pot: float) -> Grade:
    """``loss`` is against the best action.

    >>> [grade_of(loss, floor=1, pot=100) for loss in (0, 1, 2, 3, 12)]
    ['best', 'fine', 'inaccuracy', 'mistake', 'blunder']
    """
    if loss <= floor:
        return "fine" if loss > 0 else "best"
    return "inaccuracy" if loss < MISTAKE * pot else "mistake" if loss < BLUNDER * pot else "blunder"


def headline_of(grade: Grade, action: str, loss: str) -> str:
    if grade == "best":
        return f"Best: {action}"
    if grade == "fine":
        return f"Fine: {action} is too close to the best to tell apart"
    return f"{grade.capitalize()}: {action} loses {loss}"


def parts_of(headline: str) -> tuple[str, str]:
    """The grade, and what it says of the move. A stored review has only the whole. A screen name may hold a colon.

    >>> parts_of(headline_against(headline_of("mistake", "call", "2 bb"), "Re: Ann"))
    ('Mistake against Re: Ann', 'call loses 2 bb')
    """
    grade, _, move = headline.rpartition(": ")
    return grade, move


def headline_against(headline: str, whom: str) -> str:
    """
    >>> headline_against(headline_of("mistake", "call", "2 bb"), "this pool")
    'Mistake against this pool: call loses 2 bb'
    """
    return headline.replace(":", f" against {whom}:", 1)
