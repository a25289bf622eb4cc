"""A result always says who is awaited, above a board whose blue buttons work for them."""

import re

import pytest

from rules.book.ruleset import NAMED
from tests.screen import labels, lit, verb_of, verbs
from tests.table import ALDA, BROM

ORCS = "3 Orcs: HD 1; hp 30; AC 6"
MISS = (1, 2)


def blue(message):
    return [verb_of(button) for button in lit(message)]


@pytest.mark.parametrize("rules", NAMED)
async def test_a_fight_is_played_to_its_end_by_the_blue_buttons_of_the_board(table, rules):
    await table.set_up("2 Orcs: HD 1; hp 5; AC 7", rules, party=[BROM, ALDA])
    await table.one("join", name="Wat", hp=9)
    players = {"Brom": table.one, "Wat": table.one, "Alda": table.two}
    await table.gm("initiative")
    for _ in range(120):
        if "Next fight" in labels(table.board_message):
            break
        assert table.board_message.id == max(table.posted)
        named = re.search(r"Your move:\*\* (\w+)", table.board)
        member, verb = players[named[1]] if named else table.gm, blue(table.board_message)[0]
        verb = "hit" if named else verb
        assert verb in blue(table.board_message)
        result = await member.press(verb)
        if result.refusal:
            result = await member.press("done")
        while result.private:
            assert result.verbs, result.text
            result = await member.press(result.verbs[0], on=result)
    assert "Victory" in table.board


async def test_whatever_happens_in_a_round_ends_with_who_is_awaited(table):
    await table.set_up(ORCS, party=[BROM, ALDA])
    await table.begin()
    table.dice.show(*[MISS] * 4)
    spent = await table.one("attack", target="Orc 1")
    assert spent.public.endswith("Alda, your move.")
    for asking in (
        lambda: table.two("heal", target="Brom", amount="1"),
        lambda: table.two("damage", target="Orc 1", amount="1"),
        lambda: table.one("save"),
        lambda: table.gm("gm effect", who="Brom", name="blessed", attack=1),
        lambda: table.gm("encounter add", monsters="rat: HD 1; AC 9"),
        lambda: table.gm("undo"),
        lambda: table.gm("redo"),
    ):
        answer = await asking()
        result = next(message for message in answer.messages if not message.flags.ephemeral)
        assert result.content.endswith("Alda, your move.")
        assert verbs(table.board_message)[-4:] == ["cast", "done", "more", "gm"]
    paused = await table.gm("gm pause")
    assert "resume" in paused.public and blue(table.board_message) == ["resume"]


async def test_done_asks_which_of_two_characters_and_the_gm_marks_one_monster(table):
    await table.set_up(ORCS)
    await table.one("join", name="Wat")
    await table.begin()
    menu = await table.one.press("done")
    assert menu.names("finish") == ["Brom", "Wat", "All of mine"]
    assert (
        await table.one.press("finish", "Wat", on=menu)
    ).public == "Wat is done.\nBrom, your move."
    await table.one.press("done")
    assert await table.turn() == (1, "monsters")

    done = await table.gm.press("finish", "Orc 2", on=await table.gm.press("done"))
    assert done.public.endswith("The GM plays Orc 1 and Orc 3.")
    await table.gm.press("monsters")
    assert {who for who, _ in await table.struck()} == {"Orc 1", "Orc 3"}
    assert (await table.turn())[0] == 2


async def test_attacks_before_initiative_are_said_to_be_free(table):
    await table.set_up(ORCS)
    attack = await table.one("attack", target="Orc 1")
    assert attack.public.endswith("Attacks are free until the GM rolls initiative.")


async def test_initiative_with_only_hidden_foes_offers_the_gm_to_reveal_them(table):
    await table.set_up(None)
    await table.gm("encounter add", monsters=ORCS, hidden=True)
    rolled = await table.gm.press("initiative")
    assert "No foes are in sight" in rolled.public and "Orc" not in rolled.public
    assert "end" not in blue(table.board_message) + blue(rolled.message)
    revealed = await table.gm.press("ambush", on=rolled.messages[-1])
    assert revealed.public.endswith("Brom, your move.")


async def test_a_spell_is_credited_to_the_one_who_is_named_or_asked_for(table):
    await table.set_up(ORCS)
    await table.one("join", name="Wat")
    await table.refuses(table.one("damage", target="Orc 1", amount="4"), "Brom or Wat", "caster")
    await table.refuses(
        table.one("damage", target="Orc 1", amount="4", caster="Orc 2"), code="not_yours"
    )
    await table.one("damage", target="Orc 1", amount="4", caster="Wat")
    await table.one("damage", target="Brom", amount="1")
    assert re.search(r"Wat.*\n-# (up to )?4 damage", (await table.gm("encounter end")).public)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("damage", {"target": "Brom", "amount": "24"}),
        ("gm effect", {"who": "Brom", "name": "held"}),
    ],
)
async def test_whoever_cannot_act_neither_casts_nor_heals(table, command, options):
    await table.set_up(ORCS)
    await table.gm(command, **options)
    await table.refuses(table.one("damage", target="Orc 1", amount="4"), "Brom cannot act")
    await table.refuses(table.one("heal", target="Brom", amount="4"), "Brom cannot act")
    await table.one("join", name="Wat")
    await table.one("damage", target="Orc 1", amount="4")
    assert await table.hp("Orc 1") == 26
    assert "healed for 4" in (await table.one("heal", target="Brom", amount="4")).public


async def test_a_monster_is_handed_to_a_player_named_by_their_character(table):
    await table.set_up(ORCS, party=[BROM, ALDA])
    offered = await table.gm.suggest("gm set", "value", field="owner")
    assert offered == ["Brom's player", "Alda's player", "GM"]
    for orc, typed in (("Orc 1", "@Brom"), ("Orc 2", offered[1]), ("Orc 3", "brom")):
        await table.gm("gm set", who=orc, field="owner", value=typed)
    owners = [int(who["owner"]) for who in (await table.everyone()).values()][2:]
    assert owners == [table.one.id, table.two.id, table.one.id]


async def test_a_co_gm_is_not_benched(table):
    await table.set_up()
    await table.gm("gm share", member=table.two)
    await table.refuses(table.gm("gm bench", player=table.two), code="is_gm")
    await table.gm("gm unshare", member=table.two)
    assert "on the bench" in (await table.gm("gm bench", player=table.two)).public


async def test_morale_that_fell_due_earlier_is_offered_when_the_monsters_come_up(table):
    await table.set_up(ORCS, party=[BROM, ALDA])
    await table.begin()
    await table.gm("damage", target="Orc 1", amount="30")
    assert "Press Done" in (await table.one.press("next")).text
    await table.one("next")
    assert "Nobody waits for you" in (await table.one.press("next")).text

    await table.two("next")
    assert verbs(table.board_message) == ["monsters", "morale", "more", "gm"]
    table.dice.show((1, 1))
    held = await table.gm.press("morale")
    assert "holds" in held.public
    assert verbs(table.board_message) == ["monsters", "more", "gm"]
