"""Notices to Discord and the like, through Apprise."""

import re
from collections.abc import Callable

import apprise

from tablejudge.core.errors import BadInput
from tablejudge.host.outbox import Letter
from tablejudge.host.settings import SETTINGS, Channel

_LIVE = re.compile(r"[@<\]`]|:(?=//)")


def inert(text: str) -> str:
    """A zero-width space breaks every mention, tag and link that a name could smuggle in."""
    return _LIVE.sub(lambda found: found[0] + "\u200b", text)


def sender(channel: Channel, place: int) -> Callable[[Letter], None]:
    service = apprise.Apprise()
    if not service.add(channel.url):
        raise BadInput(f"{SETTINGS}: Apprise cannot use the url of channel {place}")

    def send(letter: Letter) -> None:
        if not service.notify(inert(letter.above), inert(letter.subject), body_format="text"):
            raise OSError(f"channel {place} did not take it")

    return send
