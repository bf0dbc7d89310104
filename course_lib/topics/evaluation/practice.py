"""Practice for lesson 4."""

from math import sqrt
from typing import Any

import numpy as np
import pandas as pd

from course_lib.evaluation import error_rate
from course_lib.practice.exercises import (
    Function,
    FunctionExercise,
    Lesson,
    Mistake,
    ValueExercise,
)
from course_lib.practice.values import with_other_row_labels
from course_lib.topics.evaluation.quiz import QUESTIONS
from course_lib.trees import ID3Classifier


def held_out_error(X: pd.DataFrame, y: pd.Series, train: list, test: list) -> float:
    model = ID3Classifier().fit(X.iloc[train], y.iloc[train])
    return error_rate(y.iloc[test], model.predict(X.iloc[test]))


def my_folds(rows: np.ndarray, k: int) -> list:
    parts = np.array_split(rows, k)
    pairs = []
    for i in range(k):
        others = parts[:i] + parts[i + 1 :]
        pairs.append((np.concatenate(others), parts[i]))
    return pairs


def my_cross_validate(X: pd.DataFrame, y: pd.Series, folds: list) -> list:
    errors = []
    for train, test in folds:
        errors.append(held_out_error(X, y, train, test))
    return errors


def _leaking_error(X: pd.DataFrame, y: pd.Series, train: list, test: list) -> float:
    model = ID3Classifier().fit(X, y)
    return error_rate(y.iloc[test], model.predict(X.iloc[test]))


def _error_when(fitted_on: str, scored_on: str) -> Function:
    """`held_out_error` with other rows, "train", "test" or "all", in its two roles."""

    def error(X: pd.DataFrame, y: pd.Series, train: list, test: list) -> float:
        rows = {"train": train, "test": test, "all": list(range(len(y)))}
        return held_out_error(X, y, rows[fitted_on], rows[scored_on])

    return error


def _split_case(colours: str, labels: str, n_train: int) -> tuple[Any, ...]:
    rows = list(range(len(labels.split())))
    X, y = pd.DataFrame({"colour": colours.split()}), pd.Series(labels.split())
    return X, y, rows[:n_train], rows[n_train:]


def _on_each_fold(error: Function) -> Function:
    return lambda X, y, folds: [error(X, y, train, test) for train, test in folds]


def _folds_case(colours: str, labels: str, k: int) -> tuple[Any, ...]:
    X, y, _, rows = _split_case(colours, labels, 0)
    return X, y, _as_lists(my_folds(np.array(rows), k))


def _as_lists(folds: list) -> list:
    """`.iloc` takes these, but not the sets, tuples or floats that a right answer may hold."""
    return [([*map(int, train)], [*map(int, test)]) for train, test in folds]


def _random_experiment(rng: np.random.Generator) -> tuple[Any, ...]:
    n = rng.integers(5, 10)
    X = pd.DataFrame({"colour": rng.choice(["red", "blue", "green"], n).tolist()})
    y = pd.Series(rng.choice(["no", "yes"], n).tolist())
    return X, y, _as_lists(my_folds(rng.permutation(n), int(rng.integers(2, 4))))


def _random_split(rng: np.random.Generator) -> tuple[Any, ...]:
    X, y, folds = _random_experiment(rng)
    train, test = folds[0]
    return X, y, train[: rng.integers(1, len(train) + 1)], test  # some rows may be on neither side


def _random_rows(rng: np.random.Generator) -> tuple[Any, ...]:
    n = int(rng.integers(2, 14))
    return rng.permutation(30)[:n], int(rng.integers(2, n + 1))


