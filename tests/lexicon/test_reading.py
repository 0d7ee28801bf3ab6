import gzip
import json
import unicodedata

import pytest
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
    "comments": "# mine\n// all mine\n" + lines("{w}  # a note") + "# the end",
    "phrases": PLAIN + "ice cream\nhot dog\n" * 5,
    "title": "Dictionary\n==========\n" + PLAIN,
    "long-title": "Club Word List, 2019 edition\n\n" + lines("{W}"),
    "heading": "Words\n" + PLAIN,
    "heading.csv": "word\n" + lines('"{w}",'),
    "tabs": "Club list (2019)\n\n" + lines("{W}\ta meaning, in brief [n -S]"),
    "defined": "Club list of words\n" + lines('{W} a "meaning in brief'),
    "colons": lines("{w}: a meaning"),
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
    "by-letter": json.dumps({w[0]: [other for other in LIST if other[0] == w[0]] for w in LIST}),
}
RANKED = {
    "after": lines("{w}\t{n}"),
    "before": lines("   {n} {W}"),
    "scores": lines("{W};{n}"),
    "header": "Frequency list\n\nword,count\n" + lines("{w},{n}"),
    "unknown-header": "Wort;Anzahl\n" + lines("{w};{n}"),
    "rank-column": "rank,word\n" + lines("{i},{w}"),
    "numbered": lines("{i}. {w}"),
    "numbered-counts": lines("{i}\t{w}\t{n}"),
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


def test_what_was_skipped_is_counted(write):
    path = write("# mine\ncat\nCat\ndon't\nx-ray\n\nParis\n")
    assert Lexicon.load(path).skipped == {"comment": 1, "not all letters": 2, "duplicate": 1}
    lexicon = Lexicon.load(path, drop_proper_nouns=True)
    assert list(lexicon) == ["cat"] and lexicon.skipped["proper noun"] == 2


def test_guesses_come_with_a_warning(write):
    with pytest.warns(UserWarning, match="line 20 is not UTF-8.*Windows-1252"):
        assert Lexicon.load(write(PLAIN.encode("cp1252"))) == Lexicon(LIST)
    with pytest.warns(UserWarning, match="inflected words are missing"):
        assert Lexicon.load(write("22\n" + lines("{w}/MS po:noun"))) == Lexicon(LIST)
    with pytest.warns(UserWarning, match="only the first word of each line"):
        assert Lexicon.load(write(lines("{w} a meaning in brief"))) == Lexicon(LIST)
    with pytest.warns(UserWarning, match="all in capitals"):
        assert list(Lexicon.load(write("CAT\nROME"), drop_proper_nouns=True)) == ["cat", "rome"]


@pytest.mark.parametrize(("word", "encoding"), [("żółty", "iso-8859-2"), ("переводчик", "cp1251")])
def test_other_code_pages_must_be_named(write, word, encoding):
    path = write(f"{word}\n".encode(encoding))
    with pytest.raises(Error, match="name its encoding"):
        Lexicon.load(path)
    assert list(Lexicon.load(path, encoding=encoding)) == [word]


def test_an_ambiguous_layout_must_be_named(write):
    path = write("dog perro\ncat gato\n")
    with pytest.raises(Error, match="'words' or 'definitions'"):
        Lexicon.load(path)
    assert list(Lexicon.load(path, format="definitions")) == ["cat", "dog"]
    assert list(Lexicon.load(path, format="words")) == ["cat", "dog", "gato", "perro"]
    assert Lexicon.load(write("cat 20\ndog 3\n"), format="ranks").ranks.tolist() == [20, 3]


REFUSED = {
    "no words": b"",
    "an image": b"\x89PNG\r\n\x1a\n" + bytes(50),
    "zip archive": b"PK\x03\x04",
    "binary data": bytes(range(128)),
    "not text": b"cat\ndo\0g\n",
    "cut short": gzip.compress(PLAIN.encode())[:40],
    "line 23 is not UTF-8": PLAIN.encode() + b"caf\xe9\n",
    "HTML or XML": "<html><p>cat</p></html>",
    "line 1, column 14: broken JSON": '["cat", "dog"',
    "nested": "[" * 40 + '"cat"' + "]" * 40,
    "both as keys and in arrays": '{"cat": ["feline"], "dog": ["hound"]}',
    "broken CSV": 'cat,1\ndog,2\n"hen,3\nfox,4\n',
    "'lots' where a number should be": lines("{w},{n}") + "dog,lots",
    "limit of 1,000 letters": "a" * 2000,
    "entries are not words": "cat\n" + "x1\n" * 20,
}


@pytest.mark.parametrize("cause", REFUSED)
def test_refusals_name_the_file_and_the_cause(write, cause):
    with pytest.raises(Error, match=f"file.txt: .*{cause}"):
        Lexicon.load(write(REFUSED[cause]))


def test_size_limits(write, monkeypatch, tmp_path):
    monkeypatch.setattr(_lexicon, "MAX_TEXT_BYTES", 1 << 20)
    with pytest.raises(Error, match="file is over the limit of 1 MiB"):
        Lexicon.load(write("cat\n" * 300_000))
    with pytest.raises(Error, match="unpacked size is over the limit of 1 MiB"):
        Lexicon.load(write(gzip.compress(b"cat\n" * 300_000)))
    Lexicon.default().save(tmp_path / "large.lex")
    assert Lexicon.load(tmp_path / "large.lex") == Lexicon.default()


def test_a_missing_file_is_an_os_error(tmp_path):
    with pytest.raises(FileNotFoundError):
        Lexicon.load(tmp_path / "missing.txt")
