"""Who has muted whom. The muted player is never told."""

from sqlalchemy import CompoundSelect, Select, select

from tablejudge.host.storage import schema

_mutes = schema.mutes.c
_OTHER = _mutes.muted != _mutes.player  # two profiles may have been merged since


def muted_by(player: str | None) -> Select[str]:
    return select(_mutes.muted).where(_mutes.player == player, _OTHER)


def kept_from(player: str | None) -> CompoundSelect[str]:
    """Those whom the player has muted, and those who have muted the player."""
    return muted_by(player).union(select(_mutes.player).where(_mutes.muted == player, _OTHER))
