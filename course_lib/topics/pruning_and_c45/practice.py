"""Practice for lesson 6."""

from collections.abc import Callable
from typing import Any

import numpy as np

from course_lib.impurity import entropy, impurity_gain, misclassification
from course_lib.practice.exercises import (
    FunctionExercise,
    Lesson,
    Mistake,
    ValueExercise,
)
from course_lib.topics.pruning_and_c45.quiz import QUESTIONS
from course_lib.topics.pruning_and_c45.recursion import COUNT_ERRORS, PRUNE
from course_lib.trees import pessimistic_errors

Array = np.ndarray


def my_threshold(x: Array, y: Array) -> float:
    # The largest value would leave the right side empty.
    candidates = np.unique(x)[:-1]
    gains = [impurity_gain(x <= c, y) for c in candidates]
    return candidates[np.argmax(gains)]


def my_blend(sizes: Array, shares: Array) -> Any:
    weights = sizes / sizes.sum()
    return sum(weights[v] * shares[v] for v in range(len(sizes)))


def should_prune(leaves: Array) -> bool:
    sizes = leaves.sum(axis=1)
    errors = sizes - leaves.max(axis=1)
    as_subtree = sum(map(pessimistic_errors, sizes, errors))
    n, class_totals = leaves.sum(), leaves.sum(axis=0)
    as_leaf = pessimistic_errors(n, n - class_totals.max())
    return as_leaf <= as_subtree


def _scored_by(name: str, message: str, score: Callable[..., Any]) -> list[Mistake]:
    """A wrong `score(x, y, c)`, with each usual list of candidates, since they break ties."""

    def search(candidates: Callable[[Array], Array]) -> Callable[..., Any]:
        return lambda x, y: max(candidates(x), key=lambda c: score(x, y, c))

    lists: list[Callable[..., Any]] = [lambda x: np.unique(x)[:-1], np.unique, np.asarray]
    return [Mistake(name, message, like=search(candidates)) for candidates in lists]


def _next_value(x: Array, y: Array) -> float:
    return x[x > my_threshold(x, y)].min()


def _unweighted_gain(x: Array, y: Array, c: float) -> float:
    sides = [np.unique(y[side], return_counts=True)[1] for side in (x <= c, x > c)]
    return -sum(float(entropy(counts / counts.sum())) for counts in sides if len(counts))


def _is_best_gain(result: Any, x: Array, y: Array) -> bool:
    return bool(np.isclose(result, impurity_gain(x <= my_threshold(x, y), y)))


def _errors(counts: Array) -> Any:
    return counts.sum(axis=-1) - counts.max(axis=-1)


def _estimate(counts: Array) -> float:
    return pessimistic_errors(counts.sum(), _errors(counts))


def _keeps_the_leaves_errors(leaves: Array) -> bool:
    sizes = leaves.sum(axis=1)
    errors = sizes - leaves.max(axis=1)
    as_subtree = sum(map(pessimistic_errors, sizes, errors))
    as_leaf = pessimistic_errors(leaves.sum(), errors.sum())
    return as_leaf <= as_subtree


def _old_starter(leaves: Array) -> bool:
    errors = leaves.sum(axis=1) - leaves.max(axis=1)
    as_subtree = sum(map(pessimistic_errors, leaves.sum(axis=1), errors))
    as_leaf = pessimistic_errors(leaves.sum(), errors.sum())
    return as_leaf <= as_subtree


def _trusts_the_largest_leaf(leaves: Array) -> bool:
    as_leaf = pessimistic_errors(leaves.sum(), _errors(leaves.sum(axis=1)))
    return as_leaf <= sum(map(_estimate, leaves))


def _compares_rates(leaves: Array) -> bool:
    rates = [_estimate(leaf) / leaf.sum() for leaf in leaves]
    return bool(_estimate(leaves.sum(axis=0)) / leaves.sum() <= np.mean(rates))


def _column(x: list[float], y: str) -> tuple[Array, Array]:
    return np.array(x), np.array(list(y))


def _random_column(rng: np.random.Generator) -> tuple[Array, Array]:
    """A column with repeated values, in which one threshold is clearly the best."""
    while True:
        n = rng.integers(5, 11)
        x, y = rng.integers(20, 30, n), rng.choice(list("abc"), n)
        gains = sorted(impurity_gain(x <= c, y) for c in np.unique(x))
        if len(gains) > 2 and gains[-1] > gains[-2] + 0.01:
            return x, y


def _random_branches(rng: np.random.Generator) -> tuple[Array, Array]:
    n_branches, n_classes = rng.integers(2, 5, 2)
    tenths = rng.multinomial(10, np.ones(n_classes) / n_classes, n_branches)
    return rng.integers(1, 20, n_branches), tenths / 10


