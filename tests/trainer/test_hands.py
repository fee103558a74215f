import io
import random
import re
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from overfold import InputError
from overfold.cards.deck import COMBO_NUMBERS, read_board, write_cards
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.strength import mask_of, score
from overfold.exploit.leads import leads_on
from overfold.exploit.reads import all_checked
from overfold.game.spot import read_spot
from overfold.preflop import cache
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.table import PreflopTable
from overfold.review.finding import pasted_hand
from overfold.review.rake import rake_for
from overfold.store.opening import open_database
from overfold.store.runs import load_runs
from overfold.strategy.scale import RIGHT
from overfold.theory.bet import Rake
from overfold.trainer.hands.ending import settled
from overfold.trainer.hands.histories import as_phh
from overfold.trainer.hands.playing import MULTIWAY
from overfold.trainer.hands.showdown import hand_in_words
from overfold.trainer.reports import report_run
from overfold.trainer.resuming import resume
from overfold.trainer.runs import Run
from overfold.trainer.settings import DrillQuestion
from tests.reading import says, words
from tests.trainer.hands import check_chips, following, hand_pattern, play_out
from tests.trainer.test_against import import_pool

UNEVEN = PreflopTable([6, 14, 3, 9], ante=0.25, rake=Rake(0.05, cap=1), all_in_or_fold=True)
NARROW = PreflopTable(
    [9, 12], rake=Rake(0.05, cap=0.5), choices={"": ["raise 3"], "raise 3": ["fold", "call"]}
)
"""Its flops are so shallow that they solve in a moment."""


def kept(table):
    return cache.name_of(cache.solved(table, progress=lambda *_: None, stop=lambda: False))


def start(**settings):
    return Run(open_database(), DrillQuestion(**{"drill": "hand", "seed": "1"} | settings))


def first_decisions(count, **settings):
    run, hands = start(count=str(count), **settings), []
    while not run.over:
        hands.append(run.question)
        run.advance()
    return hands


def test_chips_go_by_the_book_with_side_pots_antes_and_rake():
    run = start(table=kept(UNEVEN), count="60")
    records = [hand.record for hand in play_out(run, lambda _: "c")]
    assert {1, 2} <= {check_chips(record)[0] for record in records}
    for record in records:
        if not record.ending.unplayed:
            real = pasted_hand(as_phh(record))
            assert [move.word for move in real.moves] == [move.word for move in record.moves]
            assert rake_for(run.database, real) == UNEVEN.rake
            assert (real.hand.board, real.hand.cards[record.seat]) == (record.board, record.cards)


def test_a_split_and_a_side_pot_in_words():
    table = PreflopTable([10, 30, 30], rake=Rake(0.1, cap=7))
    state = table.start.bet_or_raise_to(10).bet_or_raise_to(30).check_or_call()
    combos = [COMBO_NUMBERS[each] for each in ("KdQd", "KcQc", "AsAh")]
    ending = settled(table, state, 0, combos, read_board("Ks9h5d2c7h"))
    assert ending.stacks == (18, 18, 27)
    assert ending.headline == "You lose 12 bb"
    assert ending.detail == (
        "BTN has a pair of aces; you have a pair of kings; BB has a pair of kings. "
        "You take 18 bb, BB takes 18 bb and BTN takes 27 bb, after 7 bb of rake."
    )


@pytest.mark.parametrize(
    ("board", "yours", "theirs", "text"),
    [
        (
            "9c9dJh7s2c",
            "Ks4d",
            "Jc3d",
            "BTN has a pair of jacks, with the board's nines; you have only the "
            "board's pair, with a king kicker.",
        ),
        (
            "9c9dJhJs7c",
            "3s3d",
            "Ac4d",
            "BTN has only the board's two pair, with an ace kicker; you have only the board.",
        ),
        ("Ks9h5d2c7h", "AsQd", "AcJd", "You have ace-queen high; BTN has ace-jack high."),
        (
            "Ks9h5d2c7h",
            "KcTd",
            "KdQd",
            "BTN has a pair of kings; you have a pair of kings, and a worse kicker.",
        ),
        ("Ah2h3h9c4d", "Kd5s", "Th8h", "BTN has a flush; you have a straight to the five."),
    ],
)
def test_a_showdown_in_words(board, yours, theirs, text):
    table = PreflopTable([10, 10])
    state, combos = (
        table.start.bet_or_raise_to(10).check_or_call(),
        [COMBO_NUMBERS[yours], COMBO_NUMBERS[theirs]],
    )
    assert settled(table, state, 0, combos, read_board(board)).detail.startswith(text)


