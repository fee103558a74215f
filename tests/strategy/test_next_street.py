from overfold import Spot, solve
from overfold.cards.deck import read_cards
from overfold.strategy.next_street import next_spot


def test_the_next_street_is_still_played_for_the_prizes():
    icm = {"stacks": [300, 200, 100], "prizes": [50, 30]}
    turn = Spot("Ks9h5d2c", "AA,43s", "QQ", pot=100, sizes={"turn": {"bet": "50%"}}, icm=icm)
    called = solve(turn, max_iterations=1).root.follow("bet 50, call")
    river = next_spot(called, *read_cards("card", "7h"), {})
    assert (river.pot, river.stack) == (200, 150)
    assert river.icm == {"stacks": [250, 150, 100], "prizes": [50, 30]}
