import csv
import json
import os
import pty
import signal
import subprocess
from fractions import Fraction

import numpy as np
import pytest

import games

KICKS = "examples/penalty_kicks.csv"


def test_summary_names_the_actions(cli, write):
    output = cli("solve", write(",Left,Right\nUp,4,1\nDown,1,2\nIdle,0,0\n")).stdout
    assert "Value   1.75" in output
    assert [line.split()[0::2] for line in output.splitlines() if "█" in line] == [
        ["75.00%", "Down"],
        ["25.00%", "Up"],
        ["75.00%", "Right"],
        ["25.00%", "Left"],
    ]


def test_minimize_and_standard_input(cli):
    assert cli.json("solve", "-", stdin="1 2\n3 4\n")["value"] == 3
    result = cli.json("solve", "-", "--minimize", stdin="1 2\n3 4\n")
    assert (result["value"], result["row_strategy"], result["row_labels"]) == (
        2,
        [1, 0],
        ["1", "2"],
    )


@pytest.mark.parametrize("flags", [[], ["--minimize"]])
def test_verify_accepts_a_result_and_refutes_a_forgery(cli, flags):
    result = cli.json("solve", KICKS, *flags)
    checked = cli.json("verify", KICKS, "-", stdin=json.dumps(result))
    assert checked["valid"]
    assert checked["lower"] == pytest.approx(result["value"], abs=1e-14)
    result["row_strategy"] = [0, 1, 0] if not flags else [1, 0, 0]
    assert (
        "row_strategy only guarantees"
        in cli("verify", KICKS, "-", stdin=json.dumps(result), status=1).stdout
    )


@pytest.mark.parametrize(
    ("text", "reason"),
    [
        ("{", "not valid JSON"),
        ("[]", "object"),
        ("{}", "row_strategy"),
        ("[" * 9999, "nested"),
        ('{"row_strategy": ["a"]}', "must be number"),
    ],
)
def test_verify_refuses_a_damaged_result(cli, text, reason):
    assert reason in cli.refusal("verify", KICKS, "-", stdin=text)


@pytest.mark.parametrize(
    ("arguments", "reason"),
    [
        ([], "hannan [OPTIONS]"),
        (["solve"], "GAME"),
        (["solve", "absent.csv"], "absent.csv: No such file"),
        (["solve", "examples"], "Is a directory"),
        (["solve", KICKS, "--tol", "-1"], "tol"),
        (["solve", KICKS, "--tol", "x"], "--tol"),
        (["solve", KICKS, "--threads", "-2"], "threads"),
        (["solve", KICKS, "--bogus"], "--bogus"),
    ],
)
def test_bad_usage(cli, arguments, reason):
    assert reason in cli.refusal(*arguments)


@pytest.mark.parametrize("command", ["solve", "play", "pace"])
def test_help_ends_with_an_example_that_can_be_pasted(cli, command):
    program, *arguments = cli(command, "--help").stdout.splitlines()[-1].split()
    assert (program, arguments[0]) == ("hannan", command)
    assert cli(*arguments).stdout


def test_labels_cannot_drive_the_terminal(cli, write):
    path = write(",a\x1b[2J,b\u202e\nx\u009b,0,1\ny,1,0\n")
    assert not set("\x1b\u009b\u202e") & set(cli("solve", path).stdout)
    assert cli.json("solve", path)["column_labels"] == ["a\x1b[2J", "b\u202e"]
    assert "\x1b" not in cli.refusal("solve", write("1,2\n3,\x1b[2J\n"))


def test_a_full_disk_is_an_error(cli, write):
    with open("/dev/full", "w") as full:
        done = subprocess.run(
            [cli.path, "solve", write("1\n")], stdout=full, stderr=subprocess.PIPE
        )
    assert done.returncode == 2
    assert b"No space left" in done.stderr


@pytest.fixture
def slow_game(tmp_path):
    path = tmp_path / "duel.npy"
    np.save(path, games.make("silent_duel", 6000, 6000, 0).astype(np.float32))
    return path


def test_a_time_limit_still_prints_a_checkable_result(cli, slow_game):
    result = cli.json("solve", slow_game, "--time-limit", "0", status=1)
    assert result["status"] == "time_limit"
    assert cli.json("verify", slow_game, "-", stdin=json.dumps(result))["valid"]


def test_ctrl_c_at_the_progress_line_prints_the_best_so_far(cli, slow_game):
    terminal, stderr = pty.openpty()
    command = [cli.path, "solve", slow_game, "--json", "--threads", "1"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=stderr) as process:
        os.close(stderr)
        assert b" in [" in os.read(terminal, 1000)
        process.send_signal(signal.SIGINT)
        result = json.load(process.stdout)
    os.close(terminal)
    assert (process.returncode, result["status"]) == (1, "interrupted")
    assert result["lower"] <= 0 <= result["upper"]


def test_public_games_give_their_exact_values(cli, public_data):
    with (public_data / "games/values.tsv").open() as table:
        for row in csv.DictReader(table, delimiter="\t"):
            result = cli.json("solve", public_data / "games" / row["file"])
            tolerance = 1e-8 if "1e-8" in row["note"] else 1e-11
            assert result["value"] == pytest.approx(Fraction(row["value"]), abs=tolerance), row


@pytest.mark.parametrize(
    ("name", "reason"),
    [
        ("refuse/2x2x2.nfg", "3 players"),
        ("refuse/e04.nfg", "not constant-sum"),
        ("refuse/pd.nfg", "not constant-sum"),
        ("fantasy_strike_spreadsheet_export.csv", 'row "Argagarg" has 13 entries'),
    ],
)
def test_public_files_that_must_be_refused(cli, public_data, name, reason):
    assert reason in cli.refusal("solve", public_data / "games" / name)


def test_the_summary_gives_only_digits_that_the_bounds_prove(cli, write):
    def value(*arguments, status=0):
        return (
            cli("solve", *arguments, status=status).stdout.split("  (")[0].removeprefix("Value   ")
        )

    assert value(write("0,1e30,-1e30\n-2,-1e30,1e30\n")) == "-1"
    assert value(write("0,-1,1\n1,0,-1\n-1,1,0\n")) == "0"
    assert value(KICKS) == "0.8035709245"
    assert value(KICKS, "--method", "hedge") in ("0.8", "0.804")
    unproved = write("1e30,-1e30,1,0\n-1e30,1e30,1,0\n-2,6,0,1\n")
    assert value(unproved, status=1).startswith("between ")
