"""A monster's powers are for the GM: players never see them, and the GM never misses them."""

import pytest

from tests.screen import words
from tests.table import ALDA, BROM

WIGHT = (
    'Wight: HD 3; hp 12; AC 5; Atk touch (1d4 + drain); Powers: weapon immunity; Special: "wails"'
)


async def test_open_numbers_give_true_odds_and_no_word_of_a_power(table):
    gm, one = table.gm, table.one
    await table.set_up(f"{WIGHT}\nDrake: HD 6; hp 4; AC 2; Powers: breath", "classic")
    await gm("rules set", switch="monster_numbers", value="open")
    await gm("rules set", switch="powers", value="reminded")
    await gm("character edit", name="Brom", level=1, hp=24)
    asked = [
        ("status", {"who": "Wight"}, ("drain", "immunity", "wails")),
        ("odds attack", {"attacker": "Wight", "target": "Brom"}, ("Drain",)),
        ("odds attack", {"attacker": "Brom", "target": "Wight"}, ("immune",)),
        ("odds fight", {}, ("Not played", "wails")),
    ]
    told = []
    for command, options, secrets in asked:
        to_gm, to_player = (await gm(command, **options)).text, (await one(command, **options)).text
        assert all(secret in to_gm and secret not in to_player for secret in secrets), command
        told.append(to_player)
    # 3 Hit Dice hit ascending AC 15 on a 12, and a drain kills at level 1.
    assert "Vanquishes: **45%**" in told[1] and "Mean damage: **0.00**" in told[2]

    await gm("cast", spell="breath", caster="Drake", target="Brom")
    files = await (await gm("encounter end")).files()
    (log,) = (data.decode() for name, data in files.items() if not name.endswith(".png"))
    assert "Drake uses breath on Brom" in log
    assert "save half" not in log and "2 left" not in log


async def test_a_reminder_waits_for_the_gm_past_a_manager_who_plays(table):
    gm, manager = table.gm, table.manager
    await table.set_up(WIGHT, "classic", party=[ALDA])
    await manager("join", **BROM)
    await gm("rules set", switch="powers", value="reminded")
    hit = await manager("attack", attacker="Brom", target="Wight", roll="19")
    assert "hit for" in hit.public and "Yours to apply" not in hit.text
    begun = await table.begin()
    for reminder in ("Wight is hit: wails", "Brom hits Wight: weapon immunity"):
        assert reminder in begun.text and reminder not in begun.public
    assert "wails" in (await gm("undo")).text
    assert "Yours to apply" not in (await table.begin()).text


@pytest.mark.parametrize("command", ["status", "roll", "gm pause", "help"])
async def test_a_reminder_follows_whatever_the_gm_does_next(table, command):
    await table.set_up(WIGHT, "classic")
    await table.gm("rules set", switch="powers", value="reminded")
    table.dice.show(19, 1)
    await table.one("attack", target="Wight")
    for member in (table.one, table.manager):
        assert "Yours to apply" not in (await member("help")).text
    answer = await table.gm(command, **{"dice": "1d6"} if command == "roll" else {})
    assert "Wight is hit: wails" in words(answer.messages[-1]) and "wails" not in answer.public
    assert "Yours to apply" not in (await table.begin()).text


async def test_the_end_of_a_fight_hands_over_the_reminders_that_still_wait(table):
    gm = table.gm
    await table.set_up(WIGHT, "classic")
    await gm("rules set", switch="powers", value="reminded")
    for command in ("encounter end", "encounter next"):
        table.dice.show(19, 1)
        await table.one("attack", target="Wight")
        ended = await gm(command)
        assert "Brom hits Wight: weapon immunity" in ended.text and "immunity" not in ended.public
        if command == "encounter end":
            await gm("undo")
    assert "Brom walks in" in ended.public


async def test_between_fights_the_powers_of_the_gms_ally_stay_secret(table):
    gm, one = table.gm, table.one
    await table.set_up()
    await gm("rules set", switch="monster_numbers", value="open")
    await gm("encounter add", monsters=WIGHT, side="party")
    await gm("encounter end")
    await table.refuses(one("cast", spell="weapon immunity", caster="Wight"), "do not run Wight")
    for member in (gm, one):
        await member("encounter prepare", name="Den", monsters="2 goblins")
        forecast = (await member("odds fight", prepared="Den")).text
        assert "Win for Party" in forecast and ("wails" in forecast) == (member is gm)
