import bz2
import contextlib
import gzip
import json
import lzma
import random
import unicodedata
import warnings

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from samples import WORDS

from lbfast import Error, Lexicon
from lbfast.lexicon import FORMATS, _lexicon, reading_of

LIST = [*WORDS, "año", "café", "word"]


def lines(form, end="\n"):
    return "".join(form.format(w=w, W=w.upper(), n=9000 - 7 * i, i=i + 1) + end for i, w in enumerate(LIST))


PLAIN = lines("{w}")
UNRANKED = {
    "crlf": lines("{W}", "\r\n"),
    "cr": lines("{w}", "\r"),
    "padded": lines(" {w}\xa0\t", "\n\n"),
    "bom": "\ufeff" + PLAIN + "\ufeffsail\n\x1a",
    "nfd": unicodedata.normalize("NFD", PLAIN),
    "utf16": PLAIN.encode("utf-16"),
    "utf16-bare": PLAIN.encode("utf-16-be"),
    "utf32": PLAIN.encode("utf-32"),
    "gzip": gzip.compress(PLAIN.encode("utf-16")),
    "xz": lzma.compress(PLAIN.encode()),
    "bzip2": bz2.compress(PLAIN.encode()),
    "javascript": f"// mine\nconst words = {json.dumps(LIST, indent=2)};\nexport default words;\n",
    "indented-tags": lines("\t{w}\tNoun"),
    "comments": "# mine\n// all mine\n" + lines("{w}  # a note") + "# the end",
    "marks": "".join(word + "%*+&#^=!"[nth % 8] * (nth % 3) + "\n" for nth, word in enumerate(LIST))
    + "e.g.\nex-",
    "line-separators": lines("{w}", "\u2028"),
    "two-line-cells.tsv": "word\tdefinition\r\n" + lines('{w}\t"a pet\nsmall"', "\r\n"),
    "hash-in-cell.csv": "word,definition\n" + lines('{w},"a pet\n# see also"'),
    "stray-quotes": lines('{W}\t"a meaning'),
    "separator-in-json": json.dumps(
        [{"word": w, "definition": "a\u2028b"} for w in LIST], ensure_ascii=False
    ),
    "long-title": "Club Word List, 2019 edition\n\n" + lines("{W}"),
    "heading.csv": "word\n" + lines('"{w}",'),
    "tabs": "Club list (2019)\n\n" + lines("{W}\ta meaning, in brief [n -S]"),
    "defined": "Club list of words\n" + lines('{W} a "meaning in brief'),
    "colons": lines("{w}: a meaning"),
    "pronounced": lines("{w}\t/{w}/"),
    "bullets": "# Mine\n\n" + lines("- {w}"),
    "tags": lines("{w},noun"),
    "second-column.csv": "id,Word,length\n" + lines("{i},{w},{n}"),
    "multiline.csv": "word,definition\n" + lines('{w},"a meaning,\nover two lines"'),
    "one-score": lines("{W};50"),
    "one-line": " ".join(LIST),
    "rows": "\n".join(", ".join(LIST[at : at + 5]) for at in range(0, len(LIST), 5)),
    "sorted-rows": "\n".join(" ".join(sorted(LIST)[at : at + 2]) for at in range(0, len(LIST), 2)),
    "python": f"WORDS = {LIST}",
    "array": json.dumps(LIST, indent=1),
    "wrapped": json.dumps({"name": "mine", "words": LIST}),
    "keys": json.dumps(dict.fromkeys(LIST, "a meaning")),
    "glosses": json.dumps([[w, "a meaning" if w == "año" else "meaning"] for w in LIST]),
    "the-game": json.dumps({"sides": ["ICO", "MRE"], "yesterdaysSolution": ["OTHER"], "dictionary": LIST}),
    "repeated-keys": json.dumps({"a": LIST[:5], "b": LIST[5:]}).replace('"b"', '"a"'),
    "term.csv": "term\n" + PLAIN,
    "lengths": "".join(f"{word},{len(word)}\n" for word in LIST),
    "nested-groups": json.dumps({"en": {"all": LIST}}),
    "keyed-by-row": json.dumps({nth: {"word": w, "type": "noun"} for nth, w in enumerate(LIST)}),
    "one-column-by-row": json.dumps({"word": dict(enumerate(LIST))}),
    "bands": json.dumps({"1000": dict.fromkeys(LIST[:9], ()), "2000": dict.fromkeys(LIST[9:], ())}),
    "topics": json.dumps({"one": dict.fromkeys(LIST[:9], "a b"), "two": dict.fromkeys(LIST[9:], "a b")}),
    "quoted": lines('"{w}"', "\r\n"),
    "numbered-alphabet": "".join(f"{nth},{word}\n" for nth, word in enumerate(sorted(LIST), 500)),
    "by-letter": json.dumps({w[0]: [other for other in LIST if other[0] == w[0]] for w in LIST}),
}
RANKED = {
    "after": lines("{w}\t{n}"),
    "before": lines("   {n} {W}"),
    "scores": lines("{W};{n}"),
    "header": "Frequency list\n\nword,count\n" + lines("{w},{n}"),
    "unknown-header": "Wort;Anzahl\n" + lines("{w};{n}"),
    "unknown-names-of-two-numbers": "rang;wort;anzahl\n" + lines("{i};{w};{n}"),
    "wide-header": "word,count," + ",".join(f"c{n}" for n in range(30)) + "\n" + lines("{w},{n}" + ",-" * 30),
    "rank-column": "rank,word\n" + lines("{i},{w}"),
    "rank-and-count": "Rank,Word,Frequency\n" + lines("{i},{w},{i}7"),
    "marked-table": lines("\t{w}*\tNoun\t{n}"),
    "commented-header": "#word\tlength\tcount\n" + lines("{w}\t{i}\t{n}"),
    "separator-note": "sep=;\n" + lines("{w};{n}"),
    "ranks-by-word": json.dumps({w: i for i, w in enumerate(LIST, 1)}),
    "numbered": lines("{i}. {w}"),
    "numbered-counts": lines("{i}\t{w}\t{n}"),
    "ids-with-gaps": lines("{i}0\t{w}\t{n}") + '999\t"\t1\n',
    "exponents": lines("{w} {n}e-09"),
    "joined-files": "word,count\n" + lines("{w},{n}").replace("\nsail", "\nword,count\nsail"),
    "thousands": lines('{w},"{n:,}"'),
    "decimals": lines("{w};0,{n}"),
    "object": json.dumps({w: 9000 - i for i, w in enumerate(LIST)}),
    "numbers-as-text": json.dumps({w: str(9000 - i) for i, w in enumerate(LIST)}),
    "fenced": "```csv\n" + lines("{w},{n}") + "```\n",
    "two-row-header": "details,figures\nword,count\n" + lines("{w},{n}"),
    "total-row": lines("{w},{n}") + f"Total,{sum(9000 - 7 * i for i in range(len(LIST)))}",
    "pairs": json.dumps([[w, 9000 - i] for i, w in enumerate(LIST)]),
    "row-numbers": "n,word,freq\n" + lines("{i},{w},{n}"),
    "only-row-numbers": "N,word\n" + lines("{i},{w}"),
    "counts-named-n": "word,n\n" + lines("{w},{n}"),
    "shuffled-ranks": "".join(sorted(lines("{w}\t{i}").splitlines(True))),
    "unquoted-thousands": "word,count,pos\n" + lines("{w},{n:,},000,noun"),
    "commas-in-a-note": "word,count,note\n" + lines("{w},{n},a pet, or 2, small"),
    "all-quoted": '"id","word","count"\n' + lines('"a ""b"",c","{w}","{n}"'),
    "columns-by-row": json.dumps(
        {"word": dict(enumerate(LIST)), "count": {n: 900 - 7 * n for n in range(22)}}
    ),
    "json-lines": lines('{{"count": {n}, "word": "{w}"}}'),
}


