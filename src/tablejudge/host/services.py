"""What all of a host's tables share."""

import asyncio
from collections.abc import Coroutine
from typing import Any, TypeVar
from weakref import WeakValueDictionary

from msgspec import Raw

from tablejudge.host.players.presence import Presence
from tablejudge.host.settings import Settings
from tablejudge.host.storage.store import Store
from tablejudge.host.workers import Threads, Workers

T = TypeVar("T")

MOST_WAITING = 50


class Services:
    def __init__(self, store: Store, settings: Settings, url: str, pace: float) -> None:
        """`pace` is the pause, in seconds, between a bot's visible steps."""
        self.store, self.settings, self.url, self.pace = store, settings, url, pace
        self.threads = Threads()
        self.physics_workers, self.bot_workers = Workers(), Workers(low_priority=True)
        self.analysis_workers = Workers(low_priority=True, most_waiting=MOST_WAITING)
        """For hints, replays, what-ifs, and checks of lists and packs."""
        self.pools = self.physics_workers, self.bot_workers, self.analysis_workers
        self.presence = Presence()
        self.rating_lock = asyncio.Lock()
        self.tasks: set[asyncio.Task[Any]] = set()
        self.bot_tasks: WeakValueDictionary[str, asyncio.Task[None]] = WeakValueDictionary()
        self.bots_paused = asyncio.Event()
        """Set when the bots of a table with nobody at it stop, and may have more to play."""
        self.new_letters: list[asyncio.Event] = []
        """One for each outbox, set when there may be something to send."""
        self.shared_packs: list[Raw] = []
        """The operator's own, which are in memory once for all tables."""
        self.stuck: dict[str, str] = {}
        """Why a table's bot cannot move, by the table's id."""

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self.tasks.add(task)
        task.add_done_callback(self.tasks.discard)
        return task
