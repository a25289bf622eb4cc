"""Each spell's numbers as its book prints them, seen in play under every rule set.

The caster is of level 10, every die shows its most, and every save fails. A row lists all that
the spell is seen to do: the dice that it rolls, the save that it allows, and what changes.
"""

from collections import Counter

import pytest

from rules import RuleError
from rules.blows.damage import impact
from rules.blows.matchup import Matchup
from rules.blows.terms import total
from rules.blows.to_hit import aim
from rules.book import equipment, games, ruleset
from rules.book.powers import SAVES, Power, powers
from rules.combatants import per_round, stats, traits
from rules.dice import Throw, bounds
from rules.play import actions, events
from rules.play.act import act
from rules.text.names import key
from tests.rules.arena import Arena

GAMES = {"S": "swords-wizardry", "X": "bx", "F": "basic-fantasy"}
BOOKS = """
magic missile       | mage orc    | S   | 5d4+5 hp-25
magic missile       | mage orc    | X   | 3d6+3 hp-21
magic missile       | mage orc    | F   | 4d6+4 hp-28
fireball            | mage orc    | SXF | 10d6 save:spells hp-60
lightning bolt      | mage orc    | SXF | 10d6 save:spells hp-60
ice storm           | mage orc    | S   | 3d10 hp-30
ice storm           | mage orc    | F   | 5d6 save:spells hp-30
cloudkill           | mage orc    | SX  | save:poison dead
cloudkill           | mage orc    | F   | dead
cloudkill           | mage troll  | S   | nothing
cloudkill           | mage troll  | X   | hp-1
cloudkill           | mage troll  | F   | save:poison dead
death spell         | mage troll  | S   | dead
death spell         | mage troll  | X   | 4d8 save:poison dead
death spell         | mage troll  | F   | 3d12 save:poison dead
disintegrate        | mage orc    | SF  | save:spells dead
disintegrate        | mage orc    | X   | save:poison dead
finger of death     | cleric orc  | SF  | save:spells dead
finger of death     | cleric orc  | X   | save:poison dead
cause light wounds  | cleric orc  | SXF | 1d6 hp-7
cause light wounds  | cleric wight| F   | 1d6+1 hp+7
cause serious wounds| cleric orc  | SX  | 2d6 hp-14
cause serious wounds| cleric orc  | F   | 2d6 hp-32
dispel evil         | cleric demon| X   | save:spells-2 dead
dispel evil         | cleric demon| F   | save:spells fled
dispel evil         | cleric held | S   | freed
power word blind    | mage sage   | S   | 2d4 days=8 hit-4
power word blind    | mage troll  | S   | 1d4 days=4 hit-4
power word stun     | mage sage   | S   | 2d6 turns=12 helpless
power word stun     | mage troll  | S   | 1d6 turns=6 helpless
power word kill     | mage sage   | S   | dead
power word kill     | mage troll  | S   | nothing
sleep               | mage orc    | S   | 4d4 turns=6 helpless
sleep               | mage orc    | X   | 4d4 turns=16 helpless
sleep               | mage orc    | F   | save:spells rounds=50 helpless
sleep               | mage troll  | SXF | nothing
web                 | mage orc    | S   | 1d2+2 turns=4 helpless
web                 | mage orc    | X   | 2d4 turns=8 helpless
web                 | mage orc    | F   | save:poison turns=20 helpless
hold person         | cleric orc  | SX  | save:spells-2 turns=9 helpless
hold person         | mage orc    | S   | save:spells-2 turns=16 helpless
hold person         | mage orc    | X   | save:spells-2 turns=10 helpless
hold person         | mage orc    | F   | 2d8 save:spells-2 turns=16 helpless
hold person         | mage troll  | SXF | nothing
hold monster        | mage troll  | SX  | save:spells-2 turns=16 helpless
hold monster        | mage troll  | F   | 2d8 save:spells-2 turns=16 helpless
light               | mage orc    | S   | nothing
light               | mage orc    | X   | save:spells turns=16 attacks*0
light               | cleric orc  | X   | save:spells turns=12 attacks*0
light               | cleric orc  | F   | save:poison turns=16 hit-4 melee-4 missile-4
darkness            | mage orc    | X   | save:spells turns=16 attacks*0
darkness            | cleric orc  | X   | save:spells turns=12 attacks*0
darkness            | mage orc    | F   | save:poison turns=16 hit-4 melee-4 missile-4
continual light     | mage orc    | X   | save:spells lasting attacks*0
continual light     | mage orc    | F   | save:poison lasting hit-4 melee-4 missile-4
fear                | mage orc    | S   | save:spells fled
cause fear          | cleric orc  | XF  | save:spells fled
cause fear          | cleric troll| F   | nothing
silence             | cleric orc  | S   | turns=12 mute
silence             | cleric orc  | X   | save:spells turns=12 mute
silence             | cleric orc  | F   | save:spells rounds=20 mute
slow                | mage orc    | S   | save:spells turns=3 move*0.5
slow                | mage orc    | F   | save:spells rounds=10 move*0.5
confusion           | mage orc    | S   | turns=12 mute
confusion           | mage orc    | X   | rounds=12 mute
confusion           | mage orc    | F   | save:spells rounds=12 mute
feeblemind          | mage sage   | SXF | save:spells-4 lasting mute
feeblemind          | mage orc    | SX  | nothing
feeblemind          | mage orc    | F   | save:spells lasting mute
curse               | cleric orc  | X   | save:spells lasting hit-4 saves-2
curse               | cleric orc  | F   | save:spells lasting hit-4 saves-4
blight              | cleric orc  | X   | save:spells turns=6 hit-1 damage-1 morale-1
blight              | cleric orc  | F   | rounds=60 hit-2 morale-1
flesh to stone      | mage orc    | S   | save:spells petrified
flesh to stone      | mage orc    | XF  | save:paralysis petrified
polymorph other     | mage orc    | S   | lasting attacks*0 mute
polymorph other     | mage orc    | XF  | save:spells lasting attacks*0 mute
charm person        | mage orc    | SXF | save:spells lasting side=party
charm person        | mage troll  | SXF | nothing
charm monster       | mage troll  | SXF | save:spells lasting side=party
snake charm         | cleric snake| S   | 1d4+2 turns=6 side=party
snake charm         | cleric snake| X   | 1d4+1 rounds=5 attacks*0
shield              | mage self   | SX  | turns=2 ac=4/2
shield              | mage self   | F   | rounds=15 melee+3 missile+6
protection from evil| mage self   | SX  | turns=6 melee+1 missile+1 saves+1 warded
protection from evil| cleric self | S   | turns=12 melee+1 missile+1 saves+1 warded
protection from evil| cleric brom | F   | turns=10 melee+2 missile+2 saves+2 warded
protection from normal missiles | mage self | SX | turns=12 arrowproof
protection from normal missiles | mage self | F  | turns=10 arrowproof
resist cold         | cleric brom | X   | turns=6 cold-4 cold_saves+2
resist cold         | cleric brom | F   | rounds=10 cold-12 cold_saves+3
resist fire         | cleric brom | X   | turns=2 fire-4 fire_saves+2
resist fire         | cleric brom | F   | rounds=10 fire-12 fire_saves+3
invisibility        | mage brom   | SXF | melee+4 missile+4
mirror image        | mage self   | SX  | 1d4 turns=6 charges=4
mirror image        | mage self   | F   | 1d4+3 turns=10 charges=7
anti-magic shell    | mage self   | SX  | turns=12 mute spellproof
anti-magic shell    | mage self   | F   | turns=10 mute spellproof
bless               | cleric brom | S   | turns=6 hit+1 morale+1
bless               | cleric brom | X   | turns=6 hit+1 damage+1 morale+1
bless               | cleric brom | F   | rounds=60 hit+2 morale+1
haste               | mage brom   | SX  | turns=3 attacks*2 move*2
haste               | mage brom   | F   | rounds=10 attacks*2 move*2
striking            | cleric brom | X   | turns=1 damage+6
striking            | cleric brom | F   | rounds=10 damage+6
strength            | mage brom   | S   | 2d4 turns=80 strength=18
remove fear         | cleric afraid | XF | save:spells+10 freed
cure light wounds   | cleric brom | SXF | 1d6+1 hp+7
cure light wounds   | cleric wight| F   | 1d6 hp-7
cure serious wounds | cleric brom | SX  | 2d6+2 hp+14
cure serious wounds | cleric brom | F   | 2d6+10 hp+22
heal                | cleric brom | F   | 1d4 hp+45
heal                | cleric wight| F   | 1d4 hp-46
harm                | cleric orc  | F   | 1d4 hp-95
neutralize poison   | cleric poisoned | XF | standing hp=1
cure disease        | cleric ill  | SXF | freed
remove curse        | cleric cursed | SXF | freed
raise dead          | cleric dead | S   | standing hp=1 days=7 attacks*0 move*0.5 mute
raise dead          | cleric dead | X   | standing hp=1 days=14 attacks*0 move*0.5 mute
raise dead          | cleric dead | F   | standing hp=1
raise dead          | cleric wight| X   | save:spells dead
stone to flesh      | mage stone  | SXF | standing
dispel magic        | mage held   | SXF | freed
animate dead        | mage self   | S   | 2d6 12*Skeleton
animate dead        | mage self   | X   | 10*Skeleton
animate dead        | mage self   | F   | 20*Skeleton
animate dead: zombies | mage self | X   | 5*Zombie
animate dead: zombies | mage self | F   | 10*Zombie
conjure elemental   | mage self   | SXF | 1*GreaterEarthElemental
conjure elemental: air | mage self | SXF | 1*GreaterAirElemental
conjure elemental: fire | mage self | SXF | 1*GreaterFireElemental
sticks to snakes    | cleric self | SX  | 2d8 16*VenomousStickSnake turns=6
sticks to snakes    | cleric self | F   | 2d4 8*PitViper turns=6
invisible stalker   | mage self   | SXF | 1*InvisibleStalker
animal summoning i  | cleric self | S   | 6*Wolf turns=6
animal summoning ii: lions | cleric self | S | 6*Lion turns=12
animal summoning iii: elephant | cleric self | S | 4*Elephant turns=24
monster summoning i | mage self   | S   | 1d3 3*Skeleton rounds=6
monster summoning ii| mage self   | S   | 1d6 6*Skeleton rounds=6
monster summoning iii | mage self | S   | 1d2 2*Boar rounds=6
monster summoning iv| mage self   | S   | 1*Wraith rounds=6
monster summoning v | mage self   | S   | 1*Troll rounds=6
monster summoning vi| mage self   | S   | 1*WhiteDragon rounds=6
monster summoning vii | mage self | S   | 1*Titan rounds=6
"""
ROWS = [[cell.strip() for cell in line.split("|")] for line in BOOKS.strip().splitlines()]
FIVE_SAVES = (16, 17, 18, 19, 20)
FOES = {
    "orc": {"hd": 1, "hp": 99},
    "sage": {"hd": 1, "hp": 30, "character_class": "magic-user"},
    "troll": {"hd": 6, "hp": 60},
    "snake": {"hd": 1, "hp": 99, "nature": ("animal", "snake")},
    "wight": {"hd": 3, "hp": 99, "powers": powers("undead")},
    "demon": {"hd": 6, "hp": 99, "nature": ("enchanted",)},
}
PLIGHTS = {
    "held": "hold monster",
    "afraid": "dread: frightened",
    "poisoned": "fang: poison, dies",
    "ill": "pox: diseased",
    "cursed": "hex: cursed",
    "dead": "doom: dies",
    "stone": "stare: petrified",
}


