"""Encounters, and the states that are kept of each for undo."""

import logging
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Row, bindparam, func, select

from bot.storage import codec
from bot.storage.records import Change, Moderation, Table
from bot.storage.schema import encounters, steps
from bot.storage.scope import SERVER, Scope
from rules.play.encounter import Encounter

log = logging.getLogger(__name__)

UNDO_STEPS = 100

_OURS = encounters.c.guild_id == SERVER
_THIS = _OURS & (encounters.c.id == bindparam("table"))
_ITS_STEPS = (steps.c.guild_id == SERVER) & (steps.c.encounter_id == bindparam("table"))
_NOW = (steps.c.encounter_id == encounters.c.id) & (steps.c.step == encounters.c.step)
_WITH_STATE = select(encounters, steps.c.state).outerjoin_from(encounters, steps, _NOW)
_LATEST = (
    _WITH_STATE.where(_OURS, encounters.c.channel_id == bindparam("channel"))
    .order_by(encounters.c.number.desc())
    .limit(1)
)
_BY_ID = _WITH_STATE.where(_THIS)
_NEWEST_FIRST = _WITH_STATE.where(_OURS).order_by(encounters.c.id.desc())
_HEADINGS = (
    select(*encounters.c["id", "channel_id", "seen_from_id", "name", "ended_at"])
    .where(_OURS, encounters.c.ended_at.is_not(None))
    .order_by(encounters.c.id.desc())
)
_BOARDS = (
    select(*encounters.c["channel_id", "board_id"])
    .where(_OURS, encounters.c.board_id.is_not(None))
    .order_by(encounters.c.id.desc())
)
_INSERT = encounters.insert().values(guild_id=SERVER)
_UPDATE = encounters.update().where(_THIS)
_ADD_STEP = steps.insert().values(guild_id=SERVER)
_KEEP_ONLY = steps.delete().where(
    _ITS_STEPS, (steps.c.step < bindparam("first")) | (steps.c.step > bindparam("last"))
)
_KEPT = select(func.min(steps.c.step), func.max(steps.c.step)).where(_ITS_STEPS)
_STATE = select(steps.c.state).where(_ITS_STEPS, steps.c.step == bindparam("at"))
_BETWEEN = (
    select(steps.c.revision, steps.c.changes)
    .where(_ITS_STEPS, steps.c.step > bindparam("low"), steps.c.step <= bindparam("high"))
    .order_by(steps.c.step)
)


class Heading(NamedTuple):
    id: int
    channel_id: int
    seen_from_id: int
    name: str
    ended_at: int


class Step(NamedTuple):
    revision: int
    changes: tuple[Change, ...]


def latest(scope: Scope, channel_id: int) -> Table | None:
    row = scope.run(_LATEST, channel=channel_id).first()
    return _table(row) if row else None


def by_id(scope: Scope, id: int) -> Table | None:
    row = scope.run(_BY_ID, table=id).first()
    return _table(row) if row else None


def every(scope: Scope) -> list[Table]:
    return [_table(row) for row in scope.run(_NEWEST_FIRST)]


def ended(scope: Scope) -> list[Heading]:
    """Newest first."""
    return [Heading(*row) for row in scope.run(_HEADINGS)]


def boards(scope: Scope) -> list[tuple[int, int]]:
    """The channel and the message of each board that is posted."""
    return [(row.channel_id, row.board_id) for row in scope.run(_BOARDS)]


def add(scope: Scope, table: Table) -> None:
    fixed = {
        name: getattr(table, name)
        for name in ("id", "channel_id", "seen_from_id", "number", "name")
    }
    scope.run(_INSERT, **fixed, started_at=table.started_at, **_progress(table))
    _add_step(scope, table, ())


def update(scope: Scope, table: Table) -> None:
    scope.run(_UPDATE, table=table.id, **_progress(table))


def set_board(scope: Scope, id: int, message_id: int | None, moment: str | None) -> None:
    scope.run(_UPDATE, table=id, board_id=message_id, board_moment=moment)


def keep_state(scope: Scope, table: Table, changes: tuple[Change, ...]) -> None:
    """Keep the table's state as its newest step. Whatever could have been redone is dropped."""
    scope.run(_KEEP_ONLY, table=table.id, first=table.step - UNDO_STEPS, last=table.step - 1)
    _add_step(scope, table, changes)


def drop_history(scope: Scope, table: Table) -> None:
    """Keep nothing but the present state, of an encounter that can no longer be undone."""
    scope.run(_KEEP_ONLY, table=table.id, first=table.step, last=table.step)


def kept_steps(scope: Scope, table: Table) -> tuple[int, int]:
    """The oldest and the newest step that undo and redo can reach."""
    first, last = scope.run(_KEPT, table=table.id).one()
    return (table.step, table.step) if first is None else (first, max(last, table.step))


def state_at(scope: Scope, table: Table, step: int) -> Encounter | None:
    return _state(scope.run(_STATE, table=table.id, at=step).scalar(), table.id)


def to_play_on(scope: Scope, table: Table) -> Encounter:
    """The present state, without the ids that undone steps gave out: old buttons may carry them."""
    last = kept_steps(scope, table)[1] if table.step < table.revision else table.step
    undone = state_at(scope, table, last) if last > table.step else None
    return replace(table.encounter, next_id=undone.next_id) if undone else table.encounter


def steps_between(scope: Scope, table: Table, low: int, high: int) -> list[Step]:
    """Those that lead from step `low` to step `high`."""
    rows = scope.run(_BETWEEN, table=table.id, low=low, high=high)
    return [Step(row.revision, codec.decode(row.changes, tuple[Change, ...])) for row in rows]


def _add_step(scope: Scope, table: Table, changes: tuple[Change, ...]) -> None:
    scope.run(
        _ADD_STEP,
        encounter_id=table.id,
        step=table.step,
        revision=table.revision,
        changes=codec.encode(changes),
        state=codec.encode(table.encounter),
    )


def _progress(table: Table) -> dict[str, object]:
    return {
        "ended_at": table.ended_at,
        "revision": table.revision,
        "step": table.step,
        "moderation": codec.encode(table.moderation),
    }


def _table(row: "Row[*tuple[Any, ...]]") -> Table:
    columns = row._asdict()
    del columns["guild_id"]
    columns["state"] = _state(row.state, row.id)
    try:
        columns["moderation"] = codec.decode(row.moderation, Moderation)
    except codec.DamagedError:
        log.warning("Encounter %s has lost its list of GMs; Manage Server can carry on", row.id)
        columns["moderation"] = Moderation(gms=())
    return Table(**columns)


def _state(text: str | None, id: int) -> Encounter | None:
    try:
        return codec.decode(text or "", Encounter)
    except codec.DamagedError as error:
        log.warning("A state of encounter %s is damaged: %s", id, error.__cause__)
        return None
