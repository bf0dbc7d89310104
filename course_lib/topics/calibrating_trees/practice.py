"""Practice for lesson 7."""

import numpy as np

from course_lib.practice.exercises import (
    FunctionExercise,
    Lesson,
    Mistake,
    ValueExercise,
)
from course_lib.topics.calibrating_trees.isotonic_exercises import GROUPS, ISOTONIC, POOL
from course_lib.topics.calibrating_trees.isotonic_exercises import Groups as Groups
from course_lib.topics.calibrating_trees.isotonic_exercises import my_pool as my_pool
from course_lib.topics.calibrating_trees.questions import QUESTIONS

Array = np.ndarray


def my_reliability(y: Array, q: Array) -> float:
    total = 0.0
    for value in np.unique(q):
        labels = y[q == value]
        total += len(labels) * (value - labels.mean()) ** 2
    return total / len(y)


def my_cost(y: Array, q: Array, miss_cost: float) -> float:
    act = q > 1 / (1 + miss_cost)
    false_alarms = np.sum(act & (y == 0))
    misses = np.sum(~act & (y == 1))
    return false_alarms + miss_cost * misses


def _gaps(y: Array, q: Array) -> Array:
    return np.array([value - y[q == value].mean() for value in np.unique(q)])


def _weights(q: Array) -> Array:
    return np.unique(q, return_counts=True)[1] / len(q)


def _total(y: Array, act: Array, false_alarm: float, miss: float) -> float:
    return false_alarm * np.sum(act & (y == 0)) + miss * np.sum(~act & (y == 1))


def _random_forecasts(rng: np.random.Generator) -> tuple[Array, Array]:
    n = rng.integers(1, 9)
    return rng.integers(0, 2, n), rng.choice(
        [0.03, 0.15, 0.22, 0.27, 0.3, 0.304, 0.45, 0.6, 0.9], n
    )


