"""Let later cells and exercises call a function that the student may not have written yet."""

import copy
import time
from collections.abc import Callable, Iterator
from types import FunctionType
from typing import Any

from course_lib.practice import beginner
from course_lib.practice.exercises import FunctionExercise
from course_lib.practice.running import Function, Printed, attempt, global_names
from course_lib.practice.values import quote

SECONDS_ON_REAL_DATA = 30.0


def detached(function: Any, stand_in: Callable[[str], Function | None]) -> Any:
    """A copy of the student's function that does not change when cells are run again.

    The student's helpers are copied with it. For each global name that they read, `stand_in` may
    give a function to use in its place. The notebook's own names stay as they are.
    """
    if not isinstance(function, FunctionType):
        return function
    notebook, seen = function.__globals__, set()
    names = dict(notebook)

    def copied(original: FunctionType) -> FunctionType:
        for name in global_names(original.__code__):
            if name not in seen:
                seen.add(name)
                value = notebook.get(name)
                if value is not function and (replacement := stand_in(name)):
                    names[name] = replacement
                elif is_written_in(value, notebook):
                    names[name] = copied(notebook[name])
        twin = FunctionType(
            original.__code__, names, original.__name__, original.__defaults__, original.__closure__
        )
        twin.__kwdefaults__ = original.__kwdefaults__
        return twin

    return copied(function)


def is_written_in(value: Any, notebook: dict[str, Any]) -> bool:
    """Whether this is a function that was defined in the notebook, and not imported."""
    return isinstance(value, FunctionType) and value.__globals__ is notebook


class Supervised:
    """A student's function at work on real data. If it fails there, the course's takes over."""

    def __init__(
        self, exercise: FunctionExercise, theirs: Function, ours: Function, compare: bool
    ) -> None:
        self._exercise, self._theirs, self._ours = exercise, theirs, ours
        self._seconds_to_compare = 1.0 if compare else 0.0
        self.has_failed = False

    def __call__(self, *arguments: Any, **options: Any) -> Any:
        if self.has_failed:
            return self._ours(*arguments, **options)
        comparing, started = self._seconds_to_compare > 0, time.process_time()
        given, named = copy.deepcopy((arguments, options))  # their function may change its input
        printed = Printed()
        tidy = self._exercise.tidy or (lambda result: result)
        result = attempt(lambda: tidy(self._theirs(*given, **named)), SECONDS_ON_REAL_DATA, printed)
        print(printed.getvalue(), end="")
        if not comparing and not isinstance(result, BaseException):
            return result
        # If ours fails too, the input is at fault, and its error is the one to show.
        expected = self._ours(*arguments, **options)
        expected = list(expected) if isinstance(expected, Iterator) else expected
        is_right = self._exercise.is_right(result, (*arguments, *options.values()), expected)
        self._seconds_to_compare -= time.process_time() - started
        if is_right:
            return result
        self.has_failed = True
        print(self._report(result, expected))
        return expected

    def _report(self, result: Any, expected: Any) -> str:
        name = self._exercise.solution.__name__
        if isinstance(result, BaseException):
            what, details = "it fails", beginner.describe(self._theirs, result)
        else:
            what = "its result is different from ours"
            details = f"yours: {quote(result, 200)}\nours:  {quote(expected, 200)}"
        return (
            f"Your {name} passed the check, but on this data {what}.\n{details}\n"
            "Does your code assume something that is true only of small inputs?\n"
            f"The results below come from the course's {name}."
        )
