"""The summary of an encounter, with its chart and its log."""

from itertools import groupby

from bot.service.encounters.reports import Story
from cogs.narration import board, health, narration
from cogs.narration.sentences import CAUSES
from cogs.shared import text
from cogs.shared.charts import line_chart
from cogs.shared.reply import Card, File, Reply
from cogs.shared.text import escape
from cogs.summary import logbook
from rules.analysis.summary import Fall, Summary, Tally
from rules.book import ruleset
from rules.combatants.combatant import PARTY
from rules.play.events import Awarded, Who
from rules.reading.statblock import plural
from rules.text.wording import capitalized, counted, listed
from rules.views import finder
from rules.views.view import Scene, Seen

ROOM = 3600
LARGEST_LISTED = 4
CHART = "strength.png"
GOLD = 0xE0A526


def summary(story: Story) -> Reply:
    scene, facts = story.scene, story.summary
    sections = _sections(story, LARGEST_LISTED)
    if text.length(_joined(sections)) > ROOM:
        share = max(150, ROOM // len(sections))
        sections = [[text.clip(lines, share, "…and {} more")] for lines in sections]
    files = [_chart(facts)] if facts.strength else []
    if scene.ended:
        whole = _joined(_sections(story, largest=len(scene.combatants)))
        files.append(logbook.log_file(story, whole))
    title = escape(scene.name) + ("" if scene.ended else ": the story so far")
    image = CHART if facts.strength else None
    early = " · Ended too soon? The GM can /undo." if scene.ended and not scene.decided else ""
    card = Card(title, [_joined(sections)], GOLD, ruleset.title(scene.rules) + early, image)
    return Reply(card=card, files=files)


def _joined(sections: list[list[str]]) -> str:
    return "\n\n".join("\n".join(lines) for lines in sections)


def _sections(story: Story, largest: int) -> list[list[str]]:
    scene, facts = story.scene, story.summary
    sides = [_side(scene, facts, side, largest) for side in scene.sides]
    left = _off_the_board(scene, facts)
    sections = [
        [_outcome(scene, facts)],
        *sides,
        left and ["**Off the board**", *left],
        _falls(facts.falls),
        _closing(scene, facts, story.experience),
    ]
    return [lines for lines in sections if lines]


def _off_the_board(scene: Scene, facts: Summary) -> list[str]:
    """Those who struck a blow or were beaten, and have since been removed or hidden."""
    fell = {fall.event.who.id for fall in facts.falls}
    gone = {id: event.who for id, event in facts.removed.items()}
    gone |= {id: tally.who for id, tally in facts.tallies.items()}
    alike: dict[str, list[Who]] = {}
    for id in sorted(gone.keys() - scene.combatants.keys()):
        notes = [_deeds([facts.tallies[id]])] if id in facts.tallies else []
        numbers = facts.removed[id].numbers if id in facts.removed else None
        notes += [_numbers(*numbers)] if numbers else []
        alike.setdefault(f"{' (fell)' * (id in fell)}: {' · '.join(notes)}", []).append(gone[id])
    return [text.names(everyone) + notes for notes, everyone in alike.items()]


def _outcome(scene: Scene, facts: Summary) -> str:
    rounds = f"after {counted(facts.rounds, 'round')}" if facts.rounds else "before initiative"
    if scene.decided:
        return f"**{board.verdict(scene)}**, {rounds}."
    return f"**{'Ended undecided' if scene.ended else 'Undecided'}** {rounds}."


def _side(scene: Scene, facts: Summary, side: str, largest: int) -> list[str]:
    lines = [f"**{text.side(side)}**"]
    for band in finder.bands(who for who in scene.everyone if who.side == side):
        group = list(band.members)
        for part in [group] if len(group) > largest else [[who] for who in group]:
            tallies = [facts.tallies[who.id] for who in part if who.id in facts.tallies]
            notes = [_deeds(tallies)] if tallies else []
            known = [who.numbers for who in part if who.numbers and not who.is_character]
            kinds = (_numbers(n.hit_dice, n.ac) for n in known)
            notes += list(dict.fromkeys(kinds))[:3]
            lines.append(_state(part) + (f"\n└ {' · '.join(notes)}" if notes else ""))
    return lines


def _numbers(hit_dice: int, ac: str) -> str:
    return f"HD {hit_dice or 'under 1'}, AC {ac}"


def _state(part: list[Seen]) -> str:
    if len(part) == 1:
        who = part[0]
        # No hit points says as much as "vanquished", and keeps to one line on a phone.
        implied = "vanquished" if who.numbers and who.numbers.hp <= 0 else None
        said = (note for note in health.notes(who) if note != implied)
        return " · ".join([f"{health.bar(who)} {escape(who.name)}", *said])
    bar, notes = health.of_group(part)
    if numbers := [who.numbers for who in part if who.numbers]:
        notes.insert(0, f"{sum(n.hp for n in numbers)}/{sum(n.max_hp for n in numbers)} hp")
    return " · ".join([f"{bar} {len(part)} {escape(plural(part[0].kind))}", *notes])


def _deeds(tallies: list[Tally]) -> str:
    def count(what: str) -> int:
        return sum(getattr(tally, what) for tally in tallies)

    parts = [f"{count('hits')} of {count('attacks')} hit"] if count("attacks") else []
    if count("hits") or count("damage") or not parts:
        parts.append(f"{count('damage')} damage")
    parts += [counted(count("criticals"), "critical")] if count("criticals") else []
    parts += [f"{counted(count('wounds'), 'wound')} dealt"] if count("wounds") else []
    return ", ".join(parts)


def _falls(falls: list[Fall]) -> list[str]:
    lines = []
    alike = groupby(
        falls, lambda f: (f.round, f.event.by, f.event.cause, f.event.status, f.in_fantasy_combat)
    )
    for (round, by, cause, status, fantasy), group in alike:
        who = text.names((fall.event.who for fall in group), most=4)
        did = "routed" if status == "fled" else "felled"
        what = f"{escape(by.name)} {did} {who}" if by else f"{who}: {status}"
        why = "0 hp" if cause == "hp" else CAUSES[cause] or ("fantasy combat" if fantasy else "")
        lines.append((f"Round {round}: " if round else "") + what + (f" ({why})" if why else ""))
    return ["**The fallen**", *lines] if lines else []


def _closing(scene: Scene, facts: Summary, experience: int | None) -> list[str]:
    lines = []
    if point := facts.turning_point:
        foes = dict.fromkeys(f.event.who for f in point.falls if f.event.who.side != point.side)
        fell = text.names(foes, most=3)
        lines.append(
            f"**Turning point:** round {point.round} went to {text.side(point.side)}"
            + (f", and took {fell} out of the fight." if fell else ".")
        )
    sides = dict.fromkeys([*scene.sides, *scene.routed])
    if luck := [line for side in sides if (line := _luck(facts, side))]:
        lines.append(f"**Luck:** {'; '.join(luck[:4])}.")
    if experience:
        lines.append(f"**Experience:** {experience:,}{_shares(facts.awards)}.")
    lines += narration.in_full(facts.missing)
    if due := [who for who in scene.everyone if who.new_level and scene.ended]:
        earned = (f"{escape(who.name)} ({who.new_level})" for who in due)
        lines.append(f"**A new level is earned:** {listed(earned, most=15)}.")
    return lines


def _shares(awards: list[Awarded]) -> str:
    alike: dict[tuple[int, str], list[Who]] = {}
    for award in awards:
        note = f" (with {award.bonus:+}%)".replace("-", "−") if award.bonus else ""
        note += " (one level at a time)" * award.capped
        alike.setdefault((award.experience, note), []).append(award.who)
    if len(alike) == 1:
        ((share, note),) = alike
        return f", or {share:,}{note} for each character" if awards[1:] or note else ""
    shares = (
        f"{text.names(who, most=4)} {share:,}{' each' * (len(who) > 1)}{note}"
        for (share, note), who in alike.items()
    )
    return f". Shares: {'; '.join(shares)}" if alike else ""


def _luck(facts: Summary, side: str) -> str | None:
    tallies = [
        tally for tally in facts.tallies.values() if tally.who.side == side and tally.attacks
    ]
    if not tallies or any(tally.expected_hits is None for tally in tallies):
        return None
    hits = counted(sum(tally.hits for tally in tallies), "hit")
    expected = sum(tally.expected_hits or 0 for tally in tallies)
    if not (expected or any(tally.hits for tally in tallies)):
        return None
    return f"{text.side(side)} landed {hits}, {expected:.1f} expected"


def _chart(facts: Summary) -> File:
    # The party comes first, so that it has the same color in every fight.
    last = dict(sorted(facts.strength[-1].items(), key=lambda entry: entry[0] != PARTY))
    series = {
        capitalized(side): [shares.get(side, 1.0) for shares in facts.strength] for side in last
    }
    labels = ["Start", *map(str, range(1, len(facts.strength)))]
    ends = listed(f"{side} ends at {share:.0%}" for side, share in last.items())
    alt = f"Line chart of each side's hit points still in the fight, by round: {ends}."
    return File(CHART, line_chart("Strength after each round", labels, series), alt)
