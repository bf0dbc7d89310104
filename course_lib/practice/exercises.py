"""What an exercise is, and how an answer is checked.

In every text, `backticks` mark code and $dollars$ mark LaTeX.
"""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from numbers import Real
from typing import Any, Literal

import numpy as np

from course_lib.practice import beginner
from course_lib.practice.diagnosis import diagnoses
from course_lib.practice.repair.syntax import rewritten
from course_lib.practice.running import Function, Printed, TooLong, holds, little_memory, run
from course_lib.practice.source import as_a_student_writes
from course_lib.practice.symptoms import is_constant
from course_lib.practice.values import quote, same, simplify
from course_lib.practice.walkthrough import walkthrough


@dataclass(frozen=True)
class Verdict:
    """The result of checking an answer."""

    status: Literal["solved", "untouched", "wrong", "error"]
    message: str
    evidence: str = ""  # the smallest input that shows the fault
    mistake: str | None = None  # the name of the misconception, if it was recognised
    change: str = ""  # the student's code, with the lines to remove (-) and to add (+)
    steps: str = ""  # what the student's code does on the input in `evidence`


@dataclass(frozen=True)
class Mistake:
    """A misconception. Give one of the three ways to recognise it."""

    name: str
    message: str
    like: Function | None = None  # a solution that has it
    when: Callable[..., bool] | None = None  # (result or exception, *arguments) -> is it shown?
    value: Any = None  # the answer it leads to, in a ValueExercise
    many_causes: bool = False  # other faults give the results of `like` too, so look for the line


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """What all exercises have."""

    name: str
    title: str
    hints: Sequence[str]
    explanation: str  # the worked solution, in words
    mistakes: Sequence[Mistake] = ()

    def check(self, answer: Any) -> Verdict:
        raise NotImplementedError

    def solution_code(self) -> str:
        raise NotImplementedError


@dataclass(frozen=True, kw_only=True)
class ValueExercise(Exercise):
    """A number worked by hand, or a predicted outcome given as a word or a list."""

    answer: Any
    tolerance: float = 0.001
    choices: Sequence[str] = ()

    def check(self, answer: Any) -> Verdict:
        if answer is ... or answer is None or (isinstance(answer, str) and not answer.strip()):
            quotes = ", in quotes," if isinstance(self.answer, str) else ""
            return Verdict(
                "untouched", f"Replace `...` with your answer{quotes} and run the cell again."
            )
        evidence = f"You answered {quote(answer)}."
        for value, tolerance, verdict in self.rules():
            if same(_folded(answer), _folded(value), tolerance):
                return (
                    verdict if verdict.status == "solved" else replace(verdict, evidence=evidence)
                )
        return Verdict("wrong", self._advice(simplify(answer)), evidence)

    def rules(self) -> list[tuple[Any, float, "Verdict"]]:
        """(value, tolerance, verdict) for each answer that we know. The first match counts."""
        rules = [(self.answer, self.tolerance, Verdict("solved", self.explanation))]
        for mistake in self.mistakes:
            verdict = Verdict("wrong", mistake.message, mistake=mistake.name)
            rules.append((mistake.value, self.tolerance, verdict))
        if self.is_number:
            close = f"Close. Round only at the end: the answer must be within {self.tolerance:g}."
            rules.append((self.answer, 10 * self.tolerance, Verdict("wrong", close)))
            if 0 < self.answer <= 1:
                share = "That looks like a percentage. Give a share between 0 and 1."
                rules.append((100 * self.answer, 100 * self.tolerance, Verdict("wrong", share)))
        return rules

    @property
    def is_number(self) -> bool:
        answer = simplify(self.answer)
        return isinstance(answer, Real) and not isinstance(answer, bool)

    def solution_code(self) -> str:
        digits = max(4, math.ceil(-math.log10(self.tolerance or 1e-12)) + 1)
        answer = simplify(self.answer)
        return repr(round(answer, digits)) if isinstance(answer, float) else quote(answer)

    def _advice(self, answer: Any) -> str:
        if self.choices and _folded(answer) not in map(_folded, self.choices):
            return "Answer with one of " + ", ".join(f'`"{c}"`' for c in self.choices) + "."
        if isinstance(self.answer, str) and not isinstance(answer, str):
            return "Answer with text, in quotes."
        if self.is_number and isinstance(answer, tuple):
            return "Give one number, with a decimal point and no comma."
        if self.is_number and not isinstance(answer, Real):
            return "Give one number, without quotes."
        return NOT_RIGHT


