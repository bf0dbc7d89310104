"""Each pitfall is named where it is the fault, and never where it is harmless."""

from functools import reduce
from itertools import product

import numpy as np
import pandas as pd
import pytest

from course_lib.practice import FunctionExercise
from course_lib.practice.repair.pitfalls import PITFALLS


def named(solution, answer, *case):
    exercise = FunctionExercise(
        name="a", title="A", hints=[], explanation="", solution=solution, cases=[case]
    )
    return exercise.check(answer)


def adds_once(a):
    counts = np.zeros(4)
    counts[a] += 1
    return counts


def loops_twice(a):
    doubled = map(float, 2 * a)
    return sum(doubled) + sum(doubled)


def calls_after_the_loop(a):
    jobs = [lambda: item for item in a]  # noqa: B023
    return [job() for job in jobs]


def add_square(total, item):
    return total + item**2


def quotes_a_variable(table, name):
    return table["name"].sum()


A, TEXT = np.array([3, 0, 1, 1]), pd.Series(["b", "a", "b"])
TABLE, FLAGS = pd.DataFrame({"x": [1, 2, 3], "z": [4, 5, 6]}), np.array([True, False, True])
# name: (right, wrong, *arguments). Each lambda has its own line, so that its source can be found.
EXAMPLES = {
    "~ on numbers": (
        lambda a: a == 0,
        lambda a: ~a,
        A,
    ),
    "is for ==": (
        np.sum,
        lambda flags: len([flag for flag in flags if flag is True]),
        FLAGS,
    ),
    "and-or for if": (
        lambda a: a[1],
        lambda a: (a[0] > 0 and a[1]) or a[2],
        A,
    ),
    "None for NaN": (
        lambda a: 1,
        lambda a: len([item for item in a if item is not None]),
        pd.Series([1, None]),
    ),
    "isnan on text": (pd.isna, lambda a: np.isnan(a), TEXT),
    "in on a Series": (
        lambda a: True,
        lambda a: "a" in a,
        TEXT,
    ),
    "count of an absent value": (
        lambda a: 0,
        lambda a: pd.crosstab(a, a).loc["a", "c"],
        TEXT,
    ),
    "order of value_counts": (
        lambda a: [1, 2],
        lambda a: list(a.value_counts()),
        TEXT,
    ),
    "set for list": (
        np.sum,
        lambda a: sum(set(a)),
        A,
    ),
    "size of a table": (len, lambda table: table.size, TABLE),
    "name in assign": (
        lambda table, name: table.assign(x=0),
        lambda table, name: table.assign(name=0),
        TABLE,
        "x",
    ),
    "variance of a sample": (np.var, lambda a: pd.Series(a).var(), A),
    "variance for mean square": (
        lambda a: a @ a / 4,
        lambda a: np.var(a),
        A,
    ),
    "norm for sum of squares": (
        lambda a: a @ a,
        lambda a: np.linalg.norm(a),
        A,
    ),
    "@ on True and False": (np.sum, lambda flags: flags @ flags, FLAGS),
    "+= at a repeated position": (np.bincount, adds_once, A),
    "side of searchsorted": (
        lambda a: np.digitize(a, [1, 2]),
        lambda a: np.searchsorted([1, 2], a),
        A,
    ),
    "reduce without a start": (
        lambda a: a @ a,
        lambda a: reduce(add_square, a),
        A,
    ),
    "product for zip": (
        lambda a: a @ a,
        lambda a: sum(x * y for x, y in product(a, a)),
        A,
    ),
    "pop from the end": (
        lambda a: a[0],
        lambda a: list(a).pop(),
        A,
    ),
    "iterator used twice": (lambda a: 4 * a.sum(), loops_twice, A),
    "function made in a loop": (list, calls_after_the_loop, A),
    "variable in quotes": (lambda table, name: 6, quotes_a_variable, TABLE, "x"),
}


@pytest.mark.parametrize("name", sorted({*EXAMPLES, *(pitfall.name for pitfall in PITFALLS)}))
def test_it_is_named(name):
    assert named(*EXAMPLES[name]).mistake == name


def test_the_same_code_is_not_blamed_for_another_fault():
    def harmless(a):
        return np.var(a) * a.size + list(a).pop() + 100

    assert named(np.sum, harmless, A).mistake is None
