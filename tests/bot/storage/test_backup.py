import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from sqlalchemy.util import await_only

import bot
from bot.cli import main
from bot.storage import backup
from bot.storage import database as plumbing
from bot.storage.database import Database
from bot.storage.schema import metadata
from rules.errors import RuleError


@pytest.fixture
def file(tmp_path):
    (tmp_path / "backups").mkdir()
    return tmp_path / "backups" / "50% of Zoë's #1?.db"


@pytest.fixture
async def fight(table):
    """In its first round, with a row in every table."""
    await table.manager("server settings", summary_channel=table.channel)
    await table.set_up()
    await table.begin()
    await table.gm("damage", target="Brom", amount="5", note="'; -- “é” 🎲")
    return table


@pytest.fixture
def upgrade_boxcars(monkeypatch, tmp_path):
    def upgrade():
        folder = shutil.copytree(plumbing.MIGRATIONS, tmp_path / "migrations")
        (folder / "versions" / "later.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'later', {plumbing.versions()[0]!r}"
            "\ndef upgrade():\n    op.execute('ALTER TABLE monsters ADD lair TEXT')"
            "\n    op.execute(\"UPDATE monsters SET lair = name_key || ' cave'\")\n"
        )
        monkeypatch.setattr(plumbing, "MIGRATIONS", folder)

    return upgrade


async def read(url, work):
    database = Database(url)
    await database.open(migrating=False)
    try:
        return await database.read(work)
    finally:
        await database.close()


def every_row(connection):
    return {name: set(connection.execute(t.select())) for name, t in metadata.tables.items()}


def tamper(file, statement):
    with closing(sqlite3.connect(file, isolation_level=None)) as connection:
        connection.execute(statement)


@pytest.mark.both_databases
async def test_a_fight_is_backed_up_during_play_and_goes_on_after_a_restore(
    fight, database_url, empty_url, file, monkeypatch
):
    await fight.gm("encounter prepare", name="Ossuary", monsters="2 ghouls")
    before = await read(database_url, every_row)
    # The tests of deadlines restore a message that is owed.
    assert all(rows for name, rows in before.items() if name != "outbox")
    put = backup.Connection.execute

    def play_between_batches(connection, statement, *rows, **options):
        if not connection.dialect.is_async and getattr(statement, "is_insert", False):
            await_only(fight.gm("damage", target="Ogre", amount="1"))
        return put(connection, statement, *rows, **options)

    with monkeypatch.context() as patch:
        patch.setattr(backup, "ROWS_AT_ONCE", 3)
        patch.setattr(backup.Connection, "execute", play_between_batches)
        assert await backup.back_up(database_url, file) == sum(map(len, before.values()))
    assert (await fight.sheet("Ogre"))["hp"] <= 19 - len(before)
    assert list(file.parent.iterdir()) == [file]

    await backup.restore(empty_url, file)
    assert await read(empty_url, every_row) == before

    fight.settings = bot.Settings.from_env({"DATABASE_URL": empty_url})
    await fight.restart()
    assert {name: who["hp"] for name, who in (await fight.everyone()).items()} == {
        "Brom": 19,
        "Ogre": 19,
    }
    await fight.gm("undo")
    await fight.gm("damage", target="Brom", amount="2")
    assert (await fight.sheet("Brom"))["hp"] == 22
    await fight.gm("encounter add", prepared="Ossuary")
    assert "Ghoul 2" in await fight.everyone()


@pytest.mark.both_databases
async def test_an_older_database_is_backed_up_as_it_is_and_restored_up_to_date(
    fight, database_url, empty_url, file, upgrade_boxcars
):
    version, before = plumbing.versions()[0], await read(database_url, every_row)
    upgrade_boxcars()
    await backup.back_up(database_url, file)
    saved = file.read_bytes()
    with pytest.raises(RuleError, match="not empty"):
        await backup.restore(database_url, file)
    assert await read(database_url, plumbing.version_of) == version
    assert await read(database_url, every_row) == before

    await backup.restore(empty_url, file)
    assert await read(empty_url, every_row) == before
    lair = await read(empty_url, lambda db: db.exec_driver_sql("SELECT lair FROM monsters").one())
    assert lair == ("ogre cave",)
    assert file.read_bytes() == saved


