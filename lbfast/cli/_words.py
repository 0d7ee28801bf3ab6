"""The word-list options that commands share, and `lbfast compile`."""

from argparse import Namespace
from pathlib import Path

import numpy as np

from lbfast._errors import Error, plural
from lbfast._files import name_of
from lbfast.cli._output import OK, note, print_json
from lbfast.lexicon._lexicon import Lexicon

COMMON_WORDS = 60_000  # in the bundled list, this comes to SCOWL's sizes up to 50


def load_words(args: Namespace) -> Lexicon:
    """The lexicon that the options name. What it skipped is noted."""
    if args.words is None:
        if args.encoding or args.format or args.drop_proper_nouns:
            raise Error("--encoding, --format and --drop-proper-nouns need --words")
        return Lexicon.default()
    lexicon = Lexicon.load(
        args.words,
        fold_accents=args.keep_letters or args.fold_accents,
        encoding=args.encoding,
        format=args.format,
        drop_proper_nouns=args.drop_proper_nouns,
    )
    if lexicon.skipped:
        reasons = ", ".join(f"{reason}: {count:,}" for reason, count in lexicon.skipped.items())
        note(f"{name_of(args.words)}: {plural(len(lexicon), 'word')}; skipped {reasons}")
    return lexicon


def common_rank(lexicon: Lexicon) -> int:
    """The highest rank that counts as common: that of the 60,000th commonest word."""
    nth = min(COMMON_WORDS, len(lexicon)) - 1
    return int(np.partition(lexicon.ranks, nth)[nth]) if len(lexicon) else 0


def max_rank(args: Namespace, lexicon: Lexicon) -> int | None:
    if args.common and not lexicon.ranks.any():
        raise Error("--common needs a word list with counts or ranks")
    return common_rank(lexicon) if args.common else args.max_rank


def split_words(arguments: list[str]) -> list[str]:
    """Words given as several arguments, or in one with commas or spaces between them."""
    return [word for word in " ".join(arguments).replace(",", " ").split() if word != "-"]


def compile_list(args: Namespace) -> int:
    output = args.named_output or args.output
    if not output and args.words == "-":
        raise Error("name the file to write")
    lexicon = load_words(args)
    output = Path(output or Path(args.words).with_suffix(".lex"))
    if args.words != "-" and output.exists() and output.samefile(args.words):
        raise Error(f"{output} is the list itself; name another file to write")
    lexicon.save(output)
    if args.json:
        print_json({"file": str(output), "words": len(lexicon), "skipped": dict(lexicon.skipped)})
    else:
        print(f"{output}: {plural(len(lexicon), 'word')}")
    return OK
