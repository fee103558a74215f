"""The replay and the table's rules are written apart. These tests hold them together."""

import random
from contextlib import suppress

import pytest

from overfold import InputError
from overfold.game.table import TableState
from overfold.game.terms import PREFLOP
from overfold.histories.hand import Hand, HandError
from overfold.histories.parsing import Unread, pieces, read_hand
from overfold.histories.replay import Move, replay
from overfold.histories.sources import Sources
from tests.game.playing import random_action


def move_between(table, word, after, names):
    """What the replay should record of one action."""
    player = table.to_act
    return Move(
        street=table.street,
        player=names[player],
        word=word,
        pot=table.gathered,
        wager=table.wagers[player],
        behind=table.stacks[player],
        faced=max(table.wagers),
        total=after.wagers[player],
        players=len(table.left),
        middle=sum(table.wagers),
    )


def random_hand(rng):
    """A hand as a site might print it, with the moves and the last state that the rules give."""
    names = [f"player {number}" for number in range(rng.randint(2, 10))]
    blinds = [5, 10, 20][: min(len(names), rng.choice([2, 2, 3]))]
    ante, big_blind_ante = rng.choice([(0, 0), (3, 0), (0, 10)])
    stacks = [rng.randint(blinds[-1] + ante + 1, rng.choice([40, 150, 2000])) for _ in names]
    table = TableState.preflop(stacks, blinds, ante=ante, big_blind_ante=big_blind_ante)
    hand = Hand("site", "1", None, "no-limit", False, "", 10, dict(zip(names, stacks, strict=True)), rake=0)
    for name, stack, wager, behind in zip(names, stacks, table.wagers, table.stacks, strict=True):
        hand.add(PREFLOP, name, "ante", int(stack - wager - behind))
        hand.add(PREFLOP, name, "blind", int(wager))
    moves = []
    while not table.is_over:
        if (player := table.to_act) is None:
            table = table.next_street()
            continue
        word, total = random_action(table, rng)
        after = table.apply(word, total)
        added = int(after.wagers[player] - table.wagers[player])
        printed = [("raise to", total), ("raise", added), ("raise by", total - int(table.faced))]
        hand.add(table.street, names[player], *(rng.choice(printed) if total else (word, added)))
        moves.append(move_between(table, word, after, names))
        table = after
    hand.board = "2c3d4h5s7c"
    for pot in table.pots:
        hand.pay(names[rng.choice(pot.players)], int(pot.amount))
    return hand, moves, table


def test_random_play_is_replayed_as_it_was_played():
    for seed in range(500):
        hand, moves, table = random_hand(random.Random(seed))
        played, names = replay(hand), list(hand.stacks)
        assert played.moves == moves
        assert played.left == {names[player] for player in table.left}
        assert played.pot == sum(pot.amount for pot in table.pots)
        dead = [hand.stacks[name] - stack for name, stack in zip(names, table.starting_stacks, strict=True)]
        assert [played.paid[name] for name in names] == list(map(sum, zip(table.stakes, dead, strict=True)))


def table_of(played):
    """The players in the table's order, and its first state. None unless the posts are the usual ones."""
    hand = played.hand
    posts = hand.with_verb("blind")
    posters, blinds = [post.player for post in posts], [post.amount for post in posts]
    first_round = dict.fromkeys(move.player for move in played.moves if move.street == PREFLOP)
    names = posters + [name for name in first_round if name not in posters]
    if len(names) == 2:
        names.reverse()
    antes = {post.player: post.amount for post in hand.with_verb("ante")}
    stacks = [hand.stacks[name] for name in names]
    usual = len(posts) >= 2 and blinds[1:] == [hand.big_blind << each for each in range(len(posts) - 1)]
    if not usual or hand.dropped or None in stacks or sorted(names) != sorted(played.paid):
        return None
    if list(antes) == [posters[1]]:
        return names, TableState.preflop(stacks, blinds, big_blind_ante=antes[posters[1]])
    if len({antes.get(name, 0) for name in names}) == 1:
        return names, TableState.preflop(stacks, blinds, ante=antes.get(names[0], 0))
    return None


def step_through(played, names, table):
    """Whether the hand keeps to the rules. As far as it does, the table and the replay must agree."""
    for move in played.moves:
        while table.to_act is None and table.street < move.street:
            table = table.next_street()
        if table.to_act != names.index(move.player) or move.word not in table.legal_actions:
            return False
        try:
            after = table.apply(move.word, move.total)
        except InputError:
            return False
        assert move == move_between(table, move.word, after, names), played.hand.id
        table = after
    if table.to_act is not None:
        return False
    assert played.left == {names[player] for player in table.left}
    assert played.pot == sum(pot.amount for pot in table.pots), played.hand.id
    return True


def replays(path):
    for block in Sources([path]):
        for piece in pieces(block):
            if isinstance(piece, Unread):
                continue
            with suppress(HandError, InputError):
                yield read_hand(*piece)


@pytest.mark.parametrize(
    ("corpus", "least"),
    [
        ("sites", 6_172),
        pytest.param("pluribus", 10_000, marks=pytest.mark.slow),
        pytest.param("ggpoker", 14_190, marks=pytest.mark.slow),
    ],
)
def test_real_hands_step_through_the_table(shared, corpus, least):
    """A few have extra blinds, limit betting, a fold with nothing to call, or a raise that nobody could match."""
    legal = 0
    for played in replays(shared / f"histories/{corpus}.zip"):
        if start := table_of(played):
            legal += step_through(played, *start)
    assert legal >= least
