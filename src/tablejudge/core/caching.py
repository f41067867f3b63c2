"""Remembering what has been worked out."""

from collections.abc import Callable
from functools import lru_cache, partial, wraps
from typing import Any, TypeVar, cast

Function = TypeVar("Function", bound=Callable[..., Any])
Value = TypeVar("Value")


class LazyTable(dict[int, Value]):
    """A table whose entries are worked out when first read. It is quicker to read than a cached function."""

    def __init__(self, work_out: Callable[[int], Value]) -> None:
        self.work_out = work_out

    def __missing__(self, key: int) -> Value:
        self[key] = value = self.work_out(key)
        return value


def cached_on_rules(size: int = 1) -> Callable[[Function], Function]:
    """Like `lru_cache`, but kept on the first argument, so that it does not keep a large pack in memory."""

    def decorate(function: Function) -> Function:
        name = f"{function.__module__}.{function.__qualname__}"

        @wraps(function)
        def cached(rules: Any, *arguments: Any) -> Any:
            if (cache := getattr(rules, name, None)) is None:
                setattr(rules, name, cache := lru_cache(size)(partial(function, rules)))
            return cache(*arguments)

        return cast(Function, cached)

    return decorate
