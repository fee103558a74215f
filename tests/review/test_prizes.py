"""Which hands a tournament's prizes hold for, and how the answer is kept."""

from pathlib import Path

import pytest

from overfold.errors import InputError
from overfold.histories.hand import NO_EVENT, UNIT, Event
from overfold.histories.parsing import Unread, hands_in
from overfold.histories.sources import Sources
from overfold.mistakes import keeping
from overfold.players.scope import PlayerQuestion, select_player
from overfold.review.finding import pasted_hand
from overfold.review.prizes import (
    Prizes,
    deny_whole_field,
    give_prizes,
    prizes_for,
    read_prizes,
    remove_prizes,
    standing_of,
)
from overfold.review.reports import Review
from overfold.review.story import tell
from overfold.store import reviews as store
from overfold.store.opening import open_database
from overfold.store.played import Played
from tests.histories.writing import one_hand
from tests.review.sit_and_go import bubble

HISTORIES = Path(__file__).parents[1] / "histories"
HEADS_UP = """PokerStars Hand #9: Tournament #77, $10+$1 USD Hold'em No Limit - Level VII (100/200) \
- 2025/03/15 20:50:00 ET
Table '77 1' 9-max Seat #1 is the button
Seat 1: leader (10000 in chips)
Seat 3: me (3500 in chips)
leader: posts small blind 100
me: posts big blind 200
*** HOLE CARDS ***
Dealt to me [Kd Qd]
leader: folds
Uncalled bet (100) returned to me
me collected 200 from pot
*** SUMMARY ***
Total pot 200 | Rake 0"""


@pytest.fixture
def bring(run, tmp_path):
    def bring(*hands):
        (tmp_path / "hands.txt").write_text("\n\n".join(hands))
        assert run("import --json", tmp_path / "hands.txt").json["imported"] == len(hands)

    return bring


def give(text, prizes="$50, $30, $20", whole_field=True):
    give_prizes(open_database(), pasted_hand(text), prizes, whole_field=whole_field)


def prizes(text):
    return prizes_for(open_database(), pasted_hand(text))


def standing(text):
    return standing_of(open_database(), pasted_hand(text))


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        ("samples/eight88.txt", ("5550123", 3, None, False)),
        ("samples/ggpoker.txt", ("77000001", 12, 9, False)),
        ("samples/ignition.txt", ("60070080", 3, 6, True)),
        ("samples/partypoker.txt", ("5550123", 1, 4, False)),
        ("samples/pokerstars.txt", ("3900000001", 4, 4, True)),
        ("samples/unibet.txt", ("90000001", None, None, False)),
        ("samples/winamax.txt", ("700100", 3, 3, True)),
        ("cases/coinpoker_all_in_by_ante.txt", ("70001", None, None, True)),
    ],
)
def test_a_hand_knows_its_tournament(file, expected):
    hands = [each.hand for each in hands_in(Sources([HISTORIES / file])) if not isinstance(each, Unread)]
    event = next(hand.event for hand in hands if hand.tournament)
    assert (event.id, event.table, event.level, event.knockout) == expected
    assert all(hand.event == NO_EVENT for hand in hands if not hand.tournament)


def test_bounties_are_read_from_the_seats():
    event = pasted_hand(bubble(level="XIV", table=12, bounty=", $7.50 bounty")).hand.event
    bounties = dict.fromkeys(("leader", "small", "me", "short"), 7.5 * UNIT)
    assert event == Event("77", 12, 14, one_table=False, knockout=True, bounties=bounties)


@pytest.mark.parametrize(
    ("text", "places", "unit"),
    [
        ("50/30/20", [50, 30, 20], "%"),
        ("$50, $30, $20", [50, 30, 20], "$"),
        ("65%/35%", [65, 35], "%"),
        ("31 % 22 % 17 %", [31, 22, 17], "%"),
        ("1,200 800", [1200, 800], ""),
        ("4,50€; 2,70€; 0", [4.5, 2.7], "€"),
        ("$1.2k", [1200], "$"),
    ],
)
def test_prizes_are_read_as_typed(text, places, unit):
    assert read_prizes(text) == (places, unit)


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("20/30/50", "go from first place down"),
        ("70%/50%", "add up to 120%"),
        ("$50/30%", "all in money or all in percent"),
        ("$50/€30", "use one unit"),
        ("0/0", "cannot all be zero"),
        ("first", "cannot read"),
    ],
)
def test_bad_prizes_are_refused(text, reason):
    with pytest.raises(InputError, match=reason):
        read_prizes(text)