@pytest.mark.parametrize("name", UNRANKED)
def test_lists(write, name):
    assert Lexicon.load(write(UNRANKED[name], name)) == Lexicon(LIST)


@pytest.mark.parametrize("name", RANKED)
def test_numbers_become_ranks(write, name):
    lexicon = Lexicon.load(write(RANKED[name], name))
    assert dict(zip(lexicon, lexicon.ranks.tolist())) == {word: nth for nth, word in enumerate(LIST, 1)}


def test_ties_gaps_and_grouped_thousands(write):
    lexicon = Lexicon.load(write("a;987\nb;1.234\nc;987\nd;\ne;5\n"))
    assert lexicon.ranks.tolist() == [2, 1, 2, 5, 4]
    assert Lexicon.load(write('{"a": NaN, "b": 1, "c": 9}')).ranks.tolist() == [3, 2, 1]


def test_a_first_row_with_a_bad_count_is_not_taken_for_a_header(write):
    rest = "cat,20\ndog,90\nemu,5\n"
    for start in ("word,count\nauk,#DIV/0!\n", "auk,#REF!\n"):
        assert ranks_in(write(start + rest)) == {"dog": 1, "cat": 2, "emu": 3, "auk": 4}
    assert ranks_in(write("word,count\nauk,inf\n" + rest))["auk"] == 1
    with pytest.raises(Error, match="'auk' has 'about 90' where a number should be"):
        Lexicon.load(write("word,count\nauk,about 90\n" + rest))


