"""Makes every form of Hunspell's stems: a stem, up to two suffixes, and a prefix.

    for each suffix that the stem's flags name, and whose condition the stem meets:
        for each suffix that the first one's flags name, and whose condition that form meets:
            ...and on each form so far, each prefix that the stem or those suffixes name

Which of these forms are words follows the hunspell program, where its manual is silent.
"""

cimport cython
from libc.stdint cimport int64_t, uint8_t, uint32_t, uint64_t
from libc.string cimport memcpy

from lbfast._native._bits cimport bit
from lbfast._native._runtime cimport spend
from lbfast.lexicon.text._utf8 cimport NEWLINE, put_character

import numpy as np


cpdef enum:  # what a rule's or a stem's own flags say about it
    CROSSES = 1
    NEEDS_AFFIX = 2
    CIRCUMFIX = 4
    ONLY_IN_COMPOUNDS = 8


# A *run* is a place in the pool, where a count is followed by so many flags, letters or tests.
# A test is a run of letters: twice its place, plus 1 if a letter must be among them and not outside them.

cdef struct Rule:
    uint32_t flag, traits
    uint32_t strip  # letters; the tests cover them
    uint32_t tests  # a run, from the word's edge inward
    uint32_t add, flags  # runs


cdef struct Stem:
    uint32_t start, length  # of its letters
    uint32_t flags, traits


cdef struct Side:  # the suffixes, or the prefixes
    const Rule* rules
    const uint32_t* first_rule  # by flag, and then the number of rules
    const uint64_t* edges       # for each rule, the letters that pass its first two tests, modulo 64


cdef struct Form:
    const uint32_t* letters
    Py_ssize_t length
    const Rule* inner  # its suffixes, or NULL
    const Rule* outer


cdef struct Output:
    uint8_t* text  # or NULL, to only measure
    int64_t size, limit, steps


