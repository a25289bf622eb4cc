"""Who may do what: every command, button, form and autocomplete, tried by four kinds of member."""

import random
import re
from zlib import crc32

import pytest
import pytest_asyncio
from discord import app_commands

from bot.service.campaigns.preparing import tag
from bot.service.characters.saved_characters import fingerprint
from bot.service.encounters.powers import Offer
from cogs.delivery.pressing import PRESSES, answers
from cogs.shared.reply import custom_id
from rules.book.powers import power
from tests.table import BROM, LoadedDice, open_table

GM, PLAYER, BENCHED, ONLOOKER = ROLES = ("gm", "player", "benched", "onlooker")
ANYONE = set(ROLES)
UNBENCHED = ANYONE - {BENCHED}
PLAYING = {GM, PLAYER}
OWNERS = ANYONE - {ONLOOKER}
ONLY_GM = {GM}
MANAGERS = set()
"""None of the four has Manage Server."""
NOT_GM = r"Only .*\bGM\b|is the GM's|The GM can ask|Another group's|Manage Server"
NOT_THEIRS = r"do not run|no character in this|Nobody whom you run|You have no first strike"
NO_RIGHT = {
    GM: "Manage Server",
    PLAYER: NOT_GM,
    BENCHED: f"{NOT_GM}|on the bench",
    ONLOOKER: f"{NOT_GM}|{NOT_THEIRS}",
}
"""How each is told that they lack the right. Any other refusal says nothing about rights."""

