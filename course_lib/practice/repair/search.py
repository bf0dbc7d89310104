"""Try changes to a wrong function, the likeliest first, until one mends it."""

import ast
import re
import time
from collections.abc import Iterable, Iterator
from typing import TYPE_CHECKING, Any

from course_lib.practice.explanations import SLIPS, Finding
from course_lib.practice.repair.borrowing import borrowings
from course_lib.practice.repair.edits import edits
from course_lib.practice.repair.helpers import helpers_stand_alone
from course_lib.practice.repair.order import Halves, Repair, cost_of, in_order, with_repeats
from course_lib.practice.repair.report import described
from course_lib.practice.repair.rewrites import forgotten, rewrites
from course_lib.practice.repair.sense import (
    behind,
    blanks,
    harmless,
    keeps_right_steps,
    keeps_the_end,
    keeps_the_loop,
    keeps_the_sort,
    keeps_their_work,
    makes_sense,
    repeats_no_step,
    widened,
)
from course_lib.practice.repair.syntax import Edit, applied, definition, edited
from course_lib.practice.repair.trace import Trace
from course_lib.practice.running import Function, run
from course_lib.practice.values import quote

if TYPE_CHECKING:
    from course_lib.practice.exercises import FunctionExercise

_VAGUE = {"value", "missing", "variable", "divisor"}
_COSTS = {
    "statement": 0.8,
    "condition": 0.8,
    "variable": 1.5,
    "loop": 2.1,
}  # any other slip costs 1


class Search:
    """The search for a repair of one wrong answer, whose definition is `tree`."""

    def __init__(
        self, exercise: "FunctionExercise", answer: Function, tree: ast.FunctionDef
    ) -> None:
        self.exercise, self.answer, self.tree = exercise, answer, tree
        self.cases = list(zip(exercise.all_cases, exercise.expected, strict=True))

    def slip(self, seconds: float) -> Finding | None:
        """A mistake in Python itself, such as `^` for a power."""
        changes = [*self._edits(), *forgotten(self.tree)]
        found = [edit for edit in changes if edit.kind in SLIPS]
        # The same slip is often made several times in one function.
        repeated = [tuple(edit for edit in found if edit.kind == kind) for kind in SLIPS]
        repairs = [(edit,) for edit in found] + [group for group in repeated if len(group) > 1]
        repair = next(self._passing(repairs, seconds), None)
        return SLIPS[repair[0].kind].at(repair[0].place.lineno) if repair else None

    def mistake(self, case: tuple[Any, ...], seconds: float) -> Finding | None:
        """The one or two places where the function has to change. It is wrong on `case`."""
        cases, solution = [case, *self.exercise.all_cases[-4:]], self.exercise.solution
        known = definition(solution)
        if not known or not self.exercise.random_case:  # on a few cases, a change passes by chance
            return None
        theirs = Trace(self.answer, self.tree, cases)
        ours = Trace(solution, known, cases)

        def is_good(repair: Repair) -> bool:
            mended = applied(self.tree, *repair)
            if not (makes_sense(self.tree, mended) and helpers_stand_alone(mended)) or not all(
                keeps_the_loop(self.tree, edit) and repeats_no_step(self.tree, edit)
                for edit in repair
            ):
                return False
            after = Trace(self.answer, mended, [*cases, *self.exercise.all_cases])
            # A change of whole lines, or of one comparison, says openly what it takes away.
            is_open = not isinstance(repair[0].old, ast.expr) or repair[0].kind == "comparison"
            return (
                keeps_right_steps(ours, theirs, after)
                and keeps_the_sort(ours, theirs, after, repair)
                and (is_open or keeps_their_work(theirs, after))
                and (len(repair) > 1 or keeps_the_end(theirs, after, repair[0]))
                and self._is_no_accident(repair)
            )

        slips = [(_COSTS.get(edit.kind, 1), edit) for edit in self._edits()]
        steps = sorted(borrowings(theirs, ours), key=cost_of)
        others = [*((1.0, edit) for edit in forgotten(self.tree)), *rewrites(self.tree)]
        singles = with_repeats(harmless(self.tree, [*slips, *others, *steps]))
        halves = Halves(self.exercise, self.answer, self.tree, seconds / 3)
        repairs = in_order(singles, steps, slips, halves)
        repair = next(filter(is_good, self._plain(repairs, seconds)), None)
        # A change to a smaller part, or to the line that it comes from, says more.
        if repair and all(edit.kind in _VAGUE for edit in repair):
            inside = behind(self.tree, *repair)
            closer = [(edit,) for _, edit in steps if edit.old in inside]
            repair = next(filter(is_good, self._plain(closer, seconds / 10)), repair)
        return described(self.answer, ours, theirs, repair, case) if repair else None

    def _edits(self) -> list[Edit]:
        """Where results are whole numbers, `//` is meant, even if `/` happens to pass."""
        has_fractions = re.search(r"\d\.\d", quote(self.exercise.expected, 10_000))
        return [edit for edit in edits(self.tree) if has_fractions or edit.kind != "division"]

    def _plain(self, repairs: Iterable[Repair], seconds: float) -> Iterator[Repair]:
        """The repairs that pass, each without the parts that it does not need."""
        for repair in self._passing(repairs, seconds):
            if len(repair) > 1:  # one of the changes may be enough
                repair = next(self._passing([(edit,) for edit in repair], seconds), repair)
            if len(repair) == 1:  # and the step around it may have nothing left to do
                wider = [(edit,) for edit in widened(self.tree, repair[0])]
                repair = next(self._passing(wider, seconds), repair)
            yield repair

    def _passing(self, repairs: Iterable[Repair], seconds: float) -> Iterator[Repair]:
        give_up = time.process_time() + seconds
        for repair in repairs:
            if time.process_time() > give_up:
                return
            function = edited(self.answer, self.tree, *repair)
            for i, (case, right) in enumerate(self.cases):
                if not self.exercise.is_right(run(function, case, seconds=0.2), case, right):
                    self.cases.insert(0, self.cases.pop(i))  # it may well refute the next one too
                    break
            else:
                yield repair

    def _is_no_accident(self, repair: Repair) -> bool:
        """Each of its parts must matter, and it must pass new cases too."""
        blanked = [
            tuple(blank if other is edit else other for other in repair)
            for edit in repair
            for blank in blanks(self.tree, edit)
        ]
        if any(self._passing(blanked, seconds=1)):
            return False
        function = edited(self.answer, self.tree, *repair)
        for case in self.exercise.random_cases(2 * self.exercise.n_random, seed=1):
            right = run(self.exercise.solution, case)
            if not isinstance(right, BaseException) and not self.exercise.is_right(
                run(function, case), case, right
            ):
                return False
        return True
