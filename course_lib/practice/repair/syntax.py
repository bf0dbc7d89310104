"""Read a function as a syntax tree, and make a changed copy of it."""

import ast
import copy
import inspect
import linecache
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import pandas as pd

from course_lib.practice.running import Function

MAX_DEPTH = 20  # many changes recurse without end, and Python is slow to notice


@dataclass(frozen=True)
class Edit:
    """One change to a function's code."""

    kind: str
    old: ast.AST
    new: ast.AST | list[ast.stmt]
    fault: ast.AST | None = None  # the part to point at, if that is not all of `old`

    @property
    def place(self) -> Any:
        return self.fault or self.old

    def __str__(self) -> str:
        new = self.new if isinstance(self.new, list) else [self.new]
        return f"`{ast.unparse(self.old)}` changed to `{'; '.join(map(ast.unparse, new))}`"


Ranked = list[tuple[float, Edit]]  # each after its cost, which is small if the change is likely


def definition(function: Function) -> ast.FunctionDef | None:
    """The function's syntax tree, with the line numbers of its cell, if its source is known."""
    if not inspect.isfunction(function):
        return None
    code = function.__code__
    found = [
        node
        for node in _functions("".join(linecache.getlines(code.co_filename)))
        if (node.lineno, getattr(node, "name", "<lambda>")) == (code.co_firstlineno, code.co_name)
    ]
    if len(found) != 1:
        return None
    if isinstance(found[0], ast.FunctionDef):
        return found[0]
    named: Any = ast.parse("def _(): return").body[0]
    named.args, named.body[0].value = found[0].args, found[0].body
    ast.copy_location(named.body[0], found[0])
    return ast.copy_location(named, found[0])


def rewritten(given: Function, answer: Function) -> bool:
    """Whether we can see that the answer's code differs from the code that was given."""
    first, second = definition(given), definition(answer)
    return bool(first and second and [*map(ast.dump, first.body)] != [*map(ast.dump, second.body)])


def nodes(tree: ast.FunctionDef | None) -> Iterator[Any]:
    """Every node in the function's body."""
    for statement in tree.body if tree else []:
        yield from ast.walk(statement)


def expressions(tree: ast.FunctionDef) -> list[ast.expr]:
    """Every part of the body that computes a value. `np.sum` in `np.sum(a)` only names one."""
    skipped = {id(node.func) for node in nodes(tree) if isinstance(node, ast.Call)}
    return [
        node
        for node in nodes(tree)
        if isinstance(node, ast.expr) and id(node) not in skipped
        if isinstance(getattr(node, "ctx", ast.Load()), ast.Load)
        if not isinstance(node, ast.Starred | ast.Slice | ast.FormattedValue)
    ]


def returned(tree: ast.FunctionDef) -> list[ast.expr]:
    """The function's own results: not those of a function inside it, nor those after an error."""
    apart = [node for node in nodes(tree) if isinstance(node, ast.FunctionDef | ast.ExceptHandler)]
    others = {node for part in apart for node in ast.walk(part)}
    ends = [node for node in nodes(tree) if isinstance(node, ast.Return) and node not in others]
    return [end.value for end in ends if end.value]


def parameters(tree: ast.FunctionDef) -> list[str]:
    return [argument.arg for argument in tree.args.args]


def names(node: ast.AST, context: type = ast.Load) -> set[str]:
    """The names that this code reads or, with `ast.Store`, sets."""
    return {n.id for n in ast.walk(node) if isinstance(n, ast.Name) and isinstance(n.ctx, context)}


def own_names(node: ast.AST) -> set[str]:
    """The names that this code sets, with the arguments of the functions in it."""
    return names(node, ast.Store) | {n.arg for n in ast.walk(node) if isinstance(n, ast.arg)}


def variables(tree: ast.FunctionDef) -> set[str]:
    return names(tree, ast.Store).union(parameters(tree))


def replaced(node: Any, **fields: Any) -> Any:
    """A copy of the node with these fields changed."""
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def applied(tree: Any, *changes: Edit) -> Any:
    """The tree with these changes. It shares the unchanged parts, so that it is quick to make."""
    waiting = {id(change.old): change.new for change in changes}

    def rebuilt(node: Any) -> Any:
        if not waiting:
            return node
        node = waiting.pop(id(node), node)  # popped, since the new code may hold the old
        if isinstance(node, list):
            parts = list(map(rebuilt, node))
            if all(new is old for new, old in zip(parts, node, strict=True)):
                return node
            return [item for part in parts for item in (part if isinstance(part, list) else [part])]
        fields = {
            field: new
            for field in getattr(node, "_fields", ())
            if isinstance(old := getattr(node, field, None), ast.AST | list)
            if (new := rebuilt(old)) is not old
        }
        return replaced(node, **fields) if fields else node

    for change in changes:
        for new in change.new if isinstance(change.new, list) else [change.new]:
            ast.fix_missing_locations(new)
    return rebuilt(tree)


def filled(pattern: str, it: ast.AST | None = None, **others: ast.AST) -> Any:
    """The expression in `pattern`, with pieces of code in place of `it` and of other names."""
    new: Any = ast.parse(pattern, mode="eval").body
    parts: dict[str, Any] = {"it": it, **others}
    places = [(node, parts.get(getattr(node, "id", ""))) for node in ast.walk(new)]
    return applied(new, *(Edit("", node, part) for node, part in places if part))


def edited(function: Function, tree: ast.FunctionDef, *changes: Edit, **more: Any) -> Function:
    """A new function: `function`, whose definition is `tree`, with these changes and more names."""
    cells = zip(function.__code__.co_freevars, function.__closure__ or (), strict=True)
    namespace = {**function.__globals__, **{name: c.cell_contents for name, c in cells}, **more}
    # Changes may use these. A `display` left in for debugging would show thousands of outputs.
    namespace |= {"np": np, "pd": pd, "display": lambda *_, **__: None}
    module = ast.Module([applied(tree, *changes)], [])
    defined: Function | None = None
    depth = 0

    def changed(*arguments: Any, **options: Any) -> Any:
        nonlocal defined, depth
        if defined is None:  # here, so that code which Python refuses counts as a failed call
            exec(compile(module, function.__code__.co_filename, "exec"), namespace)
            defined, namespace[tree.name] = namespace[tree.name], changed
        if depth > MAX_DEPTH:
            raise RecursionError
        depth += 1
        try:
            return defined(*arguments, **options)
        finally:
            depth -= 1

    return changed


@lru_cache(maxsize=16)
def _functions(source: str) -> list[ast.FunctionDef | ast.Lambda]:
    try:
        found = ast.walk(ast.parse(source))
    except SyntaxError:  # a cell with IPython's own syntax
        return []
    return [node for node in found if isinstance(node, ast.FunctionDef | ast.Lambda)]
