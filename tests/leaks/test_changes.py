"""Which changes are named, and their figures, on verdicts whose every sum is known."""

import random
import re
import subprocess
import sys
from math import hypot
from statistics import fmean

import pytest
from pytest import approx  # noqa: PT013
from scipy.stats import gamma

from benchmarks.simulated import Dealt, store
from overfold.cards.classes import GROUPS
from overfold.cards.grid import CELL_NAMES
from overfold.errors import InputError
from overfold.leaks.report import leaks
from overfold.leaks.spots import row_detail, spots_of
from overfold.mistakes.advice import title_of
from overfold.mistakes.situations import every_spot, habits_in, read_key, spot_of
from overfold.players.scope import PlayerQuestion
from overfold.store.opening import open_database
from overfold.store.tendencies import Alike
from tests.leaks.stored import add_import, after, before, defending, execute
from tests.reading import says, words


def found():
    return leaks(open_database(), PlayerQuestion())


def sentences():
    return [change.sentence for change in found().changes]


def row(key):
    return next(each for each in found().rows if each.key == key)


def test_a_change_has_its_frequencies_its_hands_and_its_cost(run, client):
    add_import(defending())
    report = run("leaks --json").json
    (change,) = report["changes"]
    assert change["sentence"] == (
        "Defend your big blind more against the button: you fold 60%, the solver 40%. Call down to K8o."
    )
    assert [change[key] for key in ("street", "seat", "decisions", "faults", "trend")] == [
        "preflop",
        "BB",
        200,
        40,
        None,
    ]
    assert change["cost_bb_per_100"] == approx(100 * 40 * 0.5 / 1000)
    solver = 40 * 1.96 * 0.1 / 2.5
    down, up = (hypot(solver, gamma.ppf(share, 40) * 0.5 - 20) for share in (0.025, 0.975))
    assert change["interval"] == approx([(20 - down) / 10, (20 + up) / 10])
    assert report["streets"]["preflop"] == {"decisions": 200, "graded": 200, "mistakes": 40, "lost_bb": 20}
    assert report["streets"]["river"] == {"decisions": 0, "graded": 0, "mistakes": 0, "lost_bb": 0}
    assert client.get("/api/v1/leaks").json() == report
    folds = row("preflop-open-bb-vsbtn-fold")
    assert (folds.frequency, folds.equilibrium, folds.verdict, folds.cost_bb_per_100) == (
        0.6,
        0.4,
        "more often",
        2,
    )
    assert folds.interval == approx((0.6 - 1.96 * 41**0.5 / 200, 0.6 + 1.96 * 41**0.5 / 200), abs=1e-4)
    assert (row("preflop-open-bb-raise").verdict, row("preflop-open-bb-raise").cost) == ("close", "nothing")
    printed = " ".join(run("leaks --rows").out.split())
    assert (
        "1. Defend your big blind more against the button. You fold 60%, the solver 40%. Costs about 2.0 bb/100. "
        "Call down to K8o."
    ) in printed
    assert "You are clearly off the solver in 2 of 3 situations." in printed
    assert sum(each["verdict"] == "more often" for each in report["rows"]) == len(report["rows"]) - 1 == 2
    assert printed.startswith("What to change: 1.")
    assert "Nothing else before the flop is both clear and costly." in printed
    assert "BB against BTN more often 200 60% 54–66% 40% 2.0" in printed
    assert f"overfold train --change {change['key']}" in printed


@pytest.mark.parametrize(
    "verdicts",
    [defending(lost=0.078), defending(folded=8, lost=5), defending(lost=0.09)],
    ids=["within the solver's error", "chance", "a trifle beyond it"],
)
def test_no_change_without_both_a_difference_and_a_cost(verdicts):
    add_import(verdicts)
    assert (sentences(), found().coverage.without_changes) == (
        [],
        "No habit before the flop is both clear and costly.",
    )


