"""Larger changes than a slip: a step added, left out or moved. They need no solution."""

import ast
import builtins
import re
from collections.abc import Iterator
from itertools import pairwise
from typing import Any

from course_lib.practice.repair.pitfalls import pitfalls
from course_lib.practice.repair.syntax import (
    Edit,
    applied,
    expressions,
    filled,
    names,
    nodes,
    own_names,
    parameters,
    replaced,
    returned,
    variables,
)

# In these patterns, `it` is the student's expression, and `other` is any of their variables.
_LAST_STEPS = [
    *("it[0]", "it.mean()", "it.sum()", "np.sum(it)", "it.items()", "it.values()"),
    *("list(it)", "sorted(it)", "sorted(set(it))", "it[1:]", "it[:-1]", "len(it)"),
]
_WITH_ANOTHER = ["it[other]", "other[it]"]
# Anywhere but in the result, these too often make up for a mistake that is somewhere else.
_ON_THE_RESULT = ["it + 1", "it - 1", "1 - it", "-it", "it ** 2", "not it", "it / len(other)"]
_WITH_AXIS = {"sum", "cumsum", "mean", "max", "min", "idxmax", "argmax", "apply"}
_LIKELY_MOVES = {"out of loop": 1.4, "reset": 1.45, "into loop": 1.45}
_ONE_PASS = {"zip", "map", "filter", "enumerate", "reversed"}


def rewrites(tree: ast.FunctionDef) -> Iterator[tuple[float, Edit]]:
    """Each change, after a number that is small if the change is a likely one."""
    known = sorted(variables(tree) - {"_"})
    whole, own = _whole_values(tree), own_names(tree)
    for node in expressions(tree):
        if isinstance(node, ast.Name) and node.id not in known:
            continue
        for part in _parts(node):
            yield 0.85 if isinstance(node, ast.Tuple) else 0.9, Edit("extra", node, part)
        code = ast.unparse(node)
        is_number = isinstance(node, ast.Constant) and not isinstance(node.value, str | bool)
        if is_number or code in ("np.inf", "np.nan"):
            for start in ("np.inf", "-np.inf", "0.0"):
                yield 2, Edit("constant", node, filled(start))
        if isinstance(node, ast.Subscript) and isinstance(inner := node.value, ast.Subscript):
            swapped = replaced(node, value=replaced(inner, slice=node.slice), slice=inner.slice)
            yield 2, Edit("positions", node, swapped)
        if isinstance(node, ast.Call) and re.search(r"^np\.|\.copy$", ast.unparse(node.func)):
            yield 0.88, Edit("decimals", node, filled("it.astype(float)", node))
        for name in parameters(tree):
            match node:
                case ast.BinOp(_, ast.Div(), divisor):
                    yield 3, Edit("divisor", divisor, filled(f"len({name})"))
                case ast.Constant(int(number)) if number > 1:
                    yield 2, Edit("fixed", node, filled(f"len({name})"))
        if isinstance(node, ast.Call) and len(node.args) == 2:
            yield 1.3, Edit("arguments", node, replaced(node, args=node.args[::-1]))
        if isinstance(node, ast.Call) and len(node.args) == len(parameters(tree)):
            itself = ast.Name(tree.name, ast.Load())
            yield 1.4, Edit("recursion", node, replaced(node, func=itself))
        if not isinstance(node, ast.Name) and len(code) < 30:
            # Text in quotes is mostly the name of a column or a key.
            is_copied = not names(node) & own and not re.search("^[01]$|'|inf$|nan$", code)
            for name in known:
                yield 3 - is_copied, Edit("fixed" if is_copied else "value", node, filled(name))
        if isinstance(node, ast.Call) and getattr(node.func, "attr", "") in _WITH_AXIS:
            for axis in (0, 1):
                option = ast.keyword("axis", ast.Constant(axis))
                yield 2, Edit("axis", node, replaced(node, keywords=[option]))
        if names(node):
            unlikely = 2 * (id(node) not in whole)
            for pattern in _LAST_STEPS:
                kind = "unsorted" if pattern == "sorted(it)" else "missing"
                yield 3.5 + unlikely, Edit(kind, node, filled(pattern, node))
            for pattern in _WITH_ANOTHER:
                for name in known:
                    step = filled(pattern.replace("other", name), node)
                    yield 5 + unlikely, Edit("missing", node, step)
    for node in nodes(tree):
        if isinstance(node, ast.If) and not node.orelse:
            yield 0.85, Edit("always", node, node.body)
        elif isinstance(node, ast.If):
            yield 0.95, Edit("never", node, node.orelse)
    for node in returned(tree):
        for pattern in dict.fromkeys(p.replace("other", n) for p in _ON_THE_RESULT for n in known):
            yield 3.5, Edit("missing", node, filled(pattern, node))
    for owner in [tree, *nodes(tree)]:
        for edit in _statements(owner, known, parameters(tree)):
            yield 2, edit
        for field in ("body", "orelse"):
            if isinstance(block := getattr(owner, field, None), list):
                for kind, moved, lines in [*_moves(block), *_renamings(block)]:
                    cost = _LIKELY_MOVES.get(kind, 2.5)
                    yield cost, Edit(kind, owner, replaced(owner, **{field: lines}), fault=moved)


