"""Turns the word-list options that commands share into a lexicon, and into limits on its words."""

import re
from argparse import Namespace

from lbfast._errors import Error, located
from lbfast._io import name_of
from lbfast._messages import option
from lbfast.boxed import COMMON_WORDS, Vocabulary, common_rank
from lbfast.cli._output import note
from lbfast.cli._progress import slow_work
from lbfast.lexicon import (
    Lexicon,
    Need,
    is_file_name,
    is_word,
    loaded,
    spelling_for,
    stated_reading,
    store_of,
    up_to_rank,
)

READING = ("encoding", "format", "separator", "skip_lines", "columns", "respell", "drop_proper_nouns")


def load_words(args: Namespace, need: Need | None = None) -> Lexicon:
    """The lexicon that the options name, or the part that a question needs. What it skipped is noted."""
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
            need and need._replace(commonest=COMMON_WORDS),
        )
    if reasons := [
        f"{reason}: {count:,}" for reason, count in lexicon.skipped.items() if reason != "duplicate"
    ]:
        note(f"{name_of(args.words)}: skipped {', '.join(reasons)}")
    return lexicon


def max_rank(args: Namespace, ranking: Lexicon) -> int | None:
    """`ranking` is the lexicon that says which words are common."""
    if store_of(ranking).has_ranks():
        return common_rank(ranking) if args.common else args.max_rank
    if args.common:
        raise Error("--common needs a word list with counts or ranks")
    if args.max_rank is not None:
        note("--max-rank leaves nothing out, because the word list has no counts or ranks")
    return None


def words_within_rank(args: Namespace) -> Lexicon:
    lexicon = load_words(args)
    return lexicon if (most := max_rank(args, lexicon)) is None else up_to_rank(lexicon, most)


def vocabulary(args: Namespace, lexicon: Lexicon, ranking: Lexicon | None = None) -> Vocabulary:
    return Vocabulary(
        lexicon, excluded(args), args.min_length, max_rank(args, lexicon if ranking is None else ranking)
    )


def excluded(args: Namespace) -> list[str]:
    words = split_words(args.exclude)
    if named := next(filter(is_file_name, words), None):
        raise Error(f"--exclude takes words, and {named!r} is a file; use --exclude-file")
    if args.exclude_file is not None:
        from lbfast._io import read_text

        with located(name_of(args.exclude_file)):
            text = re.sub(r"(?m)(^|\s)(#|//).*", "", read_text(args.exclude_file))
        words += re.split(r"""[\s,;|"\[\]{}()*]+|(?<!\w)'|'(?!\w)""", text)
    return [word for word in words if is_word(word.replace("\u200c", "").replace("\u200d", ""))]


def split_words(arguments: list[str]) -> list[str]:
    """Words given as several arguments, or in one with commas or spaces between them."""
    return [word for word in " ".join(arguments).replace(",", " ").split() if word != "-"]
