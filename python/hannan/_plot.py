"""Figures of results, given in the shape of the command's JSON."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, TypeAlias

import numpy as np

try:
    from matplotlib import pyplot
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure
except ModuleNotFoundError as error:
    raise ModuleNotFoundError('plots need matplotlib: pip install "hannan[plot]"') from error

Result: TypeAlias = Mapping[str, Any]
Panel: TypeAlias = Callable[[Axes], None]

_MOST_BARS = 20
_COLOURS = {"row": "C0", "column": "C1"}


def draw(result: Result) -> Figure:
    kinds = {
        "row_strategy": _solve,
        "players": _rank,
        "row": _play,
        "strategy": _learn,
        "mistakes": _majority,
        "verdict": _approach,
        "after": _calibration,
        "mean_loss": _combination,
    }
    kind = next((kinds[key] for key in kinds if key in result), None)
    if kind is None:
        raise ValueError("this is not a result that can be drawn")
    title, panels = kind(result)
    columns = len(panels) if len(panels) <= 3 else (len(panels) + 1) // 2
    rows = -(-len(panels) // columns)
    figure = pyplot.figure(figsize=(4.4 * columns, 3.5 * rows + 0.3), layout="constrained")
    figure.suptitle(title, fontweight="bold")
    for place, panel in enumerate(panels, 1):
        axes = figure.add_subplot(rows, columns, place)
        axes.spines[["top", "right"]].set_visible(False)
        panel(axes)
    return figure


def _solve(result: Result) -> tuple[str, list[Panel]]:
    panels: list[Panel] = [
        partial(
            _bars,
            f"{side.title()} player",
            result[f"{side}_strategy"],
            result[f"{side}_labels"],
            colour,
        )
        for side, colour in _COLOURS.items()
    ]
    if result.get("gap_trace"):
        rounds, gaps = np.transpose(result["gap_trace"])
        panels.append(partial(_gap, rounds, gaps))
    return f"Value {result['value']:.6g}, within a gap of {result['gap']:.2g}", panels


def _rank(result: Result) -> tuple[str, list[Panel]]:
    players = result["players"]

    def scores(axes: Axes) -> None:
        shown = players[:_MOST_BARS]
        for place, player in enumerate(shown):
            colour = "C0" if player["rank"] == 1 else ("0.25", "0.6")[player["rank"] % 2]
            if player["intervals"]:
                axes.hlines(place, *player["intervals"]["score"], color=colour, linewidth=1)
            axes.plot(player["score"], place, "o", color=colour, markersize=4)
        names = [f"{_plain(player['name'])}  ({player['rank']})" for player in shown]
        axes.set_yticks(range(len(shown)), names, fontsize="small")
        axes.invert_yaxis()
        axes.set_xlabel("Nash average" + (", with 95% intervals" if result["resamples"] else ""))
        top = f": top {len(shown)}" if len(shown) < len(players) else ""
        axes.set_title(f"Players and (tiers){top}")

    mix, names = ([player[key] for player in players] for key in ("probability", "name"))
    panels: list[Panel] = [scores, partial(_bars, "First tier", mix, names, "C0")]
    if len(result["tasks"]):
        panels.append(partial(_bars, "Tasks", result["task_weights"], result["tasks"], "C1"))
    if result["cycles"]:
        panels.append(partial(_cycle, result["cycles"][0]))
    return f"Ranking of {len(players):,} players", panels


def _cycle(cycle: Result, axes: Axes) -> None:
    angles = np.linspace(0, 2 * np.pi, len(cycle["players"]) + 1)
    points = np.c_[np.sin(angles), np.cos(angles)]
    arrow = {"arrowstyle": "-|>", "color": "C3", "shrinkA": 14, "shrinkB": 14}
    for k, (name, margin) in enumerate(zip(cycle["players"], cycle["margins"], strict=True)):
        axes.annotate("", points[k + 1], points[k], arrowprops=arrow)
        if len(points) <= _MOST_BARS:
            (x, y), (u, v) = 1.05 * points[k], 0.36 * (points[k] + points[k + 1])
            box = {"facecolor": "white", "edgecolor": "none", "pad": 1}
            axes.text(x, y, _plain(name), ha="center", va="center", fontsize="small", bbox=box)
            axes.text(u, v, f"{margin:.2g}", ha="center", va="center", color="C3", size="x-small")
    axes.set(title="Clearest cycle, with margins", aspect="equal")
    axes.set(xlim=(-1.5, 1.5), ylim=(-1.3, 1.4))
    axes.set_axis_off()


def _play(result: Result) -> tuple[str, list[Panel]]:
    panels: list[Panel] = [partial(_regret, {side: result[side]["trace"] for side in _COLOURS})]
    if len(result["gap_trace"]):
        panels.append(partial(_gap, result["row"]["trace"]["round"], result["gap_trace"]))
    for side, colour in _COLOURS.items():
        own = result[side]
        if len(own["labels"]) == 3:
            title = f"{side.title()} player's path"
            panels.append(
                partial(
                    _simplex, title, own["trace"], own["labels"], colour, own["average_strategy"]
                )
            )
        else:
            title = f"{side.title()} player on average"
            panels.append(partial(_bars, title, own["average_strategy"], own["labels"], colour))
    return f"{result['rounds']:,} rounds", panels


def _learn(result: Result) -> tuple[str, list[Panel]]:
    panels: list[Panel] = [
        partial(_regret, {"": result["trace"]}),
        partial(_bars, "Next strategy", result["strategy"], result["labels"], "C0"),
    ]
    if len(result["labels"]) == 3:
        panels.append(partial(_simplex, "Path", result["trace"], result["labels"], "C0", None))
    return f"{_plain(result['rule'])}, {result['rounds']:,} rounds", panels


def _majority(result: Result) -> tuple[str, list[Panel]]:
    def mistakes(axes: Axes) -> None:
        best = np.argsort(result["expert_mistakes"], kind="stable")[:_MOST_BARS]
        names = ["combined", *(_plain(result["experts"][k]) for k in best)]
        counts = [result["mistakes"], *(result["expert_mistakes"][k] for k in best)]
        axes.bar_label(
            axes.barh(range(len(names)), counts, color=["C0"] + ["0.7"] * len(best)), padding=2
        )
        axes.axvline(result["mistake_bound"], color="C0", linestyle="--", label="bound")
        axes.set_yticks(range(len(names)), names)
        axes.invert_yaxis()
        axes.set_title("Mistakes")
        axes.legend(frameon=False)

    weights = partial(_bars, "Next weights", result["weights"], result["experts"], "C0")
    return f"Weighted Majority, {result['rounds']:,} rounds", [mistakes, weights]


def _combination(result: Result) -> tuple[str, list[Panel]]:
    trace, experts = result["trace"], result["experts"]
    rounds = np.asarray(trace["round"], dtype=float)

    def weights(axes: Axes) -> None:
        history = np.reshape(trace["weights"], (len(rounds), -1, len(experts))).mean(1)
        order = np.argsort(-np.abs(history).mean(0), kind="stable")
        layers = [history[:, k] for k in order[:8]]
        if len(experts) > 8:
            layers.append(history[:, order[8:]].sum(1))
        if history.min() < 0:  # ridge's weights cannot be stacked
            handles: list[Any] = [axes.plot(rounds, layer, linewidth=1)[0] for layer in layers]
        else:
            handles = list(axes.stackplot(rounds, *layers))
        names = [*(_plain(experts[k]) for k in order[:8]), "others"][: len(layers)]
        axes.legend(
            handles,
            names,
            fontsize="x-small",
            ncols=3,
            loc="upper center",
            bbox_to_anchor=(0.5, -0.18),
            frameon=False,
        )
        axes.set(xlabel="round", title="Weights")
        axes.margins(0)

    def losses(axes: Axes) -> None:
        best = f"best expert ({_plain(result['best_expert'])})"
        for key, label, colour in (
            ("mean_loss", "plain mean", "0.6"),
            ("best_expert_loss", best, "C1"),
            ("average_loss", "combined", "C0"),
        ):
            axes.plot(
                rounds, rounds * np.asarray(trace[key], dtype=float), color=colour, label=label
            )
        axes.set(xlabel="round", title=f"Cumulative {_plain(result['loss'])} loss")
        axes.legend(frameon=False, fontsize="small")

    return f"{_plain(result['rule'])}, {result['rounds']:,} rounds", [weights, losses]


def _approach(result: Result) -> tuple[str, list[Panel]]:
    run = result["run"]
    if run is None:
        raise ValueError("there is nothing to draw until some rounds are played")
    trace = run["trace"]

    def distance(axes: Axes) -> None:
        axes.plot(trace["round"], trace["distance"], label="distance")
        axes.plot(trace["round"], trace["distance_bound"], "--", color="C0", label="bound")
        if result["lower"] > 0:
            axes.axhline(result["lower"], color="C3", linestyle=":", label="what can be forced")
        axes.set_yscale(
            "symlog", linthresh=10 ** np.floor(np.log10(run["distance_bound"] / 10 or 1))
        )
        axes.set(xscale="log", xlabel="round", ylim=(0, None), title="Distance from the target")
        axes.legend(frameon=False)

    def path(axes: Axes) -> None:
        averages, outline = np.asarray(trace["average"]), np.asarray(run["outline"])
        axes.fill(*outline.T, facecolor="#d5ecd4", edgecolor="C2", linewidth=2, label="target")
        axes.plot(*averages.T, ".-", markersize=3, linewidth=0.8, label="average")
        axes.plot(*averages[-1], "o", color="C0", markeredgecolor="black", label="last")
        # The target may be unbounded, so show the path and the target's part nearest it.
        seen = np.vstack(
            [averages, outline[np.linalg.norm(outline - averages[-1], axis=1).argmin()]]
        )
        centre, reach = (seen.min(0) + seen.max(0)) / 2, 0.75 * np.ptp(seen, axis=0).max() or 1
        axes.set(
            xlim=(centre[0] - reach, centre[0] + reach), ylim=(centre[1] - reach, centre[1] + reach)
        )
        axes.set(
            aspect="equal",
            title="The average's path",
            xlabel="first payoff",
            ylabel="second payoff",
        )
        axes.legend(fontsize="small")

    title = _plain(result["verdict"]).replace("_", " ").capitalize()
    return title, [path, distance] if len(run["outline"]) else [distance]


def _calibration(result: Result) -> tuple[str, list[Panel]]:
    def reliability(axes: Axes) -> None:
        axes.plot([0, 1], [0, 1], color="0.7", linewidth=0.8)
        for name, colour in ("before", "C1"), ("after", "C0"):
            if bins := result[name]:
                label = f"{name}: Brier {bins['brier']:.3f}"
                axes.plot(
                    bins["forecast"], bins["outcome"], color=colour, linewidth=0.8, label=label
                )
                sizes = 8 + 300 * np.asarray(bins["count"]) / max(result["rounds"], 1)
                axes.scatter(bins["forecast"], bins["outcome"], sizes, color=colour, alpha=0.7)
        axes.set(xlabel="forecast", ylabel="how often it happened", aspect="equal")
        axes.legend(frameon=False, loc="upper left", fontsize="small")

    return f"Reliability over {result['rounds']:,} rounds", [reliability]


def _plain(label: object) -> str:
    """A user's label, short and with nothing that matplotlib would read as markup."""
    text = "".join(c if c.isprintable() else " " for c in str(label))
    return (text if len(text) <= 24 else text[:23] + "…").replace("$", r"\$")


