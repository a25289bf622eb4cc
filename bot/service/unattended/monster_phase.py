"""The monsters' whole phase at one tap of the GM's."""

from bot.service.encounters import default_actors, playing
from bot.service.encounters.playing import Played, Step
from bot.service.seat import Seat, for_cogs
from bot.service.unattended import sparing
from rules import limits
from rules.analysis import tactics
from rules.errors import RuleError
from rules.play.actions import Done, Next


@for_cogs
def play(seat: Seat) -> Played:
    """They act as they would by themselves, and the phase passes. One Undo takes it all back.

    A horde that has too many blows for one step takes a second tap.
    """
    seat.viewer.require_gm()
    scene = seat.viewer.scene
    up = {who.id for who in scene.everyone if who.awaited and who.owner is None}
    if not (scene.round and up):
        return playing.play(seat, default_actors.monsters_attack(seat))
    step = Step(seat, seat.record, by_gm=True)

    def has_moved_on() -> bool:
        return (step.state.round, step.state.phase) != (scene.round, scene.phase)

    planned = tactics.plan(lambda: step.state, lambda who: who.id in up)
    for action in sparing.aimed(planned, lambda: step.state):
        if len(step.events) > limits.BLOWS // 2:
            return step.store()
        try:
            step.act(action)
        except RuleError:
            continue  # An earlier action has felled these attackers, or the last foe in reach.
        if has_moved_on() or step.state.decided():
            return step.store()
    awaited = {w.id for w in step.state.visible() if step.state.is_awaited(w, seat.record.away)}
    if awaited <= up:
        step.act(Next())
    elif awaited & up:
        step.act(Done(tuple(sorted(awaited & up))))
    return step.store()