def test_what_is_right_against_the_pool_is_never_advised_against():
    spot = {"seat": "CO", "facing": "3-bet", "raiser": "BB"}
    add_import(defending(**spot, pool_loss_bb=0.3))
    assert found().changes[0].cost_bb_per_100 == approx(100 * 40 * 0.3 / 1000)
    assert sentences() == [
        "Fold less in the cutoff against the big blind's 3-bet: you fold 60%, the solver 40%. Call down to K8o."
    ]
    execute("UPDATE preflop_decisions SET pool_loss_bb = -30 WHERE hand = 81")
    assert found().changes[0].cost_bb_per_100 == approx(100 * (39 * 0.3 - 0.5) / 1000)
    execute("UPDATE preflop_decisions SET pool_loss_bb = -0.4 WHERE cell = 'K8o'")
    assert (sentences(), row("preflop-3bet-co-fold").verdict) == ([], "more often")
    execute("UPDATE preflop_decisions SET pool_loss_bb = -0.4")
    assert (sentences(), row("preflop-3bet-co-fold").verdict) == ([], "right against this pool")
    execute("UPDATE preflop_decisions SET floor_bb = 0.6")
    assert row("preflop-3bet-co-fold").verdict == "more often"
    execute("UPDATE preflop_decisions SET pool_loss_bb = NULL, depends_on_range = 1")
    assert sentences() == []


def test_a_habit_across_seats_is_one_change_and_beats_one_that_is_larger_than_its_parts():
    limps = [before("A5o", "call", "raise", 0.4, seat="SB", facing="unopened", raiser="")] * 60
    parts = [defending(lost=lost, raiser=seat) for seat, lost in (("UTG", 0.3), ("CO", 0.4), ("BTN", 0.5))]
    add_import([*limps, *(each for part in parts for each in part)])
    assert sentences() == [
        "Defend your big blind more, above all against the button's open and against the cutoff's open: "
        "you fold 60%, the solver 40%. Call down to K8o.",
        "Open or fold in the small blind when first in: you limp 100%, the solver 0%. Open A5o+.",
    ]
    assert [change.cost_bb_per_100 for change in found().changes] == approx([4.8, 2.4])


def test_no_decision_counts_twice_and_there_are_three_changes_at_most():
    missed = [before("AJs", "fold", "raise", 1.0)] * 20 + [before("QQ", "call", "raise", 0.6)] * 30
    add_import(defending(lost=1.0) + missed)
    first, second = found().changes
    assert (first.title, second.title) == (
        "Defend your big blind more against the button",
        "3-bet more in the big blind against the button's open",
    )
    assert [first.cost_bb_per_100, second.cost_bb_per_100] == approx([6, 1.8])
    behind = [spots_of(open_database(), PlayerQuestion(), each.key) for each in (first, second)]
    assert [(each.faults, len(each.decisions)) for each in behind] == [(60, 250), (30, 250)]
    assert not set(behind[0].decisions[:60]) & set(behind[1].decisions[:30])
    assert spots_of(open_database(), PlayerQuestion(), "preflop-open-bb-raise").faults == 50
    execute("DELETE FROM preflop_decisions WHERE cell = 'AJs'")
    add_import([each for facing in ("3-bet", "4-bet", "cold 3-bet") for each in defending(facing=facing)])
    assert len(found().changes) == 3


def test_the_wrong_hands_are_a_habit_but_opposite_habits_in_two_seats_are_two():
    def opening(cell, word, best, lost, seat):
        return [before(cell, word, best, lost, seat=seat, facing="unopened", raiser="")] * 30

    sound = opening("AA", "raise", "raise", 0, "CO") + opening("72o", "fold", "fold", 0, "CO")
    add_import(
        sound + opening("K4o", "raise", "fold", 0.5, "CO") + opening("65s", "fold", "raise", 0.4, "CO")
    )
    assert sentences() == [
        "Open different hands in the cutoff when first in: you open 50%, the solver 50%, "
        "but you misplay 50% of hands. "
        "Fold all but 66+, ATs+, KTs+, QTs+, JTs, T9s, 98s, 87s, 76s, 65s; open 65s."
    ]
    assert found().changes[0].cost_bb_per_100 == approx(2.7)
    execute("UPDATE preflop_decisions SET seat = 'BTN' WHERE cell = '65s'")
    assert [each.title for each in found().changes] == [
        "Open less in the cutoff when first in",
        "Open more on the button when first in",
    ]


def test_cheap_faults_one_way_do_not_hide_dear_ones_the_other_way():
    spot = {"seat": "CO", "facing": "unopened", "raiser": ""}
    add_import(
        [before("K4o", "raise", "fold", 0.05, **spot), before("77", "fold", "raise", 0.6, **spot)] * 30
    )
    assert [(each.cure, each.cost_bb_per_100) for each in found().changes] == [("other", approx(1.95))]


def cold_calling(seat, times):
    spot = {"seat": seat, "raiser": "UTG"}
    return times * [
        *(before(cell, "call", "fold", 0.5, **spot) for cell in ("A9o", "74s", "JTo", "44")),
        before("JJ", "call", "raise", 0.6, **spot),
        *(before(cell, "raise", "raise", **spot) for cell in ("TT", "AQo", "AJs")),
        *(before(cell, "fold", "fold", **spot) for cell in ("99", "AJo", "ATs", "KQs", "KQo")),
    ]


