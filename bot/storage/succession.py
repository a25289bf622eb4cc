"""One encounter following another in a channel, and that being taken back."""

from sqlalchemy import bindparam, exists, func, select

from bot.storage.encounters import set_board
from bot.storage.records import EncounterRecord
from bot.storage.schema import encounters, journal
from bot.storage.scope import SERVER, Scope

_OURS = encounters.c.guild_id == SERVER
_LOWEST = select(func.min(encounters.c.number)).where(
    _OURS, encounters.c.channel_id == bindparam("channel")
)
_RENUMBER = encounters.update().where(_OURS, encounters.c.id == bindparam("encounter"))
_ENDED_BY = select(
    exists().where(
        journal.c.guild_id == SERVER,
        journal.c.interaction_id == bindparam("later"),
        journal.c.encounter_id == bindparam("earlier"),
    )
)


def hand_on_board(scope: Scope, old: EncounterRecord, new: EncounterRecord) -> None:
    """The next redrawing posts the new encounter's board, and takes this one down."""
    set_board(scope, old.id, None, None)
    set_board(scope, new.id, old.board_id, None)


def set_aside(scope: Scope, record: EncounterRecord) -> None:
    """Number it below 1, which makes the one before it the newest again. Its journal is kept."""
    lowest = scope.run(_LOWEST, channel=record.channel_id).scalar_one()
    scope.run(_RENUMBER, encounter=record.id, number=min(lowest, 1) - 1)


def was_ended_by(scope: Scope, earlier: EncounterRecord, later: EncounterRecord) -> bool:
    """Whether one command ended the first and began the second, which has that command's id."""
    return bool(scope.run(_ENDED_BY, earlier=earlier.id, later=later.id).scalar())
