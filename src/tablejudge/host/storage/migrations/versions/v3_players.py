"""Players, and what they keep on a host. Each area has one function, which `upgrade` calls."""

from alembic import op
from sqlalchemy import JSON, Boolean, Column, Float, Integer, LargeBinary, String, false, text

revision = "3"
down_revision = "2"


def upgrade() -> None:
    _profiles()
    _library()
    _lobby()


def _profiles() -> None:
    op.create_table(
        "players",
        Column("id", String, primary_key=True),
        Column("name", String, nullable=False),
        Column("name_key", String),
        Column("named", Boolean, nullable=False, server_default=false()),
        Column("invited", Boolean, nullable=False, server_default=false()),
        Column("address", String, index=True),
        Column("created", Float, nullable=False, server_default="0"),
        Column("seen", Float, nullable=False, server_default="0"),
    )
    op.create_index("ix_players_name_key", "players", ["name_key"], unique=True)
    op.create_index("ix_players_seen", "players", ["seen"])
    op.create_table(
        "devices",
        Column("token", String, primary_key=True),
        Column("player", String, nullable=False, index=True),
        Column("user_agent", String, nullable=False, server_default=""),
        Column("created", Float, nullable=False),
        Column("seen", Float, nullable=False),
    )
    op.create_table(
        "sign_in_links",
        Column("code", String, primary_key=True),
        Column("kind", String, nullable=False),
        Column("player", String, index=True),
        Column("address", String, nullable=False),
        Column("expires", Float),
    )
    op.create_table(
        "barred_names", Column("name_key", String, primary_key=True), Column("name", String, nullable=False)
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


def _lobby() -> None:
    op.add_column("tables", Column("offer", JSON))
    op.add_column("tables", Column("moved", Float, nullable=False, server_default="0"))
    op.add_column("tables", Column("turn", String, nullable=False, server_default=""))
    op.add_column("tables", Column("take_back", JSON, nullable=False, server_default="[]"))
    op.add_column("tables", Column("listed", String))
    op.execute("UPDATE tables SET moved = updated")
    op.create_index(
        "ix_tables_listed", "tables", ["listed", "moved", "id"], sqlite_where=text("listed IS NOT NULL")
    )
    op.create_table(
        "people_marks",
        Column("table_id", String, primary_key=True),
        Column("token", String, primary_key=True),
        Column("put_away", Float),
        *(Column(room, Integer, nullable=False, server_default="0") for room in ("chat", "team")),
    )
    op.create_table(
        "ratings",
        Column("game", String, primary_key=True),
        Column("player", String, primary_key=True, index=True),
        *(Column(name, Float, nullable=False) for name in ("mu", "sigma")),
        *(Column(name, Integer, nullable=False) for name in ("won", "lost", "drawn")),
        sqlite_with_rowid=False,
    )
    op.create_table(
        "results",
        Column("match", String, primary_key=True),
        Column("seat", String, primary_key=True),
        Column("player", String, nullable=False, index=True),
        *(Column(name, String, nullable=False) for name in ("game", "outcome")),
        *(Column(name, Integer, nullable=False) for name in ("before", "after")),
        Column("at", Float, nullable=False),
    )
    op.create_table(
        "mutes",
        Column("player", String, primary_key=True),
        Column("muted", String, primary_key=True, index=True),
    )
    op.create_table(
        "reminders", Column("player", String, primary_key=True), Column("until", Float, nullable=False)
    )
    op.create_table(
        "lobby_visits",
        Column("player", String, primary_key=True),
        Column("seen", Float, nullable=False, index=True),
    )
