"""Find the mistakes in Python and numpy themselves, which any exercise can meet.

Each finder gives None when it is not sure.
"""

import ast
import builtins
import copy
import inspect
import linecache
import re
import traceback
from collections.abc import Sequence
from functools import partial
from typing import Any

import numpy as np
import pandas as pd

from course_lib.practice.explanations import (
    BRACKETS,
    BY_ONE,
    CALL,
    ENDLESS,
    ERRORS,
    IN_PLAIN_WORDS,
    MATH,
    NAN,
    ON_AN_ARRAY,
    SLIPS,
    UNUSED_COMPARISON,
    Finding,
)
from course_lib.practice.repair.helpers import helpers_of
from course_lib.practice.repair.syntax import definition, names, nodes, parameters
from course_lib.practice.running import Function, TooLong, attempt, global_names, run
from course_lib.practice.values import quote, same

_ONLY_METHODS = {"nunique", "value_counts", "idxmax", "idxmin", "argmax", "argmin"}
_TABLES = pd.DataFrame | pd.Series | np.ndarray
_MANY_FOR_ONE = r"arrays can be converted|convert the series|real number, not (Series|list)"


def own_line(
    answer: Function, error: BaseException, same_cell: bool = False
) -> tuple[int, str] | None:
    """The number and text of the last line of the student's own code that led to the error."""
    cell = getattr(getattr(answer, "__code__", None), "co_filename", None)
    own = [
        (number, linecache.getline(frame.f_code.co_filename, number).strip())
        for frame, number in traceback.walk_tb(error.__traceback__)
        if frame.f_globals is getattr(answer, "__globals__", None) and number
        if not same_cell or frame.f_code.co_filename == cell
    ]
    return own[-1] if own else None


def describe(answer: Function, error: BaseException) -> str:
    """The error, under the student's line that led to it."""
    message = f"{type(error).__name__}: {str(error)[:400]}"
    if isinstance(error, TooLong):
        return "did not finish, and was stopped"
    line = own_line(answer, error, same_cell=True)
    return f"stopped at line {line[0]} of your cell:\n    {line[1]}\n{message}" if line else message


def has_blank(answer: Function) -> bool:
    """Whether a `...` is still waiting to be replaced. In `a[..., 0]` it is numpy's."""
    found = list(nodes(definition(answer)))
    indices = {id(n) for s in found if isinstance(s, ast.Subscript) for n in ast.walk(s.slice)}
    lone = {id(node.value) for node in found if isinstance(node, ast.Expr)}
    blanks = {id(n) for n in found if isinstance(n, ast.Constant) and n.value is ...} - indices
    # A line of just `...` does nothing, so it may have been left above a finished answer.
    return bool(blanks - lone)


def in_code(answer: Function) -> Finding | None:
    """A mistake that can be seen without running the code."""
    called = {id(node.func) for node in nodes(definition(answer)) if isinstance(node, ast.Call)}
    for node in nodes(definition(answer)):
        if isinstance(node, ast.Compare) and _lacks_brackets(node):
            return BRACKETS.at(node.lineno)
        match node:
            case ast.Expr(ast.Compare()):
                return UNUSED_COMPARISON.at(node.lineno)
            case ast.BinOp(ast.BinOp(_, ast.Div(), ast.Constant(1)), ast.Add()):
                return BY_ONE.at(node.lineno)
        if isinstance(node, ast.Compare | ast.BinOp):
            is_equality = isinstance(getattr(node, "ops", [None])[0], ast.Eq | ast.NotEq)
            for side in ast.iter_child_nodes(node):
                if is_equality and getattr(side, "attr", "") == "nan":
                    return NAN.at(node.lineno)
                if getattr(side, "attr", "") in _ONLY_METHODS and id(side) not in called:
                    return CALL.at(node.lineno)
    return None


