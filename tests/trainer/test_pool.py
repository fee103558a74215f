"""Whole hands against the pool: which reads are in force, and what a read on bluffs does to the checks."""

import re

import numpy as np
import pytest
from phevaluator import evaluate_cards

from overfold.cards.deck import COMBO_NAMES
from overfold.exploit.leads import leads_on
from overfold.exploit.reads import is_checked
from overfold.game.terms import BANDS
from overfold.preflop.table import PreflopTable
from overfold.review.reads import AppliedRead, opposed_by, rates_at
from overfold.solver.sampling import Running
from overfold.trainer.hands.ahead import Urgency
from overfold.trainer.hands.grading import valued_fully
from overfold.trainer.hands.opponents import SolvedOpponents
from overfold.trainer.preflop.tables import DEFAULT_TABLE, open_table
from overfold.trainer.resuming import resume
from tests.oracle import split
from tests.reading import words
from tests.trainer.test_against import import_pool
from tests.trainer.test_hands import NARROW, kept, start

NEVER_BLUFFS = AppliedRead(0, "bluffs", "this pool", 0.3, 0.0, "Evidence.", {band.name: "" for band in BANDS})


def checked_to_the_river(monkeypatch, seat):
    """At the player's first decision there, against an opponent who never bluffs."""

    def reads_on(_, record):
        return (NEVER_BLUFFS,) if len(record.board) == 10 else ()

    monkeypatch.setattr(SolvedOpponents, "reads_on", reads_on)
    monkeypatch.setattr("overfold.trainer.hands.bluffing.draw", lambda *_: 0)
    run = start(table=kept(NARROW), seat=seat, count="1")
    while len(run.question.record.board) < 10:
        run.answer("c")
        run.play_on()
    return run


def valued(hand):
    return valued_fully(hand, hand.cursor, Running())[0]


def real_checks(betting):
    """By combo: what is left of it after the bets that the player would be graded against."""
    faced = {
        bet: betting.play(bet) for bet in range(1, len(betting.actions)) if betting.frequencies[bet] >= 0.02
    }
    bets = [
        opposed_by(facing, rates_at(facing, [NEVER_BLUFFS], trusted=True), Running())
        .cursor.way[-1]
        .strategy[bet]
        for bet, facing in faced.items()
    ]
    return (1 - sum(bets)).clip(0)


def showdowns(betting, cards, board, checks):
    """The shares of the opponent's range that check, and that check and lose."""
    mine, total, checked, beaten = evaluate_cards(*split(cards + board)), 0, 0, 0
    for name, weight, check in zip(COMBO_NAMES, betting.reach[betting.node.player], checks, strict=True):
        if len({*split(name + cards + board)}) == 9:
            total, checked = total + weight, checked + weight * check
            beaten += weight * check * (1 + np.sign(evaluate_cards(*split(name + board)) - mine)) / 2
    return checked / total, beaten / total


def middling(cursor):
    """A hand of the player's that beats the bluffs and loses to the value bets."""
    player = cursor.node.player
    return int(np.where(cursor.present[player], abs(cursor.equity[player] - 0.45), 1).argmin())


def test_after_their_check_the_grade_is_against_the_hands_that_they_really_check(monkeypatch):
    run = checked_to_the_river(monkeypatch, "BTN")
    hand = run.question
    assert hand.record.decisions[0].why == "This table offers no other move here."
    usual, board, cursor = hand.cursor, hand.record.board, valued(hand).cursor
    betting, combo = usual.way[-1], middling(usual)

    def worth(cards, checks):
        checked, beaten = showdowns(betting, cards, board, checks)
        return 5.7 * beaten / checked

    checks = real_checks(betting)
    assert cursor.action_evs[0, combo] == pytest.approx(worth(COMBO_NAMES[combo], checks), abs=0.03)
    assert worth(COMBO_NAMES[combo], checks) > worth(COMBO_NAMES[combo], betting.strategy[0]) + 0.2
    run.answer("c")
    decision = run.verdict.hand.record.decisions[-1]
    assert float(decision.options[0].ev) == pytest.approx(worth(hand.record.cards, checks), abs=0.03)
    assert " against this pool:" in decision.headline
    assert [each.equilibrium for each in decision.options] == usual.strategy[:, hand.holding[1]].tolist()
    said = re.search(r"bluff less, .* check about (\d+)% .*solver: (\d+)%", decision.notes[0]).groups()
    real = [np.average(each, weights=betting.dealt[0]) for each in (checks, betting.strategy[0])]
    assert [int(each) / 100 for each in said] == pytest.approx(real, abs=0.01)


def test_a_check_to_them_is_valued_against_the_bets_that_they_really_make(monkeypatch):
    run = checked_to_the_river(monkeypatch, "BB")
    hand = run.question
    usual, cursor = hand.cursor, valued(hand).cursor
    combo, betting = middling(usual), usual.play(0)
    _, beaten = showdowns(betting, COMBO_NAMES[combo], hand.record.board, real_checks(betting))
    assert cursor.action_evs[0, combo] == pytest.approx(5.7 * beaten, abs=0.05)
    assert cursor.action_evs[0, combo] > usual.action_evs[0, combo] + 0.2
    run.answer("c")
    assert " against this pool:" in run.verdict.hand.record.decisions[-1].headline
    assert np.array_equal(run.verdict.hand.cursor.reach, betting.reach)


