"""What every reader of whole documents must do with a file that was cut off."""

from overfold.histories.hand import HandError
from overfold.histories.replay import replay


def assert_cuts_give_only_whole_hands(reader, sample, hands):
    whole = {hand.id: (hand.actions, hand.board, hand.won) for hand in map(reader.read, hands)}
    for end in range(0, len(sample), 3):
        for piece in reader.split(sample[:end]):
            reader.identify(piece)
            try:
                hand = replay(reader.read(piece)).hand
            except HandError:
                continue
            assert (hand.actions, hand.board, hand.won) == whole[hand.id]
