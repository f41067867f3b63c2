"""Looking through a copy of the database for damaged tables."""

import shutil
import tempfile
from collections.abc import Mapping
from contextlib import closing
from pathlib import Path

from sqlalchemy import select

from tablejudge.core.upgrades import read_stored
from tablejudge.host.correspondence.state import SlowState
from tablejudge.host.errors import Damaged
from tablejudge.host.storage import schema
from tablejudge.host.storage.backup import DATABASE
from tablejudge.host.storage.rows import as_damage, read_table
from tablejudge.host.storage.store import Store
from tablejudge.match.storage.record import reporting_damage


def damaged_tables(database: Path, state_types: Mapping[str, type[SlowState]]) -> dict[str, str]:
    """What is wrong with each table that would not open or replay. `state_types` are by kind."""
    found = {}
    with tempfile.TemporaryDirectory(dir=database.parent, prefix=".tablejudge-") as scratch:
        shutil.copy(database, Path(scratch, DATABASE))  # since opening may upgrade it
        with closing(Store(Path(scratch), keep_old=False)) as store:
            for (id,) in store.read_blocking(select(schema.tables.c.id)):
                try:
                    _check(store, id, state_types)
                except Damaged as damage:
                    found[id] = damage.cause
    return found


@as_damage()
def _check(store: Store, id: str, state_types: Mapping[str, type[SlowState]]) -> None:
    stored, state = read_table(store, id), None
    if stored.row.slow_kind:
        read_stored(stored.row.slow_state, state_types[stored.row.slow_kind], "its clock and members")
    with reporting_damage("its match"):
        for step in stored.match.history.entries:
            state = step.patched(state)
