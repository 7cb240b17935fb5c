"""Growing a uniform game from 500 x 500 to 600 x 600, with and without warm starts."""

import time

import games
import hannan


def grow(a, shapes):
    """The mean seconds of a cold solve and of a warm one."""
    totals = []
    for warm in False, True:
        last, total = hannan.solve(a[:500, :500]), 0
        for rows, columns in shapes:
            game = a[:rows, :columns].copy()
            start = time.perf_counter()
            last = hannan.solve(game, start=last if warm else None)
            total += time.perf_counter() - start
            assert last.status == "converged"
        totals.append(total / len(shapes))
    return totals


if __name__ == "__main__":
    a = games.make("uniform", 600, 600, 2027)
    sides = range(501, 601)
    print("| between solves | cold | warm | speed-up |\n" + "| --- " * 4 + "|")
    for name, shapes in {
        "a row and a column": [(n, n) for n in sides],
        "a row, or a column, in turn": [shape for n in sides for shape in ((n, n - 1), (n, n))],
    }.items():
        cold, warm = grow(a, shapes)
        print(f"| {name} | {cold * 1e3:.3g} ms | {warm * 1e3:.3g} ms | {cold / warm:.2g}x |")
