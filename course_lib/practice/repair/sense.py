"""Refuse the changes that pass every test, but say nothing about the student's mistake."""

import ast
from collections.abc import Iterator, Sequence
from typing import Any

from course_lib.practice.repair.syntax import (
    Edit,
    Ranked,
    applied,
    expressions,
    names,
    nodes,
    own_names,
    parameters,
    variables,
)
from course_lib.practice.repair.trace import Trace, Values, unlike

_BLOCKS = ast.If | ast.While | ast.For
_LOOPS = ast.While | ast.For | ast.ListComp | ast.DictComp | ast.GeneratorExp | ast.Lambda


def makes_sense(before: ast.FunctionDef, after: ast.FunctionDef) -> bool:
    """A right formula in the last line mends anything, and so does a term that cancels itself."""
    return (
        len(_idle_lines(after)) <= len(_idle_lines(before)) + 1
        and _empty_terms(after) <= _empty_terms(before)
        and _bare_tests(after) <= _bare_tests(before)
        and _overwritten(after) <= _overwritten(before)
        # A variable that is no longer set would be taken from the notebook.
        and variables(before) & names(after) <= variables(after)
    )


def keeps_the_loop(tree: ast.FunctionDef, edit: Edit) -> bool:
    """The same value in each round, in place of that round's own, passes only by accident."""
    if edit.kind not in ("value", "variable", "missing", "divisor") or not isinstance(
        edit.new, ast.expr
    ):
        return True
    loops = [n for n in nodes(tree) if isinstance(n, _LOOPS) and edit.old in ast.walk(n)]
    own = {name for loop in loops for name in own_names(loop)}
    old, new = (names(code) - names(code, ast.Store) for code in (edit.old, edit.new))
    for line in nodes(tree):  # but `a = a - b` may well be a slip for `a = y - b`
        if isinstance(line, ast.Assign) and edit.old in ast.walk(line):
            old -= names(line.targets[0], ast.Store)
    return not old & own or bool(new & own)


def repeats_no_step(tree: ast.FunctionDef, edit: Edit) -> bool:
    """A second `model.fit(...)` hides whatever was wrong with the first."""
    before, after = (ast.unparse(code).count(".fit(") for code in (tree, applied(tree, edit)))
    return not 0 < before < after


def keeps_right_steps(ours: Trace, before: Trace, after: Trace) -> bool:
    """A change can also make up for the mistake, by spoiling a step that was right.

    Or it can work by accident, as when True stands in for position 1.
    """
    steps = [values for node, values in ours.values.items() if _is_a_step(node, values)]
    spoils = any(before.matching(values) and not after.matching(values) for values in steps)
    positions = [node.slice for node in nodes(after.tree) if isinstance(node, ast.Subscript)]
    return not spoils and not any(
        "True" in after.values.get(position, {}).values() for position in positions
    )


def keeps_the_sort(ours: Trace, before: Trace, after: Trace, repair: Sequence[Edit]) -> bool:
    """A list in place of a number passes by accident, unless the solution has that list too.

    Among several changes even that is too weak a sign, since one can undo the other.
    """
    for edit in repair:
        if edit.kind in ("extra", "variable") and isinstance(edit.new, ast.expr):
            old = next((v for node, v in before.values.items() if node is edit.old), {})
            new = after.values.get(edit.new, {})
            if unlike(old, new) and (len(repair) > 1 or not ours.matching(new)):
                return False
    return True


def keeps_their_work(before: Trace, after: Trace) -> bool:
    """A change can also switch the faulty part off, from a place where nothing is wrong."""
    earlier = {_place(node): node for node in before.expressions if before.values[node]}
    return not any(
        _does_nothing(node, after) and not _does_nothing(earlier[_place(node)], before)
        for node in after.expressions
        if _place(node) in earlier
    )


def keeps_the_end(before: Trace, after: Trace, edit: Edit) -> bool:
    """The right result, put in at an early step, makes the student's later steps pointless."""

    def is_the_result(trace: Trace, code: Any) -> bool:
        values = next((v for node, v in trace.values.items() if node is code), {})
        return all(values.get(i) == result for i, result in trace.results.items())

    return not is_the_result(after, edit.new) or (
        is_the_result(before, edit.old) and _reaches_the_last_line(after)
    )


def _reaches_the_last_line(trace: Trace) -> bool:
    last = trace.tree.body[-1]
    return any(values for node, values in trace.values.items() if node in ast.walk(last))


def _does_nothing(node: ast.expr, trace: Trace) -> bool:
    """Whether it is never reached, always has one outcome, or gives back what it gets."""
    values = trace.values[node]
    parts = [part for part in ast.walk(node) if part is not node and part in trace.values]
    return (
        not values
        or (isinstance(node, ast.Compare) and len(trace.outcomes[node]) < 2)
        or (
            isinstance(node, ast.Call | ast.Compare | ast.Subscript)
            and any(trace.values[part] == values for part in parts)
        )
    )


def _place(node: ast.expr) -> tuple[Any, ...]:
    """The same for an expression of the student's, before and after a change inside it."""
    return type(node), node.lineno, node.col_offset, node.end_lineno, node.end_col_offset


def _is_a_step(node: ast.expr, values: Values) -> bool:
    """Whether it is a calculation, with values so varied that no other has them by chance."""
    return isinstance(node, ast.Call | ast.BinOp) and len(set(values.values())) >= 3


