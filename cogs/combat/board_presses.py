"""The buttons that belong to one encounter: the board's, and those of the menus behind it."""

from bot.service.encounters import default_actors, powers, reports, undoing
from bot.service.encounters.access import NO_CHARACTER
from bot.service.unattended import monster_phase, pace
from bot.service.viewer import Viewer
from cogs.combat import menus, power_menus
from cogs.delivery import flow
from cogs.delivery.pressing import press, press_in_fight
from cogs.narration import buttons, narration, unattended
from cogs.narration.announce import announce, announce_move
from cogs.shared import text
from cogs.shared.reply import Reply, private
from rules.errors import RuleError
from rules.play import actions
from rules.play.events import Entered, Event, MoraleChecked
from rules.views import finder


@press_in_fight("initiative")
def _initiative(viewer: Viewer) -> Reply:
    return flow.played(viewer, actions.Initiative())


@press_in_fight("hit")
def _hit(viewer: Viewer, moment: str, target: str) -> Reply:
    return menus.attack_from_board(viewer, moment, target)


@press_in_fight("attack")
def _attack(viewer: Viewer, moment: str) -> Reply:
    return menus.choose_attacker(viewer, fresh=moment == buttons.moment(viewer.scene))


@press_in_fight("who")
def _more_attackers(viewer: Viewer, page: str) -> Reply:
    return menus.choose_attacker(viewer, fresh=False, page=int(page))


@press_in_fight("aim")
def _aim(viewer: Viewer, attacker: str, page: str, blows: str = "", hand: str = "") -> Reply:
    who = menus.resolve(viewer.scene, attacker)
    fresh = blows == str(menus.blows(viewer.scene, who))
    return menus.choose_target(viewer, who, fresh, int(page), hand)


@press_in_fight("strike")
def _strike(viewer: Viewer, attacker: str, target: str, blows: str, how: str) -> Reply:
    who, foe = menus.resolve(viewer.scene, attacker), menus.resolve(viewer.scene, target)
    if menus.blows(viewer.scene, who) != int(blows):
        raise RuleError(
            "That attack has been made. To make another, press Attack again.", code="outdated"
        )
    weapon, first = how if how in menus.HANDS else None, how == "first"
    return flow.played(
        viewer, actions.Attack(who.ids, foe.ids, foe.spread, weapon, first_strike=first)
    )


@press_in_fight("cast")
def _cast(viewer: Viewer, page: str = "0") -> Reply:
    return power_menus.choose_user(viewer, int(page))


@press_in_fight("powers")
def _powers(viewer: Viewer, who: str, page: str) -> Reply:
    return power_menus.of_one(viewer, viewer.seen([int(who)])[0], int(page))


@press_in_fight("power")
def _power(viewer: Viewer, who: str, mark: str, blows: str, page: str) -> Reply:
    user, offer = power_menus.offered(viewer, int(who), mark, int(blows))
    return power_menus.choose_target(viewer, user, offer, int(page))


@press_in_fight("use")
def _use(viewer: Viewer, who: str, mark: str, blows: str, target: str) -> Reply:
    user, offer = power_menus.offered(viewer, int(who), mark, int(blows))
    on = menus.resolve(viewer.scene, target) if target else None
    return flow.played(viewer, powers.use(user, offer.power.name, on))


@press_in_fight("some")
def _use_on_some(viewer: Viewer, who: str, mark: str, blows: str, *ticked: str) -> Reply:
    user, offer = power_menus.offered(viewer, int(who), mark, int(blows))
    if not ticked:
        raise RuleError("Tick at least one of them.")
    on = finder.Found("", tuple(viewer.seen(map(int, ticked))), "in_turn")
    return flow.played(viewer, powers.use(user, offer.power.name, on))


@press_in_fight("flee")
def _flee(viewer: Viewer) -> Reply:
    return power_menus.choose_fleeing(viewer)


@press_in_fight("run")
def _run(viewer: Viewer, moment: str, who: str) -> Reply:
    menus.check_moment(viewer, moment)
    named = viewer.mine if who == "mine" else menus.resolve(viewer.scene, who).members
    if not named:
        raise RuleError(NO_CHARACTER, code="no_character")
    able = [each for each in named if each.fresh and each.stands] or named
    return flow.played(viewer, actions.Flee(tuple(each.id for each in able)))


@press_in_fight("retreat")
def _retreat(viewer: Viewer, moment: str, fallen: str) -> Reply:
    viewer.require_gm()
    menus.check_moment(viewer, moment)
    return flow.played(viewer, actions.Retreat(carry=fallen == "carry"))


@press_in_fight("carry")
def _carry(viewer: Viewer) -> Reply:
    return flow.played(viewer, actions.Carry())


@press_in_fight("first")
def _first_strike(viewer: Viewer, moment: str, page: str = "0") -> Reply:
    """A player's own comes first. The GM's monsters make all of theirs at once."""
    viewer.rights.check_may_play()
    menus.check_moment(viewer, moment)
    quick = [who for who in viewer.scene.everyone if who.first_strike]
    own = [who for who in quick if who.owner == viewer.caller.user_id]
    monsters = tuple(who.id for who in quick if who.owner is None)
    if viewer.rights.is_refereeing and monsters and not own:
        return flow.played(viewer, actions.Attack(monsters, first_strike=True))
    if not (own := own or (quick if viewer.rights.is_refereeing else [])):
        raise RuleError("You have no first strike now. The board says who has one.")
    who = own[0]
    foes = [viewer.scene.combatants[id] for id in who.first_strike]
    title = f"**{text.escape(who.name)} strikes first at whom?**"
    return menus.target_menu(viewer, title, finder.single(who), foes, int(page), "first")