def in_result(answer: Function, result: Any, words: str) -> Finding | None:
    """A mistake that one result or error proves. `words` is the test input, as text."""
    if inspect.ismethod(result) or inspect.isbuiltin(result):
        return CALL
    if isinstance(result, TooLong):
        return ENDLESS
    if not isinstance(result, Exception):
        return None
    _, line = own_line(answer, result) or (0, "")
    error, code = f"{type(result).__name__}: {result}", line.partition("#")[0]
    if re.search("object is not callable|UnboundLocalError", error) and (
        hidden := _hidden_function(answer, code)
    ):
        return hidden
    for in_error, in_line, finding in ERRORS:
        if re.search(in_error, error) and re.search(in_line, code):
            return finding
    if re.search(_MANY_FOR_ONE, error) and _uses_math(answer, code):
        return MATH
    if isinstance(result, AttributeError) and result.name and line:
        return _missing_method(result.obj, result.name)
    if type(result) is NameError and result.name:
        return _unknown_name(result.name, words)
    return None


def table_of_the_lesson(answer: Function) -> Finding | None:
    """A table or an array that the function takes from the notebook, and not from its arguments."""
    for node in nodes(definition(answer)):
        is_outside = isinstance(node, ast.Name) and node.id in global_names(answer.__code__)
        if is_outside and isinstance(answer.__globals__.get(node.id), _TABLES):
            message = (
                f"`{node.id}` is not an argument of your function, so Python takes it from an "
                "earlier cell. The function must work on any input: use its own arguments."
            )
            return Finding("variable of the lesson", message).at(node.lineno)
    return None


def filled_default(answer: Function, cases: Sequence[Any], results: list[Any]) -> Finding | None:
    """A default such as `found=[]`, if the results change when it is empty before each call."""
    for function in [answer, *helpers_of(answer).values()]:
        tree = definition(function)
        defaults = (
            zip(tree.args.defaults, function.__defaults__ or (), strict=False) if tree else ()
        )
        for written, value in defaults:
            if (code := ast.unparse(written)) not in ("[]", "{}", "set()") or not value:
                continue
            for case, result in zip(cases, results, strict=False):
                value.clear()
                if not same(run(answer, case), result):
                    message = (
                        f"Python makes the default value `{code}` only once, so it keeps what "
                        "earlier calls put into it. Make a new one inside the function."
                    )
                    return Finding("filled default", message).at(written.lineno)
    return None


def same_problem(answer: Function) -> Finding | None:
    """For a recursion that does not end: a call that passes the first argument on as it is."""
    tree = definition(answer)
    if tree is None or not tree.args.args:
        return None
    first = tree.args.args[0].arg
    for node in nodes(tree) if first not in names(tree, ast.Store) else ():
        match node:
            case ast.Call(ast.Name(tree.name), [ast.Name(given), *_]) if given == first:
                message = (
                    f"Your function calls itself with the same `{first}` again, so it never ends. "
                    f"Give the call a smaller part of `{first}`."
                )
                return Finding("recursion on the same input", message).at(node.lineno)
    return None


def return_in_every_round(answer: Function) -> Finding | None:
    """A loop that does some work, and can never reach its second round."""
    for node in nodes(definition(answer)):
        match node:
            case ast.For(body=[_, *_, ast.Return() as last]):
                if not any(isinstance(part, ast.Continue) for part in ast.walk(node)):
                    return SLIPS["indent"].at(last.lineno)
    return None


def fixed_label(answer: Function, words: str) -> Finding | None:
    """A comparison with some text that neither the test input nor the solution contains."""
    found = list(nodes(definition(answer)))
    for node in found:
        match node:
            case ast.Compare(left, [ast.Eq() | ast.NotEq()], [ast.Constant(str(text))]):
                if text and repr(text) not in words + _stored_in(names(left), found):
                    message = (
                        f'Your code looks for `"{text}"`, but this input has no such value. The '
                        "function must work on any table, so take the values from its arguments."
                    )
                    return Finding("fixed label", message).at(node.lineno)
    return None


def changed_argument(answer: Function, cases: Sequence[tuple[Any, ...]]) -> str:
    """A remark for a function that gives right results, but spoils what it was given."""
    tree = definition(answer)
    if tree is None:
        return ""
    for case in cases:
        given = copy.deepcopy(case)
        before = [quote(argument, 10_000) for argument in given]
        attempt(partial(answer, *given))
        for name, argument, text in zip(parameters(tree), given, before, strict=False):
            if quote(argument, 10_000) != text:
                inside = " A `.copy()` of a dictionary still shares the dictionaries inside it."
                return (
                    f" But it changes `{name}`, so the code that calls it loses the old values. "
                    f"Build a new one.{inside if isinstance(argument, dict) else ''}"
                )
    return ""