def test_hands_that_were_never_dealt_are_not_ruled_out():
    """Sixty other hands have come just once each, so most of the deck has not come at all."""
    spot = {"seat": "BTN", "raiser": "UTG"}
    add_import(cold_calling("BTN", 12) + [before(cell, "fold", "fold", **spot) for cell in CELL_NAMES[-60:]])
    (sentence,) = sentences()
    assert ("all but" in sentence, "Fold " in sentence) == (False, True)


def test_a_frequency_is_rounded_only_once():
    spot = {"seat": "BTN", "raiser": "UTG"}
    add_import([before("A9o", "call", "fold", 0.5, **spot), before("72o", "fold", "fold", **spot)] * 40)
    execute("UPDATE preflop_decisions SET call_chance = 0.02503, fold_chance = 0.97497")
    assert found().changes[0].detail == "You fold 50%, the solver 97%."


def test_a_change_has_the_seats_that_hold_its_cost_a_boundary_and_the_missed_raises(run, client):
    add_import(cold_calling("BTN", 12) + cold_calling("SB", 10) + cold_calling("CO", 5))
    assert sentences() == [
        "3-bet or fold outside the big blind against UTG's open, above all on the button and in the small blind: "
        "you call 38%, the solver 0%. Fold all but TT+, AJs+, AQo+; 3-bet TT+."
    ]
    key = found().changes[0].key
    page = client.get(f"/players/change?change={key}").text
    painted = dict(re.findall(r'value="(\w+)" class="(folds|calls|raises)"', page))
    assert painted == {"JJ": "raises"} | dict.fromkeys(("A9o", "74s", "JTo", "44"), "folds")
    assert ("Better: 3-bet" in words(page), "The hero" in page) == (True, False)
    assert re.findall(r"aria-current[^>]*>([^<]*)", page)[-1] == "Results and reads"
    assert "JJ 3-bet 27 27 16 bb" in " ".join(run("leaks --change", key).out.split())


def test_where_no_one_boundary_fits_the_seats_the_hands_are_classes():
    def opening(seat, *folded):
        spot = {"seat": seat, "facing": "unopened", "raiser": ""}
        return 20 * [before(cell, "fold", "raise", 0.5, **spot) for cell in folded]

    sound = [before("A9o", "fold", "fold", seat="CO", facing="unopened", raiser="")] * 20
    add_import(opening("BTN", "A5o", "A3o") + opening("CO", "76s", "65s") + sound)
    assert sentences()[0].endswith("Open offsuit aces and suited connectors more often.")


def test_a_change_never_covers_a_spot_that_is_off_the_other_way():
    def calling(raiser):
        loose = [before("J4o", "call", "fold", 0.5, raiser=raiser)] * 60
        return loose + [before("KQo", "call", "call", raiser=raiser)] * 40

    tight = [*defending(20, 0.05, raiser="SB")[::2], before("J4o", "call", "fold", 3, raiser="SB")]
    add_import(calling("UTG") + calling("HJ") + calling("CO") + tight)
    (change,) = found().changes
    assert change.sentence.endswith(
        "does not hold against the small blind's open, where you err the other way."
    )
    assert change.detail.endswith(". Not against the small blind's open.")
    assert change.cost_bb_per_100 == approx(100 * 180 * 0.5 / 1000)
    assert len(spots_of(open_database(), PlayerQuestion(), change.key).decisions) == 300
    add_import(cold_calling("BTN", 40) + cold_calling("SB", 40), 2000)
    assert [read_key(each.key).spot.seat for each in found().changes] == ["cold", "BB"]


def test_a_loss_too_unsure_for_a_grade_counts_as_one_graded_fine():
    add_import(defending(lost=0.9, floor=1.0))
    fine = [(each.cost_bb_per_100, each.interval) for each in found().changes]
    execute("UPDATE preflop_decisions SET grade = NULL, lost_bb = NULL, most_bb = 0.9 WHERE cell LIKE 'K_o'")
    assert [(each.cost_bb_per_100, each.interval) for each in found().changes] == fine
    assert fine[0][0] == approx(100 * 40 * 0.9 / 1000)


def test_a_few_hands_are_too_few_to_say_that_there_is_no_habit():
    add_import(defending(0)[::5], 40)
    assert found().coverage.without_changes == "Too few hands to tell what to change: 40 graded."


