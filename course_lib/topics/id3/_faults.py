"""Find the first node at which a student's nested tree departs from ID3, and name the cause."""

import re
from collections.abc import Mapping
from typing import Any

import pandas as pd

from course_lib.impurity import attribute_gains, best_split
from course_lib.practice.exercises import Mistake

_OF_ANY_NODE = {
    "no empty branch": "Your tree has branches only for the values that occur at a node. A new row "
    "can have any value, so every node needs a branch for each one in the given `values`.",
    "empty branch not answered by its parent": "Your function goes wrong at a branch with no rows. "
    "That branch must be a leaf with the commonest class of all its parent's rows.",
    "not the commonest class": "A leaf or a guess is not the commonest class of the rows at its "
    "own node. The labels of a branch are `y[rows]`, and those of its parent are `y`.",
    "tie rule": "Two classes are equally common at a node, and you choose the wrong one. Use "
    "`commonest`, which takes the first in the alphabet.",
    "branches named after attributes": "Your branches have the names of attributes. A loop over "
    "`values` gives its keys. Loop over `values[attribute]`.",
    "values for labels": "A leaf holds a value of the attribute, but it must hold a class. Take "
    "the commonest of `y[rows]`.",
    "branches lost": "Some rows have no branch. Add one entry to the branches for each value, "
    "and return the node after the loop.",
    "not the best split": "A node asks about the wrong attribute. Call `best_split` at every "
    "node, on the rows of that node only, and keep the columns in their order.",
    "another form of tree": "Return a leaf as one label, and any other node as a dictionary with "
    'exactly the keys `"ask"`, `"guess"` and `"branches"`.',
}
_OF_THE_RECURSION = {
    "pure node split": "Your tree asks a question at a node whose rows all have one class. At any "
    "depth, a pure node must be a leaf, even if attributes are left.",
    "attribute used twice": "Your function can ask about the same attribute again and again. "
    "Give each call only the rows of its branch, and drop the column that you asked about.",
    "no stop when attributes run out": "These rows agree on every attribute but differ in class, "
    "so no column is left before the node is pure. It must then become a leaf.",
    "no recursion": "A branch ends in a leaf although it is mixed and an attribute is left. Either "
    "your function stops too early, or it does not call itself to grow each branch.",
    "stops at zero gain": "You stop when no attribute has any gain. ID3 does not, because the "
    "next question may have a gain. Section 4 shows why.",
}


def growth_mistakes(recursive: bool) -> list[Mistake]:
    """The misconceptions of a whole tree, or of a tree with one question."""

    found: dict[str, str | None] = {}  # every mistake asks about the same results

    def fault(result: Any, X: pd.DataFrame, y: pd.Series, values: Values) -> str | None:
        key = repr((result, X.to_numpy().tolist(), y.tolist(), values))
        if key not in found:
            found[key] = _fault(recursive, result, X, y, values)
        return found[key]

    def mistake(name: str, message: str) -> Mistake:
        return Mistake(name, message, when=lambda *seen: fault(*seen) == name)

    messages = (_OF_THE_RECURSION if recursive else {}) | _OF_ANY_NODE
    return [mistake(name, message) for name, message in messages.items()]


class Values(dict[str, list[str]]):
    """Each attribute's values. It ends a runaway recursion, which Python is slow to notice."""

    look_ups = 0

    def __getitem__(self, attribute: str) -> list[str]:
        self.look_ups += 1
        if self.look_ups > 100:  # no test tree has more than 13 questions
            raise RecursionError("the recursion does not end")
        return super().__getitem__(attribute)


def commonest(y: pd.Series) -> Any:
    return y.value_counts().sort_index().idxmax()


def _fault(
    recursive: bool, result: Any, X: pd.DataFrame, y: pd.Series, values: Values
) -> str | None:
    """The name of the misconception behind `result`, a tree or an exception, if it is known."""
    if isinstance(result, RecursionError):
        return "attribute used twice"
    if isinstance(result, ValueError) and re.search(r"shape \([1-9]\d*, 0\)", str(result)):
        return "no stop when attributes run out"
    if isinstance(result, ValueError) and "empty" in str(result):
        return "empty branch not answered by its parent"
    if isinstance(result, BaseException) or result is None:
        return None
    return _in_subtree(result, X, y, values, None, recursive)


def _in_subtree(
    tree: Any, X: pd.DataFrame, y: pd.Series, values: Values, parent_guess: Any, recursive: bool
) -> str | None:
    if y.empty:
        return None if tree == parent_guess else "empty branch not answered by its parent"
    if not isinstance(tree, Mapping):
        return _in_leaf(tree, X, y, is_root=parent_guess is None)
    if set(tree) != {"ask", "guess", "branches"} or not isinstance(tree["branches"], Mapping):
        return "another form of tree"
    attribute = tree["ask"]
    if y.nunique() == 1:
        return "pure node split"
    if attribute in values and attribute not in X:
        return "attribute used twice"
    if attribute != best_split(X, y):
        return "not the best split"
    if fault := _in_class(tree["guess"], y):
        return fault
    if set(tree["branches"]) == set(values):
        return "branches named after attributes"
    if any(isinstance(leaf, str) and leaf == value for value, leaf in tree["branches"].items()):
        return "values for labels"
    if set(X[attribute]) <= set(tree["branches"]) < set(values[attribute]):
        return "no empty branch"
    if not set(X[attribute]) <= set(tree["branches"]):
        return "branches lost"
    for value, subtree in tree["branches"].items():
        rows = X[attribute] == value
        rest = X[rows].drop(columns=attribute if recursive else X.columns)
        found = _in_subtree(subtree, rest, y[rows], values, commonest(y), recursive)
        if found:
            return found
    return None


def _in_class(chosen: Any, y: pd.Series) -> str | None:
    if chosen == commonest(y):
        return None
    return "tie rule" if chosen in set(y.mode()) else "not the commonest class"


def _in_leaf(leaf: Any, X: pd.DataFrame, y: pd.Series, is_root: bool) -> str | None:
    if not isinstance(leaf, str):
        return "another form of tree"
    if y.nunique() == 1 or X.columns.empty:
        return _in_class(leaf, y)
    if attribute_gains(X, y).max() == 0:
        return "stops at zero gain"
    return None if is_root else "no recursion"
