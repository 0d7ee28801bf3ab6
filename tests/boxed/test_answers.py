import itertools
import math
import os
from string import ascii_lowercase

import pytest
from samples import BOX, WORDS, random_boxes, run_python

import lbfast
from lbfast import Error, Lexicon


@pytest.mark.parametrize(
    ("box", "length"),
    [
        ("{{I,C,O}, {M,R,E}, {G,N,S}, {A,P,L}}", 2),
        ("{{OSA}, {FVK}, {WEL}, {CTR}}", 2),
        ("{{BCD}, {FGH}, {JKL}, {MNP}}", 0),
        ("{{AQT}, {LUI}, {BOE}, {NSY}}", 1),
        ("{{QGN}, {ZUR}, {AHK}, {ITE}}", 3),
    ],
)
def test_challenge_boxes(box, length):
    assert len(lbfast.solve(box, [word.upper() for word in WORDS]) or ()) == length


@pytest.mark.parametrize(
    ("chain", "problems"),
    [
        ("pilgrimage economies", [("side", "economies", "co")]),
        ("grimaces soprano", [("unused", None, "l")]),
        ("pilgrimage enclosure", [("letter", "enclosure", "u"), ("side", "enclosure", "re")]),
        ("enclose pilgrimage", [("link", "pilgrimage", "ep")]),
        ("pilgrimage enclose epigram", [("finished", "epigram", "")]),
        ("pilgrimage en", [("short", "en", ""), ("unused", None, "cos")]),
    ],
)
def test_each_broken_rule_is_named(chain, problems):
    verdict = lbfast.check(BOX, chain.split(), WORDS)
    assert not verdict and not verdict.minimal
    assert [(problem.code, problem.word, problem.letters) for problem in verdict.problems] == problems
    assert all((problem.word or "") in problem.message for problem in verdict.problems)


def test_a_valid_chain_need_not_be_minimal():
    verdict = lbfast.check(BOX, "crops sail lean nope enigma".split(), WORDS)
    assert (verdict.valid, verdict.minimal) == (True, False)
    assert lbfast.check(BOX, ["SOMNOLENCE", "epigram"], WORDS).minimal


def test_check_names_excluded_and_rare_words():
    words = Lexicon(["pilgrimage", "enclose"], [1, 9])
    verdict = lbfast.check(BOX, ["pilgrimage", "enclose"], words, exclude="pilgrimage", max_rank=5)
    assert [problem.code for problem in verdict.problems] == ["excluded", "rare"]


def test_a_bare_string_is_one_word():
    assert lbfast.solve(BOX, WORDS, exclude="pilgrimage", played="somnolence") == ("somnolence", "epigram")


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"played": ["economies"]}, "same side"),
        ({"played": ["crops", "lean"]}, "must start with S"),
        ({"played": [""]}, "fewer than 3"),
        ({"played": [3]}, "only strings"),
        ({"prefer": "long"}, "prefer must be one of"),
        ({"prefer": []}, "prefer must be one of"),
        ({"min_length": 0}, "min_length must be at least 1"),
        ({"max_rank": 1.5}, "whole number"),
        ({"max_words": 10**9}, "at most 1,000"),
        ({"exclude": None}, "iterable"),
    ],
)
def test_bad_options_are_refused_before_the_first_chain(options, cause):
    with pytest.raises(Error, match=cause):
        lbfast.solutions(BOX, WORDS, **options)


def test_the_best_of_billions_come_without_listing():
    spokes = ascii_lowercase[2:17]
    box, words = ["ab", spokes], [f"a{spoke}a" for spoke in spokes] + ["acb"]
    assert lbfast.count(box, words) == math.factorial(len(spokes) - 1)
    best, second = itertools.islice(lbfast.solutions(box, words, prefer="common"), 2)
    assert best == (*words[1:-1], "acb")
    assert second == (*words[1:-3], words[-2], words[-3], "acb")


