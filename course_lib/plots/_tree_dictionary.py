"""The nested dictionary that students build in lesson 3, as a tree that can be drawn."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import NDArray

from course_lib._checks.tables import MISSING, as_labels, as_table, as_text, require_same_length
from course_lib.trees.coding import Attribute
from course_lib.trees.node import Node, Reason
from course_lib.trees.tree import LEAF, Tree

_MOST_NODES = 100_000


@dataclass(frozen=True, eq=False, repr=False)
class WrittenTree(Tree):
    """Its nodes answer as the dictionary says, whatever their rows say: a slip must show."""

    written: NDArray[np.intp]
    has_rows: bool

    @property
    def majority(self) -> NDArray[np.intp]:
        return self.written

    @property
    def n_errors(self) -> NDArray[np.float64]:
        return self.n_rows - self.counts[np.arange(self.n_nodes), self.written]


def from_dictionary(root: Any, data: Any = None) -> WrittenTree:
    """With `data`, a pair (X, y), each node counts the rows that reach it."""
    X, y = (None, np.array([], dtype=object)) if data is None else _table(data)
    waiting = [(root, np.arange(len(y)), "the root")]
    attributes, column, answers = list[Attribute](), [], list[Any]()
    for node, rows, place in waiting:  # the list grows as we go, one depth after another
        if len(waiting) > _MOST_NODES:
            raise ValueError(f"The tree has over {_MOST_NODES:,} nodes. Does it contain itself?")
        if not isinstance(node, Mapping):
            column.append(LEAF)
            answers.append(_class_name(node, place))
            continue
        name, branches = _question(node, place)
        values = tuple(map(_name, branches))
        column.append(len(attributes))  # each node has its own branches, and so its own attribute
        attributes.append(Attribute(name, values))
        answers.append(None)
        cells = np.array([]) if X is None else _cells(X, name, rows, attributes[-1])
        for value, child in zip(values, branches.values(), strict=True):
            waiting.append((child, rows[np.flatnonzero(cells == value)], f"{name} = {value}"))

    classes = _in_order({*y, *answers} - {None})
    number = {name: k for k, name in enumerate(classes)}
    labels = np.array([number[label] for label in y], dtype=np.intp)
    counts = [np.bincount(labels[rows], minlength=len(classes)) for _, rows, _ in waiting]
    return WrittenTree(
        tuple(attributes),
        np.array(classes, dtype=object),
        np.array(column),
        np.full(len(column), np.nan),
        np.array(counts, dtype=float),
        np.full(len(column), Reason.NONE, dtype=np.int8),
        written=np.array([number.get(a, c.argmax()) for a, c in zip(answers, counts, strict=True)]),
        has_rows=data is not None,
    )


def end_of_path(node: Node, row: Mapping[Any, Any]) -> Node:
    """The row's leaf, or the node at which its value has no branch."""
    if node.is_leaf:
        return node
    if node.attribute not in row:
        raise ValueError(f"The tree asks about {node.attribute!r}, but the row has no such key.")
    child = node.branches.get(_name(row[node.attribute]))
    return node if child is None else end_of_path(child, row)


def _question(node: Mapping[Any, Any], place: str) -> tuple[Any, Mapping[Any, Any]]:
    branches = node.get("branches")
    if "ask" not in node or not isinstance(branches, Mapping) or not branches:
        raise ValueError(
            f'The node at {place} needs an attribute under "ask", and under "branches" a '
            f"dictionary from its values to subtrees. It has the keys {list(node)[:6]}."
        )
    return node["ask"], branches


def _class_name(leaf: Any, place: str) -> str:
    if not pd.api.types.is_scalar(leaf) or pd.isna(leaf):
        raise ValueError(
            f"The node at {place} is {repr(leaf)[:60]}, but it must be a class or a dictionary. "
            "Does every case of your function return one?"
        )
    return as_text(leaf)


def _name(value: Any) -> str:
    return MISSING if pd.isna(value) is True else as_text(value)


def _in_order(classes: set[Any]) -> list[str]:
    """Numbers by size, so that a class has the colour that it has in a fitted tree."""
    try:
        return sorted(classes, key=float)
    except ValueError:
        return sorted(classes)


def _table(data: Any) -> tuple[pd.DataFrame, NDArray[Any]]:
    if not (isinstance(data, tuple | list) and len(data) == 2):
        raise ValueError("data must be a pair: data=(X, y).")
    X, y = as_table(data[0]), as_labels(data[1])
    require_same_length(X=X, y=y)
    return X, np.array([as_text(label) for label in y], dtype=object)


def _cells(X: pd.DataFrame, name: Any, rows: NDArray[np.intp], asked: Attribute) -> NDArray[Any]:
    if name not in X.columns:
        raise ValueError(f"The tree asks about {name!r}, but X has no such column.")
    cells = X[name].to_numpy()[rows]
    return np.array([MISSING if pd.isna(c) else asked.name_of(c) for c in cells], dtype=object)
