"""Practice for lesson 5."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.calibration import sigmoid
from course_lib.practice.exercises import (
    FunctionExercise,
    Lesson,
    Mistake,
    ValueExercise,
)
from course_lib.topics.platt_scaling.fitting_exercises import PLATT_FIT, PLATT_STEP
from course_lib.topics.platt_scaling.questions import QUESTIONS
from course_lib.topics.platt_scaling.reliability_exercises import (
    ONE_BIN,
    RELIABILITY_TABLE,
    random_forecasts,
)

Array = np.ndarray


def my_brier(y: Array, q: Array) -> float:
    return np.mean((q - y) ** 2)


def my_step(w: Array, b: float, x: Array, y: int, learning_rate: float) -> tuple[Array, float]:
    error = float(sigmoid(w @ x + b)) - y
    return w - learning_rate * error * x, b - learning_rate * error


def my_targets(n_positive: int, n_negative: int) -> tuple[float, float]:
    return (n_positive + 1) / (n_positive + 2), 1 / (n_negative + 2)


def smoothed_loss(y: Array, q: Array) -> float:
    counts = np.bincount(y, minlength=2)
    high = (counts[1] + 1) / (counts[1] + 2)
    low = 1 / (counts[0] + 2)
    t = np.where(y == 1, high, low)
    return np.mean(-t * np.log(q) - (1 - t) * np.log(1 - q))


def _step_with(error: Callable[[Any, int], Any]) -> Callable[..., Any]:
    """A gradient step that works out its error from the score and the label in its own way."""

    def step(w: Array, b: float, x: Array, y: int, rate: float) -> Any:
        return w - rate * error(w @ x + b, y) * x, b - rate * error(w @ x + b, y)

    return step


def _step_without_the_sum(w: Array, b: float, x: Array, y: int, rate: float) -> Any:
    errors = sigmoid(w * x + b) - y
    return w - rate * errors * x, b - rate * errors


def _bias_from_new_weights(w: Array, b: float, x: Array, y: int, rate: float) -> Any:
    new_w, _ = my_step(w, b, x, y, rate)
    return new_w, my_step(new_w, b, x, y, rate)[1]


def _rising_loss(y: Array, q: Array) -> float:
    counts = np.bincount(y, minlength=2)
    high = (counts[1] + 1) / (counts[0] + 2)
    low = 1 / (counts[0] + 2)
    t = np.where(y == 1, high, low)
    return np.mean(-t * np.log(q) - (1 - t) * np.log(1 - q))


def _loss(t: Array, q: Array) -> float:
    return np.mean(-t * np.log(q) - (1 - t) * np.log(1 - q))


def _loss_with(targets: Callable[[int, int], tuple[float, float]]) -> Callable[..., float]:
    def loss(y: Array, q: Array) -> float:
        return _loss(np.where(y == 1, *targets(np.sum(y == 1), np.sum(y == 0))), q)

    return loss


def _wrong_denominator(positives: int, negatives: int) -> tuple[float, float]:
    return (positives + 1) / (negatives + 2), 1 / (negatives + 2)


def _both_from_positives(positives: int, _negatives: int) -> tuple[float, float]:
    return (positives + 1) / (positives + 2), 1 / (positives + 2)


def _both_from_all_rows(positives: int, negatives: int) -> tuple[float, float]:
    return (positives + 1) / (positives + negatives + 2), 1 / (positives + negatives + 2)


def _same_formula(positives: int, negatives: int) -> tuple[float, float]:
    return (positives + 1) / (positives + 2), (negatives + 1) / (negatives + 2)


def _high_from_all_rows(positives: int, negatives: int) -> tuple[float, float]:
    return (positives + 1) / (positives + negatives + 2), 1 / (negatives + 2)


def _random_step(rng: np.random.Generator) -> tuple[Any, ...]:
    w, x = rng.uniform(-2, 2, (2, rng.integers(1, 4))).round(1)
    return w, round(rng.uniform(-1, 1), 1), x, int(rng.integers(2)), float(rng.choice([0.1, 0.5]))


def _forecasts(y: list[int], q: list[float]) -> tuple[Array, Array]:
    return np.array(y), np.array(q)


def _bias_for_each_attribute(w: Array, b: float, x: Array, y: int, rate: float) -> Any:
    return _step_with(lambda score, y: sigmoid(score + (len(w) - 1) * b) - y)(w, b, x, y, rate)


EXERCISES = [
    ONE_BIN,
    RELIABILITY_TABLE,
    ValueExercise(
        name="ece_by_hand",
        title="ECE by hand",
        answer=0.09,
        hints=[
            "Find each bin's gap between forecast and observed share, without its sign.",
            "The gaps are 0.05, 0.1 and 0.3. Weight each by its bin's share of the 100 rows.",
        ],
        explanation="0.6 × 0.05 + 0.3 × 0.1 + 0.1 × 0.3 = 0.09. The smallest bin has six times "
        "the gap of the largest, and counts exactly as much.",
        mistakes=[
            Mistake(
                "bins_not_weighted",
                "You gave every bin the same weight. A bin of 60 rows counts six times as much "
                "as a bin of 10.",
                value=0.15,
            ),
            Mistake(
                "gaps_cancel",
                "You kept the signs, so a forecast that is too low cancels one that is too high. "
                "Both are errors: take absolute values.",
                value=0.03,
            ),
            Mistake(
                "gaps_summed",
                "That is the plain sum of the gaps. Weight each by its bin's share of the rows.",
                value=0.45,
            ),
        ],
    ),
    ValueExercise(
        name="platt_by_hand",
        title="One forecast by hand",
        answer=float(sigmoid(2)),
        tolerance=0.005,
        hints=["First work out A × s + B.", "That is −2, and exp(−2) is about 0.135."],
        explanation="A × s + B = −3 + 1 = −2, so q = 1 / (1 + exp(−2)) = 0.881.",
        mistakes=[
            Mistake(
                "sign_of_a",
                "That is the probability of the negative class. Platt's form has no minus sign "
                "inside exp: A carries it.",
                value=float(sigmoid(-2)),
            ),
            Mistake(
                "stopped_early", "That is A × s + B. Now put it into 1 / (1 + exp(…)).", value=-2
            ),
            Mistake(
                "sign_of_b",
                "You subtracted B. Inside exp stands A × s + B, so a positive B lowers q.",
                value=float(sigmoid(4)),
            ),
        ],
    ),
    FunctionExercise(
        name="platt_targets",
        title="Platt's targets",
        solution=my_targets,
        random_case=lambda rng: tuple(rng.integers(1, 30, 2).tolist()),
        cases=[(1, 2), (3, 1), (8, 18), (300, 700), (0, 3), (3, 0)],
        hints=[
            "Each target depends on the count of its own class alone.",
            "Both denominators are a count plus 2. Put brackets round each sum.",
        ],
        explanation="Each class gets two imaginary rows, one positive and one negative. Its "
        "target is the share of positives that results.",
        mistakes=[
            Mistake(
                "class_shares",
                "You smooth each class's share of all the rows. Each target counts only the "
                "rows of its own class, and the top of the negative one is just 1.",
                like=lambda plus, minus: np.array([plus + 1, minus + 1]) / (plus + minus + 2),
            ),
            Mistake(
                "wrong_denominator",
                "The positive target is divided by N₋ + 2. It must be N₊ + 2, or the target is "
                "nowhere near 1, and can even pass it.",
                like=_wrong_denominator,
            ),
            Mistake(
                "negative_target_from_positives",
                "Your negative target is 1 minus the positive one. It has its own count: N₋.",
                like=_both_from_positives,
            ),
            Mistake(
                "all_rows_in_denominator",
                "You divided by all the rows, which gives the base rate. Each target counts "
                "only the rows of its own class.",
                like=_both_from_all_rows,
            ),
            Mistake(
                "same_formula_for_both",
                "Your negative target is near 1, because it has the formula of the positive one. "
                "It must be near 0: the top of its fraction is just 1.",
                like=_same_formula,
            ),
            Mistake(
                "positive_target_from_all_rows",
                "The positive target is divided by all the rows. Divide by N₊ + 2.",
                like=_high_from_all_rows,
            ),
            Mistake(
                "counts_swapped",
                "Each target uses the count of the other class. t₊ needs N₊, and t₋ needs N₋.",
                like=lambda positives, negatives: my_targets(negatives, positives),
            ),
            Mistake(
                "no_brackets",
                "Your negative target is above 2, but it must be near 0. The whole sum N₋ + 2 "
                "belongs under the line of its fraction, as in `1 / (n + 2)`.",
                when=lambda result, _positives, _negatives: result[1] > 2,
            ),
            Mistake(
                "targets_swapped",
                "Both numbers are right. Return the positive target first.",
                like=lambda positives, negatives: my_targets(positives, negatives)[::-1],
            ),
        ],
    ),
    PLATT_STEP,
    PLATT_FIT,
    FunctionExercise(
        name="brier_score",
        title="The Brier score",
        solution=my_brier,
        random_case=random_forecasts,
        cases=[
            _forecasts([1], [0.8]),
            _forecasts([1, 0], [0.9, 0.4]),
            _forecasts([0, 0, 1], [0.0, 1.0, 0.3]),
            _forecasts([1, 1, 0], [0.0, 1.0, 0.3]),
            _forecasts([1, 0], [1.0, 0.0]),
            _forecasts([1, 1, 0, 1], [0.6, 0.2, 0.1, 0.95]),
        ],
        hints=[
            "`q - y` gives every row's gap at once.",
            "Square the gaps first, then take `np.mean`.",
        ],
        explanation="Square each row's gap between forecast and label, then average.",
        mistakes=[
            Mistake(
                "log_loss",
                "That is the log loss. The Brier score is the mean of the squared gaps "
                "between `q` and `y`.",
                like=lambda y, q: -np.mean(y * np.log(q) + (1 - y) * np.log(1 - q)),
            ),
            Mistake(
                "absolute_gap",
                "You averaged the gaps without squaring them. That loss is not proper: it is "
                "lowest when you round every forecast to 0 or 1.",
                like=lambda y, q: np.abs(q - y).mean(),
            ),
            Mistake(
                "sum_not_mean",
                "You summed over the rows, so more rows would look worse. Take the mean.",
                like=lambda y, q: np.sum((q - y) ** 2),
            ),
            Mistake(
                "squared_too_late",
                "You averaged first and squared afterwards, so opposite errors cancel.",
                like=lambda y, q: np.mean(q - y) ** 2,
            ),
            Mistake(
                "sum_squared",
                "You add the gaps first and square their sum, so opposite errors cancel. "
                "Square each gap: `(q - y) ** 2`.",
                like=lambda y, q: np.sum(q - y) ** 2 / len(y),
            ),
            Mistake(
                "both_classes",
                "That is lesson 2's form, summed over both classes. Here we want half of it: "
                "the positive class alone.",
                like=lambda y, q: 2 * my_brier(y, q),
            ),
        ],
    ),
    FunctionExercise(
        name="rising_loss",
        title="The loss that rises",
        solution=smoothed_loss,
        random_case=random_forecasts,
        starter=_rising_loss,
        cases=[
            _forecasts([1, 0, 0], [0.8, 0.2, 0.3]),
            _forecasts([1, 1, 1, 0], [0.9, 0.6, 0.7, 0.4]),
            _forecasts([0, 1, 0, 0, 0, 1], [0.1, 0.95, 0.3, 0.05, 0.6, 0.7]),
        ],
        hints=[
            "Print `high` and `low`. They should be a little below 1 and a little above 0.",
            "`counts[0]` is N₋ and `counts[1]` is N₊. Compare `high` with the formula for t₊.",
        ],
        explanation="`high` was divided by N₋ + 2 in place of N₊ + 2. With equally many rows of "
        "each class the two agree, so a test on balanced data would never catch it.",
        mistakes=[
            Mistake(
                "negative_target_from_positives",
                "`high` is right now, but `low` was right before: it needs the negative count.",
                like=_loss_with(_both_from_positives),
            ),
            Mistake(
                "positive_target_from_all_rows",
                "You found the faulty line. But `high` is now divided by all the rows, which gives "
                "about the base rate. Count only the positive rows.",
                like=_loss_with(_high_from_all_rows),
            ),
            Mistake(
                "all_rows_in_denominator",
                "Both targets are now divided by all the rows. Each counts only its own class.",
                like=_loss_with(_both_from_all_rows),
            ),
            Mistake(
                "counts_swapped",
                "Each target now uses the count of the other class. `counts[1]` is N₊.",
                like=_loss_with(lambda positives, negatives: my_targets(negatives, positives)),
            ),
            Mistake(
                "smoothing_removed",
                "That is the plain log loss. Keep the smoothed targets, and mend the faulty one.",
                like=_loss_with(lambda *_: (1, 0)),
            ),
            Mistake(
                "numerator_changed",
                "The top and bottom of `high` agree now, but both count the negative rows.",
                like=_loss_with(lambda _, n: ((n + 1) / (n + 2), 1 / (n + 2))),
            ),
            Mistake(
                "counts_so_far",
                "Each row's target uses only the rows up to that one. Count all the rows first, "
                "and work out the two targets before the loop.",
                like=lambda y, q: _loss(
                    np.where(y == 1, *my_targets(y.cumsum(), (1 - y).cumsum())), q
                ),
            ),
            Mistake(
                "same_formula_for_both",
                "A negative row gets a target near 1 in your code. Its target is 1 / (N₋ + 2), "
                "near 0.",
                like=_loss_with(lambda p, n: ((p + 1) / (p + 2), (n + 1) / (n + 2))),
            ),
        ],
    ),
    FunctionExercise(
        name="gradient_step",
        title="The gradient step",
        solution=my_step,
        random_case=_random_step,
        cases=[
            (np.array([0.0]), 0.0, np.array([2.0]), 1, 0.1),
            (np.array([1.0]), 0.5, np.array([-2.0]), 0, 0.5),
            (np.array([0.5, -1.0]), -0.3, np.array([1.0, 3.0]), 1, 0.2),
            (np.array([0.2, 0.4, -0.1]), 1.0, np.array([1.5, 0.0, -2.0]), 0, 0.05),
        ],
        hints=[
            "The forecast is `sigmoid(w @ x + b)`, and the error is the forecast minus `y`.",
            "The gradient is `error * x` for w and `error` for b. Subtract `learning_rate` times "
            "each, and return both results.",
        ],
        explanation="Work out the error once, from the old w and b. Then move both against their "
        "slopes. A forecast that was too low has a negative error, so the step raises the score.",
        mistakes=[
            Mistake(
                "platts_step",
                "That is Platt's step, whose forecast has no minus sign inside exp. Here the "
                "forecast is `sigmoid(w @ x + b)`, and the error is q − y.",
                like=lambda w, b, x, y, rate: [-part for part in my_step(-w, -b, x, y, rate)],
            ),
            Mistake(
                "flipped_gradient",
                "Your step goes uphill: it makes this row's forecast worse. The error is q − y, "
                "and the step subtracts it. Check both signs.",
                like=_step_with(lambda z, y: y - sigmoid(z)),
            ),
            Mistake(
                "no_sigmoid",
                "You compared the label with the score. Pass the score through `sigmoid` first.",
                like=_step_with(lambda z, y: z - y),
            ),
            Mistake(
                "products_not_added",
                "`w * x` is an array with one product for each attribute. The score is their sum, "
                "one number: use `w @ x`.",
                like=_step_without_the_sum,
            ),
            Mistake(
                "bias_not_in_score",
                "Your forecast leaves out the bias. The score is `w @ x + b`.",
                like=lambda w, b, x, y, rate: _step_with(lambda z, y: sigmoid(z - b) - y)(
                    w, b, x, y, rate
                ),
            ),
            Mistake(
                "extra_sigmoid_slope",
                "You multiplied by q(1 − q), the sigmoid's slope. With log loss that factor "
                "cancels, and only q − y is left.",
                like=_step_with(lambda z, y: (sigmoid(z) - y) * sigmoid(z) * sigmoid(-z)),
            ),
            Mistake(
                "no_learning_rate",
                "The direction is right, but the step is not multiplied by `learning_rate`.",
                like=lambda w, b, x, y, _: my_step(w, b, x, y, 1),
            ),
            Mistake(
                "bias_not_moved",
                "w is right, but b has not moved. Its slope is the error itself.",
                like=lambda w, b, x, y, rate: (my_step(w, b, x, y, rate)[0], b),
            ),
            Mistake(
                "bias_from_new_weights",
                "You worked out the error again after changing w. Both slopes belong to the "
                "old w and b: compute the error once.",
                like=_bias_from_new_weights,
            ),
            Mistake(
                "attribute_left_out",
                "Every weight moved by the same amount. A weight's slope is the error times its "
                "own attribute: `error * x`.",
                like=lambda w, b, x, y, rate: (
                    w - rate * (sigmoid(w @ x + b) - y),
                    my_step(w, b, x, y, rate)[1],
                ),
            ),
            Mistake(
                "bias_for_each_attribute",
                "You add the bias once for each attribute. Add up the products first, and then "
                "add `b` once.",
                like=_bias_for_each_attribute,
            ),
            Mistake(
                "forecast_for_each_attribute",
                "You work out a forecast for each attribute. A row has only one, from the sum of "
                "all the products: `sigmoid(w @ x + b)`.",
                when=lambda got, *case: (
                    np.allclose(got[0], _step_without_the_sum(*case)[0])
                    and not np.allclose(got[0], my_step(*case)[0])
                ),
            ),
        ],
    ),
]

LESSON = Lesson(EXERCISES, QUESTIONS)
