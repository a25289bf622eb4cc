"""Rule sets: one choice for each switch. The named sets are only data."""

from functools import cached_property
from typing import Literal, NamedTuple, get_args, get_type_hints

from msgspec import Struct
from msgspec.structs import replace

from rules.book import games
from rules.errors import RuleError
from rules.text.names import choose

CLASSIC = "classic"


class RuleSet(Struct, frozen=True, kw_only=True, dict=True, cache_hash=True):
    """Every field but the name is a switch, and its type lists the values."""

    name: str
    """The named set that these rules began as."""
    game: str = games.DEFAULT
    """One of `games.NAMES`."""
    to_hit: Literal["2d6", "d20"] = "2d6"
    target_number: Literal["movement", "armor"] = "movement"
    attacks: Literal["level", "routine", "ratio"] = "level"
    damage: Literal["d6", "weapon", "pool"] = "d6"
    armor: Literal["deflects", "absorbs", "both"] = "deflects"
    critical: Literal["natural", "range", "none"] = "natural"
    at_zero: Literal["vanquished", "save", "dead", "unconscious"] = "vanquished"
    initiative: Literal["side", "individual", "weapon"] = "side"
    top_level: Literal["none", "10"] = "none"
    monster_bonus: bool = False
    armor_minimum: Literal[0, 1] = 0
    wounds_add_up: bool = False
    prime_caps_level: bool = False
    turns: Literal["strict", "loose"] = "strict"
    monster_numbers: Literal["hidden", "open"] = "hidden"
    typed_dice: Literal["gm", "everyone"] = "gm"
    powers: Literal["applied", "reminded"] = "applied"
    monster_targets: Literal["spread", "stay"] = "spread"

    @cached_property
    def by_the_book(self) -> bool:
        """Whether a class's attack bonus and the round are the game's own, not the articles'."""
        return self.name == CLASSIC


def _in_game(rules: RuleSet, game: str) -> RuleSet:
    """The game's own combat brings its order of play and its deaths, unless the GM moved them."""
    if not rules.by_the_book:
        return replace(rules, game=game)
    old, new = games.GAMES[rules.game].settings, games.GAMES[game].settings
    unmoved = (s for s in ("initiative", "at_zero") if getattr(rules, s) == getattr(old, s))
    return replace(rules, game=game, **{switch: getattr(new, switch) for switch in unmoved})


DEFAULT = RuleSet(name="boxcars")
NAMED = {
    rules.name: rules
    for rules in (
        DEFAULT,
        RuleSet(name="man-to-man", critical="none"),
        RuleSet(
            name="critical-damage",
            to_hit="d20",
            attacks="routine",
            damage="weapon",
            armor="absorbs",
            critical="range",
        ),
        RuleSet(
            name="hit-dice",
            to_hit="d20",
            target_number="armor",
            attacks="ratio",
            damage="pool",
            armor="both",
            critical="none",
            at_zero="save",
            initiative="weapon",
            top_level="10",
            armor_minimum=1,
        ),
        RuleSet(
            name=CLASSIC,
            to_hit="d20",
            target_number="armor",
            attacks="routine",
            damage="weapon",
            critical="none",
            at_zero="unconscious",
            monster_targets="stay",
        ),
    )
}

SWITCHES: dict[str, dict[str, object]] = {
    switch: {"off": False, "on": True} if kind is bool else {str(v): v for v in get_args(kind)}
    for switch, kind in get_type_hints(RuleSet).items()
    if switch != "name"
}
"""For each switch, its values by the word that is typed for them."""
SWITCHES["game"] = {name: name for name in games.NAMES}

_ALSO = {"true": "on", "yes": "on", "false": "off", "no": "off"}


class Difference(NamedTuple):
    switch: str
    old: str
    new: str


def named(text: str, game: str = games.DEFAULT) -> RuleSet:
    return _in_game(NAMED[choose(text, NAMED, "rule set")], game)


def setting(rules: RuleSet, switch: str) -> str:
    """The word for where a switch stands."""
    return next(word for word, value in SWITCHES[switch].items() if value == getattr(rules, switch))


def differences(old: RuleSet, new: RuleSet) -> tuple[Difference, ...]:
    pairs = (Difference(switch, setting(old, switch), setting(new, switch)) for switch in SWITCHES)
    return tuple(pair for pair in pairs if pair.old != pair.new)


def house_rules(rules: RuleSet) -> tuple[Difference, ...]:
    """The switches that have been moved from the named set's, in that game."""
    return differences(named(rules.name, rules.game), rules)


def chosen(usual: RuleSet, name: str | None, game: str | None) -> RuleSet:
    """Naming a rule set drops the house rules. Whichever is not named stays as it was."""
    if name:
        return named(name, game or usual.game)
    return _in_game(usual, game) if game else usual


def title(rules: RuleSet) -> str:
    return f"{games.GAMES[rules.game].title}, {rules.name} rules"


def with_switch(rules: RuleSet, switch: str, value: str) -> RuleSet:
    """The rules with one switch moved, or a refusal if that mix cannot work."""
    switch = choose(switch, SWITCHES, "switch")
    if switch == "game":
        return _in_game(rules, games.named(value))
    words = SWITCHES[switch]
    if "on" in words:
        value = _ALSO.get(value.strip().lower(), value)
    changed = replace(rules, **{switch: words[choose(value, words, f"value of {switch}")]})
    changed = _align_armor(changed, switch)
    if reason := _conflict(changed):
        raise RuleError(reason)
    return changed


def _align_armor(rules: RuleSet, moved: str) -> RuleSet:
    """On a d20, armor makes hits rarer only by being the target number: the two move together."""
    if rules.to_hit == "2d6":
        return rules if moved == "target_number" else replace(rules, target_number="movement")
    if moved != "target_number":
        return replace(rules, target_number="movement" if rules.armor == "absorbs" else "armor")
    if rules.target_number == "movement":
        return replace(rules, armor="absorbs")
    return replace(rules, armor="both") if rules.armor == "absorbs" else rules


def _conflict(rules: RuleSet) -> str | None:
    if rules.to_hit == "2d6" and rules.critical == "range":
        return (
            "Critical ranges are numbers on a d20, so they cannot go with a 2d6 attack. "
            "Keep to_hit at d20, or critical at natural or none."
        )
    if rules.to_hit == "2d6" and rules.target_number == "armor":
        return (
            "A 2d6 attack always has to be over 14, so it has no target_number. Set to_hit to d20."
        )
    if rules.to_hit == "d20" and rules.monster_bonus:
        return (
            "Monsters already add their Hit Dice to a d20, so monster_bonus is for 2d6 only. "
            "Keep to_hit at 2d6, or monster_bonus off."
        )
    return None
