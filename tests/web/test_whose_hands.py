"""Every link and printed command keeps whose hands and which line it was about, and every read has its drill."""

import csv
import html
import io
import re
import shlex
from dataclasses import replace
from urllib.parse import urlencode, urlsplit

import pytest

from overfold.game.terms import BANDS, band_of
from overfold.players.audit.practice import row_drill
from overfold.players.audit.report import audit
from overfold.players.audit.selection import AuditQuestion
from overfold.players.scope import whose_in_words
from overfold.store.attempts import load_attempts
from overfold.store.opening import open_database
from overfold.trainer.against import leads_for
from overfold.trainer.settings import DrillQuestion, read_drill
from tests.histories.writing import one_hand
from tests.reading import query, words

MARCH = {"stakes": "no-limit 1 USD", "since": "2025-03-01", "until": "2025-03-31"}
CY = {"hero": "Cy", "site": "ggpoker"} | MARCH


def on_ggpoker(hand):
    return hand.replace("PokerStars Hand #", "Poker Hand #HD").replace(":  Hold'em", ": Hold'em")


def hands_of(hero, first, month, *, pool_folds):
    """The hero folds too much. Their pool always folds, or never; and it never bluffs the river."""
    own = [
        one_hand(first + 4 * number + 1, folds=number >= 40, blind=hero, hero=hero, month=month)
        for number in range(120)
    ]
    theirs = [
        one_hand(first + 500 + number, folds=pool_folds, blind="villain", button=hero, hero=hero, month=month)
        for number in range(40)
    ]
    return [hand.replace("$100 in", "$17 in") if "RIVER" in hand else hand for hand in own + theirs]


@pytest.fixture
def two_heroes(run, tmp_path):
    """Ann has the most hands. Cy's of March are numbered from 5000."""
    ann = [hand for month in (1, 2, 3) for hand in hands_of("ann", 1000 * month, month, pool_folds=True)]
    cy = hands_of("Hero", 4000, 1, pool_folds=True) + hands_of("Hero", 5000, 3, pool_folds=False)
    for name, hands in (("Ann", ann), ("Cy", map(on_ggpoker, cy))):
        (tmp_path / name).write_text("\n\n".join(hands))
        imported = run("import --workers 1 --hero", name, tmp_path / name)
    assert "overfold results --hero Cy, and overfold audit --hero Cy" in imported.out


def links(markup):
    return [
        (words(name), html.unescape(to))
        for to, name in re.findall(r'<a [^>]*?href="(.*?)".*?>(.*?)</a>', markup)
    ]


def main_of(page):
    assert page.status_code == 200, (page.url, words(page.text))
    return page.text.partition("<main")[2].partition("</main>")[0]


def form_of(markup):
    """What the first form would send."""
    form, sent = markup.partition("<form")[2].partition("</form>")[0], {}
    for tag in re.findall(r"<input[^>]*>", form):
        named = re.search(r'name="(\w+)" value="(.*?)"', tag)
        if named and ("checked" in tag or not re.search("radio|checkbox", tag)):
            sent[named[1]] = html.unescape(named[2])
    for name, options in re.findall(r'<select[^>]*name="(\w+)">(.*?)</select>', form, re.S):
        for value, text in re.findall(r'<option (value="[^"]*")? ?selected>(.*?)<', options):
            sent[name] = html.unescape(value[7:-1] if value else text)
    return {name: value for name, value in sent.items() if value}


@pytest.mark.usefixtures("two_heroes")
def test_no_link_of_players_leaves_the_hero_or_the_filters(client):
    waiting, seen = [f"/players?{urlencode(CY)}"], set()
    while waiting:
        if (address := waiting.pop()) in seen:
            continue
        seen.add(address)
        path, asked = urlsplit(address).path, query(address)
        if path == "/review":
            assert (asked["site"], asked["hand"][:3]) == ("ggpoker", "HD5")
            continue
        asked = asked | query("?" + asked["row"]) if path == "/exploit" else asked
        assert asked.items() >= (MARCH | {"site": "ggpoker"}).items(), address
        leads_on = path not in ("/players/hands", "/players.csv", "/players.html")
        assert asked.get("hero") == "Cy" or (asked["who"] == "pool" and not leads_on), address
        if path == "/players.csv":
            rows = list(csv.DictReader(io.StringIO(client.get(address).text)))
            assert {(row["subject"], row["since"]) for row in rows} == {(asked["who"], "2025-03-01")}
        elif path in ("/players", "/players/hands", "/players/played", "/players/mistakes", "/exploit"):
            page = main_of(client.get(address))
            if path in ("/players", "/players/played"):
                assert form_of(page).items() >= asked.items() - {("who", "")}, address
            afresh = {"/", "/players/imports"}
            waiting += [
                to
                for name, to in links(page)
                if urlsplit(to).path not in afresh
                and name not in ("Review a hand", "Exploit a read", "describe a spot")
            ]
    paths = {urlsplit(address).path.removeprefix("/players") for address in seen}
    assert paths >= {"", "/hands", "/played", "/mistakes", "/ranges", "/results.csv", ".csv", ".html"}
    assert paths >= {"/train", "/exploit", "/review"}


