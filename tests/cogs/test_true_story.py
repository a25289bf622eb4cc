"""What the table is told stays true to what happened: to the dead, the fallen and the hidden."""

import pytest

from tests.table import ALDA, BROM, OGRE

THUGS = "4 Thugs: HD 1; hp 5; AC 9; XP 10"


async def test_the_dead_do_not_flee_and_a_sign_adds_hit_points(table):
    await table.set_up(party=(BROM, ALDA))
    await table.gm("gm set", who="Brom", field="hp", value="-9")
    assert "15 → **20**" in (await table.gm("gm set", who="Brom", field="hp", value="+5")).text
    await table.gm("gm set", who="Alda", field="status", value="dead")
    for status in ("fled", "standing"):
        await table.gm("gm set", who="party", field="status", value=status)
        everyone = await table.everyone()
        assert (everyone["Brom"]["status"], everyone["Alda"]["status"]) == (status, "dead")
    await table.refuses(table.gm("gm set", who="Alda", field="status", value="fled"), "is dead")


async def test_the_summary_survives_removals_renames_and_corrections(table):
    await table.set_up(THUGS)
    await table.begin()
    await table.gm("damage", target="Brom", amount="99")
    await table.gm("gm set", who="Brom", field="hp", value="24")
    await table.gm("damage", target="Thug 1-3", amount="5")
    await table.gm("gm remove", who="Thug 1-3")
    so_far = await table.gm("gm set", who="Thug 4", field="name", value="Grim")
    await table.gm("rules set", switch="monster_numbers", value="open")
    await table.gm("damage", target="Grim", amount="5")
    await table.gm("gm set", who="Grim", field="name", value="Boss")
    assert "Grim" in so_far.public
    ended = (await table.gm("encounter end")).public
    assert "**Experience:** 40" in ended and "**Boss** vanquished" in ended
    assert "fell" not in ended and "Grim" not in ended
    await table.gm("undo")
    await table.gm("gm remove", who="Boss")
    assert "The party won" in (await table.gm("encounter end")).public


async def test_changes_to_a_sheet_are_told_with_what_looks_amiss(table):
    await table.set_up()
    edit = await table.gm("character edit", name="Brom", weapon="great sword", strength=9)
    assert "weapon long sword → great sword · Str 17 → 9" in edit.public
    assert "takes both hands" in edit.public
    await table.gm("gm remove", who="Brom")
    assert "shield yes → no" in (await table.one("join", name="Brom", shield=False)).public


async def test_the_hidden_take_public_numbers_when_they_are_revealed(table):
    await table.set_up(monsters=None)
    await table.gm("encounter add", monsters="4 orcs", hidden=True)
    assert "Orc 1–2 enter" in (await table.gm("encounter add", monsters="2 orcs")).public
    shown = await table.gm("gm set", who="hidden orc 2-3", field="hidden", value="no")
    assert "Orc 3–4 appear" in shown.public
    menu = await table.one.press("attack")
    assert [menu.button_id("strike", f"Orc {n}").split(":")[4] for n in (1, 4)] == ["c2", "c5"]


async def test_damage_on_a_group_spares_the_fallen_and_shows_its_dice_once(table):
    await table.set_up("8 Goblins: HD 1; hp 20; AC 6")
    await table.gm("damage", target="Goblin 8", amount="20")
    table.dice.show((3, 5), *[20, 1] * 3, 1)
    told = (await table.gm("damage", target="goblins", amount="2d6", save="half")).public
    assert told.count("2d6") == 1 and "Goblin 8" not in told and len(told.splitlines()) < 8
    hp = [who["hp"] for who in (await table.everyone()).values()]
    assert hp == [24, 16, 12, 16, 12, 16, 12, 12, 0]


