import io
import random
import re
import subprocess
import sys
from collections import Counter

import numpy as np
import pytest
from phevaluator import evaluate_cards
from pytest import approx  # noqa: PT013

from overfold import InputError, Lock, Range, Spot, solve
from overfold.cards.deck import COMBO_NAMES, COMBO_NUMBERS, COMBOS, write_cards
from overfold.cards.grid import CELL_OF
from overfold.store.attempts import Attempt, load_attempts
from overfold.store.opening import open_database
from overfold.strategy.grading import judge
from overfold.strategy.node import Node
from overfold.strategy.painting import judge_line
from overfold.strategy.scale import REAL_HAND_ACCURACY, RIGHT
from overfold.survey.catalogue import catalogue
from overfold.trainer import dealing
from overfold.trainer.dealing import Kind
from overfold.trainer.drill import by_need
from overfold.trainer.leaks import find_leaks
from overfold.trainer.reports import report_range
from overfold.trainer.runs import Run
from overfold.trainer.settings import DrillQuestion
from overfold.trainer.table import Table, draw
from tests.oracle import split
from tests.store.attempts import save_attempt
from tests.trainer.spots import spot

TOY = Spot("Ks9h5d2c7h", "AA,43s,J3s,T3s", "QQ,99,T8o", pot=100, stack=100, sizes={"river": {"bet": "100%"}})


def train(run, monkeypatch, answers, options):
    monkeypatch.setattr(sys, "stdin", io.StringIO(answers))
    return run(f"train {options}")


def test_grades_follow_the_ev_lost():
    faced = solve(TOY, target=1e-4).root.follow("allin")
    queens, nines = COMBO_NUMBERS["QsQh"], COMBO_NUMBERS["9s9d"]
    assert [judge(faced, queens, action).grade in RIGHT for action in (0, 1)] == [True, True]
    folded = judge(faced, nines, 0)
    assert (folded.grade, folded.ev_loss, folded.standing) == ("blunder", approx(200, abs=0.01), 0)
    assert judge_line(faced, 1 - faced.strategy[0].round()).ev_loss == approx(0, abs=0.01)
    assert judge_line(faced, 0 * faced.strategy[0]).ev_loss == approx(
        faced.mean(1, faced.action_evs.max(axis=0)), abs=0.1
    )


@pytest.mark.parametrize("street", ["flop", "turn", "river"])
@pytest.mark.parametrize("position", ["oop", "ip"])
def test_spots_are_of_the_kind_asked_for(street, position):
    table = spot(Kind(street, position, 0.5), random.Random(1))
    here = table.cursor
    assert (table.street, table.hero, table.hero_acts) == (street, position == "ip", True)
    assert dealing.faced_size(here) == approx(0.5, abs=0.01)
    assert len({*table.board, *COMBOS[list(table.hands)].ravel()}) == len(table.board) + 4
    assert spot(Kind(street, position, 0.5), random.Random(1), "check").cursor.actions[0] == "check"


def test_the_best_painting_of_whole_cells_loses_nothing():
    position = spot(Kind("flop", "ip", 0.75), random.Random(4)).cursor
    evs = position.action_evs[1:]  # A hand that mostly folds is taken to call.
    gain = np.where(position.strategy[0] < 0.5, evs.max(axis=0), evs[0]) * position.dealt[1]
    painted = (np.bincount(CELL_OF, gain) > 0)[CELL_OF].astype(float)
    assert judge_line(position, painted).ev_loss == 0 < judge_line(position, 1 - painted).ev_loss


def test_hands_are_dealt_as_they_arrive():
    faced = solve(TOY, target=1e-4).root.follow("allin")
    dealer, table = random.Random(1), Table(faced, ("OOP", "IP"), 1)
    hands = [table.dealt(dealer).hands for _ in range(3000)]
    aces = [COMBO_NUMBERS[name] for name in TOY.oop_range if name[0] == "A"]
    assert sum(theirs in aces for theirs, _ in hands) / 3000 == approx(
        faced.dealt[0][aces].sum() / faced.dealt[0].sum(), abs=0.03
    )


