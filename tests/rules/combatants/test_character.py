"""What a character keeps through a join, an edit and the end of an encounter."""

from msgspec.structs import asdict, replace

from rules.combatants import character
from rules.combatants.character import Changes
from rules.combatants.combatant import Character, Combatant
from rules.play import actions
from tests.rules.arena import Arena


class LaterSheet(Character, frozen=True, kw_only=True):
    motto: str = ""


class LaterCombatant(Combatant, frozen=True, kw_only=True):
    scars: int = 0


def test_a_field_that_the_rules_do_not_name_survives_a_join_an_edit_and_an_end():
    brom = Arena().join()["Brom"]
    brom = replace(brom, sheet=LaterSheet(**asdict(brom.sheet), motto="Onward"))
    saved = LaterCombatant(**asdict(brom), scars=3)

    arena = Arena().do(actions.Join((actions.Recruit("Brom", 1, Changes(shield=True), saved),)))
    arena.do(actions.Revise(arena["Brom"].id, Changes(weapon="mace")))
    arena.effect("Brom", "blessed", attack=1).set("Brom", "status", "fled")
    rested = character.at_rest(arena["Brom"])

    assert (rested.scars, rested.sheet.motto) == (3, "Onward")
    assert (rested.sheet.shield, rested.sheet.weapon.name) == (True, "mace")
    assert (rested.effects, rested.fate) == ((), None)
