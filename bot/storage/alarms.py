"""The encounters whose reminder or deadline has come, in any server of a process's shards."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import BigInteger, Connection, bindparam, func, literal, select

from bot.storage.schema import encounters
from bot.storage.scope import SERVER, Scope

# Discord's own formula.
_SHARD = encounters.c.guild_id // literal(1 << 22, BigInteger) % bindparam("shard_count")
_DUE = (
    select(*encounters.c["guild_id", "channel_id", "id"])
    .where(
        encounters.c.wakes_at <= bindparam("now"), _SHARD.in_(bindparam("shards", expanding=True))
    )
    .order_by(encounters.c.wakes_at)
    .limit(bindparam("most"))
)
_FIRST = select(func.min(encounters.c.wakes_at))
_PUT_OFF = encounters.update().where(
    encounters.c.guild_id == SERVER, encounters.c.id == bindparam("encounter")
)


class Alarm(NamedTuple):
    guild_id: int
    channel_id: int
    encounter_id: int


def due(
    connection: Connection, now: int, shards: Collection[int], shard_count: int, most: int
) -> list[Alarm]:
    """The oldest first."""
    values = {"now": now, "shards": list(shards), "shard_count": shard_count, "most": most}
    return [Alarm(*row) for row in connection.execute(_DUE, values)]


def are_any_set(connection: Connection) -> bool:
    return connection.scalar(_FIRST) is not None


def put_off(scope: Scope, encounter_id: int, until: int | None) -> None:
    """Reads no document, so it works for an encounter that is damaged."""
    scope.run(_PUT_OFF, encounter=encounter_id, wakes_at=until)
