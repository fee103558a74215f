"""Seats follow from the button, whoever posts and in whatever order they act."""

from dataclasses import replace
from itertools import permutations
from pathlib import Path

import pytest

from overfold.exploit.examples import examples_for
from overfold.exploit.question import ExploitQuestion
from overfold.histories.bets import bets_faced
from overfold.histories.description import describe
from overfold.histories.hand import UNIT, Hand
from overfold.histories.parsing import hands_in
from overfold.histories.replay import Replay, replay
from overfold.histories.seating import seats_of
from overfold.histories.sources import Sources
from overfold.players.measured.choices import lines_of
from overfold.review.finding import pasted_hand
from overfold.review.presets import assumed_range
from overfold.store.opening import open_database
from tests.histories.writing import printed

SIX = "SB BB UTG HJ CO BTN"
NINE = "SB BB UTG UTG+1 UTG+2 LJ HJ CO BTN"
DEAD_BUTTON = "126ee57e0f2399940338"  # PokerNow's second sample.


def folded_round(players, posts, *, button=None, antes=(), all_in=()):
    """Blinds are 1 and 2, and players are named by their seats' numbers. From the last post on, all but one fold."""
    stacks = {str(number): 100 * UNIT for number in sorted(players, reverse=True)}
    actions = [(0, str(number), "ante", UNIT) for number in antes]
    actions += [(0, str(number), "blind", round(chips * UNIT)) for number, chips in posts]
    for number in all_in:
        stacks[str(number)] = sum(chips for _, player, _, chips in actions if player == str(number))
    highest = max(posts, key=lambda post: (post[1], -posts.index(post)))[0]
    start = players.index(highest) + 1
    turns = [number for number in players[start:] + players[:start] if number not in all_in]
    actions += [(0, str(number), "fold", None) for number in turns[:-1]]
    if all_in:
        actions.append((0, str(turns[-1]), "call", None))
    hand = Hand("x", "1", None, "no-limit", True, "", 2 * UNIT, stacks, printed(actions), "Ks9h5d2c7h")
    numbers = {str(number): number for number in players}
    return replace(hand, cashed_out=True, seat_numbers=numbers, button=button)


def named(hand, players):
    seats = seats_of(replay(hand))
    assert len(seats) == len(players)
    return " ".join(seats[str(number)] for number in players)


@pytest.mark.parametrize(
    "seats",
    [
        "SB BB BTN",
        "SB BB CO BTN",
        "SB BB HJ CO BTN",
        SIX,
        "SB BB UTG LJ HJ CO BTN",
        "SB BB UTG UTG+1 LJ HJ CO BTN",
        NINE,
        "SB BB UTG UTG+1 UTG+2 UTG+3 LJ HJ CO BTN",
    ],
)
def test_every_table_with_the_button_in_every_seat(seats):
    numbers = list(range(1, len(seats.split()) + 1))
    for start in numbers:
        players = numbers[start:] + numbers[:start]
        for button in (players[-1], None):
            hand = folded_round(players, [(players[0], 1), (players[1], 2)], button=button)
            assert named(hand, players) == seats


@pytest.mark.parametrize("posts", list(permutations([(2, 1), (3, 2), (5, 2)])))
def test_the_order_in_which_posts_are_printed_moves_nobody(posts):
    players = [2, 3, 4, 5, 1]
    hand = folded_round(players, [(2, 1), (3, 2), (5, 2)], button=1)
    hand.actions[:3] = printed([(0, str(number), "blind", chips * UNIT) for number, chips in posts])
    assert named(hand, players) == "SB BB HJ CO BTN"


