"""Lesson 5's reliability table, in two steps."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from course_lib.practice.exercises import FunctionExercise, Mistake

Array = np.ndarray
Line = tuple[int, float, float]


def my_bin(y: Array, q: Array, inside: Array) -> Line:
    return inside.sum(), q[inside].mean(), y[inside].mean()


def my_reliability_table(y: Array, q: Array, edges: Array) -> list[Line]:
    bins = np.digitize(q, edges)
    lines = []
    for number in np.unique(bins):
        lines.append(my_bin(y, q, bins == number))
    return lines


def random_forecasts(rng: np.random.Generator) -> tuple[Array, Array]:
    """Labels, and forecasts that never lie on a multiple of 0.05, so never on a bin's edge."""
    n = rng.integers(2, 9)
    return rng.integers(0, 2, n), (5 * rng.integers(0, 20, n) + rng.integers(1, 5, n)) / 100


def _random_bin(rng: np.random.Generator) -> tuple[Array, Array, Array]:
    y, q = random_forecasts(rng)
    return y, q, q >= rng.choice(q)


def _random_table(rng: np.random.Generator) -> tuple[Array, Array, Array]:
    edges = np.sort(rng.choice(np.arange(1, 10), rng.integers(1, 4), replace=False)) / 10
    return *random_forecasts(rng), edges


def _table_over(numbers: Callable[[Array, Array], Any], test: Any = np.equal) -> Any:
    """A table whose loop runs over `numbers(bins, edges)`, and picks rows by `test`."""

    def table(y: Array, q: Array, edges: Array) -> list[Line]:
        bins = np.digitize(q, edges)
        masks = [test(bins, number) for number in numbers(bins, edges)]
        return [my_bin(y, q, inside) for inside in masks if inside.any()]

    return table


def _table_between(below: Any) -> Any:
    """A table that makes the same comparison at both ends of a bin."""

    def table(y: Array, q: Array, edges: Array) -> list[Line]:
        masks = [below(a, q) & below(q, b) for a, b in pairwise([-np.inf, *edges, np.inf])]
        return [my_bin(y, q, inside) for inside in masks if inside.any()]

    return table


def _has_an_empty_bin(result: Any, *_: Array) -> bool:
    """A count of 0 beside a real mean is a wrong count, and not an empty bin."""
    return isinstance(result, list) and any(line[0] == 0 and not line[1] > 0 for line in result)


_Y, _Q = np.array([0, 1, 0, 1, 1]), np.array([0.12, 0.88, 0.32, 0.22, 0.72])

ONE_BIN = FunctionExercise(
    name="one_bin",
    title="One bin",
    solution=my_bin,
    cases=[(_Y[:3], _Q[:3], _Q[:3] < 0.5), (_Y, _Q, _Q < 0.5), (_Y, _Q, _Q > 0.5)]
    + [(np.array([0, 1]), np.array([0.0, 0.4]), np.array([True, True]))],  # 0 is a forecast too
    random_case=_random_bin,
    hints=[
        "`q[inside]` holds the forecasts of the bin's rows, and `y[inside]` their labels.",
        "`inside.sum()` counts the True values. The mean of 0s and 1s is the share of 1s.",
    ],
    explanation="Keep the bin's rows. Count them, and average their forecasts and their labels.",
    mistakes=[
        Mistake(
            "all_rows_counted",
            "You count all the rows. Count only the True values, with `inside.sum()`.",
            like=lambda y, q, inside: (len(y), *my_bin(y, q, inside)[1:]),
        ),
        Mistake(
            "means_of_all_rows",
            "Your means are over all the rows. Keep the bin's rows first: `q[inside]`.",
            like=lambda y, q, inside: (inside.sum(), q.mean(), y.mean()),
        ),
        Mistake(
            "share_of_all_rows",
            "Your observed share is that of all the rows. Use `y[inside]`.",
            like=lambda y, q, inside: (*my_bin(y, q, inside)[:2], y.mean()),
        ),
        Mistake(
            "share_divided_by_all_rows",
            "You divide the bin's positives by the number of all rows. Divide by the bin's rows.",
            like=lambda y, q, inside: (*my_bin(y, q, inside)[:2], y[inside].sum() / len(y)),
        ),
        Mistake(
            "means_swapped",
            "The numbers are right. Return the mean forecast before the observed share.",
            like=lambda y, q, inside: my_bin(q, y, inside),
        ),
        Mistake(
            "positives_counted",
            "Your last number counts the positive rows. Return their share of the bin.",
            like=lambda y, q, inside: (*my_bin(y, q, inside)[:2], y[inside].sum()),
        ),
    ],
)

RELIABILITY_TABLE = FunctionExercise(
    name="reliability_table",
    title="The reliability table",
    solution=my_reliability_table,
    cases=[
        (_Y[:2], _Q[:2], np.array([0.5])),
        (_Y, _Q, np.array([0.5])),
        (_Y, _Q, np.array([0.4, 0.6])),
        (_Y[:2], np.array([0.0, 1.0]), np.array([0.5])),
        # A forecast on an edge may go to either side. Alone, it gives the same table on both.
        (_Y[:1], np.array([0.5]), np.array([0.3, 0.5, 0.7])),
    ],
    random_case=_random_table,
    hints=[
        "`bins = np.digitize(q, edges)` gives each row's bin. Loop over `np.unique(bins)`.",
        "In the loop, add `my_bin(y, q, bins == number)` to a list. Return the list at the end.",
    ],
    explanation="`np.unique` lists only the bins that have rows, from the lowest to the highest.",
    mistakes=[
        Mistake(
            "line_for_each_row",
            "You make a line for every row, so a bin appears several times. Meet each bin once: "
            "`np.unique(bins)` lists them.",
            like=_table_over(lambda bins, _: bins),
        ),
        Mistake(
            "last_bin_missing",
            "The last bin is missing. There is one more bin than there are edges.",
            like=_table_over(lambda _, edges: range(len(edges))),
        ),
        Mistake(
            "first_bin_missing",
            "The first bin is missing. Forecasts below the first edge are in bin 0.",
            like=_table_over(lambda _, edges: range(1, len(edges) + 1)),
        ),
        Mistake(
            "outer_bins_missing",
            "You make only the bins between two edges. There is also one below the first edge, "
            "and one above the last.",
            like=_table_over(lambda _, edges: range(1, len(edges))),
        ),
        Mistake(
            "earlier_bins_included",
            "Each of your bins also holds the rows of the bins before it. Use `bins == number`.",
            like=_table_over(lambda bins, _: np.unique(bins), np.less_equal),
        ),
        Mistake(
            "number_for_inside",
            "You give `my_bin` the number of the bin. It needs True or False for each row: "
            "`bins == number`.",
            like=lambda y, q, edges: [my_bin(y, q, n) for n in np.unique(np.digitize(q, edges))],
        ),
        Mistake(
            "edge_in_no_bin",
            "A forecast that equals an edge is in none of your bins. It must be in exactly one.",
            like=_table_between(np.less),
        ),
        Mistake(
            "edge_in_two_bins",
            "A forecast that equals an edge is in two of your bins. It must be in exactly one.",
            like=_table_between(np.less_equal),
        ),
        Mistake(
            "empty_bin_kept",
            "Your table has a line with 0 rows. An empty bin has no mean, so leave it out.",
            when=_has_an_empty_bin,
        ),
    ],
)
