"""Fail if the working tree is slower than a git revision, or gives other answers.

Both are built, and both run the same fixed workloads in both kernel builds. With valgrind, the cost is the
number of instructions, which noise cannot move. Without it, the cost is the best of several runs in turn.
"""

import argparse
import json
import os
import re
import shutil
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
MARGINS = {"instructions": 0.05, "seconds": 0.5}
TIMED_RUNS = 9
# Callgrind counts a `rep stos` or `rep movs` once for each byte, so glibc is told to use its vector loops.
NO_REP = ":".join(f"glibc.cpu.x86_rep_{kind}_threshold={2**31}" for kind in ("stosb", "movsb"))
BUILDS = {"default": "", "portable": "off"}  # the value of LBFAST_SIMD


class Result(NamedTuple):
    cost: float
    checksum: int


def run(*command: str | Path, cwd: Path = ROOT, env: dict[str, str] | None = None) -> str:
    done = subprocess.run(command, cwd=cwd, env=env, capture_output=True, text=True)
    if done.returncode:
        print(f"{' '.join(map(str, command))} failed:\n{done.stderr[-2000:]}", file=sys.stderr)
        sys.exit(2)
    return done.stdout


def build(tree: Path, revision: str | None) -> None:
    """Build a revision, or a copy of the working tree, in the folder `tree`."""
    tree.mkdir()
    if revision:
        run("git", "archive", "--output", tree / "tree.tar", revision)
        run("tar", "-xf", "tree.tar", cwd=tree)
    else:
        for name in run("git", "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
            if (ROOT / name).is_file():
                (tree / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(ROOT / name, tree / name)
    # Both trees run the working tree's workloads.
    shutil.copytree(ROOT / "lbfast/bench", tree / "lbfast/bench", dirs_exist_ok=True)
    run(sys.executable, "setup.py", "build_ext", "--inplace", cwd=tree)
    run(sys.executable, "-m", "compileall", "-q", "lbfast", cwd=tree)


def write_inputs(folder: Path, tree: Path) -> None:
    """Every third word that `tree` bundles, with its rank."""
    code = "import sys; from lbfast import Lexicon; english = Lexicon.default()\n"
    code += "Lexicon(list(english)[::3], english.ranks[::3]).save(sys.argv[1])"
    run(sys.executable, "-c", code, folder / "words.lex", cwd=tree)


def measure(tree: Path, unit: str) -> dict[str, Result]:
    costs = {}
    for kernels, simd in BUILDS.items():
        steady = {
            "PYTHONHASHSEED": "0",
            "OPENBLAS_NUM_THREADS": "1",
            "PYTHON_CPU_COUNT": "1",
            "GLIBC_TUNABLES": NO_REP,
            "LBFAST_SIMD": simd,
            "PYTHONPATH": str(tree),
        }
        counts = tree / f"callgrind-{kernels}"
        valgrind = ["valgrind", "--tool=callgrind", "--dump-before=getppid", f"--callgrind-out-file={counts}"]
        command = [sys.executable, Path(__file__).with_name("gate_workloads.py"), tree.parent]
        if unit == "instructions":
            command = [*valgrind, *command]
        output = json.loads(run(*command, cwd=tree, env=os.environ | steady))
        if not Path(output["module"]).is_relative_to(tree):
            raise SystemExit(f"the workloads imported {output['module']}, not the build in {tree}")
        for nth, (name, result) in enumerate(output["results"].items(), 1):
            cost = result["seconds"] if unit == "seconds" else instructions(Path(f"{counts}.{2 * nth}"))
            costs[f"{name} ({kernels})"] = Result(cost, result["checksum"])
    return costs


def instructions(dump: Path) -> int:
    return int(re.findall(r"(?m)^(?:summary|totals): (\d+)", dump.read_text(errors="replace"))[0])


def failures(before: dict[str, Result], after: dict[str, Result], margin: float) -> dict[str, str]:
    """What is wrong with each workload that fails."""
    return {
        name: "DIFFERENT ANSWERS" if new.checksum != before[name].checksum else "SLOWER"
        for name, new in after.items()
        if new.checksum != before[name].checksum or new.cost > before[name].cost * (1 + margin)
    }


def main() -> int:
    parser = argparse.ArgumentParser(
        "python -m bench.gate", None, __doc__, "example: python -m bench.gate main"
    )
    parser.add_argument("revision", nargs="?", default="HEAD", help="what to compare with (default: HEAD)")
    parser.add_argument("--timing", action="store_true", help="use wall time even if valgrind is installed")
    parser.add_argument("--json", type=Path, help="write the costs here")
    args = parser.parse_args()
    unit = "instructions" if shutil.which("valgrind") and not args.timing else "seconds"
    commit = run("git", "rev-parse", "--verify", f"{args.revision}^{{commit}}").strip()

    with tempfile.TemporaryDirectory() as scratch, ThreadPoolExecutor(2) as pool:
        trees = [Path(scratch).resolve() / name for name in ("old", "new")]  # equal lengths keep counts equal
        list(pool.map(build, trees, [commit, None]))
        write_inputs(trees[0].parent, trees[0])
        if unit == "instructions":
            before, after = pool.map(measure, trees, [unit] * 2)
        else:
            rounds = [[measure(tree, unit) for tree in trees] for _ in range(TIMED_RUNS)]
            before, after = (
                {name: min(run[name] for run in runs) for name in runs[0]} for runs in zip(*rounds)
            )

    after = {name: result for name, result in after.items() if name in before}
    failed = failures(before, after, MARGINS[unit])
    print(f"{unit:50}{commit[:10]:>14}{'working tree':>14}{'change':>9}")
    for name, new in after.items():
        change = new.cost / before[name].cost - 1
        costs = f"{before[name].cost:14.4g}{new.cost:14.4g}{change:+9.2%}"
        print(f"{name:50}{costs}  {failed.get(name, '')}".rstrip())
    print(f"{len(failed)} of {len(after)} workloads failed, with a margin of {MARGINS[unit]:.0%}")
    if args.json:
        costs = {name: {"before": before[name].cost, "after": new.cost} for name, new in after.items()}
        args.json.write_text(json.dumps({"revision": commit, "unit": unit, "costs": costs, "failed": failed}))
    return int(bool(failed))


if __name__ == "__main__":
    sys.exit(main())
