"""One monster's fields as text, and the band that they describe."""

import re
from dataclasses import dataclass, field

from rules.book.monster import Band, Monster
from rules.errors import RuleError
from rules.limits import HIT_POINTS, NAME
from rules.reading.statblock.amounts import span, unreadable, within
from rules.reading.statblock.armor import armor_class
from rules.reading.statblock.attacks import routine
from rules.reading.statblock.counts import COUNT, how_many, split_count
from rules.reading.statblock.hitdice import hit_dice, hit_points, total_beside
from rules.reading.statblock.labels import ESSENTIAL, USED
from rules.reading.statblock.movement import movement
from rules.reading.statblock.plurals import is_plural, plural, singular
from rules.text.names import tidy
from rules.text.wording import counted, quoted

_SPECIAL = 1000
_LONGEST_VALUE = 1000
_BLANK = re.compile(r"[-?]*|n/?a", re.I)
_NOTHING = re.compile(r"[-?]*|n/?a|none|nil|standard", re.I)
_USUAL_MOVE = 12


@dataclass
class Entry:
    heading: str = ""
    """The name, with its count if it has one."""
    fields: dict[str, str] = field(default_factory=dict)
    assumed: list[str] = field(default_factory=list)
    is_nameless_row: bool = False
    tail: str = ""
    """The end of the last value, onto which Discord may have folded the next line."""

    def put(self, label: str, text: str) -> None:
        text = " ".join(text.split()).strip(" ,;|").removesuffix(".")
        if label == "special":
            if not _NOTHING.fullmatch(text):
                both = filter(None, [self.fields.get(label), text])
                self.fields[label] = "; ".join(both)[:_SPECIAL]
        elif label == "name":
            self.heading = text
        elif label not in USED or _BLANK.fullmatch(text):
            return
        elif label in self.fields and (label in ESSENTIAL or self.fields[label] != text):
            raise self.refusal(
                f"The block gives {label} twice, as {quoted(self.fields[label])} and "
                f"{quoted(text)}. Keep one, or put a name before the second monster."
            )
        else:
            self.fields[label] = text

    def refusal(self, cause: str) -> RuleError:
        name = self.heading[:NAME] or "A monster with no name"
        return RuleError(f"{name}: {cause}")

    def band(self) -> Band:
        try:
            return self._band()
        except RuleError as error:
            raise self.refusal(str(error)) from None

    def _band(self) -> Band:
        self._check()
        values = {label: text.lower() for label, text in self.fields.items()}
        assumed = list(self.assumed)
        number, hp_dice = hit_dice(values["Hit Dice"])
        ac, ascending = armor_class(values.get("AC"), values.get("ascending AC"))
        totals: tuple[int, ...] = ()
        if printed := values.get("hit points") or total_beside(values["Hit Dice"], hp_dice):
            own = hit_points(printed)
            totals, hp_dice = ((), own) if isinstance(own, str) else (own, hp_dice)
        within(span(hp_dice)[1], 1, HIT_POINTS, "Hit points")
        name, count = self._name_and_count(len(totals), assumed)
        if "movement" not in values:
            assumed.append(f"movement {_USUAL_MOVE}")
        monster = Monster(
            name=name,
            hit_dice=number,
            hp_dice=hp_dice,
            ac=ac,
            move=movement(values.get("movement", f'{_USUAL_MOVE}"'), ascending, assumed),
            routine=routine(values.get("attacks", ""), values.get("damage", ""), assumed),
            weapon_class=_number(values, "weapon class", -1, 4),
            morale=_morale(values.get("morale"), assumed),
            dexterity=_number(values, "Dexterity", 1, 25),
            xp=_experience(values.get("XP"), assumed),
            special=self.fields.get("special", ""),
        )
        hp = totals[0] if len(totals) == 1 else totals or None
        return Band(monster, count, hp, tuple(assumed))

    def _check(self) -> None:
        for label, text in self.fields.items():
            if label != "special" and (len(text) > _LONGEST_VALUE or re.search(r"\d{10}", text)):
                raise RuleError(f"{quoted(text)} is too long for {label}. Shorten it.")
        if "Hit Dice" not in self.fields:
            modern = re.match(r"\d+ ?\(\d+d\d", self.fields.get("hit points", ""))
            hint = "; it looks like a modern block" if modern else ""
            raise RuleError(f'Hit Dice are missing{hint}. Add them, like "HD 2".')
        if not self.fields.keys() & {"AC", "ascending AC"}:
            raise RuleError('AC is missing. Add it, like "AC 7".')
        if not re.search(r"[^\W\d_]", self.heading):
            raise RuleError('Put its name first, like "Thug: HD 2; AC 7".')

    def _name_and_count(self, totals: int, assumed: list[str]) -> tuple[str, int]:
        printed, name = split_count(tidy(self.heading, limit=NAME + 16))
        if column := self.fields.get("count"):
            found = re.fullmatch(rf"x? ?({COUNT})(?:[.,]0)?", column, re.I)
            if not found:
                raise unreadable("a count", column, "6")
            if printed and printed != found[1]:
                raise RuleError(f"The count is both {printed} and {found[1]}. Keep one.")
            printed = found[1]
        # Bestiaries file a giant crab under "Crab, Giant".
        if filed := re.fullmatch(
            r"(\S+(?: \S+)?), (?!the )([^\s,(]+(?: [^\s,(]+)?)( \(.*)?", name, re.I
        ):
            name = f"{filed[2]} {filed[1]}{filed[3] or ''}"
        count = how_many(printed, assumed) if printed else 1
        if not printed and totals > 1 and is_plural(name):
            count = how_many(str(totals), assumed)
            assumed.append(f"a count of {count}, one for each hit point total")
        if totals > 1 and totals != count:
            raise RuleError(
                f"The block has {count} {(plural(name) if count > 1 else name).lower()}, "
                f"{counted(totals, 'hit point total')}. Give one total for each, or one for all."
            )
        many = count > 1 or (printed and re.search(r"\d-|d\d", printed))
        return tidy(singular(name) if many else name), count


def _number(values: dict[str, str], label: str, least: int, most: int) -> int | None:
    if label not in values:
        return None
    found = re.fullmatch(r"([-+]?\d+)(?: ?\(.*\))?", values[label])
    if not found:
        raise unreadable(label, values[label], str(most))
    return within(int(found[1]), least, most, label[0].upper() + label[1:])


def _morale(text: str | None, assumed: list[str]) -> int | None:
    """A score for 2d6. Later editions rate morale from 2 to 20, with a word beside it."""
    if text is None:
        return None
    found = re.fullmatch(r"(\d+)(?: ?\(.*\))?", text)
    if found and 2 <= int(found[1]) <= 12:
        return int(found[1])
    assumed.append(f"no morale score, since {quoted(text)} is not one number from 2 to 12")
    return None


def _experience(text: str | None, assumed: list[str]) -> int | None:
    if text is None:
        return None
    # "3/60" is a challenge level and its XP; "20 + 2/hp" adds some for each hit point.
    found = re.fullmatch(
        r"(?:\w{1,4} ?/ ?)?(\d{1,3}(?:[,. ']\d{3})+|\d+)(?: ?xp)?(?: each)?( ?[+(].*)?", text
    )
    if not found:
        assumed.append(f"no XP, since {quoted(text)} is not one number")
        return None
    xp = within(int(re.sub(r"\D", "", found[1])), 0, 1_000_000, "XP")
    if "+" in (found[2] or ""):
        assumed.append(f"XP {xp}, without {quoted(found[2])}")
    return xp
