"""One event in words."""

from cogs.narration import attacks, harm, health, placings, powers
from cogs.shared import text
from cogs.shared.text import escape
from rules.book import games, ruleset
from rules.book.ruleset import RuleSet
from rules.play import events as ev
from rules.text.wording import counted, listed

CAUSES = {
    "hp": "out of hit points",
    "wound_count": "more wounds than Hit Dice",
    "wound_depth": "a wound deeper than Hit Dice",
    "wound_sum": "wounds that add up to more than Hit Dice",
    "death_save": "a failed save against death",
    "declared": "",
}


def sentence(event: ev.Event, subjects: list[ev.Who]) -> str:
    who = text.names(subjects)
    many = len(subjects) > 1
    s, is_, has = ("", "are", "have") if many else ("s", "is", "has")
    match event:
        case ev.Joined():
            rolled = f" · hit dice{text.amount(event.hit_dice)}" if event.hit_dice else ""
            verb = "joins, a new character" if event.new else "joins"
            return f"**{who} {verb}.**\n-# {escape(event.sheet)}{rolled}{sheet_notes(event)}"
        case ev.Revised():
            news = f"reaches level {event.earned}!" if event.earned else "is changed."
            line = f"**{who} {news}** {escape(event.sheet)}"
            if event.max_hp != event.old_max_hp and not event.changes:
                line += f" · max hp {event.old_max_hp} → {event.max_hp}"
            rolled = f" · hit dice{text.amount(event.hit_dice)}" if event.hit_dice else ""
            return line + rolled + sheet_notes(event)
        case ev.Entered():
            unseen = ", hidden" if event.who.hidden else ""
            side = "" if event.who.side == "monsters" else f" for {text.side(event.who.side)}"
            return f"**{who} enter{s} the fight{side}{unseen}.**"
        case ev.Arrived():
            return f"{who} walk{s} in."
        case ev.Placed():
            return placings.placed(event, who, many)
        case ev.GroundSet():
            return placings.ground_set(event)
        case ev.Rested():
            healed = f", healing **{event.points}**" if event.points else ""
            healed += text.amount(event.throw) if event.throw else ""
            back = " Powers are back." if event.powers else ""
            return f"{who} rest{s} for {counted(event.days, 'day')}{healed}.{back}"
        case ev.Awarded():
            return _awarded(event, who)
        case ev.Refitted():
            return f"The numbers of {who} are corrected."
        case ev.Removed():
            return f"{who} {is_} gone from the board."
        case ev.Revealed():
            return f"**{who} appear{s}!**"
        case ev.BlowStruck():
            return attacks.in_full(event)
        case ev.PowerUsed():
            return powers.used(event)
        case ev.Unaffected():
            return f"{who} {is_} not affected by {escape(event.power)}."
        case ev.Happened():
            roll = text.amount(event.throw) if event.throw else ""
            return f"{who} {escape(event.what)}{roll}."
        case ev.Turned():
            return powers.turned(event, who, is_)
        case ev.Drained():
            return powers.drained(event)
        case ev.Reminded():
            return powers.reminded(event)
        case ev.Closed():
            step = "steps inside the reach of" if event.inside else "steps back from"
            return f"{who} {step} {escape(event.target.name)}."
        case ev.FoughtFantasy():
            return _fantasy(event)
        case ev.Rearmed():
            return f"{who} spend{s} the round rearming."
        case ev.Finished():
            return f"{who} {is_} done."
        case ev.Hurt():
            share = "" if event.points == event.throw.total else f" of {event.throw.total}"
            amount = f"**{event.points}**{share} damage{text.amount(event.throw)}"
            amount += {"": "", "doubles": ", doubled"}.get(event.resisted, ", partly resisted")
            return f"{who} take{s} {amount}{_note(event.note)}"
        case ev.Wounded():
            return f"{who} takes a **wound of severity {event.severity}**{_note(event.note)}"
        case ev.Healed():
            return harm.healed(event, who, is_)
        case ev.Saved():
            return harm.saves([event])
        case ev.Fell():
            verb = has if event.status in ("fled", "surrendered") else is_
            cause = CAUSES[event.cause]
            return f"**{who} {verb} {event.status}**" + (f": {cause}." if cause else ".")
        case ev.Rose():
            return f"**{who} {is_} standing again.**"
        case ev.Corrected():
            return _corrected(event)
        case ev.Affected() if event.stage == "ticked":
            return harm.ticked(event, who, s)
        case ev.Affected() if event.stage == "began":
            effect = event.effect
            idle = not (effect.parts or effect.hp or effect.helpless or effect.source)
            note = "\n-# Only a label: it was given no attack, defense, hp or helpless." * idle
            note += f" Now on the side of {text.side(event.who.side)}." if effect.home else ""
            return f"{who}: **{health.effect(effect)}**.{note}"
        case ev.Affected():
            if "vanishes" in event.effect.parts:
                return f"{who} vanish{'' if many else 'es'}."
            back = f" Back with {text.side(event.effect.home[0])}." if event.effect.home else ""
            return f"{who}: {escape(event.effect.name)} ends.{back}"
        case ev.MoraleChecked():
            against = "" if event.score is None else f" against {event.score}"
            if event.modifier and event.score not in (2, 12):
                against += f" ({text.signed(event.modifier)} to the score)"
            result = "It holds." if event.held else "**It breaks!**"
            return (
                f"Morale of {text.names(event.group)}: {text.faces(event.throw)}{against}. {result}"
            )
        case ev.MoraleDue():
            why = "half are down" if event.half_down else "first loss"
            if event.by_blood:
                why = "badly hurt and alone" if event.half_down else "first blood"
            return f"-# {text.side(event.side)}: {why}, so the GM may check morale."
        case ev.SurpriseChecked():
            roll = (
                f" ({text.faces(event.throw)}, on 1–{event.on})".replace("1–1", "1")
                if event.throw
                else ""
            )
            result = "**surprised**, losing round 1" if event.surprised else "not surprised"
            alert = f" That does not catch {escape(listed(event.alert))}." if event.alert else ""
            return f"{text.side(event.side)}: {result}{roll}.{alert}"
        case ev.RoundBegan():
            return _round(event)
        case ev.PhaseBegan():
            up = listed(map(text.side, event.names), most=4) or "the GM"
            return f"**Up now: {up}**" + (", at once" if event.tied else "")
        case ev.RulesChanged() if event.title:
            moved = (f"{s.replace('_', ' ')}: {new}" for s, _, new in event.changes if s != "game")
            small = " · ".join(moved)
            return f"**The rules change:** {event.title}." + f"\n-# {small}" * bool(small)
        case ev.RulesChanged():
            changes = (
                f"\n{escape(switch)}: {old} → **{new}**" for switch, old, new in event.changes
            )
            return f"**The rules change** ({event.name}).{''.join(changes)}"
        case ev.Decided():
            return "**The fight is decided.**"
        case ev.Ended():
            return "**The encounter ends.**"


