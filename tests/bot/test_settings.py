import logging

import pytest

from bot import Settings
from bot.cli.run import read_env_file
from bot.logs import DiscreetFormatter
from bot.settings import parse_database_url
from rules.errors import RuleError


def test_blank_settings_take_their_defaults():
    names = ("DISCORD_TOKEN", "DATABASE_URL", "SHARD_COUNT", "SHARD_IDS", "DISCORD_API_URL")
    settings = Settings.from_env(dict.fromkeys(names, " "))
    assert settings == Settings(None, "sqlite:///boxcars.db", 1, None, None)


@pytest.mark.parametrize("typed", ["a.b-c", " a.b-c\r", '"a.b-c"', "“a.b-c”", "Bot a.b-c"])
def test_a_token_as_people_paste_it(typed):
    assert Settings.from_env({"DISCORD_TOKEN": typed}).token == "a.b-c"


@pytest.mark.parametrize("typed", ["1,2,3", "3, 1, 2", "1 2 3", "1-3", "1 – 2,3", "[1, 2, 3, 3]"])
def test_shard_ids(typed):
    assert Settings.from_env({"SHARD_COUNT": "4", "SHARD_IDS": typed}).shard_ids == (1, 2, 3)


@pytest.mark.parametrize("path", ["", "/", "/api", "/api/v10", "/api/v10/"])
def test_the_api_address_gets_its_version(path):
    settings = Settings.from_env({"DISCORD_API_URL": f"http://127.0.0.1:1{path}"})
    assert settings.api_url == "http://127.0.0.1:1/api/v10"


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("sqlite:///a.db", "sqlite+aiosqlite:///a.db"),
        ("sqlite+aiosqlite:////data/a.db", "sqlite+aiosqlite:////data/a.db"),
        ("postgres://u@h/d", "postgresql+asyncpg://u@h/d"),
        ("postgresql://u@h/d?sslmode=require", "postgresql+asyncpg://u@h/d?sslmode=require"),
        ("postgresql+asyncpg://u@h/d?ssl=require", "postgresql+asyncpg://u@h/d?sslmode=require"),
        ("postgres://u@h/d?ssl=true", "postgresql+asyncpg://u@h/d?sslmode=require"),
        ("postgres://u@h/d?ssl=0", "postgresql+asyncpg://u@h/d?sslmode=disable"),
        ("postgres://h/d?sslmode=verify-ca&ssl=true", "postgresql+asyncpg://h/d?sslmode=verify-ca"),
    ],
)
def test_database_addresses(typed, meant):
    assert str(parse_database_url(typed)) == meant


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("DISCORD_TOKEN", "hunter2 and more"),
        ("DISCORD_TOKEN", "hunter2…"),
        ("DATABASE_URL", "boxcars.db"),
        ("DATABASE_URL", "sqlite://boxcars.db"),
        ("DATABASE_URL", "sqlite:///"),
        ("DATABASE_URL", "mysql://u:hunter2@h/d"),
        ("DATABASE_URL", "postgres://u:hunter2/d"),
        ("DATABASE_URL", "postgres://u:a@hunter2@h/d"),
        ("DATABASE_URL", "postgres://u:a@hunter2/b@h/d"),
        ("DATABASE_URL", "postgres://u:a@hunter2?b@h/d"),
        ("DATABASE_URL", "postgres://u:hunter2@h:99999/d"),
        ("DATABASE_URL", "postgres://u:hunter2@h:1,i:99999/d"),
        ("DATABASE_URL", "postgres://u:hunter2@h/d?sslmode=yes"),
        *(("SHARD_COUNT", value) for value in ("0", "-1", "two", "1.5", "²", "10001")),
        *(("SHARD_IDS", value) for value in ("4", "-1", "2-1", "0-999999999", "a", ",")),
        ("DISCORD_API_URL", "localhost:8080"),
        ("DISCORD_API_URL", "http://localhost:port"),
        ("DISCORD_API_URL", "http://u:hunter2@localhost"),
    ],
)
def test_a_bad_setting_is_named_and_not_quoted(name, value):
    with pytest.raises(RuleError, match=f"^{name}") as refusal:
        Settings.from_env({"SHARD_COUNT": "4", name: value})
    assert "hunter2" not in str(refusal.value)


def test_shard_ids_need_a_count():
    with pytest.raises(RuleError, match="needs SHARD_COUNT"):
        Settings.from_env({"SHARD_IDS": "0"})


def test_secrets_are_kept_out_of_reprs_and_logs():
    url = "postgres://ann:hunter%402@h/d?password=swordfish"
    settings = Settings.from_env({"DISCORD_TOKEN": "a.b.c", "DATABASE_URL": url})
    error = OSError(f"a.b.c {url} hunter@2 /webhooks/1/sesame/messages /interactions/2/sesame")
    record = logging.makeLogRecord({"msg": "Failed.", "exc_info": (OSError, error, None)})
    logged = DiscreetFormatter(settings.secrets).format(record)
    assert "/webhooks/1/[hidden]/messages" in logged
    for secret in ("a.b.c", "hunter", "swordfish", "sesame"):
        assert secret not in logged + repr(settings)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_an_env_file_as_editors_save_it(tmp_path, encoding, line_end):
    lines = ["DISCORD_TOKEN = 'a${b}'", "# Café", "", "export shard_count=2 # two"]
    (tmp_path / ".env").write_bytes(line_end.join(lines).encode(encoding))
    assert read_env_file(tmp_path / ".env") == {"DISCORD_TOKEN": "a${b}", "SHARD_COUNT": "2"}


def test_a_setting_is_never_read_with_a_letter_lost(tmp_path):
    (tmp_path / ".env").write_bytes("DATABASE_URL=sqlite:///café.db".encode("cp1252"))
    with pytest.raises(RuleError, match="save it again as UTF-8"):
        read_env_file(tmp_path / ".env")


@pytest.mark.parametrize("line", ["hunter2", "DISCORD_TOKEN: hunter2", 'DISCORD_TOKEN="hunter2'])
def test_a_bad_line_in_an_env_file_is_numbered_and_not_quoted(tmp_path, line):
    (tmp_path / ".env").write_text(f"SHARD_COUNT=2\n\n{line}\n")
    with pytest.raises(RuleError, match=r"^Line 3 of") as refusal:
        read_env_file(tmp_path / ".env")
    assert "hunter2" not in str(refusal.value)
