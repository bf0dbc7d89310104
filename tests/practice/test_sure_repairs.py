"""Answers to the lessons' exercises that a change in a right line would also mend, by accident.

A comment marks the faulty lines. The message may point at those, and at no others.
"""

import inspect
import re
from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.isotonic import IsotonicRegression

from course_lib.calibration import sigmoid  # noqa: F401, since lesson 5 has it for a repair to use
from course_lib.impurity import class_shares, entropy, gain_ratio, impurity_gain
from course_lib.practice import diagnosis
from course_lib.trees import CARTRegressor, ID3Classifier
from tests.practice.checking import verdict


def odds(column, value, y, label):
    kept = y[column == value]
    hits = (kept == label).sum()
    return hits / (kept != label).sum()  # here


def running_mean(y):
    total = error = 0
    for i in range(len(y)):
        total += y[i]
        mean = total / (i + 1)  # here
        error += (y[i] - mean) ** 2  # here
    return error


def two_thirds_is_pure(X, y):
    largest = y.value_counts(normalize=True).max()
    return X.empty or largest > 0.6  # here


def no_guard(column, y):
    shares = column.value_counts(normalize=True)
    return impurity_gain(column, y) / entropy(shares)  # here


def last_stage_at_the_end(losses, patience):
    for n in range(1, len(losses) + 1):
        best = int(np.argmin(losses[:n])) + 1
        if n - best >= patience:
            return best  # here
    return len(losses)  # here


def overwrites_what_it_reads(predict, X, y, name, order):
    values = list(X[name])
    for i in range(len(order)):
        values[i] = values[order[i]]  # here
    shuffled = X.assign(**{name: values})
    return np.mean((y - predict(shuffled)) ** 2) - np.mean((y - predict(X)) ** 2)


def leftover_rows(rows, k):
    size = len(rows) // k
    tests = [[j * size <= i < (j + 1) * size for i in range(len(rows))] for j in range(k)]  # here
    return [(rows[~np.array(test)], rows[test]) for test in tests]


def position_among_the_good(leaves, errors, standard_errors):
    best = np.argmin(errors)
    good = leaves[errors <= errors[best] + standard_errors[best]]
    return np.argmin(good)  # here


def mean_of_the_classes(y, q):
    table = pd.DataFrame({"y": y, "loss": (q - y) ** 2})
    return table.groupby("y")["loss"].mean().mean()


def guard_that_always_holds(column, value, y, label):
    if value not in column:  # here
        return 0.0
    kept = y[column == value]
    return (kept == label).sum() / (len(kept) + 1)  # here


def second_fit_hides_the_first(X, y, train, test):
    model = ID3Classifier().fit(X.iloc[test], y.iloc[test])  # here
    return (model.predict(X.iloc[test]) != y.iloc[test]).mean()


def ratio_for_gain(x, y):
    candidates = np.unique(x)[:-1]
    gains = [gain_ratio(x <= c, y) for c in candidates]
    return candidates[np.argmax(gains)]


def every_label_with_every_forecast(y, q):
    def squared_gap(label, forecast):
        return (forecast - label) ** 2

    return np.mean([squared_gap(*pair) for pair in product(y, q)])  # here


def iterator_used_up(column, value, y, label):
    kept = iter(y[column == value])  # here
    hits = list(kept).count(label)
    try:
        return hits / len(list(kept))  # here
    except ZeroDivisionError:
        return 0.0


def trains_on_all_but_the_test_rows(X, y, train, test):
    rows = []
    for i in range(len(X)):  # here
        if i not in test:  # here
            rows.append(i)
    X_train = X.iloc[rows]  # here
    y_train = y.iloc[rows]  # here
    model = ID3Classifier()
    model.fit(X_train, y_train)  # here
    return np.mean(y.iloc[test] != model.predict(X.iloc[test]))


stump = CARTRegressor(max_depth=1)  # as the lesson has one


def deep_tree_and_half_a_step(X, y, prediction, rate):
    stump = CARTRegressor()
    stump.fit(X, y - prediction)
    return prediction + 0.5 * stump.predict(X)