def test_the_rounded_pot_rake_and_win_add_up():
    table = PreflopTable([50, 50, 50], rake=Rake(0.05))
    flop = table.start.bet_or_raise_to(2.5).fold().check_or_call().next_street()
    combos = [COMBO_NUMBERS[each] for each in ("KdQd", "KcQc", "AsAh")]
    ending = settled(table, flop.bet_or_raise_to(2).fold(), 1, combos, read_board("Ks9h5d"))
    won, pot, rake = map(float, re.findall(r"([\d.]+) bb", f"{ending.headline} {ending.detail}"))
    assert (pot, rake) == (5.5, pytest.approx(0.275, abs=0.0051))
    assert won == pytest.approx(pot - rake - 2.5)


def test_no_hand_is_given_what_lies_on_the_board():
    dealer = random.Random(1)
    for deck in (range(52), range(20), range(0, 52, 2)):  # The small ones pair and flush often.
        for _ in range(500):
            cards = tuple(dealer.sample(deck, 9))
            said = hand_in_words(cards[:2], cards[2:7], [score(mask_of(cards[2:]))])
            assert re.match(hand_pattern(write_cards(cards[:2]), write_cards(cards[2:7])), said)


def test_a_hand_without_a_grade_is_saved_and_reported_even_as_the_first(client, monkeypatch):
    run = start(table="bubble", count="2")
    monkeypatch.setattr("overfold.trainer.hands.grading.gradable", lambda _: np.zeros(169, bool))
    run.answer("f")
    run = resume(run.database, run.id)
    run.play_on()
    run.advance()
    assert [(row.hand, row.grades) for row in report_run(run).hands] == [(1, [None])]
    run.finish()
    page = words(client.get(f"/train?run={run.id}").text)
    says(page, "Whole hands · The bubble: 4 left, 3 paid Change the drill…No decision has a grade")
    assert "Preflop 1 0 0 Nothing" in page
    assert "Replay" in page


def test_a_report_with_prizes_gives_the_loss_in_prize_money(client):
    run = start(table="bubble", count="8")
    lost = sum(each.ev_loss for hand in play_out(run, lambda _: "c") for each in hand.record.decisions)
    said = re.search(
        r"Preflop 8 \d \d ([\d.]+) in prize money", words(client.get(f"/train?run={run.id}").text)
    )
    assert (float(said[1]), 0.1 < lost < 100) == (float(f"{lost:.2g}"), True)


def test_a_seed_repeats_its_deals_whatever_is_answered_and_a_deal_comes_again():
    def dealt(answer, **settings):
        run = start(table="heads-up-10", **settings)
        return [(hand.deal, hand.hero, hand.record.deal) for hand in play_out(run, lambda _: answer)]

    folding = dealt("f", count="12")
    assert folding == dealt("c", count="12") != dealt("f", count="12", seed="2")
    assert dealt("c", deal=folding[6][2], seed="") == [folding[6]]


def test_seats_come_in_turn_and_obvious_folds_are_skipped():
    hands = first_decisions(120, skip_folds=True)
    assert [hand.record.seat for hand in hands[:7]] == ["BB", "SB", "BTN", "CO", "HJ", "UTG", "BB"]
    first = {CELL_NAMES[hand.deal.cell(hand.hero)] for hand in hands if hand.record.seat in ("UTG", "HJ")}
    assert not [name for name in first if name[-1] == "o" and name[0] in "98765" and name[1] in "234"]
    folds, unskipped = (
        np.mean([hand.frequencies[0] for hand in each]) for each in (hands, first_decisions(120))
    )
    assert 0.15 < folds < 0.45 < 0.6 < unskipped


