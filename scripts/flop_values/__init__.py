"""Make the shipped model of what a flop is worth, in three steps that share a folder.

    python -m scripts.flop_values ranges FOLDER   solve some tables, and keep the ranges that reach a flop
    python -m scripts.flop_values solve FOLDER    solve flops between such ranges; run one for each core
    python -m scripts.flop_values fit FOLDER      fit the model, write it, and print its error

The ranges depend on the model, so after a large change go round again. Solves add up from run to run.
The first fit also writes 2 GB of tables there.
"""
