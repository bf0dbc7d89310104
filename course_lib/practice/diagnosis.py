"""Why a function is wrong. A diagnosis that may itself be wrong is not given."""

import ast
from collections.abc import Iterator
from contextlib import suppress
from typing import TYPE_CHECKING, Any

from course_lib.practice import beginner, symptoms
from course_lib.practice.explanations import MISPLACED, NO_RESULT, SAME_BUG, Finding
from course_lib.practice.repair.helpers import with_helpers
from course_lib.practice.repair.search import Search
from course_lib.practice.repair.syntax import definition, names, parameters
from course_lib.practice.running import Function, holds, run
from course_lib.practice.values import quote, same

if TYPE_CHECKING:
    from course_lib.practice.exercises import FunctionExercise


SECONDS = 5.0  # of processor time, to search for a repair. Most searches end within one.
SECONDS_AFTER_A_SYMPTOM = 3.0  # then there is something to say already


def diagnoses(
    exercise: "FunctionExercise", answer: Function, results: list[Any], failed: list[int]
) -> Iterator[tuple[Finding | None, int]]:
    """Each way to explain the results, surest first, with the smallest case that shows it."""
    cases, expected, first = exercise.all_cases, exercise.expected, failed[0]
    theirs, ours = with_helpers(answer, cases, results), definition(exercise.solution)
    search = Search(exercise, answer, theirs) if theirs else None

    def searched(i: int, seconds: float) -> Finding | None:
        with suppress(Exception):  # code that the search cannot handle still gets a verdict
            return search.mistake(cases[i], seconds) if search and seconds else None
        return None

    def located(symptom: Finding | None, i: int = first) -> Finding | None:
        """A symptom can have several causes, so look for the line that has this one."""
        cause = searched(i, SECONDS_AFTER_A_SYMPTOM) if symptom else None
        if not symptom or not cause:
            return symptom
        if _names_a_cause(cause):
            return cause._replace(name=symptom.name)
        return Finding(symptom.name, f"{symptom.message} {cause.message}", cause.change)

    def agrees(like: Function) -> bool:
        """On new inputs too, since another fault may give the same results on the usual ones."""
        new = exercise.random_cases(3 * exercise.n_random, seed=1)
        return all(same(run(answer, case), run(like, case), exercise.tolerance) for case in new)

    if exercise.starter and exercise.behaves_like(exercise.starter, results):
        yield located(SAME_BUG), first
    yield beginner.in_code(answer) or beginner.filled_default(answer, cases, results), first
    for i in failed:
        yield beginner.in_result(answer, results[i], quote((cases[i], expected[i]), 10_000)), i
    for mistake in exercise.mistakes:
        if mistake.like and exercise.behaves_like(mistake.like, results) and agrees(mistake.like):
            finding = Finding(mistake.name, mistake.message)
            if mistake.many_causes or symptoms.is_constant(results):
                yield located(finding), first
            # The results fit the author's guess at the cause, but a misplaced line is a fact.
            cause = searched(first, SECONDS_AFTER_A_SYMPTOM)
            if cause and _names_a_cause(cause):
                finding = cause._replace(name=mistake.name)
            yield finding, first
    yield beginner.table_of_the_lesson(answer), first
    yield search.slip(SECONDS) if search else None, first
    for mistake in exercise.mistakes:
        for i in failed:
            if mistake.when and holds(mistake.when, results[i], cases[i]):
                yield located(Finding(mistake.name, mistake.message), i), i
    if results[first] is None and not (theirs and isinstance(theirs.body[-1], ast.Return)):
        yield NO_RESULT, first
    if len(failed) > 2:
        yield located(symptoms.relation(results, expected, exercise.tolerance)), first
    for i in failed:
        known = quote((cases[i], expected[i]), 10_000) + (ast.unparse(ours) if ours else "")
        yield beginner.fixed_label(answer, known), i
    yield searched(first, SECONDS), first
    yield beginner.return_in_every_round(answer), first
    if isinstance(results[-1], RecursionError):
        yield beginner.same_problem(answer), len(results) - 1
    if theirs and ours:
        yield _unused_argument(theirs, ours), first
    yield symptoms.wrong_form(results[first], expected[first]), first
    if not exercise.accepts:
        yield symptoms.wrong_part(results, expected, exercise.tolerance), first


def _names_a_cause(repair: Finding) -> bool:
    return repair.name.removeprefix("one wrong ") in MISPLACED


def _unused_argument(theirs: ast.FunctionDef, ours: ast.FunctionDef) -> Finding | None:
    pairs = zip(parameters(theirs), parameters(ours), strict=False)
    unused = [f"`{a}`" for a, b in pairs if a not in names(theirs) and b in names(ours)]
    message = f"Your function never uses {' or '.join(unused)}, which a right answer needs."
    return Finding("unused argument", message) if unused else None
