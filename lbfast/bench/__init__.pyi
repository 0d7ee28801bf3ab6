from ._inputs import BEST_BOARD, generated_words
from ._runner import Plan, run
from ._workloads import Setting, Workload, each, equals, workloads

__all__ = [
    "BEST_BOARD", "Plan", "Setting", "Workload", "each", "equals", "generated_words", "run", "workloads",
]  # fmt: skip
