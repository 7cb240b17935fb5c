"""Arrays that live on a GPU, and the errors where there is none."""

import os
import subprocess
import warnings

import numpy as np
import pytest
import scipy.sparse

import games
import hannan

os.environ.setdefault("XLA_PYTHON_CLIENT_PREALLOCATE", "false")


def library(name):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        return pytest.importorskip(name)


@pytest.fixture
def torch(gpu):
    return library("torch")


@pytest.fixture(params=["cupy", "torch", "jax.numpy"])
def to_gpu(request, gpu):
    module = library(request.param)
    if request.param == "torch":
        return lambda array: module.from_numpy(array).cuda()
    return module.asarray


def assert_solves(on_gpu, on_host, **options):
    solution = hannan.solve(on_gpu, **options)
    assert solution.status == "converged"
    assert hannan.verify(on_host, solution)
    assert hannan.verify(on_gpu, solution)
    assert solution.row_labels == range(len(on_host))


@pytest.mark.parametrize("dtype", ["?", "i1", "u1", "i2", "u2", "i4", "u4", "i8", "u8", "f2", "f4"])
def test_any_type_of_entry(to_gpu, dtype):
    limit = 2 if dtype == "?" else 100 if dtype[0] == "f" else min(np.iinfo(dtype).max, 2**31 - 1)
    a = np.random.default_rng(1).integers(0 if dtype[0] in "?u" else -limit, limit, (40, 50))
    assert_solves(to_gpu(a.astype(dtype)), a)


@pytest.mark.parametrize(
    "view",
    [
        lambda a: a,
        lambda a: a.T,
        lambda a: a[3:, 1:-2],
        lambda a: a[::2, ::3].T,
        lambda a: a[:, :1],
    ],
)
@pytest.mark.parametrize("minimize", [False, True])
def test_any_layout(to_gpu, view, minimize):
    a = games.make("uniform", 301, 403, 1).astype(np.float32)
    assert_solves(view(to_gpu(a)), view(a), minimize=minimize)


def test_reversed_and_repeated_lines(gpu):
    cupy, a = library("cupy"), games.make("uniform", 30, 40, 2)
    assert_solves(cupy.asarray(a)[::-1, ::-2], a[::-1, ::-2])
    assert_solves(cupy.broadcast_to(cupy.asarray(a[0]), a.shape), np.broadcast_to(a[0], a.shape))


def test_a_models_tensor(torch):
    weights = torch.randn(60, 70, device="cuda", dtype=torch.bfloat16, requires_grad=True)
    assert_solves(weights, weights.detach().double().cpu().numpy())


def test_work_on_another_stream_is_waited_for(torch):
    a = games.make("uniform", 50, 50, 3)
    source, target = torch.from_numpy(a).cuda(), torch.zeros(50, 50, device="cuda").double()
    hannan.solve(source)
    torch.cuda.synchronize()
    with torch.cuda.stream(torch.cuda.Stream()):
        torch.cuda._sleep(200_000_000)
        assert_solves(target.copy_(source), a)


def test_an_array_is_read_in_place_and_a_full_gpu_is_an_error(torch):
    a = torch.rand(12000, 12000, device="cuda", dtype=torch.float64)
    hannan.solve(a, 1e-3)

    def leaving(share):
        torch.cuda.empty_cache()
        size = torch.cuda.mem_get_info()[0] - int(share * a.nbytes)
        return torch.empty(size, device="cuda", dtype=torch.uint8)

    filler = leaving(0.5)
    assert hannan.solve(a, 1e-3).status == "converged"
    del filler
    filler = leaving(0.2)
    with pytest.raises(ValueError, match=r"too little memory for self-play's .* takes 275 MiB"):
        hannan.solve(a, 1e-3)
    del filler
    torch.cuda.empty_cache()


def test_bad_arrays(to_gpu):
    a = np.ones((20, 30), np.float32)
    a[4, 7] = -np.inf
    for bad, error, reason in [
        (to_gpu(a), ValueError, r"row 5, column 8 .* is -inf"),
        (to_gpu(a).T, ValueError, "row 8, column 5"),
        (to_gpu(a)[0], ValueError, "2 dimensions"),
        (to_gpu(a)[:0], ValueError, "0 x 30"),
        (to_gpu(a.astype(np.complex64)), TypeError, "real floats"),
    ]:
        with pytest.raises(error, match=reason):
            hannan.solve(bad)


def test_the_command(gpu, cli, tmp_path):
    a = games.make("lognormal", 700, 900, 4)
    np.save(path := tmp_path / "game.npy", np.asfortranarray(a))
    result = cli.json("solve", path, "--device", "cuda")
    assert result["value"] == pytest.approx(hannan.solve(a).value, rel=1e-9)


def test_no_gpu_is_a_clear_error(cli, write):
    command = cli.path, "solve", write("4,1\n1,2\n"), "--device", "cuda"
    hidden = os.environ | {"CUDA_VISIBLE_DEVICES": ""}
    done = subprocess.run(command, env=hidden, capture_output=True, text=True)
    assert done.returncode == 2
    assert "no GPU can be used" in done.stderr


def test_a_device_is_refused_where_it_would_be_ignored():
    with pytest.raises(ValueError, match="cuda does not go with a game that is not a dense"):
        hannan.solve(scipy.sparse.eye(3), device="cuda")
    with pytest.raises(ValueError, match="the devices are cpu and cuda"):
        hannan.solve([[1]], device="gpu")
