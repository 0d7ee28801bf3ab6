"""Batches on threads, processes and a Dask cluster."""

import multiprocessing
import os
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from samples import BOX, random_boards, random_boxes

import lbfast
from lbfast import Error, Lexicon, grid

BOXES, BOARDS = random_boxes(7000), random_boards(7000)


@pytest.fixture(scope="module")
def alone():
    return list(lbfast.solve_many(BOXES, workers=1)), grid.score_many(BOARDS, workers=1).tolist()


def both(**options):
    return list(lbfast.solve_many(BOXES, **options)), grid.score_many(BOARDS, **options).tolist()


def test_a_batch_is_a_sequence(alone):
    batch = lbfast.solve_many(iter([BOX, "bcd fgh jkl mnp"]))
    assert batch[:] == [batch[0], batch[-1]] == [lbfast.solve(BOX), None] and batch.lengths.tolist() == [2, 0]
    with pytest.raises(IndexError):
        batch[2]
    assert alone[0][-50:] == list(map(lbfast.solve, BOXES[-50:]))
    assert len(lbfast.solve_many([])) == len(grid.score_many([])) == 0


def test_a_bad_box_is_named_by_its_place():
    with pytest.raises(Error, match=r"boxes\[5000\]: .*'1'"):
        lbfast.solve_many([*BOXES[:5000], "ab c1"], workers=2)
    with pytest.raises(Error, match="workers must be at least 1"):
        lbfast.solve_many(BOXES, workers=0)


def test_threads(alone):
    assert both(workers=3) == alone


def test_threads_share_a_fresh_lexicon(alone):
    fresh = Lexicon.default() - []

    def job(at):
        return lbfast.solve(BOXES[at], fresh), grid.solve(BOARDS[at], fresh, grid.BOGGLE).total

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(job, range(500))) == list(zip(*alone))[:500]


def test_processes(alone):
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        assert both(executor=pool) == alone


@pytest.mark.filterwarnings("ignore")
def test_a_dask_cluster_that_loses_a_worker(alone, tmp_path):
    distributed = pytest.importorskip("distributed")

    class Fatal:
        """A box that kills the first worker to read it."""

        def __iter__(self):
            if not (tmp_path / "died").exists():
                (tmp_path / "died").touch()
                os._exit(1)
            return iter(BOX.split())

    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        assert both(executor=client.get_executor()) == alone
        batch = lbfast.solve_many([*BOXES, Fatal()], executor=client.get_executor())
    assert (tmp_path / "died").exists() and list(batch) == [*alone[0], lbfast.solve(BOX)]
