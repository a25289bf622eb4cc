"""Write the pages that come from the bot itself: python -m docs.generate"""

import asyncio
import re
from collections.abc import Iterator
from pathlib import Path

from discord import AppCommandOptionType, app_commands

from bot.client import EXTENSIONS, Boxcars
from bot.settings import Settings
from cogs.help.topics import topics
from docs import tables

DOCS = Path(__file__).parent
BY_GAME = re.compile(r"(?m)(?:^In [^:\n]{1,30}:\n(?:- .*\n)+)+")
NOTICE = "<!-- Written by `python -m docs.generate` from {}. -->"
RULES = """# Rules

The rules are the work of three authors. We took their mechanics, and wrote the words ourselves.

- **Jason Vey**: the revised 2d6 combat of *Spellcraft & Swordplay*, second edition, described at
  wastedlandsfantasy.blogspot.com in March 2022.
- **Erin Smale**: "Critical Damage", for *Swords & Wizardry*, at welshpiper.com/critical-damage.
- **Greg MacKenzie**: the Hit Dice variant, in his comments on that article.

Boxcars is not affiliated with or endorsed by these authors, or the publishers of those games.
Where they are silent we made a ruling, and each section says which parts those are. In Discord,
`/help topic` shows the same sections."""


def _sections() -> dict[str, str]:
    return {title: body for title, body in topics().items() if "-# Source:" in body}


def _anchor(title: str) -> str:
    return "#" + title.lower().replace(" ", "-").replace("'", "")


def _markdown(body: str) -> str:
    """Discord breaks a line at each line end; Markdown needs a blank line, except in a list."""
    lines = re.sub(r"^-# (.*)", r"*\1*", body, flags=re.MULTILINE).splitlines()
    return re.sub(r"(?m)^(- .*)\n\n(?=- )", r"\1\n", "\n\n".join(filter(None, lines)))


def tables_page() -> str:
    """The lists that `/help` writes from a game's tables, and then spells and monsters."""
    parts = [NOTICE.format("rules/book"), tables.INTRO]
    for title, body in _sections().items():
        if lists := BY_GAME.findall(body):
            parts += [f"## {title}", f"[The rule](rules.md{_anchor(title)})."]
            parts += map(_markdown, lists)
    return "\n\n".join([*parts, tables.spells_and_monsters()]) + "\n"


def rules_page() -> str:
    sections = _sections()
    contents = " · ".join(f"[{title}]({_anchor(title)})" for title in sections)
    parts = [NOTICE.format("cogs/help/topics"), RULES, contents]
    for title, body in sections.items():
        link = f"[Each game's numbers](tables.md{_anchor(title)}).\n"
        parts += [f"## {title}", _markdown(BY_GAME.sub(link, body))]
    return "\n\n".join(parts) + "\n"


async def commands_page() -> str:
    bot = Boxcars(Settings.from_env({}))
    for name in EXTENSIONS:
        await bot.load_extension(name)
    commands = [c for c in bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    for name in EXTENSIONS:
        await bot.unload_extension(name)
    parts = [
        NOTICE.format("the command tree"),
        "# Commands",
        "Options in [brackets] may be left out. [Running a game](running-a-game.md#who-may-do-what)"
        " says who may use what.",
    ]
    for command in sorted(commands, key=lambda command: command.qualified_name):
        parts += [f"## /{command.qualified_name}", command.description]
        if rows := list(_rows(command.parameters)):
            parts.append("\n".join(["| option | takes | meaning |", "|---|---|---|", *rows]))
    return "\n\n".join(parts) + "\n"


def _rows(parameters: list[app_commands.Parameter]) -> Iterator[str]:
    kinds = {"string": "text", "boolean": "True, False", "user": "member", "attachment": "file"}
    for option in parameters:
        takes = kinds.get(option.type.name, option.type.name)
        if option.choices:
            takes = ", ".join(choice.name for choice in option.choices)
        elif option.type is AppCommandOptionType.integer:
            takes = f"{option.min_value} to {option.max_value}"
        name = option.display_name if option.required else f"[{option.display_name}]"
        yield f"| `{name}` | {takes} | {option.description} |"


async def pages() -> dict[Path, str]:
    return {
        DOCS / "commands.md": await commands_page(),
        DOCS / "rules.md": rules_page(),
        DOCS / "tables.md": tables_page(),
    }


if __name__ == "__main__":
    for path, page in asyncio.run(pages()).items():
        path.write_text(page, encoding="utf-8")
