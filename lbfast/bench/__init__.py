"""Seeded workloads and their runner, behind `lbfast bench`. Running them needs the `bench` extra.

The workloads use only lbfast's public names, so that the regression gate can run them on any revision.
"""

from typing import TYPE_CHECKING

from lbfast.bench._inputs import BEST_BOARD, generated_words
from lbfast.bench._workloads import Setting, Workload, each, equals, workloads

if TYPE_CHECKING:
    from lbfast.bench._runner import Plan, run
else:

    def __getattr__(name):
        if name not in ("Plan", "run"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from lbfast.bench import _runner

        return getattr(_runner, name)


__all__ = [
    "BEST_BOARD",
    "Plan",
    "Setting",
    "Workload",
    "each",
    "equals",
    "generated_words",
    "run",
    "workloads",
]
