"""A sheet, as a card."""

from rules import limits
from tests.screen import check_limits
from tests.table import BROM


async def test_a_sheet_explains_conditions_and_has_no_dice_code(table):
    await table.set_up(party=[{**BROM, "weapon": "great sword", "shield": False}])
    await table.gm("gm effect", who="Brom", name="blinded", rounds=2)
    await table.gm("gm set", who="Brom", field="damage", value="2d6kh1")
    sheet = (await table.one("status")).text
    assert "**blinded**\n-# −4 to hit, 2 rounds" in sheet
    assert "the better of 2d6" in sheet and "kh1" not in sheet


async def test_sheets_with_the_longest_names_and_every_condition_fit(table):
    await table.set_up(None, party=[])
    for letter in "ABC":
        await table.one("join", name=letter.ljust(limits.NAME, "_"))
    for number in range(limits.EFFECTS):
        name = f"{number}".ljust(limits.NAME, "*")
        await table.gm("gm effect", who="party", name=name, attack=-1, defense=1, rounds=9)
    shown = await table.one("status")
    check_limits(shown.message)
    assert (await shown.files())["all-of-it.txt"].count(b"9 rounds") == 3 * limits.EFFECTS
