"""Hunspell dictionaries. Where the hunspell program is installed, it is the judge."""

import itertools
import os
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

import lbfast
from lbfast import Lexicon
from lbfast.lexicon.formats import _forms

SYSTEM = Path("/usr/share/hunspell")
needs_the_program = pytest.mark.skipif(not shutil.which("hunspell"), reason="hunspell is not on the path")


def accepted(dictionary, words):
    result = subprocess.run(
        ["hunspell", "-d", dictionary.with_suffix(""), "-i", "utf-8", "-G"],
        input="\n".join(words) + "\n",
        capture_output=True,
        encoding="utf-8",
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        check=True,
    )
    return set(result.stdout.lower().split())


@pytest.fixture
def dictionary(write):
    """Write both files, given with | between lines, and return the path of the stems."""

    def write_both(rules, stems):
        write(f"SET UTF-8|{rules}|".replace("|", "\n"), "xx.aff")
        return write(f"{stems.count('|') + 1}|{stems}|".replace("|", "\n"), "xx.dic")

    return write_both


LETTERS = "abż"
EVERY_WORD = ["".join(word) for size in range(1, 7) for word in itertools.product(LETTERS, repeat=size)]
FLAG_KINDS = {
    "": ("", str),
    "FLAG long|": ("", lambda flag: "x" + flag),
    "FLAG num|": (",", lambda flag: str(ord(flag) * 300)),
    "FLAG UTF-8|": ("", lambda flag: chr(ord(flag) + 1000)),
}


@st.composite
def small_dictionaries(draw):
    """S and T are suffixes, P and Q prefixes; N needs an affix, C is a circumfix, O is only in compounds."""
    kind = draw(st.sampled_from(list(FLAG_KINDS)))
    gap, name = FLAG_KINDS[kind]
    aliases = [] if draw(st.booleans()) else None

    def flags(choices):
        text = gap.join(map(name, draw(st.lists(st.sampled_from(choices), max_size=3, unique=True))))
        if text and aliases is not None:
            aliases.append(text)
            text = str(len(aliases))
        return text and "/" + text

    def letters(most):
        return draw(st.text(LETTERS, max_size=most)) or "0"

    more = draw(st.lists(st.sampled_from(["FULLSTRIP", "COMPLEXPREFIXES"]), unique=True))
    # With FULLSTRIP, the program lets [^b] match past the end of a stem.
    negated = [] if "FULLSTRIP" in more else ["[^b]", "[^a]ż"]
    conditions = st.sampled_from([".", ".", ".", "a", "[aż]", "ab", "a.b", *negated])
    # The program wrongly takes the other half of a circumfix alone, so it cannot judge that.
    circumfixed = "PFX" if "COMPLEXPREFIXES" in more else "SFX"
    rules = []
    for flag in "STPQ":
        side, count = "SFX" if flag in "ST" else "PFX", draw(st.integers(1, 3))
        rules.append(f"{side} {name(flag)} {draw(st.sampled_from('YYYN'))} {count}")
        for _ in range(count):
            strip, add = (
                draw(st.sampled_from("000aż")),
                letters(2) + flags("STSTPQNO" + "C" * (side == circumfixed)),
            )
            rules.append(f"{side} {name(flag)} {strip} {add} {draw(conditions)}")
    words = draw(st.lists(st.text(LETTERS, min_size=1, max_size=3), min_size=1, max_size=4))
    stems = ["bbbbbbb", *(word + flags("STPQSTPQN") for word in words)]
    options = [f"NEEDAFFIX {name('N')}", f"CIRCUMFIX {name('C')}", f"ONLYINCOMPOUND {name('O')}"]
    options += more
    options += [f"AF {len(aliases)}", *(f"AF {alias}" for alias in aliases)] if aliases else []
    return kind + "|".join(options + rules), "|".join(stems)


@needs_the_program
@given(small_dictionaries())
def test_it_makes_just_what_hunspell_accepts(dictionary, files):
    made = set(Lexicon.load(path := dictionary(*files)))
    assert accepted(path, [*EVERY_WORD, *made]) == made


