"""Whole commands pasted as text, which Discord's own client understands and simcord's does not."""

import re
from collections.abc import Sequence

import discord
from discord import app_commands
from simcord import MemberActor

from bot.client import Boxcars
from rules.errors import RuleError
from rules.text.names import choose, key, whole_number

Option = discord.AppCommandOptionType


def read_command(
    bot: Boxcars, text: str, members: Sequence[MemberActor]
) -> tuple[str, dict[str, object]]:
    """ "/attack target:Ogre 2 modifier:1" as a command's name and its options."""
    commands = (c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command))
    command = next((c for c in commands if re.match(rf"/{c.qualified_name}\b", text, re.I)), None)
    if command is None:
        raise RuleError("There is no such command. Type / to see them all.")
    parameters = {parameter.display_name: parameter for parameter in command.parameters}
    rest = text[len(command.qualified_name) + 1 :]
    unnamed, *pairs = re.split(rf"\s({'|'.join(parameters) or '$^'}):", rest)
    typed = dict(zip(pairs[::2], pairs[1::2], strict=True))
    if unnamed.strip() and parameters:
        typed.setdefault(next(iter(parameters)), unnamed)
    for name, parameter in parameters.items():
        if parameter.required and name not in typed:
            raise RuleError(f"/{command.qualified_name} needs {name}: and a value after it.")
    options = {name: _value(parameters[name], v.strip(), members) for name, v in typed.items()}
    return command.qualified_name, options


def _value(parameter: app_commands.Parameter, text: str, members: Sequence[MemberActor]) -> object:
    name = parameter.display_name
    if parameter.choices:
        return choose(
            text, [str(choice.value) for choice in parameter.choices], f"choice of {name}"
        )
    if parameter.type is Option.integer:
        return whole_number(
            text, name, int(parameter.min_value or 0), int(parameter.max_value or 0)
        )
    if parameter.type is Option.boolean:
        return choose(text, ("True", "False"), f"value of {name}") == "True"
    if parameter.type is Option.user:
        by_name = {member.user.global_name or member.name: member for member in members}
        known = next((n for n in by_name if key(n).startswith(key(text.lstrip("@")))), text)
        return by_name[choose(known, by_name, "member")]
    if parameter.type is not Option.string:
        raise RuleError(f"{name} cannot be pasted. Type the command's name alone and press Enter.")
    return text