NOT_RIGHT = "That is not right yet. The first hint shows where to start."


def _folded(answer: Any) -> Any:
    """Text without its case and outer spaces, which are never what an exercise is about."""
    answer = simplify(answer)
    if isinstance(answer, list | tuple):
        return [_folded(item) for item in answer]
    return answer.strip().casefold() if isinstance(answer, str) else answer


@dataclass(frozen=True, kw_only=True)
class FunctionExercise(Exercise):
    """A function to write or, if there is a `starter`, to mend.

    The student's function has the same name as `solution`.
    """

    solution: Function
    cases: Sequence[tuple[Any, ...]]  # arguments, smallest first
    accepts: Callable[..., bool] | None = None  # (result, *arguments), where many results are right
    starter: Function | None = None  # the faulty function that the lesson hands out
    old_starters: Sequence[Function] = ()  # its other wordings, still in students' copies
    tolerance: float = 1e-6
    random_case: Callable[[np.random.Generator], tuple[Any, ...]] | None = None
    n_random: int = 30
    tidy: Function | None = None  # gives an accepted result the form that later cells need

    @cached_property
    def all_cases(self) -> list[tuple[Any, ...]]:
        """The small cases, and then random ones, which are the same every time."""
        return [*self.cases, *self.random_cases(self.n_random, seed=0)]

    @cached_property
    def expected(self) -> list[Any]:
        return [run(self.solution, case, seconds=60) for case in self.all_cases]

    def random_cases(self, n: int, seed: int) -> list[tuple[Any, ...]]:
        rng = np.random.default_rng(seed)
        cases = [self.random_case(rng) for _ in range(n)] if self.random_case else []
        return sorted(cases, key=lambda case: len(quote(case, 10_000)))

    @little_memory()
    def check(self, answer: Any) -> Verdict:
        if answer is ... or answer is None:
            return _UNTOUCHED
        if not callable(answer):
            return Verdict("wrong", "Pass the function itself, with no brackets after its name.")
        results = self._results(answer)
        failed = [i for i, result in enumerate(results) if not self._right(result, i)]
        if not failed:
            right = f"It is right on all {len(results)} test inputs."
            return Verdict("solved", right + beginner.changed_argument(answer, self.all_cases))
        first = results[failed[0]]
        if (
            self.starter
            and self.behaves_like(self.starter, results)
            and not all(rewritten(given, answer) for given in [self.starter, *self.old_starters])
        ):
            message = "Here is an input that shows the bug."
            return Verdict("untouched", message, self._evidence(answer, failed[0], first))
        if all(result is ... for result in results) or beginner.has_blank(answer):
            return _UNTOUCHED
        found = (pair for pair in diagnoses(self, answer, results, failed) if pair[0])
        finding, index = next(found, (None, failed[0]))
        evidence = self._evidence(answer, index, results[index])
        if finding:
            verdict = Verdict("wrong", finding.message, evidence, finding.name, finding.change)
        elif isinstance(first, BaseException):
            verdict = Verdict("error", beginner.in_plain_words(first), evidence)
        elif len(results) > 1 and is_constant(results):
            message = "Your function returns the same thing whatever it is given."
            verdict = Verdict("wrong", message, evidence)
        else:
            verdict = Verdict("wrong", "Work this input by hand and compare each step.", evidence)
        return replace(verdict, steps=walkthrough(answer, self.all_cases[index]))

    def is_solved_by(self, answer: Function, seconds: float | None = None) -> bool:
        """Whether `check` would say Solved. This stops at the first wrong result."""
        cases = enumerate(self.all_cases)
        return all(self._right(run(answer, case, seconds), i) for i, case in cases)

    def is_right(self, result: Any, case: tuple[Any, ...], expected: Any) -> bool:
        if isinstance(result, BaseException):
            return False
        if self.accepts:
            return holds(self.accepts, result, case)
        return same(result, expected, self.tolerance)

    def behaves_like(self, other: Function, results: list[Any]) -> bool:
        pairs = zip(results, self.all_cases, strict=False)
        return all(same(result, run(other, case), self.tolerance) for result, case in pairs)

    def solution_code(self) -> str:
        return as_a_student_writes(self.solution)

    def _right(self, result: Any, index: int) -> bool:
        return self.is_right(result, self.all_cases[index], self.expected[index])

    def _results(self, answer: Function) -> list[Any]:
        results: list[Any] = []
        for case in self.all_cases:
            results.append(run(answer, case))
            if isinstance(results[-1], TooLong | RecursionError):
                break  # every further case could take as long
        return results

    def _evidence(self, answer: Function, index: int, result: Any) -> str:
        case, name = self.all_cases[index], getattr(answer, "__name__", "your function")
        arguments = [quote(argument) for argument in case]
        lines = [f"{name}({', '.join(arguments)})"]
        if len(lines[0]) > 72 and len(arguments) > 1:
            lines = [f"{name}(", *(f"    {argument}," for argument in arguments), ")"]
        printed = Printed()
        run(answer, case, 0.2 if isinstance(result, TooLong | RecursionError) else None, printed)
        if printed.getvalue():
            lines.append(f"printed: {printed.getvalue().rstrip()}")
        if isinstance(result, BaseException):
            return "\n".join([*lines, beginner.describe(answer, result)])
        right = "one right result" if self.accepts else "should return"
        lines += [f"returned: {quote(result)}", f"{right}: {quote(self.expected[index])}"]
        return "\n".join(lines)