def test_a_hand_played_on_reaches_its_end_with_every_chip_counted():
    run = Run(open_database(), DrillQuestion(seed="5", street="flop", count="3"))
    while not run.over:
        chips = run.question.cursor.pot + run.question.behind(0) + run.question.behind(1)
        while run.waiting:
            run.answer("c")
            run.play_on()
        table = run.question
        assert table.cursor.pot + table.behind(0) + table.behind(1) == approx(chips)
        assert len(table.board) == 5
        mine, theirs = (
            evaluate_cards(*split(COMBO_NAMES[table.hands[each]] + write_cards(table.board)))
            for each in (table.hero, 1 - table.hero)
        )
        verb, pot = re.match(r"You (\w+) a pot of ([\d.]+)", table.ending).groups()
        assert (verb, float(pot)) == (
            ("split", "lose", "win")[np.sign(mine - theirs)],
            approx(table.cursor.pot, abs=0.01),
        )
        run.advance()
    assert load_attempts(open_database()) == run.attempts


def test_missed_kinds_come_back_more_often():
    dealer, past = random.Random(1), [("a", "mistake")] * 5 + [("b", "best")] * 5
    firsts = Counter(by_need("abc", past, dealer)[0] for _ in range(7000))
    assert [firsts[kind] for kind in "abc"] == approx([5000, 1000, 1000], abs=150)


@pytest.fixture(scope="module")
def decisions():
    """Real spots from every street, position and size."""
    dealer = random.Random(0)
    kinds = [
        Kind(street, position, size)
        for street in ("flop", "turn", "river")
        for position in ("oop", "ip")
        for size in catalogue().sizes
        if (street, size) != ("flop", 0.5)
    ]
    return [(kind, spot(kind, dealer).cursor) for kind in kinds for _ in range(2)]


def simulate(decisions, seed, shift):
    """300 decisions at equilibrium, but for ``shift(size)`` more defence, taken evenly from the other hands."""
    player, attempts = random.Random(seed), []
    for step in range(300):
        kind, position = player.choice(decisions)
        combo = player.choices(range(1326), cum_weights=position.dealt[position.node.player].cumsum())[0]
        strategy, folds, extra = position.strategy[:, combo], position.frequencies[0], shift(kind.size)
        answer = position.node.actions[draw(player, strategy)].word
        if answer == "fold" and player.random() < extra / folds:
            answer = "call"
        elif answer != "fold" and player.random() < -extra / (1 - folds):
            answer = "fold"
        chances = {"passive_chance": strategy[0], "raise_chance": strategy[2:].sum()}
        attempts.append(Attempt("", step, "", "defend", "defend", "", answer, "", **vars(kind), **chances))
    return [leak.pattern for leak in find_leaks(attempts)]


def test_equilibrium_is_seldom_told_of_a_leak(decisions):
    assert sum(bool(simulate(decisions, seed, lambda _: 0)) for seed in range(100)) <= 5


@pytest.mark.parametrize(
    ("shift", "pattern"),
    [
        (lambda size: 0.2 * (size > 0.6), "You call too much against large bets"),
        (lambda size: -0.2 * (size < 0.6), "You fold too much to small bets"),
    ],
)
def test_a_leak_of_twenty_points_is_named(decisions, shift, pattern):
    """Some are told it without the size, as it also holds of all their answers together."""
    told = [first for seed in range(100) for first in simulate(decisions, seed, shift)[:1]]
    assert told.count(pattern) >= 80
    assert sum(map(pattern.startswith, told)) >= 95


def test_too_few_bluffs_are_named_only_with_enough_answers():
    def never_bluffs(count):
        return [
            Attempt("", step, "", "bet", "bet", "", "check", "", equity=0.1, passive_chance=step % 3 / 2)
            for step in range(count)
        ]

    assert find_leaks(never_bluffs(12)) == []
    assert [(leak.pattern, leak.drill) for leak in find_leaks(never_bluffs(60))] == [
        ("You bluff too little", {"drill": "bet"})
    ]


def test_a_seed_repeats_a_run_from_a_pipe(run, monkeypatch, tmp_path):
    for answers in ("f\n" * 4, "CALL\r\nr\n\nc\nc\n"):
        assert train(run, monkeypatch, answers, "--count 4 --seed 9 --json").json["attempts"] == 4
    spots = [attempt.spot for attempt in load_attempts(open_database())]
    assert spots[:4] == spots[4:]
    assert "Answers" in train(run, monkeypatch, "b\nx\n", "--drill bet --street flop --sizes 33%").out
    assert train(run, monkeypatch, "50\n33%\n", "--drill numbers --json").json["attempts"] == 2
    assert train(run, monkeypatch, "maybe\n", "--street flop").code == 2
    assert "surveyed" in train(run, monkeypatch, "", "--street flop --sizes 300%").err
    assert run("progress --json --csv", tmp_path / "a.csv").json["attempts"] == 12
    assert len((tmp_path / "a.csv").read_text().splitlines()) == 13


