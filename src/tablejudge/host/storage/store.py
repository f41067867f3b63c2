"""The SQLite file. One thread writes, and commits together whatever arrived while it was busy."""

import asyncio
import logging
import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeAlias

import msgspec
from alembic import command
from alembic.config import Config
from alembic.migration import MigrationContext
from alembic.script import ScriptDirectory
from alembic.util import CommandError
from filelock import FileLock, Timeout
from sqlalchemy import URL, Connection, Executable, Row, create_engine, event, select
from sqlalchemy.exc import DBAPIError, SQLAlchemyError

from tablejudge.core.errors import BadInput
from tablejudge.host.errors import NotStored
from tablejudge.host.storage import schema
from tablejudge.host.storage.backup import DATABASE, copy_database

Write: TypeAlias = tuple[Executable, dict[str, Any]]
Rows: TypeAlias = Sequence[Row[*tuple[Any, ...]]]

logger = logging.getLogger(__name__)


class Store:
    def __init__(self, folder: Path, keep_old: bool = True) -> None:
        """`keep_old` is whether a database is backed up before it is upgraded."""
        self.path = folder / DATABASE
        self._guard = FileLock(folder / "server.lock", blocking=False, thread_local=False)
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._guard.acquire()
            self.path.touch(0o600)
            for file in folder.glob(f"{DATABASE}*"):
                with suppress(PermissionError):  # not every disk has owners
                    file.chmod(0o600)
        except Timeout:
            raise BadInput(f"another Tablejudge is already serving the data folder {folder}") from None
        except OSError as error:
            raise BadInput(f"cannot use the data folder {folder}: {error.strerror}") from None
        self._engine = create_engine(
            URL.create("sqlite", database=str(self.path)),
            json_serializer=lambda value: msgspec.json.encode(value).decode(),
            json_deserializer=_json_or_text,
            hide_parameters=True,
        )
        event.listen(self._engine, "connect", _configure)
        self._writer, self._readers = ThreadPoolExecutor(1, "store"), ThreadPoolExecutor(2, "reads")
        self._pending: list[tuple[Sequence[Write], asyncio.Future[None]]] = []
        self._log_has_deleted = False
        self._flushing: asyncio.Task[None] | None = None
        try:
            self._migrate(keep_old)
        except BadInput:
            self.close()
            raise

    def _migrate(self, keep_old: bool) -> None:
        config = Config()
        config.set_main_option("script_location", "tablejudge.host.storage:migrations")
        try:
            with self._engine.connect() as connection:
                scripts = ScriptDirectory.from_config(config)
                found = MigrationContext.configure(connection).get_current_revision()
                if keep_old and found and not scripts.get_revision(found).is_head:
                    kept = self.path.with_name(f"tablejudge-version-{found}.sqlite")
                    copy_database(self.path, kept)
                    logger.warning("Upgrading the database. A copy of it as it was is kept as %s", kept)
                config.attributes["connection"] = _begin(connection)
                command.upgrade(config, "head")
                connection.commit()
        except CommandError:
            raise BadInput(f"{self.path} was written by a newer Tablejudge; upgrade to open it") from None
        except DBAPIError as error:
            raise BadInput(f"cannot open {self.path}: {error.orig}") from None

    async def read(self, query: Executable) -> Rows:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self.read_blocking, query)

    def read_blocking(self, query: Executable) -> Rows:
        """For code that is not on the event loop."""
        with self._engine.connect() as connection:
            return connection.execute(query).all()

    def mark(self, name: str) -> str:
        """A value that `marking` stored, or "". It blocks too."""
        rows = self.read_blocking(select(schema.marks.c.value).where(schema.marks.c.name == name))
        return rows[0].value if rows else ""

    def marking(self, name: str, value: str) -> Write:
        return schema.marks.insert().prefix_with("OR REPLACE"), {"name": name, "value": value}

    async def write(self, writes: Sequence[Write]) -> None:
        """Return once all of `writes` are on disk, or raise `NotStored` with none of them made."""
        done = asyncio.get_running_loop().create_future()
        self._pending.append((writes, done))
        if self._flushing is None or self._flushing.done():
            self._flushing = asyncio.create_task(self._flush())
        await done

    async def _flush(self) -> None:
        while batch := self._pending:
            self._pending = []
            jobs = [writes for writes, _ in batch]
            faults = await asyncio.get_running_loop().run_in_executor(self._writer, self._commit, jobs)
            for (_, done), fault in zip(batch, faults, strict=True):
                if not done.cancelled():
                    done.set_exception(fault) if fault else done.set_result(None)

    def _commit(self, jobs: list[Sequence[Write]]) -> list[NotStored | None]:
        # Equal statements at the same position in their jobs run as one batch, so each job keeps its order.
        grouped: dict[tuple[int, Executable, tuple[str, ...]], list[dict[str, Any]]] = {}
        for writes in jobs:
            for place, (statement, values) in enumerate(writes):
                grouped.setdefault((place, statement, tuple(values)), []).append(values)
        try:
            with self._engine.connect() as connection:
                _begin(connection)
                for (_, statement, _), rows in sorted(grouped.items(), key=lambda item: item[0][0]):
                    connection.execute(statement, rows)
                connection.commit()
        except (SQLAlchemyError, ValueError) as error:
            cause = getattr(error, "orig", error)
            busy = getattr(cause, "sqlite_errorcode", 0) & 0xFF == sqlite3.SQLITE_BUSY  # the primary code
            if len(jobs) > 1 and not busy:  # retry each alone, so that a bad one does not fail the others
                return [fault for writes in jobs for fault in self._commit([writes])]
            logger.error("Could not write to %s: %s", self.path, cause)
            message = f"the host could not store that ({cause}), so nothing has changed"
            return [NotStored(message) for _ in jobs]
        if self._log_has_deleted:
            self._clear_log()
        return [None] * len(jobs)

    async def erase_deleted(self) -> None:
        """Deleted rows are overwritten in the database, and this clears them from its log too."""
        await asyncio.get_running_loop().run_in_executor(self._writer, self._clear_log)

    def _clear_log(self) -> None:
        """It waits for no reader, such as a backup. If one is in the way, the next commit tries again."""
        with suppress(sqlite3.Error), closing(sqlite3.connect(self.path, timeout=0)) as connection:
            self._log_has_deleted = True
            self._log_has_deleted = bool(connection.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0])

    def close(self) -> None:
        self._readers.shutdown()
        self._writer.shutdown()
        self._engine.dispose()
        self._guard.release()


# A damaged value is given as it is, so that it fails its own row's check of types and not the whole query.


def _text_or_bytes(stored: bytes) -> str | bytes:
    try:
        return stored.decode()
    except UnicodeDecodeError:
        return stored


def _json_or_text(stored: str) -> Any:
    try:
        return msgspec.json.decode(stored)
    except (msgspec.DecodeError, RecursionError):
        return stored


def _configure(connection: sqlite3.Connection, _: object) -> None:
    connection.text_factory = _text_or_bytes
    connection.isolation_level = None  # left to itself, sqlite3 keeps schema changes out of transactions
    connection.execute("PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = FULL")
    connection.execute("PRAGMA secure_delete = ON")


def _begin(connection: Connection) -> Connection:
    connection.exec_driver_sql("BEGIN IMMEDIATE")
    return connection
