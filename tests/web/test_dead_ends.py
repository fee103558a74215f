"""What a page offers leads somewhere, and keeps the player's work."""

import csv
import html
import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest

from overfold import Spot, solve
from overfold.solver import cache
from overfold.solver.kept import cache_folder
from tests.histories.writing import one_hand
from tests.reading import agrees, says, words

FLOP = {"board": "Ah8c4d", "oop_range": "22", "ip_range": "KK", "turn_bet": "40%", "pot": "7", "locks": "x"}
BET = {"pot": "100", "stack": "500", "river_bet": "66%", "line": "check, bet"}


def laid_over(client, path, given, kept):
    reply = client.get(path, params=given | {"kept": urlencode(kept)}, follow_redirects=False)
    return dict(parse_qsl(urlsplit(reply.headers["location"]).query))


def test_a_calculators_bet_is_made_on_the_players_own_board(client):
    hands = {"board": "Ah8c4d", "oop_range": "22", "ip_range": "KK", "turn_bet": "40%"}
    bet = {"pot": "100", "stack": "500", "flop_bet": "66%", "line": "check, bet"}
    assert laid_over(client, "/solver", BET, FLOP | {"oop_flop_bet": "10%"}) == hands | bet
    three = laid_over(client, "/solver", BET | {"middle_range": "QQ"}, FLOP)
    assert (len(three["board"]), three["oop_range"], three["river_bet"]) == (10, "22", "66%")
    river = FLOP | {"board": "Ah8c4d2s9s", "middle_range": "JJ"}
    assert laid_over(client, "/solver", BET | {"middle_range": "QQ"}, river)["middle_range"] == "JJ"
    assert "middle_range" not in laid_over(client, "/solver", BET | {"prizes": "50/30"}, river)


def test_a_link_changes_only_what_it_is_about(client):
    hands, bet = {"board": "Ah8c4d", "range": "22", "vs": "KK"}, {"pot": "9", "bet": "3"}
    kept = hands | {"view": "equity", "pot": "1", "bet": "1", "rake": "5%"}
    assert laid_over(client, "/ranges", bet, kept) == hands | bet
    no_board = {"range": "22", "vs": "KK"}
    assert laid_over(client, "/ranges", bet, no_board) == no_board | bet
    assert re.search(r'id="board-error"[^>]*>\w', client.get("/ranges", params=no_board | bet).text)
    assert laid_over(client, "/ranges", {"range": "AA"}, kept) == kept | {"range": "AA"}
    survey = laid_over(client, "/survey", {"result": "one-size"}, {"result": "practice", "matchup": "m"})
    assert survey == {"result": "one-size", "matchup": "m"}


def test_kept_solutions_are_listed_and_open(client):
    solution = solve(Spot("Ks9h5d2c7h", "22", "KK", pot=12, stack=6))
    cache.keep(solution)
    (cache_folder() / f"{'0' * 20}.ofs").write_text("damaged")
    page = client.get("/solver?board=Ks").text
    says(words(page), "Kept solutions (1)…K ♠ 9 ♥ 5 ♦ 2 ♣ 7 ♥… 12 6 #", solution.exploitability)
    (address,) = re.findall(r'href="(/solver/kept.*?)"', page)
    says(words(client.get(html.unescape(address)).text), "after # iteration", solution.iterations)


def test_what_was_set_for_a_third_player_goes_with_them(client):
    assert client.get("/solver?player=middle&middle_river_bet=50%25").status_code == 200
    assert "The line stops" not in client.get("/solver?middle_range=QQ&max_raises=0").text
    assert "must be one of" in words(client.get("/solver?player=nobody").text)


def test_the_surveys_sizes_are_its_files_rounded_once(client):
    asked = {"matchup": "BB vs BTN open"}
    table = client.get("/survey", params=asked).text.partition('id="sizing"')[2].partition("</table>")[0]
    _, *rows = csv.reader(client.get("/survey/sizes.csv", params=asked).text.splitlines())
    shares = [float(share) for row in rows for share in row[3:]]
    shown = re.findall(r"<td>([<>]?\d+%)</td>", html.unescape(table))
    assert len(shares) > 10
    assert [pair for pair in zip(shown, shares, strict=True) if not agrees(*pair)] == []


