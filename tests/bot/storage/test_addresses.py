"""What DATABASE_URL names: a file that may vanish, or a hosted PostgreSQL."""

import asyncio
import shutil
import socket
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path

import pytest
from sqlalchemy import make_url, text

from bot.storage.database import Database, StorageError
from rules.errors import RuleError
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
        options = {"connect_timeout": "10", "channel_binding": "prefer", "pgbouncer": "true"}
        database = Database(with_options(url, **options))
        await database.open()
        try:
            # Behind a pooler, the next transaction may be in a session that lacks them.
            prepared = text("SELECT count(*) FROM pg_prepared_statements")
            for run in (database.write, database.read):
                assert await run(lambda db: db.scalar(prepared)) == 0
        finally:
            await database.close()


@pytest.mark.parametrize("pooler", [False, True])
async def test_statements_stay_prepared_unless_a_pooler_is_found(monkeypatch, pooler):
    if pooler:
        monkeypatch.setattr("asyncpg.Connection.get_server_pid", lambda _: -5)
    async with fresh_database() as url:
        database = Database(url)
        await database.open()
        try:
            prepared = text("SELECT count(*) FROM pg_prepared_statements")
            assert bool(await database.read(lambda db: db.scalar(prepared))) != pooler
        finally:
            await database.close()


async def test_an_option_that_is_refused_is_named():
    async with fresh_database() as url:
        with pytest.raises(StorageError, match=r"\(color\)"):
            await Database(with_options(url, application_name="bx", color="red")).open()


async def test_the_second_of_two_hosts_is_used_when_the_first_is_down():
    async with fresh_database() as url:
        with socket.socket() as down:
            down.bind(("127.0.0.1", 0))
            first = f"@127.0.0.1:{down.getsockname()[1]},"
            database = Database(with_options(url, ssl="false").replace("@", first))
            await database.open()
        assert await database.read(lambda db: db.scalar(text("SELECT 7"))) == 7
        await database.close()


@pytest.fixture
async def self_signed(tmp_path, monkeypatch):
    """The address of a server that does TLS and hangs up, its certificate, and what it heard."""
    if not shutil.which("openssl"):
        pytest.skip("needs openssl")
    monkeypatch.setenv("HOME", str(tmp_path))
    root, key, heard = tmp_path / "root.crt", tmp_path / "key", []
    command = "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=db"
    making = [*command.split(), "-out", root, "-keyout", key]
    await asyncio.to_thread(subprocess.run, making, check=True, capture_output=True)
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(root, key)

    async def serve(reader, writer):
        with suppress(OSError):
            await reader.readexactly(8)
            writer.write(b"S")
            await writer.start_tls(context)
            heard.append(await reader.read(100))
        writer.close()

    async with await asyncio.start_server(serve, "127.0.0.1", 0) as server:
        yield f"postgresql://ann@127.0.0.1:{server.sockets[0].getsockname()[1]}/d", root, heard


@pytest.mark.parametrize(
    ("options", "told"),
    [
        ("sslmode=verify-full&sslrootcert={root}x", r"sslrootcert is .*root.crtx.*No such file"),
        ("sslmode=require&sslrootcert={root.parent}/key", "no PEM certificate"),
        ("sslmode=require&sslcert={root}x", "sslcert is"),
        ("sslmode=verify-full", "without sslrootcert"),
        ("sslrootcert=system", "certificate that cannot be verified"),
        ("sslmode=verify-full&sslrootcert={root}", "cannot be verified .IP address mismatch"),
        ("sslmode=require&channel_binding=require", "certificate that cannot be verified"),
    ],
)
async def test_a_fault_of_a_certificate_is_named_and_nothing_is_sent(self_signed, options, told):
    url, root, heard = self_signed
    with pytest.raises(RuleError, match=told):
        await Database(f"{url}?{options.format(root=root)}").open()
    assert not any(heard)


async def test_a_root_certificate_stands_in_for_channel_binding(self_signed):
    url, root, heard = self_signed
    with pytest.raises(StorageError):
        await Database(f"{url}?channel_binding=require&sslrootcert={root}").open()
    assert b"ann" in heard[0]
