"""A character is its owner's: who may bring it in, change it, hand it over and take it out."""

from itertools import islice, product

import pytest

from bot.service.campaigns import moderation
from bot.service.characters import joining, saved_characters
from bot.service.encounters import default_actors, playing
from bot.storage import characters
from rules import limits
from rules.play import actions
from tests.bot.service.server import OTHER, THIRD


async def test_a_gm_who_names_anothers_character_only_invites_it(party):
    sly = party.stranger.at(OTHER)
    await sly.start()
    ((saved, ticket),) = (await sly.join("Brom")).invited
    assert await party.everyone(OTHER) == {} and "Brom" in await party.everyone()
    invitation = ((await party.record(OTHER)).id, saved.id, ticket)
    await party.refuses(sly(joining.accept, *invitation), "not_yours")
    await party.refuses(sly.join("Brom", player=party.ann, level=9), "not_yours")

    await party.ann.at(OTHER)(joining.accept, *invitation)
    assert list(await party.everyone(OTHER)) == ["Brom"] and list(await party.everyone()) == [
        "Alda"
    ]


async def test_only_a_gms_invitation_brings_back_one_who_has_left_and_only_once(fight):
    await fight.gm(playing.play, actions.Initiative())
    await fight.ann.withdraw("Brom")
    id, brom = (await fight.record()).id, (await fight.characters())["Brom"]
    await fight.refuses(fight.ann.join("Brom"), "left_the_fight")
    for guess in (0, 1, fight.last_command):
        await fight.refuses(fight.ann(joining.accept, id, brom.id, guess), "outdated")
    ((_, ticket),) = (await fight.gm.join("Brom")).invited
    await fight.ann(joining.accept, id, brom.id, ticket)
    await fight.ann.withdraw("Brom")
    await fight.refuses(fight.ann(joining.accept, id, brom.id, ticket), "outdated")


async def test_the_gm_role_needs_no_invitation(party):
    await party.stranger.at(OTHER).start()
    await party.manager.at(OTHER).join("Brom")
    assert (await party.everyone(OTHER))["Brom"].owner == party.ann.id


async def test_a_gm_makes_one_for_a_player_and_brings_in_one_that_waits(server):
    await server.gm.start()
    await server.gm.import_("Eda, thief\nFen, cleric")
    await server.gm.join("Cade", player=server.ann)
    await server.gm.join("Eda", player=server.bob)
    await server.ann.join("Fen")
    owners = {name: who.owner for name, who in (await server.everyone()).items()}
    assert owners == {"Cade": server.ann.id, "Eda": server.bob.id, "Fen": server.ann.id}


async def test_one_that_waits_is_not_for_other_tables_or_the_benched(server):
    await server.gm.start()
    await server.gm.import_("Eda, thief\nFen, cleric")
    await server.gm.bench(server.bob)
    await server.gm.end()
    await server.refuses(server.bob.join("Eda"), "benched")
    sly = server.stranger.at(OTHER)
    await sly.start()
    await sly.share(server.gm)
    assert await sly(joining.offered) == []
    await server.refuses(sly.delete("Eda"), "not_yours")
    await server.gm.at(THIRD).start()
    assert len(await server.ann.at(THIRD)(joining.offered)) == 2


async def test_a_gm_never_deletes_or_hands_over_a_players_character(fight):
    gm = fight.gm
    for _ in ("in the fight", "after it"):
        await fight.refuses(gm.edit("Brom", player=gm), "not_yours")
        await fight.refuses(gm.play(actions.Correct, "Brom", "owner", f"<@{gm.id}>"), "not_yours")
        await fight.refuses(gm.delete("Brom"), "not_yours")
        if not (await fight.record()).ended_at:
            await gm.end()
    await fight.ann.edit("Brom", player=fight.bob)
    assert set(await fight.characters(fight.bob)) == {"Brom", "Alda"}


async def test_a_gm_has_no_power_over_one_that_has_moved_on_even_by_undo(party):
    await party.stranger.at(OTHER).start()
    await party.ann.at(OTHER).join("Brom")
    there = await party.characters(party.ann), await party.record(OTHER)
    await party.refuses(party.gm.edit("Brom", level=1), "not_yours")
    assert (await party.gm.undo(2)).staying_out == ["Brom"]
    await party.gm.undo(3)
    await party.gm.redo(5)
    assert list(await party.everyone()) == ["Alda"]
    assert (await party.characters(party.ann), await party.record(OTHER)) == there


async def test_it_is_in_one_fight_at_a_time(fight):
    await fight.stranger.at(OTHER).start()
    await fight.refuses(fight.ann.at(OTHER).join("Brom"), "in_a_fight")


@pytest.mark.parametrize("channel", [None, OTHER])
async def test_its_owner_takes_it_out_though_paused_and_benched(fight, channel):
    await fight.gm.damage("Brom", 5)
    await fight.gm.bench(fight.ann)
    await fight.gm(moderation.pause, True)
    await (fight.ann.at(channel) if channel else fight.ann).withdraw("Brom")
    await fight.gm.undo(5)
    brom = (await fight.characters())["Brom"]
    assert (brom.campaign_id, brom.who.hp) == (None, 19)


