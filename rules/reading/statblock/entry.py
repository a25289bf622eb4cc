"""One monster's fields as text, and the band that they describe."""

import re
from dataclasses import dataclass, field

from rules.book.classes import CLASSES
from rules.book.monster import Band, Monster
from rules.errors import RuleError
from rules.limits import HIT_POINTS, NAME
from rules.reading.statblock import scores
from rules.reading.statblock.amounts import DICE, RANGE, span, within
from rules.reading.statblock.armor import armor_class
from rules.reading.statblock.counts import name_and_count
from rules.reading.statblock.hitdice import hit_dice, hit_points, total_beside
from rules.reading.statblock.labels import ESSENTIAL, FREE_TEXT, USED
from rules.reading.statblock.movement import movement
from rules.reading.statblock.notes import Notes
from rules.reading.statblock.powers import abilities
from rules.reading.statblock.routine import routine
from rules.text.wording import quoted

_SPECIAL = 1000
_LONGEST_VALUE = 1000
_LONGEST_FREE_TEXT = 4000
_MOST_REMARKS = 20
_BLANK = re.compile(r"[-?]*|n/?a", re.I)
_MAY_BE_NONE = ("attacks", "damage", "AC")
"""For these, a dash says something."""
_NOTHING = re.compile(r"[-?]*|n/?a|none|nil|standard|see below", re.I)
_OF_NO_USE = re.compile(
    r"[\d'\" ()ft]*(?:fly|swim|burrow|climb)\w*:?[\d'\" ()ft]*|each|ea|(?:ind:|lair) .*"
    r"|[A-Z]{1,2} ?\d{1,2}|[\W_]*",
    re.I,
)
_BARE_ATTACK = re.compile(
    rf"(?:(?:\d )?[a-z][a-z +]{{2,30}}\(?)?(?:{DICE}|{RANGE})(?! ?(?:round|turn|day|/))[^:]*", re.I
)
# Basic Fantasy marks the AC of a monster that only silver or magic can harm.
_MARKS_ON_AC = {"(s)": "hit only by silver or magic", "(m)": "hit only by magic"}


