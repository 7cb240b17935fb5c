import pytest


def probabilities(result):
    return {player["name"]: player["probability"] for player in result["players"]}


def test_the_example(cli):
    result = cli.json("rank", "examples/matches.csv", "--bootstrap", 100)
    top = {"control": 5 / 12, "aggro": 4 / 12, "combo": 3 / 12}
    assert probabilities(result) == pytest.approx(top | {"midrange": 0, "tempo": 0, "ramp": 0})
    assert [player["rank"] for player in result["players"]] == [1, 1, 1, 2, 3, 4]
    assert result["resamples"] == 100
    assert "aggro >(0.5) combo >(0.4) control" in cli("rank", "examples/matches.csv").stdout


@pytest.mark.parametrize(
    ("text", "options"),
    [
        ("winner,loser\nA,B\nB,C\n", []),
        ("Season 1\n\nModel A;Model B;Winner\r\nB;A;model_b\r\nB;C;model_a\r\n", []),
        ("x,y,z\nA,B,A\nC,B,y\n", ["--left", "x", "--right", "y", "--winner", "z"]),
        (",A,B,C\nA,,3,\nB,1,,9\nC,,0,\n", []),
        (",A,B,C\nA,-,60%,NA\nB,40%,-,55%\nC,NA,45%,-\n", []),
        ("agent,time,errors\nA,1,0\nB,2,3\nC,9,4\n", ["--minimize"]),
    ],
)
def test_each_kind_of_file_from_standard_input(cli, text, options):
    players = cli.json("rank", "-", *options, stdin=text)["players"]
    assert [(player["name"], player["rank"]) for player in players] == [
        *zip("ABC", (1, 2, 3), strict=True)
    ]


def test_names_stay_text(cli, write):
    path = write('winner,loser\n"a, ""b""",\x1b[2J\n')
    assert probabilities(cli.json("rank", path)) == {'a, "b"': 1, "\x1b[2J": 0}
    assert "\x1b" not in cli("rank", path).stdout


def test_doubtful_lists_are_noted(cli):
    notes = cli("rank", "-", stdin="winner,loser\nAda,Bo\nada,Cy\nBo,Bo\n").stdout
    assert "against itself" in notes and "case or spacing" in notes and "2 groups" in notes


def test_refusals_name_the_place(cli, write):
    assert "line 3" in cli.refusal("rank", write("left,right,winner\na,b,a\na,b,maybe\n"))
    assert "winner column" in cli.refusal("rank", write("left,right\na,b\n"))
    assert "line 2, column 3" in cli.refusal("rank", write(",a,b\na,0,1e999\nb,1,0\n"))
    assert 'no column is named "won"' in cli.refusal(
        "rank", "examples/matches.csv", "--winner", "won"
    )


def test_the_public_files(cli, public_data):
    folder = public_data / "games"
    result = cli.json("rank", folder / "llm_comparisons.csv")
    assert len(result["players"]) == 59 and sum(probabilities(result).values()) == pytest.approx(1)
    for name in "ssf2t.csv", "fantasy_strike.csv":
        solved = cli.json("solve", folder / name, "--max-entropy")
        expected = dict(zip(solved["row_labels"], solved["row_strategy"], strict=True))
        assert probabilities(cli.json("rank", folder / name)) == pytest.approx(expected)
    assert "Argagarg" in cli.refusal("rank", folder / "fantasy_strike_spreadsheet_export.csv")