def _fold_fault(result: Any, rows: np.ndarray, k: int) -> str | None:
    """What is wrong with a list of (train, test) pairs; None if nothing is."""
    if result is None or isinstance(result, BaseException):
        return "no result"
    try:
        pairs = _as_lists(result)
    except (TypeError, ValueError):
        return "not pairs"
    everything = sorted(rows.tolist())
    trained = [row for train, _ in pairs for row in train]
    tested = [row for _, test in pairs for row in test]
    sizes = [len(test) for _, test in pairs]
    faults = {
        "not k folds": len(pairs) != k,
        "positions for rows": {*trained, *tested} == set(range(len(rows))) != set(everything),
        "unknown rows": not {*trained, *tested} <= set(everything),
        "trained on test rows": any(set(train) & set(test) for train, test in pairs),
        "train and test swapped": k > 2 and sorted(trained) == everything != sorted(tested),
        "folds overlap": len(set(tested)) < len(tested),
        "rows never tested": sorted(tested) != everything,
        "training rows left out": any(sorted(train + test) != everything for train, test in pairs),
        "uneven folds": max(sizes, default=0) - min(sizes, default=0) > 1,
    }
    return next((name for name, found in faults.items() if found), None)


def _fold_mistake(name: str, message: str) -> Mistake:
    return Mistake(name, message, when=lambda *seen: _fold_fault(*seen) == name)


def _margin(rate: float, n: int) -> float:
    return 1.96 * sqrt(rate * (1 - rate) / n)


