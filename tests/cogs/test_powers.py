"""Spells, turning and special attacks, from the board and by command."""

from tests.table import ALDA, BROM

MIRA = {"name": "Mira", "class": "magic-user", "level": 5, "hp": 14}
GOBLINS = "4 Goblins: HD 1-1; hp 4; AC 6"
DRAGON = "Red Dragon: HD 10; AC -1; Atk 2 claws (1d8), bite (4d8); Powers: breath: fire"
OWLBEAR = "Owlbear: HD 5; AC 5; Atk 2 claws (1d8), bite (1d8); Special: hoots"


async def test_sleep_and_a_fireball_take_three_taps_and_are_counted_and_undone(table):
    gm, mira = table.gm, table.one
    await table.set_up(f"{GOBLINS}\nOgre: HD 5; hp 30; AC 5", party=[MIRA, BROM])
    line = "asleep, 2d8 HD, up to 4 HD, not undead"
    added = await gm("character power", name="Sleep", does=line, uses=2, character="Mira")
    assert f"{line}, 2 a day" in added.public
    await gm("character edit", name="Mira", book="magic missile, fireball, cloudkill")
    await table.begin()
    menu = await mira.press("cast")
    assert menu.private
    assert menu.names("power")[:4] == [
        "sleep (2)",
        "magic missile (4)",
        "fireball (1)",
        "burning oil",
    ]
    targets = await mira.press("power", "sleep", on=menu)
    again = targets.button_id("use", "Goblins")
    await table.restart()
    table.dice.show((1, 2))
    slept = await mira.replay(again)
    for phrase in ("Mira uses sleep", "1 left", "Hit Dice: 3 (2d8: `1` `2`)"):
        assert phrase in slept.public
    assert "Goblin 1–3 are asleep" in slept.public
    assert "Brom, your move" in slept.public and len(slept.messages) == 1
    await table.refuses(mira.replay(again), code="outdated")
    await table.refuses(mira.press("cast"), code="already_acted")
    assert "(1 left)" in (await mira("status")).text

    assert "Mira uses sleep" in (await gm("undo")).public
    table.dice.show(18, 2, 2, 2, 12, (1, 2, 3, 4, 5))
    burnt = await mira.taps("cast", "power fireball", "use Monsters")
    for phrase in (
        "a slot of level 3 · 0 left",
        "Damage: 15",
        "Goblin 2–4 fail to save and take 15.",
    ):
        assert phrase in burnt.public
    assert "Ogre saves and takes 7" in burnt.public and "Saves on" not in burnt.public
    assert await table.hp("Ogre") == 23


async def test_a_ghoul_paralyzes_and_the_cleric_turns_it_and_cures(table):
    gm, alda = table.gm, table.two
    await table.set_up("ghoul, 2 skeletons", "classic", party=[BROM, {**ALDA, "level": 2}])
    await gm("gm set", who="Skeletons", field="attacks", value="0")
    await table.begin(1, 6)
    table.dice.show(1, 19, 2, 6, 1, 1)
    hit = await gm.press("monsters")
    assert "Brom fails to save against paralysis and is paralyzed" in hit.public
    assert "Saves on 11: Brom `6`" in hit.public and len(hit.messages) == 1
    await table.refuses(table.one.press("cast"), "paralyzed", code="cannot_act")
    table.dice.show((3, 4), (1, 2))
    turned = await alda.taps("cast", "power turn undead")
    assert "Turning: 7" in turned.public and "Skeleton 1–2 are turned to flight" in turned.public
    assert [who["status"] for who in (await table.everyone()).values()][2:] == [
        *("standing", "fled", "fled")
    ]
    await gm("undo")
    table.dice.show(3, 6, 1)
    cured = await alda.taps("cast", "power cure light wounds")
    assert "Alda casts cure light wounds" in cured.public and "24/24 hp" in cured.public


async def test_the_gm_is_offered_a_breath_and_told_what_is_only_text(table):
    gm, brom = table.gm, table.one
    await table.set_up(f"{DRAGON}\n{OWLBEAR}", party=[{**BROM, "hp": 99}, {**ALDA, "hp": 99}])
    await gm("gm set", who="Red Dragon", field="max_hp", value="41")
    await gm("gm set", who="Red Dragon", field="hp", value="41")
    await gm("rules set", switch="monster_numbers", value="open")
    await table.begin()
    table.dice.show((5, 6), 1)
    assert "hoots" not in (await brom("attack", target="Owlbear", attacks=1, say="*Die*")).text
    note = await gm.press("next")
    assert "Owlbear is hit: hoots" in note.text and "hoots" not in note.public

    offer = await gm.taps("gm", "cast")
    assert offer.names("power") == ["breath (3)"]
    breath = offer.button_id("power", "breath")
    await table.refuses(brom.replay(breath), "do not run Red Dragon")
    targets = await gm.press("power", "breath", on=offer)
    table.dice.show(11, 11)
    breathed = await gm.press("use", "Party", on=targets)
    assert "Alda fails to save and takes 41." in breathed.public
    assert "Brom saves and takes 20" in breathed.public and "left" not in breathed.public
    assert "3 a day (2 left)" in (await gm("status", who="Red Dragon")).text
    assert "breath" not in (await brom("status", who="Red Dragon")).text
    await gm.press("monsters")
    assert {who for who, _ in await table.struck()} == {"Owlbear"}
    assert "Not played" in (await gm("odds fight")).text


