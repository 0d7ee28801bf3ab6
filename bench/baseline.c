/* The ordinary compiled way to do each job, for lbfast to be timed and checked against.
 * Letters are numbered from 0 to 63. Word w is letters[starts[w]] up to letters[starts[w + 1]]. */
#include <stdint.h>
#include <stddef.h>
#include <string.h>

typedef struct {
    int64_t count;
    const uint8_t *letters;
    const int64_t *starts;
    const uint64_t *masks;
} Words;

/* Letter Boxed: scan every mask, then search (last letter, letters used) breadth first. */

typedef struct { uint32_t used, last; } Move;

/* `side_of` gives the side of each of the 64 letters, or -1. `moves` has room for every word under each
 * first letter; `depth` and `queue` have room for every state. Returns 0 for no solution. */
static int fewest_words(const Words *words, const int8_t *side_of, Move *moves, uint8_t *depth, uint32_t *queue) {
    int own[64], size = 0;
    int64_t starting[64] = {0};
    uint64_t absent = 0;
    for (int letter = 0; letter < 64; letter++) {
        if (side_of[letter] < 0) absent |= (uint64_t)1 << letter;
        else own[letter] = size++;
    }
    const uint32_t everything = (1u << size) - 1;
    size_t read = 0, written = 0;
    memset(depth, 0, (size_t)size << size);

    for (int64_t w = 0; w < words->count; w++) {
        if (words->masks[w] & absent) continue;
        const uint8_t *word = words->letters + words->starts[w];
        int64_t length = words->starts[w + 1] - words->starts[w], at = 1;
        uint32_t used = 1u << own[word[0]];
        for (; at < length && side_of[word[at]] != side_of[word[at - 1]]; at++) used |= 1u << own[word[at]];
        if (at < length) continue;
        if (used == everything) return 1;
        Move move = {used, (uint32_t)own[word[length - 1]]};
        moves[own[word[0]] * words->count + starting[own[word[0]]]++] = move;
        uint32_t state = move.last << size | used;
        if (!depth[state]) depth[state] = 1, queue[written++] = state;
    }
    for (; read < written; read++) {
        uint32_t from = queue[read], letter = from >> size;
        const Move *move = moves + letter * words->count;
        for (const Move *end = move + starting[letter]; move < end; move++) {
            uint32_t used = (from & everything) | move->used, state = move->last << size | used;
            if (used == everything) return depth[from] + 1;
            if (!depth[state]) depth[state] = depth[from] + 1, queue[written++] = state;
        }
    }
    return 0;
}

/* The same for many boxes, each a row of 64 sides. */
void solve_boxes(const Words *words, const int8_t *sides, int count, Move *moves, uint8_t *depth, uint32_t *queue,
                 int32_t *lengths) {
    for (int i = 0; i < count; i++) lengths[i] = fewest_words(words, sides + 64 * (size_t)i, moves, depth, queue);
}

/* Boggle: walk a trie depth first, on a square board of up to 64 cells. */

typedef struct {
    uint64_t children;  /* the letters that may follow; their nodes lie side by side */
    int32_t first_child;
    int32_t board;      /* 0 if no word ends here, or else the last board on which it was found */
} Node;

/* Build the node for the sorted words from `low` to `high`, which share `depth` letters. */
int32_t build_trie(const Words *words, Node *trie, int32_t node, int32_t used, int64_t low, int64_t high, int depth) {
    const uint8_t *letters = words->letters + depth;
    const int64_t *starts = words->starts;
    trie[node] = (Node){0, used, 0};
    if (low < high && starts[low + 1] - starts[low] == depth) trie[node].board = 1, low++;
    for (int64_t w = low; w < high; w++) trie[node].children |= (uint64_t)1 << letters[starts[w]];
    int32_t child = used;
    used += __builtin_popcountll(trie[node].children);
    for (int64_t w = low; low < high; low = w) {
        while (w < high && letters[starts[w]] == letters[starts[low]]) w++;
        used = build_trie(words, trie, child++, used, low, w, depth + 1);
    }
    return used;
}

typedef struct {
    Node *trie;
    const uint8_t *cells;
    uint64_t near[64];
    int side;
    uint8_t used[1024];
    int32_t number, q, u;
    int64_t total;
} Board;

static const int points[] = {0, 0, 0, 1, 1, 2, 3, 5, 11};

static inline Node *follow(Node *trie, const Node *node, int letter) {
    uint64_t bit = (uint64_t)1 << letter;
    return node->children & bit ? trie + node->first_child + __builtin_popcountll(node->children & (bit - 1)) : NULL;
}

static void explore(Board *board, const Node *node, uint64_t options, uint64_t used, int length) {
    for (options &= ~used; options; options &= options - 1) {
        int cell = __builtin_ctzll(options), longer = length + 1;
        Node *next = follow(board->trie, node, board->cells[cell]);
        if (next && board->cells[cell] == board->q)
            next = board->u < 0 ? NULL : follow(board->trie, next, board->u), longer++;
        if (!next) continue;
        if (next->board && next->board != board->number)
            next->board = board->number, board->total += points[longer < 8 ? longer : 8];
        if (next->children) explore(board, next, board->near[cell], used | (uint64_t)1 << cell, longer);
    }
}

/* The same past 64 cells, where a set of them no longer fits a register. */
static void explore_large(Board *board, const Node *node, int row, int column, int length) {
    int side = board->side, cell = row * side + column;
    Node *next = follow(board->trie, node, board->cells[cell]);
    if (next && board->cells[cell] == board->q) next = board->u < 0 ? NULL : follow(board->trie, next, board->u), length++;
    if (!next) return;
    if (next->board && next->board != board->number)
        next->board = board->number, board->total += points[length < 8 ? length : 8];
    board->used[cell] = 1;
    for (int r = row - (row > 0); r <= row + (row < side - 1); r++)
        for (int c = column - (column > 0); c <= column + (column < side - 1); c++)
            if (next->children >> board->cells[r * side + c] & 1 && !board->used[r * side + c])
                explore_large(board, next, r, c, length + 1);
    board->used[cell] = 0;
}

/* Boards are numbered from `number`, which must be above 1 and never repeat. `q` and `u` may be -1. */
void score_boards(Node *trie, const uint8_t *cells, int count, int side, int q, int u, int32_t number, int64_t *totals) {
    Board board = {.trie = trie, .side = side, .q = q, .u = u};
    for (int cell = 0; side <= 8 && cell < side * side; cell++)
        for (int row = cell / side - 1; row <= cell / side + 1; row++)
            for (int column = cell % side - 1; column <= cell % side + 1; column++)
                if (row >= 0 && row < side && column >= 0 && column < side)
                    board.near[cell] |= (uint64_t)1 << (row * side + column);
    for (int i = 0; i < count; i++) {
        board.cells = cells + (size_t)i * side * side, board.number = number + i, board.total = 0;
        if (side <= 8) explore(&board, trie, ~(uint64_t)0 >> (64 - side * side), 0, 0);
        else for (int cell = 0; cell < side * side; cell++) explore_large(&board, trie, cell / side, cell % side, 1);
        totals[i] = board.total;
    }
}
