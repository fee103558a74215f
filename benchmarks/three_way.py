"""Time for three ranges of about 300 combos, two bet sizes and a raise, to reach gains of 0.3% of the pot."""

import statistics

from overfold import Range, Spot, solve

BOARDS = ("Ks9h5d2c7h", "Td9d6h2s2c", "Ah8h3hQc4d", "QsQd7c5s3h")
OOP, MIDDLE, IP = map(Range, ("top 27%", "top 25%", "top 29%"))

if __name__ == "__main__":
    for board in BOARDS:
        spot = Spot(board, OOP, IP, middle_range=MIDDLE, pot=100, stack=500, max_raises=1)
        runs = [solve(spot, target=0.003) for _ in range(5)]
        sizes = [round(each.without(board).combos) for each in (OOP, MIDDLE, IP)]
        seconds = statistics.median(run.solve_seconds for run in runs)
        print(
            f"{board}: {sizes} combos, {runs[0].iterations} iterations, {seconds:.2f} s, {runs[0].exploitability:.2%}"
        )