def in_plain_words(error: BaseException) -> str:
    """What an error means, when we do not know the mistake behind it."""
    if isinstance(error, TypeError) and "positional argument" in str(error):
        return (
            "A function got the wrong number of arguments. Keep the `def` line as it was given, "
            "and check each call in your code."
        )
    if re.search(r"operand type\(s\) for (/|-|\*\*).*'str'", str(error)):
        return "Your code calculates with text, such as a class label, where it needs a number."
    if re.search("broadcast|mismatch in its core dimension|not aligned", str(error)):
        return "Your code combines two arrays whose shapes do not match. Print the shape of each."
    if "'NoneType'" in str(error):
        return "Your code uses `None` where it needs a value. Find out which variable holds it."
    return IN_PLAIN_WORDS.get(type(error), "Your code stopped with an error.")


def _stored_in(variables: set[str], code: list[Any]) -> str:
    """What these variables are set to, since an answer may compare with words of its own."""
    values = []
    for node in code:
        match node:
            case ast.Assign([target], value) | ast.For(target, value):
                values += [ast.unparse(value)] * bool(names(target, ast.Store) & variables)
    return " ".join(values)


def _missing_method(owner: Any, name: str) -> Finding | None:
    if isinstance(owner, np.ndarray) and (hasattr(pd.Series, name) or name == "columns"):
        instead = f" For an array `a`, write {ON_AN_ARRAY[name]}." if name in ON_AN_ARRAY else ""
        message = f"`.{name}` belongs to pandas, but this is a numpy array.{instead}"
        return Finding("pandas method on an array", message)
    if isinstance(owner, np.ndarray) and name in ("append", "extend", "pop"):
        message = f"`.{name}` belongs to lists, but this is a numpy array. `list(a)` makes a list."
        return Finding("list method on an array", message)
    if isinstance(owner, dict) and name in owner:
        return Finding(
            "dot on a dictionary", f'To read a dictionary, write `["{name}"]`, not `.{name}`.'
        )
    if isinstance(owner, list) and hasattr(np.ndarray, name):
        message = f"`.{name}` belongs to arrays, but this is a list. `np.array(a)` makes an array."
        return Finding("array method on a list", message)
    return None


def _hidden_function(answer: Function, code: str) -> Finding | None:
    """A variable with the name of a function that the failing line calls."""
    tree = definition(answer)
    for name in re.findall(r"(?<![.\w])(\w+)\(", code):
        outside = answer.__globals__.get(name, vars(builtins).get(name))
        if tree and name in names(tree, ast.Store) and callable(outside):
            message = (
                f"You call the function `{name}`, but you also store a value under that name, "
                "which hides the function. Give your variable another name."
            )
            return Finding("variable hides a function", message)
    return None


def _unknown_name(name: str, words: str) -> Finding | None:
    if repr(name) in words:
        return Finding(
            "word without quotes",
            f'Text needs quotes: write `"{name}"`. Without them, Python looks for a variable.',
        )
    return Finding(
        "unknown name",
        f"Python does not know the name `{name}`. Check its spelling. If another cell defines or "
        "imports it, run that cell first. If it is text, put it in quotes.",
    )


def _uses_math(answer: Function, code: str) -> bool:
    known = (getattr(answer, "__globals__", {}).get(word) for word in re.findall(r"\w+", code))
    return "math." in code or any(getattr(value, "__module__", "") == "math" for value in known)


def _lacks_brackets(node: ast.Compare) -> bool:
    """`a & b == 0` compares `a & b`. Written as `(a & b) == 0`, that is meant."""
    first, *middle, last = node.left, *node.comparators
    bare = middle + [first] * (first.col_offset == node.col_offset)
    bare += [last] * (last.end_col_offset == node.end_col_offset)
    return any(isinstance(getattr(side, "op", None), ast.BitAnd | ast.BitOr) for side in bare)