def test_a_size_is_a_habit():
    spot = {"seat": "UTG", "facing": "unopened", "raiser": ""}
    large = before("AJo", "raise", "raise", 0.4, **spot, own_ev=0.6, error="raised too big")
    add_import(
        [large] * 30
        + [before("AA", "raise", "raise", **spot)] * 10
        + [before("72o", "fold", "fold", **spot)] * 99
    )
    assert sentences() == [
        "Open smaller under the gun when first in: 75% of your opens are too big. Go smaller with offsuit broadways."
    ]


def on_the_river(wrong=40):
    return (
        [after("second pair", "fold", "call", 3)] * wrong
        + [after("air", "fold", "fold")] * 100
        + [after("top pair", "call", "call")] * 60
    )


def test_mistakes_has_the_same_habits_after_the_flop(run, monkeypatch):
    add_import(
        on_the_river() + [after("air", "call", "raise", 1, line="free to bet, after no bet or raise")] * 30
    )
    assert sentences() == [
        "Fold less against river barrels, out of position, with a pair below top pair: "
        "you fold 100%, the solver 0%. Call second pair more often.",
        "Bluff more on the river after a checked turn, out of position: "
        "with no pair you bet 0%, the solver 100%. Bet air more often.",
    ]
    monkeypatch.setattr("overfold.mistakes.totals.states_of", lambda _, flops: ["graded"] * len(flops))
    costs = " It costs about 12 bb/100.", " It costs about 3.0 bb/100."
    assert run("mistakes --json").json["patterns"] == [a + b for a, b in zip(sentences(), costs, strict=True)]


def test_withheld_grades_count_in_my_frequency_and_cannot_make_a_gap():
    add_import(on_the_river() + [after("second pair", "call", None)] * 50)
    folds = row("river-bet-vsbarrel-fold")
    assert (folds.decisions, folds.frequency, folds.verdict, sentences()) == (
        250,
        140 / 250,
        "cannot tell",
        [],
    )
    assert folds.interval[0] < folds.equilibrium
    execute("UPDATE decisions SET word = 'fold' WHERE grade IS NULL")
    assert (row(folds.key).cost_bb_per_100, row(folds.key).cost_interval[1] > 12 + 45) == (12, True)
    assert len(spots_of(open_database(), PlayerQuestion(), folds.key).decisions) == 200


def test_a_sample_is_weighted_and_picked_hands_are_left_out():
    """Calls make the pots that are graded first, so the graded hands alone would show few folds."""
    dealer = random.Random(1)
    made = [dealer.choice(["fold", "call"]) for _ in range(3000)]
    verdicts = [after("second pair", word, "call", 2 * (word == "fold")) for word in made]
    add_import(verdicts, 3000, pots=[{"fold": 6, "call": 60}[word] for word in made], graded=0.4)
    assert execute("SELECT avg(word = 'fold') FROM decisions")[0][0] < 0.2
    folds, share = row("river-bet-vsbarrel-fold"), fmean(word == "fold" for word in made)
    assert (folds.frequency, folds.cost_bb_per_100 / 200) == approx((share, share), abs=0.05)
    assert found().coverage.after_flop == "After the flop, 1,200 of 3,000 hands graded so far."
    picked = [(hand, verdicts[hand]) for hand in range(3, 3000, 7) if made[hand] == "fold"]
    graded = {hand for (hand,) in execute("SELECT hand FROM reviews")}
    picked = [(hand, each) for hand, each in picked if hand not in graded]
    with open_database().writing() as connection:
        store(connection, Dealt([], picked, {hand: 6 for hand, _ in picked}, 0), 3000)
    assert found().streets["river"].graded > 1350
    assert row(folds.key).frequency == approx(folds.frequency, abs=0.005)


@pytest.mark.parametrize(
    ("later", "verdict", "text"),
    [
        (defending(0), "cured", "Cured: in 200 later spots you fold 40%, the solver 40%; before, 80%."),
        (
            defending(30),
            "improved",
            "Improved: in 200 later spots you fold 55%, the solver 40%; before, 80%.",
        ),
        (
            defending(70),
            "still there",
            "Still there: in 200 later spots you fold 75%, the solver 40%; before, 80%.",
        ),
        (
            defending(20)[::10],
            "too early",
            "Too early to tell if it has improved: in 20 later spots you fold 50%",
        ),
        (defending(0)[:3], "too early", "Too early to tell if it has improved: 3 later spots graded."),
    ],
)
def test_a_habit_is_judged_on_the_later_hands_alone(later, verdict, text):
    add_import(defending(80))
    add_import(later)
    report = found()
    assert (len(report.changes), len(report.improved)) == ((0, 1) if verdict == "cured" else (1, 0))
    (change,) = report.changes + report.improved
    assert (change.trend.verdict, change.trend.text[: len(text)]) == (verdict, text)
    ending = {"improved": " Improving.", "still there": " Still there."}.get(verdict, "")
    assert change.brief.endswith(f"bb/100.{ending}")


