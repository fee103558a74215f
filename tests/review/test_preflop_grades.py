"""Grades before the flop, in a review and in bulk."""

import random
import re
import time

import pytest
from pytest import approx  # noqa: PT013

from overfold import PreflopTable, Range, range_equity, solve_table
from overfold.cards.deck import COMBO_NAMES
from overfold.cards.grid import CELL_COMBOS, CELL_NAMES, CELL_OF
from overfold.cards.range_writer import write_range
from overfold.mistakes.preflop import due_hands, grade_preflop
from overfold.mistakes.whole_hand import BeforeFlop
from overfold.players.scope import PlayerQuestion, select_player
from overfold.preflop.grading import SolvedDecision
from overfold.preflop.shipped import shipped_tables
from overfold.review.finding import imported_hand, pasted_hand
from overfold.review.preflop.judging import solved_decision
from overfold.review.prizes import give_prizes
from overfold.store import preflop as store
from overfold.store.opening import open_database
from overfold.store.played import Played
from overfold.strategy.grading import OFTEN
from overfold.strategy.scale import COSTLY, RIGHT
from tests.reading import says, words
from tests.review.before_flop import played, written

HERO = PlayerQuestion()


def decisions(line, hero, *arguments, **options):
    return BeforeFlop(open_database(), played(line, hero, *arguments, **options), hero, solve=True).decisions


def evs(decision):
    return {option.action.split()[0]: option.ev for option in decision.options}


def imported(run, tmp_path, texts):
    (tmp_path / "hands.txt").write_text("\n\n".join(texts))
    assert run("import --json", tmp_path / "hands.txt").json["imported"] == len(texts)
    return open_database()


def verdicts(database):
    with database.reading() as connection:
        return [each for _, each in store.verdicts_in(Played(connection, select_player(connection, HERO)))]


def test_calling_a_shove_is_worth_its_equity_against_the_shoving_range():
    hand = played("allin", "BB", "Ah7d", (10, 10))
    shoves = solved_decision(open_database(), hand, 1).ranges[1].round(3).astype(float)
    equity = range_equity(Range("Ah7d"), Range(write_range(shoves[CELL_OF]))).equity[0]
    (decision,) = BeforeFlop(open_database(), hand, "BB", solve=True).decisions
    assert decision.ev_loss_bb == approx(20 * equity - 9, abs=0.01)
    assert (decision.street, decision.grade in COSTLY, decision.error) == ("preflop", True, "folded too much")
    assert decision.headline.endswith(f"fold loses {decision.ev_loss_bb:.1f} bb")
    assert f"A call needs 45%, and A7o has {equity:.0%} against that range." in decision.why


def test_a_small_tree_agrees_with_the_whole_table():
    whole = shipped_tables()["heads-up"].solution.node("raise 2.5").play
    part = solved_decision(open_database(), played("2.5", "BB", "Ah7d", (100, 100)), 1).play
    assert part.actions == whole.actions
    losses = whole.evs.max(axis=0) - whole.evs
    assert (losses[part.evs.argmax(axis=0), range(169)] < whole.noise_floor).all()


def test_the_size_the_rake_and_the_ante_are_the_hands_own():
    def call(size, **options):
        return evs(decisions(f"{size} call", "BB", "Qh7d", (100, 100), **options)[0])["call"]

    assert call(2) > call(2.5) + 0.1 > call(3.5) + 0.3
    assert call(2.5, rake=0.1) < call(2.5) - 0.1
    assert call(2.5, ante=0.2) > call(2.5) + 0.1


def test_an_odd_size_of_ones_own_is_valued_beside_the_usual_one():
    (decision,) = decisions("allin", "BTN", "7h2d", (100, 100))
    assert list(decision.labels.values()) == ["fold", "limp", "raise to 2.5 bb", "all-in for 100 bb"]
    assert decision.grade == "blunder"


def test_a_limper_has_a_measured_range_and_the_review_says_so():
    (decision,) = decisions("call fold call", "BB", "AhAd", (100, 100, 100))
    assert decision.error == "missed a raise"
    raises = sum(each.frequency for each in decision.options if each.action != "check")
    says(decision.why, "The solver raises AA # of the time.", raises)
    assert re.fullmatch(r"BTN's range is .+: the solver does not play this way\.", decision.doubt)
    assert decision.opponent.seat == "BTN"
    assert decision.solved_as.endswith("BTN limps")


