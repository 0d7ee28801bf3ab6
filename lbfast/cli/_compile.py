"""`lbfast compile`."""

from argparse import Namespace
from pathlib import Path

import numpy as np

from lbfast._errors import Error
from lbfast._io import writing_later
from lbfast._messages import plural
from lbfast.cli._output import OK, note, print_json, say
from lbfast.cli._progress import slow_work
from lbfast.cli._words import listed_words, with_ranks
from lbfast.lexicon import Lexicon, is_saved, reading_of, store_of

SHOWN_WORDS = 5


def compile_list(args: Namespace) -> int:
    if not args.output and args.words == "-":
        raise Error("name the file to write")
    target = Path(args.output or Path(args.words).with_suffix(".lex"))
    with writing_later([str(target)]):
        listed = listed_words(args)
        lexicon = with_ranks(args, listed)
    if target.is_file() and target.stat().st_size and not _holds_a_lexicon(target):
        raise Error(f"{target} exists and is not a saved lexicon; name another file, or delete it first")
    with slow_work(str(target)):
        lexicon.save(target, args.indexes)

    reading, commonest = reading_of(listed), _commonest(lexicon)
    if args.json:
        facts = {"file": str(target), "words": len(lexicon), "skipped": dict(listed.skipped)}
        print_json(facts | reading.options() | {"commonest": commonest})
    else:
        duplicates = listed.skipped.get("duplicate")
        say(
            f"{target}: {plural(len(lexicon), 'word')}"
            + (f" ({plural(duplicates, 'duplicate')} left out)" if duplicates else "")
        )
        say(f"  read with: {reading}")
        say(f"  commonest: {', '.join(commonest) or '(no ranks)'}")
    if reading.note:
        note(reading.note)
    return OK


def _holds_a_lexicon(path: Path) -> bool:
    with path.open("rb") as file:
        return is_saved(file.peek())


def _commonest(lexicon: Lexicon) -> list[str]:
    if not store_of(lexicon).has_ranks():
        return []
    nth = min(SHOWN_WORDS, len(lexicon)) - 1
    top = np.flatnonzero(lexicon.ranks <= np.partition(lexicon.ranks, nth)[nth])
    in_order = top[np.argsort(lexicon.ranks[top], kind="stable")[:SHOWN_WORDS]]
    return list(store_of(lexicon).take(in_order.astype(np.uint32)))
