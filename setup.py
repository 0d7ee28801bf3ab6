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
CORES = min(os.cpu_count() or 1, 16)

SHARED = "lbfast._cython"  # Cython's own support code, compiled once and not into every module
SOURCES = sorted(Path("lbfast").rglob("*.pyx"))
BUILT_TWICE = ("_questions", "_scan")  # portable, and for AVX2
# Each level of optimisation takes far longer to compile. A module with no hot loop of its own gets -O1.
HOT = ("_cut", "_encode", "_inflect", "_planes", "_sort", "_trace", "_trie")
LEVELS = dict.fromkeys(HOT, 2) | dict.fromkeys([*BUILT_TWICE, "_fitting", "_table"], 3)

SANITIZE = ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"] if CHECKED else []
AVX2 = ["/arch:AVX2"] if MSVC else ["-mavx2", "-mbmi", "-mbmi2", "-mpopcnt"]
# These inline parts of Python into every call. They save lbfast no time, and cost the compiler much.
SMALLER = [(f"CYTHON_{name}", "0") for name in ("FAST_THREAD_STATE", "USE_PYLONG_INTERNALS")]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "freethreading_compatible": True,
    "show_performance_hints": not CHECKED,
}


def optimise(name: str) -> list[str]:
    if MSVC:
        return ["/O2"]
    return ["-O1", "-g1", "-fno-wrapv"] if CHECKED else [f"-O{LEVELS.get(name, 1)}", "-g0"]


def extension(source: Path, suffix: str, flags: list[str]) -> Extension:
    """The module for a source, named after it with `suffix` added."""
    return Extension(
        ".".join(source.with_suffix("").parts) + suffix,
        [source.as_posix()],
        include_dirs=["lbfast"],
        depends=[header.as_posix() for header in Path("lbfast").rglob("*.h")],
        define_macros=SMALLER,
        extra_compile_args=optimise(source.stem) + SANITIZE + flags,
        extra_link_args=SANITIZE,
    )


def in_c(modules: list[Extension], folder: str) -> list[Extension]:
    return cythonize(
        modules,
        nthreads=CORES,
        build_dir=str(BUILD / folder),
        compiler_directives=DIRECTIVES,
        shared_utility_qualified_name=SHARED,
    )


# Cython works in child processes. Where those are spawned, as on Windows and macOS, each imports this file.
if __name__ == "__main__":
    shared = Extension(SHARED, [], define_macros=SMALLER, extra_compile_args=optimise(SHARED))
    modules = in_c([shared, *(extension(source, "", []) for source in SOURCES)], "c")
    if X86:
        twice = [extension(source, "_avx2", AVX2) for source in SOURCES if source.stem in BUILT_TWICE]
        modules += in_c(twice, "c_avx2")
    modules.sort(key=lambda module: -Path(module.sources[0]).stat().st_size)  # so that the cores end together
    options = {"build": {"build_base": str(BUILD)}, "build_ext": {"parallel": CORES}}
    setup(ext_modules=modules, options=options)