def test_an_opponent_has_the_range_that_the_solution_gives_them():
    hands = [
        hand
        for hand in first_decisions(900, seat="BB", skip_folds=True)
        if hand.node.line == "fold, fold, fold, raise 2.5, fold"
    ]
    opens = shipped_tables()["6max-high-rake"].solution.node("fold, fold, fold").play.frequencies[-1]
    held = [hand.deal.cell(5) for hand in hands]
    aces = np.array([name[0] == "A" for name in CELL_NAMES])
    assert len(held) > 100
    assert opens[held].min() > 0.01
    assert aces[held].mean() == pytest.approx(np.average(aces[CELL_OF], weights=opens[CELL_OF]), abs=0.12)


def test_a_flop_of_three_stops_the_hand_and_the_next_is_dealt():
    run = start(seat="BB", count="400")
    while not (len(run.question.node.moment.entered) == 2 and run.question.node.moment.callers):
        run.advance()
    run.answer("c")
    run.play_on()
    record = run.question.record
    assert (record.ending.detail, record.ending.result, as_phh(record)) == (MULTIWAY, None, None)
    check_chips(record)
    run.advance()
    assert run.waiting


def test_a_hand_to_the_river_its_figures_its_report_and_a_restart_on_every_street():
    run = start(table=kept(NARROW), seat="BB", count="2")
    while run.waiting:
        again = resume(run.database, run.id) if run.answered else run
        assert again.question.record == run.question.record
        run.answer("c")
        run.play_on()
    record = run.question.record
    check_chips(record)
    assert len(record.board) == 10
    for before, move, after in record.steps():
        if move.street != "preflop" and (move.player, move.word) == (record.hero, "call"):
            decision = next(each for each in record.decisions if record.moves[each.step] is move)
            price, mdf = (figure.share for figure in decision.figures)
            bet, pot = before.faced, before.gathered
            assert price == pytest.approx(bet / (after.pot - min(0.05 * after.pot, 0.5)))
            assert mdf == pytest.approx(pot / (pot + bet), abs=0.015)
    flop = read_spot(record.spots[0])
    assert (flop.pot, flop.stack, flop.rake) == (6, 6, NARROW.rake)
    starts = {move.street: before for before, move, _ in reversed(list(record.steps()))}
    for spot in map(read_spot, record.spots):
        assert (spot.pot, spot.stack) == pytest.approx(
            (starts[spot.street].pot, starts[spot.street].most_matched)
        )
    report = report_run(run)
    assert [(each.street, each.hand) for each in report.answers] == [
        (each.street, 1) for each in record.decisions if each.grade
    ]
    for street, total in report.streets.items():
        assert total.ev_loss == pytest.approx(
            sum(each.ev_loss for each in report.answers if each.street == street)
        )
    assert pasted_hand(report.hands[0].history).pot == pytest.approx(
        10_000 * sum(each.amount for each in after.pots)
    )


@pytest.mark.parametrize(("who", "whose"), [("hero", "your"), ("opponent", "their")])
def test_after_a_move_that_the_solver_hardly_makes_play_goes_on_and_says_so(monkeypatch, who, whose):
    """Here that is every flop move of one player."""
    seat = {"hero": "BB", "opponent": "BTN"}[who]
    is_rare = property(lambda each: (str(each.move.street), each.move.player) == ("flop", seat))
    monkeypatch.setattr("overfold.review.following.Followed.rare", is_rare)
    (hand,) = play_out(start(table=kept(NARROW), seat="BB", count="1"), lambda _: "c")
    check_chips(hand.record)
    _, first, *later = hand.record.decisions
    assert first.grade
    assert not any("guess" in each for each in first.notes)
    assert any(each.grade for each in later) == (who == "hero")
    for each in later:
        assert each.grade in ((*RIGHT, None) if who == "hero" else (None,))
        assert re.search(
            rf"makes {whose} flop move \(.*\), so {whose} range is a guess", f"{each.why} {each.notes}"
        )


