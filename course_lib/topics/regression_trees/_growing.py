"""The exercises that grow a tree and predict with it (lesson 9)."""

from typing import Any

import numpy as np

from course_lib.practice.exercises import Function, FunctionExercise, Mistake
from course_lib.topics.regression_trees._searching import has_clear_best, my_best_threshold, rows
from course_lib.topics.regression_trees.tables import Floats


def my_predict(tree: Any, value: float) -> float:
    if not isinstance(tree, dict):  # a leaf
        return tree
    if value <= tree["threshold"]:
        return my_predict(tree["left"], value)
    return my_predict(tree["right"], value)


def my_grow(x: Floats, y: Floats, depth: int) -> Any:
    if depth == 0 or len(np.unique(x)) == 1 or len(np.unique(y)) == 1:
        return y.mean()
    threshold = my_best_threshold(x, y)
    left = x <= threshold
    return {
        "threshold": threshold,
        "left": my_grow(x[left], y[left], depth - 1),
        "right": my_grow(x[~left], y[~left], depth - 1),
    }


def _node(threshold: float, left: Any, right: Any) -> dict[str, Any]:
    return {"threshold": threshold, "left": left, "right": right}


def _random_tree(rng: np.random.Generator, low: int = 0, high: int = 8) -> Any:
    if high - low < 2 or rng.random() < 0.2:
        return float(rng.integers(-10, 60) / 2)
    cut = int(rng.integers(low + 1, high))
    return _node(cut, _random_tree(rng, low, cut), _random_tree(rng, cut, high))


def _never_ties(x: Floats, y: Floats) -> bool:
    if np.ptp(x) == 0 or np.ptp(y) == 0:
        return True
    left = x <= my_best_threshold(x, y)
    return has_clear_best(x, y) and all(_never_ties(x[side], y[side]) for side in (left, ~left))


def _random_growth(rng: np.random.Generator) -> tuple[Floats, Floats, int]:
    while True:
        n = rng.integers(2, 8)
        x, y = rows(rng.integers(0, 8, n), rng.choice([-1, 0.5, 2, 7, 11], n))
        if _never_ties(x, y):
            return x, y, int(rng.integers(1, 5))


def _predict_like(goes_left: Function) -> Function:
    def predict(tree: Any, value: float) -> float:
        while isinstance(tree, dict):
            tree = tree["left" if goes_left(value, tree["threshold"]) else "right"]
        return tree

    return predict


def _grow_while_it_gains(x: Floats, y: Floats, depth: int) -> Any:
    tree = my_grow(x, y, depth)
    is_idle = isinstance(tree, dict) and np.isclose(y[x <= tree["threshold"]].mean(), y.mean())
    return y.mean() if is_idle else tree


def _grow_like(
    leaf: Function = lambda x, y: y.mean(),
    step: int = 1,
    sides: tuple[str, str] = ("left", "right"),
) -> Function:
    """The solution with other leaves, another change of depth, or other names for the sides."""

    def grow(x: Floats, y: Floats, depth: int) -> Any:
        if depth == 0 or np.ptp(x) == 0 or np.ptp(y) == 0:
            return leaf(x, y)
        threshold = my_best_threshold(x, y)
        masks = zip(sides, [x <= threshold, x > threshold], strict=True)
        return {"threshold": threshold} | {s: grow(x[m], y[m], depth - step) for s, m in masks}

    return grow


_STUMP = _node(2.5, 10.0, 20.0)

PREDICT = FunctionExercise(
    name="predict",
    title="Write the prediction",
    solution=my_predict,
    cases=[
        (4.5, 1.0),
        *((_STUMP, value) for value in (1.0, 3.0, 2.5)),
        (_node(5, _STUMP, 30.0), 3.0),
        (_node(1, 0.0, _STUMP), 2.0),
        (_node(1, 0.0, _STUMP), 0.5),
        (_STUMP, -1.0),
        (_STUMP, 0.0),
        (_node(0, -1.0, 1.0), -2.0),
    ],
    random_case=lambda rng: (_random_tree(rng), float(rng.integers(-1, 18) / 2)),
    hints=[
        "If `tree` is not a dictionary, it is a leaf, and the leaf is the answer.",
        'Otherwise compare `value` with `tree["threshold"]`, and return what `my_predict` gives '
        'for `tree["left"]` or for `tree["right"]`.',
    ],
    explanation="Each question sends the value to one subtree, until it reaches a number.",
    mistakes=[
        Mistake(
            "equal_goes_right",
            "A value that equals the threshold must go left. Use `<=`.",
            like=_predict_like(lambda value, threshold: value < threshold),
        ),
        Mistake(
            "sides_swapped",
            'Your sides are swapped. Values up to the threshold go to `"left"`.',
            like=_predict_like(lambda value, threshold: value > threshold),
        ),
        Mistake(
            "value_for_leaf",
            "At a leaf you return `value`, which is the input. The prediction is `tree` itself.",
            like=lambda tree, value: value,
        ),
        Mistake(
            "subtree_returned",
            "You return a subtree that still has a question. The value must go on down, until it "
            "reaches a leaf.",
            when=lambda got, tree, value: (
                isinstance(got, dict) and got in (tree["left"], tree["right"])
            ),
        ),
        Mistake(
            "leaf_as_dictionary",
            "Your code reads a key of a leaf, but a leaf is a number and has no keys. Read a key "
            "only when `isinstance(tree, dict)` is true.",
            when=lambda got, *_: (
                isinstance(got, TypeError) and "'float' object is not subscriptable" in str(got)
            ),
        ),
    ],
)