@needs_the_program
@pytest.mark.slow
@pytest.mark.parametrize("name", ["en_US", "fr_FR", "de_DE", "nl", "ru_RU"])
def test_real_dictionaries_agree_with_hunspell(name):
    if not (path := SYSTEM / f"{name}.dic").exists():
        pytest.skip(f"{name} is not installed")
    words, rng = Lexicon.load(path), random.Random(1)
    made = rng.sample(list(words), 2000)
    forms = [form for word in made for form in (word, word.capitalize(), word.upper())]
    assert len(set(made) - accepted(path, forms)) <= 5  # a word such as kHz is accepted only in its own case
    if name not in ("de_DE", "nl"):  # which make compounds
        mixed = [a[: -rng.randint(1, 3)] + b[-rng.randint(1, 3) :] for a, b in itertools.pairwise(made)]
        right = accepted(path, mixed)
        assert len(right) > 20
        assert [word for word in right if word not in words] == []


PLURAL = "SFX S Y 1|SFX S 0 s ."


@pytest.mark.parametrize(
    ("rules", "stems", "words"),
    [
        ("NEEDAFFIX X|SFX O Y 1|SFX O 0 o/J .|SFX J Y 1|SFX J 0 j o|PFX M Y 1|PFX M 0 mal .",
         "am/XOM", "amo amoj malam malamo malamoj"),
        (f"FORBIDDENWORD F|{PLURAL}", "cat/S|sheep/S|sheeps/F", "cat cats sheep"),
        (f"FORBIDDENWORD F|{PLURAL}", "new/FS|news", "news"),
        ("FULLSTRIP|COMPLEXPREFIXES|SFX S Y 1|SFX S 0 s [^a]o", "o/S|go/S", "go gos o"),
        (f"WARN W|FORBIDWARN|{PLURAL}", "cat|teh/WS", "cat"),
        (f"ONLYINCOMPOUND O|{PLURAL}", "cat|socio/OS", "cat"),
        ("CIRCUMFIX X|PFX A Y 1|PFX A 0 leg/X .|SFX C Y 2|SFX C 0 obb .|SFX C 0 ibb/AX .",
         "nagy/C", "legnagyibb nagy nagyobb"),
        ("CIRCUMFIX X|PFX A Y 1|PFX A 0 leg/X .|SFX C Y 1|SFX C 0 obb/AX .", "nagy/AC", "legnagyobb nagy"),
        ("ICONV 1|ICONV ij ĳ|OCONV 1|OCONV ĳ ij|SFX J Y 1|SFX J 0 je .", "tĳd/J|ski/J", "ski tijd tijdje"),
        ("IGNORE \u0301|SFX S Y 1|SFX S 0 ы\u0301 .", "сто\u0301л/S", "стол столы"),
        ("PFX L Y 1|PFX L 0 l' .", "ami/L|C++|ice cream", "ami"),
        (PLURAL, "cat/S po:noun|dog\tpo:noun", "cat cats dog"),
    ],
)  # fmt: skip
def test_directives(dictionary, rules, stems, words):
    assert list(Lexicon.load(dictionary(rules, stems))) == words.split()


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
    lexicon = Lexicon.load(path)
    assert list(lexicon) == ["šaka", "žirgas"]
    assert lexicon.skipped == {"forbidden": 1, "only in compounds": 1, "needs an affix": 1}


def test_either_file_may_have_been_saved_again_as_unicode(write):
    rules, stems = "SET ISO8859-2\nSFX Ż Y 1\nSFX Ż a ą a\n", "2\nżaba/Ż\nłąka/Ż\n"
    for one, other in itertools.product(["iso8859-2", "utf-8-sig", "utf-16"], repeat=2):
        write(rules.encode(one), "pl.aff")
        assert list(Lexicon.load(write(stems.encode(other), "pl.dic"))) == ["łąka", "łąką", "żaba", "żabą"]


def test_stems_are_those_that_are_words_as_they_stand(dictionary):
    path = dictionary(
        "NEEDAFFIX N|SFX S Y 2|SFX S 0 0 .|SFX S 0 s .|SFX T Y 1|SFX T 0 er .", "maison/SN|parl/TN|et"
    )
    assert list(Lexicon.load(path, format="stems")) == ["et", "maison"]


@pytest.mark.parametrize("first_line", ["3\n", "3\t1\n", "/ a comment\n", ""])
def test_a_missing_affix_file_is_named(write, first_line):
    path = write(first_line + "alba/QT\ncane/S\ne\n", "it.dic")
    with pytest.warns(UserWarning, match=r"it\.aff is not beside.*format='stems'"):
        assert list(Lexicon.load(path)) == ["alba", "cane", "e"]
    write("SFX S Y 1\nSFX S e i e\n", "it.aff")
    assert list(Lexicon.load(path)) == ["alba", "cane", "cani", "e"]


