"""Lesson 5's fit of A and B: one step, and then the loop."""

# Students read the solutions, so their `zip` has no `strict=`.
# ruff: noqa: B905

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.practice.exercises import FunctionExercise, Mistake

Array = np.ndarray
Pair = tuple[float, float]


def my_platt_step(A: float, B: float, s: float, t: float, learning_rate: float) -> Pair:
    q = 1 / (1 + np.exp(A * s + B))
    step = learning_rate * (t - q)
    return A - step * s, B - step


def my_platt_fit(scores: Array, targets: Array, learning_rate: float, epochs: int) -> Pair:
    A, B = 0.0, 0.0
    for _ in range(epochs):
        for s, t in zip(scores, targets):
            A, B = my_platt_step(A, B, s, t, learning_rate)
    return A, B


def _forecast(z: float) -> float:
    return 1 / (1 + np.exp(z))


def _step_with(error: Callable[[float, float], float]) -> Callable[..., Pair]:
    """A step that works out its error from A * s + B and the target in its own way."""

    def step(A: float, B: float, s: float, t: float, rate: float) -> Pair:
        return A - rate * error(A * s + B, t) * s, B - rate * error(A * s + B, t)

    return step


def _one_after_the_other(A: float, B: float, *row: float) -> Pair:
    new_a, _ = my_platt_step(A, B, *row)
    return new_a, my_platt_step(new_a, B, *row)[1]


def _last_row_only(scores: Array, targets: Array, rate: float, epochs: int) -> Pair:
    return my_platt_fit(scores[-1:], targets[-1:], rate, epochs)


def _random_step(rng: np.random.Generator) -> tuple[Any, ...]:
    return *rng.uniform(-2, 2, 3).round(1).tolist(), *rng.uniform(0.1, 0.9, 2).round(2).tolist()


def _random_fit(rng: np.random.Generator) -> tuple[Any, ...]:
    n, epochs = rng.integers(1, 5, 2).tolist()
    scores, targets = rng.uniform(-2, 2, n).round(1), rng.choice([0.2, 0.75], n)
    return scores, targets, float(rng.choice([0.1, 0.5])), epochs


def _one_mean_step(scores: Array, targets: Array, learning_rate: float, epochs: int) -> Any:
    A, B = 0.0, 0.0
    for _ in range(epochs):
        steps = [
            my_platt_step(A, B, s, t, learning_rate) for s, t in zip(scores, targets, strict=True)
        ]
        A, B = np.mean(steps, axis=0)
    return A, B


PLATT_STEP = FunctionExercise(
    name="platt_step",
    title="One step for A and B",
    solution=my_platt_step,
    cases=[(0.0, 0.0, 2.0, 0.9, 0.1), (-1.0, 0.5, -2.0, 0.1, 0.5), (-2.0, 1.0, 1.5, 0.8, 0.2)]
    + [(-1.0, 0.5, 0.0, 0.9, 0.1)],  # a score of 0 still moves B
    random_case=_random_step,
    hints=[
        "First the forecast: `q = 1 / (1 + np.exp(A * s + B))`.",
        "The new B is `B - learning_rate * (t - q)`. The step for A has the factor `s` too.",
    ],
    explanation="Work out the forecast once, from the old A and B. Then move both against their "
    "slopes.",
    mistakes=[
        Mistake(
            "step_uphill",
            "Your step makes this row's forecast worse. The slope has t − q, and the step "
            "subtracts it. Check both signs.",
            like=_step_with(lambda z, t: _forecast(z) - t),
        ),
        Mistake(
            "minus_inside_exp",
            "Your forecast is 1 minus Platt's forecast, as `sigmoid(A * s + B)` is. Platt's "
            "formula has no minus sign inside exp: `1 / (1 + np.exp(A * s + B))`.",
            like=_step_with(lambda z, t: t - _forecast(-z)),
            many_causes=True,
        ),
        Mistake(
            "no_sigmoid",
            "You use `A * s + B` as the forecast. Put it into `1 / (1 + np.exp(...))` first.",
            like=_step_with(lambda z, t: t - z),
        ),
        Mistake(
            "no_learning_rate",
            "The direction is right, but the step is not multiplied by `learning_rate`.",
            like=lambda A, B, s, t, _: my_platt_step(A, B, s, t, 1),
        ),
        Mistake(
            "score_left_out",
            "A and B moved by the same amount. The slope along A has the factor `s`.",
            like=lambda A, B, *row: np.add((A - B, 0), my_platt_step(A, B, *row)[1]),
        ),
        Mistake(
            "score_in_both",
            "A is right. The slope along B is t − q alone, without the factor `s`.",
            like=lambda A, B, *row: np.add((0, B - A), my_platt_step(A, B, *row)[0]),
        ),
        Mistake(
            "forecast_from_new_a",
            "You worked out the forecast again after changing A. Compute it once, before both.",
            like=_one_after_the_other,
        ),
        Mistake(
            "roles_swapped",
            "`A` and `B` have changed roles in your code. `A` multiplies the score, and `B` is "
            "added.",
            like=lambda A, B, s, t, rate: my_platt_step(B, A, s, t, rate)[::-1],
        ),
    ],
)

