"""What the best read on the pool would add. Nothing is solved.

It is valued on the river, where a hand that has nothing wins only by a fold: in each of the player's own hands that fit
the read and were checked with nothing, a bluff at the pool's measured folds is set against what the check made.
"""

import math
from collections import Counter
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter

from overfold.cards.deck import RANKS
from overfold.exploit.leads import POOL, audit_of, drill_against, name_of
from overfold.game.terms import FLOP, RIVER, TURN
from overfold.game.textures import texture_named
from overfold.histories.bets import line_of
from overfold.histories.description import describe
from overfold.histories.hand import UNIT
from overfold.histories.replay import Replay
from overfold.leaks.evidence import Evidence
from overfold.players.audit.report import Audit, audit
from overfold.players.audit.rows import AuditRow
from overfold.players.audit.selection import AuditQuestion
from overfold.players.results.hands import read_stored
from overfold.players.results.kinds import pool_stakes
from overfold.players.scope import PlayerQuestion
from overfold.store import cache
from overfold.store.database import Database
from overfold.text.display import counted, percent, rate_in_words

_FEWEST = 20  # Checks that a read is valued on.
_LATEST = 20_000  # Hands that are searched.


@dataclass(frozen=True)
class BestRead:
    sentence: str
    gain_bb_per_100: float
    interval: tuple[float, float]
    """From that of the pool's folds."""
    hands: list[str]
    """The ids of the checks that it is valued on."""
    drill: dict[str, str]
    """The trainer's settings."""

    @property
    def worth(self) -> str:
        return f"Worth about {rate_in_words(self.gain_bb_per_100)} bb/100 to you."

    def is_of(self, name: str, report: Audit) -> bool:
        """Whether it is that audit's read of this name, from the very same bets."""
        filters = {key: text for key, text in self.drill.items() if key not in ("against", "read", "site")}
        own = {key: text for key, text in report.filters.items() if key not in ("site", "survey")}
        return (name, POOL, "bets", own) == (self.drill["read"], report.subject, report.view, filters)


class _GivenUp(NamedTuple):
    """A river that was checked heads-up with nothing. Amounts are in big blinds."""

    id: str
    columns: dict[str, str]
    """Those of an audit's row that a bet would have had."""
    pot: float
    rake: float
    made: float


_READ = TypeAdapter[BestRead | None](BestRead | None)


def best_read(database: Database, question: PlayerQuestion, evidence: Evidence) -> BestRead | None:
    def work() -> bytes:
        return _READ.dump_json(_best_read(database, question, evidence))

    return _READ.validate_json(cache.cached(database, f"best read {question.whose}", work))


def _best_read(database: Database, question: PlayerQuestion, evidence: Evidence) -> BestRead | None:
    whose = question.whose | {"stakes": pool_stakes(database, question)}
    asked = audit_of(database, POOL, AuditQuestion(**whose))
    report = audit(database, asked)
    rows = [row for row in report.rows if row.street == "river" and row.verdict == "bluffs profit"]
    if not rows or not evidence.hands:
        return None
    # Parsing takes long, so pairs and aces are passed over before their boards are known.
    stored = [hand[:-1] for hand in evidence.tendencies.rivers(_LATEST) if has_nothing(hand[-1], "")]
    dealt = min(evidence.hands, _LATEST)
    checks = [each for played, (player,) in read_stored(stored) if (each := _given_up(played, player))]
    settings = drill_against(database, asked, report)
    reads = [read for row in rows if (read := _valued(row, checks, dealt, settings))]
    return max(reads, key=lambda read: read.gain_bb_per_100, default=None)


def _valued(row: AuditRow, checks: list[_GivenUp], dealt: int, settings: dict[str, str]) -> BestRead | None:
    def fits(check: _GivenUp) -> bool:
        return all(value in (getattr(row, name) or value).split(",") for name, value in check.columns.items())

    checks = list(filter(fits, checks))
    gain = math.fsum(row.bluff_ev * each.pot - row.fold * each.rake - each.made for each in checks)
    at_stake = (1 + row.pot_share) * math.fsum(each.pot for each in checks)
    rate, low, high = (
        100 * (gain + (fold - row.fold) * at_stake) / dealt for fold in (row.fold, *row.interval)
    )
    if len(checks) < _FEWEST or low <= 0:
        return None
    sentence = (
        f"The pool folds {percent(row.fold, 0)} to {row.label}; a bluff needs {percent(row.alpha, 0)}. Bluffing the "
        f"{counted(len(checks), 'hand')} that you checked there with nothing would add "
        f"about {rate_in_words(rate)} bb/100."
    )
    drill = settings | {"read": name_of("folds", row.label)}
    return BestRead(sentence, rate, (low, high), [each.id for each in checks], drill)


def _given_up(played: Replay, player: str) -> _GivenUp | None:
    hand, river = played.hand, [move for move in played.moves if move.street == RIVER]
    check = next((move for move in river if move.player == player), None)
    if not check or (check.word, check.players) != ("check", 2):
        return None
    if not has_nothing(hand.cards.get(player, ""), hand.board):
        return None
    leaders = {move.street: move.player for move in played.moves if move.word in ("bet", "raise")}
    columns = {
        "line": line_of([leaders.get(FLOP), leaders.get(TURN)], player),
        "position": "ip" if check is river[0] else "oop",
        "pot_type": describe(played).line.pot_type,
        "texture": texture_named(hand.board[:6]),
    }
    won, blind = played.won.get(player, 0), hand.big_blind or UNIT
    paid = max(move.total for move in river if move.player == player)
    matched = min(paid, max((move.total for move in river if move.player != player), default=0))
    rake = check.pot * max(1 - sum(played.won.values()) / played.pot, 0)
    return _GivenUp(hand.id, columns, check.pot / blind, rake / blind, (won - matched) / blind)


def has_nothing(cards: str, board: str) -> bool:
    """No pair of its own, no ace, and no straight or flush. The evaluator would take longer to load than all of this.

    >>> [has_nothing(cards, "Ks9h5h8h2c") for cards in ("QcJc", "7c6c", "Qh3h", "Ac3c", "2d3d", "")]
    [True, False, False, False, False, False]
    """
    own, ranks = set(cards[::2]), set((cards + board)[::2])
    if len(own) < 2 or own & {"A", *board[::2]} or max(Counter((cards + board)[1::2]).values()) >= 5:
        return False
    ladder = "A" + RANKS
    return not any(ranks >= set(ladder[low : low + 5]) for low in range(len(ladder) - 4))
