"""Encounters, and the states that are kept of each for undo."""

import logging
from typing import Any, NamedTuple

from msgspec.structs import replace
from sqlalchemy import Row, bindparam, func, select

from bot.storage import codec
from bot.storage.records import Change, EncounterRecord, Moderation
from bot.storage.schema import encounters, steps
from bot.storage.scope import SERVER, Scope
from rules.play.encounter import Encounter

log = logging.getLogger(__name__)

UNDO_STEPS = 100

_OURS = encounters.c.guild_id == SERVER
_THIS = _OURS & (encounters.c.id == bindparam("encounter"))
_ITS_STEPS = (steps.c.guild_id == SERVER) & (steps.c.encounter_id == bindparam("encounter"))
_NOW = (steps.c.encounter_id == encounters.c.id) & (steps.c.step == encounters.c.step)
_WITH_STATE = select(encounters, steps.c.state).outerjoin_from(encounters, steps, _NOW)
_LATEST = (
    _WITH_STATE.where(_OURS, encounters.c.channel_id == bindparam("channel"))
    .order_by(encounters.c.number.desc())
    .limit(1)
)
_BY_ID = _WITH_STATE.where(_THIS)
_NEWEST = _WITH_STATE.where(
    encounters.c.id
    == select(func.max(encounters.c.id))
    .where(_OURS, encounters.c.id < bindparam("before"))
    .correlate(None)
    .scalar_subquery()
)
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
_MODERATION = select(encounters.c.moderation).where(_THIS)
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


def latest(scope: Scope, channel_id: int) -> EncounterRecord | None:
    row = scope.run(_LATEST, channel=channel_id).first()
    return _record(row) if row else None


def by_id(scope: Scope, id: int) -> EncounterRecord | None:
    row = scope.run(_BY_ID, encounter=id).first()
    return _record(row) if row else None


def newest(scope: Scope, before: int | None) -> EncounterRecord | None:
    """In any channel of the server, among those with a lower id."""
    row = scope.run(_NEWEST, before=before or 2**63 - 1).first()
    return _record(row) if row else None


def ended(scope: Scope) -> list[Heading]:
    """Newest first."""
    return [Heading(*row) for row in scope.run(_HEADINGS)]


def boards(scope: Scope) -> list[tuple[int, int]]:
    """The channel and the message of each board that is posted."""
    return [(row.channel_id, row.board_id) for row in scope.run(_BOARDS)]


def add(scope: Scope, record: EncounterRecord) -> None:
    fixed = {
        name: getattr(record, name)
        for name in ("id", "channel_id", "seen_from_id", "number", "name")
    }
    scope.run(
        _INSERT,
        **fixed,
        started_at=record.started_at,
        moderation=codec.encode(record.moderation),
        **_progress(record),
    )
    _add_step(scope, record, ())


def update(scope: Scope, record: EncounterRecord) -> None:
    scope.run(_UPDATE, encounter=record.id, **_progress(record))


def store_moderation(scope: Scope, record: EncounterRecord) -> None:
    """Refuses if what is stored is damaged: the record then holds only a stand-in for it."""
    codec.decode(scope.run(_MODERATION, encounter=record.id).scalar_one(), Moderation)
    document, wakes_at = codec.encode(record.moderation), record.moderation.wakes_at
    scope.run(_UPDATE, encounter=record.id, moderation=document, wakes_at=wakes_at)


def set_board(scope: Scope, id: int, message_id: int | None, moment: str | None) -> None:
    scope.run(_UPDATE, encounter=id, board_id=message_id, board_moment=moment)


def keep_state(scope: Scope, record: EncounterRecord, changes: tuple[Change, ...]) -> None:
    """Keep the table's state as its newest step. Whatever could have been redone is dropped."""
    scope.run(_KEEP_ONLY, encounter=record.id, first=record.step - UNDO_STEPS, last=record.step - 1)
    _add_step(scope, record, changes)


def drop_history(scope: Scope, record: EncounterRecord) -> None:
    """Keep nothing but the present state, of an encounter that can no longer be undone."""
    scope.run(_KEEP_ONLY, encounter=record.id, first=record.step, last=record.step)


def kept_steps(scope: Scope, record: EncounterRecord) -> tuple[int, int]:
    """The oldest and the newest step that undo and redo can reach."""
    first, last = scope.run(_KEPT, encounter=record.id).one()
    return (record.step, record.step) if first is None else (first, max(last, record.step))


def state_at(scope: Scope, record: EncounterRecord, step: int) -> Encounter | None:
    return _state(scope.run(_STATE, encounter=record.id, at=step).scalar(), record.id)


def to_play_on(scope: Scope, record: EncounterRecord) -> Encounter:
    """The present state, set not to reuse the ids of undone steps: old buttons may carry them."""
    last = kept_steps(scope, record)[1] if record.step < record.revision else record.step
    undone = state_at(scope, record, last) if last > record.step else None
    return replace(record.encounter, next_id=undone.next_id) if undone else record.encounter


def steps_between(scope: Scope, record: EncounterRecord, low: int, high: int) -> list[Step]:
    """Those that lead from step `low` to step `high`."""
    rows = scope.run(_BETWEEN, encounter=record.id, low=low, high=high)
    return [Step(row.revision, codec.decode(row.changes, tuple[Change, ...])) for row in rows]


def _add_step(scope: Scope, record: EncounterRecord, changes: tuple[Change, ...]) -> None:
    scope.run(
        _ADD_STEP,
        encounter_id=record.id,
        step=record.step,
        revision=record.revision,
        changes=codec.encode(changes),
        state=codec.encode(record.encounter),
    )


def _progress(record: EncounterRecord) -> dict[str, object]:
    return {
        "ended_at": record.ended_at,
        "revision": record.revision,
        "step": record.step,
    }


def _record(row: "Row[*tuple[Any, ...]]") -> EncounterRecord:
    columns = row._asdict()
    del columns["guild_id"], columns["wakes_at"]
    columns["state"] = _state(row.state, row.id)
    try:
        columns["moderation"] = codec.decode(row.moderation, Moderation)
    except codec.DamagedError:
        log.warning("Encounter %s has lost its list of GMs; Manage Server can carry on", row.id)
        columns["moderation"] = Moderation(gms=())
    return EncounterRecord(**columns)


def _state(text: str | None, id: int) -> Encounter | None:
    try:
        return codec.decode(text or "", Encounter)
    except codec.DamagedError as error:
        log.warning("A state of encounter %s is damaged: %s", id, error.__cause__)
        return None
