"""Every part that a line can have, in the order in which they are written.

A form is both how the part is read and how it is written. In it, (a|b) is a choice of words, and
{s} is the plural ending. `parts.py` has the other placeholders.
"""

from rules.book.powers.words import FATES, MARKS, SAVES, TIMES

TRIGGER = {
    "when": "(on a hit|on two hits|on sight|when attacked in melee|when hit in melee"
    "|when it charges|after it attacks|always)",
    "unready": "if surprised",
    "margin": "hitting by {n}",
    "natural": "on a roll of {n}",
    "chance": "{n} time{s} in 6",
    "once": "once for each foe",
    "attack": "attack {+n}",
    "touch": "by touch",
}
DEEDS = {
    "damage": "{dice} damage",
    "kind": "{kind}",
    "mundane": "not magical",
    "missiles": "{n} missile{s}",
    "times": f"({'|'.join(TIMES)}) damage",
    "heal": "heal {dice}",
    "per_level": "a level",
    "heal_all": "heal all but {dice}",
    "harm_all": "leaves {dice} hp",
    "drain": "drain {n} level{s}",
    "fate": f"({'|'.join(FATES)})",
    "turn": "turn",
    "restore": "restores the (dead|petrified|poisoned)",
    "cure": "cures {kinds}",
    "cure_save": "on a new save at +1 a level",
    "opposite": "the opposite on undead",
    "dispel": "dispels by (level|ratio)",
    "summon": "summons {dice} {name}",
    "batches": "{dice} times over",
    "mixed": "rolled for each",
    "ruin": "ruins armor",
    "ruin_weapon": "ruins weapons",
    "plus_resists": "{n}% a plus to resist",
    "shape": "changes shape",
    "shape_limit": "into no more HD than (twice its own|its caster has levels)",
    "inert": "left to the GM",
    "effect": "effect {name}",
}
MODIFIERS = {
    "helpless": "helpless",
    "to_hit": "{+n} to hit",
    "damage_bonus": "{+n} to damage",
    "extra_dice": "+{dice} to damage",
    "defense": "{+n} defense",
    "missile_defense": "{+n} defense against missiles",
    "ac": "AC {n}",
    "missile_ac": "AC {n} against missiles",
    "saves": "{+n} to saves",
    "saves_against": "{+n} to saves against {kinds}",
    "morale": "{+n} morale",
    "strength": "+{dice} Strength",
    "clerics_strength": "+{dice} Strength for a cleric",
    "might": "{+n} for Strength",
    "attacks_as": "attacks as {n} HD",
    "doubled": "weapons do double",
    "attacks": "{n} attacks",
    "half_attacks": "half attacks",
    "movement": "(double|half) movement",
    "no_attacks": "cannot attack",
    "no_spells": "cannot cast",
    "no_healing": "no magical healing",
    "untargetable": "cannot be chosen as a target",
    "sure_hit": "hit without a roll",
    "slain_by": "killed by {kinds}",
    "magic_blows": "strikes as magic",
    "hurts": "{dice} damage a round",
    "heals": "heal {n} a round",
    "turncoat": "changes sides",
    "images": "images take (every attack|every attack and spell|attacks at random)",
    "confusion": "rolls {dice} a round",
    "idle": "idle from {n}",
    "astray": "attacks its friends from {n}",
    "shakes_off": "saves each round from {n} HD",
    "spares": "except against {natures}",
    "cancels": "cancels {name}",
}
INNATE = {
    "nature": f"({'|'.join(MARKS)})",
    "immune": "immune to {kinds}",
    "harmed_by": "harmed only by (magic|silver or magic)",
    "needs_plus": "harmed only by +{n} weapons",
    "only_by": "harmed only by {kinds}",
    "halves": "half damage from {kinds}",
    "doubles": "double damage from {kinds}",
    "blunts": "{n} less a die from {kinds}",
    "grazes": "only 1 from {kinds}",
    "grazes_plus": "only 1 and the plus from {kinds}",
    "healed_by": "healed by {kinds}",
    "heals_a_third": "healed a third as much",
    "slowed_by": "slowed {dice} rounds by {kinds}",
    "dodges": "saves to dodge",
    "splits": "split by {kinds}",
    "magic_resistance": "{n}% magic resistance",
    "regenerates": "regenerates {n}",
    "unless": "unless felled by {kinds or}",
    "upright": "while it stands",
    "mist": "turns to mist at 0 hp",
    "heads": "loses heads",
    "fearless": "never flees",
    "surprises": "surprises on {n}",
}
"""Modifiers that are always on, unless their line names an effect or says how long it lasts."""
ENDINGS = {
    "charges": "{dice} charges",
    "most_charges": "at most {n} charges",
    "rounds": "{dice} round{s}",
    "turns": "{dice} turn{s}",
    "days": "{dice} day{s}",
    "lasting": "lasting",
    "longer": "doubled in length up to {n} hp",
    "breaks_free": "giants break free in {n} rounds",
    "struggles": "the strong can break free",
    "wears_off": "(saves again by intelligence|may break each week)",
    "undispelled": "cannot be dispelled",
    "until_round": "until the round ends",
    "until_attack": "until it attacks",
    "until_cast": "until it casts",
    "until_hurt": "until it is hurt",
    "until_resisted": "until it has resisted once",
    "until_source": "until its source falls",
    "concentration": "while its caller concentrates",
    "rebels": "then turns on its caller",
    "grip": "holds on",
    "ward_breaks": "the ward breaks if it (strikes|attacks) one",
    "vanishes": "vanishes at the end",
}
SAVE = {
    "save": "(save|save half|no save)",
    "save_modifier": "save at {+n}",
    "against": f"against ({'|'.join(SAVES)}|death)",
    "save_alone": "a lone target saves at {+n}",
    "save_in_fight": "in a fight it saves at {+n}",
    "save_caster": "a spellcaster saves at {+n}",
    "no_save_below": "no save up to {n} HD",
    "sure_save": "always saves from {n} HD",
    "on_save": "flees if it saves",
    "damage_on_save": "{dice} damage if it saves",
    "effect_on_save": "{name} if it saves",
}
TARGETING = {
    "self": "self",
    "most": "up to {dice}",
    "any_number": "any number",
    "budget": "{dice} HD",
    "tiers": "{tiers} by HD",
    "top_hit_dice": "up to {n} HD",
    "lone_hit_dice": "or one of up to {n} HD",
    "top_hp": "up to {n} hp",
    "only": "only {natures or}",
    "never": "not {natures}",
    "optional": "or on nobody",
}
COST = {
    "daily": "{n} a day",
    "stock": "{n} in stock",
    "unlimited": "at will",
    "free": "takes no time",
    "level": "cast at level {n}",
}
NOTE = {"note": "the GM {name}"}
"""What the rules leave to the GM. It is shown with each use."""
OF_A_CONDITION = MODIFIERS | INNATE | ENDINGS
FORMS = TRIGGER | DEEDS | OF_A_CONDITION | SAVE | TARGETING | COST | NOTE

CHOICES = ("summon", "shape")
"""A power with one of these may be followed by a kind of monster: "conjure elemental: fire"."""
USES = ("daily", "stock", "unlimited")
RIVALS = (USES, ("most", "any_number"), ("rounds", "turns", "days", "lasting"), ("hurts", "heals"))
"""A line has only one of each of these groups."""
