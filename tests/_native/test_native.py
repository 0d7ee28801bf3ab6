import os
import re
from pathlib import Path

import pytest
from samples import run_python

from lbfast import _limits


def test_the_kernels_have_the_same_limits_as_python():
    text = (Path(__file__).parents[2] / "lbfast/_native/_bounds.pxd").read_text("utf-8")
    declared = {name: int(value) for name, value in re.findall(r"(\w+) = (\d+)\b(?! \*)", text)}
    assert len(declared) >= 5 and declared == {name: getattr(_limits, name) for name in declared}


@pytest.mark.parametrize("setting", [{"off": ["no_such"]}, {"level_prefixes": 0}, {"wide_prefixes": 10**6}])
def test_a_setting_that_could_overrun_memory_is_refused(configure, setting):
    with pytest.raises(ValueError, match="no such shortcut, or a threshold"):
        configure(**setting)


@pytest.mark.parametrize(("switch", "has_helped"), [("", True), ("off", False)])
def test_shortcuts_are_switched_off_from_the_environment(switch, has_helped):
    code = """
import lbfast
from lbfast._native._shortcuts import has_helped
print(*lbfast.solve("ico mre gns apl"), has_helped("pairs"))
"""
    result = run_python("-c", code, env=os.environ | {"LBFAST_SHORTCUTS": switch})
    assert result.stdout == f"programs silence {has_helped}\n"


def test_threads_still_work_after_the_main_thread_ends():
    code = """
import threading, lbfast
def late():
    threading.main_thread().join()
    print(lbfast.solve_many(["ico mre gns apl"] * 4, ["pilgrimage", "enclose"], workers=2).lengths.sum())
threading.Thread(target=late).start()
"""
    assert run_python("-c", code).stdout == "8\n"