async def test_a_restore_that_fails_partway_leaves_nothing_and_can_be_tried_again(
    fight, database_url, empty_url, file
):
    await backup.back_up(database_url, file)
    spoiled = Path(shutil.copy(file, file.with_name("spoiled.db")))
    tamper(spoiled, "UPDATE steps SET encounter_id = 1 WHERE step = 2")
    with pytest.raises(RuleError, match=r"spoiled\.db is damaged"):
        await backup.restore(empty_url, spoiled)
    assert not any((await read(empty_url, every_row)).values())
    await backup.restore(empty_url, file)
    assert await read(empty_url, every_row) == await read(database_url, every_row)


async def test_a_backup_that_fails_partway_leaves_no_file(fight, database_url, file, monkeypatch):
    def migrate_onto_a_small_disk(connection, version):
        plumbing.migrate(connection, version)
        # It takes up the pages that migrating has freed.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = zeroblob(999999)")
        connection.exec_driver_sql("PRAGMA max_page_count=1")

    monkeypatch.setattr(backup, "migrate", migrate_onto_a_small_disk)
    with pytest.raises(RuleError, match="cannot be written: check the disk's free space"):
        await backup.back_up(database_url, file)
    assert not list(file.parent.iterdir())


async def test_a_file_that_appears_meanwhile_is_not_replaced(
    table, database_url, file, monkeypatch
):
    monkeypatch.setattr(backup, "_copy", lambda *_: file.write_text("notes"))
    with pytest.raises(RuleError, match="exists already"):
        await backup.back_up(database_url, file)
    assert (list(file.parent.iterdir()), file.read_text()) == ([file], "notes")


async def test_a_database_that_was_never_used_is_not_backed_up(empty_url, file, tmp_path):
    with pytest.raises(RuleError, match="DATABASE_URL"):
        await backup.back_up(empty_url, file)
    assert list(tmp_path.rglob("*")) == [file.parent]


class TestCommandLine:
    @pytest.fixture(autouse=True)
    def folder(self, tmp_path, monkeypatch, capsys):
        monkeypatch.chdir(tmp_path)
        monkeypatch.delenv("DATABASE_URL", raising=False)
        with backup._opened(Path("game.db"), "") as connection:
            plumbing.migrate(connection)
        tamper(
            "game.db",
            "INSERT INTO monsters VALUES (1, 1, 'ogre', 1, 0, '{}'), (1, 1, 'orc', 1, 0, '{}')",
        )
        Path(".env").write_text("DATABASE_URL=sqlite:///game.db\n")
        assert main(["backup", "copy.db"]) == 0
        assert capsys.readouterr() == ("Backed up 2 rows to copy.db.\n", "")

    @pytest.fixture
    def refused(self, capsys):
        def check(command, cause):
            before = {path: path.read_bytes() for path in Path().iterdir()}
            assert main(command.split()) == 1
            out, error = capsys.readouterr()
            assert cause in error
            assert (out, error.count("\n")) == ("", 1)
            assert {path: path.read_bytes() for path in Path().iterdir()} == before

        return check

    def test_the_environment_comes_before_the_env_file(self, monkeypatch, capsys):
        monkeypatch.setenv("DATABASE_URL", "sqlite:///new.db")
        assert main(["restore", "copy.db"]) == 0
        assert capsys.readouterr() == ("Restored 2 rows from copy.db.\n", "")

    @pytest.mark.parametrize(
        ("command", "cause"),
        [
            ("backup copy.db", "exists already"),
            ("backup game.db", "exists already"),
            ("backup .", "exists already"),
            ("backup nowhere/copy.db", "cannot be written"),
            ("restore copy.db", "not empty"),
            ("restore game.db", "not empty"),
            ("restore missing.db", "cannot be read"),
            ("restore .", "cannot be read"),
            ("restore .env", "not a Boxcars backup"),
        ],
    )
    def test_a_wrong_file(self, refused, command, cause):
        refused(command, cause)

    def test_a_newer_version(self, refused, monkeypatch):
        tamper("game.db", "UPDATE alembic_version SET version_num = 'future'")
        refused("backup new.db", "newer version")
        monkeypatch.setenv("DATABASE_URL", "sqlite:///new.db")
        refused("restore game.db", "newer version")

    @pytest.mark.parametrize("kept", [0, 100, 8192, -4096])
    def test_a_backup_that_was_cut_short(self, refused, monkeypatch, kept):
        Path("copy.db").write_bytes(Path("copy.db").read_bytes()[:kept])
        monkeypatch.setenv("DATABASE_URL", "sqlite:///new.db")
        refused("restore copy.db", "damaged")

    def test_a_backup_that_lacks_a_table(self, refused, monkeypatch):
        tamper("copy.db", "DROP TABLE journal")
        monkeypatch.setenv("DATABASE_URL", "sqlite:///new.db")
        refused("restore copy.db", "damaged")
