"""The examples in the manual and in docstrings are run, and every public name is documented."""

import doctest
import importlib
import inspect
import pkgutil
import re
import shlex
from pathlib import Path

import pytest

import lbfast
from lbfast import grid

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
PUBLIC = [getattr(module, name) for module in (lbfast, grid) for name in module.__all__]


def blocks(page, language):
    return re.findall(rf"(?ms)^```{language}\n(.*?)^```", page.read_text("utf-8"))


def failures(text, names):
    return (
        doctest.DocTestRunner()
        .run(doctest.DocTestParser().get_doctest(text, names, "example", None, 0))
        .failed
    )


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "pycon")], ids=lambda page: page.name
)
def test_python_examples(page, tmp_path, monkeypatch):
    pytest.importorskip("scipy")
    monkeypatch.chdir(tmp_path)
    assert failures("\n".join(blocks(page, "pycon")), {}) == 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_command_examples(page, cli):
    for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", "".join(blocks(page, "console"))):
        piped, _, command = command.rpartition(" | ")
        stdin = shlex.split(piped)[1].replace("\\n", "\n").encode() if piped else b""
        _, out, err = cli(*shlex.split(command)[1:], stdin=stdin)
        assert sorted((out + err).splitlines()) == sorted(shown.splitlines()), command


def test_docstring_examples():
    for module in pkgutil.walk_packages(lbfast.__path__, "lbfast."):
        if (
            module.module_finder.find_spec(module.name).origin.endswith(".py")
            and "_program" not in module.name
        ):
            names = vars(importlib.import_module(module.name))
            for text in re.findall(
                r'(?s)"""(.*?)"""', inspect.getsource(importlib.import_module(module.name))
            ):
                assert failures(text.replace("\\\\", "\\"), dict(names)) == 0, text


def test_every_public_name_has_a_docstring():
    members = [
        member
        for owner in filter(inspect.isclass, PUBLIC)
        for name in vars(owner)
        if not name.startswith("_")
        and (inspect.isroutine(member := getattr(owner, name)) or isinstance(member, property))
    ]
    assert members and [thing for thing in PUBLIC + members if not thing.__doc__] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    links = re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8"))
    assert [link for link in links if not (page.parent / link).exists()] == []
