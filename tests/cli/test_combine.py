import csv
import io
import math
import os
import signal
import subprocess

import numpy as np
import pandas as pd
import pytest

import textbook


def frame(rows=60, seed=0):
    rng = np.random.default_rng(seed)
    y = 50 + rng.normal(size=rows).cumsum()
    return pd.DataFrame(
        {name: y + rng.normal(size=rows) * k for k, name in enumerate("abc", 1)} | {"y": y}
    )


@pytest.fixture
def combine(cli, write):
    def run(table, *flags):
        text = table if isinstance(table, str) else table.to_csv(index=False)
        return cli.json("combine", write(text), "--outcome", "y", *flags)

    return run


def test_columns_that_are_not_forecasts_are_left_out_and_named(combine):
    table = frame().assign(n=range(30, 90), store_id=50, stamp=736389, when="x", ordinal_date=51.5)
    result = combine(table.to_csv(), "--rule", "mlpol")
    assert result["experts"] == list("abc")
    assert all(
        name in result["notes"][0] for name in ('"n"', "store_id", "stamp", "when", "ordinal_date")
    )
    assert result["predictions"] == pytest.approx(
        textbook.mlpol(table[list("abc")].values, table.y)
    )
    assert result["oracles"]["best_mix_loss"] <= min(result["expert_losses"])


def test_totals_and_falling_dates_are_refused(cli, combine, write):
    falling = frame(5).assign(date=pd.date_range("2024-01-01", periods=5)[::-1]).to_csv()
    assert "oldest first" in cli.refusal("combine", write(falling), "--outcome", "y")
    totals = "shop,a,y\nx,1,2\nz,3,4\nTotal,4,6\n"
    assert "line 4" in cli.refusal("combine", write(totals), "--outcome", "y")
    assert len(combine(totals, "--by", "shop")["series"]) == 3


LABELS = {
    "none": ({}, []),
    "rising dates": ({"date": pd.date_range("2024-01-01", periods=60).astype(str)}, []),
    "day first": ({"date": pd.date_range("2024-01-20", periods=60).strftime("%d/%m/%y")}, []),
    "repeated dates": ({"date": pd.date_range("2024-01-01", periods=20).repeat(3).astype(str)}, []),
    "ids": ({"key": range(100, 160)}, ["--id", "key"]),
    "ids in no order": ({"key": [f"k{7 * k % 60}" for k in range(60)]}, ["--id", "key"]),
}


@pytest.mark.parametrize("labels", LABELS)
@pytest.mark.parametrize("habit", ["growing file", "new rows", "sliding window"])
@pytest.mark.parametrize("timing", [[], ["--delay", 2, "--block", 3]])
def test_daily_runs_equal_one_run_and_repeats_change_nothing(
    combine, tmp_path, labels, habit, timing
):
    table = frame().assign(**LABELS[labels][0])
    flags = [*LABELS[labels][1], *timing, "--state", tmp_path / "state.json"]
    whole, predictions, last = combine(table, *flags[:-2]), {}, 0
    for end in 1, 2, 14, 15, 40, 60:
        start = {
            "growing file": 0,
            "new rows": max(last - 1, 0),
            "sliding window": max(last - 11, 0),
        }[habit]
        today = table[start:end].copy()
        today.loc[end - 1, "y"] = np.nan  # the forecast that the user came for
        for _ in range(2):
            result = combine(today, *flags)
            assert result["rounds"] == end - 1
            predictions |= {
                row: p for row, p in enumerate(result["predictions"], start) if p is not None
            }
        last = end
    assert [predictions[row] for row in range(60)] == whole["predictions"]
    assert combine(table[:15], *flags)["rounds"] == 59  # an older file
    assert combine(table, *flags)["weights"] == whole["weights"]


