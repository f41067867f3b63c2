"""Users' text: bytes into strings, TOML into data, and data into checked types."""

import re
from itertools import chain
from typing import Any, TypeVar

import msgspec

from tablejudge.core.errors import BadInput

T = TypeVar("T")

MAX_TEXT = 8_000_000
MAX_DEPTH = 32


def decode(data: bytes, where: str) -> str:
    """A text file as any editor or spreadsheet saved it."""
    from charset_normalizer import from_bytes

    if len(data) > MAX_TEXT:
        raise BadInput(f"{where} is larger than {MAX_TEXT // 1_000_000} MB")
    # Left free to guess among all encodings, the library misreads most short Windows files.
    readings = from_bytes(data, cp_isolation=["utf_8", "utf_16", "cp1252"], threshold=1)
    if not readings:
        raise BadInput(f"{where} is not a text file")
    # It may rank cp1252 first for a UTF-8 check mark, but a file that is valid UTF-8 is UTF-8.
    return str(min(readings, key=lambda reading: reading.encoding != "utf_8"))


def toml_source(text: str) -> str:
    """Text copied from a web page has no-break spaces, and old editors end lines with CR alone."""
    return re.sub(r"\r\n?", "\n", text.removeprefix("\ufeff").replace("\xa0", " "))


def toml(text: str, where: str) -> dict[str, Any]:
    import tomli

    try:
        data = tomli.loads(toml_source(text))
    except RecursionError:
        raise BadInput(f"{where} is nested too deeply") from None
    except ValueError as error:
        raise BadInput(f"{where} is not valid TOML: {error}") from None
    level: list[Any] = [data]
    for _ in range(MAX_DEPTH):
        inside = chain.from_iterable(part.values() if isinstance(part, dict) else part for part in level)
        if not (level := [part for part in inside if isinstance(part, dict | list)]):
            return data
    raise BadInput(f"{where} is nested too deeply")


def from_json(text: str, where: str) -> Any:
    try:
        return msgspec.json.decode(text)
    except (msgspec.DecodeError, RecursionError) as error:
        raise BadInput(f"{where} cannot be read: {schema_fault(error)}") from None


def convert(data: object, shape: type[T], where: str, *, strict: bool = True) -> T:
    """Check plain data against a type, and name the field at fault."""
    try:
        return msgspec.convert(data, shape, strict=strict)
    except RecursionError:
        raise BadInput(f"{where} is nested too deeply") from None
    except msgspec.ValidationError as error:
        cause, path = _cause_and_path(error)
        raise BadInput(f"{where}: {cause}", path) from None


def schema_fault(error: Exception) -> str:
    """A schema error without its jargon."""
    return str(BadInput(*_cause_and_path(error)))


def _cause_and_path(error: Exception) -> tuple[str, str]:
    """msgspec gives both only as text, so this is the one place that reads it."""
    text, _, path = str(error)[:300].replace("`", "").partition(" - at $")
    text = text.replace("Object contains unknown", "unknown").replace("Object missing required", "missing")
    text = text.replace("Invalid enum value", "there is no choice")
    return text if text.startswith("JSON") else text[:1].lower() + text[1:], path.removeprefix(".")
