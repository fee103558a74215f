"""Habits by seat, the adjusted rate, and hands by cards and line, against a count from the raw text."""

import csv
import html
import io
import re
import sqlite3
import zipfile
from collections import Counter
from contextlib import closing
from statistics import fmean, stdev

import pytest
from pytest import approx  # noqa: PT013
from scipy.stats import t as student

from tests.players.counting import adjusted_net, chances_of, read_phh, read_printed
from tests.players.test_results import ALL_IN

COUNTED = [
    "open",
    "steal",
    "limp",
    "limp_behind",
    "cold_call",
    "three_bet",
    "squeeze",
    "fold_to_steal",
    "fold_to_three_bet",
    "went_to_showdown",
    "won_at_showdown",
]
SEATS = ("SB", "BB", "UTG", "HJ", "CO", "BTN")
NAMES = ("me", "ann", "bob", "cy", "di", "ed")
HELD = dict(zip(SEATS, ("As Ks", "9c 9d", "Kd Ad", "8h 8s", "Qc Ah", "Jh Js"), strict=True))
STREETS = ("FLOP *** [2c 3d 7h]", "TURN *** [2c 3d 7h] [Tc]", "RIVER *** [2c 3d 7h Tc] [4s]")
CHECKED = "/ {0} x, {1} x " * 3

PLAYS = {
    # Each has its actions, its winners and any short stacks. A number raises to it, p posts and s straddles.
    "walk": ("UTG f, HJ f, CO f, BTN f, SB f", "BB", {}),
    "steal": ("UTG f, HJ f, CO f, BTN 6, SB f, BB f", "BTN", {}),
    "early open": ("UTG 6, HJ f, CO f, BTN f, SB f, BB c / BB x, UTG 6, BB f", "UTG", {}),
    "resteal": ("UTG f, HJ f, CO 6, BTN f, SB 20, BB f, CO f", "SB", {}),
    "squeeze": ("UTG f, HJ f, CO 6, BTN c, SB f, BB 24, CO c, BTN f" + CHECKED.format("BB", "CO"), "BB", {}),
    "cold 4-bet": ("UTG 6, HJ 18, CO 44, BTN f, SB f, BB f, UTG f, HJ f", "CO", {}),
    "limp and raise": ("UTG c, HJ c, CO f, BTN 10, SB f, BB f, UTG 30, HJ f, BTN f", "UTG", {}),
    "split": ("UTG f, HJ f, CO f, BTN f, SB c, BB x" + CHECKED.format("SB", "BB"), "SB BB", {}),
    "straddle": ("UTG s, HJ f, CO f, BTN f, SB f, BB c, UTG x / BB 4, UTG f", "BB", {}),
    "straddled steal": ("UTG s, HJ f, CO f, BTN 12, SB f, BB f, UTG f", "BTN", {}),
    "post": ("CO p, UTG f, HJ f, CO x, BTN 8, SB f, BB f, CO c / CO x, BTN 9, CO f", "BTN", {}),
    "short call": ("UTG f, HJ 9, CO c, BTN f, SB f, BB f ///", "HJ", {"CO": 7}),
    "short limp": ("UTG f, HJ f, CO f, BTN c, SB f, BB x ///", "BTN", {"BTN": 2}),
    "flop shove": ("UTG 6, HJ f, CO f, BTN c, SB f, BB f / UTG 194, BTN c //", "BTN", {}),
}
TAKEN = {
    # A capital letter shows that the chance was taken.
    ("walk", "BB"): "",
    ("walk", "SB"): "open steal limp",
    ("steal", "BB"): "cold_call three_bet Fold_to_steal",
    ("early open", "BB"): "Cold_call three_bet went_to_showdown",
    ("resteal", "CO"): "Open Steal limp Fold_to_three_bet",
    ("resteal", "BB"): "",
    ("squeeze", "SB"): "cold_call three_bet squeeze",
    ("squeeze", "BB"): "cold_call Three_bet Squeeze Went_to_showdown Won_at_showdown",
    ("squeeze", "BTN"): "Cold_call three_bet",
    ("cold 4-bet", "UTG"): "Open limp",
    ("limp and raise", "UTG"): "open Limp Three_bet",
    ("limp and raise", "BTN"): "limp_behind Fold_to_three_bet",
    ("split", "BB"): "Went_to_showdown Won_at_showdown",
    ("straddle", "BB"): "open Limp went_to_showdown",
    ("straddled steal", "UTG"): "cold_call three_bet",
    ("post", "CO"): "open steal Cold_call three_bet went_to_showdown",
    ("post", "BTN"): "Open Steal limp went_to_showdown",
    ("short call", "CO"): "Cold_call Went_to_showdown won_at_showdown",
    ("short limp", "BTN"): "Limp Went_to_showdown Won_at_showdown",
}


