"""One decision has one verdict: in its review, in the lists and in its drill."""

import random
import re
import zipfile

import pytest
from pytest import approx  # noqa: PT013

from overfold.mistakes.keeping import review
from overfold.review.finding import imported_hand
from overfold.store.opening import open_database
from tests.histories.writing import one_hand
from tests.mistakes.verdicts import check_drill, check_pages, check_record


def checked(client, number):
    database = open_database()
    result = review(database, imported_hand(database, number))
    check_record(result)
    check_pages(client, result)
    for decision in result.graded:
        if decision.ev_loss or decision.street == "river":
            check_drill(database, result, decision)
    return result


def real_rivers(run, count):
    """Seeded hands of those with the largest pots, in which most is at stake and the trees are smallest."""
    hands = run("hands --json --sort pot --reached flop --limit 60").json["hands"]
    rivers = [hand["id"] for hand in hands if "river" in hand["action"]]
    return random.Random(1).sample(rivers, count)


def test_real_hands(run, client, shared, tmp_path):
    with zipfile.ZipFile(shared / "histories/ggpoker.zip") as archive:
        for number, name in enumerate(
            sorted(each for each in archive.namelist() if each.endswith(".txt"))[:3]
        ):
            (tmp_path / f"{number}.txt").write_bytes(archive.read(name))
    run("import", *tmp_path.glob("*.txt"))
    assert sum(len(checked(client, number).graded) for number in real_rivers(run, 3)) >= 5


@pytest.mark.slow
def test_real_hands_against_their_pool(run, client, shared):
    run("import", shared / "histories/ggpoker.zip")
    for number in ["RC3796824037", "RC3793604952", "RC3811180075", "RC3812415085", *real_rivers(run, 20)]:
        checked(client, number)
    shove = checked(client, "RC3810841887").decisions[-1]
    assert (shove.grade, "4-bet pots of 40 bb or more" in shove.second_opinion) == (None, True)


def river_bet(number, *, hero, folds, stack=15.25, size=11, flop="1.75"):
    """The button bets the flop, checks the turn and bets the river. With ``hero``, the button is the hero.

    Three players see the flop, so that no flop is solved.
    """
    names = (
        {"blind": "them", "button": "me"} if hero else {"hero": "nobody", "button": "other", "blind": "them"}
    )
    text = one_hand(number, folds=False, **names).replace("$100 in", f"${stack} in").replace("2.75", flop)
    text = text.replace("Dealt to nobody [Qc Jc]\n", "").replace("$11", f"${size}")
    text = text.replace("small: folds", "small: calls $2").replace("5d]\n", "5d]\nsmall: folds\n", 1)
    pot, button = 7.5 + 2 * float(flop), names["button"]
    if not folds:
        return text.replace("$33", f"${pot + 2 * size:g}")
    ending = (
        f"them: folds\nUncalled bet (${size}) returned to {button}\n{button} collected ${pot:g} from pot\n"
    )
    return text.rpartition("them: calls")[0] + ending + f"*** SUMMARY ***\nTotal pot ${pot:g} | Rake $0"


def test_a_play_that_is_right_against_my_pool_is_not_drilled_out_of_me(run, client, monkeypatch, tmp_path):
    """They fold nine times in ten to pot-sized river bets in small pots. Nothing is known of large pots."""
    monkeypatch.setattr("overfold.exploit.reads._HANDS", 4)
    monkeypatch.setattr("overfold.exploit.reads.variance", lambda _: 1e-4)
    hands = [river_bet(100 + number, hero=False, folds=number % 10 > 0) for number in range(80)]
    weak = {
        1: river_bet(1, hero=True, folds=True),
        2: river_bet(2, hero=True, folds=True, stack=31.75, size=22, flop="7.25"),
    }
    hands += [text.replace("Qc Jc", "Ac Qc") for text in weak.values()]
    (tmp_path / "a.txt").write_text("\n\n".join(hands))
    assert run("import --json", tmp_path / "a.txt").json["imported"] == 82

    small, large = (checked(client, str(number)).decisions[-1] for number in weak)
    usual, now = (
        {each.action: each.ev for each in options} for options in (small.equilibrium, small.options)
    )
    assert (usual["allin 11"] < usual["check"] - 0.3, now["check"]) == (True, approx(usual["check"]))
    assert (small.grade, small.headline.startswith("Best against them")) == ("best", True)
    used = float(re.search(r"expect about (\d+)% folds to a bet of 11 bb", small.second_opinion)[1]) / 100
    assert now["allin 11"] == approx(
        11 * used - 11 * (1 - used), abs=1
    )  # Its blockers move the folds a little.

    assert (large.grade, large.ev_loss_range_bb[0], large.ev_loss_range_bb[1] > 0.6) == (None, 0, True)
    assert "large bets in single-raised pots of 15 to 40 bb are only 1 of those" in large.second_opinion
    assert "may be right against them" in large.doubt
    assert "none is stored" in run("train --mistakes --street river").err
