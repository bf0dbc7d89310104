"""Mistakes that no author foresaw: the checker finds the place by trying changes."""

import ast
import inspect

import numpy as np
import psutil
import pytest

from course_lib.practice import FunctionExercise, Mistake, diagnosis
from course_lib.practice.cards import verdict_card
from course_lib.practice.repair.edits import edits
from course_lib.practice.repair.sense import harmless
from course_lib.practice.repair.syntax import applied, definition


def exercise(solution, random_case, cases=(), **more):
    texts = {"name": "e", "title": "E", "hints": [], "explanation": ""}
    return FunctionExercise(
        solution=solution, cases=cases, random_case=random_case, **texts, **more
    )


def numbers(rng):
    return (rng.integers(1, 30, rng.integers(3, 7)),)


def spread(values):
    gaps = values - values.mean()
    return np.sum(gaps**2) / len(values)


def totals(values):
    total, found = 0, []
    for value in values:
        total += value
        found.append(total)
    return found


def lowest(values):
    return values.min()


SPREAD, TOTALS, LOWEST = (exercise(solution, numbers) for solution in (spread, totals, lowest))
EXAMPLE = np.array([3, 5, 7])


# In each wrong answer, a comment marks the lines that the message must point at.
def from_the_median(a):
    centre = np.median(a)  # here
    return sum((x - centre) ** 2 for x in a) / len(a)


def example_number(a):
    squares = (a - a.mean()) ** 2
    return squares.sum() / 3  # here


def example_array(a):
    return ((a - EXAMPLE.mean()) ** 2).mean()  # here


def two_faults(a):
    gaps = a - a.max()  # here
    return np.sum(gaps**3) / len(a)  # here


def starts_again(a):
    found = []
    for x in a:
        total = 0  # here
        total += x
        found.append(total)
    return found


def stores_too_early(a):
    found, total = [], 0
    for x in a:
        found.append(total)  # here
        total += x
    return found


def stores_append(a):
    found = []
    for i in range(len(a)):
        found = found.append(a[: i + 1].sum())  # here
    return found


def starts_at_zero(a):
    best = 0  # here
    for x in a:
        if x < best:
            best = x
    return best


def stops_looking(a):
    best = a[0]
    for x in a[1:]:
        if x > best:
            break  # here
        best = x
    return best


def drops_a_result(a):
    a - a.mean()  # here
    return (a**2).mean()


def shares_an_array(a):
    old = a  # here
    a -= a.min()
    return old[a.argmin()]


@pytest.mark.parametrize(
    ("exercise", "answer", "words"),
    [
        (SPREAD, from_the_median, "`np.median(a)`"),
        (SPREAD, example_number, "`3` in `squares.sum() / 3`"),
        (SPREAD, example_array, "`EXAMPLE` is not an argument"),
        (SPREAD, two_faults, "2 changes"),
        (TOTALS, starts_again, "should run once"),
        (TOTALS, stores_too_early, "order of your lines"),
        (TOTALS, stores_append, "returns `None`"),
        (LOWEST, starts_at_zero, "`0` in `best = 0`"),
        (LOWEST, stops_looking, "`continue`"),
        (SPREAD, drops_a_result, "do not keep it"),
        (LOWEST, shares_an_array, "no copy"),
    ],
)
def test_the_message_points_at_the_faulty_lines_and_no_others(exercise, answer, words):
    message = exercise.check(answer).message
    lines, first = inspect.getsourcelines(answer)
    assert words in message
    for number, line in enumerate(lines, first):
        assert (f"line {number}" in message) == ("# here" in line)


def test_the_change_is_folded_and_following_it_solves_the_exercise():
    verdict = SPREAD.check(from_the_median)
    card = verdict_card(SPREAD, verdict)
    assert "a.mean()" not in card.text and "a.mean()" in card.html.split("Show one way")[1]
    notebook = {"np": np}
    exec("\n".join(line[2:] for line in verdict.change.splitlines() if line[0] != "-"), notebook)
    assert SPREAD.check(notebook["from_the_median"]).status == "solved"


def test_the_value_at_the_place_is_given_for_the_input_that_is_shown():
    by_hand = exercise(spread, numbers, [(np.array([1, 2, 6]),)])
    verdict = by_hand.check(from_the_median)
    assert "`2`. After the change it is `3`" in verdict.message and "[1, 2, 6]" in verdict.evidence


def test_the_solution_in_the_last_line_is_no_repair(monkeypatch):
    def another_idea(a):
        ordered = np.sort(a)
        steps = np.diff(ordered)
        widest = steps.max()
        return np.sqrt(widest)

    monkeypatch.setattr(diagnosis, "SECONDS", 1.0)
    assert SPREAD.check(another_idea).mistake is None


