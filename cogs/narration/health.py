"""How a combatant is doing, in a few words."""

from collections.abc import Iterable, Sequence

from cogs.shared import text
from rules.combatants.combatant import LASTING
from rules.effects.effect import Effect
from rules.text.wording import counted
from rules.views.view import Scene, Seen

FIT, HURT, BADLY_HURT, DOWN, GONE = "🟩", "🟨", "🟥", "💀", "🏳️"
"""Each stands beside words or numbers that say the same."""
_BY_CONDITION = {"unhurt": FIT, "hurt": HURT, "badly hurt": BADLY_HURT, "down": DOWN}


def bar(who: Seen) -> str:
    """One symbol. A character who is only scratched stays green."""
    if who.absent or who.status in ("fled", "surrendered"):
        return GONE
    scratched = who.is_character and who.numbers and 4 * who.numbers.hp > 3 * who.numbers.max_hp
    return FIT if scratched and who.stands and not who.wound_count else _BY_CONDITION[who.condition]


def of_group(group: Sequence[Seen]) -> str:
    """The symbol of the middle one of those who stand."""
    symbols = [bar(who) for who in group if who.stands] or [bar(who) for who in group]
    return sorted(symbols, key=(FIT, HURT, BADLY_HURT, DOWN, GONE).index)[len(symbols) // 2]


def state(who: Seen) -> str:
    return ", ".join(notes(who)) if who.stands else who.status


def wounds(who: Seen) -> str:
    """By their severities, where those are known."""
    if not who.numbers or who.wound_count > 6:
        return counted(who.wound_count, "wound")
    severities = "+".join(str(wound.severity) for wound in who.numbers.wounds)
    return f"wound{'s' * (who.wound_count > 1)} {severities}"


def notes(who: Seen) -> list[str]:
    """Hit points or condition, status and wounds."""
    parts = [f"{who.numbers.hp}/{who.numbers.max_hp} hp"] if who.numbers else []
    if not who.stands:
        parts.append(who.status)
    elif not who.numbers:
        parts.append(who.condition)
    return [*parts, wounds(who)] if who.wound_count else parts


def sentence(who: Seen) -> str:
    name = text.escape(who.name)
    if who.numbers:
        state = f"{name} has {who.numbers.hp}/{who.numbers.max_hp} hp"
        state += f" and {wounds(who)}" if who.wound_count else ""
        down = who.status if who.status in LASTING else "down"
        return f"{state}." if who.stands else f"{state}, and is {down}."
    return f"{name} is {who.condition}" + (f", with {wounds(who)}." if who.wound_count else ".")


def effect(effect: Effect, in_full: bool = True) -> str:
    parts = [
        f"{text.signed(effect.attack)} to hit" if effect.attack else "",
        f"{text.signed(effect.defense)} defense" if effect.defense else "",
        f"{text.signed(effect.hp)} hp a round" if effect.hp else "",
        "helpless" if effect.helpless else "",
        text.escape(effect.does).replace("\\-", "−").replace("-", "−"),
    ]
    parts = [*(parts if in_full else []), counted(effect.rounds, "round") if effect.rounds else ""]
    parts += [counted(effect.turns, "turn")] if effect.turns else []
    parts += [counted(effect.days, "day")] if effect.days else []
    parts += [f"{effect.charges} left"] if effect.charges else []
    detail = ", ".join(filter(None, parts))
    return text.escape(effect.name) + (f" ({detail})" if detail else "")


def recovering(scene: Scene) -> list[str]:
    """A warning for a fight that looks decided."""
    names = text.names((who for who in scene.everyone if who.recovering), most=3)
    return [f"But {names} may get up again, if the GM plays on."] if names else []


def striking_back(everyone: Iterable[Seen]) -> list[str]:
    """Why someone who is down may still attack."""
    names = text.names((who for who in everyone if who.striking_back), most=4)
    return [f"-# Initiative was tied, so {names} may still strike before falling."] if names else []
