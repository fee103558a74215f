"""Walking, locking, saving and stopping."""

import csv
import json
import signal
import subprocess
import sys
import time
import zipfile

import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError, Lock, Range, Solution, Spot, solve
from overfold.solver import cache
from overfold.solver.locks import read_lock

SIZES = {"turn": {"bet": "50%", "raise": "allin"}, "river": {"bet": "100%", "raise": []}}
TURN = Spot(
    "Td9d6h2h", "TT-55,AJs:0.001,KQs,JTs,87s,A9o", "QQ+,AK,T9s,76s,A5s", pot=100, stack=400, sizes=SIZES
)
TOY = Spot("Ks9h5d2c7h", "AA,43s,J3s,T3s", "QQ", pot=100, stack=100, sizes={"river": {"bet": "100%"}})
FLAGS = "solve --board Ks9h5d2c7h --oop bb_call_vs_btn --ip btn_open"


@pytest.fixture(scope="module")
def turn():
    return solve(TURN, target=0.001)


@pytest.mark.parametrize(
    "line", ["", "check", "x, b 50%", "bet, call", "bet 50, call, 4c", "x, x, As, bet pot, call"]
)
def test_evs_add_up_at_every_kind_of_node(turn, line):
    node = turn.node(line)
    assert sum(node.ev) == approx(node.pot, rel=1e-4)
    assert sum(node.equity) == approx(1)
    for combo in node.combos() if node.player else ():
        assert sum(combo.strategy[action] * combo.action_evs[action] for action in node.actions) == approx(
            combo.ev, abs=0.01
        )
        assert combo.action_evs.get("fold", 0) == approx(0, abs=0.01)
    assert turn.node().ev == approx(turn.ev, rel=1e-5)


def test_hands_that_are_and_are_not_there(turn):
    assert {combo.cards: combo.weight for combo in turn.node().combos()}["AsJs"] == 0.001
    assert not any("Js" in combo.cards for combo in turn.node("check, check, Js").combos())
    bets = turn.node().range_text("bet")
    assert Range(bets).without(TURN.board).combos == approx(
        sum(c.weight for c in turn.node("bet").combos("oop")), abs=0.02
    )


def test_indifference_is_marked():
    solution = solve(TOY, target=1e-4)
    assert {tuple(combo.best) for combo in solution.node("allin").combos()} == {("fold", "call")}
    assert solution.node().combos()[0].best == ["allin 100"]


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("bet 77", "one action at the start: check, bet 50"),
        ("x, x, Td", "already"),
        ("x, x, bet", "a card comes"),
        ("b, f, x", "over"),
    ],
)
def test_bad_lines(turn, line, message):
    with pytest.raises(InputError, match=message):
        turn.node(line)


def test_folding_too_much_is_exploited_by_every_bluff():
    solution = solve(TOY, target=1e-4, locks=[Lock("allin", "fold", 0.6)])
    assert solution.node("allin").frequencies["fold"] == approx(0.6, abs=1e-4)
    assert solution.node().frequencies["allin 100"] == approx(1, abs=1e-3)
    # A third of the range wins the pot and 40% of a call; the rest earns 0.6 * 100 - 0.4 * 100 a bluff.
    assert (solution.ev[0], solution.unlocked_ev[0]) == approx((140 / 3 + 20 * 2 / 3, 50), abs=0.03)


def test_a_frequency_lock_takes_the_weakest_and_keeps_the_range(turn):
    solution = solve(turn, locks=[read_lock("check, bet: folds 70%")])
    assert solution.node().frequencies == approx(turn.node().frequencies, abs=1e-4)
    folds = {combo.cards: combo.strategy["fold"] for combo in solution.node("check, bet").combos()}
    order = [
        round(folds[combo.cards], 3) for combo in turn.node("check, bet").combos() if combo.cards in folds
    ]
    assert order == sorted(order)
    assert solution.node("check, bet").frequencies["fold"] == approx(0.7, abs=0.03)
    assert solution.ev[1] > turn.ev[1]


def test_a_lock_by_hands_on_one_river_card(turn):
    solution = solve(turn, locks=[read_lock("check, check, 4s: bet at 25% with 8s7s, KQs")])
    locked, free = (
        {c.cards: c.strategy["bet 100"] for c in solution.node(f"x, x, {card}").combos()}
        for card in ("4s", "4c")
    )
    assert locked["KcQc"] == approx(0.25, abs=1e-4)
    assert free["KsQs"] != approx(0.25, abs=1e-4)
    assert solution.converged


def test_a_call_lock_keeps_the_raises_and_a_second_solve_keeps_the_lock(turn):
    locked = solve(turn, locks=[Lock("check, bet", "call", 0.1)])
    raises = [solution.node("check, bet").frequencies["allin 400"] for solution in (turn, locked)]
    assert raises[1] == approx(raises[0], abs=0.02)
    assert solve(locked, target=0.02).locks == locked.locks


@pytest.mark.parametrize(
    "texts", [["x: bet 75%"], ["x, bet 7: fold 5%"], ["x, b: fold 5%", "x, b: call 5%"], ["b: call with 32o"]]
)
def test_a_bad_lock_is_refused_before_solving(texts):
    with pytest.raises(InputError, match=r"^lock"):
        solve(TURN, locks=list(map(read_lock, texts)), progress=pytest.fail)


