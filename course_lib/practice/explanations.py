"""Mistakes that any exercise can meet, each explained once."""

from typing import NamedTuple

from course_lib.practice.repair.pitfalls import PITFALLS


class Finding(NamedTuple):
    """A mistake that we are sure of."""

    name: str
    message: str
    change: str = ""  # the student's code, with the lines to remove (-) and to add (+)

    def at(self, line: int) -> "Finding":
        return self._replace(message=f"{self.message} See line {line} of your cell.")


POWER = Finding(
    "^ for a power",
    "In Python a power is written `x ** 2`. The sign `^` means something else.",
)
BRACKETS = Finding(
    "& without brackets",
    "Python works out `&` and `|` before it compares. Put each comparison in its own brackets, "
    "as in `(a > 0) & (b == 1)`.",
)
JOIN = Finding(
    "+ to join arrays",
    "On arrays, `+` adds the numbers one by one. To join two arrays end to end, write "
    "`np.concatenate([a, b])`.",
)
CALL = Finding(
    "method without ()",
    "A method needs brackets after its name, as in `y.sum()`. Without them you get the method "
    "itself, and not its result.",
)
# The change that makes a function right, and what the student should hear.
SLIPS = {pitfall.name: Finding(pitfall.name, pitfall.message) for pitfall in PITFALLS} | {
    "power": POWER,
    "join": JOIN,
    "call": CALL,
    "division": Finding(
        "// for /", "`//` divides and then rounds down, so `1 // 2` is 0. Use `/`."
    ),
    "return": Finding(
        "call without return",
        "You call a function, but its result is lost. Write `return` before the call. This is "
        "also needed when a function calls itself.",
    ),
    "lost": Finding(
        "result not stored",
        "You work out a result, but you do not keep it. Store it in a variable, or add it to your "
        "total. A call such as `a.dropna()` makes a new value, and leaves `a` as it was.",
    ),
    "copy": Finding(
        "no copy",
        "`b = a` and `append(a)` make no copy, so a later change to the array shows in both "
        "places. Write `a.copy()`.",
    ),
    "unpack": Finding(
        "pair as one argument",
        "You pass a pair as one argument, but the function needs its two parts. Take it apart "
        "first: `a, b = pair`.",
    ),
    "aligned": Finding(
        "Series in a column",
        "When you store a Series in a table, pandas puts each value back in the row with its own "
        "label, so a new order is lost. Store the plain values: `.to_numpy()`.",
    ),
    "shared": Finding(
        "one list for many",
        "`a = b = []` and `[[]] * n` make only one list, so whatever you append shows everywhere. "
        "Make each list with its own `[]`.",
    ),
    "key": Finding(
        "key for value",
        "`for key in d` gives the keys of a dictionary. You use a key where you need what is "
        "stored under it: `d[key]`.",
    ),
    "quoted": Finding(
        "variable in quotes",
        "You put the name of a variable in quotes, so Python reads it as plain text. Remove the "
        "quotes, to get the variable's value.",
    ),
    "one pass": Finding(
        "iterator used twice",
        "You can loop only once over the result of `zip`, `map`, `filter` or `(... for ...)`. The "
        "second time it is empty. Store it as a list: `list(...)`.",
    ),
    "late": Finding(
        "function made in a loop",
        "A function that you make in a loop reads the loop's variable only when it is called. By "
        "then the loop has ended, so every one of them gets the last value. Call it in the loop.",
    ),
    "=+": Finding(
        "=+ for +=",
        "Python reads `a =+ b` as `a = b`, which replaces `a`. To add to it, write `a += b`.",
    ),
    "print": Finding(
        "print for return",
        "`print` only shows the result. Write `return`, so that other code can use it.",
    ),
    "indent": Finding(
        "return inside the loop",
        "Your `return` is inside the loop, so the function ends before the loop has finished. "
        "Move it left, to line up with the first line of the loop.",
    ),
}
# What to say about the place where one of the other kinds of change makes a function right.
ADVICE = {kind: finding.message for kind, finding in SLIPS.items()} | {
    "comparison": "Check the direction of the comparison, and what happens when both sides are "
    "equal.",
    "operator": "It has a wrong operator, such as `+` for `-`, or `and` for `or`.",
    "order": "The two sides are in the wrong order.",
    "arguments": "The two arguments are in the wrong order.",
    "row label": "On a pandas column, `y[0]` looks for the row with the label 0, and a part of a "
    "table keeps its old labels. To pick by position, write `y.iloc[0]`.",
    "unsorted": "Its items come in the wrong order.",
    "reset": "You use this variable again in a later loop, where it still holds its old value. "
    "Set it again before that loop.",
    "brackets": "Check the brackets. Python works out `**` first, then `*` and `/`, and then "
    "`+` and `-`.",
    "update": "You compare with the best value so far, but you never update that value.",
    "sign": "The `-`, `~` or `not` should not be there.",
    "condition": "One of the conditions should not be there.",
    "constant": "Another value is needed there.",
    "function": "Another function is needed there.",
    "total": "Check `=` and `+=`. The first replaces a value, and the second adds to it.",
    "loop": "Check `if` and `while`. The first runs once, and the second repeats.",
    "variable": "Another variable is needed there.",
    "never": "This test should not be there.",
    "recursion": "Your function must call itself there.",
    "name reused": "It stores something else under a name that you used above the loop, so the "
    "first value is lost. Give the two values different names, or set the first one again.",
    "always": "The lines under this test must always run, so the test should not be there.",
    "into if": "It runs either way, but it must run only when the `if` above it is true.",
    "statement": "This step should not be there.",
    "extra": "A part of it should not be there.",
    "missing": "Something is missing there.",
    "value": "Another calculation is needed there.",
    "divisor": "You divide by the wrong number.",
    "fixed": "It is the same for every input, but it must depend on the input.",
    "axis": "Check the axis. `axis=0` works down each column of an array, and `axis=1` along each "
    "of its lines.",
    "break": "`break` leaves the loop. `continue` skips only the rest of this round.",
    "in place": "This method changes the list itself and returns `None`, so do not store its "
    "result.",
    "out of if": "It runs only when the `if` above it is true, but it must run either way.",
    "start": "A total must start at 0.",
    "positions": "The two positions are in the wrong order. The row comes first.",
    "decimals": "This array holds whole numbers, so it cuts the decimals off whatever you store in "
    "it. `np.zeros(n)` makes one that keeps them.",
    "branches": "The code under `if` and the code under `else` are the wrong way round.",
    "stale": "Another variable must get this new value too, or it keeps its old one.",
    "moved": "It runs too early or too late. Check the order of your lines.",
    "out of loop": "It runs in every round of the loop, but it should run once.",
    "into loop": "It stands outside a loop, but it is needed in every round of that loop.",
    "both into loop": "This line and the next stand outside a loop, but they are needed in every "
    "round of that loop.",
    "flag": "Each round replaces the answer of the rounds before it, so only the last one counts.",
    "overwritten": "It replaces a value that is still needed later. Give the new value another "
    "name.",
    "last round": "It is needed once more, after the loop.",
    "gives up": "It ends the function in the first round that does not match. Move it after the "
    "loop, so that every round is tried first.",
}
# The kinds of change whose advice names a cause, and not only a place.
MISPLACED = {
    "lost",
    "copy",
    "update",
    "into loop",
    "name reused",
    "out of if",
    "overwritten",
    "break",
    "decimals",
    "recursion",
}
ON_AN_ARRAY = {
    "unique": "`np.unique(a)`",
    "nunique": "`len(np.unique(a))`",
    "value_counts": "`np.unique(a, return_counts=True)`",
    "idxmax": "`a.argmax()`",
    "idxmin": "`a.argmin()`",
    "abs": "`np.abs(a)`",
    "sort_values": "`np.sort(a)`",
    "iloc": "`a[i]`",
    "loc": "`a[i]`",
    "count": "`len(a)`",
    "values": "just `a`",
}
# Errors that we can put into plain words, though we do not know their cause.
IN_PLAIN_WORDS: dict[type, str] = {
    RecursionError: "Your function calls itself without end. It needs a case where it stops, and "
    "each call must get a smaller problem.",
    ZeroDivisionError: "Your code divides by zero on this input.",
    IndexError: "Your code, or a function that it calls, asks for a position that does not exist. "
    "Positions are whole numbers, from 0 to the length minus 1.",
    KeyError: "Your code asks for a key, a column or a row label that does not exist.",
    UnboundLocalError: "Your code reads a variable before it has a value. The line that sets it "
    "must run first, on every input. An inner function needs `nonlocal` to change a "
    "variable outside it.",
}
ENDLESS = Finding(
    "endless loop",
    "Your function did not finish, so it was stopped. Look for a loop that never ends: "
    "something must change in each round, until the condition of `while` is false.",
)
SAME_BUG = Finding(
    "same bug",
    "Your function gives the same wrong results as the one that you were given, so the bug is "
    "still there.",
)
NO_RESULT = Finding(
    "no result",
    "On this input your function returns nothing. Is `return` missing, or does the function reach "
    "its end without meeting one?",
)
UNUSED_COMPARISON = Finding(
    "comparison for assignment",
    "One of your lines only compares two values, and changes nothing. To store a value, write "
    "a single `=`. Python reads `==` and `<-` as comparisons.",
)
BY_ONE = Finding(
    "division by 1",
    "Python divides before it adds, so `a / 1 + b` is just `a + b`. Put the whole bottom of the "
    "fraction in brackets: `a / (1 + b)`.",
)
NAN = Finding(
    "comparison with NaN",
    "NaN is not equal to anything, not even to itself, so `== np.nan` is never true and "
    "`!= np.nan` always is. Use `pd.isna(x)` or `pd.notna(x)`.",
)
MATH = Finding(
    "math on an array",
    "The functions in `math` take one number. For a whole array, use numpy's, such as "
    "`np.log2`, `np.log`, `np.exp` and `np.sqrt`.",
)
_AND = Finding(
    "and on arrays",
    "`and`, `or` and `not` need a single True or False, but an array has one for each row. "
    "For arrays write `&`, `|` and `~`, with brackets: `(a > 0) & (b == 1)`.",
)
_IF = Finding(
    "if on an array",
    "`if` and `while` need a single True or False, but here they get one for each row. To choose "
    "row by row, use `np.where(test, a, b)`. To ask about all rows together, use `test.all()` or "
    "`test.any()`.",
)
_MAX = Finding(
    "max on arrays",
    "Python's `max` and `min` compare single numbers. To compare row by row, use "
    "`np.maximum(a, b)` or `np.minimum(a, b)`.",
)
_ONE_LIST = Finding(
    "concatenate without a list",
    "`np.concatenate` takes one list that holds all the arrays: `np.concatenate([a, b])`.",
)
_FRACTION = Finding(
    "fraction as a position",
    "A position or a count must be a whole number, but this one is a float. `/` always gives a "
    "float, even `6 / 2`. To divide and get a whole number, use `//`.",
)
_NO_FUNCTION = Finding(
    "brackets after a value",
    "Round brackets after a value call it, but this value is not a function. To multiply, write "
    "`*`. To pick an item, use `[ ]`. `.shape`, `.size` and `.columns` take no brackets.",
)
_ROW_LABEL = Finding(
    "label for position",
    "On a pandas column, `[0]` looks for the row with the label 0, and there is none. For the "
    "first row, write `.iloc[0]`.",
)
_NUMBER_FOR_MANY = Finding(
    "loop over a number",
    "`for` needs several values, but it gets one number. To repeat `n` times, write "
    "`for i in range(n)`.",
)
_PAIR = Finding(
    "append of two values",
    "`append` adds one item. To add a pair, give the pair its own brackets: `a.append((x, y))`.",
)
_MINUS = Finding("- on True and False", "To swap True and False in an array, write `~a`, not `-a`.")
_ITEMS = Finding(
    "dictionary without items",
    "A loop over a dictionary gives only its keys. For pairs of a key and a value, add `.items()`.",
)
_PAST_THE_END = Finding(
    "store past the end",
    "`a[i] = x` replaces an item that the list has already, and this list has none at that "
    "position. To make a list longer, write `a.append(x)`.",
)
_TEXT_IN_A_LIST = Finding(
    "text as a position",
    "You look up text in a list, but a list has only the positions 0, 1, 2 and so on. Keys "
    "belong to a dictionary, which starts as `{}`.",
)
# A pattern for the error, a pattern for the student's line, and the mistake that both prove.
ERRORS = [
    (r"TypeError.*(xor|for \^)", r"\^", POWER),
    (r"'(builtin_function_or_method|method)'|type method", "", CALL),
    ("broadcast", r":[^\[\]]*\]\s*\+\s*\w+\[[^\[\]]*:", JOIN),
    ("truth value of a", r"\b(and|or|not)\b", _AND),
    ("truth value of a", r"\b(if|elif|while)\b", _IF),
    ("truth value of a", r"(?<![.\w])(max|min)\(", _MAX),
    ("TypeError.*(as an integer|scalar index)", r"concatenate\(\w[^(),]*,\s*\w+[\[)]", _ONE_LIST),
    ("float(64)?' object cannot be interpreted as an integer", "", _FRACTION),
    ("slice indices must", r"\[.*:", _FRACTION),
    ("TypeError: '.*' object is not callable", r"\(", _NO_FUNCTION),
    ("'int' object is not iterable", r"\bfor \w+ in (\w+|len\(\w+\))[:\])]", _NUMBER_FOR_MANY),
    (r"append\(\) takes exactly one argument \(2", "", _PAIR),
    ("list assignment index out of range", "", _PAST_THE_END),
    ("list indices must be integers or slices, not str", "", _TEXT_IN_A_LIST),
    ("numpy boolean negative", "", _MINUS),
    ("KeyError: 0$", r"value_counts\(\)\[0\]", _ROW_LABEL),
    ("values to unpack", r"for \w+, *\w+ in \w+\[.branches.\][:\]) ]", _ITEMS),
]
