"""The trainer's questions and verdicts, as the terminal shows them."""

from rich.console import Console
from rich.text import Text

from overfold.preflop.grading import PreflopVerdict
from overfold.strategy.grading import NoGrade, Verdict
from overfold.strategy.scale import RIGHT, as_known
from overfold.text.display import chips, frequency, percent, pot_share, signed
from overfold.trainer.numbers import NumberQuestion
from overfold.trainer.preflop.question import PreflopQuestion
from overfold.trainer.preflop.reports import raise_faced, to_call
from overfold.trainer.reports import TableReport, report_range, report_reasons
from overfold.trainer.runs import Run
from overfold.trainer.table import Table

_SUITS = {"s": ("♠", "bold"), "h": ("♥", "bold red"), "d": ("♦", "bold blue"), "c": ("♣", "bold green")}


def show_question(run: Run, screen: Console) -> None:
    if isinstance(run.question, NumberQuestion):
        screen.print(run.question.prompt, soft_wrap=True)
    elif isinstance(run.question, PreflopQuestion):
        _show_preflop(run.question, screen)
    else:
        _show_table(TableReport(run.question), screen)


def styled_cards(text: str) -> Text:
    return Text(" ").join(
        Text(text[at] + _SUITS[text[at + 1]][0], _SUITS[text[at + 1]][1]) for at in range(0, len(text), 2)
    )


def _show_table(hand: TableReport, screen: Console) -> None:
    hero, where = hand.players[hand.hero], "in" if hand.hero else "out of"
    screen.print(
        f"You are {hero.seat}, {where} position. Pot {chips(hand.pot)}, {chips(hero.behind)} behind."
    )
    if hand.basis:
        screen.print(hand.basis, style="dim", soft_wrap=True)
    for street, steps in hand.story.items():
        screen.print(f"{street.capitalize()}: {', '.join(steps)}")
    screen.print("Board", styled_cards(hand.board), "  You hold", styled_cards(hero.cards))
    options = (
        f"[{number}] {offer.label}" + (f" ({pot_share(round(offer.size, 2))})" if offer.size else "")
        for number, offer in enumerate(hand.offers, 1)
    )
    screen.print("   ".join(options))


def show_verdict(run: Run, screen: Console) -> None:
    verdict, question = run.verdict, run.question
    if isinstance(verdict, NoGrade):
        screen.print(f"No grade. {verdict.why}")
        return
    style = "bold green" if verdict.grade in RIGHT else "bold red"
    if isinstance(question, NumberQuestion):
        screen.print(f"{verdict.grade.capitalize()}: it is {question.show(question.value)}.", style=style)
        screen.print(question.working, soft_wrap=True)
        return
    if isinstance(question, PreflopQuestion) and not question.grade_of(verdict):
        style = "bold"
    screen.print(f"{verdict.headline}.", style=style)
    if isinstance(question, PreflopQuestion):
        _show_preflop_lesson(question, verdict, screen)
    else:
        _show_lesson(question, verdict, screen)


def _show_lesson(question: Table, verdict: Verdict, screen: Console) -> None:
    screen.print(verdict.why)
    for option in verdict.options:
        label, share = verdict.labels[option.action], frequency(option.frequency)
        screen.print(f"  {label:18}{share:>5}   EV {signed(as_known(option.ev, verdict.noise_floor))}")
    bet, play = TableReport(question).bet, report_range(question)
    if bet and play.defends is not None:
        screen.print(f"MDF is {percent(bet.mdf, 0)}; the solver defends {percent(play.defends, 0)}.")
    repeated = "" if question.street == "river" else " if repeated while the stacks last"
    for size in play.bluffs:
        allowed = f"A bet of {chips(size.bet)} allows {percent(size.formula, 0)} bluffs{repeated}"
        if size.seldom_made:
            screen.print(f"{allowed}; the solver hardly uses this size.")
        else:
            screen.print(f"{allowed}; the solver has {percent(size.solver, 0)}, thin bets included.")
    standing = f"{percent(verdict.standing, 0)} of your range has more equity"
    screen.print(f"{verdict.hand_class.capitalize()}; {standing}.")
    for reason in report_reasons(question):
        screen.print(f"- {reason}")


def show_ending(hand: TableReport, screen: Console) -> None:
    opponent = hand.players[1 - hand.hero]
    screen.print(f"{hand.street.capitalize()}: {', '.join(hand.story[hand.street])}")
    screen.print(hand.ending, f"{opponent.seat} had", styled_cards(opponent.cards))


def _show_preflop(question: PreflopQuestion, screen: Console) -> None:
    table, moment = question.decision.table, question.decision.moment
    state = moment.state
    call = f", {chips(to_call(question.decision))} to call" if moment.raisers else ""
    behind = chips(state.stacks[moment.player])
    screen.print(f"You are {question.seat}. Pot {chips(state.pot)}{call}, {behind} behind.")
    screen.print(question.basis, style="dim", soft_wrap=True)
    if len(set(table.stacks)) > 1:
        stacks = (f"{seat} {chips(stack)}" for seat, stack in zip(table.seats, table.stacks, strict=True))
        screen.print(f"Stacks: {', '.join(stacks)}", soft_wrap=True)
    screen.print(f"Preflop: {', '.join(question.story) or 'you are first in'}", soft_wrap=True)
    screen.print("You hold", styled_cards(question.cards))
    screen.print("   ".join(f"[{number}] {label}" for number, label in enumerate(question.labels, 1)))


def _show_preflop_lesson(question: PreflopQuestion, verdict: PreflopVerdict, screen: Console) -> None:
    screen.print(verdict.why)
    for option in verdict.options:
        label, share = verdict.labels[option.action], frequency(option.frequency)
        screen.print(f"  {label:18}{share:>5}   EV {question.ev(option.ev)}")
    if faced := raise_faced(question.decision):
        screen.print(f"The price is {percent(faced.price, 0)}: {faced.price_note}", soft_wrap=True)
        if faced.mdf is not None:
            screen.print(f"MDF is {percent(faced.mdf, 0)}: {faced.mdf_note}", soft_wrap=True)
