"""A server's settings, and the deletion of all that is stored for it."""

from sqlalchemy import select

from bot.storage import codec
from bot.storage.records import ServerSettings
from bot.storage.schema import encounters, metadata, servers, steps
from bot.storage.scope import SERVER, Scope
from rules.ruleset import DEFAULT, RuleSet

_OURS = servers.c.guild_id == SERVER
_SETTINGS = select(servers).where(_OURS)
_UPDATE = servers.update().where(_OURS)
_INSERT = servers.insert().values(guild_id=SERVER)


def settings(scope: Scope) -> ServerSettings:
    row = scope.run(_SETTINGS).first()
    if row is None:
        return ServerSettings()
    rules = codec.decode(row.rules, RuleSet) if row.rules else DEFAULT
    return ServerSettings(row.gm_role_id, row.gm_role_only, row.summary_channel_id, rules)


def save_settings(scope: Scope, new: ServerSettings) -> None:
    values = {
        "gm_role_id": new.gm_role_id,
        "gm_role_only": new.gm_role_only,
        "summary_channel_id": new.summary_channel_id,
        "rules": None if new.rules == DEFAULT else codec.encode(new.rules),
    }
    if not scope.run(_UPDATE, **values).rowcount:
        scope.run(_INSERT, **values)


def forget(scope: Scope) -> None:
    # Steps have no index by server, so they are found through their encounters.
    ours = select(encounters.c.id).where(encounters.c.guild_id == SERVER)
    for table in reversed(metadata.sorted_tables):
        rows = steps.c.encounter_id.in_(ours) if table is steps else table.c.guild_id == SERVER
        scope.run(table.delete().where(rows))
