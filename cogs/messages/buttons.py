"""Which buttons the table is offered. `cogs.presses` answers them."""

from cogs.messages.reply import PRIMARY, Button, custom_id
from rules.views.view import Scene


def moment(scene: Scene) -> str:
    """A button that carries this works only in the phase in which it was posted."""
    return f"{scene.round}.{scene.phase}"


def on_board(encounter_id: int, revision: int, scene: Scene) -> list[list[Button]]:
    """The players' row, then the GM's."""
    players = [Button("Status", custom_id("status", encounter_id))]
    gm = [Button("Undo", custom_id("undo", encounter_id, revision))]
    if not scene.round:
        players[:0] = [
            Button("Join", custom_id("join", encounter_id)),
            _attack(encounter_id, scene),
        ]
        gm[:0] = [Button("Add monsters", custom_id("add", encounter_id)), initiative(encounter_id)]
    else:
        players[:0] = [_attack(encounter_id, scene), _done(encounter_id, scene)]
        gm[:0] = [_monsters(encounter_id, scene), _next(encounter_id, scene)]
    if any(who.first_strike for who in scene.everyone):
        players.append(
            Button("First strike", custom_id("first", encounter_id, moment(scene)), PRIMARY)
        )
    if any(who.disarmed and who.ready for who in scene.everyone):
        players.append(Button("Rearm", custom_id("rearm", encounter_id)))
    if scene.decided:
        gm.append(Button("End encounter", custom_id("end", encounter_id), PRIMARY))
    return [players, gm]


def to_go_on(encounter_id: int, scene: Scene) -> list[Button]:
    """Under an attack, so that nobody scrolls back to the board in the middle of a phase."""
    if not scene.round or scene.decided:
        return []
    awaited = {who.owner is None for who in scene.everyone if who.awaited}
    players = [_attack(encounter_id, scene), _done(encounter_id, scene)] if False in awaited else []
    gm = [_monsters(encounter_id, scene)] if True in awaited else []
    if gm and players and not scene.tied:
        gm = [gm[0]._replace(label="Allies attack")]
    return players + gm or [_next(encounter_id, scene)]


def initiative(encounter_id: int) -> Button:
    return Button("Roll initiative", custom_id("initiative", encounter_id), PRIMARY)


def details(encounter_id: int, revision: int) -> Button:
    return Button("Details", custom_id("details", encounter_id, revision))


def _attack(encounter_id: int, scene: Scene) -> Button:
    button = Button("Attack", custom_id("attack", encounter_id, moment(scene)))
    up = any(who.awaited and who.owner is not None for who in scene.everyone)
    return _lit(button, up and not scene.decided)


def _done(encounter_id: int, scene: Scene) -> Button:
    return Button("Done", custom_id("done", encounter_id, moment(scene)))


def _monsters(encounter_id: int, scene: Scene) -> Button:
    button = Button("Monsters attack", custom_id("monsters", encounter_id, moment(scene)))
    up = any(who.awaited and who.owner is None for who in scene.everyone)
    return _lit(button, up and not scene.decided)


def _next(encounter_id: int, scene: Scene) -> Button:
    button = Button("Next", custom_id("next", encounter_id, moment(scene)))
    return _lit(button, not scene.decided and not any(who.awaited for who in scene.everyone))


def _lit(button: Button, likely: bool) -> Button:
    """The button that the table is waiting for stands out."""
    return button._replace(style=PRIMARY) if likely else button
