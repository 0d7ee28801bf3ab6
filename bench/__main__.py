"""`lbfast bench`, with the workloads that need a checkout: plain C, the peers, and growth with size."""

import argparse
import sys
from collections.abc import Iterator

import lbfast
from bench.baseline import baseline_workloads
from bench.growth import growth_workloads
from bench.peers import peer_workloads
from lbfast import bench


def note(message: str) -> None:
    print(message, file=sys.stderr)


def main() -> int:
    example = "example: python -m bench --words words.txt --boxes boxes.txt -k solve"
    parser = argparse.ArgumentParser("python -m bench", description=__doc__, epilog=example)
    parser.add_argument("--words", help="a word list or saved lexicon (default: bundled English)")
    parser.add_argument("--boxes", help="a file with a box on each line (default: seeded ones)")
    parser.add_argument("--json", default="bench.json", help="(default: bench.json)")
    parser.add_argument("--quick", action="store_true", help="few inputs and rounds: for answers, not times")
    parser.add_argument("-k", metavar="TEXT", default="", help="run the workloads whose names have this")
    args = parser.parse_args()

    def more(setting: bench.Setting, own: list[bench.Workload]) -> Iterator[bench.Workload]:
        yield from baseline_workloads(setting, own, note)
        yield from peer_workloads(setting)
        yield from growth_workloads(setting)

    try:
        lexicon = lbfast.Lexicon.load(args.words) if args.words else lbfast.Lexicon.default()
        plan = bench.Plan(boxes=args.boxes, quick=args.quick, only=args.k, output=args.json)
        outcome = bench.run(lexicon, plan, note, more)
    except (OSError, lbfast.Error) as error:
        parser.error(str(error))
    print(*bench.as_text(outcome), sep="\n")
    return int(outcome.verdict != "passed")


if __name__ == "__main__":
    sys.exit(main())
