"""Answers that are right on an exercise's first input, and on nearly every other."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from course_lib.impurity import best_split, gini, impurity_gain
from course_lib.practice.session import load_lesson
from tests.practice.checking import verdict


def any_value(tree, row):
    while isinstance(tree, dict):
        matches = [sub for value, sub in tree["branches"].items() if value in row.values()]
        tree = matches[0] if matches else tree["guess"]
    return tree


def rounded_gains(X, y):
    return pd.Series({name: impurity_gain(X[name], y) for name in X}).round(2).idxmax()


def loses_a_certain_forecast(y, q, edges):
    bounds = [0, *edges, 1]
    masks = [(low <= q) & (q < high) for low, high in pairwise(bounds)]
    return [(rows.sum(), q[rows].mean(), y[rows].mean()) for rows in masks if rows.any()]


def leaf_of_zero_is_false(tree, value):
    while isinstance(tree, dict):
        tree = (value <= tree["threshold"] and tree["left"]) or tree["right"]
    return tree


def positive_values_only(tree, value):
    while isinstance(tree, dict):
        tree = tree["left"] if 0 < value <= tree["threshold"] else tree["right"]
    return tree


def drops_an_impossible_class(sizes, shares):
    return [p for p in sizes @ shares / sizes.sum() if p > 0]


def ignores_small_steps(groups):
    blocks = []
    for m, n in groups:
        while blocks and blocks[-1][0] / blocks[-1][1] - m / n > 0.05:
            m, n = np.add((m, n), blocks.pop())
        blocks.append((m, n))
    return blocks


def ignores_a_rare_class(p):
    return -sum(share * np.log2(share) for share in p if share > 0.001)


def chooses_by_gini(X, y):
    return max(X, key=lambda name: impurity_gain(X[name], y, gini))


def mean_of_whole_numbers(y):
    return ((y - np.full_like(y, y.mean())) ** 2).sum()


def zero_marks_the_outside(y, q, inside):
    kept = (q * inside) > 0
    return kept.sum(), q[kept].mean(), y[kept].mean()


def tie_goes_to_the_first_row(X, y, values):
    ask = best_split(X, y)
    guess = y.mode()[0]
    parts = {value: y[X[ask] == value] for value in values[ask]}
    leaves = {v: max(part, key=list(part).count, default=guess) for v, part in parts.items()}
    return {"ask": ask, "guess": guess, "branches": leaves}


def rounds_the_scores(scores, y):
    masks = [scores.round(2) == value for value in np.unique(scores.round(2))]
    return [(y[rows].sum(), rows.sum()) for rows in masks]


def skips_a_score_of_zero(A, B, score, target, rate):
    gap = target - 1 / (1 + np.exp(A * score + B))
    return (A - rate * gap * score, B - rate * gap) if score else (A, B)


def error_of_zero_is_none_yet(x, y):
    best = lowest = None
    for c in np.convolve(np.unique(x), [0.5, 0.5], "valid"):
        error = sum(len(part) * part.var() for part in (y[x <= c], y[x > c]))
        if not lowest or error < lowest:
            best, lowest = c, error
    return best


def loses_a_forecast_on_an_edge(y, q, edges):
    masks = [(low < q) & (q < high) for low, high in pairwise([-1, *edges, 2])]
    return [(rows.sum(), q[rows].mean(), y[rows].mean()) for rows in masks if rows.any()]


@pytest.mark.parametrize(
    ("lesson", "name", "answer"),
    [
        ("id3", "classify", any_value),
        ("impurity", "best_split", rounded_gains),
        ("platt_scaling", "reliability_table", loses_a_certain_forecast),
        ("regression_trees", "predict", leaf_of_zero_is_false),
        ("regression_trees", "predict", positive_values_only),
        ("pruning_and_c45", "blend", drops_an_impossible_class),
        ("calibrating_trees", "falling_staircase", ignores_small_steps),
        ("impurity", "entropy", ignores_a_rare_class),
        ("impurity", "best_split", chooses_by_gini),
        ("regression_trees", "squared_error", mean_of_whole_numbers),
        ("platt_scaling", "one_bin", zero_marks_the_outside),
        ("id3", "stump", tie_goes_to_the_first_row),
        ("calibrating_trees", "score_groups", rounds_the_scores),
        ("platt_scaling", "platt_step", skips_a_score_of_zero),
        ("regression_trees", "best_threshold", error_of_zero_is_none_yet),
        ("platt_scaling", "reliability_table", loses_a_forecast_on_an_edge),
    ],
)
def test_an_answer_that_is_wrong_only_on_rare_inputs_fails(lesson, name, answer):
    (exercise,) = (e for e in load_lesson(lesson).exercises if e.name == name)
    assert exercise.is_right(answer(*exercise.cases[0]), exercise.cases[0], exercise.expected[0])
    assert not exercise.is_solved_by(answer)


@pytest.mark.parametrize("right", [False, True])
def test_a_forecast_on_an_edge_may_go_to_either_side(right):
    def table(y, q, edges):
        bins = np.digitize(q, edges, right)
        return [(sum(bins == n), q[bins == n].mean(), y[bins == n].mean()) for n in np.unique(bins)]

    assert verdict("platt_scaling", "reliability_table", table).status == "solved"