def test_an_answer_holds_where_the_table_has_the_same_chips():
    give(bubble())
    assert prizes(bubble(2, leader=6000, small=4100)) == Prizes((50, 30, 20), unit="$")
    assert prizes(HEADS_UP).places == (50, 30)
    assert prizes(bubble(event=78)) is None
    earlier = standing(bubble(3, leader=5500))
    assert (earlier.prizes, earlier.ask) == (None, False)
    assert earlier.note == (
        "This is a tournament hand, graded in chips. "
        "This table has 12,000 chips, and the prizes hold only where all 13,500 are at one table."
    )


def test_an_answer_can_be_changed_and_removed():
    assert standing(bubble()).ask
    give(bubble())
    assert not standing(bubble()).ask
    give(HEADS_UP, "65/35", whole_field=False)
    assert prizes(bubble()) == Prizes((65, 35), unit="%")
    remove_prizes(open_database(), pasted_hand(HEADS_UP))
    assert standing(bubble()).ask


def test_no_is_an_answer_for_that_table_alone():
    deny_whole_field(open_database(), pasted_hand(bubble(leader=5500)))
    assert not standing(bubble(2, leader=5500)).ask
    assert standing(bubble()).ask


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        (one_hand(1, folds=True), "this is not a tournament hand"),
        (bubble(table=6, level="IV"), "level 4 is too early for a tournament of 6 tables or more"),
        (bubble(leader=7012), "the 13,512 chips at this table are no whole number of starting stacks"),
        (
            bubble().replace("Seat 4", "Seat 5: new (1500 in chips)\nSeat 4"),
            "a player with chips is not dealt in",
        ),
    ],
)
def test_a_hand_that_cannot_be_of_the_whole_field_is_refused(text, reason):
    assert not standing(text).ask
    with pytest.raises(InputError, match=reason):
        give(text)


def test_a_final_table_may_have_any_number():
    give(bubble(table=90, level="XL"))
    assert prizes(bubble(table=90, level="XL"))


def test_equal_prizes_for_all_who_are_left_are_refused():
    with pytest.raises(InputError, match="everyone who is left is paid the same"):
        give(bubble(), "$20 $20 $20 $20 $20")


@pytest.mark.parametrize(
    ("other", "reason"),
    [
        (bubble(2, minute=10, leader=8500), "hand 2 of this tournament has 15,000 chips"),
        (bubble(2, minute=40, leader=5500), "hand 2 of this tournament has 12,000 chips"),
        (bubble(2, minute=40, table=2), "hand 2 of this tournament is played no earlier, at another table"),
    ],
)
def test_other_hands_of_the_tournament_can_show_a_larger_field(bring, other, reason):
    bring(other)
    with pytest.raises(InputError, match=reason):
        give(bubble())


def test_earlier_tables_and_other_tournaments_show_nothing(bring):
    bring(bubble(2, minute=10, leader=5500, table=2), bubble(3, event=177, leader=8500))
    give(bubble())
    assert prizes(bubble())


def test_the_player_confirms_what_cannot_be_known(bring):
    with pytest.raises(InputError, match="these 4 players with 13,500 chips are all who are left") as raised:
        give(bubble(), whole_field=False)
    assert (raised.value.field, prizes(bubble())) == ("whole_field", None)
    bring(HEADS_UP)
    give(bubble(), whole_field=False)
    assert prizes(bubble())


def test_a_hand_that_names_no_tournament_has_its_own_answer():
    database, (first, second) = open_database(), (pasted_hand(bubble(number)) for number in (1, 2))
    first.hand.event = second.hand.event = NO_EVENT
    give_prizes(database, first, "50/30/20", whole_field=True)
    assert standing_of(database, first).note.endswith(
        "The hand names no tournament, so they hold for it alone."
    )
    assert prizes_for(database, second) is None


