"""Every way to put 12 letters on four sides of three."""

from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from lbfast._errors import Error
from lbfast._messages import shown
from lbfast._native import I64, load_kernel
from lbfast.boxed.game import (
    USUAL_LETTERS,
    BoxLike,
    Game,
    Games,
    SomeWords,
    Vocabulary,
    as_box,
    as_table,
    need_of_letters,
    own_words,
    usual_box,
)
from lbfast.boxed.search import search
from lbfast.boxed.sliced._orders import boxes_of
from lbfast.lexicon import WordSource, as_lexicon

if TYPE_CHECKING:
    from lbfast.boxed.sliced import _questions as sliced
else:
    sliced = load_kernel("lbfast.boxed.sliced._questions")

__all__ = ["arrangements", "facts_of", "sliced", "survey_of"]


def arrangements(
    letters: BoxLike,
    words: WordSource = None,
    *,
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> NDArray[np.void]:
    """What `survey` gives for each of the 15,400 ways to put 12 `letters` on four sides of three.

    >>> table = arrangements("icomregnsapl")
    >>> len(table), table[0].tolist()
    (15400, ('ico mre gns apl', 2, 756, 2628))
    """
    box, words = as_box(letters), own_words(letters) if words is None else words
    if len(box.letters) != USUAL_LETTERS:
        raise Error(
            f"arrangements takes {USUAL_LETTERS} letters, and {shown(str(box))} has {len(box.letters)}"
        )
    vocabulary = Vocabulary(as_lexicon(words, need_of_letters(box.letters)), exclude, min_length, max_rank)
    return as_table(boxes_of(box.letters), facts_of(box.letters, vocabulary))


def facts_of(letters: str, vocabulary: Vocabulary) -> NDArray[np.void]:
    """Each arrangement's length, pairs and playable words."""
    game = Game(usual_box(letters), vocabulary)
    if (facts := sliced.counts(game)) is None:
        return survey_of(letters, vocabulary, slice(None))
    facts["length"] = sliced.lengths(game)
    return facts


def survey_of(letters: str, vocabulary: Vocabulary, which: I64 | slice) -> NDArray[np.void]:
    """The same for some of them, one at a time."""
    return search.survey_all(Games(boxes_of(letters, which).tolist(), vocabulary))
