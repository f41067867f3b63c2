"""Players, and what they keep on a host. Each area has one function, which `upgrade` calls."""

from alembic import op
from sqlalchemy import Boolean, Column, Float, String, false

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _profiles()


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
