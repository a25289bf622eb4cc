import asyncio
import shutil
import sqlite3
import sys
import threading
import time
from contextlib import closing

import pytest
from sqlalchemy import make_url
from sqlalchemy.exc import DBAPIError, IntegrityError
from sqlalchemy.util import await_only

from bot.storage import database as plumbing
from bot.storage.database import Database, StorageError
from rules.errors import RuleError
from tests.postgres import execute

on_sqlite = pytest.mark.parametrize("empty_url", ["sqlite"], indirect=True)
on_postgres = pytest.mark.parametrize("empty_url", ["postgres"], indirect=True)


@pytest.fixture
def url(empty_url):
    return empty_url


@pytest.fixture
def add_migration(monkeypatch, tmp_path):
    """Stands in for the real migrations, whose tables these tests have no need of."""
    folder = tmp_path / "migrations"
    (folder / "versions").mkdir(parents=True)
    shutil.copy(plumbing.MIGRATIONS / "env.py", folder)
    monkeypatch.setattr(plumbing, "MIGRATIONS", folder)

    def add(number, *statements):
        earlier = f"r{number - 1}" if number > 1 else None
        (folder / "versions" / f"r{number}.py").write_text(
            f"from alembic import op\nrevision, down_revision = 'r{number}', {earlier!r}\n"
            f"def upgrade():\n    for statement in {statements!r}: op.execute(statement)\n"
        )

    add(
        1,
        "CREATE TABLE ogres (id INTEGER PRIMARY KEY, hp INTEGER)",
        "CREATE TABLE clubs (ogre INTEGER REFERENCES ogres (id) ON DELETE CASCADE, note TEXT)",
        "INSERT INTO ogres VALUES (1, 100)",
    )
    return add


@pytest.fixture
async def database(url, add_migration):
    opened = Database(url)
    await opened.open()
    yield opened
    await opened.close()


@pytest.fixture
def impatient(monkeypatch):
    monkeypatch.setattr(plumbing, "PATIENCE", 0.5)


def sql(statement):
    def work(connection):
        result = connection.exec_driver_sql(statement)
        return result.scalar() if result.returns_rows else None

    return work


hp = sql("SELECT hp FROM ogres")
hit = sql("UPDATE ogres SET hp = hp - 1")


async def test_a_write_is_kept_across_a_restart(database):
    await database.write(hit)
    await database.close()
    with pytest.raises(StorageError, match="nothing was changed"):
        await database.write(hit)
    await database.open()
    assert await database.read(hp) == 99


async def test_a_refusal_rolls_back(database):
    def hit_then_refuse(connection):
        hit(connection)
        raise RuleError("No.")

    with pytest.raises(RuleError, match=r"^No\.$"):
        await database.write(hit_then_refuse)
    assert await database.read(hp) == 100


@pytest.mark.parametrize(
    "raised", [StopIteration, asyncio.CancelledError, GeneratorExit, SystemExit, BaseException]
)
async def test_whatever_a_write_raises_every_write_is_answered(database, raised):
    def hit_then_raise(connection):
        hit(connection)
        raise raised

    writes = map(database.write, [hit, hit_then_raise, hit, hit_then_raise, hit])
    answers = await asyncio.gather(*writes, return_exceptions=True)
    assert [isinstance(answer, RuntimeError) for answer in answers] == [0, 1, 0, 1, 0]
    await database.write(hit)
    assert await database.read(hp) == 96


@pytest.mark.parametrize(
    ("statement", "error"),
    [("INSERT INTO clubs VALUES (7, '')", IntegrityError), ("DELETE FROM trolls", DBAPIError)],
)
async def test_our_own_mistakes_are_not_blamed_on_the_database(database, statement, error):
    with pytest.raises(error):
        await database.write(sql(statement))


async def test_a_cancelled_write_is_finished_before_closing(database):
    begun, go_on = asyncio.Event(), asyncio.Event()

    def slow_hit(connection):
        begun.set()
        await_only(go_on.wait())
        hit(connection)

    writing = asyncio.create_task(database.write(slow_hit))
    await begun.wait()
    writing.cancel()
    asyncio.get_running_loop().call_later(0.05, go_on.set)
    await database.close()
    assert go_on.is_set()
    await database.open()
    assert await database.read(hp) == 99


async def test_a_read_sees_one_snapshot(database):
    def look_twice(connection):
        before = hp(connection)
        await_only(database.write(hit))
        return before, hp(connection)

    assert await database.read(look_twice) == (100, 100)
    assert await database.read(hp) == 99


@on_sqlite
async def test_two_writers_of_one_file_lose_no_update(database, url):
    def read_then_write(connection):
        connection.exec_driver_sql(f"UPDATE ogres SET hp = {hp(connection) - 1}")

    other = Database(url)
    await other.open()
    await asyncio.gather(*(one.write(read_then_write) for one in [database, other] * 25))
    await other.close()
    assert await database.read(hp) == 50


