"""Turns the word-list options that commands share into a lexicon, and into limits on its words."""

import re
import warnings
from argparse import Namespace
from collections.abc import Iterator
from contextlib import contextmanager

from lbfast._errors import Error, located
from lbfast._io import name_of
from lbfast._messages import option
from lbfast.boxed import Vocabulary
from lbfast.cli._output import note
from lbfast.cli._progress import slow_work
from lbfast.lexicon import (
    COMMON_WORDS,
    Lexicon,
    Need,
    common_rank,
    is_file_name,
    is_word,
    loaded,
    normalise,
    spelling_for,
    spelling_of,
    stated_reading,
    store_of,
    up_to_rank,
)

SORTED_SHARE, FEW_WORDS = 0.8, 10  # of neighbours in code point order that a list has in that order too
READING = ("encoding", "format", "separator", "skip_lines", "columns", "respell", "drop_proper_nouns")


def load_words(args: Namespace, need: Need | None = None) -> Lexicon:
    """The lexicon that the options name, or the part that a question needs."""
    return with_ranks(args, listed_words(args, need))


def listed_words(args: Namespace, need: Need | None = None) -> Lexicon:
    """That of --words, with its own ranks. What it skipped is noted."""
    if args.words is None:
        for name in READING:
            if getattr(args, name) is not None and getattr(args, name) is not False:
                raise Error(f"{option(name)} needs --words")
        return Lexicon.default()
    stated = stated_reading(args.encoding, args.format, args.separator, args.skip_lines, args.columns)
    spelling = spelling_for(args.keep_letters or args.fold_accents, dict(args.respell or ()))
    with slow_work(name_of(args.words)):
        lexicon = loaded(
            args.words,
            stated,
            spelling,
            args.drop_proper_nouns,
            need and need._replace(commonest=0 if args.ranks else COMMON_WORDS),
        )
    if reasons := [
        f"{reason}: {count:,}" for reason, count in lexicon.skipped.items() if reason != "duplicate"
    ]:
        note(f"{name_of(args.words)}: skipped {', '.join(reasons)}")
    return lexicon


def with_ranks(args: Namespace, lexicon: Lexicon) -> Lexicon:
    """With those of --ranks, if it is given."""
    ranking = ranking_of(args, lexicon)
    return lexicon if ranking is None else lexicon.ranked_by(ranking)


def ranking_of(args: Namespace, lexicon: Lexicon) -> Lexicon | None:
    """The list of --ranks, spelled as `lexicon` is. One with no numbers goes by its order."""
    if args.ranks is None:
        return None
    with slow_work(name_of(args.ranks)), _read_with_no_options():
        ranking = loaded(args.ranks, stated_reading(), spelling_of(lexicon), False)
        return ranking if store_of(ranking).has_ranks() else _in_order(args.ranks, ranking)


@contextmanager
def _read_with_no_options() -> Iterator[None]:
    """--format and the like are for --words. So advice to use them for --ranks says where they can go."""

    def advised(message: object) -> str:
        advice = ". For --ranks, give such options to `lbfast compile`, and use the file that it writes"
        return f"{message}{advice}" if re.search(r"\s--[a-z]", str(message)) else str(message)

    with warnings.catch_warnings():
        warnings.showwarning = lambda message, *_, **__: note(advised(message))
        try:
            yield
        except Error as error:
            raise Error(advised(error)) from None


def _in_order(path: str, unranked: Lexicon) -> Lexicon:
    if path == "-":
        raise Error("a frequency list with no counts or ranks must be a file, not standard input")
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")  # they have been given
        ordered = loaded(path, stated_reading(format="ordered"), spelling_of(unranked), False)
    rises = ordered.ranks[1:] > ordered.ranks[:-1]
    if store_of(ordered).has_ranks() and rises.sum() <= max(SORTED_SHARE * len(rises), FEW_WORDS):
        return ordered
    note(f"{path} has no counts and is in alphabetical order, so all of its words count as equally common")
    return Lexicon(unranked, [1] * len(unranked))


def max_rank(args: Namespace, lexicon: Lexicon) -> int | None:
    if store_of(lexicon).has_ranks():
        return common_rank(lexicon) if args.common else args.max_rank
    if args.common:
        raise Error("--common needs a word list with counts or ranks, or --ranks")
    if args.max_rank is not None:
        note("--max-rank leaves nothing out, because the word list has no counts or ranks")
    return None


def words_within_rank(args: Namespace) -> Lexicon:
    lexicon = load_words(args)
    return lexicon if (most := max_rank(args, lexicon)) is None else up_to_rank(lexicon, most)


def vocabulary(args: Namespace, lexicon: Lexicon) -> Vocabulary:
    return Vocabulary(lexicon, excluded(args), args.min_length, max_rank(args, lexicon))


def excluded(args: Namespace) -> list[str]:
    words = split_words(args.exclude)
    if named := next(filter(is_file_name, words), None):
        raise Error(f"--exclude takes words, and {named!r} is a file; use --exclude-file")
    if args.exclude_file is not None:
        from lbfast._io import read_text

        with located(name_of(args.exclude_file)):
            words += words_in(read_text(args.exclude_file))
    return [word for word in words if is_word(normalise(word))]


def words_in(text: str) -> list[str]:
    """Every word of a file of words to leave out, however it is laid out."""
    parts = re.split(r"""[\s,;|"\[\]{}()*]+|(?<!\w)'|'(?!\w)""", re.sub(r"(?m)(^|\s)(#|//).*", "", text))
    return [part for part in parts if is_word(normalise(part))]


def split_words(arguments: list[str]) -> list[str]:
    """Words given as several arguments, or in one with commas or spaces between them."""
    return [word for word in " ".join(arguments).replace(",", " ").split() if word != "-"]
