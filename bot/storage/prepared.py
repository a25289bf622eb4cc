"""The fights that members have prepared. One unreadable row shuts nobody out of the rest."""

from msgspec import Struct
from sqlalchemy import bindparam, func, select

from bot.storage import codec
from bot.storage.schema import prepared_fights as table
from bot.storage.scope import SERVER, Scope
from rules.book.room import Room
from rules.text.names import key
from rules.text.wording import quoted


class PreparedFight(Struct, frozen=True):
    room: Room
    played_in: dict[int, int] = {}
    """For each channel, the id of the command that last brought it in. Ids rise with time."""


_OURS = table.c.guild_id == SERVER
_THEIRS = _OURS & (table.c.user_id == bindparam("member"))
_NAMED = _THEIRS & (table.c.name_key == bindparam("key"))
_OF_SERVER = select(table).where(_OURS).order_by(table.c.user_id, table.c.name_key)
_OF_MEMBER = select(table).where(_THEIRS)
_COUNT = select(func.count()).where(_THEIRS)
_SOME = _OF_MEMBER.where(table.c.name_key.in_(bindparam("keys", expanding=True)))
_INSERT = table.insert().values(guild_id=SERVER)
_DELETE = table.delete().where(_NAMED)


def of_member(scope: Scope, user_id: int) -> list[PreparedFight]:
    rows = scope.run(_OF_MEMBER, member=user_id)
    return [fight for row in rows if (fight := _read(scope, row.document))]


def of_server(scope: Scope) -> list[tuple[int, PreparedFight]]:
    """Each with the id of whoever prepared it."""
    rows = scope.run(_OF_SERVER)
    return [(row.user_id, fight) for row in rows if (fight := _read(scope, row.document))]


def count(scope: Scope, user_id: int) -> int:
    return int(scope.run(_COUNT, member=user_id).scalar_one())


def store(scope: Scope, user_id: int, *fights: PreparedFight) -> None:
    """Each takes the place of any that has the same full name."""
    by_key = {key(fight.room.full_name): fight for fight in fights}
    taken = scope.run(_SOME, member=user_id, keys=list(by_key)).all()
    for row in taken:
        if _is_damaged(row.document):
            raise codec.DamagedError(
                f"What you prepared as {quoted(by_key[row.name_key].room.full_name)} is damaged, "
                "so nothing was changed. "
                "Give that name to /encounter prepare with remove:True, and prepare it again."
            )
    scope.run_for_each(_DELETE, [{"member": user_id, "key": row.name_key} for row in taken])
    scope.run_for_each(
        _INSERT,
        [
            {"user_id": user_id, "name_key": name_key, "document": codec.encode(fight)}
            for name_key, fight in by_key.items()
        ],
    )


def drop(scope: Scope, user_id: int, full_name: str) -> None:
    scope.run(_DELETE, member=user_id, key=key(full_name))


def is_damaged(scope: Scope, user_id: int, full_name: str) -> bool:
    rows = scope.run(_SOME, member=user_id, keys=[key(full_name)]).all()
    return any(_is_damaged(row.document) for row in rows)


def _is_damaged(text: str) -> bool:
    """One that a newer version stored is refused instead."""
    try:
        codec.decode(text, PreparedFight)
    except codec.DamagedError:
        return True
    return False


def _read(scope: Scope, text: str) -> PreparedFight | None:
    return codec.unless_unreadable(text, PreparedFight, scope.guild_id)