EXERCISES = [
    ValueExercise(
        name="laplace_by_hand",
        title="Laplace by hand",
        answer=0.2,
        hints=[
            "Add one imaginary acceptable car and one imaginary unacceptable car to the leaf.",
            "The leaf now holds five cars. How many of them are acceptable?",
        ],
        explanation="(0 + 1) / (3 + 2) = 0.2. Three cars are too few to say “never”.",
        mistakes=[
            Mistake("raw_share", "That is the raw share. Add the imaginary rows first.", value=0),
            Mistake(
                "one_imaginary_row",
                "You added a row of one class only. Each class gets one, so the total grows by 2.",
                value=0.25,
            ),
            Mistake(
                "total_unchanged",
                "The imaginary rows count in the total as well.",
                value=1 / 3,
            ),
            Mistake("other_class", "That is the forecast for “unacceptable”.", value=0.8),
        ],
    ),
    ValueExercise(
        name="pool_by_hand",
        title="Pooling by hand",
        answer=5 / 11,
        tolerance=0.005,
        hints=[
            "The only step down is from 2/2 to 1/6. Pool them by adding positives and adding rows.",
            "That gives 3/8. Now compare this new block with its left neighbour.",
        ],
        explanation="2/2 and 1/6 pool to 3/8. That is below 2/3, so pool again: 5/11 = 0.455. "
        "This is above 1/4, and we are done.",
        mistakes=[
            Mistake(
                "no_look_back",
                "Your first merge is right, but 3/8 is below the block on its left. Pool again.",
                value=3 / 8,
            ),
            Mistake(
                "not_pooled",
                "That is the leaf's own share. It is below the 2/2 on its left, so pool them.",
                value=1 / 6,
            ),
            Mistake(
                "shares_averaged",
                "You averaged two shares, as if 2 rows weighed as much as 6. Add the counts.",
                value=(1 + 1 / 6) / 2,
            ),
            Mistake(
                "three_shares_averaged",
                "You pooled the right groups, but averaged their shares. Add the counts.",
                value=(2 / 3 + 1 + 1 / 6) / 3,
            ),
            Mistake(
                "pooled_too_far",
                "You pooled all four. The first group lies below the rest, so it stays apart.",
                value=6 / 15,
            ),
        ],
    ),
    GROUPS,
    POOL,
    ISOTONIC,
    FunctionExercise(
        name="decision_cost",
        title="The total cost",
        solution=my_cost,
        random_case=lambda rng: (*_random_forecasts(rng), float(rng.choice([0.5, 1, 2, 4, 9]))),
        cases=[
            (np.array([0]), np.array([0.3]), 4),
            (np.array([1, 0]), np.array([0.1, 0.22]), 4),
            (np.array([1, 0]), np.array([0.0, 1.0]), 4),
            (np.array([1, 0, 0]), np.array([0.25, 0.25, 0.25]), 3),  # exactly at the threshold
            (np.array([1, 1, 0, 0]), np.array([0.7, 0.6, 0.9, 0.4]), 0.5),
            (np.array([0, 1, 0, 1, 1, 0]), np.array([0.15, 0.05, 0.6, 0.3, 0.02, 0.01]), 9),
        ],
        hints=[
            "`act = q > 1 / (1 + miss_cost)` marks the rows on which you act.",
            "False alarms are `act & (y == 0)`, and misses are `~act & (y == 1)`.",
        ],
        explanation="The forecasts make the decisions, and the labels say which were wrong.",
        mistakes=[
            Mistake(
                "every_rest_costs",
                "You count a miss for every row that you do not act on. Only a positive row "
                "can be missed.",
                like=lambda y, q, c: my_cost(y, q, c) + c * np.sum(1 - y[q <= 1 / (1 + c)]),
            ),
            Mistake(
                "threshold_one_half",
                "You act above 0.5 whatever a miss costs. The threshold must move with the cost.",
                like=lambda y, q, c: _total(y, q > 0.5, 1, c),
            ),
            Mistake(
                "every_positive_costs",
                "You count a miss for every positive row. Count it only if you do not act on it.",
                like=lambda y, q, c: my_cost(y, q, c) + c * np.sum(y[q > 1 / (1 + c)]),
            ),
            Mistake(
                "every_action_costs",
                "You count 1 for every row that you act on. Only a false alarm costs 1: acting on "
                "a positive row is free.",
                like=lambda y, q, c: my_cost(y, q, c) + np.sum(y[q > 1 / (1 + c)]),
            ),
            Mistake(
                "threshold_mirrored",
                "Your threshold rises with `miss_cost`. It must fall, so that you act more often.",
                like=lambda y, q, c: _total(y, q > c / (1 + c), 1, c),
            ),
            Mistake(
                "threshold_from_odds",
                "`1 / miss_cost` is the threshold for the odds. For the probability it is "
                "`1 / (1 + miss_cost)`.",
                like=lambda y, q, c: _total(y, q > 1 / c, 1, c),
            ),
            Mistake(
                "costs_swapped",
                "You count `miss_cost` for a false alarm. A miss is a positive row not acted on.",
                like=lambda y, q, c: _total(y, q > 1 / (1 + c), c, 1),
            ),
            Mistake(
                "hits_for_misses",
                "You count `miss_cost` for the positive rows that you act on. A miss is a positive "
                "row that you do not act on: use `~act`.",
                like=lambda y, q, c: np.where(y == 1, c, 1) @ (q > 1 / (1 + c)),
            ),
            Mistake(
                "expected_cost",
                "That is the cost which the forecasts expect. The real cost depends on the labels.",
                like=lambda _y, q, c: np.minimum(1 - q, c * q).sum(),
            ),
            Mistake(
                "mistakes_counted",
                "The decisions are right, but every mistake costs 1 in your total.",
                like=lambda y, q, c: _total(y, q > 1 / (1 + c), 1, 1),
            ),
        ],
    ),
    ValueExercise(
        name="leaked_leaf",
        title="Predict the leak",
        answer=0.75,
        tolerance=0.005,
        hints=[
            "Among the training rows with the raw forecast 0.75, what share is positive?",
            "The same holds for every leaf. Does that staircase ever step down?",
        ],
        explanation="On the training rows every leaf's forecast equals its observed share, "
        "because that is how it was made. There is no violation, so nothing changes: 0.75.",
        mistakes=[
            Mistake(
                "laplace_instead",
                "That is Laplace's rule. Isotonic regression adds no imaginary rows.",
                value=4 / 6,
            ),
            Mistake(
                "majority_vote",
                "Isotonic regression gives a block its share of positives, not its majority.",
                value=1,
            ),
        ],
    ),
    FunctionExercise(
        name="reliability_term",
        title="The reliability term",
        solution=my_reliability,
        random_case=_random_forecasts,
        cases=[
            (np.array([1, 0]), np.array([0.8, 0.8])),
            (np.array([1, 0, 0]), np.array([0.0, 0.0, 1.0])),
            (np.array([1, 0, 0, 1]), np.array([0.2, 0.2, 0.2, 0.6])),
            (np.array([0, 1, 1, 0, 1, 0]), np.array([0.9, 0.1, 0.9, 0.5, 0.9, 0.1])),
        ],
        hints=[
            "Loop over `np.unique(q)`. The labels of one group are `y[q == value]`.",
            "Add up each group's size times its squared gap, and divide by `len(y)` at the end.",
        ],
        explanation="Compare each forecast with its group's share of positives, not with single "
        "labels. A forecast of 0.5 that comes true half the time then costs nothing.",
        mistakes=[
            Mistake(
                "uncertainty",
                "That is the uncertainty term, which does not depend on the forecasts. "
                "Reliability compares each value of `q` with the share of positives among its"
                " rows.",
                like=lambda y, q: y.mean() * (1 - y.mean()),
            ),
            Mistake(
                "resolution",
                "You compare each group's share of positives with the base rate, which gives the "
                "resolution term. Compare it with the group's forecast.",
                like=lambda y, q: np.mean([(y[q == value].mean() - y.mean()) ** 2 for value in q]),
            ),
            Mistake(
                "whole_brier_score",
                "That is the whole Brier score. Compare the forecast with its group's share of "
                "positives, not with each label.",
                like=lambda y, q: np.mean((q - y) ** 2),
            ),
            Mistake(
                "groups_not_weighted",
                "Every group counts the same in your mean. Weight each by its number of rows.",
                like=lambda y, q: np.mean(_gaps(y, q) ** 2),
            ),
            Mistake(
                "weights_missing",
                "You add the squared gaps without weights. Multiply each by its group's share of "
                "the rows.",
                like=lambda y, q: np.sum(_gaps(y, q) ** 2),
            ),
            Mistake(
                "gap_not_squared",
                "With absolute gaps you have computed ECE. The reliability term squares them.",
                like=lambda y, q: _weights(q) @ np.abs(_gaps(y, q)),
            ),
            Mistake(
                "group_counted_for_each_row",
                "You add a group's term once for each of its rows. Loop over `np.unique(q)`.",
                like=lambda y, q: len(y) * _weights(q) ** 2 @ _gaps(y, q) ** 2,
            ),
            Mistake(
                "base_rate_for_share",
                "You compare each forecast with the base rate. Use the share in its own group.",
                like=lambda y, q: np.mean((q - y.mean()) ** 2),
            ),
            Mistake(
                "not_divided",
                "The sum is right. Divide it by the number of rows.",
                like=lambda y, q: len(y) * my_reliability(y, q),
            ),
            Mistake(
                "weights_squared",
                "You square each group's weight together with its gap. Square only the gap, and "
                "then multiply by the weight.",
                like=lambda y, q: sum(np.mean((q == v) * (q - y)) ** 2 for v in np.unique(q)),
            ),
            Mistake(
                "squared_after_the_sum",
                "You add up the gaps first and square the sum, so gaps above and below cancel. "
                "Square each group's gap before you add.",
                like=lambda y, q: np.mean(q - y) ** 2,
            ),
        ],
    ),
]

LESSON = Lesson(EXERCISES, QUESTIONS)
