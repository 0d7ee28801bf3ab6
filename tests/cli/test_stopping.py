"""A command that is stopped, or that loses its cluster, keeps its work."""

import contextlib
import json
import os
import signal
import subprocess
import sys

import pytest
from samples import wait_until

from lbfast import Puzzle
from lbfast.parallel import Workers, _workers

pytestmark = [pytest.mark.slow, pytest.mark.skipif(os.name == "nt", reason="it sends POSIX signals")]


@contextlib.contextmanager
def running(folder, *args):
    with subprocess.Popen([sys.executable, *args], cwd=folder, stderr=subprocess.PIPE, text=True) as process:
        try:
            yield process
        finally:
            process.kill()


@pytest.mark.parametrize("stop", ["SIGTERM", "SIGHUP"])
def test_a_terminated_series_keeps_its_puzzles(tmp_path, stop):
    code = f"import lbfast.cli, signal; signal.signal(signal.{stop}, signal.SIG_DFL); exit(lbfast.cli.main())"
    with running(tmp_path, "-c", code, "generate", "--count", "99999", "--output", "year.jsonl") as run:
        wait_until(lambda: any(draft.stat().st_size for draft in tmp_path.iterdir()))
        run.send_signal(getattr(signal, stop)), run.send_signal(getattr(signal, stop))
        assert "stopped early" in run.communicate()[1]
    assert list(Puzzle.load_all(tmp_path / "year.jsonl")) and os.listdir(tmp_path) == ["year.jsonl"]  # noqa: PTH208


@pytest.mark.parametrize("stop", ["SIGINT", "SIGKILL"])
def test_a_census_that_loses_its_scheduler_saves_and_says_so(tmp_path, stop):
    pytest.importorskip("distributed")
    local, checkpoint = ("--host", "127.0.0.1", "--no-dashboard"), tmp_path / "census.json"
    scheduler = "-m", "distributed.cli.dask_scheduler", "--port", "0", "--scheduler-file", "address.json"
    with contextlib.ExitStack() as stack:
        chief = stack.enter_context(
            running(tmp_path, *scheduler, *local, "--dashboard-address", "127.0.0.1:0")
        )
        wait_until(lambda: (file := tmp_path / "address.json").exists() and file.read_text().endswith("}"))
        address = json.loads((tmp_path / "address.json").read_text())["address"]
        worker = "-m", "distributed.cli.dask_worker", address, "--no-nanny", "--nthreads", "1"
        stack.enter_context(running(tmp_path, *worker, *local, "--dashboard-address", "127.0.0.1:0"))
        options = "--max-rank", "10", "--scheduler", address, "--checkpoint", checkpoint
        census = stack.enter_context(running(tmp_path, "-m", "lbfast", "census", *options))
        wait_until(lambda: checkpoint.exists() and json.loads(checkpoint.read_bytes())["sets"])
        chief.send_signal(getattr(signal, stop))
        *_, said = lines = census.communicate(timeout=120)[1].splitlines()
    assert census.returncode == 2 and all(line.startswith("lbfast: ") for line in lines), lines
    assert "scheduler has stopped" in said
    assert f"after {json.loads(checkpoint.read_bytes())['sets']:,} sets" in said


@pytest.mark.filterwarnings("ignore")
def test_the_size_of_a_cluster_is_followed(monkeypatch):
    distributed = pytest.importorskip("distributed")
    monkeypatch.setattr(_workers, "RECOUNT_SECONDS", 0)
    options = {"n_workers": 1, "threads_per_worker": 3, "dashboard_address": None}
    with (
        distributed.LocalCluster(host="127.0.0.1", **options) as cluster,
        distributed.Client(cluster) as client,
    ):
        followed, stated = Workers(None, client.get_executor()), Workers(2, client.get_executor())
        assert followed.count() == 3
        cluster.scale(3), client.wait_for_workers(3)
        assert (followed.count(), stated.count()) == (9, 2)
