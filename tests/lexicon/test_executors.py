"""Batches on threads, processes and a Dask cluster."""

import multiprocessing
import os
import pickle
import warnings
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor

import pytest
from samples import BOX, random_boards, random_boxes, replaces_a_mapped_file

import lbfast
from lbfast import Error, Lexicon, grid
from lbfast.parallel import _tickets

pytestmark = pytest.mark.slow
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


def test_a_batch_as_a_table():
    boxes = [*BOXES, "ICO-MRE-GNS-APL", ["ca", "to"], "añ oe", lbfast.Box("𐐨b cd")]
    batch = lbfast.solve_many(boxes, Lexicon.default() | Lexicon(["aoñe"], [80]))
    wanted = [
        (str(lbfast.Box(box)), len(chain or ()), " ".join(chain or ())) for box, chain in zip(boxes, batch)
    ]
    assert batch.table().tolist() == pickle.loads(pickle.dumps(batch)).table().tolist() == wanted
    assert wanted[-2] == ("añ oe", 1, "aoñe") and len(lbfast.solve_many([]).table()) == 0
    del batch._names  # as in an older pickle
    with pytest.warns(UserWarning, match="without its boxes"):
        assert batch.table().tolist() == [("", *row[1:]) for row in wanted]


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


@pytest.fixture
def pool(monkeypatch):
    """Two processes. Its `copies` has an item for each time that a lexicon is sent."""
    with ProcessPoolExecutor(2, multiprocessing.get_context("spawn")) as pool:
        submit, pool.copies = pool.submit, []

        def counted(task, copy, nonce):
            pool.copies += [len(copy)] if copy else []
            return submit(task, copy, nonce)

        monkeypatch.setattr(pool, "submit", counted)
        yield pool


def test_a_worker_gets_a_lexicon_once(alone, pool):
    for _ in range(3):
        assert both(executor=pool) == alone
    assert 1 <= len(pool.copies) <= 4  # one for each worker, but the pool may hand both to the same one
    assert (lbfast.survey(BOXES, executor=pool, exclude="cat") == lbfast.survey(BOXES, exclude="cat")).all()


def test_a_mapped_lexicon_is_not_sent(alone, pool, tmp_path):
    Lexicon.default().save(path := tmp_path / "english.lex", indexes=True)
    assert both(words=Lexicon.open(path), executor=pool) == alone and not pool.copies


@replaces_a_mapped_file
def test_a_mapped_lexicon_is_sent_if_its_file_has_changed(pool, tmp_path):
    Lexicon(["pilgrimage", "enclose"]).save(path := tmp_path / "two.lex")
    mapped = Lexicon.open(path)
    Lexicon(["enclose", "epigram"]).save(path)
    assert lbfast.solve_many([BOX], mapped, executor=pool)[0] == ("pilgrimage", "enclose") and pool.copies


def test_a_worker_keeps_only_a_few_lexicons():
    tickets = [_tickets.Ticket(bytes([nth]), None, b"") for nth in range(_tickets.KEPT_LEXICONS + 1)]
    kept = [_tickets.redeem(ticket, pickle.dumps(Lexicon(["cat"]))) for ticket in tickets]
    assert _tickets.redeem(tickets[0], None) is None and _tickets.redeem(tickets[1], None) is kept[1]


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

    large = Lexicon.default() | (word * 5 + "zz" for word in Lexicon.default())
    assert len(pickle.dumps(large)) > 10**7  # the size at which Dask warns
    options = {"n_workers": 2, "threads_per_worker": 1, "host": "127.0.0.1", "dashboard_address": None}
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        executor = client.get_executor()
        with warnings.catch_warnings(record=True) as said, ThreadPoolExecutor(3) as callers:
            warnings.simplefilter("always")
            failing = callers.submit(lbfast.solve_many, ["1", *BOXES[1:]], large, executor=executor)
            twins = [callers.submit(lbfast.solve_many, BOXES, large, executor=executor) for _ in range(2)]
            assert [list(twin.result()) for twin in twins] == [list(lbfast.solve_many(BOXES, large))] * 2
        assert isinstance(failing.exception(), Error) and not [
            w for w in said if "large graph" in str(w.message)
        ]
        batch = lbfast.solve_many([*BOXES, Fatal()], executor=executor)
        assert both(executor=executor) == alone
    assert (tmp_path / "died").exists() and list(batch) == [*alone[0], lbfast.solve(BOX)]