EVERYONE = [8, 9, 1, 3, 4, 6]
KINDS = {
    "a straddle under the gun": (SIX, [(8, 1), (9, 2), (1, 4)], ()),
    "a straddle from the hijack": (SIX, [(8, 1), (9, 2), (3, 4)], ()),
    "a straddle on the button": (SIX, [(8, 1), (9, 2), (6, 4)], ()),
    "two straddles": (SIX, [(8, 1), (9, 2), (1, 4), (3, 8)], ()),
    "a newcomer's post": (SIX, [(8, 1), (9, 2), (4, 2)], ()),
    "the big blind printed first": (SIX, [(9, 2), (8, 1)], ()),
    "the button all-in by the ante": (SIX, [(8, 1), (9, 2)], (6,)),
    "the cutoff all-in by the ante": (SIX, [(8, 1), (9, 2)], (4,)),
    "the small blind all-in by the ante": (SIX, [(9, 2)], (8,)),
    "the same, and a straddle": (SIX, [(9, 2), (1, 4)], (8,)),
    "the big blind all-in by the ante": (SIX, [(8, 1)], (9,)),
    "the same, and a newcomer's post": (SIX, [(8, 1), (3, 2)], (9,)),
    "a short small blind": (SIX, [(8, 0.5), (9, 2)], (8,)),
    "a big blind under the small one": (SIX, [(8, 1), (9, 0.5)], (9,)),
    "a big blind equal to the small one": (SIX, [(8, 1), (9, 1)], (9,)),
    "no small blind": ("BB UTG LJ HJ CO BTN", [(8, 2)], ()),
    "no small blind, and a short big one": ("BB UTG LJ HJ CO BTN", [(8, 1)], (8,)),
    "no small blind, and a straddle": ("BB UTG LJ HJ CO BTN", [(8, 2), (9, 4)], ()),
    "no small blind, and a post under the gun": ("BB UTG LJ HJ CO BTN", [(8, 2), (9, 2)], ()),
    "no small blind, and a later post": ("BB UTG LJ HJ CO BTN", [(8, 2), (4, 2)], ()),
}


@pytest.mark.parametrize("button", [6, 7, None], ids=["button", "dead button", "none printed"])
@pytest.mark.parametrize("kind", KINDS)
def test_posts_do_not_move_seats(kind, button):
    seats, posts, all_in = KINDS[kind]
    hand = folded_round(EVERYONE, posts, button=button, antes=EVERYONE, all_in=all_in)
    assert named(hand, EVERYONE) == seats


def test_a_game_with_equal_blinds():
    hand = folded_round(EVERYONE, [(9, 2), (8, 2)], button=6)
    hand.actions[:2] = hand.actions[1::-1]
    assert named(hand, EVERYONE) == SIX


def test_whoever_sits_out_has_no_seat():
    hand = folded_round(EVERYONE, [(8, 1), (9, 2)], button=6)
    hand.seat(5, "away", 100 * UNIT)
    assert named(hand, EVERYONE) == SIX


def test_a_player_between_the_button_and_the_small_blind_acts_last_and_so_has_it():
    assert named(folded_round(EVERYONE, [(8, 1), (9, 2)], button=4), EVERYONE) == SIX


@pytest.mark.parametrize("latecomer", ["8", "9", "1", "4"])
def test_a_player_who_is_not_in_the_list_of_seats(latecomer):
    hand = folded_round(EVERYONE, [(8, 1), (9, 2), (4, 2)], button=6)
    del hand.seat_numbers[latecomer]
    assert named(hand, EVERYONE) == SIX


@pytest.mark.parametrize(
    ("button", "posts", "all_in", "seats"),
    [
        (2, [(2, 1), (5, 2)], (), "BTN BB"),
        (2, [(2, 1), (5, 0.5)], (5,), "BTN BB"),
        (None, [(2, 1), (5, 0.5)], (5,), "BTN BB"),
        (None, [(5, 2), (2, 1)], (), "BTN BB"),
        (1, [(2, 1), (5, 2)], (), "BTN BB"),
        (5, [(2, 1), (5, 2)], (), "SB BTN"),
    ],
)
def test_heads_up(button, posts, all_in, seats):
    assert named(folded_round([2, 5], posts, button=button, all_in=all_in), [2, 5]) == seats


@pytest.mark.parametrize("button", [6, None])
def test_a_bomb_pot(button):
    hand = folded_round(EVERYONE, [(8, 1)], button=button, antes=EVERYONE, all_in=[3])
    hand.actions[6:] = printed([(1, str(number), "check") for number in EVERYONE if number != 3])
    assert (named(hand, EVERYONE), describe(replay(hand)).line.pot_type) == (SIX, "bomb")


@pytest.mark.parametrize(
    "sample", sorted((Path(__file__).parent / "samples").iterdir()), ids=lambda path: path.name
)
def test_every_format_gives_the_button_and_the_seats_numbers(sample):
    hands = [each for each in hands_in(Sources([sample])) if isinstance(each, Replay)]
    assert hands
    for played in hands:
        hand = played.hand
        assert played.paid.keys() - hand.seat_numbers.keys() <= {"latecomer"}
        if sample.name in ("ipoker.xml", "ohh.ohh") or hand.id == DEAD_BUTTON:  # These print none.
            assert hand.button is None
        else:
            (holder,) = (player for player, seat in seats_of(played).items() if seat == "BTN")
            assert hand.seat_numbers[holder] == hand.button


