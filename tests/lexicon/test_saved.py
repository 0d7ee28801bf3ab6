import contextlib
import copy
import os
import pickle
import zlib
from pathlib import Path

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import BOX, random_boards, random_boxes, replaces_a_mapped_file

import lbfast
from lbfast import Error, Lexicon, grid
from lbfast.boxed.index._index import BOX_INDEX
from lbfast.grid.walk._index import TRIE
from lbfast.lexicon import _indexes, _saved, indexes_of

VERSION_1 = Path(__file__).parents[1] / "data/0.1.0/words.lex"
CONTENT = {"año": 7, "enclose": 2, "pilgrimage": 4_000_000_000, "ねこ": 0}


def resealed(data):
    return bytes(data[:-4]) + zlib.crc32(data[:-4]).to_bytes(4, "little")


def assert_whole(lexicon):
    assert lexicon == Lexicon(CONTENT, CONTENT) and lexicon.skipped == {"not all letters": 1}
    assert lexicon.masks.tolist() == Lexicon(CONTENT.keys()).masks.tolist()
    assert lbfast.solve("ico mre gns apl", lexicon) == ("pilgrimage", "enclose")


@pytest.mark.parametrize("read", [Lexicon.load, Lexicon.open])
def test_a_version_1_file_opens_whole(read):
    assert_whole(read(VERSION_1))


def test_derived_arrays_of_another_version_are_rebuilt(monkeypatch, tmp_path):
    lexicon = Lexicon.load(VERSION_1)
    with monkeypatch.context() as later:
        later.setattr(_saved, "DERIVED_VERSION", 99)
        later.setattr(_saved, "_derived_types", lambda _: {})
        lexicon.save(tmp_path / "later.lex")
    assert_whole(Lexicon.load(tmp_path / "later.lex"))


@pytest.mark.parametrize("words", [[], ["a"], [chr(0x4E00 + nth) * 2 for nth in range(300)]])
def test_round_trip(tmp_path, words):
    lexicon = Lexicon(words, range(len(words)))
    lexicon.save(tmp_path / "saved")
    loaded = Lexicon.load(tmp_path / "saved")
    assert loaded == lexicon and (loaded.alphabet, loaded.last.tolist()) == (
        lexicon.alphabet,
        lexicon.last.tolist(),
    )


def test_accents_fold_on_loading():
    assert Lexicon.load(VERSION_1, fold_accents=True).rank("ano") == 7


@pytest.mark.parametrize("read", [Lexicon.load, Lexicon.open])
def test_every_cut_and_every_changed_byte_is_noticed(write, read):
    good = VERSION_1.read_bytes()
    for at in range(len(good)):
        for bad in (good[:at], good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :]):
            with pytest.raises(Error):
                read(write(bad, f"{at}-{len(bad)}"))


def test_a_later_format_asks_for_a_newer_release(write):
    data = bytearray(VERSION_1.read_bytes())
    data[8] = 2
    with pytest.raises(Error, match="version 2, which needs a newer lbfast"):
        Lexicon.load(write(resealed(data)))


@settings(max_examples=5 * settings().max_examples)
@given(st.booleans(), st.lists(st.tuples(st.integers(24, 500), st.integers(0, 255)), min_size=1, max_size=3))
def test_a_forged_file_is_refused_or_harmless(build, derived, changes):
    data = bytearray(VERSION_1.read_bytes() if derived else Lexicon.load(VERSION_1).__reduce__()[1][0])
    for at, byte in changes:
        data[at % len(data)] = byte
    with contextlib.suppress(Error):
        lexicon = Lexicon._from_saved(resealed(data))
        assert len(list(lexicon)) == len(lexicon) >= len(lexicon - "año")
        assert len(lexicon | "cat") <= len(lexicon) + 1
        assert len(lbfast.solve("ico mre gns apl", lexicon, prefer="common") or ()) <= 4
        assert lbfast.solve_many(["ico mre gns apl"], lexicon).lengths[0] <= 4
        assert all(len(found.path) <= 4 for found in grid.solve("añ o?", lexicon).values())
        assert len(pickle.loads(pickle.dumps(lexicon))) == len(lexicon)


def test_a_failed_save_leaves_the_old_file(tmp_path, monkeypatch):
    def disk_full(_):
        raise OSError(28, "No space left on device")

    Lexicon(["old"]).save(tmp_path / "saved")
    monkeypatch.setattr(os, "fsync", disk_full)
    with pytest.raises(OSError, match=r"No space.*saved"):
        Lexicon(["new"]).save(tmp_path / "saved")
    assert list(Lexicon.load(tmp_path / "saved")) == ["old"] and len(list(tmp_path.iterdir())) == 1


@pytest.fixture(scope="module")
def indexed(tmp_path_factory):
    """Some English words, and their file with its indexes."""
    english, path = Lexicon.default(), tmp_path_factory.mktemp("indexed") / "some.lex"
    words = Lexicon(list(english)[::40], english.ranks[::40])
    words.save(path, indexes=True)
    return words, path


def answers(words):
    boxes, boards = [BOX, *random_boxes(5)], ["pers l?tg sine ters", *random_boards(1, 81)]
    return (
        [lbfast.solve(box, words, prefer=prefer) for box in boxes for prefer in (None, "short", "common")],
        [(lbfast.playable(box, words, max_rank=60), lbfast.count(box, words, max_words=3)) for box in boxes],
        [next(lbfast.solutions(box, words, lean=True), None) for box in boxes],
        [[found.path for found in grid.solve(board, words).values()] for board in boards],
        lbfast.survey(boxes, words, workers=1).tolist(),
        grid.score_many(boards, words, workers=1).tolist(),
        "cat" in words,
    )


