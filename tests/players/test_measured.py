"""Measured ranges: that the fit finds habits that are known, and that the ranges serve where presets do."""

import re

import numpy as np
import pytest
from pytest import approx  # noqa: PT013

from benchmarks.measured import bits, seen_in, thirds
from overfold import Range
from overfold.cards.grid import CELL_NAMES, CELL_OF
from overfold.cards.presets import PRESETS
from overfold.game.line import KINDS
from overfold.histories.bets import stakes_of
from overfold.histories.description import describe
from overfold.histories.outcomes import saw_flop
from overfold.players.measured import models
from overfold.players.measured.assuming import ranges_in
from overfold.players.measured.choices import (
    CALL,
    FOLD,
    RAISE,
    SHOVE,
    Choice,
    Observation,
    RaiseSize,
    Seen,
    lines_of,
    observations_of,
)
from overfold.players.measured.comparing import compare
from overfold.players.measured.fitting import DEALT
from overfold.players.measured.models import pluribus
from overfold.players.measured.names import SPOTS, line_named
from overfold.players.measured.pools import pool_of
from overfold.review.finding import pasted_hand
from overfold.review.story import tell
from overfold.store import cache
from overfold.store.figures import drop_figures
from overfold.store.hands import mark_all_stale
from overfold.store.opening import open_database
from tests.histories.writing import one_hand
from tests.players.test_results import ALL_IN

((OPENING, *_),) = line_named("btn_open")
OPEN, PASS = (Choice(OPENING, RAISE),), (Choice(OPENING, FOLD),)
USUAL = pluribus().chances(OPEN)
LOOSE = np.maximum(USUAL, [name.endswith("s") * 0.95 for name in CELL_NAMES])
"""Opens every suited hand too."""


def play(count, shown=None):
    """The cards are known, or else shown at a showdown with this chance by cell."""
    dealer, seen = np.random.default_rng(1), Seen()
    for cell in dealer.choice(169, count, p=DEALT):
        line = OPEN if dealer.random() < LOOSE[cell] else PASS
        visible = shown is None or (line == OPEN and dealer.random() < shown[cell])
        seen[Observation(line, CELL_NAMES[cell], shown is not None) if visible else Observation(line)] += 1
    return seen


def miss(model):
    return np.abs(model.chances(OPEN) - LOOSE) @ DEALT


def test_known_cards_teach_the_habit_and_few_hands_leave_the_level_above():
    few, many = (pluribus().adjusted("", play(count)) for count in (5, 4000))
    assert miss(many) < miss(pluribus()) / 2
    assert np.abs(few.chances(OPEN) - USUAL) @ DEALT < 0.1
    assert many.adjusted("", Seen()).chances(OPEN).tolist() == many.chances(OPEN).tolist()
    assert sum(many.chances((Choice(OPENING, action),)) for action in (FOLD, CALL, RAISE)) == approx(1)


def test_shown_cards_help_once_their_bias_is_allowed_for():
    seen = play(30000, pluribus().network.shown)
    blind, naive, fair = (
        pluribus().adjusted("", Seen(map(change, seen.elements())))
        for change in (
            lambda each: Observation(each.line),
            lambda each: each._replace(biased=False),
            lambda each: each,
        )
    )
    assert blind.chances(OPEN) @ DEALT == approx(LOOSE @ DEALT, abs=0.01)
    assert miss(fair) < min(miss(blind), miss(naive))


def test_a_hand_becomes_lines_and_sights():
    played = pasted_hand(ALL_IN)
    told = {
        name: [
            (KINDS[each.kind], each.callers, each.in_position, each.depth, action) for each, action, _ in line
        ]
        for name, line in lines_of(played).items()
    }
    assert told == {
        "me": [("unopened", 0, 0, 3, RAISE), ("3-bet", 1, 1, 1, CALL)],
        "short": [("open", 0, 0, 1, RAISE)],
        "deep": [("cold 3-bet", 0, 1, 1, CALL)],
    }
    assert lines_of(played)["me"][1].situation.price == round(40 * 14 / 60)
    assert {name: observation[1:3] for name, observation in observations_of(played).items()} == {
        "me": ("AQs", False),
        "short": ("55", True),
        "deep": ("KJo", True),
    }