@on_sqlite
async def test_waiting_writes_share_a_commit_and_a_refusal_undoes_only_its_own(database, url):
    def hit_then_refuse(connection):
        hit(connection)
        raise RuleError("No.")

    def look_from_outside(_):
        with closing(sqlite3.connect(make_url(url).database)) as outside:
            committed = outside.execute("SELECT hp FROM ogres").fetchone()[0]
        return committed, any(write.done() for write in writes)

    bug = sql("DELETE FROM trolls")
    works = [hit, hit_then_refuse, hit, bug, hit_then_refuse, hit, hp, look_from_outside]
    # The first write has a commit to itself, and the rest gather behind it.
    first, *writes = [asyncio.create_task(database.write(work)) for work in [hp, *works]]
    assert await first == 100
    *answers, inside, outside = await asyncio.gather(*writes, return_exceptions=True)
    assert [bool(answer) for answer in answers] == [False, True, False, True, True, False]
    assert (inside, outside) == (97, (100, False))
    assert await database.read(hp) == 97


@on_sqlite
async def test_more_writes_than_one_commit_takes_are_made_in_order(database):
    def hit_and_look(connection):
        hit(connection)
        return hp(connection)

    seen = await asyncio.gather(*(database.write(hit_and_look) for _ in range(150)))
    assert seen == list(range(99, -51, -1))


@on_sqlite
async def test_a_stalled_statement_lets_other_work_go_on_and_then_counts(database):
    other_work = threading.Event()

    def stall(connection):
        connection.connection.create_function("stall", 0, lambda: other_work.wait(10))
        asyncio.get_running_loop().call_soon(other_work.set)
        return connection.exec_driver_sql("UPDATE ogres SET hp = hp - stall()").rowcount

    assert await database.write(stall) == 1
    assert await database.read(hp) == 99


@on_sqlite
async def test_a_write_that_is_interrupted_in_a_statement_leaves_nothing(database):
    saving = asyncio.get_running_loop().create_future()

    def slow():
        time.sleep(0.5)
        return 1

    def interrupted(connection):
        connection.connection.create_function("slow", 0, slow)
        saving.set_result(asyncio.current_task())
        connection.exec_driver_sql("UPDATE ogres SET hp = hp - slow()")

    write = asyncio.create_task(database.write(interrupted))
    writer = await saving
    # As when the loop ends: every task is cancelled, shielded or not.
    for task in asyncio.all_tasks() - {asyncio.current_task()}:
        task.cancel()
    await asyncio.wait([writer, write])
    assert await database.read(hp) == 100


@on_sqlite
async def test_sqlite_is_durable(database):
    assert await database.read(sql("PRAGMA journal_mode")) == "wal"
    assert await database.read(sql("PRAGMA synchronous")) == 2  # FULL


async def test_a_database_in_memory_is_one_database(add_migration):
    database = Database("sqlite:///:memory:")
    await database.open()
    await asyncio.gather(
        *(call for _ in range(5) for call in (database.write(hit), database.read(hp)))
    )
    assert await database.read(hp) == 95
    await database.close()


async def test_processes_that_start_together_migrate_once(url, add_migration):
    program = f"""
import asyncio, pathlib
from bot.storage import database
database.MIGRATIONS = pathlib.Path({str(plumbing.MIGRATIONS)!r})
async def start(one):
    input("ready\\n")
    await one.open()
    await one.write(lambda db: db.exec_driver_sql("UPDATE ogres SET hp = hp - 1"))
    await one.close()
asyncio.run(start(database.Database({url!r})))
"""
    pipes = {"stdin": asyncio.subprocess.PIPE, "stdout": asyncio.subprocess.PIPE}
    both = [
        await asyncio.create_subprocess_exec(sys.executable, "-c", program, **pipes) for _ in "ab"
    ]
    for process in both:
        await process.stdout.readline()
    await asyncio.gather(*(process.communicate(b"\n") for process in both))
    assert [process.returncode for process in both] == [0, 0]

    database = Database(url)
    await database.open()
    assert await database.read(hp) == 98
    await database.close()


async def test_a_failed_migration_leaves_no_trace(database, add_migration):
    await database.close()
    add_migration(2, "CREATE TABLE trolls (id INTEGER)", "DELETE FROM dragons")
    with pytest.raises(DBAPIError):
        await database.open()
    add_migration(2, "CREATE TABLE trolls (id INTEGER)")
    await database.open()
    assert await database.read(sql("SELECT count(*) FROM trolls")) == 0


