"""What /help answers: a topic, a command, or the next step for this member in this channel."""

from discord import app_commands

from bot.service.campaigns import house_rules
from bot.service.encounters import access
from bot.service.viewer import Viewer
from cogs.delivery import flow
from cogs.delivery.answering import Interaction
from cogs.delivery.pressing import press
from cogs.help import topics
from cogs.narration import buttons
from cogs.shared import text
from cogs.shared.reply import Button, Reply, custom_id, in_rows
from rules.views.view import Seen


async def show(interaction: Interaction, topic: str | None = None) -> None:
    if topic:
        await flow.show(
            interaction,
            lambda viewer: topics.page(topic, _commands(interaction), house_rules.here(viewer)),
        )
    else:
        await flow.show(interaction, _overview)


@press("help", changes=False)
def _page(viewer: Viewer, title: str = "") -> Reply:
    return topics.page(title, rules=house_rules.here(viewer)) if title else _overview(viewer)


def _commands(interaction: Interaction) -> dict[str, str]:
    return {
        command.qualified_name: "\n".join(
            [
                command.description,
                *(f"- `{o.display_name}` {o.description}" for o in command.parameters),
            ]
        )
        for command in interaction.client.tree.walk_commands()
        if isinstance(command, app_commands.Command)
    }


def _overview(viewer: Viewer) -> Reply:
    step, taps = _next_step(viewer)
    titles = ["Playing", "Running a game", *["Server settings"] * viewer.caller.manages_server]
    reading = [Button(title, custom_id("help", title)) for title in (*titles, topics.INDEX)]
    return Reply(step, private=True, rows=[*in_rows(taps), reading])


def _next_step(viewer: Viewer) -> tuple[str, list[Button]]:
    if not viewer.caller.guild_id:
        return "**Here I can `/roll` dice.** Encounters are played in a server's channels.", []
    if viewer.in_encounter:
        return _for_gm(viewer) if viewer.rights.is_refereeing else _for_player(viewer)
    if viewer.has_party:
        return _between_fights(viewer, viewer.latest_id)
    if not viewer.rights.may_become_gm:
        role = viewer.rights.server.gm_role_id
        return (
            f"**There is no encounter here.** Ask <@&{role}> to start one.",
            [],
        )
    return "**There is no encounter here.** Whoever will be the GM types `/encounter start`.", []


def _between_fights(viewer: Viewer, last_id: int) -> tuple[str, list[Button]]:
    lead = "**The party is between fights.**"
    if not viewer.rights.is_refereeing:
        return f"{lead} You can cast, `/heal` and `/rest`.", []
    lines = [
        f"{lead} **Next fight** takes it on.",
        "`/rest` heals it, and `/gm award` gives experience.",
        "`/encounter start` begins afresh, with nobody.",
    ]
    return "\n".join(lines), [buttons.onward(last_id)]


def _for_gm(viewer: Viewer) -> tuple[str, list[Button]]:
    scene, id = viewer.scene, viewer.encounter_id
    taps = buttons.on_board(id, scene, viewer.moderation, has_targets=True)[0]
    if viewer.moderation.paused:
        return "**The encounter is paused.** `/gm resume` lets the players act.", []
    if scene.decided and any(who.hidden and who.stands for who in scene.everyone):
        return "**Only the hidden are left to fight.**", [buttons.ambush(id)]
    if not any(who.owner is None for who in scene.everyone) and not scene.routed:
        return "**Add the foes:** `/encounter add monsters:6 goblins`. The players `/join`.", []
    if scene.decided:
        onward = "" if buttons.is_unopposed(scene) else " **Next fight** also takes the party on."
        ending = "`/encounter end` posts the summary and saves everyone."
        return f"**The fight is decided.** {ending}{onward}", taps
    if not any(who.owner for who in scene.everyone) and not scene.round:
        return "**Have the players `/join`,** then press **Roll initiative**.", taps
    if not scene.round:
        return "**All is ready.** Press **Roll initiative**, or use `/initiative`.", taps
    if quick := [who for who in scene.everyone if who.first_strike and who.owner is None]:
        return f"**First strike: {text.names(quick, most=4)}.** It comes before the rest.", taps
    awaited = [who for who in scene.everyone if who.awaited]
    yours = [who for who in awaited if who.owner is None]
    if yours and yours == awaited:
        return "**Your monsters are up.** Press **Monsters attack**.", taps
    if yours:
        whom = text.names(yours, most=4)
        return f"**Act for {whom}.** The phase passes when the players are done too.", taps
    if awaited:
        return f"**Waiting for {text.names(awaited, most=6)}.** `/next` moves on without them.", []
    return "**Everyone in this phase has acted.** Press **Next**.", taps


def _for_player(viewer: Viewer) -> tuple[str, list[Button]]:
    scene, id, mine = viewer.scene, viewer.encounter_id, viewer.mine
    theirs = [buttons.attack(id, scene), buttons.cast(id)]
    if not viewer.rights.is_gm and (viewer.moderation.paused or viewer.rights.is_benched):
        why = "paused the table" if viewer.moderation.paused else "benched you"
        return f"**Wait for the GM,** who has {why}. `/status` still works.", []
    if not mine:
        return "**Enter the fight** with **Join**, or `/join name:Brom`.", [buttons.join(id)]
    if scene.decided:
        return "**No fight is going on.** The GM ends the encounter, or brings in more foes.", []
    if not any(map(access.can_act, mine)):
        return f"**{_why_idle(mine)}** `/status` shows your sheet.", []
    if not scene.round:
        return "**You are in.** The GM rolls initiative when all are ready.", []
    if any(who.awaited for who in mine):
        return "**You are up.** Press **Attack**, or **Done** to do nothing more.", theirs
    if any(who.first_strike for who in mine):
        first = [Button("First strike", custom_id("first", id, buttons.moment(scene)))]
        return "**You have a first strike,** though it is not your phase.", first
    return "**It is not your turn.** You will be mentioned when it is.", []


def _why_idle(mine: list[Seen]) -> str:
    states = (f"{text.escape(w.name)}: {'helpless' if w.stands else w.status}." for w in mine[:4])
    return f"{' '.join(states)} Only another player or the GM can help."
