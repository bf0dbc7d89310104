"""Compare and quote the values that students' code returns."""

import math
from collections.abc import Mapping
from numbers import Real
from typing import Any

import numpy as np
import pandas as pd
from pandas.api.extensions import ExtensionArray

_ENDLESS = "a list or dictionary that contains itself"


def simplify(value: Any) -> Any:
    """`value` in plain Python types, so that a list and an array of the same numbers are alike."""
    try:
        return _plain(value)
    except RecursionError:
        return _ENDLESS


def _plain(value: Any) -> Any:
    if isinstance(value, pd.DataFrame):
        return _plain(value.to_dict("list"))
    if isinstance(value, np.ndarray | np.generic | pd.Series | pd.Index | ExtensionArray):
        return _plain(value.tolist())
    if isinstance(value, Mapping):
        return {_plain(key): _plain(item) for key, item in value.items()}
    if isinstance(value, tuple):
        return tuple(_plain(item) for item in value)
    if isinstance(value, list | range):
        return [_plain(item) for item in value]
    return value


def same(got: Any, expected: Any, tolerance: float = 1e-6) -> bool:
    """Equal up to rounding and the choice of container. NaN equals NaN, and errors go by type."""
    return _same(simplify(got), simplify(expected), tolerance)


def _same(got: Any, expected: Any, tolerance: float) -> bool:
    if got is expected:
        return True
    if isinstance(expected, BaseException):
        return type(got) is type(expected)
    if isinstance(expected, Real) and isinstance(got, Real):
        try:
            close = math.isclose(got, expected, abs_tol=tolerance * (1 + 1e-9))
            return close or (math.isnan(got) and math.isnan(expected))
        except OverflowError:  # an integer too large for a float
            return got == expected
    if isinstance(expected, dict) and isinstance(got, dict):
        return got.keys() == expected.keys() and all(
            _same(got[key], item, tolerance) for key, item in expected.items()
        )
    if isinstance(expected, list | tuple) and isinstance(got, list | tuple):
        return len(got) == len(expected) and all(
            _same(left, right, tolerance) for left, right in zip(got, expected, strict=True)
        )
    try:
        return type(got) is type(expected) and bool(got == expected)
    except (TypeError, ValueError):  # an object that holds arrays has no single answer to ==
        return False


def with_other_row_labels(*case: Any) -> tuple[Any, ...]:
    """The tables as parts of a larger one, where `y[0]` is not the first row."""
    tables = pd.DataFrame | pd.Series
    return tuple(a.set_axis(a.index + 10) if isinstance(a, tables) else a for a in case)


def quote(value: Any, limit: int = 400) -> str:
    """`value` much as a student would type it."""
    text = _ENDLESS if simplify(value) is _ENDLESS else _spell(value)
    return text if len(text) <= limit else text[:limit] + " …"


def _spell(value: Any) -> str:
    if isinstance(value, pd.DataFrame | pd.Series):
        labels = list(value.index)
        index = "" if labels == list(range(len(value))) else f", index={_spell(labels)}"
        return f"pd.{type(value).__name__}({_spell(simplify(value))}{index})"
    if isinstance(value, np.ndarray) and value.ndim:
        return f"np.array({_spell(simplify(value))})"
    if isinstance(value, np.ndarray | np.generic):
        value = value.item()
    if isinstance(value, float):
        return repr(float(f"{value:.6g}") + 0.0)  # adding 0.0 turns -0.0 into 0.0
    if isinstance(value, dict):
        return "{" + ", ".join(f"{_spell(k)}: {_spell(v)}" for k, v in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(_spell, value)) + "]"
    if isinstance(value, tuple):
        return "(" + ", ".join(map(_spell, value)) + (",)" if len(value) == 1 else ")")
    return getattr(value, "__name__", None) or repr(value)
