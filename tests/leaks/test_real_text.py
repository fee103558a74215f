"""What is read from the hands' own text: the pool's rows, the best read, the lists and the pages."""

import random
import re

import pytest
from pytest import approx  # noqa: PT013
from scipy.stats import binomtest

from benchmarks.simulated import Dealt, store
from overfold.cards.classes import made_by
from overfold.cards.deck import CARD_NAMES, read_cards
from overfold.game.terms import RIVER
from overfold.histories.parsing import hands_in
from overfold.histories.sources import Sources
from overfold.leaks.reads import has_nothing
from overfold.players.scope import PlayerQuestion, select_player
from overfold.store import preflop
from overfold.store.opening import open_database
from overfold.store.played import Played
from overfold.store.reviews import Reviewed
from overfold.store.tendencies import Tendencies
from tests.histories.writing import one_hand
from tests.leaks.stored import add_import, after, before, defending, execute
from tests.mistakes.test_totals import HANDS
from tests.players.dealing import deal, written
from tests.reading import says, words

_TO_THE_RIVER = """villain: checks
me: checks
*** TURN *** [Ks 9h 5d] [2c]
villain: checks
me: checks
*** RIVER *** [Ks 9h 5d 2c] [7h]
villain: checks
"""
_ENDINGS = {
    "fold": "me: bets $2.75\nvillain: folds\nUncalled bet ($2.75) returned to me\nme collected $5.50 from pot",
    "call": "me: bets $2.75\nvillain: calls $2.75\n*** SHOW DOWN ***\nvillain collected $11 from pot",
    "lost": "me: checks\n*** SHOW DOWN ***\nvillain collected $5.50 from pot",
    "won": "me: checks\n*** SHOW DOWN ***\nme collected $5.50 from pot",
}


def river(number, ending, cards="Qc Jc"):
    start = one_hand(number, folds=True, blind="villain", button="me").partition("villain: checks")[0]
    summary = f"\n*** SUMMARY ***\nTotal pot ${11 if ending == 'call' else 5.5} | Rake $0"
    return start.replace("Qc Jc", cards) + _TO_THE_RIVER + _ENDINGS[ending] + summary


def grade_all(verdict_of):
    with open_database().writing() as connection:
        hands = connection.execute("SELECT id, number, text FROM hands").fetchall()
        graded = [
            preflop.GradedHand(Reviewed(key, "me"), text, "", 1, None, [verdict_of(int(number))])
            for key, number, text in hands
        ]
        preflop.save(connection, graded)


@pytest.fixture
def timid_pool(run, tmp_path):
    endings = ["fold"] * 60 + ["call"] * 20 + ["lost"] * 18 + ["won"] * 2
    hands = [river(number, ending) for number, ending in enumerate(endings)]
    hands += [river(100 + number, "lost", "9c 8c") for number in range(20)]
    hands += [one_hand(200 + number, folds=True) for number in range(40)]
    (tmp_path / "a.txt").write_text("\n\n".join(hands))
    assert run("import --json", tmp_path / "a.txt").json["imported"] == 160


@pytest.mark.usefixtures("timid_pool")
def test_the_best_read_is_worth_the_bluffs_that_were_not_made(run, client):
    report = run("leaks --json").json

    def gain(fold):
        return 100 * (20 * (fold * 5.5 - (1 - fold) * 2.75) - 2 * 5.5) / 160

    read = report["read"]
    assert read["gain_bb_per_100"] == approx(gain(0.75))
    assert read["interval"] == approx(list(map(gain, binomtest(60, 80).proportion_ci())))
    assert sorted(map(int, read["hands"])) == list(range(80, 100))
    page = words(client.get("/players").text)
    says(
        page,
        "folds # to river bets…; a bluff needs #. Bluffing the # hands…add about # bb/100",
        0.75,
        1 / 3,
        20,
        round(gain(0.75)),
    )
    tip = "They fold 75%; you need 33%. 80 bets, all after a checked flop and a checked turn."
    tip += f" Worth about {gain(0.75):.0f}"
    assert f"How do I beat them? Bluff more rivers. {tip} bb/100 to you. Hands Drill" in page
    assert "Worth about" not in client.get("/players?pot=open").text  # Those may be other bets.
    assert "Cannot tell yet what to change." in page
    assert "Play before the flop is not graded yet. Grade it" in page
    assert "overfold review --all --street preflop" in run("leaks").out


