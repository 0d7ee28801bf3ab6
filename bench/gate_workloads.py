"""Runs the package's workloads once each, at their quick sizes, for the gate.

Usage: python gate_workloads.py FOLDER, where FOLDER holds words.lex.

It prints each workload's time and a checksum of its answers. Under callgrind, each call of os.getppid
starts a new count, so set-up and warm-up are never counted with the work.
"""

import gc
import json
import os
import sys
import tempfile
import time
import zlib
from contextlib import ExitStack
from pathlib import Path

import lbfast
from lbfast import bench


def main() -> None:
    results = {}
    gc.disable()
    words = lbfast.Lexicon.load(Path(sys.argv[1], "words.lex"))
    lbfast.solve_many(["ico mre gns apl"], words, workers=1)  # builds the box index, in any release
    with tempfile.TemporaryDirectory() as folder, ExitStack() as cleanup:
        for workload in bench.workloads(bench.Setting(words, None, True, Path(folder), cleanup)):
            if workload.uses_every_core:
                continue
            try:
                workload.run()
            except AttributeError:  # a revision from before this job was added
                continue
            gc.collect()
            start = time.perf_counter()
            os.getppid()
            answers = workload.run()
            os.getppid()
            seconds, lasting = time.perf_counter() - start, list(map(workload.lasting, answers))
            results[workload.name] = {"seconds": seconds, "checksum": zlib.crc32(repr(lasting).encode())}
    print(json.dumps({"module": lbfast.__file__, "results": results}))


if __name__ == "__main__":
    main()
