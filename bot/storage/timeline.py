"""A campaign's steps: the states that undo and redo move between, from one fight into another."""

from typing import NamedTuple

from msgspec.structs import replace
from sqlalchemy import Connection, bindparam, func, select

from bot.storage import codec
from bot.storage.encounters import unless_damaged
from bot.storage.records import Campaign, Change, CharacterChange, EncounterRecord
from bot.storage.schema import campaigns, encounters, steps
from bot.storage.scope import SERVER, Scope
from rules.play.encounter import Encounter

UNDO_STEPS = 100
MOST_STEPS_WITHOUT_GM = 1_000

_ITS = (steps.c.guild_id == SERVER) & (steps.c.campaign_id == bindparam("campaign"))
_IN_RANGE = _ITS & steps.c.step.between(bindparam("low"), bindparam("high"))
_OF_FIGHT = (steps.c.guild_id == SERVER) & (steps.c.encounter_id == bindparam("encounter"))
_PRESENT = select(func.coalesce(encounters.c.step, -1)).where(
    encounters.c.id == steps.c.encounter_id
)
# The last state of each fight stays, for its summary and for exports.
_DROP = steps.delete().where(_IN_RANGE, steps.c.step != _PRESENT.scalar_subquery())
_ADD = steps.insert().values(guild_id=SERVER)
_UPDATE = steps.update().where(_OF_FIGHT, steps.c.step == bindparam("at"))
_BETWEEN = (
    select(*steps.c["encounter_id", "step", "revision", "changes"])
    .join(encounters)
    .where(_IN_RANGE)
    .order_by(steps.c.step, encounters.c.number)
)
_NAMING = _BETWEEN.where(steps.c.changes.contains(bindparam("text")))
_LAST = (
    select(steps.c.step, steps.c.state)
    .where(_OF_FIGHT, steps.c.step <= bindparam("at"))
    .order_by(steps.c.step.desc())
    .limit(1)
)
_IDLE = (
    select(campaigns.c.guild_id, campaigns.c.id)
    .join(encounters, encounters.c.id == campaigns.c.encounter_id)
    .where(
        encounters.c.ended_at.is_not(None),
        campaigns.c.played_at <= bindparam("before"),
        campaigns.c.oldest_step < campaigns.c.newest_step,
    )
)
_STILL_IDLE = _IDLE.with_only_columns(*campaigns.c["oldest_step", "step", "newest_step"]).where(
    campaigns.c.guild_id == SERVER, campaigns.c.id == bindparam("campaign")
)
_NARROW = campaigns.update().where(
    campaigns.c.guild_id == SERVER, campaigns.c.id == bindparam("campaign")
)


class StoredStep(NamedTuple):
    encounter_id: int
    revision: int
    changes: tuple[Change, ...]


def advance(scope: Scope, record: EncounterRecord, by_gm: bool, same_step: bool) -> EncounterRecord:
    """Number a new step, and drop those that undo and redo can then no longer reach.

    The steps since a GM last took one stay, so that nobody can act their misdeeds out of reach.
    """
    old = record.campaign
    step = old.step if same_step else old.step + 1
    gm_step = min(old.gm_step, old.step)
    oldest = max(old.oldest_step, min(step - UNDO_STEPS, gm_step))
    for low, high in ((old.oldest_step, oldest - 1), (old.step + 1, old.newest_step)):
        if low <= high:
            scope.run(_DROP, campaign=old.id, low=low, high=high)
    campaign = replace(
        old, step=step, oldest_step=oldest, newest_step=step, gm_step=step if by_gm else gm_step
    )
    return replace(record, step=step, campaign=campaign)


def add(scope: Scope, record: EncounterRecord, changes: list[Change]) -> None:
    """Store the state of a record that `advance` has numbered."""
    scope.run(
        _ADD,
        encounter_id=record.id,
        step=record.step,
        campaign_id=record.campaign.id,
        revision=record.revision,
        changes=codec.encode(changes),
        state=codec.encode(record.encounter),
    )


def store_state(scope: Scope, record: EncounterRecord) -> None:
    """Write over the present step's state."""
    scope.run(_UPDATE, encounter=record.id, at=record.step, state=codec.encode(record.encounter))


def between(scope: Scope, campaign_id: int, low: int, high: int) -> list[StoredStep]:
    """The steps from `low` to `high`, both included, in the order of play."""
    rows = scope.run(_BETWEEN, campaign=campaign_id, low=low, high=high)
    return [StoredStep(row.encounter_id, row.revision, _changes(row.changes)) for row in rows]


def rewound(scope: Scope, record: EncounterRecord, step: int) -> EncounterRecord:
    """A fight as it was at one of its campaign's steps. It has no state if it had not begun."""
    row = scope.run(_LAST, encounter=record.id, at=step).first()
    state = row and unless_damaged(row.state, Encounter, record.id)
    return replace(record, step=row and row.step, state=state)


def to_play_on(scope: Scope, record: EncounterRecord) -> Encounter:
    """The present state, set not to reuse the ids of undone steps: old buttons may carry them."""
    campaign = record.campaign
    if record.step is None or campaign.step == campaign.newest_step:
        return record.encounter
    undone = rewound(scope, record, campaign.newest_step).state
    return replace(record.encounter, next_id=undone.next_id) if undone else record.encounter


def forget_character(scope: Scope, campaign: Campaign, character_id: int) -> None:
    """Take a character out of the steps' changes, so that undo and redo leave it alone."""
    span = {"low": campaign.oldest_step, "high": campaign.newest_step}
    for row in scope.run(_NAMING, campaign=campaign.id, text=str(character_id), **span).all():
        others = [
            change
            for change in _changes(row.changes)
            if not (isinstance(change, CharacterChange) and change.id == character_id)
        ]
        scope.run(_UPDATE, encounter=row.encounter_id, at=row.step, changes=codec.encode(others))


def without_history(scope: Scope, record: EncounterRecord) -> EncounterRecord:
    """Drop every step but the present one."""
    old = record.campaign
    scope.run(_DROP, campaign=old.id, low=old.oldest_step, high=old.newest_step)
    return replace(record, campaign=replace(old, oldest_step=old.step, newest_step=old.step))


def idle(connection: Connection, since: int) -> list[tuple[int, int]]:
    """The server and id of each campaign that has steps to drop, and no fight since that time."""
    rows = Scope(connection, guild_id=0).run(_IDLE, before=since)
    return [(row.guild_id, row.id) for row in rows]


def prune(scope: Scope, campaign_id: int, since: int) -> None:
    """Drop all of an idle campaign's steps but the present one, unless it has been played since."""
    for oldest, step, newest in scope.run(_STILL_IDLE, campaign=campaign_id, before=since).all():
        scope.run(_DROP, campaign=campaign_id, low=oldest, high=newest)
        scope.run(_NARROW, campaign=campaign_id, oldest_step=step, newest_step=step)


def _changes(text: str) -> tuple[Change, ...]:
    return codec.decode(text, tuple[Change, ...])
