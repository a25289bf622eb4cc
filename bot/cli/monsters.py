"""`boxcars monsters`: how a file of stat blocks is read."""

import json
from pathlib import Path

from rules.book.monster import Band
from rules.errors import RuleError
from rules.limits import FILE_BYTES
from rules.reading.bestiary import muster
from rules.reading.statblock import describe, plural
from rules.text.files import decode


def show_monsters(path: Path, as_json: bool) -> None:
    try:
        with path.open("rb") as file:
            data = file.read(FILE_BYTES + 1)
    except OSError as error:
        raise RuleError(
            f"{path} cannot be read: {error.strerror}. Give the path of a text or CSV file."
        ) from None
    for band in muster(decode(data), saved={}).bands:
        print(_json(band) if as_json else _text(band))


def _json(band: Band) -> str:
    monster = band.monster
    return json.dumps(
        {
            "name": monster.name,
            "count": band.count,
            "hd": monster.hit_dice,
            "ac": monster.ac,
            "move": monster.move,
            "hp": band.hp,
            "damage": [attack.damage for attack in monster.routine],
        }
    )


def _text(band: Band) -> str:
    monster = band.monster
    name = monster.name if band.count == 1 else f"{band.count} {plural(monster.name)}"
    lines = [f"{name}: {describe(monster)}"]
    if band.hp is not None:
        totals = band.hp if isinstance(band.hp, tuple) else (band.hp,)
        lines[0] += f"; hp {', '.join(map(str, totals))}"
    if monster.special:
        lines.append(f"  Special: {monster.special}")
    if band.assumed:
        lines.append(f"  Assumed: {'; '.join(band.assumed)}")
    return "\n".join(lines)
