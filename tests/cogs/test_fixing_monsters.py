"""The receipt for monsters, and the GM's last word on how they were read."""

import pytest

from tests.screen import words
from tests.table import OGRE

BOARS = (
    "2 Plated Boars: HD 6; hp 20, 30; AC 3/7; Atk gore (2d6 + poison); Move 15; Special: bellows"
)
SHADE = "Shade: HD 4; Atk touch (1d6)"


def boxes(form):
    """What each part of a form holds when it opens."""
    parts = [row["component"] for row in form.result.modal["components"]]
    return {part["custom_id"]: part.get("value", part.get("default")) for part in parts}


def receipt(answer):
    return next(message for message in answer.messages if message.flags.ephemeral)


async def names(table):
    return list(await table.everyone())


@pytest.mark.both_databases
async def test_doubts_come_first_and_fix_puts_the_mended_monsters_in_their_place(table):
    await table.set_up(None, party=[])
    added = await table.gm("encounter add", monsters=f"{OGRE} {BOARS}", side="wild")
    lines = words(receipt(added)).splitlines()
    assert lines[0] == '⚠️ **Check Plated Boar:** took AC 3 from "3/7"'
    assert any("These rules roll a d6 for a hit" in line for line in lines)
    assert "-# **poison:** on a hit, dies, save against poison" in lines
    assert "Check" not in added.public and "poison" not in added.public

    await table.restart()
    form = await table.gm.press("fix", on=receipt(added))
    text = boxes(form)["monsters"]
    assert text.splitlines() == [
        f"{OGRE.replace('; hp 19', '')}; hp 19; Powers: none",
        "2 Plated Boars: HD 6; AC 3; Atk gore (2d6 + poison); Move 15; hp 20, 30; "
        "Powers: poison: on a hit, dies, save against poison; "
        'Special: "bellows; AC 3/7"',
    ]
    assert (boxes(form)["side"], boxes(form)["hidden"]) == ("wild", False)
    text = text.replace("AC 3;", "AC 7;").replace("Ogre", "Ettin")
    text = text.replace("save against", "save +2 against")
    fixed = await table.gm.submit(form, monsters=text, side="wild")
    assert "Check" not in fixed.text and "save +2 against poison" in fixed.text
    assert [(n, w["ac"], w["hp"], w["side"]) for n, w in (await table.everyone()).items()] == [
        ("Ettin", 5, 19, "wild"),
        ("Plated Boar 1", 7, 20, "wild"), ("Plated Boar 2", 7, 30, "wild"),
    ]  # fmt: skip
    await table.refuses(table.gm.press("fix", on=receipt(added)), "undone, fixed")
    await table.gm("encounter add", monsters="plated boar")
    assert (await table.sheet("Plated Boar 3"))["ac"] == 7


async def test_fix_leaves_alone_what_has_happened_since(table):
    await table.set_up(None, party=[])
    added = await table.gm("encounter add", monsters="Thug: HD 2; hp 9; AC 7")
    await table.one("join", name="Brom", hp=8)
    await table.begin(6, 1)
    turn = await table.turn()
    form = await table.gm.press("fix", on=receipt(added))
    fixed = await table.gm.submit(form, monsters="Thug: HD 2; hp 9; AC 4\n2 goblins")
    assert await names(table) == ["Thug", "Brom", "Goblin 1", "Goblin 2"]
    assert (await table.sheet("Thug"))["ac"] == 4
    assert await table.turn() == turn
    await table.refuses(table.gm.press("fix", on=receipt(added)), code="outdated")
    await table.gm("damage", target="Thug", amount="1")
    form = await table.gm.press("fix", on=receipt(fixed))
    await table.gm.submit(form, monsters="Bravo: HD 2; hp 12; AC 4\ngoblin")
    assert await names(table) == ["Bravo", "Brom", "Goblin 1"] and await table.hp("Bravo") == 11
    await table.gm("undo", steps=3)
    assert await names(table) == ["Thug", "Brom"] and (await table.sheet("Thug"))["ac"] == 7


async def test_fix_keeps_the_gms_corrections_and_what_was_hidden(table):
    await table.set_up(None)
    added = await table.gm(
        "encounter add", monsters="2 Ogres: HD 4; hp 19; AC 5\nWight: HD 3; AC 5"
    )
    await table.gm("gm set", who="Ogre 1", field="ac", value="2")
    await table.gm("gm set", who="Ogre 2", field="name", value="Grukk")
    await table.gm("gm set", who="Wight", field="hidden", value="yes")
    form = await table.gm.press("fix", on=receipt(added))
    fixed = await table.gm.submit(form, monsters="2 Ogres: HD 5; hp 19; AC 5\nWight: HD 4; AC 5")
    now = {name: (w["hd"], w["ac"], w["hidden"]) for name, w in (await table.everyone()).items()}
    del now["Brom"]
    assert now == {"Ogre 1": (5, 2, False), "Grukk": (5, 5, False), "Wight": (4, 5, True)}
    assert "Wight" not in fixed.public + table.board


