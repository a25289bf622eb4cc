"""The manual of the rules fits in `/help` under any game and rules, and leaves out no switch."""

import re

import pytest

from cogs.help.topics import page, topics
from rules.book import games, ruleset


def shown(topic, rules):
    card = page(topic, rules=rules).card
    return f"**{card.title}**\n{card.parts[0]}"


@pytest.mark.parametrize("game", games.NAMES)
@pytest.mark.parametrize("name", ruleset.NAMED)
def test_each_topic_fits_a_message_and_has_one_example_and_a_source(name, game):
    rules = ruleset.named(name, game)
    for title, whole in topics().items():
        topic = shown(title, rules=rules)
        assert len(topic) < 1900 and "{" not in topic, topic
        if "-# Source: " in whole and title in topics(rules):
            *before, example, source = topic.splitlines()
            assert example.startswith("**Example.** ") and "**Example.**" not in "".join(before)
            assert source.startswith("-# Source: ")


def test_a_table_is_shown_only_its_own_game_and_rules():
    rules = ruleset.named("classic", "basic-fantasy")
    assert "none 11, leather 13, chain mail 15, plate 17" in shown("armor", rules=rules)
    assert "2d6" not in shown("armor", rules=rules).partition("-# Source")[0]
    assert "Pips" not in str(page("index", rules=rules).card)
    assert "do not use this" in shown("pips", rules=rules)
    assert shown("to hit", rules=rules).startswith("**d20 attack**")
    assert "B/X" not in shown("saves", rules=rules)


def test_every_switch_is_listed_with_its_values():
    for switch, values in ruleset.SWITCHES.items():
        (line,) = re.findall(f"^- `{switch}`.*", "\n".join(topics().values()), flags=re.MULTILINE)
        assert all(value in line for value in values), line