@pytest.mark.usefixtures("two_heroes")
def test_a_tab_that_names_only_filters_opens_the_usual_view(client):
    tabs = dict(links(main_of(client.get("/players/mistakes?site=ggpoker"))))
    assert "How am I doing? Big blinds per 100 hands" in words(client.get(tabs["Results and reads"]).text)
    assert "Over 320 hands" in words(client.get(tabs["Results and reads"]).text)
    assert form_of(main_of(client.get(tabs["Hands"]))) == {
        "site": "ggpoker",
        "sort": "pot",
        "reached": "flop",
    }


def findings(page):
    sections = re.findall(r'id="(?:beat|reads)".*?</section>', page, re.S)
    return [each for each in re.findall(r"<li>(.*?)</li>", "".join(sections), re.S) if "<span>" in each]


@pytest.mark.usefixtures("two_heroes")
@pytest.mark.parametrize(
    ("asked", "drills"),
    [
        (CY, 2),
        ({"hero": "Ann"}, 2),
        ({"who": "pool", "since": "2025-03-01"}, 2),
        ({"who": "pool", "site": "ggpoker", "by": "street,size", "line": "bx"}, 1),
        ({"player": "villain", "site": "pokerstars", "by": "street,pot"}, 1),
        ({"player": "opener", "site": "pokerstars", "until": "2025-01-31"}, 1),
        ({"who": "pool", "site": "pokerstars", "by": "size"}, 1),
        ({"by": "street"}, 0),
    ],
)
def test_every_read_has_a_drill_of_just_that_read_or_says_why_not(client, asked, drills):
    database, found = open_database(), 0
    reads = findings(main_of(client.get("/players", params=asked)))
    assert reads
    for read in reads:
        drill = query(dict(links(read)).get("Drill", ""))
        assert bool(drill) != ("No drill: " in read) or "No clear read on" in read, read
        if "against" in drill:
            found += 1
            settings = DrillQuestion(**drill)
            (lead,) = leads_for(database, settings.audit(database), "", settings.read)
            assert lead.row.street in words(read)
            assert f"{lead.rate:.0%}" in words(read) or lead.habit == "bluffs"
            assert f" {lead.count:,} {'bets' if lead.habit == 'folds' else 'calls'}" in words(read)
            assert lead.whose == asked.get("player", "The pool")
    assert found >= drills
    assert drills or not found


@pytest.mark.usefixtures("two_heroes")
def test_a_printed_drill_deals_its_read_from_the_audits_hands(run, client, monkeypatch):
    monkeypatch.setattr("overfold.exploit.reads._HANDS", 4)
    printed = run("audit --player pool --site ggpoker --since 2025-03-01").out
    typed = shlex.split(re.search("Drill it: overfold (.*bluffs in.*)", printed)[1])
    monkeypatch.setattr("sys.stdin", io.StringIO("fold"))
    shown = " ".join(run("", *typed, "--count", 1).out.split())
    assert shown.startswith("The pool's habits. Site: ggpoker. Since: 2025-03-01.")
    assert "in 0% of 40 called river bets" in shown

    settings = {"against": "pool", "hero": "Cy", "since": "2025-03-01", "read": "bluffs", "count": "1"}
    reply = client.post("/api/v1/train", json={"settings": settings, "answers": ["fold"]})
    assert reply.json()["attempts"] == 1
    page = client.get("/train", params=settings)
    assert "The pool's habits. Hero: Cy. Site: ggpoker. Since: 2025-03-01." in words(page.text)
    assert "of 40 called river bets" in page.text
    assert "Check the read" in client.get("/train", params=settings | {"hero": "Ann"}).text
    assert "does not name one read: folds to flop" in words(client.get("/train?against=pool&read=limps").text)


