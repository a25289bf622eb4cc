"""Monsters that play themselves."""

import random

import pytest

from rules.dice import RandomDice
from tests.post import STURDY, Steady, WallClock, blows, let_deadlines_come, mentioned
from tests.screen import is_board, verbs, words
from tests.table import ALDA, OGRE

SMALL = "4 Imps: HD 1; hp 1; AC 9; Atk claw (1d4); Move 9; Morale 7"
FEARLESS = "2 Husks: HD 1; hp 1; AC 9; Atk claw (1d4); Move 9; Morale 12"


async def automatic(table, monsters=OGRE, party=(STURDY,), *initiative):
    await table.set_up(monsters, party=party)
    Steady(table)
    assert "The monsters play themselves" in (await table.gm("gm pace", monsters="auto")).public
    return await table.begin(*initiative)


async def test_monsters_answer_a_player_and_one_undo_takes_it_back(table):
    await automatic(table)
    await table.restart()
    before = await table.everyone()
    answer = await table.one.press("done")
    done, monsters = map(words, answer.messages)
    assert "The GM plays" not in done
    assert "Ogre" in monsters
    assert "Round 2" in monsters
    assert monsters.endswith(f"Brom, your move. <@{table.one.id}>")
    assert mentioned(answer) == {table.one.id}
    assert await blows(table) == [("Boxcars", {"Ogre"})]
    assert "Ogre" in (await table.one.press("details")).text

    assert "The GM plays Ogre" in (await table.gm.press("undo")).public
    assert (await table.export())["round"] == 1
    assert (await table.sheet("Ogre")) == before["Ogre"]
    # The phase is now the GM's, whatever else is done in it.
    await table.gm("gm set", who="Ogre", field="hp", value="18")
    await table.one("heal", target="Brom", amount="1")
    assert len(await blows(table)) == 1
    table.dice.show(6, 1)
    await table.gm.press("next")
    await table.one.press("done")
    assert len(await blows(table)) == 2


async def test_they_wait_for_the_gm_when_morale_is_due_and_when_the_fight_is_decided(table):
    await automatic(table, SMALL)
    await table.one("damage", target="Imp 1", amount="5")
    stopped = await table.one("next")
    assert "morale is due, so I wait for the GM" in stopped.public
    assert mentioned(stopped) == {table.gm.id}
    assert await blows(table) == []
    table.dice.show((3, 3))
    await table.gm.press("morale")
    assert await blows(table) == [("Boxcars", {"Imp 2", "Imp 3", "Imp 4"})]

    await table.one("damage", target="Imp 2", amount="5")
    stopped = await table.one("next")
    table.dice.show((6, 6))
    broken = await table.gm.press("morale")
    assert len(await blows(table)) == 1
    decided = await table.gm.press("break", on=broken)
    assert decided.public.endswith(f"Over to the GM. <@{table.gm.id}>")
    assert decided.public.count("Over to the GM") == 1


async def test_the_gm_may_pass_over_morale_and_the_fearless_do_not_wait(table):
    await automatic(table, SMALL)
    await table.one("damage", target="Imp 1", amount="5")
    await table.one("next")
    await table.gm("attack", attacker="Imp 2", target="Brom")
    assert await blows(table) == [("gm", {"Imp 2"}), ("Boxcars", {"Imp 3", "Imp 4"})]

    await table.gm("encounter end")
    await automatic(table, FEARLESS)
    await table.one("damage", target="Husk 1", amount="5")
    await table.one("next")
    assert await blows(table) == [("Boxcars", {"Husk 2"})]


async def test_the_hidden_stay_hidden_and_a_pause_stops_them_all(table):
    await automatic(table, OGRE, (STURDY, ALDA), 3, 3)
    assert await blows(table) == [("Boxcars", {"Ogre"})]
    await table.gm("encounter add", monsters="Lurker: HD 6; AC 2", hidden=True)
    await table.gm("gm pause")
    table.dice.show(1, 6)
    await table.gm("next")
    assert len(await blows(table)) == 1
    await table.gm("gm resume")
    assert await blows(table) == [("Boxcars", {"Ogre"})] * 2
    assert (await table.sheet("Lurker"))["hidden"]
    assert not any("Lurker" in words(message) for message in table.one.seen)


