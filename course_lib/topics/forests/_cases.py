"""Small inputs for the exercises of lesson 10, with models simple enough to follow by hand."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd


def grow(X: Any, y: Any) -> str:
    """In place of a tree, a note of the rows that it was given."""
    return f"tree from x={np.ravel(X).tolist()}, y={np.asarray(y).tolist()}"


@dataclass(frozen=True)
class Stump:
    """Predicts `left` if x is at most `threshold`, or else `right`."""

    threshold: int
    left: float
    right: float

    def predict(self, X: Any) -> np.ndarray:
        return np.where(np.asarray(X)[:, 0] <= self.threshold, self.left, self.right)


def twice_a_plus_b(X: pd.DataFrame) -> np.ndarray:
    return np.asarray(2 * X["a"] + X["b"], dtype=float)


def table(y: Any, **columns: Any) -> tuple[pd.DataFrame, pd.Series]:
    """Like a part of a larger table: the rows' labels are not their positions."""
    index = range(10, 10 + len(y))
    return pd.DataFrame(columns, index=index), pd.Series(y, index=index)


def random_bag(rng: np.random.Generator) -> tuple[Any, ...]:
    n = int(rng.integers(2, 6))
    X, y = table(rng.permutation(50)[:n], x=rng.permutation(9)[:n])
    return grow, X, y, rng.integers(0, n, (rng.integers(1, 5), n))


def random_stumps(rng: np.random.Generator) -> tuple[Any, ...]:
    trees = [Stump(*rng.integers(0, 9, 3).tolist()) for _ in range(rng.integers(1, 6))]
    return trees, pd.DataFrame({"x": rng.integers(0, 9, rng.integers(1, 5))})


def random_sample(rng: np.random.Generator) -> tuple[Any, ...]:
    n = int(rng.integers(1, 9))
    return rng.integers(0, n, n), n


def random_predictions(rng: np.random.Generator) -> tuple[Any, ...]:
    """Every row is left out by at least one tree."""
    while True:
        shape = rng.integers(3, 7), rng.integers(2, 6)
        samples = rng.integers(0, shape[1], shape)
        if all((samples != row).all(axis=1).any() for row in range(shape[1])):
            return rng.integers(0, 10, shape).astype(float), samples


def random_shuffle(rng: np.random.Generator) -> tuple[Any, ...]:
    y, a, b, c = rng.integers(0, 7, (4, rng.integers(3, 7)))
    X, labels = table(y, a=a, b=b, c=c)
    return twice_a_plus_b, X, labels, str(rng.choice(["a", "b", "c"])), rng.permutation(len(y))
