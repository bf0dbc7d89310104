import numpy as np
import pytest
from sklearn.model_selection import KFold

from course_lib.data import load_car
from course_lib.evaluation import cross_validate, learning_curve
from course_lib.practice import Practice
from course_lib.trees import ID3Classifier, id3
from tests.practice.checking import verdict


def with_rest(rows, tests):
    return [([row for row in rows if row not in test], list(test)) for test in tests]


def drawn_afresh(rows, k):
    rng = np.random.default_rng(3)
    return with_rest(rows, [rng.choice(rows, len(rows) // k, replace=False) for _ in range(k)])


def blocks(rows, k, extra=0):
    size = len(rows) // k
    return with_rest(rows, [rows[i * size : (i + 1) * size + extra] for i in range(k)])


def last_takes_the_rest(rows, k):
    return with_rest(rows, np.split(rows, len(rows) // k * np.arange(1, k)))


def next_fold_only(rows, k):
    parts = np.array_split(rows, k)
    return [(parts[i - 1], parts[i]) for i in range(k)]


def scikit_learn(rows, k):
    return ((rows[train], rows[test]) for train, test in KFold(k).split(rows))


def wrong(X, y, rows):
    return id3(X.iloc[rows], y.iloc[rows]).predict(X) != y.to_numpy()


def joined_with_plus(rows, k):
    s = len(rows) // k
    return [(rows[: i * s] + rows[(i + 1) * s :], rows[i * s : (i + 1) * s]) for i in range(k)]


def fold_errors(X, y, folds):
    return np.array([wrong(X, y, a)[b].mean() for a, b in folds])


def test_joining_arrays_with_plus_is_explained():
    assert "np.concatenate" in verdict("evaluation", "folds", joined_with_plus).message


@pytest.mark.parametrize(
    ("exercise", "answer", "mistake"),
    [
        ("leak", lambda X, y, a, b: wrong(X, y, a)[a].mean(), "scored on the training rows"),
        ("leak", lambda X, y, a, b: wrong(X, y, a).mean(), "scored on all rows"),
        ("leak", lambda X, y, a, b: wrong(X, y, b)[b].mean(), "fitted on the test rows"),
        ("leak", lambda X, y, a, b: (~wrong(X, y, a))[b].mean(), "accuracy for error"),
        ("leak", lambda X, y, a, b: id3(X[a], y[a]), "columns for rows"),
        ("margin", 0.021, "standard error for margin"),
        ("margin", 0.029, "training rows as n"),
        ("folds", drawn_afresh, "folds overlap"),
        ("folds", lambda rows, k: blocks(rows, k, extra=1), "folds overlap"),
        ("folds", blocks, "rows never tested"),
        ("folds", last_takes_the_rest, "uneven folds"),
        ("folds", next_fold_only, "training rows left out"),
        ("folds", lambda r, k: [(r, t) for t in np.array_split(r, k)], "trained on test rows"),
        ("folds", lambda r, k: [p[::-1] for p in scikit_learn(r, k)], "train and test swapped"),
        ("folds", lambda r, k: list(KFold(k).split(r)), "positions for rows"),
        ("folds", lambda r, k: list(scikit_learn(r, k))[1:], "not k folds"),
        ("folds", np.array_split, "not pairs"),
        ("cross_validate", lambda X, y, f: fold_errors(X, y, f).sum() / len(f), "mean for list"),
        ("cross_validate", lambda X, y, f: 1 - fold_errors(X, y, f), "accuracy for error"),
        (
            "cross_validate",
            lambda X, y, f: fold_errors(X, y, [pair[::-1] for pair in f]),
            "train and test swapped",
        ),
        (
            "cross_validate",
            lambda X, y, f: [(id3(X, y).predict(X) != y)[b].mean() for _, b in f],
            "one tree for all folds",
        ),
        ("precision", 0.5, "recall for precision"),
    ],
)
def test_a_wrong_answer_gets_its_own_diagnosis(exercise, answer, mistake):
    assert verdict("evaluation", exercise, answer).mistake == mistake


@pytest.mark.parametrize(
    ("exercise", "answer"),
    [
        ("leak", lambda X, y, a, b: wrong(X, y, a)[b].mean()),
        ("margin", 0.042),
        ("folds", scikit_learn),
        ("folds", lambda rows, k: with_rest(rows, [rows[i::k] for i in range(k)])),
        ("cross_validate", fold_errors),
        ("folds", lambda rows, k: with_rest(rows, np.array_split(rows[::-1], k))),
        ("precision", 0.8),
    ],
)
def test_a_right_answer_in_another_style_passes(exercise, answer):
    assert verdict("evaluation", exercise, answer).status == "solved"


def test_the_predicted_curve_is_the_measured_one():
    curve = learning_curve(ID3Classifier(max_depth=2), *load_car(), [0.05, 0.9], repeats=10)
    few, many = curve.groupby("train_rows")["train_error"].mean()
    assert (
        verdict("evaluation", "shallow_curve", "rises" if many > few else "falls").status
        == "solved"
    )


def test_picking_rows_by_label_does_not_pass():
    def by_label(X, y, train, test):
        model = ID3Classifier().fit(X.loc[train], y.loc[train])
        return np.mean(model.predict(X.loc[test]) != y.loc[test])

    assert verdict("evaluation", "leak", by_label).mistake == "row labels for positions"


@pytest.mark.parametrize("form", [set, tuple, lambda rows: np.array(rows, dtype=float)])
def test_folds_in_any_form_that_passes_work_in_the_later_cells(form, capsys):
    def my_folds(rows, k):
        return [tuple(map(form, pair)) for pair in with_rest(rows, np.array_split(rows, k))]

    practice, (X, y) = Practice("evaluation"), load_car()
    practice.check("folds", my_folds)
    folds = practice.use("folds")(np.arange(len(y)), 3)
    assert capsys.readouterr().out == "Using your my_folds.\n"
    expected = cross_validate(ID3Classifier(), X, y, list(KFold(3).split(X)))["test_error"].tolist()
    assert cross_validate(ID3Classifier(), X, y, folds)["test_error"].tolist() == expected
    assert practice.use("cross_validate")(X, y, folds) == pytest.approx(expected)