def test_interleaved_iterators_do_not_disturb_each_other():
    lbfast.prepare()
    boxes = [BOX, "osa fvk wel ctr"]
    alone = [list(lbfast.solutions(box)) for box in boxes]
    assert list(zip(*map(lbfast.solutions, boxes))) == list(zip(*alone))


def test_hints_give_away_more_and_more():
    assert lbfast.hints("qgn zur ahk ite", WORDS, played="quartz") == [
        "It takes 2 more words.",
        "Letters in each word: 6, 7.",
        "First letters: Z_____ G______",
        "The next word is zigzag.",
        "The answer is quartz - zigzag - gherkin.",
    ]
    assert not any("questionably" in hint for hint in lbfast.hints("aqt lui boe nsy", WORDS)[:-1])


@pytest.mark.parametrize(
    ("words", "played", "hint"),
    [
        (["quartz"], (), "There is no solution: no word fits the box."),
        (["pilgrimage", "crops"], (), "There is no solution: no playable word has N."),
        (["enclose", "pilgrimage"], "crops", "There is no solution: no playable word starts with S."),
        ([], ["pilgrimage", "enclose"], "Every letter is already used."),
    ],
)
def test_hints_when_there_is_nothing_to_find(words, played, hint):
    assert lbfast.hints(BOX, words, played=played) == [hint]


def test_simd_off_picks_the_portable_build_and_the_same_chains():
    boxes = random_boxes(200)
    code = "import lbfast; from lbfast.boxed.search import search\n"
    code += f"print(search.__name__, list(map(lbfast.solve, {boxes})))"
    output = run_python("-c", code, env=os.environ | {"LBFAST_SIMD": "off"}).stdout
    assert output == f"lbfast.boxed.search._questions {list(lbfast.solve_many(boxes))}\n"


def test_a_file_name_to_exclude_is_refused_and_a_rank_with_no_ranks_gets_a_warning():
    with pytest.raises(Error, match=r"'refused\.txt' is a file"):
        lbfast.solve(BOX, WORDS, exclude="refused.txt")
    with pytest.warns(UserWarning, match="the word list has no ranks"):
        assert lbfast.solve(BOX, WORDS, max_rank=35)


def test_typed_words_are_spelled_as_the_list_is():
    words = Lexicon(["pilgrimagé", "énclose", "epigram"], fold_accents=True)
    assert lbfast.solve(BOX, words, played="PILGRIMAGÉ") == ("pilgrimage", "enclose")
    assert lbfast.solve(BOX, words, exclude="énclose") is None
    assert lbfast.check(BOX, ["pilgrimagé", "énclose"], words)


def test_turkish_capitals():
    words = lbfast.prepare(Lexicon(["ikı", "lı", "kılik"]))
    assert lbfast.Box("KALEMİRTONUS").sides == ("kal", "emi", "rto", "nus")
    assert lbfast.Box(["İI", "KL"]).sides == lbfast.Box("İI KL").sides == ("iı", "kl")
    assert lbfast.solve("İI KL", words) == lbfast.solve("iı kl", words) == ("kılik",)
    with pytest.raises(Error, match="'ı' more than once"):
        lbfast.solve("Iı kl", words)


def test_survey_writes_each_box_as_box_does():
    boxes = ["ICO-MRE-GNS-APL", "icomregnsapl", BOX.upper().split(), "ico:mre:gns:apl", lbfast.Box(BOX)]
    assert lbfast.survey(boxes, WORDS).tolist() == [(BOX, 2, 3, len(lbfast.playable(BOX, WORDS)))] * 5
    assert len(lbfast.survey([])) == 0
    with pytest.raises(Error, match="takes 12 letters"):
        lbfast.arrangements("abc def")


def test_an_iterator_can_be_closed():
    chains = lbfast.solutions(BOX)
    next(chains), chains.close()
    assert list(chains) == []
