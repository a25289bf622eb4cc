"""Several entries in the journal for one command, prepared fights, and deadlines."""

import sqlalchemy as sa
from alembic import op

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    _number_the_parts_of_a_command()
    op.add_column("encounters", sa.Column("wakes_at", sa.BigInteger))
    op.create_index("encounters_waking", "encounters", ["wakes_at"])
    op.create_table(
        "prepared_fights",
        sa.Column("guild_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("user_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("name_key", sa.Text, primary_key=True),
        sa.Column("document", sa.Text, nullable=False),
    )


def _number_the_parts_of_a_command() -> None:
    """SQLite cannot change a primary key, so the table is made anew."""
    op.create_table(
        "journal_in_parts",
        sa.Column("interaction_id", sa.BigInteger, primary_key=True, autoincrement=False),
        sa.Column("part", sa.Integer, primary_key=True, autoincrement=False, server_default="0"),
        sa.Column("guild_id", sa.BigInteger, nullable=False),
        sa.Column("encounter_id", sa.BigInteger, sa.ForeignKey("encounters.id")),
        sa.Column("revision", sa.Integer),
        sa.Column("entry", sa.Text, nullable=False),
    )
    columns = "interaction_id, guild_id, encounter_id, revision, entry"
    op.execute(f"INSERT INTO journal_in_parts ({columns}) SELECT {columns} FROM journal")
    op.drop_table("journal")
    op.rename_table("journal_in_parts", "journal")
    op.create_index(
        "journal_of_encounter", "journal", ["guild_id", "encounter_id", "revision"], unique=True
    )
