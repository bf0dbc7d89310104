"""The likely mistakes in the functions of lesson 10."""

from functools import reduce
from typing import Any

import numpy as np

from course_lib.practice.exercises import Function, Mistake


def _each(trees: Any, X: Any) -> np.ndarray:
    return np.array([tree.predict(X) for tree in trees])


def _left_out(samples: np.ndarray) -> np.ndarray:
    return np.array([~np.isin(range(len(sample)), sample) for sample in samples])


def _mean_where(predictions: np.ndarray, used: np.ndarray) -> np.ndarray:
    return (predictions * used).sum(axis=0) / used.sum(axis=0)


def _from_errors(combine: Function) -> Function:
    """An importance made by `combine(differences before the shuffle, differences after it)`."""

    def importance(predict: Function, X: Any, y: Any, name: str, order: Any) -> Any:
        shuffled = X.assign(**{name: X[name].to_numpy()[order]})
        return combine(predict(X) - y, predict(shuffled) - y)

    return importance


def _mse(differences: Any) -> float:
    return np.mean(differences**2)


def _one_tree(predictions: np.ndarray, samples: np.ndarray, which: int) -> list[float]:
    return [said[out][which] for said, out in zip(predictions.T, _left_out(samples).T, strict=True)]


BAG = [
    Mistake(
        "columns_of_samples",
        "You take the columns of `samples`. Each row of `samples` is one tree's sample.",
        like=lambda grow, X, y, samples: [grow(X.iloc[s], y.iloc[s]) for s in samples.T],
    ),
    Mistake(
        "all_rows",
        "Every tree gets all the rows, so all the trees are the same. Give each its own sample.",
        like=lambda grow, X, y, samples: [grow(X, y) for _ in samples],
    ),
    Mistake(
        "labels_not_drawn",
        "You pick the rows of `X` but not of `y`, so the rows get the wrong targets. Pick both.",
        like=lambda grow, X, y, samples: [grow(X.iloc[s], y) for s in samples],
    ),
    Mistake(
        "rows_not_drawn",
        "You pick the rows of `y` but not of `X`, so the rows get the wrong targets. Pick both.",
        like=lambda grow, X, y, samples: [grow(X, y.iloc[s]) for s in samples],
    ),
    Mistake(
        "repeats_removed",
        "You remove the repeats. A row that was drawn twice must appear twice.",
        like=lambda grow, X, y, samples: [
            grow(X.iloc[s], y.iloc[s]) for s in map(np.unique, samples)
        ],
    ),
    Mistake(
        "last_tree_only",
        "You return only the last tree. Return a list with one tree for each sample.",
        like=lambda grow, X, y, samples: grow(X.iloc[samples[-1]], y.iloc[samples[-1]]),
        many_causes=True,
    ),
    Mistake(
        "append_after_loop",
        "Your list has only the last tree. It needs one tree for each sample.",
        like=lambda grow, X, y, samples: [grow(X.iloc[samples[-1]], y.iloc[samples[-1]])],
        many_causes=True,
    ),
    Mistake(
        "return_in_loop",
        "Your list has only the first tree. It needs one tree for each sample.",
        like=lambda grow, X, y, samples: [grow(X.iloc[samples[0]], y.iloc[samples[0]])],
        many_causes=True,
    ),
    Mistake(
        "labels_for_positions",
        "A sample holds positions of rows. Square brackets and `.loc` look for names. "
        "Use `.iloc`, on both `X` and `y`.",
        when=lambda got, *_: isinstance(got, KeyError) and "None of" in str(got),
    ),
    Mistake(
        "own_trees",
        "You make the trees yourself. Call `grow`, so that we can bag any kind of tree later.",
        when=lambda got, *_: isinstance(got, list) and hasattr(got[0], "fit"),
    ),
]