def test_the_pool_keeps_its_reads_after_a_rare_move_of_the_players(monkeypatch):
    is_rare = property(lambda each: (str(each.move.street), each.move.player) == ("flop", "BTN"))
    monkeypatch.setattr("overfold.review.following.Followed.rare", is_rare)
    hand = checked_to_the_river(monkeypatch, "BTN").question
    assert "your range is a guess" in hand.guess
    assert "bluff less" in valued(hand).opinion


def test_the_best_reply_leaves_equilibrium_only_for_a_gain_and_keeps_its_range(run, tmp_path):
    """This big blind always just calls an open."""
    import_pool(run, tmp_path, folds=90)
    choices = {"": ["fold", "raise 2.5"], "raise 2.5, fold": ["fold", "call"]}
    table = kept(PreflopTable([17] * 3, choices=choices))
    playing, usual = start(against="pool", table=table, seat="BTN"), open_table(table).root
    opponents, hero = playing._drill.opponents, playing.question.hero
    node = playing.question.node
    evs, floor, before = node.play.evs, min(node.play.noise_floor, 0.2), usual.play.frequencies
    is_close = ((evs.max(axis=0) - evs < floor) | (before < 0.01)).all(axis=0)
    assert is_close.any()
    assert node.play.frequencies[:, is_close] == pytest.approx(before[:, is_close], abs=1e-3)
    assert (node.play.frequencies * (evs.max(axis=0) - evs > floor)).sum(axis=0).max() < 0.1
    always = np.array([np.zeros(169), np.ones(169)])
    for gain, opens in ((0.1, 0), (0.3, 1)):
        loose = node.play._replace(frequencies=always, evs=gain * always, noise_floor=0.5)
        assert opponents._near_equilibrium(node, loose).frequencies[1].min() == pytest.approx(opens, abs=0.01)
    assert (opponents.after(node, 1, hero).ranges[hero] > before[-1] - 1e-3).all()
    assert not opponents.is_guessed(node, 1, hero)


def test_a_preflop_grade_says_what_the_move_would_lose_against_equilibrium(run, tmp_path):
    import_pool(run, tmp_path, folds=90)
    playing, usual = start(against="pool", seat="UTG", skip_folds=True), open_table(DEFAULT_TABLE).root.play
    while (worth := usual.evs[:, playing.question.deal.cell(playing.question.hero)].max()) < 0.3:
        playing.advance()
        assert not playing.over
    playing.answer("f")
    told = playing.verdict.hand.record.decisions[0]
    assert "Here the best reply " in told.why
    (note,) = told.notes
    assert note == f"Against equilibrium it would lose {float(f'{worth:.2g}'):g} bb."


def test_the_player_has_no_limp_that_the_pool_could_not_join(run, tmp_path):
    import_pool(run, tmp_path, folds=90)
    playing = start(against="pool", seat="UTG")
    assert playing.question.node.actions == ("fold", "raise 2.5")
    playing.answer("r")
    usual = open_table(DEFAULT_TABLE).root.play.frequencies[
        :, playing.question.deal.cell(playing.question.hero)
    ]
    assert [each.equilibrium for each in playing.verdict.hand.record.decisions[0].options] == [
        usual[0],
        usual[2],
    ]


def test_a_read_whose_check_fails_does_not_hold_up_the_later_ones(run, tmp_path, monkeypatch):
    import_pool(run, tmp_path, folds=95)
    playing, tried = start(against="pool", table=kept(NARROW), seat="BB"), []
    drill = playing._drill
    first, *later = (lead.name for lead in drill.opponents.reads.unchecked)

    def check(lead, _):
        tried.append(lead.name)
        if lead.name == first:
            raise MemoryError

    monkeypatch.setattr(drill.opponents.reads, "check", check)
    for _ in range(2):
        drill._check_reads(Urgency())
    assert (tried, bool(later)) == ([first, *later], True)
    assert playing.reads[0].endswith(
        f". {len(later)} reads still to check; any that holds joins between hands. 1 read could not be checked."
    )


@pytest.mark.slow
def test_play_starts_before_any_read_is_checked_and_they_join_between_hands(
    client, run, tmp_path, monkeypatch
):
    monkeypatch.setattr("overfold.exploit.reads._HANDS", 4)
    import_pool(run, tmp_path, folds=95)
    tasks = []
    monkeypatch.setattr("overfold.trainer.hands.ahead.start_thread", lambda *task: tasks.append(task))
    page = client.get(f"/train?drill=hand&against=pool&table={kept(NARROW)}&seat=BB&seed=1")
    ((playing, _),) = client.app.state.runs.values()
    leads = leads_on(playing.database, "pool")
    assert "Hand 1 of 20" in words(page.text)
    assert f"they play like the solver. {len(leads)} reads still to check" in words(page.text)
    assert not any(is_checked(playing.database, lead) for lead in leads)

    before, (least_urgent, urgency) = playing.reads, tasks[-1]
    least_urgent(urgency)
    playing.answer("f")
    playing.play_on()
    assert playing.reads == resume(playing.database, playing.id).reads == before
    playing.advance()
    summary, *evidence = playing.reads
    assert summary == f"After the flop they play like the solver, but for {len(evidence)} reads."
    assert any("folded to 95% of 100 river bets" in each for each in evidence)
    assert resume(playing.database, playing.id).reads == playing.reads
    assert evidence[0] in words(client.get(page.url).text)