@pytest.fixture(autouse=True)
def time_to_finish(monkeypatch):
    """A slow machine must search as far as a fast one."""
    monkeypatch.setattr(diagnosis, "SECONDS", 15.0)
    monkeypatch.setattr(diagnosis, "SECONDS_AFTER_A_SYMPTOM", 10.0)


@pytest.mark.parametrize(
    ("lesson", "exercise", "answer"),
    [
        ("regression_trees", "squared_error", running_mean),
        ("id3", "should_stop", two_thirds_is_pure),
        ("impurity", "gain_ratio", no_guard),
        ("boosting", "best_stage", last_stage_at_the_end),
        ("forests", "importance", overwrites_what_it_reads),
        ("evaluation", "folds", leftover_rows),
        ("your_own_data", "choice", position_among_the_good),
        ("platt_scaling", "brier_score", every_label_with_every_forecast),
        ("data", "share_among", iterator_used_up),
        ("evaluation", "leak", trains_on_all_but_the_test_rows),
        ("data", "share_among", guard_that_always_holds),
        ("evaluation", "leak", second_fit_hides_the_first),
    ],
)
def test_no_right_line_is_blamed(lesson, exercise, answer):
    found = verdict(lesson, exercise, answer)
    lines, first = inspect.getsourcelines(answer)
    faulty = {number for number, line in enumerate(lines, first) if "# here" in line}
    assert found.status == "wrong"
    assert set(map(int, re.findall(r"[Ll]ine (\d+)", found.message))) <= faulty, found.message


def test_the_evidence_shows_row_labels_where_they_matter():
    assert "index=[10, 11]" in verdict("id3", "should_stop", first_row_by_label).evidence


def test_no_test_is_made_always_true():
    assert "kept != hits" not in verdict("data", "share_among", odds).change


def last_row_decides(X, y):
    pure = True
    for label in y:
        pure = label == y.iloc[0]
    return X.empty or pure


def absent_label(column, value, y, label):
    counts = y[column == value].value_counts()
    return counts[label] / counts.sum()


def inverts_numbers(sample, n_rows):
    drawn = np.zeros(n_rows, dtype=int)
    drawn[sample] = 1
    return ~drawn


def stores_a_series(predict, X, y, name, order):
    shuffled = X.copy()
    shuffled[name] = X[name].iloc[order]
    return np.mean((y - predict(shuffled)) ** 2) - np.mean((y - predict(X)) ** 2)


def compares_with_nan(column):
    filled = pd.Series([cell for cell in column if cell != np.nan])
    return len(set(filled)) / len(filled)


def counts_on(scores, y):
    groups = []
    positives = 0
    rows = 0
    for value in np.unique(scores):
        positives += y[scores == value].sum()
        rows += np.sum(scores == value)
        groups.append((positives, rows))
    return groups


def one_list_for_both_sides(x, y, threshold):
    left = right = []
    for value, target in zip(x, y, strict=True):
        (left if value <= threshold else right).append(target)
    return sum(len(side) * np.var(side) for side in (left, right) if side)


def looks_in_the_row_labels(sample, n_rows):
    return np.array([row not in pd.Series(sample) for row in range(n_rows)])


def compares_to_store(y):
    total = 0
    total == np.sum((y - y.mean()) ** 2)  # noqa: B015
    return total


def compares_with_the_one_before(X, y):
    before = -1
    for name in X:
        gain = impurity_gain(X[name], y)
        if gain > before:
            best = name
        before = gain
    return best


def only_the_bad_rows(y, q):
    total = 0
    for label, forecast in zip(y, q, strict=True):
        if (forecast > 0.5) != label:
            total += (forecast - label) ** 2
    return total / len(y)


def one_name_for_two_counts(y, q):
    n = len(y)
    total = 0
    for value, n in zip(*np.unique(q, return_counts=True), strict=True):
        total += np.sum(q == value) / n * (value - y[q == value].mean()) ** 2
    return total


def equals_plus(y):
    total = 0
    for target in y:
        total = +((target - y.mean()) ** 2)
    return total


