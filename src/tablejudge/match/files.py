"""Reading and writing users' files, with errors that name the file."""

import os
import tempfile
from pathlib import Path
from typing import TypeAlias

from tablejudge.core.errors import BadInput
from tablejudge.core.text import decode

FilePath: TypeAlias = str | os.PathLike[str]

MAX_FILE = 200_000_000


def read_bytes(path: FilePath) -> bytes:
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE + 1)
    except OSError as error:
        raise BadInput(f"cannot read {path}: {error.strerror}") from None
    if len(data) > MAX_FILE:
        raise BadInput(f"{path} is larger than {MAX_FILE // 1_000_000} MB")
    return data


def read_text(path: FilePath) -> str:
    return decode(read_bytes(path), str(path))


def require_new(path: FilePath) -> None:
    if Path(path).exists():
        raise BadInput(f"{path} already exists; choose another name or delete it")


def write_atomically(path: FilePath, data: bytes) -> None:
    """Afterwards the file holds all of `data` or all that it held before. Only its owner can read it."""
    target = Path(path).resolve()
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tablejudge-") as folder:
            draft = Path(folder, target.name)
            draft.touch(0o600)
            with draft.open("wb") as file:
                file.write(data)
                file.flush()
                os.fsync(file.fileno())
            draft.replace(target)
    except OSError as error:
        raise BadInput(f"cannot write {path}: {error.strerror}") from None
