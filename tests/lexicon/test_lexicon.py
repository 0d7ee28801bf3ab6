import json
import pickle
import random
import unicodedata
from collections import Counter
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import KANA

from lbfast import Error, Lexicon
from lbfast.lexicon import spelling_for, store_of

SIXTY_FIVE = "abcdefghijklmnopqrstuvwxyzàáâãäåæ" + "".join(map(chr, range(ord("а"), ord("я") + 1)))
ENTRIES = st.lists(
    st.text("abAB", max_size=20)
    | st.text("aé\u0301ßẞΣσςİ𐐀 \n\r\0'-1\ud800")
    | st.text(KANA)
    | st.text("Ⱥ\u1100\u1161\u212a")
    | st.text(st.characters(exclude_characters="\u200c\u200d"), max_size=3),
    max_size=150,
)


def spelled(entry):
    word = unicodedata.normalize("NFC", entry.strip().lower().replace("i\u0307", "i")).replace("ς", "σ")
    return word if word and all(unicodedata.category(letter)[0] in "LM" for letter in word) else None


def assert_encoded(lexicon, words):
    counts = Counter("".join(words))
    assert list(lexicon.alphabet) == sorted(counts, key=lambda letter: (-counts[letter], letter))
    index = lexicon.alphabet.index
    assert lexicon.masks.tolist() == [sum({1 << min(index(letter), 63) for letter in word}) for word in words]
    assert lexicon.first.tolist() == [index(word[0]) for word in words]
    assert lexicon.last.tolist() == [index(word[-1]) for word in words]
    assert store_of(lexicon).lengths.tolist() == list(map(len, words))


@pytest.mark.filterwarnings("ignore:I was read as i")
@given(ENTRIES, st.randoms(use_true_random=True))
def test_against_a_dict(entries, rng):
    entries += [
        "abababababab" + "".join(rng.choices("ab", k=rng.randint(0, 9))) for _ in range(rng.choice([0, 200]))
    ]
    ranks, wanted = [rng.randint(0, 9) for _ in entries], {}
    for word, rank in zip(map(spelled, entries), ranks):
        if word:
            wanted[word] = min(rank, wanted.get(word, rank))
    words, lexicon = sorted(wanted), Lexicon(entries, ranks)
    assert list(lexicon) == words and lexicon.ranks.tolist() == [wanted[word] for word in words]
    assert len(lexicon) + sum(lexicon.skipped.values()) == sum(bool(entry.strip()) for entry in entries)
    assert all(word in lexicon and (word + "q" in lexicon) == (word + "q" in wanted) for word in words)

    assert_encoded(lexicon, words)
    assert pickle.loads(pickle.dumps(lexicon)) == lexicon


@given(
    st.sampled_from(["ab", "abé", "aяω", "яюa" + KANA[0], SIXTY_FIVE[1:], SIXTY_FIVE]),
    st.integers(),
    st.booleans(),
)
def test_words_of_every_size(letters, seed, is_sorted):
    rng, stem = random.Random(seed), letters[0] * 14  # so that many differ only after 16 bytes
    words = [stem * (nth % 2) + "".join(rng.choices(letters, k=rng.randint(1, 32))) for nth in range(90)]
    lexicon = Lexicon(sorted(words) if is_sorted else words)
    assert list(lexicon) == sorted(set(words))
    assert_encoded(lexicon, list(lexicon))


@given(st.lists(st.text("ab", min_size=1, max_size=3), max_size=4), st.integers(0, 17))
def test_a_list_that_is_almost_in_order(endings, shared):
    words = ["a" * shared + ending for ending in endings]
    assert list(Lexicon(words)) == sorted(set(words))


@given(*[st.dictionaries(st.text("abé", min_size=1, max_size=3), st.integers(0, 5))] * 2)
def test_union_and_difference(a, b):
    ranked = [side for side in (a, b) if any(side.values())]
    last = 1 + max((rank for side in ranked for rank in side.values()), default=-1)
    both = {word: min(side.get(word, last) for side in [{}, *ranked]) for word in a | b}
    assert Lexicon(a, a) | Lexicon(b, b) == Lexicon(both, both)
    assert Lexicon(a, a) - list(b) == Lexicon(a.keys() - b.keys(), a)


def test_a_bare_string_is_one_word():
    assert list((Lexicon(["cat", "a"]) | "dog") - "CAT") == ["a", "dog"]


def test_folding_accents():
    words = ["Año", "cafe\u0301", "łódź", "straße", "हिंदी", "が"]
    assert list(Lexicon(words, fold_accents=True)) == ["ano", "cafe", "lodz", "straße", "हिंदी", "が"]
    assert list(Lexicon(words[:2], fold_accents="Ñ")) == ["año", "cafe"]


def test_more_letters_than_a_byte_holds():
    words = [chr(0x4E00 + nth) for nth in range(300)]
    lexicon = Lexicon(words)
    assert [lexicon.alphabet[letter] for letter in lexicon.first] == words


