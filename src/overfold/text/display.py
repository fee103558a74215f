"""How figures are written and coloured. A way of rounding that several packages need belongs here."""

import dataclasses
import math
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Context, Decimal
from typing import Any

# Colour-blind-safe, and the same in the terminal, on charts and on the page.
FOLD, CALL, RAISE = "#5b8fd0", "#12966f", "#d55e00"

COLOURS = {
    **dict.fromkeys(("fold", "loses"), FOLD),
    **dict.fromkeys(("call", "check", "defend", "wins", "range"), CALL),
    **dict.fromkeys(("bet", "raise", "value"), RAISE),
    "bluff": "#e6a91c",
}

_HALF_UP = Context(prec=60, rounding=ROUND_HALF_UP)
_TRACE = 0.0005


def percent(share: float, places: int = 1) -> str:
    """A share as a percentage, which reads 0% or 100% only when it is that.

    >>> percent(0.36945), percent(0.0625), percent(0.99999)
    ('36.9%', '6.3%', '>99.9%')
    """
    step = 10.0**-places
    if 1e-9 < share * 100 < step / 2:
        return f"<{rounded(step, places)}%"
    if 1e-9 < 100 - share * 100 <= step / 2:
        return f">{rounded(100 - step, places)}%"
    return f"{rounded(share * 100, places)}%"


def frequency(share: float) -> str:
    """How often an action is taken, in whole percent. The solver's traces count as never and always.

    >>> frequency(0.1246), frequency(0.0004), frequency(0.002), frequency(0.9996)
    ('12%', '0%', '<1%', '100%')
    """
    return percent(share if _TRACE < share < 1 - _TRACE else round(share), 0)


def pot_share(size: float) -> str:
    """A bet size as a percentage of the pot, without a needless decimal.

    >>> pot_share(0.66), pot_share(1 / 3)
    ('66%', '33.3%')
    """
    return percent(size).replace(".0%", "%")


def points(gap: float) -> str:
    """The distance between two shares, in percentage points."""
    return rounded(abs(gap) * 100, 1)


def chips(amount: float) -> str:
    """An amount with two decimals at most, or three digits if it is small.

    >>> chips(1250.0), chips(66.666), chips(0.0125), chips(-3.5)
    ('1,250', '66.67', '0.0125', '−3.5')
    """
    amount = round(amount, 11)
    places = 2 if amount == 0 or abs(amount) >= 1 else 2 - math.floor(math.log10(abs(amount)))
    return rounded(amount, places).rstrip("0").rstrip(".")


def in_hundredths(amount: float) -> str:
    """A solver's amount, whose further digits mean nothing, unless it has no others.

    >>> in_hundredths(0.4567), in_hundredths(0.00312)
    ('0.46', '0.00312')
    """
    return chips(round(amount, 2) or amount)


def listed(items: Sequence[str], word: str = "and") -> str:
    """
    >>> listed(["fold", "call", "raise"])
    'fold, call and raise'
    """
    return f" {word} ".join(filter(None, (", ".join(items[:-1]), items[-1])))


def upper_first(text: str) -> str:
    """
    >>> upper_first("call with AKs")
    'Call with AKs'
    """
    return text[:1].upper() + text[1:]


def counted(count: int, noun: str) -> str:
    """
    >>> counted(1, "flop"), counted(0, "flop"), counted(1755, "flop")
    ('1 flop', '0 flops', '1,755 flops')
    """
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"


def combos(weight: float) -> str:
    """
    >>> combos(1), combos(2.5)
    ('1 combo', '2.5 combos')
    """
    return "1 combo" if chips(weight) == "1" else f"{chips(weight)} combos"


def signed(amount: float) -> str:
    """A gain or loss of chips."""
    text = chips(amount)
    return f"+{text}" if amount > 0 and text != "0" else text


def whole_bb(amount: float) -> str:
    """A total or a rate, with a decimal only where it is small.

    >>> whole_bb(162.7), whole_bb(-0.44)
    ('+163', '−0.4')
    """
    return signed(round(amount, 0 if abs(amount) >= 10 else 1))


