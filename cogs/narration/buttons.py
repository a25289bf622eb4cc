"""Which buttons the table is offered. `cogs.presses` answers them."""

from collections.abc import Iterable

from bot.service.campaigns.preparing import tag
from bot.storage.records import Moderation
from cogs.shared.reply import PRIMARY, Button, custom_id
from rules.combatants.combatant import NEUTRAL
from rules.views import finder
from rules.views.finder import Found
from rules.views.view import Scene, Seen


def moment(scene: Scene) -> str:
    """A button that carries this works only in the phase in which it was posted."""
    return f"{scene.round}.{scene.phase}"


def token(found: Found) -> str:
    """A combatant, or the group or the side of one, in a few characters."""
    kind = {"in_turn": "c", "most_hurt": "g", "random": "s"}[found.spread]
    return f"{kind}{found.members[0].id}"


def is_unopposed(scene: Scene) -> bool:
    """Decided only for want of a foe, which is no victory: the GM may have some in hiding."""
    return scene.decided and len({*scene.sides, *scene.routed} - {NEUTRAL}) == 1


def has_foes(scene: Scene) -> bool:
    friendly = {*finder.players_sides(scene), NEUTRAL}
    return any(w.stands and not w.hidden and w.side not in friendly for w in scene.everyone)


def has_players(scene: Scene) -> bool:
    return any(who.owner is not None for who in scene.everyone)


def is_ready(scene: Scene) -> bool:
    """Two sides are here to fight."""
    return len({who.side for who in scene.everyone if not who.hidden} - {NEUTRAL}) > 1


def players_are_up(scene: Scene) -> bool:
    loose = scene.rules.turns == "loose"
    up = (who.awaited or (loose and who.ready) for who in scene.everyone if who.owner is not None)
    return bool(scene.round) and not scene.decided and any(up)


def in_order_of_play(everyone: Iterable[Seen]) -> list[Seen]:
    """A player's characters come before the allies that they run."""
    return sorted(everyone, key=lambda who: not who.is_character)


def on_board(
    id: int, scene: Scene, moderation: Moderation, has_targets: bool
) -> list[list[Button]]:
    """What is due now, above the buttons that are always there."""
    always = [Button("More", custom_id("more", id)), gm(id)]
    if moderation.paused:
        return [[Button("Resume", custom_id("resume", id), PRIMARY), *always]]
    if not scene.round and not scene.decided:
        return [_to_begin(id, scene), [_lit(join(id), not has_players(scene)), *always]]
    if scene.decided:
        return [to_close(id, scene), always]
    due = [*_for_the_gm(id, scene), *_rare(id, scene)][:5]
    if not players_are_up(scene):
        return [due, always]
    # Where players fight one another, no foe's button can stand for all of them.
    if is_duel := len(finder.players_sides(scene)) > 1:
        due = [_lit(attack(id, scene), not has_targets), *due[:4]]
    done = _lit(Button("Done", custom_id("done", id, moment(scene))), not (has_targets or is_duel))
    return [due, [cast(id), done, *always]]


def _to_begin(id: int, scene: Scene) -> list[Button]:
    if is_ready(scene):
        return [initiative(id)]
    if has_foes(scene):
        return []
    return [*_holding_off(id, scene), _lit(add(id), True), module(id)]


def _for_the_gm(id: int, scene: Scene) -> list[Button]:
    awaited = [who for who in scene.everyone if who.awaited]
    up = {who.side for who in awaited if who.owner is None}
    label = "Allies attack" if up <= finder.players_sides(scene) else "Monsters attack"
    due = [Button(label, custom_id("monsters", id, moment(scene)), PRIMARY)] if up else []
    due += [] if awaited else [_lit(pass_phase(id, scene), True)]
    due += [morale(id, scene, side) for side in scene.morale_due if side in up][:2]
    return due + [onward(id)] * scene.subdued


