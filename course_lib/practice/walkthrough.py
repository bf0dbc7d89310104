"""What a student's function does on one input, step by step. It reports, and does not judge."""

import ast
import copy
import re
from typing import Any

from course_lib.practice.repair.syntax import definition, edited, filled, names
from course_lib.practice.running import Function, run
from course_lib.practice.values import quote

MOST_STEPS = 30


def walkthrough(answer: Function, case: tuple[Any, ...]) -> str:
    """A line for each value that is stored, tested or returned, and for each call on the way."""
    tree, steps = definition(answer), list[str]()
    if tree is None:
        return ""

    def noted(label: str, value: Any) -> Any:
        if len(steps) <= MOST_STEPS:
            text = re.sub(r"\s+", " ", re.sub(r" at 0x\w+", "", quote(value, 90)))
            steps.append(f"{label} {text}" if len(steps) < MOST_STEPS else "and so on")
        return value

    run(edited(answer, _Noting().visit(copy.deepcopy(tree)), _noted=noted), case, seconds=0.2)
    return "\n".join(steps)


class _Noting(ast.NodeTransformer):
    """Adds the calls of `_noted`."""

    def visit_Assign(self, node: Any) -> list[ast.stmt]:
        self._inside(node.value)
        return [node, *_stored(node, *getattr(node, "targets", None) or [node.target])]

    visit_AugAssign = visit_Assign

    def visit_For(self, loop: Any) -> ast.For:
        self.generic_visit(loop)
        loop.body[:0] = _stored(loop, loop.target)
        return loop

    def visit_If(self, node: Any) -> ast.stmt:
        test, label = node.test, f"{_short(node.test)} is"
        self.generic_visit(node)
        if node.test is test:  # a call has its note already
            node.test = _noted(test, label, test)
        return node

    visit_While = visit_If

    def visit_Return(self, line: ast.Return) -> ast.Return:
        if line.value:
            line.value = _noted(line, "returns", self._inside(line.value))
        return line

    def visit_Expr(self, line: ast.Expr) -> list[ast.stmt]:
        match self._inside(line.value):
            case ast.Call(ast.Attribute(owner, "append" | "extend")):
                return [line, *_stored(line, owner)]
        return [line]

    def visit_Call(self, call: ast.Call) -> ast.expr:
        label = f"{_short(call)} is"
        self._inside(call)
        return call if _short(call.func) in ("len", "range") else _noted(call, label, call)

    def _inside(self, value: ast.expr) -> Any:
        """Notes the calls inside a value. The line around it notes the value itself."""
        return self.generic_visit(value)


def _stored(line: ast.stmt, *targets: ast.expr) -> list[ast.stmt]:
    """Lines that note the variables which `a = ...`, `a[i] = ...` or `a.append(...)` changes."""
    changed: list[str] = []
    for target in targets:
        while isinstance(target, ast.Subscript | ast.Attribute):
            target = target.value
        changed += [target.id] if isinstance(target, ast.Name) else sorted(names(target, ast.Store))
    return [
        ast.fix_missing_locations(ast.Expr(_noted(line, f"{name} =", filled(name))))
        for name in changed
    ]


def _noted(place: Any, label: str, value: ast.expr) -> ast.expr:
    text = ast.Constant(f"line {place.lineno}: {label}")
    return ast.fix_missing_locations(filled("_noted(label, it)", value, label=text))


def _short(code: ast.expr) -> str:
    text = ast.unparse(code)
    return text if len(text) <= 50 else f"{text[:24]} … {text[-24:]}"
