"""The Review page: what it shows until something is opened, and the table at each step."""

import re
import shutil
from dataclasses import replace
from html.parser import HTMLParser
from pathlib import Path

import pytest

from benchmarks.memory import raising_war
from overfold.histories.parsing import Unread, hands_in
from overfold.histories.sources import Sources
from overfold.review.example import example_hand, example_review
from overfold.review.facing import RangeFaced, RangePart
from overfold.review.finding import pasted_hand
from overfold.review.prizes import PrizeStanding
from overfold.review.story import tell
from overfold.store.opening import open_database
from overfold.web.pages.review import routes
from overfold.web.pages.review.table import tables_of
from tests.histories.writing import one_hand
from tests.review.before_flop import written
from tests.review.sit_and_go import bubble

MOST_WORDS = 300
TESTS = Path(__file__).parents[1]


class Unopened(HTMLParser):
    """The words of <main>, without what is hidden or folded away. Those for screen readers alone count."""

    def __init__(self, page):
        super().__init__()
        self.open, self.words = [("", True, False)], []
        self.feed(page.partition("<main")[2].partition(">")[2].partition("</main>")[0])

    def handle_starttag(self, tag, attributes):
        if tag not in ("input", "img", "br"):
            (_, shown, is_shut), given = self.open[-1], dict(attributes)
            shown = (
                shown and "hidden" not in given and tag != "textarea" and (tag == "summary" or not is_shut)
            )
            self.open.append((tag, shown, tag == "details" and "open" not in given))

    def handle_endtag(self, tag):
        assert self.open.pop()[0] == tag

    def handle_data(self, data):
        _, shown, is_shut = self.open[-1]
        self.words += data.split() if shown and not is_shut else []


def shown(client, **query):
    page = client.get("/review", params=query)
    assert page.status_code == 200
    return " ".join(Unopened(page.text).words)


def longest(client, **query):
    """Of the views of a hand at each of the player's decisions, and at its end."""
    steps = re.findall(r'<article data-step="(\d+)"', client.get("/review", params=query).text)
    return max(len(shown(client, **query, step=step).split()) for step in ["", *steps])


def test_the_example_is_short_and_opens_on_its_mistake(client):
    assert longest(client) <= MOST_WORDS
    text = shown(client)
    assert re.search(
        r"Paste a hand history.* Blunder You Folded Better Call By [\d.]+ bb With .* BTN's range", text
    )
    assert [word for word in ("MDF", "measured", "Presets", "Solve") if word in text] == []


@pytest.mark.parametrize("step", ["-1", "99", "x", "²"])
def test_a_step_that_the_hand_lacks_is_the_costliest(client, step):
    assert shown(client, step=step) == shown(client) != shown(client, step="8")


def test_hands_graded_by_release_0_2_are_short_and_open_without_a_range(home, request):
    home.mkdir()
    shutil.copy(TESTS / "releases/0.2/overfold.db", home)
    client = request.getfixturevalue("client")
    assert max(longest(client, hand=number) for number in (1, 2, 3, 4)) <= MOST_WORDS
    text = shown(client, hand=3)
    assert re.search(r"Your flop call cost .* out of date.* You Called 5.5 bb Better Fold", text)
    assert ("'s range" in text, "Paste" in text) == (False, False)


@pytest.mark.parametrize(
    "name", ["pokerstars.txt", "ggpoker.txt", "ipoker.xml", "pokernow.csv", "winamax.txt"]
)
def test_a_pasted_hand_is_short(client, name):
    assert longest(client, text=(TESTS / "histories/samples" / name).read_text("utf-8")) <= MOST_WORDS


