"""/help finds what people type, and gives a next step that works."""

from cogs.help.helping import FOR_GMS, FOR_PLAYERS
from cogs.help.topics import other_words, topics
from rules.book.ruleset import DEFAULT
from tests.screen import check_limits
from tests.table import ALDA, BROM

TYPED = {
    "join": "Playing",
    "start": "Running a game",
    "AC": "Armor",
    "xp": "Experience",
    "HP": "Vanquished",
    "HD": "Classes",
    "str": "Abilities",
    "status": "Your sheet",
    "Saving Throw": "Saves",
    "experience": "Experience",
    "level up": "Experience",
    "commands": "Commands",
    "settings": "Server settings",
    "privacy": "Privacy and data",
    "crits?": "Criticals",
    "init": "Initiative",
}


async def test_what_people_type_finds_its_topic(table):
    assert set(other_words().values()) <= set(topics())
    for typed, title in TYPED.items():
        assert (await table.one("help", topic=typed)).text.startswith(f"### {title}\n"), typed
    assert (await table.one.suggest("help", "topic", "ac"))[0] == "Armor"
    assert "- `severity` How deep" in (await table.one("help", topic="/wound")).text


async def test_the_index_has_every_topic_and_every_command(table):
    index = await table.one.press("help", "All topics", on=await table.one("help"))
    check_limits(index.message)
    assert set(index.names("help")) >= set(topics(DEFAULT)) >= {*FOR_PLAYERS, *FOR_GMS}
    dice = await table.one.press("help", "Dice", on=index)
    odds = await table.one.press("help", "Odds", on=dice)
    assert odds.message.id == index.message.id and odds.text.startswith("### Odds")
    assert "/encounter start" in (await table.one.press("help", "What now?", on=odds)).text
    commands = await table.one.replay("bx:help:Commands")
    assert all(c.name in commands.text for c in table.env.bot.tree.walk_commands())
    assert not index.message.attachments and not commands.message.attachments


async def test_a_servers_owner_is_shown_the_settings_and_others_whom_to_ask(table):
    assert "Server settings" not in (await table.one("help")).names("help")
    settings = await table.manager.press("help", "Server settings", on=await table.manager("help"))
    assert "gm_role_only" in settings.text
    role = table.guild.create_role("referees")
    await table.manager("server settings", gm_role=role, gm_role_only=True)
    told = (await table.one("help")).text
    assert f"<@&{role.id}>" in told and "/encounter start" not in told


async def test_the_next_step_with_a_first_strike_when_down_and_when_it_is_decided(table):
    pikeman = "Pikeman: HD 2; hp 40; AC 5; Atk pike (1d8+1)"
    await table.set_up(pikeman, party=[{**BROM, "weapon": "dagger"}, ALDA])
    await table.begin(1, 6)
    menu = await table.one.press("first", on=await table.one("help"))
    assert "first strike" in (await table.one.press("strike", "Pikeman", on=menu)).public
    await table.gm("damage", target="Alda", amount="16")
    assert "Alda: vanquished" in (await table.two("help")).text
    await table.gm("damage", target="Pikeman", amount="40")
    assert "The GM ends the encounter" in (await table.one("help")).text
    assert "Victory" in (await table.gm.press("end", on=await table.gm("help"))).public
