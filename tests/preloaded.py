"""What the fork server holds, so that no worker or forked bot of the tests loads it again."""

import gc
import importlib

from bot.client import EXTENSIONS
from cogs.presses import ANSWERING
from rules.book import games
from rules.reading.starters import starters

for module in (
    *EXTENSIONS,
    *(f"cogs.{name}" for name in ANSWERING),
    "alembic.command",
    "bot.cli.run",
    "pytest",
    "sqlalchemy.dialects.sqlite",
):
    importlib.import_module(module)
games.every_game()
starters()
gc.freeze()
