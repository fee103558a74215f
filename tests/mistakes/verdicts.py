"""What must hold of a reviewed hand, wherever its decisions are shown."""

import html
import random
import re
from dataclasses import replace

from pytest import approx  # noqa: PT013

from overfold.store import reviews as store
from overfold.trainer.drill import Slot
from overfold.trainer.own_mistakes import MistakeDrill
from overfold.trainer.repeats import OwnMistake, name_of
from overfold.trainer.reports import TableReport, report_reasons

RIGHT = ("best", "fine")


def grade_by_hand(loss, floor, pot):
    if loss <= floor:
        return "fine" if loss > 0 else "best"
    return "inaccuracy" if loss < 0.03 * pot else "mistake" if loss < 0.12 * pot else "blunder"


def actions_in(text, labels):
    """Those of the labels that a sentence names, one by one or as a run of sizes."""
    named = set()
    for part in text.split(" or "):
        ends = re.fullmatch("any bet from (.+) to (.+)", part)
        first, last = (
            (labels.index(f"bet {end}") for end in ends.groups()) if ends else [labels.index(part)] * 2
        )
        named |= {*labels[first : last + 1]}
    return named


def two_digits(loss):
    return round(loss) if loss >= 10 else round(loss, 1 if loss >= 1 else 2)


def check_record(review):
    """Each figure and sentence of a decision follows from the EVs that are printed beside it."""
    for decision in review.decisions:
        step = review.steps[decision.step]
        if not decision.grade:
            assert (decision.ev_loss, decision.options) == (None, None)
            assert not decision.spot or decision.ev_loss_range_bb[0] == 0
            continue
        least, most = decision.ev_loss_range_bb
        assert least - 1e-6 <= decision.ev_loss_bb <= most + 1e-6
        best = max(each.ev for each in decision.options)
        right = {decision.labels[each.action] for each in decision.options if each.grade in RIGHT}
        for option in filter(lambda each: each.grade, decision.options):
            loss = best - option.ev
            pot = decision.noise_floor and step.pot
            near = {grade_by_hand(loss, decision.noise_floor, pot * each) for each in (0.5, 1, 1.01)}
            assert option.grade in near  # The part of a bet that cannot be called is not in the solver's pot.
            assert option.ev_loss == approx(0 if option.grade in RIGHT else loss)
            assert option.headline.startswith(option.grade.capitalize())
            assert option.ev_loss == 0 or option.headline.endswith(
                f"loses {two_digits(loss / review.blind):g} bb"
            )
            assert option.grade in RIGHT or "best plays are close" not in option.why
            for price in re.findall(
                r"(?:price is|call needs|the) ([\d.]+)%(?: price|[,.](?!\d))", option.why
            ):
                assert float(price) == approx(100 * step.price, abs=0.51)
        if stated := re.search(r"It may lose ([\d.]+) to ([\d.]+) bb", decision.doubt or ""):
            assert (float(stated[1]), float(stated[2])) == (two_digits(least), two_digits(most))
        assert stated or least >= 0.9 * most or decision.depends_on_range
        told = decision.grade, decision.ev_loss, decision.why
        assert told in [(each.grade, each.ev_loss, each.why) for each in decision.options]
        if named := re.match(
            r"Against .+? the best is (?![^;]* if they )(.+?)(?:, by ([\d.,]+) bb over (.+?))?; at",
            decision.second_opinion or "",
        ):
            assert actions_in(named[1], list(decision.labels.values())) == right
            evs = {decision.labels[each.action]: each.ev / review.blind for each in decision.options}
            assert not named[2] or float(named[2]) == two_digits(max(evs.values()) - evs[named[3]])
        for option in filter(lambda each: each.beyond_read, decision.options):
            (usual,) = (each for each in decision.equilibrium if each.action == option.action)
            assert option.ev == approx(usual.ev, abs=decision.noise_floor)
            assert "against" not in option.headline


def check_drill(database, review, decision):
    """Every answer to the drill of a decision gets the verdict of its review."""
    with database.reading() as connection:
        query = "SELECT id FROM hands WHERE site = ? AND number = ?"
        key = store.Reviewed(*connection.execute(query, [review.site, review.hand]).fetchone(), review.player)
        name = name_of(connection, key, decision.step)
    mistake = OwnMistake(name, key, decision.step, 0)
    drill = MistakeDrill(database, 2, [mistake])
    table, other = (drill.deal(Slot(1, number, random.Random(1), [])) for number in (1, 2))
    assert len(table.cursor.actions) == len(decision.options)
    for number, option in enumerate(decision.options, 1):
        graded = drill.grade(table, str(number))
        if not option.grade:
            assert graded.attempt is None or not any(each.grade in RIGHT for each in decision.options)
            continue
        assert (graded.attempt.grade, graded.verdict.headline) == (option.grade, option.headline)
        assert graded.attempt.ev_loss == approx(option.ev_loss / review.blind)
        assert [each.ev * review.blind for each in graded.answer.options] == approx(
            [each.ev for each in decision.options]
        )
    if bet := TableReport(table).bet:
        assert bet.price == approx(review.steps[decision.step].price, abs=0.005)
    assert not decision.second_opinion or decision.second_opinion in report_reasons(table)
    assert not decision.doubt or any(decision.doubt in each for each in report_reasons(table))
    assert drill.grade(other, "1").verdict.why
    check_that_it_can_be_learnt(drill, drill.replayed(mistake))


def check_that_it_can_be_learnt(drill, replayed):
    """Even where no option is surely right, the one that the review calls better counts as right."""
    options = [
        replace(each, grade=None) if each.grade in RIGHT else each for each in replayed.decision.options
    ]
    table = replace(replayed, decision=replace(replayed.decision, options=options)).own(random.Random(1))
    attempts = [drill.grade(table, str(number + 1)).attempt for number in range(len(options))]
    right = [
        option.ev for option, each in zip(options, attempts, strict=True) if each and each.grade in RIGHT
    ]
    assert right == [max(each.ev for each in options)]


def check_pages(client, review):
    page = html.unescape(client.get("/review", params={"hand": review.hand, "player": review.player}).text)
    assert all(each.headline in page for each in review.decisions if each.headline)
    listed = client.get(
        "/api/v1/hands", params={"sort": "ev_loss", "limit": 100, "player": review.player}
    ).json()
    for hand in (each for each in listed["hands"] if each["id"] == review.hand and review.graded):
        assert hand["ev_loss_bb"] == approx(sum(each.ev_loss_bb for each in review.graded))