def test_what_was_skipped_is_counted(write):
    path = write("# mine\ncat\nCat\ndon't\nx-ray\n\nParis\n")
    assert Lexicon.load(path).skipped == {"comment": 1, "not all letters": 2, "duplicate": 1}
    lexicon = Lexicon.load(path, drop_proper_nouns=True)
    assert list(lexicon) == ["cat"] and lexicon.skipped["proper noun"] == 2


def test_guesses_come_with_a_warning(write):
    with pytest.warns(UserWarning, match="not UTF-8.*cp1252"):
        assert Lexicon.load(write(PLAIN.encode("cp1252"))) == Lexicon(LIST)
    with pytest.warns(UserWarning, match="inflected words are missing"):
        assert Lexicon.load(write("22\n" + lines("{w}/MS po:noun"))) == Lexicon(LIST)
    with pytest.warns(UserWarning, match="only one word of each line"):
        assert Lexicon.load(write(lines("{w} a meaning in brief"))) == Lexicon(LIST)
    with pytest.warns(UserWarning, match="all in capitals"):
        assert list(Lexicon.load(write("CAT\nROME"), drop_proper_nouns=True)) == ["cat", "rome"]


@pytest.mark.parametrize(
    ("words", "encoding"),
    [
        ("żółty źdźbło łąka część świat książka", "iso-8859-2"),
        ("řeka člověk příliš žluťoučký kůň ještě", "cp1250"),
        ("вода дом река камень свеча окно", "cp1251"),
        ("año café straße", "cp1252"),
        ("ţară pădure şcoală înţelege câine băiat mâncare", "cp1250"),
    ],
)
def test_code_pages_are_guessed_with_a_warning(write, words, encoding):
    path = write(words.replace(" ", "\n").encode(encoding))
    with pytest.warns(UserWarning, match="not UTF-8.*encoding="):
        assert Lexicon.load(path) == Lexicon(words.split())
    assert Lexicon.load(path, encoding=encoding) == Lexicon(words.split())


@pytest.mark.parametrize("start", ["BMW", "MZEE", "OTTO"])
def test_a_word_is_not_taken_for_the_start_of_a_binary_file(write, start):
    assert list(Lexicon.load(write(f"{start}\n"))) == [start.lower()]