async def test_with_nobody_able_to_act_the_bot_plays_on_for_three_rounds(table):
    await automatic(table)
    held = await table.gm("gm effect", who="Brom", name="paralyzed")
    assert not mentioned(held) and "auto" not in verbs(held.messages[-1])
    for _ in range(3):
        await let_deadlines_come(table)
    paused = next(one for one in reversed(table.one.seen) if not is_board(one))
    assert "nobody has acted" in words(paused)
    assert (await table.export())["round"] == 5
    await table.refuses(table.two.press("auto", on=paused), "no character")
    assert "Ogre" in (await table.one.press("auto", on=paused)).public
    assert (await table.export())["round"] == 6
    await table.refuses(table.one.press("auto", on=paused), code="outdated")

    # Undo stops it where it was about to go on.
    await table.gm("undo")
    assert not (await let_deadlines_come(table)).messages


async def test_play_on_with_nothing_to_play_says_so(table):
    await automatic(table)
    pressed = await table.one.replay(f"bx:auto:{(await table.record()).id}:1.0")
    assert pressed.private and "nothing for me to play" in pressed.text


@pytest.mark.parametrize("initiative", ["side", "individual"])
async def test_each_opening_of_a_players_phase_mentions_them(table, monkeypatch, initiative):
    clock = WallClock(table, monkeypatch)
    tough = "HD 1; hp 9000; AC 5; Atk claw (1); Morale 12"
    await table.set_up(f"Husk: {tough}", "classic", (STURDY, {**ALDA, "hp": 400}))
    await table.gm("rules set", switch="initiative", value=initiative)
    await table.gm("encounter add", monsters=f"Hound: {tough}", side="party")
    await table.two("order", standing=True)
    await table.gm("gm pace", deadline="1h", monsters="auto")
    table.dice.random = RandomDice(random.Random(31))
    answer = await table.gm("initiative")
    for turn in range(14):
        if (await table.record()).plans.unfinished is not None:
            answer = await clock.wait(0)
        assert await table.awaited() == ["Brom"]
        assert mentioned(answer) == {table.one.id}
        assert "hit" in verbs(table.board_message)
        answer = await (table.one("next") if turn % 3 else clock.wait(3600))


async def test_a_battle_of_armies_is_played_in_parts_and_nobody_acts_twice(table):
    drakes = "30 Drakes: HD 6; hp 30; AC 2; Atk bite (1d4); Special: breath (cone, 6d6 fire)"
    await table.set_up(drakes, party=[STURDY])
    await table.gm("encounter add", monsters="60 Oxen: HD 9; hp 9000; AC 7", side="party")
    await table.gm("gm set", who="Oxen", field="owner", value="Brom")
    await table.gm("gm pace", monsters="auto")
    Steady(table)
    part = await table.begin(1, 6)
    assert "More follows" in part.public
    for _ in range(40):
        if "your move" not in part.public:
            part = await let_deadlines_come(table)
    assert mentioned(part) == {table.one.id}
    events = (event for entry in (await table.export())["log"] for event in entry["events"])
    breathers = [event["who"][1] for event in events if event["type"] == "power_used"]
    assert sorted(breathers) == sorted(f"Drake {number}" for number in range(1, 31))


async def test_a_monster_uses_its_power(table):
    drake = (
        "Drake: HD 6; hp 30; AC 2; Atk bite (1d4); Special: breath (cone, 6d6 fire, save for half)"
    )
    answer = await automatic(table, drake, (STURDY, {**ALDA, "hp": 400}), 1, 6)
    assert "breath" in answer.public
    assert await table.hp("Brom") < 400
