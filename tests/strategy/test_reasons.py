"""The sentences about what a hand is up against, read back and set beside sums over named hands."""

import random
import re
from collections import Counter

import numpy as np
import pytest
from phevaluator import evaluate_cards
from pytest import approx  # noqa: PT013

from overfold.cards.classes import MADE, classify
from overfold.cards.deck import COMBO_NAMES, COMBO_NUMBERS, write_cards
from overfold.strategy.grading import noise_floor
from overfold.strategy.opposition import usual_bet
from overfold.strategy.purpose import equity_when_called
from overfold.trainer.dealing import Kind
from overfold.trainer.picking import SIDES, Wanted
from overfold.trainer.reports import report_reasons
from tests.oracle import equity, showdown, split
from tests.trainer.spots import spot


@pytest.fixture(scope="module")
def told():
    dealer, found = random.Random(5), []
    for street in ("flop", "flop", "flop", "turn", "river", "river"):
        for faces in ("bet", "check", "raise"):
            table = spot(
                Kind(street, dealer.choice(("oop", "ip")), dealer.choice((0.33, 0.75))), dealer, faces
            )
            for wanted in (None, None, *(Wanted(side, close=True) for side in SIDES)):
                dealt = table.dealt(dealer, wanted)
                found.append((dealt, report_reasons(dealt)))
    return found


def share(text):
    return int(text.strip("<>")) / 100


def named(weights):
    return {COMBO_NAMES[combo]: weights[combo] for combo in np.flatnonzero(weights > 0)}


def meets(first, second):
    return not {*split(first)} & {*split(second)}


def bet_in_question(table):
    cursor = table.cursor
    return cursor if cursor.actions[0] == "fold" else cursor.play(usual_bet(cursor, table.combo))


def purpose_of(faced):
    """By combo, from the definitions and with another evaluator."""
    called, classes, board = equity_when_called(faced), classify(faced.board), write_cards(faced.board)
    ranks = np.array([evaluate_cards(*split(COMBO_NAMES[combo] + board)) for combo in classes])
    theirs, river = faced.reach[faced.node.player, list(classes)], len(faced.board) == 5
    beaten = (np.sign(ranks - ranks[:, None]) + 1) / 2 @ theirs / theirs.sum()
    purpose = np.full(1326, "bluffs", object)
    for (combo, hand), beats in zip(classes.items(), beaten, strict=True):
        needed = 0.1 if MADE.index(hand.made) < MADE.index("ace high") else 0.25 if river else 0.5
        if called[combo] >= 0.5 - 1e-9:
            purpose[combo] = "value"
        elif beats >= needed and (not river or called[combo] >= 0.15):
            purpose[combo] = "thin bets"
    return purpose


def parts_of(table):
    faced, other = bet_in_question(table), table.cursor.reach[1 - table.hero]
    if faced is table.cursor:
        purpose = purpose_of(faced)
        return {f"the {name}": named(other * (purpose == name)) for name in ("value", "thin bets", "bluffs")}
    folding = named(other * faced.strategy[0])
    return {
        "the hands that continue": named(other * (1 - faced.strategy[0])),
        "the hands that fold": folding,
    }


def test_equity_when_called_is_against_the_hands_that_continue(told):
    table = next(table for table, _ in told if table.street == "river" and table.cursor.actions[0] == "fold")
    faced, board = table.cursor, write_cards(table.board)
    continuing = named(faced.reach[table.hero] * (1 - faced.strategy[0]))
    for name in random.Random(1).sample(sorted(named(faced.dealt[1 - table.hero])), 10):
        assert equity_when_called(faced)[COMBO_NUMBERS[name]] == approx(equity(name, continuing, board))


def test_what_the_bet_holds(told):
    read = 0
    for table, (first, *_) in ((table, reasons) for table, reasons in told if len(reasons) >= 3):
        faced, classes = bet_in_question(table), classify(table.board)
        assert faced is table.cursor or float(first.split()[4][:-1]) == approx(
            max(faced.node.wagers), abs=0.006
        )
        bets, purpose = faced.dealt[1 - faced.node.player], purpose_of(faced)
        for total, kind, groups in re.findall(r"(\d+)% (value|thin bets|bluffs)(?: \((.*?)\))?", first):
            assert share(total) == approx(bets @ (purpose == kind) / bets.sum(), abs=0.0051)
            sums = Counter()
            for combo, hand in classes.items():
                sums[hand.group] += bets[combo] / bets.sum() * (purpose[combo] == kind)
            for (name, size), (_, largest) in zip(
                re.findall(r"(?:^|, )(.+?) (\d+)%", groups), sums.most_common(), strict=False
            ):
                assert (sums[name], share(size)) == approx((largest, largest), abs=0.0051)
                read += 1
    assert read > 200


