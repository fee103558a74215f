import numpy as np
import pytest
from pytest import approx  # noqa: PT013
from scipy.stats import binomtest

from overfold.histories.bets import bets_faced
from overfold.histories.description import describe
from overfold.histories.hand import UNIT, Hand
from overfold.histories.replay import replay
from overfold.players.audit.findings import find_reads
from overfold.players.audit.rows import make_rows
from tests.histories.writing import one_hand, printed
from tests.players.dealing import tally

ODD = "=cmd|<b>x</b>"


@pytest.fixture
def imported(run, tmp_path):
    """I fold 80 of 100 in January. An opponent folds 20 of 60 to me in February."""
    hands = [one_hand(number, folds=number < 80) for number in range(100)]
    hands += [
        one_hand(200 + number, folds=number < 20, blind=ODD, button="me", month=2) for number in range(60)
    ]
    (tmp_path / "a.txt").write_text("\n\n".join(hands))
    assert run("import --json", tmp_path / "a.txt").json["imported"] == 160


@pytest.mark.usefixtures("imported")
def test_subjects_filters_and_figures(run, client):
    def flop(*options):
        return run("audit --json", *options).json["rows"][0]

    subjects = [[], ["--player", "hero"], ["--player", "ME"], ["--player", "pool"], ["--player", ODD]]
    assert [flop(*options)["folds"] for options in subjects] == [100, 80, 80, 20, 20]
    assert (
        flop("--since", "2025-02-01")["faced"],
        flop("--until", "2025-01-15", "--stakes", "$0.50/$1.00")["faced"],
    ) == (60, 100)
    mine = flop("--player", "hero")
    assert (mine["alpha"], mine["pool"], mine["bluff_ev"]) == approx((1 / 3, 1 / 3, 0.8 - 0.2 / 2))
    assert mine["interval"] == approx(list(binomtest(80, 100).proportion_ci()))
    assert (mine["equilibrium"], mine["comparison"]) == (approx(0.43, abs=0.05), "leak")
    assert flop("--player", ODD)["verdict"] == "too few hands"
    assert client.get("/api/v1/audit?who=hero").json() == run("audit --player hero --json").json
    for options in ("--player nobody", "--by suit", "--site winamax", "--since 1/2/2025"):
        assert run(f"audit {options}").code == 2
    assert "Did you mean" not in run("audit --player somebody").err
    assert "Did you mean 'me'?" in run("audit --player MEE").err


@pytest.mark.usefixtures("imported")
def test_river_bluffs_and_exports(run, client, tmp_path):
    (shown,) = run("audit --player opener --json").json["river_bluffs"]
    assert (shown["shown"], shown["bluffs"], shown["balanced"]) == (20, 5, approx(1 / 3))
    outcome = run("audit --player", ODD, "--csv", tmp_path / "a.csv", "--html", tmp_path / "a.html")
    assert ODD in outcome.out
    assert (tmp_path / "a.csv").read_text().splitlines()[1].startswith("'=cmd")
    for page in (
        (tmp_path / "a.html").read_text("utf-8"),
        client.get("/players").text,
        client.get("/players/hands").text,
    ):
        assert "<b>x</b>" not in page
        assert "&lt;b&gt;x" in page


def test_raises_and_multiway_pots_have_their_own_thresholds():
    def chips(actions):
        return printed(
            (street, name, verb, amount and amount * UNIT) for street, name, verb, amount in actions
        )

    actions = [
        (0, "s", "blind", 1),
        (0, "b", "blind", 2),
        (0, "u", "raise to", 10),
        (0, "s", "call", 9),
        (0, "b", "call", 8),
    ]
    actions += [
        (1, "s", "raise", 30),
        (1, "b", "fold", None),
        (1, "u", "raise to", 90),
        (1, "s", "fold", None),
    ]
    stacks = {"s": 80 * UNIT, "b": 500 * UNIT, "u": 500 * UNIT}
    played = replay(
        Hand(
            "x",
            "1",
            None,
            "no-limit",
            False,
            "",
            2 * UNIT,
            stacks,
            chips(actions),
            "Ks9h5d",
            won={"u": 90 * UNIT},
        )
    )
    assert describe(played).seats == {"s": "SB", "b": "BB", "u": "BTN"}
    assert [(each.view, each.defender, each.position, each.alpha) for each in bets_faced(played)] == [
        ("multiway", "b", "ip", approx(0.5**0.5)),
        ("multiway", "u", "ip", approx(0.5**0.5)),
        ("raises", "s", "oop", approx(70 / (30 + 30 + 70))),  # Capped at the 70 that s had.
    ]
    # In big blinds of 2. After b's fold, the bet of 15 into 15 still needs the other defender's share.
    assert [each.gain for each in bets_faced(played)] == approx([30 * 0.5**0.5 - 15, -15, 30])


