"""Rebuild the bundled English words and their notice from Debian's `scowl` package.

Usage: apt-get install scowl && python tools/build_english.py
"""

import codecs
import gzip
from pathlib import Path

from lbfast import Lexicon

SCOWL = Path("/usr/share/dict/scowl")
SCOWL_README = Path("/usr/share/doc/scowl/README.gz")
TOOLS = Path(__file__).parent
DATA = TOOLS.parent / "lbfast/lexicon/data"
SPELLINGS = ("english", "american", "variant_1", "variant_2")
LARGEST_SIZE = 80

PREFACE = """\
english.lex is a modified version of SCOWL (Spell Checker Oriented Word Lists), by Kevin Atkinson.
It holds the english, american, variant_1 and variant_2 "words" lists up to size 80. Accents are
folded, and capitalised entries, entries with apostrophes and slurs are left out.

SCOWL's notice follows in full.

"""


def english() -> Lexicon:
    words, ranks = [], []
    for path in sorted(path for spelling in SPELLINGS for path in SCOWL.glob(f"{spelling}-words.*")):
        if (size := int(path.suffix[1:])) <= LARGEST_SIZE:
            entries = [entry for entry in path.read_text("utf-8").split() if entry.islower()]
            words += entries
            ranks += [size] * len(entries)
    slurs = (TOOLS / "slurs.rot13").read_text("utf-8").partition("\n")[2]
    return Lexicon(words, ranks, fold_accents=True) - codecs.decode(slurs, "rot13").split()


def notice() -> str:
    readme = gzip.decompress(SCOWL_README.read_bytes()).decode()
    return PREFACE + readme[readme.index("COPYRIGHT, SOURCES, and CREDITS:") : readme.index("FUTURE PLANS:")]


if __name__ == "__main__":
    lexicon = english()
    lexicon.save(DATA / "english.lex")
    (DATA / "NOTICE").write_text(notice().rstrip() + "\n", "utf-8")
    print(lexicon)
