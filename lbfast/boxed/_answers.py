"""The public questions about one box."""

from collections.abc import Iterator

from lbfast._errors import plural
from lbfast.boxed._box import BoxLike
from lbfast.boxed._game import (
    ALL_ALLOWED,
    MIN_LENGTH,
    NO_WORDS,
    PREFERENCES,
    Game,
    Prefer,
    SomeWords,
    Vocabulary,
    endings,
    preference,
)
from lbfast.boxed._index import whole_solver
from lbfast.boxed._rules import Chain, Problem, Verdict, broken_rules, capital, is_lean, listed, unused
from lbfast.lexicon._lexicon import Lexicon, WordSource, as_lexicon
from lbfast.lexicon._spelling import typed_words


def solve(
    box: BoxLike,
    words: WordSource = None,
    *,
    prefer: Prefer = None,
    played: SomeWords = NO_WORDS,
    exclude: SomeWords = NO_WORDS,
    min_length: int = MIN_LENGTH,
    max_rank: int | None = None,
) -> Chain | None:
    """A chain of the fewest words that uses every letter of `box`, or None.

    `words` is a Lexicon, a path, an iterable of words, or None for the bundled English. Among minimal
    chains, `prefer="short"` takes the fewest letters and `prefer="common"` the commonest words; None
    takes the first found. The chain opens with `played`. It has no word that is in `exclude`, shorter
    than `min_length` or ranked above `max_rank`.

    >>> solve("ico mre gns apl", ["pilgrimage", "enclose", "crops"])
    ('pilgrimage', 'enclose')
    """
    if type(words) is not Lexicon:
        words = as_lexicon(words)
    # The usual call takes microseconds, so it goes to the kernel without building any object.
    if type(box) is str and played is exclude is NO_WORDS and min_length is MIN_LENGTH and max_rank is None:
        solver = words._indexes.get(whole_solver)
        if solver is not None:
            order = PREFERENCES[None] if prefer is None else preference(prefer)
            chain: Chain | None = solver.solve_text(box, ALL_ALLOWED, order)
            if chain is None or chain:
                return chain
    return Game(box, Vocabulary(words, exclude, min_length, max_rank), played).solve(prefer)


def solutions(
    box: BoxLike,
    words: WordSource = None,
    *,
    max_words: int | None = None,
    prefer: Prefer = None,
    played: SomeWords = NO_WORDS,
    lean: bool = False,
    exclude: SomeWords = NO_WORDS,
    min_length: int = MIN_LENGTH,
    max_rank: int | None = None,
) -> Iterator[Chain]:
    """Every minimal chain, lazily; or with `max_words`, every chain up to that length, shorter first.

    With `prefer`, chains of one length come best first. `lean` leaves out chains from which a word can
    be dropped. The other arguments are those of `solve`.

    >>> list(solutions("vyq fig ote xlu", ["elf", "foxglove", "equity"], max_words=3))
    [('foxglove', 'equity'), ('elf', 'foxglove', 'equity')]
    """
    words = as_lexicon(words)
    usual = played is exclude is NO_WORDS and min_length is MIN_LENGTH and max_rank is max_words is None
    if usual and not lean and type(box) is str:  # the same short cut as in `solve`
        solver = words._indexes.get(whole_solver)
        if solver is not None and (search := solver.open_text(box, ALL_ALLOWED)):
            return endings(solver, search, None, preference(prefer))
    game = Game(box, Vocabulary(words, exclude, min_length, max_rank), played)
    chains = game.chains(max_words, prefer)
    return (chain for chain in chains if is_lean(game.box, chain, len(game.played))) if lean else chains


def count(
    box: BoxLike,
    words: WordSource = None,
    *,
    max_words: int | None = None,
    played: SomeWords = NO_WORDS,
    exclude: SomeWords = NO_WORDS,
    min_length: int = MIN_LENGTH,
    max_rank: int | None = None,
) -> int:
    """How many chains `solutions` would yield, exactly and without listing them."""
    return Game(box, Vocabulary(words, exclude, min_length, max_rank), played).count(max_words)


def playable(
    box: BoxLike,
    words: WordSource = None,
    *,
    exclude: SomeWords = NO_WORDS,
    min_length: int = MIN_LENGTH,
    max_rank: int | None = None,
) -> list[str]:
    """The words that fit `box`, sorted. The arguments are those of `solve`."""
    return Game(box, Vocabulary(words, exclude, min_length, max_rank)).playable()


def check(
    box: BoxLike,
    chain: SomeWords,
    words: WordSource = None,
    *,
    exclude: SomeWords = NO_WORDS,
    min_length: int = MIN_LENGTH,
    max_rank: int | None = None,
) -> Verdict:
    """Judge a chain: each rule that it breaks, or else whether it is minimal.

    >>> print(*check("ico mre gns apl", ["pilgrimage"]).problems)
    the chain never uses C, O, N and S
    """
    vocabulary = Vocabulary(words, exclude, min_length, max_rank)
    game, typed = Game(box, vocabulary), typed_words("chain", chain)
    problems = list(broken_rules(game.box, typed, vocabulary.min_length, vocabulary.vet))
    if missing := unused(game.box, typed):
        problems.append(Problem("unused", f"the chain never uses {listed(missing)}", None, missing))
    minimal = not problems and len(game.solve(None) or ()) == len(typed)
    return Verdict(not problems, minimal, tuple(problems))


def hints(
    box: BoxLike,
    words: WordSource = None,
    *,
    played: SomeWords = NO_WORDS,
    exclude: SomeWords = NO_WORDS,
    min_length: int = MIN_LENGTH,
    max_rank: int | None = None,
) -> list[str]:
    """Hints toward the commonest minimal chain, each giving away more than the last.

    They tell how many words, their lengths, their first letters, one word, and the answer. A game that
    is over or has no solution gets one line that says so.
    """
    game = Game(box, Vocabulary(words, exclude, min_length, max_rank), played)
    chain = game.solve("common")
    if chain is None:
        return [f"There is no solution: {game.obstacle()}."]
    if game.finished:
        return ["Every letter is already used."]
    rest = chain[len(game.played) :]
    masked = " ".join(capital(word[0]) + "_" * (len(word) - 1) for word in rest)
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
