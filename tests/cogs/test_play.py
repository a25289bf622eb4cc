"""What the table sees of each rule, and the buttons and options that reach it."""

import re
from dataclasses import replace
from unittest import mock

import discord
import pytest

from bot.jobs.pool import QUICK
from tests.screen import verbs, words
from tests.table import ALDA, BROM

PIKEMAN = "Pikeman: HD 2; hp 40; AC 5; Atk pike (1d8+1)"
ROGUE = {**BROM, "weapon": "dagger"}
MISS = (1, 2)


async def disarmed(table):
    return [who.name for who in (await table.scene()).everyone if who.disarmed]


async def test_every_number_of_an_attack_can_be_checked_by_eye(table):
    await table.set_up()
    await table.gm("wound", target="Brom", severity=1)
    await table.begin()
    table.dice.show((6, 6), 3, (5, 4), 5, (3, 1))
    attack = await table.one("attack", target="Ogre", attacks=3)
    assert attack.public.splitlines() == [
        "**Boxcars! Brom hits Ogre for 6, and deals a wound of 4.** 🟨 hurt, 1 wound",
        "-# long sword: 2d6 +2 Str +2 weapon −1 wound + AC, over 14",
        "-# `6+6` a wound of 4 (`3` +2 Str −1 wound) · `5+4` hit for 6 (`5` +2 Str −1 wound) · "
        "`3+1` miss",
        "Brom has 1 attack left.",
        "Brom, your move.",
    ]
    assert "+2 Str +2 weapon −1 wound +5 AC = 17" in (await table.gm.press("details")).text


async def test_a_first_strike_is_offered_and_taken_out_of_the_rounds_attacks(table):
    await table.set_up(PIKEMAN, party=[ROGUE])
    await table.begin(1, 6)
    assert [who.name for who in (await table.scene()).everyone if who.first_strike] == ["Brom"]
    table.dice.show(MISS)
    strike = await table.one.press("strike", "Pikeman", on=await table.one.press("first"))
    assert "first strike" in strike.public and "3 attacks left" in strike.public
    assert "first" not in verbs(table.board_message)


async def test_close_quarters_and_stepping_back(table):
    await table.set_up(PIKEMAN)
    await table.gm("attack", attacker="Brom", target="Pikeman", close=True, roll="2")
    assert (await table.record()).encounter.close
    crowded = await table.gm("attack", attacker="Pikeman", target="Brom", roll="9")
    assert "+1 weapon at close quarters" in crowded.public and "misses" in crowded.public
    free = await table.gm("attack", attacker="Pikeman", target="Brom", roll="9", close=False)
    assert "+4 weapon" in free.public and "hit for" in free.public


async def test_a_disarmed_monster_gives_up_a_round_to_rearm(table):
    await table.set_up(PIKEMAN)
    await table.begin()
    await table.gm("attack", attacker="Brom", target="Pikeman", roll="12", critical="disarm")
    assert await disarmed(table) == ["Pikeman"]
    await table.gm("next")
    await table.gm.press("rearm")
    await table.refuses(table.gm.press("monsters"), code="nobody_left")
    assert await disarmed(table) == []


async def test_a_push_costs_an_attack_and_rearming_can_be_typed(table):
    await table.set_up(PIKEMAN)
    await table.begin()
    await table.gm("attack", attacker="Brom", target="Pikeman", roll="12", critical="push")
    await table.refuses(
        table.gm("attack", attacker="Pikeman", target="Brom", attacks=2), code="too_few_attacks"
    )
    await table.gm("attack", attacker="Brom", target="Pikeman", roll="12", critical="disarm")
    assert "rearming" in (await table.gm("next", rearm="Pikeman")).public


async def test_two_weapons_the_rear_rank_and_individual_initiative(table):
    paired = {**ROGUE, "shield": False, "offhand": "knife", "dexterity": 18}
    await table.set_up(party=[paired, ALDA])
    await table.gm("gm set", who="Alda", field="rank", value="rear")
    await table.gm("rules set", switch="initiative", value="individual")
    assert "Brom `3` +3 Dex, Ogre `5`, Alda `4`" in (await table.begin(3, 4, 5)).public
    table.dice.show(*[MISS] * 8)
    assert "+1 two weapons" in (await table.one.press("attack")).public
    await table.gm.press("monsters")
    assert await table.struck() == {("Ogre", "Brom")}


async def test_pips_are_divided_as_typed(table):
    await table.set_up(PIKEMAN, party=[{**BROM, "level": 14}])
    await table.refuses(
        table.one("attack", target="Pikeman", pips="3 1"), "3 pips", code="too_few_pips"
    )
    table.dice.show(MISS, MISS, MISS)
    attack = await table.one("attack", target="Pikeman", pips="0, 2 1", attacks=3)
    assert re.findall(r"`1\+2` (.*?)miss", attack.public) == ["", "+2 pips ", "+1 pip "]
    assert "Fantasy rating: Superhero" in (await table.one("status")).text


