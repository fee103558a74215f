"""Over many made-up audits, each sentence and each drill agrees with the figures of its row."""

import random
import re

import pytest
from pytest import approx  # noqa: PT013
from scipy.stats import binom, fisher_exact

from overfold.exploit.question import question_for, read_rate, read_row
from overfold.game.terms import BANDS, Matchup, band_of
from overfold.players.audit.findings import find_differences, find_gaps, find_reads
from overfold.players.audit.practice import row_drill
from overfold.players.audit.rows import make_rows
from overfold.players.audit.selection import AuditQuestion
from overfold.survey.catalogue import catalogue
from overfold.text.typed import read_pot_shares
from tests.players.dealing import STREETS, tally

MATCHUPS = {"oop": Matchup.named("BB vs BTN open"), "ip": Matchup.named("BB vs SB open")}
SPLITS = ("street", "position", "size", "continuation")
SIZES = ((0.05, 0.33, 0.4), (0.5, 0.6), (0.66, 0.8), (1.0,), (1.25, 1.8, 4))


def tallies(dealer):
    found, lean = [], dealer.choice([0, 0, 0.08, -0.08])
    for _ in range(dealer.randint(1, 25)):
        street, position = dealer.choice([*STREETS, "flop"]), dealer.choice(["oop", "ip"])
        size, continuation = dealer.choice(dealer.choice(SIZES)), int(dealer.random() < 0.7)
        faced, alpha = dealer.choice([2, 15, 60, 400, 3000]), size / (1 + size)
        folds = round(faced * min(max(dealer.gauss(alpha + lean, 0.08), 0), 1))
        like = street == "flop" and continuation and dealer.random() < 0.7
        gains = 6 * (folds - (faced - folds) * size) + faced * dealer.gauss(
            0, 0.7
        )  # As if the pots differed.
        found.append(
            tally(
                street, band_of(size), faced, folds, alpha, position=position, continuation=continuation,
                matchup=MATCHUPS[position] if like else None, gains=gains,
            )
        )  # fmt: skip
    return found


@pytest.fixture(scope="module")
def audits():
    dealer = random.Random(5)
    return [
        (
            make_rows(tallies(dealer), tallies(dealer), dealer.sample(SPLITS, dealer.randint(1, 4))),
            seed % 2 == 0,
        )
        for seed in range(200)
    ]


def says(text, *figures):
    plain = text.replace("−", "-").replace(",", "").replace("<1%", "0%").replace(">99%", "100%")
    found = re.findall(r"-?\d+\.?\d*", plain)
    assert [float(each) for each in found] == approx(list(figures), abs=0.5001), text


def chance(folds, faced, rate):
    return 2 * min(binom.cdf(folds, faced, rate), binom.sf(folds - 1, faced, rate))


