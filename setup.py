"""The extensions and their flags. LBFAST_CHECKED=1 builds with bounds checks, ASan and UBSan."""

import os
import sys
import sysconfig
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("LBFAST_CHECKED") == "1"
MSVC = sys.platform == "win32"
TARGET = os.environ.get("ARCHFLAGS") or sysconfig.get_platform()
X86 = ("x86_64" in TARGET or "amd64" in TARGET) and "arm64" not in TARGET
BUILD = Path("build", "checked" if CHECKED else "release")

SHARED = "lbfast._cython"  # Cython's own support code, compiled once and not into every module
KERNELS = sorted(Path("lbfast").rglob("*.pyx"))
VECTOR_KERNELS = [path for path in KERNELS if path.stem in ("_questions", "_scan")]

SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
OPTIMISE = ["/O2"] if MSVC else ["-O1", "-g1", "-fno-wrapv"] if CHECKED else ["-O3", "-g0"]
AVX2 = ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]


def extensions(sources: list[Path], suffix: str, flags: list[str]) -> list[Extension]:
    """One module for each source, named after it with `suffix` added."""
    modules = [
        Extension(
            ".".join(source.with_suffix("").parts) + suffix,
            [source.as_posix()],
            include_dirs=["lbfast"],
            depends=[header.as_posix() for header in Path("lbfast").rglob("*.h")],
            extra_compile_args=OPTIMISE + SANITIZE + flags,
            extra_link_args=SANITIZE,
        )
        for source in sources
    ]
    if not suffix:
        modules.append(Extension(SHARED, [], extra_compile_args=OPTIMISE))
    directives = {
        "language_level": 3,
        "boundscheck": CHECKED,
        "initializedcheck": CHECKED,
        "wraparound": False,
        "cdivision": True,
        "auto_pickle": False,
        "freethreading_compatible": True,
        "show_performance_hints": not CHECKED,
    }
    return cythonize(
        modules,
        build_dir=str(BUILD / f"c{suffix}"),
        compiler_directives=directives,
        shared_utility_qualified_name=SHARED,
    )


setup(
    ext_modules=extensions(KERNELS, "", []) + (extensions(VECTOR_KERNELS, "_avx2", AVX2) if X86 else []),
    options={"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": os.cpu_count()}},
)
