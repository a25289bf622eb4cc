"""Two fights that differ only in hidden things look the same to a player."""

import random
import re

import pytest

from rules.book.ruleset import NAMED
from tests.screen import buttons, verbs, words
from tests.table import ALDA, BROM, LoadedDice, Table

MOVES = 45
NAMES = ["Orc", "Orc 1", "Orc 3", "o4", "monsters", "everyone", "Lurker", "Wight", "den", "Brom"]
SUGGESTED = [("attack", "target"), ("status", "who"), ("gm effect", "name"), ("gm set", "who")]


def open_move(rng):
    """Who does it, and what. The GM names only those in sight, and `also` adds the hidden."""
    pick, name = rng.choice, rng.choice(NAMES)
    return pick(
        [
            *[("one", "attack", {"target": name})] * 3,
            *[("one", "press", {"verb": pick(["hit", "done", "more", "cast", "gm"])})] * 3,
            ("two", "next", {}),
            ("one", "damage", {"target": name, "amount": "2d6", "save": "half"}),
            ("one", "heal", {"target": name, "amount": "1"}),
            ("one", "status", {"who": name}),
            ("one", "join", {"name": pick(["Lurker", "Wight", "den", "Wat"]), "hp": 5}),
            ("one", pick(["help", "encounter summary", "odds fight", "gm log", "rules show"]), {}),
            ("one", "odds attack", {"attacker": "Brom", "target": name}),
            *[("gm", "next", {})] * 2,
            *[("gm", "press", {"verb": "monsters"})] * 2,
            ("gm", "encounter add", {"monsters": pick(["2 orcs", "orc", "wight"])}),
            ("gm", "damage", {"target": "Alda{also}", "amount": "1"}),
            ("gm", "gm effect", {"who": "Brom{also}", "name": "blessed", "attack": 1, "rounds": 2}),
            ("gm", "gm set", {"who": "Brom{also}", "field": "rank", "value": "rear"}),
            ("gm", "encounter summary", {}),
        ]
    )


def hidden_move(rng):
    pick = rng.choice
    return pick(
        [
            ("encounter add", {"monsters": pick(["4 orcs", "wight", "orc"]), "hidden": True}),
            ("encounter add", {"monsters": "2 trolls", "hidden": True, "side": "den"}),
            ("gm effect", {"who": "Shade", "name": "festering", "hp": pick([-1, 3]), "rounds": 2}),
            ("damage", {"target": "Shade", "amount": "1d4", "save": "half"}),
            ("wound", {"target": "Shade", "severity": 1}),
            ("gm morale", {"who": "Shade"}),
            ("gm set", {"who": "Shade", "field": "side", "value": pick(["den", "party"])}),
            ("gm set", {"who": "Shade", "field": "status", "value": pick(["fled", "standing"])}),
        ]
    )


async def as_seen(player):
    """Each message as it stands: its words, buttons and files, and how it came to be there."""
    seen = []
    for message in player.seen:
        files = [(one.filename, one.description, await one.read()) for one in message.attachments]
        shown = [(button.label, button.style, button.custom_id) for button in buttons(message)]
        how = (message.flags.ephemeral, bool(message.interaction_metadata), bool(message.edited_at))
        everything = repr((words(message), shown, files, how))
        seen.append(re.sub(r"\d{17,}|[-\d]+ [:\d]+ UTC|<t:\d+", "", everything))
    return seen


async def play(table, rules, seed, with_hidden):
    rng, secretly, transcript = random.Random(seed), random.Random(seed), []

    def reseed():
        table.dice.random = LoadedDice(random.Random(rng.random())).random

    await table.set_up(None, rules, party=[{**BROM, "hp": 90}, {**ALDA, "hp": 90}])
    if with_hidden:
        for block in ("Shade: HD 9; hp 90; AC 2", "Lurker: HD 2; AC 7", "3 orcs"):
            await table.gm("encounter add", monsters=block, hidden=True)
    reseed()
    await table.gm("encounter add", monsters="2 Orcs: HD 1; hp 12; AC 6")
    await table.gm("initiative")
    for number in range(MOVES):
        if with_hidden and secretly.random() < 0.5:
            command, options = hidden_move(secretly)
            await table.gm(command, **options)
        who, command, options = open_move(rng)
        member, also = getattr(table, who), ", Shade" if with_hidden else ""
        reseed()
        if command != "press":
            filled = {
                k: v.format(also=also) if isinstance(v, str) else v for k, v in options.items()
            }
            await member(command, **filled)
        elif options["verb"] == "hit" and "hit" not in verbs(table.board_message):
            await member.press("attack")
        elif (menu := await member.press(**options)).private and menu.verbs:
            await member.press(menu.verbs[0], on=menu)
        if number % 5 == 0:
            transcript.append(table.board)
            transcript += [await table.one.suggestions(*option) for option in SUGGESTED]
    await table.gm("encounter end")
    await table.one.press("past", on=await table.one("encounter history"))
    return [*transcript, *await as_seen(table.one)]


@pytest.mark.parametrize(("seed", "rules"), list(enumerate(NAMED)))
async def test_a_player_cannot_tell_them_apart(table, rules, seed):
    twin = Table(table.env, table.settings, table.dice)
    plain = await play(table, rules, seed, with_hidden=False)
    haunted = await play(twin, rules, seed, with_hidden=True)
    assert sum(who["hidden"] for who in (await twin.everyone()).values()) >= 5
    for one, other in zip(plain, haunted, strict=True):
        assert one == other
