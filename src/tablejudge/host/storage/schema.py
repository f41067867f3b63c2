"""The database's tables. A change here needs a revision in `migrations/versions`."""

from typing import Any

from sqlalchemy import (
    JSON,
    Boolean,
    Column,
    Float,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    String,
    Table,
    false,
    text,
)

metadata = MetaData()


def player_column(name: str = "player", own: bool = True, **options: Any) -> Column[str]:
    """A player's id. Its rows are merged and deleted with that player and, if their `own`, downloaded."""
    return Column(name, String, info={"player": True, "own": own}, **options)


players = Table(
    "players",
    metadata,
    Column("id", String, primary_key=True),
    Column("name", String, nullable=False),
    Column("name_key", String, index=True, unique=True),  # see `names.name_key`
    Column("named", Boolean, nullable=False, server_default=false()),  # whether they chose the name
    Column("invited", Boolean, nullable=False, server_default=false()),  # by the operator
    Column("address", String, index=True),  # confirmed, and in lower case
    Column("created", Float, nullable=False, server_default="0"),
    Column("seen", Float, nullable=False, server_default="0", index=True),  # to within a few minutes
)

devices = Table(
    "devices",
    metadata,
    Column("token", String, primary_key=True),  # hashed
    player_column(nullable=False, index=True),
    Column("user_agent", String, nullable=False, server_default=""),
    Column("created", Float, nullable=False),
    Column("seen", Float, nullable=False),
)

sign_in_links = Table(
    "sign_in_links",
    metadata,
    Column("code", String, primary_key=True),  # hashed
    Column("kind", String, nullable=False),
    player_column(index=True),  # none for an invitation
    Column("address", String, nullable=False),  # the one that the link confirms
    Column("expires", Float),
)

barred_names = Table(
    "barred_names",
    metadata,
    Column("name_key", String, primary_key=True),
    Column("name", String, nullable=False),
)

library_items = Table(
    "library_items",
    metadata,
    player_column(primary_key=True),
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("kind", String, nullable=False),
    Column("name", String, nullable=False),
    Column("revision", String, nullable=False),
    Column("updated", Float, nullable=False),
    Column("share", String, index=True, unique=True),
    Column("size", Integer, nullable=False),
    Column("settings", JSON, nullable=False),
    Column("reading", JSON, nullable=False),
    # The large ones come last, so that a listing does not read past them.
    Column("text", String, nullable=False),
    Column("pack", String, nullable=False),  # made from `text`, as are `reading` and `preview`
    Column("preview", JSON),
)

pictures = Table(
    "pictures",
    metadata,
    player_column(primary_key=True),
    Column("game", String, primary_key=True),
    Column("name_key", String, primary_key=True),  # the card's or figure's name, folded
    Column("name", String, nullable=False),
    Column("code", String, nullable=False, index=True, unique=True),  # whoever has it may see the picture
    Column("size", Integer, nullable=False),
    Column("data", LargeBinary, nullable=False),
)

packs = Table(
    "packs",
    metadata,
    Column("digest", String, primary_key=True),
    Column("data", LargeBinary, nullable=False),  # compressed; see `rows.StoredPack`
)

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("pack", String, nullable=False, index=True),
    Column("position", JSON),
    Column("bots", JSON, nullable=False),
    Column("secret", String, nullable=False),
    Column("rematch", String),
    # Copied from the match, so that listing tables and resuming bots need not open any.
    Column("waiting", JSON, nullable=False),
    Column("result", JSON),
    Column("wants_bot", Boolean, nullable=False, index=True),
    Column("updated", Float, nullable=False),
    Column("expires", Float, index=True),  # only while nobody has played
    # Slow tables only. The rest is copied from `slow_state`.
    Column("steward", String, key="slow_kind"),
    Column("ledger", LargeBinary, key="slow_state"),
    Column("title", String),
    Column("due", Float, index=True),
    Column("mailed", Boolean),
    Column("wants_approval", Boolean),
    Column("offer", JSON),  # see `Offer`
    # Copied for lists of tables too.
    Column("moved", Float, nullable=False, server_default="0"),  # the last change that everyone could see
    Column("turn", String, nullable=False, server_default=""),
    Column("take_back", JSON, nullable=False, server_default="[]"),  # the seats that must answer one
    Column("listed", String),  # see `Table.listed`
    Index("ix_tables_listed", "listed", "moved", "id", sqlite_where=text("listed IS NOT NULL")),
)

