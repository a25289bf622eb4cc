"""A summary's moments and buttons, and the campaign so far."""

import discord
import pytest

from bot.service.encounters import reports
from rules import limits
from tests.screen import beside, check_limits, lit, verb_of
from tests.table import ALDA, BROM, OGRE

RATS = "3 Rats: HD 1; hp 2; AC 9; XP 10"


async def campaign(member, table):
    return await member.replay(f"bx:campaign:{(await table.record()).id}")


async def test_moments_are_told_from_the_hit_points_that_were_lost(table):
    await table.set_up(f"{OGRE}\n{RATS}", party=[BROM, {"name": "Mira", "class": "mu", "level": 5}])
    await table.gm("damage", target="Brom", amount="21", caster="Ogre")
    await table.gm("heal", target="Brom", amount="all")
    await table.gm("cast", caster="Mira", spell="blast: 30 fire, up to 4", target="monsters")
    summary = await table.gm("encounter end")
    # 30 points each, of which the ogre had 19 to lose and each rat 2.
    assert "**Biggest blow:** Mira's blast, 25 to 4 foes" in summary.public
    assert "felled Ogre and 3 Rats · 25 damage · blast" in summary.public
    assert "**Closest call:** Brom down to 3 hp" in summary.public
    assert "**Brom** 24/24\n" in summary.public and " 0 " not in summary.public
    assert summary.verbs == ["onward", "gm", "rest", "campaign"]
    assert [verb_of(button) for button in lit(summary.message)] == ["onward"]


async def test_a_close_call_is_not_one_if_it_was_corrected(table):
    await table.set_up()
    await table.gm("damage", target="Brom", amount="22")
    await table.gm("gm set", who="Brom", field="hp", value="22")
    assert "Closest call" not in (await table.one("encounter summary")).text
    await table.gm("wound", target="Brom", severity=5)
    await table.gm("heal", target="Brom", amount="all")
    assert "Brom fell, and got up" in (await table.one("encounter summary")).text


async def test_luck_is_told_only_when_it_is_far_from_the_odds(table):
    await table.set_up("Ogre: HD 4; hp 90; AC 5")
    await table.gm("rules set", switch="monster_numbers", value="open")
    await table.gm("attack", attacker="Brom", target="Ogre", roll="2 2")
    assert "dice:" not in (await table.one("encounter summary")).text
    await table.gm("attack", attacker="Brom", target="Ogre", roll="2 2")
    # Brom hits on 6 or more, which is 26 rolls in 36.
    told = (await table.one("encounter summary")).text
    assert "**Cold dice:** the party never hit\n-# The odds gave 2.9 in 4 attacks." in told


@pytest.mark.both_databases
async def test_the_campaign_adds_up_its_ended_fights_and_follows_undo(table, monkeypatch):
    monkeypatch.setattr(reports, "FIGHTS_AT_ONCE", 2)
    await table.set_up(RATS, party=[BROM, ALDA])
    await table.gm("damage", target="rats", amount="9", caster="Brom")
    await table.gm("gm remove", who="Rat 1")
    await table.gm("encounter next", name="Empty hall")
    await table.gm("encounter next", name="Lair", monsters=f"{OGRE}\n{RATS}")
    await table.gm("damage", target="Alda", amount="99", caster="Ogre")
    await table.gm("gm set", who="Alda", field="status", value="dead")
    await table.gm("damage", target="monsters", amount="30", caster="Brom")
    summary = await table.gm("encounter end")
    await table.restart()
    shown = await table.two.press("campaign", on=summary)
    assert shown.private and not shown.verbs
    for line in (
        "**2 fights** · 2 won",
        "**Brom** level 4 fighter\n-# 2 fights · felled 7 · 31 damage",
        "**Alda** level 4 cleric\n-# 2 fights\n-# fell to Ogre in Lair",
        "**7 foes beaten**\n6 Rats · 1 Ogre\n-# Mightiest: Ogre, HD 4, in Lair",
    ):
        assert line in shown.text

    post = (await table.gm.press("campaign", on=summary)).button_id("campaign")
    await table.refuses(table.one.replay(post), code="gm_only")
    await table.refuses(table.elsewhere().gm.replay(post), code="elsewhere")
    assert (await table.gm.replay(post)).public == shown.text
    await table.gm("undo")
    reopened = await table.one.press("campaign", on=await table.one("encounter history"))
    assert "**1 fight** · 1 won" in reopened.text and "The fallen" not in reopened.text


async def test_the_campaign_keeps_secrets_and_forgets_an_erased_member(table):
    told = []
    for place, hp, hides in ((table, 50, False), (table.elsewhere(), 90, True)):
        await place.set_up(f"2 Trolls: HD {hp // 10}; hp 10, {hp}; AC 5; XP 50")
        if hides:
            await place.gm("encounter add", monsters="Xyzzy: HD 9; hp 5; AC 5", hidden=True)
            await place.gm("damage", target="Xyzzy", amount="9", caster="Brom")
            await place.gm("gm set", who="Troll 1", field="hp", value="7")
        await place.gm("damage", target="Troll 1", amount="12", caster="Brom")
        summary = await place.gm("encounter end")
        shown = await campaign(place.two, place)
        told.append([summary.public, shown.text.split("<t:")[0], shown.text.split(":D>")[1]])
    assert told[0] == told[1] and "up to 12 damage" in told[0][2]

    question = await table.one.press("erase", on=await table.one("privacy"))
    await table.one.press("erase", on=question)
    assert "Brom" not in (await campaign(table.two, table)).text


async def test_the_campaign_of_a_private_channel_stays_among_its_readers(table):
    shut = {table.two.actor: discord.PermissionOverwrite(view_channel=False)}
    den = table.elsewhere(table.guild.create_text_channel("den", overwrites=shut))
    await den.set_up()
    await den.gm("damage", target="Ogre", amount="19")
    await den.gm("encounter end")
    await table.refuses(campaign(table.two, den), code="outdated")
    assert "1 won" in (await campaign(table.one, den)).text


async def test_the_largest_fight_fits_and_everyone_can_level_up(table):
    def name(letter, number):
        return f"{letter}{chr(97 + number // 26)}{chr(97 + number % 26)}".ljust(limits.NAME, "m")

    await table.gm("encounter start", name=name("E", 0))
    dwarves = "\n".join(f"{name('C', n)}, dwarf 1" for n in range(30))
    await table.one("character import", file=("party.txt", dwarves.encode()))
    assert not (await table.one("join")).refusal
    foes = "\n".join(f"{name('M', n)}: HD 1; hp 1; AC 9; XP 900" for n in range(170))
    await table.gm("encounter add", file=("foes.txt", foes.encode()))
    assert len((await table.scene()).everyone) == limits.COMBATANTS
    await table.gm("damage", target="monsters", amount="1", caster=name("C", 0))
    summary = await table.gm("encounter end")
    check_limits(summary.message)
    assert len(beside(summary.message)) == 4 and summary.verbs.count("levelup") == 29
    assert "reaches level 2" in (await table.one.press("levelup", 28, on=summary)).public
    check_limits((await campaign(table.one, table)).message)
