"""The common jobs, each done from the board in no more taps than it is allowed."""

import pytest

from rules.book.ruleset import NAMED
from tests.screen import button_id, lit, verb_of, verbs
from tests.table import ALDA, BROM

FOES = "Ogre: HD 4+1; hp 40; AC 5\n4 Goblins: HD 1; hp 4; AC 7"
MIRA = {"name": "Mira", "class": "magic-user", "level": 3, "hp": 9, "spells": "sleep, web"}
MISS = (1, 2)


class Finger:
    """Counts a member's taps, each on something that the last one put before them."""

    def __init__(self, member, start=None):
        self.member, self.answer, self.taps = member, start, 0

    async def tap(self, verb, which=0):
        assert self.answer or verb in verbs(self.member.table.board_message)
        return self._counted(await self.member.press(verb, which, on=self.answer))

    async def tick(self, verb, *values):
        return self._counted(await self.member.tick(self.answer, *values, verb=verb))

    async def submit(self, **fields):
        return self._counted(await self.member.submit(self.answer, **fields))

    def _counted(self, answer):
        assert not answer.refusal, answer.text
        self.answer, self.taps = answer, self.taps + 1
        return self


async def conditions(table):
    return {
        w.name: [e.name for e in w.effects] for w in (await table.scene()).everyone if w.effects
    }


@pytest.mark.parametrize("rules", NAMED)
async def test_a_chosen_foe_is_attacked_in_one(table, rules):
    await table.set_up(FOES, rules)
    await table.gm("initiative", surprised="monsters")
    finger = await Finger(table.one).tap("hit", "Ogre")
    assert (finger.taps, await table.struck()) == (1, {("Brom", "Ogre")})


async def test_a_retainer_is_a_second_tap_on_the_same_button(table):
    await table.set_up(FOES, party=[BROM, ALDA])
    await table.one("join", name="Wat")
    await table.begin()
    assert "Brom (then Wat) and Alda" in table.board
    for name in ("Brom", "Wat"):
        await table.one.press("hit", "Ogre")
        assert await table.struck() == {(name, "Ogre")}
    assert await table.awaited() == ["Alda"]


async def test_a_spell_is_cast_at_a_group_in_two(table):
    await table.set_up(FOES, party=[MIRA, BROM])
    await table.begin()
    table.dice.show((4, 4, 4, 4))
    finger = await Finger(table.one).tap("cast")
    await finger.tap("use", "Goblins")
    assert finger.taps == 2
    assert await conditions(table) == {f"Goblin {n}": ["asleep"] for n in range(1, 5)}


async def test_some_of_a_group_are_picked_out_in_three(table):
    await table.set_up(FOES, party=[MIRA, BROM])
    await table.begin()
    ids = {who.name: str(who.id) for who in (await table.scene()).everyone}
    finger = await Finger(table.one).tap("cast")
    await finger.tap("power", "sleep")
    await finger.tick("some", ids["Goblin 2"], ids["Goblin 4"])
    assert (finger.taps, set(await conditions(table))) == (3, {"Goblin 2", "Goblin 4"})


async def test_a_potion_is_drunk_in_two(table):
    await table.set_up(FOES, party=[BROM, ALDA])
    await table.gm("damage", target="Brom", amount="20")
    await table.begin()
    finger = await Finger(table.one).tap("more")
    await finger.tap("use", "Healing potion")
    assert finger.taps == 2 and await table.hp("Brom") > 4


async def test_the_monsters_whole_phase_is_one_and_one_undo_takes_it_back(table):
    dragon = "Dragon: HD 6; AC 5; Atk bite (1d2); Powers: breath: 9d6 fire, save half, 1 a day"
    await table.set_up(f"{FOES}\n{dragon}", party=[{**BROM, "hp": 200}])
    await table.begin(1, 6)
    before = (await table.record()).encounter
    finger = await Finger(table.gm).tap("monsters")
    assert (finger.taps, await table.turn()) == (1, (1, "party"))
    assert "Dragon uses breath" in finger.answer.public
    assert {who for who, _ in await table.struck()} == {"Ogre", *(f"Goblin {n}" for n in "1234")}
    await table.gm("undo")
    assert (await table.record()).encounter == before


@pytest.mark.parametrize(("button", "hp"), [("Hurt", 7), ("Heal", 21)])
async def test_the_gm_hurts_or_heals_in_four_and_a_number(table, button, hp):
    await table.set_up(FOES)
    await table.gm("damage", target="Brom", amount="10")
    finger = await Finger(table.gm).tap("gm")
    await finger.tap("gmwho", "Brom")
    await finger.tap("gmform", button)
    await finger.submit(amount="7")
    assert (finger.taps, await table.hp("Brom")) == (4, hp)


async def test_the_gm_gives_a_condition_in_three(table):
    await table.set_up(FOES)
    finger = await Finger(table.gm).tap("gm")
    await finger.tap("gmwho", "Ogre")
    await finger.tap("gmdo", "stunned")
    assert (finger.taps, await conditions(table)) == (3, {"Ogre": ["stunned"]})


async def test_a_new_gm_reaches_round_one_of_a_pasted_room_with_no_second_command(table):
    await table.gm("encounter start")
    await table.one("join", **BROM)
    assert [verb_of(button) for button in lit(table.board_message)] == ["add"]
    finger = await Finger(table.gm).tap("add")
    await finger.submit(monsters="3 Gnolls: AC 5, HD 2, #At 1, Dam 2d4, hp 9, 7, 11")
    assert [verb_of(button) for button in lit(table.board_message)] == ["initiative"]
    await Finger(table.gm).tap("initiative")
    assert (await table.turn())[0] == 1 and await table.hp("Gnoll 3") == 11


async def test_a_level_is_one_and_a_rest_is_two(table):
    await table.set_up("Ogre: HD 4+1; hp 1; AC 9")
    await table.gm("gm set", who="Brom", field="xp", value="15999")
    await table.gm("damage", target="Brom, Ogre", amount="5")
    summary = await table.gm("encounter end")

    resting = await Finger(table.gm, summary).tap("rest")
    await resting.tap("rested", "3 days")
    assert (resting.taps, (await table.characters())["Brom"].who.hp) == (2, 22)
    rising = await Finger(table.one, summary).tap("levelup")
    assert (rising.taps, (await table.characters())["Brom"].who.sheet.level) == (1, 5)


async def test_a_player_takes_the_rear_rank_on_open_ground_and_leaves_it(table):
    await table.set_up(FOES, party=[BROM, ALDA])
    await table.two.taps("more", "marching", "march Alda to the back")
    assert "**Alda** 16/16 · rear" in table.board
    await table.two.taps("more", "marching", "march Alda to the front")
    assert "rear" not in table.board


async def test_a_tap_that_comes_just_after_a_charm_spares_the_new_friend(table):
    await table.set_up(FOES, party=[BROM, ALDA])
    await table.begin()
    late = button_id(table.board_message, "hit", "Ogre")
    await table.gm("gm set", who="Ogre", field="side", value="party")
    await table.refuses(table.one.replay(late), "too late for Ogre")
