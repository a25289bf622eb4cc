"""The GM's and the server's controls."""

import json

import discord
import pytest

from bot.service.throttle import Throttle
from cogs.server import forgetting
from tests.screen import button_id, words
from tests.table import ALDA, BROM


async def test_nobody_waits_for_the_benched(table):
    await table.set_up(party=[BROM, ALDA])
    await table.begin()
    await table.one("next")
    assert "The GM plays Ogre" in (await table.gm("gm bench", player=table.two)).public
    table.dice.show(6, 1)
    called = await table.gm("next")
    assert called.message.raw_mentions == [table.one.id]
    await table.gm("attack", attacker="Alda", target="Ogre")
    assert await table.struck() == {("Alda", "Ogre")}
    await table.gm("gm unbench", player=table.two)
    assert not (await table.two("save")).private


async def test_the_gm_role(table):
    role = table.guild.create_role("referees")
    referee = table.seat("referee", roles=[role])
    assert "needs a GM role" in (await table.manager("server settings", gm_role_only=True)).text
    await table.manager("server settings", gm_role=role, gm_role_only=True)
    assert "only the GM role" in (await table.gm("encounter start")).text
    assert "only the GM role" in (await table.gm("encounter prepare", monsters="orc")).text
    await table.manager("encounter start")
    assert not (await referee("encounter add", monsters="orc")).private
    await table.manager("server settings", clear="gm_role")
    await table.refuses(referee("undo"), code="gm_only")


async def test_the_summary_channel_gets_a_copy(table):
    chronicle = table.guild.create_text_channel("chronicle")
    await table.manager("server settings", summary_channel=chronicle)
    await table.set_up()
    summary = await table.gm("encounter end")
    (copy,) = chronicle.history()
    assert words(copy) == summary.public and copy.attachments


async def test_a_summary_channel_that_is_closed_to_the_bot_is_reported(table):
    chronicle = table.guild.create_text_channel("chronicle")
    await table.manager("server settings", summary_channel=chronicle)
    await table.set_up()
    table.env.inject_error("POST", f"/channels/{chronicle.id}/messages", status=403, code=50013)
    summary = await table.gm("encounter end")
    assert "Bridge" in summary.public and "could not post this" in summary.text


async def test_a_fight_that_some_could_not_see_is_copied_only_when_the_gm_says_so(table):
    guild, party = table.guild, table.guild.create_role("party")
    sees, blind = (discord.PermissionOverwrite(view_channel=so) for so in (True, False))
    insiders = {guild.default_role: blind, party: sees, table.env.bot.get_guild(guild.id).me: sees}
    den = table.elsewhere(guild.create_text_channel("den", overwrites=insiders))
    den.gm, den.one = (den.seat(name, roles=[party]) for name in ("referee", "player"))
    diary = guild.create_text_channel("diary", overwrites=insiders)
    chronicle = guild.create_text_channel("chronicle")
    den.manager = den.gm
    await den.set_up()

    owner = guild.create_role("owner", permissions=discord.Permissions(administrator=True))
    await table.seat("owner", roles=[owner])("server settings", summary_channel=diary)
    assert (await den.gm("encounter end")).public == words(*diary.history())
    await den.gm("undo")

    await table.manager("server settings", summary_channel=chronicle)
    ending = await den.gm("encounter end")
    [offer] = (message for message in ending.messages if message.flags.ephemeral)
    assert "did not copy" in words(offer) and not chronicle.history()
    button = button_id(offer, "past")
    await den.refuses(den.one.replay(button), code="gm_only")
    await den.gm("undo")
    assert "reopened" in (await den.gm.press("past", on=offer)).text
    await den.gm("redo")
    assert "is posted" in (await den.gm.press("past", on=offer)).text
    (copy,) = chronicle.history()
    assert words(copy) == ending.public and copy.attachments


async def test_a_gm_role_of_everyone_is_warned_of(table):
    warned = await table.manager("server settings", gm_role=table.guild.default_role)
    assert "Every member is now a GM" in warned.text
    assert "⚠️" not in (await table.manager("server settings", clear="gm_role")).text


async def test_a_confirmation_deletes_only_what_it_counted_and_only_for_a_while(table, monkeypatch):
    await table.set_up()
    first, second, third = [await table.manager("server forget") for _ in range(3)]
    assert all(f"- 1 {kind}" in first.text for kind in ("encounter", "character", "remembered"))
    await table.refuses(table.manager.press("forget", -1, on=third), "Nothing was deleted")
    await table.manager.press("forget", on=first)
    await table.set_up()
    await table.refuses(table.manager.press("forget", on=second), "has changed")

    released = await table.manager.replay("bx:forget")
    assert "expired" in released.text and await table.everyone()
    later = forgetting.now() + 121
    monkeypatch.setattr(forgetting, "now", lambda: later)
    fresh = await table.manager.press("forget", on=released)
    assert "expired" in fresh.text and await table.everyone()
    assert "is deleted" in (await table.manager.press("forget", on=fresh)).text


async def test_the_log_names_who_made_each_correction(table):
    await table.set_up()
    await table.manager("gm set", who="Ogre", field="hp", value="7")
    log = await table.gm("gm log")
    assert "**manager**: Corrected Ogre's hp: 19 → 7" in log.text and log.private


@pytest.mark.both_databases
async def test_a_server_is_exported_and_forgotten(table):
    await table.set_up()
    await table.manager("server keep-rules")
    (data,) = (await (await table.manager("server export")).files()).values()
    export = json.loads(data)
    names = [
        [row["name"] for row in export[part]] for part in ("characters", "monsters", "encounters")
    ]
    assert names == [["Brom"], ["Ogre"], ["Bridge"]]

    question = await table.manager("server forget")
    assert await table.everyone()
    await table.manager.press("forget", on=question)
    assert [list(row) for rows in await table.stored() for row in rows] == [["application_id"]]


async def test_a_secret_roll_is_revealed_as_it_fell(table):
    secret = await table.gm("roll", dice="1d10000 listening", secret=True)
    assert secret.private
    revealed = await table.gm.press("reveal", on=secret)
    assert revealed.public.endswith(secret.text)
    assert not [message for message in table.gm.seen if message.flags.ephemeral]


async def test_a_member_who_is_not_the_gm_gets_twenty_commands_in_ten_seconds(table):
    await table.set_up()
    now = [0]
    table.env.bot.service.throttle = Throttle(lambda: now[0])
    for member, refused in ((table.one, [False] * 20 + [True]), (table.gm, [False] * 21)):
        assert [(await member("roll", dice="1d6")).private for _ in range(21)] == refused
    now[0] = 9
    assert "20 commands in 10 seconds" in (await table.one("roll", dice="1d6")).text
    now[0] = 10
    assert not (await table.one("roll", dice="1d6")).private


async def test_every_player_of_a_large_party_is_called(table):
    await table.set_up(party=())
    players = [table.seat(f"player{number}") for number in range(23)]
    for letter, player in zip("abcdefghijklmnopqrstuvw", players, strict=True):
        await player("join", name=f"Z{letter}o")
    called = (await table.begin(1, 6)).public
    assert [called.count(f"<@{player.id}>") for player in players] == [1] * 23
