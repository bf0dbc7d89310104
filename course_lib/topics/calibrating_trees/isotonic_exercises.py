"""Lesson 7's isotonic regression, in three steps: group, pool, forecast."""

from collections.abc import Callable
from itertools import pairwise
from typing import Any

import numpy as np

from course_lib.practice.exercises import FunctionExercise, Mistake

Array = np.ndarray
Groups = list[tuple[int, int]]


def my_groups(scores: Array, y: Array) -> Groups:
    groups = []
    for value in np.unique(scores):
        labels = y[scores == value]
        groups.append((labels.sum(), len(labels)))
    return groups


def my_pool(groups: Groups) -> Groups:
    blocks: Groups = []
    for m, n in groups:  # m positives among n rows
        while blocks and blocks[-1][0] / blocks[-1][1] > m / n:
            left_m, left_n = blocks.pop()
            m, n = m + left_m, n + left_n
        blocks.append((m, n))
    return blocks


def my_isotonic(scores: Array, y: Array) -> list[float]:
    forecasts = []
    for m, n in my_pool(my_groups(scores, y)):
        forecasts += [m / n] * n
    return forecasts


def _pools_once(groups: Groups) -> Groups:
    blocks = []  # type: ignore[var-annotated]
    for m, n in groups:
        if blocks and blocks[-1][0] / blocks[-1][1] > m / n:
            left_m, left_n = blocks.pop()
            m, n = m + left_m, n + left_n
        blocks.append((m, n))
    return blocks


def _old_starter(groups: Groups) -> Groups:
    blocks = []  # type: ignore[var-annotated]
    for positives, rows in groups:
        if blocks and blocks[-1][0] / blocks[-1][1] > positives / rows:
            left_positives, left_rows = blocks.pop()
            positives, rows = positives + left_positives, rows + left_rows
        blocks.append((positives, rows))
    return blocks


def _pool_with(violates: Callable[..., bool], most_merges: int = 100) -> Callable[[Groups], Groups]:
    def pool(groups: Groups) -> Groups:
        blocks: Groups = []
        for block in groups:
            for _ in range(most_merges):
                if blocks and violates(*blocks[-1], *block):
                    positives, rows = blocks.pop()
                    block = (positives + block[0], rows + block[1])
            blocks.append(block)
        return blocks

    return pool


def _steps_down(left_positives: int, left_rows: int, positives: int, rows: int) -> bool:
    return left_positives / left_rows > positives / rows


def _by_row(blocks: Groups) -> list[float]:
    return [m / n for m, n in blocks for _ in range(n)]


def _same_staircase(result: Groups, groups: Groups) -> bool:
    """Pooling level neighbours as well changes the blocks, but no row's forecast."""
    got, wanted = _by_row(result), _by_row(my_pool(groups))
    return len(got) == len(wanted) and np.allclose(got, wanted)


def _stopped_early(result: Any, groups: Groups) -> bool:
    """Every merge that was made is right, but a step down is left."""
    falls = any(_steps_down(*left, *right) for left, right in pairwise(result))
    return falls and len(result) < len(groups) and _same_staircase(my_pool(result), groups)


def _groups_over(values: Callable[[Array], Any]) -> Callable[[Array, Array], Groups]:
    """`my_groups` with a loop over `values(scores)`."""
    return lambda scores, y: [(y[scores == s].sum(), np.sum(scores == s)) for s in values(scores)]


def _random_rows(rng: np.random.Generator) -> tuple[Array, Array]:
    n = rng.integers(2, 10)
    return rng.integers(0, 6, n) / 5, rng.integers(0, 2, n)


def _random_groups(rng: np.random.Generator) -> tuple[Groups]:
    sizes = rng.integers(1, 6, rng.integers(1, 8)).tolist()
    return ([(int(rng.integers(0, n + 1)), n) for n in sizes],)


_ROWS = [
    (np.array([0.2, 0.8]), np.array([0, 1])),
    (np.array([0.8, 0.2, 0.8]), np.array([1, 0, 0])),
    (np.array([0.4, 0.2, 0.8, 0.6]), np.array([1, 0, 1, 0])),
    (np.array([0.6, 0.2, 0.6, 0.2, 0.6, 1.0]), np.array([0, 1, 1, 1, 0, 1])),
    (np.array([0.3, 0.6]), np.array([0, 0])),
    (np.array([0.3, 0.6]), np.array([1, 1])),
    (np.array([0.50001, 0.50002]), np.array([0, 1])),  # close, but not equal
]