def full_table(number, opener, caller):
    """A hand of nine, where each player is named after their seat. The first to act on the flop takes the pot."""
    seats = NINE.split()
    first = min(opener, caller, key=seats.index)
    actions = {opener: "raises $2 to $3", caller: "calls $2" if caller == "BB" else "calls $3"}
    pot = "$6.50" if caller == "BB" else "$7.50"
    return "\n".join(
        [
            f"PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - 2025/01/15 20:00:00 ET",
            "Table 'Made up' 9-max Seat #9 is the button",
            *(f"Seat {at}: at {seat} ($100 in chips)" for at, seat in enumerate(seats, 1)),
            "at SB: posts small blind $0.50\nat BB: posts big blind $1\n*** HOLE CARDS ***",
            f"Dealt to at {opener} [Qc Jc]",
            *(f"at {seat}: {actions.get(seat, 'folds')}" for seat in seats[2:] + seats[:2]),
            "*** FLOP *** [Ks 9h 5d]",
            *([f"at {first}: checks"] if first == caller else []),
            f"at {opener}: bets $3\nat {caller}: folds\nUncalled bet ($3) returned to at {opener}",
            f"at {opener} collected {pot} from pot\n*** SUMMARY ***\nTotal pot {pot} | Rake $0",
        ]
    )


def test_a_full_table_in_results_lists_and_the_audit(run, client, tmp_path):
    (tmp_path / "a.txt").write_text(
        full_table(1, "UTG+1", "BB") + "\n\n" + full_table(2, "UTG+1", "LJ"), "utf-8"
    )
    run("import", tmp_path / "a.txt")
    rows = run("results --json --by seat").json["rows"]
    assert [(row["seat"], row["hands"], row["net_bb"]) for row in rows] == [("UTG+1", 2, 8)]
    assert len(run("hands --json --seat utg+1").json["hands"]) == 2
    assert run("hands --json --seat utg").json["hands"] == []
    assert len(client.get("/api/v1/hands", params={"seat": "UTG+1"}).json()["hands"]) == 2
    rows = run("audit --json --player pool --by seats --seats", "LJ vs UTG+1").json["rows"]
    assert [(row["seats"], row["faced"]) for row in rows] == [("LJ vs UTG+1", 1)]


def test_early_seats_take_the_ranges_and_matchups_of_a_table_of_six():
    played = pasted_hand(full_table(1, "UTG+1", "BB"))
    line = describe(played).line
    assert str(line.matchup) == "BB vs UTG open"
    assert [assumed_range(line, player) for player in ("at UTG+1", "at BB")] == ["utg_open", "bb_call_vs_utg"]
    choices = lines_of(pasted_hand(full_table(2, "UTG+1", "LJ")))
    first = [choices[f"at {seat}"][0].situation for seat in ("UTG", "UTG+1", "UTG+2", "LJ", "HJ")]
    assert [(each.seat, each.early) for each in first] == [(0, 3), (0, 2), (0, 1), (0, 0), (1, 0)]
    assert first[3].in_position


@pytest.mark.parametrize(
    ("name", "action", "net"),
    [
        ("gg_straddle_from_hijack.txt", "UTG raises to 6, HJ calls", 6.85),
        ("coinpoker_all_in_by_ante.txt", "UTG raises to 2", 2.1625),
    ],
)
def test_the_hero_stays_under_the_gun(run, name, action, net):
    run("import", Path(__file__).parent / "cases" / name)
    (hand,) = run("hands --json").json["hands"]
    assert (hand["seat"], hand["action"]["preflop"], hand["net_bb"]) == ("UTG", action, pytest.approx(net))


@pytest.mark.parametrize(("asked", "played"), [("BB vs LJ", "BB vs UTG"), ("lj vs utg+1", "HJ vs UTG")])
def test_a_made_up_hand_moves_early_seats_to_a_table_of_six(asked, played):
    made = next(examples_for(open_database(), ExploitQuestion(seats=asked, street="flop", size="50%")))
    assert bets_faced(made.replay)[-1].seats == played
