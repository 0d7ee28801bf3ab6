"""What differs between operating systems, and must not show."""

import os
import subprocess
import sys

import pytest
from samples import BOX, ELSEWHERE

COMMAND = [sys.executable, "-m", "lbfast"]
PIPES = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "cwd": ELSEWHERE}


def test_a_pipe_gets_utf8_whatever_the_code_page(write):
    words, env = write("кот\nток\n"), os.environ | {"PYTHONIOENCODING": "cp1252"}
    found = subprocess.run([*COMMAND, "grid", "ко", "тя", "--words", words], env=env, **PIPES)
    refused = subprocess.run([*COMMAND, "solve", "кк", "от"], env=env, **PIPES)
    assert "кот" in found.stdout.decode() and "к" in refused.stderr.decode().lower()


@pytest.mark.parametrize("line", [f"solve {BOX}", f"solve {BOX} --all --max-words 3"])
def test_a_closed_pipe_ends_quietly(line):
    with subprocess.Popen([*COMMAND, *line.split()], **PIPES) as process:
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


@pytest.mark.parametrize("line", [f"solve {BOX} --svg", "grid cats --html", "grid cats --output"])
def test_the_null_device_swallows_a_file(line):
    result = subprocess.run([*COMMAND, *line.split(), os.devnull], **PIPES)
    assert (result.returncode, result.stderr) == (0, b"") and b"<" not in result.stdout


def test_a_name_that_the_system_refuses_is_not_taken_for_a_closed_pipe(cli):
    status, _, err = cli("solve", BOX, "--svg", "a?" * 200)
    assert status == 2 and "a?a?" in err