# "{own}" is the member's character in the fight, or Brom for those with none; "{spare}" is their
# saved character that is not in it, or the player's. "{other}" is a member with no part in it.
COMMANDS = {
    "roll": (ANYONE, {"dice": "2d6"}),
    "privacy": (ANYONE, {}),
    "help": (ANYONE, {}),
    "status": (ANYONE, {"who": "Brom"}),
    "join": (UNBENCHED, {"name": "Newcomer"}),
    "attack": (PLAYING, {"attacker": "{own}", "target": "Ogre"}),
    "cast": (PLAYING, {"caster": "{own}", "spell": "shield"}),
    "wound": (PLAYING, {"target": "{own}", "severity": 1}),
    "damage": (PLAYING, {"target": "Ogre", "amount": "1"}),
    "heal": (PLAYING, {"target": "Brom", "amount": "1"}),
    "save": (PLAYING, {"who": "{own}"}),
    "next": (PLAYING, {}),
    "initiative": (ONLY_GM, {}),
    "undo": (ONLY_GM, {}),
    "redo": (ONLY_GM, {}),
    "character show": (ANYONE, {"name": "Brom"}),
    "character list": (ANYONE, {}),
    "character import": (UNBENCHED, {"text": "Newcomer, dwarf 2"}),
    "character edit": (PLAYING, {"name": "{spare}", "level": 2}),
    "character power": (PLAYING, {"character": "{spare}", "name": "sleep"}),
    "character delete": (OWNERS, {"name": "{spare}"}),
    "odds dice": (ANYONE, {"dice": "2d6"}),
    "odds attack": (ONLY_GM, {"attacker": "Brom", "target": "Ogre"}),
    "odds fight": (ONLY_GM, {}),
    "encounter start": (ONLY_GM, {}),
    "encounter add": (ONLY_GM, {"monsters": "orc"}),
    "encounter board": (UNBENCHED, {}),
    "encounter summary": (ANYONE, {}),
    "encounter history": (ANYONE, {}),
    "gm award": (ONLY_GM, {"xp": 100}),
    "gm pace": (ONLY_GM, {"monsters": "auto"}),
    "order": (PLAYING, {"who": "{own}", "target": "Ogre"}),
    "encounter prepare": (ANYONE, {"monsters": "orc"}),
    "encounter next": (ONLY_GM, {}),
    "rest": (UNBENCHED, {}),
    "encounter end": (ONLY_GM, {}),
    "gm set": (ONLY_GM, {"who": "{own}", "field": "hp", "value": "3"}),
    "gm remove": (ONLY_GM, {"who": "{own}"}),
    "gm effect": (ONLY_GM, {"who": "{own}", "name": "blessed"}),
    "gm morale": (ONLY_GM, {"who": "Ogre"}),
    "gm fantasy": (ONLY_GM, {"attacker": "{own}", "target": "Ogre", "needs": 9}),
    "gm pause": (ONLY_GM, {}),
    "gm resume": (ONLY_GM, {}),
    "gm bench": (ONLY_GM, {"player": "{other}"}),
    "gm unbench": (ONLY_GM, {"player": "{benched}"}),
    "gm share": (ONLY_GM, {"member": "{other}"}),
    "gm unshare": (ONLY_GM, {"member": "{other}"}),
    "gm log": (ONLY_GM, {}),
    "gm export": (ONLY_GM, {}),
    "rules show": (ANYONE, {}),
    "rules use": (ONLY_GM, {"rules": "hit-dice"}),
    "rules set": (ONLY_GM, {"switch": "turns", "value": "loose"}),
    "rules reset": (ONLY_GM, {}),
    "server settings": (MANAGERS, {}),
    "server keep-rules": (MANAGERS, {}),
    "server export": (MANAGERS, {}),
    "server forget": (MANAGERS, {}),
}
# What the GM does first, so that rights are all that can stand in the way.
FIRST = {
    "redo": [("damage", {"target": "Ogre", "amount": "1"}), ("undo", {})],
    "resume": [("gm pause", {})],
    "gm resume": [("gm pause", {})],
    "gm unshare": [("gm share", {"member": "{other}"})],
    "rules reset": [("rules set", {"switch": "turns", "value": "loose"})],
    "encounter start": [("encounter end", {})],
    "break": [("gm morale", {"who": "Ogre"})],
    "rest": [("encounter end", {})],
    "rules": [("rules set", {"switch": "turns", "value": "loose"})],
    "ambush": [("encounter add", {"monsters": "orc", "hidden": True})],
    "unhide": [("encounter add", {"monsters": "orc", "hidden": True}), ("encounter board", {})],
    "fix": [("encounter add", {"monsters": "orc"})],
    "carry": [
        ("damage", {"target": "Guide", "amount": "99"}),
        ("gm set", {"who": "Brom, Alda", "field": "status", "value": "fled"}),
    ],
    "back": [("gm set", {"who": "Brom", "field": "status", "value": "away"})],
    "gone": [("gm set", {"who": "Brom", "field": "status", "value": "away"})],
    "close": [("encounter board", {"distance": 60})],
    "marching": [("encounter board", {"width": 2})],
    "first": [("next", {}), ("next", {})],
}
OIL = Offer(power("burning oil"), False, None).short_id
OGRE = f"c{{ogre}}.{crc32(b'Ogre') & 0xFFFF:x}"
# The fight is in phase 1.0, and the GM's latest action is "{revision}".
PRESSED = {
    "join": (UNBENCHED, ["{table}"]),
    "form": (UNBENCHED, []),
    "hire": (UNBENCHED, ["{table}"]),
    "rules": (ONLY_GM, ["{table}", 0]),
    "game": (ONLY_GM, ["{table}", "bx"]),
    "ruleset": (ONLY_GM, ["{table}", "hit-dice"]),
    "add": (ONLY_GM, ["{table}"]),
    "initiative": (ONLY_GM, ["{table}"]),
    "status": (ANYONE, ["{table}"]),
    "attack": (PLAYING, ["{table}", "1.0"]),
    # One with no character is offered Join.
    "hit": (UNBENCHED, ["{table}", "1.0", "c{ogre}"]),
    "more": (ANYONE, ["{table}"]),
    "some": (PLAYING, ["{table}", "{id}", OIL, 0, "{ogre}"]),
    "gm": (ONLY_GM, ["{table}"]),
    "gmwho": (ONLY_GM, ["{table}", OGRE]),
    "gmdo": (ONLY_GM, ["{table}", OGRE, "remove"]),
    "gmform": (ONLY_GM, ["{table}", OGRE, "hurt"]),
    "gmask": (ONLY_GM, ["{table}", "ground"]),
    "gmstep": (ONLY_GM, ["{table}", "{revision}", "undo"]),
    "log": (ONLY_GM, ["{table}"]),
    "module": (ONLY_GM, ["{table}"]),
    "resume": (ONLY_GM, ["{table}"]),
    "who": (PLAYING, ["{table}", 0]),
    "aim": (PLAYING, ["{table}", "c{id}", 0]),
    "strike": (PLAYING, ["{table}", "c{id}", "c{ogre}", 0, "all"]),
    "first": (PLAYING, ["{table}", "2.0"]),
    "cast": (PLAYING, ["{table}"]),
    "powers": (PLAYING, ["{table}", "{id}", 0]),
    "power": (PLAYING, ["{table}", "{id}", OIL, 0, 0]),
    "use": (PLAYING, ["{table}", "{id}", OIL, 0, "c{ogre}"]),
    "flee": (PLAYING, ["{table}"]),
    "run": (PLAYING, ["{table}", "1.0", "c{id}"]),
    "retreat": (ONLY_GM, ["{table}", "1.0", "carry"]),
    "carry": (PLAYING, ["{table}"]),
    "pursue": (ONLY_GM, ["{table}"]),
    "reaction": (ONLY_GM, ["{table}"]),
    "parley": (ONLY_GM, ["{table}", "peace"]),
    "stay": (ONLY_GM, [tag("Brom")]),
    "back": (PLAYING, [tag("Brom")]),
    "gone": (ONLY_GM, [tag("Brom")]),
    "close": (PLAYING, ["{table}", "1.0"]),
    "marching": (PLAYING, ["{table}"]),
    "march": (PLAYING, ["{table}", "1.0", "{id}", "back"]),
    "rearm": (PLAYING, ["{table}"]),
    "done": (PLAYING, ["{table}", "1.0"]),
    "finish": (PLAYING, ["{table}", "1.0", "c{id}"]),
    "onward": (ONLY_GM, ["{table}"]),
    "order": (PLAYING, ["{table}", "{id}", "c{ogre}"]),
    "standing": (PLAYING, ["{table}", "{id}"]),
    "unorder": (PLAYING, ["{table}", "{id}"]),
    "auto": (PLAYING, ["{table}", "1.0"]),
    "ambush": (ONLY_GM, ["{table}"]),
    "monsters": (ONLY_GM, ["{table}", "1.0"]),
    "next": (ONLY_GM, ["{table}", "1.0"]),
    "undo": (ONLY_GM, ["{table}", "{revision}"]),
    "morale": (ONLY_GM, ["{table}", "s{ogre}"]),
    "break": (ONLY_GM, ["{table}", "{revision}", "{ogre}", "fled"]),
    "unhide": (ONLY_GM, ["{table}", "{unseen}"]),
    "fix": (ONLY_GM, ["{table}", "{revision}"]),
    "end": (ONLY_GM, ["{table}"]),
    "details": (ANYONE, ["{table}", "{revision}"]),
    "reveal": (ANYONE, []),
    "privacy": (ANYONE, []),
    "mydata": (ANYONE, []),
    "erase": (ANYONE, []),
    "delete": (OWNERS, ["{fingerprint}"]),
    "forget": (MANAGERS, []),
    "history": (ANYONE, [0]),
    "past": (ANYONE, ["{table}"]),
    "campaign": (ANYONE, ["{table}"]),
    "help": (ANYONE, ["Dice"]),
    "prepare": (ANYONE, []),
    "vary": (ONLY_GM, ["e{table}", tag("Ogre")]),
    "size": (ONLY_GM, ["e{table}", tag("Ogre"), 2]),
    "rooms": (ANYONE, [0]),
    "compare": (ONLY_GM, ["{table}"]),
}
FORMS = {"paste": ONLY_GM}
# These need the message that they belong to, so test_fixing_monsters.py tries their rights.
FIXING = {"reopen", "fixed", "mend", "mended", "partly"}
# These take a newcomer, or a character that waits. test_joining.py and test_importing.py try them.
FOR_NEWCOMERS = ("character", "import", "roll", "mine", "resheet", "unowned")
# These answer a member's own command or invitation, and test_campaigns.py tries them.
CONFIRMING = {"afresh", "invited", "share", "unimport", "reimport"}
# These reach only a member's own prepared fights, as test_prepared.py shows.
PREPARED = {"keep", "room", "enter", "discard", "chance", "rank", "restock", "restocked"}
# These take a caster, a new level or a class of one's own, and test_games.py tries them.
GROWING = {"levelup", "playsas", "book", "written"}
# These are played between fights, or answer a form: see test_gm_screen.py and test_dead_ends.py.
RESTING = {"rest", "rested", "gmfilled", "gmanswer", "rename", "renamed"}
# Who is offered a name that only the GM knows: that of a hidden monster, its side or its effect.
COMBATANTS = [
    "order target", "order who",
    "attack target", "attack attacker", "wound target", "damage target", "heal target", "save who",
    "status who", "next rearm", "initiative surprised", "encounter add side",
    "encounter add monsters", "gm set who", "gm set value", "gm remove who", "gm effect who",
    "gm effect name", "gm morale who", "gm fantasy attacker", "gm fantasy target",
    "odds fight vary", "rest who", "gm award who", "encounter next monsters",
    "damage caster", "odds attack attacker", "odds attack target", "cast target", "cast caster",
]  # fmt: skip
NOTHING_SECRET = [
    *(f"{command} {option}" for command in ("join", "character edit")
      for option in ("name", "class", "armor", "weapon", "offhand", "missile", "race")),
    "order spell", "order weapon",
    "attack weapon", "odds attack weapon", "character show name", "character delete name",
    "rules set value", "help topic", "cast spell", "character power name",
    "encounter prepare name", "odds fight prepared",
    *(f"encounter {command} prepared" for command in ("start", "next", "add")),
    "character power character",
]  # fmt: skip
SUGGESTED = {
    **dict.fromkeys(COMBATANTS, ONLY_GM),
    **dict.fromkeys(NOTHING_SECRET, frozenset()),
    "server forget monster": MANAGERS,
}


