"""The two exercises in which the student writes reduced-error pruning (lesson 6)."""

import operator
from collections.abc import Callable
from typing import Any

import numpy as np
import pandas as pd

from course_lib.practice.exercises import Function, FunctionExercise, Mistake
from course_lib.practice.values import with_other_row_labels

_VALUES = {"size": ["S", "L"], "colour": ["red", "blue"], "cloth": ["wool", "silk"]}
_CLASSES = ["no", "yes"]


def my_count_errors(tree: Any, X: pd.DataFrame, y: pd.Series) -> int:
    if not isinstance(tree, dict):
        return (y != tree).sum()
    errors = 0
    for value, branch in tree["branches"].items():
        rows = X[tree["ask"]] == value
        errors += my_count_errors(branch, X[rows], y[rows])
    return errors


def my_prune(tree: Any, X: pd.DataFrame, y: pd.Series) -> Any:
    if not isinstance(tree, dict):
        return tree
    ask, guess = tree["ask"], tree["guess"]
    branches = {}
    for value, branch in tree["branches"].items():
        rows = X[ask] == value
        branches[value] = my_prune(branch, X[rows], y[rows])
    subtree = {"ask": ask, "guess": guess, "branches": branches}
    if (y != guess).sum() <= my_count_errors(subtree, X, y):
        return guess
    return subtree


def _parts(tree: Any, X: pd.DataFrame, y: pd.Series, divide: bool) -> dict[str, tuple]:
    """Each branch with its own rows or, wrongly, with all of them."""
    masks = {value: (X[tree["ask"]] == value) | (not divide) for value in tree["branches"]}
    return {value: (tree["branches"][value], X[m], y[m]) for value, m in masks.items()}


def _counting(
    leaf: Callable[[Any], Any] = np.sum, combine: Callable[[list], Any] = sum, divide: bool = True
) -> Function:
    """`my_count_errors`, with one of its steps changed."""

    def count(tree: Any, X: pd.DataFrame, y: pd.Series) -> Any:
        if not isinstance(tree, dict):
            return leaf(y != tree)
        return combine([count(*part) for part in _parts(tree, X, y, divide).values()])

    return count


def _pruning(
    prefers_leaf: Callable[[int, int], bool] = operator.le,
    divide: bool = True,
    judge_pruned: bool = True,
    keep_pruned: bool = True,
) -> Function:
    """`my_prune`, with one of its steps changed."""

    def prune(tree: Any, X: pd.DataFrame, y: pd.Series) -> Any:
        if not isinstance(tree, dict):
            return tree
        parts = _parts(tree, X, y, divide)
        subtree = tree | {"branches": {value: prune(*part) for value, part in parts.items()}}
        as_subtree = my_count_errors(subtree if judge_pruned else tree, X, y)
        if prefers_leaf(my_count_errors(tree["guess"], X, y), as_subtree):
            return tree["guess"]
        return subtree if keep_pruned else tree

    return prune


def _ask(attribute: str, guess: str, *branches: Any) -> dict[str, Any]:
    answers = dict(zip(_VALUES[attribute], branches, strict=True))
    return {"ask": attribute, "guess": guess, "branches": answers}


def _case(tree: Any, *rows: str) -> tuple[Any, ...]:
    """Each row is its values, in the order of `_VALUES`, and then its label."""
    *columns, labels = zip(*map(str.split, rows), strict=True)
    return tree, pd.DataFrame(dict(zip(_VALUES, columns, strict=False))), pd.Series(labels)


def _random_case(rng: np.random.Generator) -> tuple[Any, ...]:
    def grow(attributes: list[str]) -> Any:
        guess = str(rng.choice(_CLASSES))
        if not attributes or (len(attributes) < len(_VALUES) and rng.random() < 0.4):
            return guess
        return _ask(attributes[0], guess, grow(attributes[1:]), grow(attributes[1:]))

    lists = [*_VALUES.values(), _CLASSES]
    rows = [" ".join(rng.choice(values) for values in lists) for _ in range(rng.integers(3, 9))]
    return _case(grow(rng.permutation(list(_VALUES)).tolist()), *rows)


def _latest_question_only(tree: Any, X: pd.DataFrame, y: pd.Series, rows: Any = True) -> int:
    if not isinstance(tree, dict):
        return ((y != tree) & rows).sum()
    branches = tree["branches"].items()
    return sum(_latest_question_only(b, X, y, X[tree["ask"]] == value) for value, b in branches)


_STUMP = _ask("size", "no", "yes", "no")
_TWO_LEVELS = _ask("size", "no", _ask("colour", "yes", "yes", "no"), "no")
_CASES = [
    _case("no", "S yes", "L no", "L yes"),
    _case(_STUMP, "S yes", "L no"),
    _case(_STUMP, "S no", "L yes"),
    _case(_STUMP, "S yes", "S no"),
    _case(_STUMP, "S yes"),
    _case(_TWO_LEVELS, "S blue yes", "L red no"),
    _case(_TWO_LEVELS, "S red yes", "S blue yes", "L red no"),
    _case(_TWO_LEVELS, "S red yes", "S blue no", "L red no", "L blue yes", "L blue yes"),
    _case(_TWO_LEVELS, "L red yes"),
    _case(_ask("size", "no", _ask("colour", "no", "yes", "no"), "yes"), "L red yes"),
    _case(_ask("size", "no", _ask("colour", "yes", "yes", "no"), "yes"), "L red yes"),
    with_other_row_labels(*_case(_STUMP, "S yes", "L yes")),
]
_ALL_ROWS = (
    "Every branch gets all the rows. Give it only the rows that have its value: "
    "`X[rows]` and `y[rows]`."
)