def to_close(id: int, scene: Scene) -> list[Button]:
    """The GM's choices when at most one side stands."""
    end = Button("End encounter", custom_id("end", id))
    if is_unopposed(scene):
        return [*_holding_off(id, scene), _lit(add(id), True), onward(id), end]
    rising = scene.round and any(who.recovering for who in scene.everyone)
    beaten = scene.winner not in finder.players_sides(scene) and not scene.retreated
    return [
        *[Button("Carry the fallen", custom_id("carry", id), PRIMARY)] * scene.can_carry,
        _lit(onward(id), not (scene.can_carry or beaten)),
        _lit(end, beaten),
        *[pursue(id)] * scene.retreated,
        *[pass_phase(id, scene)._replace(label="Play on")] * bool(rising),
    ]


def _holding_off(id: int, scene: Scene) -> list[Button]:
    return [they_attack(id)] * any(who.side == NEUTRAL and who.stands for who in scene.everyone)


def _rare(id: int, scene: Scene) -> list[Button]:
    """Offered only while someone can use them."""
    offered = []
    if any(who.first_strike for who in scene.everyone):
        offered.append(Button("First strike", custom_id("first", id, moment(scene)), PRIMARY))
    if any(who.can_close_in for who in scene.everyone):
        offered.append(Button("Close in", custom_id("close", id, moment(scene))))
    if any(who.disarmed and who.ready and who.in_turn for who in scene.everyone):
        offered.append(Button("Rearm", custom_id("rearm", id)))
    return offered


def level_up(everyone: Iterable[Seen]) -> list[Button]:
    """For each character who has the experience."""
    return [
        Button(
            f"Level up {who.name}", custom_id("levelup", who.character_id, who.new_level), PRIMARY
        )
        for who in everyone
        if who.new_level and who.character_id
    ]


def hit(id: int, scene: Scene, foes: Found) -> Button:
    return Button("Attack", custom_id("hit", id, moment(scene), token(foes)), PRIMARY)


def attack(id: int, scene: Scene) -> Button:
    return Button("Attack", custom_id("attack", id, moment(scene)))


def cast(id: int) -> Button:
    return Button("Cast", custom_id("cast", id))


def pass_phase(id: int, scene: Scene) -> Button:
    return Button("Next", custom_id("next", id, moment(scene)))


def gm(id: int) -> Button:
    return Button("GM", custom_id("gm", id))


def rest(id: int) -> Button:
    return Button("Rest", custom_id("rest", id))


def add(id: int) -> Button:
    return Button("Add monsters", custom_id("add", id))


def module(id: int) -> Button:
    return Button("Module", custom_id("module", id))


def they_attack(id: int) -> Button:
    return Button("They turn hostile", custom_id("parley", id, "war"))


def pursue(id: int) -> Button:
    return Button("They pursue", custom_id("pursue", id))


def stay_behind(name: str) -> Button:
    return Button(f"{name} stays behind", custom_id("stay", tag(name)))


def come_back(name: str) -> Button:
    return Button(f"{name} comes back", custom_id("back", tag(name)))


def missed(name: str) -> list[Button]:
    """The GM's choices for one who has deserted or been left behind."""
    return [come_back(name), Button(f"{name} is gone", custom_id("gone", tag(name)))]


def initiative(id: int, likely: bool = True) -> Button:
    return _lit(Button("Roll initiative", custom_id("initiative", id)), likely)


def onward(id: int) -> Button:
    return Button("Next fight", custom_id("onward", id))


def join(id: int) -> Button:
    return Button("Join", custom_id("join", id))


def ambush(id: int) -> Button:
    return Button("Reveal them", custom_id("ambush", id), PRIMARY)


def morale(id: int, scene: Scene, side: str) -> Button:
    member = next(who.id for who in scene.everyone if who.side == side)
    return Button("Check morale", custom_id("morale", id, f"s{member}"))


def details(id: int, revision: int) -> Button:
    return Button("Details", custom_id("details", id, revision))


def _lit(button: Button, likely: bool) -> Button:
    """The button that the table is waiting for stands out."""
    return button._replace(style=PRIMARY) if likely else button
