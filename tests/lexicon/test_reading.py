import bz2
import gzip
import json
import lzma
import random
import unicodedata
import warnings

import pytest
from hypothesis import given
from hypothesis import strategies as st
from samples import WORDS

from lbfast import Error, Lexicon
from lbfast.lexicon import _lexicon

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
    with pytest.warns(UserWarning, match="not UTF-8.*name its encoding"):
        assert Lexicon.load(path) == Lexicon(words.split())
    assert Lexicon.load(path, encoding=encoding) == Lexicon(words.split())


@pytest.mark.parametrize("start", ["BMW", "MZEE", "OTTO"])
def test_a_word_is_not_taken_for_the_start_of_a_binary_file(write, start):
    assert list(Lexicon.load(write(f"{start}\n"))) == [start.lower()]


DOUBTS = {
    "line 23, 'ice cream'.*format": (PLAIN + "ice cream\nhot dog\n" * 5, LIST),
    "line 2, 'baked, bakes'.*format": ("bake\n  baked, bakes\ncalm\ndusk\n", ["bake", "calm", "dusk"]),
    "line 1, 'Aachen', was left out as a title.*'plain'": ("Aachen\n\n" + PLAIN, LIST),
    "line 1, 'Words', was left out": ("Words\n" + PLAIN, LIST),
    "read as '_,word'.*columns": (
        "11111\tacorn\n11112\tbadger\n11121\tcat\n",
        ["acorn", "badger", "cat"],
    ),
    "never fall": ("dog,1\ncat,2\nemu,2\nauk,4\n", ["dog", "cat", "emu", "auk"]),
    "column 3 could be the counts too": ("dog,7,1\ncat,2,9\nemu,5,3\n", ["dog", "cat", "emu"]),
    "'café', 'about 900'. was left out as a header.*'csv'": (
        "\ncafé,about 900\ndog,8\nemu,5\n",
        ["dog", "emu"],
    ),
    "'Rome', '900 or so'. was left out": ("Rome,900 or so\ndog,8\nemu,5\n", ["dog", "emu"]),
    "'café', 'many'. was left out": ('[["café", "many"], ["dog", 8], ["emu", 5]]', ["dog", "emu"]),
    "column 2 holds words too": ('{"cat": ["feline"], "dog": ["hound"]}', ["cat", "dog"]),
    "other words, as 'hen'": ('[["cat", "x-ray", "hen"], ["dog", "emu"]]', ["cat", "dog"]),
    "other words, as 'red'": (
        '{"pets": ["cat", "dog", "emu"], "hues": ["red", "tan"]}',
        ["cat", "dog", "emu"],
    ),
    "starting 'go', 'see'.*column 2": (
        '[{"present": "go", "past": "went"}, {"present": "see", "past": "saw"}]',
        ["go", "see"],
    ),
    "starting 'dog', 'cat', 'hen'.*column 2": (
        "dog,perro,chien\ncat,gato,chat\nhen,gallina,poule",
        ["cat", "dog", "hen"],
    ),
    "a program with 2 lists": ("const pets = ['cat'];\nconst hues = ['red'];\n", ["cat", "red"]),
    "left out 3 entries": ("count\n120\n90\n75\n", ["count"]),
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
    with pytest.warns(UserWarning, match="column 3 could be the counts too"):
        assert ranks_in(write(text)) == {"dog": 1, "emus": 2, "cats": 3}


def test_numbered_rows_are_ranks_however_few(write):
    assert ranks_in(write("dog,1\ncat,2\n")) == {"dog": 1, "cat": 2}
    assert ranks_in(write("dog,1\ncat,2\nemu,3\n")) == {"dog": 1, "cat": 2, "emu": 3}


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


@given(
    st.lists(st.sampled_from(["word", "tag", "count", "number"]), min_size=1, max_size=3).filter(
        lambda columns: "word" in columns
    ),
    st.sampled_from([",", ";", "\t", " ", "json"]),
    st.permutations(LIST[:-1]),
    st.lists(st.integers(0, 12), min_size=21, max_size=21),
    st.integers(2, 6),
)
def test_one_more_row_never_changes_the_reading_quietly(write, columns, separator, words, counts, size):
    def reading(size):
        rows = [
            [
                {"word": words[3 * n + at], "tag": "noun", "count": counts[3 * n + at], "number": n + 1}[kind]
                for at, kind in enumerate(columns)
            ]
            for n in range(size)
        ]
        text = "\n".join(separator.join(map(str, row)) for row in rows)
        return quiet_reading(write(json.dumps(rows) if separator == "json" else text))

    before, after = reading(size), reading(size + 1)
    if before and after:
        assert before.keys() < after.keys()
        assert not any(before[a] < before[b] and after[a] > after[b] for a in before for b in before)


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
        f'"{w}"{separator}{n}' if quoted else f" {w} {separator}{n}" for w, (n, quoted) in zip(LIST, cells)
    ]
    values = [float(number or "-inf") for number, _ in cells]
    wanted = {word: 1 + sum(other > value for other in values) for word, value in zip(LIST, values)}
    assert ranks_in(write("\n".join(rows)), columns="word,count") == wanted


