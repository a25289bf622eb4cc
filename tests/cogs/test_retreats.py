"""Retreat, pursuit, deserters, staying behind and parley, at the table."""

from bot.service.campaigns.preparing import tag
from tests.screen import words
from tests.table import BROM

OGRE = "Ogre: HD 4; hp 19; AC 3; Atk club (1d10)"
PARTY = (BROM, {**BROM, "name": "Alda"})


async def everyone(table):
    return {who.name: who for who in (await table.scene()).everyone}


async def test_a_room_keeps_its_survivors_and_they_keep_their_secrets(table):
    await table.set_up(None, party=PARTY)
    await table.gm("encounter prepare", name="Den", monsters=OGRE)
    await table.gm("encounter next", prepared="Den")
    await table.gm("encounter add", monsters="Dog: HD 1; hp 5; AC 7", side="party")
    await table.begin()
    await table.one("attack", target="Ogre", modifier=-20)
    await table.gm("gm set", who="Ogre", field="hp", value="11")
    await table.gm("damage", target="Alda", amount="99")
    menu = await table.gm.press("flee")
    fled = await table.gm.press("retreat", "Retreat, leaving Alda", on=menu)
    assert "The party has fled\nLeft behind: Alda" in fled.text

    summary = await table.gm.press("end")
    files = "".join(map(str, (await summary.files()).values()))
    for secret in ("HD 4", "AC 3", "/19"):
        assert secret not in summary.text + files
    await table.restart()
    await table.gm("encounter next", prepared="Den")
    assert await table.hp("Ogre") == 11
    now = await everyone(table)
    assert (now["Dog"].status, now["Alda"].status) == ("standing", "left behind")
    await table.refuses(table.two.taps("more", "back"), code="gm_only")
    await table.gm.taps("gm", "gone")
    assert "Alda" not in await everyone(table)

    await table.gm("undo", steps=2)
    await table.gm.press("pursue", on=summary)
    assert await table.hp("Ogre") == 11
    await table.gm("damage", target="Ogre", amount="99")
    await table.gm("encounter next", prepared="Den")
    assert await table.hp("Ogre") == 19


async def test_a_benched_players_character_stays_behind_and_is_back_in_a_tap(table):
    await table.set_up(OGRE, party=PARTY)
    await table.gm.press("stay", on=await table.gm("gm bench", player=table.two))
    await table.gm("damage", target="party", amount="1")
    await table.gm("encounter next")
    alda = (await everyone(table))["Alda"]
    assert (alda.status, alda.numbers.hp) == ("away", alda.numbers.max_hp)
    await table.refuses(table.one.replay(f"bx:back:{tag('Alda')}"), code="not_yours")
    await table.gm.press("back", on=await table.gm("gm unbench", player=table.two))
    assert (await everyone(table))["Alda"].stands

    await table.gm("gm set", who="Alda", field="status", value="away")
    await table.gm("encounter end")
    await table.two("join")
    await table.gm("encounter next")
    assert (await everyone(table))["Alda"].stands


async def test_the_summary_asks_whether_a_deserter_comes_back(table):
    await table.set_up(OGRE, party=PARTY)
    await table.one("join", name="Tom", hireling=True)
    table.dice.show(9)
    await table.gm.press("break", on=await table.gm("gm morale", who="party", modifier=1))
    summary = await table.gm("encounter end")
    assert "Tom has deserted" in summary.text
    await table.refuses(table.one.press("back", on=summary), code="gm_only")
    await table.gm.press("back", on=summary)
    await table.gm("encounter next")
    assert (await everyone(table))["Tom"].stands


async def test_a_reaction_is_private_and_the_hidden_take_no_part_in_a_parley(table):
    await table.set_up(OGRE, party=PARTY)
    await table.gm("encounter add", monsters="Lurker: HD 2; AC 5", hidden=True)
    table.dice.show(12)
    roll = await table.gm.press("reaction")
    assert "Friendly" in roll.text and not roll.public
    peace = await table.gm.press("parley", on=roll)
    assert "Lurker" not in peace.text + words(table.board_message)
    assert (await everyone(table))["Ogre"].side == "neutral"
    await table.gm.press("parley")
    assert (await everyone(table))["Ogre"].side == "monsters"