def rate_in_words(bb_per_100: float) -> str:
    """A cost or a gain, which is never negative.

    >>> rate_in_words(12.34), rate_in_words(1.26), rate_in_words(0.071), rate_in_words(0.001)
    ('12', '1.3', '0.07', '0')
    """
    if bb_per_100 < 0.005:
        return "0"
    return rounded(bb_per_100, 0 if bb_per_100 >= 10 else 1 if bb_per_100 >= 0.095 else 2)


def likely_rate(interval: tuple[float, float]) -> str:
    """Rounding never hides which side of zero an end is on.

    >>> likely_rate((-13.96, 16.4)), likely_rate((0.3, 5.8))
    ('−14 to +16', '+0.3 to +6')
    """
    return " to ".join(signed(round(end, 0 if abs(end) >= 1 else 1) or round(end, 2)) for end in interval)


def ratio(to_one: float) -> str:
    """Odds to one.

    >>> ratio(166 / 66)
    '2.52 : 1'
    """
    return f"{chips(to_one)} : 1"


def between(ends: tuple[float, float]) -> str:
    """An interval of shares, in whole percent."""
    return f"{100 * ends[0]:.0f}–{100 * ends[1]:.0f}%"


def size_in_bytes(count: float) -> str:
    return f"{count / 1e9:,.1f} GB" if count >= 1e9 else f"{count / 1e6:.{0 if count >= 1e7 else 1}f} MB"


def action_colours(actions: Sequence[str]) -> dict[str, str]:
    """A colour for each action, such as ``bet 33``. Larger bets are darker."""
    bets = [action for action in actions if action not in COLOURS]
    shades = ("#f0a05a", "#d55e00", "#a83a12", "#7d2a2a", "#5c2442") if len(bets) > 1 else (RAISE,)
    return {
        action: COLOURS.get(action) or shades[min(bets.index(action), len(shades) - 1)] for action in actions
    }


JSON_NAMES = {"alias_generator": lambda name: name.removesuffix("_")}
"""Tells the API's schema what ``as_json`` does to names."""


def duration(seconds: float) -> str:
    """
    >>> duration(44), duration(150), duration(5000)
    ('44 s', '3 min', '1 h 23 min')
    """
    hours, minutes = divmod(int(seconds / 60 + 0.5), 60)
    return f"{seconds:.0f} s" if seconds < 60 else f"{hours:,} h {minutes} min" if hours else f"{minutes} min"


def as_json(report: object) -> Any:
    """A report as plain data. A field named like ``raise_`` loses the underscore that Python needed."""
    if dataclasses.is_dataclass(report):
        return {
            field.name.removesuffix("_"): as_json(getattr(report, field.name))
            for field in dataclasses.fields(report)
        }
    if isinstance(report, Mapping):
        return {key: as_json(value) for key, value in report.items()}
    if isinstance(report, list | tuple):
        return [as_json(item) for item in report]
    return report


def rounded(value: float, places: int) -> str:
    """With just so many decimals, as for a column of EVs."""
    figure = _HALF_UP.quantize(Decimal(f"{value:.15g}"), Decimal(1).scaleb(-places))
    return f"{figure or abs(figure):,f}".replace("-", "−")


def in_blinds(amount: float) -> str:
    return f"{chips(round(amount, 2))} bb"


def rough(estimate: float) -> float:
    """A solver's EV or loss, as far as it is known: two digits, but whole units at least and hundredths at most.

    >>> [rough(each) for each in (147.4, 31.47, -3.147, 0.456, 0.004)]
    [147.0, 31.0, -3.1, 0.46, 0.0]
    """
    return round(float(estimate), 0 if abs(estimate) >= 10 else 1 if abs(estimate) >= 1 else 2)


def rough_bb(estimate: float) -> str:
    return in_blinds(rough(estimate))


def span_bb(least: float, most: float) -> str:
    """
    >>> span_bb(11.004, 11), span_bb(0, 31.47)
    ('11 bb', '0 to 31 bb')
    """
    return " to ".join(dict.fromkeys(chips(rough(end)) for end in (least, most))) + " bb"
