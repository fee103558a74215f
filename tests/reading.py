"""Reading a page or a command's output as a player does, to hold its figures against sums of our own."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

NUMBER = r"[<>+−]?\d[\d,]*(?:\.\d+)?%?"


def words(page):
    """The text of a page or a terminal, on one line."""
    return " ".join(html.unescape(re.sub(r"""</?[a-z!](?:[^>"']|"[^"]*"|'[^']*')*>""", " ", page)).split())


def query(address):
    return dict(parse_qsl(urlsplit(address).query))


def number(shown):
    return float(shown.strip("<>%").replace("−", "-").replace(",", "")) / (100 if "%" in shown else 1)


def agrees(shown, value):
    """Whether a figure is the value, rounded. Chips have two decimals at least, even where they are zeros."""
    places = len(shown.rstrip("%").partition(".")[2])
    step = 10**-places / 100 if "%" in shown else 10 ** -max(places, 2)
    return abs(number(shown) - value) <= step * (1 if shown[0] in "<>" else 0.5) + 1e-9


def pattern(sentence):
    return f"({NUMBER})".join(map(re.escape, sentence.split("#"))).replace("…", ".*?")


def says(text, sentence, *values):
    """Require the sentence, with these values where it has a #. An ellipsis stands for any words."""
    found = [match.groups() for match in re.finditer(pattern(sentence), text)]
    assert any(
        all(agrees(shown, value) for shown, value in zip(each, values, strict=True)) for each in found
    ), f"{sentence!r} wants {values}; found {found[:6] or text}"


def says_if(condition, text, sentence, *values):
    """The sentence is there just when the condition holds. Gives the condition, for counting cases."""
    if condition:
        says(text, sentence, *values)
    else:
        assert not re.search(pattern(sentence), text), f"{sentence!r} is in {text}"
    return bool(condition)