GROUPS = FunctionExercise(
    name="score_groups",
    title="Group the rows by score",
    solution=my_groups,
    cases=_ROWS,
    random_case=_random_rows,
    hints=[
        "Loop over `np.unique(scores)`. The labels of one group are `y[scores == value]`.",
        "The sum of those labels counts the positives, and their `len` counts the rows.",
    ],
    explanation="`np.unique` sorts the scores and lists each once, so the groups are in order.",
    mistakes=[
        Mistake(
            "pairs_sorted",
            "You sort the pairs by their counts. Sort the scores instead, with "
            "`np.unique(scores)`.",
            like=lambda scores, y: sorted(my_groups(scores, y)),
        ),
        Mistake(
            "not_sorted",
            "The groups are right, but not in order of score. `np.unique` sorts the scores.",
            like=_groups_over(dict.fromkeys),
        ),
        Mistake(
            "pair_swapped",
            "Each pair is the wrong way round. Give the positives first, then the rows.",
            like=lambda scores, y: [(n, m) for m, n in my_groups(scores, y)],
        ),
        Mistake(
            "share_for_count",
            "Your first number is the share of positives. Pooling needs their count: use `sum`.",
            like=lambda scores, y: [(m / n, n) for m, n in my_groups(scores, y)],
        ),
        Mistake(
            "negatives_for_rows",
            "Your second number counts the negative rows. Count all the rows of the group.",
            like=lambda scores, y: [(m, n - m) for m, n in my_groups(scores, y)],
        ),
        Mistake(
            "all_rows_counted",
            "Your second number counts the rows of the whole table. Count only the group's.",
            like=lambda scores, y: [(m, len(y)) for m, _ in my_groups(scores, y)],
        ),
        *(
            Mistake(
                "group_repeated",
                "A group appears once for each of its rows. Meet each score once: "
                "`np.unique(scores)` lists them.",
                like=_groups_over(values),
            )
            for values in (list, sorted)
        ),
        Mistake(
            "no_positives_lost",
            "A score that has no positive row is missing from your result. It needs a group too, "
            "with 0 positives.",
            like=lambda scores, y: [(m, n) for m, n in my_groups(scores, y) if m],
        ),
        Mistake(
            "last_without_positives_lost",
            "The highest scores are missing from your result when they have no positive row. "
            "`np.bincount` stops at the largest number that it gets, unless you give `minlength`.",
            like=lambda s, y: my_groups(s, y)[: len(np.unique(s[s <= s[y == 1].max(initial=-9)]))],
        ),
    ],
)

POOL = FunctionExercise(
    name="falling_staircase",
    title="The staircase that still falls",
    solution=my_pool,
    starter=_pools_once,
    old_starters=[_old_starter],
    accepts=_same_staircase,
    cases=[
        ([(1, 1), (0, 1)],),
        ([(1, 1), (1, 1), (0, 1)],),
        ([(2, 10), (1, 2), (3, 4)],),
        ([(0, 2), (3, 5), (2, 3), (1, 1), (0, 6), (4, 5)],),
        ([(51, 100), (50, 100)],),
        ([*[(1, 1)] * 7, (0, 9)],),
    ],
    random_case=_random_groups,
    hints=[
        "Follow `[(1, 1), (1, 1), (0, 1)]` by hand. What is to the left of the pooled block?",
        "One merge can create a new step down. How many merges does the code allow per group?",
    ],
    explanation="`if` must be `while`. Pooling lowers a block's share, so it may now lie "
    "below the block before it. That can happen again and again.",
    mistakes=[
        Mistake(
            "looks_back_twice",
            "A second check is not enough: one low group may need any number of merges. "
            "Use a loop.",
            like=_pool_with(_steps_down, most_merges=2),
        ),
        Mistake(
            "comparison_changed",
            "The comparison was not the fault. With `>=` there is still at most one merge for "
            "each group, and a group may need several.",
            like=_pool_with(lambda a, m, b, n: a / m >= b / n, most_merges=1),
        ),
        Mistake(
            "pools_rises",
            "You now pool where the staircase rises. Pool only where it steps down.",
            like=_pool_with(lambda a, m, b, n: a / m < b / n),
        ),
        Mistake(
            "pools_one_rise",
            "You turned the comparison round, so you pool where the staircase rises. It was "
            "right before: look at how often it is made.",
            like=_pool_with(lambda a, m, b, n: a / m < b / n, most_merges=1),
        ),
        Mistake(
            "compares_counts",
            "You compare numbers of positives. 2 of 10 is less than 1 of 2: compare shares.",
            like=_pool_with(lambda a, _m, b, _n: a > b),
        ),
        Mistake(
            "sorted",
            "You sort the groups by their shares. They must stay in order of score: where the "
            "share steps down, merge the two neighbours.",
            like=lambda groups: sorted(groups, key=lambda group: group[0] / group[1]),
        ),
        Mistake(
            "stopped_early",
            "Your result still steps down. Go on merging for as long as the block on the left "
            "has a higher share.",
            when=_stopped_early,
        ),
    ],
)

ISOTONIC = FunctionExercise(
    name="isotonic",
    title="Isotonic regression",
    solution=my_isotonic,
    cases=_ROWS,
    random_case=_random_rows,
    hints=[
        "`my_pool(my_groups(scores, y))` gives the blocks. Loop over them with `for m, n in`.",
        "Start with an empty list. For each block, add `[m / n] * n` to it with `+=`.",
    ],
    explanation="Group, pool, and give every row the share of positives in its block.",
    mistakes=[
        Mistake(
            "groups_only",
            "These are the shares of the groups. Pool the groups with `my_pool`, and then"
            " repeat each block's share for each of its rows.",
            like=lambda scores, y: [m / n for m, n in my_groups(scores, y)],
        ),
        Mistake(
            "not_pooled",
            "These are the shares of the groups. Use the blocks that `my_pool` makes from them.",
            like=lambda scores, y: _by_row(my_groups(scores, y)),
        ),
        Mistake(
            "one_for_each_block",
            "You give one forecast for each block. Repeat it for each of the block's rows.",
            like=lambda scores, y: [m / n for m, n in my_pool(my_groups(scores, y))],
        ),
        Mistake(
            "share_multiplied",
            "You give the positives of each block. Give the block's share, once for each of its "
            "rows, as `[m / n] * n` does.",
            like=lambda scores, y: [m for m, _ in my_pool(my_groups(scores, y))],
            many_causes=True,
        ),
        Mistake(
            "lists_nested",
            "You made a list of lists. `append` adds a list as one item; `+=` adds its items.",
            like=lambda scores, y: [[m / n] * n for m, n in my_pool(my_groups(scores, y))],
        ),
        Mistake(
            "repeated_by_positives",
            "You repeat each forecast once for each positive row. Repeat it for every row.",
            like=lambda scores, y: [
                m / n for m, n in my_pool(my_groups(scores, y)) for _ in range(m)
            ],
        ),
    ],
)
