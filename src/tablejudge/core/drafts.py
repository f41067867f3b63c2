"""What a player is making in a game's own editor, such as a map, which may be unfinished or faulty."""

import re
from collections.abc import Iterator
from typing import Any, TypeAlias

from msgspec import Struct, inspect, to_builtins

from tablejudge.core.errors import BadInput, either, quote

Path: TypeAlias = tuple[str | int, ...]


class Finding(Struct, frozen=True):
    message: str
    at: str = ""
    """The field or piece that it is about, as in "doors.2"."""


class Reading(Struct, frozen=True):
    """What a game makes of something in a player's library. With `problems` it cannot be played."""

    summary: str = ""
    problems: list[Finding] = []
    warnings: list[Finding] = []
    options: dict[str, str] = {}
    """The options with which a table plays it, if any must be chosen."""
    preview: Any = None
    """For the game's editor to draw."""


def dotted(path: Path) -> str:
    return ".".join(map(str, path))


def pack_text(data: dict[str, Any]) -> str:
    import tomli_w

    try:
        text = tomli_w.dumps(data)
    except (TypeError, RecursionError):
        raise BadInput("it holds a value that a pack file cannot") from None
    # tomli_w gives each number of a point or an area a line of its own.
    return re.sub(r"\[\n((?: +[-+.\de]+,\n)+) *\]", lambda row: f"[{' '.join(row[1].split())[:-1]}]", text)


def completed(value: Any, shape: inspect.Type, path: Path = ()) -> Any:
    """`value` with its defaults filled in. It must be laid out as `shape` is, but may break its bounds."""
    match shape, value:
        case inspect.Metadata(type=inner), _:
            return completed(value, inner, path)
        case inspect.UnionType(types=types), _:
            return None if value in (None, "none") else completed(value, types[0], path)
        case inspect.StructType(fields=fields), dict():
            given = {f.encode_name: to_builtins(f.default) for f in fields if not f.required} | value
            types_by_name = {field.encode_name: field.type for field in fields}
            if unknown := [key for key in given if key not in types_by_name]:
                raise BadInput(f"nothing is called {quote(dotted((*path, unknown[0])))}")
            return {
                key: completed(given.get(key), inner, (*path, key)) for key, inner in types_by_name.items()
            }
        case inspect.TupleType(item_types=types), list() | tuple() if len(value) == len(types):
            return [completed(item, types[index], (*path, index)) for index, item in enumerate(value)]
        case inspect.VarTupleType(item_type=inner), list() | tuple():
            return [completed(item, inner, (*path, index)) for index, item in enumerate(value)]
        case inspect.IntType() | inspect.FloatType(), int() | float() if abs(value) < 1e9:
            return value
        case inspect.StrType() | inspect.LiteralType(), str():
            return value
    raise BadInput(f"{quote(dotted(path))} is missing or cannot be read")


def field_faults(value: Any, shape: inspect.Type, path: Path = ()) -> Iterator[tuple[Path, str]]:
    """Every field that `shape` would refuse, each with the end of a sentence that says what it must be."""
    match shape, value:
        case inspect.Metadata(type=inner), _:
            yield from field_faults(value, inner, path)
        case inspect.UnionType(types=types), _ if value is not None:
            yield from field_faults(value, types[0], path)
        case inspect.StructType(fields=fields), dict():
            for field in fields:
                if field.required or field.encode_name in value:
                    yield from field_faults(
                        value.get(field.encode_name), field.type, (*path, field.encode_name)
                    )
        case inspect.TupleType(item_types=types), list() | tuple():
            for index, (item, inner) in enumerate(zip(value, types, strict=False)):
                yield from field_faults(item, inner, (*path, index))
        case inspect.VarTupleType(item_type=inner, min_length=least, max_length=most), list() | tuple():
            if len(value) < (least or 0):
                yield path, f"must number at least {least}"
            elif most is not None and len(value) > most:
                yield path, f"may number at most {most}"
            for index, item in enumerate(value[:most]):
                yield from field_faults(item, inner, (*path, index))
        case inspect.IntType() | inspect.FloatType() as number, _:
            yield from ((path, fault) for fault in _number_faults(value, number))
        case inspect.StrType(max_length=int(most)), str() if len(value) > most:
            yield path, f"may have at most {most} characters"
        case inspect.LiteralType(values=choices), _ if value not in choices:
            yield path, f"must be {either(map(str, choices))}"


def _number_faults(value: Any, shape: inspect.IntType | inspect.FloatType) -> Iterator[str]:
    whole, low, high, step = isinstance(shape, inspect.IntType), shape.ge, shape.le, shape.multiple_of
    assert low is not None
    assert high is not None
    if (
        not isinstance(value, int if whole else int | float)
        or not low <= value <= high
        or (step and value % step)
    ):
        kind = f"a multiple of {step}" if step else "a whole number" if whole else "a number"
        yield f"must be {kind} from {low:g} to {high:g}"
