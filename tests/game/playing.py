"""Random play at a table of whole chips."""


def random_action(table, rng):
    """A word and a total. Most raises are small, so that hands go on and short stacks go all-in for odd amounts."""
    word = rng.choice([*table.legal_actions, "call" if table.can_fold else "check"])
    if word not in ("bet", "raise"):
        return word, 0
    least, most = int(table.min_raise_to), int(table.max_raise_to)
    return word, rng.choice([least, least, min(least + rng.randint(1, 30), most), rng.randint(least, most)])
