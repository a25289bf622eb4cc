"""The private menus behind the board's buttons: who attacks and whom, and who is done."""

from bot.service.encounters import access, default_actors, playing, reaching
from bot.service.viewer import Viewer
from cogs.delivery import flow
from cogs.narration.buttons import cast, hit, in_order_of_play, join, moment, token
from cogs.shared import text
from cogs.shared.reply import MOST_OPTIONS, PRIMARY, Button, Reply, custom_id, in_rows, screen
from rules.combatants.combatant import are_foes
from rules.errors import RuleError
from rules.play.actions import Attack
from rules.text.wording import counted
from rules.views import finder
from rules.views.finder import Found
from rules.views.view import Scene, Seen

PAGE = 20
HANDS = ("melee", "missile")
GONE = "That combatant is no longer here. Press Attack on the board again."


def resolve(scene: Scene, token: str) -> Found:
    kind, id = token[0], int(token[1:])
    if kind == "c" and id in scene.combatants:
        return finder.single(scene.combatants[id])
    options = finder.bands(scene.everyone) if kind == "g" else finder.sides(scene)
    found = next((option for option in options if id in option.ids), None)
    if found is None:
        raise RuleError(GONE, code="no_longer_here")
    return found.in_sight()


def check_moment(viewer: Viewer, posted: str) -> None:
    if posted != moment(viewer.scene):
        raise RuleError(
            "That button is from another phase, so nothing was done. Use the newest board's.",
            code="outdated",
        )


def attack_from_board(viewer: Viewer, posted: str, target: str) -> Reply:
    """With the first of the member's own who has yet to act, and can reach.

    A button from an earlier phase, like anything else that is in doubt, opens a menu instead.
    """
    viewer.rights.check_may_play()
    scene, mine = viewer.scene, in_order_of_play(viewer.mine)
    if not (mine or viewer.rights.is_gm):
        return screen("", "You have no character in this fight.", [join(viewer.encounter_id)])
    loose = scene.rules.turns == "loose"
    up = [who for who in mine if who.awaited] or [who for who in mine if loose and who.ready]
    if posted != moment(scene) or not up:
        return choose_attacker(viewer, fresh=False)
    foe = resolve(scene, target)
    if not (standing := [who for who in _foes(scene, up[0]) if who.id in foe.ids]):
        raise RuleError(f"You are too late for {foe.name}. Pick another foe.", code="outdated")
    for who in up:
        if reaching.targets(viewer, [who], standing, None):
            return flow.played(viewer, Attack((who.id,), foe.ids, foe.spread))
    return _other_ways(viewer, up, foe)


def _other_ways(viewer: Viewer, up: list[Seen], foe: Found) -> Reply:
    """Why that foe cannot be attacked, with a button for each thing that can be done instead."""
    scene, at = viewer.scene, (viewer.encounter_id, moment(viewer.scene))
    why = playing.refusal(viewer, Attack((up[0].id,), foe.ids, foe.spread))
    open_to = {w.id for who in up for w in reaching.targets(viewer, [who], _foes(scene, who), None)}
    attacks = [
        hit(at[0], scene, band)._replace(label=f"Attack {band.name}")
        for band in finder.bands(who for who in scene.everyone if who.id in open_to)
    ]
    done = Button("Done", custom_id("done", *at), "secondary" if attacks else PRIMARY)
    instead = [*[cast(at[0])] * any(who.fresh for who in up), done]
    return screen("", text.escape(str(why)), *in_rows(attacks[:5]), instead)


def _foes(scene: Scene, who: Seen) -> list[Seen]:
    return [w for w in scene.everyone if are_foes(w.side, who.side) and w.stands and not w.hidden]


def choose_attacker(viewer: Viewer, fresh: bool, page: int = 0) -> Reply:
    """Asks only what is in doubt. A button from an earlier phase never attacks by itself."""
    possible = default_actors.possible_attackers(viewer)
    if len(possible) == 1 or not any(who.ready or _waits(viewer, who) for who in possible):
        who = possible[0]
        theirs = who.owner in (None, viewer.caller.user_id)
        return choose_target(viewer, finder.single(who), fresh and theirs)
    encounter_id = viewer.encounter_id
    options = [
        Button(
            found.name, custom_id("aim", encounter_id, token(found), 0, blows(viewer.scene, found))
        )
        for found in groups_first(possible)
    ]
    return menu("**Who attacks?**", options, page, custom_id("who", encounter_id, page + 1))


def choose_finished(viewer: Viewer) -> Reply:
    """Asks who is done, of a player with several who are awaited, and always of the GM."""
    viewer.rights.check_may_play()
    mine = [who for who in viewer.mine if who.awaited]
    theirs = (
        [who for who in viewer.scene.everyone if who.awaited] if viewer.rights.is_refereeing else []
    )
    if len(mine) == 1 or not (mine or theirs):
        return flow.played(viewer, default_actors.done(viewer))
    at = (viewer.encounter_id, moment(viewer.scene))
    options = [
        Button(found.name, custom_id("finish", *at, token(found)))
        for found in groups_first(mine or theirs)[:PAGE]
    ]
    everyone = [Button("All of mine", custom_id("finish", *at, "mine"))] if mine else []
    rows = in_rows([*options, *everyone])
    return Reply("**Who is done?**", private=True, rows=rows, replaces=True)


def may_act(viewer: Viewer, who: Seen) -> bool:
    return who.in_turn or viewer.rights.is_refereeing or viewer.scene.rules.turns == "loose"


