"""Starts the command as a process of its own, which is mostly a wait for imports."""

import gc
import importlib
import os
import sys

BLAS_THREADS = "OPENBLAS_NUM_THREADS"


def start() -> int:
    gc.disable()  # imports make no garbage, but they set off many collections
    if BLAS_THREADS not in os.environ:  # NumPy starts threads for BLAS, which lbfast never calls
        os.environ[BLAS_THREADS] = "1"
        importlib.import_module("numpy")
        del os.environ[BLAS_THREADS]
    from lbfast.cli import main

    gc.freeze()
    gc.enable()
    status = main()
    gc.freeze()  # which spares the collection at exit
    return status


if __name__ == "__main__":
    sys.exit(start())
