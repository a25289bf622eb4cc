"""Faults that users of other dice bots and combat trackers have met."""

import re

import discord
import pytest
from simcord import ChannelHandle

from tests.screen import button_id, check_limits
from tests.table import ALDA, BROM, OGRE, Answer

ORCS = "3 Orcs: HD 1; hp 5; AC 6"
MISS = (1, 2)


@pytest.mark.parametrize("typed", ["D’Arcy", "d'arcy", "DARCY", " d ‘Árcy "])
async def test_apostrophes_case_and_accents(table, typed):
    await table.set_up(party=[{"name": "D'Arcy", "hp": 8}])
    await table.gm("damage", target=typed, amount="1")
    assert await table.hp("D'Arcy") == 7


async def test_one_name_inside_another(table):
    await table.set_up(party=[{"name": "Annika", "hp": 8}, {"name": "Ann", "hp": 8}])
    await table.gm("damage", target="ann", amount="1")
    assert [await table.hp(name) for name in ("Ann", "Annika")] == [7, 8]
    await table.refuses(table.gm("damage", target="an", amount="1"), "Annika or Ann")


async def test_a_near_miss_is_offered_the_name(table):
    await table.set_up("6 goblins")
    refusal = 'No one here is called "Gobiln 2". Did you mean Goblin 2?'
    await table.refuses(table.one("attack", target="Gobiln 2"), refusal)


async def test_a_leader_among_minions(table):
    await table.set_up(f"Orc Chief: HD 3; AC 4\n{ORCS}")
    table.dice.show(MISS, MISS, MISS)
    await table.gm("attack", attacker="Orc", target="Brom")
    assert await table.struck() == {(f"Orc {n}", "Brom") for n in (1, 2, 3)}


async def test_a_label_is_never_used_again(table):
    await table.set_up("3 orcs")
    await table.gm("gm remove", who="Orc 2")
    await table.gm("encounter add", monsters="orc")
    assert list(await table.everyone()) == ["Brom", "Orc 1", "Orc 3", "Orc 4"]


@pytest.mark.both_databases
async def test_removing_whoever_is_acting(table):
    await table.set_up(party=[BROM, ALDA])
    await table.begin()
    await table.gm("gm remove", who="Brom")
    assert await table.awaited() == ["Alda"]
    await table.two("next")
    assert await table.turn() == (1, "monsters")


async def test_removing_the_last_of_a_side(table):
    await table.set_up()
    await table.gm("encounter add", monsters="wolf", side="wild")
    await table.begin(1, 6, 4)
    await table.gm("gm remove", who="Ogre")
    assert await table.turn() == (1, "wild")
    await table.gm("next")
    assert await table.turn() == (1, "party")


async def test_a_side_with_nobody_standing_gets_no_phase(table):
    await table.set_up()
    await table.gm("encounter add", monsters="wolf", side="wild")
    await table.begin(6, 4, 2)
    await table.gm("damage", target="Ogre", amount="19")
    await table.gm("next")
    assert await table.turn() == (1, "wild")


async def test_a_tie_is_one_shared_phase(table):
    await table.set_up()
    await table.begin(4, 4)
    assert await table.turn() == (1, "party", "monsters")
    await table.gm("next")
    assert (await table.scene()).round == 2


async def test_a_latecomer_acts_with_their_side(table):
    await table.set_up()
    await table.begin(1, 6)
    for _ in range(2):
        await table.gm("next")
        table.dice.show(1, 6)
        await table.gm("next")
    await table.two("join", **ALDA)
    assert (await table.scene()).round == 3
    await table.refuses(table.two("attack", target="Ogre"), code="not_your_phase")
    await table.gm("next")
    assert await table.turn() == (3, "party") and await table.awaited() == ["Brom", "Alda"]


@pytest.mark.both_databases
async def test_a_timed_effect_lasts_through_its_bearers_next_phase_and_ticks_once(table):
    await table.set_up()
    await table.begin()
    await table.gm("next")
    await table.gm("gm effect", who="Brom", name="poison", rounds=1, hp=-2)
    table.dice.show(6, 1)
    await table.gm("next")
    await table.gm("undo")
    await table.gm("redo")
    brom = await table.sheet("Brom")
    assert (brom["hp"], brom["effects"]) == (24, ["poison"])
    await table.gm("next")
    await table.gm("undo", steps=2)
    await table.gm("redo", steps=2)
    brom = await table.sheet("Brom")
    assert (brom["hp"], brom["effects"]) == (22, [])


