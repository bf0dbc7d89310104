import numpy as np
import pandas as pd
import pytest

from course_lib.data import load_car, load_penguins, load_weather
from course_lib.plots.style import panels, quiet_glyphs
from course_lib.plots.tree import draw_tree, plot_tree
from course_lib.trees import C45Classifier, ID3Classifier
from tests.plots.legibility import text_faults
from tests.trees.tables import homes_tree, table_t

pytestmark = pytest.mark.filterwarnings("error")

X, y = load_car()
CAR = ID3Classifier().fit(X, y).tree_
WEATHER = ID3Classifier().fit(*load_weather())
SIZE = {"ask": "size", "guess": "yes", "branches": {"S": "yes", "M": "no", "L": "yes"}}
SHIRTS = {"ask": "colour", "guess": "no", "branches": {"blue": "no", "red": SIZE}}


def words(ax):
    """The labels of a drawing that has proved legible."""
    with quiet_glyphs():
        ax.figure.draw_without_rendering()
        assert text_faults(ax.figure) == []
    assert min(text.get_size() for text in ax.texts) >= 8.5
    return [text.get_text() for text in ax.texts]


def bold(ax):
    return {text.get_text() for text in ax.texts if text.get_weight() == "bold"}


def test_a_small_tree_is_drawn_whole():
    ax = plot_tree(WEATHER, key=False)
    assert sorted(words(ax)) == sorted(
        ["outlook?", "14 rows", "sunny", "overcast", "rainy", "humidity?", "windy?"]
        + ["normal", "high", "false", "true", "4 rows", "yes"]
        + 2 * ["5 rows", "2 rows", "3 rows", "yes", "no"]
    )
    assert ax.get_title() == "A tree with 5 leaves"


def test_the_bar_of_a_node_is_divided_as_its_rows_are():
    ax = plot_tree(CAR, max_depth=0, key=False)
    bars = {c.get_gid(): c.get_paths()[0].get_extents() for c in ax.collections if c.get_gid()}
    assert sorted(bars, key=lambda name: bars[name].x0) == [f"class {c}" for c in y.cat.categories]
    widths = np.array([box.width for box in bars.values()])
    np.testing.assert_allclose(widths / widths.sum() * 1728, [1210, 384, 69, 65])


def test_a_depth_limit_folds_the_rest_and_counts_its_leaves():
    ax = plot_tree(CAR, max_depth=2)
    folded = [int(w.split()[2]) for w in words(ax) if w.endswith("leaves")]
    assert len(folded) == 4 and sum(folded) + 3 == 296
    assert ax.get_title() == "10 of the tree's 408 nodes"


def test_the_whole_car_tree_fits_a_slide():
    ax = plot_tree(CAR)
    assert "safety?" in words(ax) and ax.figure.get_figheight() < 5.6


def test_a_subtree_says_where_it_is():
    ax = plot_tree(CAR.root.branches["high"].branches["4"], max_depth=1)
    assert "Where safety = high, persons = 4:" in words(ax)
    assert "safety?" not in words(ax)


def test_the_lit_path_is_the_rows_own():
    ax = plot_tree(CAR, path=CAR.explain(X.iloc[1100]))
    assert {"high", "more", "med", "small", "2"} <= bold(ax)
    assert {"low", "big"} <= set(words(ax)) - bold(ax)


@pytest.mark.parametrize("size", [(4.6, 3.5), (7, 4.2)])
def test_the_end_of_a_path_stays_in_view_and_every_row_is_accounted_for(size):
    ax = panels(figsize=size)
    ax.axis("off")
    ax.figure.draw_without_rendering()
    for node in list(CAR.nodes())[::53]:
        layout = draw_tree(ax, CAR.root, path=node)
        assert node in [item.node for item in layout.items if not item.is_group]
        ends = [n for item in layout.items if not item.children for n in item.nodes]
        assert sum(end.n_rows for end in ends) == layout.root.node.n_rows
        assert text_faults(ax.figure) == []
        for artist in [*ax.texts, *ax.collections]:
            artist.remove()


def test_a_row_that_takes_every_branch_lights_all_of_the_first():
    model = C45Classifier().fit(X, y)
    drawn = words(plot_tree(model, path=model.explain(dict.fromkeys(X, np.nan))))
    assert {"low (33%)", "med (33%)", "high (33%)"} <= set(drawn)


def test_thresholds_and_parts_of_rows():
    penguins, species = load_penguins()
    model = C45Classifier().fit(penguins, species)
    drawn = words(plot_tree(model, path=model.explain(penguins.iloc[3])))  # no measurements
    assert {"≤ 206 (62%)", "> 206 (38%)", "214.25 rows"} <= set(drawn)