def choose_target(
    viewer: Viewer, attacker: Found, fresh: bool = False, page: int = 0, hand: str = ""
) -> Reply:
    """`hand` is one of HANDS, once someone with two weapons has chosen."""
    viewer.rights.check_may_play()
    access.check_own(viewer, attacker.ids)
    scene, who = viewer.scene, attacker.members[0]
    foes = _foes(scene, who)
    early = not may_act(viewer, who)
    attacks_now = who.ready and (who.first_strike or not early)
    if foes and len(attacker.members) == 1 and _waits(viewer, who) and not attacks_now:
        return _offer_order(viewer, who, foes, page)
    if early:
        foes = [foe for foe in foes if foe.id in who.first_strike]
    two_weapons = len(attacker.members) == 1 and who.weapons and not early
    held_now = hand or HANDS[reaching.shoots(viewer, who)]
    shooting = held_now == HANDS[1] if two_weapons else None
    foes = reaching.targets(viewer, list(attacker.members), foes, shooting)
    if not foes or not any(member.ready for member in attacker.members):
        raise playing.refusal(viewer, Attack(attacker.ids, weapon=hand or None))
    if len(foes) == 1 and fresh and scene.round and who.in_turn and (hand or not two_weapons):
        return flow.played(viewer, Attack(attacker.ids, (foes[0].id,), weapon=hand or None))
    title = f"**{text.escape(attacker.name)} attacks whom?**"
    if len(attacker.members) == 1 and who.numbers and not early:
        left = who.numbers.attacks_left
        up_to = "Up to " if scene.rules.attacks == "ratio" and left > 1 else ""
        title += f"\n-# {up_to}{counted(left, 'attack')} to make"
    if who.feet and not early:
        title += f" · {who.feet} feet off"
    if not two_weapons:
        return target_menu(viewer, title, attacker, foes, page, "first" if early else "all")
    hand = held_now
    held = dict(zip(HANDS, who.weapons, strict=True))
    reply = target_menu(viewer, f"{title} · {text.escape(held[hand])}", attacker, foes, page, hand)
    at = (viewer.encounter_id, token(attacker), 0, blows(scene, attacker))
    weapons = [
        Button(held[each] + " ✓" * (each == hand), custom_id("aim", *at, each)) for each in held
    ]
    # Five rows are the most, and a fifth holds only More.
    reply.rows = [[*weapons, *(more for row in reply.rows[4:] for more in row)], *reply.rows[:4]]
    return reply


def _waits(viewer: Viewer, who: Seen) -> bool:
    """A player's combatant whose phase is still to come, in this round or the next."""
    return who.stands and not (who.in_turn or viewer.rights.is_refereeing)


def _offer_order(viewer: Viewer, who: Seen, foes: list[Seen], page: int) -> Reply:
    encounter_id, name = viewer.encounter_id, text.escape(who.name)
    options = [
        Button(label(found), custom_id("order", encounter_id, who.id, token(found)))
        for found in groups_first(foes)
    ]
    title = f"It is not {name}'s phase.\n**When it comes, {name} attacks whom?**"
    more = custom_id("aim", encounter_id, token(finder.single(who)), page + 1)
    return menu(title, options, page, more)


def target_menu(
    viewer: Viewer, title: str, attacker: Found, foes: list[Seen], page: int, how: str
) -> Reply:
    encounter_id, by, made = viewer.encounter_id, token(attacker), blows(viewer.scene, attacker)
    options = groups_first(foes)
    if len(attacker.members) > 1 and len(foes) > 1:
        sides = {foe.side for foe in foes}
        options[:0] = [side for side in finder.sides(viewer.scene) if side.name in sides]
    buttons = [
        Button(
            label(found),
            custom_id("strike", encounter_id, by, token(found), made, how),
        )
        for found in options
    ]
    more = (
        ("first", encounter_id, moment(viewer.scene))
        if how == "first"
        else ("aim", encounter_id, by)
    )
    weapon = ("", how) if how in HANDS else ()
    return menu(title, buttons, page, custom_id(*more, page + 1, *weapon))


def blows(scene: Scene, attacker: Found) -> int:
    """The attacks made so far. A button carries this count, and so works only once."""
    return sum(who.blows for who in resolve(scene, token(attacker)).members)


def groups_first(everyone: list[Seen]) -> list[Found]:
    groups = [band for band in finder.bands(everyone) if len(band.members) > 1]
    return [*groups, *map(finder.single, everyone)]


def label(found: Found) -> str:
    if found.spread == "random":
        return f"{found.name}, at random"
    if len(found.members) > 1:
        return f"{found.name} ({len(found.members)})"
    who = found.members[0]
    marks = [effect.name for effect in who.effects if effect.helpless][:1]
    return " · ".join([who.name, *marks, *([] if who.condition == "unhurt" else [who.condition])])


def page_of(buttons: list[Button], page: int, more: str) -> list[Button]:
    """As many as a drop-down menu holds. If there are more, the last leads to them."""
    if len(buttons) <= MOST_OPTIONS:
        return buttons
    size = MOST_OPTIONS - 1
    pages = -(-len(buttons) // size)
    following = Button(f"More ({page % pages + 1} of {pages})", more)
    return [*buttons[page % pages * size :][:size], following]


def menu(title: str, buttons: list[Button], page: int, more: str) -> Reply:
    buttons[0] = buttons[0]._replace(style=PRIMARY)
    pages = -(-len(buttons) // PAGE)
    start = page % pages * PAGE
    rows = in_rows(buttons[start : start + PAGE])
    if pages > 1:
        rows.append([Button(f"More ({page % pages + 1} of {pages})", more)])
    return Reply(title, private=True, rows=rows, replaces=True)