def _random_leaves(rng: np.random.Generator) -> tuple[Array]:
    n_leaves, n_classes = rng.integers(2, 5), rng.integers(2, 4)
    mixes = rng.dirichlet(np.ones(n_classes), n_leaves)
    return (rng.multinomial(rng.integers(1, 15, n_leaves), mixes),)


def _first_peak(x: np.ndarray, y: np.ndarray) -> float:
    gains = [impurity_gain(x <= c, y) for c in np.unique(x)]
    return np.unique(x)[np.argmax(np.diff(gains) <= 0)]


def _prunes_if_right_on(n_right: int, leaves: np.ndarray) -> bool:
    as_subtree = sum(pessimistic_errors(leaf.sum(), leaf.sum() - leaf.max()) for leaf in leaves)
    return pessimistic_errors(leaves.sum(), leaves.sum() - n_right) <= as_subtree


EXERCISES = [
    ValueExercise(
        name="prune_by_hand",
        title="Prune by hand",
        answer=4,
        hints=[
            "Start at the bottom. For humidity and for windy, add up the errors of the leaves "
            "and compare the sum with the node's own errors as a leaf.",
            "Then judge the root against the tree as it is now, after that pruning.",
        ],
        explanation="Humidity's leaves make 1 + 0 errors against 3 as a leaf, so it stays. "
        "Windy's make 3 + 2 against 2, so it goes. The tree now makes 1 + 1 + 2 = 4 errors, "
        "fewer than the root's 6 as a leaf, so the root stays.",
        mistakes=[
            Mistake(
                "top down",
                "That is the root as a leaf. It beats the unpruned tree, but pruning works from "
                "the bottom up: judge the root last, against what is left below it.",
                value=6,
            ),
            Mistake("not pruned", "That is the tree before pruning. Look at windy.", value=7),
            Mistake(
                "forgot a leaf",
                "Count every leaf that is left. The overcast leaf makes an error too.",
                value=3,
            ),
        ],
    ),
    COUNT_ERRORS,
    PRUNE,
    FunctionExercise(
        name="best_threshold",
        title="Find the best threshold",
        solution=my_threshold,
        cases=[
            _column([10, 20, 30, 40], "aabb"),
            _column([7, 3, 5], "bab"),
            _column([-1, 0, 1, 2], "aabb"),
            _column([39.5, 46.5, 36.5, 42.0, 50.0, 41.0], "abaaba"),
            _column([11, 12, 13, 14, 15, 16, 17, 18], "aaaabaab"),
            _column([25, 21, 22, 22, 27, 23, 24, 26, 28], "baabbabab"),
            _column([-4, 9, 2, 6, 3, 8, 5, 7, 6], "acabacbcb"),
            _column([11, 12, 13, 14, 15, 16, 17, 18, 19, 20], "aaaababaab"),
        ],
        random_case=_random_column,
        n_random=12,
        accepts=lambda c, x, y: bool(
            np.ndim(c) == 0 and c in x and _is_best_gain(impurity_gain(x <= c, y), x, y)
        ),
        hints=[
            "`np.unique(x)` gives the distinct values, sorted. Each but the last is a candidate.",
            "`x <= c` is a column of True and False, so `impurity_gain(x <= c, y)` scores `c`.",
            "`np.argmax` gives the place of the best gain. Return the candidate at that place.",
        ],
        explanation="A threshold turns a number into an attribute with two values, which the "
        "gain of lesson 2 can score. Try each candidate and keep the best.",
        mistakes=[
            Mistake(
                "last candidate",
                "You always return the last threshold. Return the one with the largest gain.",
                like=lambda x, y: np.unique(x)[-2],
                many_causes=True,
            ),
            Mistake(
                "largest value",
                "You always return the largest value of `x`, which sends every row left. Return "
                "the threshold with the largest gain.",
                like=lambda x, y: x.max(),
                many_causes=True,
            ),
            Mistake(
                "strictly less",
                "You are one value too high. The question is `x <= c`, so a row that equals `c` "
                "goes left.",
                like=_next_value,
            ),
            Mistake(
                "midpoint",
                "That splits the rows at the right place, and it is what scikit-learn reports. "
                "C4.5 reports a value from the table: return the one just below.",
                like=lambda x, y: (my_threshold(x, y) + _next_value(x, y)) / 2,
            ),
            Mistake(
                "lowest gain",
                "You keep the worst threshold. The best one has the largest gain, and so leaves "
                "the least impurity.",
                like=lambda x, y: min(np.unique(x)[:-1], key=lambda c: impurity_gain(x <= c, y)),
            ),
            *_scored_by(
                "only the left rows",
                "You pass only the rows on the left. `impurity_gain` needs every row's answer and "
                "every label: `impurity_gain(x <= c, y)`.",
                lambda x, y, c: impurity_gain(x[x <= c], y[x <= c]),
            ),
            Mistake(
                "place",
                "That is the candidate's place in the list. Return the value at that place.",
                like=lambda x, y: np.unique(x).searchsorted(my_threshold(x, y)),
            ),
            Mistake(
                "x sorted without y",
                "You sort `x` but not `y`, so the labels no longer belong to their rows. Sort only "
                "the candidates, and ask `x <= c` of `x` as it was given.",
                like=lambda x, y: my_threshold(np.sort(x), y),
            ),
            Mistake(
                "place in x",
                "That is the threshold's place in `x`. Return the value at that place.",
                like=lambda x, y: np.argmax([impurity_gain(x <= c, y) for c in x]),
            ),
            Mistake(
                "first candidate",
                "You always return the smallest value. Return the candidate `c` whose answers, `x "
                "<= c`, have the largest gain.",
                like=lambda x, y: x.min(),
                many_causes=True,
            ),
            *_scored_by(
                "counts mistakes",
                "You score by mistakes, which lesson 2 found a poor guide. Use entropy.",
                lambda x, y, c: impurity_gain(x <= c, y, misclassification),
            ),
            *_scored_by(
                "unweighted sides",
                "Weight each side's entropy by its share of the rows, as `impurity_gain` does.",
                _unweighted_gain,
            ),
            Mistake(
                "returns the gain",
                "That is the best gain. Return the threshold that reaches it.",
                # A gain of 0 or 1 could be a position too.
                when=lambda result, x, y: result % 1 > 0 and _is_best_gain(result, x, y),
            ),
            Mistake(
                "first peak",
                "You stop when the gain first stops rising. The gain can fall and then rise "
                "higher, so try every candidate.",
                like=_first_peak,
            ),
        ],
    ),
    ValueExercise(
        name="noise_floor",
        title="How low can it go?",
        answer=0.2,
        tolerance=0.005,
        hints=[
            "The perfect model predicts the original label of every car.",
            "Its predictions are marked against the noisy labels. On which rows do the two differ?",
        ],
        explanation="It is marked wrong on exactly the changed rows, so its error is 0.2. Nothing "
        "in a car's attributes tells which labels were changed, so no model can expect to do "
        "better on new rows. A training error far below 0.2 is a sign of overfitting.",
        mistakes=[
            Mistake(
                "clean labels",
                "That is its error against the original labels. The test labels are noisy too.",
                value=0,
            ),
            Mistake("accuracy", "That is its accuracy. Give the share it gets wrong.", value=0.8),
            Mistake(
                "may keep its class",
                "You let a changed label land on its old class. Here it always gets another one.",
                value=0.15,
            ),
        ],
    ),
    FunctionExercise(
        name="blend",
        title="Blend the branches",
        solution=my_blend,
        cases=[
            (np.array([6, 2]), np.array([[1.0, 0.0], [0.0, 1.0]])),
            (np.array([10, 30]), np.array([[0.9, 0.1], [0.2, 0.8]])),
            (np.array([5, 4, 1]), np.array([[0.4, 0.6], [1.0, 0.0], [0.0, 1.0]])),
            (np.array([3, 1]), np.array([[0.5, 0.0, 0.5], [1.0, 0.0, 0.0]])),
            (np.array([0, 4]), np.array([[0.5, 0.5], [0.25, 0.75]])),
            (np.array([1.5, 6.5]), np.array([[0.2, 0.2, 0.6], [0.5, 0.5, 0.0]])),
        ],
        random_case=_random_branches,
        hints=[
            "Turn the sizes into weights that add up to 1.",
            "Multiply each `shares[v]` by `weights[v]`, and add up the results.",
        ],
        explanation="Each branch's answer counts in proportion to the training rows that went "
        "that way. `weights @ shares` does the same in one step.",
        mistakes=[
            Mistake(
                "weights only",
                "Your result is only the weights of the branches. Multiply each branch's "
                "`shares` by its weight, and add up over the branches, not over the classes.",
                like=lambda sizes, shares: sizes / sizes.sum(),
            ),
            Mistake(
                "votes",
                "Each branch gives all its weight to its likeliest class. It must spread its "
                "weight over the classes, as its `shares` say.",
                like=lambda sizes, shares: my_blend(
                    sizes, np.eye(shares.shape[1])[shares.argmax(axis=1)]
                ),
            ),
            Mistake(
                "equal weights",
                "You gave every branch the same weight. A branch that more training rows took is "
                "likelier to be the right one.",
                like=lambda sizes, shares: shares.mean(axis=0),
            ),
            Mistake(
                "largest branch",
                "You followed only the largest branch. Follow them all, each with its weight.",
                like=lambda sizes, shares: shares[sizes.argmax()],
            ),
            Mistake(
                "counts",
                "Those are numbers of rows. Divide the sizes by their total, so that the "
                "probabilities add up to 1.",
                like=lambda sizes, shares: sizes @ shares,
            ),
            Mistake(
                "divides by the branches",
                "You divide by the number of branches. Divide by all the rows, `sizes.sum()`.",
                like=lambda sizes, shares: sizes @ shares / len(sizes),
            ),
            Mistake(
                "weights the classes",
                "You combine a number for each branch with a number for each class. Branch `v` has "
                "one weight, which multiplies all of `shares[v]`. The result has one number for "
                "each class.",
                when=lambda result, sizes, shares: (
                    isinstance(result, ValueError)
                    and any(word in str(result) for word in ("broadcast", "matmul"))
                ),
            ),
            Mistake(
                "two branches",
                "You blend only the first two branches. A question can have more, so use all of "
                "them.",
                like=lambda sizes, shares: my_blend(sizes[:2], shares[:2]),
            ),
        ],
    ),
    FunctionExercise(
        name="should_prune",
        title="Mend the pruning test",
        solution=should_prune,
        starter=_keeps_the_leaves_errors,
        old_starters=[_old_starter],
        cases=[
            (np.array(leaves),)
            for leaves in (
                [[10, 0], [0, 10]],
                [[6, 0], [9, 0], [0, 1]],
                [[20, 1], [0, 2]],
                [[4, 3], [3, 4]],
                [[5, 1, 0], [0, 4, 4], [1, 0, 1]],
                [[30, 4], [0, 1], [1, 0], [0, 2]],
                [[9, 8], [1, 0]],
                [[0, 0, 6], [0, 0, 9], [0, 1, 0]],
            )
        ],
        random_case=_random_leaves,
        hints=[
            "Take `[[10, 0], [0, 10]]`, a perfect split. If it became one leaf, how many of the "
            "20 rows would that leaf get wrong?",
            "The single leaf has one answer for all rows. Its class counts are "
            "`leaves.sum(axis=0)`; count its errors from those.",
        ],
        explanation="The faulty version let the single leaf keep the few errors of the separate "
        "leaves, so it always preferred the leaf. A single leaf gets every row "
        "outside its commonest class wrong.",
        mistakes=[
            Mistake(
                "no pessimism",
                "A split that corrects even one row always stays, as when training errors are "
                "compared. Each leaf needs its own estimate from `pessimistic_errors`, and the "
                "subtree's estimate is their sum.",
                like=lambda leaves: _errors(leaves.sum(axis=0)) <= _errors(leaves).sum(),
                many_causes=True,
            ),
            Mistake(
                "reversed",
                "Is your comparison the wrong way round? Prune when the leaf's estimate is not "
                "the larger one.",
                like=lambda leaves: not should_prune(leaves),
            ),
            Mistake(
                "largest leaf",
                "The single leaf is right on its commonest class, not on the largest old leaf. "
                "Its class counts are `leaves.sum(axis=0)`.",
                like=_trusts_the_largest_leaf,
            ),
            Mistake(
                "averages rates",
                "An average of rates lets a leaf of one row count as much as a leaf of thirty. "
                "Add up estimated numbers of errors.",
                like=_compares_rates,
            ),
            Mistake(
                "special case",
                "A special case for leaves with no errors only hides the bug. The single leaf's "
                "errors are still those of the old leaves. Count them from the class totals.",
                like=lambda leaves: _errors(leaves).any() and _keeps_the_leaves_errors(leaves),
            ),
            Mistake(
                "always false",
                "Your function says False in every test. It must say True when the single leaf's "
                "estimate is no larger than the subtree's. That leaf is right on all the rows of "
                "its commonest class.",
                like=lambda leaves: False,
            ),
            Mistake(
                "largest cell of each class",
                "For the single leaf you add up the largest count of each class. Add up each "
                "class over the leaves first, and then take the largest of those totals.",
                like=lambda leaves: _prunes_if_right_on(leaves.max(axis=0).sum(), leaves),
            ),
        ],
    ),
]

LESSON = Lesson(EXERCISES, QUESTIONS)
