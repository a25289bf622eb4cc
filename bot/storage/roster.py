"""A server's saved characters and monsters. One unreadable row shuts nobody out of the rest."""

import logging
from typing import TypeVar

from sqlalchemy import Table, bindparam, select

from bot.storage import codec
from bot.storage.records import SavedCharacter
from bot.storage.schema import characters, monsters
from bot.storage.scope import SERVER, Scope
from rules.book.monster import Monster
from rules.combatants.combatant import Combatant
from rules.text.names import key
from rules.text.wording import quoted

T = TypeVar("T")
log = logging.getLogger(__name__)


class _Rows:
    """The statements for a table of documents that are found by name."""

    def __init__(self, table: Table, kind: type, way_out: str) -> None:
        self.kind, self.way_out = kind, way_out
        ours = table.c.guild_id == SERVER
        named = ours & (table.c.name_key == bindparam("key"))
        self.every = select(table).where(ours).order_by(table.c.name_key)
        self.one = select(table.c.document).where(named)
        self.insert = table.insert().values(guild_id=SERVER)
        self.delete = table.delete().where(named)

    def fault(self, scope: Scope, name: str) -> codec.UnreadableError | None:
        """Why the row of that name cannot be read, if there is such a row."""
        try:
            for text in scope.run(self.one, key=key(name)).scalars():
                codec.decode(text, self.kind)
        except codec.NewerError as error:
            return error
        except codec.DamagedError:
            return codec.DamagedError(
                f"What is saved as {quoted(name)} is damaged, so nothing was changed. Whoever "
                f"hosts the bot can restore it, or Manage Server can drop it with {self.way_out}."
            )
        return None

    def add(self, scope: Scope, name: str, document: object, **columns: object) -> None:
        if fault := self.fault(scope, name):
            raise fault
        scope.run(self.insert, name_key=key(name), document=codec.encode(document), **columns)


_CHARACTERS = _Rows(characters, Combatant, "/character delete")
_MONSTERS = _Rows(monsters, Monster, "/server forget monster")
_FREE = characters.update().where(
    characters.c.guild_id == SERVER, characters.c.encounter_id == bindparam("encounter")
)


def saved_characters(scope: Scope) -> dict[str, SavedCharacter]:
    """By the key of their names."""
    return {
        row.name_key: SavedCharacter(who, row.encounter_id)
        for row in scope.run(_CHARACTERS.every)
        if (who := _read(scope, row.document, Combatant))
    }


def add_character(scope: Scope, saved: SavedCharacter) -> None:
    _CHARACTERS.add(scope, saved.who.name, saved.who, encounter_id=saved.encounter_id)


def drop_character(scope: Scope, name: str) -> None:
    scope.run(_CHARACTERS.delete, key=key(name))


def is_damaged_character(scope: Scope, name: str) -> bool:
    return isinstance(_CHARACTERS.fault(scope, name), codec.DamagedError)


def free_characters(scope: Scope, encounter_id: int) -> None:
    scope.run(_FREE, encounter=encounter_id, encounter_id=None)


def saved_monsters(scope: Scope) -> dict[str, Monster]:
    """By the key of their names."""
    rows = scope.run(_MONSTERS.every)
    return {row.name_key: kind for row in rows if (kind := _read(scope, row.document, Monster))}


def add_monster(scope: Scope, monster: Monster) -> None:
    _MONSTERS.add(scope, monster.name, monster)


def drop_monster(scope: Scope, name: str) -> None:
    scope.run(_MONSTERS.delete, key=key(name))


def is_damaged_monster(scope: Scope, name: str) -> bool:
    return isinstance(_MONSTERS.fault(scope, name), codec.DamagedError)


def _read(scope: Scope, text: str, kind: type[T]) -> T | None:
    try:
        return codec.decode(text, kind)
    except codec.UnreadableError as error:
        log.warning("Left out a %s of server %s: %s", kind.__name__, scope.guild_id, error)
        return None
