import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext
from alembic.script import ScriptDirectory
from sqlalchemy import inspect

from bot.storage.database import MIGRATIONS, Database, versions
from bot.storage.schema import metadata


@pytest.mark.both_databases
async def test_the_migrations_make_the_tables_of_the_schema(database_url):
    def compare(connection):
        options = {"compare_type": True, "compare_server_default": True}
        context = MigrationContext.configure(connection, opts=options)
        assert compare_metadata(context, metadata) == []
        # Alembic does not compare primary keys.
        for name, table in metadata.tables.items():
            key = inspect(connection).get_pk_constraint(name)["constrained_columns"]
            assert key == table.primary_key.columns.keys()

    database = Database(database_url)
    await database.open()
    try:
        await database.read(compare)
    finally:
        await database.close()


def test_a_migrations_file_is_named_for_its_version():
    known = ScriptDirectory(str(MIGRATIONS)).walk_revisions()
    assert versions() == [script.revision for script in known]
