"""Makes a program of a solver that is a Python function. Its arguments are MODULE:FUNCTION and the words.

It reads its inputs as any program does. Each answer is a line of JSON, with the seconds that it took.
"""

import importlib
import json
import os
import sys
from collections.abc import Callable
from pathlib import Path
from time import perf_counter  # by this name, so that a solver which patches `time` cannot stop the clock
from typing import Any


def main(name: str, words: Path) -> None:
    with os.fdopen(os.dup(0), encoding="utf-8") as lines, os.fdopen(os.dup(1), "w", encoding="utf-8") as out:
        os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
        os.dup2(2, 1)  # so that what the solver prints is no answer
        solve = _made(name, words)
        for line in lines:
            print(json.dumps(_reply(solve, line) if callable(solve) else solve), file=out, flush=True)


def _made(name: str, words: Path) -> Callable[[tuple[str, ...]], Any] | dict[str, str]:
    """The solver, or the reply that says why there is none."""
    sys.path.insert(0, str(Path.cwd()))
    module, _, function = name.partition(":")
    try:
        make = getattr(importlib.import_module(module), function)
    except (Exception, SystemExit) as error:
        return {"error": f"the solver {name} could not be imported: {_raised(error)}"}
    try:
        solve: Callable[[tuple[str, ...]], Any] = make(words.read_text("utf-8").split())
    except (Exception, SystemExit) as error:
        return {"fatal": _raised(error)}
    return solve if callable(solve) else {"fatal": f"returned {solve!r:.80}, which is not a function"}


def _reply(solve: Callable[[tuple[str, ...]], Any], line: str) -> dict[str, Any]:
    """None of the solver's code runs once the clock has stopped, not even in a subclass of str."""
    parts, start = tuple(line.split()), perf_counter()
    try:
        answer = solve(parts)
        words = [] if answer is None else list(answer)
    except (Exception, SystemExit) as error:
        return {"failure": _raised(error), "seconds": perf_counter() - start}
    seconds = perf_counter() - start
    if isinstance(answer, str) or not all(isinstance(word, str) for word in words):
        return {"failure": f"invalid: {answer!r:.80} is not a sequence of words", "seconds": seconds}
    return {"words": list(map(str.lower, words)), "seconds": seconds}


def _raised(error: BaseException) -> str:
    return f"raised {type(error).__name__}: {error}"


if __name__ == "__main__":
    main(sys.argv[1], Path(sys.argv[2]))