def test_having_nothing_agrees_with_the_evaluator():
    dealer = random.Random(1)
    for _ in range(2000):
        cards = "".join(dealer.sample(CARD_NAMES, 7))
        made = made_by(read_cards("", cards[:4]), read_cards("", cards[4:]))
        if has_nothing(cards[:4], cards[4:]):
            assert made in ("king high", "no made hand", "board plays")
        elif made in ("king high", "no made hand"):
            assert set(cards[:4:2]) & set(cards[4::2]) or cards[0] == cards[2]


@pytest.mark.usefixtures("timid_pool")
def test_the_pool_is_counted_beside_the_whole_range_in_my_spots(run, client):
    grade_all(
        lambda number: (
            before("QJs", "call", "call")
            if number >= 200
            else before("QJs", "raise", "raise", seat="BTN", facing="unopened", raiser="")
        )
    )
    rows = {(row["group"], row["label"]): row for row in run("leaks --json").json["pool_rows"]}
    keys = "decisions", "frequency", "equilibrium", "solved", "verdict"
    assert [rows["Folds in the blinds", "BB against BTN"][key] for key in keys] == [
        120,
        0,
        approx(0.4),
        40,
        "less often",
    ]
    assert [rows["Opens", "BTN"][key] for key in keys] == [40, 1, approx(0.15), 120, "more often"]
    assert rows["Opens", "BTN"]["interval"] == approx(list(binomtest(40, 40).proportion_ci()))
    assert "BB against BTN 40 0% 0–5% 0% 0 0% 40%" in words(client.get("/players/frequencies").text)
    named = run("leaks --json --player me").json["pool_rows"]
    assert {(row["group"], row["label"]): row for row in named} == rows
    assert "no no-limit hand shows this player's cards" in " ".join(run("leaks --player villain").out.split())


@pytest.mark.usefixtures("timid_pool")
def test_a_change_leads_to_its_hands_and_the_lists_have_losses_before_the_flop(run, client):
    grade_all(
        lambda number: (
            before("QJs", "call", "raise", number / 100)
            if number >= 200
            else before("QJs", "raise", "raise", seat="BTN", facing="unopened", raiser="")
        )
    )
    (change,) = run("leaks --json").json["changes"]
    top = re.search(r'id="changes".*?</section>', client.get("/players?since=2020-01-01").text, re.S)[0]
    assert f"{change['title']}. You 3-bet 0%, the solver 100%. Costs about 55 bb/100. Hands Drill" in words(
        top
    )
    assert change["sentence"] in words(top)
    says(words(top), "It costs # bb/100 (# to #)", *map(round, (100 * 40 * 2.195 / 160, *change["interval"])))
    assert f'href="/train?change={change["key"]}&amp;since=2020-01-01"' in top
    page = client.get(re.search(r'href="([^"]*)">Hands', top)[1].replace("&amp;", "&")).text
    assert re.findall(r"/review\?hand=(\d+)", page) == [str(number) for number in range(239, 199, -1)]
    assert "You 3-bet 0% The solver 100% 3-bet QJs." in words(page)
    assert "Better: 3-bet, by 2.4 bb." in words(page)
    assert re.findall(r'value="(\w+)" class="(raises|less|same)"', page) == [("QJs", "raises")]
    page = client.get("/players/change?change=preflop-open-bb-raise").text
    assert re.findall(r'value="(\w+)" class="(raises|less|same)"', page) == [("QJs", "less")]
    detail = run("leaks --json --change", change["key"]).json
    assert client.get(f"/api/v1/leaks/hands?change={change['key']}").json() == detail
    assert (run("leaks --change nothing").code, client.get("/players/change?change=x").status_code) == (
        2,
        422,
    )
    hands = run("hands --json --sort ev_loss --limit 2").json["hands"]
    assert [(each["id"], each["ev_loss_bb"], each["worst"]) for each in hands] == [
        ("239", 2.39, "call loses 2.39 (preflop)"),
        ("238", 2.38, "call loses 2.38 (preflop)"),
    ]


