"""Plot time against the size of the word list. Usage: python -m bench.plot bench.json docs/growth.svg"""

import sys
from pathlib import Path

import matplotlib.pyplot as plt

from bench.report import read_rows

if __name__ == "__main__":
    results, picture = map(Path, sys.argv[1:])
    rows = [row for row in read_rows(results) if row.job.startswith("growth")]
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "growth"}
    figure, axes = plt.subplots(figsize=(6.4, 3.6), layout="constrained")
    for engine in dict.fromkeys(row.engine for row in rows):
        points = [
            (row.info["items"] / 1e6, row.seconds * row.info["items"]) for row in rows if row.engine == engine
        ]
        axes.plot(*zip(*sorted(points)), marker="o", label=engine)
    axes.set(xlabel="million words", ylabel="seconds", xlim=0, ylim=0)
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(picture, metadata={"Date": None, "Creator": None})
