"""Worker processes, in which bots think and shots are simulated while the server goes on answering."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from random import SystemRandom
from typing import Any, TypeVar

T = TypeVar("T")


class Workers:
    def __init__(self, count: int) -> None:
        self.count = count
        self._pool = self._start()

    def _start(self) -> ProcessPoolExecutor:
        return ProcessPoolExecutor(self.count, multiprocessing.get_context("spawn"), _serve_parent)

    def begin(self, work: Callable[..., None], *arguments: Any) -> None:
        """Work that nobody waits for."""
        with suppress(BrokenProcessPool):
            self._pool.submit(work, *arguments)

    async def run(self, work: Callable[..., T], *arguments: Any) -> T:
        pool, loop = self._pool, asyncio.get_running_loop()
        try:
            return await loop.run_in_executor(pool, work, *arguments)
        except BrokenProcessPool:
            if pool is self._pool:
                self._pool = self._start()
            return await loop.run_in_executor(self._pool, work, *arguments)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)


def _serve_parent() -> None:
    """Leave Ctrl-C to the server, and go when it does, even if it is killed."""

    def watch() -> None:
        parent = multiprocessing.parent_process()
        assert parent is not None
        parent.join()
        os._exit(0)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=watch, daemon=True).start()


def settle(live: Callable[[SystemRandom], T]) -> T:
    """A slow question's live outcome."""
    return live(SystemRandom())
