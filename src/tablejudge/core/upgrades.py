"""Bringing a game's data from the version that saved it up to today's."""

from collections.abc import Callable
from typing import Any, TypeAlias, TypeVar

import msgspec
from msgspec import Struct

from tablejudge.core.errors import BadInput, quote

T = TypeVar("T")
Data: TypeAlias = dict[str, Any]


def _same(data: Any, *_: object) -> Any:
    return data


class Upgrade(Struct, frozen=True, kw_only=True):
    """From one version of a game to the next, as functions of JSON data. Each may change what it is given.

    People's own packs, positions and orders give no version, and leave out whatever they like. So all but
    `state` must pass over what they do not find, and a field that changes its meaning changes its name.
    """

    options: Callable[[Data], Data] = _same
    pack: Callable[[Data], Data] = _same
    state: Callable[[Data, Data], Data] = _same
    """Also given the match's pack, as this upgrade has left it, which it must not change."""
    view: Callable[[Data], Data] = _same
    """For replays and positions."""
    position: Callable[[Data], Data] | None = None
    """For positions, if they need more than is kept of a replay's `view`."""
    cue: Callable[[Any], Any] = _same
    order: Callable[[str], str] = _same
    """For a what-if's steps, an order that waits for a person's word, and "standing NAME"."""
    earlier_pack: Callable[[], Data] = dict
    """Bundled content as it was before this version corrected it, for a what-if that needs it."""


class Fallback(Struct, frozen=True):
    """A value that an upgrade adds to a pack. It gives way to one in the pack underneath."""

    value: Any


def without_fallbacks(pack: Any, beneath: Any) -> Any:
    if isinstance(pack, Fallback):
        return without_fallbacks(pack.value, None)
    if isinstance(pack, list):
        return [without_fallbacks(item, None) for item in pack]
    if not isinstance(pack, dict):
        return pack
    known = {key.casefold(): value for key, value in beneath.items()} if isinstance(beneath, dict) else {}
    return {
        key: without_fallbacks(value, known.get(key.casefold()))
        for key, value in pack.items()
        if not (isinstance(value, Fallback) and key.casefold() in known)
    }


def rename(data: Data, old: str, new: str) -> Data:
    for key in [key for key in data if key.casefold() == old.casefold()]:
        data[new] = data.pop(key)
    return data


def read_stored(stored: bytes, shape: type[T], where: str) -> T:
    """Stored JSON as its type. An unknown field is an error, whether or not the type forbids it."""
    value = msgspec.json.decode(stored, type=shape)
    if msgspec.json.encode(value) != stored:
        require_known_fields(msgspec.json.decode(stored), value, where)
    return value


def require_known_fields(data: Any, value: Any, where: str, path: str = "") -> None:
    """Raise `BadInput` if `data` has a field that was passed over when it was read as `value`."""
    if isinstance(value, Struct) and isinstance(data, dict):
        names = dict(zip(value.__struct_encode_fields__, value.__struct_fields__, strict=True))
        for key, item in data.items():
            if key not in names and key != value.__struct_config__.tag_field:
                raise BadInput(f"{where}: unknown field {quote(key)}", path[1:])
            if key in names and isinstance(item, dict | list):
                require_known_fields(item, getattr(value, names[key]), where, f"{path}.{key}")
    elif isinstance(value, dict) and isinstance(data, dict):
        for (key, item), part in zip(data.items(), value.values(), strict=False):
            require_known_fields(item, part, where, f"{path}.{key}")
    elif isinstance(value, list | tuple) and isinstance(data, list):
        for index, (item, part) in enumerate(zip(data, value, strict=False)):
            if isinstance(item, dict | list):
                require_known_fields(item, part, where, f"{path}[{index}]")