def test_experts_are_matched_by_name_as_they_join_and_leave(combine, tmp_path):
    table, state = frame(), ["--state", tmp_path / "state.json"]
    table.loc[:29, "c"] = table.loc[30:, "a"] = np.nan
    combine(table[:30][["a", "b", "y"]], *state)
    rest = combine(table[30:][["y", "c", "b"]].rename(columns={"b": "B"}), *state)
    assert rest["experts"] == list("abc")
    assert rest["predictions"] == pytest.approx(combine(table)["predictions"][30:])
    assert combine(table, *state)["rows_seen_before"] == 60


def test_a_revised_forecast_is_not_a_new_row(combine, tmp_path):
    table = frame(20).assign(date=pd.date_range("2024-01-20", periods=20).strftime("%d/%m/%y"))
    draft = table.copy()
    draft.loc[19, ["a", "y"]] = 99, np.nan
    combine(draft, "--state", tmp_path / "state.json")
    assert (
        combine(table, "--state", tmp_path / "state.json")["weights"] == combine(table)["weights"]
    )


def test_rows_that_only_look_alike_are_all_learnt(combine, tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.integers(3, size=(200, 3)), columns=list("aby"))
    for part in table[:100], table[100:]:
        result = combine(part, "--state", tmp_path / "state.json")
    assert result["rounds"] == 200


def test_outcomes_out_of_order_by_id(combine, tmp_path):
    flags = "--id", "id", "--rule", "uniform", "--state", tmp_path / "state.json"
    combine("id,a,b,y\n1,1,3,\n2,2,6,\n3,5,5,\n2,,,5\n", *flags)
    for _ in range(2):
        result = combine("id,y\n3,7\n1,2\n", *flags)
        assert (result["rounds"], result["average_loss"]) == (3, pytest.approx(5 / 3))


def test_state_does_not_grow_and_survives_errors(cli, combine, write, tmp_path):
    sizes = []
    for rows in 100, 20000:
        state = tmp_path / f"{rows}.json"
        combine(frame(rows), "--state", state)
        sizes.append(state.stat().st_size)
    assert sizes[1] < 1.1 * sizes[0]
    saved = state.read_bytes()
    flags = "--outcome", "y", "--state", state
    assert "line 3, column 2" in cli.refusal(
        "combine", write("a,b,c,y\n1,2,3,4\n1,x,3,4\n1,2,3,4"), *flags
    )
    assert "another --rule" in cli.refusal("combine", write("a,y\n1,2\n"), *flags, "--rule", "boa")
    assert "overwrite" in cli.refusal("combine", write("a,y\n1,2\n"), *flags, "--output", state)
    assert state.read_bytes() == saved


def test_an_option_given_at_its_default_must_agree_with_the_state(cli, write, tmp_path):
    job = "combine", write("a,b,y\n1,2,3\n"), "--outcome", "y", "--state", tmp_path / "state.json"
    cli(*job, "--rule", "boa", "--delay", 2)
    assert "another --rule" in cli.refusal(*job, "--rule", "auto")
    assert "another --delay" in cli.refusal(*job, "--delay=0")
    assert cli.json(*job, "--loss", "square")["rule"] == "boa"


@pytest.fixture
def daily_job(cli, write, tmp_path):
    """A command that would replace an output and a state, and a check that it changed no file."""
    files = "--output", tmp_path / "out.csv", "--state", tmp_path / "state.json"
    cli("combine", write(frame(5).to_csv(index=False)), "--outcome", "y", *files)
    table = write(frame(3000).to_csv(index=False))

    def contents():
        return {path.name: path.read_bytes() for path in tmp_path.iterdir()}

    before = contents()
    return [cli.path, "combine", table, "--outcome", "y", *files], before, contents


def test_a_full_disk_loses_nothing(daily_job):
    command, before, contents = daily_job
    small_disk = ["sh", "-c", 'trap "" XFSZ; ulimit -f 8; exec "$@"', "sh"]
    done = subprocess.run(small_disk + command, capture_output=True, text=True)
    assert (done.returncode, "cannot write" in done.stderr) == (2, True)
    assert contents() == before