@dataclass
class Entry:
    heading: str = ""
    """The name, with its count if it has one."""
    fields: dict[str, str] = field(default_factory=dict)
    remarks: list[tuple[str, str]] = field(default_factory=list)
    """Words of the block that are in no field's value, each with the field before them."""
    description: str = ""
    source: str = ""
    """The text that it was read from, for the GM to mend."""
    last_words: str = ""
    """The end of the block, onto which Discord may have folded the next line."""
    is_row: bool = False
    fault: str = ""
    """Why it cannot be read, if that is known already."""
    notes: Notes = field(default_factory=Notes)

    def put(self, label: str, text: str, remark: str = "") -> None:
        text = " ".join(text.split()).strip(" ,;|").removesuffix(".")
        is_blank = _BLANK.fullmatch(text) and not (text and label in _MAY_BE_NONE)
        has_value = label in USED and not is_blank
        if label == "name":
            self.heading = text
        elif label in FREE_TEXT or label == "resistance":
            self._put_free_text(label, text)
        elif has_value and self.fields.setdefault(label, text) != text:
            self.remarks.append((label, f"{label} {text}{remark[:200]}".strip(" ,;.|\n")))
            return
        clauses = (clause.strip(" ,.") for clause in re.split(r"[;|\n]", remark[:_LONGEST_VALUE]))
        self.remarks += [(label, clause) for clause in clauses if not _OF_NO_USE.fullmatch(clause)]

    def _put_free_text(self, label: str, text: str) -> None:
        if _NOTHING.fullmatch(text) and label != "powers":
            return
        if label == "resistance":
            label, text = "special", f"magic resistance {text}"
        both = filter(None, [self.fields.get(label), re.sub(r'^"(.*)"$', r"\1", text)])
        self.fields[label] = "; ".join(both)[:_LONGEST_FREE_TEXT]

    def band(self) -> Band:
        try:
            return self._band(self.notes)
        except RuleError as error:
            name = self.heading[:NAME] or "A monster with no name"
            raise RuleError(f"{name}: {error}") from None

    def _band(self, notes: Notes) -> Band:
        self._check_lengths()
        rank = self._class_and_level()
        self._check_essentials(rank is not None)
        self._read_remarks()
        value = {label: text.lower() for label, text in self.fields.items()}.get
        number, hp_dice, totals = self._hit_dice(rank)
        name, count = name_and_count(self.heading, self.fields.get("count"), len(totals), notes)
        ac, ascending = armor_class(value("AC"), value("ascending AC"), notes)
        notes.kept += [says for mark, says in _MARKS_ON_AC.items() if mark in (value("AC") or "")]
        printed, *weapons = [
            self.fields[k] for k in ("attacks", "weapons") if k in self.fields
        ] or [""]
        notes.kept += [f"Weapons: {text}" for text in weapons]
        attacks = routine(printed, self.fields.get("damage", ""), notes)
        can = abilities(
            name, number, attacks, {**self.fields, "description": self.description}, notes
        )
        # A room's number may look like a class and level, but will not agree with the Hit Dice.
        agrees = rank and abs(CLASSES[rank[0]].hit_dice(rank[1]) - number) <= 1
        rank = rank if agrees or "class" in self.fields else None
        monster = Monster(
            name=name,
            hit_dice=number,
            hp_dice=hp_dice,
            hp=totals[0] if totals and count == 1 else None,
            ac=ac,
            move=movement(value("movement"), ascending, notes),
            routine=can.routine,
            weapon_class=scores.score(value("weapon class"), "weapon class", -1, 4),
            morale=scores.morale(value("morale"), notes),
            dexterity=scores.score(value("Dexterity"), "Dexterity", 1, 25),
            xp=scores.experience(value("XP"), notes),
            special="; ".join(can.special)[:_SPECIAL],
            powers=can.powers,
            saves=scores.saves(self.fields.get("save")),
            character_class=rank[0] if rank else None,
            level=rank[1] if rank else 1,
        )
        hp = totals[0] if len(totals) == 1 else totals or None
        once = dict.fromkeys
        return Band(monster, count, hp, tuple(once(notes.assumed)), tuple(once(notes.doubts)))

    def _check_lengths(self) -> None:
        if self.fault:
            raise RuleError(self.fault)
        for label, text in self.fields.items():
            too_long = len(text) > _LONGEST_VALUE or re.search(r"\d{10}", text)
            if too_long and label not in FREE_TEXT:
                raise RuleError(f"{quoted(text)} is too long for {label}. Shorten it.")

    def _check_essentials(self, has_a_class: bool) -> None:
        if not has_a_class and not self.fields.keys() & {"Hit Dice", "level"}:
            modern = re.match(r"\d+ ?\(\d+d\d", self.fields.get("hit points", ""))
            hint = "; it looks like a modern block" if modern else ""
            raise RuleError(f'Hit Dice are missing{hint}. Add them, like "HD 2".')
        if not self.fields.keys() & {"AC", "ascending AC"}:
            raise RuleError('AC is missing. Add it, like "AC 7".')
        again = {label: text for label, text in self.remarks if text.startswith(label)}
        if again.keys() >= ESSENTIAL:
            raise RuleError(
                f"The block gives Hit Dice twice, as {quoted(self.fields['Hit Dice'])} and "
                f"{quoted(again['Hit Dice'])}. Keep one, or put a name before the second monster."
            )
        beside = [(label, text) for label, text in self.remarks if re.fullmatch(r"-?\d+", text)]
        if {label for label, _ in beside} >= ESSENTIAL:
            label, text = next(pair for pair in beside if pair[0] in ESSENTIAL)
            both = f"{self.fields.get(label, '')} {text}"
            raise RuleError(
                f"{quoted(both)} is not one value for {label}. "
                "Give each monster a block of its own, with one value."
            )
        if not re.search(r"[^\W\d_]", self.heading):
            raise RuleError('Put its name first, like "Thug: HD 2; AC 7".')

    def _class_and_level(self) -> tuple[str, int] | None:
        level = self.fields.get("level") or self.fields.get("Hit Dice", "")
        places = [
            self.fields.get("class", ""),
            f"{self.fields.get('class', '')} {level}",
            self.fields.get("Hit Dice", ""),
            self.heading[: 2 * NAME],
            f"level {self.fields.get('level')} {self.heading[: 2 * NAME]}",
        ]
        return next(filter(None, map(scores.class_and_level, places)), None)

    def _read_remarks(self) -> None:
        """A remark may be an attack without a label. Any other is put before the GM."""
        has_attacks = self.fields.keys() & {"attacks", "damage", "weapons"}
        for _, text in self.remarks[:_MOST_REMARKS]:
            if not has_attacks and _BARE_ATTACK.fullmatch(text):
                # "2d8 F7" ends with the saves of a fighter.
                text = re.sub(r" [A-Z]\d+$", "", text)
                self.fields["attacks"] = f"{self.fields.get('attacks', '')}, {text}".lstrip(", ")
            else:
                self.notes.not_understood(text)

    def _hit_dice(self, rank: tuple[str, int] | None) -> tuple[int, str, tuple[int, ...]]:
        """Their number, the dice to roll, and any totals of hit points that are printed."""
        printed = self.fields.get("Hit Dice", "")
        if rank and (not printed or scores.class_and_level(printed)):
            its_class = CLASSES[rank[0]]
            number = its_class.hit_dice(rank[1])
            hp_dice = f"{max(1, number)}d{its_class.hit_die}"
        else:
            if not printed:
                printed = self.fields["level"]
                self.notes.doubts.append(f"took level {printed} for Hit Dice")
            number, hp_dice = hit_dice(printed.lower(), self.heading[: 2 * NAME], self.notes)
        totals: tuple[int, ...] = ()
        if listed := self.fields.get("hit points") or total_beside(
            printed.lower(), number, hp_dice
        ):
            totals, hp_dice = hit_points(listed.lower(), hp_dice, self.notes)
        within(span(hp_dice)[1], 1, HIT_POINTS, "Hit points")
        return number, hp_dice, totals