COUNT_ERRORS = FunctionExercise(
    name="count_errors",
    title="Count a tree's errors",
    solution=my_count_errors,
    cases=_CASES,
    random_case=_random_case,
    n_random=8,
    hints=[
        "`isinstance(tree, dict)` is false for a leaf. Then return `(y != tree).sum()`.",
        'Loop with `for value, branch in tree["branches"].items():`, and add up the results of '
        "`my_count_errors(branch, X[rows], y[rows])`.",
    ],
    explanation="Each row goes down exactly one branch, so the errors of the branches add up.",
    mistakes=[
        Mistake("all rows to every branch", _ALL_ROWS, like=_counting(divide=False)),
        Mistake(
            "counts the right rows",
            "You count the rows that are right. A leaf is wrong where `y != tree`.",
            like=_counting(leaf=lambda wrong: np.sum(~wrong)),
        ),
        Mistake(
            "counts all rows",
            "You count all the rows. A leaf must count only the rows where `y != tree` is True.",
            like=_counting(leaf=len),
            many_causes=True,
        ),
        Mistake(
            "rate for count",
            "A leaf returns its error rate. Return its number of errors, with `.sum()`.",
            like=_counting(leaf=lambda wrong: wrong.mean()),
        ),
        Mistake(
            "not added up",
            "You return True or False for each row. Count the True values: `(y != tree).sum()`.",
            when=lambda result, tree, X, y: (
                isinstance(result, pd.Series) and result.equals(y != tree)
            ),
        ),
        Mistake(
            "only the first branch",
            "Only the first branch counts. The errors of all the branches must add up.",
            like=_counting(combine=lambda errors: errors[0]),
            many_causes=True,
        ),
        Mistake(
            "only the last branch",
            "Only the last branch counts. The errors of all the branches must add up.",
            like=_counting(combine=lambda errors: errors[-1]),
            many_causes=True,
        ),
        Mistake(
            "only the latest question",
            "A deep leaf gets all the rows that fit the question just above it, even rows from "
            "other branches. It must get only the rows that fit every question on its path.",
            like=_latest_question_only,
        ),
    ],
)

PRUNE = FunctionExercise(
    name="prune",
    title="Write reduced-error pruning",
    solution=my_prune,
    cases=_CASES,
    random_case=_random_case,
    n_random=8,
    hints=[
        "Start from the loop of `my_count_errors`. In place of a total, fill a dictionary: "
        "`branches[value] = my_prune(branch, X[rows], y[rows])`.",
        'After the loop, make `subtree = {"ask": ..., "guess": ..., "branches": branches}`.',
        'The leaf makes `(y != tree["guess"]).sum()` errors. Compare that with the subtree.',
    ],
    explanation="The recursive calls come before the comparison. So the lowest nodes are judged "
    "first, and each node is compared with what is left below it.",
    mistakes=[
        Mistake(
            "keeps a tie",
            "When the leaf and the subtree make equally many errors, you keep the subtree. "
            "Prefer the smaller tree: compare with `<=`.",
            like=_pruning(operator.lt),
        ),
        Mistake(
            "top down",
            "You compare the leaf with the subtree as it was before pruning. Prune the branches "
            "first, and count the errors of the new subtree.",
            like=_pruning(judge_pruned=False),
        ),
        *(
            Mistake(
                "pruned branches are lost",
                "When a node stays, nothing below it is pruned. The node that you return must hold "
                "the pruned branches.",
                like=_pruning(judge_pruned=judge_pruned, keep_pruned=False),
                many_causes=True,
            )
            for judge_pruned in (True, False)
        ),
        Mistake("all rows to every branch", _ALL_ROWS, like=_pruning(divide=False)),
        *(
            Mistake(
                "reversed",
                "You prune when the leaf makes more errors. Prune when it makes no more errors "
                "than the subtree.",
                like=_pruning(comparison),
            )
            for comparison in (operator.ge, operator.gt)
        ),
        Mistake(
            "never prunes",
            "Your tree comes back unchanged. A node must become a leaf when that leaf makes no "
            "more errors than the subtree.",
            like=lambda tree, X, y: tree,
            many_causes=True,
        ),
        Mistake(
            "only without errors",
            "You prune only when the leaf makes no errors at all. Prune when it makes no more "
            "errors than the subtree.",
            like=_pruning(lambda as_leaf, _: as_leaf == 0),
        ),
        Mistake(
            "branch lost",
            "A branch is missing. Keep every branch of `tree`, also one that no validation row "
            "reaches.",
            when=lambda result, tree, *_: result["branches"].keys() < tree["branches"].keys(),
        ),
        Mistake(
            "leaf as a dictionary",
            'A leaf is only a class, with no dictionary around it. Return `tree["guess"]`.',
            when=lambda result, *_: isinstance(result, dict) and list(result) == ["guess"],
        ),
        Mistake(
            "class from the validation rows",
            'Your new leaf has another class than the node. Use `tree["guess"]`, which comes from '
            "the training rows. The validation rows only decide whether to prune.",
            when=lambda result, tree, X, y: (
                isinstance(tree, dict)
                and result != tree["guess"]
                and isinstance(result, str)
                and (y == result).mean() > 0.5
            ),
        ),
    ],
)
