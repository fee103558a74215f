"""What the templates of whole hands are given."""

from contextlib import suppress
from dataclasses import dataclass, replace

from overfold.errors import InputError
from overfold.game.spot import read_spot
from overfold.game.terms import FLOP, Street
from overfold.text.display import action_colours, chips, pot_share, signed
from overfold.trainer.hands.dealing import decision_at
from overfold.trainer.hands.drill import read_answer
from overfold.trainer.hands.hand import HandInPlay
from overfold.trainer.hands.histories import as_phh
from overfold.trainer.hands.record import HandDecision, HandRecord
from overfold.trainer.preflop.tables import open_table
from overfold.trainer.settings import DrillQuestion
from overfold.web.addresses import link
from overfold.web.links import to_solver
from overfold.web.pages.train.preflop_view import AnswerButton, preflop_buttons, solver_address
from overfold.web.seating import Seating, seating_of


@dataclass(frozen=True)
class ShownDecision:
    decision: HandDecision
    palette: dict[str, str]
    solver: str | None
    """Its address there, once the hand is over."""


@dataclass(frozen=True)
class PlayedHandView:
    """For the macros in train/hand_parts.html."""

    record: HandRecord
    seating: Seating
    until: int
    """How many of its moves have been made."""
    to_call: float
    decisions: list[ShownDecision]
    buttons: list[AnswerButton]
    elsewhere: dict[str, str]


@dataclass(frozen=True)
class ReplayView:
    """For train/replay.html. Each address is None at that end of the hand."""

    hand: PlayedHandView
    earlier: str | None
    later: str | None
    run_id: str


def hand_view(hand: HandInPlay, settings: DrillQuestion, *, is_asked: bool) -> PlayedHandView:
    record = hand.record
    view = _view_at(record, len(record.moves), settings, has_links=bool(record.ending))
    if settings.grades_at_end and not record.ending:
        view = replace(view, decisions=[])
    return replace(view, buttons=_buttons(hand)) if is_asked else view


def replay_view(run_id: str, record: HandRecord, settings: DrillQuestion, number: int) -> ReplayView:
    """At the player's decision with this number, from 1, or after the last of them, at the hand's end."""
    stops = [*(each.step for each in record.decisions), len(record.moves)]
    number = min(max(number, 1), len(stops))
    view = _view_at(record, stops[number - 1], settings, has_links=True)
    if number < len(stops):
        view = replace(view, decisions=[view.decisions[number - 1]])

    def address(other: int) -> str | None:
        return (
            link("/train/hand", run=run_id, hand=record.number, at=other)
            if 1 <= other <= len(stops)
            else None
        )

    return ReplayView(view, address(number - 1), address(number + 1), run_id)


def _view_at(record: HandRecord, until: int, settings: DrillQuestion, *, has_links: bool) -> PlayedHandView:
    table, steps, ending = record.table, list(record.steps()), record.ending
    if until < len(steps):
        state, ending = steps[until][0], None
    else:
        state = steps[-1][2] if steps else table.start
    board = record.board if until == len(steps) else record.board_on(str(state.street))
    if not ending and 2 * state.street.cards < len(board):
        state = state.next_street()
    notes = [""] * len(table.stacks)
    for move in record.moves[:until]:
        if move.street == str(state.street) and move.player != record.hero and not ending:
            notes[move.player] = "checks" if move.word == "check" else ""
    cards = (ending.shown if ending else {}) | {record.hero: record.cards}
    seating = seating_of(state, table.names, record.hero, cards, board, notes)
    if ending:
        seating = _after_the_hand(seating, record)
    decisions = [
        ShownDecision(
            each,
            action_colours([option.action for option in each.options]),
            _solver_address(record, each) if has_links else None,
        )
        for each in record.decisions
    ]
    elsewhere = _elsewhere(record, settings) if has_links else {}
    return PlayedHandView(record, seating, until, record.to_call(state), decisions, [], elsewhere)


def _after_the_hand(seating: Seating, record: HandRecord) -> Seating:
    """A pot that was won has been pushed, and its winners show what they gained."""
    ending, table = record.ending, record.table
    assert ending
    if ending.unplayed:
        return replace(seating, players=[replace(each, acts=False) for each in seating.players])
    players = []
    for each in seating.players:
        player = table.names.index(each.name)
        gain = round(ending.stacks[player] - table.stacks[table.seat(player)], 2)
        behind = round(ending.stacks[player], 2)
        players.append(
            replace(each, behind=behind, wager=0.0, acts=gain > 0, note=signed(gain) if gain > 0 else "")
        )
    *_, (_, _, last) = record.steps()
    return replace(seating, players=players, pot=sum(each.amount for each in last.pots))


def _buttons(hand: HandInPlay) -> list[AnswerButton]:
    if not hand.cursor:
        return preflop_buttons(decision_at(hand.node))
    cursor, buttons = hand.cursor, []
    colours, sizes = action_colours(cursor.actions), cursor.sizes
    for number, action in enumerate(cursor.node.actions):
        keys = {"fold": "f", "check": "cx", "call": "c"}.get(action.word, "a" if action.all_in else "")
        if action.total and read_answer(hand, "r") == number:
            keys += "rb" if action.word == "raise" else "br"
        size = f"{pot_share(round(sizes[str(action)], 2))} pot" if action.total else ""
        label = f"All-in {chips(action.total)}" if action.all_in else action.label().capitalize()
        buttons.append(AnswerButton(label, f"{keys}{number + 1}", colours[str(action)], size))
    return buttons


def _solver_address(record: HandRecord, decision: HandDecision) -> str | None:
    if (street := Street.named(decision.street)) >= FLOP:
        return to_solver(read_spot(record.spots[street - FLOP]), line=decision.line)
    with suppress(InputError):  # Its solution is no longer kept.
        return solver_address(open_table(record.table_name).table, record.table_name, decision.line)
    return None


def _elsewhere(record: HandRecord, settings: DrillQuestion) -> dict[str, str]:
    """A review is given the ranges that the flop was solved with."""
    same = {name: getattr(settings, name) for name in ("table", "seat", "against", "grades")}
    again = link(
        "/train",
        drill="hand",
        deal=record.deal,
        skip_folds=settings.skip_folds or "0",
        **same,
        **settings.whose,
    )
    addresses = {"Play it again": again}
    if history := as_phh(record):
        ranges = {name: spot[name] for spot in record.spots[:1] for name in ("oop_range", "ip_range")}
        addresses["Open it in Review"] = link("/review", text=history, player=record.seat, **ranges)
    return addresses
