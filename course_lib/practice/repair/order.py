"""The order in which changes are tried: simple and likely explanations come first."""

import ast
import time
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from itertools import combinations, permutations, product
from typing import TYPE_CHECKING, Any

from course_lib.practice.repair.syntax import Edit, Ranked, edited
from course_lib.practice.running import Function, run
from course_lib.practice.symptoms import is_constant
from course_lib.practice.values import same

if TYPE_CHECKING:
    from course_lib.practice.exercises import FunctionExercise

Repair = tuple[Edit, ...]
Costed = list[tuple[float, Repair]]

UNLIKELY = 4.5  # changes that cost more wait until the likely pairs of changes have been tried
HALF = 3.5  # the highest cost of one change in a pair


def in_order(singles: Costed, steps: Ranked, slips: Ranked, halves: "Halves") -> Iterator[Repair]:
    """Likely single changes, likely pairs, and then the rest of each."""
    likely = [repair for cost, repair in singles if cost <= UNLIKELY]
    yield from likely
    possible, promising = halves.among([pair for pair in singles if pair[0] <= HALF])
    yield from filter(_apart, ((*a, *b) for b, a in product(likely, promising[:6])))
    short = [e for cost, e in steps if cost <= HALF and _size(e.new) <= _size(e.old) + 12][:30]
    small = [edit for cost, edit in slips if cost <= 1]
    yield from filter(
        _apart, [*product(short[:3], small), *combinations(short, 2), *product(short[3:8], small)]
    )
    yield from (repair for cost, repair in singles if cost > UNLIKELY)
    pairs = [(a + b, (*x, *y)) for (a, x), (b, y) in combinations(possible, 2)]
    yield from filter(_apart, (repair for _, repair in sorted(pairs, key=cost_of)))


class Halves:
    """Judges the changes that may mend one of two faults."""

    def __init__(
        self, exercise: "FunctionExercise", answer: Function, tree: ast.FunctionDef, seconds: float
    ) -> None:
        self.exercise, self.answer, self.tree, self.seconds = exercise, answer, tree, seconds
        self.result = cache(lambda function, i: run(function, exercise.all_cases[i], seconds=0.2))

    def among(self, singles: Costed) -> tuple[Costed, list[Repair]]:
        """Those that bring no new error, and those that leave just one of the known mistakes."""
        known = [self.exercise.starter, *(mistake.like for mistake in self.exercise.mistakes)]
        others = [like for like in known if like and not self._is_one_of(self.answer, [like])]
        possible, promising = [], []
        give_up, before = time.process_time() + self.seconds, self.result(self.answer, -1)
        for cost, repair in singles:
            if time.process_time() > give_up:
                break
            function = edited(self.answer, self.tree, *repair)
            after = self.result(function, -1)
            if not isinstance(after, BaseException) or type(after) is type(before):
                possible.append((cost, repair))
                promising += [repair] * self._is_one_of(function, others)
        return possible, promising

    def _is_one_of(self, function: Function, known: list[Function]) -> bool:
        numbers = range(-1, -1 - len(self.exercise.all_cases), -1)  # large cases differ soonest
        for i in numbers:
            known = [like for like in known if same(self.result(function, i), self.result(like, i))]
            if not known:
                return False
        return not is_constant([self.result(function, i) for i in numbers])


def with_repeats(ranked: Ranked) -> Costed:
    """Each change once, in order of cost, and also wherever the same code stands again."""
    repairs: Costed = []
    alike: dict[tuple[str, str], dict[ast.AST, tuple[float, Edit]]] = defaultdict(dict)
    for cost, edit in sorted(ranked, key=cost_of):
        if isinstance(edit.old, ast.expr) and isinstance(edit.new, ast.expr) and cost < UNLIKELY:
            places = alike[ast.dump(edit.old), ast.dump(edit.new)]
            if edit.old in places:
                continue
            places[edit.old] = cost, edit
        repairs.append((cost, (edit,)))
    for places in alike.values():
        costs, group = zip(*places.values(), strict=True)
        most = len(group) if isinstance(group[0].new, ast.Name) else 2
        repairs += [(costs[0] + 0.2, group)] * (1 < len(group) <= most)
    return sorted(repairs, key=lambda pair: (pair[0], -_line_of_expression(pair[1][0])))


def cost_of(ranked: tuple[float, Any]) -> float:
    return ranked[0]


def _line_of_expression(edit: Edit) -> int:
    """Of two changes to a value, the later one leaves more of the student's values as they were."""
    return edit.old.lineno if isinstance(edit.old, ast.expr) else 0


def _size(code: Any) -> int:
    return len(list(ast.walk(code)))


def _apart(repair: Repair) -> bool:
    return not any(a.old in ast.walk(b.old) for a, b in permutations(repair, 2))
