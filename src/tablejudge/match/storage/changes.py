"""The difference between two pieces of JSON data, so that a history entry stores only what it changed.

A change is `[path, value]`, which sets or appends, or `[path]`, which deletes a key or cuts a list there.
"""

from itertools import compress, count
from operator import ne
from typing import Any, TypeAlias

import msgspec

Change: TypeAlias = list[Any]


def plain(value: object) -> Any:
    """`value` as JSON would give it back."""
    return msgspec.json.decode(msgspec.json.encode(value))


def diff(old: Any, new: Any, path: tuple[str | int, ...] = ()) -> list[Change]:
    changes: list[Change] = []
    if type(old) is type(new) is dict:
        # A state's keys can carry an order, and a patch only adds keys at the end.
        if list(old) != list(new):
            kept = [key for key in old if key in new]
            if kept != list(new)[: len(kept)]:
                return [[list(path), new]]
            changes += ([[*path, key]] for key in old if key not in new)
        for key, value in new.items():
            if key not in old:
                changes.append([[*path, key], value])
            elif old[key] != value:
                changes += diff(old[key], value, (*path, key))
        return changes
    if type(old) is type(new) is list:
        for index in compress(count(), map(ne, old, new)):
            changes += diff(old[index], new[index], (*path, index))
        changes += ([[*path, index], new[index]] for index in range(len(old), len(new)))
        if len(new) < len(old):
            changes.append([[*path, len(new)]])
        if len(changes) * 3 <= len(new) or (new and isinstance(new[0], dict | list)):
            return changes
    return [[list(path), new]] if old != new else []


def patch(data: Any, changes: list[Change]) -> Any:
    """`data` with the changes made. `data` itself is left as it was."""
    for path, *value in changes:
        data = _changed(data, path, value)
    return data


def _changed(data: Any, path: list[Any], value: list[Any]) -> Any:
    if not path:
        return value[0]
    key, *rest = path
    data = data.copy()
    if rest:
        data[key] = _changed(data[key], rest, value)
    elif isinstance(data, list):
        data[key : key + 1 if value else None] = value
    elif value:
        data[key] = value[0]
    else:
        del data[key]
    return data