@pytest.mark.parametrize("array", ["masks", "first", "last", "ranks"])
def test_arrays_are_read_only(array):
    with pytest.raises(ValueError, match="read-only"):
        getattr(Lexicon(["cat"]), array)[0] = 1


@pytest.mark.parametrize(
    ("args", "cause"),
    [
        (["words.txt"], r"Lexicon.load\('words.txt'\)"),
        ([[b"cat"]], "must be a string"),
        ([3], "iterable"),
        ([["a" * 1001]], "limit of 1,000 letters"),
        ([["a", "b"], [1]], "2 words but 1 rank"),
        ([["a"], [-1]], "at least 0"),
        ([["a"], [0.5]], "whole number"),
        ([["a"], {"b": 1}], "no rank"),
    ],
)
def test_bad_arguments(args, cause):
    with pytest.raises(Error, match=cause):
        Lexicon(*args)


def test_bundled_english():
    english = Lexicon.default()
    assert 245_000 < len(english) < 248_000 and len(english.alphabet) == 26
    assert (english.rank("house"), english.ranks.max()) == (10, 80)
    assert "cafe" in english and "london" not in english


@pytest.mark.parametrize("arrange", [list, sorted])
def test_a_list_large_enough_for_every_thread(arrange):
    rng = random.Random(0)
    entries = arrange(
        rng.choice(["", "niedoł"]) + "".join(rng.choices("abŻółE", k=rng.randint(1, 9)))
        for _ in range(250_000)
    )
    ranks, wanted = [rng.randrange(99) for _ in entries], {}
    for entry, rank in zip(entries, ranks):
        wanted[entry.lower()] = min(rank, wanted.get(entry.lower(), rank))
    lexicon = Lexicon(entries, ranks)
    assert list(zip(lexicon, lexicon.ranks.tolist())) == sorted(wanted.items())
    bits = {letter: 1 << number for number, letter in enumerate(lexicon.alphabet)}
    assert lexicon.masks[::97].tolist() == [sum(map(bits.get, set(word))) for word in sorted(wanted)[::97]]


@given(*[st.dictionaries(st.text("abé", min_size=1, max_size=4), st.integers(0, 5))] * 2)
def test_ranked_by(a, b):
    last = max(b.values(), default=0) + 1
    assert Lexicon(a, a).ranked_by(Lexicon(b, b)) == Lexicon(a, {word: b.get(word, last) for word in a})


def test_letters_of_other_languages():
    assert list(Lexicon(["İnci", "KİTAP", "کتاب\u200cها"])) == ["inci", "kitap", "کتابها"]
    folded = Lexicon(["cœur", "tĳd", "ﬁne", "שָׁלוֹם", "كَتَبَ"], fold_accents=True)
    assert list(folded) == ["coeur", "fine", "tijd", "שלום", "كتب"]
    respell = {"ß": "ss", "I": "ı", "ם": "מ", "ij": "y"}
    assert set(Lexicon(["Fuß", "GROẞ", "IŞIK", "שלום", "tijd"], respell=respell)) == {
        "fuss",
        "gross",
        "ışık",
        "שלומ",
        "tyd",
    }


def test_a_lexicon_spells_typed_words_as_it_spelled_its_own(tmp_path):
    words = Lexicon(["canción", "año", "Fuß"], fold_accents="ñ", respell={"ß": "ss"})
    words.save(tmp_path / "saved")
    for one in (
        words,
        Lexicon.load(tmp_path / "saved"),
        Lexicon.open(tmp_path / "saved"),
        pickle.loads(pickle.dumps(words)),
    ):
        assert "canción" in one and "FUß" in one and "ano" not in one
        assert (
            list((one | Lexicon(["café"])) - "canción" - ["fuß"]) == ["año", "cafe"]
            and "café" in one | "cafe"
        )


def test_likely_mistakes():
    class Frame(list):
        columns, shape = ["word"], (1, 1)

    with pytest.raises(Error, match="is a table"):
        Lexicon(Frame(["word"]))
    for combine in (Lexicon.__or__, Lexicon.__sub__):
        with pytest.raises(Error, match=r"'more\.txt' is a file"):
            combine(Lexicon(["cat"]), "more.txt")
    with pytest.raises(Error, match="respell must"):
        Lexicon([], respell={"a": "\n"})


def test_skipped_can_be_pickled():
    assert pickle.loads(pickle.dumps(Lexicon(["a", "1"]).skipped)) == {"not all letters": 1}


@given(
    st.dictionaries(st.text("abé", min_size=1, max_size=3), st.integers(0, 5)),
    st.sets(st.text("abé", max_size=3)),
)
def test_the_words_of_both(ranks, others):
    both = {word: rank for word, rank in ranks.items() if word in others}
    assert Lexicon(ranks, ranks) & others == others & Lexicon(ranks, ranks) == Lexicon(both, both)


def test_the_spellings_that_the_pages_are_held_to():
    for case in json.loads((Path(__file__).parents[1] / "data/spellings.json").read_text("utf-8")):
        spelling = spelling_for(case["spelling"].get("foldAccents", False), case["spelling"].get("respell"))
        assert spelling(case["typed"]) == case["spelled"]