@pytest.mark.parametrize(
    ("options", "flags"),
    [
        ("FORBIDDENWORD F\nONLYINCOMPOUND C\nNEEDAFFIX N", ["A", "F", "AC", "N"]),
        ("FLAG long\nFORBIDDENWORD Fw\nONLYINCOMPOUND Cx\nNEEDAFFIX Nd", ["aFwb", "Fw", "AaCx", "Nd"]),
        ("FLAG num\nFORBIDDENWORD 1\nONLYINCOMPOUND 2\nNEEDAFFIX 3", ["12,31", "1", "7,2", "3"]),
        ("AF 4\nAF A\nAF F\nAF AC\nAF N\nFORBIDDENWORD F\nONLYINCOMPOUND C\nNEEDAFFIX N", "1234"),
    ],
)
def test_hunspell_reads_its_affix_file(write, options, flags):
    write(f"SET ISO8859-13\n{options}\n", "lt.aff")
    path = write(
        "5\nšaka/{}\nžirgas\nwrongly/{}\nhalf/{}\nstem/{}\n".format(*flags).encode("iso8859-13"), "lt.dic"
    )
    with pytest.warns(UserWarning, match="only stems"):
        lexicon = Lexicon.load(path)
    assert list(lexicon) == ["šaka", "žirgas"]
    assert lexicon.skipped == {"forbidden": 1, "only in compounds": 1, "needs an affix": 1}


@pytest.mark.parametrize("first_line", ["3", "170812\t1"])
def test_a_stem_that_needs_an_affix_is_a_word_if_one_is_empty(write, first_line):
    write("SET UTF-8\nNEEDAFFIX N\nSFX S Y 2\nSFX S 0 0 .\nSFX S 0 s .\nSFX T Y 1\nSFX T 0 er .\n", "fr.aff")
    with pytest.warns(UserWarning, match="only stems"):
        assert list(Lexicon.load(write(f"{first_line}\nmaison/SN\nparl/TN\net\n", "fr.dic"))) == [
            "et",
            "maison",
        ]


def test_an_ambiguous_layout_must_be_named(write):
    path = write("dog perro\ncat gato\n")
    with pytest.warns(UserWarning, match="starting 'dog', 'cat'.*'words'.*'definitions'"):
        Lexicon.load(path)
    assert list(Lexicon.load(path, format="definitions")) == ["cat", "dog"]
    assert list(Lexicon.load(path, format="words")) == ["cat", "dog", "gato", "perro"]
    assert Lexicon.load(write("cat 20\ndog 3\n"), format="ranks").ranks.tolist() == [20, 3]


REFUSED = {
    "no words": b"",
    "image/png": b"\x89PNG\r\n\x1a\n" + bytes(50),
    "application/zip": b"PK\x03\x04" + bytes(30),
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
    "name its columns": "dictionary=main,version=1\n" + lines(" word={w},f={n},flags="),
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
