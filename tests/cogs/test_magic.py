"""Spells that change sides, bring allies and raise the dead, from the table."""

from tests.table import ALDA, BROM

MIRA = {"name": "Mira", "class": "magic-user", "level": 9, "hp": 30}


async def test_a_charmed_ogre_is_its_players_through_undo_a_restart_and_the_next_fight(table):
    gm, mira = table.gm, table.one
    await table.set_up("ogre, orc", "classic", party=[MIRA, BROM])
    await gm("encounter add", monsters="mummy", hidden=True)
    await table.begin(6, 1)
    table.dice.show(2)
    charmed = await mira("cast", spell="charm person", target="Ogre")
    assert "is charmed, on the side of Party" in charmed.public and "Mummy" not in charmed.text
    await gm("undo")
    await table.refuses(mira("attack", attacker="Ogre", target="Orc"), code="not_yours")
    await gm("redo")
    await table.restart()
    table.dice.show(19, 10)
    assert "💀 dead" in (await mira("attack", attacker="Ogre", target="Orc")).public
    await gm("encounter end")
    await gm("encounter next")
    assert (await table.sheet("Ogre"))["effects"] == ["charmed"]


async def test_between_fights_the_dead_are_raised_and_nobody_is_cursed_or_summoned(table):
    gm, alda = table.gm, table.two
    await table.set_up(party=[BROM, {**ALDA, "level": 9}])
    await gm("gm set", who="Brom", field="status", value="dead")
    await gm("encounter end")
    await table.refuses(alda("cast", spell="sticks to snakes"), "once the encounter")
    assert "Brom is standing again" in (await alda("cast", spell="raise dead")).public
    jinx = alda("cast", spell="jinx: no magical healing, lasting", target="Brom")
    await table.refuses(jinx, code="gm_only")
    assert "convalescent" in (await table.one("status")).text
    await gm("rest", days=7)
    assert "convalescent" not in (await table.one("status")).text


async def test_cast_finds_whom_a_dispel_is_for(table):
    gm, mira = table.gm, table.one
    await table.set_up("high priest", party=[MIRA, BROM])
    await gm("character edit", name="Mira", book="dispel magic")
    table.dice.show(1)
    await gm("cast", caster="High Priest", spell="hold person", target="Brom")
    assert "Brom: held ends" in (await mira.taps("cast", "power dispel magic")).public


async def test_a_groups_saves_show_what_each_needs_or_say_that_it_differs(table):
    await table.set_up("Drake: HD 10; hp 50; AC 2\n3 Imps: HD 1; hp 9; AC 7", party=[MIRA])
    table.dice.show(12, 13, 2, 2)
    secret = await table.one("cast", spell="zap: 1 fire, save half")
    assert "needs its own number" in secret.public and "Saves on" not in secret.public
    await table.gm("rules set", switch="monster_numbers", value="open")
    table.dice.show(12, 13, 2, 2)
    told = (await table.one("cast", spell="zap: 1 fire, save half")).public
    assert "Saves on 5: Drake `12`" in told and "Saves on 17: Imp 1 `13`" in told
