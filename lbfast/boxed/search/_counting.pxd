"""Counts chains of up to any number of words, at a cost that hardly depends on how many words fit.

Let M(S) be the matrix that counts the words from letter x to letter y whose letters all lie in the set S.
Then v(S, k) = v(S, k - 1) M(S) counts, by last letter, the runs of k linked words that stay inside S.

    for each set S:
        for k in 1 to most:
            covering[k] += v(S, k) if S lacks an even number of letters else -v(S, k)

By inclusion and exclusion, `covering[k]` counts the runs that use every letter. Those that had already done
so a word earlier are no chains, and there is one for each covering run of k - 1 and each word after it.

1. Only the letters of S have a row and a column, which on average leaves under half of each matrix.
2. The eight sets that differ in the first three letters are the eight numbers of a vector.
3. The matrices of the 32 sets that differ in the first five are made together, and stay in the nearest cache.
4. Numbers are written in 32-bit digits, and each vector of sets has only as many as it needs.
"""

from libc.stdint cimport int64_t, uint32_t, uint64_t
from libc.string cimport memset

from lbfast._native._bits cimport (
    Vector, add32, add64, any_set, count_bits, highest_bit, load, repeated, shift_down, store, times32,
    vector_and, vector_or,
)
from lbfast._native._bounds cimport MAX_BOX_LETTERS
from lbfast._native._runtime cimport room, spend
from lbfast.boxed.search._moves cimport ANY, Goal, Move
from lbfast.boxed.search._scratch cimport Search
from lbfast.boxed.search._search cimport as_numbers


cdef enum:
    VECTOR_SET_BITS = 3
    BLOCK_SET_BITS = 5
    BLOCK_SETS = 1 << BLOCK_SET_BITS
    BLOCK_VECTORS = 1 << (BLOCK_SET_BITS - VECTOR_SET_BITS)
    DIGIT_BITS = 32


cdef struct Digits:  # one digit of eight numbers, each in the low half of a lane
    Vector even, odd


cdef struct Counting:
    Goal goal
    int most
    uint32_t every, spare     # the letters, and those of them that are not needed and so are in every set
    Py_ssize_t digits         # enough for any count
    Vector* matrices          # [y][x][vector], for one block of sets
    Digits* runs              # [digit][letter], twice over
    Digits* sums              # [whether it is taken away][digit][row]; see `add_runs`
    int64_t* steps


cdef inline object count_by_subsets(Search search, int most):
    """How many chains of the table's moves have up to `most` words."""
    total = count_without(search, most, 0)
    return total - count_without(search, most, search.goal.included) if search.goal.included else total


cdef inline object count_without(Search search, int most, uint32_t left_out):
    """The same, of the moves that have no bit of `left_out`."""
    cdef Counting counting
    cdef Py_ssize_t i, digit, row, rows = search.goal.letters + 1
    cdef int64_t[MAX_BOX_LETTERS] following
    memset(following, 0, sizeof(following))
    with nogil:
        for i in range(search.move_count):
            following[search.moves[i].first] += not search.moves[i].mask & left_out
        set_up(&counting, search, most)
        add_every_set(&counting, search, left_out)
    total = 0
    for digit in range(counting.digits - 1, -1, -1):
        total = (total << DIGIT_BITS) + signed_sum(&counting, digit * rows + rows - 1)
        for row in range(rows - 1):
            total += <object>signed_sum(&counting, digit * rows + row) * (1 - following[row])
    return total


cdef inline int set_up(Counting* counting, Search search, int most) except -1 nogil:
    cdef Py_ssize_t letters = search.goal.letters
    counting.goal, counting.most, counting.steps = search.goal, most, &search.table.steps
    counting.every = (1 << max(letters, <Py_ssize_t>BLOCK_SET_BITS)) - 1
    counting.spare = counting.every & ~(search.goal.needed & ~search.goal.included)
    counting.digits = most * (highest_bit(search.move_count | 1) + 1) // DIGIT_BITS + 2
    cdef Py_ssize_t matrices = letters * letters * BLOCK_VECTORS, sums = 2 * counting.digits * (letters + 1)
    cdef Py_ssize_t bytes_needed = matrices * sizeof(Vector) + 2 * sums * sizeof(Digits)
    counting.matrices = <Vector*>room(search.count_room, bytes_needed)
    counting.sums = <Digits*>(counting.matrices + matrices)
    counting.runs = counting.sums + sums
    memset(counting.sums, 0, sums * sizeof(Digits))
    return 0


