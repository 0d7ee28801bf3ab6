"""The header compiles for platforms that cannot be run here."""

import shutil
import subprocess
from pathlib import Path

import pytest

HEADER = Path(__file__).parents[2] / "lbfast/_native/_bits.h"


@pytest.mark.skipif(not shutil.which("clang"), reason="needs Clang")
@pytest.mark.parametrize(
    "target",
    [
        "aarch64-pc-windows-msvc",
        "aarch64-w64-mingw32",
        "arm64-apple-macos",
        "x86_64-pc-windows-msvc",
        "x86_64-pc-windows-msvc -mavx2 -mbmi -mbmi2 -mpopcnt",
        "riscv64-linux-gnu",
    ],
)
def test_every_function_that_it_calls_is_declared(write, target):
    write("", "stdlib.h")  # in place of the platform's own C library
    library = write("void *memcpy(void *, const void *, __SIZE_TYPE__);", "string.h").parent
    flags = f"--target={target} -ffreestanding -fsyntax-only -Wall -Werror -Wno-unused-function -xc".split()
    result = subprocess.run(["clang", *flags, f"-I{library}", HEADER], capture_output=True, text=True)
    assert (result.returncode, result.stderr) == (0, "")
