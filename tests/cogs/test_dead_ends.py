"""A button that is offered does something, or shows what can be done instead."""

from tests.screen import button_id, lit, verb_of, verbs
from tests.table import ALDA, BROM

MIRA = {"name": "Mira", "class": "magic-user", "level": 1, "hp": 4}
WEAKLING = "Orc: HD 1; hp 1; AC 9"
MIXED = "Ogre: HD 4; hp 90; AC 5\nOrc: HD 1; hp 90; AC 6"
HIT = (5, 5)


async def test_rank_works_on_open_ground(table):
    await table.set_up(party=(BROM, ALDA))
    await table.two.taps("more", "marching", "march Alda to the back")
    assert [who.name for who in (await table.scene()).everyone if who.rear] == ["Alda"]


async def test_one_who_cannot_reach_is_offered_the_rest_of_the_turn(table):
    await table.set_up(party=(BROM, ALDA))
    await table.gm("encounter board", width=1)
    await table.begin()
    ways = await table.two.press("hit")
    assert ways.private and "rank 2" in ways.text and ways.verbs == ["cast", "done"]
    assert [verb_of(button) for button in lit(ways.message)] == ["done"]
    await table.two.press("done", on=ways)
    assert await table.awaited() == ["Brom"]


async def test_attacks_that_are_left_only_for_the_weak_are_offered_on_them(table):
    """By the ratio of levels to Hit Dice, Brom has one attack on the ogre and four on an orc."""
    await table.set_up(MIXED, rules="hit-dice")
    await table.gm("initiative", surprised="monsters")
    await table.one("attack", attacker="Brom", target="Orc", attacks=1)
    ways = await table.one.press("hit", "Ogre")
    assert ways.private and ways.names("hit") == ["Attack Orc"]
    await table.one.press("hit", on=ways)
    assert await table.struck() == {("Brom", "Orc")}


async def test_one_with_no_attack_left_for_a_foe_does_not_hold_up_the_next(table):
    await table.set_up(MIXED)
    await table.gm("rules set", switch="attacks", value="ratio")
    await table.one("join", **ALDA)
    await table.gm("initiative", surprised="monsters")
    await table.one("attack", attacker="Brom", target="Orc", attacks=1)
    await table.one.press("hit", "Ogre")
    assert await table.struck() == {("Alda", "Ogre")}


async def test_the_cleric_who_ended_the_fight_heals_the_fallen(table):
    await table.set_up(WEAKLING, party=(BROM, ALDA))
    await table.begin()
    await table.gm("damage", target="Brom", amount="24")
    table.dice.show(HIT, 4)
    await table.two.press("hit")
    assert "flee" not in (await table.two.press("more")).verbs
    table.dice.show(3, 2)
    healed = await table.two.taps("more", "cast", "use Brom")
    assert await table.hp("Brom") == 3 and not healed.verbs
    await table.two.taps("more", "cast", "use Brom")
    assert await table.hp("Brom") == 3 + 2 and (await table.scene()).round == 1


async def test_a_flask_still_takes_a_turn_once_the_fight_is_decided(table):
    await table.set_up(WEAKLING, party=(BROM, ALDA))
    await table.begin()
    table.dice.show(HIT, 4)
    await table.two.press("hit")
    flask = table.two("cast", spell="burning oil", target="Brom")
    await table.refuses(flask, code="already_acted")


async def test_more_offers_nothing_that_must_wait_for_the_phase(table):
    await table.set_up()
    await table.begin(1, 6)
    offered = set((await table.one.press("more")).verbs)
    assert "attack" in offered and not offered & {"cast", "use", "flee", "marching"}


async def test_a_player_whose_character_dies_rolls_another_in_the_same_fight(table):
    await table.set_up(party=(BROM, ALDA))
    await table.begin()
    await table.gm("gm set", who="Brom", field="status", value="dead")
    more = await table.one.press("more")
    assert [verb_of(button) for button in lit(more.message)] == ["join"]
    welcome = await table.one.press("join", on=more)
    assert "mine" not in welcome.verbs
    await table.one.press("roll", "Roll me one", on=welcome)
    theirs = [who for who in (await table.scene()).everyone if who.owner == table.one.id]
    assert [who.status for who in theirs] == ["dead", "standing"]