cdef inline int add_every_set(Counting* counting, Search search, uint32_t left_out) except -1 nogil:
    """A block's matrices come from the groups of moves whose higher letters are among the block's."""
    cdef Py_ssize_t i, nth, letters = counting.goal.letters, groups = (counting.every >> BLOCK_SET_BITS) + 1
    cdef uint32_t* starts = as_numbers(search.spare_room, groups + 2 + search.move_count)
    cdef uint32_t* grouped = starts + groups + 2  # each move's cell of the matrix, and then its first letters
    cdef uint32_t[BLOCK_SETS][BLOCK_SETS] is_within
    cdef uint32_t block, group, low, spare = counting.spare >> BLOCK_SET_BITS
    cdef const Move* move
    cdef Vector* cell
    for low in range(BLOCK_SETS):
        for i in range(BLOCK_SETS):
            is_within[low][i] = not low & ~i
    memset(starts, 0, (groups + 2) * sizeof(uint32_t))
    for i in range(search.move_count):
        move = &search.moves[i]
        starts[((move.mask & ~counting.goal.included) >> BLOCK_SET_BITS) + 2] += not move.mask & left_out
    for i in range(groups):
        starts[i + 2] += starts[i + 1]
    for i in range(search.move_count):
        move = &search.moves[i]
        if not move.mask & left_out:
            low = move.mask & ~counting.goal.included
            group, low = low >> BLOCK_SET_BITS, low % BLOCK_SETS
            grouped[starts[group + 1]] = (move.last * letters + move.first) * BLOCK_SETS + low
            starts[group + 1] += 1
    for block in range(groups):
        if spare & ~block:
            continue
        memset(counting.matrices, 0, letters * letters * BLOCK_VECTORS * sizeof(Vector))
        group = block & ~spare
        while True:
            for i in range(starts[group], starts[group + 1]):
                cell = counting.matrices + grouped[i] // BLOCK_SETS * BLOCK_VECTORS
                low = grouped[i] % BLOCK_SETS
                for nth in range(BLOCK_VECTORS):
                    cell[nth] = add32(cell[nth], load(&is_within[low][8 * nth]))
            spend(counting.steps, 4 + 4 * (starts[group + 1] - starts[group]))
            if not group:
                break
            group = (group - 1) & block & ~spare  # the next subset, in falling order
        for nth in range(BLOCK_VECTORS):
            add_runs(counting, counting.matrices + nth, block << BLOCK_SET_BITS | nth << VECTOR_SET_BITS | 7)
    return 0


cdef inline int add_runs(Counting* counting, const Vector* matrix, uint32_t fullest) except -1 nogil:
    """Add the runs of one vector of sets: by last letter, and those of `most` words in a row of their own."""
    cdef Py_ssize_t[MAX_BOX_LETTERS] present
    cdef Py_ssize_t i, x, y, digit, count = 0, digits = 1, letters = counting.goal.letters, rows = letters + 1
    cdef Digits* runs = counting.runs
    cdef Digits* longer = runs + counting.digits * rows
    cdef Digits* sums = counting.sums + count_bits(counting.every & ~fullest) % 2 * counting.digits * rows
    cdef Vector words, carried, zero = repeated(0), low_half = repeated(0xFFFFFFFFu)
    cdef Digits total, lowest
    cdef Digits* summed
    cdef const Digits* run
    cdef int length
    if counting.spare & ~fullest:
        return 0
    for x in range(letters):
        present[count] = x
        runs[count].even = runs[count].odd = repeated(counting.goal.start == ANY or counting.goal.start == x)
        count += fullest >> x & 1
    for length in range(1, counting.most + 1):
        carried = zero
        for i in range(count):
            y, total.even, total.odd = present[i], zero, zero
            summed = sums + (y if length < counting.most else letters)
            for digit in range(digits + 1):
                if digit < digits:  # the one above has only what is carried
                    for x in range(count):
                        words = matrix[(y * letters + present[x]) * BLOCK_VECTORS]
                        run = &runs[digit * rows + x]
                        total.even = add64(total.even, times32(words, run.even))
                        total.odd = add64(total.odd, times32(shift_down(words, 32), run.odd))
                lowest.even, lowest.odd = vector_and(total.even, low_half), vector_and(total.odd, low_half)
                total.even, total.odd = shift_down(total.even, DIGIT_BITS), shift_down(total.odd, DIGIT_BITS)
                longer[digit * rows + i] = lowest
                summed[digit * rows].even = add64(summed[digit * rows].even, lowest.even)
                summed[digit * rows].odd = add64(summed[digit * rows].odd, lowest.odd)
            carried = vector_or(carried, vector_or(lowest.even, lowest.odd))
        runs, longer, digits = longer, runs, digits + any_set(carried)
        spend(counting.steps, 2 * count * count * digits)
    return 0


cdef inline int64_t signed_sum(const Counting* counting, Py_ssize_t place) noexcept nogil:
    """One of `sums`, over the sets of a vector that have every spare letter, and with their signs."""
    cdef uint64_t[2][4] lanes
    cdef int64_t total = 0
    cdef const Digits* summed
    cdef int half, low
    for half in range(2):
        summed = &counting.sums[half * counting.digits * (counting.goal.letters + 1) + place]
        store(lanes[0], summed.even)
        store(lanes[1], summed.odd)
        for low in range(8):
            if not counting.spare & 7 & ~low:
                total += <int64_t>lanes[low % 2][low // 2] * (1 - 2 * ((half + count_bits(7 & ~low)) % 2))
    return total
