"""Practice for lesson 3."""

from functools import partial
from typing import Any

import pandas as pd

from course_lib.data import load_weather
from course_lib.impurity import attribute_gains, best_split, entropy
from course_lib.practice.exercises import FunctionExercise, Lesson, Mistake, ValueExercise
from course_lib.practice.values import with_other_row_labels
from course_lib.topics.id3._cases import (
    COLOUR_TREE,
    SHIRT_TREE,
    SHOP_TREE,
    growth_case,
    random_growth,
    random_node,
    random_row,
    random_tree,
    table,
)
from course_lib.topics.id3._faults import Values, commonest, growth_mistakes
from course_lib.topics.id3._quiz import QUESTIONS


def my_count_leaves(tree: Any) -> int:
    if not isinstance(tree, dict):
        return 1
    total = 0
    for subtree in tree["branches"].values():
        total += my_count_leaves(subtree)
    return total


def my_stump(X: pd.DataFrame, y: pd.Series, values: dict) -> dict:
    attribute = best_split(X, y)
    branches = {}
    for value in values[attribute]:
        rows = X[attribute] == value
        if rows.any():
            branches[value] = commonest(y[rows])
        else:
            branches[value] = commonest(y)
    guess = commonest(y)
    return {"ask": attribute, "guess": guess, "branches": branches}


def my_id3(X: pd.DataFrame, y: pd.Series, values: dict) -> Any:
    if y.nunique() == 1 or len(X.columns) == 0:
        return commonest(y)
    attribute = best_split(X, y)
    rest = X.drop(columns=[attribute])
    branches = {}
    for value in values[attribute]:
        rows = X[attribute] == value
        if rows.any():
            branches[value] = my_id3(rest[rows], y[rows], values)
        else:
            branches[value] = commonest(y)
    guess = commonest(y)
    return {"ask": attribute, "guess": guess, "branches": branches}


def my_classify(tree: Any, row: dict) -> Any:
    if not isinstance(tree, dict):
        return tree
    value = row[tree["ask"]]
    if value not in tree["branches"]:
        return tree["guess"]
    return my_classify(tree["branches"][value], row)


def should_stop(X: pd.DataFrame, y: pd.Series) -> bool:
    if len(y) == 0 or len(X.columns) == 0:
        return True
    return y.nunique() == 1


def _stops_without_gain(X: pd.DataFrame, y: pd.Series) -> bool:
    if len(y) == 0 or len(X.columns) == 0:
        return True
    return attribute_gains(X, y).max() == 0


def _stops_for_the_class(label: str, X: pd.DataFrame, y: pd.Series) -> bool:
    return X.empty or bool((y == label).all())


def _subtrees(tree: Any) -> list[Any]:
    return list(tree["branches"].values()) if isinstance(tree, dict) else []


def _nodes(tree: Any) -> list[Any]:
    return [tree, *(node for subtree in _subtrees(tree) for node in _nodes(subtree))]


def _first_question_only(tree: Any, row: dict) -> Any:
    if not isinstance(tree, dict):
        return tree
    child = tree["branches"].get(row[tree["ask"]], tree)
    return child["guess"] if isinstance(child, dict) else child


def _meets_unseen_value(tree: Any, row: dict) -> bool:
    while isinstance(tree, dict) and row[tree["ask"]] in tree["branches"]:
        tree = tree["branches"][row[tree["ask"]]]
    return isinstance(tree, dict)


def _guess_at_the_root(tree: Any, row: dict) -> Any:
    return tree["guess"] if _meets_unseen_value(tree, row) else my_classify(tree, row)


def _classes(tree: Any) -> set[str]:
    if not isinstance(tree, dict):
        return {tree}
    return set().union(*map(_classes, tree["branches"].values()))


def _first_branch(tree: Any, row: dict, only: bool) -> Any:
    """Takes the first branch if no other fits or, with `only`, knows no other."""
    while isinstance(tree, dict):
        value, first = row[tree["ask"]], next(iter(tree["branches"]))
        if only and value != first:
            return tree["guess"]
        tree = tree["branches"].get(value, tree["branches"][first])
    return tree