def test_every_preset_has_a_measured_range_like_it():
    assert SPOTS.keys() >= PRESETS.keys()
    for spot in SPOTS:
        measured = Range(pluribus().range_for(line_named(spot)).text)
        if spot.endswith("_open") or spot.startswith("bb_call"):
            assert np.corrcoef(measured.array, Range(PRESETS[spot]).array)[0, 1] > 0.6, spot


def test_assume_imports_nothing_and_ignores_the_cards(run, client, home, tmp_path):
    found = []
    for cards in ("Qc Jc", "Ad 2d"):
        (tmp_path / "b.txt").write_text(one_hand(1, folds=True).replace("Qc Jc", cards) + "\n\n" + ALL_IN)
        found.append(run("assume --json", tmp_path / "b.txt").json)
    assert (
        found[0]
        == found[1]
        == client.post("/api/v1/assume", json={"text": (tmp_path / "b.txt").read_text()}).json()
    )
    assert [list(hand["ranges"]) for hand in found[0]["hands"]] == [["opener", "me"], ["me", "short", "deep"]]
    assert Range(found[0]["hands"][0]["ranges"]["opener"]).weights["AsAh"] > 0.9
    assert not (home / "overfold.db").exists()
    (tmp_path / "b.txt").write_text("I had aces")
    assert "holds no hand history" in run("assume", tmp_path / "b.txt").err


def test_imports_change_the_ranges_everywhere_and_a_removal_undoes_it(run, client, tmp_path):
    hand = one_hand(999, folds=True)
    before = tell(open_database(), pasted_hand(hand))
    assert "needs imported hands" in run("range hero_bb_call_vs_btn").err
    (tmp_path / "a.txt").write_text(
        "\n\n".join(one_hand(number, folds=True).replace("Qc Jc", "7c 2d") for number in range(60))
    )
    run("import", tmp_path / "a.txt")

    after = tell(open_database(), pasted_hand(hand))
    assert Range(before.ranges[0]).weights.get("7c2d", 0) < 0.1 < 0.9 < Range(after.ranges[0]).weights["7c2d"]
    assert after.range_labels == (
        "measured from me's own play: 60 hands",
        "measured from opener's play: 60 hands",
    )
    assert tell(open_database(), pasted_hand(hand), presets=True).ranges == ("bb_call_vs_btn", "btn_open")
    named = run("range --json hero_bb_call_vs_btn")
    shown, solved = Range(named.json["text"]).array, Range(after.ranges[0]).array
    assert shown / shown.max() == approx(solved, rel=0.1)
    assert "your play: 60 hands in no-limit 1 USD on pokerstars" in named.err
    assert (
        "Measured from the pool&#39;s play: 60 hands"
        in client.get("/ranges?range=pool_btn_open&vs=AA&board=Ks9h5d").text
    )
    assert (
        "the preset BB call vs BTN" in client.get("/review", params={"text": hand, "assume": "presets"}).text
    )

    page = client.get("/players/ranges?spot=bb_call_vs_btn").text
    usual = pluribus().chances(line_named("bb_call_vs_btn"))
    ((family, share),) = re.findall(
        r"<li>(.*?): 60 of 60 times \(100%\), where the table would <?(?:&lt;)?(\d+)%", page
    )
    assert (family, int(share)) == (
        "Other offsuit hands",
        approx(100 * usual[CELL_NAMES.index("72o")], abs=1),
    )
    assert f"the Pluribus table&#39;s holds {usual @ DEALT:.0%}" in page
    assert "not mistakes" in page

    run("imports --remove 1")
    assert tell(open_database(), pasted_hand(hand)).ranges == before.ranges


@pytest.mark.slow
def test_the_public_heros_cards_are_foretold(shared):
    earlier, later = thirds(shared / "histories/ggpoker.zip")
    pool = pluribus().adjusted("", seen_in(earlier))
    assert bits(later, pool.adjusted("", seen_in(earlier, hero=True))) <= 9.295


