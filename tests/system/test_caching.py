import weakref

import numpy as np

from overfold.system.caching import ByteCache, footprint


class Thing:
    def __init__(self, size):
        self.view = np.zeros(size, np.uint8)[:1]


def test_a_footprint_counts_what_a_view_keeps_alive_and_shared_things_once():
    thing = Thing(100_000)
    thing.itself = thing
    assert 100_000 < footprint([thing, thing, {"again": thing}, print, np]) < 103_000


def test_what_was_used_longest_ago_goes_first():
    made = []
    cache = ByteCache(lambda name: made.append(name) or Thing(100_000), 250_000)
    for name in "abacdab":
        cache(name)
    assert "".join(made) == "abcdb"


def test_a_result_too_large_to_keep_serves_until_the_next_and_is_gone_before_it():
    def make(size):
        alive.append([each() is not None for each in made])
        made.append(weakref.ref(thing := Thing(size)))
        return thing

    alive, made, cache = [], [], ByteCache(make, 50_000)
    for size in (10, 100_000, 100_000, 20):
        cache(size)
    assert alive == [[], [True], [True, False]]


def test_a_result_that_grows_in_a_later_use_is_weighed_again():
    cache = ByteCache(lambda _: Thing(10), 50_000)
    watched = weakref.ref(cache("a"))
    cache("b")
    cache("a").more = Thing(100_000)
    cache("c")
    assert watched() is None


def test_a_weak_cache_outlasts_an_equal_first_argument():
    cache, first = ByteCache(lambda _, number: [number], 10_000, weak=True), frozenset("a")
    cache(first, 1), cache(first, 2), cache(frozenset("a"), 1)
    assert cache(first, 3) == [3]


def test_a_weak_cache_lets_its_first_argument_go():
    cache, thing = ByteCache(lambda _, number: [number], 10_000, weak=True), Thing(1)
    assert cache(thing, 1) is cache(thing, 1)
    watched = weakref.ref(thing)
    del thing
    assert watched() is None
