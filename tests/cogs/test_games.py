"""The published games at the table: picking one, spell books, slots and new levels."""

import pytest

from tests.screen import beside

MIRA = {"name": "Mira", "class": "magic-user", "level": 2, "hp": 8}


async def rules(table):
    rules = (await table.scene()).rules
    return rules.game, rules.name


async def book(table):
    return (await table.characters())["Mira"].who.sheet.book


async def test_a_game_named_alone_is_played_by_its_book_and_kept(table):
    await table.gm("encounter start", game="bx")
    await table.one("join", name="Alda", level=6, race="human", **{"class": "cleric"})
    await table.gm("encounter next")
    assert await rules(table) == ("bx", "classic")
    await table.gm("rules use", rules="hit-dice")
    assert await rules(table) == ("bx", "hit-dice")
    await table.gm("rules use", rules="classic")
    alda = await table.sheet("Alda")
    assert (await table.export())["game"] == "bx"
    assert (alda["attack_bonus"], alda["slots"]) == (2, [2, 2, 1, 1])
    assert alda["saves"] == [9, 10, 12, 14, 12]


async def test_the_first_message_offers_games_and_rules(table):
    first = await table.gm("encounter start")
    await table.gm.press("game", "Basic Fantasy", on=first)
    assert await rules(table) == ("basic-fantasy", "classic")
    await table.gm.press("ruleset", "man-to-man", on=first)
    await table.gm.press("game", "B/X", on=first)
    assert await rules(table) == ("bx", "man-to-man")


async def test_basic_fantasy_types_and_shows_its_own_armor_class(table):
    await table.gm("encounter start", game="basic-fantasy")
    await table.one("join", name="Brom", armor="15")
    assert "AC **15**" in (await table.one("status", who="Brom")).text
    added = await table.gm("encounter add", monsters="Wolf: AC 11, HD 2, Dam 1d6, Sv F2")
    assert "AC 11" in added.text
    await table.begin(6, 1)
    # A first-level fighter has +1.
    assert "hit for" in (await table.gm("attack", attacker="Brom", target="Wolf", roll="10")).text
    await table.gm("undo")
    assert "misses" in (await table.gm("attack", attacker="Brom", target="Wolf", roll="9")).text


async def test_the_first_cast_asks_for_the_book_and_slots_run_out(table):
    await table.set_up(party=[MIRA])
    await table.begin()
    asked = await table.one.press("cast")
    written = await table.one.tick(asked, "magic missile", "shield")
    assert await book(table) == ("magic missile", "shield")
    await table.restart()
    menu = await table.one.press("cast")
    assert menu.names("power")[:2] == ["magic missile (2)", "shield (2)"]
    await table.one.press("power", "magic missile", on=written)
    assert await table.hp("Ogre") < 19
    await table.gm("rules set", switch="turns", value="loose")
    await table.gm("encounter next", monsters="orc")
    await table.refuses(table.one("cast", spell="sleep"), "spell book")
    await table.one("cast", spell="shield")
    await table.refuses(table.one("cast", spell="magic missile"), "no slot")
    assert "shield" not in " ".join((await table.one.press("cast")).labels)
    await table.gm("encounter end")
    await table.one("rest")
    await table.gm("encounter next", monsters="orc")
    assert "shield (2)" in (await table.one.press("cast")).labels


async def test_only_its_player_or_the_gm_writes_in_a_spell_book(table):
    await table.set_up(party=[MIRA])
    await table.gm("gm share", member=table.two)
    menu = await table.two.replay(f"bx:book:{(await table.record()).id}:1")
    await table.gm("gm unshare", member=table.two)
    await table.refuses(table.two.tick(menu, "sleep"), "Mira")
    asked = await table.one.press("cast")
    await table.one.tick(asked, "sleep")
    await table.gm("undo")
    assert not await book(table)
    asked = await table.one.press("cast")
    await table.gm("gm bench", player=table.one)
    await table.refuses(table.one.tick(asked, "sleep"), "bench")


@pytest.mark.parametrize("after", ["encounter end", "encounter next"])
async def test_a_level_is_one_tap_for_its_owner(table, after):
    await table.gm("encounter start", game="bx")
    await table.one("join", name="Brom", hp=8)
    await table.gm("encounter add", monsters="Drake: HD 9; hp 5; AC 2; XP 2000")
    await table.gm("damage", target="Drake", amount="5")
    summary = await table.gm(after)
    assert "Brom" in beside(summary.having("levelup"))[summary.button_id("levelup")]
    await table.refuses(table.two.press("levelup", on=summary), "another player's")
    table.dice.show(5)
    await table.one.press("levelup", on=summary)
    await table.refuses(table.one.press("levelup", on=summary), "level 2 already")
    assert "13/13 hp" in (await table.one("character show", name="Brom")).text


async def test_a_class_that_no_book_has_keeps_its_name(table):
    await table.gm("encounter start", game="bx")
    joined = await table.one("join", name="Lute", level=2, **{"class": "bard"})
    await table.refuses(table.two.replay(joined.button_id("playsas", "cleric")), "another player")
    changed = await table.one.press("playsas", "cleric", on=joined)
    assert "bard (as cleric)" in changed.text
    assert (await table.sheet("Lute"))["slots"] == [1]


@pytest.mark.parametrize(
    ("game", "goal"),
    [("bx", "14 for AC 5"), ("basic-fantasy", "AC 15"), ("swords-wizardry", "AC 5 [14]")],
)
async def test_an_attack_shows_armor_class_as_the_game_prints_it(table, game, goal):
    await table.gm("encounter start", game=game)
    await table.one("join", name="Brom", hp=50, armor="chain mail")
    await table.gm("encounter add", monsters="Drake: HD 2; hp 50; AC -7")
    struck = await table.gm("attack", attacker="Drake", target="Brom")
    assert f"to reach {goal}\n" in struck.public
    secret = await table.gm("attack", attacker="Brom", target="Drake")
    assert "to reach its AC\n" in secret.public
    assert "−7" not in (await table.one.press("details")).text


async def test_help_suggests_only_the_topics_that_the_table_uses(table):
    assert "The book's round" not in await table.one.suggest("help", "topic", "book")
    await table.gm("encounter start", game="bx")
    assert "The book's round" in await table.one.suggest("help", "topic", "book")


async def test_a_level_may_be_typed_after_the_class_and_sets_the_least_experience(table):
    await table.gm("encounter start", game="basic-fantasy")
    joined = await table.one("join", name="Ael", **{"class": "elf fighter 3"})
    assert "Level 3 elf fighter" in joined.text
    await table.refuses(table.gm("gm set", who="Ael", field="xp", value="3999"), "4,000 XP")
