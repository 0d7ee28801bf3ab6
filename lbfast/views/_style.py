"""What every view shares: colours, and how wide text is."""

import unicodedata

PAPER, INK, FAINT, TILE = "#fbfaf7", "#1f2430", "#6b7280", "#ebe8e1"
WORD_COLOURS = ("#0072b2", "#d55e00", "#00875f", "#b5489a", "#9a6b00", "#5b4fcf", "#c1272d", "#2a8a9c")
PREMIUM_COLOURS = {"DL": "#2a7f9e", "TL": "#1d4fa8", "DW": "#b0479a", "TW": "#c1272d"}
PATH_START, PATH_END = (255, 224, 138), (244, 132, 95)


def word_colour(nth: int) -> str:
    return WORD_COLOURS[nth % len(WORD_COLOURS)]


def path_shade(step: int, steps: int) -> str:
    """Light on a path's first tile and deep on its last."""
    along = step / max(steps - 1, 1)
    return "#" + "".join(f"{round(a + (b - a) * along):02x}" for a, b in zip(PATH_START, PATH_END))


def columns(text: str) -> int:
    """How many terminal columns `text` takes."""
    return sum(
        0
        if unicodedata.category(character) == "Mn"
        else 1 + (unicodedata.east_asian_width(character) in "WF")
        for character in text
    )
