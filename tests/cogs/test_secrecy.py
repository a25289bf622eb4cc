"""Nothing that a player can receive holds a monster's numbers, or a hidden one's name."""

import json
import re

import pytest

from rules.book.ruleset import NAMED
from tests.screen import labels, verbs, words
from tests.table import BROM

# Each number, and what follows from it: 38 is the ascending AC, and 28 the protection.
WYRM = "Wyrm: HD 73; hp 7919; AC -19; Atk bite (1d6); Move 83; Morale 11; XP 6007"
NUMBERS = r"\b(73|7[0-9]{3}|[−-]19|38|(?<!hit, )28|83|82|6,?007)\b|(?i:morale\D{1,20}\b11\b)"
HIDDEN = "Xyzzy: HD 3; hp 20; AC 5"


async def received(member):
    """Every message, button, file and suggestion, without ids and times."""
    parts = []
    for message in member.seen:
        parts += [words(message), *labels(message)]
        for attachment in message.attachments:
            parts += [attachment.filename, attachment.description or ""]
            parts.append((await attachment.read()).decode("latin-1"))
    for command in member.table.env.bot.tree.walk_commands():
        for option in getattr(command, "parameters", []):
            for typed in ("", "x", "w") if option.autocomplete else ():
                offered = await member.suggestions(
                    command.qualified_name, option.display_name, typed
                )
                parts.append(json.dumps(offered))
    return re.sub(r"<[@#t][^>]*>", "", "\n".join(parts))


@pytest.mark.parametrize("rules", NAMED)
async def test_a_whole_fight_gives_nothing_away(table, rules):
    gm, player = table.gm, table.one
    await table.set_up(WYRM, rules, party=[{**BROM, "hp": 600, "level": 9}])
    await gm("encounter add", monsters=HIDDEN, hidden=True, side="Plugh")
    await gm("gm set", who="Wyrm", field="attacks", value="2")
    await gm("rules set", switch="critical", value="none")
    await gm("rules set", switch="turns", value="loose")
    await gm("initiative")
    boards = []
    for _ in range(3):
        attack = await player("attack", target="monsters", modifier=90, attacks=1)
        if not attack.private:
            await player.press("details")
        attack = await gm("attack", attacker="Wyrm", target="party")
        if not attack.private:
            await player.press("details")
        await gm("gm effect", who="Xyzzy", name="lurking", hp=1, rounds=1)
        await gm("next")
        boards.append(table.board)
    for command, options in [
        ("damage", {"target": "Wyrm, Xyzzy", "amount": "2", "save": "half"}),
        ("wound", {"target": "Wyrm", "severity": 1}),
        ("heal", {"target": "Wyrm", "amount": "1"}),
        ("save", {"who": "everyone"}),
        ("gm morale", {"who": "monsters"}),
        ("gm morale", {"who": "Xyzzy"}),
        ("gm set", {"who": "Wyrm", "field": "hp", "value": "7001"}),
        ("gm set", {"who": "Wyrm", "field": "move", "value": "82"}),
        ("gm set", {"who": "Xyzzy", "field": "status", "value": "dead"}),
        ("undo", {"steps": 12}),
        ("redo", {"steps": 12}),
        ("encounter summary", {}),
    ]:
        await gm(command, **options)
        await player(
            command,
            **{
                k: str(v).replace("Xyzzy", "xyzy") if isinstance(v, str) else v
                for k, v in options.items()
            },
        )
    for command in ("status", "gm log", "gm export", "server export", "help", "odds fight"):
        await player(command)
    await player("status", who="everyone")
    await player("status", who="Wyrm")
    await player("odds attack", attacker="Brom", target="Wyrm")
    await player("odds attack", attacker="Wyrm", target="Brom")
    for verb in verbs(table.board_message):
        await player.press(verb)

    everything = "\n".join([await received(player), *boards])
    assert "Wyrm" in everything
    assert not re.findall(f"{NUMBERS}|Xyzzy|(?i:plugh|lurking)", everything)
    assert re.search(NUMBERS, await received(gm))

    await gm("encounter end")
    untimed = re.sub(r"\d+\. [-\d: ]+ UTC|(?:back|again):? [\d, ]+", "", await received(player))
    assert not re.findall(NUMBERS, untimed), "the wyrm still stands"
    await gm("undo")
    await gm("gm set", who="Wyrm", field="status", value="surrendered")
    summary = await gm("encounter end")
    assert "HD 73, AC −19" in summary.public
    assert not re.search("Xyzzy|Plugh", await received(player))