@pytest.mark.both_databases
async def test_effects_end_with_the_encounter_and_injuries_stay(table):
    await table.set_up()
    await table.gm("gm effect", who="Brom", name="asleep")
    await table.gm("damage", target="Brom", amount="5")
    await table.gm("wound", target="Brom", severity=2)
    await table.gm("encounter end")
    await table.gm("encounter start")
    await table.one("join")
    brom = await table.sheet("Brom")
    assert (brom["hp"], brom["wounds"], brom["effects"]) == (19, [2], [])


async def test_stale_buttons(table):
    await table.set_up()
    await table.begin()
    old = {verb: await table.kept_id(verb) for verb in ("next", "undo", "attack")}
    await table.gm.press("next")
    await table.refuses(table.gm.replay(old["next"]), code="outdated")
    await table.refuses(table.gm.replay(old["undo"]), code="outdated")
    await table.gm("encounter end")
    await table.refuses(table.one.replay(old["attack"]), code="outdated")
    await table.set_up()
    await table.begin()
    await table.refuses(table.one.replay(old["attack"]), code="outdated")
    await table.refuses(table.one.replay("bx:from-a-later-version"), code="unknown_button")


@pytest.mark.both_databases
async def test_two_people_press_next_at_once(table):
    await table.set_up()
    await table.begin()
    screens = {who: await who.press("gm") for who in (table.gm, table.manager)}
    await table.at_once(
        *(
            who.actor.click(screen.message, custom_id=screen.button_id("gmstep", "Next"))
            for who, screen in screens.items()
        )
    )
    assert await table.turn() == (1, "monsters")


@pytest.mark.parametrize("begun", [False, True])
async def test_one_attack_arrives_twice(table, begun):
    await table.set_up(ORCS)
    if begun:
        await table.begin()
    menu = (await table.one.press("attack")).message
    table.dice.show(*[(5, 5), 6] * 2)
    orcs = button_id(menu, "strike", "Orcs")
    await table.at_once(*(table.one.actor.click(menu, custom_id=orcs) for _ in range(2)))
    attacks = [entry for entry in (await table.export())["log"] if entry["action"]]
    assert [entry["action"]["type"] for entry in attacks].count("attack") == 1


@pytest.mark.parametrize("verb", ["undo", "monsters", "next"])
async def test_a_player_presses_the_gms_button(table, verb):
    await table.set_up()
    await table.begin(1, 6)
    await table.refuses(table.one.press(verb), code="gm_only")


async def test_hidden_monsters_leave_no_trace(table):
    await table.set_up()
    await table.gm("encounter add", monsters="Lurker: HD 2; hp 9; AC 7", hidden=True)
    assert "Lurker" not in await table.one.suggest("attack", "target", "lur")
    assert "Lurker" not in (await table.one("attack", target="Lurkr")).text
    await table.refuses(table.one("attack", target="Lurker"), code="unknown_name")
    await table.one("damage", target="monsters", amount="3")
    assert [await table.hp(name) for name in ("Ogre", "Lurker")] == [16, 9]


async def test_every_one_of_thirty_targets_can_be_reached_by_buttons(table):
    await table.set_up("30 Rats: HD 1; hp 1; AC 9")
    menu = await table.one.press("attack")
    first_page = menu.names("strike")
    menu = await table.one.press("aim", -1, on=menu)
    assert {f"Rat {n}" for n in range(1, 31)} <= {*first_page, *menu.names("strike")}
    await table.one.press("strike", "Rat 30", on=menu)
    assert await table.struck() == {("Brom", "Rat 30")}


@pytest.mark.parametrize("rules", ["boxcars", "hit-dice"])
async def test_two_hundred_combatants_with_long_names_and_many_effects(table, rules):
    names = [f"{'*_' * 30}{chr(97 + n // 26)}{chr(97 + n % 26)}xx" for n in range(199)]
    await table.gm("encounter start", name="*" * 64, rules=rules)
    await table.one("join", **{**BROM, "hp": 9000, "level": 9})
    blocks = "\n".join(f"Beast {name[-4:]} {'w' * 50}: HD 3; hp 9; AC 7" for name in names)
    await table.gm("encounter add", file=("beasts.txt", blocks.encode()))
    await table.refuses(table.gm("encounter add", monsters="orc"), code="too_many_combatants")
    for number in range(20):
        await table.gm("gm effect", who="everyone", name=f"{'*_' * 30}{number}", attack=-1)
    await table.refuses(table.gm("gm effect", who="Brom", name="more"), code="too_many_effects")
    await table.gm("initiative")
    await table.gm("attack", attacker="monsters", target="Brom")
    await table.gm("damage", target="monsters", amount="1", save="half")
    hp = await table.hp("Brom")
    assert f"**Brom** {hp}/9000" in table.board or "vanquished" in table.board
    everyone = await table.one("status", who="monsters")
    assert (await everyone.files())["all-of-it.txt"].decode().count("Beast") == 199
    for command in ("gm log", "undo", "encounter summary", "encounter end", "encounter history"):
        await table.gm(command)
    for message in table.gm.seen:
        check_limits(message)


