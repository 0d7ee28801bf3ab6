"""Small random games of Letter Boxed, for Hypothesis."""

from itertools import pairwise
from string import ascii_lowercase

import box_reference as reference
from hypothesis import strategies as st
from samples import KANA, filler

import lbfast
from lbfast import Lexicon


@st.composite
def games(draw, most_letters=7, most_words=14):
    """Sides, ranked words that mostly fit them, the keywords for which may be played, and those words."""
    rng = draw(st.randoms(use_true_random=True))
    alphabet = draw(st.sampled_from([ascii_lowercase, "aßé𐐨жλñzя" + KANA[:17]]))
    size = draw(st.integers(2, most_letters))
    letters = rng.sample(alphabet, size + 1)
    cuts = sorted(rng.sample(range(1, size), rng.randint(1, min(size - 1, 5))))
    sides = ["".join(letters[a:b]) for a, b in pairwise([0, *cuts, size])]

    def word():
        text = rng.choice(letters[:size])
        for _ in range(rng.randint(0, size + 1)):
            fitting = [letter for letter in letters if reference.fits(sides, text[-1] + letter, 1)]
            text += rng.choice(fitting if fitting and rng.random() < 0.97 else letters)
        return text

    highest = draw(st.sampled_from([3, 3, 10**6]))
    ranks = {word(): rng.randint(0, highest) for _ in range(rng.randint(0, most_words))}
    options = draw(
        st.fixed_dictionaries(
            {},
            optional={
                "min_length": st.integers(1, 4),
                "max_rank": st.integers(1, 3),
                "exclude": st.just([*rng.sample(sorted(ranks), len(ranks) // 5), "absent"]),
            },
        )
    )
    playable = sorted(
        word
        for word, rank in ranks.items()
        if reference.fits(sides, word, options.get("min_length", 3))
        and rank <= options.get("max_rank", rank)
        and word not in options.get("exclude", ())
    )
    played = ()
    if draw(st.integers(0, 3)) == 0 and reference.fits(
        sides, opening := word(), options.get("min_length", 3)
    ):
        played = (opening,)
    lexicon = Lexicon(ranks, ranks)
    if draw(st.booleans()):
        rare = filler(draw(st.sampled_from([KANA[20:60], KANA[20:]])))
        lexicon = Lexicon([*ranks, *rare], [*ranks.values(), *(rng.choice([0, 2, 10**7]) for _ in rare)])
    return (
        sides,
        lbfast.prepare(lexicon) if draw(st.booleans()) else lexicon,
        options,
        played,
        playable,
        ranks,
    )