def test_too_many_forms_are_refused(dictionary, monkeypatch):
    monkeypatch.setattr(_forms, "MAX_TEXT_BYTES", 1 << 20)
    rules = "SFX S Y 900|" + "|".join(f"SFX S 0 {word}/S ." for word in EVERY_WORD[:900])
    with pytest.raises(lbfast.Error, match=r"over the limit.*format='stems'"):
        Lexicon.load(dictionary(rules, "a/S"))


@pytest.mark.parametrize("rules", ["SFX S 0 s .", "SFX S Y 1|SFX S 0", "PFX"])
def test_a_broken_rule_is_named(dictionary, rules):
    with pytest.raises(lbfast.Error, match=r"xx\.aff: the rule '[SP]FX"):
        Lexicon.load(dictionary(rules, "cat/S"))


def test_compile_says_that_compounds_are_left_out(dictionary, cli):
    assert "compounds" in cli("compile", dictionary("COMPOUNDFLAG C", "sun/C|set/C"))[2]
    assert not cli("compile", dictionary(PLURAL, "sun/S"))[2]


def test_with_no_set_the_encoding_is_latin_1(write):
    write(b"SFX S Y 1\nSFX S 0 \xf0 .\n", "is.aff")
    assert list(Lexicon.load(write(b"1\n\xfe\xe1/S\n", "is.dic"))) == ["þá", "þáð"]


RULES = "SET UTF-8\nSFX S Y 2\nSFX S 0 s [^b]\nSFX S 0 es b\n"
STEMS = "300\n" + "".join(f"{word}/S\n" for word in EVERY_WORD[:300])


@pytest.mark.parametrize(
    ("rules", "stems", "cause"),
    [
        ("", STEMS, "no rule for 100%"),
        ("<!DOCTYPE html>\n<html>404 Not Found</html>\n", STEMS, "no rule for 100%"),
        ("SET UTF-8\nSFX S Y 1\nSFX S а ы а\n", STEMS, "another language's"),
        (RULES.removesuffix("SFX S 0 es b\n"), STEMS, "stops in the middle"),
        (RULES, STEMS[: len(STEMS) // 2], "of its 300 stems"),
    ],
    ids=range(5),
)
def test_a_damaged_pair_gets_a_warning(write, rules, stems, cause):
    write(rules, "xx.aff")
    with pytest.warns(UserWarning, match=cause):
        Lexicon.load(write(stems, "xx.dic"))


def test_a_rough_count_and_stray_flags_are_quiet(write):
    write(RULES, "xx.aff")
    assert len(Lexicon.load(write(STEMS.replace("300", "330").replace("/S", "/SZ", 30), "xx.dic"))) == 600


def test_far_too_many_forms_are_refused_before_they_are_counted(dictionary, monkeypatch):
    monkeypatch.setattr(_forms, "MAX_TEXT_BYTES", 1 << 20)
    monkeypatch.setattr(_forms, "map_on_threads", None)
    rules = "SFX S Y 900|" + "|".join(f"SFX S 0 {word} ." for word in EVERY_WORD[:900])
    with pytest.raises(lbfast.Error, match="over the limit"):
        Lexicon.load(dictionary(rules, "|".join(f"{word}/S" for word in EVERY_WORD)))


@needs_the_program
@pytest.mark.slow
@pytest.mark.skipif(not (SYSTEM / "de_DE.dic").exists(), reason="de_DE is not installed")
def test_the_manual_s_recipe_for_german_compounds(write, tmp_path):
    manual = (Path(__file__).parents[2] / "docs/languages.md").read_text("utf-8")
    recipe = re.search(r"(?s)top_n_list\('de'.*?\n(.*?)```", manual)[1]  # all but the download of the counts
    write("und\nwochenende\ngeburtstag\nqqq\nfrühstückstisch\n", "counts.txt")
    commands = 'python() { "$PYTHON" "$@"; }; lbfast() { python -m lbfast "$@"; }\n'
    environment = os.environ | {"PYTHON": sys.executable, "LC_ALL": "C.UTF-8"}
    subprocess.run(["sh", "-ec", commands + recipe], cwd=tmp_path, env=environment, check=True)
    words = Lexicon.load(tmp_path / "de.lex")
    assert [words.rank(word) for word in ("wochenende", "geburtstag", "frühstückstisch")] == [2, 3, 5]
    assert "qqq" not in words and "strasse" in words