AVERAGE = [
    Mistake(
        "running_halves",
        "You average the result so far with each new tree, so the last tree counts "
        "for half. Add up all the trees, and divide once.",
        like=lambda trees, X: reduce(lambda a, b: (a + b) / 2, [tree.predict(X) for tree in trees]),
    ),
    Mistake(
        "not_divided",
        "That is the sum of the predictions. Divide it by the number of trees.",
        like=lambda trees, X: _each(trees, X).sum(axis=0),
    ),
    Mistake(
        "no_axis",
        "You return one number for the whole table. Return one mean for each row of `X`, taken "
        "over the trees.",
        like=lambda trees, X: _each(trees, X).mean(),
        many_causes=True,
    ),
    Mistake(
        "wrong_axis",
        "You return one mean for each tree. Return one mean for each row of `X`, taken over the "
        "trees.",
        like=lambda trees, X: _each(trees, X).mean(axis=1),
        many_causes=True,
    ),
    Mistake(
        "divided_by_rows",
        "You divide by the number of rows. Divide by the number of trees.",
        like=lambda trees, X: _each(trees, X).sum(axis=0) / len(X),
    ),
    Mistake(
        "median",
        "That is the median of the predictions. Take their mean.",
        like=lambda trees, X: np.median(_each(trees, X), axis=0),
    ),
    Mistake(
        "last_tree_only",
        "Only the last tree counts. Keep the predictions of every tree.",
        like=lambda trees, X: trees[-1].predict(X),
        many_causes=True,
    ),
    Mistake(
        "not_averaged",
        "You return the predictions of every tree. Take their mean, with `axis=0`.",
        like=_each,
    ),
    Mistake(
        "divided_in_every_round",
        "You divide the total inside the loop, so the earlier trees are divided several times. "
        "Divide once, after the loop.",
        like=lambda trees, X: reduce(lambda a, b: (a + b) / len(trees), _each(trees, X), 0),
    ),
    Mistake(
        "reshaped",
        "Your joined predictions run tree after tree, but your `reshape` reads them as row after "
        "row. So each mean mixes different rows. Give the array one line for each tree.",
        like=lambda trees, X: _each(trees, X).reshape(len(X), -1).mean(axis=1),
    ),
]

LEFT_OUT = [
    Mistake(
        "drawn",
        "You mark the rows that were drawn. `~` exchanges True and False in an array.",
        like=lambda sample, n: np.isin(range(n), sample),
    ),
    Mistake(
        "positions",
        "Those are the right rows. But return True or False for every row, not positions.",
        like=lambda sample, n: np.setdiff1d(range(n), sample),
    ),
    Mistake(
        "arguments_exchanged",
        "Your result is never True. It needs one answer for each of the `n_rows` positions: True "
        "if that position is not in the sample.",
        like=lambda sample, n: ~np.isin(sample, range(n)),
        many_causes=True,
    ),
    Mistake(
        "count_for_positions",
        "You return one answer for the whole table. Ask about every position: `np.arange(n_rows)`.",
        like=lambda sample, n: n not in sample,
    ),
    Mistake(
        "counted_from_one",
        "You count the rows from 1. Their positions start at 0.",
        like=lambda sample, n: ~np.isin(range(1, n + 1), sample),
    ),
    Mistake(
        "place_by_place",
        "You compare row 0 only with the first draw, row 1 with the second, and so on. "
        "A row may be anywhere in the sample: use `np.isin`.",
        like=lambda sample, n: np.arange(n) != sample,
    ),
]

