"""Random commands and presses, old buttons too, from random members. Any ERROR record fails."""

import json
import random

import pytest

from tests.table import buttons, words

SEEDS = range(2)
STEPS = 80
HIDDEN = "Zyxqar"
NAMES = [
    "Brom",
    "Alda",
    "D’Arcy",
    "🐉",
    "*_~`|" * 12,
    "🐉" * 64,
    "ﷺ" * 64,
    "@everyone",
    "-",
    "a, b",
]
NAMES += ["party", "Goblin", "Goblin 2", "1. x", "\u200b", "7", "\\"]
GROUPS = ["Goblin", "g1", "g2", "Ogre", "party", "monsters", "all", "Brom, Ogre", "Pikeman", ","]
MONSTERS = ["3 goblins", "ogre", "2 Pikemen: HD 2; AC 7; Atk pike (1d8)", "8 orcs", "?"]
AMOUNTS = ["1", "0", "2d6", "30", "1d4-9", "all", "x"]
FIELDS = {
    "name": NAMES,
    "side": [*NAMES[:6], "party", "monsters"],
    "hp": ["0", "1"],
    "hd": ["0", "9", "auto"],
    "attacks": ["0", "3"],
    "weapon_class": ["4", "1"],
    "rank": ["rear"],
    "hidden": ["yes"],
    "status": ["standing", "fled", "dead", "vanquished"],
}
RULES = ["boxcars", "man-to-man", "critical-damage", "hit-dice"]


def any_command(rng, table):
    """The command, its options, and whether it is mostly the GM's."""
    pick = rng.choice
    player = pick([table.one, table.two])
    name, who, field = pick(NAMES), pick(GROUPS * 2 + NAMES), pick(list(FIELDS))
    return pick(
        [
            *[("join", {"name": name, "level": 4, "weapon": pick(["pike", "dagger"])}, False)] * 3,
            ("join", {}, False),
            ("attack", {"target": who}, False),
            *[("attack", {"target": who, "attacker": pick(GROUPS)}, True)] * 2,
            ("attack", {"target": who, "critical": "disarm", "roll": "12"}, False),
            ("damage", {"target": who, "amount": pick(AMOUNTS), "save": "half"}, True),
            ("heal", {"target": who, "amount": pick(AMOUNTS)}, False),
            ("wound", {"target": who, "severity": 2, "note": name}, True),
            ("status", {"who": who}, False),
            ("next", {}, rng.random() < 0.5),
            ("initiative", {}, True),
            ("undo", {"steps": pick([1, 1, 3])}, True),
            ("redo", {"steps": pick([1, 2])}, True),
            ("character edit", {"name": pick(NAMES), "rename": name}, rng.random() < 0.5),
            ("character show", {"name": name}, False),
            ("character delete", {"name": name}, False),
            ("character list", {}, False),
            ("encounter start", {"name": name, "rules": pick(RULES)}, True),
            ("encounter add", {"monsters": pick(MONSTERS), "side": pick(FIELDS["side"])}, True),
            ("encounter add", {"monsters": pick(MONSTERS)}, True),
            (pick(["encounter summary", "encounter history", "encounter end"]), {}, True),
            *[("gm set", {"who": who, "field": field, "value": pick(FIELDS[field])}, True)] * 2,
            ("gm set", {"who": who, "field": "owner", "value": f"<@{player.id}>"}, True),
            (pick(["gm remove", "gm morale"]), {"who": who}, True),
            ("gm effect", {"who": who, "name": pick([name, "held"]), "rounds": 1, "hp": -2}, True),
            (pick(["gm bench", "gm unbench"]), {"player": player}, True),
            ("gm log", {}, True),
            ("rules use", {"rules": pick(RULES)}, True),
        ]
    )


def check_limits(message):
    ids = [button.custom_id for row in message.components for button in row.children]
    assert len(ids) == len(set(ids)) <= 25
    assert message.content or message.embeds or message.attachments
    assert len((message.content or "").encode("utf-16-le")) <= 2 * 2000
    assert all(len(embed) <= 6000 and len(embed.title) <= 256 for embed in message.embeds)


async def check_saved_characters(table):
    """Whoever is in the open encounter is saved under the same name and owner."""
    (data,) = (await (await table.manager("server export")).files()).values()
    server = json.loads(data)
    saved = {(who["name"], who["owner"]) for who in server["characters"]}
    for encounter in (one for one in server["encounters"] if not one["ended"]):
        fighting = [who for who in encounter["combatants"] if who["sheet"]["type"] == "character"]
        assert {(who["name"], who["owner"]) for who in fighting} <= saved


@pytest.mark.parametrize("seed", SEEDS)
async def test_no_command_or_press_goes_wrong(table, seed):
    rng = random.Random(seed)
    await table.set_up("3 goblins, ogre", rules=RULES[seed % len(RULES)])
    await table.gm("encounter add", monsters=f"{HIDDEN}: HD 9; AC 2", hidden=True, side=HIDDEN)
    members = [table.one, table.two, table.gm]
    old, revealed = [], False
    for _ in range(STEPS):
        member = rng.choice(members)
        if old and rng.random() < 0.4:
            offered_to, id = rng.choice(old[-12:] if rng.random() < 0.7 else old)
            answer = await (member := offered_to or member).replay(id)
        else:
            command, options, for_gm = any_command(rng, table)
            member = table.gm if for_gm and rng.random() < 0.9 else member
            answer = await member(command, **options)
        revealed = revealed or f"{HIDDEN} appears" in answer.public
        board = [m for m in member.seen[-3:] if "Undo" in buttons(m)]
        for message in [*answer.messages, *board]:
            check_limits(message)
            private = message.flags.ephemeral
            assert revealed or (private and member is table.gm) or HIDDEN not in words(message)
            old += [(private and member, b.custom_id) for b in buttons(message).values()]
    await check_saved_characters(table)
