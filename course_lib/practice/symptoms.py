"""What a wrong function's results have in common, whatever its code looks like."""

from collections.abc import Callable
from numbers import Real
from typing import Any

import numpy as np

from course_lib.practice.explanations import Finding
from course_lib.practice.running import attempt
from course_lib.practice.values import quote, same, simplify

# How a result may follow from the right one: (name, message, the right one -> the result).
_RELATIONS: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("wrong sign", "Your result has the right size, but the wrong sign.", np.negative),
    ("percentage", "Your result is 100 times too large. Do not use percent.", lambda x: 100.0 * x),
    ("one minus", "Your result is 1 minus the right one.", lambda x: np.subtract(1, x)),
    ("reversed", "Your result has the right parts, but in reverse order.", lambda x: x[::-1]),
    *(
        ("rounded", "Your result is rounded. Return it with all its digits.", rounder)
        for rounder in [lambda x, digits=digits: np.round(x, digits) for digits in range(1, 6)]
    ),
    (
        "whole numbers",
        "Your result has lost its decimals. Find the step that gives whole numbers. Common causes "
        "are `int`, `//`, and storing into an array of whole numbers.",
        np.trunc,
    ),
    (
        "classes",
        "You turn the right numbers into 0 or 1. Return the numbers themselves.",
        lambda x: np.greater(x, 0.5),
    ),
    ("first missing", "The first item of your result is missing.", lambda x: x[1:]),
    ("last missing", "The last item of your result is missing.", lambda x: x[:-1]),
    ("only first", "You return only the first item. Return all of them.", lambda x: x[0]),
    ("only last", "You return only the last item. Return all of them.", lambda x: x[-1]),
    ("summed", "You add up all the right values. Return each of them.", np.sum),
    ("averaged", "You return the mean of the right values. Return each of them.", np.mean),
    ("position", "You return the position of the largest value. Return all the values.", np.argmax),
]
# And how the right result may follow from it: (name, message, the result -> the right one).
_LAST_STEPS: list[tuple[str, str, Callable[[Any], Any]]] = [
    ("first extra", "Your result has one item too many, at its start.", lambda x: x[1:]),
    ("last extra", "Your result has one item too many, at its end.", lambda x: x[:-1]),
    ("not summed", "Your values are right. Return their sum.", np.sum),
    ("not averaged", "Your values are right. Return their mean.", np.mean),
]
_ORDINALS = ["first", "second", "third", "fourth"]


def relation(results: list[Any], expected: list[Any], tolerance: float) -> Finding | None:
    """One rule that links the result to the right one, on every input."""

    def always(change: Callable[[Any], Any], sources: list[Any], targets: list[Any]) -> bool:
        pairs = zip(sources, targets, strict=False)
        return attempt(lambda: all(same(change(a), b, tolerance) for a, b in pairs)) is True

    # A result that never changes, such as 0, follows from the right one in too many ways.
    if any(isinstance(r, BaseException) for r in results) or is_constant(results):
        return None
    for name, message, change in _RELATIONS:
        if always(change, expected, results):
            return Finding(name, message)
    for name, message, change in _LAST_STEPS:
        if always(change, results, expected):
            return Finding(name, message)
    if all(_items(a) == _items(b) for a, b in zip(results, expected, strict=False)):
        return Finding("order", "Your result has the right items, but in the wrong order.")
    return None


def is_constant(results: list[Any]) -> bool:
    """Whether all the results are equal. 0 and 0.0 are."""
    return all(same(result, results[0]) for result in results)


def wrong_part(results: list[Any], expected: list[Any], tolerance: float) -> Finding | None:
    """Which of several returned values are wrong, if the others are always right."""
    sizes = {len(x) if isinstance(x, tuple) else 0 for x in results + expected}
    if len(sizes) > 1 or not 1 < max(sizes) <= len(_ORDINALS):
        return None
    right, wrong = [], []
    for i, word in enumerate(_ORDINALS[: max(sizes)]):
        agree = all(same(a[i], b[i], tolerance) for a, b in zip(results, expected, strict=True))
        right += [word] * agree
        wrong += [word] * (not agree)
    if not right:
        return None
    message = (
        f"Of the values that you return, the {' and the '.join(right)} "
        f"{'is' if len(right) == 1 else 'are'} always right. Check the {' and the '.join(wrong)}."
    )
    return Finding(f"{wrong[0]} value", message)


def wrong_form(got: Any, expected: Any) -> Finding | None:
    given, wanted = _form(got), _form(expected)
    if given and wanted and given != wanted:
        message = f"On this input your function returns {given}, but it should return {wanted}."
        return Finding("wrong form", message)
    return None


def _items(value: Any) -> Any:
    value = simplify(value)
    return sorted(map(quote, value)) if isinstance(value, list) else object()


def _form(value: Any) -> str | None:
    value = simplify(value)
    if isinstance(value, list | tuple):
        return "a list of 1 item" if len(value) == 1 else f"{len(value)} items"
    forms = {bool: "True or False", Real: "one number", str: "text", dict: "a dictionary or table"}
    return next((form for kind, form in forms.items() if isinstance(value, kind)), None)
