"""Practice for lesson 8."""

import numpy as np
import pandas as pd

from course_lib.practice.exercises import (
    Function,
    FunctionExercise,
    Lesson,
    Mistake,
    Option,
    Question,
    ValueExercise,
)
from course_lib.practice.values import with_other_row_labels


def my_distinct_share(column: pd.Series) -> float:
    known = column.dropna()
    return known.nunique() / len(known)


def my_baseline_error(y_train: pd.Series, y_test: pd.Series) -> float:
    guess = y_train.value_counts().idxmax()
    return (y_test != guess).mean()


def _guesses_from_the_test_rows(y_train: pd.Series, y_test: pd.Series) -> float:
    guess = y_test.value_counts().idxmax()
    return (y_test != guess).mean()


def my_choice(leaves: np.ndarray, errors: np.ndarray, standard_errors: np.ndarray) -> int:
    best = np.argmin(errors)
    limit = errors[best] + standard_errors[best]
    return leaves[errors <= limit].min()


def _fewest_leaves(keep: Function) -> Function:
    """A choice among the trees that `keep(errors, standard_errors)` marks."""
    return lambda leaves, errors, spread: leaves[keep(errors, spread)].min()


def _labels(*words: str) -> tuple[pd.Series, ...]:
    return tuple(pd.Series([{"n": "no", "y": "yes"}[letter] for letter in w]) for w in words)


def _candidates(*lines: tuple[int, float, float]) -> tuple[np.ndarray, ...]:
    return tuple(np.array(column) for column in zip(*lines, strict=True))


def _random_column(rng: np.random.Generator) -> tuple[pd.Series]:
    values = ["a", "b", "c", "d", None] if rng.random() < 0.5 else [0, 1, 7, 8.5, None]
    return (pd.Series([values[i] for i in [0, *rng.integers(5, size=rng.integers(8))]]),)


def _random_labels(rng: np.random.Generator) -> tuple[pd.Series, pd.Series]:
    """Two or three classes, with no tie for the commonest on either side."""
    classes = ["no", "yes", "maybe"][: rng.integers(2, 4)]
    sizes = [rng.permutation(5)[: len(classes)] for _ in range(2)]
    train, test = (pd.Series(rng.permutation(np.repeat(classes, n)).tolist()) for n in sizes)
    return train, test


def _random_candidates(rng: np.random.Generator) -> tuple[np.ndarray, ...]:
    """Errors in 32nds, so that sums are exact and some trees lie right at the limit."""
    n = rng.integers(1, 6)
    leaves, errors = rng.permutation(40)[:n] + 1, rng.permutation(10)[:n] / 32
    return leaves, errors, rng.integers(1, 5, size=n) / 32


def _stops_at_a_poor_tree(leaves: np.ndarray, errors: np.ndarray, spreads: np.ndarray) -> int:
    best = np.argmin(errors)
    poor = leaves[(errors > errors[best] + spreads[best]) & (leaves < leaves[best])]
    return leaves[leaves > poor.max(initial=0)].min()