SHORT = """PokerStars Hand #7:  Hold'em No Limit (1/2) - 2025/01/15 20:00:00 ET
Table 'Made up' 6-max Seat #1 is the button
Seat 1: u (500 in chips)
Seat 2: s (80 in chips)
Seat 3: b (500 in chips)
s: posts small blind 1
b: posts big blind 2
*** HOLE CARDS ***
u: raises 8 to 10
s: calls 9
b: calls 8
*** FLOP *** [Ks 9h 5d]
s: bets 30
b: folds
u: raises 60 to 90
s: calls 40 and is all-in
Uncalled bet (20) returned to u
*** TURN *** [Ks 9h 5d] [2c]
*** RIVER *** [Ks 9h 5d 2c] [7h]
*** SHOW DOWN ***
u collected 170 from pot
*** SUMMARY ***
Total pot 170 | Rake 0"""


def test_a_raise_risks_what_the_defender_can_call_and_multiway_links_have_three_players(
    run, client, tmp_path
):
    (tmp_path / "a.txt").write_text(SHORT)
    run("import", tmp_path / "a.txt")
    assert run("audit --view raises --json").json["rows"][0]["bluff_total_bb"] == -70 / 2
    assert (
        '<td class="spare">20</td><td class="spare">call</td>'
        in client.get("/players/hands?view=raises").text
    )
    assert "pot=100&amp;bet=100&amp;players=3&amp;folds=50.0" in client.get("/players?view=multiway").text


ALPHAS = (0.24, 0.33, 0.42, 0.5, 0.58)
POOL_GAPS = {"flop": 0.11, "turn": 0.09, "river": 0.17}  # As in the public corpora.


def cells(dealer, counts, gap):
    return [
        tally(street, band, n, dealer.binomial(n, alpha + gap(street, band)), alpha)
        for street in POOL_GAPS
        for band, alpha in enumerate(ALPHAS)
        if (n := counts(street, band))
    ]


def reads(dealer, counts, gap):
    pool = cells(dealer, lambda *_: 5000, lambda street, _: POOL_GAPS[street])
    rows = make_rows(cells(dealer, counts, gap), pool, ["street", "size"])
    return [(rows[read.row].street, rows[read.row].size, rows[read.row].verdict) for read in find_reads(rows)]


@pytest.mark.parametrize("each", [15, 60, 400])
def test_a_player_at_alpha_seldom_gets_a_read_though_the_pool_overfolds(each):
    dealer = np.random.default_rng(1)
    assert sum(bool(reads(dealer, lambda *_: each, lambda *_: 0)) for _ in range(1000)) <= 50


@pytest.mark.parametrize(("band", "size"), [(0, "third-pot"), (3, "pot-sized")])
def test_fifteen_points_over_two_hundred_like_bets_is_read(band, size):
    dealer, key = np.random.default_rng(2), ("turn", band)
    runs = (
        reads(dealer, lambda *cell: 200 if cell == key else 40, lambda *cell: 0.15 * (cell == key))
        for _ in range(500)
    )
    assert sum(("turn", size, "bluffs profit") in found for found in runs) >= 450


def test_a_player_like_a_small_pool_is_seldom_said_to_differ_from_it():
    dealer = np.random.default_rng(3)

    def differs():
        own, pool = (
            cells(dealer, lambda *cell, n=n: n * (cell == ("flop", 2)), lambda *_: 0) for n in (300, 30)
        )
        return make_rows(own, pool, ["street"])[0].comparison is not None

    assert sum(differs() for _ in range(1000)) <= 50
