"""How a solver is started, and what its lines mean. docs/benchmarking.md has the protocol."""

import json
import os
import shlex
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple, TypeAlias

from lbfast import Error
from lbfast.lexicon import normalise

LONGEST_LINE = 1 << 20


class Failure(NamedTuple):
    """In place of an answer."""

    reason: str


Answer: TypeAlias = tuple[str, ...] | Failure


class Reply(NamedTuple):
    answer: Answer
    seconds: float | None = None  # by its own clock, if it has one
    is_fatal: bool = False  # nothing that its process says after this can be trusted


class Program(NamedTuple):
    name: str
    arguments: list[str]
    reply_in: Callable[[bytes], Reply]
    is_known_to_flush: bool


def command_program(command: str, words: Path) -> Program:
    try:  # Windows's paths have backslashes, which its shells do not take for escapes
        arguments = shlex.split(command.replace("\\", "\\\\") if os.name == "nt" else command)
    except ValueError as error:
        raise Error(f"the command {command!r} cannot be split: {error}") from None
    if not arguments:
        raise Error("the command is empty")
    return Program("command", [*arguments, str(words)], _plain_reply, False)


def function_program(name: str, words: Path) -> Program:
    module, colon, function = name.partition(":")
    if not (module and colon and function):
        raise Error(f"a Python solver must be written as module:function, not {name!r}")
    return Program(
        name, [sys.executable, "-m", "lbfast.bench._adapter", name, str(words)], _adapter_reply, True
    )


def _plain_reply(line: bytes) -> Reply:
    text = line.decode("utf-8-sig", "replace")
    if "\ufffd" in text or "\0" in text:
        return Reply(Failure(f"printed bytes that are not UTF-8 text, {line[:30]!r}"), None, True)
    return Reply(tuple(normalise(text).split()))


def _adapter_reply(line: bytes) -> Reply:
    try:
        reply = json.loads(line)
    except ValueError:
        return Reply(Failure(f"printed {line[:30]!r} before its solver was imported"), None, True)
    if "error" in reply:
        raise Error(reply["error"])
    if "fatal" in reply:
        return Reply(Failure(reply["fatal"]), None, True)
    return Reply(Failure(reply["failure"]) if "failure" in reply else tuple(reply["words"]), reply["seconds"])
