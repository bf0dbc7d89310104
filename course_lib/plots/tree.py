"""Draw a decision tree, or as much of it as can be read."""

from collections.abc import Mapping
from numbers import Integral
from typing import Any

import numpy as np
from matplotlib.axes import Axes

from course_lib.plots._tree_dictionary import WrittenTree, end_of_path, from_dictionary
from course_lib.plots._tree_layout import TRAIL_HEIGHT, Layout, fit, knows_rows, text_width
from course_lib.plots._tree_shapes import KEY_PITCH, Painter, key_places, mean_scale
from course_lib.plots.style import GREY, WIDTH, describe, panels, plain, quiet_glyphs
from course_lib.trees import Node, Tree
from course_lib.trees.explanation import Explanation
from course_lib.trees.text import answer, plural, verdict

__all__ = ["plot_tree"]

_SLIDE_LINES = 16
_MOST_LINES = 60
_KEY_LINES = 5
_FRAME = (0.17, 0.52)  # inches that the margins and the title take of a new figure


def plot_tree(
    tree: Any,
    max_depth: int | None = None,
    *,
    path: Explanation | Node | dict[Any, Any] | None = None,
    max_lines: int | None = None,
    title: str | None = None,
    key: bool = True,
    units: Mapping[Any, str] | None = None,
    data: tuple[Any, Any] | None = None,
    ax: Axes | None = None,
) -> Axes:
    """A tree from its root, on the left, to its leaves, with each node's class mix or mean.

    `tree` is a `Tree`, a fitted model, or a `Node` to zoom in on. `path` lights the way to a
    node, or the way of one row as `tree.explain(row)` gives it. `key=False` omits the key.
    `units` gives thresholds their units, as in `{"mass": "g"}`.

    `tree` can also be lesson 3's nested dictionary. With `data=(X, y)`, its nodes count their rows.
    Its `path` is a row, as a dictionary.

    Type never gets too small to read. Whatever lies past `max_depth` questions, or does not fit in
    the width or in `max_lines` lines (16, or 60 with `max_depth`), is folded into a pile of cards.
    Nodes with the most rows are shown first.

    >>> from course_lib.data import load_car
    >>> from course_lib.trees import ID3Classifier
    >>> tree = ID3Classifier().fit(*load_car()).tree_
    >>> plot_tree(tree.root.branches["high"], max_depth=1).get_title()
    "4 of the subtree's 190 nodes"
    """
    top = _as_node(tree, data)
    if isinstance(path, dict):
        if not isinstance(top.tree, WrittenTree):
            raise ValueError("For a fitted tree, give path=tree.explain(row).")
        path = end_of_path(top, path)
    _require_units(units, top.tree)
    _require_whole("max_depth", max_depth, 0)
    _require_whole("max_lines", max_lines, 2)
    lines = min(max_lines or (_SLIDE_LINES if max_depth is None else _MOST_LINES), _MOST_LINES)
    options: dict[str, Any] = {"max_depth": max_depth, "path": path, "max_lines": lines, "key": key}
    options["units"] = units or {}
    if ax is None:
        ax = panels(figsize=(WIDTH, _FRAME[1] + _height_needed(top, **options)))
    ax.axis("off")
    ax.set_title("Room for a title" if title is None else title)
    _settle(ax)
    layout = draw_tree(ax, top, **options)
    return describe(ax, _title(layout, top) if title is None else title, _alt(layout, path))


def draw_tree(
    ax: Axes,
    top: Node,
    max_depth: int | None = None,
    path: Explanation | Node | None = None,
    max_lines: int = _MOST_LINES,
    key: bool = True,
    units: Mapping[Any, str] | None = None,
) -> Layout:
    """The drawing alone, for an explorer: `ax` is already laid out, with its axis off."""
    width, height = ax.bbox.width / ax.figure.dpi, ax.bbox.height / ax.figure.dpi
    ax.set(xlim=(0, width), ylim=(height, 0))
    lit = _lit_nodes(path, top)
    places, key_height = _key(top, width, key)
    key_height += KEY_PITCH * bool(note := _fork_note(path))
    layout = fit(top, lit, max_depth, max_lines, width, height - key_height, units or {})
    trail = TRAIL_HEIGHT if layout.root.node.index else 0.0
    if trail:
        ax.text(0, 0.15, _trail(layout.root.node, width), size=10, color=GREY)
    painter = Painter(ax, layout, width, trail, height - key_height - trail)
    painter.paint(places, height - key_height + 0.08)
    if note:
        ax.text(0, height - 0.03, note, size=10, color=GREY)
    return layout


def _height_needed(
    top: Node, max_depth: int | None, path: Any, max_lines: int, key: bool, units: Any
) -> float:
    width = WIDTH - _FRAME[0]
    layout = fit(top, _lit_nodes(path, top), max_depth, max_lines, width, 99, units)
    natural = layout.lines * layout.lettering.pitch * 1.02
    # Few lines get some air; many give up their largest type, to fit a slide.
    body = max(min(natural * 1.3, 4.0), min(natural, layout.lines * 0.29), 1.0)
    body += KEY_PITCH * bool(_fork_note(path))
    return body + _key(top, width, key)[1] + TRAIL_HEIGHT * bool(layout.root.node.index)


