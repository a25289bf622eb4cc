"""The private menus behind the board's Attack button: who attacks, and whom."""

from bot.service import access, intents
from bot.service.seat import Seat
from cogs.ui import flow, text
from cogs.ui.reply import PRIMARY, Button, Reply, custom_id, in_rows
from rules import finder
from rules.actions import Attack
from rules.errors import RuleError
from rules.finder import Found
from rules.names import counted
from rules.view import Scene, Seen

PAGE = 20
GONE = "That combatant is no longer here. Press Attack on the board again."


def token(found: Found) -> str:
    """A combatant, or the group or the side of one, in a few characters."""
    return {"in_turn": "c", "most_hurt": "g", "random": "s"}[found.spread] + str(
        found.members[0].id
    )


def resolve(scene: Scene, token: str) -> Found:
    kind, id = token[0], int(token[1:])
    options = {"c": finder.singles, "g": finder.groups, "s": finder.sides}[kind](scene)
    found = next((option for option in options if id in option.ids), None)
    if found is None:
        raise RuleError(GONE)
    if kind == "g":
        side = scene.combatants[id].side
        found = found._replace(members=tuple(who for who in found.members if who.side == side))
    return found.in_sight()


def choose_attacker(seat: Seat, fresh: bool, page: int = 0) -> Reply:
    """Asks only what is in doubt. A button from an earlier phase never attacks by itself."""
    possible = intents.possible_attackers(seat)
    if len(possible) == 1 or not any(who.ready for who in possible):
        return choose_target(seat, Found(possible[0].name, (possible[0],), "in_turn"), fresh)
    table_id = seat.table.id
    options = [
        Button(found.name, custom_id("aim", table_id, token(found), 0))
        for found in _groups_first(seat.scene, possible)
    ]
    return _menu("**Who attacks?**", options, page, custom_id("who", table_id, page + 1))


def choose_target(seat: Seat, attacker: Found, fresh: bool = False, page: int = 0) -> Reply:
    access.check_may_play(seat)
    access.check_own(seat, attacker.ids)
    scene, who = seat.scene, attacker.members[0]
    foes = [w for w in scene.everyone if w.side != who.side and w.stands and not w.hidden]
    early = not (who.in_turn or seat.is_gm or scene.rules.turns == "loose")
    if early:
        foes = [foe for foe in foes if foe.id in who.first_strike]
    if not foes or not any(member.ready for member in attacker.members):
        # The rules refuse this, and say why.
        return flow.played(seat, Attack(attacker.ids))
    if len(foes) == 1 and fresh and scene.round and not early:
        return flow.played(seat, Attack(attacker.ids, (foes[0].id,)))
    title = f"**{text.escape(attacker.name)} attacks whom?**"
    if len(attacker.members) == 1 and who.numbers and not early:
        title += f"\n-# {counted(who.numbers.attacks_left, 'attack')} to make"
    return target_menu(seat, title, attacker, foes, page, "first" if early else "all")


def target_menu(
    seat: Seat, title: str, attacker: Found, foes: list[Seen], page: int, how: str
) -> Reply:
    table_id, by = seat.table.id, token(attacker)
    options = _groups_first(seat.scene, foes)
    if len(attacker.members) > 1 and len(foes) > 1:
        sides = {foe.side for foe in foes}
        options[:0] = [side for side in finder.sides(seat.scene) if side.name in sides]
    buttons = [
        Button(
            _label(found),
            custom_id("strike", table_id, by, token(found), blows(attacker), how),
        )
        for found in options
    ]
    return _menu(title, buttons, page, custom_id("aim", table_id, by, page + 1))


def blows(attacker: Found) -> int:
    """Changes with every attack, so that a menu works once."""
    return sum(who.blows for who in attacker.members)


def _groups_first(scene: Scene, everyone: list[Seen]) -> list[Found]:
    ids = {who.id for who in everyone}
    groups = (
        group._replace(members=tuple(w for w in group.members if w.id in ids and w.side == side))
        for group in finder.groups(scene)
        for side in dict.fromkeys(who.side for who in group.members)
    )
    singles = [Found(who.name, (who,), "in_turn") for who in everyone]
    return [*(group for group in groups if len(group.members) > 1), *singles]


def _label(found: Found) -> str:
    if found.spread == "random":
        return f"{found.name}, at random"
    if len(found.members) > 1:
        return f"{found.name} ({len(found.members)})"
    condition = found.members[0].condition
    return found.name if condition == "unhurt" else f"{found.name} · {condition}"


def _menu(title: str, buttons: list[Button], page: int, more: str) -> Reply:
    buttons[0] = buttons[0]._replace(style=PRIMARY)
    pages = -(-len(buttons) // PAGE)
    start = page % pages * PAGE
    rows = in_rows(buttons[start : start + PAGE])
    if pages > 1:
        rows.append([Button(f"More ({page % pages + 1} of {pages})", more)])
    return Reply(title, private=True, rows=rows, replaces=True)