_UNTOUCHED = Verdict("untouched", "Replace `...` with your code and run the cell again.")


@dataclass(frozen=True)
class Option:
    """One answer to a quiz question, and why it is right or wrong."""

    text: str
    why: str
    right: bool = False


@dataclass(frozen=True)
class Question:
    """A quiz question with exactly one right option."""

    name: str
    text: str
    options: Sequence[Option]


@dataclass(frozen=True)
class Lesson:
    """A lesson's practice, in the order in which it appears."""

    exercises: Sequence[Exercise] = ()
    questions: Sequence[Question] = ()
    name: str = ""  # names the file that keeps a student's progress
    dropped: Sequence[Exercise | Question] = field(default=(), repr=False)

    def __post_init__(self) -> None:
        for items in (self.exercises, self.questions):
            names = [item.name for item in items]
            for name in names:
                if names.count(name) > 1:
                    raise ValueError(f"The name {name!r} is used twice. Rename one of the two.")

    def add(self, item: Exercise | Question, after: str | None = None) -> "Lesson":
        """A copy with one more exercise or question: at the end, or after the one named."""
        kind = "question" if isinstance(item, Question) else "exercise"
        items = list(getattr(self, f"{kind}s"))
        names = [other.name for other in items]
        if after is not None:
            require_name(kind, after, names)
        items.insert(len(items) if after is None else names.index(after) + 1, item)
        changes: dict[str, Any] = {f"{kind}s": items}
        return replace(self, **changes)

    def drop(self, *names: str) -> "Lesson":
        """A copy without these exercises or questions. Cells that need one get its solution."""
        items: list[Exercise | Question] = [*self.exercises, *self.questions]
        for name in names:
            require_name("exercise or question", name, [item.name for item in items])
        return replace(
            self,
            exercises=[item for item in self.exercises if item.name not in names],
            questions=[item for item in self.questions if item.name not in names],
            dropped=[*self.dropped, *(item for item in items if item.name in names)],
        )


def require_name(kind: str, name: str, known: Sequence[str]) -> None:
    if name not in known:
        raise ValueError(f"There is no {kind} named {name!r}. Choose from: {', '.join(known)}.")