def test_a_cost_that_is_hardly_known_is_given_by_its_ends():
    add_import(defending(lost=0.13))
    (change,) = found().changes
    says(change.brief, "Costs # to # bb/100.", *(round(end, 1) for end in change.interval))


def test_a_cure_stays_in_view_through_further_imports_and_older_hands_are_not_later():
    for verdicts in (defending(80), defending(0), defending(0), defending(0)[:3]):
        add_import(verdicts)
    assert [(each.trend.verdict, each.trend.later_decisions) for each in found().improved] == [("cured", 403)]
    execute("UPDATE hand_games SET played_at = iif(hand < 1000, '2031-01-01', '2029-01-01')")
    assert [each.trend for each in found().changes + found().improved] == [None]


def test_other_kinds_of_game_and_hidden_cards_do_not_count():
    add_import(defending(0))
    add_import(defending(80))
    execute("UPDATE hand_games SET cards = '' WHERE hand >= 1200")
    assert (sentences(), found().notes) == (
        [],
        ["Left out: 1,000 hands not of no-limit, or of imports that hide this player's cards."],
    )
    execute("UPDATE hand_games SET cards = 'AsKs', stakes = iif(hand < 1000, stakes, 'no-limit tournament')")
    execute("UPDATE totals SET stakes = 'no-limit tournament' WHERE day LIKE '2030-02%'")
    execute(
        "INSERT INTO games SELECT site, 'no-limit tournament', anonymous, hero_name, hero, 1000 FROM games"
    )
    assert (sentences(), found().streets["preflop"].graded) == ([], 200)
    assert found().notes == ["Left out: 1,000 hands of another kind of game. Choose the stakes to see them."]
    assert leaks(open_database(), PlayerQuestion(stakes="tournament")).changes[0].cost_bb_per_100 == approx(4)


def test_a_row_of_a_few_decisions_shows_no_cost(client):
    add_import(on_the_river()[:9])
    assert "Folds against river barrels 9 too few" in words(client.get("/players/frequencies").text)
    assert (row("river-bet-vsbarrel-fold").rate, sentences()) == ("", [])


def test_the_grid_has_the_hands_that_differ():
    add_import(defending() + [before("K9o", "call", "call")] * 20)
    detail = row_detail(open_database(), PlayerQuestion(), "preflop-open-bb-fold")
    assert {cell: tuple(vars(held).values()) for cell, held in detail.grid.items()} == {
        "K9o": (40, 0.5, 0, 10, 20, "call"),
        "K8o": (20, 1, 0, 10, 20, "call"),
        "72o": (80, 1, 1, 0, 0, None),
        "KQo": (80, 0, 0, 0, 0, None),
    }


def test_every_habit_has_a_key_and_a_title_of_its_own():
    habits = [habit for spot in set(every_spot()) for habit in habits_in(spot)]
    assert len({habit.key for habit in habits}) == len(habits)
    named = [habit for habit in habits if habit.spot.family not in ("option", "raised")]
    assert len(set(map(title_of, named))) == len(named)
    assert all(read_key(habit.key) == habit for habit in habits[:: len(habits) // 20])
    for key in ("", "preflop", "preflop-open-bb-jump", "river-free-fold", "river-bet-fold-other", "' OR 1"):
        with pytest.raises(InputError, match="is not the key"):
            read_key(key)
    tiers = [spot_of(Alike(0, "river", "facing a raise", "ip", "", group, "", "")).tier for group in GROUPS]
    assert tiers == ["strong"] * 5 + ["pair"] * 5 + ["unpaired"] * 10


def test_it_loads_no_numba():
    add_import(defending() + on_the_river())
    script = "import sys, atexit; atexit.register(lambda: print('numba' in sys.modules))\n"
    printed = subprocess.check_output(
        [sys.executable, "-c", script + "from overfold.cli import main; main(['leaks'])"], text=True
    )
    assert ("Fold less against river" in printed, printed.endswith("False\n")) == (True, True)
