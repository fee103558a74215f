"""A decision after the flop, played for prize money.

A street is solved with the prizes scaled so that its starting pot is worth its own chips to the hero. Strategies are
the same at any scale, and the hero's EVs come out in the chips that are worth as much, which the grades go by.
"""

from collections.abc import Sequence
from dataclasses import replace

from overfold.game.payoffs import pot_worth
from overfold.game.spot import Spot, read_spot
from overfold.review.story import Story
from overfold.strategy.cursor import Cursor
from overfold.strategy.gap import bet_faced
from overfold.strategy.grading import NoGrade, Verdict
from overfold.strategy.purpose import HARDLY, reception
from overfold.strategy.scale import RIGHT, headline_of
from overfold.text.display import listed, percent


def scaled_for(hero: int, spot: Spot) -> Spot:
    assert spot.icm
    scale = spot.pot / pot_worth(spot, hero)
    return with_prizes(spot, [prize * scale for prize in spot.icm["prizes"]])


def with_prizes(spot: Spot, places: Sequence[float]) -> Spot:
    assert spot.icm
    return read_spot(spot.as_dict() | {"icm": spot.icm | {"prizes": list(places)}})


def in_chips(spot: Spot) -> Spot:
    return read_spot(spot.as_dict() | {"icm": None})


def prize_per_bb(story: Story, spot: Spot) -> float | None:
    if not story.prizes or not spot.icm:
        return None
    return story.blind * story.prizes.places[0] / spot.icm["prizes"][0]


def worded_in_money(story: Story, cursor: Cursor, combo: int, verdict: Verdict) -> Verdict:
    """The reasons in chips turn on a price that does not hold here, so these give the figures alone."""
    prizes, rate = story.prizes, prize_per_bb(story, cursor.spot)
    if not prizes or not rate:
        return verdict
    action, best = cursor.actions.index(verdict.action), int(cursor.action_evs[:, combo].argmax())
    labels = list(verdict.labels.values())

    why = f"This hand has {percent(verdict.equity, 0)} equity{_price(cursor)}."
    for each in dict.fromkeys((action, best)):
        if cursor.node.actions[each].total and (each == action or verdict.ev_loss):
            why += f" Against {labels[each]}, {_met(cursor, combo, each)}."
    if verdict.ev_loss:
        why += f" The best is {labels[best]}."
    loss = prizes.words(verdict.ev_loss / story.blind * rate)
    return replace(verdict, headline=headline_of(verdict.grade, labels[action], loss), why=why)


def best_in_chips(now: Verdict | NoGrade, usual: Verdict | NoGrade) -> str | None:
    """From one move's verdicts for prizes and for chips, where they differ on it or on what to do instead."""
    if isinstance(now, NoGrade) or isinstance(usual, NoGrade):
        return None
    right, right_in_chips = _right(now), _right(usual)
    if (now.grade in RIGHT) == (usual.grade in RIGHT) and set(right) & set(right_in_chips):
        return None
    return f"In chips the best is {listed(right_in_chips, 'or')}."


def _right(verdict: Verdict) -> list[str]:
    best = max(each.ev for each in verdict.options)
    return [verdict.labels[each.action] for each in verdict.options if best - each.ev <= verdict.noise_floor]


def _price(cursor: Cursor) -> str:
    node, bet, tournament = cursor.node, bet_faced(cursor), cursor.spot.setup.tournament
    if not bet or not tournament:
        return ""
    put_in, total = (node.before + wager for wager in sorted(node.wagers))
    stakes = tournament.stakes(1 - node.player, total, put_in, put_in)
    price, chip_price = percent(stakes.price, 0), percent(bet.price, 0)
    if price == chip_price:
        return f", and the price is {price}"
    return f", and the price is {price} for these prizes, where it is {chip_price} in chips"


def _met(cursor: Cursor, combo: int, bet: int) -> str:
    met = reception(cursor, combo, bet)
    if met.folds > 1 - HARDLY:
        return "hardly a hand continues"
    return f"{percent(round(met.folds, 2), 0)} fold, and it has {percent(met.called, 0)} against the rest"
