"""An import touches only the sender's characters, unless a GM confirms it, and can be undone."""

from bot.service.characters import importing, joining, saved_characters
from bot.service.encounters import playing
from rules.play import actions
from tests.bot.service.server import OTHER


async def level(server, name="Brom"):
    return (await server.everyone())[name].sheet.level


async def test_it_leaves_a_namesake_alone_even_for_a_manager(party):
    before = await party.characters(party.ann)
    for member in (party.bob, party.manager.at(OTHER)):
        await member.import_("Brom, fighter 9")
        assert (await party.characters(member))["Brom"].who.sheet.level == 9
    await party.refuses(party.manager.at(OTHER).import_("Brom, fighter 9", party.ann), "not_yours")
    await party.refuses(party.bob.import_("Brom, fighter 9", party.ann), "gm_only")
    assert await party.characters(party.ann) == before


async def test_the_lines_of_one_import_count_against_the_limit_together(server, monkeypatch):
    monkeypatch.setattr("rules.limits.CHARACTERS", 3)
    await server.ann.import_("Brom, fighter 1")
    await server.ann.import_("Brom, fighter 2\nCade, thief 1\nDara, cleric 1\nEdda, thief 1")
    saved = await server.characters(server.ann)
    levels = {name: one.who.sheet.level for name, one in saved.items()}
    assert levels == {"Brom": 2, "Cade": 1, "Dara": 1}


async def test_a_gm_confirms_a_change_to_the_party_and_can_undo_it(party):
    (listed,) = await party.gm.import_("Brom, fighter 5")
    command = party.last_command
    assert listed.to_confirm and await level(party) == 4
    await party.refuses(party.ann(importing.confirm, command), "gm_only")
    await party.refuses(party.manager(importing.confirm, command), "outdated")
    await party.gm(importing.confirm, command)
    assert await level(party) == 5
    await party.refuses(party.gm(importing.confirm, command), "outdated")
    await party.gm.undo()
    assert await level(party) == 4


async def test_a_confirmation_lapses_when_the_character_changes_or_leaves(party):
    for change in (lambda: party.ann.edit("Brom", hp=30), lambda: party.ann.withdraw("Brom")):
        await party.gm.import_("Brom, fighter 5")
        command = party.last_command
        await change()
        await party.refuses(party.gm(importing.confirm, command), "outdated")


async def test_undo_puts_back_what_it_changed_and_deletes_what_it_made(party):
    await party.ann.at(OTHER).join("Cade", level=2)
    before = await party.characters()
    await party.ann.import_("Brom, fighter 5\nCade, fighter 3\nDara, elf")
    command = party.last_command
    assert await level(party) == 5
    await party.refuses(party.gm(importing.undo, command), "outdated")
    await party.ann(importing.undo, command)
    assert await party.characters() == before
    await party.refuses(party.ann(importing.undo, command), "outdated")


async def test_undo_deletes_nothing_that_its_player_has_played(fight):
    await fight.gm.import_("Cade, thief", fight.ann)
    command = fight.last_command
    await fight.ann.join("Cade")
    await fight.refuses(fight.gm(importing.undo, command), "outdated")
    await fight.ann.withdraw("Cade")
    await fight.refuses(fight.gm(importing.undo, command), "outdated")


async def test_importing_again_keeps_spent_spells_and_effects(party):
    sheet = "Alda, cleric 4, hp 16, bless x2"
    await party.bob.import_(sheet)

    def bless(viewer):
        (alda,) = viewer.find("Alda")
        playing.play(viewer, actions.UsePower(alda, "bless", (alda,)))

    await party.bob(bless)
    before = (await party.everyone())["Alda"]
    assert before.effects
    await party.bob.import_(f"{sheet}, Str 16")
    after = (await party.everyone())["Alda"]
    assert (after.effects, after.cast, after.sheet.strength) == (before.effects, before.cast, 16)
    assert after.cast


async def test_characters_are_left_waiting_only_where_the_sender_may_be_the_gm(party):
    sly = party.stranger.at(OTHER)
    await sly.import_("Cade, thief\nDara, elf")
    command = party.last_command
    await party.refuses(party.stranger(importing.leave_for_players, command), "not_your_table")
    await sly(importing.leave_for_players, command)
    assert await sly(saved_characters.own) == []
    assert len(await party.manager.at(OTHER)(joining.offered)) == 2
    assert await party.manager(joining.offered) == []
