"""The object through which a lesson checks answers."""

import inspect
import pkgutil
from dataclasses import replace
from importlib import import_module
from typing import Any

from course_lib.practice.cards import Card, dropped_card, progress_card, question_card, verdict_card
from course_lib.practice.exercises import Exercise, FunctionExercise, Lesson, require_name
from course_lib.practice.page import page_data
from course_lib.practice.progress import Progress, progress_file
from course_lib.practice.running import Function
from course_lib.practice.using import Supervised, detached, is_written_in

# The kit imports no topic, but it can look one up by name.
_TOPICS = import_module("course_lib.topics")
LESSON_NAMES = sorted(module.name for module in pkgutil.iter_modules(_TOPICS.__path__))


def load_lesson(name: str) -> Lesson:
    """The practice of the lesson whose notebook is `NN_<name>.ipynb`."""
    require_name("lesson", name, LESSON_NAMES)
    return replace(import_module(f"{_TOPICS.__name__}.{name}.practice").LESSON, name=name)


class Practice:
    """One student's work on one lesson: a `Lesson`, or the name of a bundled one.

    >>> practice = Practice("impurity")
    >>> practice.check("gini_by_hand", ...)
    ○ Waiting for you: Gini by hand
    Replace `...` with your answer and run the cell again.
    """

    def __init__(self, lesson: str | Lesson) -> None:
        self.lesson = lesson if isinstance(lesson, Lesson) else load_lesson(lesson)
        self._exercises = {exercise.name: exercise for exercise in self.lesson.exercises}
        self._questions = {question.name: question for question in self.lesson.questions}
        self._dropped = {item.name: item for item in self.lesson.dropped}
        self._progress = Progress(progress_file(self.lesson.name))
        self._answers: dict[str, Any] = {}  # the latest attempt at each exercise
        self._n_checks = 0

    def check(self, name: str, answer: Any) -> Card:
        """Say whether `answer` solves the exercise and, if not, what went wrong."""
        if name in self._dropped and name not in self._exercises:
            return dropped_card(name)
        require_name("exercise", name, list(self._exercises))
        exercise = self._exercises[name]
        ready, borrowed = self._with_stand_ins(exercise, answer)
        verdict = exercise.check(ready)
        self._n_checks += 1
        # Running a fresh copy of the notebook must not erase what was solved on another day.
        if verdict.status != "untouched" or name in self._answers:
            self._answers[name] = answer
            self._progress.record(self._key(exercise), verdict.status == "solved")
        if borrowed and verdict.status != "untouched":
            names = " and ".join(f"`{name}`" for name in borrowed)
            note = f"This check used the course's {names}, until you run yours and it passes."
            verdict = replace(verdict, message=f"{verdict.message} {note}")
        return replace(verdict_card(exercise, verdict), metadata={"exercise": page_data(exercise)})

    def use(self, name: str, instead: Function | None = None, *, compare: bool = True) -> Function:
        """The student's function if it passes its check, or else ours. Prints which it is.

        Ours is the exercise's solution, or `instead`. It also takes over if the student's function
        fails on real data or, with `compare`, gives another result.
        """
        functions = self._functions()
        require_name("function exercise", name, list(functions))
        exercise, ours = functions[name], instead or functions[name].solution
        frame: Any = inspect.currentframe()
        notebook = frame.f_back.f_globals
        chosen, said, n_checks = ours, "", -1

        def choose() -> None:
            nonlocal chosen, said, n_checks
            theirs, line = self._choose(exercise, notebook)
            if line != said or getattr(chosen, "has_failed", False):
                print(line)
            chosen = Supervised(exercise, theirs, ours, compare) if theirs else ours
            said, n_checks = line, self._n_checks

        def function(*arguments: Any, **options: Any) -> Any:
            if n_checks != self._n_checks:  # the student has gone back to an exercise
                choose()
            return chosen(*arguments, **options)

        choose()
        function.__name__ = exercise.solution.__name__
        return function

    def quiz(self, name: str) -> Card:
        """Ask one quiz question."""
        if name in self._dropped and name not in self._questions:
            return dropped_card(name)
        names = list(self._questions)
        require_name("question", name, names)
        return question_card(self._questions[name], names.index(name) + 1)

    def drill(self, name: str, /, problem: int = 1, **answers: Any) -> Card:
        """Show a problem to work by hand, and check any answers. Each number is a new problem."""
        # Drills load scikit-learn, which every graded notebook would otherwise wait for.
        from course_lib.practice.drills.card import drill_card

        return drill_card(name, problem, answers)

    def progress(self) -> Card:
        """List the exercises, ticking those whose latest check passed."""
        exercises = self.lesson.exercises
        solved = {exercise.name for exercise in exercises if self._was_solved(exercise)}
        note = "This list could not be saved in the notebook's folder. A restart will clear it."
        return progress_card(exercises, solved, note if self._progress.is_at_risk else "")

    def _key(self, exercise: Exercise) -> str:
        """Lessons with no name share one file, so their exercises need a longer key."""
        return exercise.name if self.lesson.name else f"{exercise.name}: {exercise.title}"

    def _was_solved(self, exercise: Exercise) -> bool:
        return self._key(exercise) in self._progress.solved()

    def _functions(self) -> dict[str, FunctionExercise]:
        items = [*self.lesson.dropped, *self.lesson.exercises]
        return {item.name: item for item in items if isinstance(item, FunctionExercise)}

    def _choose(self, exercise: FunctionExercise, notebook: dict[str, Any]) -> tuple[Any, str]:
        """The student's function if it is right at this moment, and a line that says so."""
        name = exercise.solution.__name__
        if exercise.name not in self._exercises:
            return None, f"Using the course's {name}."
        answer = self._answers.get(exercise.name)
        # The notebook's name comes first: the function may have been defined again since its check.
        current = notebook.get(getattr(answer, "__name__", name))
        if is_written_in(current, notebook):
            answer = current
        if answer is None and self._was_solved(exercise):
            return None, f"Using the course's {name} until you run the cell with yours again."
        ready, borrowed = self._with_stand_ins(exercise, answer)
        if not callable(ready) or not exercise.is_solved_by(ready):
            return None, f"Using the course's {name} until yours passes its check."
        helpers = f", with the course's {' and '.join(borrowed)}" if borrowed else ""
        return ready, f"Using your {getattr(answer, '__name__', name)}{helpers}."

    def _with_stand_ins(self, exercise: Exercise, answer: Any) -> tuple[Any, list[str]]:
        """The answer, calling our solution in place of each earlier function that is not right."""
        earlier: dict[str, FunctionExercise] = {}
        for other in self._functions().values():
            if other is exercise:
                break
            earlier[other.solution.__name__] = other
        borrowed = []

        def stand_in(name: str) -> Function | None:
            if name not in earlier:
                return None
            theirs, _ = self._with_stand_ins(earlier[name], answer.__globals__.get(name))
            if callable(theirs) and earlier[name].is_solved_by(theirs):
                return None
            borrowed.append(name)
            return earlier[name].solution

        return detached(answer, stand_in), borrowed
