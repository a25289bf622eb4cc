"""The first tables."""

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _key(name: str) -> sa.Column[int]:
    return sa.Column(name, sa.BigInteger, primary_key=True, autoincrement=False)


def _encounter(primary_key: bool = False) -> sa.Column[int]:
    link = sa.ForeignKey("encounters.id")
    return sa.Column("encounter_id", sa.BigInteger, link, primary_key=primary_key)


def upgrade() -> None:
    op.create_table(
        "servers",
        _key("guild_id"),
        sa.Column("gm_role_id", sa.BigInteger),
        sa.Column("gm_role_only", sa.Boolean, nullable=False),
        sa.Column("summary_channel_id", sa.BigInteger),
        sa.Column("rules", sa.Text),
        sa.Column("removed_at", sa.BigInteger),
    )
    op.create_table(
        "encounters",
        _key("id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("channel_id", sa.BigInteger, nullable=False),
        sa.Column("seen_from_id", sa.BigInteger, nullable=False),
        sa.Column("number", sa.Integer, nullable=False),
        sa.Column("name", sa.Text, nullable=False),
        sa.Column("started_at", sa.BigInteger, nullable=False),
        sa.Column("ended_at", sa.BigInteger),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("step", sa.Integer, nullable=False),
        sa.Column("moderation", sa.Text, nullable=False),
        sa.Column("board_id", sa.BigInteger),
        sa.Column("board_moment", sa.Text),
        sa.UniqueConstraint("guild_id", "channel_id", "number", name="encounters_in_channel"),
    )
    op.create_table(
        "steps",
        _encounter(primary_key=True),
        sa.Column("step", sa.Integer, primary_key=True, autoincrement=False),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("revision", sa.Integer, nullable=False),
        sa.Column("changes", sa.Text, nullable=False),
        sa.Column("state", sa.Text, nullable=False),
    )
    op.create_table(
        "journal",
        _key("interaction_id"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        _encounter(),
        sa.Column("revision", sa.Integer),
        sa.Column("entry", sa.Text, nullable=False),
    )
    op.create_index(
        "journal_of_encounter", "journal", ["guild_id", "encounter_id", "revision"], unique=True
    )
    op.create_table(
        "characters",
        _key("guild_id"),
        sa.Column("name_key", sa.Text, primary_key=True),
        _encounter(),
        sa.Column("document", sa.Text, nullable=False),
    )
    op.create_table(
        "monsters",
        _key("guild_id"),
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )
