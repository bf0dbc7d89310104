"""Feedback as HTML. Hints and answers fold with <details>, so they work with no kernel too."""

import html
import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from string import ascii_uppercase
from typing import Any

from course_lib.practice.exercises import Exercise, Question, Verdict
from course_lib.practice.source import WHOLE_WORDS

HEADINGS = {
    "solved": ("✔ Solved", "#009E73"),
    "untouched": ("○ Waiting for you", "#8A8A8A"),
    "wrong": ("✘ Not yet", "#D55E00"),
    "error": ("✘ Not yet", "#D55E00"),
}

# As in Pandoc, a formula has no space just inside its dollars and no digit just after them.
_MARKUP = re.compile(
    r"`(?P<code>[^`]+)`|\$\$(?P<display>[^$]+)\$\$"
    r"|\$(?P<math>(?!\s)[^$`]+(?<![\s\\]))\$(?!\d)|\\?\$"
)


@dataclass(frozen=True)
class Card:
    """A message, rich in a notebook and plain elsewhere."""

    text: str
    html: str
    metadata: dict[str, Any] = field(default_factory=dict, compare=False)  # for the site's pages

    def __repr__(self) -> str:
        return self.text

    def _repr_html_(self) -> str:
        return self.html

    def _repr_mimebundle_(self, **_options: Any) -> tuple[dict[str, str], dict[str, Any]]:
        return {"text/html": self.html}, {"course_lib": self.metadata} if self.metadata else {}


def verdict_card(exercise: Exercise, verdict: Verdict) -> Card:
    """The verdict, then hints that open one at a time, then the worked solution."""
    status, color = HEADINGS[verdict.status]
    heading = f"{status}: {exercise.title}"
    if verdict.status != "solved":
        more = _steps(verdict.steps) + _change(verdict.change) + help_folds(exercise)
    elif verdict.message == exercise.explanation:
        more = ""
    else:
        more = _folded("Compare with our solution", _solution(exercise))
    body = _prose(verdict.message) + (_code(verdict.evidence) if verdict.evidence else "") + more
    text = "\n".join(filter(None, [heading, verdict.message, verdict.evidence]))
    return Card(text, _box(heading, body, color))


def help_folds(exercise: Exercise) -> str:
    """Each hint holds the next one, and the last holds the worked solution."""
    folds = _folded("Show the worked solution", _solution(exercise))
    for number, hint in reversed(list(enumerate(exercise.hints, start=1))):
        folds = _folded(f"Hint {number} of {len(exercise.hints)}", _prose(hint) + folds)
    return folds


def dropped_card(name: str) -> Card:
    """What stands in place of an exercise or question that the lecturer has left out."""
    text = f"Skip this one: your course leaves out `{name}`."
    return Card(text, _box(text, "", HEADINGS["untouched"][1]))


def question_card(question: Question, number: int) -> Card:
    """A question whose options each unfold to say why they are right or wrong."""
    heading = f"Quiz {number}. {question.text}"
    lines, body = [heading], ""
    for letter, option in zip(ascii_uppercase, question.options, strict=False):
        lines.append(f"{letter}. {option.text}")
        mark = "✔ Right." if option.right else "✘ No."
        body += _folded(lines[-1], _prose(f"{mark} {option.why}"))
    body += '<div style="font-size:0.9em"><em>Decide first, then click your answer.</em></div>'
    return Card("\n".join(lines), _box(heading, body, "#0072B2"))


def progress_card(exercises: Sequence[Exercise], solved: set[str], note: str = "") -> Card:
    """Which exercises are solved."""
    heading = f"{len(solved)} of {len(exercises)} exercises solved"
    lines = [
        f"{'✔' if exercise.name in solved else '○'} {number}. {exercise.title}"
        for number, exercise in enumerate(exercises, start=1)
    ]
    lines += [note] if note else []
    color = HEADINGS["solved" if len(solved) == len(exercises) else "untouched"][1]
    box = _box(heading, "".join(map(_prose, lines)), color)
    return Card("\n".join([heading, *lines]), box, {"progress": True})


def inline(text: str) -> str:
    """One of an author's texts as HTML."""

    def marked(match: re.Match[str]) -> str:
        if match["code"]:
            return f"<code>{match['code']}</code>"
        if match["display"]:
            return rf'<span class="math">\[{match["display"]}\]</span>'
        if match["math"]:
            return rf'<span class="math">\({match["math"]}\)</span>'
        return "<span>$</span>"  # MathJax pairs no dollars across tags

    return _MARKUP.sub(marked, html.escape(text, quote=False))


def _steps(lines: str) -> str:
    return _folded("Follow your code on this input", _hanging(lines)) if lines else ""


def _change(lines: str) -> str:
    how = "Remove the lines marked `-`, and add the lines marked `+`."
    return _folded("Show one way to mend it", _prose(how) + _hanging(lines)) if lines else ""


def _hanging(lines: str) -> str:
    """A long line wraps under its own text, so that the first column stays easy to read."""
    style = f"{WHOLE_WORDS};margin:0 0 0 12px;padding-left:12ch;text-indent:-12ch"
    return "".join(f'<pre style="{style}">{html.escape(line)}</pre>' for line in lines.splitlines())


def _solution(exercise: Exercise) -> str:
    return _code(exercise.solution_code()) + _prose(exercise.explanation)


def _prose(text: str) -> str:
    return f'<div style="margin:4px 0">{inline(text)}</div>'


def _code(text: str) -> str:
    return f'<pre style="{WHOLE_WORDS};margin:6px 0 6px 12px">{html.escape(text)}</pre>'


def _folded(summary: str, body: str) -> str:
    return (
        f'<details style="margin:4px 0"><summary style="cursor:pointer">{inline(summary)}'
        f'</summary><div style="margin-left:16px">{body}</div></details>'
    )


def _box(heading: str, body: str, color: str) -> str:
    return (
        f'<div class="course-card" style="border-left:5px solid {color};padding:6px 12px;'
        f'background-color:rgba(128,128,128,0.08)"><strong>{inline(heading)}</strong>{body}</div>'
    )
