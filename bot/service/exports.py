"""An encounter, or all of a server's data, as JSON. The manual lists the fields that stay."""

from typing import Any

import msgspec

from bot.service.seat import Seat
from bot.storage import encounters, journal, roster
from bot.storage.records import EncounterRecord, Entry
from rules.book import ruleset
from rules.book.ruleset import RuleSet
from rules.combatants import injury, stats
from rules.combatants.combatant import Combatant

FORMAT = 1


def encounter(seat: Seat, record: EncounterRecord) -> bytes:
    return _json({"format": FORMAT, **_encounter(seat, record)})


def server(seat: Seat) -> bytes:
    seat.require_manager()
    settings = seat.server
    return _json(
        {
            "format": FORMAT,
            "gm_role": _id(settings.gm_role_id),
            "gm_role_only": settings.gm_role_only,
            "summary_channel": _id(settings.summary_channel_id),
            **_rules(settings.rules),
            "characters": [_combatant(s.who, settings.rules) for s in seat.characters.values()],
            "monsters": list(roster.saved_monsters(seat.scope).values()),
            "encounters": [_encounter(seat, record) for record in encounters.every(seat.scope)],
            "log": [_entry(entry) for entry in journal.between_encounters(seat.scope)],
        }
    )


def _encounter(seat: Seat, record: EncounterRecord) -> dict[str, Any]:
    state = record.state
    return {
        "name": record.name,
        **(_rules(state.rules) if state else {"damaged": True}),
        "round": state.round if state else None,
        "ended": record.ended_at is not None,
        "channel": _id(record.channel_id),
        "gms": [_id(gm) for gm in record.moderation.gms],
        "combatants": [_combatant(w, state.rules) for w in state.combatants.values()]
        if state
        else [],
        "log": [
            {"number": revision, **_entry(entry)}
            for revision, entry in journal.entries(seat.scope, record).items()
        ],
    }


def _entry(entry: Entry) -> dict[str, Any]:
    return {**msgspec.structs.asdict(entry), "user_id": _id(entry.user_id)}


def _rules(rules: RuleSet) -> dict[str, Any]:
    switches = {switch: ruleset.setting(rules, switch) for switch in ruleset.SWITCHES}
    return {"rules": rules.name, "switches": switches}


def _combatant(who: Combatant, rules: RuleSet) -> dict[str, Any]:
    return {
        "name": who.name,
        "side": who.side,
        "hp": who.hp,
        "max_hp": who.max_hp,
        "wounds": [wound.severity for wound in who.wounds],
        "status": injury.status(who, rules),
        "owner": _id(who.owner),
        "hd": stats.hit_dice(who, rules),
        "ac": stats.armor_class(who, rules),
        "hidden": who.hidden,
        "effects": [effect.name for effect in who.effects],
        "sheet": who.sheet,
    }


def _id(id: int | None) -> str | None:
    """Discord's ids are too long for readers that keep JSON's numbers as floats."""
    return None if id is None else str(id)


def _json(value: object) -> bytes:
    return msgspec.json.format(msgspec.json.encode(value), indent=1)
