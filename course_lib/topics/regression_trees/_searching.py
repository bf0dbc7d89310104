"""The exercises that lead to the best threshold (lesson 9)."""

from typing import Any

import numpy as np

from course_lib.practice.exercises import Function, FunctionExercise, Mistake
from course_lib.topics.regression_trees.tables import Floats


def my_squared_error(y: Floats) -> float:
    residuals = y - y.mean()
    return np.sum(residuals**2)


def my_split_error(x: Floats, y: Floats, threshold: float) -> float:
    left = x <= threshold
    return my_squared_error(y[left]) + my_squared_error(y[~left])


def my_best_threshold(x: Floats, y: Floats) -> float:
    values = np.unique(x)
    midpoints = (values[:-1] + values[1:]) / 2
    errors = [my_split_error(x, y, c) for c in midpoints]
    return midpoints[np.argmin(errors)]


def rows(x: Any, y: Any) -> tuple[Floats, Floats]:
    return np.array(x, dtype=float), np.array(y, dtype=float)


def midpoints_of(values: Floats) -> Floats:
    return (values[:-1] + values[1:]) / 2


def has_clear_best(x: Floats, y: Floats) -> bool:
    """Whether one threshold wins, so that rounding never decides an exercise."""
    errors = np.sort(_errors(x, y))
    return len(errors) == 1 or (len(errors) > 1 and errors[1] - errors[0] > 1e-6)


def _errors(x: Floats, y: Floats) -> list[float]:
    return [my_split_error(x, y, c) for c in midpoints_of(np.unique(x))]


def _random_rows(rng: np.random.Generator) -> tuple[Floats, Floats]:
    while True:
        n = rng.integers(3, 9)
        x, y = rows(rng.integers(-3, 9, n), rng.integers(-10, 60, n) / 2)
        if has_clear_best(x, y):
            return x, y


def _random_split(rng: np.random.Generator) -> tuple[Floats, Floats, float]:
    x, y = _random_rows(rng)
    return x, y, float(rng.choice(np.unique(x)[:-1]) + rng.choice([0, 0.5]))


def _split_like(combine: Function) -> Function:
    """An error made by `combine(left targets, right targets)`."""
    return lambda x, y, threshold: combine(y[x <= threshold], y[x > threshold])


def _search_like(error: Function) -> Function:
    """A search for the midpoint with the lowest `error(x, y, threshold)`."""
    return lambda x, y: min(midpoints_of(np.unique(x)), key=lambda c: error(x, y, c))


def _strictly_below(x: Floats, y: Floats, threshold: float) -> float:
    return _error_of_sides(y, x < threshold)


def _error_of_sides(y: Floats, left: np.ndarray) -> float:
    """A wrong answer can leave one side empty."""
    return sum(my_squared_error(side) for side in (y[left], y[~left]) if len(side))


def _search_among(candidates: Function) -> Function:
    """A search among the thresholds `candidates(different x, different y)`."""
    return lambda x, y: min(
        candidates(np.unique(x), np.unique(y)), key=lambda c: _error_of_sides(y, x <= c)
    )


def _lowest_of(candidates: Floats, x: Floats, y: Floats) -> float:
    return min(candidates[candidates < x.max()], key=lambda c: my_split_error(x, y, c))


_VARIANCES_ADDED = _split_like(lambda left, right: left.var() + right.var())

