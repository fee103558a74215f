"""Write the presets from their shipped table: ``.venv/bin/python -m scripts.write_presets``.

Each is the range of the last player to act in the line that its measured range has. Where equilibrium hardly plays
that line, what a solve leaves there is no range to study, so the model-written one stays.
"""

from overfold.cards.presets import PRESETS, SOLVED_FILE
from overfold.cards.ranges import Range
from overfold.game.line import Line, Step
from overfold.players.measured.names import SPOTS
from overfold.preflop.classes import COMBOS_OF
from overfold.preflop.node import PreflopNode
from overfold.preflop.shipped import shipped_tables
from overfold.preflop.solved_names import solved_name

TABLE = "6max-low-rake"
FEWEST_COMBOS = 20  # A thinner range is a few hands that could as well have been others.
# Whoever limps before the blinds is not playing equilibrium, so no solve describes them, or the reply to them.
_NEVER_SOLVED = ("open_limp", "raise_vs_limp")
_HEADING = f"# Solved ranges of the table {TABLE}. `python -m scripts.write_presets` remakes this file.\n"


def follow(root: PreflopNode, line: Line) -> tuple[PreflopNode, str] | None:
    """The node after the line's last move but a fold, and the line to it. None if it is hardly played."""
    last = max(place for place, step in enumerate(line.steps) if step.action != "fold")
    node = root
    for place, step in enumerate(line.steps[: last + 1]):
        if place < len(node.moment.moves):  # The player had no choice.
            continue
        player, action = node.moment.player, _nearest(node, step)
        if action is None:
            return None
        node = node.child(action)
        if node.is_off_path or node.ranges[player] @ COMBOS_OF < FEWEST_COMBOS:
            return None
    return node, ", ".join(move.label for move in node.moment.moves[: last + 1])


def _nearest(node: PreflopNode, step: Step) -> int | None:
    """Never all-in, since a preset is a range to see a flop with."""
    alike = [
        action for action, move in enumerate(node.moves) if move.word == step.action and move.label != "allin"
    ]
    return min(alike, key=lambda action: abs(node.moves[action].total - step.size), default=None)


def solved_presets(root: PreflopNode) -> dict[str, tuple[str, str]]:
    """By name: the name of its line, and its hands."""
    solved = {}
    for name in PRESETS:
        if name not in _NEVER_SOLVED and (found := follow(root, SPOTS[name])):
            node, line = found
            seat = SPOTS[name].entered[-1].seat
            solved[name] = solved_name(TABLE, line, seat), node.range_text(seat=root.table.seats.index(seat))
    return solved


def main() -> None:
    solved = solved_presets(shipped_tables()[TABLE].solution.root)
    entries = [f'\n[{name}]\nline = "{line}"\nhands = "{hands}"\n' for name, (line, hands) in solved.items()]
    SOLVED_FILE.write_text(_HEADING + "".join(entries), "utf-8", newline="\n")
    for name in PRESETS:
        written = Range(f"written_{name}").combos
        now = f"{Range(solved[name][1]).combos:.0f} combos" if name in solved else "stays model-written"
        print(f"{name}: {now} (model-written: {written:.0f})")


if __name__ == "__main__":
    main()