def _awarded(event: ev.Awarded, who: str) -> str:
    bonus = f" ({event.bonus:+}%)".replace("-", "−") if event.bonus else ""
    line = f"{who} gains **{event.experience:,}** XP{bonus}, and has {event.total:,}."
    line += " The rest is lost: it is one level at a time." * event.capped
    return line + (f" **That is enough for level {event.level}.**" if event.level else "")


def sheet_notes(event: ev.Joined | ev.Revised) -> str:
    changes = [f"{escape(c.entry)} {escape(c.old)} → {escape(c.new)}" for c in event.changes]
    lines = [f"**Changed:** {' · '.join(changes)}"] if changes else []
    if isinstance(event, ev.Joined) and event.scores:
        lines.append(" · ".join(f"{name} **{throw.total}**" for name, throw in event.scores))
        lines.append(f"-# 3d6 each: {' · '.join(text.faces(throw) for _, throw in event.scores)}")
    return "".join(f"\n{line}" for line in [*lines, *attacks.cautions(event.cautions)])


def rules(chosen: RuleSet) -> str:
    """A rule set's name, with the switches that have been moved."""
    changed = ruleset.house_rules(chosen)
    house = ", ".join(f"`{change.switch}` {change.new}" for change in changed)
    return f"**{chosen.name}** in {games.GAMES[chosen.game].title}" + (
        f", with {house}" if house else ""
    )


def _note(note: str) -> str:
    return f": {escape(note)}" if note else "."


def _fantasy(event: ev.FoughtFantasy) -> str:
    result = {
        "vanquished": "Over it!",
        "driven_back": "Equal: driven back.",
        "nothing": "Under: no harm.",
    }
    return (
        f"**{escape(event.who.name)} meets {escape(event.target.name)} in fantasy combat:** "
        f"{text.faces(event.throw)} against {event.needs}. {result[event.result]}"
    )


def _corrected(event: ev.Corrected) -> str:
    line = f"Corrected {escape(event.who.name)}'s {escape(event.field)}"
    if event.old is None or event.new is None:
        return f"{line}."
    old, new = (v if event.field == "owner" else escape(v) for v in (event.old, event.new))
    return f"{line}: {old} → **{new}**."


def _round(event: ev.RoundBegan) -> str:
    places = []
    for place in event.places:
        if event.by_weapon:
            why = "".join(f"{term.label} {term.value}, " for term in place.terms)
            places.append(f"{text.side(place.name)} ({why}{text.faces(place.throw)})")
        else:
            places.append(
                f"{text.side(place.name)} {text.faces(place.throw)}{text.terms(place.terms)}"
            )
    if len(places) > 8:
        places[8:] = [f"{len(places) - 8} more"]
    order = f"\n-# Initiative: {', '.join(places)}" if places else ""
    return f"### Round {event.round}{order}"