async def test_wounds_are_named_to_a_healer_and_regenerate_after_hit_points(table):
    await table.set_up()
    await table.gm("wound", target="Brom", severity=1)
    await table.gm("wound", target="Brom", severity=9)
    assert "Still down" in (await table.gm("heal", target="Brom", amount="3")).public
    await table.gm("heal", target="Brom", amount="6", wound=2)
    status = (await table.one("status")).text
    assert "save **12** (wounds counted)" in status and "To hit AC 9: **" in status
    await table.gm("gm effect", who="Ogre", name="regenerating", hp=3)
    await table.gm("damage", target="Ogre", amount="1")
    await table.begin(1, 6)
    await table.gm("wound", target="Ogre", severity=5)
    told = table.board + "".join([(await table.gm("next")).public for _ in range(2)])
    assert "Ogre is standing again" in told or (await table.sheet("Ogre"))["status"] == "standing"
    assert await table.hp("Ogre") == 19


async def test_a_named_spell_rolls_its_dice_and_a_weapons_are_said_to_be_ignored(table):
    await table.set_up("Ogre: HD 4; hp 90; AC 5")
    await table.refuses(table.one("attack", target="Ogre", weapon="fireball"), "fireball (5d6)")
    await table.gm(
        "attack", attacker="Brom", target="Ogre", weapon="fireball (5d6)", roll="10", damage="25"
    )
    assert await table.hp("Ogre") == 65
    cut = await table.one("attack", target="Ogre", weapon="katana (1d12)", attacks=1)
    assert "1d12 is not rolled" in cut.public


async def test_a_tied_phase_has_no_verdict_until_the_falling_have_struck(table):
    await table.set_up()
    await table.begin(3, 3)
    assert "may still strike" in (await table.gm("damage", target="Brom", amount="24")).public
    assert "Victory" not in table.board and "may still strike" in table.board
    assert "is beaten" in (await table.one("next")).public
    assert "The party is beaten" in table.board
    assert table.board_message.components[0].accent_color is None, "Gold is for the party's"


async def test_a_volley_says_which_kind_hit(table):
    await table.set_up(
        "60 Wights: HD 1; hp 5; AC 5; Powers: none\nWraith: HD 1; hp 5; AC 5",
        party=[{**BROM, "hp": 999}],
    )
    volley = await table.gm(
        "attack", attacker="monsters", target="Brom", roll=" ".join(["11"] * 61)
    )
    assert "61 hits (60 by Wight and 1 by Wraith)" in volley.public


async def test_a_suggestions_label_is_understood_as_its_value(table):
    await table.set_up(f"{OGRE}\n{THUGS}")
    await table.gm("wound", target="Brom", severity=1)
    for offer in await table.gm.suggestions("status", "who"):
        by_label = await table.gm("status", who=offer["name"])
        assert by_label.text == (await table.gm("status", who=offer["value"])).text
    told = await table.gm(
        "attack", attacker="Brom", target="Ogre · 19/19 hp, Thug 1", weapon="mace · class 2"
    )
    assert "mace" in told.public
    rolled = await table.gm("initiative", surprised="roll: each side is surprised on 1–2")
    assert "surprised" in rolled.public


async def test_one_action_is_limited_in_blows_dice_and_names(table):
    await table.set_up("31 Goblins: HD 1; hp 5; AC 6", party=[{**BROM, "hp": 9999}])
    await table.refuses(table.one("status", who="g," * 41), code="too_many_names")
    await table.gm("gm set", who="goblins", field="attacks", value="20")
    await table.refuses(table.gm("attack", attacker="goblins", target="Brom"), "620", "is 600")
    await table.gm("gm set", who="goblins", field="damage", value="1000d2kl1")
    await table.gm("rules set", switch="critical", value="none")
    heavy = table.gm("attack", attacker="Goblin 1-30", target="Brom", modifier=20)
    await table.refuses(heavy, code="too_many_dice")