def commands(table):
    return [c for c in table.env.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]


@pytest.mark.asyncio(loop_scope="module")
async def test_the_table_leaves_nothing_out(evening):
    table = evening.table
    assert {command.qualified_name for command in commands(table)} == set(COMMANDS)
    elsewhere = {*FOR_NEWCOMERS, *FIXING, *PREPARED, *CONFIRMING, *GROWING, *RESTING}
    assert set(PRESSES) == {*PRESSED, *FORMS, *elsewhere}
    options = [(c.qualified_name, p) for c in commands(table) for p in c.parameters]
    assert {f"{name} {p.display_name}" for name, p in options if p.autocomplete} == set(SUGGESTED)


class Evening:
    """A fight in the party's phase, with a member in each role."""

    def __init__(self, table):
        self.table = table
        self.members = {GM: table.gm, PLAYER: table.one, BENCHED: table.two}
        self.members[ONLOOKER] = table.seat("onlooker")
        self.other = table.seat("other")

    async def muster(self):
        table = self.table
        await table.gm("encounter start")
        for role in ROLES:
            await self.members[role]("join", name=f"Spare of {role}")
        await table.gm("encounter end")
        knife = {**BROM, "weapon": "knife"}
        await table.set_up(None, party=[knife, {**knife, "name": "Alda"}])
        await table.gm("join", **{**knife, "name": "Guide"})
        await table.gm("encounter add", monsters="Ogre: HD 4; hp 200; AC 5; Atk halberd (1d8)")
        await table.gm("gm bench", player=table.two)
        self.mustered = await table.stored()

    async def set_up(self, name):
        """Go back to how things were before initiative, and get ready for this case."""
        table = self.table
        await table.put_back(self.mustered)
        table.posted.clear()
        table.dice.queue.clear()
        table.dice.random = LoadedDice(random.Random(12)).random
        await table.gm("encounter board")
        if name == "rearm":
            await table.gm("encounter add", monsters="orc", side="party")
            await table.gm(
                "attack",
                attacker="Guide",
                target="Brom, Alda, Orc",
                roll="12 12 12",
                critical="disarm",
            )
        if name != "initiative":
            await table.begin()
        self.saved = await table.characters()
        encounter = (await table.record()).encounter
        self.ids = {who.name: id for id, who in encounter.combatants.items()}
        if name in ("standing", "unorder"):
            await table.one("order", target="Ogre", standing=True)
        table.dice.show(*[1, 6] if name == "first" else [])
        self.shown = (await table.kept_id("undo")).split(":")[2:]
        for command, options in FIRST.get(name, []):
            await table.gm(command, **self.filled(options, GM))
        self.shown = (await table.kept_id("undo")).split(":")[2:]

    def fill(self, value, role):
        members = {"{other}": self.other, "{benched}": self.members[BENCHED]}
        if not isinstance(value, str) or value in members:
            return members.get(value, value)
        spare = f"Spare of {role if role in OWNERS else PLAYER}"
        table, revision = self.shown
        return value.format(
            own="Alda" if role == BENCHED else "Brom",
            id=self.ids["Alda" if role == BENCHED else "Brom"],
            ogre=self.ids["Ogre"],
            spare=spare,
            fingerprint=fingerprint(self.saved[spare]),
            table=table,
            revision=revision,
            unseen=int(revision) + 1,
        )

    def filled(self, options, role):
        return {name: self.fill(value, role) for name, value in options.items()}

    async def check(self, allowed, attempt):
        """The refused change nothing. Each of the allowed finds things as they were."""
        before = await self.table.stored()
        for role in sorted(ROLES, key=lambda role: role in allowed):
            answer = await attempt(role)
            assert (answer.refusal is not None) == (role not in allowed), (role, answer.text)
            if role not in allowed:
                assert re.search(NO_RIGHT[role], answer.text), (role, answer.text)
                assert answer.private and await self.table.stored() == before, role
            elif await self.table.stored() != before:
                await self.table.put_back(before)
        self.table.env.raise_errors()


