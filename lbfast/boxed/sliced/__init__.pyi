from ._arrangements import arrangements, facts_of, survey_of
from ._census import Census, census, census_letters, census_steps
from ._orders import ARRANGEMENTS, boxes_of, fitting
from ._sets import count_sets

__all__ = [
    "ARRANGEMENTS", "Census", "arrangements", "boxes_of", "census", "census_letters", "census_steps",
    "count_sets", "facts_of", "fitting", "survey_of",
]  # fmt: skip
