"""``serve --public``, as a process of its own."""

import html
import re

import httpx2
import psutil
import pytest
from fastapi.testclient import TestClient

from overfold.survey.catalogue import SolvedFlop
from overfold.survey.shelf import list_surveys
from overfold.web.app import create_rehearsed_app
from scripts.browsing import serving


@pytest.fixture(scope="module")
def public(tmp_path_factory):
    home = tmp_path_factory.mktemp("public")
    with (
        serving(home, options=["--public"]) as address,
        httpx2.Client(
            base_url=address, headers={"Host": "poker.example"}, timeout=60, trust_env=False
        ) as client,
    ):
        yield client, home


def test_every_link_leads_somewhere_with_no_data_and_no_compiler(public):
    client, home = public
    waiting, seen = ["/", "/?pot=100&bet=66&players=3", "/survey?result=one-size"], set()
    while waiting:
        page = client.get(address := waiting.pop())
        assert page.status_code == 200, address
        assert "in the solver" not in page.text.lower() or "<html" not in page.text[:200], address
        for found in (
            re.findall(r'(?:href|src|data-open)="(/[^"#]*)', page.text) if "<html" in page.text[:200] else ()
        ):
            if (path := found.partition("?")[0]) not in seen:
                seen.add(path)
                waiting.append(html.unescape(found))
    assert {"/learn", "/survey", "/icm", "/streets"} <= seen
    assert [path.name for path in home.iterdir()] == ["server.log"]
    *_, server = (each for each in psutil.Process().children(recursive=True) if "--public" in each.cmdline())
    assert not server.children()
    if hasattr(server, "memory_maps"):
        assert not any("llvmlite" in each.path for each in server.memory_maps())


@pytest.mark.parametrize("path", ["/survey/hands.csv", "/api/v1/survey", "/api/v1/calc?pot=100&bet=66"])
def test_it_gives_the_apps_own_figures(public, client, path):
    assert public[0].get(path).text == client.get(path).text


def test_it_refuses_the_rest(public, run):
    client, _ = public
    for path in ("/players", "/solver", "/train", "/api/v1/audit", "/api/v1/ranges", "/api/v1/jobs/1"):
        assert client.get(path).status_code == 404
    assert client.get("/api/v1/survey?survey=../mine").status_code == 422
    assert (client.post("/").status_code, client.get("/?pot=" + "1" * 2000).status_code) == (405, 414)
    assert "needs --public" in run("serve --host 127.0.0.1").err


@pytest.mark.slow
def test_after_its_start_no_visitor_waits_for_a_flop_to_open(monkeypatch):
    app = create_rehearsed_app()
    monkeypatch.delattr(SolvedFlop, "start")
    for survey in list_surveys(own=False).surveys:
        for matchup in survey.matchups:
            asked = {"result": survey.key, "matchup": matchup.name, "size": matchup.sizes[-1]}
            assert TestClient(app).get("/survey", params=asked).status_code == 200
