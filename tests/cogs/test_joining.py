"""/join and the Join button: newcomers, characters who come back, and the advice on the way."""

import re

from tests.screen import button_id, labels
from tests.table import ALDA, BROM


async def test_an_old_line_takes_nothing_from_a_character_without_a_tap(table):
    await table.one("join", **BROM)
    await table.one("character edit", level=5, hp=30, weapon="long sword +1")
    await table.gm("encounter start")
    asked = await table.one("join", **BROM)
    assert "Level 5 fighter · chain mail, shield · long sword +1" in asked.public
    assert "30/30 hp" in asked.public and "Changed" not in asked.text
    await table.restart()
    question = asked.messages[1]
    id = button_id(question, "resheet")
    assert labels(question) == ["Change to level 4 fighter"]
    await table.refuses(table.two.replay(id), code="outdated")
    told = (await table.one.press("resheet", on=question)).public
    assert "level 5 → 4 · max hp 30 → 24" in told and "weapon long sword +1 → long sword" in told
    await table.refuses(table.one.replay(id), code="outdated")

    await table.gm("encounter end")
    await table.gm("encounter start")
    asked = await table.one("join", name="Brom", **{"class": "Cleric"})
    await table.gm("encounter add", monsters="ogre")
    await table.begin()
    await table.refuses(table.one.press("resheet", on=asked), code="gm_only")

    await table.gm("encounter end")
    asked = await table.one("join", name="Brom", level=3)
    assert "level 4 → 3" in (await table.one.press("resheet", on=asked)).public
    assert "level 3 → 6" in (await table.one("join", name="Brom", level=6)).public


async def test_several_join_by_name_and_one_who_withdrew_keeps_nobody_out(table):
    for name in ("Zed", "Nix", "Wat", "Aldric, the Bold"):
        assert "a new character" in (await table.one("join", name=name)).public
    await table.set_up(party=[])
    await table.refuses(table.one("join", name="Zed, Nixx"), '"Nixx"', "mean Nix")
    await table.refuses(table.one("join", name="Zed, Nix", level=2), "Zed or Nix")
    await table.refuses(table.two("join", name="Zed, Nix", player=table.one), code="gm_only")
    await table.one("join", name="zed, NIX")
    assert list(await table.everyone()) == ["Ogre", "Zed", "Nix"]

    await table.begin()
    await table.one("character edit", name="Zed", withdraw=True)
    await table.one("join")
    assert list(await table.everyone()) == ["Ogre", "Nix", "Aldric, the Bold", "Wat"]
    await table.refuses(table.one("join"), "Zed", code="left_the_fight")


async def test_the_way_out_of_a_fight_is_advised_only_to_whoever_can_take_it(table):
    await table.set_up()
    await table.one("join", name="Wat")
    await table.refuses(table.gm("join", name="Brom"), "/gm remove")
    await table.gm("gm pause")
    other = table.elsewhere()
    await other.gm("encounter start")
    theirs = (await other.gm("join", name="Brom")).text
    assert "/gm remove" in theirs and "withdraw" not in theirs
    advice = (await other.one("join", name="Brom")).text
    name = re.search(r"/character edit name:(.+) withdraw:True", advice)[1]
    await other.one("character edit", name=name, withdraw=True)
    assert "**Brom joins.**" in (await other.one("join", name="Brom")).public


async def test_a_newcomer_fills_in_a_short_form(table):
    await table.set_up()
    welcome = await table.two.press("join")
    assert welcome.private and set(welcome.verbs) == {"form", "roll"}
    form = await table.two.press("form", on=welcome)
    await table.refuses(table.two.submit(form, name="brom"), code="name_taken")
    form = await table.two.press("form", on=welcome)
    await table.refuses(table.two.submit(form, name="Alda", rest="Str 19"), "3 to 18")

    answers = {"name": "Alda", "class": ["cleric"], "race": ["human"], "level": "2"}
    answers["rest"] = "hp 9, plate, sling, mace, Cha 9, rope, sheild"
    form = await table.two.press("form", on=welcome)
    await table.gm("gm pause")
    await table.refuses(table.two.submit(form, **answers), code="paused")
    await table.refuses(table.two.press("roll", on=welcome), code="paused")
    await table.gm("gm resume")
    made = await table.two.submit(await table.two.press("form", on=welcome), **answers)
    assert "Level 2 cleric · plate · mace, sling" in made.public and "9/9 hp" in made.public
    assert "Did you mean shield?" in made.text and "sheild" not in made.public
    assert "Cha 9" in (await table.two("status")).text and "Alda" in table.board


