"""Makes puzzles: draft a chain, find sides for its letters, then let the solver accept or refuse the box."""

import random
from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import islice, pairwise

from lbfast._arguments import iterate, number_range, random_seed, whole_number
from lbfast._errors import Error
from lbfast._limits import MAX_BOX_LETTERS, MAX_CHAIN_WORDS
from lbfast._messages import is_command, named, option, plural, shown
from lbfast.boxed.game import USUAL_LETTERS, Box, Chain, Game, SomeWords, Vocabulary
from lbfast.boxed.index import prepare
from lbfast.boxed.search import search
from lbfast.boxed.setting._answers import Answers
from lbfast.boxed.setting._difficulty import LEVELS, Try, drawn_par, par_of, tries_for
from lbfast.boxed.setting._drafts import Drafter
from lbfast.boxed.setting._puzzle import Puzzle
from lbfast.boxed.setting._sides import USUAL_SHAPE, Wish, boxes_for, shuffled
from lbfast.lexicon import Lexicon, WordSource, typed_words

PATIENCE = 40  # tries, after which the nearest box will do for a par that was only drawn
DRAFTS_FOR_A_TRY = 20  # past which the list is taken to have few


def generate(
    words: WordSource = None,
    *,
    length: int = 2,
    max_solutions: int | None = None,
    seed: int | str | None = None,
    max_rank: int | None = None,
    include: SomeWords = (),
    shape: Iterable[int] = (3, 3, 3, 3),
    attempts: int = 20_000,
    playable: tuple[int, int] | None = None,
    exclude: SomeWords = (),
    min_length: int = 3,
    avoid: SomeWords = (),
    par: int | None = None,
) -> Puzzle:
    """A puzzle like the game's own, with an answer of `length` common words, in base forms where it can.

    `par` asks for a difficulty: 4, 5 or 6. So do `max_solutions`, the most minimal chains, and `playable`,
    the least and the most words that may fit. With none of those, a par is drawn as the game's are spread.
    The answer has every word of `include`, and no other word that is in `avoid`, unsuitable or ranked above
    `max_rank`; those stay playable. `exclude` and `min_length` rule words out of play. `shape` gives the
    letters on each side. The same `seed` gives the same puzzle. If all `attempts` fail, it raises Error.

    >>> generate(par=5, seed=1).par
    5
    """
    setter = Setter(
        Vocabulary(words, exclude, min_length),
        seed=seed,
        length=length,
        max_solutions=max_solutions,
        playable=playable,
        shape=shape,
        include=include,
        avoid=avoid,
        max_rank=max_rank,
        attempts=attempts,
    )
    return setter.make(par)


