"""Figures of how often a model is wrong, and on which classes (lesson 4)."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.patches import Rectangle
from matplotlib.ticker import MaxNLocator, StrMethodFormatter
from numpy.typing import ArrayLike, NDArray

from course_lib.evaluation import confusion_matrix, wilson_interval
from course_lib.plots.style import (
    BLUE,
    GREY,
    IMPURITY_NAMES,
    IMPURITY_STYLES,
    INK,
    RED,
    TEST_STYLE,
    TRAIN_STYLE,
    axes_or_new,
    describe,
    plain,
)
from course_lib.trees.text import plural

__all__ = ["plot_confusion", "plot_errors", "plot_learning_curve", "plot_precision_recall"]

MOST_CLASSES = 24  # lines that can be read; rarer classes are left out, and the axis says so


def plot_errors(
    results: Mapping[Any, pd.DataFrame],
    baseline: float | None = None,
    *,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Each split's test error, and their mean. `results` names `cross_validate` tables."""
    if not isinstance(results, Mapping) or not results:
        raise ValueError('results must name its tables: {"my tree": cross_validate(...), ...}.')
    ax = axes_or_new(ax, height=1.6 + 0.7 * len(results), width=8.4)
    labels, told = [], []
    for line, (name, table) in enumerate(results.items()):
        errors = _errors(table, "test_error").to_numpy()
        colour = IMPURITY_STYLES.get(name, {}).get("color", BLUE)
        ax.plot(errors, line + scatter_offsets(errors), "o", color=colour, alpha=0.75, mec="white")
        ax.vlines(errors.mean(), line - 0.36, line + 0.36, color=INK, linewidth=2)
        spread = f" ± {errors.std(ddof=1):.1%}" if len(errors) > 1 else ""
        labels.append(f"{IMPURITY_NAMES.get(name, plain(name))}\n{errors.mean():.1%}{spread}")
        told.append(f"{name} {errors.mean():.1%}, from {errors.min():.1%} to {errors.max():.1%}")
    if baseline is not None:
        ax.axvline(baseline, color=GREY, linestyle=":", linewidth=1.6)
        ax.text(baseline, -0.5, "baseline ", ha="right", va="top", color=GREY, size=11)
    ax.set_yticks(range(len(labels)), labels)
    ax.set(ylim=(len(labels) - 0.5, -0.5), xlim=(0, None))
    ax.set_xlabel("Test error (dot: one split; bar: mean; ±: standard deviation)")
    as_percent(ax.xaxis)
    ax.grid(axis="x")
    alt = f"Test errors, a dot for each split. Mean and range: {'; '.join(told)}."
    return describe(ax, title or "The test error depends on the split", alt)


def plot_learning_curve(
    curve: pd.DataFrame,
    baseline: float | None = None,
    *,
    title: str | None = None,
    ax: Axes | None = None,
) -> Axes:
    """Mean training and test error for each training size in a `learning_curve` table."""
    errors = {"Test": _errors(curve, "test_error"), "Training": _errors(curve, "train_error")}
    ax = axes_or_new(ax)
    for (name, error), style, marker in zip(
        errors.items(), (TEST_STYLE, TRAIN_STYLE), "os", strict=True
    ):
        by_size = error.groupby(curve["train_rows"]).agg(["mean", "min", "max"])
        sizes = by_size.index
        ax.plot(sizes, by_size["mean"], marker=marker, label=f"{name} error", **style)
        ax.fill_between(sizes, by_size["min"], by_size["max"], fc=style["color"], alpha=0.15)
    if baseline is not None:
        ax.axhline(baseline, color=GREY, linestyle=":", linewidth=1.6, label="Baseline")
    top = ax.get_ylim()[1]
    ax.set(xlim=(0, None), ylim=(-0.03 * top, 1.15 * top), xlabel="Training rows")
    ax.set_ylabel("Error rate (mean and range)")
    ax.xaxis.set_major_formatter(StrMethodFormatter("{x:,g}"))
    as_percent(ax.yaxis)
    ax.grid()
    ax.legend(loc="upper right", ncols=3, borderaxespad=0, columnspacing=1, fontsize=10)
    test = errors["Test"].groupby(curve["train_rows"]).mean()
    alt = (
        f"A learning curve. The test error goes from {test.iloc[0]:.1%} with {test.index[0]:,} "
        f"training rows to {test.iloc[-1]:.1%} with {test.index[-1]:,}."
    )
    return describe(ax, title or "How the errors change with more training rows", alt)


