"""How a hand ends: who is paid what, and the words for it."""

from collections.abc import Sequence

from overfold.cards.deck import COMBO_NAMES, COMBOS, Board
from overfold.cards.strength import mask_of, score
from overfold.game.table import TableState, chips_left, tidy
from overfold.game.terms import PREFLOP
from overfold.preflop.payouts import Payouts
from overfold.preflop.table import PreflopTable
from overfold.text.display import in_blinds, listed, upper_first
from overfold.trainer.hands.record import HandEnding
from overfold.trainer.hands.showdown import hand_in_words


def settled(
    table: PreflopTable, state: TableState, hero: int, combos: Sequence[int], board: Board
) -> HandEnding:
    """Where all but one have folded, or else the ``board`` is whole."""
    scores = {each: score(mask_of((*board, *COMBOS[combos[each]]))) for each in state.left}
    seen = state
    if (
        state.street != PREFLOP and state.is_uncontested
    ):  # This pot is raked, as if the last to fold had lost it.
        seen = state._replace(folded=state.folded[:-1])
    ranked = sorted(set(scores.values()), reverse=True)
    places = [ranked.index(scores[each]) if each in scores else len(ranked) for each in seen.left]
    stacks = tuple(map(tidy, Payouts(table.in_chips()).of([seen], [places])[0].tolist()))
    won = [round(stack - behind, 9) for stack, behind in zip(stacks, _behind(state), strict=True)]
    pot = sum(each.amount for each in state.pots)
    rake = abs(round(pot - sum(won), 9))

    def name(player: int) -> str:
        return "you" if player == hero else str(table.names[player])

    def holding(player: int) -> str:
        rivals = [scores[each] for each in scores if each != player]
        held = hand_in_words(COMBOS[combos[player]].tolist(), board, rivals)
        return f"{name(player)} {'have' if player == hero else 'has'} {held}"

    result = round(stacks[hero] - table.stacks[table.seat(hero)], 9)
    said_rake = in_blinds(rake + result - round(result, 2))  # So that the rounded figures add up.
    takers = {
        f"{name(each)} {'take' if each == hero else 'takes'}": won[each] for each in scores if won[each]
    }
    if len(takers) == 1:
        paid = f"{next(iter(takers))} the pot of {in_blinds(pot)}"
        sentences = [f"{paid}, less {said_rake} of rake" if rake else paid]
    else:
        paid = listed([f"{who} {in_blinds(amount)}" for who, amount in takers.items()])
        sentences = [f"{paid}, after {said_rake} of rake" if rake else paid]
    if len(scores) > 1:
        sentences.insert(0, "; ".join(map(holding, sorted(scores, key=lambda each: -scores[each]))))
    if (
        state.street == PREFLOP
        and state.left == (hero,)
        and state.stakes[hero] <= table.start.faced + table.ante
    ):
        sentences.insert(0, "everyone folds")
    is_shown = len(seen.left) > 1
    return HandEnding(
        _headline(result),
        " ".join(f"{upper_first(each)}." for each in sentences),
        stacks,
        rake,
        0.0,
        result,
        {each: COMBO_NAMES[combos[each]] for each in seen.left if is_shown and each != hero},
    )


def left_unplayed(table: PreflopTable, state: TableState, hero: int, why: str = "") -> HandEnding:
    """Where the player has folded to several others, or else there is a reason ``why`` the hand cannot go on."""
    if hero not in state.folded:
        return HandEnding("The hand stops here", why, state.stacks, 0.0, state.pot, None, {})
    result = round(state.stacks[hero] - table.stacks[table.seat(hero)], 9)
    return HandEnding(_headline(result), "The others play on.", state.stacks, 0.0, state.pot, result, {})


def _behind(state: TableState) -> list[float]:
    return list(map(chips_left, state.starting_stacks, state.stakes))


def _headline(result: float) -> str:
    if not result:
        return "You break even"
    return f"You {'win' if result > 0 else 'lose'} {in_blinds(abs(round(result, 2)) or abs(result))}"