def test_an_authors_symptom_gets_its_place():
    negative = Mistake("negative", "It is below 0.", when=lambda got, values: got < 0)
    verdict = exercise(spread, numbers, mistakes=[negative]).check(
        lambda a: ((a - a.mean()) ** 3).mean()
    )
    assert verdict.mistake == "negative" and "look at `3`" in verdict.message


def test_a_rewritten_starter_with_the_same_bug_is_not_called_untouched():
    def rewritten(a):
        return ((a - np.median(a)) ** 2).mean()

    mend = exercise(spread, numbers, starter=from_the_median)
    assert mend.check(from_the_median).status == "untouched"
    assert "still there" in mend.check(rewritten).message


@pytest.mark.parametrize(
    ("change", "mistake"),
    [
        (lambda right: right[:-1], "last missing"),
        (lambda right: [0, *right], "first extra"),
        (lambda right: right[-1], "only last"),
        (lambda right: right[1:] + right[:1], "order"),
        (lambda right: np.sum(right), "summed"),
    ],
)
def test_results_alone_can_show_the_mistake(monkeypatch, change, mistake):
    monkeypatch.setattr(diagnosis, "SECONDS_AFTER_A_SYMPTOM", 0.0)
    assert TOTALS.check(lambda a: change(totals(a))).mistake == mistake


def test_no_change_adds_a_list_to_itself():
    tree = definition(starts_again)
    changes = [(1, edit) for edit in edits(tree)]

    def count(ranked):
        return sum("found.append(found)" in ast.unparse(applied(tree, edit)) for _, edit in ranked)

    assert count(changes) > 0 and count(harmless(tree, changes)) == 0


@pytest.mark.skipif(not psutil.LINUX, reason="only Linux limits memory")
def test_an_answer_cannot_fill_the_memory_and_the_limit_does_not_stay(monkeypatch):
    monkeypatch.setattr(diagnosis, "SECONDS", 0.0)
    assert "MemoryError" in SPREAD.check(lambda a: np.zeros(10**8)[len(a)]).evidence
    assert np.zeros(10**8)[0] == 0


def test_the_search_does_not_display_what_each_of_its_versions_displays(monkeypatch):
    shown = []
    monkeypatch.setitem(globals(), "display", shown.append)

    def debugging(a):
        display(a)  # noqa: F821
        return ((a - np.median(a)) ** 2).mean()

    assert "np.median(a)" in SPREAD.check(debugging).message
    assert len(shown) == len(SPREAD.all_cases) + 1  # and once more, for the input that is quoted


def test_a_right_step_is_not_blamed_though_spoiling_it_would_also_pass():
    def nearest(values):
        candidates = np.unique(values)
        return candidates[np.argmin(abs(candidates - 9.9))]

    def looks_in_the_unsorted(a):
        gaps = abs(np.unique(a) - 9.9)
        return a[np.argmin(gaps)]

    message = exercise(nearest, numbers).check(looks_in_the_unsorted).message
    assert "`a` in `a[np.argmin(gaps)]`" in message


def never_smaller(tree):
    return tree if len(tree) == 1 else never_smaller(tree)


def test_a_recursion_on_the_same_input_is_named(monkeypatch):
    monkeypatch.setattr(diagnosis, "SECONDS", 0.0)
    assert "the same `tree` again" in LOWEST.check(never_smaller).message


def test_a_misplaced_line_replaces_the_authors_guess_at_the_cause():
    def never_moves_on(a):
        found, i = [], 0
        total = a[: i + 1].sum()
        for i in range(len(a)):  # noqa: B007
            found.append(total)
        return found

    guess = Mistake("first", "You use only `a[0]`.", like=lambda a: [a[0]] * len(a))
    verdict = exercise(totals, numbers, mistakes=[guess]).check(never_moves_on)
    assert verdict.mistake == "first" and "every round of that loop" in verdict.message


def test_a_result_that_is_always_zero_is_no_relation_whatever_its_type(monkeypatch):
    monkeypatch.setattr(diagnosis, "SECONDS", 0.0)
    assert SPREAD.check(lambda a: 0 if len(a) % 2 else 0.0).mistake is None


def test_results_with_many_causes_get_the_line_that_has_this_one():
    def stops_early(a):
        found = []
        for i in range(1):
            found.append(a[: i + 1].sum())
        return found

    def message(many_causes):
        first = Mistake("first", "One total.", like=lambda a: [a[0]], many_causes=many_causes)
        return (
            exercise(lambda a: [a[: i + 1].sum() for i in range(len(a))], numbers, mistakes=[first])
            .check(stops_early)
            .message
        )

    assert message(False) == "One total."
    assert message(True).startswith("One total.") and "range(1)" in message(True)


def test_a_right_answer_is_told_that_it_changes_its_argument():
    def sorts_in_place(a):
        a.sort()
        return a[0]

    verdict = LOWEST.check(sorts_in_place)
    assert verdict.status == "solved" and "it changes `a`" in verdict.message
    assert "changes" not in LOWEST.check(lambda a: np.sort(a)[0]).message