class Dice:
    """An attack hits without a critical, a d20 shows 10, and the rest show their most."""

    def __init__(self):
        self.attacks = False

    def throw(self, expression):
        shown = 10 if expression == "1d20" else bounds(expression)[1]
        if self.attacks and expression in ("1d20", "2d6"):
            self.attacks, shown = False, 11
        return Throw(expression, shown, (6,) * 4 if expression == "4d6" else (shown,))


def table(game, rules, target):
    arena = Arena(rules, game=game).join("mage", "magic-user", level=10, hp=99)
    arena.join("cleric", "cleric", level=10, hp=99).join("brom", level=4, hp=99, armor="none")
    arena.set("brom", "hp", 50).add("foe", hd=1).add("imp", hd=1, nature=("enchanted",))
    if target in FOES:
        arena.add(target, ac=9, move=10, saves=FIVE_SAVES, **FOES[target])
    if target == "wight":
        arena.set("wight", "hp", 50)
    if target in PLIGHTS:
        arena.do(actions.UsePower(arena["foe"].id, PLIGHTS[target], arena.ids("brom")), then=min)
    return arena


def numbers(encounter, id):
    """What can be measured of one combatant."""
    who, rules = encounter.combatants[id], encounter.rules
    foe, imp = encounter.combatants[4], encounter.combatants[5]
    blade, bow = equipment.weapon_or_spell("dagger"), equipment.weapon_or_spell("short bow")

    def to_hit(attacker, target, weapon):
        terms = aim(Matchup(attacker, target, weapon, rules)).terms
        return total([t for t in terms if t.role != "ac" and t.label not in ("helpless", "Str")])

    def harm(attacker, target, weapon):
        return impact(Matchup(attacker, target, weapon, rules))

    def spell(kind):
        """The bonus on its save, and the damage before any save."""
        found = traits.resistance(who, frozenset([kind]), rules)
        given = stats.modifiers(who).about("saves_against", [kind])
        return {
            kind: found.of(24, Dice().throw("4d6")) if found else 24,
            f"{kind}_saves": given.part.n if given else 0,
        }

    blow = harm(who, foe, blade)
    is_character = who.sheet.character_class and hasattr(who.sheet, "strength")
    return {
        "hit": to_hit(who, foe, blade),
        "melee": -to_hit(foe, who, blade),
        "missile": -to_hit(foe, who, bow),
        "damage": bounds(blow.dice)[1] + total([t for t in blow.terms if t.label != "Str"]),
        "saves": stats.modifiers(who).total("saves"),
        "morale": stats.morale(who),
        **spell("fire"),
        **spell("cold"),
        "attacks*": per_round.attacks(who, rules, foe),
        "move*": stats.movement(who),
        "ac=": f"{stats.armor_class(who, rules)}/{stats.armor_class(who, rules, True)}",
        "strength=": is_character and stats.with_strength(who, who.sheet, rules).strength,
        "side=": who.side,
        "helpless": stats.is_helpless(who),
        "mute": bool(traits.hindrance(who, Power("sleep"), rules)),
        "warded": harm(imp, who, blade).immune,
        "arrowproof": harm(foe, who, bow).immune,
        "spellproof": bool(traits.immunity(who, Power("hold monster"), rules, foe)),
    }


