"""Limits on input, each well above real use. docs/word-lists.md lists the main ones.

The kernels' copies are in _native/_bounds.pxd, and a test holds the two together.
"""

MAX_TEXT_BYTES = 512 << 20  # a word list or an archive of puzzles, on disk and unpacked
MAX_PUZZLE_BYTES = 16 << 20  # a board, or a JSON array of boxes
MAX_JSON_DEPTH = 32
MAX_WORD_LETTERS = 1000
MAX_RANK = 2**32 - 1
MAX_BOX_LETTERS = 20
MAX_BOX_TEXT = 4096
MAX_CHAIN_WORDS = 1000
MAX_CELLS = 1024
MAX_TILE_VALUE = 1_000_000
POINT_BITS = 40
MAX_WORD_POINTS = 2**POINT_BITS