@cython.final
cdef class Inflector:
    """`suffixes` and `prefixes` are rows of Rule, sorted by flag. `lent` is the run of flags that some prefix
    names. No form is given that has a letter which `is_unwanted`.
    """

    cdef Side suffixes, prefixes
    cdef const uint32_t* pool
    cdef const uint8_t[::1] is_unwanted
    cdef uint32_t lent
    cdef Py_ssize_t longest_affix
    cdef Py_ssize_t least_left  # of a word, once a rule has stripped it
    cdef list arrays            # that the pointers are into

    def __init__(self, suffixes, prefixes, flags, const uint32_t[::1] pool, lent, is_unwanted, strips_all):
        self.pool, self.arrays, self.lent, self.is_unwanted = &pool[0], [pool], lent, is_unwanted
        self.suffixes, self.prefixes = self.side_of(suffixes, flags), self.side_of(prefixes, flags)
        self.least_left = not strips_all

    cdef Side side_of(self, rows, Py_ssize_t flags):
        cdef const uint32_t[::1] fields = np.append(rows, np.uint32(0))
        cdef const uint32_t[::1] first = np.searchsorted(rows[:, 0], np.arange(flags + 1)).astype(np.uint32)
        cdef uint64_t[::1] edges = ~np.zeros(2 * len(rows) + 1, np.uint64)
        cdef const Rule* rules = <const Rule*>&fields[0]
        cdef Py_ssize_t rule, nth, at
        cdef uint32_t test
        for rule in range(len(rows)):
            self.longest_affix = max(self.longest_affix, <Py_ssize_t>self.pool[rules[rule].add])
            for nth in range(min(self.pool[rules[rule].tests], 2)):
                test = self.pool[rules[rule].tests + 1 + nth]
                if test & 1:
                    edges[2 * rule + nth] = 0
                    for at in range(self.pool[test // 2]):
                        edges[2 * rule + nth] |= bit(self.pool[test // 2 + 1 + at] % 64)
        self.arrays += [fields, first, edges]
        return Side(rules, &first[0], &edges[0])

    def run(
        self, const uint32_t[::1] letters, const uint32_t[:, ::1] stems, int64_t limit, uint8_t[::1] out,
        uint32_t[::1] sizes,
    ):
        """Write the forms of rows of Stem as lines of UTF-8, and return their size. `sizes` gets each stem's.

        With `out` None, nothing is written. It stops soon after the size passes `limit`.
        """
        cdef Py_ssize_t nth, room = np.max(stems[:, 1], initial=1) + 2 * self.longest_affix
        cdef uint32_t[:, ::1] words = np.empty((2, room), np.uint32)
        cdef Output output = Output(NULL, 0, limit, 0)
        cdef int64_t before
        if out is not None and out.shape[0]:
            output.text = &out[0]
        with nogil:
            for nth in range(stems.shape[0]):
                before = output.size
                self.inflect(<const Stem*>&stems[nth, 0], &letters[0], &words[0, 0], &words[1, 0], &output)
                sizes[nth] = output.size - before
        return output.size

    cdef int inflect(
        self, const Stem* stem, const uint32_t* letters, uint32_t* once, uint32_t* twice, Output* output
    ) except -1 nogil:
        cdef Form bare = Form(letters + stem.start, stem.length, NULL, NULL)
        cdef uint32_t nth, flag
        if not stem.traits & NEEDS_AFFIX:
            self.put(output, 0, bare.letters, bare.length)
        self.add_prefixes(stem, bare, output)
        for nth in range(self.pool[stem.flags]):
            self.add_suffixes(stem, bare, self.pool[stem.flags + 1 + nth], once, twice, output)
        for nth in range(self.pool[self.lent]):
            flag = self.pool[self.lent + 1 + nth]
            if not self.has(stem.flags, flag):
                self.add_suffixes(stem, bare, flag, once, twice, output)
        return 0

    cdef int add_suffixes(
        self, const Stem* stem, Form base, uint32_t flag, uint32_t* word, uint32_t* next_word, Output* output
    ) except -1 nogil:
        """Each suffix of one flag, and all that can be added to those forms. They are built in `word`."""
        cdef uint32_t start = self.suffixes.first_rule[flag], stop = self.suffixes.first_rule[flag + 1]
        cdef uint32_t at, nth
        cdef const uint32_t* last = base.letters + base.length - 1
        cdef uint64_t first_bit = bit(last[0] % 64 if base.length > 0 else 0)
        cdef uint64_t second_bit = bit((last - 1)[0] % 64 if base.length > 1 else 0)
        cdef const Rule* rule
        cdef Py_ssize_t kept
        cdef Form form
        spend(&output.steps, 8 + stop - start)
        if output.size > output.limit:
            return 0
        for at in range(start, stop):
            if not (self.suffixes.edges[2 * at] & first_bit and self.suffixes.edges[2 * at + 1] & second_bit):
                continue
            rule = &self.suffixes.rules[at]
            kept = base.length - rule.strip
            form.letters, form.length = word, kept + self.pool[rule.add]
            form.inner, form.outer = rule, NULL
            if base.inner:
                form.inner, form.outer = base.inner, rule
            if not self.meets(rule, last, -1, base.length):
                continue
            if form.inner.traits & ONLY_IN_COMPOUNDS:
                continue
            memcpy(word, base.letters, kept * sizeof(uint32_t))
            memcpy(word + kept, &self.pool[rule.add + 1], self.pool[rule.add] * sizeof(uint32_t))
            if self.stands_alone(stem, form):
                self.put(output, 0, word, form.length)
            self.add_prefixes(stem, form, output)
            if not form.outer:
                for nth in range(self.pool[rule.flags]):
                    self.add_suffixes(stem, form, self.pool[rule.flags + 1 + nth], next_word, NULL, output)
        return 0

    cdef int add_prefixes(self, const Stem* stem, Form form, Output* output) except -1 nogil:
        cdef uint32_t[3] runs = [
            stem.flags, form.inner.flags if form.inner else 0, form.outer.flags if form.outer else 0
        ]
        cdef uint32_t run, nth, at, flag, start, stop
        cdef const Rule* rule
        for run in range(3):
            spend(&output.steps, 32 + self.pool[runs[run]])
            for nth in range(self.pool[runs[run]]):
                flag = self.pool[runs[run] + 1 + nth]
                start, stop = self.prefixes.first_rule[flag], self.prefixes.first_rule[flag + 1]
                if start == stop:
                    continue
                if (run > 0 and self.has(runs[0], flag)) or (run > 1 and self.has(runs[1], flag)):
                    continue  # it has been tried
                spend(&output.steps, stop - start)
                for at in range(start, stop):
                    rule = &self.prefixes.rules[at]
                    if self.meets(rule, form.letters, 1, form.length) and self.takes(stem, form, rule):
                        self.put(output, rule.add, form.letters + rule.strip, form.length - rule.strip)
        return 0

    cdef inline bint stands_alone(self, const Stem* stem, Form form) noexcept nogil:
        """Whether a form with a suffix is a word without a prefix."""
        if form.inner.traits & CIRCUMFIX or (form.inner.traits & NEEDS_AFFIX and not form.outer):
            return False
        return self.has(stem.flags, form.inner.flag)

    cdef inline bint takes(self, const Stem* stem, Form form, const Rule* prefix) noexcept nogil:
        """Whether a form is a word with a prefix that its stem or a suffix names."""
        cdef const Rule* inner = form.inner
        cdef uint32_t traits = (inner.traits if inner else 0) | (form.outer.traits if form.outer else 0)
        if prefix.traits & ~traits & CIRCUMFIX:  # as the manual says, though the program takes it
            return False
        if not inner:
            return not prefix.traits & (NEEDS_AFFIX | ONLY_IN_COMPOUNDS)
        if not form.outer:
            if prefix.traits & ONLY_IN_COMPOUNDS or prefix.traits & inner.traits & NEEDS_AFFIX:
                return False
        elif not prefix.traits & form.outer.traits & CROSSES:
            return False
        elif self.has(form.outer.flags, prefix.flag):
            return self.stands_alone(stem, form)
        if not prefix.traits & inner.traits & CROSSES or (prefix.traits ^ inner.traits) & CIRCUMFIX:
            return False
        return self.has(stem.flags, inner.flag) or self.has(prefix.flags, inner.flag)

    cdef inline bint meets(
        self, const Rule* rule, const uint32_t* edge, int inward, Py_ssize_t length
    ) noexcept nogil:
        cdef uint32_t test
        cdef Py_ssize_t nth, tests = self.pool[rule.tests]
        if length < tests or length - rule.strip < self.least_left:
            return False
        for nth in range(tests):
            test = self.pool[rule.tests + 1 + nth]
            if self.has(test // 2, edge[nth * inward]) != test & 1:
                return False
        return True

    cdef inline bint has(self, uint32_t run, uint32_t item) noexcept nogil:
        cdef uint32_t at
        for at in range(run + 1, run + 1 + self.pool[run]):
            if self.pool[at] == item:
                return True
        return False

    cdef inline void put(
        self, Output* output, uint32_t prefix, const uint32_t* rest, Py_ssize_t length
    ) noexcept nogil:
        """A line with the run `prefix` and then `rest`, unless it would be empty or unwanted."""
        cdef Py_ssize_t at, size = 0, added = self.pool[prefix]
        cdef uint8_t* out = output.text + output.size if output.text else NULL
        cdef uint32_t code
        cdef bint is_unwanted = False
        for at in range(added + length):
            code = self.pool[prefix + 1 + at] if at < added else rest[at - added]
            is_unwanted |= self.is_unwanted[code]
            size += 1 + (code >= 0x80) + (code >= 0x800) + (code >= 0x10000)
        if is_unwanted or not size:
            return
        output.size += size + 1
        if out and output.size <= output.limit:
            for at in range(added):
                out = put_character(out, self.pool[prefix + 1 + at])
            for at in range(length):
                out = put_character(out, rest[at])
            out[0] = NEWLINE
