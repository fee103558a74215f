"""One real hand, turned into spots and graded."""
