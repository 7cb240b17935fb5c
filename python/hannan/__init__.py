"""No-regret learning and zero-sum games, with evidence that you can check."""

from hannan._approach import ApproachResult, ApproachRun, Witness, approach, blackwell
from hannan._calibrate import Calibration, Reliability, calibrate
from hannan._combine import CombineResult, Oracles, SeriesResults, combine
from hannan._combiner import Combiner, CombineReport
from hannan._computed import BlockGame, OracleGame, ProductGame
from hannan._core import (
    Bandit,
    Blackwell,
    Calibrator,
    Learner,
    Pacer,
    Pull,
    Recalibrator,
    __version__,
    bandit_rules,
    combine_rules,
    learner_rules,
)
from hannan._exact import Exact
from hannan._game import Game, read_game
from hannan._learn import LearnResult, bandit, learn, learner
from hannan._majority import MajorityResult, WeightedMajority
from hannan._pace import PaceResult, pace
from hannan._play import PlayerResult, PlayResult, Recorded, play
from hannan._rank import Cycle, RankedPlayer, Ranking, RankIntervals, rank
from hannan._results import Trace
from hannan._solve import Solution, solve
from hannan._solve_many import Solutions, solve_many
from hannan._verify import Verification, verify

__all__ = [
    "ApproachResult",
    "ApproachRun",
    "Bandit",
    "Blackwell",
    "BlockGame",
    "Calibration",
    "Calibrator",
    "CombineReport",
    "CombineResult",
    "Combiner",
    "Cycle",
    "Exact",
    "Game",
    "LearnResult",
    "Learner",
    "MajorityResult",
    "OracleGame",
    "Oracles",
    "PaceResult",
    "Pacer",
    "PlayResult",
    "PlayerResult",
    "ProductGame",
    "Pull",
    "RankIntervals",
    "RankedPlayer",
    "Ranking",
    "Recalibrator",
    "Recorded",
    "Reliability",
    "SeriesResults",
    "Solution",
    "Solutions",
    "Trace",
    "Verification",
    "WeightedMajority",
    "Witness",
    "__version__",
    "approach",
    "bandit",
    "bandit_rules",
    "blackwell",
    "calibrate",
    "combine",
    "combine_rules",
    "learn",
    "learner",
    "learner_rules",
    "pace",
    "play",
    "rank",
    "read_game",
    "solve",
    "solve_many",
    "verify",
]
