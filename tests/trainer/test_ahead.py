"""Work ahead of the player gives way to what they wait for. Events order the threads, and no clock does."""

import threading

import pytest

from overfold.review.valuing import Valuing
from overfold.solver.sampling import Running
from overfold.trainer.hands import ahead as module
from overfold.trainer.hands.ahead import LookAhead, Urgency, start_thread


@pytest.fixture
def ahead(monkeypatch):
    monkeypatch.setattr(module, "start_thread", start_thread)
    ahead = LookAhead()
    yield ahead
    ahead.close()


def start_guess(ahead, until, log):
    """A long job that has begun, and passes checkpoints until it is told to end."""
    begun = threading.Event()

    def work():
        log.append("guess begun")
        begun.set()
        try:
            while not until():
                ahead.checkpoint()
        finally:
            log.append("guess left")
        return "guessed"

    ahead.plan(lambda _: True, lambda urgency: ahead.get("guess", work, urgency))
    begun.wait()


def test_a_guess_stands_still_for_the_player_and_is_not_done_twice(ahead):
    log = []
    start_guess(ahead, lambda: "awaited" in log, log)
    ahead.get("other", lambda: log.append("awaited"), Urgency())
    assert ahead.get("guess", lambda: "again", Urgency()) == "guessed"
    assert log == ["guess begun", "awaited", "guess left"]


def test_a_guess_that_can_no_longer_come_is_given_up(ahead):
    log = []
    start_guess(ahead, lambda: False, log)
    ahead.close()
    assert log == ["guess begun", "guess left"]
    assert ahead.get("guess", lambda: "again", Urgency()) == "again"


def test_only_what_a_plan_keeps_is_kept_and_a_failure_never_is(ahead):
    with pytest.raises(ZeroDivisionError):
        ahead.get("a", lambda: 1 / 0, Urgency())
    assert [ahead.get(key, lambda: 1, Urgency()) for key in "ab"] == [1, 1]
    ahead.plan(lambda key: key == "a")
    assert [ahead.get(key, lambda: 2, Urgency()) for key in "ab"] == [1, 2]


def test_a_paused_valuing_does_not_hold_up_another(ahead, monkeypatch):
    begun, done = threading.Event(), threading.Event()

    def solve(cursor, running):
        begun.set()
        while cursor == "guess" and not done.is_set():
            running.stop()
        return cursor

    def value(name):
        return Valuing(name, (), Running(stop=ahead.checkpoint), 0.02, str).equilibrium

    monkeypatch.setattr("overfold.review.valuing.with_trained_replies", solve)
    monkeypatch.setattr("overfold.review.valuing.faces_untrained", lambda _: False)
    ahead.plan(lambda _: True, lambda urgency: ahead.get("guess", lambda: value("guess"), urgency))
    begun.wait()
    assert ahead.get("awaited", lambda: value("awaited"), Urgency()) == "awaited"
    done.set()
