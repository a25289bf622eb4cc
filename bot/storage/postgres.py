"""Connections to PostgreSQL, from an address as a hosting service hands it out."""

import ssl
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from sqlalchemy import URL, Dialect, event
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from rules.errors import RuleError

FOR_OTHER_CLIENTS = (
    "connect_timeout",
    "connection_limit",
    "gssencmode",
    "keepalives",
    "keepalives_count",
    "keepalives_idle",
    "keepalives_interval",
    "pgbouncer",
    "pool_timeout",
    "supa",
)
"""asyncpg does not know these options, and would pass them to the server, which refuses them."""
UNPREPARED: dict[str, Any] = {
    "statement_cache_size": 0,
    "prepared_statement_cache_size": 0,
    "prepared_statement_name_func": lambda: "",
}
"""A pooler may give each transaction another session, so there no statement may outlast one."""


def engine(url: URL, patience: float) -> AsyncEngine:
    if not find_spec("asyncpg"):
        raise RuleError(
            "PostgreSQL needs the postgres extra: in Boxcars' folder, "
            "install it again as '.[postgres]'."
        )
    pooled = url.query.get("pgbouncer") == "true"
    url = _verifying(url.set(drivername="postgresql").difference_update_query(FOR_OTHER_CLIENTS))
    _check_certificates(url)
    if url.host and "," in url.host:
        url = url._replace(host=None).update_query_dict({"host": url.host})
    arguments: dict[str, Any] = {"timeout": patience, "command_timeout": patience}
    if url.query.get("sslrootcert") == "system":
        url = url.difference_update_query(["sslrootcert", "sslmode"])
        arguments["ssl"] = ssl.create_default_context()
    made = create_async_engine(
        "postgresql+asyncpg://",
        # Given the address whole, asyncpg reads sslmode and the like as PostgreSQL's own tools do.
        connect_args={"dsn": url.render_as_string(hide_password=False), **arguments},
        pool_size=10,
        max_overflow=0,
        pool_timeout=patience,
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(made.sync_engine, "do_connect")
    def connect(dialect: Dialect, _record: object, _: object, options: dict[str, Any]) -> object:
        nonlocal pooled
        if not pooled:
            connection: Any = dialect.connect(**options)
            if connection.run_async(_is_direct):
                return connection
            pooled = True
            connection.close()
        return dialect.connect(**options, **UNPREPARED)

    return made


async def _is_direct(driver: Any) -> bool:
    """A pooler makes up the process id that it gives a client, which has no one process."""
    found = await driver.execute(f"SELECT WHERE pg_backend_pid() = {driver.get_server_pid():d}")
    return bool(found == "SELECT 1")


def _verifying(url: URL) -> URL:
    """Channel binding shows that the server is the right one, and asyncpg cannot do it.

    Where the address requires it, the server's certificate has to show that instead.
    """
    if url.query.get("channel_binding") == "require":
        mode, root = url.query.get("sslmode", ""), url.query.get("sslrootcert")
        if mode not in ("verify-ca", "verify-full"):
            options = {"sslmode": "verify-ca"} if root else {"sslrootcert": "system"}
            url = url.update_query_dict(options)
    return url.difference_update_query(["channel_binding"])


def _check_certificates(url: URL) -> None:
    """asyncpg's errors for these files name none, and look like those of the network."""
    if url.query.get("sslmode") not in ("require", "verify-ca", "verify-full"):
        return
    for option in ("sslrootcert", "sslcert", "sslkey", "sslcrl"):
        file = str(url.query.get(option, ""))
        if not file or (option, file) == ("sslrootcert", "system"):
            continue
        try:
            Path(file).read_bytes()
            if option == "sslrootcert":
                ssl.create_default_context(cafile=file)
        except OSError as error:
            why = "no PEM certificate" if isinstance(error, ssl.SSLError) else error.strerror
            raise RuleError(
                f"DATABASE_URL's {option} is {file}, which cannot be used ({why}): "
                "give the path of the file from whoever hosts the database."
            ) from None
