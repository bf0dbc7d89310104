"""A mistake in a helper that stands beside the answer. Comments mark the faulty lines."""

import linecache
import re

import numpy as np
import pytest

from tests.practice.checking import verdict

WRONG_CENTRE = """
def centre(values):
    return values.max()  # here

def my_error(y):
    return np.sum((y - centre(y)) ** 2)
"""
HELPER_OF_A_HELPER = """
def my_error(y):
    return sum(distances(y))

square = lambda gap: gap**3  # here

def distances(values):
    return [square(value - values.mean()) for value in values]
"""
RIGHT_HELPER = """
def centre(values):
    return values.mean()

def my_error(y):
    return np.mean((centre(y) - y) ** 3)  # here
"""
READS_THE_NOTEBOOK = """
y = np.array([1.0, 2.0])

def centre(values):
    return y.mean()

def my_error(y):
    return np.sum((y - centre(y)) ** 2)
"""
IS_NOT_GIVEN_WHAT_IT_NEEDS = """
def gap(value):
    return value - 5

def my_error(y):
    return sum(gap(value) ** 2 for value in y)
"""
REMEMBERS = """
def squares(values, found=[]):
    found += list((values - values.mean()) ** 2)
    return found

def my_error(y):
    return sum(squares(y))
"""


def defined(cell):
    name, notebook = f"<cell {hash(cell)}>", {"np": np}
    linecache.cache[name] = len(cell), None, cell.splitlines(keepends=True), name
    exec(compile(cell, name, "exec"), notebook)
    return notebook["my_error"]


def check(cell):
    return verdict("regression_trees", "squared_error", defined(cell))


def after(change):
    return "\n".join(line[2:] for line in change.splitlines() if line[0] != "-")


@pytest.mark.parametrize("cell", [WRONG_CENTRE, HELPER_OF_A_HELPER, RIGHT_HELPER])
def test_the_message_points_at_the_faulty_line_and_its_change_solves_the_exercise(cell):
    found = check(cell)
    faulty = {str(n) for n, line in enumerate(cell.splitlines(), 1) if "# here" in line}
    assert set(re.findall(r"line (\d+)", found.message)) == faulty
    assert check(after(found.change)).status == "solved"


@pytest.mark.parametrize("cell", [READS_THE_NOTEBOOK, IS_NOT_GIVEN_WHAT_IT_NEEDS])
def test_no_change_lets_a_helper_read_the_variables_of_its_caller(cell):
    found = check(cell)
    assert found.status == "wrong"
    assert not found.change or check(after(found.change)).status == "solved"


def test_a_default_that_keeps_the_values_of_earlier_calls_is_named():
    found = check(REMEMBERS)
    assert "line 2" in found.message and "only once" in found.message
    assert "only once" not in check(REMEMBERS.replace("found += ", "found = 2 * ")).message


def test_a_default_that_fills_up_but_changes_no_result_is_not_blamed():
    found = check(RIGHT_HELPER.replace("(y):", "(y, sizes=[]):\n    sizes.append(len(y))"))
    assert found.status == "wrong" and "only once" not in found.message