PLATT_FIT = FunctionExercise(
    name="platt_fit",
    title="The loop",
    solution=my_platt_fit,
    cases=[
        (np.array([2.0]), np.array([0.9]), 0.1, 1),
        (np.array([2.0, -1.0]), np.array([0.9, 0.2]), 0.5, 1),
        (np.array([2.0, -1.0]), np.array([0.9, 0.2]), 0.5, 3),
        (np.array([2.0, -1.0]), np.array([0.9, 0.2]), 0.0001, 3),
    ],
    random_case=_random_fit,
    hints=[
        "Use two loops: `for _ in range(epochs):` and, inside it, "
        "`for s, t in zip(scores, targets):`.",
        "Keep the result of each step: `A, B = my_platt_step(A, B, s, t, learning_rate)`.",
    ],
    explanation="Each step starts from the A and B that the step before it left.",
    mistakes=[
        Mistake(
            "step_not_kept",
            "A and B are still 0 at the end. Each step returns a new A and B, which the next step "
            "must start from.",
            like=lambda *_: (0, 0),
        ),
        Mistake(
            "every_step_from_0",
            "Your result is that of one step, on the last row, from A = 0 and B = 0. Each step "
            "must start from the result of the step before it.",
            like=lambda scores, targets, rate, _: my_platt_fit(scores[-1:], targets[-1:], rate, 1),
            many_causes=True,
        ),
        Mistake(
            "one_epoch",
            "This is the result of one epoch. Every epoch must go through all the rows again, and "
            "must go on from the A and B that the epoch before it left.",
            like=lambda scores, targets, rate, _: my_platt_fit(scores, targets, rate, 1),
            many_causes=True,
        ),
        Mistake(
            "one_epoch_short",
            "You run one epoch too few. There must be exactly `epochs` of them.",
            like=lambda scores, targets, rate, n: my_platt_fit(scores, targets, rate, n - 1),
            many_causes=True,
        ),
        Mistake(
            "loops_swapped",
            "You repeat each row `epochs` times before the next. Put the loop over epochs outside.",
            like=lambda scores, targets, rate, n: my_platt_fit(
                np.repeat(scores, n), np.repeat(targets, n), rate, 1
            ),
        ),
        Mistake(
            "one_step_for_all_rows",
            "You take one step in each epoch, the mean of the steps of all the rows. Take one step "
            "for each row, and start it from the result of the row before.",
            like=_one_mean_step,
        ),
        Mistake(
            "last_row_only",
            "Only the last row changes A and B. Every row needs its own step, in every epoch.",
            like=_last_row_only,
            many_causes=True,
        ),
        Mistake(
            "row_swapped",
            "The score and the target have changed places. The step takes `s` first, then `t`.",
            like=lambda scores, targets, rate, n: my_platt_fit(targets, scores, rate, n),
        ),
    ],
)
