import importlib
import importlib.util
import io
import os
import re
import shutil
import sys
from types import ModuleType

import pytest
from hypothesis import HealthCheck, is_hypothesis_test, settings

import lbfast
from lbfast._native import _shortcuts
from lbfast._native._shortcuts import has_avx2
from lbfast.cli import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.register_profile("brief", settings.get_profile("seeded"), max_examples=30)
settings.register_profile("long", settings.get_profile("seeded"), derandomize=False, max_examples=3000)
settings.load_profile("seeded")

TWICE = re.compile(r"(lbfast\..*\._(?:questions|scan))(_avx2)?$")  # the kernels that are built twice


# Each request waits for up to `most` milliseconds before it is sent, and again before its reply is read.
LAG = """most => {
    const [send, pause] = [fetch, () => new Promise(go => setTimeout(go, most * Math.random()))];
    window.fetch = (...request) => pause().then(() => send(...request)).finally(pause);
}"""


def pytest_addoption(parser):
    parser.addoption(
        "--lag", type=int, metavar="MS", help="delay the pages' requests, to find tests that race"
    )


def pytest_itemcollected(item):
    if "browser" in getattr(item, "fixturenames", ()):
        item.add_marker("browser")
    if is_hypothesis_test(getattr(item, "obj", None)):  # generated words may all happen to have accents
        item.add_marker(pytest.mark.filterwarnings("ignore:nearly every word of the list has an accent"))


@pytest.fixture(params=["portable", "avx2"])
def build(request, monkeypatch):
    """Every module uses this build of the kernels during the test."""
    suffix = "_avx2" if request.param == "avx2" else ""
    if suffix and not (has_avx2() and importlib.util.find_spec("lbfast.boxed.search._questions_avx2")):
        pytest.skip("this processor has no AVX2")
    for name in lbfast.__all__:
        getattr(lbfast, name)  # so that no module is imported with another build in place
    for module in [module for name, module in sys.modules.items() if name.startswith("lbfast.")]:
        for alias, kernel in list(vars(module).items()):
            if alias[0] != "_" and isinstance(kernel, ModuleType) and (built := TWICE.match(kernel.__name__)):
                monkeypatch.setattr(module, alias, importlib.import_module(built[1] + suffix))


@pytest.fixture
def configure():
    """Switch shortcuts off and lower their thresholds, until the test ends."""
    yield _shortcuts.configure
    _shortcuts.configure()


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
    names = "chromium-headless-shell", "chromium", "chromium-browser"  # the first opens pages far sooner
    chromium = os.environ.get("CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if not chromium:
        pytest.skip("no Chromium on PATH or in $CHROMIUM")
    with pytest.importorskip("playwright.sync_api").sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser, pytestconfig):
    """Open an address in Chromium. A script error, or a request for anything else, fails the test."""
    pages, trouble = [], []

    def open_page(address, now=None, **options):
        pages.append(page := browser.new_context(**options).new_page())
        home = ("/".join(address.split("/")[:3]), "blob:", "data:")
        page.on("pageerror", trouble.append)
        page.on("request", lambda request: request.url.startswith(home) or trouble.append(request.url))
        if lag := pytestconfig.getoption("lag"):
            page.add_init_script(f"({LAG})({lag})")
        if now:
            page.clock.set_fixed_time(now)
        page.goto(address)
        return page

    yield open_page
    for page in pages:
        page.context.close()
    assert not trouble