async def test_ac_below_zero_is_shown_as_a_penalty_and_a_large_modifier_is_remarked_on(table):
    await table.set_up(party=[{**BROM, "armor": "full plate +2"}])
    attack = await table.gm("attack", attacker="Ogre", target="Brom", roll="9", modifier=5)
    assert "−2 past AC 0" in attack.public and "past the usual ±4" in attack.public
    assert "misses" in attack.public


async def test_a_spell_that_must_hit_rolls_its_own_dice(table):
    await table.set_up(party=[{"name": "Ilse", "class": "wizard", "level": 5}])
    table.dice.show((5, 5), (4, 4, 3))
    await table.one("attack", target="Ogre", weapon="3d6")
    assert await table.hp("Ogre") == 8


async def test_a_fireball_is_rolled_once_and_saved_against_by_each(table):
    await table.set_up("2 Ogres: HD 4; hp 19; AC 5")
    table.dice.show((6, 5), 13, 12)
    await table.one("damage", target="ogres", amount="2d6", save="half", note="fireball")
    assert [who["hp"] for who in (await table.everyone()).values()] == [24, 14, 8]


async def test_morale_from_the_reminder_to_the_rout(table):
    await table.set_up("4 Orcs: HD 1; hp 5; AC 6; Morale 8")
    await table.begin()
    await table.gm("damage", target="Orc 1", amount="5")
    table.dice.show((4, 4), (5, 4))
    assert "It holds" in (await table.gm.taps("gm", "morale")).public
    broken = await table.gm("gm morale", who="orcs")
    await table.gm.press("break", "Orc 2–4", on=broken)
    assert (await table.scene()).winner == "party"
    assert "**Experience:** 60\n-# Brom 63 (with +5%)" in (await table.gm.press("end")).public


async def test_sleepers_are_not_waited_for_and_a_troll_gets_up(table):
    await table.set_up("Troll: HD 6; hp 30; AC 4", party=[BROM, ALDA])
    await table.gm("gm effect", who="Alda", name="asleep")
    await table.gm("gm effect", who="Troll", name="regenerating", hp=3)
    await table.begin()
    assert await table.awaited() == ["Brom"]
    await table.gm("damage", target="Troll", amount="30")
    assert "Troll is standing again" in (await table.gm("next")).public
    assert await table.hp("Troll") == 3


async def test_surprise_by_name_and_by_dice(table):
    await table.set_up()
    await table.gm("initiative", surprised="Party")
    await table.refuses(table.one("attack", target="Ogre"), code="surprised")
    await table.gm("undo")
    table.dice.show(3, 2)
    rolled = await table.gm("initiative", surprised="roll")
    assert "Monsters: **surprised**" in rolled.public and "Party: not surprised" in rolled.public


async def test_a_save_against_death_under_mackenzies_rules(table):
    await table.set_up(rules="hit-dice")
    table.dice.show(11, 10)
    assert "saves against death" in (await table.gm("damage", target="Brom", amount="24")).public
    assert (await table.sheet("Brom"))["status"] == "standing"
    await table.gm("damage", target="Brom", amount="1")
    assert (await table.sheet("Brom"))["status"] == "dying"


async def test_fantasy_combat(table):
    await table.set_up()
    table.dice.show((5, 4), (5, 5))
    assert (
        "driven back"
        in (await table.gm("gm fantasy", attacker="Brom", target="Ogre", needs=9)).text
    )
    await table.gm("gm fantasy", attacker="Brom", target="Ogre", needs=9)
    assert (await table.sheet("Ogre"))["status"] == "vanquished"


async def test_house_rules_are_announced_marked_undone_and_kept(table):
    await table.set_up()
    await table.begin(1, 6)
    assert (
        "turns: strict → **loose**"
        in (await table.gm("rules set", switch="turns", value="Loose")).public
    )
    assert "out of turn" in (await table.one("attack", target="Ogre", attacks=1)).public
    shown = (await table.one("rules show")).text
    assert re.findall(r"`(\w+)`.*★", shown) == ["turns"]
    await table.refuses(table.gm("rules set", switch="critical", value="range"), "d20")
    await table.manager("server keep-rules")
    await table.gm("rules reset")
    assert (await table.export())["switches"]["turns"] == "strict"
    await table.gm("undo")
    assert (await table.export())["switches"]["turns"] == "loose"
    other = table.elsewhere()
    await other.gm("encounter start")
    assert (await other.export())["switches"]["turns"] == "loose"


async def test_the_board_moves_down_under_each_result_and_comes_back_if_deleted(table):
    await table.set_up()
    await table.begin()
    first = table.board_message.id
    await table.gm("damage", target="Brom", amount="1")
    assert table.channel.history()[-1].id == table.board_message.id != first
    assert "23/24" in table.board
    table.env.backend.delete_message(table.channel.id, table.board_message.id)
    await table.gm("damage", target="Brom", amount="1")
    assert "22/24" in table.board