def changes(before, after):
    for name, old in before.items():
        if (new := after[name]) == old:
            continue
        if isinstance(new, bool):
            yield name
        elif name.endswith("*"):
            yield f"{name}{new / old:g}"
        else:
            yield f"{name}{new}" if name.endswith("=") else f"{name}{new - old:+}"


def lengths(effects):
    for effect in effects:
        counts = {unit: getattr(effect, unit) for unit in ("rounds", "turns", "days", "charges")}
        yield from (f"{unit}={count}" for unit, count in counts.items() if count)
        yield from ["lasting"] if "lasting" in effect.parts and not effect.days else []


def seen(arena, caster, spell, target):
    before, dice = arena.encounter, Dice()
    was = arena[caster if target == "self" else target if target in FOES else "brom"]
    power = traits.find_power(arena[caster], spell, before.rules)
    dice.attacks = power.has("attack") != (power.has("opposite") and target == "wight")
    dice.attacks &= not power.has("restore")
    after, told = act(before, actions.UsePower(arena[caster].id, spell, (was.id,)), dice)
    now, used = after.combatants[was.id], told[0]
    rolls = [r.throw for r in used.rolls if r.what not in ("which", "clerics strength")]
    rolls += [e.blow.damage.throw for e in told if type(e) is events.BlowStruck and e.blow.damage]
    yield from (throw.dice for throw in rolls if "d" in throw.dice)
    for save in (e for e in told if type(e) is events.Saved and not e.against_death):
        against = SAVES[FIVE_SAVES.index(save.needs)] if target in FOES else "spells"
        modifier = total([term for term in save.terms if term.label == "modifier"])
        yield f"save:{against}" + (f"{modifier:+}" if modifier else "")
    called = [who for id, who in after.combatants.items() if id not in before.combatants]
    for kind, count in Counter(who.sheet.name.replace(" ", "") for who in called).items():
        yield from (f"{count}*{kind}", *lengths(called[0].effects))
    if now.fate != was.fate:
        yield now.fate or "standing"
    if now.hp != was.hp:
        yield f"hp={now.hp}" if was.fate else f"hp{now.hp - was.hp:+}"
    if was.effects and not now.effects:
        yield "freed"
    else:
        yield from lengths(effect for effect in now.effects if effect not in was.effects)
        yield from changes(numbers(before, was.id), numbers(after, was.id))


@pytest.mark.parametrize("letter", GAMES)
@pytest.mark.parametrize("rules", ruleset.NAMED)
def test_each_spell_has_its_books_numbers(rules, letter):
    tables, wrong = {}, []
    for spell, whom, _, printed in (row for row in ROWS if letter in row[2]):
        caster, target = whom.split()
        if target not in tables:
            tables[target] = table(GAMES[letter], rules, target)
        try:
            found = sorted(seen(tables[target], caster, spell, target)) or ["nothing"]
        except RuleError as error:
            found = ["nothing"] if "has no hold on" in str(error) else [str(error)]
        if found != sorted(printed.split()):
            wrong.append(f"{spell} on {target}: {' '.join(found)}, and not {printed}")
    assert not wrong, "\n".join(wrong)


def test_the_games_have_no_rows_for_spells_that_they_lack():
    for spell, _, letters, _ in ROWS:
        for letter in letters:
            assert key(spell.partition(":")[0]) in games.GAMES[GAMES[letter]].spells, spell
