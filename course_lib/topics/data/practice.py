"""Practice for lesson 1."""

from collections import Counter
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from course_lib.practice.exercises import FunctionExercise, Lesson, Mistake, ValueExercise
from course_lib.topics.data._quiz import QUESTIONS


def my_baseline_accuracy(y: pd.Series) -> float:
    return y.value_counts().max() / len(y)


def share_among(column: pd.Series, value: str, y: pd.Series, label: str) -> float:
    labels = y[column == value]
    return (labels == label).mean()


def _share_of_the_class(column: pd.Series, value: str, y: pd.Series, label: str) -> float:
    kept = column[y == label]
    return (kept == value).mean()


def my_rule(column: pd.Series, y: pd.Series) -> dict[str, str]:
    guesses = {}
    for value in column.unique():
        labels = y[column == value]
        guesses[value] = labels.value_counts().idxmax()
    return guesses


def _share_of(label: str, y: pd.Series) -> float:
    return (y == label).mean()


def _rule_like(choose: Any) -> Any:
    return lambda column, y: {value: choose(y[column == value], y) for value in column.unique()}


def _series(words: str) -> pd.Series:
    return pd.Series(words.split())


def _is_a_best_rule(rule: Any, column: pd.Series, y: pd.Series) -> bool:
    """Where classes tie, as in some groups of cars, any of them is a right guess."""
    if not isinstance(rule, dict) or set(rule) != set(column):
        return False
    counts = Counter(zip(column, y, strict=True))
    return all(counts[value, rule[value]] >= n for (value, _), n in counts.items())


def _random_labels(rng: np.random.Generator, n: int) -> pd.Series:
    return pd.Series(rng.choice(["unacc", "acc", "good"], n).tolist())


def _random_share(rng: np.random.Generator) -> tuple[Any, ...]:
    n = int(rng.integers(3, 9))
    column = pd.Series(rng.choice(["low", "med", "high"], n).tolist())
    return column, column[rng.integers(n)], _random_labels(rng, n), _random_labels(rng, 1)[0]


def _random_groups(rng: np.random.Generator) -> tuple[pd.Series, pd.Series]:
    """Shuffled rows in which the table, and each value, has one commonest class."""
    rows = []
    for value in ["sun", "fog", "rain"][: rng.integers(1, 4)]:
        counts = rng.permutation(4)[:3]
        rows += [(value, str(label)) for label in np.repeat(["no", "yes", "maybe"], counts)]
    values, labels = rng.permutation(rows).T.tolist()
    y = pd.Series(labels)
    return (pd.Series(values), y) if len(y.mode()) == 1 else _random_groups(rng)


def _position_among_other_classes(column: pd.Series, y: pd.Series) -> dict:
    counts = {v: np.unique(y[column == v], return_counts=True)[1] for v in column.unique()}
    return {value: np.unique(y)[counts[value].argmax()] for value in counts}


