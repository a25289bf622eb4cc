"""Discord's objects, with the fields that discord.py needs."""

import itertools
import time
from dataclasses import dataclass, field

import discord

DISCORD_EPOCH_MS = 1_420_070_400_000
WHEN = "2024-01-01T00:00:00+00:00"
EPHEMERAL, LOADING = 64, 128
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
    bot_permissions: int = discord.Permissions.all_channel().value
    id: int = field(default_factory=snowflake)
    archived: bool = False  # As a thread may be.
    locked: bool = False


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
    }


def channel(where):
    return {
        "id": str(where.id),
        "guild_id": str(where.guild_id),
        "type": 0,
        "name": where.name,
        "position": 0,
    }


def guild(guild_id, channels):
    everyone = {"id": str(guild_id), "name": "@everyone", "permissions": str(BOT.permissions)}
    return {
        "id": str(guild_id),
        "name": "A server",
        "unavailable": False,
        "roles": [{**everyone, "colors": {"primary_color": 0}}],
        "members": [member(BOT)],
        "channels": [channel(one) for one in channels],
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
        elif isinstance(value, Upload):
            data["resolved"]["attachments"] = {"1": attachment(value)}
            value = "1"
        option = {"name": key, "type": types[key], "value": value}
        node["options"].append({**option, "focused": True} if key == focused else option)
    return data
