from ._inputs import BEST_BOARD, generated_words
from ._plan import Plan
from ._report import as_text
from ._runner import run
from ._seeded import boards, boxes
from ._workload import Setting, Workload, each, equals
from ._workloads import workloads

__all__ = [
    "BEST_BOARD", "Plan", "Setting", "Workload", "as_text", "boards", "boxes", "each", "equals",
    "generated_words", "run", "workloads",
]  # fmt: skip
