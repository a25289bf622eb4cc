"""An evening in a prepared dungeon, from the module's file to the rest afterwards."""

from pathlib import Path

import pytest

from tests.screen import labels, lit, verb_of

CRYPT = (Path(__file__).parents[1] / "data/crypt.md").read_bytes()
BROM = "Brom, dwarf 2, hp 11, chain mail, shield, battle axe, light crossbow, Str 16"
ALDA = {"name": "Alda", "class": ["cleric"], "level": "3", "rest": "hp 12, plate, mace"}
MISS = (1, 2)


@pytest.mark.both_databases
async def test_an_evening_in_the_crypt_with_a_restart_between_rooms(table):
    gm, brom, alda, mira = table.gm, table.one, table.two, table.seat("three")
    assert (await gm("encounter prepare", file=("crypt.md", CRYPT))).private
    await brom("character import", text=BROM)
    await mira("character import", text="Mira, magic-user 1, hp 4, dagger")

    begun = await gm("encounter start", prepared="Guard room")
    assert "knucklebones" in begun.text and "knucklebones" not in begun.public
    assert "join" in map(verb_of, lit(table.board_message))
    await brom.press("join")
    await mira.press("join")
    welcome = await alda.press("join")
    assert "roll" in welcome.verbs
    await alda.submit(await alda.press("form", on=welcome), **ALDA)
    await gm("encounter add", monsters="Dog: HD 2; hp 9; AC 7; Atk bite (1d4)", side="party")
    await gm("gm set", who="Dog", field="owner", value=f"<@{brom.id}>")
    await gm("gm set", who="Mira", field="rank", value="rear")
    await gm("wound", target="Dog", severity=1)

    table.dice.show(1, 6)  # The goblins were there first, so theirs is the first die.
    await gm.press("initiative")
    assert await table.turn() == (1, "party")
    table.dice.show((4, 4))
    menu = await mira.tick(await mira.press("cast"), "sleep")
    slept = await mira.press("use", "Goblins", on=await mira.press("power", "sleep", on=menu))
    assert "Goblin 1–4 are asleep" in slept.public and "Next fight" not in labels(
        table.board_message
    )
    await gm("damage", target="Goblin Chief", amount="5")
    table.dice.show((5, 6), 6)
    await brom.taps("attack", "aim Brom", "aim light crossbow", "strike Goblin Chief")
    assert (await table.sheet("Goblin Chief"))["status"] == "vanquished"

    rooms = await gm.press("onward")
    assert rooms.private and rooms.names("onward")[0] == "3. Ossuary"
    await table.restart()
    walked = await gm.press("onward", "3. Ossuary", on=rooms)
    assert "felled Goblin Chief" in walked.public and "**Room 3** begins" in walked.public
    chart = next(a for m in walked.messages for a in m.attachments if a.filename.endswith(".png"))
    assert chart.description.index("party") < chart.description.index("monsters")
    assert "The party won" in walked.public and "**4 Goblins** vanquished" in walked.public
    assert "Bones are stacked" in walked.text and "Bones are stacked" not in walked.public
    everyone = await table.everyone()
    assert list(everyone) == ["Brom", "Mira", "Alda", "Dog", "Ghoul 1", "Ghoul 2"]
    assert (everyone["Dog"]["owner"], everyone["Dog"]["wounds"]) == (str(brom.id), [1])
    assert (everyone["Mira"]["hp"], everyone["Mira"]["stored"]["rank"]) == (4, "rear")

    table.dice.show(1, 6)
    await gm.press("initiative")
    # Each of the ghouls' four attacks begins with a die for its target. Brom is the first.
    table.dice.show(1, (5, 6), 2, 6, *[2, MISS] * 3)
    clawed = (await gm.press("monsters")).public
    assert "Saves on 13: Brom `6`" in clawed and "and is paralyzed" in clawed
    assert await table.hp("Brom") == 9
    # The first dice beat the turning table, and the others say how many she turns.
    table.dice.show((9, 9), (1, 1))
    assert "Ghoul 1–2 are turned" in (await alda.taps("cast", "power turn undead")).public
    summary = (await gm("encounter end")).public
    assert "The party won" in summary and "routed 2 Ghouls" in summary

    await gm("damage", target="Brom", amount="4")
    table.dice.show(2)  # The whole of 1d6+1.
    cured = await alda("cast", spell="cure light wounds", target="Brom")
    assert "7/11 hp" in cured.public
    rested = (await gm("rest", days=3)).public
    assert "Brom 10/11 hp" in rested and "wound" not in rested.splitlines()[-1]

    await gm("encounter next", prepared="tomb")
    everyone = await table.everyone()
    assert (everyone["Brom"]["hp"], everyone["Brom"]["effects"]) == (10, [])
    assert everyone["Dog"]["wounds"] == [] and everyone["Bone Warden"]["hd"] == 4
