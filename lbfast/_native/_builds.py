"""Picks the portable or the AVX2 build of a kernel."""

import importlib
import importlib.util
import os
from types import ModuleType

from lbfast._native._runtime import has_avx2


def load_kernel(name: str) -> ModuleType:
    """Import the fastest build of module `name` that can run here. LBFAST_SIMD=off forces the portable."""
    wanted = os.environ.get("LBFAST_SIMD", "").lower() != "off" and has_avx2()
    vector = f"{name}_avx2"
    return importlib.import_module(vector if wanted and importlib.util.find_spec(vector) else name)
