"""Which moves a tree offers: those that a table file lists, or the usual ones for the depth."""

from collections.abc import Callable, Mapping, Sequence

from overfold.errors import InputError, quoted
from overfold.game.table import tidy
from overfold.game.terms import Seat, Word
from overfold.preflop.moments import FOLD, Moment, PreflopMove, split_line
from overfold.preflop.raises import LEVELS, GivenRaise, read_raises
from overfold.preflop.table import PreflopTable

Offer = Callable[[Moment], list[PreflopMove]]
"""Where it gives no move, the player folds, or checks if that is free."""
_Effects = tuple[tuple[Word, float], ...]

_MOST_IN = 3  # Players who put in chips by choice, before it takes a good reason to join them.
_MOST_RAISES = 4  # Before the only raise is all-in.
_COMMITS = 0.4  # Of the stack: a larger raise is made all-in.
_SHORT = 20  # Blinds. Up to here, all-in is always on offer.
_ALL_IN_POTS = 6  # Deeper, it is on offer up to so many pots.


def offer_at(table: PreflopTable) -> Offer:
    return UsualOffer(table) if table.choices is None else ListedOffer(table, table.choices)


class ListedOffer:
    def __init__(self, table: PreflopTable, choices: Mapping[str, Sequence[str]]) -> None:
        self._moves: dict[_Effects, list[PreflopMove]] = {}
        known: dict[tuple[str, ...], Moment] = {(): Moment(table.start)}
        for line in sorted(choices, key=lambda line: line.count(",") + bool(line.strip())):
            actions = tuple(split_line(line, "choices"))
            done = max(count for count in range(len(actions) + 1) if actions[:count] in known)
            moment = known[actions[:done]]
            for action in actions[done:]:
                move = moment.move(action, "choices")
                if move.effect not in [each.effect for each in self(moment) or [moment.giving_up]]:
                    reason = f"{move.label} is not on offer at {moment.place}"
                    raise InputError("choices", f"lists {quoted(line)}, which nothing leads to: {reason}")
                moment = moment.after(move)
            known[actions] = moment
            by_effect: dict[tuple[Word, float], PreflopMove] = {}
            for move in (moment.move(action, "choices") for action in choices[line]):
                by_effect.setdefault(move.effect, move)  # With a short stack, a raise may be the all-in.
            moves = self._moves.setdefault(_effects(moment), list(by_effect.values()))
            if {move.effect for move in moves} != by_effect.keys():
                raise InputError("choices", f"lists {moment.place} twice, with different actions")

    def __call__(self, moment: Moment) -> list[PreflopMove]:
        return self._moves.get(_effects(moment), [])


class UsualOffer:
    """docs/methods.md lists these rules."""

    def __init__(self, table: PreflopTable) -> None:
        self._table, self._sizes, self._names = table, read_raises(table.sizes), table.names
        self._blind = table.straddle or 1.0

    def __call__(self, moment: Moment) -> list[PreflopMove]:
        state, cold = moment.state, moment.player not in moment.entered
        if cold and self._is_crowded(moment):
            return []
        moves = [FOLD] if state.can_fold else []
        if not state.can_bet_or_raise:
            return [*moves, moment.passive]
        if self._table.all_in_or_fold:
            return [moment.giving_up, moment.all_in]
        if not cold or not state.can_fold or self._may_call_cold(moment):
            moves.append(moment.passive)
        return moves + self.raises(moment)

    def _is_crowded(self, moment: Moment) -> bool:
        """Joining several players for a high price is so rare that it is left out, which keeps trees small."""
        state, most = moment.state, _MOST_IN + self._table.all_in_or_fold
        if len(moment.entered) < most or moment.deepest <= 3 * self._blind:
            return False
        return len(moment.raisers) > 1 or any(not state.stacks[each] for each in moment.raisers)

    def _may_call_cold(self, moment: Moment) -> bool:
        state, raises = moment.state, len(moment.raisers)
        if not raises:
            return self._table.limps and (
                moment.callers < 1 or self._names[moment.player] in (Seat.SB, Seat.BB)
            )
        if not state.stacks[moment.raisers[-1]]:
            return True
        closes = len(state.waiting) == 1 or self._names[moment.player] == Seat.BB
        return raises == 1 and (closes or (self._table.cold_calls and len(moment.entered) < _MOST_IN))

    def raises(self, moment: Moment) -> list[PreflopMove]:
        level = len(moment.raisers)
        if level < len(LEVELS) and (given := self._sizes.get(LEVELS[level])):
            return sorted({self._given(moment, size) for size in given}, key=lambda move: move.total)
        usual, moves = self._usual(moment), []
        if level < _MOST_RAISES and usual <= _COMMITS * moment.deepest:
            moves.append(moment.raise_to(usual))
        depth = min([moment.deepest, *(moment.state.all_in_at[each] for each in moment.raisers[-1:])])
        pots = _ALL_IN_POTS * moment.state.pot_after_calling
        if not moves or depth <= _SHORT * self._blind or depth <= pots:
            moves.append(moment.all_in)
        return moves

    def _given(self, moment: Moment, size: GivenRaise) -> PreflopMove:
        """Each limper or caller adds the bet that they called."""
        if size.kind == "allin":
            return moment.all_in
        faced = moment.state.faced
        total = (size.value * faced if size.kind == "times" else size.value) + moment.callers * faced
        return moment.raise_to(max(round(total, 2), moment.state.min_raise_to))

    def _usual(self, moment: Moment) -> float:
        """Larger when deep, out of position, or over callers."""
        state, player, raises = moment.state, moment.player, len(moment.raisers)
        depth = moment.deepest / self._blind
        ahead = [each for each in moment.entered if each != player and each not in state.folded]
        in_position = all(player > each for each in ahead)
        if not raises and not ahead:
            in_position = player == max(state.left) or self._names[player] != Seat.SB
            times = 2.5 if depth > 50 else 2.2 if depth > 30 else 2.0
            return tidy(self._blind * (times if in_position else 3.0 if depth > 20 else 2.5))
        if not raises:
            times = (2.5 if depth > 30 else 2.0) + moment.callers + (0 if in_position else 1)
        elif raises == 1 and depth > 50:
            times = (3.0 if in_position else 4.4) + moment.callers
        elif raises == 1:
            times = (2.7 if in_position else 3.5) + moment.callers
        else:
            times = (2.2 if in_position else 2.6) + moment.callers / 2
        return max(round(2 * times * state.faced) / 2, state.min_raise_to)


def _effects(moment: Moment) -> _Effects:
    return tuple(move.effect for move in moment.moves)
