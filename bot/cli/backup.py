"""`boxcars backup` and `boxcars restore`."""

import asyncio
import logging
from pathlib import Path

from bot.cli.run import read_settings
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
    return read_settings().database_url
