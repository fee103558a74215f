"""A cursor through solved play, whatever solved it, and what is read from there: node, gap, grade, next street."""
