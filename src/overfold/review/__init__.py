"""One real hand turned into spots and graded, and a read turned into an exploit."""