def test_cards_seen_only_by_an_all_in_name_no_difference():
    seen = Seen({Observation(PASS): 500, Observation(OPEN, "72o", by_all_in=True): 40})
    assert compare(pluribus().adjusted("the pool's", seen), OPEN).differences == []


def test_a_label_counts_only_hands_of_its_kind_of_game():
    assert pluribus().range_for(OPEN).hands > 1000
    for other in ({"depth": 0}, {"antes": 1}, {"heads_up": 1}, {"early": 2}):
        assert (
            "a guess from other lines: this line is not seen"
            in pluribus().range_for((Choice(OPENING._replace(**other), RAISE),)).label
        )


def test_hands_that_wait_to_be_read_again_are_measured(run, client, tmp_path):
    (tmp_path / "a.txt").write_text("\n\n".join(one_hand(number, folds=True) for number in range(40)))
    run("import", tmp_path / "a.txt")
    with open_database().writing() as database:  # As a migration leaves them.
        drop_figures(database, range(1, 41))
        mark_all_stale(database)
    assert "40 hands" in tell(open_database(), pasted_hand(one_hand(99, folds=True))).range_labels[0]
    assert "opener&#39;s play: 40 hands" in client.get("/players/ranges?player=opener&spot=btn_open").text


def test_nothing_is_cached_if_the_hands_changed_meanwhile(run, tmp_path):
    def importing(number):
        (tmp_path / "a.txt").write_text(one_hand(number, folds=True))
        return run("import", tmp_path / "a.txt").out.encode()

    importing(1)
    database = open_database()
    cache.cached(database, "key", lambda: importing(2))
    assert [cache.cached(database, "key", each.encode) for each in ("new", "newer")] == [b"new", b"new"]
    importing(3)
    assert not cache.is_cached(database, "key")


def moved(first, second):
    """The share of a range's weight that goes to other hands."""
    return np.abs(first / first.sum() - second / second.sum()).sum() / 2


def opening(band, room=5):
    return (Choice(OPENING, RAISE, RaiseSize(band, room)),)


def test_a_raise_has_its_size():
    assert lines_of(pasted_hand(one_hand(1, folds=True)))["opener"][0].size == (1, 5)  # 0.6 of 39.6 pots.
    assert lines_of(pasted_hand(ALL_IN))["short"][0].size.band == SHOVE


@pytest.mark.parametrize(("spot", "room"), [("btn_open", 5), ("btn_3bet_vs_co", 4)])
def test_a_deep_shove_is_rarer_and_stronger_than_a_small_raise(spot, room):
    (choice,) = line = line_named(spot)
    by_band = [
        pluribus().chances((choice._replace(size=RaiseSize(band, room)),)) for band in range(SHOVE + 1)
    ]
    assert sum(by_band) == approx(pluribus().chances(line))
    small, shove = by_band[0] * DEALT, by_band[SHOVE] * DEALT
    best = np.isin(CELL_NAMES, ["AA", "KK", "QQ", "JJ", "AKs", "AKo"])
    assert shove.sum() < small.sum()
    assert shove @ best / shove.sum() > 1.5 * small @ best / small.sum()


def test_a_players_own_use_of_sizes_is_learnt():
    """This one shoves pairs and nothing else."""
    pairs, seen = np.array([len(name) == 2 for name in CELL_NAMES]), Seen()
    for (line, cell, *_), count in play(4000).items():
        sized = opening(SHOVE if len(cell) == 2 else 1)
        seen[Observation(sized if line == OPEN else line, cell)] += count
    model = pluribus().adjusted("", seen)
    shove, small = (model.chances(opening(band)) * DEALT for band in (SHOVE, 1))
    assert shove @ pairs / shove.sum() > 0.7
    assert small @ pairs / small.sum() < 0.04
    shoves = sum(count for each, count in seen.items() if each.line == opening(SHOVE))
    assert model.range_for(opening(SHOVE)).hands == shoves
    assert model.range_for(OPEN).hands == shoves + model.range_for(opening(1)).hands


