"""The shown solutions against scikit-learn, and the lesson's figures and comparisons."""

import numpy as np
import pytest
from matplotlib.figure import Figure
from scipy import stats
from sklearn.calibration import calibration_curve
from sklearn.linear_model import LogisticRegression

from course_lib.calibration import PlattScaler, platt_targets, sigmoid
from course_lib.data import load_penguins
from course_lib.experiments import car_trials, compare_forecasts, compare_trials, synthetic_table
from course_lib.experiments.synthetic import CALIBRATION, svm_scores
from course_lib.topics.platt_scaling import plot_boundary, plot_newton_bowl
from course_lib.topics.platt_scaling.fitting_exercises import my_platt_fit
from course_lib.topics.platt_scaling.reliability_exercises import my_reliability_table


@pytest.fixture(scope="module")
def rows():
    return [column[CALIBRATION] for column in svm_scores()]


def test_the_shown_table_is_scikit_learns_curve(rows):
    q, y = sigmoid(rows[0]), rows[1]
    _, forecast, observed = np.transpose(my_reliability_table(y, q, np.arange(1, 10) / 10))
    np.testing.assert_allclose([observed, forecast], calibration_curve(y, q, n_bins=10))


def test_the_shown_loop_ends_near_scikit_learns_fit(rows):
    scores, y = rows
    t = platt_targets(y)  # a target is a positive and a negative row, with weights t and 1 - t
    peer = LogisticRegression(C=1e9).fit(
        np.tile(scores, 2)[:, None], np.repeat([1, 0], len(y)), np.r_[t, 1 - t]
    )
    wanted = -peer.coef_[0, 0], -peer.intercept_[0]
    assert my_platt_fit(scores, t, 0.01, 20) == pytest.approx(wanted, abs=0.04)


def test_every_dot_is_on_the_side_of_the_boundary_that_its_score_says():
    X, y = synthetic_table()
    model = LogisticRegression().fit(X, y)
    negatives, _, _, boundary, _ = plot_boundary(X, y, model, Figure().subplots()).lines
    beyond = negatives.get_xydata().sum(axis=1) > sum(boundary.get_xy1())
    assert np.array_equal(beyond, model.decision_function(X[y == 0]) > 0)


def test_newtons_bowl_touches_the_loss_and_the_jump_ends_at_its_bottom(rows):
    lines = plot_newton_bowl(*rows, -0.4, Figure().subplots()).lines
    loss, bowl, start, bottom = (line.get_xydata() for line in lines)
    near = np.abs(loss[:, 0] - start[0, 0]) < 0.05
    np.testing.assert_allclose(bowl[near], loss[near], atol=1e-4)
    assert bottom[0] == pytest.approx(bowl[bowl[:, 1].argmin()], abs=0.02)


def test_the_interval_on_test_rows_is_scipys_paired_one(rows):
    y, first, second = rows[1], sigmoid(2 * rows[0]), sigmoid(rows[0])
    wanted = stats.ttest_rel((first - y) ** 2, (second - y) ** 2).confidence_interval()
    found = compare_forecasts(y, first, second).loc["Brier", ["low", "high"]]
    assert found.tolist() == pytest.approx(list(wanted))


def repair(scores, labels, new_scores):
    A, B = my_platt_fit(scores, platt_targets(labels), 0.05, 50)
    return sigmoid(-A * new_scores - B)


def test_the_trials_use_the_repair_that_they_are_given():
    trials = car_trials(repeats=2, platt=lambda scores, labels, new_scores: new_scores)
    assert trials.xs("Platt", level="method").equals(trials.xs("raw", level="method"))


@pytest.mark.parametrize("platt", [None, repair])
def test_platt_clearly_lowers_the_full_trees_log_loss_and_nothing_else(platt):
    trials = car_trials(platt=platt)
    for measure in ["log loss", "Brier", "error rate"]:
        _, low, high = compare_trials(trials, measure, ("Platt", "raw")).iloc[0]
        assert low < 0 and (high < 0) == (measure == "log loss")
    with pytest.raises(ValueError, match="method"):
        compare_trials(trials, "Brier", ("Plat", "raw"))


def test_in_the_open_task_mass_beats_the_baseline_only_within_a_species():
    penguins, species = load_penguins()
    birds = penguins.assign(species=species).dropna().sample(frac=1, random_state=0)
    male, mass = (birds["sex"] == "male").to_numpy(dtype=int), birds["body_mass_g"] / 1000 - 4
    better = np.where(birds["species"] == "Gentoo", mass - 1.4, mass)
    targets, baseline = platt_targets(male[:200]), np.full(133, male[:200].mean())
    for score, clear in [(mass.to_numpy(), False), (better, True)]:
        A, B = my_platt_fit(score[:200], targets, 0.05, 50)
        change = compare_forecasts(male[200:], sigmoid(-A * score[200:] - B), baseline)
        assert (change.loc["log loss", "high"] < 0) == clear
    best = PlattScaler().fit(better[:200], male[:200]).a_
    assert pytest.approx(best, rel=0.15) == A
