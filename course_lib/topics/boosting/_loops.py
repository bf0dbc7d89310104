"""The exercises in which the student writes the boosting loop (lesson 11)."""

import numpy as np

from course_lib.calibration import logit, sigmoid
from course_lib.ensembles.rules import safe_curvature
from course_lib.practice.exercises import Function, FunctionExercise, Mistake
from course_lib.trees import CARTRegressor

Array = np.ndarray


def my_stage(X: Array, y: Array, prediction: Array, rate: float) -> Array:
    residual = y - prediction
    stump = CARTRegressor(max_depth=1).fit(X, residual)
    return prediction + rate * stump.predict(X)


def my_boost(X: Array, y: Array, X_new: Array, rate: float, n_stages: int, depth: int) -> list:
    prediction = np.full(len(X), y.mean())
    new = np.full(len(X_new), y.mean())
    stages: list = []
    for _ in range(n_stages):
        tree = CARTRegressor(max_depth=depth).fit(X, y - prediction)
        prediction = prediction + rate * tree.predict(X)
        new = new + rate * tree.predict(X_new)
        stages = stages + [new]
    return stages


def my_boost_odds(X: Array, y: Array, X_new: Array, rate: float, n_stages: int, depth: int) -> list:
    score = np.full(len(X), logit(y.mean()))
    new = np.full(len(X_new), logit(y.mean()))
    stages = []
    for _ in range(n_stages):
        q = sigmoid(score)
        residual = y - q
        curvature = safe_curvature(q, residual)
        tree = CARTRegressor(max_depth=depth)
        tree.fit(X, residual / curvature, sample_weight=curvature)
        score = score + rate * tree.predict(X)
        new = new + rate * tree.predict(X_new)
        stages.append(sigmoid(new))
    return stages


def _column(*values: float) -> Array:
    return np.array(values, dtype=float)[:, None]


def _random_stage(rng: np.random.Generator) -> tuple:
    y, prediction = rng.normal(5, 3, (2, 5)).round(2)
    return _column(*rng.permutation(5)), y, prediction, float(rng.choice([0.1, 0.3, 1]))


def _random_run(rng: np.random.Generator, y: Array) -> tuple:
    X, X_new = _column(*rng.permutation(len(y))), _column(*(rng.permutation(len(y))[:3] + 0.25))
    return X, y, X_new, float(rng.choice([0.1, 0.3, 0.8])), 2, int(rng.integers(1, 3))


def _stump(X: Array, target: Array) -> Array:
    return CARTRegressor(max_depth=1).fit(X, target).predict(X)


def _slipped(slip: str, odds: bool = False) -> Function:
    """Either loop, with one named mistake."""

    def loop(X: Array, y: Array, X_new: Array, rate: float, n_stages: int, depth: int) -> object:
        start = float(logit(y.mean())) if odds and slip != "start at the share" else y.mean()
        start = 0.0 if slip == "start at 0" else start
        old, new, stages = np.full(len(X), start), np.full(len(X_new), start), []
        new[:] = {"new rows start at the share": y.mean(), "new rows start at 0": 0}.get(
            slip, start
        )
        for _ in range(n_stages):
            q = sigmoid(old) if odds else old
            curvature = np.ones(len(y))
            if odds and slip != "no curvature":
                curvature = q * (1 - q) if slip == "no limit" else safe_curvature(q, y - q)
            target = y if slip == "fits y" else (q - y if slip == "sign" else y - q)
            target = y - old if slip == "residual of the score" else target
            tree = CARTRegressor(max_depth=1 if slip == "stumps" else depth).fit(
                X,
                target if slip == "not divided" else target / curvature,
                sample_weight=None if slip == "no weights" else curvature,
            )
            old_rate = {"no update": 0, "no rate": 1, "rate once": 1}.get(slip, rate)
            old = old + old_rate * tree.predict(X)
            new = np.full(len(X_new), start) if slip == "latest tree only" else new
            new = new + (1 if slip == "no rate" else rate) * tree.predict(X_new)
            stages.append(sigmoid(new) if odds and slip != "scores" else new)
            new = stages[-1] if slip == "forecast for score" else new
        return {
            "last only": stages[-1],
            "one array": stages[-1:] * n_stages,
            "append after loop": stages[-1:],
            "return in loop": stages[:1],
        }.get(slip, stages)

    return loop