@pytest.mark.usefixtures("timid_pool")
def test_mistakes_answers_with_grades_before_the_flop_alone(run, client):
    grade_all(
        lambda number: before("QJs", "call", "raise", 2) if number >= 200 else before("QJs", "call", "call")
    )
    report, printed = run("mistakes --json").json, " ".join(run("mistakes").out.split())
    assert report["preflop"] == {
        "hands": 160,
        "decisions": 160,
        "mistakes": 40,
        "lost_bb": 80,
        "bb_per_100": 50,
    }
    assert (report["lost_bb"], report["bb_per_100"], len(report["costliest"])) == (0, None, 10)
    assert printed.startswith("You lose 50 bb/100 before the flop. After it, cannot tell yet.")
    page = words(client.get("/players/mistakes").text)
    assert "bb per 100 hands Before the flop 50" in page
    for shown in (printed, page):
        assert "160 graded hands lost 80 bb, with 40 mistakes in 160 decisions." in shown
        assert "The costliest hands, on any street" in shown


def test_a_review_stores_what_its_options_say(run, tmp_path):
    (tmp_path / "a.txt").write_text(HANDS[2])
    run("import", tmp_path / "a.txt")
    *_, check, fold = run("review --hand 4 --json").json["decisions"]
    stored = execute(
        "SELECT word, cell, holding, better, floor_bb, fold_chance, call_chance, raise_chance "
        "FROM decisions ORDER BY step"
    )
    passive, *bets = (option["frequency"] for option in check["options"])
    assert stored[0][:3] == ("call", "KQs", "top pair")
    assert stored[0][5:] == approx((0, passive, sum(bets)))
    assert stored[1][:4] == ("fold", "KQs", "top pair", "call")
    assert stored[1][4:] == approx(
        (fold["noise_floor"] / 0.1, *(option["frequency"] for option in fold["options"]), 0)
    )


def test_a_cured_habit_stays_in_the_terminal(run):
    add_import(defending(80))
    add_import(defending(0))
    assert "Defend your big blind more against the button. Cured: in 200" in " ".join(
        run("leaks").out.split()
    )


def test_after_the_flop_the_pool_is_beside_my_own_hands_of_that_line(run, tmp_path):
    hands = [one_hand(number, folds=number % 5 > 0, blind="villain", button="me") for number in range(50)]
    (tmp_path / "a.txt").write_text("\n\n".join(hands))
    run("import", tmp_path / "a.txt")
    words = ["fold"] * 15 + ["call"] * 35
    own = [(key, after("air", "fold", word)._replace(street="flop")) for key, word in enumerate(words, 1)]
    with open_database().writing() as connection:
        store(connection, Dealt([], own, {key: 5.5 for key, _ in own}, 0), 50)
    folds = next(row for row in run("leaks --json").json["pool_rows"] if row["street"] == "flop")
    keys = "label", "decisions", "frequency", "equilibrium", "solved", "verdict"
    assert [folds[key] for key in keys] == [
        "Folds against flop continuation bets",
        50,
        0.8,
        0.3,
        50,
        "more often",
    ]


def test_no_river_that_was_given_up_is_passed_over(run, tmp_path):
    (tmp_path / "a.txt").write_text(written(deal(600)))
    run("import", tmp_path / "a.txt")
    with open_database().reading() as connection:
        played = Played(connection, select_player(connection, PlayerQuestion()))
        found = {number for number, *_ in Tendencies(played, "", {}).rivers(1000)}
    rivers = {
        hand.hand.id: [move.word for move in hand.moves if (move.street, move.player) == (RIVER, "me")]
        for hand in hands_in(Sources([tmp_path / "a.txt"]))
    }
    checked = {number for number, words in rivers.items() if words[:1] == ["check"]}
    assert len(checked) > 20
    assert found == checked
