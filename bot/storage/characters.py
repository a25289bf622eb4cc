"""Saved characters. One unreadable row shuts nobody out of the rest."""

from collections import Counter
from collections.abc import Collection, Iterable
from typing import Any

from sqlalchemy import Row, Select, bindparam, func, select

from bot.storage import codec
from bot.storage.records import SavedCharacter
from bot.storage.schema import characters as table
from bot.storage.schema import encounters
from bot.storage.scope import SERVER, Scope
from rules.combatants.combatant import Combatant
from rules.text.names import key

MOST_LISTED = 200

_OURS = table.c.guild_id == SERVER
_THIS = _OURS & (table.c.id == bindparam("character"))
_ALL = select(table).where(_OURS).order_by(table.c.name_key, table.c.id)
_BY_ID = select(table).where(_THIS)
_OF_OWNER = _ALL.where(table.c.owner_id == bindparam("member"))
_OF_MAKER = _ALL.where(table.c.maker_id == bindparam("member"))
_OF_CAMPAIGN = _ALL.where(table.c.campaign_id == bindparam("campaign"))
_NAMED = _ALL.where(table.c.name_key == bindparam("key"))
_NAMED_ANY = _ALL.where(table.c.name_key.in_(bindparam("keys", expanding=True)))
_BY_IDS = select(table).where(_OURS, table.c.id.in_(bindparam("ids", expanding=True)))
_STARTING = _ALL.where(
    func.substr(table.c.name_key, 1, bindparam("length")) == bindparam("key")
).limit(bindparam("most"))
_WAITING = _ALL.where(
    table.c.owner_id.is_(None),
    table.c.maker_id.is_(None)
    | table.c.maker_id.in_(bindparam("makers", expanding=True))
    | (table.c.offered_in == bindparam("channel")),
)
_KEEPER = func.coalesce(table.c.maker_id, table.c.owner_id)
_COUNTS = select(func.count(), func.count().filter(bindparam("member") == _KEEPER)).where(_OURS)
_FIGHTING = select(encounters.c.campaign_id).where(
    encounters.c.guild_id == SERVER, encounters.c.ended_at.is_(None), encounters.c.step.is_not(None)
)
_INSERT = table.insert().values(guild_id=SERVER)
_DELETE = table.delete().where(_THIS)
_FREE = table.update().where(_OURS, table.c.campaign_id == bindparam("campaign"))


def by_id(scope: Scope, id: int) -> SavedCharacter | None:
    return next(iter(_read(scope, _BY_ID, character=id)), None)


def by_ids(scope: Scope, ids: Collection[int]) -> list[SavedCharacter]:
    return _read(scope, _BY_IDS, ids=list(ids)) if ids else []


def of_server(scope: Scope) -> list[SavedCharacter]:
    return _read(scope, _ALL)


def of_owner(scope: Scope, user_id: int) -> list[SavedCharacter]:
    return _read(scope, _OF_OWNER, member=user_id)


def of_maker(scope: Scope, user_id: int) -> list[SavedCharacter]:
    return _read(scope, _OF_MAKER, member=user_id)


def of_campaign(scope: Scope, campaign_id: int) -> list[SavedCharacter]:
    return _read(scope, _OF_CAMPAIGN, campaign=campaign_id)


def ids_of_campaign(scope: Scope, campaign_id: int) -> set[int]:
    """Those of unreadable rows too."""
    return {row.id for row in scope.run(_OF_CAMPAIGN, campaign=campaign_id)}


def named(scope: Scope, name: str) -> list[SavedCharacter]:
    return _read(scope, _NAMED, key=key(name))


def starting_with(scope: Scope, text: str, most: int = MOST_LISTED) -> list[SavedCharacter]:
    return _read(scope, _STARTING, key=key(text), length=len(key(text)), most=most)


def waiting(scope: Scope, channel_id: int, makers: Iterable[int]) -> list[SavedCharacter]:
    """Those with no player yet that were imported in the channel, or by one of the makers."""
    return _read(scope, _WAITING, channel=channel_id, makers=list(makers))


def fighting_campaigns(scope: Scope) -> set[int]:
    """Those that are in a fight now."""
    return set(scope.run(_FIGHTING).scalars())


def counts(scope: Scope, user_id: int | None) -> tuple[int, int]:
    """How many the server has, and how many count against the member's limit."""
    of_server, of_member = scope.run(_COUNTS, member=user_id or 0).one()
    return of_server, of_member


