"""Finding one member in all of a server's tables, and taking them out."""

import re
from collections.abc import Collection
from typing import Any

import msgspec
from msgspec.structs import replace
from sqlalchemy import bindparam, func, select

from bot.storage import codec
from bot.storage.records import Entry
from bot.storage.schema import (
    campaigns,
    characters,
    encounters,
    journal,
    monsters,
    outbox,
    prepared_fights,
    steps,
)
from bot.storage.scope import SERVER, Scope

NOBODY, NAME = 1, "A former member"
"""What is left in the place of an erased member's id and name."""

_OURS = journal.c.guild_id == SERVER
_MATCHING = _OURS & journal.c.entry.contains(bindparam("text"))
_COUNT = select(func.count()).where(_MATCHING)
_ENTRIES = select(*journal.c["interaction_id", "part", "entry"]).where(_MATCHING)
_SOME = _ENTRIES.limit(bindparam("most"))
_REWRITE = journal.update().where(
    _OURS, journal.c.interaction_id == bindparam("command"), journal.c.part == bindparam("which")
)
_NOTED = re.compile(r"(benched|unbenched|added|dropped) (.*?)( as a GM|)", re.S)
_DOCUMENTS = (
    journal.c.entry,
    steps.c.state,
    steps.c.changes,
    encounters.c.plans,
    outbox.c.document,
)


def count_entries(scope: Scope, user_id: int) -> int:
    return int(scope.run(_COUNT, text=_author(user_id)).scalar_one())


def entries(scope: Scope, user_id: int) -> dict[int, str]:
    """The member's own entries of the journal, oldest first, left for a worker to decode."""
    rows = sorted(map(tuple, scope.run(_ENTRIES, text=_author(user_id))))
    return {number: entry for number, (_, _, entry) in enumerate(rows)}


def erase_entries(scope: Scope, user_id: int, most: int) -> set[str]:
    """Take a member's name, id and own words out of some entries. Returns the names found."""
    names = set()
    for row in scope.run(_SOME, text=_author(user_id), most=most).all():
        # As plain JSON, so that an entry keeps the version in which it was written.
        text = row.entry.replace(_author(user_id), _author(NOBODY))
        names.add(NAME)
        if not codec.is_damaged(text, Entry):
            names.add(codec.decode(text, Entry).user_name)
            text = msgspec.json.encode(_without_words(msgspec.json.decode(text))).decode()
        scope.run(_REWRITE, command=row.interaction_id, which=row.part, entry=text)
    return names


def erase_the_rest(scope: Scope, user_id: int, names: Collection[str]) -> None:
    """Delete what the member keeps, and take their id and names out of what others keep."""
    for table, whose in (
        (prepared_fights, "user_id"),
        (monsters, "user_id"),
        (characters, "owner_id"),
    ):
        scope.run(table.delete().where(table.c.guild_id == SERVER, table.c[whose] == user_id))
    made = (characters.c.guild_id == SERVER) & (characters.c.maker_id == user_id)
    scope.run(characters.delete().where(made, characters.c.owner_id.is_(None)))
    scope.run(characters.update().where(made).values(maker_id=NOBODY))
    founded = (campaigns.c.guild_id == SERVER) & (campaigns.c.founder_id == user_id)
    scope.run(campaigns.update().where(founded).values(founder_id=NOBODY))
    _erase_from_notes(scope, user_id, names)
    for column in _DOCUMENTS:
        unowned = func.replace(column, f'"owner":{user_id}', '"owner":null')
        rows = (column.table.c.guild_id == SERVER) & column.contains(str(user_id))
        scope.run(
            column.table.update()
            .where(rows)
            .values({column: func.replace(unowned, str(user_id), str(NOBODY))})
        )


def _erase_from_notes(scope: Scope, user_id: int, names: Collection[str]) -> None:
    """Anyone can take any name, so a name counts only in a note that is too old to hold an id."""
    for row in scope.run(_ENTRIES, text='"kind":"moderation"').all():
        entry = codec.unless_unreadable(row.entry, Entry, scope.guild_id)
        noted = entry and _NOTED.fullmatch(entry.note)
        if entry and noted and (entry.about_id == user_id if entry.about_id else noted[2] in names):
            text = codec.encode(replace(entry, note=f"{noted[1]} {NAME}{noted[3]}"))
            scope.run(_REWRITE, command=row.interaction_id, which=row.part, entry=text)


def _author(user_id: int) -> str:
    return f'"user_id":{user_id},"user_name"'


def _without_words(part: Any, depth: int = 0) -> Any:
    """An entry's own note is the bot's wording. Those inside its action and events were typed."""
    if isinstance(part, list):
        return [_without_words(inner, depth) for inner in part]
    if not isinstance(part, dict):
        return part
    blank = {"say": "", "note": ""} if depth else {"user_name": NAME, "kept": [], "changes": []}
    inside = depth + ("user_name" in part)
    return {name: blank.get(name, _without_words(inner, inside)) for name, inner in part.items()}
