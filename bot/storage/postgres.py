"""Connections to PostgreSQL, from an address as a hosting service hands it out."""

import ssl
from importlib.util import find_spec
from typing import Any

from sqlalchemy import URL
from sqlalchemy.ext.asyncio import AsyncEngine, create_async_engine

from rules.errors import RuleError

FOR_OTHER_CLIENTS = (
    "channel_binding",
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


def engine(url: URL, patience: float) -> AsyncEngine:
    if not find_spec("asyncpg"):
        raise RuleError(
            "PostgreSQL needs the postgres extra: in Boxcars' folder, "
            "install it again as '.[postgres]'."
        )
    url = url.set(drivername="postgresql").difference_update_query(FOR_OTHER_CLIENTS)
    arguments: dict[str, Any] = {
        "timeout": patience,
        "command_timeout": patience,
        # A pooler may give each transaction another session, so no statement may outlast one.
        "statement_cache_size": 0,
        "prepared_statement_cache_size": 0,
        "prepared_statement_name_func": lambda: "",
    }
    if url.query.get("sslrootcert") == "system":
        url = url.difference_update_query(["sslrootcert", "sslmode"])
        arguments["ssl"] = ssl.create_default_context()
    return create_async_engine(
        "postgresql+asyncpg://",
        # Given the address whole, asyncpg reads sslmode and the like as PostgreSQL's own tools do.
        connect_args={"dsn": url.render_as_string(hide_password=False), **arguments},
        pool_size=10,
        max_overflow=0,
        pool_timeout=patience,
        pool_pre_ping=True,
        hide_parameters=True,
    )
