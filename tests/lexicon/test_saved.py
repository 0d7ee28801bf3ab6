import contextlib
import os
import pickle
import zlib
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import lbfast
from lbfast import Error, Lexicon, grid
from lbfast.lexicon import _saved

VERSION_1 = Path(__file__).with_name("data") / "version-1.lex"
CONTENT = {"año": 7, "enclose": 2, "pilgrimage": 4_000_000_000, "ねこ": 0}


def resealed(data):
    return bytes(data[:-4]) + zlib.crc32(data[:-4]).to_bytes(4, "little")


def assert_whole(lexicon):
    assert lexicon == Lexicon(CONTENT, CONTENT) and lexicon.skipped == {"not all letters": 1}
    assert lexicon.masks.tolist() == Lexicon(CONTENT).masks.tolist()
    assert lbfast.solve("ico mre gns apl", lexicon) == ("pilgrimage", "enclose")


def test_a_version_1_file_opens_whole():
    assert_whole(Lexicon.load(VERSION_1))


def test_derived_arrays_of_another_version_are_rebuilt(monkeypatch):
    monkeypatch.setattr(_saved, "DERIVED_VERSION", 99)
    monkeypatch.delattr(_saved, "_with_derived")
    assert_whole(Lexicon.load(VERSION_1))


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


def test_every_cut_and_every_changed_byte_is_noticed(write):
    good = VERSION_1.read_bytes()
    for at in range(len(good)):
        for bad in (good[:at], good[:at] + bytes([good[at] ^ 1 << at % 8]) + good[at + 1 :]):
            with pytest.raises(Error):
                Lexicon.load(write(bad))


def test_a_later_format_asks_for_a_newer_release(write):
    data = bytearray(VERSION_1.read_bytes())
    data[8] = 2
    with pytest.raises(Error, match="version 2, which needs a newer lbfast"):
        Lexicon.load(write(resealed(data)))


@settings(max_examples=600)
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
