"""Run the benchmarks, check every answer, and write pytest-benchmark JSON and a table of ratios."""

import argparse
import sys
from pathlib import Path

import pytest

import lbfast
from bench.own_boxes import read_boxes
from bench.report import read_rows, table


def main() -> int:
    example = "example: python -m bench --words words.txt --boxes boxes.txt -k solve"
    parser = argparse.ArgumentParser("python -m bench", description=__doc__, epilog=example)
    parser.add_argument("--words", type=Path, help="a word list or saved lexicon (default: bundled English)")
    parser.add_argument("--boxes", type=Path, help="a file with a box on each line (default: seeded ones)")
    parser.add_argument("--json", type=Path, default=Path("bench.json"), help="(default: bench.json)")
    parser.add_argument(
        "--quick", action="store_true", help="few inputs and one round: for answers, not times"
    )
    parser.add_argument("-k", metavar="NAMES", default="", help="run only some, as pytest's -k does")
    args = parser.parse_args()

    options = [f"--{name}={path.resolve()}" for name in ("words", "boxes") if (path := getattr(args, name))]
    try:
        if args.words:
            lbfast.Lexicon.load(args.words)
        if args.boxes:
            read_boxes(args.boxes)
    except (OSError, lbfast.Error) as error:
        parser.error(str(error))
    options += ["--quick"] * args.quick + ["-k", args.k, f"--benchmark-json={args.json}", "--benchmark-quiet"]
    status = pytest.main([str(Path(__file__).parent), "-q", "-W", "default::UserWarning", *options])
    if args.json.exists() and args.json.stat().st_size:
        print(table(read_rows(args.json)))
    return status


if __name__ == "__main__":
    sys.exit(main())