DOUBTS = {
    "line 23, 'ice cream'.*format": (PLAIN + "ice cream\nhot dog\n" * 5, LIST),
    "line 2, 'baked, bakes'.*format": ("bake\n  baked, bakes\ncalm\ndusk\n", ["bake", "calm", "dusk"]),
    "line 1, 'Aachen', was left out as a title.*skip_lines=1": ("Aachen\n\n" + PLAIN, LIST),
    "line 1, 'Words', was left out": ("Words\n" + PLAIN, LIST),
    "no ranks; columns='count,word' or columns='rank,word'": (
        "11111\tacorn\n11112\tbadger\n11121\tcat\n",
        ["acorn", "badger", "cat"],
    ),
    "never falls": ("dog,1\ncat,2\nemu,2\nauk,4\n", ["dog", "cat", "emu", "auk"]),
    "column 2 or column 3 could be the counts": ("dog,7,1\ncat,2,9\nemu,5,3\n", ["dog", "cat", "emu"]),
    "'café', 'about 900'. was left out as a header.*format='csv'": (
        "\ncafé,about 900\ndog,8\nemu,5\n",
        ["dog", "emu"],
    ),
    "'Rome', '900 or so'. was left out": ("Rome,900 or so\ndog,8\nemu,5\n", ["dog", "emu"]),
    "'café', 'many'. was left out": ('[["café", "many"], ["dog", 8], ["emu", 5]]', ["dog", "emu"]),
    "column 2 holds words too": ('{"cat": ["feline"], "dog": ["hound"]}', ["cat", "dog"]),
    "words too, as 'hen'": ('[["cat", "x-ray", "hen"], ["dog", "emu"]]', ["cat", "dog"]),
    "words too, as 'red'": ('{"words": ["cat", "dog"], "hues": ["red", "tan", "ecru"]}', ["cat", "dog"]),
    "more words in its values.*such as 'en'": (
        '{"en": ["a", "the"], "fr": ["a", "les"], "es": ["los"], "it": ["che", "gli"]}',
        ["a", "the", "les", "los", "che", "gli"],
    ),
    "line 2, 'ice age'": (
        "ice\nice age\nice cap\nice cream\nsea\nsea bed\nsea dog\nsea lion\n",
        ["ice", "sea"],
    ),
    "1 row left out, such as line 3, 'sail'": ("9,cat\n4,dog\nsail\n7,emu\n", ["cat", "dog", "emu"]),
    "too many cells.*line 1, 'the,1,250'": (
        "the,1,250\ncat,90\ndog,7\nemu,40\n",
        ["the", "cat", "dog", "emu"],
    ),
    "too many cells.*line 3, 'cat,9,5'": ("word,count\nthe,20\ncat,9,5\n", ["the", "cat"]),
    "column 2.*starting 'go', 'see'": (
        '[{"present": "go", "past": "went"}, {"present": "see", "past": "saw"}]',
        ["go", "see"],
    ),
    "column 2.*starting 'dog', 'cat', 'hen'": (
        "dog,perro,chien\ncat,gato,chat\nhen,gallina,poule",
        ["cat", "dog", "hen"],
    ),
    "a program with 2 lists": ("const pets = ['cat'];\nconst hues = ['red'];\n", ["cat", "red"]),
    "3 entries are not words": ("count\n120\n90\n75\n", ["count"]),
    "'bare', 'gloss'. was left out": ("bare\tgloss\nдом\ta house\nкот\ta tom cat\n", ["дом", "кот"]),
    "'bare', was left out as a heading": ("bare\nдом\nкот\n", ["дом", "кот"]),
    "'term', was left out as a heading": ("term\nacorn\nbadger\ncat\n", ["acorn", "badger", "cat"]),
    "'form', could be a heading": ("form\ncat\nacorn\n", ["acorn", "cat", "form"]),
    "such as 'gos gossa'": ("casa=nom: F;\ngos gossa=nom: MF;\nllum=nom: F;\n", ["casa", "llum"]),
    "line 20001, 'cat.tdog'": (PLAIN * 909 + "sail\nsail\ncat\tdog\n" * 1, [*LIST, "cat"]),
    "column 2 holds words": ("ёж(|а|и)\nёлк(а|и|у)\nмёд\n", ["мёд"]),
    "respell": ("KİTAP\nISI\n", ["kitap", "isi"]),
}


