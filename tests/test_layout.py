"""Imports point one way, and a package uses only what another's __init__ or .pxd files declare."""

import importlib
import re
import typing
from pathlib import Path

import pytest
from samples import public_members

import lbfast
from lbfast import _limits, _runtime

ROOT = Path(lbfast.__file__).parent
SOURCES = sorted(path for pattern in ("*.py", "*.pyi", "*.pyx", "*.pxd") for path in ROOT.rglob(pattern))
LEVELS = {"cli": 5, "app": 4, "bench": 4, "views": 3, "boxed": 2, "grid": 2, "lexicon": 1}
IMPORT = re.compile(r"(?m)^\s*from (lbfast[\w.]*) (c?import) (\([^)]*\)|.*)")


def package_of(parts):
    """For lbfast.grid.tour._child, ("grid", "tour"). For a helper, ()."""
    return tuple(part for nth, part in enumerate(parts) if ROOT.joinpath(*parts[: nth + 1]).is_dir())


def import_faults(own, text):
    for module, verb, names in IMPORT.findall(text):
        parts = tuple(module.split(".")[1:])
        theirs, names = package_of(parts), re.findall(r"\w+", re.sub(r"#.*| as \w+", "", names))
        if theirs[:1] not in ((), own[:1]) and LEVELS[theirs[0]] >= LEVELS[own[0]] if own else theirs:
            yield f"{module} is not below it"
        elif not parts and verb == "import" and (not own or LEVELS[own[0]] < LEVELS["views"]):
            yield "lbfast itself is not below it"
        elif theirs != own[: len(theirs)] and verb == "import":
            declared = vars(package := importlib.import_module(".".join(["lbfast", *theirs])))
            if parts != theirs or not all(n in package.__all__ or callable(declared.get(n)) for n in names):
                yield f"{package.__name__} does not declare all of {module}: {names}"


@pytest.mark.parametrize("path", SOURCES, ids=lambda path: path.relative_to(ROOT).as_posix())
def test_imports(path):
    if path not in (ROOT / "__init__.py", ROOT / "__main__.py"):
        assert list(import_faults(path.relative_to(ROOT).parts[:-1], path.read_text("utf-8"))) == []


@pytest.mark.parametrize(
    ("own", "line"),
    [
        (("boxed",), "from lbfast.grid import solve"),
        (("boxed",), "from lbfast.lexicon._store import Store"),
        (("grid",), "from lbfast.grid.tour._tour import Tour"),
        (("lexicon",), "from lbfast import solve"),
        ((), "from lbfast.lexicon import Lexicon"),
    ],
)
def test_the_rule_catches_a_breach(own, line):
    assert list(import_faults(own, line))


@pytest.mark.parametrize("package", LEVELS)
def test_no_package_reaches_into_the_private_members_of_another(package):
    text = "\n".join(path.read_text("utf-8") for path in SOURCES if path.is_relative_to(ROOT / package))
    own = set(re.findall(r"(?:def |self\.|object |^\s+)(_\w+)", text, re.MULTILINE))
    used = set(
        re.findall(r"\.(_[a-z]\w*)", re.sub(r'(?m)^\s*from .*|"lbfast\.[^"]*"|lbfast\.[\w.]+', "", text))
    )
    assert used - own <= {"_asdict", "_replace", "_ActionsContainer", "_exit"}


def test_the_kernels_have_the_same_limits_as_python():
    declared = re.findall(
        r"(MAX_\w+) = \d+(?! \*)\b", (Path(__file__).parents[1] / "lbfast/_native/_bounds.pxd").read_text()
    )
    assert {name: getattr(_limits, name) for name in declared} == _runtime.BOUNDS


def test_every_public_annotation_resolves():
    hinted = [
        typing.get_type_hints(thing) for _, thing in public_members() if not isinstance(thing, property)
    ]
    assert typing.get_type_hints(lbfast.Puzzle)["box"] is lbfast.Box and len(hinted) > 40
