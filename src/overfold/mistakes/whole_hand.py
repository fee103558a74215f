"""One hand's review from the deal on. Grades before the flop are read from kept spots, and are not stored with it."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from overfold.histories.replay import Replay
from overfold.mistakes import keeping
from overfold.review.preflop.judging import judged, look_up_turns, solve_turns
from overfold.review.preflop.kept import KeptSpots
from overfold.review.preflop.recording import record
from overfold.review.preflop.turns import ODD_POSTS, turns_of
from overfold.review.reports import Decision, Review, ungraded_after_flop
from overfold.review.story import Story, choose_player
from overfold.store.database import Database
from overfold.system.executors import on_cores
from overfold.system.progress import ShowProgress
from overfold.system.resources import cores

_ODD_POSTS = "Preflop play has no grade, as the blinds, straddles or dead money are unusual."
_STOPPED = "Stopped early, so preflop play has no grade yet."


class BeforeFlop:
    """A player's decisions there, as far as they are solved."""

    def __init__(
        self,
        database: Database,
        replay: Replay,
        player: str,
        *,
        solve: bool,
        progress: ShowProgress = lambda *_: None,
        stop: Callable[[], bool] = lambda: False,
    ) -> None:
        turns, steps, obstacle = turns_of(database, replay, player)
        in_chips = {turn.step: turn.in_chips() for turn in turns if turn.prizes}
        with on_cores(cores(), None) as workers:
            kept = KeptSpots(database, workers, lambda _: progress(0, "Solving before the flop"), stop)
            if solve:
                solve_turns([*turns, *in_chips.values()], kept, shortcut=False)
            else:
                look_up_turns([*turns, *in_chips.values()], kept)
        graded = {
            turn.step: record(found, judged(in_chips[turn.step], kept) if turn.prizes else None)
            for turn in turns
            if (found := judged(turn, kept))
        }
        self.decisions = [graded.get(at) or Decision("preflop", replay.moves[at].word, at) for at in steps]
        self.pending = len(graded) < len(turns)
        """Whether solving would grade more of them."""
        self.notes = [_ODD_POSTS] if obstacle == ODD_POSTS else []
        self.notes += dict.fromkeys(kept.faults.values())

    def joined_to(self, later: Review) -> Review:
        return replace(later, decisions=self.decisions + later.decisions, notes=self.notes + later.notes)

    def alone(self, story: Story) -> Review:
        """Where nothing later is solved."""
        later = list(ungraded_after_flop(story).values())
        notes = [story.reason] if story.reason else []
        return self.joined_to(
            Review(**vars(story), decisions=later, notes=notes, effort=0, finished=not story.ranges)
        )


def review(
    database: Database,
    replay: Replay,
    player: str = "",
    ranges: Sequence[str] = ("", ""),
    *,
    effort: int = 0,
    presets: bool = False,
    progress: ShowProgress = lambda *_: None,
    stop: Callable[[], bool] = lambda: False,
) -> Review:
    """The arguments are those of ``keeping.review``, and bear only on play after the flop."""
    first = BeforeFlop(
        database, replay, choose_player(replay, player), solve=True, progress=progress, stop=stop
    )
    later = keeping.review(
        database, replay, player, ranges, effort=effort, presets=presets, progress=progress, stop=stop
    )
    whole = first.joined_to(later)
    return (
        replace(whole, finished=False, notes=[_STOPPED, *whole.notes]) if first.pending and stop() else whole
    )
