import numpy as np
import pandas as pd
import pytest
from sklearn import metrics

from course_lib import evaluation as ev
from course_lib.data import load_weather
from course_lib.plots import evaluation as plots
from course_lib.topics.evaluation import figures as splits
from course_lib.topics.id3.tables import shirts
from course_lib.trees import id3
from tests.plots.legibility import text_faults

pytestmark = pytest.mark.filterwarnings("error")


def legible(ax):
    ax.figure.draw_without_rendering()
    assert text_faults(ax.figure) == []
    return ax


def table(errors, train_rows=90):
    sizes = {"train_rows": train_rows, "test_rows": 10}
    return pd.DataFrame({**sizes, "train_error": 0.05, "test_error": errors})


def guesses(n_classes):
    rng = np.random.default_rng(0)
    names = [f"$a long name for class$ {k:02}" for k in range(n_classes)]
    y = rng.choice(names, 700)
    return y, np.where(rng.random(700) < 0.8, y, rng.choice(names, 700))


def test_errors_are_a_dot_for_each_split():
    ax = legible(plots.plot_errors({"gini": table([0.1, 0.3]), "_$mine$": table([0.2])}, 0.4))
    assert [list(line.get_xdata()) for line in ax.lines] == [[0.1, 0.3], [0.2], [0.4, 0.4]]
    assert ax.get_yticklabels()[0].get_text() == "Gini\n20.0% ± 14.1%"


def test_a_learning_curve_joins_the_means_of_each_size():
    ax = legible(plots.plot_learning_curve(table([0.4, 0.2, 0.1, 0.2], [10, 10, 50, 50]), 0.5))
    np.testing.assert_allclose(ax.lines[0].get_xydata(), [[10, 0.3], [50, 0.15]])
    np.testing.assert_allclose(ax.lines[1].get_ydata(), 0.05)


@pytest.mark.parametrize("n_classes", [2, 19])
def test_class_figures_show_what_scikit_learn_counts(n_classes):
    y, predicted = guesses(n_classes)
    drawn = np.zeros((n_classes, n_classes))
    for text in legible(plots.plot_confusion(y, predicted)).texts:
        drawn[text.get_position()[::-1]] = int(text.get_text())
    np.testing.assert_array_equal(drawn, metrics.confusion_matrix(y, predicted))
    marks = [line.get_xdata() for line in legible(plots.plot_precision_recall(y, predicted)).lines]
    np.testing.assert_allclose(marks, metrics.precision_recall_fscore_support(y, predicted)[:2])


def test_classes_that_are_left_out_are_owned_up_to_and_still_counted():
    y, predicted = guesses(40)
    ax = plots.plot_confusion(y, predicted)
    assert "24 commonest of 40" in ax.get_ylabel()
    assert f"{(y != predicted).sum()} of 700" in ax.get_title()


def test_short_class_names_are_not_replaced_by_numbers():
    ax = plots.plot_confusion(range(4, 20), range(4, 20))
    assert ax.get_xticklabels()[0].get_text() == ax.get_yticklabels()[0].get_text() == "4"


def test_a_class_that_is_never_predicted_has_no_precision_mark():
    precision, recall = plots.plot_precision_recall(["a", "b"], ["a", "a"]).lines
    assert (list(precision.get_xdata()), list(recall.get_xdata())) == ([0.5], [1, 0])


def test_errors_by_leaf_size_worked_by_hand():
    X = pd.DataFrame({"colour": ["red", "red", "red", "blue"], "size": ["L", "S", "S", "S"]})
    ax = legible(splits.plot_error_by_leaf_size(id3(*shirts()), X, ["no", "no", "yes", "no"]))
    assert [bar.get_height() for bar in ax.patches] == [1, 0, 0.5, 0, 0, 0]


def test_intervals_folds_and_differences_hold_their_data():
    ((low, _), (high, _)), _ = (
        legible(splits.plot_intervals(0.12, [25, 400])).collections[0].get_segments()
    )
    assert (low, high) == pytest.approx(ev.wilson_interval(3, 25))

    _, play = load_weather()
    folds = ev.stratified_folds(play, 4)
    boxes = {
        tuple(box.get_center().round()) for box in legible(splits.plot_folds(play, folds)).patches
    }
    assert boxes == {(row, i) for i, (_, test) in enumerate(folds) for row in test}

    results = {"a": table([0.2, 0.3, 0.1]), "b": table([0.1, 0.1, 0.1])}
    dots, interval, _ = legible(splits.plot_differences(results, against="b")).lines
    assert dots.get_xdata() == pytest.approx([10, 20, 0])
    mean, low, high, _ = ev.compare_errors(*results.values())
    assert interval.get_xdata() == pytest.approx([100 * low, 100 * mean, 100 * high])


def test_splits_with_the_same_difference_each_get_a_place_of_their_own():
    results = {"a": table([0.1] * 9 + [0.2]), "b": table([0.1] * 10)}
    heights = legible(splits.plot_differences(results, against="b")).lines[0].get_ydata()
    assert np.diff(np.sort(heights)).min() > 0.02


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plots.plot_errors(table([0.1])), "must name its tables"),
        (lambda: plots.plot_errors({"a": [0.1]}), "whole table"),
        (lambda: plots.plot_learning_curve([0.1]), "whole table"),
        (lambda: plots.plot_confusion(["a"], ["a", "b"]), "lengths differ"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
