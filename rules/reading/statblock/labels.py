"""The fields of a stat block, and what the books call them."""

import re

SYNONYMS = {
    "Hit Dice": r"hit ?dic?e|h\.?d",
    "AC": r"(?:descending )?armou?r ?class|armou?r|d?ac|a\.c",
    "ascending AC": r"aac|asc(?:ending|\.)? (?:ac|armou?r class)",
    "hit points": r"hit ?points?|h\.?p|hps|hits to kill|htk",
    "movement": r"move(?:ment)?(?: rate)?|mv|mov|mvmt|speed|spd",
    "attacks": (
        r"(?:no\.?|number|#) ?(?:of )?(?:attacks?|at[tk]?k?s?)|attack\(s\)|attacks?|at[tk]?k?s?"
        r"|weapons?"
    ),
    "damage": r"damage ?(?:/|per) ?attacks?|dmg/at[tk]?|damage|dmg|dam|dm?g?",
    "morale": r"morale|ml|mor",
    "XP": (
        r"(?:challenge level|level|cl|hde) ?/ ?x\.?p\.?(?: value)?|x\.?p\.?(?: value)?|exp"
        r"|experience(?: points)?"
    ),
    "weapon class": r"weapon class|wc",
    "Dexterity": r"dexterity|dex",
    "special": (
        r"special (?:attacks?|defen[sc]es?|abilit(?:y|ies)|qualities)|specials?|abilities|s[adp]"
        r"|notes?"
    ),
    "count": r"count|qty|quantity|number|num|no\.|#|amount|amt|how many",
    "name": r"(?:monster |creature )?name|monsters?|creatures?",
    # The rest are not used, but must be known so that they are not taken for names or values.
    "save": r"saving throws?|saves? as|saves?|sv",
    "to hit": r"thac[0o]|to[ -]hit|attack bonus|ab|bab",
    "alignment": r"alignment|align|al",
    "appearing": r"(?:no\.?|number|#) ?(?:appearing|app|enc(?:ountered)?)|na",
    "treasure": r"treasure(?: type)?|tt|hoard class|hc",
    "challenge": r"challenge(?: level)?|cl",
    "frequency": r"frequency",
    "lair": r"% ?in lair|lair probability",
    "size": r"size|sz",
    "intelligence": r"intelligence|int",
    "resistance": r"magic resistance|mr",
    "psionics": r"psionic ability|psionics",
    "psionic modes": r"attack/defen[sc]e modes",
    "terrain": r"climate/terrain|terrain|habitat",
    "organization": r"organi[sz]ation",
    "activity": r"activity cycle",
    "diet": r"diet",
    "gear": r"equipment|gear|possessions|spells",
}
ESSENTIAL = frozenset({"Hit Dice", "AC"})
COMBAT = ESSENTIAL | {"ascending AC", "hit points", "movement", "attacks", "damage"}
NUMERIC = COMBAT - {"attacks", "damage"} | {"morale", "XP", "weapon class", "Dexterity", "count"}
USED = COMBAT | NUMERIC | {"special", "name"}

_PATTERNS = {field: re.compile(pattern, re.I) for field, pattern in SYNONYMS.items()}
# "Attack bonus" is tried before "attack", and "weapon class" before "weapon".
_LONGER_FIRST = sorted(SYNONYMS, key=lambda field: field in ("attacks", "count", "challenge"))
ANY_LABEL = "|".join(SYNONYMS[field] for field in _LONGER_FIRST)


def field_called(label: str) -> str | None:
    if len(label) > 30:
        return None
    spellings = (label, label.rstrip("."), f"{label}.")
    return next((f for f, p in _PATTERNS.items() if any(map(p.fullmatch, spellings))), None)
