"""The database's tables. A change here needs a revision in `migrations/versions`."""

from sqlalchemy import JSON, Boolean, Column, Float, Integer, LargeBinary, MetaData, String, Table

metadata = MetaData()

packs = Table(
    "packs",
    metadata,
    Column("digest", String, primary_key=True),
    Column("data", LargeBinary, nullable=False),
)

tables = Table(
    "tables",
    metadata,
    Column("id", String, primary_key=True),
    Column("game", String, nullable=False),
    Column("options", JSON, nullable=False),
    Column("pack", String, nullable=False),
    Column("custom", JSON, nullable=False),
    Column("position", JSON),
    Column("bots", JSON, nullable=False),
    Column("secret", String, nullable=False),
    Column("rematch", String),
    # Copied from the match, so that listing tables and resuming bots need not open any.
    Column("waiting", JSON, nullable=False),
    Column("result", JSON),
    Column("wants_bot", Boolean, nullable=False, index=True),
    Column("updated", Float, nullable=False),
)

people = Table(
    "people",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("token", String, primary_key=True),  # hashed
    Column("name", String, nullable=False),
    Column("seats", JSON, nullable=False),
    Column("role", String, nullable=False),
)

invites = Table(
    "invites",
    metadata,
    Column("table_id", String, primary_key=True),
    Column("code", String, primary_key=True),  # hashed
    Column("seat", String, nullable=False),
    Column("claimed", Boolean, nullable=False),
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
)
