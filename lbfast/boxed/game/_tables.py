"""The table that `survey` and `arrangements` give."""

import numpy as np
from numpy.typing import NDArray

SURVEY_COLUMNS = {"length": np.int32, "pairs": np.int64, "playable": np.int64}


def as_table(boxes: NDArray[np.str_], facts: NDArray[np.void]) -> NDArray[np.void]:
    table = np.empty(len(boxes), [("box", boxes.dtype), *SURVEY_COLUMNS.items()])
    table["box"] = boxes
    for name in SURVEY_COLUMNS:
        table[name] = facts[name]
    return table