_EXERCISES = [
    ValueExercise(
        name="grid_size",
        title="Count the possible mornings",
        answer=36,
        hints=[
            "Outlook and temperature have three values each. Humidity and windy have two each.",
            "Any outlook can go with any temperature, which makes 3 × 3 pairs. Continue.",
        ],
        explanation="The choices multiply: 3 × 3 × 2 × 2 = 36. The table shows only 14 of them.",
        mistakes=[
            Mistake(
                "values_added",
                "You added the numbers of values. Each value of one attribute can go with each "
                "value of the next, so they multiply.",
                value=10,
            ),
            Mistake(
                "label_counted",
                "You counted `play` too. It is the label, not part of a morning's description.",
                value=72,
            ),
            Mistake(
                "rows_counted",
                "That is how many mornings the table holds. How many could it describe?",
                value=14,
            ),
        ],
    ),
    FunctionExercise(
        name="baseline",
        title="Write the baseline",
        solution=my_baseline_accuracy,
        cases=[
            (_series(labels),)
            for labels in ("no yes yes", "no", "no no no yes", "unacc acc acc", "a b c d d")
        ],
        random_case=lambda rng: (_random_labels(rng, int(rng.integers(1, 10))),),
        hints=[
            "`y.value_counts()` counts the rows of each class, and `.max()` picks the largest.",
            "The baseline is right on exactly those rows. Divide by `len(y)`.",
        ],
        explanation="Guessing the commonest class is right on the rows of that class and on no "
        "others, so its accuracy is that class's share.",
        mistakes=[
            Mistake(
                "random_guesses",
                "That is the accuracy of guessing each class as often as it occurs. The "
                "baseline always guesses the commonest class, so it needs only the largest "
                "share.",
                like=lambda y: (y.value_counts(normalize=True) ** 2).sum(),
            ),
            Mistake(
                "count_for_share",
                "That is a number of rows. Divide it by `len(y)` to get a share.",
                like=lambda y: y.value_counts().max(),
            ),
            Mistake(
                "error_for_accuracy",
                "That is the error rate, the share of wrong guesses. We want the right ones.",
                like=lambda y: 1 - my_baseline_accuracy(y),
            ),
            Mistake(
                "random_guess",
                "That is the accuracy of guessing a class at random. The baseline "
                "always guesses the commonest.",
                like=lambda y: 1 / y.nunique(),
            ),
            Mistake(
                "class_for_accuracy",
                "That is the class which the baseline guesses. Return how often it is right.",
                when=lambda got, y: isinstance(got, str) and got in set(y.mode()),
            ),
            Mistake(
                "percentage",
                "That is a percentage. Return a share between 0 and 1.",
                like=lambda y: 100 * my_baseline_accuracy(y),
            ),
            Mistake(
                "divided_by_classes",
                "You divide by the number of classes. Divide by the number of rows, `len(y)`.",
                like=lambda y: y.value_counts().max() / y.nunique(),
            ),
            Mistake(
                "rarest_class",
                "That is the share of the rarest class. The baseline guesses the commonest.",
                like=lambda y: y.value_counts().min() / len(y),
            ),
            Mistake(
                "last_in_alphabet",
                "You take the class that is last in the alphabet, as `max` of text does. Take the "
                "class with the largest count.",
                like=lambda y: (y == y.max()).mean(),
            ),
            Mistake(
                "all_shares",
                "You return a number for every class. Take the largest, with `.max()`.",
                when=lambda got, y: isinstance(got, pd.Series) and set(got.index) == set(y),
            ),
            *(
                Mistake(
                    f"always_{label}",
                    f'Your function always guesses `"{label}"`. Other tables have other classes, '
                    "so find the commonest class in `y`.",
                    like=partial(_share_of, label),
                )
                for label in ("unacc", "yes")
            ),
        ],
    ),
    ValueExercise(
        name="share_by_hand",
        title="Read a share from the counts",
        answer=65 / 576,
        hints=[
            "Only cars with high safety count. Add up their line of the table.",
            "That line holds 576 cars. How many of them are vgood?",
        ],
        explanation="Of the 576 cars with high safety, 65 are vgood: 65 / 576 = 0.113.",
        mistakes=[
            Mistake(
                "condition_reversed",
                "That is the share of vgood cars that have high safety. The question is the "
                "reverse: divide by the cars with high safety.",
                value=1,
            ),
            Mistake(
                "share_of_all_rows",
                "You divided by all 1,728 cars. Divide by those with high safety alone.",
                value=65 / 1728,
            ),
            Mistake("count_for_share", "That is the count. Divide by its line's total.", value=65),
        ],
    ),
    FunctionExercise(
        name="rule",
        title="Learn a one-question rule",
        solution=my_rule,
        cases=[
            (_series("sun rain"), _series("yes no")),
            (_series("sun sun sun"), _series("no yes yes")),
            (_series("sun sun sun rain rain rain"), _series("no no yes yes no yes")),
            (_series("sun fog rain fog fog rain"), _series("maybe yes no yes no no")),
            (_series("sun rain"), _series("acc good")),
        ],
        random_case=_random_groups,
        n_random=10,
        accepts=_is_a_best_rule,
        hints=[
            "Start with an empty dictionary, and loop over `column.unique()`.",
            "`y[column == value]` holds that value's labels, and `.value_counts().idxmax()` "
            "names the commonest.",
        ],
        explanation="For each value, keep the labels of its rows and guess the commonest. It is "
        "the baseline, applied to each group separately.",
        mistakes=[
            Mistake(
                "one_guess_for_all",
                "Every value gets the whole table's commonest class. Count within each value.",
                like=_rule_like(lambda labels, y: y.value_counts().idxmax()),
            ),
            Mistake(
                "count_for_class",
                "You stored the largest count. `.idxmax()` gives the class that has it.",
                like=_rule_like(lambda labels, y: labels.value_counts().max()),
            ),
            Mistake(
                "first_label",
                "You took the first label of each group. Take the commonest.",
                like=_rule_like(lambda labels, y: labels.iloc[0]),
            ),
            Mistake(
                "last_in_alphabet",
                "You take the class that is last in the alphabet, as `max` of text does. Take the "
                "class with the largest count.",
                like=_rule_like(lambda labels, y: labels.max()),
            ),
            Mistake(
                "values_for_labels",
                "Each value guesses itself. Pick its rows out of `y`, not out of `column`.",
                like=lambda column, y: my_rule(column, column),
            ),
            Mistake(
                "classes_for_keys",
                "Your dictionary goes from each class to a value. It must go from each value to "
                "a class. On a `pd.crosstab`, `idxmax(axis=1)` works along each line.",
                when=lambda got, column, y: set(got.keys()) == set(y) != set(column),
            ),
            Mistake(
                "series_for_dictionary",
                "That is a pandas Series. `.to_dict()` turns it into a dictionary.",
                when=lambda got, *_: isinstance(got, pd.Series),
            ),
            Mistake(
                "shares_of_each_class",
                "You divide each count by the size of its class, so a rare class can beat a "
                "common one. Compare the plain counts of the classes among the rows with that "
                "value.",
                like=lambda column, y: pd.crosstab(y, column, normalize="index").idxmax().to_dict(),
            ),
            Mistake(
                "position_among_other_classes",
                "You find a position among the classes of one value's rows, but look it up among "
                "all the classes. The two lists differ when a class is absent from those rows.",
                like=_position_among_other_classes,
            ),
        ],
    ),
    FunctionExercise(
        name="share_among",
        title="Mend a share",
        solution=share_among,
        starter=_share_of_the_class,
        cases=[
            (_series("high high"), "high", _series("acc good"), "good"),
            (_series("low high high high"), "high", _series("acc acc good good"), "good"),
            (_series("low low low high high"), "low", _series("acc good acc acc acc"), "acc"),
            (_series("yes yes yes no"), "yes", _series("no no yes yes"), "no"),
            (_series("no no no yes"), "no", _series("no yes yes yes"), "no"),
        ],
        random_case=_random_share,
        n_random=15,
        hints=[
            "Which rows does the first line keep? Which rows does the task ask about?",
            "Keep the rows where `column == value`, and then look at their labels.",
        ],
        explanation="The faulty code keeps the rows of the class and asks about the attribute. "
        "The task is the other way round: keep the rows with the value, then ask about the class.",
        mistakes=[
            Mistake(
                "share_of_all_rows",
                "You count the right rows but divide by all rows. Divide by those with the value.",
                like=lambda column, value, y, label: ((column == value) & (y == label)).mean(),
            ),
            Mistake(
                "labels_compared_with_value",
                "You keep the right labels, but compare them with `value`. Compare with `label`.",
                like=lambda column, value, y, label: share_among(column, value, y, value),
            ),
            Mistake(
                "values_kept",
                "You keep the right rows, but take them from `column`. The labels are in `y`.",
                like=lambda column, value, y, label: share_among(column, value, column, label),
            ),
            Mistake(
                "condition_ignored",
                "That is the class's share of the whole table. Keep only rows with the value.",
                like=lambda column, value, y, label: (y == label).mean(),
            ),
            Mistake(
                "count_for_share",
                "You keep the right rows, but return a count. `.mean()` gives the share.",
                like=lambda column, value, y, label: (y[column == value] == label).sum(),
            ),
        ],
    ),
]

LESSON = Lesson(_EXERCISES, QUESTIONS)
