"""Single hands at inner nodes, against the separate best response."""

from pathlib import Path

import pytest
from pytest import approx  # noqa: PT013

from overfold import InputError, Lock, Rake, Range, Solution, Spot, solve
from overfold.survey.catalogue import catalogue
from overfold.survey.record import open_flop
from overfold.survey.results import read_survey
from tests.solver.best_response import BestResponse

RELEASE = Path(__file__).parents[1] / "releases/0.1"
SIZES = {"turn": {"bet": "100%", "raise": "50%"}, "river": {"bet": "75%", "raise": "allin"}}
RANGES = "TT-88,AJs:0.3,KQs,JTs,87s,43s,A9o:0.5", "QQ+,AK:0.7,T9s,76s,A5s"


def spot(**options):
    return Spot("Td9d6h2h", *RANGES, pot=100, stack=900, sizes=SIZES, max_raises=1, **options)


def check(solution, lines, held=None):
    reference = BestResponse(solution, held)
    for line in lines:
        expected, combos = reference.action_evs(line), solution.node(line).combos()
        assert combos
        for combo in combos:
            assert combo.action_evs == approx(expected[combo.cards], abs=2e-4 * solution.spot.pot), line


@pytest.mark.parametrize("rake", [Rake(0), Rake(0.05, 9)])
def test_every_action_is_valued_by_sound_play_afterwards(rake):
    solution = solve(spot(rake=rake), target=0.003)
    check(solution, ["check, bet", "bet, raise", "check, bet, call, 4c", "x, x, Ah, check, bet"])
    hopeless = next(combo for combo in solution.node("check, bet").combos() if combo.cards == "4c3c")
    assert hopeless.strategy["call"] < 0.001
    assert -100 <= hopeless.action_evs["call"] < 0


def test_locks_bind_that_play_also_after_saving(tmp_path):
    line = "check, bet 100, call, 4s, check, bet 225"
    solution = solve(spot(), locks=[Lock(line, "fold", hands="TT,99")])
    solution.save(tmp_path / "a.ofs")
    for each in (solution, Solution.load(tmp_path / "a.ofs")):
        check(each, ["check, bet", "check, bet, call, 4s"], {line: ("fold", Range("TT,99"))})
    bound, free = (
        BestResponse(solution, held).action_evs("check, bet, call, 4s")["TsTh"]["check"]
        for held in ({line: ("fold", {"TsTh"})}, None)
    )
    assert bound < free - 10


def test_a_solution_of_release_0_1_shows_corrected_evs():
    check(Solution.load(RELEASE / "turn.ofs"), ["bet 50%"])


def test_a_survey_of_release_0_1_says_that_it_cannot_grade(run):
    survey = read_survey(RELEASE / "small.survey")
    assert "must be run again" in run("survey show", survey.path).err
    with pytest.raises(InputError, match="must be run again"):
        _ = open_flop(survey, survey.solves[0]).action_evs


def test_no_surveyed_action_loses_more_than_it_costs():
    def walk(cursor):
        if cursor.to_act:
            player = cursor.node.player
            for at, child in enumerate(cursor.node.children):
                cost = child.wagers[player] - cursor.node.wagers[player]
                assert cursor.action_evs[at].min() >= -cost - 0.001 * cursor.spot.pot, cursor.line
                walk(cursor.play(at))

    for flop in catalogue().find()[::8]:
        walk(flop.start())
