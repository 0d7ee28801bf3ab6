"""Letter Boxed in plain Python, written from the rules and with no thought for speed."""

import heapq
from itertools import pairwise


def fits(sides, word, min_length=3):
    side = {letter: nth for nth, letters in enumerate(sides) for letter in letters}
    return (
        len(word) >= min_length
        and all(letter in side for letter in word)
        and all(side[a] != side[b] for a, b in pairwise(word))
    )


def finished(sides, chain):
    return set("".join(chain)) == set("".join(sides))


def is_chain(sides, chain):
    linked = all(a[-1] == b[0] for a, b in pairwise(chain))
    return linked and finished(sides, chain) and not finished(sides, chain[:-1])


def chains(sides, playable, most, opening=()):
    """Every chain of up to `most` words."""
    if finished(sides, opening):
        return [opening] * (len(opening) <= most)
    if len(opening) >= most:
        return []
    following = [word for word in playable if not opening or word[0] == opening[-1][-1]]
    return [chain for word in following for chain in chains(sides, playable, most, (*opening, word))]


def counts_by_length(sides, playable, opening=()):
    """Yield how many chains have len(opening) words, one more, and so on, with the positions reached."""
    ways = {(opening[-1][-1] if opening else None, frozenset("".join(opening))): 1}
    everything = frozenset("".join(sides))
    while True:
        yield sum(count for (_, used), count in ways.items() if used == everything), set(ways)
        ahead = {}
        for (last, used), count in ways.items():
            for word in playable if used != everything else ():
                if last in (None, word[0]):
                    position = word[-1], used | set(word)
                    ahead[position] = ahead.get(position, 0) + count
        ways = ahead


def minimal(sides, playable, opening=()):
    """The length and the number of the minimal chains, or (0, 0)."""
    seen = set()
    for length, (count, positions) in enumerate(counts_by_length(sides, playable, opening), len(opening)):
        if count:
            return length, count
        if positions <= seen:
            break
        seen |= positions
    return 0, 0


def order(prefer, ranks, played=0):
    def key(chain):
        rarity = [ranks[word] for word in chain[played:]] if prefer == "common" else []
        return len(chain), max(rarity, default=0), sum(rarity), len("".join(chain)), chain

    return key


def is_lean(sides, chain, played=0):
    return not any(is_chain(sides, chain[:at] + chain[at + 1 :]) for at in range(played, len(chain)))


def survey(sides, words, min_length=3):
    playable = [word for word in words if fits(sides, word, min_length)]
    return " ".join(sides), minimal(sides, playable)[0], len(chains(sides, playable, 2)), len(playable)


def fewest_letters(sides, playable, opening=()):
    """The chain of fewest letters, then fewest words, then first in code point order; or None."""
    queue, seen = [(0, 0, opening)], set()
    while queue:
        letters, length, chain = heapq.heappop(queue)
        if finished(sides, chain):
            return chain
        if (position := (chain[-1][-1] if chain else None, frozenset("".join(chain)))) not in seen:
            seen.add(position)
            for word in playable:
                if position[0] in (None, word[0]):
                    heapq.heappush(queue, (letters + len(word), length + 1, (*chain, word)))
    return None


def fewest_with(sides, playable, word, opening=()):
    """The fewest words of a chain that has `word` after `opening`, or 0."""
    everything, length = frozenset("".join(sides)), len(opening)
    positions = seen = {(opening[-1][-1] if opening else None, frozenset("".join(opening)), False)}
    while positions:
        if any(used == everything and has_it for _, used, has_it in positions):
            return length
        positions = {
            (one[-1], used | set(one), has_it or one == word)
            for last, used, has_it in positions
            for one in playable
            if used != everything and last in (None, one[0])
        } - seen
        seen, length = seen | positions, length + 1
    return 0
