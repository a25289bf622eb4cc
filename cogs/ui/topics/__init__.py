"""The topics of /help, read from the Markdown files beside this one."""

import re
from functools import cache
from importlib.resources import files

from cogs.ui.reply import Reply, private
from rules.errors import RuleError
from rules.names import did_you_mean, key, quoted


@cache
def topics() -> dict[str, str]:
    """Each topic's text by its title: playing first, then the rules."""
    found = {}
    for name in ("playing.md", "rules.md"):
        page = files(__name__).joinpath(name).read_text(encoding="utf-8")
        for section in re.split(r"^## ", page, flags=re.MULTILINE)[1:]:
            title, _, body = section.partition("\n")
            found[title.strip()] = body.strip()
    return found


def page(typed: str) -> Reply:
    """The topic with that title, or else the one that it is nearest to or is most about."""
    wanted = key(typed)
    titled = sorted((t for t in topics() if wanted in key(t)), key=len)
    told = sorted(topics(), key=lambda title: -key(topics()[title]).count(wanted))
    title = titled[0] if titled else told[0]
    if not titled and wanted not in key(topics()[title]):
        hint = did_you_mean(typed, topics()) or " /help alone lists the topics."
        raise RuleError(f"There is no help on {quoted(typed)}.{hint}")
    return private(f"**{title}**\n{topics()[title]}")
