"""Writing a file never loses what it, or a stream, held."""

import os
import subprocess
import sys

import pytest
from samples import BOX

import lbfast

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="uses a shell and /dev")


@pytest.fixture
def shell(tmp_path):
    def run(line):
        command = ["bash", "-c", f'"$0" -m lbfast {line}', sys.executable]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True)

    return run


@pytest.mark.parametrize("redirection", ["/dev/stdout >> log", "log >> log", "/dev/fd/3 3>> log"])
def test_an_open_stream_is_added_to(shell, write, redirection):
    log = write("earlier\n", "log")
    assert shell(f"solve {BOX} --svg {redirection}").returncode == 0
    assert log.read_text().startswith("earlier\n<svg")
    assert ("programs - silence" in log.read_text()) == (" >> " in redirection)


@pytest.mark.parametrize(
    "line",
    [
        "grid cats --words mine --svg mine",
        "grid --file mine --html link",
        "grid - --output mine < mine",
        f"solve {BOX} --exclude-file mine --svg ./mine",
        "compile - mine < mine",
        "grid cats --svg new --html new",
    ],
)
def test_an_output_never_replaces_an_input(shell, write, line):
    (mine := write("cats\n", "mine")).with_name("link").symlink_to("mine")
    assert (shell(line).returncode, mine.read_text()) == (2, "cats\n")


def test_a_read_only_file_is_refused(write):
    (path := write("kept")).chmod(0o444)
    with pytest.raises(PermissionError, match="read-only"):
        lbfast.draw(BOX).save(path)
    assert path.read_text() == "kept" and os.listdir(path.parent) == [path.name]  # noqa: PTH208


@pytest.mark.parametrize(
    "line",
    [
        f"solve {BOX} >&-",
        f"solve {BOX} > /dev/full",
        "batch - <&-",
        f"solve {BOX} --svg loop",
        "grid --file loop",
        "solve x 2>&-",
    ],
)
def test_a_broken_environment_is_not_taken_for_no_solution(shell, tmp_path, line):
    (tmp_path / "loop").symlink_to("loop")
    result = shell(line)
    assert result.returncode == 2 and result.stderr.count("\n") <= 1