@pytest_asyncio.fixture(scope="module", loop_scope="module")
async def evening(databases, tmp_path_factory):
    """One bot serves every case, since starting it takes longer than most of them."""
    path = tmp_path_factory.mktemp("rights") / "boxcars.db"
    async with databases.new("sqlite", path) as url, open_table(url) as table:
        evening = Evening(table)
        await evening.muster()
        yield evening


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("command", COMMANDS)
async def test_commands(evening, command):
    await evening.set_up(command)
    allowed, options = COMMANDS[command]
    filled = {role: evening.filled(options, role) for role in ROLES}
    await evening.check(allowed, lambda role: evening.members[role](command, **filled[role]))


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize("verb", PRESSED)
async def test_buttons(evening, verb):
    await evening.set_up(verb)
    allowed, arguments = PRESSED[verb]
    ids = {role: custom_id(verb, *(evening.fill(a, role) for a in arguments)) for role in ROLES}
    await evening.check(allowed, lambda role: evening.members[role].replay(ids[role]))


@pytest.mark.asyncio(loop_scope="module")
async def test_a_form_checks_rights_when_it_is_sent(evening):
    table = evening.table
    await evening.set_up("paste")
    forms = {}
    for role, member in evening.members.items():
        await table.gm("gm share", member=member)
        forms[role] = await member("encounter add")
        if role != GM:
            await table.gm("gm unshare", member=member)
    await evening.check(
        FORMS["paste"], lambda role: evening.members[role].submit(forms[role], monsters="orc")
    )