async def test_a_large_group_is_folded_into_a_line(table):
    await table.set_up("199 Rats: HD 1; hp 2; AC 9")
    await table.gm("damage", target="Rat 1, Rat 2", amount="2")
    assert "**197 Rats**\n💀 2 Rats · vanquished" in table.board


async def test_huge_rolls(table):
    totals = await table.one("roll", dice="20x 500d100")
    assert len(re.findall(r"\*\*\d{5}\*\*", totals.public)) == 20 and "`" not in totals.public
    for dice in ("99999999d99999999", "1d1!"):
        assert (await table.one("roll", dice=dice)).private


@pytest.mark.parametrize(
    ("dice", "lowest", "highest"),
    [
        ("1d6 + -1", 0, 5),
        ("D8", 1, 8),
        ("2D6+1", 3, 13),
        ("1d20+3 dex save", 4, 23),
        ("2d6 for 3 goblins", 2, 12),
        ("1d8 - fire", 1, 8),
    ],
)
async def test_signs_case_and_comments(table, dice, lowest, highest):
    told = (await table.one("roll", dice=dice)).public.splitlines()[-1]
    sum_, total = told.replace("**", "").split(" = ")
    numbers = re.findall(r"(−? ?)`?(\d+)", sum_)
    assert sum(-int(n) if "−" in sign else int(n) for sign, n in numbers) == int(total)
    assert lowest <= int(total) <= highest


@pytest.mark.parametrize(
    "name", ["@everyone", "<@&1>", "**x", "[a](http://b)", "# big", "- a", "1. a"]
)
async def test_mentions_and_markup_are_shown_as_typed(table, name):
    await table.gm("encounter start", name=name)
    await table.one("join", name=name, hp=9)
    await table.gm("encounter add", monsters=OGRE, side=name[::-1])
    await table.gm("gm effect", who="Ogre", name=name)
    await table.gm("wound", target=name, severity=1, note=name)
    await table.one("attack", target="Ogre")
    await table.one("status")
    await table.one("roll", dice=f"1d6 #x {name}")
    await table.one("attack", target=f"{name}?!?")
    await table.gm("undo")
    shown = Answer(table.one.seen, None).text + (await table.gm("encounter end")).text
    # A list's marker means something only at the start of a line.
    live = "(?m)^" if name.endswith(" a") else r"(?<!\\)"
    assert not re.search(live + re.escape(name), shown)
    assert shown.replace("\\", "").count(name) >= 10
    assert not any(m.mention_everyone or m.raw_role_mentions for m in table.one.seen)


async def test_a_channel_its_thread_and_a_forum_post_are_three_fights(table):
    bot = table.env.bot
    thread = await bot.get_channel(table.channel.id).create_thread(
        name="aside", type=discord.ChannelType.public_thread
    )
    forum = table.guild.create_forum_channel("tales")
    await table.env.settle()
    post, _ = await bot.get_channel(forum.id).create_thread(name="tale", content="Once")
    handles = (
        ChannelHandle(table.env, table.guild, table.env.backend.get_channel(c.id))
        for c in (thread, post)
    )
    places = dict(
        zip(("Ogre", "Orc", "Wolf"), [table, *map(table.elsewhere, handles)], strict=True)
    )
    for monster, place in places.items():
        await place.set_up(monster, party=[])
    for monster, place in places.items():
        assert list(await place.everyone()) == [monster]


async def test_someone_with_manage_server_carries_on_when_the_gm_leaves(table):
    await table.set_up()
    table.guild.remove_member(table.gm.actor)
    await table.env.settle()
    await table.manager("initiative")
    assert "Bridge" in (await table.manager("encounter end")).public