def test_a_saved_solution_can_be_drilled(run, monkeypatch, tmp_path):
    solve(TOY, target=0.001).save(tmp_path / "toy.ofs")
    assert train(run, monkeypatch, "c\n" * 3, f"--solution {tmp_path}/toy.ofs --json").json["attempts"] == 3
    assert {attempt.spot[-10:] for attempt in load_attempts(open_database())} == {TOY.board}
    assert (
        "no such decision" in train(run, monkeypatch, "", f"--solution {tmp_path}/toy.ofs --street turn").err
    )


def test_a_killed_terminal_loses_nothing_while_the_page_trains_too(client):
    command = [sys.executable, "-u", "-m", "overfold", "train", "--drill", "numbers"]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as terminal:
        terminal.stdin.write("50\n50\n")
        terminal.stdin.flush()
        assert any(line.startswith("3 of 20") for line in terminal.stdout)
        page = client.get("/train?drill=numbers")
        for _ in range(2):  # A double click.
            client.post(f"/train/{page.url.params['run']}", json={"step": 1, "do": "answer", "value": "50"})
        terminal.kill()
    assert "you said" in client.get(page.url).text
    assert client.get("/api/v1/progress").json()["attempts"] == 3


def test_a_damaged_database_is_refused_before_a_question_is_asked(run, monkeypatch, client, home):
    home.mkdir()
    (home / "overfold.db").write_bytes(b"not a database" * 99)
    outcome = train(run, monkeypatch, "50\n", "--drill numbers")
    assert (outcome.code, outcome.out) == (2, "")
    assert "is damaged" in client.get("/train").text
    assert (home / "overfold.db").read_bytes() == b"not a database" * 99


def test_a_run_lists_its_answers_and_adds_them_up(run, monkeypatch, client):
    answers = ["f", "c", "r"] * 4
    document = train(run, monkeypatch, "\n".join(answers), "--street flop --count 12 --seed 7 --json").json
    body = {"settings": {"street": "flop", "count": "12", "seed": "7"}, "answers": answers}
    assert client.post("/api/v1/train", json=body).json()["answers"] == document["answers"]
    right, lost, defends = [], [], []
    for key, each in zip(answers, document["answers"], strict=True):
        evs = {option["action"]: option["ev"] for option in each["options"]}
        loss = max(evs.values()) - evs[each["action"]]
        assert (each["action"][0], len(each["board"])) == (key, 6)
        right.append(loss <= each["noise_floor"])
        lost.append(0 if right[-1] else loss / each["pot"])
        defends.append(1 - each["options"][0]["frequency"])
    row = document["rows"][0]
    assert (document["right"], document["ev_loss"]) == approx((np.mean(right), np.mean(lost)))
    assert (row["defended"], row["equilibrium_defends"]) == approx((2 / 3, np.mean(defends)))
    (stretch,) = document["history"]
    assert (stretch["right"], stretch["ev_loss"]) == approx((np.mean(right[2:]), np.mean(lost[2:])))


def test_a_locked_solution_says_what_it_is_and_a_rough_one_is_refused(run, monkeypatch, tmp_path):
    solve(TOY, locks=[Lock("allin", "fold", 0.9)], target=1e-4).save(tmp_path / "locked.ofs")
    outcome = train(
        run, monkeypatch, "x\n" * 3, f"--drill bet --position oop --solution {tmp_path}/locked.ofs"
    )
    assert "has locks, so it is not equilibrium" in outcome.out
    assert {attempt.passive_chance for attempt in load_attempts(open_database())} == {None}
    solve(TOY, max_iterations=1).save(tmp_path / "rough.ofs")
    assert "too rough" in train(run, monkeypatch, "c\n", f"--solution {tmp_path}/rough.ofs").err