@pytest.mark.parametrize(
    "line", ["", "fold, fold, fold, raise 2.5, fold", "raise 2.5, fold, fold, raise 7.5, fold, fold"]
)
def test_the_reason_lists_just_the_like_hands_that_the_grades_bear_out(line):
    node = shipped_tables()["6max"].solution.node(line)
    decision = SolvedDecision(node.table, node.moment, node.ranges, node.play)
    for cell in random.Random(1).sample(range(169), 40):
        why, name = decision.verdict(cell, 0).why, CELL_NAMES[cell]
        said = {"must": "must play." in why and "All the" in why, "marginal": False}
        for hands, word in re.findall(r"[,;] ([2-9TJQKA][^;.]*?) (?:(?:is|are) )?(must|marginal)", why):
            said[word] = bool(Range(hands).array[cell == CELL_OF].all())
        right = [decision.grade(cell, action) in RIGHT for action in range(len(node.actions))]
        is_marginal = right[0] and any(right[1:]) and node.play.frequencies[0, cell] <= 1 - OFTEN
        assert (said["must"], said["marginal"]) == (not right[0], is_marginal), (name, why)
        assert "must fold" not in why or not any(right[1:])
    shares = map(int, re.findall(r"(\d+)%", why))
    assert sum(shares) == approx(100 * (1 - node.frequencies["fold"]), abs=1.5)


def test_a_fold_that_the_pool_makes_right_depends_on_the_range(run, tmp_path):
    never_opens = [written("", "BB", "Ah7d", (100, 100), number=number) for number in range(2, 900)]
    opens = [written("2.5", "BB", "Ah7d", (100, 100), number=number) for number in range(900, 935)]
    assert not decisions("2.5", "BB", "Kh9d", (100, 100))[0].depends_on_range
    imported(run, tmp_path, never_opens + opens)
    (decision,) = decisions("2.5", "BB", "Kh9d", (100, 100))
    assert (decision.depends_on_range, decision.ev_loss_range_bb) == (True, (0, decision.ev_loss_bb))
    assert decision.headline.endswith("but next to nothing against this pool")


def test_the_shortcut_and_the_stored_grades_agree_with_a_review(run, tmp_path, monkeypatch):
    dealer, held = random.Random(2), ["AhAd", "7h2d", "Kh9s", "6h5h", "Jh5d", "Th7h"]
    texts = [
        written(
            f"{size} {dealer.choice(['fold', 'call', '9'])}", "BB", cards, (90, 140), number=100 * size + at
        )
        for size in (2, 3)
        for at, cards in enumerate(held)
    ]
    database = imported(run, tmp_path, texts)
    assert run("review --all --street preflop --json").json["reviewed"] == 12
    numbers = [re.search(r"#(\d+)", text)[1] for text in texts]
    for number, stored in zip(numbers, verdicts(database), strict=True):
        (shown,) = BeforeFlop(database, imported_hand(database, number), "BB", solve=True).decisions
        assert (stored.lost_bb, stored.grade in RIGHT) == (approx(shown.ev_loss_bb), shown.grade in RIGHT)
        assert (stored.seat, stored.facing, stored.raiser, stored.word) == ("BB", "open", "BTN", shown.action)
        assert stored.fold_chance + stored.call_chance + stored.raise_chance == approx(1, abs=1e-4)
    assert 0 < sum(each.grade in COSTLY for each in verdicts(database)) < 12

    monkeypatch.setattr("overfold.review.preflop.kept.solve_spot", None)  # Nothing is solved twice.
    assert run("review --all --street preflop --json").json["reviewed"] == 0
    run("import --again")
    assert (len(due_hands(database, HERO)), verdicts(database)) == (12, [])
    assert grade_preflop(database, HERO) == (12, {})
    run("imports --remove 1")
    with database.reading() as connection:
        assert not connection.execute("SELECT * FROM preflop_decisions").fetchall()


def test_grades_are_due_again_when_the_rake_shows(run, tmp_path):
    database = imported(run, tmp_path, [written("2.5", "BB", "Qh7d", (100, 100), number=n) for n in range(4)])
    grade_preflop(database, HERO)
    before = verdicts(database)[0].call_ev
    imported(run, tmp_path, [written("2.5 call", "BB", "Qh7d", (100, 100), number=9, rake=0.1)])
    assert len(due_hands(database, HERO)) == 5
    grade_preflop(database, HERO)
    assert verdicts(database)[0].call_ev < before - 0.1


def test_a_fault_or_a_stop_leaves_the_hand_due(run, tmp_path, monkeypatch):
    database = imported(run, tmp_path, [written("allin", "BB", "Qh7d", (10, 10))])
    assert grade_preflop(database, HERO, stop=lambda: True) == (0, {})
    monkeypatch.setattr("overfold.review.preflop.kept.solve_spot", lambda *_: 1 / 0)
    done = run("review --all --street preflop --json").json
    assert (done["reviewed"], done["left"], len(done["failed"])) == (0, 1, 1)


