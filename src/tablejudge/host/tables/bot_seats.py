"""Playing the bots' seats. They play at once while someone is there; otherwise tables take turns."""

import asyncio
import logging
import time

from tablejudge import bots
from tablejudge.core.errors import BadInput
from tablejudge.host.errors import NotStored, Stale, UnknownToken
from tablejudge.host.tables.table import Table

TRIES = 4

logger = logging.getLogger(__name__)


def wake_bots(table: Table, until: float = 0) -> asyncio.Task[None] | None:
    """Start the bots' task and return it, unless it is running or they are stuck."""
    services = table.services
    if not table.bots or table.id in services.stuck:
        return None
    if (task := services.bot_tasks.get(table.id)) and not task.done():
        return None
    task = services.bot_tasks[table.id] = services.spawn(_play(table, until))
    return task


async def _play(table: Table, until: float) -> None:
    """Play until a person must act or, with nobody at the table, until that time on the monotonic clock."""
    services, faults = table.services, 0
    while table.attended or time.monotonic() < until:
        seat, choosing_lists = "", False
        try:
            async with table.lock:
                if not (seat := table.bot_to_move() or ""):
                    return None
                request, last = table.match.history.status.request, table.match.history.entries[-1]
                decision, asked = table.ticket(seat), request is not None and seat in request.undecided
                choosing_lists = table.match.stage is not table.match.game
                sight = b"" if asked else await table.compute(bots.bot_input, table.match, seat)
            after_bots_move = last.seat in table.bots and any(event.public for event in last.events)
            bot = "random" if faults else table.bots[seat]
            thought = (
                asyncio.sleep(0, "allow") if asked else services.bot_workers.run(bots.choose_from, bot, sight)
            )
            text, _ = await asyncio.gather(thought, asyncio.sleep(services.pace if after_bots_move else 0))
            await table.order(seat, decision, text)
            faults = 0
        except Stale:
            continue
        except UnknownToken:
            return None
        except NotStored:
            await asyncio.sleep(2)
        except Exception as error:
            if table.match.result:  # someone resigned while it thought
                return None
            # Once the game has begun, the reason might name the bot's secrets.
            reason = str(error) if choosing_lists and isinstance(error, BadInput) else ""
            logger.error("The bot at table %s failed: %s", table.id, error, exc_info=not reason)
            if reason or (faults := faults + 1) == TRIES:
                why = reason or "the referee hit a fault of its own"
                services.stuck[table.id] = f"{seat.title()}'s bot cannot move: {why}"
                return table.notify()
    services.bots_paused.set()
