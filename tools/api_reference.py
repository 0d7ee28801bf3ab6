"""Write docs/api.md from the docstrings. Usage: python tools/api_reference.py"""

import inspect
import typing
from collections.abc import Iterator
from pathlib import Path

import lbfast
from lbfast import grid

PAGE = Path(__file__).parent.parent / "docs/api.md"
ALIASES = {
    "BoxLike": "a `Box`, text, or a sequence of sides",
    "Chain": "`tuple[str, ...]`",
    "FilePath": "a string or a path",
    "SomeWords": "one word, or an iterable of them",
    "WordSource": "a `Lexicon`, a path, an iterable of words, or `None` for the bundled English",
    "Prefer": '`"short"`, `"common"` or `None`',
    "BoardLike": "a `Board`, text, or rows of tiles",
    "CellPath": "`tuple[int, ...]`",
}
GAMES = {rules: name for name in grid.__all__ if isinstance(rules := getattr(grid, name), grid.Rules)}
DEFAULTS = {repr(rules): name for rules, name in GAMES.items()} | {
    "<factory>": "...",
    repr(grid.WORDAMENT.scoring): "...",
}


def call(name: str, thing: object) -> str:
    """Its name and parameters, without their types."""
    if not callable(thing) or thing is lbfast.Error or name in ("Batch", "Found", "Solution", "Picture"):
        return name
    parameters = inspect.signature(thing).parameters.values()
    text = str(inspect.Signature([p.replace(annotation=p.empty) for p in parameters if p.name != "self"]))
    for long, short in (DEFAULTS | {repr(grid.WORDAMENT.moves): "..."}).items():
        text = text.replace(long, short)
    return name + text


def described(thing: object) -> str:
    text, prompt, example = inspect.cleandoc(thing.__doc__ or "").partition(">>>")
    return f"{text}```python\n{prompt}{example}\n```" if example else text


def entries(module: object, names: list[str]) -> Iterator[str]:
    yield f"## {module.__name__}"
    things = {
        name: getattr(module, name) for name in sorted(names, key=str.lower) if name not in ("bench", "grid")
    }
    others = []
    for name, thing in things.items():
        if isinstance(thing, grid.Rules):
            others.append(f"| `{name}` | the `Rules` of [that game](grids.md#scoring) |")
        elif name in ALIASES or typing.get_origin(thing):
            choices = ", ".join(f'`"{choice}"`' for choice in typing.get_args(thing))
            others.append(f"| `{name}` | type: {ALIASES.get(name, choices)} |")
        else:
            yield from (f"### {name}", f"`{call(name, thing)}`", described(thing))
            if inspect.isclass(thing):
                yield from members(name, thing)
    if others:
        yield "\n".join(["| name | what it is |", "| --- | --- |", *others])


def members(name: str, cls: type) -> Iterator[str]:
    """The public methods and properties that have a docstring."""
    owners = [owner for owner in cls.__mro__ if owner.__module__.startswith("lbfast")]
    for member in (member for owner in owners for member in vars(owner) if member[0] != "_"):
        value = getattr(cls, member, None)
        if (inspect.isroutine(value) or inspect.isdatadescriptor(value)) and value.__doc__:
            yield from (f"#### `{name}.{call(member, value)}`", described(value))


def page() -> str:
    preface = "Made from the docstrings by `tools/api_reference.py`."
    public = {lbfast: lbfast.__all__, grid: grid.__all__, lbfast.bench: ["boards", "boxes"]}
    parts = [part for module, names in public.items() for part in entries(module, names)]
    return "\n\n".join(["# API reference", preface, *parts]) + "\n"


if __name__ == "__main__":
    PAGE.write_text(page(), "utf-8")
