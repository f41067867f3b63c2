"""Packs: a game's numbers and content as data, each number labelled with where it is from."""

from collections.abc import Callable
from functools import partial, reduce
from typing import Any, Literal, TypeAlias

from msgspec import Struct, inspect

from tablejudge.core.lists import fold

Origin: TypeAlias = Literal["official", "community", "house"]

MOST_LISTED = 100


class Sourced(Struct, frozen=True, kw_only=True, forbid_unknown_fields=True):
    """A pack entry. `origins` names the fields that come from a source; all the others are house values."""

    origins: dict[str, Origin] = {}

    def origin(self, field: str) -> Origin:
        return self.origins.get(field, "house")


def overlay(base: dict[str, Any], over: dict[str, Any]) -> dict[str, Any]:
    """`base` with the values of `over`, table by table, in any letter case.

    A changed value loses its origin unless `over` gives one, so a guess never passes as a printed number.
    """
    merged = dict(base)
    spelling = {key.casefold(): key for key in base}
    changed = set()
    for typed, value in over.items():
        key = spelling.get(typed.casefold(), typed)
        old = base.get(key)
        merged[key] = overlay(old, value) if isinstance(old, dict) and isinstance(value, dict) else value
        if merged[key] != old:
            changed.add(key)
    origins, given = merged.get("origins"), over.get("origins", {})
    if isinstance(origins, dict) and isinstance(given, dict):
        merged["origins"] = {k: v for k, v in origins.items() if k not in changed or k in given}
    return merged


def respelled(value: Any, shape: inspect.Type) -> Any:
    """`value` with each fixed choice spelled as `shape` has it, whatever its case and spaces.

    TOML has no null, so "none" clears a value that may be absent.
    """
    respell = _respeller(shape)
    return respell(value) if respell else value


def _respeller(shape: inspect.Type, within: tuple[type, ...] = ()) -> Callable[[Any], Any] | None:
    """None if the shape leaves nothing to respell, so that most of a large pack is passed over."""
    match shape:
        case inspect.LiteralType(values=values):
            choices = {fold(c): c for c in reversed(values) if isinstance(c, str) and fold(c)}
            return lambda value: choices.get(fold(value), value) if isinstance(value, str) else value
        case inspect.Metadata(type=inner):
            return _respeller(inner, within)
        case inspect.UnionType(types=types):
            each = [*filter(None, (_respeller(inner, within) for inner in types))]
            if shape.includes_none and not any(isinstance(inner, inspect.StrType) for inner in types):
                each.insert(
                    0, lambda value: None if isinstance(value, str) and fold(value) == "none" else value
                )
            return partial(reduce, lambda value, respell: respell(value), each) if each else None
        case inspect.CollectionType(item_type=inner) if item := _respeller(inner, within):
            return lambda value: [*map(item, value)] if isinstance(value, list) else value
        case inspect.DictType(value_type=inner) if entry := _respeller(inner, within):
            return lambda value: {k: entry(v) for k, v in value.items()} if isinstance(value, dict) else value
        case inspect.StructType(cls=kind) if kind in within:
            return partial(respelled, shape=shape)
        case inspect.StructType(cls=kind, fields=fields):
            by_field = {f.encode_name.casefold(): _respeller(f.type, (*within, kind)) for f in fields}
            return lambda value: (
                {k: respell(v) if (respell := by_field.get(k.casefold())) else v for k, v in value.items()}
                if isinstance(value, dict)
                else value
            )
    return None


def differences(base: dict[str, Any], other: dict[str, Any], path: str = "") -> list[str]:
    """What `other` changes or adds, a line each, for the other players to read before they accept it.

    A whole collection is accepted as one: its new entries are counted, and those that it changes are named.
    """
    keys = [key for key, value in other.items() if value != base.get(key) and key != "origins"]
    if len(keys) > MOST_LISTED:
        new, changed = [key for key in keys if key not in base], [key for key in keys if key in base]
        counted = [_counted("new", new, 3), _counted("changed", changed, MOST_LISTED)]
        return [f"{path.strip()}: {line}" for line in counted if line]
    lines = []
    for key in keys:
        old, value = base.get(key), other[key]
        if isinstance(old, dict) and isinstance(value, dict):
            lines += differences(old, value, f"{path}{key} ")
        else:
            was = "new" if old is None else f"was {_brief(old)}"
            lines.append(f"{path}{key}: {_brief(value)} ({was})")
    return lines


def _counted(kind: str, names: list[str], most: int) -> str:
    more = ["and others"] if len(names) > most else []
    return f"{len(names):,} {kind} ({'; '.join(names[:most] + more)})" if names else ""


def strings_in(data: Any) -> set[str]:
    """Every string of some JSON data, keys too."""
    found, left = set(), [data]
    while left:
        if isinstance(part := left.pop(), str):
            found.add(part)
        elif isinstance(part, dict):
            left += [*part, *part.values()]
        elif isinstance(part, list | tuple):
            left += part
    return found


def _brief(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_brief(item)}" for key, item in value.items() if key != "origins")
    if value is None:
        return "none"
    return "[" + "; ".join(map(_brief, value)) + "]" if isinstance(value, list) else str(value)
