"""The steps of a student's function, against cases followed by hand."""

import numpy as np

from course_lib.practice import FunctionExercise, diagnosis
from course_lib.practice.cards import verdict_card
from course_lib.practice.walkthrough import MOST_STEPS, walkthrough


def large_squares(a):
    found, total = [], 0
    for item in np.unique(a):
        if item > 1:
            found.append(item**2)
            total += item
    return total / sum(found)


def endless(a):
    while len(a):
        a = a + 1


def fails(a):
    first = a[0]
    return first.no_such_method()


def steps(function, *case):
    """Without the numbers of the lines, which depend on this file."""
    return [line.partition(": ")[2] or line for line in walkthrough(function, case).splitlines()]


def test_every_value_is_given_in_the_order_of_the_work():
    assert steps(large_squares, np.array([2, 1, 2])) == [
        "found = []",
        "total = 0",
        "np.unique(a) is np.array([1, 2])",
        "item = 1",
        "item > 1 is False",
        "item = 2",
        "item > 1 is True",
        "found = [4]",
        "total = 2",
        "sum(found) is 4",
        "returns 0.5",
    ]


def test_a_step_has_the_number_of_its_line_and_an_error_ends_the_steps():
    line = fails.__code__.co_firstlineno + 1
    assert walkthrough(fails, ([7],)) == f"line {line}: first = 7"


def test_an_endless_loop_gives_its_first_steps():
    found = steps(endless, np.array([0]))
    assert len(found) == MOST_STEPS + 1 and found[-1] == "and so on"


def test_the_card_folds_the_steps_for_the_quoted_input_and_keeps_text_as_text(monkeypatch):
    def shouts(word):
        loud = word + "!"
        return loud

    monkeypatch.setattr(diagnosis, "SECONDS", 0.0)
    exercise = FunctionExercise(
        name="a", title="A", hints=[], explanation="", solution=lambda word: word, cases=[("<b>",)]
    )
    html = verdict_card(exercise, exercise.check(shouts)).html
    assert "Follow your code" in html and "loud = &#x27;&lt;b&gt;!&#x27;" in html
    assert "def solution(word):\n    return word" in html  # a lambda, shown without its line


def test_a_function_without_source_has_no_steps():
    assert walkthrough(len, ([1],)) == ""