@pytest.mark.parametrize(
    "text",
    [
        written("call " * 8 + "4 call call call call call call call call", "BB", "AhAd", (100,) * 9),
        written("2 4 6 8 10 12 14 16 18 20 22 24 26 28 30 32 34 36", "BB", "AhAd", (100,) * 9, rest="call"),
        raising_war("river", [2] * 16, stack=200),
        bubble(bounty=", $5 bounty"),
    ],
    ids=["nine see the river", "nine raise", "sixteen raises", "a tournament"],
)
def test_the_wordiest_review_is_short(client, monkeypatch, text):
    """Every decision is wrong, with the longest sentence of each kind, every doubt, and the longest range."""
    sample, furthest = example_review().decisions[-1], routes._furthest
    parts = [
        RangePart(name, 1 / 3, "ace high with a backdoor", {})
        for name in ("better hands", "ties", "worse hands")
    ]

    kinds = [RangePart(name, 1 / 3, None, {}) for name in ("pairs", "suited", "offsuit")]
    asked = PrizeStanding(None, answered=False, ask=True, note="In chips.")

    def sentence(count):
        return " ".join(["word"] * count) + "."

    def wordy(*given):
        review = furthest(*given)[0]
        decisions = [
            replace(
                sample,
                street=each.street,
                step=each.step,
                spot=None,
                headline="Blunder against a long name: raise to 10 bb loses 5 bb",
                why=f"{sentence(50)} {sentence(15)}",
                doubt=" ".join([sentence(20)] * 3),
                second_opinion=sentence(40),
                ev_loss_range_bb=(1, 9),
                opponent=RangeFaced("BTN", kinds if each.street == "preflop" else parts),
            )
            for each in review.decisions
        ]
        return replace(review, decisions=decisions, notes=[sentence(20)] * 4), False

    monkeypatch.setattr(routes, "_furthest", wordy)
    monkeypatch.setattr(routes, "standing_of", lambda *_: asked)
    assert longest(client, text=text) <= MOST_WORDS
    assert client.get("/review", params={"text": text}).text.count(sentence(20)) >= 4 + 3  # None is lost.


def test_only_the_players_own_decisions_have_a_price_and_only_after_the_flop_an_mdf(client):
    page = client.get("/review", params={"text": one_hand(1, folds=False)}).text
    assert re.findall(r"A call needs (\d+)% equity\.(?: MDF is (\d+)%)?", page) == [
        ("27", ""),
        ("25", "67"),
        ("33", "50"),
    ]


def test_the_table_at_each_step():
    def at(step):
        table = tables_of(example_hand(), example_review())[step]
        chips = {
            each.name: (each.behind, each.wager, each.note)
            for each in table.seating.players
            if not each.folded
        }
        return table.caption, table.seating.board, table.seating.pot, chips

    assert at(4) == (
        "BTN raised to 2.5 bb.",
        "",
        4,
        {"BTN": (97.5, 2.5, ""), "SB": (99.5, 0.5, ""), "BB": (99, 1, "")},
    )
    assert at(7) == ("You checked.", "KsTd4s", 5.5, {"BTN": (97.5, 0, ""), "BB": (97.5, 0, "checks")})
    assert at(13) == ("BTN bet 7 bb.", "KsTd4s2c3d", 16.5, {"BTN": (88.5, 7, ""), "BB": (95.5, 0, "")})
    assert at(14) == ("You folded.", "KsTd4s2c3d", 9.5, {"BTN": (95.5, 0, "wins")})


def test_an_opponents_cards_show_only_at_the_showdown():
    played = pasted_hand(one_hand(1, folds=False))
    *_, call, end = tables_of(played, tell(open_database(), played, presets=True))
    assert [[each.cards for each in table.seating.players] for table in (call, end)] == [
        ["", "", "QcJc"],
        ["KdKh", "", "QcJc"],
    ]


def test_every_sites_tables_have_the_stack_and_wager_that_the_replay_gives_the_player_to_act():
    hands = [
        each for each in hands_in(Sources([TESTS / "histories/samples"])) if not isinstance(each, Unread)
    ]
    assert len({each.hand.site for each in hands}) > 10
    for played in hands:
        tables = tables_of(played, tell(open_database(), played, presets=True))
        for move, table in zip(played.moves, tables, strict=False):
            (acting,) = (each for each in table.seating.players if each.acts)
            blind = played.hand.big_blind
            assert acting.wager == pytest.approx(move.wager / blind, abs=0.006)
            assert acting.behind in (None, pytest.approx(move.behind / blind, abs=0.051))