@pytest.mark.both_databases
async def test_the_summary(table):
    await table.set_up(party=[BROM, ALDA])
    await table.begin(1, 6)
    await table.gm("attack", attacker="Ogre", target="Brom", roll="9 3", damage="4")
    await table.gm("attack", attacker="Ogre", target="Alda", roll="12", damage="6")
    await table.gm("undo")
    await table.gm("next")
    table.dice.show(6, 1)
    await table.gm("next")
    await table.gm("attack", attacker="Brom", target="Ogre", roll="6 5 12", damage="1 3")
    summary = await table.gm("encounter end")
    for line in (
        "Victory · Bridge\nThe party won in 2 rounds.",
        "**Brom** 20/24\n-# felled Ogre · 3 damage · dealt 1 wound · 2 of 3 hit\n",
        "**Alda** 16/16\n",
        "**Ogre** vanquished\n-# HD 4, AC 5 [14] · dealt 4 damage",
        "**Biggest blow:** Ogre, 4 to Brom\n**The tide turned** in round 2.",
        "**Experience:** 120\n-# Brom 63 (with +5%) · Alda 60",
    ):
        assert line in summary.public
    files = await summary.files()
    assert files["strength.png"].startswith(b"\x89PNG") and b"TAKEN BACK" in files["bridge-log.txt"]
    assert "party ends at 90%" in summary.message.attachments[0].description
    past = await table.two.press("past", "Bridge", on=await table.two("encounter history"))
    assert past.private and past.text == summary.public


async def test_history_leaves_out_channels_that_a_member_cannot_see(table):
    shut = {table.one.actor: discord.PermissionOverwrite(view_channel=False)}
    hidden = table.elsewhere(table.guild.create_text_channel("secret", overwrites=shut))
    await hidden.gm("encounter start", name="Cabal")
    await hidden.gm("encounter end")
    assert "Cabal" in (await table.two("encounter history")).text
    assert "Cabal" not in (await table.one("encounter history")).text


async def test_help_gives_the_next_step(table):
    assert "/encounter start" in (await table.one("help")).text
    await table.set_up()
    assert "initiative" in (await table.gm("help")).verbs
    await table.begin()
    assert "You are up" in (await table.one("help")).text
    assert "join" in (await table.two("help")).verbs


@pytest.mark.parametrize(
    ("command", "options", "cause"),
    [
        ("join", {"name": "Wat", "class": "figher"}, "Did you mean fighter?"),
        ("join", {"name": "Wat", "weapon": "lnog sword"}, "Did you mean long sword?"),
        ("join", {"name": "Wat", "armor": "banana"}, "not an armor"),
        ("join", {"name": "Wat", "offhand": "dagger"}, "both be class 1"),
        ("join", {"name": "x" * 65}, "limit is 64"),
        ("join", {"name": "Ogre"}, "already in this encounter"),
        ("attack", {"target": "Ogre", "roll": "13"}, "cannot show 13"),
        ("attack", {"target": "Ogre", "roll": "nine"}, "whole numbers"),
        ("attack", {"target": "Ogre", "roll": "9 9", "damage": "6 7"}, "cannot show 7"),
        ("attack", {"target": "Ogre", "attacks": 5}, "4 attacks"),
        ("damage", {"target": "Ogre", "amount": "lots"}, "dice"),
        ("damage", {"target": "Ogre", "amount": "-3"}, "/heal"),
        ("heal", {"target": "Brom", "amount": "1", "wound": 1}, "no wound 1"),
        ("wound", {"target": "Brom", "severity": 1, "note": "x" * 201}, "limit is 200"),
        ("gm set", {"who": "Ogre", "field": "hp", "value": "many"}, "whole number"),
        ("encounter start", {}, "/encounter end"),
        ("encounter add", {"monsters": "3 gobiln"}, "Did you mean Goblin?"),
        ("next", {}, "Roll initiative"),
        ("help", {"topic": "zzzz"}, "no help on"),
    ],
)
async def test_bad_input_names_its_cause_and_changes_nothing(table, command, options, cause):
    await table.set_up()
    await table.refuses(table.gm(command, **options), cause)


@pytest.mark.parametrize("by_button", [False, True])
async def test_an_unexpected_error_is_logged_under_the_reference_that_is_shown(
    table, logged_errors, by_button
):
    await table.set_up()
    with mock.patch("bot.storage.journal.add", side_effect=ZeroDivisionError):
        asking = table.gm.press("initiative") if by_button else table.gm("initiative")
        await table.refuses(asking, "reference")
    reference = re.search(r"`(\w+)`", "".join(map(words, table.gm.seen)))[1]
    record = logged_errors.pop()
    assert reference in record and "ZeroDivisionError" in record


async def test_a_report_that_fails_says_why_and_that_the_command_counted(table, monkeypatch):
    await table.set_up()
    monkeypatch.setattr("cogs.delivery.background.QUICK", replace(QUICK, seconds=0))
    monkeypatch.setattr("bot.jobs.worker.CHECK_SECONDS", 0)  # Or the job could end first.
    ended = await table.gm("encounter end")
    assert ended.text.startswith("That counted") and "took more than 0 seconds" in ended.text
    assert (await table.record()).ended_at


async def test_a_card_has_no_mark_for_small_print(table):
    odds = await table.one("odds dice", dice="10d6")
    assert "\n-# For another total" in odds.text
