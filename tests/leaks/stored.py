"""Made-up verdicts in the data folder, one to a hand."""

from benchmarks.simulated import Dealt, seat_hands, store
from overfold.store.database import transaction
from overfold.store.opening import open_database
from overfold.store.preflop import StoredPreflop
from overfold.store.reviews import StoredDecision

WORDS = ("fold", "call", "raise")


def before(cell, word, best, lost=0.0, *, seat="BB", facing="open", raiser="BTN", floor=0.1, **more):
    """Equilibrium always makes the ``best`` move, which gains ``lost`` over the one that was made."""
    top = 0.0 if best == "fold" else lost if word == "fold" else 1.0
    evs = {"call": -9.0, "raise": -9.0} | {word: top - lost} | {best: top}
    graded = lost if lost > floor else 0.0
    verdict = StoredPreflop(
        *(0, seat, facing, raiser, cell, word, "mistake" if graded else "fine", None, graded, False),
        *(
            f"{word} loses {lost}",
            graded,
            graded,
            floor,
            *(float(each == best) for each in WORDS),
            0.4,
            0.45,
            0.15,
        ),
        *(evs[word], evs["call"], evs["raise"], None),
    )
    return verdict._replace(**more)


def after(holding, word, best, lost=0.0, *, line="facing a continuation bet or barrel", **more):
    """On the river. Without a ``best`` move, its grade is withheld."""
    if not best:
        return StoredDecision(
            0, "river", "oop", line, None, None, None, False, "", 0, 9, word, "T9s", holding
        )
    decision = StoredDecision(
        *(0, "river", "oop", line, "mistake" if lost else "best", None, lost, False, "", lost, lost),
        *(word, "T9s", holding, best, 0.2, *(float(each == best) for each in WORDS)),
    )
    return decision._replace(**more)


def add_import(verdicts, hands=1000, *, pots=(), graded=1.0):
    dealt = Dealt([], [], {}, 0.0)
    for hand, verdict in enumerate(verdicts):
        if isinstance(verdict, StoredPreflop):
            dealt.preflop.append((hand, verdict))
        else:
            dealt.river.append((hand, verdict))
            dealt.pots[hand] = pots[hand] if pots else 20
    with open_database().writing() as connection, transaction(connection):
        first, latest = connection.execute(
            "SELECT count(*), coalesce(max(import_id), 0) FROM copies"
        ).fetchone()
        seat_hands(connection, first, hands, latest + 1)
        store(connection, dealt, hands, first=first, graded=graded)


def execute(statement):
    with open_database().writing() as connection:
        return connection.execute(statement).fetchall()


def defending(folded=40, lost=0.5, **spot):
    """Of 200 hands, equilibrium folds 80. The player folds so many more."""
    return [
        *[before("72o", "fold", "fold", **spot)] * 80,
        *[before("K9o", "fold", "call", lost, **spot), before("K8o", "fold", "call", lost, **spot)]
        * (folded // 2),
        *[before("KQo", "call", "call", **spot)] * (120 - folded),
    ]