def test_verdicts(audits):
    for rows, _ in audits[:60]:
        for row in rows:
            level = 0.05 * row.faced / sum(each.faced for each in rows)
            if row.verdict == "depends on the line":
                gaps = [part.fold - part.alpha for part in row.lines]
                assert max(gaps) - min(gaps) >= 0.05
            elif row.faced >= 10 and chance(row.folds, row.faced, row.alpha) <= level:
                assert row.verdict == {
                    (True, True): "bluffs profit", (False, False): "bluffs lose",
                    (True, False): "folds above alpha", (False, True): "folds below alpha",
                }[row.fold > row.alpha, row.bluff_total_bb > 0]  # fmt: skip
            elif row.verdict == "close to alpha":
                assert (abs(row.fold - row.alpha) < 0.05, row.interval[1] - row.interval[0] < 0.1) == (
                    True,
                    True,
                )
            else:
                assert (row.verdict, row.needed > row.faced) == ("too few hands", True)
                # With that many, the same gap would be seen.
                gap = max(abs(row.fold - row.alpha), 0.05) * (1 if row.fold >= row.alpha else -1)
                if 0.1 < row.alpha + gap < 0.9:
                    assert chance(round(row.needed * (row.alpha + gap)), row.needed, row.alpha) <= level
                if (
                    row.needed > 2 * row.faced + 10 and 0.1 < row.alpha + gap < 0.9
                ):  # And not with a third of them.
                    assert (
                        chance(round(row.needed / 3 * (row.alpha + gap)), row.needed // 3, row.alpha) > level
                    )
            assert row.bluff_ev * row.pot_bb * row.faced == approx(row.bluff_total_bb)


def test_reads(audits):
    seen = set()
    for rows, own in audits:
        reads = find_reads(rows, own=own)
        assert len(reads) == sum(row.verdict.startswith(("bluffs", "folds")) for row in rows)
        chips = [read.total_bb * (1 if rows[read.row].fold > rows[read.row].alpha else -1) for read in reads]
        assert chips == sorted(chips, reverse=True)
        for read in reads:
            row, text = rows[read.row], read.text
            above, total, sound = (
                row.fold > row.alpha,
                row.bluff_total_bb,
                "The solver folds" in read.detail,
            )
            assert text == f"{read.title}. {read.detail}"
            like = [100 * row.like.equilibrium, 100 * row.like.alpha] if sound else []
            says(read.detail, 100 * row.fold, 100 * row.alpha, row.faced, *like)
            named = all(
                word in text for word in (row.street or "", (row.size or "").replace("overbet", "over-pot"))
            )
            first, second = re.findall(r"([\d.]+)%", text)[:2]
            assert (float(first) > float(second), first != second, named) == (above, True, True)
            assert (read.total_bb, read.per_bluff_bb) == approx((total, total / row.faced))
            assert (read.fold > row.alpha) == above
            drawn = (
                row.fold if row.pool is None else (row.faced * row.fold + 40 * row.pool) / (row.faced + 40)
            )
            assert read.fold == approx((max if above else min)(drawn, (row.fold + row.alpha) / 2))
            agrees = above == (total > 0)
            unsurveyed = row.street in ("flop", "turn") and not (row.like and row.like.faced >= 10)
            early = agrees and unsurveyed and 0 < row.fold - row.alpha < 0.1
            assert ("a solver often folds as much" in text) == early
            apart = row.like.fold - row.like.equilibrium if sound else 0
            is_leak = sound and row.comparison == "leak"
            is_alike = sound and abs(apart) < 0.05
            advice = {
                "Bluff more": agrees and above and not (own or sound or early),
                "Bet thinner for value": agrees and not above and not own and not sound,
                "Bluffs against you profit": agrees and above and own and not (sound or early),
                "Bluffs against you lose": agrees and not above and own and not sound,
                "No clear exploit": not agrees,
                "You fold": own,
                "folds may be right": early or (sound and not is_leak and not is_alike),
                "fold less than the solver": is_leak and apart < 0,
                "fold more than the solver": is_leak and apart > 0,
                "about as often as the solver": is_alike and own,
                "No sign of a leak": is_alike and not own,
            }
            assert {words: words in text for words in advice} == advice, text
            assert bool(re.match("Bluff (fewer|less)", text)) == advice["Bet thinner for value"]
            for line in row.lines:
                seen_there = line.faced < 10 or (line.fold - line.alpha) * (1 if above else -1) >= 0.02
                assert seen_there or len(row.lines) == 1 or "; not seen " in text
            if sound:
                lean = row.like.equilibrium - row.like.alpha
                assert ((lean > 0) == above, abs(row.fold - row.alpha) - abs(lean) < 0.05) == (True, True)
                assert row.comparison != "leak" or (row.like.gap > 0) != above
            seen |= {words for words in advice if words in text} | ({"sound"} if sound else set())
            assert " streets" not in read.title
    assert len(seen) == 11


def test_gaps_are_from_equilibrium_and_supported(audits):
    seen = set()
    for rows, own in audits:
        gaps, spots = find_gaps(rows, own=own), [row.like for row in rows if row.like]
        faced = sum(like.faced for like in spots)
        supported = {
            index
            for index, row in enumerate(rows)
            if (like := row.like) and like.faced >= 10 and abs(like.fold - like.equilibrium) >= 0.05
            if chance(round(like.fold * like.faced), like.faced, like.equilibrium)
            <= 0.05 * like.faced / faced
        }
        assert {gap.row for gap in gaps} == supported
        sizes = [abs(rows[gap.row].like.gap) * rows[gap.row].like.faced for gap in gaps]
        assert sizes == sorted(sizes, reverse=True)
        for gap in gaps:
            like = rows[gap.row].like
            says(gap.text, 100 * like.fold, 100 * like.equilibrium, like.faced)
            words = (("They fold too little", "They fold too much"), ("Fold more", "Defend more"))[own]
            assert [each in gap.text for each in words] == [
                like.fold < like.equilibrium,
                like.fold > like.equilibrium,
            ]
            assert ("pool" in gap.text, rows[gap.row].label in gap.text) == (False, True)
            seen.add(words[like.fold > like.equilibrium])
    assert len(seen) == 4


def test_differences_from_the_pool_give_no_advice(audits):
    count = 0
    for rows, own in audits:
        for each in find_differences(rows, own=own):
            row, count = rows[each.row], count + 1
            says(each.text, 100 * row.fold, 100 * row.pool, 100 * row.alpha)
            assert not re.search("more|less|leak|should", each.text)
            assert not row.interval[0] + 0.01 < row.pool < row.interval[1] - 0.01
    assert count > 50


@pytest.mark.parametrize(("folds", "differs"), [(58, False), (63, True)])
def test_a_difference_from_the_pool_is_found_as_by_an_exact_test(folds, differs):
    (row,) = make_rows([tally("turn", 3, 100, folds, 0.5)], [tally("turn", 3, 1000, 500, 0.5)], ["street"])
    assert (
        (fisher_exact([[folds, 100 - folds], [500, 500]]).pvalue < 0.05)
        == differs
        == bool(find_differences([row]))
    )


def test_like_spots_are_compared_with_their_own_matchup():
    (solved,) = [row for row in catalogue().rows if (row.matchup, row.size) == ("BTN vs SB 3-bet", 0.33)]
    bets = tally(
        "flop", 0, 50, 20, 0.33 / 1.33, position="ip", continuation=1, matchup=Matchup.named(solved.matchup)
    )
    assert make_rows([bets], [], ["street"])[0].like.equilibrium == approx(solved.fold, abs=0.001)


def test_a_drill_or_an_exploit_is_the_rows_own_kind_of_spot(audits):
    offered = 0
    for row in (row for rows, _ in audits for row in rows):
        drill = row_drill(row, {}).settings
        spot = question_for(AuditQuestion(), row)
        if row.street is None or row.faced < 10 or row.continuation is False:
            assert not drill
        if row.street == "flop" and drill:
            assert row.continuation_share > 0.5
        if drill:
            offered += 1
            assert (drill["street"], row.continuation is None or row.street == "flop") == (row.street, True)
            assert row.position in (None, drill.get("position"))
            assert {"ip": row.in_position > 0.5, "oop": row.in_position < 0.5, None: True}[
                drill.get("position")
            ]
            assert ("sizes" in drill) == bool(row.size)
            for size in read_pot_shares("sizes", drill.get("sizes", "")):
                assert BANDS[band_of(size)].name == row.size
                assert 0.75 < size / (row.alpha / (1 - row.alpha)) < 1.33
                assert drill["street"] != "flop" or size in catalogue().sizes
        if spot:
            asked = read_row(spot.row)
            assert (asked.street, asked.size, asked.position) == (
                row.street,
                row.size or "",
                row.position or "",
            )
            assert read_rate(spot) == approx((row.fold, *row.interval), abs=0.00501)
            assert row.verdict != "too few hands"
    assert offered > 150
