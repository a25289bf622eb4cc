"""The party lasts between fights, and walks on to the next."""

import json

import pytest

from rules.book.ruleset import NAMED
from tests.screen import button_id, verbs
from tests.stored import open_released
from tests.table import ALDA, BROM

ORCS = "2 Orcs: HD 1; hp 5; AC 6"


async def after_a_fight(table, rules="boxcars"):
    """Brom is hurt and wounded, Alda is in the rear, and Brom's dog has lost 3 hit points."""
    await table.set_up(ORCS, rules, party=[BROM, ALDA])
    await table.gm("encounter add", monsters="Dog: HD 2; hp 9; AC 7", side="party")
    await table.gm("gm set", who="Dog", field="owner", value="Brom")
    await table.gm("gm set", who="Alda", field="rank", value="rear")
    await table.gm("damage", target="Brom, Dog", amount="3")
    await table.gm("wound", target="Brom", severity=2)
    table.dice.show(*[1, 1] if rules == "hit-dice" else [])  # Their saves against death.
    return await table.gm("damage", target="Orcs", amount="5")


def health(everyone):
    return {name: (who["hp"], who["wounds"]) for name, who in everyone.items()}


@pytest.mark.both_databases
async def test_next_fight_is_one_tap_and_one_undo(table):
    await after_a_fight(table)
    won = table.board_message
    await table.gm("rules set", switch="turns", value="loose")
    await table.gm("gm share", member=table.two)
    await table.gm("encounter add", monsters="wight", side="party", hidden=True)
    before = await table.everyone()

    onward = await table.gm.press("onward")
    assert "The party won" in onward.public and "Brom, Alda and Dog walk in" in onward.public
    await table.restart()
    fight, everyone = await table.export(), await table.everyone()
    assert health(everyone) == {"Brom": (21, [2]), "Alda": (16, []), "Dog": (6, [])}
    assert (everyone["Dog"]["owner"], everyone["Alda"]["stored"]["rank"]) == (
        str(table.one.id),
        "rear",
    )
    assert (fight["switches"]["turns"], len(fight["gms"])) == ("loose", 2)
    assert "8,015 XP" in (await table.one("status", who="Brom")).text
    assert fight["name"] == "Encounter 2"
    await table.refuses(table.gm.replay(button_id(won, "onward")), code="outdated")

    await table.gm.press("undo")
    assert await table.everyone() == before and "Bridge" in table.board
    assert "No encounter has ended" in (await table.gm("encounter history")).text
    assert "8,000 XP" in (await table.one("status", who="Brom")).text
    await table.gm("encounter next", name="Ossuary", monsters="2 ghouls")
    assert "Ossuary" in table.board and "2 Ghouls" in table.board
    await table.gm("undo")
    assert await table.everyone() == before


@pytest.mark.parametrize("rules", NAMED)
async def test_between_fights_they_heal_rest_and_spring_traps(table, rules):
    await after_a_fight(table, rules)
    summary = await table.gm("encounter end")
    await table.two("character power", name="cure light wounds", uses=1)
    table.dice.show(2)
    cured = await table.two("cast", spell="cure light wounds", target="Dog")
    assert "8/9 hp" in cured.public
    assert (await table.two("cast", spell="cure light wounds", target="Brom")).private
    assert "22/24" in (await table.two("heal", target="Brom", amount="1")).public
    await table.refuses(table.two("damage", target="Brom", amount="1"), "do not run Brom")
    await table.refuses(table.two("heal", target="Brom", amount="all"), code="gm_only")
    await table.refuses(table.two("rest", who="Brom"), "do not run Brom")
    await table.refuses(
        table.seat("stranger")("heal", target="Brom", amount="1"), code="no_character"
    )

    await table.gm("damage", target="party", amount="5", note="a pit")
    await table.gm("undo")
    assert "Dog" in (await table.gm("save", who="party")).public
    assert "Powers are back" in (await table.gm("rest", days=3)).public
    await table.gm("gm award", xp=100)
    assert "a pit" in (await (await table.gm("gm log")).files())["bridge-log.txt"].decode()
    past = await table.one.press("past", on=await table.one("encounter history"))
    assert past.text == summary.public

    await table.gm.press("onward", on=summary)
    assert health(await table.everyone()) == {"Brom": (24, [1]), "Alda": (16, []), "Dog": (9, [])}
    assert "65 XP" in (await table.two("status")).text
    await table.gm("undo")
    assert not any("more" in verbs(message) for message in table.channel.history())
    assert "24/24 hp" in (await table.gm("status", who="Brom")).text


