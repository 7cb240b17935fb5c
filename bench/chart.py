"""Draws the README's chart from the table of dense games in docs/performance.md."""

import re
from pathlib import Path

import matplotlib.pyplot as plt

DOCS = Path(__file__).parents[1] / "docs"


def main():
    section = (DOCS / "performance.md").read_text().split("\n## Dense games")[1].split("\n#")[0]
    rows = [line.strip("| ").split(" | ") for line in section.splitlines() if line.startswith("| ")]
    column = rows[0].index("speed-up at 1,000")
    found = (
        (row[0], re.match(r"([\d,.]+)\N{MULTIPLICATION SIGN}", row[column]))
        for row in rows[2:]
        if len(row) > column
    )
    ratios = sorted((float(ratio[1].replace(",", "")), name) for name, ratio in found if ratio)
    ratios = [(ratio, name) for ratio, name in ratios if "mean" not in name]

    figure, axes = plt.subplots(figsize=(10, 3.6), layout="constrained")
    bars = axes.bar([name for _, name in ratios], [ratio for ratio, _ in ratios], color="#3b6ea5")
    axes.bar_label(bars, fmt="%.0f", fontsize=8)
    axes.set(yscale="log", ylim=(1, None), ylabel="times as fast")
    axes.set_title("Hannan against the fastest peer on each game, at side 1,000", fontsize=11)
    axes.yaxis.set_major_formatter("{x:,.0f}")
    axes.spines[["top", "right"]].set_visible(False)
    plt.setp(axes.get_xticklabels(), rotation=40, ha="right", fontsize=9)
    figure.savefig(DOCS / "speed.png", dpi=120)


if __name__ == "__main__":
    main()