def test_the_terminal_from_a_pipe(run, monkeypatch):
    def train(*more):
        monkeypatch.setattr("sys.stdin", io.StringIO("c\n" * 9))
        return run("train --drill hand --table heads-up-10 --seat BB --count 3 --seed 1", *more)

    report, text = train("--json").json, train().out
    assert [(each["hand"], each["street"], each["action"]) for each in report["answers"]] == [
        (hand, "preflop", "call") for hand in (1, 2, 3)
    ]
    assert report["finished"]
    assert re.findall(r"You (?:win|lose) [\d.]+|You break even", text) == [
        {10: "You win 10", -10: "You lose 10", 0: "You break even"}[each["result"]]
        for each in report["hands"]
    ]
    assert text.count("Price 45%") == 3
    later = train("--grades", "end").out
    assert text.index("Price") < text.index("BTN had")
    assert later.index("Price") > later.index("BTN had")


@pytest.mark.parametrize(
    ("settings", "field"),
    [
        ({"street": "turn"}, "street"),
        ({"grades": "never"}, "grades"),
        ({"deal": "x"}, "deal"),
        ({"seat": "LJ"}, "seat"),
        ({"against": "pool"}, "against"),
        ({"against": "ann"}, "against"),
        ({"drill": "defend", "skip_folds": True}, "skip_folds"),
    ],
)
def test_settings_that_cannot_be_played(settings, field):
    with pytest.raises(InputError) as refusal:
        start(**settings)
    assert refusal.value.field == field


@pytest.mark.parametrize("grades", ["", "end"])
def test_the_page_from_the_deal_to_the_replay(client, grades):
    address = client.get(f"/train?drill=hand&table=heads-up-10&seat=BB&count=1&seed=1&grades={grades}").url
    ((run, _),) = client.app.state.runs.values()

    def step(do, value=""):
        client.post(f"/train/{run.id}", json={"step": run.step, "do": do, "value": value}).raise_for_status()
        return client.get(address).text

    assert "BTN shoves 10" in words(client.get(address).text)
    assert "Pot 11 · 9 to call" in words(client.get(address).text)
    assert ("Price 45%" in words(step("answer", "c"))) == (not grades)
    ended, record = step("play"), run.question.record
    assert f'aria-label="{record.ending.shown[1]}"' in ended
    assert record.decisions[0].headline.replace("'", "") in words(ended).replace("'", "")
    assert f"EV lost in 1 hand {float(f'{record.decisions[0].ev_loss:.2g}'):g} bb" in words(step("next"))
    before, after = (client.get(f"/train/hand?run={run.id}&hand=1&at={at}").text for at in (1, 2))
    assert record.ending.shown[1] not in re.findall('aria-label="(.*?)"', before)
    assert record.ending.headline in words(after)
    links = [
        each.replace("&amp;", "&")
        for each in re.findall(r'href="(/(?:review|solver/preflop|train)\?.*?)"', after)
    ]
    assert [client.get(each).status_code for each in links] == [200] * 4
    assert client.get(f"/train/hand?run={run.id}&hand=2").status_code == 422


def test_whole_hands_are_the_pages_first_choice(client):
    page = client.get("/train")
    assert (page.url.params["drill"], page.url.params["skip_folds"]) == ("hand", "1")
    assert "Hand 1 of 20" in words(page.text)
    assert re.search(r'<details id="drills" >.*id="settings".*</details>.*class="felt', page.text, re.S)
    assert "a loss of 3% of the pot is a mistake, and 12% a blunder" in words(page.text)
    refused = client.get("/train?source=hand&against=pool").text
    assert ("no hands are imported" in refused.lower(), '<details id="drills" open>' in refused) == (
        True,
        True,
    )


def test_opening_the_page_again_shows_the_same_hand_and_saves_nothing(client):
    first = client.get("/train")
    assert [client.get(address).text for address in ("/train", first.url)] == [first.text] * 2
    client.get("/train?drill=preflop", headers={"Sec-Purpose": "prefetch"})
    assert (load_runs(open_database()), client.get("/api/v1/progress").json()["runs"]) == ([], [])