async def test_text_stays_text(table):
    await table.set_up(party=())
    await table.refuses(table.one("join", name="\u3164"), "blank")
    joined = await table.one("join", name="Bo\u202eb discord.gg/abc")
    assert "Bob discord\\.gg/abc" in joined.public
    assert "\u202e" not in (await table.one("roll", dice="1d6 fire\u202e")).public
    assert "Cu\ufffdt joins" in (await table.two("join", name="Cu\ud83dt")).public
    cut = table.seat("half\ud83d")
    assert "Nix joins" in (await cut("join", name="Nix")).public


async def test_morale_is_checked_once_and_its_buttons_follow_undo_and_removal(table):
    await table.set_up(THUGS)
    await table.begin()
    await table.gm("damage", target="Thug 1", amount="5")
    due = (await table.gm.press("gm")).button_id("morale")
    await table.gm("gm remove", who="Thug 1")
    table.dice.show((6, 6), (6, 6))
    broke = await table.gm.replay(due)
    await table.refuses(table.gm.replay(due), "already")
    await table.gm("undo")
    await table.refuses(table.gm.press("break", "Thug 2–4", on=broke), code="outdated")
    broke = await table.gm.replay(due)
    await table.gm.press("break", "Thug 2–4", on=broke)
    assert [(await table.sheet(f"Thug {n}"))["status"] for n in (2, 3, 4)] == ["fled"] * 3


async def test_the_menu_promises_up_to_so_many_attacks_and_paralysis_is_helpless(table):
    await table.set_up(f"{OGRE}\n{THUGS}", rules="hit-dice")
    assert "Up to 4 attacks" in (await table.one.press("attack")).text
    for name in ("paralysed", "Paralysis", "hold person"):
        assert f"{name} (helpless)" in (await table.gm("gm effect", who="Ogre", name=name)).public


async def test_a_spell_is_credited_to_one_who_missed_and_its_fallen_are_named_in_order(table):
    await table.set_up("3 Rats: HD 1; hp 2; AC 5", party=[BROM])
    table.dice.show(*[(1, 2)] * 4)
    await table.one("attack", target="Rat 1")
    burnt = await table.one("damage", target="Rat 3, Rat 1, Rat 2", amount="2")
    assert "Rat 1–3 take 2 damage.** 💀 vanquished" in burnt.public
    assert "felled 3 Rats · 6 damage · missed 4 times" in (await table.gm("encounter end")).public


@pytest.mark.parametrize(
    "way", [("gm remove", {}), ("gm set", {"field": "hidden", "value": "yes"})]
)
async def test_a_fallen_monster_that_is_cleared_away_keeps_its_numbers_and_its_worth(table, way):
    await table.set_up("Thug: HD 2; hp 9; AC 7; XP 20")
    await table.gm("damage", target="Thug", amount="9")
    await table.gm(way[0], who="Thug", **way[1])
    assert "AC 7" not in (await table.one("encounter summary")).text
    summary = (await table.gm("encounter end")).public
    assert "**Thug** vanquished\n-# HD 2, AC 7" in summary and "**Experience:** 20" in summary


async def test_a_fallen_monster_that_is_hidden_and_shown_again_is_worth_as_much(table):
    await table.set_up("Thug: HD 2; hp 9; AC 7; XP 20")
    await table.gm("damage", target="Thug", amount="9")
    for value in ("yes", "no"):
        await table.gm("gm set", who="Thug", field="hidden", value=value)
    assert "**Experience:** 20" in (await table.gm("encounter end")).public


async def test_opened_numbers_credit_the_same_damage_so_far_as_at_the_end(table):
    await table.set_up("Thug: HD 9; hp 90; AC 3", rules="critical-damage")
    await table.gm("attack", attacker="Brom", target="Thug", roll="15", damage="8", modifier=9)
    await table.gm("rules set", switch="monster_numbers", value="open")
    lost = f"{90 - await table.hp('Thug')} damage"
    assert lost in (await table.one("encounter summary")).text
    assert lost in (await table.gm("encounter end")).public