def _settle(ax: Axes) -> None:
    """Lay the figure out now, since the drawing is measured against the axes."""
    figure = ax.get_figure(root=True)
    assert figure is not None
    if (engine := figure.get_layout_engine()) is not None:
        with quiet_glyphs():
            engine.execute(figure)


def _key(top: Node, width: float, wanted: bool) -> tuple[list[tuple[Any, float, int]], float]:
    """The key's entries and its height. With too many classes, the leaves' names must do."""
    if not wanted:
        return [], 0.0
    tree = top.tree
    places = (
        [(mean_scale(tree), 0.0, 0)]
        if tree.is_regression
        else key_places(tree.classes.tolist(), width)
    )
    if places[-1][2] >= _KEY_LINES:
        return [], 0.0
    return places, (places[-1][2] + 1) * KEY_PITCH + 0.08


def _fork_note(path: Explanation | Node | None) -> str:
    """Why a lit path forks, and what the percentages there mean."""
    if not isinstance(path, Explanation) or len(path.ends) < 2:
        return ""
    return "A missing cell divides the row. Each percentage is the part that takes that branch."


def _trail(node: Node, width: float) -> str:
    """The answers that lead to `node`: as many of the last ones as fit."""
    steps = [plain(step.condition, 44).replace(" <= ", " ≤ ") for step in node.path()[1:]]
    trail = "Where " + ", ".join(steps) + ":"
    while len(steps) > 1 and text_width(trail, 10) > width:
        steps = steps[1:][-12:]
        trail = "Where …, " + ", ".join(steps) + ":"
    return trail


def _title(layout: Layout, top: Node) -> str:
    kind = "subtree" if top.index else "tree"
    if not any(item.is_folded for item in layout.items) and layout.root.node == top:
        return f"A {kind} with {plural(top.n_leaves, 'leaf', 'leaves')}"
    shown = sum(not item.is_group for item in layout.items)
    n_nodes = sum(1 for _ in top.walk()) if top.index else top.tree.n_nodes
    return f"{shown} of the {kind}'s {n_nodes:,} nodes"


def _alt(layout: Layout, path: Explanation | Node | None) -> str:
    def told(node: Node) -> str:
        ending = verdict(node) if knows_rows(node.tree) else answer(node)
        return f"is the leaf {ending}" if node.is_leaf else f"asks {node.attribute}"

    root = layout.root
    steps = [f"{i.node.label} {told(i.node)}" for i in root.children[:6] if not i.is_group]
    alt = f"A decision tree drawn from left to right. Its first node {told(root.node)}"
    alt += f": {'; '.join(steps)}." if steps else "."
    ends = [] if path is None else [path] if isinstance(path, Node) else path.ends
    for end in ends[:4]:
        way = ", ".join(node.condition for node in end.path()[1:]) or "the root"
        article = "The" if len(ends) == 1 else "One"
        alt += f" {article} lit path is {way}, and ends in {verdict(end)}."
    return alt


def _as_node(tree: Any, data: Any) -> Node:
    if isinstance(tree, Mapping | str | Integral | np.generic):  # a lone leaf is just its class
        return from_dictionary(tree, data).root
    if data is not None:
        raise ValueError("data is only for a nested dictionary. A fitted tree knows its own rows.")
    tree = getattr(tree, "tree_", tree)
    if not isinstance(tree, Tree | Node):
        raise ValueError(
            "plot_tree draws a Tree, a Node, a nested dictionary, or a model with one tree after "
            f"fit(X, y), not this {type(tree).__name__}."
        )
    return tree.root if isinstance(tree, Tree) else tree


def _lit_nodes(path: Explanation | Node | None, top: Node) -> dict[Node, float]:
    """The nodes to light, each with the part of the row that reaches it."""
    if path is None:
        return {}
    if not isinstance(path, Explanation | Node):
        raise ValueError("path must be a node of the tree, or the result of tree.explain(row).")
    lit = path.weights if isinstance(path, Explanation) else dict.fromkeys(path.path(), 1.0)
    if top.tree.root not in lit:
        raise ValueError("path belongs to another tree. Take it from the tree that you draw.")
    return lit


def _require_units(units: Any, tree: Tree) -> None:
    if units is None:
        return
    if not isinstance(units, Mapping):
        raise ValueError('units must be a dictionary from columns to units, such as {"mass": "g"}.')
    if strangers := [name for name in units if name not in {a.name for a in tree.attributes}]:
        raise ValueError(f"units names {strangers[0]!r}, but the tree has no such column.")


def _require_whole(name: str, value: Any, least: int) -> None:
    if value is not None and not (isinstance(value, Integral) and int(value) >= least):
        raise ValueError(f"{name} is {value!r}. Give None or a whole number from {least} up.")
