"""How each family's time grows from side 1,000 to side 3,000. A cubic method's would 27-fold."""

import statistics

import games
from sweep import best_time


def main():
    times = {}
    for family in games.FAMILIES | games.STRUCTURED:
        runs = [best_time(games.make(family, n, n, 2027), 0, 2) for n in (1000, 3000)]
        if any(solution.status != "converged" for _, solution in runs):
            raise SystemExit(f"{family} did not converge")
        small, large = times[family] = [seconds for seconds, _ in runs]
        print(f"{family}: {small * 1e3:.3g} ms, {large * 1e3:.4g} ms, {large / small:.3g}x")
    growths = {family: large / small for family, (small, large) in times.items()}
    worst = max(growths, key=growths.get)
    print(
        f"median {statistics.median(growths.values()):.3g}x, most {growths[worst]:.3g}x ({worst})"
    )
    ratio = times["near_singular"][1] / times["uniform"][1]
    print(f"near_singular takes {ratio:.3g} times as long as uniform at side 3,000")


if __name__ == "__main__":
    main()