def test_one_process_grades_at_a_time(run, tmp_path):
    database, said = imported(run, tmp_path, [written("allin", "BB", "Qh7d", (10, 10))]), []
    with store.grading_lock(database):
        waited = grade_preflop(
            database, HERO, progress=lambda _, text: said.append(text), stop=lambda: bool(said)
        )
    assert (waited.graded, said[0].split()[0], grade_preflop(database, HERO).graded) == (0, "Waiting", 1)


def test_a_command_starts_the_grading_after_an_import(run, tmp_path, monkeypatch):
    started = []
    monkeypatch.delenv("OVERFOLD_NO_GRADE")
    monkeypatch.setattr(
        "overfold.mistakes.after_import.subprocess.Popen", lambda words, **_: started.append(words)
    )
    monkeypatch.setattr("overfold.cli.review.give_way", lambda: None)
    database = imported(run, tmp_path, [written("allin", "BB", "Qh7d", (10, 10))])
    run("import --again --no-grade")
    (words_given,) = started
    assert run(" ".join(words_given[4:])).code == 0
    assert len(verdicts(database)) == 1


def test_the_app_grades_after_an_import_and_shows_it_without_solving(client, monkeypatch):
    monkeypatch.delenv("OVERFOLD_NO_GRADE")
    client.put("/api/v1/imports/a?name=a.txt", content=written("allin", "BB", "AhAd", (10, 10)))
    number = client.post("/api/v1/imports/a", json={}).json()["id"]
    for _ in range(2400):
        if client.get(f"/api/v1/jobs/{number + 1}").json().get("state") in ("done", "failed"):
            break
        time.sleep(0.1)
    (verdict,) = verdicts(open_database())
    page = words(client.get("/review?hand=1").text)
    assert verdict.headline in page
    assert "Solve and grade" not in page


def test_a_short_stack_plays_as_the_all_in_or_fold_table_does():
    exact = solve_table(PreflopTable([4, 4], all_in_or_fold=True)).node().play
    found = solved_decision(open_database(), played("allin", "BTN", "Qh7d", (4, 4)), 0).play
    assert found.evs[-1] == approx(exact.evs[-1], abs=0.12)


@pytest.mark.parametrize(
    ("line", "hero", "stacks"),
    [("call", "BTN", (20, 0.7)), ("20 call", "BB", (10, 100)), ("fold 30", "BB", (100, 12, 100))],
)
def test_a_blind_that_is_nearly_all_in_and_a_raise_that_covers_are_graded(line, hero, stacks):
    assert [bool(each.grade) for each in decisions(line, hero, "Qh7d", stacks)] == [True]


def test_prizes_that_come_during_the_grading_leave_the_hand_due(run, tmp_path, monkeypatch):
    text = (
        written("allin", "BB", "Qh7d", (10, 10))
        .replace("$", "")
        .replace(
            "  Hold'em No Limit (0.50/1.00 USD)", " Tournament #7, 1+0 Hold'em No Limit - Level I (0.50/1)"
        )
    )
    database = imported(run, tmp_path, [text])

    def answer(share, _):
        if share:
            give_prizes(database, imported_hand(database, "1"), "10", whole_field=True)

    assert grade_preflop(database, HERO, progress=answer).graded == 0
    assert grade_preflop(database, HERO).graded == 1


def test_a_large_loss_within_the_floor_is_not_called_fine():
    hand = played("2.5 11", "BTN", "7h2d", (100, 100))
    decision = solved_decision(open_database(), hand, 2)
    losses = [decision.loss(cell, 1) for cell in range(169)]
    cell = next(each for each, loss in enumerate(losses) if 0.6 < loss < decision.play.noise_floor)
    cards = COMBO_NAMES[CELL_COMBOS[CELL_NAMES[cell]][0]]
    text = written("2.5 11 call", "BTN", cards, (100, 100))
    shown = BeforeFlop(open_database(), pasted_hand(text), "BTN", solve=True).decisions[-1]
    assert (shown.grade, shown.ev_loss_bb, shown.ev_loss_range_bb) == (None, None, (0, approx(losses[cell])))
    assert shown.headline.startswith("Cannot tell: call seems to lose")


def test_a_large_open_is_set_beside_the_usual_one():
    (decision,) = decisions("3.5", "BTN", "AhKd", (100, 100))
    assert list(decision.labels.values())[2:] == ["raise to 2.5 bb", "raise to 3.5 bb"]
    assert decision.options[2].ev == decision.options[3].ev > decision.options[1].ev
    assert decision.grade == "best"
