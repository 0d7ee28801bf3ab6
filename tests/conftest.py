import importlib
import importlib.util
import io
import os
import shutil
import sys
from types import ModuleType

import pytest
from hypothesis import HealthCheck, settings

import lbfast
from lbfast._native._runtime import has_avx2
from lbfast.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=120,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.register_profile("brief", settings.get_profile("seeded"), max_examples=30)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")


KERNELS = {"search": "lbfast.boxed.search._search", "slices": "lbfast.boxed.sliced._slices", "walk": "lbfast.grid.walk._walk"}


@pytest.fixture(params=["portable", "avx2"])
def build(request, monkeypatch):
    """Every module uses this build of the kernels during the test."""
    suffix = "_avx2" if request.param == "avx2" else ""
    if suffix and not (has_avx2() and importlib.util.find_spec("lbfast.boxed.search._search_avx2")):
        pytest.skip("this processor has no AVX2")
    for name in lbfast.__all__:
        getattr(lbfast, name)  # so that no module is imported with another build in place
    for name, module in list(sys.modules.items()):
        for alias, kernel in KERNELS.items():
            if name.startswith("lbfast.") and isinstance(vars(module).get(alias), ModuleType):
                monkeypatch.setattr(module, alias, importlib.import_module(kernel + suffix))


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


@pytest.fixture(scope="module")
def browser():
    chromium = os.environ.get("CHROMIUM") or shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("no Chromium on PATH or in $CHROMIUM")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """Open an address in Chromium. A script error, or a request for anything else, fails the test."""
    pages, trouble = [], []

    def open_page(address, **options):
        pages.append(page := browser.new_page(**options))
        home = ("/".join(address.split("/")[:3]), "blob:", "data:")
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url.startswith(home) or trouble.append(request.url))
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not trouble
