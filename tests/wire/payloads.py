"""Discord's objects, with the fields that discord.py needs."""

import itertools
import time
from dataclasses import dataclass, field

import discord

from bot.client import PERMISSIONS

DISCORD_EPOCH_MS = 1_420_070_400_000
WHEN = "2024-01-01T00:00:00+00:00"
EPHEMERAL, LOADING, CARD = 64, 128, 1 << 15
TEXT, VOICE, THREAD, PRIVATE_THREAD = 0, 2, 11, 12
INVITED = PERMISSIONS.value
_serial = itertools.count()


def snowflake():
    return (int(time.time() * 1000) - DISCORD_EPOCH_MS) << 22 | next(_serial) % 2**22


@dataclass(frozen=True)
class Member:
    name: str
    permissions: int = discord.Permissions.text().value
    roles: tuple[int, ...] = ()
    id: int = field(default_factory=snowflake)


@dataclass
class Channel:
    guild_id: int
    name: str = "table"
    bot_permissions: int = INVITED
    id: int = field(default_factory=snowflake)
    archived: bool = False  # As a thread may be.
    locked: bool = False
    kind: int = TEXT
    parent: "Channel | None" = None  # Of a thread.
    bot_added: bool = True  # To a private thread.
    bot_invited: bool = True  # To the server, which may have only the commands.

    @property
    def hidden_from_bot(self):
        return self.kind == PRIVATE_THREAD and not self.bot_added


@dataclass(frozen=True)
class Upload:
    name: str
    size: int
    url: str


BOT = Member("Boxcars", id=900_000_000_000_000_001)


def user(who):
    return {
        "id": str(who.id),
        "username": who.name,
        "discriminator": "0",
        "avatar": None,
        "bot": who is BOT,
    }


def member(who):
    return {
        "user": user(who),
        "roles": [str(role) for role in who.roles],
        "permissions": str(who.permissions),
        "joined_at": WHEN,
        "flags": 0,
    }


def application():
    return {
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": False,
        "bot_require_code_grant": False,
        "owner": user(Member("host")),
        "verify_key": "",
        "integration_types_config": {"0": {}, "1": {}},
    }


def channel(where):
    common = {
        "id": str(where.id),
        "guild_id": str(where.guild_id),
        "type": where.kind,
        "name": where.name,
    }
    if where.parent:
        state = {"archived": where.archived, "locked": where.locked, "archive_timestamp": WHEN}
        return {
            **common,
            "parent_id": str(where.parent.id),
            "owner_id": "1",
            "message_count": 0,
            "member_count": 0,
            "thread_metadata": {**state, "auto_archive_duration": 1440},
        }
    denied = discord.Permissions.all().value & ~where.bot_permissions
    own = {"id": str(BOT.id), "type": 1, "allow": str(where.bot_permissions), "deny": str(denied)}
    return {**common, "position": 0, "bitrate": 0, "user_limit": 0, "permission_overwrites": [own]}


def guild(guild_id, channels):
    may = BOT.permissions | discord.Permissions(view_channel=True).value
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(may)}
    return {
        "id": str(guild_id),
        "name": "A server",
        "unavailable": False,
        "roles": [{**everyone, "colors": {"primary_color": 0}}],
        "members": [member(BOT)],
        "channels": [channel(one) for one in channels if not one.parent],
        "threads": [channel(one) for one in channels if one.parent and not one.hidden_from_bot],
    }


def message(channel_id):
    return {
        "id": str(snowflake()),
        "channel_id": str(channel_id),
        "author": user(BOT),
        "type": 0,
        "flags": 0,
        "content": "",
        "timestamp": WHEN,
        "edited_timestamp": None,
        **dict.fromkeys(("tts", "pinned", "mention_everyone"), False),
        **{key: [] for key in ("embeds", "components", "attachments", "mentions", "mention_roles")},
    }


def components(holder):
    """Those of a message, at any depth."""
    for part in [*(holder.get("components") or ()), *filter(None, [holder.get("accessory")])]:
        yield part
        yield from components(part)


def attachment(file):
    return {"id": "1", "filename": file.name, "size": file.size, "url": file.url, "proxy_url": ""}


def interaction(kind, who, where, data):
    number = snowflake()
    return {
        "id": str(number),
        "application_id": str(BOT.id),
        "type": kind,
        "token": f"aW50ZXJhY3Rpb246{number}",
        "version": 1,
        "guild_id": str(where.guild_id),
        "channel_id": str(where.id),
        "channel": channel(where),
        "member": member(who),
        "app_permissions": str(where.bot_permissions),
        "attachment_size_limit": 10 * 2**20,
        "context": 0,
        "authorizing_integration_owners": {"0": str(where.guild_id)},
        "data": data,
    }


def registered(command):
    """A command as Discord hands it back: with fields added, and the defaults left out."""

    def trimmed(part):
        kept = {key: value for key, value in part.items() if value is not False and value != []}
        if "options" in kept:
            kept["options"] = [trimmed(option) for option in kept["options"]]
        return {**kept, "name_localizations": None, "description_localizations": None}

    permissions = command.get("default_member_permissions")
    return {
        **trimmed(command),
        "id": str(snowflake()),
        "application_id": str(BOT.id),
        "version": str(snowflake()),
        "nsfw": command.get("nsfw", False),
        "dm_permission": command.get("dm_permission", True),
        "default_member_permissions": None if permissions is None else str(permissions),
        "integration_types": command.get("integration_types") or [0],
    }


def invocation(commands, name, values, focused=None):
    """The data of a slash command, typed as it was registered."""
    first, *path = name.split()
    command = declared = next(one for one in commands if one["name"] == first)
    data = node = {"id": command["id"], "name": first, "type": 1, "resolved": {}}
    for word in path:
        declared = next(one for one in declared["options"] if one["name"] == word)
        node["options"] = [{"name": word, "type": declared["type"]}]
        node = node["options"][0]
    types = {option["name"]: option["type"] for option in declared.get("options", ())}
    node["options"] = []
    for key, value in values.items():
        if isinstance(value, Member):
            data["resolved"].setdefault("users", {})[str(value.id)] = user(value)
            data["resolved"].setdefault("members", {})[str(value.id)] = member(value)
            value = str(value.id)
        elif isinstance(value, Channel):
            data["resolved"]["channels"] = {str(value.id): {**channel(value), "permissions": "0"}}
            value = str(value.id)
        elif isinstance(value, Upload):
            data["resolved"]["attachments"] = {"1": attachment(value)}
            value = "1"
        option = {"name": key, "type": types[key], "value": value}
        node["options"].append({**option, "focused": True} if key == focused else option)
    return data
