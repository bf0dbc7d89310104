"""The slips of one sign, number or name that anyone can make.

If such a change makes a wrong answer right, we know where the mistake is. If it makes a
solution wrong and still passes, the exercise needs more cases.
"""

import ast
from collections.abc import Iterator
from typing import Any

from course_lib.practice.repair.syntax import Edit, expressions, nodes, own_names, replaced

_OPERATORS: dict[type, list[type]] = {
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div, ast.Add, ast.Pow, ast.MatMult],
    ast.Div: [ast.FloorDiv, ast.Mult],
    ast.FloorDiv: [ast.Div, ast.Mod],
    ast.Pow: [ast.Mult],
    ast.BitXor: [ast.Pow],
    ast.BitAnd: [ast.BitOr],
    ast.BitOr: [ast.BitAnd, ast.Add],
    ast.And: [ast.Or],
    ast.Or: [ast.And],
    ast.Lt: [ast.LtE, ast.Gt, ast.GtE],
    ast.LtE: [ast.Lt, ast.GtE, ast.Gt],
    ast.Gt: [ast.GtE, ast.Lt, ast.LtE],
    ast.GtE: [ast.Gt, ast.LtE, ast.Lt],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq],
    ast.In: [ast.NotIn],
    ast.NotIn: [ast.In],
}
_NAMED: dict[tuple[type, type], str] = {
    (ast.BitXor, ast.Pow): "power",
    (ast.FloorDiv, ast.Div): "division",
}
_EASILY_CONFUSED = [
    {"min", "max"},
    {"argmin", "argmax"},
    {"idxmin", "idxmax"},
    {"max", "argmax", "idxmax"},
    {"min", "argmin", "idxmin"},
    {"minimum", "maximum"},
    {"sum", "mean"},
    {"sum", "len"},
    {"any", "all"},
    {"log", "log2"},
    {"append", "extend"},
    {"repeat", "tile"},
]
METHODS = {"nunique", "unique", "value_counts", "items", "copy"}.union(*_EASILY_CONFUSED)


def edits(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Every small change that we know how to make. Changes of a variable come last."""
    for node in nodes(tree):
        for kind, new in _changes(node):
            yield Edit(kind, node, new, fault=new[-1] if kind == "indent" else None)
    for node in expressions(tree):
        if isinstance(node, ast.Attribute) and node.attr in METHODS:
            yield Edit("call", node, ast.Call(node, [], []))
    known = own_names(tree)
    for name in expressions(tree):
        if isinstance(name, ast.Name) and name.id in known:
            for other in sorted(known - {name.id, "_"}):
                yield Edit("variable", name, replaced(name, id=other))


def _changes(node: ast.AST) -> Iterator[tuple[str, Any]]:
    if isinstance(node, ast.BinOp | ast.BoolOp | ast.AugAssign):
        for operator in _OPERATORS.get(type(node.op), []):
            kind = _NAMED.get((type(node.op), operator), "operator")
            yield kind, replaced(node, op=operator())
    match node:
        case ast.Compare(ops=[comparison]):
            for other in _OPERATORS.get(type(comparison), []):
                yield "comparison", replaced(node, ops=[other()])
        case ast.BinOp(left, ast.Sub() | ast.Div() | ast.MatMult(), right):
            yield "order", replaced(node, left=right, right=left)
        case ast.BinOp(left, ast.Add(), right):
            join: Any = ast.parse("np.concatenate([])", mode="eval").body
            join.args[0].elts = [left, right]
            yield "join", join
        case ast.UnaryOp(_, operand):
            yield "sign", operand
            if isinstance(operand, ast.Constant):
                yield "constant", ast.Constant(0)
        case ast.BoolOp(_, conditions):
            for condition in conditions:
                rest = [other for other in conditions if other is not condition]
                yield "condition", replaced(node, values=rest) if len(rest) > 1 else rest[0]
        case ast.Constant(bool(value)):
            yield "constant", ast.Constant(not value)
        case ast.Constant(int(value) | float(value)):
            yield "constant", ast.Constant(value + 1)
            yield "constant", ast.Constant(value - 1)
        case ast.Attribute(attr=name) | ast.Name(id=name, ctx=ast.Load()):
            field = "attr" if isinstance(node, ast.Attribute) else "id"
            for other_name in sorted(n for pair in _EASILY_CONFUSED if name in pair for n in pair):
                if other_name != name:
                    yield "function", replaced(node, **{field: other_name})
        case ast.Expr(ast.Call() as call):
            yield "return", ast.Return(call)
            yield "statement", ast.Pass()
        case ast.AugAssign(target, _, value):
            yield "total", ast.Assign([target], value, lineno=node.lineno)
            yield "statement", ast.Pass()
        case ast.Assign([ast.Name() | ast.Subscript() as target], value):
            kind = "=+" if ast.unparse(value).startswith("+") else "total"
            yield kind, ast.AugAssign(target, ast.Add(), value)
            if isinstance(target, ast.Name):  # a loop that fills a list is seldom one step too many
                yield "statement", ast.Pass()
        case ast.If(test, body, []):
            yield "statement", ast.Pass()
            if not isinstance(body[-1], ast.Return):
                yield "loop", ast.While(test, body, [])
        case ast.While(test, body, []):
            yield "loop", ast.If(test, body, [])
    if isinstance(node, ast.BinOp):
        # (a + b) * c becomes a + (b * c). After `@`, that would change only the type of number.
        if isinstance(inner := node.left, ast.BinOp) and not isinstance(inner.op, ast.MatMult):
            yield "brackets", replaced(inner, right=replaced(node, left=inner.right))
        if isinstance(inner := node.right, ast.BinOp):  # and the other way
            yield "brackets", replaced(inner, left=replaced(node, right=inner.left))
    match node:
        case ast.If(ast.Compare(new, [_], [ast.Name(best)]), body):
            update = ast.Assign([ast.Name(best, ast.Store())], new, lineno=node.lineno)
            yield "update", replaced(node, body=[*body, update])
        case ast.Expr(ast.Call(ast.Name("print"), [*_, result])):
            yield "print", ast.Return(result)
    if isinstance(node, ast.For | ast.While):
        for statements in _without_last_return(node):
            yield "indent", list(statements)


def _without_last_return(block: Any) -> Iterator[tuple[ast.stmt, ast.stmt]]:
    """The block without the `return` that ends it, however deep that is, and this `return`."""
    *first, last = block.body
    if isinstance(last, ast.Return):
        yield replaced(block, body=first or [ast.Pass()]), last
    elif isinstance(last, ast.If | ast.For | ast.While):
        for shorter, found in _without_last_return(last):
            yield replaced(block, body=[*first, shorter]), found