def store(scope: Scope, saved: SavedCharacter) -> None:
    batch = Batch(scope)
    batch.store(None, saved)
    batch.write()


class Batch:
    """Changes to many characters, in a few statements. Its reads take in what it has yet to write.

    The rows with any of the `names` are fetched together, when the first is needed.
    """

    def __init__(self, scope: Scope, names: Iterable[str] = ()) -> None:
        self._scope = scope
        self._expected = set(map(key, names))
        self._rows: dict[str, list[Row[*tuple[Any, ...]]]] = {}
        self._new: dict[int, SavedCharacter] = {}
        self._new_by_name: dict[str, dict[int, SavedCharacter]] = {}
        self._unread: set[int] = set()
        self._stored_counts: dict[int | None, tuple[int, int]] = {}
        self._gained: Counter[int | None] = Counter()

    def named(self, name: str) -> list[SavedCharacter]:
        stored = _decoded(self._scope, self._rows_named(name))
        new = self._new_by_name.get(key(name), {}).values()
        return sorted([*stored, *new], key=lambda saved: saved.id)

    def counts(self, user_id: int | None) -> tuple[int, int]:
        if user_id not in self._stored_counts:
            self._stored_counts[user_id] = counts(self._scope, user_id)
        of_server, of_member = self._stored_counts[user_id]
        return of_server + self._gained.total(), of_member + (
            self._gained[user_id] if user_id else 0
        )

    def store(self, old: SavedCharacter | None, saved: SavedCharacter) -> None:
        """Refuses to give an owner a namesake of a row that cannot be read."""
        who = saved.who
        for row in self._rows_named(who.name):
            if who.owner is not None and row.owner_id == who.owner and row.id != saved.id:
                codec.check_readable(row.document, Combatant, who.name, "/character delete")
        if old:
            self._gained[old.keeper_id] -= 1
            self._new_by_name.get(key(old.who.name), {}).pop(old.id, None)
        else:
            self._unread.add(saved.id)
        self._gained[saved.keeper_id] += 1
        self._new[saved.id] = self._new_by_name.setdefault(key(who.name), {})[saved.id] = saved

    def write(self) -> None:
        """Ends the batch. Refuses to write over a row that cannot be read."""
        if not self._new:
            return
        for row in self._scope.run(_BY_IDS, ids=list(self._unread)).all() if self._unread else ():
            name = self._new[row.id].who.name
            codec.check_readable(row.document, Combatant, name, "/character delete")
        self._scope.run_for_each(_DELETE, [{"character": id} for id in self._new])
        self._scope.run_for_each(_INSERT, [_columns(saved) for saved in self._new.values()])

    def _rows_named(self, name: str) -> "list[Row[*tuple[Any, ...]]]":
        if key(name) not in self._rows:
            keys = list({key(name), *self._expected} - self._rows.keys())
            self._rows |= {each: [] for each in keys}
            for row in self._scope.run(_NAMED_ANY, keys=keys):
                self._rows[row.name_key].append(row)
        return [row for row in self._rows[key(name)] if row.id not in self._new]


def _columns(saved: SavedCharacter) -> dict[str, object]:
    own = {name: getattr(saved, name) for name in ("id", "campaign_id", "maker_id", "offered_in")}
    who = saved.who
    return {**own, "owner_id": who.owner, "name_key": key(who.name), "document": codec.encode(who)}


def drop(scope: Scope, id: int) -> None:
    scope.run(_DELETE, character=id)


def damaged(scope: Scope, name: str) -> list[int]:
    """The ids of the rows of that name that are damaged."""
    rows = scope.run(_NAMED, key=key(name))
    return [row.id for row in rows if codec.is_damaged(row.document, Combatant)]


def free_all(scope: Scope, campaign_id: int) -> None:
    scope.run(_FREE, campaign=campaign_id, campaign_id=None)


def _read(
    scope: Scope, query: "Select[*tuple[Any, ...]]", **values: object
) -> list[SavedCharacter]:
    return _decoded(scope, scope.run(query, **values))


def _decoded(scope: Scope, rows: "Iterable[Row[*tuple[Any, ...]]]") -> list[SavedCharacter]:
    return [
        SavedCharacter(who, row.campaign_id, row.maker_id, row.offered_in)
        for row in rows
        if (who := codec.unless_unreadable(row.document, Combatant, scope.guild_id))
    ]
