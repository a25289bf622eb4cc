"""Exact odds as messages: of dice, and of attacks."""

from fractions import Fraction

from cogs.messages import text
from cogs.messages.charts import bar_chart, histogram
from cogs.messages.reply import Card, File, Reply
from rules.analysis.odds import AttackOdds, Chances
from rules.book.ruleset import RuleSet
from rules.combatants.injury import Cause
from rules.dice import EXPLOSION_DEPTH, Statistics
from rules.text.wording import counted, listed, percent

CHART = "odds.png"
_CAUSES: dict[Cause, str] = {
    "hp": "at 0 hit points",
    "death_save": "by a failed death save",
    "wound_depth": "by one deep wound",
    "wound_count": "by too many wounds",
    "wound_sum": "by wounds that add up",
}


def of_dice(odds: Statistics) -> Reply:
    name = text.shorten(odds.expression.replace("*", "×"), 100)
    low, high = text.number(odds.lowest), text.number(odds.highest)
    mean = f"{odds.mean:.2f}".replace("-", "−")
    most = max(odds.chances.values())
    likeliest = [text.number(total) for total, chance in odds.chances.items() if chance == most]
    even = len(likeliest) == len(odds.chances)
    peak = "Each total" if even else f"Likeliest {listed(likeliest, 'or', most=3)}"
    lines = [
        f"Mean **{mean}**, median {text.number(odds.median)}",
        f"From {low} to {high}",
        f"Standard deviation {odds.deviation:.2f}",
        f"{peak}: {percent(most)}",
    ]
    footer = f"A die is followed through {EXPLOSION_DEPTH} explosions at most."
    alt = f"A column chart of the chance of each total of {name}. {_spoken(lines)}"
    chart = histogram(name, {total: float(chance) for total, chance in odds.chances.items()})
    return charted(f"Odds of {name}", lines, footer if odds.cut_off else "Exact.", chart, alt)


def of_attack(odds: AttackOdds, rules: RuleSet) -> Reply:
    first, count = odds.attacks[0], len(odds.attacks)
    aim, weapons = first.blow.aim, dict.fromkeys(filter(None, (a.weapon for a in odds.attacks)))
    lines = [f"With {text.escape(listed(weapons))}"] if weapons else []
    lines += [f"Needs {aim.lowest_hit()} or more on {aim.die}", ""]
    lines += _chances("One attack" if count == 1 else "The first attack", odds.first, rules)
    if count > 1:
        lines += ["", *_chances(f"All {count} attacks", odds.routine, rules)]
    whole = odds.routine
    bars = [("Hit", whole.hit)]
    if rules.critical != "none":
        bars.append(("Wound", whole.wound))
    bars.append(("Vanquish", sum(whole.vanquish.values(), Fraction())))
    heading = f"A round of {counted(count, 'attack')}"
    alt = f"A bar chart. {heading}: {', '.join(f'{what} {percent(p)}' for what, p in bars)}."
    chart = bar_chart(heading, [(what, float(chance)) for what, chance in bars])
    footer = f"Exact, for a whole round, under this encounter's {rules.name} rules."
    return charted(f"{first.who.name} attacks {first.target.name}", lines, footer, chart, alt)


def charted(title: str, lines: list[str], footer: str, chart: bytes, alt: str) -> Reply:
    card = Card(text.escape(text.shorten(title, 120)), "\n".join(lines), footer=footer, image=CHART)
    return Reply(private=True, card=card, files=[File(CHART, chart, alt)])


def _chances(heading: str, chances: Chances, rules: RuleSet) -> list[str]:
    lines = [f"**{heading}**", f"Hits: **{percent(chances.hit)}**"]
    if rules.critical != "none":
        lines.append(f"Wounds: **{percent(chances.wound)}**")
    lines.append(f"Mean damage: **{float(chances.damage):.2f}**")
    lines.append(f"Vanquishes: **{percent(sum(chances.vanquish.values()))}**")
    for cause, words in _CAUSES.items():
        if cause in chances.vanquish:
            lines.append(f"- {words}: {percent(chances.vanquish[cause])}")
    return lines


def _spoken(lines: list[str]) -> str:
    return " ".join(f"{text.unmarked(line)}." for line in lines)