async def test_scores_are_rolled_in_order(table):
    table.dice.show((1, 2, 3), (6, 6, 4), (3, 3, 3), (4, 4, 4), (5, 5, 5), 5)
    rolled = await table.one("join", name="Two", roll=True, dexterity=12)
    assert "Str **6** · Con **16**" in rolled.public and "`1` `2` `3` · `6`" in rolled.public
    assert "Level 1 fighter" in rolled.public and "6/6 hp" in rolled.public
    assert (
        "Str 6, Int 9, Wis 12, Dex 12, Con 16, Cha 15" in (await table.one("character show")).text
    )
    assert "has scores already" in (await table.one("join", name="Two", roll=True)).text

    await table.set_up(party=[])
    await table.one("join")
    welcome = await table.two.press("join")
    again = welcome.button_id("roll")
    table.dice.show((3, 3, 3), (6, 5, 4), (4, 4, 2), (3, 3, 3), (3, 3, 3), (6, 6, 6), 1, 3)
    rolled = await table.two.press("roll", on=welcome)
    assert "two 2 joins" in rolled.public and "Level 1 thief · leather" in rolled.public
    await table.refuses(table.two.replay(again), "You have two 2")
    await table.two("character edit", rename="Pip")
    assert await table.hp("Pip") == 3


async def test_a_hireling_is_one_tap_in_a_fight_or_between_two(table, monkeypatch):
    await table.set_up()
    hire = f"bx:hire:{(await table.record()).id}"
    await table.gm("encounter add", monsters="Tib: HD 1; AC 9", hidden=True)
    table.dice.show(*[(3, 3, 4)] * 6, 5)
    await table.one.replay(hire)
    wat = (await table.characters())["Wat"].who
    assert (wat.owner, wat.hp, wat.sheet.hireling, wat.sheet.morale) == (table.one.id, 5, True, 7)
    await table.two.replay(hire)
    assert (await table.characters())["Tib"].who.owner == table.two.id
    await table.gm("undo")
    assert set(await table.characters()) == {"Brom", "Wat"}

    await table.gm("encounter end")
    await table.one.replay(hire)
    monkeypatch.setattr("rules.limits.CHARACTERS", 3)
    await table.refuses(table.one.replay(hire), "You can keep 3 characters")
    await table.gm("encounter next")
    assert list(await table.everyone()) == ["Brom", "Wat", "Tib"]
    await table.refuses(table.two.replay(hire), code="outdated")


async def test_players_change_their_own_gear_until_initiative(table):
    await table.set_up(party=[BROM, ALDA])
    assert "long sword → mace" in (await table.one("character edit", weapon="mace")).public
    assert "none → sling" in (await table.one("join", missile="sling")).public
    await table.refuses(table.one("character edit", hp=99), "more than the gear")
    await table.refuses(table.one("character edit", player=table.two), code="gm_only")
    await table.refuses(table.one("join", name="Alda", armor="none"), code="name_taken")
    await table.gm("undo")
    assert "sling" not in (await table.one("status")).text
    await table.begin()
    await table.refuses(table.one("character edit", weapon="flail"), code="gm_only")
    await table.refuses(table.one("join", name="Brom", weapon="flail"), code="gm_only")


async def test_the_dead_get_only_advice_that_works(table):
    await table.set_up()
    await table.gm("damage", target="Brom", amount="99")
    await table.gm("gm set", who="Brom", field="status", value="dead")
    await table.gm("encounter end")
    assert "Brom is dead" in (await table.one("join", name="Brom")).text
    await table.gm("encounter start")
    assert "roll" in (await table.one.press("join")).verbs
    told = (await table.one("join", name="Brom")).public
    assert "The GM can use **Stand again**" in told and "Heal" not in told
    await table.gm("gm set", who="Brom", field="status", value="standing")
    await table.gm("heal", target="Brom", amount="all")
    assert (await table.sheet("Brom"))["status"] == "standing"


async def test_whoever_joins_between_fights_walks_on_with_the_party(table):
    await table.set_up()
    await table.gm("damage", target="Brom", amount="3")
    await table.gm("encounter end")
    assert "Goes on with the party" in (await table.two("join", name="Wat", hp=5)).public
    await table.two("heal", target="Brom", amount="1")
    await table.one("join")
    await table.two("join", name="Slip")
    assert "Slip" in (await table.gm("undo")).public
    assert "Slip" not in (await table.two("character list")).text
    await table.restart()
    await table.gm("encounter next")
    assert {name: who["hp"] for name, who in (await table.everyone()).items()} == {
        "Brom": 22,
        "Wat": 5,
    }
