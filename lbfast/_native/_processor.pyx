"""What this processor can run."""

from lbfast._native._bits cimport cpu_has_avx2


def has_avx2():
    return cpu_has_avx2()
