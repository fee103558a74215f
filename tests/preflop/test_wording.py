import pytest

from overfold import PreflopTable, Rake
from overfold.preflop.wording import describe_lock, describe_table, doubts, headline, main_figure, story
from overfold.solver.locks import read_lock
from tests.preflop.made_up import made_up

CHOICES = {
    "": ["fold", "call", "raise 2", "raise 3", "allin"],
    "call, fold": ["check", "raise 4"],
    "fold": ["fold", "call", "raise 3"],
    "fold, raise 3": ["fold", "call", "raise 9"],
    "fold, raise 3, raise 9": ["fold", "call", "raise 20"],
    "raise 2": ["fold", "call"],
    "raise 2, call": ["fold", "call"],
    "allin, fold": ["fold", "call"],
}
SHARES = {
    "": [0.5, 0.1, 0.15, 0.2, 0.05],
    "call, fold": [0.7, 0.3],
    "fold": [0.6, 0.001, 0.399],
    "fold, raise 3": [0.4, 0.25, 0.35],
    "fold, raise 3, raise 9": [1, 0, 0],
    "allin, fold": [0.9, 0.1],
}
SOLUTION = made_up(PreflopTable([60, 50, 40], choices=CHOICES), SHARES)


@pytest.mark.parametrize(
    ("line", "told", "said", "figure"),
    [
        ("", "First in", "BTN opens 35%, limps 10% and shoves 5%", ("plays", 0.5)),
        ("call", "BTN limps", "BB raises 30%", ("raises", 0.3)),
        ("fold", "First in", "SB opens 40%", ("opens", 0.399)),
        ("fold, raise 3", "SB opens to 3", "BB 3-bets 35% and calls 25%", ("defends", 0.6)),
        ("fold, raise 3, raise 9", "SB opens to 3, BB 3-bets to 9", "SB folds 100%", ("defends", 0)),
        ("allin", "BTN shoves", "BB calls 10%", ("calls", 0.1)),
        ("allin, fold, call", "BTN shoves, BB calls", "BB and BTN are all-in for a pot of 80.5 bb", None),
        ("fold, fold", "All fold", "BB wins the pot", None),
        ("fold, raise 3, raise 9, fold", "SB opens to 3, BB 3-bets to 9, SB folds", "BB wins the pot", None),
        ("call, fold, check", "BTN limps, BB checks", "BB and BTN see a flop with 2.5 bb in the pot", None),
    ],
)
def test_a_node_in_words(line, told, said, figure):
    node = SOLUTION.node(line)
    assert (story(node), headline(node)) == (told, said)
    if figure:
        assert main_figure(node) == (figure[0], pytest.approx(figure[1], abs=1e-6))


@pytest.mark.parametrize(
    ("lock", "said"),
    [
        ("fold: raise 3 at 60%", "SB opens 60%"),
        (": allin at 100% with AA", "BTN shoves with AA"),
        (": call at 50% with AA", "BTN limps 50% with AA"),
        ("fold, raise 3: fold at 0%", "BB folds 0% after SB opens to 3"),
    ],
)
def test_a_lock_in_words(lock, said):
    assert describe_lock(SOLUTION.root, read_lock(lock)) == said


def test_a_table_in_words():
    cash = PreflopTable([100] * 6, straddle=2, rake=Rake(0.045, 3, fee=1, fee_from=30), limps=False)
    assert describe_table(cash) == "6 seats, 100 bb, straddle 2, rake 4.5% up to 3 bb and a fee of 1 bb"
    final = PreflopTable([9, 30], big_blind_ante=1, prizes=[1500, 900], bounties=[5, 5], all_in_or_fold=True)
    assert (
        describe_table(final)
        == "Heads-up, 9 to 30 bb, big-blind ante 1, prizes 1,500/900, bounties, all-in or fold"
    )


def test_each_doubt_is_said_just_where_it_holds():
    def said(solution, line=""):
        return " ".join(doubts(solution, solution.node(line)))

    assert said(SOLUTION) == said(SOLUTION, "raise 2") == said(SOLUTION, "raise 2, call, fold") == ""
    assert said(SOLUTION, "fold, call") == "This line is hardly ever played, so its ranges are a guess."
    for line in ("raise 2, call", "raise 2, call, call"):
        assert said(SOLUTION, line) == "Multiway flops are valued more roughly."
    prizes = made_up(PreflopTable([60, 50, 40], prizes=[7, 3], choices=CHOICES))
    assert said(prizes) == "Flops played for prizes are valued more roughly."
    assert said(prizes, "allin") == said(prizes, "allin, fold, call") == said(prizes, "fold, fold") == ""
    assert said(made_up(SOLUTION.table, converged=False)) == "The solve was stopped early, so this is rough."
    assert (
        said(made_up(SOLUTION.table, converged=False, ran_out=True))
        == "The solve fell short of its usual accuracy."
    )


def test_seats_that_are_given_no_choice_are_named():
    solution = made_up(PreflopTable([10] * 5, limps=False))

    def forced(line):
        return [each for each in doubts(solution, solution.node(line)) if "had to fold" in each]

    assert forced("raise 2, call, allin") == ["To keep the solve small, SB and BB had to fold every hand."]
    assert forced("raise 2, fold, allin, fold, fold") == []
