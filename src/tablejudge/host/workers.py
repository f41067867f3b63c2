"""Worker processes, in which bots think and shots are simulated while the server goes on answering."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from random import SystemRandom
from subprocess import DEVNULL
from typing import Any, TypeVar

T = TypeVar("T")


class Workers:
    """A pool whose processes start when they are first needed. `patient` ones give way to all other work."""

    def __init__(self, patient: bool = False) -> None:
        self._patient = patient
        self._running: ProcessPoolExecutor | None = None

    def _pool(self) -> ProcessPoolExecutor:
        count, context = max(2, min(8, os.cpu_count() or 1)), multiprocessing.get_context("spawn")
        self._running = self._running or ProcessPoolExecutor(count, context, _serve_parent, (self._patient,))
        return self._running

    def begin(self, work: Callable[..., None], *arguments: Any) -> None:
        """Work that nobody waits for."""
        with suppress(BrokenProcessPool):
            self._pool().submit(work, *arguments)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        pool, loop = self._pool(), asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(pool, work, *arguments)
        except BrokenProcessPool:
            if pool is self._running:
                self._running = None
            return await loop.run_in_executor(self._pool(), work, *arguments)

    def close(self) -> None:
        if self._running:
            self._running.shutdown(cancel_futures=True)


def fill_caches() -> None:
    """Have every game compile what it keeps on disk, in a process that then gives its memory back."""
    script = "from tablejudge.match.catalogue import warm_up_games; warm_up_games()"
    run = partial(subprocess.run, [sys.executable, "-P", "-c", script], stdout=DEVNULL, stderr=DEVNULL)
    threading.Thread(target=run, daemon=True).start()


def _serve_parent(patient: bool) -> None:
    """Leave Ctrl-C to the server, and go when it does, even if it is killed."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    if patient and sys.platform != "win32":
        os.nice(10)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def settle(live: Callable[[SystemRandom], T]) -> T:
    """A slow question's live outcome."""
    return live(SystemRandom())