@pytest.mark.parametrize("warning", DOUBTS)
def test_what_is_not_evident_is_said(write, warning):
    text, words = DOUBTS[warning]
    with pytest.warns(UserWarning, match=warning):
        assert list(Lexicon.load(write(text))) == sorted(words)


def ranks_in(path, **options):
    lexicon = Lexicon.load(path, **options)
    return dict(zip(lexicon, lexicon.ranks.tolist()))


def test_the_user_can_say(write):
    path = write("1\tdog\t90\n2\tcat\t70\n7\temu\t80\n")
    assert ranks_in(path, columns="count,word") == {"dog": 3, "cat": 2, "emu": 1}
    assert ranks_in(path, columns=["_", "word", "rank"]) == {"dog": 90, "cat": 70, "emu": 80}
    assert ranks_in(path, columns="_,word") == {"dog": 0, "cat": 0, "emu": 0}
    for ordered in (path, write("# mine\ndog\n\ncat\nemu", "a"), write('["dog", "cat", "emu"]', "b")):
        assert ranks_in(ordered, format="ordered") == {"dog": 1, "cat": 2, "emu": 3}
    assert list(Lexicon.load(write("Aachen\n\nbe\nice cream\n"), format="plain")) == ["aachen", "be"]
    for columns, cause in (("word,word", "one 'word'"), ("_,_,_,word", "names 4 columns")):
        with pytest.raises(Error, match=cause):
            Lexicon.load(write("a,1\nb,2\n"), columns=columns)


def test_a_header_of_unknown_names_is_evident_from_its_case_or_from_the_format(write):
    assert ranks_in(write("Wort;Anzahl\nhund;9\nemu;2\n")) == {"hund": 1, "emu": 2}
    assert ranks_in(write("wort;anzahl\nhund;9\nemu;2\n"), format="csv") == {"hund": 1, "emu": 2}


def test_the_word_s_own_count_is_preferred_to_its_lemma_s(write):
    text = "word,lemma,freq_lemma,freq\ncats,cat,90,2\ndog,dog,40,30\nemus,emu,50,7\n"
    assert ranks_in(write(text)) == {"dog": 1, "emus": 2, "cats": 3}


@pytest.mark.parametrize(
    "text",
    [
        "word,rarity\nhouse,20\nthe,3\nwhelk,700\n",
        "word,letter_count\nhouse,5\nthe,3\nwhelk,5\n",
        "house,1.00,388,5.7\nthe,1.00,431,7.4\nwhelk,1.00,412,2.9\n",
        "word,frequency class\nhouse,12\nthe,0\nwhelk,15\n",
        "the 3\nhouse 20\nwhelk 700\n",
        '{"the": 3, "house": 20, "whelk": 700}',
    ],
)
def test_a_number_that_may_be_no_count_gives_no_ranks(write, text):
    with pytest.warns(UserWarning, match="no ranks; columns=.* would use it"):
        assert ranks_in(write(text)) == {"house": 0, "the": 0, "whelk": 0}


def test_a_turkish_list_in_capitals(write):
    words = [f"{a}{b}{c}" for a in "kst" for b in "ıi" for c in "lmnrszk"]
    capitals = [word.replace("i", "İ").upper() for word in words]
    assert Lexicon.load(write("\n".join(capitals))) == Lexicon(capitals) == Lexicon(words)


def test_numbered_rows_are_ranks(write):
    assert ranks_in(write("dog,1\ncat,2\nemu,3\n")) == {"dog": 1, "cat": 2, "emu": 3}


def test_ranks_that_are_named_as_counts(write):
    with pytest.warns(UserWarning, match="named as counts, but its numbers are those of ranks"):
        assert ranks_in(write("word,frequency\n" + lines("{w},{i}")))[LIST[0]] == 1


