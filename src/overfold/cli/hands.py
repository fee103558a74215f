"""Whole hands of the trainer, as the terminal shows them."""

from rich.console import Console

from overfold.cli.output import console, table
from overfold.cli.questions import styled_cards
from overfold.preflop.grading import label_of
from overfold.strategy.scale import RIGHT
from overfold.text.display import chips, frequency, percent, pot_share, signed
from overfold.trainer.hands.hand import HandInPlay
from overfold.trainer.hands.record import HandDecision, HandRecord
from overfold.trainer.reports import DrillReport


class HandTeller:
    """Each time, it prints what has happened since the last."""

    def __init__(self, screen: Console, count: int, *, grades_at_end: bool) -> None:
        self._screen, self._count, self._grades_at_end = screen, count, grades_at_end
        self._number = self._moves = self._decisions = 0
        self._board = ""

    def tell(self, hand: HandInPlay, *, is_asked: bool) -> None:
        record = hand.record
        if record.number != self._number:
            self._start(record)
        self._tell_moves(record)
        if record.ending:
            for player, cards in record.ending.shown.items():
                self._screen.print(f"{record.table.names[player]} had", styled_cards(cards))
            self._screen.print(f"{record.ending.headline}. {record.ending.detail}", soft_wrap=True)
        if record.ending or not self._grades_at_end:
            for decision in record.decisions[self._decisions :]:
                self._tell_decision(decision)
            self._decisions = len(record.decisions)
        if is_asked:
            self._ask(hand)

    def _start(self, record: HandRecord) -> None:
        self._number, self._moves, self._decisions, self._board = record.number, 0, 0, ""
        self._screen.print(f"\nHand {record.number} of {self._count}", style="dim")
        if len(set(stacks := record.table.stacks)) > 1:
            each = (f"{seat} {chips(stack)}" for seat, stack in zip(record.table.seats, stacks, strict=True))
            self._screen.print(f"Stacks: {', '.join(each)}", soft_wrap=True)
        self._screen.print(f"You are {record.seat}, with", styled_cards(record.cards))

    def _tell_moves(self, record: HandRecord) -> None:
        for street, steps in record.story.items():
            if len(board := record.board_on(street)) > len(self._board):
                self._screen.print(f"{street.capitalize()}:", styled_cards(board))
                self._board = board
            if moves := [record.told(record.moves[step]) for step in steps if step >= self._moves]:
                self._screen.print(f"{', '.join(moves)}.", soft_wrap=True)
        self._moves = len(record.moves)

    def _tell_decision(self, decision: HandDecision) -> None:
        screen = self._screen
        style = "bold" if not decision.grade else "bold green" if decision.grade in RIGHT else "bold red"
        street = f"{decision.street.capitalize()}. " if self._grades_at_end else ""
        screen.print(f"{street}{decision.headline}.", style=style, soft_wrap=True)
        screen.print(f"  {' '.join((decision.why, *decision.notes))}", soft_wrap=True)
        for option in decision.options:
            usual = "" if option.equilibrium is None else f"   equilibrium {frequency(option.equilibrium)}"
            screen.print(f"  {option.label:22}{frequency(option.frequency):>5}   EV {option.ev}{usual}")
        for name, share, meaning in decision.figures:
            screen.print(f"  {name} {percent(share, 0)}. {meaning}".rstrip(), soft_wrap=True)

    def _ask(self, hand: HandInPlay) -> None:
        state, cursor = hand.state, hand.cursor
        call = f", {chips(hand.record.to_call(state))} to call" if state.can_fold else ""
        situation = f"Pot {chips(state.pot)}{call}, {chips(state.stacks[hand.hero])} behind. You hold"
        self._screen.print(situation, styled_cards(hand.record.cards))
        if cursor:
            sizes = {action: f" ({pot_share(round(size, 2))})" for action, size in cursor.sizes.items()}
            labels = [action.label() + sizes.get(str(action), "") for action in cursor.node.actions]
        else:
            labels = [label_of(hand.node.moment, move) for move in hand.node.moves]
        options = (f"[{number}] {label}" for number, label in enumerate(labels, 1))
        self._screen.print("   ".join(options), soft_wrap=True)


def show_hands_report(report: DrillReport) -> None:
    streets = [
        (street.capitalize(), str(each.decisions), str(each.graded), str(each.misses), each.lost)
        for street, each in report.streets.items()
    ]
    table(["", "Decisions", "Graded", "Misses", "EV lost"], streets)
    if missed := [row for row in report.hands if row.worst]:
        console.print()
        for row in missed:
            result = "" if row.result is None else f" ({signed(round(row.result, 2))} bb)"
            console.print(
                f"Deal {row.deal}, {row.seat} with {row.cards}{result}. {row.worst}.", soft_wrap=True
            )
        console.print("To play one again, give the same options and --deal.")
