"""What the bot does not apply is put before the GM, when it could matter."""

import re

from rules.book import powers
from rules.book.monster import Monster
from rules.book.powers import Power
from rules.combatants.combatant import Combatant
from rules.play.encounter import Encounter, Reminder
from rules.play.events import Reminded
from rules.play.fight import Fight
from rules.reading.statblock import left_to_the_gm

MOST_WAITING = 20


def unapplied(kind: Monster, encounter: Encounter) -> str:
    """Its text for the GM. With a width or a distance, the bot sees to its other weapon."""
    text, other = left_to_the_gm(kind.special), kind.other_weapon
    if not (other and encounter.has_ground):
        return text
    choice = re.compile(rf"(?i)or (?:1 ?[x×]? )?{re.escape(other.name)}(?: ?\([-+\dd ]+\))?")
    return "; ".join(part for part in text.split("; ") if not choice.fullmatch(part))


def of_text(fight: Fight, who: Combatant, occasion: str) -> None:
    """Once for each kind of monster and occasion, such as "hits" or "is hit"."""
    if type(who.sheet) is not Monster or not who.sheet.special:
        return
    about = f"{who.sheet.name} {occasion}"
    if about not in fight.encounter.reminded and (special := unapplied(who.sheet, fight.encounter)):
        fight.change_encounter(reminded=(*fight.encounter.reminded, about))
        _keep(fight, Reminder(f"{who.name} {occasion}", special))


def of_power(fight: Fight, about: str, power: Power) -> None:
    """It may be read several actions later, so `about` names both who acted and on whom."""
    _keep(fight, Reminder(about, f"{power.name} ({powers.write(power)})"))


def _keep(fight: Fight, reminder: Reminder) -> None:
    fight.change_encounter(unread=(*fight.encounter.unread, reminder)[-MOST_WAITING:])


def hand_over(fight: Fight) -> None:
    """Only an answer to the GM is private to the GM, so a reminder waits for the next one."""
    for reminder in fight.encounter.unread:
        fight.tell(Reminded(reminder.about, reminder.text))
    fight.change_encounter(unread=())
