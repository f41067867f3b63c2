"""Players' names. No two on a host look alike."""

from tablejudge.host.players.people import one_line


def name_key(name: str) -> str:
    """The same for all names that look alike. To find a player by name, look this up in `players`."""
    return "".join(one_line(name).casefold().split())
