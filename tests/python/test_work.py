"""Speed is guarded by counting, since counts repeat and seconds do not."""

import numpy as np
import pytest

import games
import hannan

#: The most rounds, passes and pivots at side 800: about a third above what each family takes.
CEILINGS = {
    "uniform": (76, 14, 1300),
    "lognormal": (76, 15, 1900),
    "low_rank": (0, 8, 56),
    "skill": (0, 4, 4),
    "blotto": (0, 12, 210),
    "burglar": (0, 14, 15),
    "silent_duel": (120, 12, 1100),
    "hide_and_seek": (91, 34, 3000),
    "wide": (49, 14, 1100),
    "tall": (49, 12, 740),
    "small_integers": (76, 12, 1100),
    "tournament": (91, 14, 1300),
    "binary": (91, 14, 1100),
    "proximity": (0, 27, 1600),
    "toeplitz": (200, 12, 1600),
    "near_singular": (0, 23, 490),
    "scaled_rows": (76, 12, 1500),
    "scaled_both": (76, 14, 1700),
    "planted_1": (0, 14, 390),
    "planted_20": (49, 12, 880),
    "planted_90": (200, 12, 1500),
    "ring": (0, 25, 590),
    "circle": (0, 15, 280),
    "smooth_auction": (0, 34, 360),
    "narrow_kernel": (0, 38, 270),
    "heavy_kernel": (0, 29, 1400),
    "middling_rank": (0, 18, 890),
    "fading_spectrum": (0, 42, 7600),
    "wide_diagonal": (61, 9, 5),
    "signed_hilbert": (0, 19, 1300),
    "signed_band": (100, 65, 3000),
    "spiked": (0, 24, 7500),
    "kahan": (0, 56, 53),
}


@pytest.mark.parametrize("family", CEILINGS)
def test_no_family_takes_more_work(family, cli, tmp_path):
    np.save(tmp_path / "game.npy", games.make(family, 800, 800, 3))
    work = cli.json("solve", tmp_path / "game.npy", "--threads", 2)["work"]
    counts = work["rounds"], work["passes"], work["pivots"]
    assert np.less_equal(counts, CEILINGS[family]).all(), counts


@pytest.mark.parametrize("threads", [1, 2])
def test_no_family_stalls_or_meets_a_cliff(threads):
    """A quick sample of bench/sweep.py. A uniform game takes about 1.3 pivots an action."""
    rng = np.random.default_rng(threads)
    for family in games.FAMILIES | games.STRUCTURED:
        side = int(rng.integers(50, 450))
        game = games.make(family, side, side, threads)
        s = hannan.solve(game, threads=threads)
        assert s.status == "converged", (family, side)
        game = game.astype(float) - s.value
        gap = (game @ s.column_strategy).max() - (s.row_strategy @ game).min()
        assert gap <= 1.001e-9 * np.ptp(game), (family, side)
        work = s.work
        assert work.pivots < 30 * side and work.passes < 150 and work.rounds < 3000, (family, side)


def test_a_support_that_grows_one_action_a_pass_is_left_to_self_play(cli, tmp_path):
    np.save(tmp_path / "game.npy", np.eye(1000))
    assert cli.json("solve", tmp_path / "game.npy")["work"]["passes"] < 50


def test_growing_goes_on_while_self_play_is_behind_it():
    """A sample of so large a game looks like noise, and self-play would spread over all of it."""
    solution = hannan.solve(games.make("noisy_kernel", 3000, 3000, 0), threads=2)
    assert solution.status == "converged"
    assert solution.work.rounds < 500 and solution.work.pivots < 15_000
