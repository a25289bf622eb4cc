"""Whom the table is waiting for. It ends every public result, above the board."""

from bot.storage.records import Moderation
from cogs.narration import buttons
from cogs.shared import text
from rules.views.view import Scene


def prompt(scene: Scene, moderation: Moderation) -> str:
    if moderation.paused:
        return "Waiting for the GM to resume."
    if scene.decided:
        left = text.names((scene.combatants[id] for id in scene.stranded), most=4)
        lead = f"Left behind: {left}. " * bool(left and scene.retreated)
        lead = "No foes are in sight. " if buttons.is_unopposed(scene) else lead
        return f"{lead}Over to the GM."
    if not scene.round:
        return "Attacks are free until the GM rolls initiative."
    awaited = [who for who in scene.everyone if who.awaited]
    players = text.names((who for who in awaited if who.owner is not None), most=6)
    monsters = text.names((who for who in awaited if who.owner is None), most=4)
    lines = [players and f"{players}, your move.", monsters and f"The GM plays {monsters}."]
    return " ".join(filter(None, lines)) or "Over to the GM."