def test_what_the_hand_beats_and_blocks(told):
    read = Counter()
    for table, (_, beats, blocks, *_) in ((table, reasons) for table, reasons in told if len(reasons) >= 3):
        hand, board, parts, classes = (
            COMBO_NAMES[table.combo],
            write_cards(table.board),
            parts_of(table),
            classify(table.board),
        )
        pattern = rf"(\d+)% of ({'|'.join(parts)})(?: \((.*?)\))?"

        def commonest(hands, classes=classes):
            sums = Counter()
            for name, weight in hands.items():
                sums[classes[COMBO_NUMBERS[name]].group] += weight
            return sums.most_common(1)[0][0]

        for size, part, more in re.findall(pattern, beats):
            met = {name: weight for name, weight in parts[part].items() if meets(name, hand)}
            lost, tied, won = (
                {name: weight for name, weight in met.items() if showdown(hand, name, board) == result}
                for result in (0, 0.5, 1)
            )
            assert share(size) == approx(sum(won.values()) / sum(met.values()), abs=0.0051)
            if found := re.search(r"you tie (\d+)", more):
                assert share(found[1]) == approx(sum(tied.values()) / sum(met.values()), abs=0.0051)
            if found := re.search(r"(you lose )?most often (?:to )?([^;]*)", more):
                assert found[2] == commonest(lost if found[1] else won)
                read["named"] += 1
        sizes = []
        if blocks == "Your cards block next to nothing.":
            gone = [
                sum(weight for name, weight in part.items() if not meets(name, hand))
                for part in parts.values()
            ]
            everything = sum(sum(part.values()) for part in parts.values())
            assert sum(gone) < 0.03 * everything
            read["nothing"] += 1
        for size, part, more in re.findall(pattern, blocks):
            gone = {name: weight for name, weight in parts[part].items() if not meets(name, hand)}
            sizes.append(share(size))
            assert sizes[-1] == approx(sum(gone.values()) / sum(parts[part].values()), abs=0.0051)
            assert not more or more == f"most often {commonest(gone)}"
        if found := re.search("helps|hurts", blocks):
            assert (found[0] == "helps") == (sizes[0] > sizes[-1])
            read[found[0]] += 1
    assert min(read[each] for each in ("named", "helps", "hurts", "nothing")) >= 1


def test_the_neighbour_goes_the_other_way_for_reasons_that_are_true(told):
    read = Counter()
    for table, reasons in told:
        if not reasons or not (
            found := re.match(
                r"(\w{4}) \(.*?\) (\w+s[^:]*): an? (\w+).*? is worth (\S+) with it and (\S+) with yours",
                reasons[-1],
            )
        ):
            continue
        cursor, other, text = table.cursor, COMBO_NUMBERS[found[1]], reasons[-1]
        words, evs = [action.word for action in cursor.node.actions], cursor.action_evs
        gains = evs[1:].max(axis=0) - evs[0]
        word, *often = found[2].removesuffix(", on the line").split()
        chance = sum(
            each for each, name in zip(cursor.strategy[:, other], words, strict=True) if f"{name}s" == word
        )
        assert chance == approx(share(often[0][:-1]), abs=0.0051) if often else chance >= 0.9
        way, floor = -1 if word in ("folds", "checks") else 1, noise_floor(cursor, table.accuracy)
        assert found[2].endswith("on the line") == (abs(gains[other]) <= floor)
        assert way * gains[table.combo] <= floor < way * (gains[other] - gains[table.combo])
        worth = tuple(float(each.replace("−", "-")) for each in found.group(4, 5))
        assert all(each == 0 or abs(each) > 0.00005 * cursor.pot for each in worth)
        assert any(
            word == found[3]
            and evs[at, [other, table.combo]] == approx(worth, abs=0.051 if floor >= 0.2 else 0.0051)
            for at, word in enumerate(words)
        )
        better, worse = (table.combo, other) if "Yours" in text else (other, table.combo)
        if "Yours" in text or "That hand" in text:
            assert (worth[1] >= worth[0]) if "Yours" in text else (worth[0] >= worth[1])
        if found := re.search(r"has (\d+)% equity \(against (\d+)%", text):
            assert [share(found[1]), share(found[2])] == approx(
                cursor.equity[table.hero, [better, worse]], abs=0.0051
            )
            read["equity"] += 1
        if found := re.search(r"adds (?:an? )?([a-z -]+?)(?:[.;,]| and )", text):
            classes = classify(table.board)
            assert found[1] in {*classes[better].draws} - {*classes[worse].draws}
            read["draw"] += 1
        for more, less in re.findall(r"(\d+)%[a-z ]* \(against (\d+)%", text):
            assert int(more) > int(less)
        read["all"] += 1
    assert read["all"] > 25
    assert min(read.values()) >= 3