async def test_damage_through_secret_armor_is_told_before_the_armor(table):
    await table.set_up(rules="critical-damage")
    attack = await table.gm("attack", attacker="Brom", target="Ogre", roll="15", damage="7")
    assert "hit for 9 before armor" in attack.public
    assert "hit for 5" in (await table.gm.press("details")).text
    assert "up to 9 damage" in (await table.one("encounter summary")).text


async def test_a_monsters_damage_pool_does_not_count_its_hit_dice(table):
    await table.set_up(rules="hit-dice")
    attack = await table.gm("attack", attacker="Ogre", target="Brom", roll="19")
    assert "~~" not in attack.public
    assert "4d6" not in (await table.one.press("details")).text
    assert "4d6kh2" in (await table.gm.press("details")).text


async def test_a_hidden_monster_is_revealed_by_attacking_but_not_by_the_button(table):
    await table.set_up()
    await table.gm("encounter add", monsters=HIDDEN, hidden=True)
    await table.begin(1, 6)
    await table.gm.press("monsters")
    assert "Xyzzy" not in table.board
    attack = await table.gm("attack", attacker="Xyzzy", target="Brom")
    assert "Xyzzy appears" in attack.public and "Xyzzy" in table.board


async def test_open_numbers_are_on_the_board(table):
    await table.set_up()
    await table.gm("rules set", switch="monster_numbers", value="open")
    assert "**Ogre** 19/19" in table.board
    assert "AC **5 [14]**" in (await table.one("status", who="Ogre")).text


async def test_the_servers_owner_sees_as_a_player_in_another_gms_fight_and_keeps_their_rights(
    table,
):
    await table.set_up(WYRM, party=[])
    await table.gm("encounter add", monsters=HIDDEN, hidden=True)
    owner = table.manager
    assert "7919" in (await owner("status")).text
    await owner("join", **BROM)
    before = len(owner.seen)
    await table.begin(1, 6)
    await owner("attack", target="Wyrm", attacks=1)
    await owner.press("details")
    await owner.taps("gm", "gmwho Wyrm")
    await owner("status", who="everyone")
    assert "You are up" in (await owner("help")).text
    assert "Brom is done" in (await owner("next")).public
    offered = await owner.suggestions("attack", "target")
    shown = json.dumps(offered) + "".join(map(words, owner.seen[before:]))
    assert "Wyrm" in shown and not re.search(f"{NUMBERS}|Xyzzy", re.sub("<@.*?>", "", shown))
    await owner.press("next")
    assert (await table.scene()).round == 2
    assert "hidden" in (await owner("encounter add", monsters="orc", hidden=True)).text


async def test_the_gm_alone_sees_a_secret_correction_old_and_new(table):
    await table.set_up()
    corrected = await table.gm("gm set", who="Ogre", field="hp", value="7")
    assert "19 → **7**" in corrected.text and "7" not in corrected.public


async def test_the_board_is_not_touched_by_what_is_hidden_and_its_undo_still_works(table):
    await table.set_up()
    board = table.board_message
    await table.gm("encounter add", monsters=HIDDEN, hidden=True)
    assert (table.board_message.id, table.board_message.edited_at) == (board.id, board.edited_at)
    assert (await table.gm.press("undo")).private
    assert list(await table.everyone()) == ["Brom", "Ogre"]