def only_yes_and_no(column, y):
    rule = {}
    for value in column.unique():
        rule[value] = "yes" if (y[column == value] == "yes").mean() > 0.5 else "no"
    return rule


def first_row_by_label(X, y):
    return X.empty or (y == y[0]).all()


def none_for_a_hole(column):
    filled = [cell for cell in column if cell is not None]
    return len(set(filled)) / len(filled)


def no_brackets_and_another_fault(y, q, miss_cost):
    act = q > 1 / 1 + miss_cost
    return np.sum(act & (y == 1)) + miss_cost * np.sum(~act & (y == 1))


def equal_for_at_most(x, y):
    gains = []
    for c in np.unique(x):
        column = x == c
        gains.append(impurity_gain(column, y))
    return np.unique(x)[np.argmax(gains)]


def one_total_for_two_sums(y):
    total = 0
    for target in y:
        total = total + target
    mean = total / len(y)
    for target in y:
        total = total + (target - mean) ** 2
    return total


def hides_sum(y):
    sum = 0
    return sum((y - y.mean()) ** 2)


def passes_the_key(tree, X, y):
    if not isinstance(tree, dict):
        return np.sum(y != tree)
    total = 0
    for branch in tree["branches"]:
        rows = X[tree["ask"]] == branch
        total += passes_the_key(branch, X[rows], y[rows])
    return total


def product_the_wrong_way(sizes, shares):
    return np.dot(shares, sizes) / np.sum(sizes)


def wrong_forecast_used_twice(w, b, x, y, learning_rate):
    z = w @ x + b
    q = 1 / (1 + np.exp(z))
    new = [w[i] - learning_rate * (q - y) * x[i] for i in range(len(w))]
    return np.array(new), b - learning_rate * (q - y)


@pytest.mark.parametrize(
    ("lesson", "exercise", "answer", "words"),
    [
        ("data", "rule", only_yes_and_no, 'looks for `"yes"`'),
        ("id3", "should_stop", first_row_by_label, "`y.iloc[0]`"),
        ("your_own_data", "distinct_share", none_for_a_hole, "NaN is not `None`"),
        ("calibrating_trees", "decision_cost", no_brackets_and_another_fault, "`a / (1 + b)`"),
        ("pruning_and_c45", "best_threshold", equal_for_at_most, "look at `x == c`"),
        ("regression_trees", "squared_error", one_total_for_two_sums, "Set it again"),
        ("regression_trees", "squared_error", hides_sum, "hides the function"),
        ("pruning_and_c45", "count_errors", passes_the_key, "`d[key]`"),
        ("pruning_and_c45", "blend", product_the_wrong_way, "arguments are in the wrong order"),
        ("platt_scaling", "gradient_step", wrong_forecast_used_twice, "exp(z)"),
        ("id3", "should_stop", last_row_decides, "only the last one counts"),
        ("data", "share_among", absent_label, "counts.get(key, 0)"),
        ("forests", "left_out", inverts_numbers, "-1 and -2"),
        ("forests", "importance", stores_a_series, "puts each value back"),
        ("your_own_data", "distinct_share", compares_with_nan, "not even to itself"),
        ("calibrating_trees", "score_groups", counts_on, "needed in every round"),
        ("regression_trees", "split_error", one_list_for_both_sides, "only one list"),
        ("forests", "left_out", looks_in_the_row_labels, "among the row labels"),
        ("regression_trees", "squared_error", compares_to_store, "single `=`"),
        ("impurity", "best_split", compares_with_the_one_before, "only when the `if`"),
        ("platt_scaling", "brier_score", only_the_bad_rows, "must always run"),
        ("calibrating_trees", "reliability_term", one_name_for_two_counts, "different names"),
        ("regression_trees", "squared_error", equals_plus, "`a += b`"),
        ("pruning_and_c45", "best_threshold", ratio_for_gain, "`gain_ratio`"),
        ("platt_scaling", "brier_score", mean_of_the_classes, "`table.groupby"),
    ],
)
def test_the_real_cause_is_named(lesson, exercise, answer, words):
    assert words in verdict(lesson, exercise, answer).message


labels = pd.Series(["a table of the lesson"])