async def test_fix_can_reveal_and_change_sides_after_other_things_have_happened(table):
    await table.set_up(None, party=[])
    added = await table.gm("encounter add", monsters="2 Thugs: HD 2; AC 7", hidden=True)
    await table.one("join", name="Brom")
    form = await table.gm.press("fix", on=added)
    await table.gm.submit(form, monsters="3 Thugs: HD 2; AC 6", side="guards", hidden=False)
    thugs = {n: (w["side"], w["ac"], w["hidden"]) for n, w in (await table.everyone()).items()}
    assert [thugs[f"Thug {n}"] for n in (1, 2, 3)] == [("guards", 6, False)] * 3


async def test_the_form_shows_all_of_a_known_power(table):
    await table.set_up(None, party=[])
    added = await table.gm("encounter add", monsters="Drake: HD 6; AC 2; Powers: breath")
    line = boxes(await table.gm.press("fix", on=receipt(added)))["monsters"]
    assert "save half" in line and "3 a day" in line


async def test_the_longest_side_fits_every_button(table):
    await table.set_up(None, party=[])
    asked = await table.gm("encounter add", monsters=f"orc\n{SHADE}\n{OGRE}", side="s" * 64)
    assert max(len(asked.button_id(verb)) for verb in asked.verbs) <= 100
    assert boxes(await table.gm.press("mend", on=asked))["side"] == "s" * 64
    await table.gm.press("partly", on=asked)
    assert (await table.sheet("Ogre"))["side"] == "s" * 64


async def test_nothing_is_added_until_the_gm_adds_the_rest(table):
    await table.set_up(None, party=[])
    file = ("room.txt", f"{BOARS}\n{SHADE}".encode("utf-16"))
    asked = await table.gm("encounter add", monsters="orc", file=file, side="a:b")
    assert asked.private and asked.verbs == ["mend", "partly"]
    assert "Shade: AC is missing" in asked.text and "Orc and 2 Plated Boars" in asked.text
    assert "Check Plated Boar" in asked.text and await names(table) == []

    await table.restart()
    twice = [
        table.gm.actor.click(asked.message, custom_id=asked.button_id("partly")) for _ in range(2)
    ]
    await table.at_once(*twice)
    everyone = await table.everyone()
    assert list(everyone) == ["Orc", "Plated Boar 1", "Plated Boar 2"]
    assert everyone["Orc"]["side"] == "a:b"
    assert any("Check Plated Boar" in words(message) for message in table.gm.seen)


async def test_the_gm_mends_what_could_not_be_read_until_it_can(table):
    await table.set_up(None, party=[])
    asked = await table.gm("encounter add", monsters=f"{OGRE}\n{SHADE}\n6 goblins", hidden=True)
    form = await table.gm.press("mend", on=asked)
    text = boxes(form)["monsters"]
    assert text.splitlines()[:2] == ["6 goblins", SHADE] and boxes(form)["hidden"]
    again = await table.gm.submit(form, monsters=text.replace("HD 4;", "HD 4; AC none;"))
    assert "cannot be read as an AC" in again.text and "goblins" not in again.text
    assert await names(table) == []
    form = await table.gm.press("mend", on=again)
    done = await table.gm.submit(form, monsters=boxes(form)["monsters"].replace("none;", "3;", 1))
    assert done.private and done.verbs == ["unhide", "fix"]
    assert "Shade" not in table.board and len(await names(table)) == 8


async def test_fixing_hidden_monsters_shows_the_table_nothing(table):
    await table.set_up(OGRE)
    added = await table.gm("encounter add", monsters="Lurker: HD 3; AC 4", hidden=True)
    seen = [(message.id, message.edited_at) for message in table.one.seen]
    form = await table.gm.press("fix", on=added)
    fixed = await table.gm.submit(form, monsters="Lurker: HD 3; AC 2")
    assert fixed.private and (await table.sheet("Lurker"))["ac"] == 2
    assert [(message.id, message.edited_at) for message in table.one.seen] == seen
    await table.gm.press("unhide", on=fixed)
    assert "Lurker" in table.board


