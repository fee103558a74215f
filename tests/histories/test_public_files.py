"""Other people's hands, which are not part of this project."""

import csv
from collections import Counter

import pytest
from pytest import approx  # noqa: PT013

from overfold.histories.parsing import Parsed, parse_blocks, read_hand
from overfold.histories.sources import Sources
from overfold.players.measured.choices import lines_of
from overfold.review.story import tell
from overfold.store.opening import open_database
from tests.players.test_results import check_chips

READ = {
    "pokerstars": 1118, "pokerstars_like": 11, "ggpoker": 313, "winamax": 56, "888": 201, "partypoker": 94,
    "ipoker": 433, "wpn": 55, "ignition": 1156, "pokernow": 2669, "ohh": 255, "phh": 12,
}  # fmt: skip


def test_the_table_of_sites_in_the_docs_and_that_each_hand_can_be_told_and_adds_up(shared):
    read = Counter()
    for block in Sources([shared / "histories/sites.zip"]):
        folder = block.file.partition(".zip/")[2].split("/")[0]
        hands = [each for each in parse_blocks([block]) if isinstance(each, Parsed)]
        for hand in hands:
            played = read_hand(hand.reader, hand.text)
            tell(open_database(), played, presets=True)
            check_chips(played)
            assert lines_of(played).keys() == played.paid.keys()
        read[folder] += len(hands)
    assert +read == READ


@pytest.mark.parametrize(("corpus", "omaha"), [("pluribus", 0), ("ggpoker", 8)])
def test_the_default_audit_against_decisions_counted_elsewhere(run, shared, corpus, omaha):
    """The GGPoker list includes four decisions from Omaha hands, which are another game and are skipped."""
    skipped = run("import --json", shared / f"histories/{corpus}.zip").json["skipped"]
    assert [each["reason"] for each in skipped] == ["is Omaha, not hold'em"] * omaha
    with (shared / f"histories/{corpus}.decisions.csv").open() as file:
        counted = [row for row in csv.DictReader(file) if row["heads_up_at_bet"] == "1"]
    counted = [row for row in counted if row["hand"] not in {each["hand"] for each in skipped}]
    rows = run("audit --by street,position --json").json["rows"]
    assert sum(row["faced"] for row in rows) == len(counted)
    for row in rows:
        same = [
            each
            for each in counted
            if (each["street"], each["defender_in_position"] == "1")
            == (row["street"], row["position"] == "ip")
        ]
        answers = Counter(each["response"] for each in same)
        assert (row["folds"], row["calls"], row["raises"]) == (
            answers["fold"],
            answers["call"],
            answers["raise"],
        )
        alphas = [
            float(each["effective_bet"]) / (float(each["effective_bet"]) + float(each["pot_before_bet"]))
            for each in same
        ]
        assert row["alpha"] == approx(sum(alphas) / len(same), abs=1e-9)
    if corpus == "pluribus":
        for player, hands, net in (("Pluribus", 10000, -708.64), ("MrBlue", 9121, 1500.82)):
            total = run("results --json --player", player).json["total"]
            assert (total["hands"], total["net_bb"], total["rake_bb"]) == (hands, approx(net, abs=0.006), 0)
        river = run("audit --json --by street,line --line bb,bx,xx").json["rows"]
        assert [(row["line"], row["faced"], row["folds"]) for row in river] == [
            ("bb", 195, 96),
            ("bx", 154, 86),
            ("xx", 509, 296),
        ]
    if corpus == "ggpoker":  # Summed by a reader that was written apart from this one.
        totals = [row["bluff_total_bb"] for row in run("audit --json").json["rows"]]
        assert totals == approx([3268.7, 1981.3, 4980.4], abs=0.05)
        pool = run("audit --player pool --by street,size --json").json["rows"]
        (turn,) = [row for row in pool if row["label"] == "three-quarter-pot turn bets"]
        assert turn["bluff_total_bb"] == approx(162.7, abs=0.05)
        total = run("results --json").json["total"]
        assert (total["hands"], total["net_bb"]) == (14236, approx(174.6, abs=0.05))
        own = run("audit --player hero --by street,size --json").json["rows"]
        called = [
            row
            for row in own
            if row["street"] == "river" and row["size"] in ("three-quarter-pot", "pot-sized")
        ]
        means = [sum(row[name] * row["calls"] for row in called) / 50 for name in ("calls_won", "price")]
        # 20 of the 50 took something, and 4 of those were splits, which count half.
        assert (sum(row["calls"] for row in called), means) == (50, approx([0.36, 0.31], abs=0.005))
        for line, fold in (("bb", 0.46), ("?x", 0.69)):
            rows = run("audit --json --player pool --by size --line", line).json["rows"][1:4]
            assert sum(row["folds"] for row in rows) / sum(row["faced"] for row in rows) == approx(
                fold, abs=0.005
            )
