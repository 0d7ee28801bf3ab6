"""Guesses what a proposal will do to a board's score, in about a hundredth of the time of a walk.

The guess is a sum of weights. A board has a *feature* for each letter in its cell, for each two letters side
by side, and so on, and a proposal takes some features away and adds others. The weights start at zero and are
corrected after each walk (normalised least mean squares). So they suit any words and rules, and they follow
the board as it changes.
"""

from libc.stdint cimport int32_t

from lbfast.grid.walk._compiled cimport Geometry


cdef enum:
    SLOTS = 64           # for letters, cells and counts; those past it share the weights of others
    MOST_NEIGHBOURS = 8  # that count, for one cell
    MOST_CHANGES = 2     # cells, in one proposal
    MOST_FEATURES = MOST_CHANGES * (MOST_NEIGHBOURS + 3)


cdef enum Feature:       # each is about one letter, and:
    BESIDE               # a letter beside it
    IN_CELL              # its cell
    WITH_NEIGHBOURS      # how many neighbours its cell has
    NTH                  # how many of it the board has
    FEATURE_KINDS


cdef struct Forecast:
    float[FEATURE_KINDS * SLOTS * SLOTS] weights
    int32_t[MOST_FEATURES] removed, added  # by the proposal in hand, as positions in `weights`
    int features                           # in each of those
    double gain                            # the guess for that proposal
    double error                           # the mean of recent ones


cdef inline void start_proposal(Forecast* forecast) noexcept nogil:
    forecast.features, forecast.gain = 0, 0


cdef inline void foresee_change(
    Forecast* forecast, Geometry geometry, const int32_t* board, const int32_t* counts, int cell, int letter
) noexcept nogil:
    """Add to the proposal that `cell` takes `letter`. `counts` has how often each letter is on `board`."""
    cdef int i, other, old = board[cell], first = geometry.starts[cell]
    cdef int neighbours = min(geometry.starts[cell + 1] - first, <int>MOST_NEIGHBOURS)
    cdef int step = geometry.cells // SLOTS + 1
    for i in range(first, first + neighbours):
        other = board[geometry.neighbours[i]]
        replace(forecast, bigram(old, other), bigram(letter, other))
    replace(forecast, feature(IN_CELL, old, cell), feature(IN_CELL, letter, cell))
    replace(forecast, feature(WITH_NEIGHBOURS, old, neighbours), feature(WITH_NEIGHBOURS, letter, neighbours))
    cdef int old_nth = (counts[old] - 1) // step, new_nth = counts[letter] // step
    replace(forecast, feature(NTH, old, old_nth), feature(NTH, letter, new_nth))


cdef inline int feature(Feature kind, unsigned letter, unsigned detail) noexcept nogil:
    return (kind * SLOTS + letter % SLOTS) * SLOTS + detail % SLOTS


cdef inline int bigram(int a, int b) noexcept nogil:
    return feature(BESIDE, min(a, b), max(a, b))


cdef inline void replace(Forecast* forecast, int removed, int added) noexcept nogil:
    forecast.removed[forecast.features], forecast.added[forecast.features] = removed, added
    forecast.features += 1
    forecast.gain += forecast.weights[added] - forecast.weights[removed]


cdef inline void learn(Forecast* forecast, double true_gain) noexcept nogil:
    """Correct an eighth of the error. Much more would chase noise."""
    cdef float correction = 0.125 * (true_gain - forecast.gain) / (2 * forecast.features)
    cdef int i
    for i in range(forecast.features):
        forecast.weights[forecast.added[i]] += correction
        forecast.weights[forecast.removed[i]] -= correction
    forecast.error += (abs(true_gain - forecast.gain) - forecast.error) / 256
