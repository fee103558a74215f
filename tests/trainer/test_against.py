"""The drill against a read says what it grades by."""

import random
import re

import numpy as np
import pytest

from overfold import Spot
from overfold.cards.classes import MADE, made_by
from overfold.cards.deck import COMBO_NAMES, COMBOS
from overfold.errors import InputError
from overfold.exploit.spots import BetSpot
from overfold.players.audit.report import audit
from overfold.store.opening import open_database
from overfold.strategy.scale import RIGHT
from overfold.trainer.against import ReadDrill, ReadSpot
from overfold.trainer.decisions import grade_decision
from overfold.trainer.drill import Slot
from overfold.trainer.reports import TableReport, report_reasons
from overfold.trainer.runs import Run
from overfold.trainer.settings import DrillQuestion
from tests.histories.writing import one_hand
from tests.reading import says, words

_CALLED = """villain: calls $11
*** SHOW DOWN ***
me: shows [Qc Jc]
me collected $33 from pot
*** SUMMARY ***
Total pot $33 | Rake $0"""
_FOLDED = """villain: folds
Uncalled bet ($11) returned to me
me collected $11 from pot
*** SUMMARY ***
Total pot $11 | Rake $0"""
_RIVERS = ("7h", "As", "3d", "Th")


def import_pool(run, tmp_path, folds):
    """It never bluffs the river, and folds to so many of 100 pot-sized bets there."""
    hands = [one_hand(4 * number + 1, folds=False) for number in range(60)]
    for number in range(100):
        hand = one_hand(1000 + number, folds=False, blind="villain", button="me")
        hands.append(hand.replace(_CALLED, _FOLDED) if number < folds else hand)
    hands = [
        hand.replace("7h", _RIVERS[at % 4]).replace("$100 in", "$17 in") for at, hand in enumerate(hands)
    ]
    (tmp_path / "a.txt").write_text("\n\n".join(hands))
    run("import --workers 1", tmp_path / "a.txt")


def folds_to_the_bet(betting, usual):
    """Against the bets of ``usual``, summed over every pair of hands that share no card."""
    facing = betting.play(1)
    theirs, mine = facing.reach[facing.node.player], usual.play(1).reach[betting.node.player]
    apart = (COMBOS[:, None, :, None] != COMBOS[None, :, None, :]).all(axis=(2, 3))
    weights = theirs * (apart @ mine)
    return weights @ facing.strategy[0] / weights.sum()


def weak_bets(facing):
    """The share of the bets that an audit would not count as top pair or better, if they were shown."""
    you = facing.node.player
    apart = (COMBOS[:, None, :, None] != COMBOS[None, :, None, :]).all(axis=(2, 3))
    weights = facing.reach[1 - you] * (apart @ facing.reach[you])
    made = [
        MADE.index(made_by(tuple(COMBOS[each].tolist()), facing.board)) for each in np.flatnonzero(weights)
    ]
    return np.average(np.array(made) > MADE.index("top pair"), weights=weights[weights > 0])


@pytest.mark.parametrize("read", ["folds to river", "bluffs"])
def test_the_sentence_names_just_the_right_answers_and_the_rate_that_was_used(
    run, tmp_path, monkeypatch, read
):
    monkeypatch.setattr("overfold.exploit.reads._HANDS", 4)
    import_pool(run, tmp_path, folds=95)
    drill, outcomes = (
        Run(open_database(), DrillQuestion(against="pool", read=read, seed="1", count="40")),
        set(),
    )
    while not drill.over:
        table = drill.question
        verdicts = [grade_decision(table, str(at + 1)).verdict for at in range(len(table.cursor.actions))]
        right = [each.labels[each.action] for each in verdicts if each.grade in RIGHT]
        named = re.match(
            r"Against the read the best is (.*?)(, by .*)?; at equilibrium, (.*)\.", report_reasons(table)[0]
        )
        assert named[1].split(" or ") == right
        outcomes.add((len(right) < len(verdicts), named[1] == named[3]))
        if drill.number <= 4:  # Each board comes once in these.
            now, usual, basis = table.cursor, table.equilibrium, TableReport(table).basis
            if read == "bluffs":
                rates = weak_bets(now), weak_bets(usual)
                says(basis, "about # of these bets to be worse than top pair (the solver: #).", *rates)
            else:
                rates = folds_to_the_bet(now, usual), folds_to_the_bet(usual, usual)
                says(basis, "expect about # folds to this bet (the solver: #).", *rates)
        drill.advance()
    assert outcomes >= {(True, True), (True, False)}


def river_read(theirs, mine):
    """They fold 90% to a bet of the pot, which is 1."""
    sizes = {"river": {"raise": "none", "oop": {"bet": "none"}, "ip": {"bet": "100%"}}}
    spot = Spot("Ks9h5d2c7h", theirs, mine, pot=1, stack=1, sizes=sizes)
    return ReadSpot(BetSpot(spot.as_dict(), 1, ("BB", "BTN"), {}), "folds", 0.9, "Seen.")


def checks(read):
    """By the ranks of each hand that is dealt, the headline for a check."""
    drill = ReadDrill(30, [read])
    tables = [drill.deal(Slot(1, number, random.Random(number), [])) for number in range(1, 31)]
    return {COMBO_NAMES[each.combo][::2]: drill.grade(each, "check").verdict.headline for each in tables}


def test_the_drill_has_a_reviews_verdicts_and_deals_no_hand_that_it_cannot_grade():
    """These rivers are worked out in tests/review/test_reads.py. 66 is the pair whose bluff depends on the reading."""
    dealt = checks(river_read("QQ,JJ,T4o", "AA,66,43s"))
    assert (set(dealt), dealt["43"]) == ({"AA", "43"}, "Blunder against the read: check loses 0.78")
    assert checks(river_read("AJo,J4s,64s", "99,Q3s"))["Q3"] == "Blunder against the read: check loses 0.29"


def test_a_read_without_a_clear_hand_says_so(monkeypatch):
    monkeypatch.setattr("overfold.review.valuing.Valuing.clear", False)
    with pytest.raises(InputError, match="no hand with a clear answer"):
        checks(river_read("QQ,T8o", "AA,66,43s"))


def test_a_read_that_is_not_supported_says_so_with_its_figures(run, client, tmp_path):
    import_pool(run, tmp_path, folds=95)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("overfold.exploit.reads._HANDS", 1)
        refused = run("train --against pool --read", "folds to river")
    page = client.get("/train?against=pool&read=folds+to+river")
    assert (refused.code, page.status_code) == (2, 422)
    for text in (refused.err, page.text):
        says(
            words(text),
            "read on the pool does not hold up…play as the solver does. The pool folded to # of # river bets",
            0.95,
            100,
        )


def test_the_pool_of_a_cash_player_leaves_out_their_games_for_chips(run, tmp_path):
    cash = [one_hand(number, folds=False, blind="villain", button="me") for number in range(1, 11)]
    chips = [one_hand(number, folds=True, blind="villain", button="me") for number in range(11, 41)]
    chips = [hand.replace("$", "").replace(" USD", "") for hand in chips]
    (tmp_path / "a.txt").write_text("\n\n".join(cash + chips))
    run("import --workers 1 --no-grade", tmp_path / "a.txt")
    database = open_database()

    def flop_folds(**asked):
        rows = audit(database, DrillQuestion(against="pool", by="street", **asked).audit(database)).rows
        return next((row.faced, row.fold) for row in rows if row.street == "flop")

    assert flop_folds() == (10, 0)
    assert flop_folds(stakes="no-limit 1") == (30, 1)