def _bars(title: str, strategy: Any, labels: Sequence[object], colour: str, axes: Axes) -> None:
    weights = np.asarray(strategy, dtype=float)
    played = np.argsort(-weights, kind="stable")[: np.count_nonzero(weights)]
    shown = played[:_MOST_BARS]
    bars = axes.barh(range(len(shown)), weights[shown], color=colour)
    axes.bar_label(
        bars, [f"{weight:.1%}" for weight in weights[shown]], padding=2, fontsize="small"
    )
    axes.set_yticks(range(len(shown)), [_plain(labels[k]) for k in shown], fontsize="small")
    axes.invert_yaxis()
    axes.margins(x=0.18, y=0.02)
    axes.set_xlabel("probability")
    axes.set_title(
        title if len(shown) == len(played) else f"{title}: top {len(shown)} of {len(played)}"
    )


def _regret(traces: Mapping[str, Result], axes: Axes) -> None:
    for name, trace in traces.items():
        colour = _COLOURS.get(name, "C0")
        axes.plot(
            trace["round"], trace["average_regret"], color=colour, label=f"{name} regret".strip()
        )
        bound = np.asarray(trace["regret_bound"], dtype=float)
        if not np.isnan(bound).all():
            axes.plot(trace["round"], bound, "--", color=colour, label=f"{name} bound".strip())
    # Regret can be negative, and a bound starts far above it, so the scale is linear only near 0.
    ends = [abs(y) for line in axes.lines for y in np.asarray(line.get_ydata())[-1:] if y != 0]
    axes.set_yscale(
        "symlog", linthresh=10 ** np.floor(np.log10(max(min(ends), max(ends) / 100))) if ends else 1
    )
    axes.autoscale()
    axes.axhline(0, color="0.8", linewidth=0.8, zorder=0)
    axes.set(xscale="log", xlabel="round", title="Average regret")
    axes.legend(frameon=False)