async def test_the_dead_stay_behind_and_whoever_joins_elsewhere_leaves_the_party(table):
    await after_a_fight(table)
    await table.one("join", name="Wat", hp=4)
    await table.gm("encounter end")
    await table.gm("gm set", who="Wat", field="status", value="dead")
    other = table.elsewhere()
    await other.gm("encounter start")
    assert f"Alda has left the party in <#{table.channel.id}>" in (await other.two("join")).text
    await table.refuses(table.gm("heal", target="Alda", amount="1"), "No one here is called")
    assert "Alda" not in (await table.gm("rest")).public

    assert "Wat is dead, and stays behind" in (await table.gm("encounter next")).public
    assert list(await table.everyone()) == ["Brom", "Dog"]
    assert list(await other.everyone()) == ["Alda"]


async def test_a_player_leaves_the_party_and_a_fresh_start_is_empty(table):
    await after_a_fight(table)
    await table.gm("encounter end")
    await table.two("character edit", withdraw=True)
    await table.one("character edit", rename="Brom the Bold")
    await table.refuses(table.one("encounter next"), code="gm_only")
    await table.gm("encounter next")
    assert list(await table.everyone()) == ["Brom the Bold", "Dog"]
    await table.gm("initiative")
    await table.refuses(table.gm("rest"), code="in_a_fight")
    await table.gm("encounter end")
    await table.gm.press("afresh", on=await table.gm("encounter start"))
    assert await table.everyone() == {}


@pytest.mark.both_databases
@pytest.mark.parametrize("fixture", ["stored-1", "stored-1-every-tag"])
async def test_a_released_fights_party_walks_on(table, empty_url, fixture):
    await open_released(table, fixture, empty_url)
    before = health(await table.everyone())
    await table.gm("encounter end")
    await table.gm("gm award", xp=1000, who="Alda")
    await table.gm("encounter next")
    assert health(await table.everyone()) == {name: before[name] for name in ("Brom", "Alda")}
    (data,) = (await (await table.manager("server export")).files()).values()
    alda, _ = (who["stored"]["experience"] for who in json.loads(data)["characters"])
    assert alda // 1000 == 7, "A fourth-level cleric has 6,000"


async def test_between_fights_all_advice_keeps_the_party_together(table):
    await after_a_fight(table)
    await table.gm("gm pace", deadline="12h")
    await table.gm.press("onward")
    await table.gm("undo")
    await table.gm.press("onward", on=await table.gm("help"))
    await table.gm("undo")
    await table.gm("encounter end")
    await table.gm("undo")
    ended_again = await table.gm("redo")
    assert ended_again.verbs == ["onward"]

    for asking in (
        table.gm("encounter add", monsters="ogre"),
        table.gm("encounter board"),
        table.one("attack", target="Alda"),
    ):
        refusal = (await asking).text
        assert "/encounter next" in refusal and "/encounter start" not in refusal
    assert "rest" in (await table.one("help")).verbs
    await table.gm.press("onward", on=await table.gm("help"))
    assert list(await table.everyone()) == ["Brom", "Alda", "Dog"]

    await table.gm("encounter end")
    afresh = await table.gm("encounter start")
    assert "leaves Dog behind" in afresh.text and afresh.verbs == ["onward", "afresh"]
    assert "Dog" not in afresh.public


async def test_the_bench_and_the_gms_can_be_changed_between_fights(table):
    await after_a_fight(table)
    await table.gm("gm bench", player=table.one)
    await table.gm("encounter end")
    await table.refuses(table.one("gm unbench", player=table.one), code="gm_only")
    await table.gm("gm unbench", player=table.one)
    await table.gm("gm bench", player=table.two)
    await table.refuses(table.two("heal", target="Brom", amount="1"), code="benched")
    await table.refuses(table.two("cast", spell="cure", target="Brom"), code="benched")
    helper = table.seat("helper")
    await table.gm("gm share", member=helper)
    await table.restart()
    await helper("encounter next")
    assert (await table.export())["benched"] == [str(table.two.id)]


