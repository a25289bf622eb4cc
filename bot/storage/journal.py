"""The journal, to which entries are only ever added."""

import logging
from collections.abc import Collection

from sqlalchemy import Executable, bindparam, select
from sqlalchemy.exc import IntegrityError

from bot.storage import codec
from bot.storage.records import EncounterRecord, Entry
from bot.storage.schema import journal
from bot.storage.scope import SERVER, Scope
from rules.errors import RuleError

log = logging.getLogger(__name__)

_ADD = journal.insert().values(guild_id=SERVER)
_ALL = (
    select(journal.c.revision, journal.c.entry)
    .where(journal.c.guild_id == SERVER, journal.c.encounter_id == bindparam("encounter"))
    .order_by(journal.c.revision)
)
_SOME = _ALL.where(journal.c.revision.in_(bindparam("revisions", expanding=True)))
_BETWEEN_ENCOUNTERS = (
    select(journal.c.interaction_id, journal.c.entry)
    .where(journal.c.guild_id == SERVER, journal.c.encounter_id.is_(None))
    .order_by(journal.c.interaction_id)
)


class RepeatedError(RuleError):
    """Discord delivered an interaction twice."""

    def __init__(self) -> None:
        super().__init__("That arrived twice, and counted once.")


def add(scope: Scope, interaction_id: int, entry: Entry, record: EncounterRecord | None) -> None:
    """Refuses a second entry for one interaction, which rolls back all that it did."""
    try:
        scope.run(
            _ADD,
            interaction_id=interaction_id,
            encounter_id=record and record.id,
            revision=record and record.revision,
            entry=codec.encode(entry),
        )
    except IntegrityError:
        raise RepeatedError from None


def entries(
    scope: Scope, record: EncounterRecord, only: Collection[int] | None = None
) -> dict[int, Entry]:
    """By revision, oldest first."""
    if only is None:
        return _read(scope, _ALL, encounter=record.id)
    return _read(scope, _SOME, encounter=record.id, revisions=list(only))


def between_encounters(scope: Scope) -> list[Entry]:
    return list(_read(scope, _BETWEEN_ENCOUNTERS).values())


def _read(scope: Scope, statement: Executable, **values: object) -> dict[int, Entry]:
    found = {}
    for number, text in scope.run(statement, **values):
        try:
            found[number] = codec.decode(text, Entry)
        except codec.DamagedError:
            log.warning("Left out a damaged journal entry of server %s", scope.guild_id)
    return found
