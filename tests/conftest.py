import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent

# A job started in the background ignores Ctrl-C, and the tests that press it would never end.
signal.signal(signal.SIGINT, signal.default_int_handler)


class Command:
    """The hannan command: the installed one, or the one that $HANNAN names."""

    path = os.environ.get("HANNAN", str(Path(sys.executable).parent / "hannan"))

    def __call__(self, *arguments, status=0, stdin=None):
        done = subprocess.run(
            [self.path, *map(str, arguments)], input=stdin, capture_output=True, text=True, cwd=ROOT
        )
        assert done.returncode == status, done.stderr
        return done

    def json(self, *arguments, **options):
        return json.loads(self(*arguments, "--json", **options).stdout)

    def refusal(self, *arguments, **options):
        done = self(*arguments, status=2, **options)
        assert done.stdout == ""
        return done.stderr


@pytest.fixture
def cli():
    return Command()


@pytest.fixture
def write(tmp_path):
    def write_file(content, name="game.csv"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write_file


@pytest.fixture
def public_data():
    """Public files with known answers, which are not part of the repository."""
    folder = os.environ.get("HANNAN_DATA")
    if not folder:
        pytest.skip("no public data; set HANNAN_DATA to its folder")
    assert Path(folder).is_dir(), f"HANNAN_DATA is {folder}, which is not a folder"
    return Path(folder).resolve()