DISTINCT_SHARE = FunctionExercise(
    name="distinct_share",
    title="Spot an ID",
    solution=my_distinct_share,
    cases=[
        (pd.Series(["a", "b"]),),
        (pd.Series(["a", "a", "a", "b"]),),
        (pd.Series(["a", None, "b", None]),),
        (pd.Series([7, 7, 8, 9, None]),),
        (pd.Series(["x", "y", None, "y", "z", "x", None, "x"]),),
    ],
    random_case=_random_column,
    hints=[
        "Set the missing cells aside first: `column.dropna()`.",
        "`.nunique()` counts different values, and `len` counts cells. Use both on what is left.",
    ],
    explanation="An ID has a share near 1. Holes count in neither number, so a "
    "passport number which only half the rows have still scores 1.",
    mistakes=[
        Mistake(
            "gaps in the divisor",
            "You divide by all the rows, so an ID with holes gets a low share. Divide by the "
            "filled cells.",
            like=lambda column: column.nunique() / len(column),
        ),
        Mistake(
            "gap as a value",
            "You count a hole as one more value. Drop the missing cells before you count.",
            like=lambda column: column.nunique(dropna=False) / len(column),
        ),
        Mistake(
            "hole among the values",
            "`unique()` lists a hole as one more value. Drop the missing cells first.",
            like=lambda column: column.nunique(dropna=False) / column.count(),
        ),
        Mistake(
            "count",
            "That is the number of values. A hundred is an ID in 100 rows but not in a million, "
            "so divide by the number of filled cells.",
            like=lambda column: column.nunique(),
        ),
        Mistake(
            "upside down",
            "You divide the cells by the different values. Divide the values by the cells.",
            like=lambda column: column.count() / column.nunique(),
        ),
        Mistake(
            "filled share",
            "That is the share of cells that are filled. Count the different values, with "
            "`.nunique()`, and divide by the filled cells.",
            like=lambda column: column.count() / len(column),
        ),
        Mistake(
            "percentage",
            "That is a percentage. Give a share, between 0 and 1.",
            like=lambda column: 100 * my_distinct_share(column),
        ),
        Mistake(
            "singletons",
            "You count only the values that occur once. Count every different value.",
            like=lambda column: (column.value_counts() == 1).sum() / column.count(),
        ),
        Mistake(
            "zero as a gap",
            "You take 0 and False for empty cells, because Python treats them as false. They are "
            "values. Find the empty cells with `pd.isna` alone.",
            like=lambda column: my_distinct_share(column[column != 0]),
        ),
    ],
)

BASELINE = FunctionExercise(
    name="baseline",
    title="Find the bug in the baseline",
    solution=my_baseline_error,
    starter=_guesses_from_the_test_rows,
    cases=[
        _labels("nny", "nnny"),
        _labels("nny", "yyyn"),
        _labels("yyyyn", "nnnnnnyy"),
        _labels("nyyyyyn", "ynyyy"),
        _labels("nnnnnnny", "yyyny"),
        with_other_row_labels(*_labels("nny", "yyn")),
    ],
    random_case=_random_labels,
    hints=[
        "The baseline is a model too. Which rows may a model learn from?",
        "One argument is never used. The guess should come from it.",
    ],
    explanation="The guess is learnt from the training labels and scored on the test labels. "
    "Taking it from the test labels is a small leak.",
    mistakes=[
        Mistake(
            "marked on training rows",
            "The guess is right now, but you score it on the training rows. Score it on `y_test`.",
            like=lambda y_train, y_test: 1 - y_train.value_counts(normalize=True).max(),
        ),
        Mistake(
            "wrong line changed",
            "The two roles are swapped. Take the guess from `y_train`, and count its errors on "
            "`y_test`.",
            like=lambda y_train, y_test: my_baseline_error(y_test, y_train),
        ),
        Mistake(
            "rarest class",
            "You guess the rarest class. The baseline guesses the commonest: use `idxmax()`.",
            like=lambda y_train, y_test: (y_test != y_train.value_counts().idxmin()).mean(),
        ),
        Mistake(
            "count as the guess",
            "Every test row counts as wrong. The guess must be a class, the commonest in "
            "`y_train`, and each test label is compared with it.",
            like=lambda y_train, y_test: 1.0,
        ),
        Mistake(
            "number of errors",
            "That is the number of wrong guesses. Divide it by the number of test rows.",
            like=lambda y_train, y_test: (y_test != y_train.value_counts().idxmax()).sum(),
        ),
        Mistake(
            "accuracy",
            "That is the share of right guesses. The error rate is the share of wrong ones.",
            like=lambda y_train, y_test: 1 - my_baseline_error(y_train, y_test),
        ),
        Mistake(
            "pooled",
            "The test labels still help to choose the guess. Take the guess from `y_train` alone.",
            like=lambda y_train, y_test: my_baseline_error(pd.concat([y_train, y_test]), y_test),
        ),
        Mistake(
            "divided by the training rows",
            "You divide the mistakes by the number of training rows. They were counted among the "
            "test rows, so divide by that number.",
            like=lambda train, test: my_baseline_error(train, test) * len(test) / len(train),
        ),
    ],
)