def plot_confusion(
    y: ArrayLike, predicted: ArrayLike, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """The confusion matrix, each cell shaded by its share of the true class."""
    names, kept, whole = _confusion(y, predicted)
    counts = whole[np.ix_(kept, kept)]
    k, longest = len(names), max(map(len, names))
    numbered = longest > (9 if k <= 6 else 3)  # the names would not fit side by side
    ax = axes_or_new(ax, height=max(4.0, 1.3 + 0.25 * k), width=9.6 if numbered or k > 6 else 6.0)
    shares = counts / np.maximum(whole[kept].sum(axis=1, keepdims=True), 1)
    ax.imshow(shares, cmap="Blues", vmin=0, vmax=1.15, aspect="auto")
    for (line, column), count in np.ndenumerate(counts):
        if count or k <= 6:
            colour = "white" if shares[line, column] > 0.6 else INK if count else GREY
            size = 13 if k <= 6 else min(10, 620 / (k * len(str(counts.max()))))
            ax.text(column, line, str(count), ha="center", va="center", color=colour, size=size)
    diagonal = [Rectangle((i - 0.5, i - 0.5), 1, 1) for i in range(k)]
    ax.add_collection(PatchCollection(diagonal, fc="none", ec=INK, lw=1.2, clip_on=False))
    numbers = [str(i + 1) for i in range(k)]
    ax.set_xticks(range(k), numbers if numbered else names)
    ax.set_yticks(range(k), [f"{n}  {i + 1}" for i, n in enumerate(names)] if numbered else names)
    ax.set(
        xlabel="Predicted class" + ", by its number" * numbered,
        ylabel=_class_axis("True class", k, whole),
    )
    ax.tick_params(length=0, labelsize=10 if k > 6 else 12)
    ax.spines[:].set_visible(False)
    wrong = counts - np.diag(np.diag(counts))
    line, column = np.unravel_index(wrong.argmax(), wrong.shape)
    errors = whole.sum() - whole.trace()
    alt = f"A confusion matrix with {errors:,} of {whole.sum():,} rows off its diagonal."
    if wrong.any():
        rows = plural(wrong.max(), "row")
        alt += f" Most often, {names[line]} is taken for {names[column]}: {rows}."
    return describe(ax, title or f"Off the diagonal: {errors:,} of {whole.sum():,} rows", alt)


def plot_precision_recall(
    y: ArrayLike, predicted: ArrayLike, *, title: str | None = None, ax: Axes | None = None
) -> Axes:
    """Each class's precision and recall, with 95% Wilson intervals."""
    names, kept, whole = _confusion(y, predicted)
    ax = axes_or_new(ax, height=max(3.6, 1.6 + 0.27 * len(names)), width=8.4)
    right, rows = np.diag(whole)[kept], whole.sum(axis=1)[kept]
    measures = [
        ("Precision", whole.sum(axis=0)[kept], -0.17, BLUE, "o"),
        ("Recall", rows, 0.17, RED, "s"),
    ]
    for name, total, shift, colour, marker in measures:
        lines = np.flatnonzero(total)  # 0 out of 0 is no share, so it gets no mark
        ax.hlines(lines + shift, *wilson_interval(right[lines], total[lines]), colour, lw=1.5)
        ax.plot(right[lines] / total[lines], lines + shift, marker, color=colour, label=name)
    ax.set_yticks(range(len(names)), [f"{n} ({r:,})" for n, r in zip(names, rows, strict=True)])
    ax.set(xlim=(-0.02, 1.02), ylim=(len(names) - 0.5, -1.3))
    ax.set_ylabel(_class_axis("Class (rows)", len(names), whole))
    ax.set_xlabel("Share, with its 95% interval")
    as_percent(ax.xaxis)
    ax.grid(axis="x")
    ax.legend(loc="upper left", ncols=2, borderaxespad=0)
    worst = int(np.argmin(np.where(rows > 0, right / np.maximum(rows, 1), np.inf)))
    alt = (
        f"Precision and recall of each class, with intervals. Recall is lowest for {names[worst]}: "
        f"{right[worst]:,} of {rows[worst]:,} rows."
    )
    return describe(ax, title or "Precision and recall, class by class", alt)


def as_percent(axis: Any) -> None:
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axis.set_major_formatter(lambda share, _: f"{100 * share:.4g}%")


def scatter_offsets(values: NDArray[Any]) -> NDArray[Any]:
    """Shifts across a line of dots, so that neighbours in value do not hide each other."""
    rank = np.argsort(np.argsort(values, kind="stable"))
    return 0.5 * ((0.618 * rank + 0.5) % 1 - 0.5)  # steps of the golden ratio spread evenly


def _errors(table: Any, column: str) -> pd.Series:
    if not isinstance(table, pd.DataFrame) or not {column, "train_rows"} <= set(table):
        raise ValueError("Give a whole table as cross_validate or learning_curve returns it.")
    return table[column]


def _confusion(y: ArrayLike, predicted: ArrayLike) -> tuple[list[str], NDArray[np.int_], Any]:
    """The names and places of the commonest classes, and the whole confusion matrix."""
    table = confusion_matrix(y, predicted)
    whole = table.to_numpy()
    kept = np.sort(np.argsort(-whole.sum(axis=1), kind="stable")[:MOST_CLASSES])
    return [plain(name) for name in table.index[kept]], kept, whole


def _class_axis(label: str, shown: int, whole: NDArray[np.int_]) -> str:
    return label if shown == len(whole) else f"{label}: the {shown} commonest of {len(whole):,}"
