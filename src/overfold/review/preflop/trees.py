"""The tree on which one real decision is solved: all of its own choices, and the likely answers to them."""

from overfold.game.terms import Seat, times_apart
from overfold.preflop.moments import FOLD, Moment, PreflopMove
from overfold.preflop.offers import UsualOffer
from overfold.review.preflop.scenes import CALL, Scene, move_at

_ALIKE = 1.45  # A raise within this factor of a usual one is taken to be made with the same hands.
_MOST_RAISES = 3


def like_usual(scene: Scene, total: float) -> PreflopMove | None:
    """The usual raise that a real one is like, if any."""
    moment = scene.moment
    if not moment.state.can_bet_or_raise:
        return None
    total, usual = min(total, moment.deepest), UsualOffer(scene.table).raises(moment)
    if total >= moment.deepest / 2:  # Nobody folds after that.
        return moment.all_in if moment.all_in in usual else None
    near = (move for move in usual if move != moment.all_in and times_apart(move.total, total) <= _ALIKE)
    return next(near, None)


def is_usual_call(scene: Scene) -> bool:
    """Equilibrium next to never limps without antes, but from the small blind, or comes in by calling a re-raise."""
    moment = scene.moment
    if not moment.state.can_fold or not moment.state.can_bet_or_raise or moment.player in moment.entered:
        return True
    if moment.raisers:
        return len(moment.raisers) == 1 or moment.state.faced >= moment.deepest / 2
    has_posted = moment.state.wagers[moment.player] > 0
    return has_posted or bool(moment.callers or scene.house.ante or scene.house.dead)


def _is_last_raise(moment: Moment) -> bool:
    """Whether the only one on offer is all-in: a 5-bet, or a 4-bet among three players who have come in."""
    playing = moment.entered - set(moment.state.folded)
    return len(moment.raisers) >= _MOST_RAISES - (len(playing) > 2)


class DecisionOffer:
    """``tried`` is the real move, if it is no usual one. A raise may take the place of a usual one that it is like."""

    def __init__(self, scene: Scene, tried: float | None) -> None:
        self._scene, self._tried, self._usual = scene, tried, UsualOffer(scene.table)
        self._depth, self._names = len(scene.moves), scene.table.names

    def __call__(self, moment: Moment) -> list[PreflopMove]:
        if len(moment.moves) == self._depth:
            return self._own(moment)
        house = self._scene.house
        if moment.moves[self._depth] == FOLD and not house.prizes:  # In chips the rest is nothing to them.
            return []
        if self._names[moment.player] == Seat.SB and not house.small_blind:
            return []
        if self._stays_out(moment):
            return []
        moves = self._usual(moment)
        if moves and moves[-1].word == "raise" and _is_last_raise(moment):
            return [*(move for move in moves if move.word != "raise"), moment.all_in]
        return moves

    def _own(self, moment: Moment) -> list[PreflopMove]:
        moves = [FOLD] if moment.state.can_fold else []
        if self._tried == CALL or is_usual_call(self._scene):
            moves.append(moment.passive)
        if not moment.state.can_bet_or_raise:
            return moves
        raises = set(self._usual.raises(moment))
        if self._tried:
            usual = like_usual(self._scene, self._tried)
            # A larger open alone would push good hands into limping.
            if usual and usual != moment.all_in and (moment.raisers or self._tried < usual.total):
                raises.remove(usual)
            raises.add(move_at(moment, self._tried))
        return moves + sorted(raises, key=lambda move: move.total)

    def _stays_out(self, moment: Moment) -> bool:
        """A second newcomer multiplies the tree, and bears little on the decision. Only the big blind may be one."""
        if moment.player in moment.entered:
            return False
        answers = [move.word for move in moment.moves[self._depth + 1 :] if move != FOLD]
        return bool(answers) and ("raise" in answers or self._names[moment.player] != Seat.BB)
