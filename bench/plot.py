"""Plot time against the size of the word list. Usage: python -m bench.plot bench.json docs/growth.svg"""

import json
import sys
from collections import defaultdict
from pathlib import Path

import matplotlib.pyplot as plt

if __name__ == "__main__":
    results, picture = map(Path, sys.argv[1:])
    lines = defaultdict(list)
    for result in json.loads(results.read_text("utf-8"))["benchmarks"]:
        if result["name"].startswith("growth"):
            words, seconds = result["extra_info"]["items"], result["extra_info"]["seconds_per_item"]
            lines[result["name"].partition(": ")[2]].append((words / 1e6, seconds * words))
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "growth"}
    figure, axes = plt.subplots(figsize=(6.4, 3.6), layout="constrained")
    for job, points in lines.items():
        axes.plot(*zip(*sorted(points)), marker="o", label=job)
    axes.set(xlabel="million words", ylabel="seconds", xlim=0, ylim=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(picture, metadata={"Date": None, "Creator": None})
