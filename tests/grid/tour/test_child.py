import contextlib
import subprocess
import sys
import time
from pathlib import Path

import pytest
import samples
from samples import one_then_hang, wait_until

from lbfast.grid.tour._child import yields_before

pytestmark = pytest.mark.slow


def test_a_child_that_overruns_is_stopped_and_its_items_are_kept():
    """On a slow machine, the first deadlines may pass while the child is still starting."""
    tries = (
        list(yields_before(one_then_hang, time.monotonic() + seconds, "item")) for seconds in (3, 12, 48)
    )
    assert next(filter(None, tries), []) == ["item"]


def test_a_library_in_the_child_can_look_at_standard_input_without_waiting():
    assert list(yields_before(samples.read_input, time.monotonic() + 60)) == [b""]


def test_a_child_ignores_the_working_folder_and_says_why_it_failed(write, monkeypatch):
    monkeypatch.chdir(write("raise ImportError", "lbfast.py").parent)
    with pytest.raises(RuntimeError, match="TypeError"):
        list(yields_before(one_then_hang, time.monotonic() + 60))


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
def test_a_child_ends_when_its_parent_is_killed(tmp_path):
    code = "import samples, time; from lbfast.grid.tour._child import yields_before\n"
    code += f"next(yields_before(samples.sign_then_spin, time.monotonic() + 99, {str(tmp_path / 'pid')!r}))"

    def is_running(pid):
        with contextlib.suppress(OSError):
            return Path(f"/proc/{pid}/stat").read_text().split()[2] != "Z"
        return False

    with subprocess.Popen([sys.executable, "-c", code], cwd=Path(samples.__file__).parent) as parent:
        wait_until(lambda: (tmp_path / "pid").exists() and (tmp_path / "pid").read_text())
        parent.kill()
    wait_until(lambda: not is_running((tmp_path / "pid").read_text()))
