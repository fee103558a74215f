import argparse
import os
import pickle
import time
from pathlib import Path

import numpy as np

import scripts.flop_values
from overfold.preflop.flop_model import FILE
from scripts.flop_values.checking import report
from scripts.flop_values.fitting import fit
from scripts.flop_values.reached import reached_pool
from scripts.flop_values.solves import read_solves, solve_flop


def main() -> None:
    parser = argparse.ArgumentParser(
        description=scripts.flop_values.__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("step", choices=["ranges", "solve", "fit"])
    parser.add_argument("folder", type=Path)
    parser.add_argument("--minutes", type=float, default=60, help="how long to solve")
    parser.add_argument("--to", type=Path, default=FILE, help="where the fit goes")
    given = parser.parse_args()
    folder, pool_file = given.folder, given.folder / "matchups.pickle"
    if given.step == "ranges":
        folder.mkdir(parents=True, exist_ok=True)
        pool_file.write_bytes(pickle.dumps(reached_pool()))
    elif given.step == "solve":
        rng, end = np.random.default_rng(), time.monotonic() + 60 * given.minutes
        while time.monotonic() < end:
            solved = solve_flop(pickle.loads(pool_file.read_bytes()).draw(rng), rng)
            with (folder / f"{os.getpid()}.solves").open("ab") as file:
                file.write(pickle.dumps(solved))
    else:
        fitted, held_out = fit(
            list(read_solves(folder)), pickle.loads(pool_file.read_bytes()), folder / "flops"
        )
        arrays = {name: array.astype(np.float32) for name, array in fitted._asdict().items()}
        np.savez_compressed(given.to, **arrays)
        print(report(fitted, held_out))


if __name__ == "__main__":
    main()
