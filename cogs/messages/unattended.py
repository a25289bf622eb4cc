"""The pace of an encounter, and what the bot has done by itself."""

from dataclasses import replace

from bot.service.unattended.sequels import Sequel
from bot.storage.records import Pace
from cogs.messages import announce, buttons, text
from cogs.messages.prompt import Prompt, prompt
from cogs.messages.reply import PRIMARY, Button, Reply, custom_id, in_rows
from rules.text.wording import listed

MONSTERS = {"gm": "The GM plays the monsters.", "auto": "The monsters play themselves."}


def pace(chosen: Pace) -> str:
    return f"**Pace.** {MONSTERS[chosen.monsters]}"


def sequel(done: Sequel) -> Reply:
    lines = [line for telling in done.tellings for line in announce.story(telling)]
    if text.length("\n".join(lines)) > announce.ROOM:
        lines = [line for telling in done.tellings for line in announce.story(telling, room=0)]
    line, awaited = _prompt(done)
    called = _called(done) if done.calls and not done.has_more else []
    lines.append(f"{line} {text.mentions(called)}".rstrip())
    offered = {button.custom_id: button for button in [*awaited, *announce.offers(done.played)]}
    return Reply("\n".join(lines), rows=in_rows(list(offered.values())[:25]), pings=called)


def without_prompt(reply: Reply, done: Sequel) -> Reply:
    """A command's result does not call on anyone, when the bot has played on since."""
    before = done.before
    line, awaited = prompt(before.encounter_id or 0, before.public.scene, before.moderation)
    if reply.private:
        return reply
    kept = [button for row in reply.rows for button in row if button not in awaited]
    lines = [each for each in reply.text.splitlines() if not each.startswith(line)]
    return replace(reply, text="\n".join(lines), rows=in_rows(kept), pings=())


def _prompt(done: Sequel) -> Prompt:
    played = done.played
    id, scene = played.encounter_id or 0, played.public.scene
    usual = prompt(id, scene, played.moderation)
    if scene.decided or played.moderation.paused:
        return usual
    if done.has_more:
        go_on = Button("Play on", custom_id("onward", id, buttons.moment(scene)), PRIMARY)
        return Prompt("I play one round at a time. Anyone in the fight can let me go on.", [go_on])
    if not done.wavering:
        return usual
    due = [side for side in done.wavering if side not in scene.morale_checked]
    sides = listed(map(text.side, done.wavering))
    line = f"{sides}: morale {'is due' if due else 'has broken'}, so I wait for the GM."
    if players := [who for who in scene.everyone if who.awaited and who.owner is not None]:
        line += f" Also waiting for {text.names(players, most=6)}."
    return Prompt(line, [*(buttons.morale(id, scene, side) for side in due), *usual.buttons])


def _called(done: Sequel) -> list[int]:
    scene, moderation = done.played.public.scene, done.played.moderation
    stopped = scene.decided or moderation.paused
    owners = [who.owner for who in scene.everyone if who.awaited and not stopped]
    gms = moderation.gms if None in owners or not owners else ()
    return list(dict.fromkeys([*filter(None, owners), *gms]))
