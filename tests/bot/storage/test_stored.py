"""What the first version stored, with a fight in progress, opens whole and plays on."""

import json
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import bot

DUMP = Path(__file__).parents[2] / "data/stored-1.sql"
ENCOUNTER = 1300000000000000056
EARLIER = 1300000000000000034


@pytest.fixture
async def stored(table, tmp_path):
    sql = DUMP.read_text(encoding="utf-8")
    today = {21: table.guild, 24: table.channel, 25: table.gm, 26: table.one, 27: table.two}
    for ending, same in today.items():
        sql = sql.replace(f"13000000000000000{ending}", str(same.id))
    with closing(sqlite3.connect(tmp_path / "stored.db")) as connection:
        connection.executescript(sql)
    table.settings = bot.Settings.from_env({"DATABASE_URL": f"sqlite:///{tmp_path / 'stored.db'}"})
    await table.restart()
    return table


async def test_everything_is_there(stored, caplog):
    (data,) = (await (await stored.manager("server export")).files()).values()
    server = json.loads(data)
    fight, earlier = server["encounters"]
    assert [(w["name"], w["hp"], w["wounds"], w["hidden"]) for w in fight["combatants"]] == [
        ("Brom", 22, [], False),
        ("Alda", 16, [1], False),
        ("Pikeman 1", 5, [], False),
        ("Pikeman 2", 9, [], False),
        ("Lurker", 11, [], True),
    ]
    assert [entry["number"] for entry in fight["log"]] == list(range(21))
    assert (earlier["rules"], earlier["ended"], len(earlier["log"])) == ("critical-damage", True, 7)
    assert [kind["name"] for kind in server["monsters"]] == ["Pikeman", "Rat"]
    assert [who["name"] for who in server["characters"]] == ["Alda", "Brom"]
    assert server["switches"]["wounds_add_up"] == "on" and server["gm_role"]
    assert "damaged" not in caplog.text


async def test_its_buttons_and_its_history_still_work(stored):
    await stored.refuses(stored.two("save"), "bench")
    await stored.gm("redo")
    assert (await stored.sheet("Pikeman 2"))["hp"] == 5
    done = await stored.one.replay(f"bx:done:{ENCOUNTER}:1.0")
    assert "Up now: Monsters" in done.public
    assert "Brom felled Rat" in (await stored.one.replay(f"bx:past:{EARLIER}")).text
    await stored.gm("undo", steps=18)
    assert await stored.everyone() == {}
    assert "Brom** fighter 4 · 22/24 hp" in (await stored.one("character list")).text