_IN_BOTH_LOOPS = {
    "sign": "Your residuals have the wrong sign, so each stage moves away from `y`.",
    "no update": "Every tree is the same, so each is fitted to the first residuals. After each "
    "stage, the training rows must move, and their residuals must be worked out again.",
    "no rate": "You add each whole tree. Multiply it by `rate` first.",
    "rate once": "The new rows get `rate` times the tree, but the training rows get all of it. "
    "Use `rate` for both.",
    "new rows start at 0": "The training rows start right, but the new rows get only the sum of "
    "the trees. They must start at the same value as the training rows.",
    "stumps": "Your trees always have depth 1. Use `max_depth=depth`.",
    "last only": "That is the result of the last stage. Return a list with one array per stage.",
    "append after loop": "Your list has only the last stage. It needs one array for each stage.",
    "return in loop": "Your list has only the first stage. It needs one array for each stage.",
    "latest tree only": "The new rows get only the start and the latest tree. Add each tree to "
    "their result from the stage before.",
}
_MANY_CAUSES = {"no update", "last only", "append after loop", "return in loop"}
_FOR_NUMBERS = {
    "start at 0": "You start at 0. Start both arrays at the mean of `y`.",
    "fits y": "Your trees are fitted to `y`. Fit each to the residuals, `y - prediction`.",
    "one array": "Your list holds the same array many times, because you change that array in "
    "place, as `+=` and `new[i] = ...` do. `new = new + ...` makes another array.",
}
_FOR_ODDS = {
    "start at 0": "You start at the score 0, a forecast of one half. Start at `logit(y.mean())`.",
    "start at the share": "You start at the share of positives, but the trees add to log-odds. "
    "Start at `logit(y.mean())`.",
    "new rows start at the share": "The training rows start right, but the new rows start at the "
    "share of positives. Start both at `logit(y.mean())`.",
    "no curvature": "That is a plain gradient step. For Newton's step, fit `(y - q) / curvature` "
    "with `sample_weight=curvature`.",
    "no limit": "Your loop is right, but `q * (1 - q)` can be almost 0, and the step is then huge. "
    "Use `safe_curvature(q, y - q)`.",
    "no weights": "The target is right, but the weights are missing: `sample_weight=curvature`.",
    "not divided": "The weights are right. The target must be `(y - q) / curvature`.",
    "residual of the score": "You subtract the score from `y`. The residual is `y - q`, with the "
    "forecast `q = sigmoid(score)`.",
    "forecast for score": "You store the forecast in place of the score, so the next tree is added "
    "to a probability. Keep the score, and use `sigmoid` only for the list.",
    "scores": "Your list holds scores. Turn them into forecasts with `sigmoid`.",
}

_X, _Y = _column(1, 2, 3, 4), np.array([2.0, 4, 10, 16])

