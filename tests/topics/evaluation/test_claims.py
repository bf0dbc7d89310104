"""What lesson 4 says in words, where no printed number shows it."""

import numpy as np
import pytest

from course_lib import evaluation as ev
from course_lib.data import load_car, load_penguins
from course_lib.topics.evaluation.overfitting import (
    FRACTIONS,
    REPEATS,
    mean_errors,
    noisy_car_labels,
)
from course_lib.trees import ID3Classifier


def test_a_tree_of_depth_3_never_says_good():
    X, y = load_car()
    predicted = ev.cross_predict(ID3Classifier(max_depth=3), X, y, ev.stratified_folds(y, 10))
    assert "good" not in set(predicted)


def test_the_widest_gap_has_the_lowest_test_error():
    train, test = mean_errors(0.0)[FRACTIONS.index(0.3)].T.round(3)
    assert test[-1] == test.min() and (test - train).argmax() == len(test) - 1


def test_with_a_fifth_of_the_labels_wrong_depth_4_passes_the_paired_test():
    X, labels = load_car()[0], noisy_car_labels(0.2)
    splits = ev.repeated_splits(labels, 0.7, REPEATS, stratify=True)
    limited, full = (
        ev.cross_validate(ID3Classifier(max_depth=depth), X, labels, splits) for depth in (4, None)
    )
    assert ev.compare_errors(limited, full).high < 0
    assert mean_errors(0.2)[FRACTIONS.index(0.7), :, 1].argmin() == 4


def test_only_the_beak_passes_in_the_open_task():
    X, y = load_penguins()
    birds = X.dropna()
    y = y[birds.index]
    before = birds[["island"]].assign(heavy=birds["body_mass_g"] > 4500)
    questions = birds["sex"] == "male", birds["bill_length_mm"] > 43, birds["body_mass_g"] > 4050
    plain, sex, beak, mass = (
        ev.cross_validate(ID3Classifier(), before.assign(**extra), y, ev.stratified_folds(y, 10))
        for extra in ({}, *({"extra": question} for question in questions))
    )
    assert ev.compare_errors(sex, plain).high >= 0
    assert ev.compare_errors(beak, plain).high < -0.05
    assert ev.compare_errors(mass, plain).difference < 0 < ev.compare_errors(mass, plain).high


@pytest.mark.parametrize(
    "fold_of",
    [
        lambda i: i % 10,
        lambda i: i * 10 // 1728,
        lambda i: np.where(i < 1720, i // 172, i - 1720),
    ],
)
def test_the_last_comparison_ends_alike_however_a_student_cuts_the_folds(fold_of):
    X, y = load_car()
    rows, fold = np.random.default_rng(0).permutation(len(y)), fold_of(np.arange(len(y)))
    pairs = [(list(rows[fold != k]), list(rows[fold == k])) for k in range(10)]
    entropy, gini, misclassification = (
        ev.cross_validate(ID3Classifier(name), X, y, pairs)
        for name in ["entropy", "gini", "misclassification"]
    )
    gap = ev.compare_errors(gini, entropy)
    assert -0.02 < gap.low < 0 < gap.high < 0.02
    assert ev.compare_errors(misclassification, entropy).low > 0
