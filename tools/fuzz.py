"""Fuzz one parser with atheris. Any exception but lbfast.Error is a fault: keep its input as a test.

Usage: pip install atheris && python tools/fuzz.py TARGET -max_total_time=600

The targets are words, saved, mapped, box, board and checkpoint.

To make a read out of bounds a fault too, run it on a checked build made with Clang, and preload the
sanitizer that comes with atheris:

    CC=clang LDSHARED="clang -shared" LBFAST_CHECKED=1 python setup.py build_ext --inplace
    export LD_PRELOAD="$(python -c 'import atheris; print(atheris.path())')/asan_with_fuzzer.so"
    ASAN_OPTIONS=detect_leaks=0 PYTHONMALLOC=malloc python tools/fuzz.py saved -max_total_time=600
"""

import contextlib
import json
import os
import sys
import tempfile
import warnings
import zlib
from collections.abc import Callable
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["lbfast"]):
    import lbfast.lexicon.formats._reading

    import lbfast
    import lbfast.boxed.sliced._census
    import lbfast.lexicon.formats._json
    from lbfast import grid
    from lbfast.boxed import box_texts

SCRATCH = tempfile.TemporaryDirectory()
FILE = Path(SCRATCH.name, "input")
WORDS = lbfast.Lexicon(["pilgrimage", "enclose", "cat", "año", "quit", "ねこ"], range(6))
LETTERS = "pilgrmaencost"
lbfast.prepare(WORDS)


def use(lexicon: lbfast.Lexicon) -> None:
    assert len(list(lexicon)) == len(lexicon)
    lbfast.count("ico mre gns apl", lexicon, max_words=3)
    lbfast.fewest_letters("ico mre gns apl", lexicon)
    lbfast.solve_many(["ico mre gns apl", "ca to"], lexicon, prefer="common", workers=1).table()
    for found in grid.solve("c? ?t", lexicon - "dog" | "hen").values():
        assert len(found.path) <= 4


def words(data: bytes) -> None:
    FILE.write_bytes(data)
    use(lbfast.Lexicon.load(FILE))


def saved(data: bytes) -> None:
    """The size and the checksum are forged, so that the rest of the file is reached."""
    data = data[:16] + len(data).to_bytes(8, "little") + data[24:-4]
    use(lbfast.Lexicon._from_saved(data + zlib.crc32(data).to_bytes(4, "little")))


def mapped(data: bytes) -> None:
    """Only the size is forged, as `open` reads no checksum. The last file may be mapped, so each is new."""
    FILE.unlink(missing_ok=True)
    FILE.write_bytes(data[:16] + len(data).to_bytes(8, "little") + data[24:])
    use(lbfast.Lexicon.open(FILE))


def box(data: bytes) -> None:
    FILE.write_bytes(data)
    with contextlib.suppress(lbfast.Error):
        lbfast.Puzzle.load(FILE)
    with contextlib.suppress(lbfast.Error):
        list(lbfast.Puzzle.load_all(FILE))
    with contextlib.suppress(lbfast.Error), FILE.open("rb") as file:
        list(box_texts(file))
    text = data.decode(errors="surrogateescape")
    assert lbfast.solve(text, WORDS) == lbfast.solve(lbfast.Box(text), WORDS)


def board(data: bytes) -> None:
    FILE.write_bytes(data)
    parsed = grid.Board.load(FILE)
    assert grid.score_many([parsed], WORDS, workers=1)[0] == grid.solve(parsed, WORDS, grid.BOGGLE).total
    parsed.save(FILE)
    assert grid.Board.load(FILE) == parsed


def checkpoint(data: bytes) -> None:
    """The checksum is not forged, so a checkpoint that opens must give the true counts."""
    FILE.write_bytes(data)
    assert lbfast.census(WORDS, letters=LETTERS, checkpoint=FILE, workers=1).counts.sum() == 13 * 15400


def seeds(target: str) -> list[bytes]:
    if target == "checkpoint":
        lbfast.census(WORDS, letters=LETTERS, checkpoint=FILE, limit=12)
        return [FILE.read_bytes()]
    if target in ("saved", "mapped"):
        WORDS.save(FILE, indexes=target == "mapped")
        return [FILE.read_bytes(), WORDS.__reduce__()[1][0]]
    puzzle = {
        "sides": ["ab", "cd"],
        "dictionary": ["acb"],
        "ourSolution": ["a"],
        "par": 4,
        "printDate": "2025-01-31",
    }
    texts = {
        "words": [
            *(
                "cat\naño\n",
                "Title\n\nCAT a pet\nDOG a pet\n",
                'word,count\ncat,"1,200"\ndog,3\ntotal,1203\n',
            ),
            *(
                "2\ncat/S\ndog\n",
                '{"words": [{"word": "cat", "rank": 1}]}',
                '[["a", 1]]',
                "1 cat\n2 dog\n3 a\n",
                'const words = ["cat"];',
                '{"pets": ["cat"], "hues": ["red"]}',
            ),
        ],
        "box": ["ico mre gns apl", "{{I,C,O}, {M,R,E}}", json.dumps(puzzle), json.dumps([puzzle] * 2)],
        "board": [
            "cats",
            "c,a\nqu,\n\n1,2\n3,4",
            "de- a/b\n? -ing",
            "ca/ts",
            "2 2\nca\nts\n\nDL -\n- 3W",
            '[["a"]] [[1]]',
            "a\n" * 16 + "1\n" * 16,
        ],
    }
    return [text.encode() for text in texts[target]]


def main() -> None:
    target, *options = sys.argv[1:]
    parse: Callable[[bytes], None] = {
        "words": words,
        "saved": saved,
        "mapped": mapped,
        "box": box,
        "board": board,
        "checkpoint": checkpoint,
    }[target]
    corpus = Path(SCRATCH.name, "corpus")
    corpus.mkdir()
    for nth, seed in enumerate(seeds(target)):
        (corpus / str(nth)).write_bytes(seed)

    def one_input(data: bytes) -> None:
        with contextlib.suppress(lbfast.Error):
            parse(data)

    warnings.simplefilter("ignore", UserWarning)
    sys.unraisablehook = lambda _: os.abort()  # a failed bounds check in a function that cannot raise
    atheris.Setup([sys.argv[0], str(corpus), *options], one_input)
    atheris.Fuzz()


if __name__ == "__main__":
    main()
