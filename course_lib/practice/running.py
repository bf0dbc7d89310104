"""Call a student's function so that nothing it does can stop the notebook."""

import copy
import ctypes
import dis
import io
import sys
import threading
import time
import traceback
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from itertools import islice
from types import CodeType
from typing import Any

import psutil

from course_lib.practice.values import simplify

Function = Callable[..., Any]

SECONDS = 2.0  # for one small test input; a right answer needs a few milliseconds
MEGABYTES = 500  # beyond what the kernel has already


class TooLong(BaseException):
    """A call ran out of time. It is no Exception, so that `except Exception` cannot hide it."""


class Printed(io.StringIO):
    """The start of what a function prints. An endless loop cannot fill it."""

    def write(self, text: str) -> int:
        super().write(text[: max(0, 1000 - self.tell())])
        return len(text)


def run(
    function: Function,
    arguments: tuple[Any, ...],
    seconds: float | None = None,
    printed: Printed | None = None,
) -> Any:
    """The result of a call on a private copy of the arguments, or the exception that it raised."""
    return attempt(lambda: function(*copy.deepcopy(arguments)), seconds, printed)


def attempt(
    call: Callable[[], Any], seconds: float | None = None, printed: Printed | None = None
) -> Any:
    """The result of `call()`, or the exception that it raised, or `TooLong`."""

    def finish() -> Any:
        result = call()
        # The bound stops a generator that never ends.
        return list(islice(result, 100_000)) if isinstance(result, Iterator) else result

    try:
        with warnings.catch_warnings(action="ignore"), redirect_stdout(printed or Printed()):
            return _within(seconds or SECONDS, finish)
    except (Exception, SystemExit) as error:
        return error
    except TooLong as error:
        # On a slow machine, endless recursion runs out of time before it runs out of depth.
        if len(list(traceback.walk_tb(error.__traceback__))) > 150:
            deep = RecursionError("maximum recursion depth exceeded")
            return deep.with_traceback(error.__traceback__)
        return error


def holds(test: Function, result: Any, case: tuple[Any, ...]) -> bool:
    """Whether `test` plainly says yes. A result of the wrong type or shape makes it say no."""
    return simplify(attempt(lambda: test(result, *copy.deepcopy(case)))) is True


@contextmanager
def little_memory() -> Iterator[None]:
    """Make code that would fill the memory raise MemoryError, before a server kills the kernel."""
    if not psutil.LINUX:  # Binder, Colab and hubs are Linux, and only Linux has this limit
        yield
        return
    process = psutil.Process()
    usual, most = process.rlimit(psutil.RLIMIT_DATA)
    limit = process.memory_info().data + MEGABYTES * 2**20
    process.rlimit(psutil.RLIMIT_DATA, (limit if usual < 0 else min(limit, usual), most))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_DATA, (usual, most))


def _within(seconds: float, call: Callable[[], Any]) -> Any:
    """Call, while another thread watches the time.

    Windows has no alarm signal, and a kernel and its debugger use interrupts and tracing
    themselves. Processor time is what counts, so that a busy server does not fail a right answer.
    """
    caller, running = ctypes.c_ulong(threading.get_ident()), threading.Lock()
    work_ends, patience_ends = time.process_time() + seconds, time.monotonic() + 10 * seconds + 5

    def watch() -> None:
        while not running.acquire(timeout=0.05):
            if time.process_time() > work_ends or time.monotonic() > patience_ends:
                ctypes.pythonapi.PyThreadState_SetAsyncExc(caller, ctypes.py_object(TooLong))

    def report(lost: Any) -> None:
        """Python drops an exception that arrives during a clean-up. The watcher sends another."""
        if lost.exc_type is not TooLong:
            usual_report(lost)

    usual_report, sys.unraisablehook = sys.unraisablehook, report
    watcher = threading.Thread(target=watch, daemon=True)
    running.acquire()
    try:
        watcher.start()
        return call()
    finally:
        sys.unraisablehook = usual_report
        running.release()
        watcher.join()  # a late TooLong arrives here, and not in the caller's code


def global_names(code: CodeType) -> Iterator[str]:
    """The names that Python looks up in the notebook, for this code and the functions in it."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname == "LOAD_GLOBAL")
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from global_names(constant)