SQUARED_ERROR = FunctionExercise(
    name="squared_error",
    title="Write the squared error",
    solution=my_squared_error,
    cases=[(np.array(y, dtype=float),) for y in ([1, 5], [5], [3, 3, 4, 6], [-1, 0, 7])]
    + [(np.array([1, 2]),)],  # whole numbers, whose mean is not whole
    random_case=lambda rng: (rng.integers(-10, 60, rng.integers(1, 7)) / 2,),
    hints=[
        "`y - y.mean()` gives all the residuals at once.",
        "Square the residuals with `** 2`, and then add them up with `np.sum`.",
    ],
    explanation="The leaf predicts the mean. Each row adds the square of its residual.",
    mistakes=[
        Mistake(
            "variance",
            "That is the variance, the mean of the squares. Here we want their sum.",
            like=np.var,
        ),
        Mistake(
            "sample_variance",
            "You divide by the number of rows minus 1. Here we want the sum, with no division.",
            like=lambda y: my_squared_error(y) / np.float64(len(y) - 1),
        ),
        Mistake(
            "not_squared",
            "Your result is always 0, as the plain sum of the residuals is. Each residual must be "
            "squared before you add them up.",
            like=lambda y: 0,
        ),
        Mistake(
            "absolute",
            "You add the sizes of the residuals. Add their squares.",
            like=lambda y: np.abs(y - y.mean()).sum(),
        ),
        Mistake(
            "mean_not_subtracted",
            "You square the targets themselves. Subtract their mean first.",
            like=lambda y: np.sum(y**2),
        ),
        Mistake(
            "only_mean_squared",
            "Only the mean is squared. Use brackets: `(y - y.mean()) ** 2`.",
            like=lambda y: np.sum(y - y.mean() ** 2),
        ),
        Mistake(
            "median",
            "You measure from the median. With squared error, a leaf predicts the mean.",
            like=lambda y: np.sum((y - np.median(y)) ** 2),
        ),
        Mistake(
            "root",
            "You take a square root at the end. Return the sum of the squares itself.",
            like=lambda y: np.sqrt(my_squared_error(y)),
        ),
        Mistake(
            "terms_not_added",
            "You return one square for each row. Add them up with `np.sum`.",
            like=lambda y: (y - y.mean()) ** 2,
        ),
        Mistake(
            "running_mean",
            "You measure each target from the mean of the targets so far. Work out the mean of "
            "all of them first, before the loop.",
            like=lambda y: np.sum((y - y.cumsum() / np.arange(1, len(y) + 1)) ** 2),
        ),
    ],
)

SPLIT_ERROR = FunctionExercise(
    name="split_error",
    title="Score one threshold",
    solution=my_split_error,
    cases=[
        (*rows([1, 2, 3], [1, 5, 9]), 2.5),
        (*rows([1, 2, 3, 4], [3, 5, 4, 9]), 2.5),
        (*rows([3, 1, 2], [9, 1, 4]), 2.0),
    ],
    random_case=_random_split,
    hints=[
        "`left = x <= threshold` is True for the rows that go left.",
        "The targets of the two sides are `y[left]` and `y[~left]`. Add their squared errors.",
    ],
    explanation="`x` decides the side, and `y` gives the error. The two errors are sums over "
    "rows, so a larger side already counts for more, and we only add them.",
    mistakes=[
        Mistake(
            "as if sorted",
            "You cut the rows at a position, as if `x` were sorted. It is not: choose the"
            " rows with `x <= threshold`.",
            like=lambda x, y, threshold: my_split_error(np.sort(x), y, threshold),
        ),
        Mistake(
            "variances_added",
            "You add two variances, so a side with one row counts as much as a side with a "
            "hundred. Add the two sums from `my_squared_error`.",
            like=_VARIANCES_ADDED,
        ),
        Mistake(
            "weighted_twice",
            "You weight each side by its share of the rows. A sum of squares already grows with "
            "the number of rows, so just add the two sums.",
            like=_split_like(
                lambda *sides: np.average(
                    [my_squared_error(side) for side in sides], weights=[len(s) for s in sides]
                )
            ),
        ),
        Mistake(
            "mean_error",
            "That is the error per row. Return the sum, without dividing by the number of rows.",
            like=lambda x, y, c: my_split_error(x, y, c) / len(y),
        ),
        Mistake(
            "sides_averaged",
            "You take the mean of the two sides. Return their sum.",
            like=lambda x, y, c: my_split_error(x, y, c) / 2,
        ),
        Mistake(
            "error_of_x",
            "You measure the error of `x`. Use `x` to choose the rows, and measure their `y`.",
            like=lambda x, y, c: my_split_error(x, x, c),
        ),
        Mistake(
            "y_chooses_the_side",
            "You compare `y` with the threshold. The question is about `x`: `x <= threshold`.",
            like=lambda x, y, c: _error_of_sides(y, y <= c),
        ),
        Mistake(
            "left_only",
            "You count only the left side. Add the error of the other rows.",
            like=_split_like(lambda left, right: my_squared_error(left)),
        ),
        Mistake(
            "gain",
            "That is the error that the split removes. Return the error that is left.",
            like=lambda x, y, c: my_squared_error(y) - my_split_error(x, y, c),
        ),
        Mistake(
            "equal_goes_right",
            "A row whose `x` equals the threshold must go left. Use `<=`.",
            like=_strictly_below,
        ),
    ],
)

