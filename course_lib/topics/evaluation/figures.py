"""Figures that explain how an experiment with held-out rows works (lesson 4)."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from course_lib.evaluation import Split, compare_errors, wilson_interval
from course_lib.plots.evaluation import as_percent, scatter_offsets
from course_lib.plots.style import (
    BLUE,
    GREY,
    INK,
    PALE,
    RED,
    WIDTH,
    axes_or_new,
    class_styles,
    describe,
    plain,
)
from course_lib.trees import Tree
from course_lib.trees.routing import code_rows, final_nodes

_LEAF_SIZES = {"0": 0, "1": 1, "2": 2, "3 to 4": 3, "5 to 9": 5, "10 or more": 10}


def plot_error_by_leaf_size(tree: Tree, X: Any, y: ArrayLike, ax: Axes | None = None) -> Axes:
    """The error rate on test rows `X`, by the number of training rows in the leaf that answers."""
    ax = axes_or_new(ax, width=8.4)
    wrong = tree.predict(X) != np.asarray(y)
    leaf_sizes = tree.n_rows[final_nodes(tree, code_rows(tree, X))]
    group = np.digitize(leaf_sizes, list(_LEAF_SIZES.values())) - 1
    rows = np.bincount(group, minlength=len(_LEAF_SIZES))
    errors = np.bincount(group[wrong], minlength=len(_LEAF_SIZES))
    labels = [f"{e:,} of {n:,}" for e, n in zip(errors, rows, strict=True)]
    ax.bar_label(
        ax.bar(list(_LEAF_SIZES), errors / np.maximum(rows, 1), color=RED), labels, padding=3
    )
    ax.set(xlabel="Training rows in the leaf", ylabel="Error rate on test rows")
    ax.margins(y=0.12)
    as_percent(ax.yaxis)
    told = "; ".join(f"{size}: {label}" for size, label in zip(_LEAF_SIZES, labels, strict=True))
    alt = f"Test rows that are wrong, by the training rows in their leaf. {told}."
    return describe(ax, "The errors come from the small leaves", alt)


def plot_intervals(rate: float, sizes: Sequence[int], ax: Axes | None = None) -> Axes:
    """The 95% Wilson interval of about the same error rate, measured on test sets of each size."""
    ax = axes_or_new(ax, height=1.4 + 0.5 * len(sizes), width=8.4)
    n, lines = np.asarray(sizes), np.arange(len(sizes))
    errors = np.round(rate * n).astype(int)
    low, high = wilson_interval(errors, n)
    ax.hlines(lines, low, high, RED, linewidth=3)
    ax.plot(errors / n, lines, "o", color=INK)
    told = [f"{a:.1%} to {b:.1%}" for a, b in zip(low, high, strict=True)]
    for line, words in enumerate(told):
        ax.text(high[line], line, f"  {words}", va="center", size=11)
    ax.set_yticks(lines, [f"{e:,} of {rows:,}" for e, rows in zip(errors, n, strict=True)])
    ax.set(xlim=(0, 1.35 * high.max()), ylim=(len(n) - 0.5, -0.5))
    ax.set(xlabel="Error rate, with its 95% interval", ylabel="Test rows wrong")
    as_percent(ax.xaxis)
    alt = f"Intervals for an error rate of {rate:.0%} on {list(sizes)} rows: {'; '.join(told)}."
    return describe(ax, "Four times the test rows, half the width", alt)


def plot_folds(y: ArrayLike, folds: Sequence[Split], ax: Axes | None = None) -> Axes:
    """Which rows of a small table each round of cross-validation tests."""
    ax = axes_or_new(ax, height=1.7 + 0.42 * len(folds), width=WIDTH)
    labels = np.asarray(y)
    styles = class_styles(np.unique(labels))
    for line, (_, test) in enumerate(folds):
        ax.bar(test, 0.86, 0.86, line - 0.43, color=PALE, edgecolor=INK)
        tested = np.isin(np.arange(len(labels)), test)
        for label, style in styles.items():
            rows = np.flatnonzero(labels == label)
            sizes = np.where(tested[rows], 170, 40)
            ax.scatter(rows, np.full(len(rows), line), sizes, style.color, marker=style.marker)
    marks = [
        ax.scatter([], [], 90, s.color, marker=s.marker, label=plain(c)) for c, s in styles.items()
    ]
    marks.append(Patch(facecolor=PALE, edgecolor=INK, label="test row"))  # type: ignore[arg-type]
    ax.legend(handles=marks, loc="center left", bbox_to_anchor=(1, 0.5))
    ax.set_yticks(range(len(folds)), [f"Round {i + 1}" for i in range(len(folds))])
    ax.set(xticks=range(len(labels)), xlim=(-0.6, len(labels) - 0.4), xlabel="Row")
    ax.set_ylim(len(folds) - 0.4, -0.6)
    ax.tick_params(length=0)
    ax.spines[:].set_visible(False)
    tests = "; ".join(str(np.asarray(test).tolist()) for _, test in folds)
    alt = f"{len(folds)} rounds of cross-validation on {len(labels)} rows. They test rows {tests}."
    return describe(ax, "Every row is tested once, and trains in the other rounds", alt)


def plot_differences(
    results: dict[str, pd.DataFrame], against: str, ax: Axes | None = None
) -> Axes:
    """Split by split, each model's test error minus that of `against`, with `compare_errors`."""
    others = [name for name in results if name != against]
    ax = axes_or_new(ax, height=2.1 + 0.95 * len(others), width=8.4)
    told = []
    for line, name in enumerate(others):
        points = 100 * (results[name]["test_error"] - results[against]["test_error"]).to_numpy()
        mean, low, high = 100 * np.array(compare_errors(results[name], results[against])[:3])
        ax.plot(points, line - 0.1 + scatter_offsets(points), "o", color=BLUE, mec="white")
        ax.plot([low, mean, high], [line + 0.3] * 3, "-D", color=INK, markevery=[1])
        told.append(f"{name} {mean:.2f} points, with an interval from {low:.1f} to {high:.1f}")
    ax.axvline(0, color=GREY, linewidth=1, zorder=0)
    ax.set_yticks(range(len(others)), [f"{plain(name)}\nminus {plain(against)}" for name in others])
    ax.set_ylim(len(others) - 0.5, -0.5)
    ax.set_xlabel("Difference in test error, in percentage points")
    key = ["one split", "mean and 95% interval"]
    ax.legend(ax.lines[:2], key, loc="upper center", bbox_to_anchor=(0.5, -0.22), ncols=2)
    alt = f"Differences in test error from {against}, a dot for each split: {'; '.join(told)}."
    return describe(ax, f"Right of the line, {plain(against)} did better", alt)
