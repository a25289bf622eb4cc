"""The undo states of encounters that ended long ago."""

from sqlalchemy import Connection, bindparam, exists, select

from bot.storage.schema import encounters, steps
from bot.storage.scope import SERVER, Scope

_OLD = encounters.c.ended_at <= bindparam("before")
_WITH_HISTORY = select(encounters.c.guild_id, encounters.c.id).where(
    _OLD, exists().where(steps.c.encounter_id == encounters.c.id, steps.c.step != encounters.c.step)
)
# Null if the encounter has been reopened meanwhile, and no step differs from null.
_LAST_STEP = select(encounters.c.step).where(_OLD, encounters.c.id == bindparam("encounter"))
_PRUNE = steps.delete().where(
    steps.c.guild_id == SERVER,
    steps.c.encounter_id == bindparam("encounter"),
    steps.c.step != _LAST_STEP.scalar_subquery(),
)


def with_history(connection: Connection, ended_before: int) -> list[tuple[int, int]]:
    """Each as its server and its id."""
    rows = connection.execute(_WITH_HISTORY, {"before": ended_before})
    return [(row.guild_id, row.id) for row in rows]


def prune(scope: Scope, encounter_id: int, ended_before: int) -> None:
    """The final state stays, for the summary and for exports."""
    scope.run(_PRUNE, encounter=encounter_id, before=ended_before)
