"""Every workload of lbfast's own."""

from lbfast.bench._box_workloads import box_workloads
from lbfast.bench._grid_workloads import grid_workloads
from lbfast.bench._list_workloads import list_workloads
from lbfast.bench._workload import Setting, Workload


def workloads(setting: Setting) -> list[Workload]:
    return [*box_workloads(setting), *grid_workloads(setting), *list_workloads(setting)]
