"""A call with no options gives what a person wants, and functions that go together agree."""

import contextvars
import json
import threading
import warnings
from dataclasses import replace
from types import SimpleNamespace

import pytest
from samples import BOX, WORDS, random_boxes

import lbfast
from lbfast import Error, Lexicon, Puzzle, grid
from lbfast._messages import command_options, named
from lbfast._threads import map_on_threads

GREEK = "οδός νερό σπίτι δρόμος θάλασσα ουρανός βιβλίο πόρτα τραπέζι καρέκλα παράθυρο κήπος".split()
FRENCH = "été chat pomme forêt maison château rue école livre fenêtre".split()


def test_the_default_chain_is_the_commonest_or_else_the_shortest(write):
    boxes = [BOX, *random_boxes(20)]
    best = [next(lbfast.solutions(box, prefer="common"), None) for box in boxes]
    assert [lbfast.solve(box) for box in boxes] == list(lbfast.solve_many(boxes)) == best
    for words in (WORDS, write("\n".join(WORDS)), Lexicon(WORDS), lbfast.prepare(WORDS)):
        assert lbfast.solve(BOX, words) == ("enclose", "epigram")


def test_a_puzzle_with_no_ranks_borrows_the_bundled_ones(write, cli):
    words = ["programs", "silence", "enclose", "epigram"]
    path = write(json.dumps({"sides": BOX.split(), "dictionary": words}))
    puzzle, best = Puzzle.load(path), ("programs", "silence")
    assert lbfast.solve(puzzle, puzzle.words) == ("enclose", "epigram")
    assert lbfast.solve(puzzle) == lbfast.solve_many([puzzle])[0] == best
    assert lbfast.hints(puzzle)[-1] == "The answer is programs - silence."
    assert tuple(json.loads(cli("solve", "--puzzle", path, "--json")[1])["chain"]) == best


@pytest.mark.parametrize("rules", [grid.BOGGLE, grid.RUZZLE, replace(grid.BOGGLE, min_length=5)])
def test_a_made_board_keeps_its_rules(rules):
    board = grid.generate(rules=rules, include="quartz", word_count=(30, 30), seed=1)
    assert board.rules == rules and "quartz" in grid.solve(board) and grid.survey([board])["words"] == 30
    seen = []
    best = grid.best_board(
        rules=rules, shape=(3, 3), by="words", target=20, on_best=lambda board, _: seen.append(board.rules)
    )
    assert {best.rules, *seen} == {rules}


def test_unsuitable_words_can_be_left_out_of_a_grid():
    words = ["homicide", "home"]
    assert list(grid.solve("hom dei ic.", words)) == ["home", "homicide"]
    assert list(grid.solve("hom dei ic.", words, exclude=Lexicon.unsuitable())) == ["home"]


def test_a_solution_as_a_table():
    table = grid.solve("ca ts", ["cats", "cat", "dog"]).table()
    assert table.dtype.names == ("word", "points", "path")
    assert table.tolist() == [("cat", 7, (0, 1, 2)), ("cats", 9, (0, 1, 2, 3))]
    assert grid.solve("ca ts", ["dog"]).table().tolist() == []


@pytest.mark.parametrize("form", [list, set, Lexicon, lbfast.prepare, "file"])
@pytest.mark.parametrize(
    "ask",
    [
        lambda words: grid.solve("ΟΔ ΟΣ", words),
        lambda words: grid.score_many(["ΟΔΟΣ"], words),
        lambda words: lbfast.solve("ΝΡ ΕΟ", words),
        lambda words: lbfast.solve_many(["ΝΡ ΕΟ"], words),
    ],
)
def test_a_game_without_the_accents_that_nearly_every_word_has(write, form, ask):
    with pytest.warns(UserWarning, match="the game has none.*fold_accents=True"):
        ask(write("\n".join(GREEK)) if form == "file" else form(GREEK))


def test_accents_that_are_in_the_game_or_in_few_words_are_quiet():
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        assert list(grid.solve("ΟΔ ΌΣ", GREEK)) == ["οδόσ"]
        assert list(grid.solve("ΟΔ ΟΣ", Lexicon(GREEK, fold_accents=True))) == ["οδοσ"]
        assert list(grid.solve("ch at", FRENCH)) == ["chat"]


def test_the_command_names_its_own_flags(cli, write, monkeypatch):
    assert "with --fold-accents\n" in cli("grid", "ΟΔ", "ΟΣ", "--words", write("\n".join(GREEK)))[2]
    assert "--min-length must be at most" in cli("solve", BOX, "--min-length", 5000)[2]
    assert "--respell 'I=ı'" in cli("solve", BOX, "--words", write("KILIK\nİLİK\n"))[2]
    assert "`lbfast compile`" in cli("solve", BOX, "--ranks", write("ice cream\nsea\nbed\ncat\n"))[2]
    monkeypatch.setattr("lbfast.lexicon.formats._forms.MAX_TEXT_BYTES", 10)
    monkeypatch.setattr("lbfast.lexicon.formats._forms.STEMS_AT_ONCE", 1)  # so that other threads meet it
    write("SFX S Y 1\nSFX S 0 s .\n", "big.aff")
    stems = write(f"{len(WORDS)}\n" + "".join(f"{word}/S\n" for word in WORDS), "big.dic")
    assert "--format stems" in cli("solve", BOX, "--words", stems)[2]


def test_other_threads_word_their_messages_as_the_caller_does():
    def run():
        command_options.set(frozenset(["min_length"]))
        meeting = threading.Barrier(2)
        return map_on_threads(lambda _: (meeting.wait(10), named("min_length"))[1], range(2), 2)

    assert contextvars.copy_context().run(run) == ["--min-length"] * 2


def test_a_dask_client_is_not_an_executor():
    client = SimpleNamespace(submit=None, get_executor=None)
    with pytest.raises(Error, match=r"client\.get_executor\(\)"):
        lbfast.solve_many([BOX], executor=client)