@pytest.mark.slow
def test_the_pool_plays_as_measured_and_has_its_reads(run, tmp_path):
    """Its big blind has never folded to an open or on the flop, and has folded to 90 of 100 river bets."""
    import_pool(run, tmp_path, folds=90)
    all_checked(open_database(), leads_on(open_database(), "pool"))
    choices = {"": ["fold", "raise 2.5"], "raise 2.5, fold": ["fold", "call"]}
    table = kept(PreflopTable([17] * 3, choices=choices))
    playing = start(table=table, seat="BTN", against="pool", count="6", skip_folds=True)
    folds, usual = (
        each.child(1).frequencies["fold"] for each in (playing.question.node, cache.fetch(table).root)
    )
    assert folds < 0.1 < usual
    assert "still to check" not in playing.reads[0]
    rates = {}
    while not playing.over:
        while playing.waiting:
            hand, street = playing.question, str(playing.question.state.street)
            answers = {"preflop": "r", "flop": "bet 33%", "turn": "c", "river": "bet 75%"}
            is_as_imported = street == "preflop" or not (hand.state.faced or hand.guess)
            playing.answer(answers[street] if is_as_imported else "f")
            after = playing.verdict.hand
            decision = after.record.decisions[-1]
            if street != "preflop" and "against this pool" in decision.headline and after.state.faced:
                (said,) = re.findall(r"expect about (\d+)% folds", decision.notes[0])
                rates[street] = int(said)
                assert 100 * after.cursor.frequencies[0] == pytest.approx(int(said), abs=1)
            playing.play_on()
        check_chips(playing.question.record)
        assert "against your pool" in playing.question.record.decisions[0].headline
        playing.advance()
    assert rates["flop"] < 10
    assert rates["river"] > 70
    assert all(each.equilibrium for each in report_run(playing).answers if each.street == "preflop")


@pytest.mark.slow
def test_who_follows_the_solution_is_graded_right_in_500_hands():
    ragged = replace(NARROW, stacks=[25, 14, 40, 8], choices=None, big_blind_ante=1, rake=Rake(0.05, cap=2))
    tables = {
        "6max-high-rake": 250,
        "9max": 45,
        "heads-up": 15,
        "ante-20": 70,
        kept(ragged): 80,
        kept(UNEVEN): 40,
    }
    grades, seen = Counter(), Counter()
    for table, count in tables.items():
        run = start(table=table, count=str(count), skip_folds=True)
        for hand in play_out(run, following(random.Random(1))):
            record = hand.record
            pots, is_split = check_chips(record)
            grades.update((each.street, each.grade) for each in record.decisions)
            seen["wrong"] += any(each.grade not in (*RIGHT, None) for each in record.decisions)
            seen.update(hands=1, flops=bool(record.spots), multiway=record.ending.detail == MULTIWAY)
            seen.update(side_pots=pots > 1, splits=is_split)
            if history := as_phh(record):
                assert len(pasted_hand(history).moves) == len(record.moves)
        print(table, dict(seen), sorted(grades.items(), key=str))
    assert seen["hands"] == 500
    assert seen["wrong"] <= 5
    assert sum(count for (_, grade), count in grades.items() if not grade) < 0.05 * grades.total()
    assert seen["multiway"] < 0.1 * seen["flops"]
    assert seen["side_pots"]
    assert seen["splits"]


def test_work_ahead_of_the_player_changes_no_hand(monkeypatch):
    def records():
        return [
            hand.record for hand in play_out(start(table=kept(NARROW), seat="BB", count="2"), lambda _: "c")
        ]

    plain, tasks = records(), []
    go_on = Run._go_to

    def then_look_ahead(*arguments):
        tasks.clear()
        go_on(*arguments)
        while tasks:
            task, urgency = tasks.pop(0)
            task(urgency)

    monkeypatch.setattr("overfold.trainer.hands.ahead.start_thread", lambda *task: tasks.append(task))
    monkeypatch.setattr(Run, "_go_to", then_look_ahead)
    assert records() == plain


def test_a_moment_without_memory_loses_no_run(monkeypatch):
    def refuse(*_):
        raise InputError("memory", "is short")

    run = start(table=kept(NARROW), seat="BB", count="1")
    run.answer("c")
    with monkeypatch.context() as short:
        short.setattr("overfold.trainer.hands.playing.solve_street", refuse)
        with pytest.raises(InputError, match="is short"):
            run.play_on()
    again = resume(run.database, run.id)
    again.play_on()
    assert len(again.question.record.board) == 6
