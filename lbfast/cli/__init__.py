"""The `lbfast` command."""

from lbfast.cli._main import main

__all__ = ["main"]