class Setter:
    """Makes puzzles as `generate` describes, with no box twice and no two answer words of one stem."""

    def __init__(
        self,
        vocabulary: Vocabulary,
        *,
        seed: int | str | None,
        length: int,
        max_solutions: int | None,
        playable: tuple[int, int] | None,
        shape: Iterable[int],
        include: SomeWords,
        avoid: SomeWords,
        max_rank: int | None,
        attempts: int = 20_000,
    ) -> None:
        self.vocabulary, self.rng = vocabulary, random.Random(random_seed(seed))
        self.wish = Wish(
            whole_number("length", length, 1, MAX_CHAIN_WORDS),
            None if max_solutions is None else whole_number("max_solutions", max_solutions, 1),
            None if playable is None else number_range("playable", playable),
            _checked_shape(shape),
        )
        included = tuple(dict.fromkeys(typed_words("include", include, vocabulary.lexicon)))
        self.answers = Answers(vocabulary, self.wish.length, included, avoid, max_rank)
        self.attempts = min(whole_number("attempts", attempts, 1), 2**31 - 1)
        self._boxes, self._leans = set[frozenset[frozenset[str]]](), dict.fromkeys(LEVELS, 0.0)

    @cached_property
    def _drafter(self) -> Drafter:
        prepare(self.vocabulary.lexicon)
        return Drafter(self.answers, sum(self.wish.shape), self.rng)

    def remember(self, puzzle: Puzzle) -> None:
        """Keep later puzzles apart from this one."""
        self._boxes.add(sides_as_set(puzzle.box))
        self.answers.use(puzzle.solution or ())

    def make(self, par: int | None = None, usual_par: int | None = None) -> Puzzle:
        """With no `par`, it aims at `usual_par` if it can, or else at one that is drawn."""
        wish, par = self.wish, self._checked_par(par)
        if wish == Wish(2, None, None, USUAL_SHAPE):
            aim = par or (usual_par if usual_par in LEVELS else None) or drawn_par(self.rng)
            boxes = self._boxes_near(aim)
        else:
            boxes = boxes_for(wish, self._drafter, self.vocabulary, self.rng)
        for found in islice(boxes, self.attempts):
            if found and (puzzle := self._puzzle_of(*found, par)):
                self.remember(puzzle)
                return puzzle
        advice = f"allow {'another par, ' if par else ''}more solutions or more words"
        if not is_command():
            advice += f", or raise {option('attempts')}"
        tried = plural(self.attempts, "attempt")
        raise Error(f"no puzzle of {plural(wish.length, 'word')} met the request in {tried}; {advice}")

    def _checked_par(self, par: int | None) -> int | None:
        if par is not None and whole_number("par", par, min(LEVELS), max(LEVELS)) <= self.wish.length:
            raise Error(f"{named('par')} must be above {named('length')}")
        return par

    def _boxes_near(self, par: int) -> Iterator[tuple[Box, Chain] | None]:
        """Those that are near a usual day of that par, and after a while the nearest of the others."""
        self._drafter.lean, far = self._leans[par], list[Try]()
        for nth, one in enumerate(tries_for(par, self._drafter, self.vocabulary, self.rng), 1):
            self._leans[par] = self._drafter.lean
            if one:
                far.append(one)
            is_tired = len(far) >= PATIENCE or nth > min(self.attempts // 2, PATIENCE * DRAFTS_FOR_A_TRY)
            if far and (far[-1].is_near or is_tired):
                far.remove(best := min(far))
                yield shuffled(best.sides.split(), self.rng), best.chain
            else:
                yield None

    def _puzzle_of(self, box: Box, draft: Chain, par: int | None) -> Puzzle | None:
        """If the box is as wished, and has an answer."""
        game = Game(box, self.vocabulary)
        if sides_as_set(box) in self._boxes or not self.wish.is_met_by(game):
            return None
        if par not in (None, its_par := par_of(game, self.wish.length)):
            return None
        is_chain = set("".join(draft)) == set(box.letters) and all(a[-1] == b[0] for a, b in pairwise(draft))
        if not (is_chain and len(draft) == self.wish.length and self.answers.allows(draft)):
            draft = self.answers.best_for(box) or ()
        return Puzzle(box, _allowed_words(box, self.vocabulary), draft, its_par) if draft else None


def sides_as_set(box: Box) -> frozenset[frozenset[str]]:
    """What is the same for a box however it is turned or its sides are shuffled."""
    return frozenset(map(frozenset, box.sides))


def _allowed_words(box: Box, vocabulary: Vocabulary) -> Lexicon:
    """The lexicon, less those words that fit the box and may not be played."""
    lexicon, usual = vocabulary.lexicon, Vocabulary(vocabulary.lexicon)
    if not vocabulary.exclude and vocabulary.min_length <= usual.min_length:
        return lexicon
    banned = {*search.playable(Game(box, usual))} - {*search.playable(Game(box, vocabulary))}
    return lexicon - banned if banned else lexicon


def _checked_shape(shape: Iterable[int]) -> list[int]:
    sizes = [whole_number("a side of shape", size, 1) for size in islice(iterate("shape", shape), 99)]
    if len(sizes) < 2 or sum(sizes) > MAX_BOX_LETTERS or sizes == [1] * USUAL_LETTERS:
        raise Error(
            f"no box has the shape {shown(sizes)}: it has 2+ sides and up to {MAX_BOX_LETTERS} letters"
        )
    return sizes