GROW = FunctionExercise(
    name="grow",
    title="Grow the tree",
    solution=my_grow,
    cases=[
        (*rows([1, 3], [2, 8]), 0),
        (*rows([1, 3], [2, 8]), 1),
        (*rows([1, 2, 4], [1, 2, 9]), 0),
        (*rows([1, 2, 4], [1, 2, 9]), 1),
        (*rows([4, 1, 2], [9, 1, 2]), 2),
        (*rows([1, 2, 4], [1, 8, 9]), 1),
        (*rows([1, 3], [5, 5]), 1),
        (*rows([2, 2], [1, 5]), 1),
        (*rows([1, 2, 3, 4], [3, 1, 5, 3]), 1),
        (*rows([1, 1, 2, 2], [0, 1, 0, 1]), 1),  # the best question gains nothing
        (*rows([1, 1, 2], [0, 0, 6]), 0),  # equal rows each count
        (*rows([1, 2, 3, 4, 5], [0, 1, 4, 13, 40]), 3),
    ],
    random_case=_random_growth,
    n_random=15,
    hints=[
        "Start with the three reasons to stop, joined by `or`. In each case return `y.mean()`.",
        "Otherwise find `threshold = my_best_threshold(x, y)`, and `left = x <= threshold`.",
        "The left subtree is `my_grow(x[left], y[left], depth - 1)`. For the right, use `~left`.",
    ],
    explanation="A node either stops and predicts its mean, or asks the best question and gives "
    "each side to the same function, with one question fewer allowed.",
    mistakes=[
        Mistake(
            "stops_without_gain",
            "You stop when the best question does not lower the error. Ask it anyway, because the "
            "next question may.",
            like=_grow_while_it_gains,
        ),
        Mistake(
            "depth_not_lowered",
            "Your tree grows past the limit. Each level must get a depth that is 1 lower, and "
            "depth 0 must give a leaf.",
            like=_grow_like(step=0),
            many_causes=True,
        ),
        Mistake(
            "one_level_too_many",
            "Your tree is one level too deep. At `depth == 0` no question is allowed.",
            like=lambda x, y, depth: my_grow(x, y, depth + 1),
        ),
        Mistake(
            "one_level_too_few",
            "Your tree stops one level early. At `depth == 1` one question is still allowed.",
            like=lambda x, y, depth: my_grow(x, y, max(depth - 1, 0)),
        ),
        Mistake(
            "mean_of_x",
            "Your leaves hold the mean of `x`. A leaf predicts the target: use `y.mean()`.",
            like=_grow_like(leaf=lambda x, y: x.mean()),
        ),
        Mistake(
            "median",
            "Your leaves hold the median. With squared error, the best prediction is the mean.",
            like=_grow_like(leaf=lambda x, y: np.median(y)),
        ),
        Mistake(
            "sides_swapped",
            'Your sides are swapped. The rows with `x <= threshold` belong under `"left"`.',
            like=_grow_like(sides=("right", "left")),
        ),
        Mistake(
            "no_recursion",
            "Your tree never has more than one question. Each side must grow its own subtree, with "
            "one level less.",
            like=lambda x, y, depth: my_grow(x, y, min(depth, 1)),
            many_causes=True,
        ),
        Mistake(
            "other_keys",
            'A question needs exactly the keys `"threshold"`, `"left"` and `"right"`.',
            when=lambda got, *_: isinstance(got, dict) and got.keys() != _STUMP.keys(),
        ),
        Mistake(
            "only_one_array_cut",
            "You pick rows with a True/False array of another length. `x` and `y` must keep the "
            "same rows, also in a recursive call: `x[left]` and `y[left]`.",
            when=lambda got, *_: isinstance(got, IndexError) and "boolean index" in str(got),
        ),
        Mistake(
            "no_threshold_left",
            "You search for a threshold in a node where all `x` are equal, and there is none. "
            "Return a leaf when `len(np.unique(x)) == 1`.",
            when=lambda got, x, y, depth: (
                np.ptp(x) == 0 and isinstance(got, ValueError) and "empty" in str(got)
            ),
        ),
        Mistake(
            "pure_node_split",
            "You split a node whose targets are all equal. It has no error to remove, "
            "so return a leaf.",
            when=lambda got, x, y, depth: np.ptp(y) == 0 and isinstance(got, dict),
        ),
    ],
)