def lambda_with_a_name_of_the_lesson(column, y):
    weights = column.value_counts(normalize=True).to_numpy()
    parts = y.groupby(column).apply(lambda labels: entropy(class_shares(labels)))
    return entropy(class_shares(y)) - weights @ parts.to_numpy()


def helper_with_a_name_of_the_lesson(y):
    def labels():
        return y

    return np.sum(labels() ** 2 - y.mean())


def plus_as_a_sign(y):
    sign = +1
    return sign * np.sum(y**2 - y.mean())


def own_word(y):
    way = "squares"
    return np.sum(y**2 - y.mean()) if way == "squares" else 0


def in_the_order_of_the_rows(scores, y):
    fitted = np.empty(len(scores))
    fitted[np.argsort(scores)] = IsotonicRegression().fit_transform(scores, y)[np.argsort(scores)]
    return fitted.tolist()


def shares_in_order_of_name(y):
    shares = y.groupby(y).apply(lambda group: len(group) / len(y))
    return shares.iloc[0]


def term_from_the_round_before(shares):
    total = 0.0
    for i in range(len(shares)):
        share = shares[i]
        if share > 0:
            term = -share * np.log2(share)
        total = total + term
    return total


def row_label_of_the_best(x, y):
    candidates = pd.Series(x).drop_duplicates().sort_values()
    return candidates.apply(lambda c: impurity_gain(x <= c, y)).idxmax()


def last_with_any_gain(x, y):
    return [c for c in np.unique(x) if impurity_gain(x < c, y) >= 0][-1]


def position_of_the_worst(x, y):
    cuts = np.unique(x)[:-1]
    return np.argmax([sum(len(s) * s.var() for s in (y[x <= c], y[x > c])) for c in cuts])


def infinite_ratio(column, y):
    information = np.log2(column.nunique())
    if information == 0:
        return np.inf
    return impurity_gain(column, y) / information


def wrong_denominator_and_no_guard(column, y):
    return impurity_gain(column, y) / np.log(np.float64(column.nunique()))


@pytest.mark.parametrize(
    ("lesson", "exercise", "answer", "words"),
    [
        ("data", "baseline", shares_in_order_of_name, "look at `len(group)`"),
        ("impurity", "entropy", term_from_the_round_before, "Another variable must get"),
        ("pruning_and_c45", "best_threshold", row_label_of_the_best, "That is the best gain"),
        ("pruning_and_c45", "best_threshold", last_with_any_gain, "worst threshold"),
        ("impurity", "gain_ratio", wrong_denominator_and_no_guard, "is right"),
        ("impurity", "gain_ratio", infinite_ratio, "must depend on the input"),
        ("regression_trees", "best_threshold", position_of_the_worst, "in the best way"),
        ("boosting", "stage", deep_tree_and_half_a_step, "should not be there"),
        ("impurity", "gain", lambda_with_a_name_of_the_lesson, "earlier cell"),
        ("regression_trees", "squared_error", helper_with_a_name_of_the_lesson, "earlier cell"),
        ("regression_trees", "squared_error", plus_as_a_sign, "+="),
        ("regression_trees", "squared_error", own_word, "no such value"),
        ("calibrating_trees", "isotonic", in_the_order_of_the_rows, "Another variable must get"),
    ],
)
def test_code_that_only_looks_like_a_known_mistake_is_not_blamed(lesson, exercise, answer, words):
    found = verdict(lesson, exercise, answer)
    assert found.status == "wrong" and words not in found.message


def wrong_total_from_a_loop(column, y):
    information = 0
    for share in column.value_counts(normalize=True):
        information += share * np.log(share)
    if information == 0:
        return 0.0
    return impurity_gain(column, y) / information


@pytest.mark.parametrize(
    ("lesson", "exercise", "answer", "variable"),
    [
        ("impurity", "gain_ratio", wrong_total_from_a_loop, "information"),
        ("data", "baseline", shares_in_order_of_name, "shares"),
    ],
)
def test_a_change_that_hides_an_earlier_mistake_says_so(lesson, exercise, answer, variable):
    assert f"how you work out `{variable}`" in verdict(lesson, exercise, answer).message
