"""The journal. An entry is changed only to erase a member from it."""

import logging
from collections.abc import Collection, Mapping

from sqlalchemy import bindparam, select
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
_AFTER = _ALL.where(journal.c.revision > bindparam("after")).limit(bindparam("most"))
_OF_COMMAND = select(journal.c.part, journal.c.entry).where(
    journal.c.guild_id == SERVER, journal.c.interaction_id == bindparam("command")
)
_BETWEEN_ENCOUNTERS = (
    select(journal.c.entry)
    .where(journal.c.guild_id == SERVER, journal.c.encounter_id.is_(None))
    .order_by(journal.c.interaction_id, journal.c.part)
)


class RepeatedError(RuleError):
    """Discord delivered an interaction twice."""

    def __init__(self) -> None:
        super().__init__("That arrived twice, and counted once.", code="repeated")


def add(
    scope: Scope, interaction_id: int, part: int, entry: Entry, record: EncounterRecord | None
) -> None:
    """Refuses a command that has been entered before, which rolls back all that it did."""
    try:
        scope.run(
            _ADD,
            interaction_id=interaction_id,
            part=part,
            encounter_id=record and record.id,
            revision=record and record.revision,
            entry=codec.encode(entry),
        )
    except IntegrityError:
        raise RepeatedError from None


def entries(scope: Scope, record: EncounterRecord, revisions: Collection[int]) -> dict[int, Entry]:
    """By revision, oldest first."""
    return decoded(texts(scope, record, revisions))


def after(scope: Scope, record: EncounterRecord, revision: int, most: int) -> dict[int, Entry]:
    """The first entries that follow a revision."""
    rows = scope.run(_AFTER, encounter=record.id, after=revision, most=most)
    return decoded({row.revision: row.entry for row in rows})


def of_command(scope: Scope, interaction_id: int) -> list[Entry]:
    rows = scope.run(_OF_COMMAND, command=interaction_id)
    return list(decoded({row.part: row.entry for row in rows}).values())


def texts(
    scope: Scope, record: EncounterRecord, only: Collection[int] | None = None
) -> dict[int, str]:
    """Entries that are left for a worker to decode, since there may be thousands."""
    if only is None:
        rows = scope.run(_ALL, encounter=record.id)
    else:
        rows = scope.run(_SOME, encounter=record.id, revisions=list(only))
    return {row.revision: row.entry for row in rows.all()}


def texts_between_encounters(scope: Scope) -> dict[int, str]:
    return dict(enumerate(scope.run(_BETWEEN_ENCOUNTERS).scalars()))


def decoded(texts: Mapping[int, str]) -> dict[int, Entry]:
    found = {}
    for number, text in texts.items():
        try:
            found[number] = codec.decode(text, Entry)
        except codec.DamagedError as error:
            log.warning("Left out a damaged journal entry: %s", error.__cause__)
    return found