async def test_a_swordsman_is_asked_which_weapon_and_the_answer_is_kept(table):
    brom = table.one
    archer = {**BROM, "level": 1, "missile": "silver light crossbow"}
    await table.set_up("wight, ogre", party=[archer])
    await table.begin()
    assert (await brom.press("attack")).names("aim") == ["long sword ✓", "silver light crossbow"]
    table.dice.show((5, 6))
    assert "it does no harm" in (await brom.taps("attack", "strike Wight")).public
    await table.gm("undo")
    table.dice.show((5, 6), 1)
    shot = await brom.taps("attack", "aim silver light crossbow", "strike Wight")
    assert "silver light crossbow" in shot.public and "hit for" in shot.public
    odds = await table.gm("odds attack", attacker="Wight", target="Brom")
    assert "Drain takes hold" in odds.text
    table.dice.show(6, 1)
    await table.gm("next")
    assert (await brom.press("attack")).names("aim") == ["long sword", "silver light crossbow ✓"]
    await brom.taps("flee", "run Brom")
    assert (await table.sheet("Brom"))["status"] == "fled"


async def test_powers_saves_and_spent_uses_stay_on_a_sheet_between_fights(table):
    gm, one = table.gm, table.one
    await table.set_up(party=[{**ALDA, "saves": "8 9 10 11 12", "hireling": True}])
    await one("join", **MIRA)
    await gm("damage", target="Mira", amount="9")
    await gm("encounter end")
    await one("character power", name="potion", uses=2, character="Alda")
    await one("character power", name="star dart", does="7 fire", character="Mira")
    assert (
        "7 fire, 3 a day"
        in (await one("character power", name="star dart", uses=3, character="Mira")).text
    )
    refusal = await one("character power", name="zap", does="2d6 ouch", character="Mira")
    assert refusal.private and '"2d6 ouch"' in refusal.text and "save half" in refusal.text
    assert "Mira is healed" in (await one("cast", spell="healing potion", say="Drink!")).text
    sheet = (await one("character show", name="Alda")).text
    for phrase in (
        "heal 1d6+1, 2 in stock (1 left)",
        "poison **8** · wands **9** · paralysis **10**",
        "hireling",
    ):
        assert phrase in sheet

    await gm("encounter start")
    await one("join")
    await gm("encounter add", monsters=GOBLINS)
    assert (await one.suggest("cast", "spell", caster="Mira"))[0] == "star dart"
    table.dice.show(9)
    assert (
        "saves against wands.**\n-# Saves on 9: Alda `9`"
        in (await one("save", who="Alda", against="wands")).text
    )
    assert "Mira uses star dart" in (await one("cast", spell="dart", target="g2")).text
    await table.refuses(one("cast", spell="oil"), "Alda or Mira? Give it as caster")
    assert "not affected by turn undead" in (await one("cast", spell="turn undead")).text
    await gm("character power", name="Star Dart", character="Mira", remove=True)
    assert "star dart" not in (await one("status", who="Mira")).text


async def test_stone_outlasts_the_fight_until_the_gm_lifts_it(table):
    gm = table.gm
    await table.set_up("medusa")
    table.dice.show(2)
    assert "💀 petrified" in (await gm("cast", spell="gaze", caster="Medusa")).public
    await gm("encounter end")
    await gm("encounter start")
    assert "The GM can use **Stand again**" in (await table.one("join", name="Brom")).public
    await table.refuses(gm("heal", target="Brom", amount="all"), "stone to flesh")
    await gm("gm set", who="Brom", field="status", value="standing")
    assert (await table.sheet("Brom"))["status"] == "standing"


async def test_a_drain_and_an_empty_flask_outlast_rest_and_only_cures_pass_between_friends(table):
    gm, brom, alda = table.gm, table.one, table.two
    await table.set_up("Wight: HD 3; AC 5; Atk touch (1d4 + drain)", "classic", party=[BROM, ALDA])
    assert "1 in stock" in (await brom("character power", name="potion")).public
    await table.begin(1, 6)
    await table.refuses(brom("character power", name="potion", uses=9), code="gm_only")
    await gm("attack", attacker="Wight", target="Brom", roll="19", damage="4")
    await gm("encounter end")
    table.dice.show(2, 2)
    assert "16/18 hp" in (await brom("cast", spell="potion")).public
    cured = await gm("cast", spell="cure light wounds", target="Brom")
    assert "Alda casts cure light wounds" in cured.public and "18/18" in cured.public
    await table.refuses(alda("cast", spell="hold person", target="Brom"), code="gm_only")
    await gm("rest", days=28)
    await table.restart()
    await gm("encounter next", monsters="orc")
    sheet = (await brom("status")).text
    assert "18/18 hp" in sheet and "Level 3" in sheet and "1 in stock (0 left)" in sheet


async def test_out_of_turn_cast_and_flee_do_nothing_for_a_manager_who_plays(table):
    await table.set_up(GOBLINS)
    await table.manager("join", **MIRA, spells="sleep")
    await table.begin(1, 6)
    for verb in ("cast", "flee"):
        await table.refuses(table.manager.press(verb), "Mira", code="not_your_phase")


async def test_the_name_of_a_power_stays_text_when_it_goes_on_a_sheet(table):
    await table.set_up(party=[MIRA])
    added = await table.one("character power", name="||dart|| <@5>", does="7 fire")
    assert r"\|\|dart\|\| \<\@5\>: none →" in added.public
