"""Later cells use the student's function, whatever was run before and in whatever order."""

import linecache

import numpy as np
import pytest

from course_lib.practice import FunctionExercise, Lesson, Practice, using


def my_mean(x):
    return sum(x) / len(x)


def my_spread(x):
    return max(x) - my_mean(x)


def exercise(solution):
    name = solution.__name__.removeprefix("my_")
    cases = [([1],), ([1, 2],), ([4, 0, 3],)]
    return FunctionExercise(
        name=name, title=name, hints=[], explanation="", solution=solution, cases=cases
    )


LESSON = Lesson([exercise(my_mean), exercise(my_spread)], name="toy")
BLANK = "def my_mean(x):\n    return ...\ncard = practice.check('mean', my_mean)"
MEAN = BLANK.replace("return ...", "calls.append(1)\n    return np.mean(x)")
SPREAD = (
    "def my_spread(x):\n    return max(x) - my_mean(x)\ncard = practice.check('spread', my_spread)"
)
USE = "mean = practice.use('mean')\ncalls.clear()\nprint(mean([1, 2, 6]), len(calls))"
OURS = "Using the course's my_mean until yours passes its check.\n3.0 0\n"
YOURS = "Using your my_mean.\n3.0 1\n"


@pytest.fixture
def cell(capsys):
    names = {"Practice": Practice, "LESSON": LESSON, "np": np, "calls": []}

    def run(source):
        linecache.cache[source] = (len(source), None, source.splitlines(True), source)
        exec(compile(source, source, "exec"), names)
        return capsys.readouterr().out

    run("practice = Practice(LESSON)")
    return run


def test_ours_until_it_is_solved_and_again_when_it_is_broken(cell):
    assert cell(USE) == OURS
    for answer, said in [
        (BLANK, OURS),
        (MEAN, YOURS),
        (MEAN.replace("mean(x)\n", "sum(x)\n"), OURS),
    ]:
        cell(answer)
        assert cell(USE) == said


def test_a_function_broken_without_a_check_is_not_used(cell):
    cell(MEAN)
    cell("def my_mean(x):\n    return 0")
    assert cell(USE) == OURS


def test_running_the_first_cell_again_loses_nothing(cell):
    cell(MEAN)
    cell("practice = Practice(LESSON)")
    assert cell(USE) == YOURS


def test_an_imported_function_is_not_called_yours(cell):
    cell("from statistics import fmean as my_mean")
    assert cell(USE) == OURS


def test_a_function_from_an_earlier_use_follows_the_student_and_says_so(cell):
    cell(USE)
    cell(MEAN)
    assert cell("mean([1]); mean([2])") == "Using your my_mean.\n"
    cell(BLANK)
    assert cell("print(mean([1, 2, 6]), 0)") == OURS


@pytest.mark.parametrize("earlier", ["", BLANK, MEAN.replace("np.mean", "np.sum")])
def test_an_unsolved_earlier_function_is_replaced_and_named(cell, earlier):
    cell(earlier)
    said = cell(SPREAD + "\nprint(card)")
    assert "Solved" in said and "used the course's `my_mean`" in said
    use = "print(practice.use('spread')([1, 2, 6]))"
    assert cell(use) == "Using your my_spread, with the course's my_mean.\n3.0\n"
    cell(MEAN)
    assert cell(use) == "Using your my_spread.\n3.0\n"


def test_it_is_also_replaced_inside_the_students_own_helper(cell):
    cell(BLANK)
    cell("def helper(x):\n    return [my_mean(x) for _ in x][0]")
    assert "Solved" in cell(SPREAD.replace("my_mean", "helper") + "\nprint(card)")
    assert cell("print(my_mean([1]))") == "Ellipsis\n"


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("if len(x) > 3: return x[99]", "line 2 of your cell:\n    if len(x) > 3: return x[99]"),
        ("x = x[:3]", "yours: 2.0\nours:  4.0"),
        ("while len(x) > 3: pass", "did not finish"),
    ],
)
def test_a_failure_on_real_data_is_explained_and_the_cell_goes_on(cell, monkeypatch, line, said):
    monkeypatch.setattr(using, "SECONDS_ON_REAL_DATA", 0.1)
    cell(MEAN.replace("calls.append(1)", line))
    shown = cell("mean = practice.use('mean')\nprint(mean([1, 2, 3, 10]), mean([1, 2, 3, 10]))")
    assert shown.count("passed the check, but on this data") == 1 and said in shown
    assert shown.endswith("come from the course's my_mean.\n4.0 4.0\n")


def test_the_lessons_data_is_safe_from_the_students_function(cell):
    cell(MEAN.replace("calls.append(1)", "x.sort()"))
    assert cell("data = [3, 1]\npractice.use('mean')(data)\nprint(data)").endswith("[3, 1]\n")


def test_a_dropped_exercise_leaves_the_later_cells_working(cell):
    cell("practice = Practice(LESSON.drop('mean'))")
    assert "Skip this one" in cell(BLANK + "\nprint(card)")
    assert cell(USE) == "Using the course's my_mean.\n3.0 0\n"
    assert "Solved" in cell(SPREAD + "\nprint(card)")
    assert cell("print(practice.progress())") == "1 of 1 exercises solved\n✔ 1. spread\n"