def test_mistakes_are_those_of_the_hero_and_the_days_asked_for(run, client, monkeypatch, tmp_path):
    cards = {("ann", 1): "3c 2d", ("ann", 2): "4c 2d", ("cy", 1): "4d 3d", ("cy", 3): "4s 3s"}
    for number, ((hero, month), held) in enumerate(cards.items(), 1):
        hand = one_hand(number, folds=False, blind=hero, hero=hero, month=month)
        (tmp_path / f"{number}.txt").write_text(hand.replace("Qc Jc", held).replace("$100 in", "$17 in"))
    run("import --workers 1", *tmp_path.glob("*.txt"))
    asked = {"hero": "cy", "since": "2025-03-01"}
    assert "overfold review --all --hero cy --since 2025-03-01" in words(
        run("train --mistakes --hero cy --since 2025-03-01").err
    )
    run("review --all --hero all")
    monkeypatch.setattr("sys.stdin", io.StringIO("fold\n" * 20))
    shown = run("train --mistakes --hero cy --since 2025-03-01").out
    assert set(re.findall(r"your\s+hand\s+(\d)", shown)) == {"4"}
    assert load_attempts(open_database())[0].spot.startswith("4s3s")

    asked = {"hero": "cy", "until": "2025-01-31"}
    page = client.get("/train", params={"mistakes": "1"} | asked)
    for address in (
        page.url,
        "/train",
        f"/train?{urlencode(form_of(main_of(page)))}",
        "/train?"
        + urlencode(
            form_of(main_of(client.get("/train", params=form_of(main_of(page)) | {"source": "surveys"})))
            | {"source": "mistakes"}
        ),
    ):
        shown = words(client.get(address).text)
        assert re.search(r"The hero's mistakes\. Hero: cy.*Until: 2025-01-31\..*your hand 3", shown), shown
    client.post(f"/train/{page.url.params['run']}", json={"step": 1, "do": "finish"})
    after = dict(links(main_of(client.get(page.url))))
    assert query(after["graded mistakes"]) == asked
    assert query(after["Another run N"]).items() >= asked.items()


@pytest.mark.parametrize(
    "option", ["--hero Cy", "--since 2025-01-01", "--read bluffs", "--mistakes --pot open"]
)
def test_a_filter_that_a_drill_cannot_keep_is_refused(run, option):
    refused = run(f"train {option}")
    assert (refused.code, option.split()[-2][2:] in refused.err) == (2, True)


@pytest.mark.usefixtures("two_heroes")
def test_a_rows_drill_keeps_to_its_line_and_kind_of_pot():
    def dealt(drill):
        return read_drill(None, DrillQuestion(**drill.settings), None, print)

    (row,) = audit(open_database(), AuditQuestion(hero="Ann", line="bx")).rows
    assert row_drill(row, {}).settings == {"street": "river", "position": "oop"}
    for filters in ({"line": "bx"}, {"seats": "BB vs BTN"}, {"pot": "limped"}):
        assert row_drill(row, filters).why_not.startswith("No drill: ")
    flops = dealt(row_drill(row, {"pot": "3-bet,4-bet", "texture": "paired,monotone"})).source.flops
    assert {(each.series.matchup[-5:], each.solve.texture) for each in flops} == {
        ("3-bet", "paired"),
        ("3-bet", "monotone"),
    }
    bands = [band.name for band in BANDS[1:3]]
    sizes = dealt(row_drill(replace(row, size=",".join(bands)), {})).source.sizes
    assert [BANDS[band_of(size)].name for size in sizes] == bands

    report = audit(open_database(), AuditQuestion(hero="Ann", by="street,pot,seats,size"))
    source = dealt(row_drill(report.rows[0], report.filters)).source
    assert ({each.series.matchup for each in source.flops}, source.sizes) == ({"BB vs BTN open"}, (0.5,))


@pytest.mark.usefixtures("two_heroes")
def test_all_heroes_are_not_called_the_hero(run):
    assert run("results --hero all --since 2025-03-01").out.count("All heroes. Since: 2025-03-01.") == 1
    assert whose_in_words("hero", {"hero": "all"}, "'s mistakes") == "All heroes' mistakes."
