"""The manual's examples run as they are written."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[2]
SWITCHING = ROOT / "docs/switching.md"


def python_blocks(text):
    return re.findall(r"```python\n(.*?)```", text, re.DOTALL)


@pytest.mark.filterwarnings("ignore")  # the peers' own
@pytest.mark.parametrize(
    "section", SWITCHING.read_text().split("\n## ")[1:], ids=lambda text: text.split("\n")[0]
)
def test_a_peers_call_agrees_with_ours(section):
    code = "\n".join(python_blocks(SWITCHING.read_text())[:1] + python_blocks(section))
    for package in re.findall(r"^(?:import|from) (\w+)", code, re.MULTILINE):
        pytest.importorskip(package)
    assert "assert" in code
    exec(code, {})


@pytest.mark.parametrize(
    "page", [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))], ids=lambda page: page.name
)
def test_examples_run_and_links_resolve(page, cli, tmp_path, monkeypatch):
    (tmp_path / "examples").symlink_to(ROOT / "examples")
    monkeypatch.chdir(tmp_path)
    for program in sys.executable, cli.path:
        monkeypatch.setenv("PATH", str(Path(program).parent), prepend=os.pathsep)
    text, names = page.read_text(), {}
    for code in [] if page == SWITCHING else python_blocks(text):
        exec(code, names)
    for script in re.findall(r"```sh\n(hannan .*?)```", text, re.DOTALL):
        subprocess.run(["bash", "-eo", "pipefail", "-c", script], check=True)
    for link in re.findall(r"\]\(([^)#:]+)[#)]", text):
        assert (page.parent / link).exists(), link
