"""The worked example: a hand of our own, and its review as ``python -m scripts.review_example`` made it."""

import functools
from pathlib import Path

from pydantic import TypeAdapter

from overfold.histories.replay import Replay
from overfold.review.finding import pasted_hand
from overfold.review.reports import Review

PLAYER = "BB"
REVIEW_FILE = Path(__file__).with_name("review.json")


@functools.cache
def example_hand() -> Replay:
    return pasted_hand(Path(__file__).with_name("hand.phh").read_text("utf-8"), PLAYER)


@functools.cache
def example_review() -> Review:
    return TypeAdapter(Review).validate_json(REVIEW_FILE.read_bytes())
