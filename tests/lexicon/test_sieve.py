"""A question about words that are not yet a Lexicon has the answers that it would have through one."""

import unicodedata
import warnings

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import lbfast
from lbfast import Lexicon, grid
from lbfast.boxed import need_of
from lbfast.lexicon import as_lexicon, common_rank, loaded, spelling_for, stated_reading
from lbfast.lexicon.text import LetterTable, _lines

BOXES = ["ét ab cd", "ая бв ё", "σα βε ή", "ıi ab s", "한글 ab", "ßs ae"]
ODD = [*"ÉABeZzЯяЕΣςΉİIẞﬁ𐐀-' *\t1", "e\u0301", "\u0301", "\u0307", "\u0308", "\u200d", "\u1112\u1161\u11ab"]


@st.composite
def boxes_and_entries(draw):
    box = draw(st.sampled_from(BOXES))
    own = st.sampled_from(box.replace(" ", ""))
    entry = st.lists(st.one_of(own, own, own, own, st.sampled_from(ODD)), min_size=1, max_size=6).map("".join)
    forms = st.sampled_from([str, str, str.upper, lambda word: unicodedata.normalize("NFD", word)])
    return box, draw(st.lists(st.builds(lambda word, form: form(word), entry, forms), max_size=40))


def outcome(job):
    """What it returns or raises, and its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        try:
            result = job()
        except lbfast.Error as error:
            result = str(error)
    return result, {str(warning.message) for warning in caught}


def answers(box, words):
    short = {"min_length": 2}
    board = box.replace(" ", "")[:4]
    return (
        lbfast.playable(box, words, **short),
        len(lbfast.solve(box, words, **short) or ()),
        lbfast.solve(box, words, prefer="common", **short),
        lbfast.count(box, words, max_words=3, **short),
        lbfast.check(box, ["zaz", "abz"], words),
        [dict(grid.solve([board[:2], board[2:]], words, swaps=swaps)) for swaps in (0, 1)],
    )


@given(boxes_and_entries())
@example(("ая бв ё", ["ё", "ааİ", "zz", "zb"]))
def test_a_list_gives_what_its_lexicon_does(case):
    box, entries = case
    assert outcome(lambda: answers(box, entries)) == outcome(lambda: answers(box, Lexicon(entries)))


@given(boxes_and_entries(), st.sampled_from(["\n", "\r\n", "\r"]), st.booleans())
@example(("ая бв ё", ["ё*"]), "\n", False)
def test_a_file_gives_what_its_lexicon_does(build, write, case, ending, has_counts):
    box, entries = case
    lines = ["word,count", *(f"{e},{n * 7 % 11}" for n, e in enumerate(entries))] if has_counts else entries
    path = write(ending.join(lines))
    assert outcome(lambda: answers(box, path)) == outcome(lambda: answers(box, Lexicon.load(path)))


@pytest.mark.filterwarnings("ignore:no word has")
@given(
    boxes_and_entries(),
    st.sampled_from([False, True, "é"]),
    st.sampled_from([None, {"ß": "ss"}, {"z": "a"}, {"zz": "b", "я": ""}, {"-": ""}, {"I": "ı"}]),
)
def test_no_spelling_makes_it_keep_too_little(build, write, case, fold_accents, respell):
    box, entries = case
    path, stated = write("\n".join(["ab", *entries])), stated_reading("utf-8", "plain", None, None, None)
    whole, sifted = (
        loaded(path, stated, spelling_for(fold_accents, respell), False, need)
        for need in (None, need_of(lbfast.Box(box)))
    )
    assert lbfast.playable(box, sifted, min_length=1) == lbfast.playable(box, whole, min_length=1)
    assert sifted.skipped.get("not all letters") == whole.skipped.get("not all letters")


def test_it_builds_only_the_words_that_fit(write, configure):
    words, need = ["acb", "abc", "zebra", "CAD", "да", "mule", "horse", "pony"], need_of(lbfast.Box("ab cd"))
    for source in (words, iter(words), write("\n".join(words))):
        assert list(as_lexicon(source, need)) == ["acb", "cad"]
    configure(["sieve"])
    assert len(as_lexicon(words, need)) == len(words)


def test_the_same_words_count_as_common(write):
    words = list(Lexicon.default())[::3]
    path = write("word,count\n" + "".join(f"{word},{n * 7919 % 50021}\n" for n, word in enumerate(words)))
    need = need_of(lbfast.Box("ico mre gns apl"))._replace(commonest=60_000)
    sifted = as_lexicon(path, need)
    assert len(sifted) < len(words)
    assert common_rank(sifted) == common_rank(Lexicon.load(path))


LINES = st.lists(st.text("abZéЖ한𐐀 -", max_size=30), max_size=20)


def judge(character):
    return (
        None
        if not character.isalpha()
        else "?"
        if character in "aé한"
        else character.lower()
        if character.isascii()
        else character
    )


@pytest.mark.parametrize("part", [16, 1 << 20])
@given(LINES, st.sampled_from(["\n", "\r\n"]))
def test_sifting_agrees_with_plain_python(build, monkeypatch, part, lines, ending):
    monkeypatch.setattr(_lines, "PART", part)
    text, numbers, dropped = _lines.sift_lines(LetterTable(judge), ending.join(lines).encode())
    needed = {n for n, line in enumerate(lines) if line and not (line.isalpha() and line.strip("aé한"))}
    long = {n for n, line in enumerate(lines) if len(line.encode()) >= 64}  # which it may keep
    assert needed <= set(numbers.tolist()) <= needed | long
    assert text.decode() == "".join(lines[n] + "\n" for n in numbers)
    assert dropped + len(numbers) == sum(map(bool, lines))


@given(LINES, st.sampled_from(["\n", "\r\n"]))
def test_spelling_agrees_with_plain_python(build, lines, ending):
    out = _lines.spell_lines(spelling_for().table, ending.join(lines).encode())
    assert out.numbers.tolist() == [n for n, line in enumerate(lines) if line]
    for begin, size, number, kind in zip(out.begin, out.size, out.numbers, out.kind):
        entry = lines[number].strip()
        assert bool(kind) == (bool(entry) and not entry.isalpha())
        assert kind or np.asarray(out.text[begin : begin + size]).tobytes().decode() == entry.lower()