async def test_what_was_read_is_what_is_played(table):
    paste = "Alarm Cap: HD 2; AC 8; Att None; MV 0\nCreeper: HD 1; AC 7; Atk tentacle (paralysis)"
    await table.set_up(paste.replace("\n", " "))
    await table.begin(1, 6)
    table.dice.show((5, 5), 1)
    attacked = await table.gm.press("monsters")
    assert "Alarm Cap" not in attacked.text and "paralyzed" in attacked.text
    assert await table.hp("Brom") == 24


async def test_a_misspelled_name_is_mended_among_names(table):
    await table.set_up(None, party=[])
    asked = await table.gm("encounter add", monsters="2 wolves, 3 gobilns")
    assert "Did you mean Goblin?" in asked.text
    form = await table.gm.press("mend", on=asked)
    assert boxes(form)["monsters"] == "3 gobilns\n2 Wolves"
    await table.gm.submit(form, monsters="goblin\n2 Wolves")
    assert await names(table) == ["Goblin", "Wolf 1", "Wolf 2"]


async def test_monsters_that_do_not_fit_the_form_stay_as_they_were_read(table):
    await table.set_up(None, party=[])
    lines = [f"Imp {n}: HD 1; AC 7; Special: {'grins and ' * 90}{n}" for n in range(20)]
    lines[-1] = lines[-1].replace("AC 7", "AC 7/2")
    added = await table.gm("encounter add", file=("imps.txt", "\n".join(lines).encode()))
    form = await table.gm.press("fix", on=receipt(added))
    held = {id: text for id, text in boxes(form).items() if id.startswith("monsters")}
    assert len(held) == 3 and all(len(text) <= 4000 for text in held.values())
    assert held["monsters"].startswith("Imp 19") and "Imp 18" not in str(held)
    held["monsters"] = held["monsters"].replace("AC 7;", "AC 2;", 1)
    await table.gm.submit(form, **held)
    assert [who["ac"] for who in (await table.everyone()).values()] == [2] + [7] * 19


async def test_someone_who_is_no_longer_a_gm_can_finish_nothing(table):
    await table.set_up(None, party=[])
    await table.gm("gm share", member=table.one)
    added = await table.one("encounter add", monsters=OGRE)
    fixing = await table.one.press("fix", on=receipt(added))
    asked = await table.one("encounter add", monsters="orc, gobiln")
    mending = await table.one.press("mend", on=asked)
    await table.gm("gm unshare", member=table.one)
    await table.refuses(table.one.submit(fixing, monsters="orc"), code="gm_only")
    await table.refuses(table.one.submit(mending, monsters="orc"), code="gm_only")
    for verb in asked.verbs:
        await table.refuses(table.one.press(verb, on=asked), code="gm_only")


async def test_the_form_takes_a_file_and_a_tick_and_hidden_monsters_are_not_remembered(table):
    await table.set_up(None, party=[])
    form = await table.gm("encounter add")
    file = ("lair.csv", b"Name,HD,AC\r\nLurker,3,4\r\n")
    added = await table.gm.submit(form, monsters="orc", file=file, hidden=True)
    assert added.private and "Lurker" not in table.board
    assert await names(table) == ["Orc", "Lurker"]
    await table.refuses(table.gm("encounter add", monsters="lurker"), "No monster is called")
    form = await table.gm.press("add")
    await table.refuses(table.gm.submit(form), "No monsters were named")


async def test_a_form_that_was_opened_before_it_had_a_tick_still_hides(table):
    await table.set_up(None, party=[])
    form = await table.gm("encounter add", hidden=True, remember=False)
    modal = form.result._interaction.modal
    assert modal["custom_id"].endswith(":1:0")
    kept = ("monsters", "side")
    modal["components"] = [r for r in modal["components"] if r["component"]["custom_id"] in kept]
    assert (await table.gm.submit(form, monsters="orc")).private
    assert await names(table) == ["Orc"] and "Orc" not in table.board


async def test_the_receipts_advice_makes_the_printed_damage_count(table):
    await table.set_up(None, party=[])
    assert "switch:damage value:weapon" in (await table.gm("encounter add", monsters=OGRE)).text
    assert not (await table.gm("rules set", switch="damage", value="weapon")).private
    assert "printed damage" not in (await table.gm("encounter add", monsters=OGRE)).text


async def test_hit_points_printed_for_one_monster_are_remembered(table):
    await table.set_up("Rat King: HD 3; hp 17; AC 6\n2 Ratlings: HD 1; hp 99; AC 7", party=[])
    await table.gm("encounter add", monsters="rat king, ratling")
    hit_points = [who["hp"] for who in (await table.everyone()).values()]
    assert hit_points[:4] == [17, 99, 99, 17] and hit_points[4] <= 8
