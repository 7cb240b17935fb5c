"""Other solvers. Each builds its model and returns a call that solves it, giving (x, y).

Only that call is timed. Peers are imported on use, since some cannot share a process.
"""

import numpy as np
import scipy.sparse


def _linear_program(a):
    """Minimise v over (y, v) with Ay <= v and sum(y) = 1."""
    n, m = a.shape
    blocks = [[scipy.sparse.csc_matrix(a), -np.ones((n, 1))], [np.ones((1, m)), None]]
    matrix = scipy.sparse.bmat(blocks, format="csc")
    return {
        "matrix": matrix,
        "cost": np.r_[np.zeros(m), 1],
        "lower": np.r_[np.zeros(m), -np.inf],
        "upper": np.full(m + 1, np.inf),
        "row_lower": np.r_[np.full(n, -np.inf), 1],
        "row_upper": np.r_[np.zeros(n), 1],
    }


def _highs(solver, crossover="off", presolve="off"):
    def prepare(a, tol):
        import highspy

        program = _linear_program(a)
        lp = highspy.HighsLp()
        lp.num_row_, lp.num_col_ = program["matrix"].shape
        lp.col_cost_ = program["cost"]
        lp.col_lower_, lp.col_upper_ = program["lower"], program["upper"]
        lp.row_lower_, lp.row_upper_ = program["row_lower"], program["row_upper"]
        lp.a_matrix_.start_ = program["matrix"].indptr
        lp.a_matrix_.index_ = program["matrix"].indices
        lp.a_matrix_.value_ = program["matrix"].data
        highs = highspy.Highs()
        options = {"output_flag": False, "solver": solver, "run_crossover": crossover}
        options["presolve"] = presolve
        options["small_matrix_value"] = 1e-12
        for name in "primal_feasibility", "dual_feasibility", "ipm_optimality", "pdlp_optimality":
            options[name + "_tolerance"] = max(tol, 1e-10)
        for name, value in options.items():
            if highs.setOptionValue(name, value) != highspy.HighsStatus.kOk:
                raise RuntimeError(f"HiGHS refused {name} = {value}")
        highs.passModel(lp)

        def solve():
            highs.run()
            solution = highs.getSolution()
            return -np.array(solution.row_dual[:-1]), np.array(solution.col_value[:-1])

        return solve

    return prepare


def ortools_pdlp(a, tol, iterations=2**31 - 1):
    import os

    from ortools.pdlp import solvers_pb2
    from ortools.pdlp.python import pdlp

    program = _linear_program(a)
    lp = pdlp.QuadraticProgram()
    lp.constraint_matrix, lp.objective_vector = program["matrix"], program["cost"]
    lp.variable_lower_bounds, lp.variable_upper_bounds = program["lower"], program["upper"]
    lp.constraint_lower_bounds = program["row_lower"]
    lp.constraint_upper_bounds = program["row_upper"]
    parameters = solvers_pb2.PrimalDualHybridGradientParams(num_threads=os.cpu_count())
    parameters.termination_criteria.iteration_limit = iterations
    criteria = parameters.termination_criteria.simple_optimality_criteria
    criteria.eps_optimal_absolute = criteria.eps_optimal_relative = tol

    def solve():
        result = pdlp.primal_dual_hybrid_gradient(lp, parameters)
        return -result.dual_solution[:-1], result.primal_solution[:-1]

    return solve


def _piqp(a, tol):
    """The dense solver. Its work is cubic in the variables, so the shorter side supplies them."""
    import piqp

    turned = a.shape[0] < a.shape[1]
    a = -a.T if turned else a
    n, m = a.shape
    solver = piqp.DenseSolver()
    solver.settings.eps_abs = solver.settings.eps_duality_gap_abs = tol / 10
    solver.settings.eps_rel = solver.settings.eps_duality_gap_rel = tol / 100
    solver.setup(
        P=np.zeros((m + 1, m + 1), order="F"),
        c=np.r_[np.zeros(m), 1],
        A=np.asfortranarray(np.r_[np.ones(m), 0][None]),
        b=np.ones(1),
        G=np.asfortranarray(np.c_[a, -np.ones(n)]),
        h_u=np.zeros(n),
        x_l=np.r_[np.zeros(m), -np.inf],
    )

    def solve():
        solver.solve()
        strategies = np.array(solver.result.z_u), np.array(solver.result.x[:-1])
        return strategies[::-1] if turned else strategies

    return solve


def _quantecon(a, _tol):
    from quantecon.optimize import minmax

    minmax(np.eye(2))  # compile
    return lambda: minmax(a)[1:]


def _nashpy(a, _tol):
    import nashpy

    return nashpy.Game(a).linear_program


def _open_spiel(a, _tol):
    import pyspiel
    from open_spiel.python.algorithms import lp_solver

    game = pyspiel.create_matrix_game(a.tolist(), (-a).tolist())
    return lambda: lp_solver.solve_zero_sum_matrix_game(game)[:2]


def _pygambit(a, _tol):
    import pygambit

    game = pygambit.Game.from_arrays(a, -a)

    def solve():
        profile = pygambit.nash.lp_solve(game, rational=False).equilibria[0]
        return [[profile[s] for s in player.strategies] for player in game.players]

    return solve


PEERS = {
    "PIQP": _piqp,
    "HiGHS IPX": _highs("ipx"),
    "QuantEcon": _quantecon,
    "HiGHS HiPO": _highs("hipo"),
    "HiGHS IPX with crossover": _highs("ipx", crossover="on"),
    "HiGHS simplex": _highs("simplex"),
    "HiGHS defaults": _highs("choose", crossover="on", presolve="choose"),
    "HiGHS PDLP": _highs("pdlp"),
    "OR-Tools PDLP": ortools_pdlp,
    "nashpy": _nashpy,
    "OpenSpiel": _open_spiel,
    "pygambit": _pygambit,
}

# Above this many entries these take minutes just to build their models.
LARGEST = {"OpenSpiel": 250_000, "pygambit": 40_000}