def forgotten(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Changes that add what beginners leave out: such as a copy, or a place for a result."""
    known = sorted(variables(tree) - {"_"})
    for node in nodes(tree):
        match node:
            case ast.Assign(value=ast.Name() as name) | ast.Call(
                ast.Attribute(attr="append"), [ast.Name() as name]
            ):
                yield Edit("copy", name, filled("it.copy()", name))
            case ast.Call(ast.Name(called), [*_, ast.Name() as name]) if called not in vars(
                builtins
            ):
                yield Edit("unpack", name, ast.Starred(name, ast.Load()))
            case ast.Expr(ast.Call(ast.Attribute(attr="append" | "extend"))):
                pass  # these work in place, and have no result to lose
            case ast.Expr(ast.Call() | ast.Subscript() | ast.BinOp() as value):
                for target in (ast.Name(name, ast.Store()) for name in known):
                    yield Edit("lost", node, ast.Assign([target], value))
                    yield Edit("lost", node, ast.AugAssign(target, ast.Add(), value))
            case ast.For(ast.Name(key), ast.Subscript(_, ast.Constant(str())) as table, body):
                for use in (n for line in body for n in ast.walk(line)):
                    if isinstance(use, ast.Name) and use.id == key:
                        yield Edit("key", use, ast.Subscript(table, use, ast.Load()))
            case ast.BinOp(ast.List([ast.List([])]), ast.Mult(), count):
                yield Edit("shared", node, filled("[[] for _ in range(it)]", count))
            case ast.Assign([_, _, *_] as targets, ast.List([]) as empty):
                yield Edit("shared", node, [ast.Assign([target], empty) for target in targets])
            case ast.Assign([ast.Subscript()], value):
                yield Edit("aligned", value, filled("it.to_numpy()", value))
            case ast.Subscript(ast.Name() as owner, _, ast.Load()) if owner.id in parameters(tree):
                yield Edit("row label", node, replaced(node, value=filled("it.iloc", owner)))
            case ast.Constant(str(text)) if text in known:
                yield Edit("quoted", node, filled(text))
            case ast.Assign(value=ast.GeneratorExp() | ast.Call(ast.Name()) as value):
                if not isinstance(value, ast.Call) or ast.unparse(value.func) in _ONE_PASS:
                    yield Edit("one pass", value, filled("list(it)", value))
            case ast.For(counter) | ast.ListComp(_, [ast.comprehension(counter)]):
                for inner in ast.walk(node):
                    if isinstance(inner, ast.Lambda | ast.FunctionDef):
                        yield Edit("late", inner, _remembering(inner, names(counter, ast.Store)))
    yield from pitfalls(tree)


def _remembering(function: ast.Lambda | ast.FunctionDef, values: set[str]) -> ast.AST:
    """`lambda: f(i)` becomes `lambda i=i: f(i)`."""
    old, kept = function.args, sorted(values & names(function))
    args, defaults = [*old.args, *map(ast.arg, kept)], [*old.defaults, *map(filled, kept)]
    return replaced(function, args=replaced(old, args=args, defaults=defaults))


def _whole_values(tree: ast.FunctionDef) -> set[int]:
    """What is stored, returned, looped over or passed on: a forgotten step belongs there."""
    found: list[Any] = []
    for node in nodes(tree):
        if isinstance(node, ast.stmt | ast.comprehension | ast.Tuple | ast.ListComp):
            found += ast.iter_child_nodes(node)
        elif isinstance(node, ast.Call):
            found += node.args
    return set(map(id, found))


def _parts(node: ast.expr) -> list[ast.expr]:
    """What is left of an expression without its last step."""
    match node:
        case ast.Call(ast.Attribute(owner), arguments):
            return [owner, *arguments[:1]]
        case ast.Call(_, [first, *_]) | ast.Subscript(first) | ast.Compare(first):
            return [first]
        case ast.Tuple([only]):
            return [only]
        case ast.BinOp(left, _, right) | ast.IfExp(_, left, right):
            return [left, right]
    return []


def _statements(node: Any, known: list[str], given: list[str]) -> Iterator[Edit]:
    match node:
        case ast.Break():
            yield Edit("break", node, ast.Continue())
        case ast.Continue():
            yield Edit("break", node, ast.Break())
        case ast.Assign([ast.Tuple() | ast.Subscript()]):
            yield Edit("statement", node, ast.Pass())
        case ast.Assign(value=ast.Call(ast.Attribute(attr="append" | "extend" | "sort")) as call):
            yield Edit("in place", node, ast.Expr(call))
        case ast.If(_, body, [_, *_] as otherwise):
            yield Edit("branches", node, replaced(node, body=otherwise, orelse=body))
    if isinstance(node, ast.Assign) and isinstance(target := node.targets[0], ast.Name):
        yield Edit("start", node.value, ast.Constant(0))
        if isinstance(node.value, ast.Compare):
            for word in ("and", "or"):
                kept = filled(f"{target.id} {word} it", node.value)
                yield Edit("flag", node, replaced(node, value=kept))
        for name in known:  # `new = old + 1`, and the old one stays as it was
            if name in names(node.value) - {target.id, *given}:
                both = [*node.targets, ast.Name(name, ast.Store())]
                yield Edit("stale", node, replaced(node, targets=both))


def _moves(block: list[Any]) -> Iterator[tuple[str, ast.stmt, list[ast.stmt]]]:
    """The block with one line in another place: (kind, that line, the new block)."""
    for i, line in enumerate(block):
        before, after = block[:i], block[i + 1 :]
        for j in range(len(block) - isinstance(block[-1], ast.Return)):
            if j != i and isinstance(line, ast.Assign | ast.AugAssign | ast.Expr):
                rest = before + after
                yield "moved", line, [*rest[:j], line, *rest[j:]]
        if isinstance(line, ast.If) and len(line.body) > 1:
            last = line.body[-1]
            yield "out of if", last, [*before, replaced(line, body=line.body[:-1]), last, *after]
        if isinstance(line, ast.If) and after:
            longer = replaced(line, body=[*line.body, after[0]])
            yield "into if", after[0], [*before, longer, *after[1:]]
        if not isinstance(line, ast.For | ast.While):
            continue
        for j, inner in enumerate(line.body):
            shorter = replaced(line, body=line.body[:j] + line.body[j + 1 :] or [ast.Pass()])
            yield "out of loop", inner, [*before, inner, shorter, *after]
            yield "out of loop", inner, [*before, shorter, inner, *after]
            match inner:
                case ast.If(_, _, [ast.Return() as early]):
                    body = [*line.body[:j], replaced(inner, orelse=[]), *line.body[j + 1 :]]
                    yield "gives up", early, [*before, replaced(line, body=body), early, *after]
                case ast.Assign([ast.Name() as total], value):
                    body = [*line.body[:j], ast.AugAssign(total, ast.Add(), value)]
                    adding = replaced(line, body=body + line.body[j + 1 :])
                    for start in map(filled, ("0", "[]")):
                        yield "total", inner, [*before, ast.Assign([total], start), adding, *after]
            for part in getattr(inner, "body", [])[:1]:
                yield "last round", part, [*before, line, part, *after]
        for outer in before:
            if isinstance(outer, ast.Assign) and isinstance(outer.value, ast.Constant):
                yield "reset", outer, [*before, outer, line, *after]
            for start in [outer, *_one_by_one(outer)]:
                reused = _reused(start, line)
                for body in ([start, *line.body], [*line.body, start]):
                    longer = [*before, replaced(line, body=body), *after]
                    yield (
                        ("name reused", reused, longer) if reused else ("into loop", outer, longer)
                    )
        for first, second in pairwise(before):  # such as a total and its count
            both = replaced(line, body=[first, second, *line.body])
            yield "both into loop", first, [*before, both, *after]
        for outer in after[:1]:
            longer = replaced(line, body=[*line.body, outer])
            yield "into loop", outer, [*before, longer, *after[1:]]


def _reused(start: ast.stmt, loop: ast.stmt) -> Any:
    """The line of the loop that stores something else under the name of a calculated value."""
    if isinstance(start, ast.Assign) and names(start.value) - {"np"}:
        for line in ast.walk(loop):
            match line:
                case ast.Assign([target], value) | ast.For(target, value):
                    if names(start, ast.Store) & names(target, ast.Store) - names(value):
                        return line
    return None


def _one_by_one(line: ast.stmt) -> list[ast.Assign]:
    """`a, b = 0, []` or `a = b = 0`, as one line for each variable."""
    match line:
        case ast.Assign([ast.Tuple(targets)], ast.Tuple(values)):
            return [
                replaced(line, targets=[a], value=b) for a, b in zip(targets, values, strict=False)
            ]
        case ast.Assign([_, _, *_] as targets):
            return [replaced(line, targets=[target]) for target in targets]
    return []


def _renamings(block: list[Any]) -> Iterator[tuple[str, ast.stmt, list[ast.stmt]]]:
    """The block in which `a = f(a)` stores under a new name, which the next few lines then read."""
    updates: list[tuple[int, Any]] = [
        (i, target)
        for i, line in enumerate(block)
        if isinstance(line, ast.Assign)
        for target in getattr(line.targets[0], "elts", line.targets)
        if getattr(target, "id", "") in names(line)
    ]
    for chosen in [[update] for update in updates] + [updates] * (len(updates) > 1):
        for end in range(chosen[-1][0] + 2, len(block) + 1):
            places = [target for _, target in chosen] + [
                node
                for i, target in chosen
                for line in block[i + 1 : end]
                for node in ast.walk(line)
                if isinstance(node, ast.Name) and node.id == target.id
            ]
            changes = (Edit("", name, replaced(name, id=f"new_{name.id}")) for name in places)
            yield "overwritten", block[chosen[0][0]], applied(block, *changes)
