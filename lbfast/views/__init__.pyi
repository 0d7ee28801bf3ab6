from ._grid_data import grid_data, tour_data, word_data, words_passing
from ._json import box_json, grid_json
from ._labels import swap_labels, totals
from ._pages import box_page, grid_page
from ._picture import Picture, draw
from ._site import Site, days_of
from ._style import columns, word_colour
from ._terminal import Line, box_lines, grid_lines
from ._wording import Wording

__all__ = [
    "Line", "Picture", "Site", "Wording", "box_json", "box_lines", "box_page", "columns", "days_of", "draw",
    "grid_data", "grid_json", "grid_lines", "grid_page", "swap_labels", "totals", "tour_data", "word_colour",
    "word_data", "words_passing",
]  # fmt: skip