@press_in_fight("rearm")
def _rearm(viewer: Viewer) -> Reply:
    theirs = (
        [who for who in viewer.scene.everyone if who.owner is None]
        if viewer.rights.is_refereeing
        else []
    )
    disarmed = [who for who in [*viewer.mine, *theirs] if who.disarmed and who.ready]
    if not disarmed:
        raise RuleError("Nobody whom you run can rearm now.")
    return flow.played(viewer, actions.Rearm(tuple(who.id for who in disarmed)))


@press_in_fight("done")
def _done(viewer: Viewer, moment: str) -> Reply:
    menus.check_moment(viewer, moment)
    return menus.choose_finished(viewer)


@press_in_fight("finish")
def _finish(viewer: Viewer, moment: str, who: str) -> Reply:
    menus.check_moment(viewer, moment)
    if who == "mine":
        return flow.played(viewer, default_actors.done(viewer))
    return flow.played(viewer, actions.Done(menus.resolve(viewer.scene, who).ids))


@press_in_fight("monsters")
def _monsters(viewer: Viewer, moment: str, _asked: str = "") -> Reply:
    viewer.require_gm()
    menus.check_moment(viewer, moment)
    return announce(monster_phase.play(viewer))


@press_in_fight("next")
def _next(viewer: Viewer, moment: str) -> Reply:
    if not viewer.rights.is_gm:
        awaited = any(who.awaited for who in viewer.mine)
        way = "Press Done when you have finished your turn" if awaited else "Nobody waits for you"
        raise RuleError(f"Next is the GM's. {way}.", code="gm_only")
    menus.check_moment(viewer, moment)
    return flow.played(viewer, actions.Next())


@press_in_fight("auto")
def _play_on(viewer: Viewer, moment: str) -> Reply:
    pace.play_on(viewer)
    menus.check_moment(viewer, moment)
    return unattended.NOTHING_TO_PLAY


@press_in_fight("undo")
def _undo(viewer: Viewer, revision: str) -> Reply:
    return announce_move(undoing.undo_as_shown(viewer, int(revision)), viewer.caller.name)


@press_in_fight("morale")
def _morale(viewer: Viewer, who: str) -> Reply:
    viewer.require_gm()
    scene, id = viewer.scene, int(who[1:])
    side = scene.combatants[id].side if id in scene.combatants else scene.departed.get(id)
    if side in scene.morale_checked:
        raise RuleError(
            "They have checked morale for that already. To roll again, pick them under GM.",
            code="outdated",
        )
    members = (w for w in scene.everyone if w.side == side and w.owner is None and not w.hidden)
    return flow.played(viewer, actions.CheckMorale(tuple(w.id for w in members)))


@press_in_fight("break")
def _break(viewer: Viewer, revision: str, first: str, status: str) -> Reply:
    """Those who failed one morale check, named by the first of them."""
    checks = [e for e in _events(viewer, revision) if isinstance(e, MoraleChecked)]
    broken = {who.id for check in checks if check.group[0].id == int(first) for who in check.group}
    standing = tuple(who.id for who in viewer.scene.everyone if who.id in broken and who.stands)
    if not standing:
        raise RuleError("They are out of the fight already. Undo, under GM, brings them back.")
    return flow.played(viewer, actions.Correct(standing, "status", status))


@press_in_fight("unhide")
def _unhide(viewer: Viewer, revision: str) -> Reply:
    added = {event.who.id for event in _events(viewer, revision) if isinstance(event, Entered)}
    hidden = tuple(who.id for who in viewer.scene.everyone if who.id in added and who.hidden)
    if not hidden:
        raise RuleError("None of them is hidden any more.")
    return flow.played(viewer, actions.Correct(hidden, "hidden", "no"))


@press_in_fight("ambush")
def _ambush(viewer: Viewer) -> Reply:
    viewer.require_gm()
    hidden = tuple(who.id for who in viewer.scene.everyone if who.hidden and who.stands)
    if not hidden:
        raise RuleError("Nobody is hidden any more.")
    return flow.played(viewer, actions.Correct(hidden, "hidden", "no"))


@press("details", changes=False)
def _details(viewer: Viewer, encounter_id: str, revision: str) -> Reply:
    events = reports.details(viewer, int(encounter_id), int(revision))
    return private("\n".join(narration.in_full(events)))


def _events(viewer: Viewer, revision: str) -> tuple[Event, ...]:
    viewer.require_gm()
    if reports.was_undone(viewer, int(revision)):
        raise RuleError(
            "That button is from something that was taken back, so nothing was done.",
            code="outdated",
        )
    return reports.details(viewer, viewer.encounter_id, int(revision))


@press_in_fight("book", changes=False)
def _spell_book(viewer: Viewer, id: str) -> Reply:
    return power_menus.spell_book(viewer, viewer.seen([int(id)])[0])


@press_in_fight("written")
def _write_book(viewer: Viewer, id: str, *ticked: str) -> Reply:
    return power_menus.write_book(viewer, viewer.seen([int(id)])[0], list(ticked))
