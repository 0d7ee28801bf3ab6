"""The search with a bit for each arrangement of 12 letters. Start with _plan.pxd."""

from lbfast.boxed.sliced._arrangements import arrangements, facts_of, survey_of
from lbfast.boxed.sliced._census import Census, census, census_letters, census_steps
from lbfast.boxed.sliced._orders import ARRANGEMENTS, boxes_of, fitting
from lbfast.boxed.sliced._sets import count_sets

__all__ = [
    "ARRANGEMENTS", "Census", "arrangements", "boxes_of", "census", "census_letters", "census_steps",
    "count_sets", "facts_of", "fitting", "survey_of",
]  # fmt: skip