_EXERCISES = [
    FunctionExercise(
        name="leak",
        title="Mend the leak",
        solution=held_out_error,
        starter=_leaking_error,
        cases=[
            _split_case("red red blue", "no no yes", 2),
            _split_case("red red red", "no no yes", 2),
            _split_case("red red blue red", "no yes yes yes", 3),
            _split_case("red red blue blue green", "no no yes yes yes", 3),
            _split_case("red red blue blue green pink red", "no no yes yes yes yes no", 3),
            (*_split_case("red red red red", "no yes yes yes", 1)[:3], [3]),  # two rows are unused
            (*_split_case("red blue red blue", "no yes no yes", 2)[:3], [3, 2]),  # shuffled
            with_other_row_labels(*_split_case("red red blue", "no yes yes", 1)),
        ],
        random_case=_random_split,
        n_random=8,
        hints=[
            "Which rows does the model see in `fit`?",
            "Pick the training rows of both `X` and `y` with `.iloc[train]`.",
        ],
        explanation="The model was fitted on every row, so the test rows were training rows too. "
        "Nothing raises an error when this happens: the only sign is a score that is much too "
        "good.",
        mistakes=[
            Mistake(
                "scored on the training rows",
                "You now fit on the training rows, but you also score on them. Score on `test`.",
                like=_error_when("train", "train"),
            ),
            Mistake(
                "scored on all rows",
                "You score on all the rows. The training rows among them make the error too low.",
                like=_error_when("train", "all"),
            ),
            Mistake(
                "fitted on the test rows",
                "The model is fitted on the same rows that it is scored on. Fit on `train`.",
                like=_error_when("test", "test"),
            ),
            Mistake(
                "accuracy for error",
                "That is the share of test rows that are right. Return the share that are wrong.",
                like=lambda *case: 1 - held_out_error(*case),
            ),
            Mistake(
                "columns for rows",
                "`X[train]` looks for columns. To pick rows by position, write `X.iloc[train]`.",
                when=lambda result, *_: "are in the [columns]" in str(result),
            ),
            Mistake(
                "row labels for positions",
                "`train` and `test` hold positions, but `.loc` and `y[train]` look for row labels. "
                "This table's labels start at 10. Use `.iloc`, on both `X` and `y`.",
                when=lambda result, X, *_: isinstance(result, KeyError) and X.index[0] == 10,
            ),
        ],
    ),
    ValueExercise(
        name="margin",
        title="A margin by hand",
        answer=_margin(0.1, 200),
        hints=[
            "The error rate is 20 / 200. Only the test rows count towards n.",
            "Work out 0.1 × 0.9 / 200, take the square root, and multiply by 1.96.",
        ],
        explanation="1.96 × √(0.1 × 0.9 / 200) = 0.042. So the true error could well be anywhere "
        "from 6% to 14%, and reporting it as 10.00% would claim far too much.",
        mistakes=[
            Mistake(
                "standard error for margin",
                "That is half of the margin. Did you leave out the factor 1.96? Or did you use the "
                "400 training rows? The error is 20 out of the 200 test rows.",
                value=_margin(0.1, 200) / 1.96,
            ),
            Mistake(
                "training rows as n",
                "You used the 400 training rows. The error was measured on the 200 test rows.",
                value=_margin(0.1, 400),
            ),
            Mistake(
                "all rows as n",
                "You used all 600 rows. The error was measured on the 200 test rows.",
                value=_margin(0.1, 600),
            ),
            Mistake(
                "the whole width",
                "That is the width of the whole interval. The margin is the part after the ±.",
                value=2 * _margin(0.1, 200),
            ),
            Mistake("no square root", "The square root is missing.", value=1.96 * 0.09 / 200),
        ],
    ),
    FunctionExercise(
        name="folds",
        title="Write k-fold",
        solution=my_folds,
        tidy=_as_lists,
        accepts=lambda *seen: _fold_fault(*seen) is None,
        cases=[
            (np.array([2, 0, 3, 1]), 2),
            (np.array([1, 2, 0]), 3),
            (np.array([4, 0, 3, 1, 2]), 3),
            (np.array([12, 7, 30, 9, 21, 15]), 3),
            (np.random.default_rng(0).permutation(23), 5),
        ],
        random_case=_random_rows,
        hints=[
            "`parts = np.array_split(rows, k)` gives the k folds. Round `i` tests on `parts[i]`.",
            "The other folds are the list `parts[:i] + parts[i + 1 :]`. Join them into one array "
            "with `np.concatenate`.",
        ],
        explanation="`np.array_split` puts each row in exactly one fold, and spreads the leftover "
        "rows. Each round tests on one fold and trains on all the others, joined.",
        mistakes=[
            Mistake(
                "deleted by position",
                "You remove training rows by position, as `np.delete` does, but the folds hold row "
                "numbers. Join the other folds with `np.concatenate`.",
                like=lambda rows, k: [
                    (np.delete(rows, test), test) for test in np.array_split(rows, k)
                ],
            ),
            _fold_mistake(
                "not pairs",
                "Return a list of k pairs `(train, test)`. Each side must be one list or array of "
                "rows. If a side holds several folds, join them with `np.concatenate`.",
            ),
            _fold_mistake(
                "not k folds",
                "There must be exactly `k` pairs. Check how many pieces you cut the rows into.",
            ),
            _fold_mistake(
                "trained on test rows",
                "A row is on both sides of one pair, so the model would be tested on a row that it "
                "has seen. Take the test rows out of the training rows.",
            ),
            _fold_mistake(
                "train and test swapped",
                "Your pairs are `(test, train)`. Put the training rows first, and the one fold "
                "that is tested second.",
            ),
            _fold_mistake(
                "folds overlap",
                "Your folds overlap: some row is tested more than once. Divide the rows up once, "
                "with no new shuffle for each fold, and check the ends of your slices.",
            ),
            _fold_mistake(
                "rows never tested",
                "Some row is never tested. Cut the rows into exactly `k` folds, and test on each. "
                "If some rows are left over, they need a fold too.",
            ),
            _fold_mistake(
                "training rows left out",
                "Some rows are on neither side of a pair. Train on every row outside the test "
                "fold, before it and after it.",
            ),
            _fold_mistake(
                "uneven folds",
                "Your test folds differ in size by more than one row. Give each leftover row to "
                "a different fold, as `np.array_split` does.",
            ),
            _fold_mistake(
                "positions for rows",
                "You return places in `rows`, such as 0, 1, 2. Return the row numbers that stand "
                "there, or the shuffle is lost.",
            ),
            _fold_mistake(
                "unknown rows",
                "Your result holds numbers that are not in `rows`. Each side of a pair must hold "
                "only items of `rows`.",
            ),
        ],
    ),
    FunctionExercise(
        name="cross_validate",
        title="Write cross-validation",
        solution=my_cross_validate,
        cases=[
            _folds_case("red red red red", "no no no yes", 2),
            _folds_case("red blue red blue red blue", "no yes no yes yes yes", 3),
            (*_folds_case("red red red red", "no yes yes no", 2)[:2], [([0], [3]), ([3], [0])]),
        ],
        random_case=_random_experiment,
        n_random=6,
        hints=[
            "`for train, test in folds:` gives you one pair at a time.",
            "Append `held_out_error(X, y, train, test)` to a list. Return the list after the loop.",
        ],
        explanation="Each round grows a new tree on its own training rows, and scores it on its "
        "own test rows. The list shows the spread as well as the mean.",
        mistakes=[
            Mistake(
                "one model",
                "Every fold is tested on the model of the first fold, which has seen the "
                "other folds' test rows. Train on each pair's own `train`.",
                like=lambda X, y, folds: [
                    held_out_error(X, y, folds[0][0], test) for _, test in folds
                ],
            ),
            Mistake(
                "mean for list",
                "That is the right mean. Return the list of errors, so that we see the spread too.",
                like=lambda *case: np.mean(my_cross_validate(*case)),
            ),
            Mistake(
                "train and test swapped",
                "You train on the test rows and test on the training rows. Each pair is "
                "`(train, test)`, in that order.",
                like=_on_each_fold(_error_when("test", "train")),
            ),
            Mistake(
                "one tree for all folds",
                "Your tree learns from all the rows, which is a leak. Grow a new tree in each "
                "round, on that round's training rows only.",
                like=_on_each_fold(_error_when("all", "test")),
            ),
            Mistake(
                "training errors",
                "Those are the training errors. Score each tree on its `test` rows.",
                like=_on_each_fold(_error_when("train", "train")),
            ),
            Mistake(
                "accuracy for error",
                "Those are the shares that are right. Return the shares that are wrong.",
                like=lambda *case: [1 - error for error in my_cross_validate(*case)],
            ),
            Mistake(
                "only the last fold",
                "You keep only the last error. The list needs one error for each pair.",
                like=lambda *case: my_cross_validate(*case)[-1:],
                many_causes=True,
            ),
        ],
    ),
    ValueExercise(
        name="precision",
        title="Precision by hand",
        answer=20 / 25,
        hints=[
            "Precision starts from the predictions: how many cars did the model call good?",
            "Of those 25 cars, what share really are good?",
        ],
        explanation="20 of the 25 cars that it calls good are good, so the precision is 0.8. It "
        "finds only 20 of the 40 good cars, so its recall is 0.5.",
        mistakes=[
            Mistake(
                "recall for precision",
                "That is the recall, which divides by the cars that really are good. Precision "
                "divides by the cars that are called good.",
                value=20 / 40,
            ),
            Mistake(
                "accuracy for precision",
                "That counts all 500 cars. Precision looks only at those that are called good.",
                value=475 / 500,
            ),
            Mistake(
                "false alarms for precision",
                "That is the share of those predictions that are wrong. Give the share that are "
                "right.",
                value=5 / 25,
            ),
        ],
    ),
    ValueExercise(
        name="shallow_curve",
        title="Predict a learning curve",
        answer="rises",
        choices=["rises", "falls", "stays at zero"],
        hints=[
            "A tree of depth 2 has at most 16 leaves, however many rows it is given.",
            "Is it easier to fit 86 rows with so few leaves, or 1,555?",
        ],
        explanation="With few rows, even a small tree can fit patterns that are only luck. "
        "With many it cannot, so the training error rises to meet the falling test error. Check "
        "it in the explorer of section 7.",
        mistakes=[
            Mistake(
                "training error for test error",
                "More rows lower the test error. But the training error is measured on those "
                "rows, and there are more and more of them to fit.",
                value="falls",
            ),
            Mistake(
                "every tree fits its rows",
                "Only a tree that may split until it is pure. This one stops after two questions.",
                value="stays at zero",
            ),
        ],
    ),
]

LESSON = Lesson(_EXERCISES, QUESTIONS)