_WEATHER, _PLAY = load_weather()
_RAINY = _WEATHER["outlook"] == "rainy"
_PARENT, _HIGH, _NORMAL = entropy([[2 / 5, 3 / 5], [1 / 2, 1 / 2], [1 / 3, 2 / 3]]).tolist()
_AFTER = 2 / 5 * _HIGH + 3 / 5 * _NORMAL

_LEAF_NOT_RECOGNISED = Mistake(
    "a leaf not recognised",
    "A tree can be just a leaf, with nothing to ask. Test for that first.",
    when=lambda result, tree, *_: isinstance(tree, str) and "string indices" in str(result),
)

_EXERCISES = [
    ValueExercise(
        name="rainy_gain",
        title="A gain one level down",
        answer=float(attribute_gains(_WEATHER[_RAINY], _PLAY[_RAINY])["humidity"]),
        hints=[
            "Forget the other nine mornings. The parent is now the five rainy ones: 3 yes, 2 no.",
            "High humidity has 1 yes and 1 no, and normal has 2 yes and 1 no. Weight their "
            "entropies by 2/5 and 3/5.",
        ],
        explanation="The parent has 0.971 bits and the children 2/5 × 1 + 3/5 × 0.918 = 0.951, so "
        "the gain is 0.020. Humidity decided the sunny mornings, but says almost nothing about "
        "the rainy ones. There, windy gains all 0.971 bits.",
        mistakes=[
            Mistake(
                "gain on the whole table",
                "That is the gain of humidity at the root. Use only the five rainy mornings.",
                value=float(attribute_gains(_WEATHER, _PLAY)["humidity"]),
            ),
            Mistake(
                "the root as parent",
                "You started from the root's 0.940 bits. The parent is now the rainy node.",
                value=float(entropy([5 / 14, 9 / 14])) - _AFTER,
            ),
            Mistake(
                "weights out of the whole table",
                "Your weights are out of 14. They are shares of the parent, which has 5 rows.",
                value=_PARENT - _AFTER * 5 / 14,
            ),
            Mistake(
                "children not weighted",
                "That is with a plain average. Weight each child by its share of the rows.",
                value=_PARENT - (_HIGH + _NORMAL) / 2,
            ),
            Mistake(
                "impurity after the split",
                "That is the entropy left after the split. Subtract it from the parent's.",
                value=_AFTER,
            ),
            Mistake(
                "impurity before the split",
                "That is the parent's entropy. Only a split into pure children gains all of it, "
                "and on rainy mornings humidity leaves both children mixed.",
                value=_PARENT,
            ),
        ],
    ),
    ValueExercise(
        name="staircase_root",
        title="Predict the first question",
        answer="time",
        choices=["hall", "landing", "time"],
        hints=[
            "ID3 does not know how the light works. It looks at one column at a time.",
            "For each column, count on and off among the rows with each value. Which column "
            "moves the mix away from half and half?",
        ],
        explanation="Either switch leaves 2 on and 2 off in both branches, a gain of 0. The time "
        "of day leaves 3 against 1, so it wins, although it has nothing to do with the light.",
        mistakes=[
            Mistake(
                f"the {switch} switch has a gain",
                f"The {switch} switch matters, but not by itself: in either position the light is "
                "on in 2 rows and off in 2.",
                value=switch,
            )
            for switch in ("hall", "landing")
        ],
    ),
    FunctionExercise(
        name="count_leaves",
        title="Count the leaves",
        solution=my_count_leaves,
        cases=[("yes",), (COLOUR_TREE,), (SHIRT_TREE,), (SHOP_TREE,)],
        random_case=lambda rng: (random_tree(rng),),
        hints=[
            "Start as `depth` does. A tree that is only a leaf has how many leaves?",
            'Otherwise loop over `tree["branches"].values()`, call `my_count_leaves` on each '
            "subtree, and add up the results.",
        ],
        explanation="A leaf counts 1. Any other node is not a leaf itself, so it only adds up "
        "the counts of its subtrees.",
        mistakes=[
            Mistake(
                "top leaves only",
                "You count only the leaves just below the root. The leaves of each deeper subtree "
                "must be added too.",
                like=lambda tree: (
                    sum(isinstance(b, str) for b in tree["branches"].values())
                    if isinstance(tree, dict)
                    else 1
                ),
                many_causes=True,
            ),
            Mistake(
                "questions counted too",
                "You count every node. A node that asks a question is not a leaf: do not add 1.",
                like=lambda tree: len(_nodes(tree)),
            ),
            Mistake(
                "questions counted",
                "You count the questions. A leaf must count 1, and a question must add nothing.",
                like=lambda tree: len(_nodes(tree)) - my_count_leaves(tree),
            ),
            Mistake(
                "different classes counted",
                "You count the different classes. Two leaves with the same class are still two "
                "leaves.",
                like=lambda tree: len(_classes(tree)),
            ),
            Mistake(
                "a leaf counts 0",
                "Your count is always 0. Each leaf must count 1, and the counts of the subtrees "
                "must add up.",
                like=lambda tree: 0,
            ),
            Mistake(
                "first level only",
                "Each branch of the root counts 1, however many leaves it has. It must count the "
                'leaves of its subtree, and the subtrees are `tree["branches"].values()`.',
                like=lambda tree: len(_subtrees(tree)) or 1,
                many_causes=True,
            ),
            Mistake(
                "the node for its branches",
                'You loop over the node itself, so its `"ask"` and `"guess"` count as leaves. '
                'The subtrees are `tree["branches"].values()`.',
                like=lambda tree: 2 * len(_nodes(tree)) - my_count_leaves(tree),
            ),
            Mistake(
                "counts not added",
                "Your count is always 1. That is right for a leaf, but a question has the leaves "
                "of all its subtrees together.",
                like=lambda tree: 1,
            ),
            _LEAF_NOT_RECOGNISED,
            Mistake(
                "two levels only",
                "You look only two questions deep, and count a deeper subtree as one leaf. A tree "
                "can have any depth, so let the function call itself on each subtree.",
                like=lambda tree: sum(len(_subtrees(child)) or 1 for child in _subtrees(tree)) or 1,
            ),
        ],
    ),
    FunctionExercise(
        name="stump",
        title="Grow one question",
        solution=my_stump,
        cases=[
            growth_case("no yes", a="p q"),
            growth_case("no yes", a="p p", b="u v"),
            growth_case("no yes yes no no", a="p p p q q"),
            growth_case("yes no yes", a="p p q"),  # a tie, whose first row is not its winner
            (*table("no yes yes", a="p q q"), Values(a=["p", "q", "r"])),
        ],
        random_case=random_growth,
        n_random=8,
        hints=[
            "Take `attribute = best_split(X, y)`, start with `branches = {}`, and loop over "
            "`values[attribute]`.",
            "The rows of one branch are `rows = X[attribute] == value`. If `rows.any()`, its "
            "leaf is `commonest(y[rows])`. If not, it is `commonest(y)`.",
            'After the loop, return a dictionary with the keys `"ask"`, `"guess"`, `"branches"`.',
        ],
        explanation="The loop goes over all the values that the attribute can have, so an empty "
        "branch gets a leaf too. That leaf takes the commonest class of its parent.",
        mistakes=growth_mistakes(recursive=False),
    ),
    FunctionExercise(
        name="id3",
        title="Write ID3",
        solution=my_id3,
        cases=[
            growth_case("yes yes", a="p q"),
            growth_case("no yes", a="p q"),
            growth_case("no yes", a="p p", b="u v"),
            growth_case("no yes yes", a="p p q", b="u v u"),
            growth_case("no yes yes no", a="p p p q"),
            growth_case("yes no yes", a="p p q"),  # a tie, whose first row is not its winner
            growth_case("no yes yes no", a="p p q q", b="u v u v"),
            growth_case("yes yes no no no no no", a="p p p q q q q", b="u u v u u v w"),
            growth_case("no yes no no yes", a="p q q p p", b="v u v u u", c="s s s s t"),
            growth_case("no yes maybe maybe", c="s s t t", b="u v u v", a="p q p q"),  # a late tie
        ],
        random_case=random_growth,
        n_random=6,
        hints=[
            "Begin with the leaves: if `y.nunique() == 1` or `len(X.columns) == 0`, return "
            "`commonest(y)`.",
            "Below that, copy the body of `my_stump`. Only the line for a branch that has rows "
            "must change.",
            "If `rows.any()`, call `my_id3` on `X[rows].drop(columns=[attribute])` and `y[rows]`. "
            "If not, the branch is the leaf `commonest(y)`.",
        ],
        explanation="Two stopping rules come first. The third, for a branch with no rows, sits in "
        "the loop, where `y` still holds the parent's labels. Each call gets one column fewer, "
        "so the recursion must end.",
        mistakes=[
            Mistake(
                "row number for position",
                "Rows keep their numbers when you select some, so `y[0]` may be gone. For the "
                "first label of a node write `y.iloc[0]`, or use `commonest(y)`.",
                # With one attribute no branch is empty, which would raise the same error.
                when=lambda result, X, *_: (
                    isinstance(result, KeyError) and result.args == (0,) and len(X.columns) == 1
                ),
            ),
            *growth_mistakes(recursive=True),
        ],
    ),
    FunctionExercise(
        name="classify",
        title="Write classification",
        solution=my_classify,
        cases=[
            ("yes", {"colour": "red"}),
            (COLOUR_TREE, {"colour": "red"}),
            (COLOUR_TREE, {"colour": "blue"}),
            (COLOUR_TREE, {"colour": "green"}),
            (SHIRT_TREE, {"colour": "red", "size": "M"}),
            (SHIRT_TREE, {"size": "S", "colour": "red"}),
            (SHIRT_TREE, {"colour": "red", "size": "XL"}),
            (SHOP_TREE, {"colour": "red", "size": "S", "shop": "web"}),
            (SHOP_TREE, {"colour": "red", "size": "M", "shop": "web"}),
            (COLOUR_TREE, {"box": "blue", "colour": "red"}),
            (COLOUR_TREE, {"box": "red", "colour": "blue"}),
            (COLOUR_TREE, {"box": "red", "colour": "green"}),
        ],
        random_case=lambda rng: (random_tree(rng), random_row(rng)),
        hints=[
            "If `tree` is not a dictionary, it is a leaf, and is itself the answer.",
            'The row\'s answer is `row[tree["ask"]]`. If `tree["branches"]` has no such key, '
            'return `tree["guess"]`. Otherwise classify the row with that branch.',
        ],
        explanation="Growing visits every branch of a node, but classifying follows just one. So "
        "it takes at most one step for each level, however many leaves the tree has.",
        mistakes=[
            Mistake(
                "the root's guess for an unseen value",
                "On an unseen value you use the root's guess, which ignores the "
                "answers so far. Use the guess of the node at which the row stops.",
                like=_guess_at_the_root,
            ),
            Mistake(
                "one question only",
                "You follow one branch and then guess. Keep going until you reach a leaf.",
                like=_first_question_only,
                many_causes=True,
            ),
            Mistake(
                "the answer from below is lost",
                "Your function returns nothing for this row. It must return the class that the "
                "row's branch gives.",
                when=lambda result, tree, row: (
                    result is None and isinstance(tree, dict) and not _meets_unseen_value(tree, row)
                ),
            ),
            Mistake(
                "no branch followed",
                "You always answer with the root's guess. The answer must come from the branch "
                "that has the row's value.",
                like=lambda tree, row: tree["guess"] if isinstance(tree, dict) else tree,
                many_causes=True,
            ),
            Mistake(
                "a subtree as the answer",
                "You return a subtree, not a class. The row must go on down, until it reaches a "
                "leaf.",
                when=lambda result, tree, row: isinstance(result, dict),
            ),
            Mistake(
                "unseen value not handled",
                "This row has a value for which the node has no branch. Return that node's guess.",
                when=lambda result, tree, row: (
                    _meets_unseen_value(tree, row)
                    and (result is None or isinstance(result, KeyError))
                    and (result is None or result.args[0] in row.values())
                ),
            ),
            _LEAF_NOT_RECOGNISED,
            Mistake(
                "first branch only",
                "You give up as soon as the first branch does not match. Try all the branches, "
                "and return the guess only if none has the row's value.",
                like=partial(_first_branch, only=True),
            ),
            Mistake(
                "first branch for an unseen value",
                "A value that has no branch follows your first branch. It must get the node's "
                "guess. (`argmax` gives 0 when nothing is True.)",
                like=partial(_first_branch, only=False),
            ),
        ],
    ),
    FunctionExercise(
        name="should_stop",
        title="Mend the stopping rule",
        solution=should_stop,
        starter=_stops_without_gain,
        cases=[
            table("", a=""),
            table("yes yes", a="p q"),
            table("no yes", a="p q"),
            (pd.DataFrame(index=range(2)), pd.Series(["no", "yes"])),
            table("no yes yes no", a="p p q q", b="u v u v"),
            table("no no", a="p q", b="u v"),
            table("no yes no yes", a="p p q q"),
            with_other_row_labels(*table("no no", a="p q")),
        ],
        random_case=random_node,
        hints=[
            "It is true that a pure node has nothing to gain. Is every node with nothing to gain "
            "pure?",
            "Test purity directly, by counting the different labels in `y`.",
        ],
        explanation="A pure node has no gain, but a node with no gain may be mixed. On XOR "
        "the faulty rule stops at the root, and gets half the rows wrong.",
        mistakes=[
            Mistake(
                "pure node split",
                "Your function never stops at a pure node. A node is pure when `y` has exactly "
                "one different value.",
                like=lambda X, y: X.empty,
            ),
            *(
                Mistake(
                    f"pure only if all {label}",
                    f'You stop only if every label is `"{label}"`. A node is pure whenever all '
                    "its labels are the same, whichever class that is.",
                    like=partial(_stops_for_the_class, label),
                )
                for label in ("yes", "no")
            ),
            Mistake(
                "pure only if yes or no",
                "You test for the classes yes and no. Other tables have other classes, so count "
                "the different labels.",
                like=lambda X, y: X.empty or set(y) in ({"yes"}, {"no"}),
            ),
            Mistake(
                "majority for pure",
                "You stop when one class has more than half of the rows. A node is pure only when "
                "that class has all of them.",
                like=lambda X, y: X.empty or y.value_counts(normalize=True).max() > 0.5,
            ),
            Mistake(
                "the reverse of pure",
                "You stop at a mixed node and split a pure one. It must be the other way round.",
                like=lambda X, y: X.empty or y.nunique() > 1,
            ),
            Mistake(
                "zero gain at the last attribute",
                "You still stop because the gain is 0, if one attribute is left. And a pure node "
                "must stop with any number of attributes. Test the labels, not the gain.",
                like=lambda X, y: X.empty or (len(X.columns) == 1 and _stops_without_gain(X, y)),
            ),
            Mistake(
                "attributes tested for purity",
                "You test whether the rows have the same attributes. Pure means that they have "
                "the same label, so look at `y`.",
                like=lambda X, y: X.empty or X.nunique().max() == 1,
            ),
            Mistake(
                "a stopping rule lost",
                "Keep the other two rules: a node with no rows or no attribute left must stop.",
                when=lambda result, X, y: X.empty and result in (False,),
            ),
        ],
    ),
]

LESSON = Lesson(_EXERCISES, QUESTIONS)