def test_a_painted_line_by_plain_sums():
    faced = solve(TOY, target=1e-4).root.follow("allin")
    share = {
        name: sum(faced.dealt[1, COMBO_NUMBERS[hand]] for hand in Range(name)) for name in ("QQ", "99", "T8o")
    }
    total = sum(share.values())
    verdict = judge_line(faced, np.isin(range(1326), [COMBO_NUMBERS[hand] for hand in Range("T8o")]) * 1.0)
    assert (verdict.defended, verdict.mdf) == approx((share["T8o"] / total, 0.5))
    # Nines beat everything; queens and ten high are each on one side of the line or on it.
    evs = {
        name: faced.action_evs[1, COMBO_NUMBERS[next(iter(Range(name).without(TOY.board)))]] for name in share
    }
    assert verdict.too_tight == approx((share["99"] + share["QQ"] * (evs["QQ"] > 2)) / total)
    assert verdict.too_loose == approx(share["T8o"] * (evs["T8o"] < -2) / total)
    assert f"{verdict.too_tight:.0%} is folded" in verdict.summary
    assert verdict.solver_defends == approx(faced.dealt[1] @ faced.strategy[1] / total)


def test_the_chosen_sizes_hold_in_playing_on_and_become_surveyed_ones_on_the_flop():
    run = Run(
        open_database(),
        DrillQuestion(seed="1", drill="bet", street="flop", position="ip", sizes="60%", count="1"),
    )
    assert list(run.question.cursor.sizes.values()) == approx([0.5], abs=0.01)
    run.answer("x")
    run.play_on()
    start = run.question.cursor
    while start.parent:
        start = start.parent
    assert (run.question.street, list(start.sizes.values())) == ("turn", approx([0.6], abs=0.01))


def test_a_choice_of_sizes_counts_under_one_that_the_answer_does_not_choose(run, monkeypatch):
    for answer in "13":
        document = train(
            run, monkeypatch, f"{answer}\n" * 4, "--drill bet --street river --count 4 --seed 3 --json"
        ).json
        assert sum(row["attempts"] for row in document["rows"] if row["by"] == "size") == 4
    sizes = [attempt.size for attempt in load_attempts(open_database())]
    assert sizes[:4] == sizes[4:]


@pytest.mark.parametrize("answer", ["150%", "-5%"])
def test_an_impossible_share_is_not_saved(answer):
    run = next(
        run
        for seed in "123456"
        if not (run := Run(open_database(), DrillQuestion(drill="numbers", seed=seed))).question.in_chips
    )
    with pytest.raises(InputError, match="from 0% to 100%"):
        run.answer(answer)
    assert (run.waiting, load_attempts(open_database())) == (True, [])


def test_a_run_reports_only_leaks_of_its_own_drill(run, monkeypatch):
    for step in range(60):
        save_attempt(
            open_database(),
            Attempt("a", step, "", "bet", "bet", "", "check", "", equity=0.1, passive_chance=step % 3 / 2),
        )
    assert train(run, monkeypatch, "50\n", "--drill numbers --json").json["leaks"] == []
    (leak,) = train(run, monkeypatch, "", "--drill bet --street flop --json").json["leaks"]
    assert (leak["yours"], leak["equilibrium"]) == (0, approx(0.5))
    assert (
        "0% of the time, over 60 hands in all your runs. With the same hands, equilibrium does 50%"
        in leak["evidence"]
    )


def test_what_the_whole_range_does_in_the_toy_game():
    start = solve(TOY, target=1e-4).root
    defending = Table(start.follow("allin"), ("OOP", "IP"), 1)
    assert report_range(defending).defends == approx(Node(defending.cursor).frequencies["call"])
    (size,) = report_range(Table(start, ("OOP", "IP"), 0)).bluffs
    assert (size.bet, size.formula, size.solver) == approx(
        (100, 1 / 3, Node(defending.cursor).gap.bluff_share)
    )


def test_folding_the_close_hands_too_is_called_out():
    cursor = catalogue().find(defender="ip", size=0.33)[1].start().follow("bet 33%")
    verdict = judge_line(cursor, np.zeros(1326), REAL_HAND_ACCURACY)
    rest = float(re.search(r"defend (\d+)% less", verdict.summary)[1]) / 100
    assert verdict.too_tight + rest == approx(1 - cursor.frequencies[0], abs=0.006)
