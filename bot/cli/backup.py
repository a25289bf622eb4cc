"""`boxcars backup` and `boxcars restore`."""

import asyncio
import logging
import os
from pathlib import Path

from bot.cli.run import read_env_file
from bot.settings import Settings
from bot.storage import backup


def back_up(file: Path) -> None:
    rows = asyncio.run(backup.back_up(_database_url(), file))
    print(f"Backed up {rows:,} rows to {file}.")


def restore(file: Path) -> None:
    rows = asyncio.run(backup.restore(_database_url(), file))
    print(f"Restored {rows:,} rows from {file}.")


def _database_url() -> str:
    # A refusal is all that needs saying, so the log's copy of it goes nowhere.
    logging.getLogger().addHandler(logging.NullHandler())
    return Settings.from_env({**read_env_file(Path(".env")), **os.environ}).database_url
