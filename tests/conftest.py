import importlib
import importlib.util
import io
import sys

import pytest
from hypothesis import HealthCheck, settings

from lbfast._runtime import has_avx2
from lbfast.boxed import _index
from lbfast.cli import main
from lbfast.grid import _engine

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


@pytest.fixture(params=["portable", "avx2"])
def build(request, monkeypatch):
    """Lexicons made during the test use this build of the kernels."""
    suffix = "_avx2" if request.param == "avx2" else ""
    if suffix and not (has_avx2() and importlib.util.find_spec("lbfast.boxed._search_avx2")):
        pytest.skip("this processor has no AVX2")
    monkeypatch.setattr(_index, "kernel", importlib.import_module(f"lbfast.boxed._search{suffix}"))
    monkeypatch.setattr(_engine, "kernel", importlib.import_module(f"lbfast.grid._walk{suffix}"))


@pytest.fixture
def write(tmp_path):
    """Write text or bytes to a new file, and return its path."""

    def write(content, name="file.txt"):
        path = tmp_path / name
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    return write


@pytest.fixture
def cli(capsys, monkeypatch, tmp_path):
    """Run a command in a scratch folder, and return its status, stdout and stderr."""
    monkeypatch.chdir(tmp_path)

    def run(*args, stdin=b""):
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BufferedReader(io.BytesIO(stdin))))
        return main(list(map(str, args))), *capsys.readouterr()

    return run
