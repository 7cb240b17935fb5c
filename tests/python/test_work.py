"""Speed is guarded by counting, since counts repeat and seconds do not."""

import numpy as np
import pytest

import games

#: The most rounds, passes and pivots at side 800: about a third above what each family takes.
CEILINGS = {
    "uniform": (120, 14, 1200),
    "lognormal": (100, 16, 1700),
    "low_rank": (0, 9, 55),
    "skill": (0, 5, 4),
    "blotto": (0, 13, 200),
    "burglar": (0, 14, 16),
    "silent_duel": (200, 13, 920),
    "hide_and_seek": (120, 34, 3400),
    "wide": (48, 14, 1100),
    "tall": (48, 13, 730),
    "small_integers": (120, 16, 930),
    "tournament": (140, 14, 1200),
    "binary": (120, 17, 910),
    "proximity": (320, 33, 2200),
    "toeplitz": (350, 13, 1500),
    "near_singular": (490, 13, 5700),
    "scaled_rows": (120, 16, 1200),
    "scaled_both": (88, 16, 1600),
    "planted_1": (0, 14, 380),
    "planted_20": (61, 13, 820),
    "planted_90": (380, 13, 1400),
}


@pytest.mark.parametrize("family", games.FAMILIES)
def test_no_family_takes_more_work(family, cli, tmp_path):
    np.save(tmp_path / "game.npy", games.make(family, 800, 800, 3))
    work = cli.json("solve", tmp_path / "game.npy", "--threads", 2)["work"]
    counts = work["rounds"], work["passes"], work["pivots"]
    assert np.less_equal(counts, CEILINGS[family]).all(), counts


def test_a_support_that_grows_one_action_a_pass_is_left_to_self_play(cli, tmp_path):
    np.save(tmp_path / "game.npy", np.eye(1000))
    assert cli.json("solve", tmp_path / "game.npy")["work"]["passes"] < 50
