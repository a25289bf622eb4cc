"""The board: one message that shows how the encounter stands."""

from collections import Counter

from bot.storage.records import Moderation
from cogs.narration import buttons, health
from cogs.shared import text
from cogs.shared.reply import Card, Reply
from rules.book import ruleset
from rules.combatants.combatant import NEUTRAL
from rules.reading.statblock import plural
from rules.text import durations
from rules.text.wording import counted, listed
from rules.views import finder
from rules.views.view import Scene, Seen

ROOM = 3000
"""Less than an embed holds: a board that is longer than this is no use on a phone."""
SETTING_UP, PLAYERS_UP, GM_UP, DECIDED = 0x99AAB5, 0x5865F2, 0xD9534F, 0x3BA55D
DEFEAT = 0x4E5058
# The largest group that is listed one by one, and the effects shown on a line: most detail first.
_DETAIL = ((6, 4), (3, 2), (1, 1), (1, 0))


def board(encounter_id: int, revision: int, scene: Scene, moderation: Moderation) -> Reply:
    head = _head(scene, moderation)
    for largest, effects in _DETAIL:
        sides = [_side(scene, side, largest, effects) for side in scene.sides]
        if text.length("\n".join(line for lines in [head, *sides] for line in lines)) <= ROOM:
            break
    else:
        share = max(200, (ROOM - text.length("\n".join(head))) // max(1, len(sides)))
        sides = [[text.clip(lines, share, "…and {} more: see /status")] for lines in sides]
    body = "\n\n".join("\n".join(lines) for lines in [head, *sides])
    title = text.escape(scene.name) + (f" · Round {scene.round}" if scene.round else "")
    changed = ruleset.house_rules(scene.rules)
    footer = ruleset.title(scene.rules) + (", with house rules" if changed else "")
    card = Card(title, [body], _color(scene), footer)
    return Reply(card=card, rows=buttons.on_board(encounter_id, revision, scene))


def verdict(scene: Scene) -> str:
    if scene.retreated:
        return "The party has fled"
    if scene.winner and buttons.is_unopposed(scene):
        return f"{text.side(scene.winner)}: no foes in sight"
    return f"Victory: {text.side(scene.winner)}" if scene.winner else "Nobody is left standing"


def time_left(moderation: Moderation) -> str:
    """Discord counts a timestamp down by itself, so the board needs no edit."""
    if not (clock := moderation.clock):
        return ""
    if clock.stopped_at:
        left = durations.in_words(clock.due_at - clock.stopped_at)
        return f"The clock is stopped, with {left or 'no time'} left."
    return f"Time is up <t:{clock.due_at}:R>; those who are late {moderation.pace.late}."


def _color(scene: Scene) -> int:
    if scene.winner and buttons.is_unopposed(scene):
        return GM_UP
    if scene.decided:
        players = {who.side for who in scene.everyone if who.owner is not None}
        return DEFEAT if players and scene.winner not in players else DECIDED
    if not scene.round:
        return SETTING_UP
    return PLAYERS_UP if any(w.awaited and w.owner for w in scene.everyone) else GM_UP


def _head(scene: Scene, moderation: Moderation) -> list[str]:
    lines = ["**Paused by the GM**"] if moderation.paused else []
    if moderation.idle:
        lines = ["**Paused until someone acts**"]
    awaited = [who for who in scene.everyone if who.awaited]
    if scene.decided:
        lines.append(f"**{verdict(scene)}.** Play can go on until the GM ends the encounter.")
        lines += health.recovering(scene)
        awaited = []
    elif scene.round:
        up = listed(map(text.side, scene.up), most=4) or "the GM"
        lines.append(f"**Up now: {up}**" + (", at once" if scene.tied else ""))
    elif len(scene.sides) > 1:
        lines.append("**Ready.** The GM rolls initiative.")
    else:
        lines.append("**Getting ready.** Players `/join`, and the GM adds monsters.")
    if awaited:
        lines.append(f"Yet to act: {text.names(awaited, most=6)}")
        lines += health.striking_back(awaited)
    elif scene.round and not scene.decided:
        lines.append("All have acted. The GM presses Next.")
    ground = [f"Room for {scene.width} abreast"] if scene.width else []
    ground += [f"{nearest} feet apart"] if (nearest := _nearest(scene)) else []
    lines += [" · ".join(ground)] if ground else []
    if moderation.clock:
        lines.append(time_left(moderation))
    if quick := [who for who in scene.everyone if who.first_strike]:
        lines.append(f"First strike: {text.names(quick, most=4)}")
    if benched := [
        who for who in scene.everyone if who.owner in moderation.benched and not who.absent
    ]:
        lines.append(f"On the bench: {text.names(benched, most=4)}")
    return lines


def _nearest(scene: Scene) -> int:
    fighting = (who for who in scene.everyone if who.stands and who.side != NEUTRAL)
    return min((who.feet for who in fighting), default=0)


def _ranks(scene: Scene, side: str) -> list[str]:
    """The two from which anyone can strike in melee."""
    line = [who for who in scene.in_line if who.side == side]
    rows = {name: [w for w in line if w.rank == n] for n, name in enumerate(("Front", "Next"), 1)}
    said = [f"{name}: {text.names(row, most=4)}" for name, row in rows.items() if row]
    return [" · ".join(said)] if rows["Next"] else []


def _side(scene: Scene, side: str, largest: int, effects: int) -> list[str]:
    groups = [list(b.members) for b in finder.bands(w for w in scene.everyone if w.side == side)]
    surprised = any(who.surprised for group in groups for who in group)
    lines = [f"**{text.side(side)}**" + (" · surprised" if surprised else "")]
    lines += _ranks(scene, side)
    for group in groups:
        if len(group) > largest:
            lines.append(_folded(group, effects, _nearest(scene)))
        else:
            lines += [_line(scene, who, effects) for who in group]
    return lines


def _line(scene: Scene, who: Seen, effects: int) -> str:
    notes = health.notes(who) if who.stands else [who.status]
    felt = [effect for effect in who.effects if who.stands or effect.hp]
    notes += _few([health.effect(effect, in_full=False) for effect in felt[:effects]], len(felt))
    notes += [word for word, so in (("disarmed", who.disarmed), ("rear", who.rear)) if so]
    notes += [f"{who.feet} feet off"] if who.stands and who.feet > _nearest(scene) else []
    if holders := [scene.combatants[id] for id in who.inside_reach_of]:
        notes.append(f"close to {text.names(holders, most=2)}")
    name = text.escape(who.name)
    return " · ".join([f"{health.bar(who)} {name if who.stands else f'~~{name}~~'}", *notes])


def _folded(group: list[Seen], effects: int, nearest: int) -> str:
    bar, notes = health.of_group(group)
    standing = [who for who in group if who.stands]
    marks = Counter(text.escape(effect.name) for who in standing for effect in who.effects)
    marks.update(f"{who.feet} feet off" for who in standing if who.feet > nearest)
    marks.update("disarmed" for who in standing if who.disarmed)
    notes += _few([f"{mark} ×{count}" for mark, count in marks.most_common(effects)], len(marks))
    return " · ".join([f"{bar} {len(group)} {text.escape(plural(group[0].kind))}", *notes])


def _few(shown: list[str], total: int) -> list[str]:
    return [*shown, f"+{counted(total - len(shown), 'effect')}"] if total > len(shown) else shown
