"""Code that does not do what it seems to do, and the code that was probably meant.

In a pattern, a capital letter stands for any expression. A pitfall is named only if its change
makes the student's function right, so harmless uses of the same code are never blamed.
"""

import ast
from collections.abc import Iterator
from functools import cache
from typing import Any, NamedTuple

from course_lib.practice.repair.syntax import Edit, filled, nodes


class Pitfall(NamedTuple):
    name: str
    changes: list[tuple[str, str]]  # what is written, and what is meant
    message: str


PITFALLS = [
    Pitfall(
        "~ on numbers",
        [("~A", "~A.astype(bool)"), ("~A", "not A")],
        "`~` swaps True and False only in an array of True and False. It turns the numbers 0 and "
        "1, or a single False and True, into -1 and -2. Write `a == 0`, or `not a` for one value.",
    ),
    Pitfall(
        "is for ==",
        [("A is B", "A == B"), ("A is not B", "A != B")],
        "`is` asks whether two things are the very same object, and a value from an array never "
        "is. Compare with `==` or `!=`.",
    ),
    Pitfall(
        "and-or for if",
        [("A and B or C", "B if A else C")],
        "`a and b or c` also gives `c` when `b` is 0. Write `b if a else c`.",
    ),
    Pitfall(
        "None for NaN",
        [
            *((f"A {test} None", "pd.isna(A)") for test in ("is", "==")),
            *((f"A {test} None", "pd.notna(A)") for test in ("is not", "!=")),
        ],
        "An empty cell usually holds NaN, and NaN is not `None`. Use `pd.isna(x)` or "
        "`pd.notna(x)`.",
    ),
    Pitfall(
        "isnan on text",
        [(f"{module}.isnan(A)", "pd.isna(A)") for module in ("np", "math")],
        "`isnan` takes only numbers. `pd.isna` finds the empty cells among text too.",
    ),
    Pitfall(
        "in on a Series",
        [(f"A {test} B", f"A {test} B.to_numpy()") for test in ("in", "not in")],
        "On a pandas Series, `in` looks among the row labels, and not among the values. Write "
        "`x in column.to_numpy()`.",
    ),
    Pitfall(
        "count of an absent value",
        [
            ("A[B]", "A.get(B, 0)"),
            ("A.loc[B]", "A.get(B, 0)"),
            ("A.loc[B, C]", "A.stack().get((B, C), 0)"),
        ],
        "A value that never occurs has no entry among the counts, so `counts[key]` fails. Its "
        "count must be 0: write `counts.get(key, 0)`.",
    ),
    Pitfall(
        "order of value_counts",
        [
            (f"A.value_counts({option})", meant)
            for option in ("", "normalize=True")
            for meant in (
                f"A.value_counts({option}).sort_index()",
                f"A.value_counts({option}).loc[A.unique()]",
            )
        ],
        "`value_counts` puts the commonest value first, and tied values in the order of the rows. "
        "Your code needs another order. `.sort_index()` sorts by the values that were counted, and "
        "`.loc[values]` gives the order of a list of your own.",
    ),
    Pitfall(
        "set for list",
        [("set(A)", "list(A)"), ("{A for B in C}", "[A for B in C]")]
        + [("{A for B in C if D}", "[A for B in C if D]")],
        "A set keeps equal items only once, and in no fixed order. Here you need a list.",
    ),
    Pitfall(
        "size of a table",
        [("A.size", "len(A)")],
        "`.size` counts all the cells. For the number of rows, write `len(a)`.",
    ),
    Pitfall(
        "name in assign",
        [("A.assign(name=B)", "A.assign(**{name: B})")],
        '`assign(name=...)` makes a column that is called "name". To replace the column whose '
        "name is in that variable, copy the table and write `copy[name] = ...`.",
    ),
    Pitfall(
        "variance of a sample",
        [(f"A.{name}()", f"A.{name}(ddof=0)") for name in ("var", "std")],
        "In pandas, `var` and `std` divide by n - 1. Here you need n: give them `ddof=0`.",
    ),
    Pitfall(
        "variance for mean square",
        [("np.var(A)", "np.mean(A**2)"), ("A.var()", "np.mean(A**2)")],
        "`var` subtracts the mean before it squares. Here you need the mean of the plain squares.",
    ),
    Pitfall(
        "norm for sum of squares",
        [("np.linalg.norm(A)", "np.sum(A**2)")],
        "`norm` is the square root of the sum of squares. You need that sum itself.",
    ),
    Pitfall(
        "@ on True and False",
        [("A @ B", "(A & B).sum()"), ("np.dot(A, B)", "(A & B).sum()")],
        "On two arrays of True and False, a dot product gives one True or False, and not a "
        "count. Write `(a & b).sum()`.",
    ),
    Pitfall(
        "+= at a repeated position",
        [("A[B] += C", "np.add.at(A, B, C)")],
        "`a[positions] += 1` adds only once to a position that occurs several times. "
        "`np.add.at(a, positions, 1)` adds every time.",
    ),
    Pitfall(
        "side of searchsorted",
        [("np.searchsorted(A, B)", "np.searchsorted(A, B, side='right')")],
        "`searchsorted` puts a value that equals an entry before that entry. You need it after: "
        '`side="right"`.',
    ),
    Pitfall(
        "reduce without a start",
        [("reduce(A, B)", "reduce(A, B, 0)")],
        "Without a third argument, `reduce` starts its total at the first item, unchanged. Give "
        "it the start 0.",
    ),
    Pitfall(
        "product for zip",
        [("product(A, B)", "zip(A, B)")],
        "`product` pairs each item with every item of the other list. To pair them row by row, "
        "use `zip`.",
    ),
    Pitfall(
        "pop from the end",
        [("A.pop()", "A.pop(0)")],
        "`pop()` takes the last item of a list, and you need the first.",
    ),
]


def pitfalls(tree: ast.FunctionDef) -> Iterator[Edit]:
    """Each change from the table above that fits somewhere in the function."""
    for pitfall in PITFALLS:
        for written, meant in pitfall.changes:
            for node in nodes(tree):
                parts: dict[str, Any] = {}
                if _fits(_parsed(written), node, parts):
                    new = filled(meant, **parts)
                    is_a_line = isinstance(node, ast.stmt)
                    yield Edit(pitfall.name, node, ast.Expr(new) if is_a_line else new)


@cache
def _parsed(pattern: str) -> ast.AST:
    line = ast.parse(pattern).body[0]
    return line.value if isinstance(line, ast.Expr) else line


def _fits(pattern: Any, code: Any, parts: dict[str, Any]) -> bool:
    """Whether the code has the pattern's form. `parts` collects what its letters stand for."""
    if isinstance(pattern, ast.Name) and pattern.id.isupper():
        parts[pattern.id] = code
        return not isinstance(code, ast.Slice | ast.Starred)
    if type(pattern) is not type(code):
        return False
    if isinstance(pattern, list):
        pairs = zip(pattern, code, strict=False)
        return len(pattern) == len(code) and all(_fits(a, b, parts) for a, b in pairs)
    if isinstance(pattern, ast.AST):
        return all(_fits(value, getattr(code, f), parts) for f, value in ast.iter_fields(pattern))
    return bool(pattern == code)
