"""The public questions about one box."""

from collections.abc import Iterator
from typing import Literal, TypeAlias

from lbfast._errors import Problem
from lbfast._messages import plural
from lbfast.boxed.game import (
    BoxLike,
    Chain,
    Game,
    SomeWords,
    Verdict,
    broken_rules,
    listed,
    load_game,
    unused,
)
from lbfast.boxed.search import search
from lbfast.lexicon import WordSource, capitals, given_words, typed_words

Prefer: TypeAlias = Literal["short", "common"] | None


def solve(
    box: BoxLike,
    words: WordSource = None,
    *,
    prefer: Prefer = "common",
    played: SomeWords = (),
    include: str | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> Chain | None:
    """A chain of the fewest words that uses every letter of `box`, or None.

    `words` is a Lexicon, a path or an iterable of words. None means a Puzzle's own, if `box` is one, and
    otherwise the bundled English. Among minimal chains it takes the commonest words, or in a list with no
    ranks the fewest letters. `prefer="short"` always takes the fewest letters, and None the first found.

    The chain opens with `played`, and has the word `include` somewhere. It has no word that is in `exclude`,
    shorter than `min_length` or ranked above `max_rank`.

    >>> solve("ico mre gns apl", ["pilgrimage", "enclose", "crops"])
    ('pilgrimage', 'enclose')
    """
    return search.solve(load_game(box, words, exclude, min_length, max_rank, played, include), prefer)


def fewest_letters(
    box: BoxLike,
    words: WordSource = None,
    *,
    played: SomeWords = (),
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> Chain | None:
    """The chain of fewest letters, however many words it has, or None.

    Ties go to the fewest words, then to code point order. The arguments are as for `solve`.

    >>> fewest_letters("ab cd", ["acbcbda", "acb", "bda"])
    ('acb', 'bda')
    """
    return search.fewest_letters(load_game(box, words, exclude, min_length, max_rank, played))


def solutions(
    box: BoxLike,
    words: WordSource = None,
    *,
    max_words: int | None = None,
    prefer: Prefer = None,
    played: SomeWords = (),
    lean: bool = False,
    include: str | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> Iterator[Chain]:
    """Every minimal chain, lazily; or with `max_words`, every chain up to that length, shorter first.

    With `prefer`, chains of one length come best first. `lean` leaves out chains from which a word can
    be dropped. The other arguments are those of `solve`. Threads may share the iterator.

    >>> list(solutions("vyq fig ote xlu", ["elf", "foxglove", "equity"], max_words=3))
    [('foxglove', 'equity'), ('elf', 'foxglove', 'equity')]
    """
    game = load_game(box, words, exclude, min_length, max_rank, played, include)
    return search.solutions(game, max_words, prefer, lean)


def count(
    box: BoxLike,
    words: WordSource = None,
    *,
    max_words: int | None = None,
    played: SomeWords = (),
    include: str | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> int:
    """How many chains `solutions` would yield, exactly and without listing them."""
    return search.count(load_game(box, words, exclude, min_length, max_rank, played, include), max_words)


def playable(
    box: BoxLike,
    words: WordSource = None,
    *,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> list[str]:
    """The words that fit `box`, sorted. The arguments are those of `solve`."""
    return search.playable(load_game(box, words, exclude, min_length, max_rank))


def check(
    box: BoxLike,
    chain: SomeWords,
    words: WordSource = None,
    *,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> Verdict:
    """Judge a chain: each rule that it breaks, or else whether it is minimal.

    >>> print(*check("ico mre gns apl", ["pilgrimage"]).problems)
    the chain never uses C, O, N and S
    """
    typed = given_words("chain", chain)
    return judge(load_game(box, words, exclude, min_length, max_rank, typed=typed), typed)


def judge(game: Game, chain: SomeWords) -> Verdict:
    vocabulary = game.vocabulary
    typed = typed_words("chain", chain, vocabulary.lexicon)
    problems = list(broken_rules(game.box, typed, vocabulary.min_length, vocabulary.vet))
    if missing := unused(game.box, typed):
        problems.append(Problem("unused", f"the chain never uses {listed(missing, game.box)}", None, missing))
    minimal = not problems and len(search.solve(game, None) or ()) == len(typed)
    return Verdict(not problems, minimal, tuple(problems))


def hints(
    box: BoxLike,
    words: WordSource = None,
    *,
    played: SomeWords = (),
    include: str | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> list[str]:
    """Hints toward the commonest minimal chain, each giving away more than the last.

    They tell how many words, their lengths, their first letters, one word, and the answer. A game that
    is over or has no solution gets one line that says so.
    """
    game = load_game(box, words, exclude, min_length, max_rank, played, include)
    return hints_toward(game, search.solve(game, "common"))


def hints_toward(game: Game, chain: Chain | None) -> list[str]:
    if chain is None:
        return [f"There is no solution: {obstacle(game)}."]
    if game.finished:
        return ["Every letter is already used."]
    rest = chain[len(game.played) :]
    masked = " ".join(capitals(word[0], game.box.letters) + "_" * (len(word) - 1) for word in rest)
    if len(rest) > 1:
        giveaway = f"The {'next' if game.played else 'first'} word is {rest[0]}."
    else:
        giveaway = f"The word starts with {rest[0][: len(rest[0]) // 2 + 1]}-."
    return [
        f"It takes {plural(len(rest), 'more word' if game.played else 'word')}.",
        f"Letters in each word: {', '.join(str(len(word)) for word in rest)}.",
        f"First letters: {masked}",
        giveaway,
        f"The answer is {' - '.join(chain)}.",
    ]


def hinted_words(chain: Chain, played: int, hints: int) -> Chain:
    """The words that the first `hints` of `hints_toward` spell out."""
    rest = chain[played:]
    return rest if hints > 4 else rest[:1] if hints == 4 and len(rest) > 1 else ()


def obstacle(game: Game) -> str:
    """Why a game with no solution has none."""
    box, words = game.box, search.playable(game)
    if game.must_have and search.solve(Game(box, game.vocabulary, game.played), None):
        return f"no chain has {game.must_have!r}"
    if not words:
        return "no word fits the box"
    if missing := unused(box, [*game.played, *words]):
        return f"no playable word has {listed(missing, box, 'or')}"
    if game.played and all(word[0] != game.played[-1][-1] for word in words):
        return f"no playable word starts with {listed(game.played[-1][-1], box)}"
    return "the playable words do not link up to use every letter"