def test_a_signal_while_writing_leaves_no_file_behind(daily_job):
    command, before, contents = daily_job
    done = subprocess.run(["sh", "-c", 'ulimit -c 0; ulimit -f 8; exec "$@"', "sh", *command])
    assert done.returncode == -signal.SIGXFSZ
    assert contents() == before


def test_a_closed_pipe_leaves_the_rows_to_be_learnt_again(daily_job):
    command, before, contents = daily_job
    reader, writer = os.pipe()
    os.close(reader)
    done = subprocess.run(command, stdout=writer, stderr=subprocess.PIPE, text=True)
    os.close(writer)
    assert (done.returncode, "Broken pipe" in done.stderr) == (2, True)
    assert contents()["state.json"] == before["state.json"]


def test_series_and_output(combine, tmp_path):
    table = frame(3000).assign(shop=np.resize(["=1+1", 'a,"b"', "c"], 3000))
    result = combine(table, "--by", "shop", "--output", tmp_path / "out.csv")
    rows = list(csv.DictReader(io.StringIO((tmp_path / "out.csv").read_text())))
    assert [row["shop"] for row in rows[:3]] == ["'=1+1", 'a,"b"', "c"]
    alone = combine(table[2::3])
    assert [float(row["prediction"]) for row in rows[2::3]] == alone["predictions"]
    assert (result["series"][2]["name"], result["series"][2]["weights"]) == ("c", alone["weights"])


def test_classes_odds_and_quantiles(combine):
    odds = "x_H,x_A,zH,zA,y\n1.25,5,2,2,h\n,,1.8,1.8,A\n"
    result = combine(odds, "--classes", "H,A", "--odds", "--loss", "log", "--rule", "uniform")
    assert result["predictions"] == [pytest.approx([0.65, 0.35]), [0.5, 0.5]]
    assert result["expert_losses"] == pytest.approx([-math.log(0.8), math.log(2)])
    levels = "m0.1,m0.9,n0.1,n0.9,y\n1,5,3,7,4\n"
    result = combine(levels, "--loss", "pinball", "--quantiles", "0.1,0.9")
    assert (result["experts"], result["predictions"]) == (["m", "n"], [[2, 6]])


NORDPOOL = ",".join(
    f"{kind} {k}"
    for kind, ks in (("DNN", (1, 2, 3, 4)), ("LEAR", (56, 84, 1092, 1456)))
    for k in ks
)
PUBLIC = [
    ("weekly_load.csv", "load", [], 1457.476),
    ("regional_load.csv", "Load", None, 1056.95),
    ("nordpool_prices.csv", "Real price", ["--block", 24, "--experts", NORDPOOL], 3.27768),
    ("approval_polls.csv", "five_thirty_eight", [], 0.625665),
    ("niamey_rain.csv", "obs", [], 0.460679),
]


def test_mlpol_reproduces_opera_and_auto_beats_it(cli, public_data):
    ratios = []
    for name, outcome, flags, rmse in PUBLIC:
        path = public_data / "forecasts" / name
        if flags is None:
            flags = ["--experts", ",".join(pd.read_csv(path, nrows=0).columns[3:])]
        mlpol, auto = (
            cli.json("combine", path, "--outcome", outcome, "--rule", rule, *flags)
            for rule in ("mlpol", "auto")
        )
        assert math.sqrt(mlpol["average_loss"]) == pytest.approx(rmse, rel=5e-6)
        ratios.append(math.sqrt(auto["average_loss"]) / rmse)
        if name == "weekly_load.csv":
            assert mlpol["weights"] == pytest.approx([0.577114, 0.422886, 0], abs=1e-6)
        if name == "regional_load.csv":
            assert np.mean(abs(mlpol["predictions"] / pd.read_csv(path).Load - 1)) == pytest.approx(
                0.013828, abs=1e-6
            )
    assert max(ratios) <= 1.01
    assert math.prod(ratios) ** (1 / 5) <= 0.95