CHOICE = FunctionExercise(
    name="choice",
    title="The one-standard-error rule",
    solution=my_choice,
    cases=[
        _candidates((3, 0.30, 0.02), (9, 0.10, 0.02)),
        _candidates((3, 0.11, 0.02), (9, 0.10, 0.02)),
        _candidates((3, 0.375, 0.125), (9, 0.25, 0.125)),  # exactly at the limit, in binary too
        _candidates((4, 0.15, 0.06), (8, 0.11, 0.02), (20, 0.10, 0.02)),
        _candidates((30, 0.20, 0.05), (12, 0.22, 0.01), (5, 0.24, 0.01), (2, 0.40, 0.03)),
        _candidates((7, 0.33, 0.01), (16, 0.30, 0.01), (6, 0.31, 0.04), (40, 0.28, 0.04)),
    ],
    random_case=_random_candidates,
    hints=[
        "`best = np.argmin(errors)` is the position of the lowest error. The limit is that "
        "error plus that tree's standard error.",
        "`leaves[errors <= limit]` keeps the sizes of the trees that are good enough.",
    ],
    explanation="One limit serves all the trees, and it comes from the best one. Among those "
    "under it, size alone decides.",
    mistakes=[
        Mistake(
            "lowest error",
            "You take the tree with the lowest error, even where a smaller one is as good.",
            like=_fewest_leaves(lambda errors, spread: errors == errors.min()),
        ),
        Mistake(
            "own standard error",
            "You give each tree its own standard error, which favours a tree whose errors vary. "
            "Use that of the best tree for all.",
            like=_fewest_leaves(lambda errors, spread: errors <= errors.min() + spread),
        ),
        Mistake(
            "smallest standard error",
            "You add the smallest standard error. Add the one that belongs to the lowest error.",
            like=_fewest_leaves(lambda errors, spread: errors <= errors.min() + spread.min()),
        ),
        Mistake(
            "limit left out",
            "A tree exactly at the limit is good enough too: compare with `<=`.",
            like=_fewest_leaves(lambda e, spread: e < e.min() + spread[e.argmin()]),
        ),
        Mistake(
            "mean standard error",
            "You add the mean standard error. Add the one that belongs to the lowest error.",
            like=_fewest_leaves(lambda errors, spread: errors <= errors.min() + spread.mean()),
        ),
        Mistake(
            "largest tree",
            "You take the largest tree that is good enough. Take the one with the fewest leaves.",
            like=lambda leaves, e, spread: leaves[e <= e.min() + spread[e.argmin()]].max(),
        ),
        Mistake(
            "position",
            "That is the position of the right tree. Return its number of leaves.",
            like=lambda leaves, e, spread: list(leaves).index(my_choice(leaves, e, spread)),
        ),
        Mistake(
            "position among the good",
            "You return a position among the trees that are good enough. Return the number of "
            "leaves itself.",
            like=lambda leaves, e, spread: leaves[e <= e.min() + spread[e.argmin()]].argmin(),
            many_causes=True,
        ),
        Mistake(
            "position in the limit",
            "Your limit starts from the position of the lowest error. Start from the error at "
            "that position.",
            like=_fewest_leaves(lambda e, spread: e <= e.argmin() + spread[e.argmin()]),
        ),
        Mistake(
            "all good trees",
            "These are all the trees that are good enough. Return the fewest leaves among them.",
            like=lambda leaves, e, spread: leaves[e <= e.min() + spread[e.argmin()]],
        ),
        Mistake(
            "highest error",
            "You take the good-enough tree with the highest error. It need not be the smallest: "
            "compare the numbers of leaves.",
            like=_fewest_leaves(lambda e, s: e == e[e <= e.min() + s[e.argmin()]].max()),
        ),
        Mistake(
            "first in the list",
            "You take the first tree that is good enough, but the trees come in any order.",
            like=lambda leaves, e, spread: leaves[e <= e.min() + spread[e.argmin()]][0],
        ),
        Mistake(
            "stops at a poor tree",
            "You go from the best tree to smaller ones, and stop at the first that is over the "
            "limit. A still smaller tree can be under it again, so test all the trees.",
            like=_stops_at_a_poor_tree,
        ),
    ],
)

