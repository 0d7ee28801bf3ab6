"""Makes boards. Start with _questions.pyx, which is the search."""

from lbfast.grid.setting._generate import best_board, generate

__all__ = ["best_board", "generate"]