@pytest.mark.asyncio(loop_scope="module")
async def test_autocomplete(evening):
    table = evening.table
    await evening.set_up("autocomplete")
    await table.gm(
        "encounter add",
        monsters="Xyzzy: HD 1; AC 9",
        side="Xyzzy's own",
        hidden=True,
        remember=True,
    )
    await table.gm("gm effect", who="Xyzzy", name="Xyzzy's curse")
    for name, allowed in SUGGESTED.items():
        command, option = name.rsplit(" ", 1)
        filled = {"field": "side"} if name == "gm set value" else {}
        for role, member in evening.members.items():
            offered = await member.suggest(command, option, "xy", **filled)
            assert any("Xyzzy" in value for value in offered) == (role in allowed), (name, role)


@pytest.mark.asyncio(loop_scope="module")
@pytest.mark.parametrize(
    ("command", "options", "refusal"),
    [
        ("attack", {"attacker": "Alda", "target": "Ogre"}, "You do not run Alda"),
        ("attack", {"attacker": "Ogre", "target": "Alda"}, "You do not run Ogre"),
        ("attack", {"target": "Ogre", "roll": "12"}, "Only the GM types in dice"),
        ("wound", {"target": "Ogre", "severity": 1}, "You do not run Ogre"),
        ("damage", {"target": "Alda", "amount": "1"}, "You do not run Alda"),
        ("damage", {"target": "Ogre", "amount": "1"}, "only in your own phase"),
        ("heal", {"target": "Brom", "amount": "all"}, "only the GM heals all"),
        ("save", {"who": "party"}, "You do not run Alda"),
        ("join", {"name": "alda"}, "Choose another name"),
        ("character edit", {"name": "Brom", "level": 9}, "only the GM edits"),
        ("character delete", {"name": "Alda"}, "another player's character"),
    ],
)
async def test_what_a_player_may_not_do_with_their_own_commands(evening, command, options, refusal):
    table = evening.table
    await evening.set_up("initiative")
    await table.gm("gm unbench", player=table.two)
    await table.begin(1, 6)
    await table.refuses(table.one(command, **options), refusal)


async def test_no_verb_of_a_button_can_be_taken_twice(table):
    with pytest.raises(ValueError, match="Two functions answer"):
        answers("attack")(lambda interaction: None)
