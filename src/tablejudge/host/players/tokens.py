"""A secret token stands for a person at a table, or for a player's device."""

import hashlib
import hmac
import secrets
from functools import lru_cache


def new_secret() -> str:
    return secrets.token_hex(16)


def digest(text: str | bytes) -> str:
    """What the store keeps in place of a token. Tokens are random and long, so they need no salt."""
    return hashlib.sha256(text if isinstance(text, bytes) else text.encode(errors="replace")).hexdigest()


@lru_cache(maxsize=4096)
def derive(secret: str, *purpose: object) -> str:
    """A token for `purpose` that cannot be computed without `secret`."""
    return hmac.digest(secret.encode(), repr(purpose).encode(), "sha256")[:16].hex()
