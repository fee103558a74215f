"""What a review comes to, in the words that its page and the terminal open with."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from overfold.review.reports import Decision, Review
from overfold.strategy.scale import RIGHT
from overfold.text.display import counted, listed

_ORDINALS = ("first", "second", "third")
_REPEATS = re.compile(r"^The best is |^It may lose ")
"""A stored review has its reasons only as prose, so these sentences are known by their words."""


@dataclass(frozen=True)
class HandSummary:
    headline: str
    rest: str
    """What there is to say of the other decisions."""
    decision: Decision | None
    """The one to look at first: the costliest, else the one that may be, else the last that has a grade."""


def summary_of(review: Review) -> HandSummary:
    decisions = review.decisions
    if wrong := [each for each in decisions if each.is_wrong]:
        first = max(wrong, key=lambda each: each.loss)
        return HandSummary(
            f"{_named(review, first)} cost {review.cost(first)}", _others(review, first), first
        )
    if unclear := [each for each in decisions if each.is_unclear]:
        first = max(unclear, key=lambda each: each.losses[1])
        most = review.loss_in_words(first.losses[1], first.losses[1])
        headline = f"{_named(review, first)} may be right, or cost up to {most}"
        return HandSummary(headline, _others(review, first), first)
    if not decisions:
        return HandSummary("You had no decision to make", "", None)
    if not review.graded:
        return HandSummary("Not graded" if review.finished else "Not graded yet", "", decisions[-1])
    if len(review.graded) < len(decisions):
        headline = "No mistake in what can be graded" if review.finished else "No mistake so far"
        return HandSummary(headline, _tally(decisions, "decision"), review.graded[-1])
    return HandSummary("No mistake found", "", decisions[-1])


def mark_of(decision: Decision) -> str:
    """Its grade in a word."""
    return "Unclear" if decision.is_unclear else (decision.grade or "ungraded").capitalize()


def sentences(text: str | None) -> list[str]:
    """
    >>> sentences("It loses 1.5 bb. Fold."), sentences(None)
    (['It loses 1.5 bb.', 'Fold.'], [])
    """
    return [f"{each}." for each in text.removesuffix(".").split(". ")] if text else []


def beside_cost(decision: Decision, text: str | None) -> list[str]:
    """The sentences of its reasons or doubts, but for those that only repeat what was better and by how much."""
    return [each for each in sentences(text) if not (decision.is_wrong and _REPEATS.search(each))]


def _named(review: Review, decision: Decision) -> str:
    """Such as ``Your river call``, or ``Your second flop raise`` where there was more than one."""
    kind = decision.street, decision.action
    alike = [each.step for each in review.decisions if (each.street, each.action) == kind]
    if len(alike) == 1:
        return f"Your {' '.join(kind)}"
    place = alike.index(decision.step)
    return f"Your {_ORDINALS[place] if place < len(_ORDINALS) else 'later'} {' '.join(kind)}"


def _others(review: Review, but: Decision) -> str:
    if not (others := [each for each in review.decisions if each is not but]):
        return ""
    if all(each.grade in RIGHT for each in others):
        return "Your other decision was right." if len(others) == 1 else "Your other decisions were right."
    tally = _tally(others, "other decision")
    return (
        f"{tally} In all: {review.total}."
        if but.is_wrong and any(each.is_wrong for each in others)
        else tally
    )


def _tally(decisions: Sequence[Decision], noun: str) -> str:
    """Such as ``4 decisions: 3 right and 1 ungraded.``"""
    counts = {
        "right": sum(each.grade in RIGHT for each in decisions),
        "wrong": sum(each.is_wrong for each in decisions),
        "unclear": sum(each.is_unclear for each in decisions),
    }
    counts["ungraded"] = len(decisions) - sum(counts.values())
    return f"{counted(len(decisions), noun)}: {listed([f'{count} {name}' for name, count in counts.items() if count])}."
