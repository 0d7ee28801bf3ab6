"""Lets a package import some of its names on first use, so that a program starts sooner."""

import importlib
from collections.abc import Callable
from typing import Any


def late_names(package: dict[str, Any], module_of: dict[str, str]) -> Callable[[str], Any]:
    """The `__getattr__` of the package whose globals are `package`."""

    def find(name: str) -> Any:
        if name not in module_of:
            raise AttributeError(f"module {package['__name__']!r} has no attribute {name!r}")
        module = importlib.import_module(module_of[name])
        package[name] = module if module_of[name].endswith(f".{name}") else getattr(module, name)
        return package[name]

    return find