def written(number, play, turn):
    """With the players moved on by ``turn`` seats. Cards stay unknown after an all-in before the flop."""
    actions, winners, short = PLAYS[play]
    names = dict(zip(SEATS, NAMES[turn:] + NAMES[:turn], strict=True))
    stacks, paid, folded = dict.fromkeys(SEATS, 200) | short, Counter(), set()
    lines = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ($1/$2 USD) - 2025/03/{10 + turn} 20:00:00 ET",
        "Table 'Made up' 6-max Seat #6 is the button",
        *(f"Seat {place}: {names[seat]} (${stacks[seat]} in chips)" for place, seat in enumerate(SEATS, 1)),
    ]
    posts = {"1": ("small blind", 1), "p": ("big blind", 2), "s": ("straddle", 4)}
    dealt = False
    for street, steps in enumerate(f"SB 1, BB p, {actions}".split("/")):
        wagers = Counter()
        lines += [f"*** {STREETS[street - 1]}"] if street else []
        for seat, did in map(str.split, filter(str.strip, steps.split(","))):
            highest, behind = max(wagers.values(), default=0), stacks[seat] - paid[seat]
            if did not in posts and not dealt:
                lines += ["*** HOLE CARDS ***", f"Dealt to me [{HELD[SEATS[-turn]]}]"]
                dealt = True
            if did in posts:
                added, words = posts[did][1], "posts {} ${}".format(*posts[did])
            elif did in "fx":
                added, words = 0, "folds" if did == "f" else "checks"
            elif did == "c":
                added = min(highest - wagers[seat], behind)
                words = f"calls ${added}"
            else:
                added = int(did) - wagers[seat]
                words = f"raises ${int(did) - highest} to ${did}" if highest else f"bets ${did}"
            lines.append(f"{names[seat]}: {words}{' and is all-in' if added == behind else ''}")
            wagers[seat] += added
            paid[seat] += added
            folded |= {seat} if did == "f" else set()
        (top, most), (_, second), *_ = [*wagers.most_common(), ("", 0), ("", 0)]
        if most > second:
            lines.append(f"Uncalled bet (${most - second}) returned to {names[top]}")
            paid[top] -= most - second
    if len(folded) < 5 and not short:
        lines += [f"{names[seat]}: shows [{HELD[seat]}]" for seat in SEATS if seat not in folded]
    pot = paid.total()
    lines += [f"{names[seat]} collected ${pot // len(winners.split())} from pot" for seat in winners.split()]
    return "\n".join([*lines, "*** SUMMARY ***", f"Total pot ${pot} | Rake $0"])


ORDER = [(play, turn) for place, play in enumerate(PLAYS) for turn in range(6) if turn != place % 5 + 1]
TEXTS = [*(written(100 + place, *each) for place, each in enumerate(ORDER)), ALL_IN]
HANDS = list(map(read_printed, TEXTS))


@pytest.fixture
def imported(run, tmp_path):
    (tmp_path / "a.txt").write_text("\n\n".join(TEXTS))
    assert run("import --json", tmp_path / "a.txt").json["imported"] == len(TEXTS)


def seated(hands, subject, hero="me"):
    """Each hand with each player in it that is meant."""
    meant = {"hero": hero.__eq__, "pool": hero.__ne__, "everyone": bool}.get(subject, subject.__eq__)
    return [(hand, player) for hand in hands for player in hand.seats if meant(player)]


def rounded(share):
    return f"{int(100 * share + 0.5)}%"


def check_seats(report, played):
    expected = Counter()
    for hand, player in played:
        for seat in (None, hand.seats[player]):
            expected[seat, "hands"] += 1
            for habit, taken in chances_of(hand, player).items():
                expected[seat, habit, "chances"] += 1
                expected[seat, habit, "taken"] += taken
    found = Counter()
    for row in report["seats"]:
        found[row["seat"], "hands"] = row["hands"]
        for habit in COUNTED:
            own = row["habits"][habit]
            assert own["share"] == (own["taken"] / own["chances"] if own["chances"] else None)
            found.update({(row["seat"], habit, count): own[count] for count in ("taken", "chances")})
    assert dict(+found) == dict(+expected)


