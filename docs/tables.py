"""The manual's tables of spells and starter monsters, from the games' own."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from rules.book import games, powers
from rules.book.games import Game
from rules.reading.starters import starters
from rules.reading.statblock import all_powers, describe, left_to_the_gm

Row = tuple[str, ...]

INTRO = """# Tables

What Boxcars knows of each [game](games.md), whose [credits](games.md#credits) cover these
numbers."""
SPELLS = """Each is a [power line](rules.md#power-lines). One after a number holds from that
level of caster, and one after a class for that class.
A spell that is not here spends its slot, and the GM says what it does."""
MONSTERS = "Add one by its name. AC is descending. A known power has only what differs."


def spells_and_monsters() -> str:
    return "\n\n".join(
        [
            "## Spells",
            SPELLS,
            _table(("spell", "level", "does"), _spells),
            "## Starter monsters",
            MONSTERS,
            _table(("monster", "numbers", "powers", "left to the GM"), _monsters),
        ]
    )


def _table(head: Row, rows_of: Callable[[Game], Iterable[Row]]) -> str:
    """A row that several games share is written once."""
    found: dict[Row, list[str]] = {}
    for game in games.every_game():
        for row in rows_of(game):
            found.setdefault(row, []).append(game.title)
    lines = [(head[0], "game", *head[1:]), ("---",) * (len(head) + 1)]
    for (name, *rest), titles in sorted(found.items(), key=lambda pair: pair[0][0]):
        lines.append((name, "all" if len(titles) == len(games.NAMES) else ", ".join(titles), *rest))
    return "\n".join(f"| {' | '.join(line)} |".replace("*", r"\*") for line in lines)


def _spells(game: Game) -> Iterator[Row]:
    for spell in dict.fromkeys(game.spells.values()):
        if spell.power(1).is_active:
            versions: Mapping[str, str] = {
                f"{of or level}: ".removeprefix("1: "): powers.write(spell.power(level, (of,)))
                for level, of, _ in ((1, "", ""), *spell.lines)
            }
            levels = ", ".join(f"{name} {level}" for name, level in spell.levels.items())
            yield spell.name, levels, "<br>".join(map("".join, versions.items()))


def _monsters(game: Game) -> Iterator[Row]:
    for monster in starters(game.name).values():
        lines = (f"{each.name}: {each.line}".removesuffix(": ") for each in all_powers(monster))
        yield monster.name, describe(monster), "; ".join(lines), left_to_the_gm(monster.special)
