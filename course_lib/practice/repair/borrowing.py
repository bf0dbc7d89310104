"""Changes that put one step of the solution into the student's function, in their own names."""

import ast
import builtins
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

from course_lib.practice.repair.syntax import (
    Edit,
    applied,
    names,
    nodes,
    own_names,
    parameters,
    replaced,
    returned,
    variables,
)
from course_lib.practice.repair.trace import Trace, unlike

MOST_NEW_WORDS = 18  # more would write the function for the student, and locate nothing


def borrowings(theirs: Trace, ours: Trace) -> Iterator[tuple[float, Edit]]:
    """Each change, after a number that is small if the change is a likely one."""
    steps = {}
    for node in ours.expressions:
        for step in _translations(node, theirs, ours):
            if names(step) and not isinstance(step, ast.Name):
                steps[ast.unparse(step)] = step, _words(step), ours.values[node]
    is_new = {text: not theirs.matching(values) for text, (_, _, values) in steps.items()}
    results = [ours.values.get(node) for node in returned(ours.tree)]
    whole = returned(theirs.tree)
    ends = whole + [part for end in whole if isinstance(end, ast.BoolOp) for part in end.values]
    for node, own in theirs.values.items():
        words, is_stray, code = _words(node), not ours.matching(own), ast.unparse(node)
        for text, (step, step_words, values) in steps.items():
            added, removed = (step_words - words).total(), (words - step_words).total()
            most = MOST_NEW_WORDS
            if values in results and node not in ends:  # it would hide the student's own steps
                most = 2
            elif node in whole and len(theirs.tree.body) == 1:  # it would replace all their work
                most = step_words.total() // 3
            if text == code or added > most:
                continue
            edit = Edit("value" if removed or not added else "missing", *_difference(node, step))
            if getattr(edit.old, "id", "") in parameters(theirs.tree) and added > 4:
                continue  # a long formula in place of an argument explains nothing
            is_the_result = values in results and node in ends
            replaces = edit.kind == "value" or isinstance(edit.old, ast.Constant)
            if replaces and not is_the_result and unlike(own, values):
                continue  # another sort of value passes only by accident
            cost = 1 + 3 * (added + removed) / (words + step_words).total() + added / 10
            if not is_the_result:
                cost += (not is_new[text]) + (not is_stray) + 2 * unlike(own, values)
            # A slip that makes the same change explains it better, so slips come first.
            yield max(cost, 1.6 + cost / 100), edit
    for called, needed in product(_called(theirs.tree, ours.tree), _called(ours.tree, theirs.tree)):
        yield 1.2, Edit("function", called, replaced(called, id=needed.id))


def _called(tree: ast.FunctionDef, other: ast.FunctionDef) -> list[ast.Name]:
    """The lesson's functions that `tree` calls, and `other` does not."""
    found = [node.func for node in nodes(tree) if isinstance(node, ast.Call)]
    left_out = {tree.name, *names(other), *own_names(tree), *vars(builtins)}
    return [name for name in found if isinstance(name, ast.Name) and name.id not in left_out]


def _translations(node: Any, theirs: Trace, ours: Trace, depth: int = 0) -> list[Any]:
    """A few ways to write one of the solution's expressions with the student's variables."""
    known = variables(ours.tree) - own_names(node)
    used = [n for n in ast.walk(node) if isinstance(n, ast.Name) and n.id in known]
    choices = {name.id: _meanings(name, theirs, ours, depth) for name in used}
    stored = [
        Edit("", part, ast.Name(alike[0], ast.Load()))
        for part in ast.walk(node)
        if part is not node and isinstance(part, ast.Call | ast.Subscript | ast.Compare | ast.BinOp)
        if (
            alike := [
                n.id for n in theirs.matching(ours.values.get(part, {})) if isinstance(n, ast.Name)
            ]
        )
    ]
    found: list[Any] = []
    for chosen in islice(product(*choices.values()), 6):
        meaning = dict(zip(choices, chosen, strict=True))
        renamed = [Edit("", name, meaning[name.id]) for name in used]
        if stored and not found:  # the student has worked out a part of it already
            found.append(applied(node, *stored, *renamed))
        found.append(applied(node, *renamed))
    return found


def _meanings(name: ast.Name, theirs: Trace, ours: Trace, depth: int) -> list[Any]:
    """What may stand for one of the solution's variables: the student's own, or its formula."""
    given = dict(zip(parameters(ours.tree), parameters(theirs.tree), strict=False))
    alike = {ast.unparse(node): node for node in theirs.matching(ours.values.get(name, {}))}
    if name.id in given:  # a helper may have its own name for the argument
        inner = [n.arg for n in nodes(theirs.tree) if isinstance(n, ast.arg) and n.arg in alike]
        return [replaced(name, id=own) for own in dict.fromkeys([given[name.id], *inner[:1]])]
    if name.id in variables(theirs.tree):
        alike.setdefault(name.id, name)
    ranked = sorted(alike, key=lambda text: (text != name.id, not text.isidentifier(), len(text)))
    found = [ast.parse(text, mode="eval").body for text in ranked if names(alike[text])][:2]
    formulas = [
        node.value
        for node in nodes(ours.tree)
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == name.id
    ]
    if len(formulas) == 1 and depth < 3 and not any(isinstance(n, ast.Name) for n in found):
        found += _translations(formulas[0], theirs, ours, depth + 1)[:1]
    return found


def _words(node: ast.AST) -> Counter[str]:
    return Counter(re.findall(r"[\w.]*\d\b|\w+|[-+*/<>=!@&|~%]+", ast.unparse(node)))


def _difference(old: Any, new: Any) -> tuple[Any, Any]:
    """The smallest parts of the two that hold everything in which they differ."""
    for parts in zip(ast.iter_child_nodes(old), ast.iter_child_nodes(new), strict=False):
        is_expression = all(isinstance(part, ast.expr) for part in parts)
        if is_expression and ast.dump(applied(old, Edit("", *parts))) == ast.dump(new):
            return _difference(*parts)
    return old, new
