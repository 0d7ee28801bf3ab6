"""A row of facts for each word that fits a box."""

import numpy as np
from numpy.typing import NDArray

from lbfast.boxed.game import BoxLike, Game, SomeWords, load_game
from lbfast.boxed.search import search
from lbfast.lexicon import WordSource, store_of


def word_table(
    box: BoxLike,
    words: WordSource = None,
    *,
    played: SomeWords = (),
    exclude: SomeWords = (),
    min_length: int = 3,
    max_rank: int | None = None,
) -> NDArray[np.void]:
    """A structured array with a row for each `word` that fits, in code point order, with its `rank`.

    `as_next` is the fewest words of a chain in which it comes next, and `anywhere` of one that has it after
    `played`. Both count `played`, and are 0 if there is no such chain. `uses` is how often it comes after
    `played` in all the minimal chains together. If that could pass 63 bits, the column holds Python ints.

    >>> word_table("vyq fig ote xlu", ["elf", "foxglove", "equity"]).tolist()
    [('elf', 0, 3, 3, 0), ('equity', 0, 0, 2, 1), ('foxglove', 0, 2, 2, 1)]
    """
    return word_table_of(load_game(box, words, exclude, min_length, max_rank, played))


def word_table_of(game: Game) -> NDArray[np.void]:
    store, (numbers, as_next, anywhere, uses) = store_of(game.vocabulary.lexicon), search.word_facts(game)
    order = np.argsort(numbers)
    words = store.column(numbers := numbers[order])
    columns = {
        "word": words.dtype,
        "rank": np.uint32,
        "as_next": np.int32,
        "anywhere": np.int32,
        "uses": uses.dtype,
    }
    table = np.zeros(len(order), list(columns.items()))
    table["word"], table["rank"], table["uses"] = words, store.ranks[numbers], uses[order]
    for name, lengths in (("as_next", as_next), ("anywhere", anywhere)):
        table[name] = lengths[order]
        if game.played:
            table[name][table[name] > 0] += len(game.played)
    return table
