"""Seeded workloads and their runner, behind `lbfast bench`. Running them needs the `bench` extra.

The workloads use only lbfast's public names, so that the regression gate can run them on any revision.
"""

import lazy_loader as _lazy

__getattr__, __dir__, __all__ = _lazy.attach_stub(__name__, __file__)
