"""Practice for lesson 2."""

from typing import Any

import numpy as np
import pandas as pd

from course_lib.impurity import class_shares, entropy, gini, impurity_gain
from course_lib.practice.exercises import Function, FunctionExercise, Lesson, Mistake, ValueExercise
from course_lib.topics.impurity._quiz import QUESTIONS


def my_entropy(shares: Any) -> float:
    return sum(-p * np.log2(p) for p in shares if p > 0)


def my_gain(column: pd.Series, y: pd.Series) -> float:
    before = entropy(class_shares(y))
    after = 0.0
    for value in column.unique():
        branch = y[column == value]
        weight = len(branch) / len(y)
        after += weight * float(entropy(class_shares(branch)))
    return float(before - after)


def my_best_split(X: pd.DataFrame, y: pd.Series) -> str:
    return max(X.columns, key=lambda name: impurity_gain(X[name], y))


def my_gain_ratio(column: pd.Series, y: pd.Series) -> float:
    split_information = entropy(class_shares(column))
    if split_information == 0:
        return 0.0
    return float(impurity_gain(column, y) / split_information)


def _ratio_to_the_labels(column: pd.Series, y: pd.Series) -> float:
    split_information = entropy(class_shares(y))
    if split_information == 0:
        return 0.0
    return impurity_gain(column, y) / split_information  # type: ignore[return-value]


def _gain_like(combine: Function) -> Function:
    """A gain made by `combine(parent's entropy, branches' rows, branches' entropies)`."""

    def gain(column: pd.Series, y: pd.Series) -> float:
        branches = [y[column == value] for value in column.unique()]
        after = np.array([entropy(class_shares(branch)) for branch in branches])
        return combine(entropy(class_shares(y)), np.array([len(b) for b in branches]), after)

    return gain


def _gains(X: pd.DataFrame, y: pd.Series) -> list[float]:
    return [impurity_gain(X[name], y) for name in X]


def _labels(letters: str) -> pd.Series:
    return pd.Series([{"y": "yes", "n": "no", "m": "maybe"}[letter] for letter in letters])


def _split(values: str, labels: str) -> tuple[pd.Series, pd.Series]:
    words = {"a": "sun", "b": "rain", "c": "cloud", "d": "fog"}
    return pd.Series([words[letter] for letter in values]), _labels(labels)


def _table(labels: str, **columns: str) -> tuple[pd.DataFrame, pd.Series]:
    return pd.DataFrame({name: list(values) for name, values in columns.items()}), _labels(labels)


def _random_shares(rng: np.random.Generator) -> tuple[np.ndarray]:
    counts = rng.multinomial(8, rng.dirichlet(np.ones(rng.integers(2, 6))))
    return (counts / 8,)


def _random_word(rng: np.random.Generator, letters: str, n: int) -> str:
    return "".join(rng.choice(list(letters), n))


def _random_split(rng: np.random.Generator) -> tuple[pd.Series, pd.Series]:
    n = int(rng.integers(2, 10))
    return _split(_random_word(rng, "abc", n), _random_word(rng, "ynm", n))


def _random_table(rng: np.random.Generator) -> tuple[pd.DataFrame, pd.Series]:
    """Columns that tie are copies, so that rounding never decides the winner."""
    labels = _random_word(rng, "yn", 7)
    with_gain: dict[float, str] = {}
    columns = {}
    for name in rng.permutation(["size", "shape", "colour", "weight"]).tolist():
        cells = _random_word(rng, "abc", 7)
        columns[name] = with_gain.setdefault(round(impurity_gain(*_split(cells, labels)), 9), cells)
    return _table(labels, **columns)


def _last_with_a_gain(X: pd.DataFrame, y: pd.Series) -> str | None:
    return next((name for name in X.columns[::-1] if impurity_gain(X[name], y) > 0), None)


_SPLITS = [
    _split("ab", "ny"),
    _split("aa", "ny"),
    _split("aab", "nyy"),
    _split("aaab", "nyyn"),
    _split("aabbbc", "nyyynn"),
    _split("aaabbccc", "nymyynmm"),
]

