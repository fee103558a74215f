import pytest

from overfold import InputError, PreflopTable
from overfold.preflop import cache
from overfold.preflop.question import TableQuestion
from overfold.preflop.shipped import shipped_tables
from tests.preflop.made_up import made_up, without

TABLE = PreflopTable([10, 10], all_in_or_fold=True)


def solved(table=TABLE, locks=(), origin="", stop=False):
    """The solution, and whether it took any work."""
    steps = []
    found = cache.solved(table, locks, origin, progress=lambda *step: steps.append(step), stop=lambda: stop)
    return found, bool(steps)


def test_a_table_and_a_lock_are_solved_once_however_they_are_typed():
    typed = TableQuestion(stacks="10bb/10.0", all_in_or_fold="yes", limps="yes").table()
    assert [solved(table)[1] for table in (TABLE, typed)] == [True, False]
    locks = ["BTN shoves 80%", ": all-in at 0.8", "BTN shoves 70%"]
    assert [solved(locks=[lock])[1] for lock in locks] == [True, False, True]
    assert [table.as_dict() for table in cache.kept_tables()] == [TABLE.as_dict()]


def test_a_shipped_table_is_never_solved():
    found, worked = solved(PreflopTable([100.0] * 6, ante=0))
    assert (found is shipped_tables()["6max"].solution, worked, cache.name_of(found)) == (True, False, "6max")


def test_a_new_model_shows_no_old_answer(monkeypatch):
    cache.keep(made_up(TABLE))
    assert cache.at_hand(TABLE).outcome.iterations == 7
    monkeypatch.setattr(cache, "model_version", lambda: "another")
    assert (cache.at_hand(TABLE), cache.kept_tables()) == (None, [])


def test_a_stopped_solve_is_kept_until_there_is_a_better_one():
    stopped, _ = solved(stop=True)
    assert not cache.at_hand(TABLE).outcome.converged
    assert solved()[1]
    assert cache.fetch(cache.keep(stopped)).outcome.converged


def test_an_opened_file_never_stands_in_for_a_solve(tmp_path):
    made_up(TABLE, locks=(": allin at 80%",), beside=made_up(TABLE, iterations=9)).save(tmp_path / "a")
    table, locks, origin = cache.take_in(tmp_path / "a")
    assert [cache.at_hand(table, each, origin).outcome.iterations for each in (locks, ())] == [7, 9]
    assert cache.at_hand(TABLE) is None


def test_a_rare_line_is_solved_once_and_stays_whole_under_a_lock(monkeypatch):
    table = PreflopTable([10, 10, 10], all_in_or_fold=True)
    cache.keep(without(made_up(table), "allin"))
    locked, _ = solved(table, ["allin, fold: call 50%"])
    monkeypatch.delattr("overfold.preflop.converging.solve_from")
    for solution in (locked, cache.completing(cache.at_hand(table))):
        assert solution.node("allin, call").actions == ("fold", "call")


def test_a_table_is_solved_where_nothing_can_be_kept(home, caplog):
    home.write_text("not a folder")
    assert solved()[0].outcome.converged
    assert "could not be kept" in caplog.text


@pytest.mark.parametrize("key", ["0" * 20, "../a", "7max"])
def test_an_unknown_name_is_refused(key):
    with pytest.raises(InputError):
        cache.fetch(key)
