"""Plot how many boxes need each number of words.

Usage: python tools/plot_census.py docs/census.json docs/census.svg
"""

import json
import sys
from pathlib import Path

import matplotlib.pyplot as plt

if __name__ == "__main__":
    census, picture = map(Path, sys.argv[1:])
    unsolved, *solved = json.loads(census.read_text("utf-8"))["counts"]
    lengths, none_at = range(1, len(solved) + 1), len(solved) + 3
    plt.rcParams |= {"svg.fonttype": "none", "svg.hashsalt": "census"}
    figure, axes = plt.subplots(figsize=(7.2, 3.6), layout="constrained")
    axes.bar(lengths, solved)
    axes.bar(none_at, unsolved, color="grey")
    axes.set(xlabel="fewest words", ylabel="boxes, on a log scale", yscale="log", ylim=0.5)
    ticks = [1, *lengths[4::5]]
    axes.set_xticks([*ticks, none_at], [*map(str, ticks), "no\nsolution"])
    axes.spines[["top", "right"]].set_visible(False)
    figure.savefig(picture, metadata={"Date": None, "Creator": None})
