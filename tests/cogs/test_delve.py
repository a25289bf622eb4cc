"""One delve under each game, with nothing corrected by hand."""

import pytest

PARTY = """
Brom, fighter 4, hp 30, plate, shield +1, long sword +1, +3 vs undead, short bow, potion of speed
Tom, fighter 1, hp 4, retainer, leather, mace
Wat, fighter 1, hp 8, retainer, leather, spear
"""
MIRA = "Mira, magic-user 3, hp 9, dagger, wand of fireballs, 7 charges"
ORCS = "6 Orcs: HD 1; hp 6; AC 7; Move 9; Atk axe (1d6); Morale 12"
OGRE = "Ogre: HD 4; hp 30; AC 5; Move 9; Atk club (1d10); Morale 12"
SHORT_RANGE = {"bx": 1, "basic-fantasy": 1, "swords-wizardry": 0}


@pytest.mark.parametrize("game", SHORT_RANGE)
async def test_a_session(table, game):
    gm, one, two, dice = table.gm, table.one, table.two, table.dice

    async def everyone():
        return {who.name: who for who in (await table.scene()).everyone}

    async def does(asking, *throws):
        dice.queue.clear()
        dice.show(*throws)
        answer = await asking
        assert answer.refusal is None, answer.text
        return answer

    await gm("encounter start", game=game)
    await gm("rules set", switch="initiative", value="side")
    await does(one("character import", text=PARTY))
    await does(two("character import", text=MIRA))
    await one("join")
    await two("join")
    await does(gm("encounter next", monsters=f"{ORCS}\n\n{OGRE}", width=2, distance=50))
    await does(gm("encounter add", monsters="Dog: HD 1; hp 5; AC 7", side="party"))
    await does(gm("encounter add", monsters="Lurker: HD 2; AC 5", hidden=True))
    assert list(await everyone())[:4] == ["Brom", "Tom", "Wat", "Mira"]

    # They talk, and it goes badly.
    await does(gm.press("parley", on=await does(gm.press("reaction"), 7)))
    assert (await everyone())["Ogre"].side == "neutral"
    await does(gm.press("parley"))

    # Round 1: an arrow at 50 feet, and the foes close to 20.
    await table.begin(6, 1)
    shot = await does(one("attack", attacker="Brom", target="Ogre"), 19, 3)
    assert ("at 50 feet" in shot.text) == bool(SHORT_RANGE[game])
    assert await table.hp("Ogre") == 27
    await does(gm.press("next"))
    await does(gm.press("monsters"), 1, 6)
    assert "20 feet apart" in table.board

    # Round 2: they arrive, and two of them have room to swing. Tom falls.
    await does(gm.press("monsters"), 1, 2, 2, 20, 4)
    assert await table.struck() == {("Orc 1", "Brom"), ("Orc 2", "Tom")}
    await table.restart()

    # Wat has stepped up. With the dog sent to the front, his spear reaches from rank 2.
    assert "Front: Brom and Wat" in table.board
    await does(gm.taps("marching", "march Dog to the front"))
    assert (await everyone())["Wat"].rank == 2
    await does(one("attack", attacker="Wat", target="Orc 1"), 20, 6)
    await table.refuses(two("attack", target="Orc 2"), code="out_of_reach")
    await does(two("cast", spell="wand", target="Orc 2-6"), *[1] * 5, 12)
    assert [n for n, who in (await everyone()).items() if who.kind == "Orc" and who.stands] == []
    await does(one("cast", caster="Brom", spell="potion of speed"), 9)

    # They run, with Tom, and the ogre follows.
    fled = await does(gm.taps("flee", "retreat Retreat, carrying Tom"))
    chase = await does(gm.press("pursue"))
    assert "Lurker" not in fled.public + chase.public and "HD 4" not in chase.public
    now = await everyone()
    assert list(now) == ["Brom", "Tom", "Wat", "Mira", "Dog", "Ogre"]
    assert (now["Ogre"].numbers.hp, now["Tom"].stands, now["Dog"].stands) == (27, False, True)
    assert [(effect.name, effect.turns) for effect in now["Brom"].effects] == [("hasted", 8)]
    await does(gm("undo"))
    assert (await table.scene()).retreated
    await does(gm("redo"))
    await table.begin(6, 1)
    blast = await does(two("cast", spell="wand of fireballs", target="Ogre"), 1, 30)
    assert "5 left" in blast.text
    await does(gm.press("end"))

    # A trap on the way home.
    needle = "needle: 1d4 poison, save against poison"
    await table.refuses(one("cast", spell=needle, target="Mira", caster="trap"), code="gm_only")
    await does(gm("cast", spell=needle, target="Mira"), 1, 3)
    await does(gm("cast", spell="dart: attack +0, 1d4", target="Wat"), 20, 2)
    assert "hasted ends" in (await does(gm("rest", turns=7))).text
    home = await table.characters()
    assert (home["Mira"].who.hp, home["Wat"].who.hp) == (6, 6)
    await does(gm("encounter summary"))
    await does(gm("gm log"))


async def test_a_player_adds_items_until_initiative_and_an_import_refills_none(table):
    await table.set_up()
    assert "shield +1" in (await table.one("character power", name="shield +1")).text.replace(
        "\\", ""
    )
    await table.one("character power", name="ring of protection +1")
    assert (await table.sheet("Brom"))["ac"] == 5 - 2 - 1
    assert "add always" in (await table.one("character power", name="luck", does="+1 defense")).text
    await table.one("character power", name="wand of fireballs", does="7 charges")
    await table.begin()
    assert (await table.one("character power", name="potion of speed")).refusal
    await table.one("cast", spell="wand")
    await table.gm("encounter end")
    await table.one("character import", text="Brom, fighter 4, wand of fireballs, 7 charges")
    assert "6 left" in (await table.one("status")).text
