import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[3]


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    return tmp_path


@pytest.fixture
def cli():
    """Runs the real binary for those dimensions."""
    binaries = Path(os.environ.get("PARTICLE_BIN", ROOT / "target/debug"))

    def run(dimensions, *words, cwd=".", check=True):
        Path(cwd).mkdir(exist_ok=True)
        command = [binaries / f"particle-{dimensions}d", *map(str, words)]
        return subprocess.run(command, cwd=cwd, check=check, capture_output=True, text=True)

    return run