def check_rate(total, nets, within):
    error = student.ppf(0.975, len(nets) - 1) * stdev(nets) / len(nets) ** 0.5
    assert [total["all_in_adjusted_per_100"], *total["all_in_adjusted_interval"]] == approx(
        [100 * (fmean(nets) + side * error) for side in (0, -1, 1)], abs=within
    )


def check_cards(run, subject, played):
    """Of opens with AKs or 99+."""
    opens = [hand.cards.get(player) for hand, player in played if chances_of(hand, player).get("open")]
    fitting = [held for held in opens if held and re.fullmatch(r"A(.)K\1|K(.)A\2|([9TJQKA]).\3.", held)]
    listed = run("hands --json --limit 2000 --line open --cards", "AKs, 99+", "--player", subject).json
    assert sorted(each["cards"] for each in listed["hands"]) == sorted(fitting) != []
    assert (listed["fitting"], listed["unknown_cards"]) == (len(fitting), opens.count(None))
    assert [f"{opens.count(None):,} hand" in note for note in listed["notes"]] == [True] * (None in opens)


@pytest.mark.parametrize(("play", "seat"), TAKEN)
def test_the_count_follows_the_definitions(play, seat):
    found = chances_of(read_printed(written(1, play, 0)), NAMES[SEATS.index(seat)])
    assert found == {word.lower(): word[0].isupper() for word in TAKEN[play, seat].split()}


@pytest.mark.usefixtures("imported")
def test_habits_and_cards_of_the_hero_a_player_and_the_pool(run, client):
    for subject in ("hero", "bob", "pool", "everyone"):
        report = run("results --json --player", subject).json
        assert report == client.get(f"/api/v1/results?player={subject}").json()
        check_seats(report, seated(HANDS, subject))
        check_cards(run, subject, seated(HANDS, subject))
        assert (report["total"] is None) == (subject in ("pool", "everyone"))
    early = [hand for hand, (_, turn) in zip(HANDS, ORDER, strict=False) if turn < 2]
    check_seats(run("results --json --player pool --until 2025-03-11").json, seated(early, "pool"))

    seats = run("results --json --player pool").json["seats"]
    steals = [row["habits"]["steal"] for row in seats if row["habits"]["steal"]["chances"]]
    shown = [*(rounded(each["share"]) for each in steals), *(str(each["chances"]) for each in steals)]
    assert f"Steal {' '.join(shown)}" in " ".join(run("results --player pool").out.split())


@pytest.mark.usefixtures("imported")
def test_the_adjusted_rate_has_its_own_interval(run, client, tmp_path):
    for subject in ("bob", "hero"):
        total = run("results --json --player", subject, "--csv", tmp_path / "a.csv").json["total"]
        check_rate(total, [adjusted_net(*each) for each in seated(HANDS, subject)], 0.01)
    rate, (low, high) = total["all_in_adjusted_per_100"], total["all_in_adjusted_interval"]
    assert abs(rate - total["bb_per_100"]) > 10
    (saved,) = csv.DictReader(io.StringIO((tmp_path / "a.csv").read_text("utf-8-sig")))
    columns = ("all_in_adjusted_per_100", "adjusted_low", "adjusted_high")
    assert [float(saved[name]) for name in columns] == approx([rate, low, high])
    for text, pattern in (
        (run("results").out, r"Adjusted rate +(\S+) .*? likely (\S+) to (\S+)"),
        (client.get("/players").text, r'figure-adjusted">(.*?)<.*?likely (\S+) to (\S+)\. '),
    ):
        shown = re.search(pattern, text.replace("−", "-"), re.DOTALL).groups()
        assert list(map(float, shown)) == approx([rate, low, high], abs=0.501)


@pytest.mark.usefixtures("imported")
def test_hands_by_line(run):
    for words, wanted in (
        (("--line", "Steal, fold to 3-bet"), {"steal": [True], "fold_to_three_bet": [True]}),
        (("--line", "open, no fold_to_three_bet"), {"open": [True], "fold_to_three_bet": [False]}),
        (("--chance", "squeeze", "--line", "cold call"), {"squeeze": [True, False], "cold_call": [True]}),
        (("--chance", "squeeze"), {"squeeze": [True, False]}),
    ):
        for subject in ("hero", "bob", "pool"):
            listed = run("hands --json --limit 900 --player", subject, *words).json["hands"]
            assert sorted((each["id"], each["player"]) for each in listed) == sorted(
                (hand.id, player)
                for hand, player in seated(HANDS, subject)
                if all(chances_of(hand, player).get(habit) in wanted[habit] for habit in wanted)
            )
    opens = sum(chances_of(*each).get("open", 0) for each in seated(HANDS, "hero"))
    assert f"2 of {opens} hands." in run("hands --line open --limit 2").out
    for words, cause in (
        ("hands --line float", "none of: vpip"),
        ("hands --chance no", "none of: vpip"),
        ("hands --cards AKx", "AKx"),
        ("hands --kind spin", "cash"),
        ("results --player pool --by seat", "one player"),
    ):
        failed = run(words)
        assert (failed.code, cause in failed.err) == (2, True)


