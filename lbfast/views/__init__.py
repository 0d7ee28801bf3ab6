"""Pictures, JSON, pages and terminal boards, made from results. Import `draw` from `lbfast`.

Each name is imported on first use, so that solving a box does not load the grid engine.
"""

from typing import TYPE_CHECKING

from lbfast._late import late_names

if TYPE_CHECKING:
    from lbfast.views._grid_data import grid_data, tour_data, word_data
    from lbfast.views._json import box_json, grid_json
    from lbfast.views._labels import RULES, totals
    from lbfast.views._pages import box_page, grid_page
    from lbfast.views._picture import Picture, draw
    from lbfast.views._style import columns, word_colour
    from lbfast.views._terminal import Line, box_lines, grid_lines
else:
    _NAMES = {
        "_grid_data": ["grid_data", "tour_data", "word_data"],
        "_json": ["box_json", "grid_json"],
        "_labels": ["RULES", "totals"],
        "_pages": ["box_page", "grid_page"],
        "_picture": ["Picture", "draw"],
        "_style": ["columns", "word_colour"],
        "_terminal": ["Line", "box_lines", "grid_lines"],
    }
    __getattr__ = late_names(
        globals(), {name: f"{__name__}.{module}" for module in _NAMES for name in _NAMES[module]}
    )

__all__ = [
    "RULES", "Line", "Picture", "box_json", "box_lines", "box_page", "columns", "draw", "grid_data",
    "grid_json", "grid_lines", "grid_page", "totals", "tour_data", "word_colour", "word_data",
]  # fmt: skip