async def test_join_again_offers_a_second_character_and_rolls_only_one(table):
    await table.set_up()
    another = await table.one.press("join")
    assert another.private and not lit(another.message)
    roll = button_id(another.message, "roll", "Thief")
    await table.one.press("roll", "Thief", on=another)
    await table.refuses(table.one.replay(roll), code="outdated")
    assert set(await table.characters()) == {"Brom", "one"}


async def test_a_rolled_character_is_named_from_a_button_by_its_player_alone(table):
    await table.set_up(party=())
    rolled = await table.one.taps("join", "roll Cleric")
    theirs = await table.two.replay(rolled.button_id("rename"))
    await table.refuses(table.two.submit(theirs, name="Fool"), code="outdated")
    await table.one.submit(await table.one.press("rename", on=rolled), name="Pip")
    assert list(await table.characters()) == ["Pip"]


async def test_a_magic_user_with_a_hireling_is_asked_for_the_spell_book(table):
    await table.set_up(party=(MIRA,))
    await table.one.taps("more", "hire")
    await table.begin()
    assert "spell book" in (await table.one.press("cast")).text


async def test_healing_and_what_ends_a_fight_are_laid_out_first(table):
    await table.gm("encounter start", game="bx")
    await table.one("join", **ALDA)
    await table.gm("encounter add", monsters="2 orcs")
    await table.gm("damage", target="Alda", amount="1")
    await table.begin()
    shown = (await table.one.press("cast")).text
    assert shown.index("cure light") < shown.index("hold person") and "darkness" not in shown


async def test_the_gm_sets_a_corridor_and_a_distance_from_the_screen(table):
    await table.set_up()
    form = await table.gm.taps("gm", "gmask corridor")
    await table.gm.submit(form, width="2", distance="60")
    scene = await table.scene()
    assert (scene.width, scene.everyone[0].feet) == (2, 60)
    ask = (await table.gm.press("gm")).button_id("gmask", "corridor")
    await table.refuses(table.one.replay(ask), code="gm_only")
    await table.refuses(table.gm.submit(await table.gm.replay(ask), width="wide"), "0 to 20")


async def test_the_gm_awards_treasure_from_the_summary(table):
    await table.set_up(party=(MIRA, {**MIRA, "name": "Zed"}))
    screen = await table.gm.press("gm", on=await table.gm.taps("gm", "end"))
    awarded = await table.gm.submit(
        await table.gm.press("gmask", "treasure", on=screen), xp="5,000"
    )
    assert verbs(awarded.having("levelup")) == ["levelup", "levelup"]


async def test_a_death_is_shown_beside_the_blow_and_not_beside_a_save_that_was_made(table):
    ghoul = "Ghoul: HD 2; hp 9; AC 6; Atk 2 claws (1d3 + paralysis)"
    await table.set_up(ghoul, rules="classic", party=({**BROM, "hp": 4}, ALDA))
    await table.begin(1, 6)
    table.dice.show(19, 2, 20, 19, 2)
    lines = (await table.gm("attack", attacker="Ghoul", target="Brom")).public.split("\n")
    assert "hits Brom" in lines[0] and "💀" in lines[0]
    assert "saves" in lines[1] and "💀" not in lines[1]


async def test_a_double_tap_takes_on_one_hireling(table):
    await table.set_up()
    hire = (await table.one.press("more")).button_id("hire")
    await table.one.replay(hire)
    await table.refuses(table.one.replay(hire), code="outdated")
    await table.one.taps("more", "hire")
    assert len(await table.characters()) == 3


async def test_a_healing_potion_is_offered_only_to_the_hurt(table):
    await table.set_up()
    assert "use" not in (await table.one.press("more")).verbs
    await table.gm("damage", target="Brom", amount="1")
    assert (await table.one.press("more")).names("use") == ["Healing potion"]


async def test_a_count_of_hits_does_not_run_into_the_number_of_the_target(table):
    await table.set_up("2 Orcs: HD 9; hp 90; AC 9")
    await table.begin()
    table.dice.show(HIT, 1, HIT, 1, HIT, 1)
    told = await table.one("attack", target="Orc 2", attacks=3)
    assert "hits Orc 2 three times" in told.public
