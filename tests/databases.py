"""Databases with Boxcars' tables. Each kind is migrated once, and every test gets a copy."""

import asyncio
import shutil
from contextlib import asynccontextmanager

from bot.storage.database import Database
from tests.postgres import create_database, drop_database, fresh_database


class Templates:
    def __init__(self, folder):
        self.file, self.postgres = folder / "boxcars.db", None

    @asynccontextmanager
    async def copy(self, engine, file):
        """The address of a copy, which on SQLite is `file`."""
        if engine == "postgres":
            self.postgres = self.postgres or await _migrated(await create_database())
            async with fresh_database(like=self.postgres) as url:
                yield url
        else:
            if not self.file.exists():
                await _migrated(f"sqlite:///{self.file}")
            yield f"sqlite:///{shutil.copy(self.file, file)}"

    def close(self):
        if self.postgres:
            asyncio.run(drop_database(self.postgres))


async def _migrated(url):
    database = Database(url)
    await database.open()
    await database.close()
    return url