async def test_the_blow_that_decides_a_fight_calls_nobody_to_a_phase(table):
    await table.set_up(ORCS)
    await table.begin(1, 6)
    won = await table.gm("damage", target="Orcs", amount="5")
    assert "Victory: Party" in won.public
    assert "your move" not in won.public and f"<@{table.one.id}>" not in won.public


async def test_an_ally_acts_beside_the_players_and_undo_names_all_who_acted(table):
    await table.set_up(ORCS, party=[BROM, ALDA])
    await table.gm("encounter add", monsters="Dog: HD 2; hp 9; AC 7", side="party")
    await table.one("order", target="Orc 1")
    await table.two("order", spell="hold person")
    await table.gm("gm set", who="Orcs", field="max_hp", value="90")
    await table.gm("gm set", who="Orcs", field="hp", value="90")
    await table.begin()
    taken = (await table.gm("undo")).public
    assert "Alda casts hold person" in taken and "also Brom" in taken
    advice = (await table.gm("help")).text
    assert "Act for Dog" in advice and "Next" not in advice


async def test_a_side_that_struck_no_blow_had_no_luck(table):
    await table.set_up(ORCS)
    await table.begin()
    await table.one("damage", target="Orcs", amount="5")
    summary = (await table.gm("encounter end")).public
    assert "10 damage" in summary and "dice:" not in summary


async def test_one_who_joins_dead_is_called_dead(table):
    await table.set_up()
    await table.gm("gm set", who="Brom", field="status", value="dead")
    await table.gm("encounter next")
    assert "and is dead." in (await table.one("join", name="Brom")).public


async def test_a_spell_between_fights_takes_no_absent_character_for_a_foe(table):
    await after_a_fight(table)
    await table.gm("encounter end")
    await table.one("character import", text="Zed, thief 1, hp 4")
    assert "Brom" in await table.one.suggest("cast", "caster")
    await table.refuses(table.one("cast", spell="fireball", caster="Brom"), code="no_foes")
    assert "4/4 hp" in (await table.one("character show", name="Zed")).text


async def test_editing_a_sheet_between_fights_keeps_its_rank_and_its_effects(table):
    await after_a_fight(table)
    await table.gm("encounter end")
    await table.two("cast", spell="ward: +1 defense", target="Alda")
    await table.two("character edit", weapon="flail")
    await table.two("character power", name="bless")
    await table.gm("encounter next")
    alda = await table.sheet("Alda")
    assert (alda["stored"]["rank"], alda["effects"]) == ("rear", ["ward"])
    assert alda["sheet"]["weapon"]["name"] == "flail"


async def test_a_fresh_start_asks_about_allies_and_loses_nothing_that_was_typed(table):
    await after_a_fight(table, "classic")
    await table.gm("rules set", switch="turns", value="loose")
    await table.gm("encounter end")
    await table.gm("encounter prepare", name="Den", monsters="2 goblins")
    name = "The Den of " + "x" * 53
    asked = await table.gm("encounter start", name=name, rules="hit-dice", prepared="Den")
    assert asked.private and "leaves Dog behind" in asked.text and (await table.export())["ended"]
    await table.restart()
    await table.refuses(table.one.replay(asked.button_id("afresh")), code="outdated")
    afresh = await table.gm.press("afresh", on=asked)
    fight = await table.export()
    assert (fight["name"], fight["rules"]) == (name, "hit-dice")
    assert list(await table.everyone()) == ["Goblin 1", "Goblin 2"]
    assert "The last fight here used **classic**" in afresh.text


async def test_a_player_rests_their_own_character_until_initiative(table):
    await table.set_up(party=[BROM, ALDA])
    await table.gm("damage", target="party", amount="3")
    await table.one("rest")
    assert (await table.hp("Brom"), await table.hp("Alda")) == (22, 13)
    await table.begin()
    await table.refuses(table.one("rest"), code="in_a_fight")


async def test_a_player_whose_characters_are_all_dead_is_told_of_the_latest(table):
    await table.set_up()
    await table.one("join", name="Wat")
    await table.gm("gm set", who="Brom, Wat", field="status", value="dead")
    await table.refuses(table.one.press("attack"), "Wat is dead")