TEST_SIZE = ValueExercise(
    name="test_size",
    title="How many test rows?",
    answer=900,
    tolerance=40,  # 1.96 in place of 2 gives 865
    hints=[
        "Put e = 0.1 into the formula, and set the margin to 0.02.",
        "Square both sides: 0.02² = 4 × 0.1 × 0.9 / n.",
    ],
    explanation="n = 4 × 0.1 × 0.9 / 0.02² = 900. With a quarter of the rows kept for the test, "
    "the table needs 3,600. Half the margin would take four times as many.",
    mistakes=[
        Mistake(
            "one standard error",
            "That gives a margin of one standard error. A 95% interval needs two, and the 2 is "
            "squared with the rest.",
            value=225,
        ),
        Mistake("two not squared", "When you square both sides, the 2 becomes 4.", value=450),
        Mistake(
            "margin not squared",
            "Far too few. Square both sides to remove the square root: 0.02 becomes 0.0004.",
            value=18,
        ),
        Mistake("whole table", "That is the whole table. Give just the test rows.", value=3600),
    ],
)

QUESTIONS = [
    Question(
        "codes",
        "A column `region` holds 1 to 9, one code for each region. It was read as numbers. "
        "What should you do?",
        [
            Option(
                "Nothing, since a tree can cut numbers wherever it likes",
                "It would ask `region <= 4`, which groups regions by codes that have no meaning.",
            ),
            Option(
                "Add it to `categorical`",
                "The codes are names. As categories, each region gets a branch of its own.",
                right=True,
            ),
            Option(
                "Add it to `drop`, as it is an ID",
                "An ID names one row. Many rows share a region, and new rows will too.",
            ),
        ],
    ),
    Question(
        "leak",
        "You want to predict, on a patient's arrival, who will stay over a week. Which column "
        "leaks?",
        [
            Option("Age on arrival", "It may predict well, but it is known in time."),
            Option(
                "Days spent in hospital last year",
                "It resembles the target, but it lies in the past. That is a fair attribute.",
            ),
            Option(
                "Number of meals served",
                "It is known only when the stay is over. Every test would look excellent, and "
                "on arrival the cell would be empty.",
                right=True,
            ),
        ],
    ),
    Question(
        "rules",
        "A rule says: IF extra lessons = yes THEN fails (60 rows, 12 wrong). What follows?",
        [
            Option(
                "In this table, most pupils with extra lessons failed",
                "That is all it says. Perhaps only weak pupils are offered the lessons.",
                right=True,
            ),
            Option(
                "Stopping the lessons would help these pupils to pass",
                "A rule records what goes together, not what would happen if you changed it.",
            ),
            Option(
                "The rule will be wrong for one new pupil in five",
                "It was chosen because it fits these rows, so expect it to do somewhat worse.",
            ),
        ],
    ),
    Question(
        "second_try",
        "The test error disappoints you. You change the candidates, run again, and it improves. "
        "What do you report?",
        [
            Option(
                "The second result, because it belongs to the final tree",
                "You kept that tree because of its test error, so that error is probably too low.",
            ),
            Option(
                "Both, saying that the second is optimistic",
                "The test rows have now helped to choose. Only new rows can give a fair test.",
                right=True,
            ),
            Option(
                "The result after splitting again with a new seed",
                "Most of the new test rows were training rows when you made your choices.",
            ),
        ],
    ),
    Question(
        "shift",
        "A tree trained and tested on one school's pupils has a test error of 8% to 14%. What "
        "can you promise another school?",
        [
            Option(
                "An error of 8% to 14%, with 95% confidence",
                "The interval covers only the chance in sampling pupils like these.",
            ),
            Option(
                "An error of at most 14%, if you calibrate first",
                "A calibrator learns from the first school too.",
            ),
            Option(
                "Nothing, until it is tested there",
                "Its pupils and its exams may be different. Say so in the card.",
                right=True,
            ),
        ],
    ),
]

LESSON = Lesson([BASELINE, CHOICE, TEST_SIZE, DISTINCT_SHARE], QUESTIONS)
