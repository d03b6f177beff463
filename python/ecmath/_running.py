"""Options and progress: how a call of the library runs, warns and is cancelled."""

import os
import sys
import warnings
from collections.abc import Callable, Generator, Mapping
from contextlib import closing
from typing import Any, NamedTuple, SupportsIndex, TypedDict

from . import _core
from ._errors import EcmathWarning


class Progress(NamedTuple):
    """How far a long call has come.

    Attributes:
        stage: What is being counted, such as "candidates".
        done: How many are done.
        total: How many there are in all, or 0 if the end is not known.
    """

    stage: str
    done: int
    total: int


class RunOptions(TypedDict, total=False):
    """Keyword arguments that every long call takes. None of them changes a result.

    Attributes:
        threads: How many to use; by default, one for each core.
        backend: "auto", or one of backend_names().
        on_progress: It is called with a Progress up to 20 times a second, on the caller's thread.
            An exception in it stops the call.
        memory_limit: The most bytes to use, by default 8 GiB. Work that may need more is refused at
            once.
        cache: The directory for modular polynomials, True for the tool's, or False for none.
    """

    threads: SupportsIndex | None
    backend: str | None
    on_progress: Callable[[Progress], object] | None
    memory_limit: SupportsIndex | None
    cache: str | os.PathLike[str] | bool | None


def warn(message: str) -> None:
    """Blames the first caller outside the package."""
    frame, level = sys._getframe(), 1
    while frame.f_back and frame.f_globals.get("__package__") == __package__:
        frame, level = frame.f_back, level + 1
    warnings.warn(message, EcmathWarning, stacklevel=level)


def take_callback(arguments: dict[str, Any], name: str) -> Callable[[Any], Any] | None:
    callback: Callable[[Any], Any] | None = arguments.pop(name, None)
    if callback is not None and not callable(callback):
        raise TypeError(f"{name} must be callable, not {type(callback).__name__}")
    return callback


def events(name: str, arguments: dict[str, Any]) -> Generator[tuple[str, Any], None, None]:
    """Runs a call on a thread of its own. Any exception here, Ctrl-C included, stops it."""
    on_progress = take_callback(arguments, "on_progress")
    with closing(_core.Job(name, arguments)) as job:
        kind = ""
        while kind != "done":
            kind, value = job.next_event()
            if kind == "progress":
                if on_progress is not None:
                    on_progress(Progress(*value))
            elif kind == "warning":
                warn(value)
            elif kind != "idle":
                yield kind, value


def call(name: str, /, **arguments: Any) -> Any:
    """For work that always takes a few milliseconds at most."""
    return warned(*_core.call(name, arguments))


def run(
    name: str,
    arguments: dict[str, Any],
    options: Mapping[str, object] | None = None,
    *,
    quick: bool = False,
) -> Any:
    """Quick work runs on this thread, since starting another could take longer than it does."""
    if options:
        arguments = joined(arguments, options)
    if not quick or "on_progress" in arguments:
        [(_, result)] = events(name, arguments)
        return result
    return warned(*_core.call(name, arguments))


def warned(result: Any, messages: list[str]) -> Any:
    for message in messages:
        warn(message)
    return result


def joined(arguments: dict[str, Any], options: Mapping[str, object]) -> dict[str, Any]:
    """Raises TypeError if an option has the name of an argument."""
    return dict(**arguments, **options)


def backend_names() -> tuple[str, ...]:
    """The back ends that this CPU can run, the slowest first."""
    names: tuple[str, ...] = call("backend_names")
    return names