@pytest.mark.parametrize("read", [Lexicon.load, Lexicon.open])
def test_saved_indexes_are_used(indexed, read, monkeypatch):
    words, path = indexed
    wanted = answers(words)
    monkeypatch.setattr(_indexes, "report", pytest.fail)  # which is called when an index is built
    again = read(path)
    assert again == words and answers(again) == wanted and set(indexes_of(again).ready) == {BOX_INDEX, TRIE}


def test_indexes_of_another_version_are_rebuilt(indexed):
    words, path = indexed
    for kind in (BOX_INDEX, TRIE):
        built = []
        later = copy.copy(kind)
        later.version, later.build = 99, lambda store, k=kind, b=built: b.append(store) or k.build(store)
        indexes_of(Lexicon.open(path)).get(later)
        assert len(built) == 1
    words.save(path.with_name("bare.lex"))
    assert path.with_name("bare.lex").stat().st_size < path.stat().st_size / 2


def test_open_refuses_what_it_cannot_map(indexed, write):
    for content, cause in [
        (indexed[1].read_bytes()[:-9], "should have"),
        ("cat\n", "not a saved"),
        ("", "not a saved"),
    ]:
        with pytest.raises(Error, match=cause):
            Lexicon.open(write(content))


@replaces_a_mapped_file
def test_saving_over_a_mapped_file_leaves_its_readers_whole(indexed, write):
    path = write(indexed[1].read_bytes())
    mapped = Lexicon.open(path)
    Lexicon(["new"]).save(path)
    mapped.save(path, indexes=True)
    assert answers(mapped) == answers(Lexicon.load(path)) == answers(indexed[0])


@replaces_a_mapped_file
@pytest.mark.parametrize("change", ["shorter", "one byte"])
def test_every_call_after_a_mapped_file_has_changed_is_refused(indexed, write, change):
    whole = indexed[1].read_bytes()
    words = Lexicon.open(path := write(whole))
    batch, solved, ranks = lbfast.solve_many([BOX], words), grid.solve("perslatgsineters", words), words.ranks
    chains, reranked = lbfast.solutions(BOX, words, max_words=9), words.ranked_by(["cat"])
    write(whole[:10] if change == "shorter" else whole[:999] + b"!" + whole[1000:])
    os.utime(path, (1, 1))
    calls = [
        *(lambda: lbfast.solve(BOX, words), lambda: grid.solve("cats", words), lambda: lbfast.prepare(words)),
        *(lambda: "cat" in words, lambda: words.rank("cat"), lambda: list(words), lambda: words.masks),
        *(lambda: words | "cat", lambda: words - "cat", lambda: Lexicon([]) | words, lambda: hash(words)),
        *(lambda: words == words, lambda: pickle.dumps(words), lambda: words.save(path.with_name("copy"))),
        *(lambda: batch[0], batch.table, lambda: list(solved), solved.tile_counts, lambda: next(chains)),
        *(lambda: list(reranked), lambda: lbfast.solve(BOX, exclude=words)),
    ]
    for call in calls:
        with pytest.raises(Error, match=r"file\.txt has changed"):
            call()
    assert ranks.tolist() == indexed[0].ranks.tolist()
    write(whole)
    assert answers(words) == answers(indexed[0])


def test_the_checksum_of_a_file_of_several_pieces(monkeypatch):
    monkeypatch.setattr(_saved, "PIECE", 50)
    assert _saved.checksum_of(data := VERSION_1.read_bytes()) == resealed(data)[-4:]


@pytest.mark.skipif(os.name != "nt", reason="only Windows refuses")
def test_saving_over_a_mapped_file_on_windows_says_why_it_cannot(indexed, write):
    path = write(indexed[1].read_bytes())
    mapped = Lexicon.open(path)
    with pytest.raises(Error, match=r"in use, by another program or by a lexicon from Lexicon\.open"):
        Lexicon(["new"]).save(path)
    assert answers(mapped) == answers(Lexicon.load(path)) and list(path.parent.iterdir()) == [path]
    del mapped
    Lexicon(["new"]).save(path)
    assert list(Lexicon.load(path)) == ["new"]


@pytest.mark.filterwarnings("ignore")
@given(st.data(), st.randoms(use_true_random=True))
def test_a_forged_index_gives_an_error_or_an_answer(build, indexed, data, rng):
    """Each section gets memory of its own, so that the checked build sees any read outside it."""
    sections = {
        key: np.frombuffer(content, np.uint8).copy()
        for key, content in _saved.parse(indexed[1].read_bytes()).sections.items()
    }
    hurt = sections[data.draw(st.sampled_from(sorted(key for key in sections if len(sections[key]))))]
    for _ in range(data.draw(st.sampled_from([1, 20]))):
        part = hurt[rng.randrange(len(hurt)) :][: rng.choice([1, 4, 2000])]
        part[:] = rng.choice([0, 255, np.frombuffer(rng.randbytes(len(part)), np.uint8)])
    with pytest.MonkeyPatch.context() as patch, contextlib.suppress(Error):
        patch.setattr(_saved, "_sections", lambda _: {key: array.data for key, array in sections.items()})
        words = Lexicon.open(indexed[1])
        assert len(answers(words)[0]) == 18
        assert len((words | "dog") - "cat") <= len(words) + 1
        assert len(grid.prepare(lbfast.prepare(words.ranked_by(words)))) == len(words)