people = Table(
    "people",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("token", String, primary_key=True),  # hashed
    Column("name", String, nullable=False),
    Column("seats", JSON, nullable=False),
    Column("role", String, nullable=False),
    Column("member", Integer),
    Column("deleting", Boolean, nullable=False, server_default=false()),
    Column("player", String, index=True),  # a player has at most one row at a table
)

people_marks = Table(
    "people_marks",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("token", String, primary_key=True),  # as in `people`
    Column("put_away", Float),
    Column("chat", Integer, nullable=False, server_default="0"),  # the lines read
    Column("team", Integer, nullable=False, server_default="0"),
)

ratings = Table(
    "ratings",
    metadata,
    Column("game", String, primary_key=True),
    player_column(primary_key=True, index=True),
    Column("mu", Float, nullable=False),
    Column("sigma", Float, nullable=False),
    Column("won", Integer, nullable=False),
    Column("lost", Integer, nullable=False),
    Column("drawn", Integer, nullable=False),
    sqlite_with_rowid=False,  # so that a game's ladder is one run of rows
)

results = Table(
    "results",
    metadata,
    Column("match", String, primary_key=True),  # a table's id; the result stays if that is deleted
    Column("seat", String, primary_key=True),
    player_column(nullable=False, index=True),
    Column("game", String, nullable=False),
    Column("outcome", String, nullable=False),
    Column("before", Integer, nullable=False),
    Column("after", Integer, nullable=False),
    Column("at", Float, nullable=False),
)

mutes = Table(
    "mutes",
    metadata,
    player_column(primary_key=True),
    player_column("muted", own=False, primary_key=True, index=True),
)

reminders = Table(
    "reminders",
    metadata,
    player_column(primary_key=True),  # who asked for mail when it is their move
    Column("until", Float, nullable=False),  # they have been told of all that happened before
)

lobby_visits = Table(
    "lobby_visits",
    metadata,
    player_column(own=False, primary_key=True),
    Column("seen", Float, nullable=False, index=True),
)

invites = Table(
    "invites",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("code", String, primary_key=True),  # hashed
    Column("seat", String, nullable=False),
    Column("claimed", Boolean, nullable=False),
    Column("member", Integer),
)

steps = Table(
    "steps",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("data", LargeBinary, nullable=False),
    Column("receipt", String),  # a hash of the decision and the order as sent, to know a repeat
)

chat = Table(
    "chat",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("seat", String, nullable=False),
    Column("name", String, nullable=False),
    Column("text", String, nullable=False),
    Column("team", Boolean, nullable=False),
    Column("receipt", String),
)

damaged = Table(
    "damaged",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("cause", String, nullable=False),
    Column("since", Float, nullable=False),
)

outbox = Table(
    "outbox",
    metadata,
    Column("id", Integer, primary_key=True),
    Column("table_id", String, nullable=False),
    Column("member", Integer),
    Column("route", String, nullable=False),  # "mail", or a channel's name
    Column("data", LargeBinary, nullable=False),
    Column("written", Float, nullable=False),
    Column("attempts", Integer, nullable=False),
    Column("next_try", Float, nullable=False),
    Column("overtaken", Boolean, nullable=False, server_default=false()),  # a later letter has got through
    sqlite_autoincrement=True,  # a letter withdrawn while it is being sent must not pass its id on
)

reply_codes = Table(
    "reply_codes",
    metadata,
    Column("code", String, primary_key=True),  # hashed
    Column("table_id", String, nullable=False),
    Column("member", Integer, nullable=False),
    Column("issue", Integer, key="link_version", nullable=False),
    Column("moment", String, key="reply_ticket", nullable=False),
    Column("matter", String, key="revision", nullable=False),
)

replies = Table(
    "replies",
    metadata,
    Column("receipt", String, primary_key=True),  # a hash of each mail that has been acted on
)

marks = Table(
    "marks",
    metadata,
    Column("name", String, primary_key=True),  # how far the inbox is read, and when the host was last awake
    Column("value", String, nullable=False),
)
