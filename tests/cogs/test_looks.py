"""How the common screens look. Each test's messages are kept as a text file in `looks/`."""

import re
from pathlib import Path

import pytest

from tests.screen import Pick, buttons, lit, selects, words
from tests.table import ALDA, BROM

MISS = (1, 2)


class Transcript:
    def __init__(self, table, path, rewrite):
        self.table, self.path, self.rewrite, self.parts = table, path, rewrite, []

    def _add(self, heading, message):
        files = [f"(file: {one.filename})" for one in message.attachments]
        shown = [b for b in buttons(message) if not isinstance(b, Pick)]
        row = " ".join(f"[{b.label}]{'*' * (b in lit(message))}" for b in shown)
        files += [
            f"<{menu.placeholder} {' | '.join(one.label for one in menu.options)}>"
            for menu in selects(message)
        ]
        self.parts.append("\n".join(filter(None, [f"--- {heading}", words(message), *files, row])))

    async def __call__(self, deed, asking, board=False):
        """Note what this leads to, and then the board if it is asked for."""
        answer = await asking
        self.parts.append(f"=== {deed}")
        for message in answer.messages:
            self._add("in private" if message.flags.ephemeral else "in public", message)
        if board:
            self._add("the board", self.table.board_message)
        return answer

    def check(self):
        text = "\n\n".join(self.parts) + "\n"
        for name in ("gm", "one", "two"):
            text = text.replace(f"<@{getattr(self.table, name).id}>", f"@{name}")
        text = re.sub(r"<t:\d+(:\w)?>", "<time>", text)
        if self.rewrite:
            self.path.write_text(text, encoding="utf-8")
        kept = self.path.read_text(encoding="utf-8")
        assert text == kept, "If the change is meant, run this again with --rewrite-looks"


@pytest.fixture
def look(table, request):
    path = Path(__file__).parent / "looks" / f"{request.node.name.removeprefix('test_')}.txt"
    return Transcript(table, path, request.config.option.rewrite_looks)


async def test_a_fight(table, look):
    gm, one, two = table.gm, table.one, table.two
    await look("The GM starts it", gm("encounter start", name="Bridge"), board=True)
    await look("A newcomer presses Join", one.press("join"))
    await look("Brom joins", one("join", **BROM))
    await two("join", **ALDA)
    orcs = "4 Orcs: HD 1; hp 5; AC 6; Morale 8"
    await look("The GM adds orcs", gm("encounter add", monsters=orcs), board=True)
    await look("The party wins initiative", table.begin(), board=True)
    await look("Alda's player presses Cast", two.press("cast"))
    await look("Brom's player presses More", one.press("more"))
    await look("A player presses GM", one.press("gm"))
    table.dice.show((5, 4), 5, (6, 3), 4, MISS, MISS)
    await look("Brom attacks the orcs", one.press("hit", "Orcs"), board=True)
    screen = await look("The GM opens the screen", gm.press("gm"))
    screen = await look("The GM picks Brom", gm.press("gmwho", "Brom", on=screen))
    screen = await look("The GM removes him", gm.press("gmdo", "Remove", on=screen), board=True)
    await look("The GM takes that back", gm.press("gmstep", "Undo", on=screen))
    table.dice.queue.clear()
    await look("Alda is done", two.press("done"), board=True)
    table.dice.show(1, (6, 5), 4, 2, MISS, 6, 1)
    await look("The orcs attack", gm.press("monsters"), board=True)
    table.dice.queue.clear()
    table.dice.show(2, 18, 4)
    await look("Alda holds them", two.taps("cast", "power hold person", "use Orcs"), board=True)
    table.dice.show((3, 4), 18, 2)
    trap = gm("damage", target="party", amount="2d6", save="half", note="darts")
    await look("A trap is sprung", trap)
    table.dice.show((5, 4))
    broken = await look("Morale breaks", gm("gm morale", who="orcs"))
    await look("The orcs flee", gm.press("break", on=broken), board=True)
    await look("The GM ends it", gm.press("end"))
    look.check()


async def test_marks_on_the_board(table, look):
    gm = table.gm
    pikeman = "Pikeman: HD 2; hp 40; AC 5; Atk pike (1d8+1)"
    await table.set_up(pikeman, party=[{**BROM, "weapon": "dagger"}, ALDA])
    await gm("gm set", who="Alda", field="rank", value="rear")
    await look("A pike faces a dagger", table.begin(1, 6), board=True)
    await gm("next")
    closing = gm("attack", attacker="Brom", target="Pikeman", close=True, roll="2")
    await look("Brom closes in", closing, board=True)
    disarming = gm("attack", attacker="Brom", target="Pikeman", roll="12", critical="disarm")
    await look("Brom disarms him", disarming, board=True)
    await look("Alda falls asleep", gm("gm effect", who="Alda", name="asleep"), board=True)
    table.dice.show(4, 4)
    await look("Initiative is tied", gm("next"), board=True)
    await look("The pikeman rearms", gm.press("rearm"), board=True)
    await look("The GM pauses", gm("gm pause"), board=True)
    look.check()