async def test_names_are_unique_for_an_owner_and_within_a_party(party):
    sly = party.stranger.at(OTHER)
    await sly.start()
    await sly.join("Brom", level=2)
    await sly.edit("Brom", rename="Alda")
    await sly.end()
    assert list(await party.everyone()) == ["Brom", "Alda"]
    await party.refuses(party.stranger.join("Alda"), "name_taken")
    await party.refuses(party.ann.edit("Brom", rename="Alda"), "name_taken")
    await party.ann.at(THIRD).join("Cade")
    await party.refuses(party.ann.edit("Cade", rename="brom"), "name_taken")
    await party.ann.at(THIRD).edit("Brom", rename="Bram")
    assert list(await party.everyone()) == ["Bram", "Alda"]


async def test_redo_makes_no_second_character_of_a_name(fight):
    await fight.gm.undo(3)
    await fight.ann.at(OTHER).join("Brom", level=2)
    assert (await fight.gm.redo(3)).staying_out == ["Brom"]
    assert [one.who.sheet.level for one in await fight.ann(saved_characters.own)] == [2]


async def test_a_newcomer_with_an_allys_name_is_told_and_nobody_is_left_out(fight):
    await fight.gm.add("wolf", side="party")
    await fight.gm.end()
    await fight.refuses(fight.stranger.join("Wolf"), "name_taken")
    await fight.stranger.join("Wulf")
    await fight.gm.next_fight()
    assert list(await fight.everyone()) == ["Brom", "Alda", "Wolf", "Wulf"]


async def test_what_a_stranger_makes_for_a_member_is_never_taken_for_theirs(party):
    sly = party.stranger.at(OTHER)
    await sly.start()
    await sly.join("Brom", player=party.gm, hp=1)
    await sly.join("Pest", player=party.ann)
    await sly.bench(party.ann)
    theirs = await party.record(OTHER)

    await party.gm.damage("Brom", 5)
    await party.gm.edit("Brom", level=5)
    await party.ann.edit(None, rename="Bram")
    await party.ann.at(THIRD)(
        lambda viewer: playing.play(viewer, actions.Rest(default_actors.party_or_own(viewer)))
    )
    assert (await party.everyone())["Bram"].sheet.level == 5
    assert await party.record(OTHER) == theirs
    await party.ann.withdraw("Pest")
    await party.ann.delete("Pest")


def lines(number, stem="Hero"):
    endings = islice(product("abcdefghij", repeat=2), number)
    return "\n".join(f"{stem} {first}{second}, thief" for first, second in endings)


async def test_a_member_keeps_fifty_with_those_made_for_others(server):
    sly = server.stranger
    await sly.start()
    await sly.import_(lines(49), player=server.ann)
    await sly.join("Last")
    await server.refuses(sly.join("More"), "limit")
    await server.refuses(sly.join("More", player=server.ann), "limit")
    await server.ann.import_(lines(50, "Own"))
    await server.refuses(server.ann.join("More"), "limit")
    await server.ann.join("Own aa", level=2)


async def test_a_server_keeps_five_thousand_and_what_is_stored_stays(fight, monkeypatch):
    assert limits.CHARACTERS_OF_SERVER == 5000
    monkeypatch.setattr(limits, "CHARACTERS_OF_SERVER", 1)
    await fight.refuses(fight.stranger.join("Cade"), "limit")
    monkeypatch.setattr(limits, "CHARACTERS", 0)
    await fight.gm.edit("Brom", rename="Bram")
    await fight.gm.next_fight()
    assert list(await fight.everyone()) == ["Bram", "Alda"]


async def test_undo_and_redo_are_no_way_past_the_limit(server, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS", 2)
    tables = [server.stranger.at(channel) for channel in range(1, 6)]
    for sly, name in zip(tables, "BCDFG", strict=True):
        await sly.start()
        await sly.join(f"{name}a")
        await sly.join(f"{name}o")
        await sly.undo(2)
    for sly in tables:
        await sly.redo(2)
    assert len(await server.characters()) == 4


async def test_nor_is_erasing_oneself(server, monkeypatch):
    monkeypatch.setattr(limits, "CHARACTERS_OF_THE_ERASED", 3)
    for channel, name in enumerate("BCD", 1):
        sly = server.stranger.at(channel)
        await sly.start()
        await sly.join(f"{name}a", player=server.ann)
        await sly.join(f"{name}o", player=server.ann)
        await sly.erase()
    assert set(await server.characters()) == {"Ba", "Bo"}
    assert await server.read(lambda seat: characters.counts(seat.scope, server.ann.id)) == (2, 0)


async def test_a_charmed_character_is_run_by_its_charmer_and_still_saved_as_its_players(fight):
    brom, alda = 1, 2
    await fight.bob(playing.play, actions.UsePower(alda, "spell: charmed, lasting", (brom,)))
    await fight.refuses(fight.ann(playing.play, actions.Attack((brom,))), "not_yours")
    await fight.bob(playing.play, actions.Attack((brom,)))
    await fight.refuses(fight.bob.delete("Brom"), "not_yours")
    await fight.gm.undo()
    assert list(await fight.characters(fight.ann)) == ["Brom"]
    await fight.gm.end()
    assert (await fight.everyone())["Brom"].owner == fight.ann.id


async def test_the_gm_ends_a_charm_between_fights_and_can_undo_that(fight):
    brom, ogre = 1, 3
    await fight.ann(playing.play, actions.UsePower(brom, "spell: charmed, lasting", (ogre,)))
    await fight.gm.end()
    await fight.gm.play(actions.EndEffect, "Ogre", "charmed")
    assert list(await fight.everyone()) == ["Brom", "Alda"]
    await fight.gm.undo()
    assert (await fight.everyone())["Ogre"].owner == fight.ann.id
