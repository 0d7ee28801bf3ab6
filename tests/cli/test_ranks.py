"""Familiar answers in any language: lent ranks, a puzzle's own, and words to avoid."""

import json
import pickle

import pytest

import lbfast
from lbfast import Box, Lexicon, Puzzle
from lbfast.lexicon import common_rank

BOX, WORDS = "ico mre gns apl", "pilgrimage\nenclose\nsomnolence\nepigram\n"


def answer(cli, *arguments):
    return json.loads(cli(*arguments, "--json")[1])


@pytest.mark.parametrize("text", ["the 900\n{} 80\n{} 70\n", "the\n{}\n{}\n"])
@pytest.mark.parametrize("chain", [["pilgrimage", "enclose"], ["somnolence", "epigram"]])
def test_a_frequency_list_lends_its_ranks(cli, write, text, chain):
    options = "--words", write(WORDS), "--ranks", write(text.format(*chain), "counts.txt")
    assert answer(cli, "solve", BOX, *options)["chain"] == chain
    assert answer(cli, "words", BOX, *options, "--common")["words"] == sorted(chain)


def test_alphabetical_order_is_no_ranking(cli, write):
    ranks = write("\n".join(sorted([*WORDS.split(), *list(Lexicon.default())[:20]])))
    assert "alphabetical order" in cli("compile", ranks, "out.lex", "--ranks", ranks)[2]


def test_ranks_follow_either_spelling():
    assert (
        Lexicon(["société"], fold_accents=True).ranked_by(Lexicon(["société", "a"], [3, 9])).rank("societe")
        == 3
    )
    assert (
        Lexicon(["société"]).ranked_by(Lexicon(["société", "a"], [3, 9], fold_accents=True)).rank("société")
        == 3
    )


def test_a_word_that_the_ranks_lack_is_never_common(tmp_path):
    words = Lexicon(["cat", "dog", "zyzzyva"]).ranked_by(Lexicon(["cat", "dog"], [1, 2]))
    words.save(tmp_path / "words.lex")
    for same in (
        words,
        words - "cat",
        pickle.loads(pickle.dumps(words)),
        Lexicon.open(tmp_path / "words.lex"),
    ):
        assert common_rank(same) == 2 < same.rank("zyzzyva")


def test_a_puzzle_keeps_its_ranks(cli, tmp_path):
    words = Lexicon(["ébad", "écad", "débaca"]).ranked_by(Lexicon(["ébad", "débaca"], [4, 7]))
    Puzzle(Box("éa bc d"), words).save(path := tmp_path / "day.json")
    assert Puzzle.load(path).words == words
    assert answer(cli, "words", "--puzzle", path, "--common")["words"] == ["débaca", "ébad"]


def test_only_an_english_puzzle_borrows_the_bundled_ranks(cli, write):
    for words, rare in (
        (["somnolence", "epigrams", "spilogamic", "cerns"], True),
        (["picolasgem", "mnr", "mirnor"], False),
    ):
        path = write(json.dumps({"sides": BOX.split(), "dictionary": words}))
        assert (cli("words", "--puzzle", path, "--common")[0] == 0) == rare


def test_answers_to_avoid_come_from_a_list_or_an_archive(cli, write):
    first = answer(cli, "generate", "--seed", 1, "--output", "old.json")["chain"]
    for path in (write("\n".join(first)), "old.json", "."):
        assert not set(first) & set(answer(cli, "generate", "--seed", 1, "--avoid-file", path)["chain"])


def test_a_letter_that_the_list_has_lost_is_named(cli, write):
    folded, respelled = Lexicon(["йод", "дом"], fold_accents=True), Lexicon(["fuß"], respell={"ß": "ss"})
    with pytest.warns(UserWarning, match="no word has й.*fold_accents='й'"):
        lbfast.solve("йд ом", folded)
    with pytest.warns(UserWarning, match="no word has й"):
        lbfast.grid.solve("йо дм", folded)
    with pytest.warns(UserWarning, match="no word has ß.*respell"):
        lbfast.solve("fß us", respelled)
    assert "--keep-letters 'é'" in cli("solve", "éa bc", "--words", write("éba\n"), "--fold-accents")[2]
