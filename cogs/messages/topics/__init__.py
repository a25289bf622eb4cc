"""The topics of /help, read from the Markdown files beside this one."""

import re
from functools import cache
from importlib.resources import files

from cogs.messages.reply import Reply, private
from rules.errors import RuleError
from rules.text.names import did_you_mean, key
from rules.text.wording import quoted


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
    """The topic with that in its title, or else the one that says it most."""
    titled = [title for title in topics() if key(typed) in key(title)]
    word = re.compile(rf"\b{re.escape(typed.strip(' /'))}", re.IGNORECASE)
    # In a tie, a rule wins over the pages that come before the rules.
    mentions = {title: len(word.findall(body)) for title, body in reversed(topics().items())}
    title = min(titled, key=len) if titled else max(mentions, key=lambda title: mentions[title])
    if not titled and not mentions[title]:
        hint = did_you_mean(typed, topics()) or " Pick a topic from the list."
        raise RuleError(f"There is no help on {quoted(typed)}.{hint}")
    return private(f"**{title}**\n{topics()[title]}")
