import threading

import pytest

from lbfast._threads import map_on_threads


def test_results_are_in_order_and_tasks_run_at_once():
    together = threading.Barrier(3)
    assert map_on_threads(lambda task: (together.wait(30), -task)[1], range(6), 3) == [0, -1, -2, -3, -4, -5]


def test_the_earliest_error_is_raised_though_it_comes_last():
    failed, started = threading.Event(), []

    def job(task):
        started.append(task)
        failed.set() if task else failed.wait(30)
        raise ValueError(task)

    with pytest.raises(ValueError, match="0"):
        map_on_threads(job, range(9), 2)
    assert sorted(started) == [0, 1]


def test_the_caller_does_it_all_if_no_thread_can_start(monkeypatch):
    def refuse(_):
        raise RuntimeError("can't start new thread")

    monkeypatch.setattr(threading.Thread, "start", refuse)
    assert map_on_threads(abs, [-1, -2, -3], 3) == [1, 2, 3]