OUT_OF_BAG = [
    Mistake(
        "all_trees",
        "You average all the trees. For each row, use only the trees that left it out.",
        like=lambda predictions, samples: predictions.mean(axis=0),
    ),
    Mistake(
        "in_the_bag",
        "You use the trees that drew the row. Use the others, which have never seen it.",
        like=lambda predictions, samples: _mean_where(predictions, ~_left_out(samples)),
    ),
    Mistake(
        "first_tree_only",
        "Each row gets only the first tree that left it out. Take the mean of all the trees that "
        "left it out.",
        like=lambda predictions, samples: _one_tree(predictions, samples, 0),
        many_causes=True,
    ),
    Mistake(
        "last_tree_only",
        "Each row gets only the last tree that left it out. Take the mean of all the trees that "
        "left it out.",
        like=lambda predictions, samples: _one_tree(predictions, samples, -1),
        many_causes=True,
    ),
    Mistake(
        "divided_by_all_trees",
        "You add the right predictions, but divide by the number of all trees. "
        "Divide by the number of trees that left this row out.",
        like=lambda predictions, samples: (predictions * _left_out(samples)).mean(axis=0),
    ),
    Mistake(
        "not_divided",
        "Your results are the sums of the right predictions. Each sum must be divided by the "
        "number of trees in it.",
        like=lambda predictions, samples: (predictions * _left_out(samples)).sum(axis=0),
        many_causes=True,
    ),
    Mistake(
        "one_count_for_all",
        "You divide every row by the same count. Each row needs its own: the number of trees that "
        "left it out.",
        like=lambda p, samples: (p * _left_out(samples)).sum(axis=0) / _left_out(samples).sum(),
        many_causes=True,
    ),
    Mistake(
        "wrong_axis",
        "You return one mean for each tree. Return one mean for each row, taken over the trees "
        "that left it out.",
        like=lambda predictions, samples: _mean_where(predictions.T, _left_out(samples).T),
        many_causes=True,
    ),
    Mistake(
        "shapes_differ",
        "Two of your arrays have different shapes. `predictions` has `len(predictions)` trees and "
        "`predictions.shape[1]` rows. Your True and False values need the same shape.",
        when=lambda got, *_: isinstance(got, ValueError) and "broadcast together" in str(got),
    ),
]

IMPORTANCE = [
    Mistake(
        "nothing_changes",
        "Your result is always 0, so both errors come from the same values. One needs `X` as it "
        "was, and the other a copy with the column shuffled.",
        like=lambda *_: 0.0,
    ),
    Mistake(
        "before_minus_after",
        "The sign is wrong. Take the error after the shuffle minus the error before it.",
        like=_from_errors(lambda before, after: _mse(before) - _mse(after)),
    ),
    Mistake(
        "after_only",
        "That is the error after the shuffle. Subtract the error before it.",
        like=_from_errors(lambda before, after: _mse(after)),
    ),
    Mistake(
        "summed",
        "You add up the squared errors. Take their mean.",
        like=_from_errors(lambda before, after: len(before) * (_mse(after) - _mse(before))),
    ),
    Mistake(
        "absolute_error",
        "You use the absolute error. Use `mean_squared_error`.",
        like=_from_errors(lambda before, after: np.mean(abs(after) - abs(before))),
    ),
    Mistake(
        "ratio",
        "You divide one error by the other. Subtract: after the shuffle minus before it.",
        like=_from_errors(lambda before, after: _mse(after) / _mse(before)),
    ),
    Mistake(
        "positions_stored",
        "You store the positions themselves in the column. Use them to pick its values: "
        "`X[name].to_numpy()[order]`.",
        like=lambda predict, X, y, name, order: (
            _mse(predict(X.assign(**{name: order})) - y) - _mse(predict(X) - y)
        ),
    ),
    Mistake(
        "labels_for_positions",
        "`order` holds positions, but square brackets on a Series or a DataFrame look for names. "
        "Take the values first: `X[name].to_numpy()[order]`.",
        when=lambda got, *_: isinstance(got, KeyError) and "None of" in str(got),
    ),
    Mistake(
        "all_columns",
        "You shuffle whole rows, so every column moves. Shuffle only the column `name`.",
        like=lambda predict, X, y, name, order: (
            _mse(predict(X.iloc[order]) - y) - _mse(predict(X) - y)
        ),
    ),
]
