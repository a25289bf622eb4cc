"""/character import."""

import pytest

from tests.screen import check_limits
from tests.table import BROM

pytestmark = pytest.mark.both_databases

LINE = "Brom, dwarf 2, hp 11, chain mail, shield, battle axe, light crossbow, Str 16"


async def test_a_line_makes_a_character_with_no_fight_running(table):
    receipt = await table.one("character import", text=LINE)
    assert receipt.private
    assert "Level 2 dwarf · chain mail, shield · battle axe, light crossbow" in receipt.text
    assert "11/11 hp · AC 4 [15]" in receipt.text and "Str 16" in receipt.text
    assert "**Assumed:** Dex and Con 10" in receipt.text

    again = await table.one("character import", text="brom, level 3, hp 11/19")
    assert "level 2 → 3 · max hp 11 → 19" in again.text
    assert "higher level" in (await table.one("character import", text=LINE)).text
    await table.restart()
    await table.gm("encounter start")
    await table.one.press("join")
    assert (await table.sheet("Brom")).items() >= {"hp": 11, "max_hp": 19}.items()


async def test_a_gm_imports_a_group_and_its_players_take_theirs(table):
    await table.set_up(party=[])
    sheet = (
        "Our party;;;;\r\nPlayer;Name;Class;HP;Gear\r\n"
        f"<@{table.one.id}>;Brom;dwarf 2;11;plate\r\n"
        "Renée;Alda;cleric 3;4/14;chain, mace, rope, bless\r\n;Wat;thief;;\r\n;Hirelings;;;\r\n"
    )
    receipt = await table.gm("character import", file=("party.csv", sheet.encode("cp1252")))
    for phrase in (
        "3 characters saved",
        "waits for a player (Renée)",
        "**Kept as a note:** rope",
        "line 6",
    ):
        assert phrase in receipt.text
    assert "Prepared: bless" in receipt.text
    assert (await table.one("character list")).text.count("waits for a player") == 2
    assert "**Brom joins.**" in (await table.one.press("join")).public

    choice = await table.two.press("join")
    assert choice.verbs[:4] == ["mine", "mine", "form", "roll"]
    assert choice.names("mine") == ["Alda", "Wat"]
    alda = choice.button_id("mine", "Alda")
    await table.gm("gm bench", player=table.two)
    await table.refuses(table.two.replay(alda), code="benched")
    await table.gm("gm unbench", player=table.two)
    await table.two.press("mine", "Alda", on=choice)
    assert (await table.sheet("Alda")).items() >= {"hp": 4, "max_hp": 14}.items()
    await table.refuses(table.one.replay(alda), code="outdated")
    await table.two("attack", target="Ogre")
    assert await table.struck() == {("Alda", "Ogre")}

    await table.refuses(table.one("character edit", name="Wat", level=2), "/join name:Wat")
    await table.one("join", name="Wat")
    await table.gm("undo")
    assert "waits for a player" in (await table.one("character list")).text


async def test_a_gm_who_has_never_started_a_fight_imports_for_the_players(table):
    assert (await table.gm("character import", text="Zed, thief")).verbs == ["unimport"]
    receipt = await table.gm("character import", text=f"{LINE}; Alda, cleric 3; Zed, thief 2")
    assert "saved as yours" in receipt.text
    button = receipt.button_id("unowned")
    await table.restart()
    await table.refuses(table.one.replay(button), code="outdated")
    assert "Brom and Alda." in (await table.gm.press("unowned", on=receipt)).text

    await table.gm("encounter start")
    choice = await table.one.press("join")
    assert choice.verbs[:4] == ["mine", "mine", "form", "roll"]
    assert sorted(choice.names("mine")) == ["Alda", "Brom"]
    await table.one.press("mine", "Brom", on=choice)
    assert (await table.sheet("Brom"))["owner"] == str(table.one.id)
    await table.refuses(table.gm.replay(button), code="outdated")


async def test_a_bad_line_is_not_saved(table):
    await table.set_up(party=[BROM])
    await table.one("character import", text="Zed, thief")
    before = (await table.two("character list")).text
    for line, cause in {
        "Nix, dwraf": "mean dwarf",
        "Nix, elf, hp 12/8": "12 of 8",
        "Nix, elf, shield, dagger, offhand knife": "no hand for a shield",
        "party, elf": "several at once",
        f"Nix, elf, <@{table.one.id}>": "Only a GM",
    }.items():
        form = await table.two("character import")
        await table.refuses(table.two.submit(form, characters=line), "Line 1", cause)
    await table.refuses(table.one("character import", text="Brom, level 5"), code="in_a_fight")
    form = await table.two("character import")
    await table.gm("gm pause")
    await table.refuses(table.two.submit(form, characters="Alda, cleric"), code="paused")
    assert (await table.two("character list")).text == before
    await table.gm("gm resume")
    await table.two("character import", text="Zed, thief 2")
    assert "Level 2" in (await table.two("character show")).text
    assert "Level 1" in (await table.one("character show", name="Zed")).text


async def test_the_receipt_of_a_long_list_counts_the_rest(table):
    lines = "\n".join(f"Guard {number}, fighter, hp 5" for number in range(50))
    receipt = await table.one("character import", file=("guards.txt", lines.encode()))
    check_limits(receipt.message)
    assert f"and {50 - receipt.text.count('**Guard')} more" in receipt.text


async def test_the_good_lines_are_saved_with_their_gear_and_morale(table):
    lines = "Nix, elf, hp 12/8\nWat, retainer, morale 9, rope, ring of whispers\nZed, dwraf"
    receipt = await table.one.submit(await table.one("character import"), characters=lines)
    for phrase in ("1 character saved", "12 of 8", "> Zed, dwraf", 'whispers" is only a note'):
        assert phrase in receipt.text
    await table.restart()
    sheet = (await table.one("character show", name="Wat")).text
    assert "morale **9**" in sheet and "Notes: rope, ring of whispers" in sheet