def _gap(rounds: Any, gaps: Any, axes: Axes) -> None:
    axes.plot(rounds, gaps, color="C2")
    axes.set(xscale="log", xlabel="round", title="Gap of the average strategies")
    if np.min(gaps) > 0:
        axes.set_yscale("log")


def _simplex(
    title: str, trace: Result, labels: Sequence[object], colour: str, average: Any, axes: Axes
) -> None:
    corners = np.array([[0, 0], [1, 0], [0.5, np.sqrt(0.75)]])
    axes.fill(*corners.T, facecolor="0.97", edgecolor="0.5")
    for (x, y), label in zip(corners, labels, strict=True):
        axes.text(x, y + (0.06 if y else -0.07), _plain(label), ha="center", va="center")
    path = np.reshape(trace["strategy"], (-1, 3)) @ corners
    # Later rounds are sampled, so a line between them would show moves that were never made.
    consecutive = 1 + np.count_nonzero(np.diff(trace["round"]) == 1)
    axes.plot(*path[:consecutive].T, color=colour, linewidth=0.8, alpha=0.6)
    axes.plot(*path.T, ".", color=colour, markersize=3, alpha=0.6)
    axes.plot(*path[-1:].T, "o", color=colour, markeredgecolor="black", label="last")
    if average is not None:
        axes.plot(
            *(np.asarray(average) @ corners), "*", color="black", markersize=10, label="average"
        )
    axes.set(title=title, aspect="equal", xlim=(-0.15, 1.15), ylim=(-0.12, 1))
    axes.set_axis_off()
    axes.legend(frameon=False, loc="upper right", fontsize="small")
