"""A server's saved characters and monsters. One unreadable row shuts nobody out of the rest."""

import logging
from collections.abc import Callable, Mapping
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
        named = ours & table.c.name_key.in_(bindparam("keys", expanding=True))
        self.every = select(table).where(ours).order_by(table.c.name_key)
        self.some = select(table).where(named)
        self.insert = table.insert().values(guild_id=SERVER)
        self.delete = table.delete().where(named)

    def fault(self, scope: Scope, name: str) -> codec.UnreadableError | None:
        """Why the row of that name cannot be read, if there is such a row."""
        try:
            for row in scope.run(self.some, keys=[key(name)]):
                codec.decode(row.document, self.kind)
        except codec.NewerError as error:
            return error
        except codec.DamagedError:
            return codec.DamagedError(
                f"What is saved as {quoted(name)} is damaged, so nothing was changed. Whoever "
                f"hosts the bot can restore it, or Manage Server can drop it with {self.way_out}."
            )
        return None

    def store(
        self,
        scope: Scope,
        was: Mapping[str, T],
        now: Mapping[str, T],
        parts: Callable[[T], tuple[Combatant | Monster, dict[str, object]]],
    ) -> None:
        """Write what differs. `parts` gives the document of one, and its other columns."""
        if gone := [name for name in was if was[name] != now.get(name)]:
            scope.run(self.delete, keys=gone)
        if new := {name: parts(one) for name, one in now.items() if one != was.get(name)}:
            for row in scope.run(self.some, keys=list(new)).all():
                if fault := self.fault(scope, new[row.name_key][0].name):
                    raise fault
            rows = [
                {"name_key": name, "document": codec.encode(document), **columns}
                for name, (document, columns) in new.items()
            ]
            scope.run_each(self.insert, rows)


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


def store_characters(
    scope: Scope, was: dict[str, SavedCharacter], now: dict[str, SavedCharacter]
) -> None:
    _CHARACTERS.store(scope, was, now, lambda one: (one.who, {"encounter_id": one.encounter_id}))


def drop_character(scope: Scope, name: str) -> None:
    scope.run(_CHARACTERS.delete, keys=[key(name)])


def is_damaged_character(scope: Scope, name: str) -> bool:
    return isinstance(_CHARACTERS.fault(scope, name), codec.DamagedError)


def free_characters(scope: Scope, encounter_id: int) -> None:
    scope.run(_FREE, encounter=encounter_id, encounter_id=None)


def saved_monsters(scope: Scope) -> dict[str, Monster]:
    """By the key of their names."""
    rows = scope.run(_MONSTERS.every)
    return {row.name_key: kind for row in rows if (kind := _read(scope, row.document, Monster))}


def store_monsters(scope: Scope, was: dict[str, Monster], now: dict[str, Monster]) -> None:
    _MONSTERS.store(scope, was, now, lambda monster: (monster, {}))


def drop_monster(scope: Scope, name: str) -> None:
    scope.run(_MONSTERS.delete, keys=[key(name)])


def is_damaged_monster(scope: Scope, name: str) -> bool:
    return isinstance(_MONSTERS.fault(scope, name), codec.DamagedError)


def _read(scope: Scope, text: str, kind: type[T]) -> T | None:
    try:
        return codec.decode(text, kind)
    except codec.UnreadableError as error:
        log.warning("Left out a %s of server %s: %s", kind.__name__, scope.guild_id, error)
        return None