def test_an_interrupted_baseline_is_not_passed_off_as_converged():
    def interrupt(_):
        raise KeyboardInterrupt

    solution = solve(TURN, locks=[Lock("bet", "fold", 0.5)], progress=interrupt)
    assert (solution.converged, solution.locks) == (False, ())


def test_saving_and_loading(turn, tmp_path):
    locked = solve(
        turn, locks=[Lock("check, bet", "call", hands="KdQd"), Lock("", "bet 50%", 0.5)], compact=True
    )
    for solution in (turn, locked):
        solution.save(tmp_path / "a.ofs")
        again = Solution.load(tmp_path / "a.ofs")
        assert (again.ev, again.unlocked_ev, again.converged) == (solution.ev, solution.unlocked_ev, True)
        assert list(map(str, again.locks)) == list(map(str, solution.locks))
        for line in ("check, bet", "check, check, 4c"):
            assert again.node(line).frequencies == approx(solution.node(line).frequencies, abs=1e-4)
            assert again.node(line).ev == approx(solution.node(line).ev, abs=0.01)
    assert [path.name for path in tmp_path.iterdir()] == ["a.ofs"]


@pytest.mark.parametrize(
    "harm", [lambda data: data[:-99], lambda data: data[:9000] + b"?" + data[9001:], lambda _: b""]
)
def test_a_damaged_file(turn, tmp_path, harm):
    path = tmp_path / "a.ofs"
    turn.save(path)
    path.write_bytes(harm(path.read_bytes()))
    with pytest.raises(InputError, match="damaged"):
        Solution.load(path)


def test_a_newer_file(tmp_path):
    with zipfile.ZipFile(tmp_path / "a.ofs", "w") as archive:
        archive.writestr("header.json", '{"format": "overfold-solution", "version": 4}')
    with pytest.raises(InputError, match="newer"):
        Solution.load(tmp_path / "a.ofs")


def test_the_command(run, tmp_path):
    document = run(f"{FLAGS} --river-bet 50%,allin --target 0.1% --json --save", tmp_path / "a.ofs").json
    assert document["exploitability"] <= 0.001
    assert [row["line"] for row in document["facing_bet"]][:2] == ["bet 2.75", "allin 97.5"]
    assert sum(document["facing_bet"][0][key] for key in ("fold", "call", "raise")) == approx(1)
    shown = run("solve", tmp_path / "a.ofs", "--line", "check, bet", "--csv", tmp_path / "a.csv")
    assert "top pair" in shown.out
    assert "ev call" in next(csv.reader((tmp_path / "a.csv").read_text().splitlines()))
    locked = run("solve --json", tmp_path / "a.ofs", "--lock", "check, bet: fold 80%").json
    assert locked["gain"][1] > 0
    assert locked["gain"] == approx(
        [after - before for after, before in zip(locked["ev"], document["ev"], strict=True)]
    )
    assert run(f"{FLAGS} --target 0.1").code == 2


@pytest.mark.skipif(sys.platform == "win32", reason="sends a POSIX signal")
def test_ctrl_c_keeps_the_result_so_far():
    command = [
        sys.executable,
        "-m",
        "overfold",
        *FLAGS.replace("7h", "").split(),
        "--target",
        "0.0001%",
        "--json",
    ]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as process:
        assert any("Solving" in line for line in process.stderr)
        process.send_signal(signal.SIGINT)
        document = json.loads(process.communicate()[0])
    assert not document["converged"]
    assert sum(document["ev"]) == approx(5.5, rel=1e-4)


def test_the_api(client):
    job = client.post("/api/v1/solutions", json={"spot": TOY.as_dict(), "locks": ["allin: fold 60%"]}).json()
    while job["state"] in ("waiting", "running"):
        time.sleep(0.1)
        job = client.get(f"/api/v1/jobs/{job['id']}").json()
    document = client.get(f"/api/v1/solutions/{job['result']['solution']}?line=allin").json()
    assert document["node"]["gap"]["fold"] == approx(0.6, abs=1e-3)
    assert "raise" in client.get("/api/v1/openapi.json").json()["components"]["schemas"]["Gap"]["properties"]
    assert client.post("/api/v1/solutions", json={"spot": {"bord": ""}}).status_code == 422


def test_a_cancelled_solve_does_not_replace_a_converged_one():
    key = cache.keep(solve(TURN))
    cache.keep(stopped := solve(TURN, target=1e-6, max_iterations=200))
    assert (stopped.exploitability < cache.fetch(key).exploitability, cache.fetch(key).converged) == (
        True,
        True,
    )


def test_the_page_and_its_export_read_a_line_as_the_command_does(client):
    spot = {"board": TOY.board, "oop_range": "AA,43s", "ip_range": "QQ", "pot": "2000", "stack": "9000"}
    assert "The line stops" not in client.get("/solver", params=spot | {"line": "bet 1,500"}).text
    assert client.get("/solver.csv", params=spot | {"line": "bet 7"}).status_code == 422
