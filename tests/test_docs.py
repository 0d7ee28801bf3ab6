"""The examples in the manual and in docstrings are run, and every public name is documented."""

import contextlib
import dataclasses
import doctest
import importlib
import io
import re
import runpy
import shlex
from pathlib import Path

import pytest
from samples import public_members

import lbfast

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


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
    for package in ("scipy", *["pandas", "matplotlib"] * ("pandas" in "".join(blocks(page, "pycon")))):
        pytest.importorskip(package)
    monkeypatch.setenv("MPLBACKEND", "svg")
    monkeypatch.chdir(tmp_path)
    assert failures("\n".join(blocks(page, "pycon")), {}) == 0


@pytest.mark.parametrize(
    "page", [page for page in PAGES if blocks(page, "console")], ids=lambda page: page.name
)
def test_command_examples(page, cli):
    for command, shown in re.findall(r"(?ms)^\$ (.*?)\n(.*?)(?=^\$ |\Z)", "".join(blocks(page, "console"))):
        piped, _, command = command.rpartition(" | ")
        stdin = shlex.split(piped)[1].replace("\\n", "\n").encode() if piped else b""
        with contextlib.redirect_stdout(io.StringIO()) as terminal, contextlib.redirect_stderr(terminal):
            cli(*shlex.split(command)[1:], stdin=stdin)
        assert terminal.getvalue() == shown, command


def test_docstring_examples():
    for path in Path(lbfast.__file__).parent.rglob("*.py"):
        for text in re.findall(r'(?s)"""(.*?)"""', path.read_text("utf-8")):
            if ">>>" in text:
                parts = path.relative_to(Path(lbfast.__file__).parents[1]).with_suffix("").parts
                names = dict(vars(importlib.import_module(".".join(parts))))
                assert failures(text.replace("\\\\", "\\"), names) == 0, text


def is_documented(thing):
    """A dataclass with no docstring is given one, which is its signature."""
    return bool(thing.__doc__) and not re.match(r"\w+\(.*\)$", thing.__doc__.strip())


def test_every_public_name_has_a_docstring():
    assert not is_documented(dataclasses.make_dataclass("Bare", ["field"]))
    assert [name for name, thing in public_members() if not is_documented(thing)] == []


def test_the_api_reference_is_up_to_date():
    assert runpy.run_path(str(ROOT / "tools/api_reference.py"))["page"]() == (ROOT / "docs/api.md").read_text(
        "utf-8"
    )


def anchors(page):
    """As GitHub makes them from headings."""
    prose = re.sub(r"(?ms)^```.*?^```", "", page.read_text("utf-8"))
    return {
        re.sub(r"[^\w -]", "", title.lower()).replace(" ", "-")
        for title in re.findall(r"(?m)^#+ (.*)", prose)
    }


@pytest.mark.parametrize("page", [*PAGES, ROOT / "CHANGELOG.md"], ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for file, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        target = page.parent / file if file else page
        assert target.exists() and (not anchor or anchor in anchors(target)), f"{file}#{anchor}"
