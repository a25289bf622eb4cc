"""What the host chooses, read from environment variables."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Self
from urllib.parse import urlsplit

from rules.errors import RuleError

if TYPE_CHECKING:
    from sqlalchemy import URL

DEFAULT_DATABASE_URL = "sqlite:///boxcars.db"
MOST_SHARDS = 10_000
SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_SSL_SWITCH = {"true": "require", "1": "require", "false": "disable", "0": "disable"}
_HOST = r"(?:[\w.-]+|\[[\da-fA-F:]+\])(?::[0-9]{1,5})?"
_PORT = re.compile(r":([0-9]+)(?:,|$)")
_SEVERAL_HOSTS = re.compile(
    rf"(?P<before>(?i:postgres)[\w+]*://(?:[^@]*@)?)(?P<hosts>{_HOST}(?:,{_HOST})+)"
    r"(?P<after>(?:[/?][^@]*)?)"
)


@dataclass(frozen=True)
class Settings:
    token: str | None = field(default=None, repr=False)
    database_url: str = field(default=DEFAULT_DATABASE_URL, repr=False)
    shard_count: int = 1
    shard_ids: tuple[int, ...] | None = None
    api_url: str | None = None

    @classmethod
    def from_env(cls, environment: Mapping[str, str]) -> Self:
        """Read and check every setting. One that is blank counts as unset."""

        def setting(name: str) -> str:
            # Docker's --env-file hands quotes on as part of the value.
            return (environment.get(name) or "").strip().strip("\"'“”‘’").strip()

        database_url = setting("DATABASE_URL") or DEFAULT_DATABASE_URL
        parse_database_url(database_url)
        shard_count = _shard_count(setting("SHARD_COUNT"))
        return cls(
            token=_token(setting("DISCORD_TOKEN")),
            database_url=database_url,
            shard_count=shard_count or 1,
            shard_ids=_shard_ids(setting("SHARD_IDS"), shard_count),
            api_url=_api_url(setting("DISCORD_API_URL")),
        )

    @property
    def secrets(self) -> list[str]:
        """What must never reach a log, in each spelling that it may have."""
        url = parse_database_url(self.database_url)
        as_typed = re.search(r"://[^:/]*:([^@]*)@", self.database_url) if url.password else None
        found = [self.token, url.password, as_typed and as_typed[1]]
        return [secret for secret in (*found, *url.normalized_query.get("password", ())) if secret]


def parse_database_url(text: str) -> "URL":
    """The address with its driver named. No refusal quotes it, since it may hold a password."""
    from sqlalchemy import make_url
    from sqlalchemy.exc import ArgumentError

    unreadable = RuleError(
        "DATABASE_URL should look like sqlite:///boxcars.db or "
        "postgresql://user:password@host/name, with any @ in the password written as %40."
    )
    # SQLAlchemy reads one host, and a PostgreSQL address may list several to try in turn.
    several = _SEVERAL_HOSTS.fullmatch(text)
    try:
        url = make_url(several.expand(r"\g<before>host\g<after>") if several else text)
    except (ArgumentError, ValueError):
        raise unreadable from None
    match url.drivername.lower():
        case "sqlite" | "sqlite+aiosqlite" if url.database and not (url.host or url.username):
            path = url.database
            if path.startswith("~/"):
                path = str(Path(path).expanduser())
            return url.set(drivername="sqlite+aiosqlite", database=path)
        case "postgres" | "postgresql" | "postgresql+asyncpg":
            # After a bare @, the rest of a password would be taken for the host, and shown.
            if re.search(r"://[^:/]*:[^@]*@.*@", text) or not 0 < (url.port or 1) < 2**16:
                raise unreadable
            if several and any(not 0 < int(p) < 2**16 for p in _PORT.findall(several["hosts"])):
                raise unreadable
            query = dict(url.query)
            if (ssl := query.pop("ssl", None)) is not None:
                query.setdefault("sslmode", _SSL_SWITCH.get(str(ssl).lower(), ssl))
            if query.get("sslmode", "prefer") not in SSL_MODES:
                raise RuleError(f"DATABASE_URL's sslmode should be one of {', '.join(SSL_MODES)}.")
            host = several["hosts"] if several else url.host
            return url.set(drivername="postgresql+asyncpg", host=host, query=query)
    raise unreadable


def _token(text: str) -> str | None:
    token = re.sub(r"(?i)^bot\s+", "", text)
    if not re.fullmatch(r"[!-~]*", token):
        raise RuleError(
            "DISCORD_TOKEN has a space or a character that no token has: "
            "copy it again from the Bot page of Discord's developer portal."
        )
    return token or None


def _shard_count(text: str) -> int | None:
    if not text:
        return None
    if not re.fullmatch(r"[0-9]{1,9}", text) or not 1 <= int(text) <= MOST_SHARDS:
        raise RuleError(f"SHARD_COUNT should be a whole number from 1 to {MOST_SHARDS:,}.")
    return int(text)


def _shard_ids(text: str, count: int | None) -> tuple[int, ...] | None:
    if not text:
        return None
    if count is None:
        raise RuleError("SHARD_IDS needs SHARD_COUNT, the number of shards in all the processes.")
    ids: set[int] = set()
    for part in re.split(r"[\s,;]+", re.sub(r"\s*[-–]\s*", "-", text.strip("[], "))):
        span = re.fullmatch(r"([0-9]{1,9})(?:-([0-9]{1,9}))?", part)
        if not span or not int(span[1]) <= int(span[2] or span[1]) < count:
            raise RuleError(
                f"SHARD_IDS should list numbers from 0 to {count - 1}, one less than "
                "SHARD_COUNT, with commas between them or a dash for a range."
            )
        ids.update(range(int(span[1]), int(span[2] or span[1]) + 1))
    return tuple(sorted(ids))


def _api_url(text: str) -> str | None:
    if not text:
        return None
    try:
        url = urlsplit(text)
        sound = url.scheme in ("http", "https") and url.hostname and url.port != 0
    except ValueError:
        sound = False
    if not sound or re.search(r"[\s@?#]", text):
        raise RuleError("DISCORD_API_URL should look like http://localhost:8080/api/v10.")
    path = url.path.rstrip("/")
    return url._replace(path="/api/v10" if path in ("", "/api") else path).geturl()