BEST_THRESHOLD = FunctionExercise(
    name="best_threshold",
    title="Write the split search",
    solution=my_best_threshold,
    cases=[
        rows([1, 3], [2, 8]),
        rows([1, 2, 4], [1, 2, 9]),
        rows([4, 1, 2], [9, 1, 8]),
        rows([1, 2, 4], [1, 9, 9]),  # an error of 0, with a worse threshold after it
        rows([-1, 1, 4], [1, 8, 9]),  # the best threshold is 0
        rows([1, 1, 2, 5], [0, 9, 4, 7]),
        rows([1, 2, 3, 4, 5, 6], [0, 0, 0, 4, 2, 6]),
        rows([180, 190, 200, 220], [3000, 3100, 4000, 6000]),
    ],
    random_case=_random_rows,
    hints=[
        "Make the midpoints from `np.unique(x)`, as the cell before the exercise does.",
        "Make a list with `my_split_error(x, y, c)` for each midpoint `c`.",
        "`np.argmin(errors)` is the position of the smallest error. Return the midpoint there.",
    ],
    explanation="Only a threshold between two different values changes the split. We score one "
    "in each gap, and return the one that leaves the least error.",
    mistakes=[
        Mistake(
            "largest_error",
            "You chose the largest error. A gain should be large, but an error should be small.",
            like=_search_like(lambda x, y, c: -my_split_error(x, y, c)),
        ),
        Mistake(
            "error_for_threshold",
            "You return the smallest error. Return the threshold that has it.",
            like=lambda x, y: min(_errors(x, y)),
        ),
        Mistake(
            "position_for_threshold",
            "You return the position of the best threshold. Return the midpoint at that position.",
            like=lambda x, y: np.argmin(_errors(x, y)),
        ),
        Mistake(
            "value_for_midpoint",
            "You found the right gap, but you return the value at its left end. "
            "Return the midpoint of the gap.",
            like=lambda x, y: np.unique(x)[np.argmin(_errors(x, y))],
        ),
        Mistake(
            "not_sorted",
            "You take midpoints of rows that are neighbours in the table, but `x` is not sorted. "
            "`np.unique(x)` sorts the values.",
            like=lambda x, y: _lowest_of(midpoints_of(x), x, y),
        ),
        Mistake(
            "repeats_kept",
            "The midpoint of two equal values is not in a gap. `np.unique(x)` removes repeats.",
            like=lambda x, y: _lowest_of(midpoints_of(np.sort(x)), x, y),
        ),
        Mistake(
            "variances_added",
            "You score a threshold by adding two variances, which ignores the sizes of the sides. "
            "Use `my_split_error`.",
            like=_search_like(_VARIANCES_ADDED),
        ),
        Mistake(
            "no_brackets",
            "You divide only one of the two neighbours by 2. Use brackets: `(a + b) / 2`.",
            like=_search_among(lambda xs, ys: xs[:-1] + xs[1:] / 2),
        ),
        Mistake(
            "midpoints_of_y",
            "You take the midpoints of `y`. A threshold lies between two values of `x`.",
            like=_search_among(lambda xs, ys: midpoints_of(ys)),
        ),
        Mistake(
            "last_midpoint",
            "You always return the last midpoint. Return the one with the smallest error.",
            like=lambda x, y: midpoints_of(np.unique(x))[-1],
            many_causes=True,
        ),
        Mistake(
            "not_between_neighbours",
            "Your threshold splits the rows in the best way, but it is not halfway between two "
            "neighbouring values. Take the midpoints of neighbours in `np.unique(x)` only.",
            when=lambda got, x, y: (
                isinstance(got, float)  # a position can fall in the best gap by chance
                and got not in x
                and np.array_equal(x <= got, x <= my_best_threshold(x, y))
            ),
        ),
    ],
)
