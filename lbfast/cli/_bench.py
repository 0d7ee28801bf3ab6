"""`lbfast bench`."""

import importlib.util
from argparse import Namespace
from dataclasses import fields

from lbfast import bench as suite
from lbfast.cli._output import FAILED, OK, note, say
from lbfast.cli._words import load_words

UNDECIDED = 3


def bench(args: Namespace) -> int:
    if not importlib.util.find_spec("pytest_benchmark"):
        raise ImportError("bench needs pytest-benchmark: install lbfast's 'bench' extra")
    plan = suite.Plan(**{option.name: getattr(args, option.name) for option in fields(suite.Plan)})
    outcome = suite.run(load_words(args), plan, note)
    say(*suite.as_text(outcome))
    if outcome.verdict == "undecided" and not args.allow_undecided:
        return UNDECIDED
    return FAILED if outcome.verdict == "failed" else OK
