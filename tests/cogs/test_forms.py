"""A refused form comes back filled in, and a newcomer's form and dice follow the game."""

from tests.table import BROM


def held(form):
    """What each part of a form holds when it opens."""
    parts = [row["component"] for row in form.result.modal["components"] if "component" in row]
    return {
        part["custom_id"]: [one["value"] for one in part["options"] if one.get("default")]
        if "options" in part
        else part.get("value", part.get("default"))
        for part in parts
    }


async def character_form(table, game):
    await table.gm("encounter start", game=game)
    return await table.one.press("form", on=await table.one.press("join"))


async def test_a_refused_form_comes_back_filled_in_after_a_restart(table):
    form = await character_form(table, "basic-fantasy")
    typed = {"name": "Ilsé", "class": ["thief"], "race": ["elf"], "level": "2", "rest": "Str 19"}
    refused = await table.one.submit(form, **typed)
    assert refused.private and "3 to 18" in refused.text
    await table.restart()
    again = await table.one.press("reopen", on=refused)
    assert held(again) == typed

    refused = await table.one.submit(again, **{**typed, "level": "", "rest": "Str 2"})
    again = await table.one.press("reopen", on=refused)
    assert (held(again)["level"], held(again)["rest"]) == (None, "Str 2")
    await table.one.submit(again, **{**typed, "rest": "Str 9"})
    sheet = (await table.characters())["Ilsé"].who.sheet
    assert (sheet.race, sheet.character_class, sheet.level, sheet.strength) == (
        "elf",
        "thief",
        2,
        9,
    )


async def test_the_fault_is_named_in_a_form_that_has_room_for_it(table):
    form = await character_form(table, "bx")
    assert "race" not in held(form)
    refused = await table.one.submit(form, name="Ilse", level="99", **{"class": ["elf"]})
    first = (await table.one.press("reopen", on=refused)).result.modal["components"][0]
    assert first["content"] == refused.text and "1 to 40" in refused.text


async def test_what_was_typed_is_kept_when_the_form_cannot_come_back(table):
    await table.set_up(party=[BROM])
    before_restart, late = await table.one("character import"), await table.gm("encounter add")
    await table.gm("encounter next")
    refused = await table.gm.submit(late, monsters="7 orcs")
    assert not refused.verbs and b"7 orcs" in (await refused.files())["what-you-typed.txt"]
    await table.restart()
    refused = await table.one.submit(before_restart, characters="Nix, dwraf")
    assert (await refused.files())["what-you-typed.txt"] == b"Nix, dwraf"


async def test_a_form_that_reads_its_messages_file_still_has_it_when_reopened(table):
    await table.set_up(None, party=[])
    asked = await table.gm("encounter add", monsters="Shade: HD 4; Atk touch (1d6)")
    form = await table.gm.press("mend", on=asked)
    refused = await table.gm.submit(form, monsters="150 Shades: HD 4; AC 5\n60 orcs", hidden=True)
    again = await table.gm.press("reopen", on=refused)
    assert held(again)["hidden"] is True
    await table.gm.submit(again, monsters="2 Shades: HD 4; AC 5", hidden=True)
    assert len(await table.everyone()) == 2


async def test_only_the_lines_that_an_import_left_out_come_back(table):
    lines = "Nix, elf, hp 12/8\nWat, thief\nZed, dwraf"
    receipt = await table.one("character import", file=("party.txt", lines.encode()))
    again = await table.one.press("reopen", on=receipt)
    assert sorted(held(again)["characters"].splitlines()) == ["Nix, elf, hp 12/8", "Zed, dwraf"]
    await table.one.submit(again, characters="Nix, elf\nZed, dwarf")
    assert set(await table.characters()) == {"Nix", "Wat", "Zed"}


async def test_a_newcomer_has_the_dice_make_a_chosen_class(table):
    await table.gm("encounter start", game="bx")
    await table.one.press("roll", "Halfling", on=await table.one.press("join"))
    (sheet,) = (saved.who.sheet for saved in (await table.characters()).values())
    assert (sheet.character_class, sheet.shield, sheet.missile.name) == ("halfling", True, "sling")
