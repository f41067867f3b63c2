"""Players, and what they keep on a host. Each area has one function, which `upgrade` calls."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, Integer, LargeBinary, String, false

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _profiles()
    _library()


def _profiles() -> None:
    op.create_table(
        "players",
        Column("id", String, primary_key=True),
        Column("name", String, nullable=False),
        Column("name_key", String),
        Column("named", Boolean, nullable=False, server_default=false()),
        Column("created", Float, nullable=False, server_default="0"),
        Column("seen", Float, nullable=False, server_default="0"),
    )
    op.create_index("ix_players_name_key", "players", ["name_key"], unique=True)
    op.create_index("ix_players_seen", "players", ["seen"])
    op.create_table(
        "devices",
        Column("token", String, primary_key=True),
        Column("player", String, nullable=False, index=True),
        Column("label", String, nullable=False),
        Column("created", Float, nullable=False),
        Column("seen", Float, nullable=False),
    )
    op.add_column("people", Column("player", String))
    op.create_index("ix_people_player", "people", ["player"])


def _library() -> None:
    op.create_table(
        "library_items",
        Column("player", String, primary_key=True),
        Column("id", String, primary_key=True),
        Column("game", String, nullable=False),
        Column("kind", String, nullable=False),
        Column("name", String, nullable=False),
        Column("revision", String, nullable=False),
        Column("updated", Float, nullable=False),
        Column("share", String),
        Column("size", Integer, nullable=False),
        Column("settings", JSON, nullable=False),
        Column("reading", JSON, nullable=False),
        Column("text", String, nullable=False),
        Column("pack", String, nullable=False),
        Column("preview", JSON),
    )
    op.create_index("ix_library_items_share", "library_items", ["share"], unique=True)
    op.create_table(
        "pictures",
        Column("player", String, primary_key=True),
        Column("game", String, primary_key=True),
        Column("name_key", String, primary_key=True),
        Column("name", String, nullable=False),
        Column("code", String, nullable=False),
        Column("size", Integer, nullable=False),
        Column("data", LargeBinary, nullable=False),
    )
    op.create_index("ix_pictures_code", "pictures", ["code"], unique=True)