def test_named_ranges_are_the_chances_and_lose_only_their_lightest_hands():
    for spot in SPOTS:
        line = line_named(spot)
        chances = pluribus().chances(line)[CELL_OF]
        weights = Range(pluribus().frequencies_of(line).text).array
        assert weights[weights > 0] == approx(chances[weights > 0], rel=0.05), spot
        assert chances[weights == 0].sum() <= 0.01 * chances.sum(), spot


def import_calls(run, path, numbers, cards, stakes="$0.50/$1.00 USD"):
    """The hero calls the button's open with these cards every time."""
    text = "\n\n".join(one_hand(number, folds=True) for number in numbers).replace("Qc Jc", cards)
    text = text.replace("$0.50/$1.00 USD", stakes)
    path.write_text(text if "$" in stakes else text.replace("$", ""))
    assert f"{len(numbers)} hands" in run("import", path).out


def assumed(text):
    return ranges_in(open_database(), pasted_hand(text), ["me", "opener"])


def test_games_for_chips_never_move_a_cash_pool(run, tmp_path):
    hand = one_hand(999, folds=True)
    import_calls(run, tmp_path / "a.txt", range(5), "Qc Jc")
    before = assumed(hand)
    import_calls(run, tmp_path / "b.txt", range(100, 160), "7c 2d", "0.50/1.00")
    assert assumed(hand) == before
    assert "60 hands in chip games on pokerstars" in run("range pool_btn_open").err


def test_a_game_borrows_from_others_only_while_it_is_thin(run, tmp_path, monkeypatch):
    def junk():
        return Range(assumed(hand)[0].text)["7c2d"]

    monkeypatch.setattr(models, "_ENOUGH_OF_PLAYER", 40)
    hand = one_hand(999, folds=True)
    import_calls(run, tmp_path / "a.txt", range(100, 160), "7c 2d", "$0.50/$1.00 EUR")
    assert junk() > 0.9
    assert assumed(hand)[0].label.startswith("a guess from other games' play: this line is not seen in")
    import_calls(run, tmp_path / "b.txt", range(40), "Qc Jc")
    assert junk() < 0.5


def test_the_nearest_games_come_first():
    games = [
        ("a", "0.05 USD"),
        ("a", "0.1 USD"),
        ("a", "2 USD"),
        ("b", "0.05 USD"),
        ("a", "5"),
        ("a", "tournament"),
    ]
    pools = [pool_of(site, f"no-limit {stakes}") for site, stakes in games]
    assert pools[0].rings(pools) == [[each] for each in pools[:4]]


@pytest.mark.slow
def test_the_public_heros_frequencies_are_true_and_other_sites_leave_the_ranges_alone(run, shared):
    run("import", shared / "histories/ggpoker.zip")
    earlier, later = thirds(shared / "histories/ggpoker.zip")
    hands = [each for each in earlier + later if stakes_of(each.hand) == "no-limit 0.05 USD"]

    answers = {"hero_btn_open": [], "hero_bb_call_vs_btn": []}
    for played in hands:
        steps = describe(played).line.steps
        first = next((place for place, step in enumerate(steps) if step.player == "Hero"), None)
        if first is not None:
            entered = [(step.seat, step.action) for step in steps[:first] if step.action != "fold"]
            if steps[first].seat == "BTN" and not entered:
                answers["hero_btn_open"].append(steps[first].action == "raise")
            if steps[first].seat == "BB" and entered == [("BTN", "raise")]:
                answers["hero_bb_call_vs_btn"].append(steps[first].action == "call")
    for name, taken in answers.items():
        assert run("range --json", name).json["combos"] / 1326 == approx(np.mean(taken), abs=0.025)

    def ranges():
        flops = [each for each in hands if "Hero" in saw_flop(each)]
        return [one.text for each in flops for one in ranges_in(open_database(), each, saw_flop(each))]

    before = ranges()
    run("import", shared / "histories/sites.zip")
    pairs = set(zip(before, ranges(), strict=True))
    assert max(moved(Range(then).array, Range(now).array) for then, now in pairs) < 0.05
