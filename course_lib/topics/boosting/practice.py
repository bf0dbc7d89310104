"""Practice for lesson 11."""

import numpy as np

from course_lib.practice.exercises import FunctionExercise, Lesson, Mistake, ValueExercise
from course_lib.topics.boosting._loops import BOOST, BOOST_ODDS, STAGE
from course_lib.topics.boosting._quiz import QUESTIONS


def my_best_stage(losses: list[float], patience: int) -> int:
    best = 0
    for position, loss in enumerate(losses):
        if loss < losses[best]:
            best = position
        if position - best >= patience:
            break
    return best + 1


def my_reweight(weight: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    error = weight[wrong].sum() / weight.sum()
    raised = np.where(wrong, weight * (1 - error) / error, weight)
    return raised * weight.sum() / raised.sum()


def _last_of_equals(losses: list[float], patience: int) -> int:
    return my_best_stage([loss - 1e-9 * i for i, loss in enumerate(losses)], patience)


def _never_resets(losses: list[float], patience: int) -> int:
    no_new_low = np.diff(np.minimum.accumulate(losses), prepend=np.inf) == 0
    return int(np.argmin(np.array(losses)[np.cumsum(no_new_low) < patience])) + 1


def _waits_for_any_fall(losses: list[float], patience: int) -> int:
    waited = 0
    for stage in range(1, len(losses)):
        waited = 0 if losses[stage] < losses[stage - 1] else waited + 1
        if waited == patience:
            return int(np.argmin(losses[:stage])) + 1
    return int(np.argmin(losses)) + 1


def _odds(weight: np.ndarray, wrong: np.ndarray) -> float:
    return weight[~wrong].sum() / weight[wrong].sum()


def _raised(weight: np.ndarray, wrong: np.ndarray, factor: float) -> np.ndarray:
    raised = weight * factor**wrong
    return raised * weight.sum() / raised.sum()


def _forgets_weights(weight: np.ndarray, wrong: np.ndarray) -> np.ndarray:
    raised = np.where(wrong, _odds(weight, wrong), weight)
    return raised * weight.sum() / raised.sum()


def _random_losses(rng: np.random.Generator) -> tuple[list[float], int]:
    return (rng.integers(1, 10, rng.integers(1, 9)) / 10).tolist(), int(rng.integers(1, 4))


def _random_weights(rng: np.random.Generator) -> tuple[np.ndarray, np.ndarray]:
    wrong = rng.permutation([True, False, *(rng.random(rng.integers(1, 5)) < 0.3)])
    return rng.integers(1, 9, len(wrong)) / 4, wrong


def _first_unless_stopped(losses: list[float], patience: int) -> int:
    best = my_best_stage(losses, patience)
    return best if len(losses) - best >= patience else 1


SECOND_STAGE = ValueExercise(
    name="second_stage",
    title="The second stage",
    answer=13.25,
    hints=[
        "The fourth row is alone in its leaf. What is the mean residual there?",
        "Take its prediction after stage 1, and add 0.5 times the value of that leaf.",
    ],
    explanation="The leaf's value is the row's residual, 16 − 10.5 = 5.5. The prediction becomes "
    "10.5 + 0.5 × 5.5 = 13.25.",
    mistakes=[
        Mistake("no rate", "You add the whole leaf. Multiply it by the learning rate.", value=16),
        Mistake("from the start", "Add to the prediction after stage 1, not to 8.", value=10.75),
        Mistake("leaf", "That is the leaf's value. Add half of it to the prediction.", value=5.5),
        Mistake("step", "That is the step. Add it to the prediction after stage 1.", value=2.75),
        Mistake("fits y", "The leaf holds the mean residual, not the mean target.", value=18.5),
        Mistake("sign", "The prediction is too low, so the step must raise it.", value=7.75),
        Mistake("old residual", "Use the residual after stage 1, not the first one.", value=14.5),
        Mistake("old split", "The second stump leaves the fourth row alone.", value=11.75),
    ],
)

NEWTON_LEAF = ValueExercise(
    name="newton_leaf",
    title="The value of a leaf",
    answer=1.2,
    tolerance=0.005,
    hints=[
        "The residuals $y - q$ are 0.5, 0.2 and −0.1.",
        "The curvatures $q(1 - q)$ are 0.25, 0.16 and 0.09. Divide one sum by the other.",
    ],
    explanation="(0.5 + 0.2 − 0.1) / (0.25 + 0.16 + 0.09) = 0.6 / 0.5 = 1.2.",
    mistakes=[
        Mistake("mean", "That is the mean residual. Divide the sum by the curvatures.", value=0.2),
        Mistake("sum", "That is the sum of the residuals. Now divide it.", value=0.6),
        Mistake("sign", "The residual is $y - q$, not $q - y$.", value=-1.2),
        Mistake("sizes", "The third residual is negative. Keep its sign.", value=1.6),
        Mistake(
            "mean of ratios",
            "You divide row by row. Add up first, and then divide once.",
            value=(0.5 / 0.25 + 0.2 / 0.16 - 0.1 / 0.09) / 3,
        ),
    ],
)

BEST_STAGE = FunctionExercise(
    name="best_stage",
    title="Early stopping",
    solution=my_best_stage,
    cases=[
        ([0.6, 0.4, 0.5], 1),
        ([0.6, 0.4, 0.5, 0.3], 1),
        ([0.6, 0.4, 0.5, 0.3], 2),
        ([0.5, 0.5, 0.6], 2),
        ([0.5, 0.6, 0.4, 0.5, 0.3], 2),
        ([0.4, 0.7, 0.6, 0.5, 0.1], 3),
        ([0.5, 0.499, 0.6], 1),
    ],
    random_case=_random_losses,
    hints=[
        "Loop with `for position, loss in enumerate(losses)`, and remember the position of the "
        "lowest loss so far.",
        "`break` when the position is `patience` past the best one. Position 0 is stage 1.",
    ],
    explanation="The wait starts again at each new lowest loss. We return the best stage, and "
    "drop the trees that came after it.",
    mistakes=[
        Mistake(
            "previous stage",
            "You start the wait again whenever the loss is lower than in the stage "
            "before. Only a new lowest loss of all starts it again.",
            like=_waits_for_any_fall,
        ),
        Mistake(
            "position",
            "That is the position in the list. Position 0 is stage 1, so add 1.",
            like=lambda losses, patience: my_best_stage(losses, patience) - 1,
        ),
        Mistake(
            "never stops",
            "You take the lowest of all the losses. Stop when `patience` stages in a row bring "
            "no new lowest loss: later stages would never be fitted.",
            like=lambda losses, patience: int(np.argmin(losses)) + 1,
            many_causes=True,
        ),
        Mistake(
            "waits too long",
            "You wait one stage too long. Stop after exactly `patience` stages with no new low.",
            like=lambda losses, patience: my_best_stage(losses, patience + 1),
            many_causes=True,
        ),
        Mistake(
            "no patience",
            "You stop at the first stage that is no better. Wait for `patience` such stages.",
            like=lambda losses, patience: my_best_stage(losses, 1),
            many_causes=True,
        ),
        Mistake(
            "where it stopped",
            "That is the stage at which you stopped. Return the best stage before it.",
            like=lambda losses, wait: min(my_best_stage(losses, wait) + wait, len(losses)),
        ),
        Mistake(
            "loss",
            "That is the loss. Return the number of its stage.",
            like=lambda losses, patience: losses[my_best_stage(losses, patience) - 1],
        ),
        Mistake(
            "never resets",
            "You count all the stages that are no better, also those before the best one. "
            "Start the count again at each new lowest loss.",
            like=_never_resets,
        ),
        Mistake(
            "equal",
            "You treat an equal loss as a new low. Of equal losses, the first stays the best.",
            like=_last_of_equals,
        ),
        Mistake(
            "first if never stopped",
            "When the patience never runs out, you return the first stage. Return the best of all "
            "the stages. (`argmax` and `idxmax` give the first position when nothing is True.)",
            like=_first_unless_stopped,
        ),
    ],
)

REWEIGHT = FunctionExercise(
    name="reweight",
    title="AdaBoost's weights",
    solution=my_reweight,
    cases=[
        (np.ones(4), np.array([True, False, False, False])),
        (np.array([2.0, 1, 1, 4]), np.array([False, True, True, False])),
    ],
    random_case=_random_weights,
    hints=[
        "The weighted error is `weight[wrong].sum() / weight.sum()`.",
        "Use `np.where` to multiply only the wrong rows by `(1 - error) / error`. Then multiply "
        "all rows by the old total, and divide by the new total.",
    ],
    explanation="After this, the wrong rows have exactly half of the weight.",
    mistakes=[
        Mistake(
            "equal halves",
            "You give every wrong row the same weight, and every right row too. Multiply "
            "the old weights, so that their differences stay.",
            like=lambda w, wrong: my_reweight(np.full(len(w), w.mean()), wrong),
        ),
        Mistake(
            "two factors",
            "You raise the wrong rows and also lower the right ones, which applies the "
            "factor twice. Leave the right rows as they are until you scale.",
            like=lambda w, wrong: _raised(w, wrong, _odds(w, wrong) ** 2),
        ),
        Mistake(
            "total grows",
            "The total weight has changed. Scale all weights so that it is as before.",
            like=lambda weight, wrong: weight * _odds(weight, wrong) ** wrong,
        ),
        Mistake(
            "total of 1",
            "Your weights add up to 1. Multiply them by the old total, `weight.sum()`.",
            like=lambda weight, wrong: my_reweight(weight, wrong) / weight.sum(),
        ),
        Mistake(
            "rows counted",
            "Your error counts rows. It must be the wrong rows' share of the weight.",
            like=lambda weight, wrong: _raised(weight, wrong, 1 / wrong.mean() - 1),
        ),
        Mistake(
            "error not a share",
            "Your error is the wrong rows' weight. Divide it by the total, `weight.sum()`.",
            like=lambda weight, wrong: _raised(weight, wrong, 1 / weight[wrong].sum() - 1),
        ),
        Mistake(
            "factor as weight",
            "The wrong rows get the factor itself. Multiply their old weights by it.",
            like=_forgets_weights,
        ),
        Mistake(
            "wrong way",
            "You move weight the wrong way. Multiply the wrong rows by `(1 - error) / error`.",
            like=lambda weight, wrong: _raised(weight, wrong, 1 / _odds(weight, wrong)),
        ),
        Mistake(
            "say as factor",
            "You multiply by the say. The factor is `(1 - error) / error`, with no logarithm.",
            like=lambda weight, wrong: _raised(weight, wrong, np.log(_odds(weight, wrong))),
        ),
        Mistake(
            "total doubled",
            "Your weights add up to twice the old total. The wrong rows and the right rows must "
            "each get half of it.",
            like=lambda weight, wrong: 2 * my_reweight(weight, wrong),
        ),
    ],
)

LESSON = Lesson(
    [SECOND_STAGE, STAGE, BOOST, NEWTON_LEAF, BOOST_ODDS, BEST_STAGE, REWEIGHT], QUESTIONS
)
