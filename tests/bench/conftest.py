import os
import subprocess
import sys

import pytest
from samples import BOX, WORDS


@pytest.fixture
def bench(tmp_path, write):
    """Run it on a small list, in a folder whose own pytest settings would break it."""
    pytest.importorskip("pytest_benchmark")
    write("\n".join(WORDS), "words")
    write(f"{BOX}\nqgn zur ahk ite", "boxes")
    write("raise Exception", "conftest.py")

    def run(*args):
        options = "--quick", "--words", "words", "--boxes", "boxes"
        env = os.environ | {"GITHUB_STEP_SUMMARY": "summary.md", "PYTEST_ADDOPTS": "--no-such-option"}
        command = [sys.executable, "-m", "lbfast", "bench", *options, *args]
        return subprocess.run(
            command, cwd=tmp_path, env=env, capture_output=True, encoding="utf-8", timeout=200
        )

    return run