def test_many_values_many_classes_and_awkward_words():
    rng = np.random.default_rng(0)
    table = pd.DataFrame(
        {
            "the name of this column goes on and on": rng.integers(0, 80, 900).astype(str),
            "страна": rng.choice(["$5-$10", "日本語", "_x"], 900),
        }
    )
    labels = rng.choice([f"$a rather long class name$ {k}" for k in range(19)], 900)
    tree = ID3Classifier().fit(table, labels).tree_
    assert any(word.endswith(" more") for word in words(plot_tree(tree)))
    assert {r"\$5-\$10", "日本語"} <= set(words(plot_tree(tree.root.children[0])))


def test_a_very_deep_path_and_a_single_branch():
    chain = pd.DataFrame(np.eye(30, dtype=int)).add_prefix("x").astype(str)
    tree = ID3Classifier().fit(chain, ["a", "b"] * 15).tree_
    deepest = max(tree.leaves(), key=lambda leaf: leaf.depth)
    assert f"{deepest.parent.attribute}?" in words(plot_tree(tree, path=deepest))
    constant = ID3Classifier().fit({"a": ["x", "x"], "b": ["y", "y"]}, ["no", "yes"])
    assert {"a?", "b?", "2 rows, 1 wrong"} <= set(words(plot_tree(constant)))


def test_a_share_stands_only_where_the_row_divides_and_thresholds_take_units():
    penguins, species = load_penguins()
    model = C45Classifier().fit(penguins, species)
    bird = penguins.iloc[300].to_dict() | {"flipper_length_mm": np.nan}
    drawn = words(plot_tree(model, path=model.explain(bird), units={"flipper_length_mm": "mm"}))
    assert [word for word in drawn if "%" in word] == ["≤ 206 mm (62%)", "> 206 mm (38%)"]
    assert any(word.startswith("A missing cell divides the row") for word in drawn)


def test_a_regression_tree_with_a_subset_and_sides_for_holes():
    tree = homes_tree()
    drawn = words(plot_tree(tree, path=tree.explain({"area": 70, "town": "a"})))
    assert {"≤ 63 or missing", "> 63", "a, b", "c or missing", "115", "310", "510"} <= set(drawn)
    assert "Bars show the predicted number, from 115 (empty) to 510 (full)" in drawn
    assert "262.5" in words(plot_tree(tree.truncated(0)))
    assert {"a, b", "mid"} <= set(words(plot_tree(homes_tree(regression=False))))


def test_a_students_dictionary_is_drawn_without_counts():
    drawn = [word for word in words(plot_tree(SHIRTS, key=False)) if word]
    assert sorted(drawn) == sorted(
        ["colour?", "blue", "no", "red", "size?", "S", "yes", "M", "no", "L", "yes"]
    )
    assert "yes" in words(plot_tree("yes"))


def test_with_its_table_a_dictionary_counts_rows_and_keeps_its_own_answers():
    slip = SHIRTS | {"branches": {"blue": "yes", "red": SIZE}}
    assert {"7 rows", "4 rows, 4 wrong", "no rows"} <= set(words(plot_tree(slip, data=table_t())))


def test_the_car_dictionary_is_drawn_as_the_librarys_tree_is():
    def written(node):
        branches = {label: written(child) for label, child in node.branches.items()}
        return {"ask": node.attribute, "branches": branches} if branches else node.prediction

    assert words(plot_tree(written(CAR.root), data=(X, y))) == words(plot_tree(CAR))
    assert "safety?" in words(plot_tree(written(CAR.root)))


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: plot_tree(ID3Classifier()), "after fit"),
        (lambda: plot_tree({"ask": "a"}), "branches"),
        (lambda: plot_tree({"ask": "a", "branches": {"x": None}}), "a = x is None"),
        (lambda: plot_tree(SHIRTS, data=(X, y)), "no such column"),
        (lambda: plot_tree(CAR, data=(X, y)), "only for a nested"),
        (lambda: plot_tree(CAR, units={"mass": "g"}), "'mass'"),
        (lambda: plot_tree(CAR, -1), "max_depth"),
        (lambda: plot_tree(CAR, max_lines=1), "max_lines"),
        (lambda: plot_tree(CAR, path=X.iloc[0]), "explain"),
        (lambda: plot_tree(CAR, path=X.iloc[0].to_dict()), "explain"),
        (lambda: plot_tree(SHIRTS, path={"colour": "red"}), "'size', but the row has no such key"),
        (lambda: plot_tree(CAR, path=WEATHER.tree_.root), "another tree"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


@pytest.mark.parametrize("size, way", [("M", {"red", "M"}), ("XXL", {"red"})])
def test_a_row_lights_its_way_through_a_dictionary_as_far_as_it_has_branches(size, way):
    ax = plot_tree(SHIRTS, path={"colour": "red", "size": size})
    assert bold(ax) & {"blue", "red", "S", "M", "L"} == way
