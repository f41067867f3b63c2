"""A consistent copy of the database, taken while it is being served."""

import os
import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from tablejudge.core.errors import BadInput

DATABASE = "tablejudge.sqlite"


def back_up(folder: Path, target: Path) -> Path:
    """Afterwards the target is a whole, checked copy that only its owner can read, or is as it was."""
    source = (folder / DATABASE).resolve()
    target = (target / DATABASE if target.is_dir() else target).resolve()
    if not source.is_file():
        raise BadInput(f"there is no database in {folder}; name the data folder with --data")
    if target == source or (target.name == DATABASE and (target.parent / "server.lock").exists()):
        raise BadInput(f"{target} is a host's own database; back up to somewhere else")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent, prefix=".tablejudge-") as scratch:
            draft = Path(scratch, DATABASE)
            draft.touch(0o600)
            with (
                closing(sqlite3.connect(source, timeout=60)) as live,
                closing(sqlite3.connect(draft)) as copy,
            ):
                live.backup(copy)
                copy.execute("PRAGMA journal_mode = DELETE")
                if copy.execute("PRAGMA quick_check").fetchone() != ("ok",):
                    raise BadInput(f"{source} is damaged, so no backup has been written")
            with draft.open("rb+") as file:
                os.fsync(file.fileno())
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise BadInput(f"cannot back up to {target}: {getattr(error, 'strerror', error)}") from None
    return target