@on_sqlite
async def test_rebuilding_a_table_deletes_nothing_that_refers_to_it(database, add_migration):
    await database.write(sql("INSERT INTO clubs VALUES (1, '')"))
    await database.close()
    add_migration(2, "DROP TABLE ogres", "CREATE TABLE ogres (id INTEGER PRIMARY KEY)")
    await database.open()
    assert await database.read(sql("SELECT count(*) FROM clubs")) == 1


async def test_a_newer_database_is_refused(database):
    await database.write(sql("UPDATE alembic_version SET version_num = 'r2'"))
    await database.close()
    with pytest.raises(StorageError, match="newer version"):
        await database.open()


@pytest.mark.parametrize("cause", ["newer version", "not a database"])
async def test_a_refused_file_is_untouched(tmp_path, cause):
    path = tmp_path / "test.db"
    if cause == "newer version":
        with closing(sqlite3.connect(path)) as newer:
            newer.execute("CREATE TABLE alembic_version AS SELECT 'future' AS version_num")
    else:
        path.write_text("3 Ogres: HD 4+1; hp 19\n" * 50)
    before = path.read_bytes()
    with pytest.raises(StorageError, match=cause):
        await Database(f"sqlite:///{path}").open()
    assert (list(tmp_path.iterdir()), path.read_bytes()) == ([path], before)


async def test_a_read_only_database_is_refused(database, url):
    await database.close()
    if url.startswith("sqlite"):
        url = url.replace(":///", ":///file:") + "?mode=ro&uri=true"
    else:
        name = make_url(url).database
        await execute(url, f"ALTER DATABASE {name} SET default_transaction_read_only = on")
    with pytest.raises(StorageError, match="cannot be written to"):
        await Database(url).open()


@on_postgres
@pytest.mark.parametrize(
    ("change", "cause"),
    [
        ({"database": "missing"}, "does not exist"),
        ({"username": "nobody"}, "user name or password"),
        ({"query": {"color": "red"}}, "one of the options"),
    ],
)
async def test_a_wrong_address_is_refused_without_its_password(url, change, cause):
    wrong = make_url(url).set(**change)
    with pytest.raises(StorageError, match=cause) as refusal:
        await Database(wrong.render_as_string(hide_password=False)).open()
    assert not wrong.password or wrong.password not in str(refusal.value)


async def test_a_server_that_hangs_up_is_refused():
    async with await asyncio.start_server(lambda _, out: out.close(), "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        with pytest.raises(StorageError, match=r"^The database game on 127\.0\.0\.1 cannot be rea"):
            await Database(f"postgres://ann:hunter2@127.0.0.1:{port}/game?sslmode=disable").open()


def test_postgresql_without_its_driver(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    with pytest.raises(RuleError, match="postgres extra"):
        Database("postgres://127.0.0.1/game")


async def test_a_locked_database_refuses_and_recovers(impatient, database, url, caplog):
    def hold_the_lock(connection):
        hit(connection)
        with pytest.raises(StorageError, match="nothing was changed"):
            await_only(database.write(hit))

    other = Database(url)
    await other.open()
    await other.write(hold_the_lock)
    await other.close()
    assert [record.levelname for record in caplog.records] == ["WARNING"]
    await database.write(hit)
    assert await database.read(hp) == 98


@on_sqlite
async def test_a_full_disk_loses_nothing(database):
    def overfill(connection):
        connection.exec_driver_sql("PRAGMA max_page_count=20")
        hit(connection)
        connection.exec_driver_sql("INSERT INTO clubs VALUES (1, zeroblob(1000000))")

    writes = [database.write(work) for work in (hp, hit, overfill, hit)]
    _, *together = await asyncio.gather(*writes, return_exceptions=True)
    for answer in together:
        assert isinstance(answer, StorageError)
        assert "out of space, so nothing was changed" in str(answer)
    assert await database.read(hp) == 100


@on_postgres
async def test_a_connection_that_was_lost_while_idle_costs_no_command(database, url):
    ours = await database.read(sql("SELECT pg_backend_pid()"))
    await execute(url, f"SELECT pg_terminate_backend({ours}, 5000)")
    await database.write(hit)
    assert await database.read(hp) == 99


@on_postgres
@pytest.mark.parametrize(
    ("last_step", "told"), [(hit, "nothing was changed"), (id, "may or may not have counted")]
)
async def test_a_lost_connection_refuses_and_recovers(database, url, last_step, told):
    def lose_it(connection):
        hit(connection)
        ours = sql("SELECT pg_backend_pid()")(connection)
        await_only(execute(url, f"SELECT pg_terminate_backend({ours}, 5000)"))
        last_step(connection)

    with pytest.raises(StorageError, match=told):
        await database.write(lose_it)
    assert await database.read(hp) == 100
