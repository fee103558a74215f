"""Made-up PokerStars hands from a line before the flop. A flop is checked down, and the first who is left wins."""

from overfold.game.table import TableState
from overfold.game.terms import seats_for
from overfold.review.finding import pasted_hand

_BOARDS = {"FLOP": "[2c 3d 8s]", "TURN": "[2c 3d 8s] [4c]", "RIVER": "[2c 3d 8s 4c] [9d]"}


def written(line, hero, cards, stacks=(100, 100, 100), *, number=1, ante=0, rake=0.0, rest="fold"):
    """``stacks`` start at the small blind, in big blinds of $1. Those who act after the ``line`` do the ``rest``."""
    names = seats_for(len(stacks), small_blind=len(stacks) > 2)
    table, small, big = TableState.preflop(stacks, (0.5, 1), ante=ante), names[len(stacks) == 2], "BB"
    text = [
        f"PokerStars Hand #{number}:  Hold'em No Limit ($0.50/$1.00 USD) - 2025/01/15 20:00:00 ET",
        f"Table 'Made up' 9-max Seat #{len(stacks)} is the button",
        *(f"Seat {at + 1}: {name} (${stacks[at]:.2f} in chips)" for at, name in enumerate(names)),
        *(f"{name}: posts the ante ${ante:.2f}" for name in names if ante),
        f"{small}: posts small blind $0.50\n{big}: posts big blind $1\n*** HOLE CARDS ***",
        f"Dealt to {hero} [{cards[:2]} {cards[2:]}]",
    ]
    moves = line.split()
    while (player := table.to_act) is not None:
        move, before = moves.pop(0) if moves else rest, table
        if move == "fold" and table.can_fold:
            table, words = table.fold(), "folds"
        elif move in ("fold", "call"):
            table = table.check_or_call()
            added = table.wagers[player] - before.wagers[player]
            words = f"calls ${added:.2f}" if added else "checks"
        else:
            table = table.bet_or_raise_to(table.max_raise_to if move == "allin" else float(move))
            words = f"raises ${table.faced - before.faced:.2f} to ${table.faced:.2f}"
        text.append(f"{names[player]}: {words}")
    pot, betting = (
        sum(each.amount for each in table.pots),
        [names[each] for each in table.left if table.stacks[each]],
    )
    taken = 0 if table.is_uncontested else round(pot * rake, 2)
    for street, board in ({} if table.is_uncontested else _BOARDS).items():
        text += [f"*** {street} *** {board}", *(f"{name}: checks" for name in betting if betting[1:])]
    text.append(f"{names[table.left[0]]} collected ${pot - taken:.2f} from pot")
    return "\n".join([*text, f"*** SUMMARY ***\nTotal pot ${pot:.2f} | Rake ${taken:.2f}"])


def played(*arguments, **options):
    return pasted_hand(written(*arguments, **options))
