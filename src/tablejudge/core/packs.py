"""Packs: a game's numbers and content as data, each number labelled with where it is from."""

from functools import reduce
from typing import Any, Literal, TypeAlias

from msgspec import Struct, inspect

from tablejudge.core.lists import fold

Origin: TypeAlias = Literal["official", "community", "house"]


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
    match shape, value:
        case inspect.LiteralType(values=choices), str():
            return next((c for c in choices if isinstance(c, str) and fold(c) == fold(value) != ""), value)
        case inspect.Metadata(type=inner), _:
            return respelled(value, inner)
        case inspect.UnionType(types=types), str() if fold(value) == "none" and shape.includes_none:
            return value if any(isinstance(inner, inspect.StrType) for inner in types) else None
        case inspect.UnionType(types=types), _:
            return reduce(respelled, types, value)
        case inspect.CollectionType(item_type=inner), list():
            return [respelled(item, inner) for item in value]
        case inspect.DictType(value_type=inner), dict():
            return {key: respelled(item, inner) for key, item in value.items()}
        case inspect.StructType(fields=fields), dict():
            shapes = {field.encode_name.casefold(): field.type for field in fields}
            return {
                key: respelled(item, shapes.get(key.casefold(), inspect.AnyType()))
                for key, item in value.items()
            }
    return value


def differences(base: dict[str, Any], other: dict[str, Any], path: str = "") -> list[str]:
    """What `other` changes or adds, a line each, for the other players to read before they accept it."""
    lines = []
    for key, value in other.items():
        old = base.get(key)
        if value == old or key == "origins":
            continue
        if isinstance(old, dict) and isinstance(value, dict):
            lines += differences(old, value, f"{path}{key} ")
        else:
            was = "new" if old is None else f"was {_brief(old)}"
            lines.append(f"{path}{key}: {_brief(value)} ({was})")
    return lines


def _brief(value: object) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{key} {_brief(item)}" for key, item in value.items() if key != "origins")
    if value is None:
        return "none"
    return "[" + "; ".join(map(_brief, value)) + "]" if isinstance(value, list) else str(value)