def test_a_few_turkish_words_get_the_warning_in_python_too():
    with pytest.warns(UserWarning, match="for Turkish"):
        assert list(Lexicon(["KILIK", "İLİK"])) == ["ilik", "kilik"]


def test_the_highest_rank_leaves_the_others_alone(write):
    assert ranks_in(write("word,rank\ncat,7\ndog,4294967295\n")) == {"cat": 7, "dog": 4294967295}


def test_phrases_at_the_top_of_a_crossword_list_are_no_titles(write):
    lexicon = Lexicon.load(write("A BIT MUCH;50\nA CAPPELLA;45\n" + lines("{W};{n}")))
    assert list(lexicon) == sorted(LIST) and lexicon.skipped == {"not all letters": 2}


def quiet_reading(path):
    """Each word's rank, or None if the file is refused or gets a warning."""
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        try:
            return ranks_in(path)
        except (Error, UserWarning):
            return None


@st.composite
def odd_files(draw):
    """Tables of all kinds, with stray lines, and now and then as JSON or in another encoding."""
    words, numbers = (
        st.sampled_from([*LIST, "Rome", "x-ray", "ice cream", "cat*"]),
        st.integers(0, 12).map(str),
    )
    kinds = [words, words, numbers, numbers | st.just(""), st.sampled_from(["noun", "a pet, small"])]
    columns = draw(st.lists(st.sampled_from(kinds), min_size=1, max_size=3))
    names = st.sampled_from(["word", "count", "rank", "Term", "rarity", "gloss", "id"])
    rows = draw(st.lists(st.tuples(*[names] * len(columns)), max_size=1))
    rows += draw(st.lists(st.tuples(*columns), min_size=1, max_size=8))
    if not (separator := draw(st.sampled_from([",", ";", "\t", " ", "|", "=", ""]))):
        shapes = [rows, [dict(zip(rows[0], row)) for row in rows], {row[0]: row[-1] for row in rows}]
        return json.dumps(draw(st.sampled_from([*shapes, dict(zip(rows[0], zip(*rows)))]))).encode()
    lines = [separator.join(row) for row in rows]
    strays = st.sampled_from(["", "# a note", "My List", "sep=;", "#word,count", "3", "cat/AB", "---"])
    for stray in draw(st.lists(strays, max_size=3)):
        lines.insert(draw(st.sampled_from([0, 0, 1, len(lines)])), stray)
    return "\r\n".join(lines).encode(draw(st.sampled_from(["utf-8", "utf-8", "utf-16", "cp1252"])))


def assert_can_be_stated(path, **options):
    with warnings.catch_warnings(record=True) as said:
        warnings.simplefilter("always")
        try:
            guessed = Lexicon.load(path, **options)
        except Error:
            return
    reading = reading_of(guessed)
    assert len(said) <= 1 and all(str(reading) in str(warning.message) for warning in said)
    stated = Lexicon.load(path, **reading.options())  # where a warning is an error
    assert (stated, stated.skipped) == (guessed, guessed.skipped)


@settings(max_examples=5 * settings().max_examples)
@given(odd_files(), st.sampled_from([None, None, None, *FORMATS]))
def test_any_guess_can_be_stated(write, content, format):
    assert_can_be_stated(write(content), format=format)


def test_the_guess_for_each_sample_can_be_stated(write):
    for name, content in (UNRANKED | RANKED).items():
        assert_can_be_stated(write(content, name))
    for content, _ in DOUBTS.values():
        assert_can_be_stated(write(content))


def test_a_stated_separator_and_lines_to_skip(write):
    for separator in ("~", " -> ", "→"):
        path = write(f"mine{separator}list\ncat{separator}2\ndog{separator}90\n")
        assert ranks_in(path, separator=separator, skip_lines=1, columns="word,count") == {"cat": 2, "dog": 1}
    assert ranks_in(write("cat\ndog\nword,count\nemu,5\nauk,9\n"), skip_lines=2) == {"auk": 1, "emu": 2}
    for bad in ({"separator": ""}, {"separator": "x"}, {"separator": 9}, {"skip_lines": -1}):
        with pytest.raises(Error, match="must be"):
            Lexicon.load(path, **bad)


