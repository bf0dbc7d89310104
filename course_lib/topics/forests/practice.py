"""Practice for lesson 10."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.evaluation import mean_squared_error
from course_lib.practice.exercises import Function, FunctionExercise, Lesson, Mistake, ValueExercise
from course_lib.topics.forests import _cases, _mistakes
from course_lib.topics.forests._cases import Stump, table, twice_a_plus_b
from course_lib.topics.forests._quiz import QUESTIONS


def my_bag(grow: Function, X: pd.DataFrame, y: pd.Series, samples: Any) -> list[Any]:
    return [grow(X.iloc[rows], y.iloc[rows]) for rows in samples]


def my_average(trees: list[Any], X: pd.DataFrame) -> np.ndarray:
    predictions = np.array([tree.predict(X) for tree in trees])
    return predictions.mean(axis=0)


def my_left_out(sample: np.ndarray, n_rows: int) -> np.ndarray:
    return ~np.isin(np.arange(n_rows), sample)


def my_out_of_bag(predictions: np.ndarray, samples: np.ndarray) -> np.ndarray:
    n_rows = predictions.shape[1]
    unseen = np.array([my_left_out(rows, n_rows) for rows in samples])
    return (predictions * unseen).sum(axis=0) / unseen.sum(axis=0)


def my_importance(predict: Function, X: pd.DataFrame, y: pd.Series, name: str, order: Any) -> float:
    shuffled = X.copy()
    shuffled[name] = X[name].to_numpy()[order]
    before = mean_squared_error(y, predict(X))
    after = mean_squared_error(y, predict(shuffled))
    return after - before


_THREE_ROWS = table([10, 20, 30], x=[1, 2, 3])
_TWO_COLUMNS = table([3, 4, 9], a=[1, 2, 3], b=[0, 1, 2])

_EXERCISES = [
    ValueExercise(
        name="variance_by_hand",
        title="Variance by hand",
        answer=5.0,
        hints=[
            "Find the mean of the four predictions first. The truth plays no part.",
            "Square each prediction's distance from that mean, and take the mean of the squares.",
        ],
        explanation="The mean prediction is 4, so the variance is (9 + 1 + 1 + 9) / 4 = 5. The "
        "squared bias is (4 − 6)² = 4. Together they make the mean squared error, 9.",
        mistakes=[
            Mistake(
                "whole_error",
                "That is the whole error. Measure from the mean prediction, not from the truth.",
                value=9,
            ),
            Mistake(
                "squared_bias",
                "That is the mean prediction, and also the squared bias. The variance measures "
                "how far the predictions are from their mean.",
                value=4,
            ),
            Mistake("sum", "That is the sum of the squares. Divide it by 4.", value=20),
            Mistake("n_minus_one", "You divided by 3. Here we take the plain mean.", value=20 / 3),
            Mistake("root", "That is the standard deviation. Do not take the root.", value=5**0.5),
            Mistake("not_squared", "Square each distance before you take the mean.", value=2),
        ],
    ),
    FunctionExercise(
        name="bag",
        title="Grow one tree on each sample",
        solution=my_bag,
        cases=[(_cases.grow, *_THREE_ROWS, np.array([[0, 0, 2], [1, 2, 2]]))],
        random_case=_cases.random_bag,
        n_random=10,
        hints=[
            "`for rows in samples:` gives one sample at a time.",
            "One tree is `grow(X.iloc[rows], y.iloc[rows])`. Collect the trees in a list.",
        ],
        explanation="The same positions pick from `X` and from `y`, so each row keeps its target. "
        "No tree depends on another.",
        mistakes=_mistakes.BAG,
    ),
    FunctionExercise(
        name="average",
        title="Average the trees",
        solution=my_average,
        cases=[([Stump(1, 0, 6), Stump(1, 3, 9), Stump(2, 9, 3)], pd.DataFrame({"x": [1, 2]}))],
        random_case=_cases.random_stumps,
        n_random=12,
        hints=[
            "`[tree.predict(X) for tree in trees]` has one line of predictions for each tree.",
            "Turn that list into an array, and take its mean with `axis=0`.",
        ],
        explanation="The array has a line for each tree and a column for each row of `X`. "
        "`axis=0` takes the mean down each column, over the trees.",
        mistakes=_mistakes.AVERAGE,
    ),
    FunctionExercise(
        name="left_out",
        title="Find the rows that were left out",
        solution=my_left_out,
        cases=[
            (np.array([2, 0, 0]), 3),
            (np.array([1, 1, 3, 1]), 4),
            (np.array([1, 0]), 2),
            (np.array([2, 0]), 4),  # a sample may be shorter than the table
        ],
        random_case=_cases.random_sample,
        hints=[
            "`np.arange(n_rows)` holds the positions of all the rows.",
            "`np.isin(np.arange(n_rows), sample)` is True for those that were drawn.",
        ],
        explanation="`np.isin` asks of each position whether it is in the sample, and `~` gives "
        "the opposite answer.",
        mistakes=_mistakes.LEFT_OUT,
    ),
    FunctionExercise(
        name="out_of_bag",
        title="Predict out of bag",
        solution=my_out_of_bag,
        cases=[
            (np.array([[1, 4], [3, 8], [2, last]]), np.array([[0, 0], [1, 1], [0, 0]]))
            for last in (6.0, 7)  # whole numbers have a mean with decimals too
        ],
        random_case=_cases.random_predictions,
        n_random=15,
        hints=[
            "Call `my_left_out` on each sample, and make an array `unseen` of the results. It has "
            "the shape of `predictions`. The number of rows is `predictions.shape[1]`.",
            "`predictions * unseen` is 0 wherever the tree has seen the row.",
            "Add that up with `axis=0`. Divide by the number of True values in each column.",
        ],
        explanation="Multiplying by True keeps a prediction, and multiplying by False makes it 0. "
        "Each row is then divided by its own number of trees.",
        mistakes=_mistakes.OUT_OF_BAG,
    ),
    FunctionExercise(
        name="importance",
        title="Shuffle one column",
        solution=my_importance,
        cases=[(twice_a_plus_b, *_TWO_COLUMNS, name, np.array([2, 0, 1])) for name in "ab"],
        random_case=_cases.random_shuffle,
        n_random=10,
        hints=[
            "Start with `shuffled = X.copy()`, and replace its column `name`.",
            "The new column is `X[name].to_numpy()[order]`.",
            "Call `mean_squared_error` twice: with `predict(shuffled)`, and with `predict(X)`.",
        ],
        explanation="The shuffled column has the same values, but in the wrong rows. The model "
        "is not grown again. It only predicts again.",
        mistakes=_mistakes.IMPORTANCE,
    ),
]

LESSON = Lesson(_EXERCISES, QUESTIONS)
