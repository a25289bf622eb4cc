"""What DATABASE_URL names: a file that may vanish, or a hosted PostgreSQL."""

from pathlib import Path

import pytest
from sqlalchemy import make_url, text

from bot.storage.database import Database, StorageError
from tests.postgres import fresh_database


async def test_a_file_that_is_deleted_under_the_bot_is_noticed(table, database_url, caplog):
    await table.set_up()
    file = Path(make_url(database_url).database)
    away = file.rename(file.with_name("away"))  # noqa: ASYNC240
    for _ in ("gone", "another in its place"):
        answer = await table.gm("damage", target="Brom", amount="5")
        assert answer.private and "deleted or replaced" in answer.text
        file.touch()  # noqa: ASYNC240
    assert str(file) in caplog.text

    away.replace(file)
    assert (await table.sheet("Brom"))["hp"] == 24


def with_options(url, **options):
    return make_url(url).update_query_dict(options).render_as_string(hide_password=False)


async def test_a_hosted_address_works_and_leaves_no_statement_in_a_session():
    async with fresh_database() as url:
        options = {"connect_timeout": "10", "channel_binding": "require", "pgbouncer": "true"}
        database = Database(with_options(url, **options))
        await database.open()
        try:
            # Behind a pooler, the next transaction may be in a session that lacks them.
            prepared = text("SELECT count(*) FROM pg_prepared_statements")
            for run in (database.write, database.read):
                assert await run(lambda db: db.scalar(prepared)) == 0
        finally:
            await database.close()


async def test_an_option_that_is_refused_is_named():
    async with fresh_database() as url:
        with pytest.raises(StorageError, match=r"\(color\)"):
            await Database(with_options(url, application_name="bx", color="red")).open()
