"""Many flop solves: running them, their files, and the catalogue that finds solved play among them."""