@pytest.mark.usefixtures("imported")
def test_each_figure_on_the_page_leads_to_its_hands(run, client, tmp_path, home):
    chips = TEXTS[5].replace("$", "").replace(" USD", "").replace("#105", "#5")
    (tmp_path / "b.txt").write_text(chips)
    assert run("import --json", tmp_path / "b.txt").json["imported"] == 1
    for subject, query in (("hero", ""), ("pool", "who=pool"), ("bob", "player=bob")):
        page = html.unescape(client.get(f"/players?{query}").text).partition('id="by-seat"')[2]
        seats = re.findall(r'scope="col">(\w+)', page)
        rows = re.findall(r'(?s)scope="row".*?>(.*?)</th>(.*?)</tr>', page.partition("</table>")[0])
        assert len(rows) == 9
        played = [(hand.seats[player], chances_of(hand, player)) for hand, player in seated(HANDS, subject)]
        for name, row in rows:
            habit = name.lower().replace("3-", "three ").replace(" ", "_")
            for seat, cell in zip(seats, row.split("<td>")[1:], strict=True):
                had = [own[habit] for at, own in played if habit in own and seat in (at, "All")]
                links = re.findall(r'(?s)href="(.*?)".*?>(.*?)</a>', cell)
                assert [text for _, text in links] == ([rounded(fmean(had)), str(len(had))] if had else [])
                if had and seat == "BTN":
                    asked = (to.replace("/players/played", "/api/v1/hands") + "&limit=1" for to, _ in links)
                    assert [client.get(to).json()["fitting"] for to in asked] == [sum(had), len(had)]
    listed = client.get("/players/played?line=no+steal&chance=limp").text
    assert re.findall(r'<option value="([a-z -]+)" selected', listed) == ["no steal", "limp"]
    assert "with no known cards" in client.get("/players/played?player=pool&cards=99%2B").text

    for number in (1, 2):
        run("imports --remove", number)
    with closing(sqlite3.connect(home / "overfold.db")) as database:
        assert database.execute("SELECT * FROM habits").fetchall() == []


def test_a_sold_share_is_neither_won_nor_lost_at_showdown(run, tmp_path):
    sold = re.sub(r"(me collected.*\n)+", "me cashed out the hand for $140.50 | Cash Out Fee $1.42\n", ALL_IN)
    (tmp_path / "a.txt").write_text(sold)
    run("import", tmp_path / "a.txt")
    habits = run("results --json").json["seats"][0]["habits"]
    assert (habits["went_to_showdown"]["taken"], habits["won_at_showdown"]["chances"]) == (1, 0)


def texts_in(path):
    with zipfile.ZipFile(path) as archive:
        return [archive.read(name).decode() for name in archive.namelist() if name.endswith((".txt", ".phh"))]


@pytest.mark.slow
def test_the_ggpoker_hands(run, shared):
    path = shared / "histories/ggpoker.zip"
    texts = [text for file in texts_in(path) for text in file.split("Poker Hand ") if "Hold'em" in text]
    hands = list(map(read_printed, texts))
    run("import", path)
    for subject in ("pool", "hero"):
        report, played = run("results --json --player", subject).json, seated(hands, subject, "Hero")
        check_seats(report, played)
        check_cards(run, subject, played)
    check_rate(report["total"], [adjusted_net(*each) for each in played], 0.1)


@pytest.mark.slow
def test_the_pluribus_hands(run, shared):
    path = shared / "histories/pluribus.zip"
    hands = list(map(read_phh, texts_in(path)))
    run("import", path)
    for subject in ("everyone", "MrBlue", "Pluribus"):
        check_seats(run("results --json --player", subject).json, seated(hands, subject))
    check_cards(run, "Pluribus", seated(hands, "Pluribus"))
