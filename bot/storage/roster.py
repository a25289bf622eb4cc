"""A server's saved characters and monsters."""

import logging
from typing import TypeVar

from sqlalchemy import bindparam, select

from bot.storage import codec
from bot.storage.records import SavedCharacter
from bot.storage.schema import characters, monsters
from bot.storage.scope import SERVER, Scope
from rules.book.monster import Monster
from rules.combatants.combatant import Combatant
from rules.text.names import key

T = TypeVar("T")
log = logging.getLogger(__name__)

_OUR_CHARACTERS = characters.c.guild_id == SERVER
_CHARACTERS = select(characters).where(_OUR_CHARACTERS).order_by(characters.c.name_key)
_ADD_CHARACTER = characters.insert().values(guild_id=SERVER)
_DROP_CHARACTER = characters.delete().where(
    _OUR_CHARACTERS, characters.c.name_key == bindparam("key")
)
_FREE = characters.update().where(
    _OUR_CHARACTERS, characters.c.encounter_id == bindparam("encounter")
)
_MONSTERS = select(monsters).where(monsters.c.guild_id == SERVER).order_by(monsters.c.name_key)
_ADD_MONSTER = monsters.insert().values(guild_id=SERVER)
_DROP_MONSTER = monsters.delete().where(
    monsters.c.guild_id == SERVER, monsters.c.name_key == bindparam("key")
)


def saved_characters(scope: Scope) -> dict[str, SavedCharacter]:
    """By the key of their names."""
    return {
        row.name_key: SavedCharacter(who, row.encounter_id)
        for row in scope.run(_CHARACTERS)
        if (who := _read(scope, row.document, Combatant))
    }


def store_character(scope: Scope, saved: SavedCharacter) -> None:
    """In place of any damaged row of that name."""
    drop_character(scope, saved.who.name)
    scope.run(
        _ADD_CHARACTER,
        name_key=key(saved.who.name),
        encounter_id=saved.encounter_id,
        document=codec.encode(saved.who),
    )


def drop_character(scope: Scope, name: str) -> None:
    scope.run(_DROP_CHARACTER, key=key(name))


def free_characters(scope: Scope, encounter_id: int) -> None:
    scope.run(_FREE, encounter=encounter_id, encounter_id=None)


def saved_monsters(scope: Scope) -> dict[str, Monster]:
    """By the key of their names."""
    rows = scope.run(_MONSTERS)
    return {row.name_key: kind for row in rows if (kind := _read(scope, row.document, Monster))}


def store_monster(scope: Scope, monster: Monster) -> None:
    """In place of any damaged row of that name."""
    drop_monster(scope, monster.name)
    scope.run(_ADD_MONSTER, name_key=key(monster.name), document=codec.encode(monster))


def drop_monster(scope: Scope, name: str) -> None:
    scope.run(_DROP_MONSTER, key=key(name))


def _read(scope: Scope, text: str, kind: type[T]) -> T | None:
    """One damaged row must not shut a server out of the rest."""
    try:
        return codec.decode(text, kind)
    except codec.DamagedError:
        log.warning("Left out a damaged %s of server %s", kind.__name__, scope.guild_id)
        return None
