"""A host's errors, beyond the referee's `Refusal` and `BadInput`. Each message is for a person."""

UNKNOWN_TOKEN = "this link or token is not for a table on this host"
NO_PROFILE = "this browser is not signed in to a profile; reload the page, and try again"
DELETED = "this table has been deleted"


class HostError(Exception):
    pass


class UnknownToken(HostError):
    """The token belongs to nobody at such a table. It does not say whether the table exists."""


class Forbidden(HostError):
    """The person is at the table but may not do this."""


class NotFound(HostError):
    """There is no such thing, or it is not the caller's."""


class Stale(HostError):
    """The decision or invite has been answered already, or has passed."""


class Damaged(HostError):
    """What is stored of the table cannot be read. `cause` is for the operator, since it may hold a secret."""

    def __init__(self, cause: str) -> None:
        super().__init__("this table is damaged; the host has kept it as it is, and told its operator")
        self.cause = cause


class OverLimit(HostError):
    """Past a limit of rate."""


class NotStored(HostError):
    """The store could not take it, so it did not happen."""
