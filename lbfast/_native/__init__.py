"""What kernels share: array types, scratch memory, Ctrl-C, shortcuts' switches, and choosing a build."""

import importlib
import importlib.util
import os
from types import ModuleType

import numpy as np
from numpy.typing import NDArray

from lbfast._native._runtime import ForkSafeLock, exit_at_end_of_input, raise_if_stopped, stop_when
from lbfast._native._shortcuts import has_avx2, is_on

__all__ = [
    "F64", "I32", "I64", "U8", "U16", "U32", "U64", "Flags", "ForkSafeLock", "exit_at_end_of_input", "is_on",
    "kernel_build", "load_kernel", "raise_if_stopped", "stop_when",
]  # fmt: skip

U8 = NDArray[np.uint8]
U16 = NDArray[np.uint16]
U32 = NDArray[np.uint32]
U64 = NDArray[np.uint64]
I32 = NDArray[np.int32]
I64 = NDArray[np.int64]
F64 = NDArray[np.float64]
Flags = NDArray[np.bool_]


def kernel_build() -> str:
    """The fastest build that is there and can run here. LBFAST_SIMD=off forces the portable one."""
    wanted = os.environ.get("LBFAST_SIMD", "").lower() != "off" and has_avx2()
    return "avx2" if wanted and importlib.util.find_spec("lbfast.lexicon.text._scan_avx2") else "portable"


def load_kernel(name: str) -> ModuleType:
    """Import that build of module `name`."""
    return importlib.import_module(f"{name}_avx2" if kernel_build() == "avx2" else name)