@pytest.mark.parametrize("packer", [bz2, lzma, gzip])
def test_damage_to_any_stream_is_refused(write, packer):
    first, second = (packer.compress(text.encode()) for text in ("cat\n", PLAIN))
    whole = Lexicon.load(write(first + bytes(4) + second + bytes(8)))
    assert whole == Lexicon([*LIST, "cat"])
    for at in range(1, len(second)):
        with pytest.raises(Error, match="cut short or damaged"):
            Lexicon.load(write(first + second[:at]))
        with contextlib.suppress(Error):  # a few bytes, such as gzip's date, mean nothing
            assert (
                Lexicon.load(write(first + second[:at] + bytes([second[at] ^ 85]) + second[at + 1 :]))
                == whole
            )


def test_a_late_letter_settles_the_encoding(write):
    text = "sail\n" * 50_000 + "café\nélève\nforêt\n"
    with pytest.warns(UserWarning, match="not UTF-8"):
        assert Lexicon.load(write(text.encode("cp1252"))) == Lexicon(text.split())
    with pytest.raises(Error, match="line 50001 is not valid utf-8"):
        Lexicon.load(write("café\n".encode() * 50_000 + b"\xc3A\n"))


@given(st.lists(st.sampled_from(b"a\xc0\xc3\xa9\xe0\x80\xa4\xed\xa0\xf0\x90\xf4\xff"), max_size=5).map(bytes))
def test_only_valid_utf8_is_read(write, odd):
    path = write(b"cat\n" + odd)
    try:
        wanted = Lexicon(["cat", odd.decode()])
    except UnicodeError:
        with pytest.raises(Error, match="line 2 is not valid utf-8"):
            Lexicon.load(path, encoding="utf-8", format="plain")
    else:
        assert Lexicon.load(path, encoding="utf-8", format="plain") == wanted


def test_counts_may_be_missing_on_any_rows(write):
    assert ranks_in(write("auk\ndog\t180\neft\nfen\nsun\t205\n")) == {
        "sun": 1,
        "dog": 2,
        "auk": 3,
        "eft": 3,
        "fen": 3,
    }
    assert ranks_in(write("auk,\ndog,35\neft,70\nfen,12\n")) == {"eft": 1, "dog": 2, "fen": 3, "auk": 4}
    many = list(Lexicon.default())[::9]
    ranks = ranks_in(write("\n".join([*many[:9999], "zzz\t5", "zzzz\t7", *many[9999:]])))
    assert (ranks["zzzz"], ranks["zzz"], ranks[many[0]], len(ranks)) == (1, 2, 3, len(many) + 2)


@pytest.mark.parametrize("form", ["{w}", "{w},{n}", "{n} {W}", '"{w}";"{n}"'])
def test_a_list_of_megabytes(write, form):
    rng, words = random.Random(1), [word + "ółż" for word in Lexicon.default()][:: 1 + 4 * ('"' in form)]
    rng.shuffle(words)
    counts = [rng.randrange(10 ** rng.randint(1, 9)) for _ in words]
    path = write("".join(form.format(w=w, W=w.upper(), n=n) + "\r\n" for w, n in zip(words, counts)))
    rank_of = {count: nth for nth, count in reversed(list(enumerate(sorted(counts, reverse=True), 1)))}
    assert Lexicon.load(path) == Lexicon(words, [rank_of[count] * ("{n}" in form) for count in counts])


NUMBERS = st.integers(-9, 10**15).map(str) | st.floats(1e-12, 1e6).map("{:.5g}".format) | st.just("")