STAGE = FunctionExercise(
    name="stage",
    title="One stage",
    solution=my_stage,
    cases=[(_X, _Y, np.full(4, 8.0), 0.5), (_X, _Y, np.array([5.5, 5.5, 10.5, 10.5]), 0.1)],
    random_case=_random_stage,
    n_random=10,
    hints=[
        "The residuals are `y - prediction`. Fit the stump to them, not to `y`.",
        "Return the old prediction plus `rate` times `stump.predict(X)`.",
    ],
    explanation="The stump never sees `y`, only what the prediction still misses.",
    mistakes=[
        Mistake(
            "fits y",
            "Your stump is fitted to `y`. Fit it to the residuals, `y - prediction`.",
            like=lambda X, y, p, rate: p + rate * _stump(X, y),
        ),
        Mistake(
            "fits y, then subtracts",
            "Your stump is fitted to `y`, and you subtract the prediction afterwards. Subtract "
            "first, and fit the stump to the residuals, `y - prediction`.",
            like=lambda X, y, p, rate: p + rate * (_stump(X, y) - p),
        ),
        Mistake(
            "sign",
            "You move away from `y`. The residual is `y - prediction`, and the stump is added.",
            like=lambda X, y, p, rate: p - rate * _stump(X, y - p),
        ),
        Mistake(
            "no rate",
            "You add the whole stump. Multiply it by `rate` first.",
            like=lambda X, y, p, rate: p + _stump(X, y - p),
        ),
        Mistake(
            "fixed rate",
            "You always add half of the stump. Multiply it by `rate`, not by 0.5.",
            like=lambda X, y, p, rate: p + 0.5 * _stump(X, y - p),
        ),
        Mistake(
            "from the mean",
            "You subtract the mean, which is right only in the first stage. The residuals are "
            "`y - prediction`.",
            like=lambda X, y, p, rate: p + rate * _stump(X, y - y.mean()),
        ),
        Mistake(
            "step only",
            "That is the step. Add it to the old prediction.",
            like=lambda X, y, p, rate: rate * _stump(X, y - p),
        ),
        Mistake(
            "rate on the sum",
            "`rate` multiplies only the stump. The old prediction stays whole.",
            like=lambda X, y, p, rate: rate * (p + _stump(X, y - p)),
        ),
        Mistake(
            "own residual",
            "Each row moves by its own residual, as with no tree or a tree with no depth limit. "
            "The step must come from a stump, `CARTRegressor(max_depth=1)`.",
            like=lambda X, y, p, rate: p + rate * (y - p),
        ),
    ],
)

BOOST = FunctionExercise(
    name="boost",
    title="The boosting loop",
    solution=my_boost,
    cases=[
        *((_X, _Y, _column(1, 4), 0.5, n_stages, 1) for n_stages in (1, 3)),
        (_X, np.array([14.0, 12, 10, 11]), _column(1, 4), 1.0, 2, 1),  # it leaves the range of y
        (_X, np.array([2.0, 2, 6, 6]), _column(1, 4), 1.0, 2, 1),  # one stage leaves no residual
    ],
    random_case=lambda rng: _random_run(rng, rng.normal(5, 3, 6).round(2)),
    n_random=6,
    hints=[
        "Keep two arrays, one for the rows of `X` and one for those of `X_new`. Both start at "
        "`y.mean()`.",
        "In the loop, fit one tree to the residuals of the training rows. Add `rate` times its "
        "predictions to both arrays, and append the second array to the list.",
    ],
    explanation="Only the training rows have residuals, so they decide the trees. The new rows "
    "go down the same trees.",
    mistakes=[
        Mistake(slip, message, like=_slipped(slip), many_causes=slip in _MANY_CAUSES)
        for slip, message in (_FOR_NUMBERS | _IN_BOTH_LOOPS).items()
    ],
)

BOOST_ODDS = FunctionExercise(
    name="boost_odds",
    title="Boosting on log loss",
    solution=my_boost_odds,
    cases=[
        (_X, np.array([0, 1, 1, 1]), _column(1, 4), 0.5, 1, 1),
        (_column(1, 2, 3, 4, 5), np.array([0, 0, 1, 0, 1]), _column(1, 3, 5), 0.5, 3, 1),
        (_column(*range(150)), np.array([0] * 149 + [1]), _column(0, 149), 0.01, 1, 1),
        (_column(*range(7)), np.array([0, 1, 1, 0, 0, 0, 0]), _column(0, 3, 6), 0.8, 4, 1),
    ],
    random_case=lambda rng: _random_run(
        rng, rng.permutation([0, 0, 0, 0, 1, 1, int(rng.integers(2))])
    ),
    n_random=6,
    hints=[
        "Copy your `my_boost`. Its two arrays now hold scores, and start at `logit(y.mean())`.",
        "Begin each stage with `q = sigmoid(score)` and `curvature = safe_curvature(q, y - q)`. "
        "Fit the tree to `(y - q) / curvature`, with `sample_weight=curvature`.",
    ],
    explanation="The loop is the same. The loss decides only the start, and what each tree fits.",
    mistakes=[
        Mistake(slip, message, like=_slipped(slip, odds=True), many_causes=slip in _MANY_CAUSES)
        for slip, message in (_FOR_ODDS | _IN_BOTH_LOOPS).items()
    ],
)
