import time

import pytest
from lbfast.grid.tour._child import yields_before
from samples import one_then_hang


def test_a_child_that_overruns_is_stopped_and_its_items_are_kept():
    assert list(yields_before(one_then_hang, time.monotonic() + 8, "item")) == ["item"]


def test_a_child_ignores_the_working_folder_and_says_why_it_failed(write, monkeypatch):
    monkeypatch.chdir(write("raise ImportError", "lbfast.py").parent)
    with pytest.raises(RuntimeError, match="TypeError"):
        list(yields_before(one_then_hang, time.monotonic() + 60))
