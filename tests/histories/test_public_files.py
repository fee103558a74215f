"""Other people's hands, which are not part of this project."""

import csv
from collections import Counter

import pytest
from pytest import approx  # noqa: PT013

from overfold.histories.parsing import Parsed, parse_blocks, read_hand
from overfold.histories.sources import Sources
from overfold.review.story import tell

READ = {
    "pokerstars": 1117, "pokerstars_like": 11, "ggpoker": 313, "winamax": 56, "888": 201, "partypoker": 94,
    "ipoker": 433, "wpn": 55, "ignition": 1156, "pokernow": 2669, "ohh": 255, "phh": 12,
}  # fmt: skip


def test_the_table_of_sites_in_the_docs_and_that_each_hand_can_be_told(shared):
    read = Counter()
    for block in Sources([shared / "histories/sites.zip"]):
        folder = block.file.partition(".zip/")[2].split("/")[0]
        hands = [each for each in parse_blocks([block]) if isinstance(each, Parsed)]
        read[folder] += len([tell(read_hand(hand.reader, hand.text)) for hand in hands])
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
    if corpus == "ggpoker":  # Summed by a reader that was written apart from this one.
        totals = [row["bluff_total_bb"] for row in run("audit --json").json["rows"]]
        assert totals == approx([3268.7, 1981.3, 4980.4], abs=0.05)
        pool = run("audit --player pool --by street,size --json").json["rows"]
        (turn,) = [row for row in pool if row["label"] == "three-quarter-pot turn bets"]
        assert turn["bluff_total_bb"] == approx(162.7, abs=0.05)