_EXERCISES = [
    ValueExercise(
        name="gini_by_hand",
        title="Gini by hand",
        answer=0.48,
        hints=[
            "Turn the counts into shares first: 2 of 5 and 3 of 5.",
            "Square each share, add the squares, and subtract the sum from 1.",
        ],
        explanation="The shares are 0.4 and 0.6, so G = 1 − (0.16 + 0.36) = 0.48.",
        mistakes=[
            Mistake(
                "chance_of_agreeing",
                "That is the chance that two rows agree. Gini is the chance that they differ.",
                value=0.52,
            ),
            Mistake(
                "one_order_only",
                "That counts yes-then-no. Two rows also differ when they come no-then-yes.",
                value=0.24,
            ),
            Mistake(
                "misclassification",
                "That is the misclassification, 1 minus the largest share. Gini uses all shares.",
                value=0.4,
            ),
            Mistake(
                "without_replacement",
                "That is the largest share, or the chance of differing if the first row is not "
                "put back. Gini puts it back, so both draws have the same shares.",
                value=0.6,
            ),
            Mistake(
                "entropy_for_gini",
                "That is the entropy. Gini needs no logarithm, only the squared shares.",
                value=0.971,
            ),
            Mistake("counts", "You squared the counts. Divide them by 5 first.", value=-12),
        ],
    ),
    FunctionExercise(
        name="entropy",
        title="Write entropy",
        solution=my_entropy,
        cases=[
            (np.array(shares),)
            for shares in ([0.5, 0.5], [1.0, 0.0], [0.25, 0.75], [0, 0.5, 0.5], [0.2, 0.3, 0.5])
        ]
        + [(np.array([0.9995, 0.0005]),)],  # a rare class counts too
        random_case=_random_shares,
        hints=[
            "Each class adds `-p * np.log2(p)`. Add that up over the shares.",
            "`np.log2(0)` is minus infinity, and 0 times that is NaN. Leave out shares of 0.",
        ],
        explanation="Each class adds its share times its surprise. A class with share 0 never "
        "occurs, so it adds nothing, and is left out before the logarithm sees it.",
        mistakes=[
            Mistake(
                "mean_surprise",
                "You take the plain mean of the surprises, so every class counts the same. "
                "Multiply each surprise by its share, and add them up.",
                like=lambda shares: -np.log2(shares[shares > 0]).mean(),
            ),
            Mistake(
                "stops_at_zero",
                "You stop at the first share of 0, and lose the classes after it. Skip only "
                "that class.",
                like=lambda shares: my_entropy(shares[np.cumprod(shares > 0) > 0]),
            ),
            Mistake(
                "natural_log",
                "You took the natural logarithm, to base e. For bits, use `np.log2`.",
                like=lambda shares: my_entropy(shares) * np.log(2),
            ),
            Mistake(
                "log10",
                "You took logarithms to base 10. A bit is a two-way choice: use `np.log2`.",
                like=lambda shares: my_entropy(shares) * np.log10(2),
            ),
            Mistake(
                "sign",
                "The sign is wrong. The logarithm of a share is negative, so the surprise is "
                "minus the logarithm.",
                like=lambda shares: -my_entropy(shares),
            ),
            Mistake(
                "unweighted_surprise",
                "Every class counts the same in your sum. Weight each surprise by its share.",
                like=lambda shares: -np.log2(shares[shares > 0]).sum(),
            ),
            Mistake(
                "mean_of_terms",
                "You divided by the number of classes. Weighting by the shares already makes the "
                "sum an average.",
                like=lambda shares: my_entropy(shares) / len(shares),
            ),
            Mistake(
                "zero_spoils_all",
                "One share of 0 makes your whole result 0. Skip that class and keep the others.",
                like=lambda shares: my_entropy(shares) if shares.all() else 0,
            ),
            Mistake(
                "two_classes_only",
                "You add up only the first two classes. Loop over all the shares.",
                like=lambda shares: my_entropy(shares[:2]),
            ),
            Mistake(
                "terms_not_added",
                "You return one term for each class. Add them up with `np.sum`.",
                when=lambda got, shares: np.shape(got) == shares.shape,
            ),
            Mistake(
                "zero_log_zero",
                "A share of 0 breaks your function: log 0 is minus infinity, and 0 times that is "
                "NaN. An absent class should add 0, so leave it out.",
                when=lambda got, shares: (
                    not shares.all()
                    and ("domain" in str(got) or "positive input" in str(got) or np.isnan(got))
                ),
            ),
        ],
    ),
    FunctionExercise(
        name="gain",
        title="Write the gain",
        solution=my_gain,
        cases=_SPLITS,
        random_case=_random_split,
        n_random=10,
        hints=[
            "Loop over `column.unique()`. The labels of one branch are `y[column == value]`.",
            "A branch's entropy is `entropy(class_shares(branch))`, and its weight is "
            "`len(branch) / len(y)`.",
            "Add up weight times entropy, and subtract the total from the entropy of all of `y`.",
        ],
        explanation="The loop adds up the branches' entropies, each weighted by its share of the "
        "rows. The gain is how far that lies below the parent's entropy.",
        mistakes=[
            Mistake(
                "children_not_weighted",
                "You took the plain mean of the children, so a tiny branch counts as much as a "
                "large one. Weight each by its share of the rows.",
                like=_gain_like(lambda before, rows, after: before - after.mean()),
            ),
            Mistake(
                "children_summed",
                "Every child counts in full. Multiply its entropy by its share of the rows, "
                "`len(y[column == value]) / len(y)`.",
                like=_gain_like(lambda before, rows, after: before - after.sum()),
                many_causes=True,
            ),
            Mistake(
                "weighted_by_counts",
                "Your weights are numbers of rows. Divide by `len(y)`, so that they sum to 1.",
                like=_gain_like(lambda before, rows, after: before - rows @ after),
            ),
            Mistake(
                "branch_for_each_row",
                "You add each branch once for every row in it. Loop over `column.unique()`, "
                "which lists each value once.",
                like=_gain_like(lambda before, rows, after: before - rows**2 @ after / rows.sum()),
            ),
            Mistake(
                "remainder",
                "That is the entropy left after the split. Subtract it from the parent's.",
                like=_gain_like(lambda before, rows, after: rows @ after / rows.sum()),
            ),
            Mistake(
                "after_less_before",
                "The subtraction is the wrong way round: gain is before minus after.",
                like=lambda column, y: -my_gain(column, y),
            ),
            Mistake(
                "last_branch_only",
                "Only the last branch counts. Your total must hold every branch.",
                like=_gain_like(
                    lambda before, rows, after: before - (rows * after)[-1] / sum(rows)
                ),
                many_causes=True,
            ),
            Mistake(
                "first_branch_only",
                "Only the first branch counts. Your total must hold every branch.",
                like=_gain_like(lambda before, rows, after: before - (rows * after)[0] / sum(rows)),
                many_causes=True,
            ),
            Mistake(
                "gini_for_entropy",
                "That is the right formula with Gini. This exercise asks for entropy.",
                like=lambda column, y: impurity_gain(column, y, gini),
            ),
            Mistake(
                "labels_for_shares",
                "`entropy` takes shares, not labels. Write `entropy(class_shares(labels))`.",
                when=lambda got, *_: "shares must be numbers" in str(got),
            ),
        ],
    ),
    FunctionExercise(
        name="best_split",
        title="Write the best split",
        solution=my_best_split,
        cases=[
            _table("ny", size="aa", colour="ab"),
            _table("ny", size="ab", colour="aa"),
            _table("ny", shape="aa", size="ab", weight="ab", colour="ab"),
            _table("ny", size="aa", colour="aa"),
            _table("nnyy", size="abab", shape="aabb", colour="aaab"),
            _table("ynyyyny", size="bbbabab", colour="aaaaaab"),  # Gini would choose the other
            _table("nnnyyynnnnyyy", size="a" * 13, colour="aaaaaabbbbbbb"),  # a tiny gain wins
        ],
        random_case=_random_table,
        n_random=8,
        hints=[
            "`impurity_gain(X[name], y)` scores one column, and `X.columns` lists the names.",
            "Keep the best name so far, and replace it only on a strictly larger gain. Start "
            "below 0, so that a gain of 0 can still win.",
        ],
        explanation="`max` with a `key` scores every name and returns the first of the best, "
        "which is the leftmost column on a tie.",
        mistakes=[
            Mistake(
                "smallest_gain",
                "You chose the smallest gain. We want the least impurity left, which is the "
                "largest gain.",
                like=lambda X, y: X.columns[np.argmin(_gains(X, y))],
            ),
            Mistake(
                "gain_for_name",
                "You returned the gain. Return the name of the column that has it.",
                like=lambda X, y: max(_gains(X, y)),
            ),
            Mistake(
                "position_for_name",
                "You returned the column's position. Look its name up in `X.columns`.",
                like=lambda X, y: np.argmax(_gains(X, y)),
            ),
            Mistake(
                "rightmost_on_tie",
                "On a tie you do not keep the leftmost column. Go through the columns in their "
                "order, and change your choice only for a larger gain, not for an equal one.",
                like=lambda X, y: my_best_split(X.iloc[:, ::-1], y),
            ),
            Mistake(
                "tie_by_alphabet",
                "Your ties go by the alphabet, as happens when (gain, name) pairs are compared. "
                "Compare the gains alone, so that the leftmost column wins.",
                like=lambda X, y: max(zip(_gains(X, y), X.columns, strict=True))[1],
            ),
            Mistake(
                "names_compared",
                "You return the name that is last in the alphabet, so you compare the names. "
                "Compare their gains, as `max(gains, key=gains.get)` does.",
                like=lambda X, y: max(X.columns),
            ),
            Mistake(
                "best_gain_not_updated",
                "You return the last column that gains anything. A column must beat the best gain "
                "so far.",
                like=_last_with_a_gain,
                many_causes=True,
            ),
            Mistake(
                "last_column",
                "You always return the last column. Return the one with the largest gain.",
                like=lambda X, y: X.columns[-1],
                many_causes=True,
            ),
            Mistake(
                "zero_gain_ignored",
                "When every gain is 0 you choose nothing. That is a tie, and the leftmost column "
                "wins it. So the first column must be chosen even if its gain is 0.",
                like=lambda X, y: my_best_split(X, y) if max(_gains(X, y)) > 0 else None,
            ),
        ],
    ),
    ValueExercise(
        name="blind_split",
        title="Predict a gain",
        answer="misclassification",
        choices=["entropy", "gini", "misclassification", "none", "all"],
        hints=[
            "Which class is the commonest in the parent? And in each child?",
            "Count the wrong guesses: how many before the split, and how many after it?",
        ],
        explanation="Yes is the commonest class in the parent and in both children, so the same "
        "4 rows are guessed wrongly before and after. Entropy and Gini do gain, because the "
        "children differ.",
        mistakes=[
            Mistake(
                "pure_child_always_gains",
                "One child is pure. But count the wrong guesses before the split and after it.",
                value="none",
            ),
            Mistake(
                "same_majority_never_gains",
                "The commonest class stays, but the shares change. A curved impurity gains "
                "whenever the children's shares differ.",
                value="all",
            ),
            Mistake(
                "entropy_is_straight",
                "Entropy bends everywhere, so a chord between different children lies below it.",
                value="entropy",
            ),
            Mistake(
                "gini_is_straight",
                "Gini is a parabola, so a chord between two different children lies below it.",
                value="gini",
            ),
        ],
    ),
    FunctionExercise(
        name="gain_ratio",
        title="Mend the gain ratio",
        solution=my_gain_ratio,
        starter=_ratio_to_the_labels,
        cases=[_split("abcd", "nnyy"), *_SPLITS, _split("aaabbc", "nnyyyn")],
        random_case=_random_split,
        n_random=10,
        hints=[
            "Split information depends only on the sizes of the branches. Does it in this code?",
            "`class_shares` works on any column: given `column`, it returns the branches' shares.",
        ],
        explanation="The faulty code divides by the entropy of the labels. That is the same for "
        "every attribute, so it could never change which one wins. Split information is the "
        "entropy of the attribute's own values.",
        mistakes=[
            Mistake(
                "number_of_branches",
                "You divide by the number of branches. Split information is the entropy of their "
                "shares of the rows.",
                like=lambda column, y: impurity_gain(column, y) / column.nunique(),
            ),
            Mistake(
                "equal_branches",
                "The logarithm of the number of branches is right only if they are all the same "
                "size. Take the entropy of their shares of the rows.",
                like=lambda column, y: impurity_gain(column, y) / np.log2(max(column.nunique(), 2)),
            ),
            Mistake(
                "no_division",
                "That is the plain gain again. Keep the division, and mend the denominator.",
                like=impurity_gain,
            ),
            Mistake(
                "single_branch",
                "With a single branch the split information is 0. Do not divide then: return 0.",
                when=lambda got, column, y: (
                    column.nunique() == 1 and (isinstance(got, ZeroDivisionError) or np.isnan(got))
                ),
            ),
        ],
    ),
]

LESSON = Lesson(_EXERCISES, QUESTIONS)
