"""Words, ranks and counts that live in Python objects."""

import gc
import sqlite3
import weakref
from collections import Counter

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import BOX, WORDS, run_python

import lbfast
from lbfast import Error, Lexicon
from lbfast.lexicon import indexes_of


def ranks_of(lexicon):
    return dict(zip(lexicon, lexicon.ranks.tolist()))


def test_words_with_no_rank_join_as_the_rarest():
    ranked, more = Lexicon(["cat", "emu"], [7, 3]), ["dog", "emu"]
    for union in (ranked | more, more | ranked, Lexicon(more) | ranked):
        assert ranks_of(union) == {"cat": 7, "dog": 8, "emu": 3}
    ranked = Lexicon(["cat"], [7])
    assert ranks_of(ranked | Lexicon(["dog"], [9]) | []) == {"cat": 7, "dog": 9}


def test_a_series_goes_by_word_if_its_index_has_them():
    series = pytest.importorskip("pandas").Series
    assert ranks_of(Lexicon(["cat", "dog"], series({"emu": 5, "dog": 1, "cat": 9}))) == {"cat": 9, "dog": 1}
    assert ranks_of(Lexicon(["cat", "dog"], series([1, 9], index=[1, 0]))) == {"cat": 1, "dog": 9}
    repeated = series([2, 8], index=["cat", "cat"])
    assert ranks_of(Lexicon(repeated.index, repeated)) == {"cat": 2}
    with pytest.raises(Error, match="no rank: 'dog'"):
        Lexicon(["cat", "dog"], series({"emu": 1, "cat": 9}))


def test_from_counts():
    counts = {"cat": 2, "dog": 90.0, "emu": 2, "auk": None}
    for form in (counts, iter(counts.items()), pytest.importorskip("pandas").Series(counts)):
        assert ranks_of(Lexicon.from_counts(form)) == {"dog": 1, "cat": 2, "emu": 2, "auk": 4}
    assert "café" in Lexicon.from_counts({"Café": 1}, fold_accents=True)
    for bad in (["at"], [("cat", "many")], [("cat", 1, 2)], {"cat": 10**999}):
        with pytest.raises(Error, match="pair each word with a number"):
            Lexicon.from_counts(bad)


@given(st.lists(st.none() | st.integers(-2, 9) | st.floats(-1e30, 1e30), min_size=1, max_size=40))
def test_a_rank_is_one_more_than_the_number_of_commoner_words(few):
    counts = few * 5
    known = [count for count in counts if count is not None]
    wanted = [1 + sum(count is None or other > count for other in known) for count in counts]
    lexicon = Lexicon.from_counts({"a" * size: count for size, count in enumerate(counts, 1)})
    assert lexicon.ranks.tolist() == (wanted if len(set(counts)) > 1 else [0] * len(counts))


def test_counts_are_not_lost_quietly():
    counts = Counter(cat=2, dog=90)
    for build in (Lexicon, Lexicon(["cat"]).__or__):
        assert ranks_of(build(counts)) == {"cat": 2, "dog": 1}
        with pytest.warns(UserWarning, match="could be counts or ranks"):
            assert ranks_of(build(dict(counts))) == {"cat": 0, "dog": 0}
    with pytest.raises(Error, match="from_counts"):
        Lexicon(counts.items())
    assert (
        Lexicon(counts.keys())
        == Lexicon(dict.fromkeys(counts, 1))
        == Lexicon(["cat", "dog", "emu"]) - {"emu": 1}
    )


@pytest.mark.parametrize("rows", [None, sqlite3.Row])
def test_a_cursor(rows):
    database = sqlite3.connect(":memory:")
    database.row_factory = rows
    query = "with t(word, rank) as (values ('cat', 3.0), (null, null), ('dog', 1)) select {} from t"
    words = Lexicon(database.execute(query.format("word")), database.execute(query.format("rank")))
    assert (ranks_of(words), words.skipped) == ({"cat": 3, "dog": 1}, {"null": 1})
    assert list(Lexicon.from_counts(database.execute(query.format("*")))) == ["cat", "dog"]
    database.close()


def test_arrow_and_pandas_nulls():
    arrow, pandas = pytest.importorskip("pyarrow"), pytest.importorskip("pandas")
    given = ["cat", None, "dog"]
    columns = (
        arrow.array(given),
        arrow.chunked_array([given]),
        pandas.array(given, "string"),
        pandas.Series(given),
    )
    for column in (*columns, list(columns[0]), ["cat", np.nan, "dog"]):
        words = Lexicon(column, arrow.array([3, None, 1.0]))
        assert (ranks_of(words), words.skipped) == ({"cat": 3, "dog": 1}, {"null": 1})


@pytest.mark.parametrize("rank", [1.5, np.nan, np.inf, None, -1.0])
def test_a_word_needs_a_whole_rank(rank):
    with pytest.raises(Error, match="a rank must be"):
        Lexicon(["cat"], [rank])


@pytest.mark.slow
def test_neither_pandas_nor_arrow_is_imported():
    run_python(
        "import sys, lbfast; lbfast.Lexicon.from_counts({'cat': 1, None: 2}); "
        "assert not {'pandas', 'pyarrow'} & set(sys.modules)"
    )


@pytest.mark.parametrize("step", [2, 50, 1000])
def test_a_lexicon_of_banned_words(step):
    every = lbfast.playable(BOX)
    banned = Lexicon(every[::step])
    for words in (Lexicon.default(), Lexicon(WORDS), Lexicon.default()):
        wanted = [word for word in lbfast.playable(BOX, words) if word not in banned]
        assert lbfast.playable(BOX, words, exclude=banned) == wanted


def test_a_ban_keeps_neither_lexicon_alive():
    words, banned = Lexicon(WORDS), Lexicon(["enclose"])
    assert "enclose" not in lbfast.playable(BOX, words, exclude=banned)
    kept = weakref.ref(indexes_of(words))
    del words
    gc.collect()
    assert kept() is None