def test_printed_bounties_count_and_need_prizes_in_money():
    text = bubble(bounty=", $7.50 bounty")
    with pytest.raises(InputError, match="must be in money"):
        give(text, "50/30/20")
    give(text)
    assert prizes(text).bounties == dict.fromkeys(("leader", "small", "me", "short"), 7.5)


def test_bounties_that_only_another_hand_shows_are_said_to_be_left_out(bring):
    bring(bubble(2).replace("*** SUMMARY", "leader wins the $2 bounty for eliminating me\n*** SUMMARY"))
    give(bubble())
    assert standing(bubble()).note.endswith("The hand does not show the bounties, so they are left out.")


def test_an_answer_makes_just_its_hands_stale(bring):
    texts = [bubble(), bubble(2, minute=10, leader=5500), bubble(3, event=78)]
    bring(*texts)
    database = open_database()

    def grade_all():
        for played in map(pasted_hand, texts):
            story = tell(database, played)
            result = Review(**vars(story), decisions=[], notes=[], effort=0, finished=True)
            keeping.keep(
                database, played, result, keeping.basis_of(story, []), keeping.present_revision(database)
            )
        with database.writing() as connection:
            connection.execute("INSERT OR REPLACE INTO preflop_hands SELECT id, 'me', '', 1, NULL FROM hands")

    def states():
        with database.reading() as connection:
            flops = store.flops_seen(Played(connection, select_player(connection, PlayerQuestion())))
            before_flop = connection.execute(
                "SELECT number FROM preflop_hands JOIN hands ON id = hand"
            ).fetchall()
        fresh = [keeping.kept(database, each, tell(database, each))[1] for each in map(pasted_hand, texts)]
        return keeping.states_of(database, flops), fresh, sorted(number for (number,) in before_flop)

    all_graded = ["graded"] * 3, [True] * 3, ["1", "2", "3"]
    first_stale = ["stale", "graded", "graded"], [False, True, True], ["2", "3"]
    grade_all()
    assert states() == all_graded
    give(bubble())
    assert states() == first_stale
    grade_all()
    give(bubble())
    assert states() == all_graded
    remove_prizes(database, pasted_hand(bubble()))
    assert states() == first_stale


def test_a_review_in_chips_is_stale_if_prizes_are_given_while_it_is_solved(run, tmp_path, monkeypatch):
    (tmp_path / "a.txt").write_text(bubble())
    run("import", tmp_path / "a.txt")
    database, hand = open_database(), pasted_hand(bubble())
    checked, story = keeping.present_revision(database), tell(database, hand)
    result = Review(**vars(story), decisions=[], notes=[], effort=0, finished=True)
    keeping.keep(database, hand, result, keeping.basis_of(story, []), checked)
    assert keeping.unchanged(database, hand, "") == result

    give_prizes(database, hand, "$50, $30, $20", whole_field=True)
    keeping.keep(database, hand, result, keeping.basis_of(story, []), checked)
    assert keeping.unchanged(database, hand, "") is None
    with database.reading() as connection:
        flops = store.flops_seen(Played(connection, select_player(connection, PlayerQuestion())))
    monkeypatch.setattr(keeping, "_CHECKED_AT_ONCE", 0)
    assert keeping.states_of(database, flops) == keeping.states_of(database, flops, patient=True) == ["stale"]


def test_a_review_that_outlasts_an_import_opens_at_once_again_when_it_has_been_checked(run, tmp_path):
    (tmp_path / "a.txt").write_text(bubble())
    run("import", tmp_path / "a.txt")
    database, hand = open_database(), pasted_hand(bubble())
    story = tell(database, hand)
    result = Review(**vars(story), decisions=[], notes=[], effort=0, finished=True)
    keeping.keep(database, hand, result, keeping.basis_of(story, []), "an earlier revision")
    assert keeping.unchanged(database, hand, "") is None
    with database.reading() as connection:
        flops = store.flops_seen(Played(connection, select_player(connection, PlayerQuestion())))
    assert keeping.states_of(database, flops) == ["graded"]
    assert keeping.unchanged(database, hand, "") == result