@pytest.mark.filterwarnings("ignore")
@given(st.lists(st.tuples(NUMBERS, st.booleans()), max_size=len(LIST) - 2), st.sampled_from(",;\t|"))
def test_regular_and_quoted_rows_against_python(write, cells, separator):
    cells = [("0.5", False), ("7", False), *cells]
    rows = [
        f'"{w}"{separator}"{n}"' if quoted else f" {w} {separator}{n}" for w, (n, quoted) in zip(LIST, cells)
    ]
    values = [float(number or "-inf") for number, _ in cells]
    wanted = {word: 1 + sum(other > value for other in values) for word, value in zip(LIST, values)}
    assert ranks_in(write("\n".join(rows)), columns="word,count") == wanted


def test_an_ambiguous_layout_must_be_named(write):
    path = write("dog perro\ncat gato\n")
    with pytest.warns(UserWarning, match="'words'.*'definitions'.*starting 'dog', 'cat'"):
        Lexicon.load(path)
    assert list(Lexicon.load(path, format="definitions")) == ["cat", "dog"]
    assert list(Lexicon.load(path, format="words")) == ["cat", "dog", "gato", "perro"]
    assert Lexicon.load(write("cat 20\ndog 3\n"), format="ranks").ranks.tolist() == [20, 3]


REFUSED = {
    "no words": b"",
    "image/png": b"\x89PNG\r\n\x1a\n" + bytes(50),
    "zip file cannot be unpacked": b"PK\x03\x04" + bytes(30),
    "image/jxl.*name its encoding": "я\nи\nне\nвода\n".encode("cp1251"),
    "is not text": bytes(range(128)),
    "not text": b"cat\ndo\0g\n",
    "cut short": gzip.compress(PLAIN.encode())[:40],
    "HTML or XML": "<html><p>cat</p></html>",
    "line 1, column 14: broken JSON": '["cat", "dog"',
    "nested": "[" * 40 + '"cat"' + "]" * 40,
    "damaged": lzma.compress(PLAIN.encode())[:-30] + bytes(30),
    "broken CSV": 'cat,1\ndog,2\n"hen,3\nfox,4\n',
    "'lots' where a number should be": lines("{w},{n}") + "dog,lots",
    "'<5' where a number should be": "word,count\nenclose,<5\nepigram,35\ncrops,7000\nsail,12\n",
    "'count' is past the limit of 100 columns": json.dumps(
        [{"word": "cat"} | dict.fromkeys(range(99)) | {"count": 1}]
    ),
    "rank 4,294,967,296 is over the limit": "word,rank\ncat,1\ndog,4294967296\n",
    "zero byte": "cat\n" * 9000 + "do\0\0g\n",
    "no words in it, read with .*columns=": "dictionary=main,version=1\n" + lines(" word={w},f={n},flags="),
    "limit of 1,000 letters": "a" * 2000,
    "entries are not words": "cat\n" + "x1\n" * 20,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_file_and_the_cause(write, cause):
    with pytest.raises(Error, match=f"file.txt: .*{cause}"):
        Lexicon.load(write(REFUSED[cause]))


@pytest.mark.parametrize("mark", ["", "\ufeff"])
@pytest.mark.parametrize("ending", [b"caf\xe9\ncat\n", b"caf\xe9\n", b"caf\xe9", b"caf\xc3"])
def test_damaged_utf8_is_never_read_quietly(write, mark, ending):
    path = write((mark + PLAIN).encode() + ending)
    assert quiet_reading(path) is None
    with pytest.raises(Error, match=r"file\.txt: line 23 is not valid utf-8"):
        Lexicon.load(path, encoding="utf-8")


def test_size_limits(write, monkeypatch, tmp_path):
    monkeypatch.setattr(_lexicon, "MAX_TEXT_BYTES", 1 << 20)
    with pytest.raises(Error, match="file is over the limit of 1 MiB"):
        Lexicon.load(write("cat\n" * 300_000))
    for packer in (gzip, lzma, bz2):
        with pytest.raises(Error, match="unpacked size is over the limit of 1 MiB"):
            Lexicon.load(write(packer.compress(b"cat\n" * 300_000)))
    Lexicon.default().save(tmp_path / "large.lex")
    assert Lexicon.load(tmp_path / "large.lex") == Lexicon.default()


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        Lexicon.load(tmp_path / "missing.txt")
