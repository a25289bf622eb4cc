"""A connection that is tied to one server."""

from typing import Any

from sqlalchemy import (
    BigInteger,
    Connection,
    CursorResult,
    Executable,
    bindparam,
    func,
    select,
)

SERVER = bindparam("server", type_=BigInteger)
_LOCK = select(func.pg_advisory_xact_lock(SERVER))


class Scope:
    """Statements are built once, name the server as SERVER, and are run through here."""

    def __init__(self, connection: Connection, guild_id: int) -> None:
        self.connection = connection
        self.guild_id = guild_id

    def run(self, statement: Executable, /, **values: object) -> "CursorResult[*tuple[Any, ...]]":
        return self.connection.execute(statement, {"server": self.guild_id, **values})

    def run_for_each(self, statement: Executable, rows: list[dict[str, object]]) -> None:
        if rows:
            self.connection.execute(statement, [{"server": self.guild_id, **row} for row in rows])

    def lock(self) -> None:
        """Keep other writers, in any process, off this server until the transaction ends.

        A write transaction on SQLite has the whole database to itself already.
        """
        if self.connection.dialect.name == "postgresql":
            self.run(_LOCK)
