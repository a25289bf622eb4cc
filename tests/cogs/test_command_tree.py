"""Discord's limits on commands, which the simulator does not enforce."""

import re

from cogs.help.topics import topics
from cogs.options.options import RuleSetName
from rules.book.ruleset import DEFAULT, NAMED

SUBCOMMAND = 1
NAME_OPTIONS = {"target", "attacker", "who", "class", "armor", "weapon", "offhand", "topic"}


def registered(table):
    tree = table.env.bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def walk(node):
    yield node
    for option in node.get("options", []):
        yield from walk(option)


async def test_every_command_is_within_discords_limits(table):
    commands = registered(table)
    assert 0 < len(commands) <= 100
    for command in commands:
        size = 0
        for node in walk(command):
            choices, options = node.get("choices", []), node.get("options", [])
            assert re.fullmatch(r"[a-z0-9_-]{1,32}", node["name"])
            # discord.py puts an ellipsis where a description is missing or was cut short.
            assert 0 < len(node["description"]) <= 100 and "…" not in node["description"], node
            assert len(options) <= 25 and len(choices) <= 25
            assert not (choices and node.get("autocomplete"))
            required = [option.get("required", False) for option in options]
            assert required == sorted(required, reverse=True)
            size += len(node["name"] + node["description"])
            size += sum(len(choice["name"] + str(choice["value"])) for choice in choices)
        assert size <= 8000


async def test_every_name_option_autocompletes(table):
    nodes = [node for command in registered(table) for node in walk(command)]
    named = [n for n in nodes if n["name"] in NAME_OPTIONS and n.get("type") != SUBCOMMAND]
    assert named and all(node.get("autocomplete") for node in named)


async def test_only_dice_and_help_work_in_direct_messages(table):
    user = table.one.actor.user
    assert {name.split()[0] for name in user.available_commands()} <= {"roll", "help", "odds"}
    assert "= **7**" in (await user.slash("roll", dice="3+4")).response.content
    assert "server's channels" in str((await user.slash("help")).response.components)


async def test_no_privileged_intent_is_asked_for(table):
    assert [name for name, wanted in table.env.bot.intents if wanted] == ["guilds"]


def test_every_rule_set_can_be_chosen():
    assert set(RuleSetName.__args__) == set(NAMED)


async def test_every_topic_can_be_found_and_fits_one_message(table):
    for title, body in topics(DEFAULT).items():
        assert title in await table.one.suggest("help", "topic", title.lower())
        answer = await table.one("help", topic=title.upper())
        assert answer.text == f"### {title}\n{body}"
