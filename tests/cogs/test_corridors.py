"""A width and a distance at the table: the board, the menus, orders and the forecast."""

import re

from tests.table import BROM

ORCS = "6 Orcs: HD 1; hp 5; AC 7; Move 9; Atk axe (1d6); Morale 12"
PARTY = ({**BROM, "missile": "short bow"}, {**BROM, "name": "Alda"})


async def test_menus_and_orders_keep_to_a_corridor(table):
    await table.set_up(ORCS, "classic", PARTY)
    await table.refuses(table.one("encounter board", width=1), code="gm_only")
    await table.gm("encounter board", width=2)
    assert "Front: Orc 1–2 · Next: Orc 3–4" in table.board
    await table.gm("encounter board", width=1)
    await table.two.taps("marching", "march Alda to the front")
    await table.restart()
    await table.begin()
    assert "Front: Alda · Next: Brom" in table.board
    bow = await table.one.press("attack")
    assert "Orc 6" in bow.names("strike")
    await table.refuses(table.one.press("aim", "long sword", on=bow), code="out_of_reach")

    await table.two("order", target="Orc 6")
    assert "Alda" in await table.awaited()
    await table.two.press("attack")
    assert await table.struck() == {("Alda", "Orc 1")}


async def test_automatic_monsters_close_in_and_undo_puts_them_back(table):
    await table.set_up(None, "classic", PARTY)
    await table.gm("encounter next", monsters=ORCS, distance=100)
    await table.begin()
    await table.two.press("close")
    assert "70 feet apart" in table.board and "**Brom** 24/24 · 100 feet off" in table.board
    await table.gm("gm pace", monsters="auto")
    table.dice.show(6, 1)
    told = await table.one.press("done")
    assert "Orc 1–6 close to 40 feet" in told.text
    await table.gm("undo")
    assert "70 feet apart" in table.board


async def test_the_forecast_shows_what_a_corridor_is_worth(table):
    await table.set_up(ORCS, "classic", [{**BROM, "level": 1, "armor": "plate"}])
    await table.gm("encounter board", width=1)
    told = (await table.gm("odds fight")).text
    corridor, field = map(int, re.findall(r"Win for Party: \*\*(\d+)%", told))
    assert "In the open" in told and corridor > field + 20
