"""The rules of imports, which pyproject.toml gives to import-linter."""

import os
import re
import subprocess
import sys
from pathlib import Path

import pytest

importlinter = pytest.importorskip("importlinter")

CHECKOUT = Path(__file__).parents[1]
ROOT = CHECKOUT / "lbfast"
SOURCES = sorted(path for pattern in ("*.py", "*.pyi", "*.pyx", "*.pxd") for path in ROOT.rglob(pattern))
IMPORT = re.compile(r"(?m)^\s*((?:from (?:lbfast|\.)[\w.]* c?import (?:\([^)]*\)|.*))|import lbfast.*)")


class PrivateModules(importlinter.Contract):
    """A module whose name starts with _ is imported only by those beside it, or by all if it is at the top.
    Nor does a package import one that it lies in.
    """

    def check(self, graph, verbose):
        def package_of(module):
            return module if ROOT.joinpath(*module.split(".")[1:]).is_dir() else module.rpartition(".")[0]

        def is_breach(importer, module):
            own, other = package_of(importer), package_of(module)
            return "lbfast" != other != own and (other != module or own.startswith(f"{other}."))

        breaches = [
            f"{importer} -> {module}"
            for module in graph.modules
            for importer in graph.find_modules_that_directly_import(module)
            if is_breach(importer, module)
        ]
        return importlinter.ContractCheck(not breaches, {"breaches": breaches})

    def render_broken_contract(self, check):
        print(*check.metadata["breaches"], sep="\n")


def lint_imports(folder, **extra):
    """import-linter reads only .py files, so it is given one with the imports of each module's sources.
    A .pxd file belongs to its package's interface, so a cimport counts as an import of that package.
    """
    for path in SOURCES:
        imports = "\n".join(IMPORT.findall(path.read_text("utf-8")))
        imports = re.sub(r"from ([\w.]+)\.\w+ cimport (\([^)]*\)|.*)", r"import \1", imports)
        (module := folder / path.relative_to(CHECKOUT).with_suffix(".py")).parent.mkdir(
            parents=True, exist_ok=True
        )
        with module.open("a", encoding="utf-8") as file:
            print(imports, extra.get(module.relative_to(folder).as_posix(), ""), sep="\n", file=file)
    code = "from importlinter.cli import lint_imports_command; lint_imports_command()"
    command = [sys.executable, "-c", code, "--no-cache", CHECKOUT / "pyproject.toml"]
    paths = {"PYTHONPATH": str(CHECKOUT / "tests"), "PYTHONUTF8": "1", "COLUMNS": "200"}
    return subprocess.run(command, cwd=folder, env=os.environ | paths, capture_output=True, encoding="utf-8")


def test_imports(tmp_path):
    result = lint_imports(tmp_path)
    assert result.returncode == 0, result.stdout + result.stderr


@pytest.mark.parametrize(
    ("module", "line", "rule"),
    [
        ("boxed/_batch.py", "from lbfast.grid import solve", "Imports point one way"),
        ("boxed/game/_box.py", "from lbfast.boxed.search import search", "Inside Letter Boxed"),
        ("cli/_batch.py", "from lbfast.boxed.search import search", "The command and the pages"),
        ("grid/_check.py", "from lbfast.grid.tour._tour import Tour", "A package is used"),
        ("lexicon/formats/_json.py", "from lbfast.lexicon._store import Store", "A package is used"),
        ("lexicon/_saved.py", "from lbfast import solve", "Only the upper"),
    ],
)
def test_each_rule_catches_a_breach(tmp_path, module, line, rule):
    assert re.search(f"{rule}.*BROKEN", lint_imports(tmp_path, **{f"lbfast/{module}": line}).stdout)


def private_members_of_others(text):
    own = set(re.findall(r"(?:def |self\.|object |^\s+)(_\w+)", text, re.MULTILINE))
    without_modules = re.sub(r'(?m)^\s*from .*|"lbfast\.[^"]*"|lbfast\.[\w.]+', "", text)
    return set(re.findall(r"\.(_[a-z]\w*)", without_modules)) - own


@pytest.mark.parametrize(
    "folder", sorted({path.parent for path in SOURCES} - {ROOT}), ids=lambda path: path.name
)
def test_no_package_reaches_into_the_private_members_of_another(folder):
    text = "\n".join(path.read_text("utf-8") for path in SOURCES if path.parent == folder)
    assert private_members_of_others(text) <= {
        "_asdict",
        "_replace",
        "_ActionsContainer",
        "_actions",
        "_exit",
    }
