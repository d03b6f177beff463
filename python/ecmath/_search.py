"""Searches: their options, and the iterator that each returns."""

from __future__ import annotations

import operator
from collections.abc import Callable, Generator, Iterator, Mapping
from contextlib import closing
from functools import wraps
from typing import Any, ParamSpec, SupportsIndex, TypeVar

from ._errors import InvalidInput, NoSuchCurve
from ._running import RunOptions, events, joined, take_callback
from ._text import optional_text

Found = TypeVar("Found", covariant=True)
Arguments = ParamSpec("Arguments")


class SearchOptions(RunOptions, total=False):
    """Keyword arguments that every search for curves takes, beside RunOptions.

    Attributes:
        seed: Any text. The same seed gives the same curves as the tool, in every release. By
            default one is drawn, and Search.seed has it.
        on_seed: It is called with the seed, given or drawn, before the work starts.
        count: The most results to give; by default there is no limit.
        start: The first candidate to try. To resume a search, give the last curve's index + 1.
        end: The candidate before which the search ends.
        shard: Only the candidates whose index is this modulo `shards` are tried.
        shards: The number of parts into which the search is cut.
        cofactor: The number of points over the prime order; by default, the least that is possible.
        twist_secure: Whether the quadratic twist must meet the criteria too.
        min_order_bits: The least number of bits in the prime order.
        min_embedding_degree: The least embedding degree.
        accept: A criterion of your own. It is asked of the results that meet the others, in order,
            on the caller's thread.
    """

    seed: str | SupportsIndex | None
    on_seed: Callable[[str], object] | None
    count: SupportsIndex | None
    start: SupportsIndex | None
    end: SupportsIndex | None
    shard: SupportsIndex | None
    shards: SupportsIndex | None
    cofactor: SupportsIndex | None
    twist_secure: bool
    min_order_bits: SupportsIndex | None
    min_embedding_degree: SupportsIndex | None
    accept: Callable[[Any], object] | None


class Search(Iterator[Found]):
    """The results of a search, in the order of their candidates.

    It starts at the first next(), and its threads then work ahead of the loop. They stop when it
    ends or raises, is closed or dropped, or leaves a `with` block.
    """

    def __init__(
        self,
        name: str,
        arguments: dict[str, Any],
        options: Mapping[str, object],
        pairs: bool = False,
    ) -> None:
        # The generator must not refer to self, or dropping the search would not free it at once.
        self._seeds: list[str] = []
        self._results = results(name, joined(arguments, options), self._seeds, pairs)

    @property
    def seed(self) -> str | None:
        """The seed, given or drawn. None before the search starts, and if it uses none."""
        return self._seeds[0] if self._seeds else None

    def __next__(self) -> Found:
        result: Found = next(self._results)
        return result

    def close(self) -> None:
        """Stops the search, and waits for its threads."""
        self._results.close()

    def __enter__(self) -> Search[Found]:
        return self

    def __exit__(self, *exception: object) -> None:
        self.close()

    def __repr__(self) -> str:
        return f"<ecmath.Search seed={self.seed!r}>"


def results(
    name: str, arguments: dict[str, Any], seeds: list[str], pairs: bool
) -> Generator[Any, None, None]:
    accept, on_seed = take_callback(arguments, "accept"), take_callback(arguments, "on_seed")
    if "seed" in arguments:
        arguments["seed"] = optional_text(arguments["seed"], "seed")
    wanted = None if arguments.get("count") is None else operator.index(arguments["count"])
    if accept is not None and wanted is not None and wanted > 0:
        arguments["count"] = None
    delivered, first = 0, None
    try:
        with closing(events(name, arguments)) as news:
            for kind, value in news:
                if kind == "seed":
                    seeds.append(value)
                    if on_seed is not None:
                        on_seed(value)
                elif kind == "found" and pairs and first is None:
                    first = value
                elif kind == "found":
                    result, first = (first, value) if pairs else value, None
                    if accept is None or accept(result):
                        delivered += 1
                        if delivered == wanted:
                            news.close()
                        yield result
    except NoSuchCurve:
        # Running out of candidates is the natural end of a search that was given no count.
        if wanted is not None or delivered == 0:
            raise


def first_of(search: Callable[Arguments, Search[Found]], name: str) -> Callable[Arguments, Found]:
    """The function that takes the arguments of `search`, and returns its first result."""

    @wraps(search, assigned=("__module__",))
    def first(*arguments: Arguments.args, **options: Arguments.kwargs) -> Found:
        if options.setdefault("count", 1) != 1:
            raise InvalidInput(f"{name} gives one result: for a count, call {search.__name__}")
        with search(*arguments, **options) as found:
            for result in found:
                return result
        raise NoSuchCurve("no candidate in the range gave a curve")

    first.__name__ = first.__qualname__ = name
    first.__doc__ = (
        f"The first result of {search.__name__}, or NoSuchCurve.\n\n    {search.__doc__}"
    )
    return first