@pytest.mark.parametrize("all_in", ["all-in", "All in", "allin"])
def test_all_in_is_the_stack(client, all_in):
    def answer(path, **fields):
        reply = client.get(f"/api/v1/{path}", params=fields)
        assert reply.status_code == 200, reply.text
        return reply.json()

    table = {"stacks": "3000/2000/1000", "prizes": "70/30", "pot": 500}
    for bettor, caller, stack in ((1, 2, 3000), (3, 1, 1000)):
        seats = table | {"bettor": bettor, "caller": caller}
        assert answer("icm", **seats, bet=all_in) == answer("icm", **seats, bet=stack)
    assert answer("calc", pot=100, bet=all_in, stack=300)["mdf"] == 0.25
    assert answer("calc", pot=100, bet=50, raise_to=all_in, stack=300)["raise_to"] == 300
    assert "only where a stack is given" in client.get("/", params={"pot": 100, "bet": all_in}).text
    assert client.get("/icm", params=table | {"bettor": 9, "caller": 1, "bet": all_in}).status_code == 422


@pytest.fixture
def imported(run, tmp_path):
    hands = [one_hand(number, folds=True, blind="villain", button="me") for number in range(1, 41)]
    (tmp_path / "hands.txt").write_text("\n\n".join([*hands, one_hand(41, folds=False)]))
    run("import --workers 1", tmp_path / "hands.txt")


@pytest.mark.usefixtures("imported")
def test_the_report_holds_all_that_the_page_shows(client):
    def findings(page):
        found = re.findall(
            r"<(?:h2|output|summary|li><span><b|li><span|span class=.detail|tr><th)[^>]*>([^<]+)", page
        )
        return [words(each) for each in found]

    page = client.get("/players?who=hero&money=month").text.partition('id="answer"')[2]
    report = client.get(html.unescape(re.search(r'href="(/players.html.*?)"', page)[1])).text
    assert {"How am I doing?", "How do I beat them?", "2025-01"} <= set(findings(page))
    assert not re.search(r"<details(?![^>]* open>)", report.partition("<main")[2].partition("</main>")[0])
    assert findings(report.partition("<main")[2].partition("</main>")[0]) == findings(page)


@pytest.mark.usefixtures("imported")
def test_an_imported_id_is_found_beside_an_earlier_paste(client):
    page = client.get("/review", params={"text": one_hand(900, folds=True), "hand": "41"})
    assert "hand 41 ·" in words(page.text)


def test_one_bet_is_not_called_bets(client, run, tmp_path):
    (tmp_path / "hand.txt").write_text(one_hand(1, folds=True))
    run("import --workers 1", tmp_path / "hand.txt")
    assert "Over 1 first bet faced" in words(client.get("/players").text)


@pytest.mark.usefixtures("imported")
@pytest.mark.parametrize(
    ("asked", "opened"),
    [
        ("", []),
        ("who=hero&money=seat", ["results-more"]),
        ("who=pool&by=street", ["which-bets", "figures"]),
        ("who=hero&line=bx,cx,xx", ["which-bets", "figures"]),
        ("who=hero&view=raises", ["which-bets", "figures"]),
    ],
)
def test_players_opens_just_what_the_address_asks_for(client, asked, opened):
    page = client.get(f"/players?{asked}").text
    assert re.findall(r'<details id="([\w-]+)"[^>]* open>', page) == opened
    assert "bx" not in words(page)


@pytest.mark.usefixtures("imported")
def test_the_reads_on_a_cash_players_page_leave_out_tournaments(client, run, tmp_path):
    def in_a_tournament(number):
        hand = one_hand(number, folds=False, blind="villain", button="me").partition("\n")[2].replace("$", "")
        start = "Tournament #1, $1+$0.10 USD Hold'em No Limit - Level I (0.50/1) - 2025/01/15 20:00:00 ET"
        return f"PokerStars Hand #{number}: {start}\n{hand}"

    (tmp_path / "more.txt").write_text("\n\n".join(map(in_a_tournament, range(100, 180))))
    assert run("import --json --workers 1", tmp_path / "more.txt").json["imported"] == 80
    beat = words(client.get("/players").text.partition('id="beat"')[2].partition("</section>")[0])
    assert ("They fold 100%; you need 33%. 40 bets" in beat, "At no-limit 1 USD." in beat) == (True, True)