def harmless(tree: ast.FunctionDef, ranked: Ranked) -> Ranked:
    """Without the changes that add a list to itself. numpy reads such a list without end."""
    pairs = [
        (node.func.value, item)
        for node in nodes(tree)
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Attribute)
        if node.func.attr in ("append", "extend")
        for argument in node.args
        for item in [argument, *getattr(argument, "elts", [])]
    ]
    risky = {(a, getattr(b, "id", "")) for pair in pairs for a, b in (pair, pair[::-1])}
    return [(cost, e) for cost, e in ranked if (e.old, getattr(e.new, "id", None)) not in risky]


def behind(tree: ast.FunctionDef, *repair: Edit) -> set[ast.AST]:
    """The code that a change sets aside: its own parts, and the lines that lose their use."""
    unused, old = left_unused(tree, applied(tree, *repair)), {edit.old for edit in repair}
    return {node for code in [*old, *unused] for node in ast.walk(code)} - old


def in_doubt(ours: Trace, theirs: Trace, edit: Edit) -> dict[str, list[int]]:
    """What a changed part reads that may be wrong already, and the lines that work it out.

    A change of that part would only hide such a mistake.
    """
    tree, found = theirs.tree, {}
    lines = [line for line, _ in _lines(tree.body, set())]
    blocks = [n for n in nodes(tree) if isinstance(n, _BLOCKS) and edit.old not in ast.walk(n)]
    for node in ast.walk(edit.old):
        if isinstance(node, ast.Name):
            steps = [line for line in lines if node.id in _sets(line)]
            is_a_right_step = len(steps) == 1 and ours.matching(theirs.values.get(node, {}))
            if steps and not is_a_right_step:
                steps += [block for block in blocks if set(steps) & set(ast.walk(block))]
                found[node.id] = [n for step in steps for n in (step.lineno, step.end_lineno)]
    return found


def left_unused(before: ast.FunctionDef, after: ast.FunctionDef) -> list[ast.stmt]:
    """The student's lines that lose their effect on the result."""
    return [
        line
        for line in _idle_lines(after)
        if line in nodes(before) and line not in _idle_lines(before)
    ]


def widened(tree: ast.FunctionDef, edit: Edit) -> list[Edit]:
    """The same new code in place of each larger expression around the old, the largest first."""
    if not isinstance(edit.new, ast.expr) or not names(edit.new):
        return []
    around = [n for n in expressions(tree) if n is not edit.old and edit.old in ast.walk(n)]
    return [Edit("value", node, edit.new) for node in around]


def blanks(tree: ast.FunctionDef, edit: Edit) -> Iterator[Edit]:
    """Any number in place of a new calculation, or no line at all. Neither should pass."""
    if isinstance(edit.new, ast.expr) and names(edit.new) and edit.new not in ast.walk(edit.old):
        yield Edit("", edit.old, ast.Constant(7))
        for line, _ in _lines(tree.body, set()):
            if edit.old in ast.walk(line):
                yield Edit("", line, ast.Pass())


def _idle_lines(tree: ast.FunctionDef) -> list[ast.stmt]:
    """The lines that have no effect on the result."""
    idle, needed = list(_lines(tree.body, set())), set[str]()
    while found := [pair for pair in idle if not _sets(pair[0]) or _sets(pair[0]) & needed]:
        for line, deciding in found:
            needed |= names(line) | deciding
        idle = [pair for pair in idle if pair not in found]
    return [line for line, _ in idle]


def _lines(block: list[Any], deciding: set[str]) -> Iterator[tuple[Any, set[str]]]:
    """Each simple line, with the names that decide whether and how often it runs."""
    for line in block:
        if isinstance(line, _BLOCKS):
            head = line.iter if isinstance(line, ast.For) else line.test
            yield from _lines(line.body + line.orelse, deciding | names(head))
        else:
            yield line, deciding


def _sets(line: ast.stmt) -> set[str]:
    """The variables that a line changes, as in `a = 1`, `a[i] = 1` and `a.append(1)`."""
    match line:
        case ast.Assign([target, *_]) | ast.AugAssign(target) | ast.Expr(ast.Call(target)):
            while isinstance(target, ast.Subscript | ast.Attribute):
                target = target.value
            return names(target) | names(target, ast.Store)
        case ast.FunctionDef(name):
            return {name}
    return set()


def _empty_terms(tree: ast.FunctionDef) -> int:
    """How many terms there are like `a / a`, `a != a` and `f(a, a)`."""

    def is_empty(node: ast.AST) -> bool:
        match node:
            case (
                ast.BinOp(ast.BinOp(_, ast.Mult(), a), ast.Div(), b)
                | ast.BinOp(a, ast.Sub() | ast.Div(), b)
                | ast.Compare(a, _, [b])
                | ast.Call(_, [a, b])
            ):
                return ast.dump(a) == ast.dump(b)
        return False

    return sum(map(is_empty, nodes(tree)))


def _bare_tests(tree: ast.FunctionDef) -> int:
    """How many tests there are like `if share:`, which is nearly always true."""
    tests = [t for n in nodes(tree) for t in [getattr(n, "test", None), *getattr(n, "ifs", [])]]
    return sum(isinstance(test, ast.Name | ast.Subscript | ast.BinOp) for test in tests)


def _overwritten(tree: ast.FunctionDef) -> set[str]:
    """The arguments that the function changes."""
    return {name for line, _ in _lines(tree.body, set()) for name in _sets(line)}.intersection(
        parameters(tree)
    )
