"""What the GM is told of how monsters were read. Doubts come first."""

from collections.abc import Sequence

from cogs.shared.text import escape, shorten
from rules.book.monster import Band
from rules.book.powers import write
from rules.book.ruleset import RuleSet
from rules.reading.statblock import Reading, all_powers, class_and_saves, describe, title
from rules.text.wording import counted, listed
from rules.views.sheet import Sheet

_MOST_DOUBTS = 4
_MOST_UNREAD = 5
_MOST_HIT_POINTS = 20
_IN_PLACE_OF_PRINTED_DAMAGE = {"d6": "a d6", "pool": "d6s by Hit Dice"}


def doubts(bands: Sequence[Band]) -> list[str]:
    lines = []
    for band in bands:
        shown = band.doubts[:_MOST_DOUBTS]
        more = [f"{len(band.doubts) - len(shown)} more"] if band.doubts != shown else []
        if shown:
            said = escape("; ".join([*shown, *more]))
            lines.append(f"⚠️ **Check {escape(band.monster.name)}:** {said}")
    return lines


def unused_damage(bands: Sequence[Band], rules: RuleSet) -> list[str]:
    printed = {attack.damage for band in bands for attack in band.monster.routine if attack.damage}
    rolled = _IN_PLACE_OF_PRINTED_DAMAGE.get(rules.damage)
    if not rolled or not printed or (printed == {"1d6"} and rules.damage == "d6"):
        return []
    remedy = "`/rules set switch:damage value:weapon`"
    return [f"-# These rules roll {rolled} for a hit. For the printed damage: {remedy}"]


def as_read(band: Band, hit_points: Sequence[int], play: Sheet, game: str) -> list[str]:
    monster = band.monster
    count = f"{band.count} × " if band.count > 1 else ""
    fields = [*describe(monster, game).split("; "), *class_and_saves(monster)]
    first = [field for field in fields if field.startswith(("HD ", "AC "))]
    routine = [field.removeprefix("Atk ") for field in fields if field.startswith("Atk ")]
    rest = [field for field in fields if not field.startswith(("HD ", "AC ", "Atk "))]
    hp = ", ".join(map(str, hit_points[:_MOST_HIT_POINTS]))
    more = "…" if len(hit_points) > _MOST_HIT_POINTS else ""
    attacks = f"{'up to ' if play.by_ratio else ''}{counted(play.attacks, 'attack')} a round"
    small = [attacks, *rest, *[f"hp rolled on {monster.hp_dice}"] * (band.hp is None)]
    lines = [
        f"**{count}{escape(monster.name)}** {escape(' · '.join(first))}",
        escape(" · ".join([f"hp {hp}{more}", *routine])),
        *(f"-# **{escape(one.name)}:** {escape(write(one))}" for one in all_powers(monster)),
        f"-# {escape(' · '.join(small))}",
    ]
    if monster.special:
        lines.append(f"-# Special: {escape(shorten(monster.special, 200))}")
    if band.assumed:
        lines.append(f"-# **Assumed:** {escape('; '.join(band.assumed))}")
    return lines


def nothing_added(reading: Reading) -> list[str]:
    causes = [unread.cause for unread in reading.unread]
    lines = ["**Nothing was added.**"]
    lines += [f"⛔ {escape(shorten(cause, 300))}" for cause in causes[:_MOST_UNREAD]]
    if len(causes) > _MOST_UNREAD:
        lines.append(f"…and {len(causes) - _MOST_UNREAD} more cannot be read.")
    if reading.bands:
        lines.append(f"Ready to add: {escape(listed(map(title, reading.bands)))}.")
    return lines + doubts(reading.bands)
