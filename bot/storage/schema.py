"""The tables. Every row belongs to one server, and every query names that server."""

from sqlalchemy import (
    BigInteger,
    Boolean,
    Column,
    ForeignKey,
    Index,
    Integer,
    MetaData,
    Table,
    Text,
    UniqueConstraint,
)

metadata = MetaData()

# Times are whole seconds since 1970. Documents are JSON, written and read by `codec`.

servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("gm_role_id", BigInteger),
    Column("gm_role_only", Boolean, nullable=False),
    Column("summary_channel_id", BigInteger),
    Column("rules", Text),
    Column("removed_at", BigInteger),
)

encounters = Table(
    "encounters",
    metadata,
    # The id of the interaction that began it: never reused, so an old button finds nothing new.
    Column("id", BigInteger, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    # Whoever can see this channel may read the summary: a public thread's parent, or its own.
    Column("seen_from_id", BigInteger, nullable=False),
    # Counts a channel's encounters. Only the highest can be open.
    Column("number", Integer, nullable=False),
    Column("name", Text, nullable=False),
    Column("started_at", BigInteger, nullable=False),
    Column("ended_at", BigInteger),
    # Rises with every journal entry, while undo and redo move `step` along the kept states.
    Column("revision", Integer, nullable=False),
    Column("step", Integer, nullable=False),
    Column("moderation", Text, nullable=False),
    Column("board_id", BigInteger),
    Column("board_moment", Text),
    # When its next reminder or deadline comes. It repeats what `moderation` says, for the index.
    Column("wakes_at", BigInteger),
    Index("encounters_waking", "wakes_at"),
    UniqueConstraint("guild_id", "channel_id", "number", name="encounters_in_channel"),
)

steps = Table(
    "steps",
    metadata,
    Column("encounter_id", BigInteger, ForeignKey("encounters.id"), primary_key=True),
    Column("step", Integer, primary_key=True, autoincrement=False),
    Column("guild_id", BigInteger, nullable=False),
    Column("revision", Integer, nullable=False),
    # What the step did to saved characters and monsters, for undo to reverse.
    Column("changes", Text, nullable=False),
    Column("state", Text, nullable=False),
)

journal = Table(
    "journal",
    metadata,
    # What the bot does by itself makes up an id of the same form.
    Column("interaction_id", BigInteger, primary_key=True, autoincrement=False),
    # Counts one command's entries from 0, so a command that is repeated collides with its first.
    Column("part", Integer, primary_key=True, autoincrement=False, server_default="0"),
    Column("guild_id", BigInteger, nullable=False),
    # Null for what is done to characters between encounters.
    Column("encounter_id", BigInteger, ForeignKey("encounters.id")),
    Column("revision", Integer),
    Column("entry", Text, nullable=False),
    Index("journal_of_encounter", "guild_id", "encounter_id", "revision", unique=True),
)

characters = Table(
    "characters",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name_key", Text, primary_key=True),
    # The encounter that the character is in, which keeps it out of any other.
    Column("encounter_id", BigInteger, ForeignKey("encounters.id")),
    Column("document", Text, nullable=False),
)

monsters = Table(
    "monsters",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name_key", Text, primary_key=True),
    Column("document", Text, nullable=False),
)

prepared_fights = Table(
    "prepared_fights",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("name_key", Text, primary_key=True),
    Column("document", Text, nullable=False),
)
