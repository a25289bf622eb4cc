"""What a campaign has come to, added up from the summaries of its fights."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field

from rules.analysis.summary import Outcome, Summary, outcome
from rules.combatants import class_names
from rules.combatants.combatant import NEUTRAL, Character, Combatant, Fate
from rules.views import finder
from rules.views.view import Scene


@dataclass
class Career:
    """One character's part in the campaign."""

    name: str = ""
    title: str = ""
    """Such as "level 4 fighter"."""
    fate: Fate | None = None
    last_fight: str = ""
    felled_by: str = ""
    """Who brought it down in that fight, if anyone did."""
    fights: int = 0
    felled: int = 0
    falls: int = 0
    damage: int = 0
    damage_is_exact: bool = True
    best_hit: int = 0


@dataclass
class CampaignRecord:
    began_at: int = 0
    outcomes: Counter[Outcome] = field(default_factory=Counter)
    rounds: int = 0
    careers: dict[int, Career] = field(default_factory=dict)
    """By `character_id`."""
    beaten: Counter[str] = field(default_factory=Counter)
    """By kind."""
    mightiest: tuple[int, str, str] | None = None
    """The beaten foe with the most Hit Dice: those, its name, and the fight's."""

    def add(
        self, scene: Scene, summary: Summary, afterward: Mapping[int, Combatant], began_at: int
    ) -> None:
        """`afterward` has the characters as they were when the party moved on from this fight."""
        if not (summary.rounds or summary.tallies or summary.falls):
            self._note_sheets(scene, afterward)
            return
        self.began_at = self.began_at or began_at
        self.outcomes[outcome(scene)] += 1
        self.rounds += summary.rounds
        # The characters of a member who has been erased have no owner.
        present = {
            who.id: self.careers.setdefault(who.character_id, Career(who.name))
            for who in scene.everyone
            if who.character_id and who.owner and who.status != "away"
        }
        by_name = {career.name: career for career in self.careers.values()}
        for id, tally in summary.tallies.items():
            has_left = not (tally.who.kind or id in scene.combatants)
            if has_left and (career := by_name.get(tally.who.name)):
                present[id] = career
        for id, career in present.items():
            _add_fight(career, id, scene.name, summary)
        self._note_sheets(scene, afterward)
        self._add_foes(scene, summary)

    def _note_sheets(self, scene: Scene, afterward: Mapping[int, Combatant]) -> None:
        for seen in scene.everyone:
            career, who = self.careers.get(seen.character_id), afterward.get(seen.character_id)
            if career and who and isinstance(who.sheet, Character):
                career.name, career.fate = who.name, who.fate
                career.title = f"level {who.sheet.level} {class_names.title(who.sheet)}"

    def _add_foes(self, scene: Scene, summary: Summary) -> None:
        friendly = {*finder.players_sides(scene), NEUTRAL}
        foes = [
            (who.kind, who.name, who.numbers.hit_dice if who.numbers else 0)
            for who in scene.everyone
            if who.side not in friendly and not who.stands
        ]
        for id, fall in summary.down.items():
            if id not in scene.combatants and (who := fall.event.who).side not in friendly:
                numbers = summary.removed[id].numbers if id in summary.removed else None
                foes.append((who.kind, who.name, numbers[0] if numbers else 0))
        for kind, name, hit_dice in foes:
            if kind:
                self.beaten[kind] += 1
            if kind and hit_dice > (self.mightiest[0] if self.mightiest else 1):
                self.mightiest = hit_dice, name, scene.name


def _add_fight(career: Career, id: int, fight: str, summary: Summary) -> None:
    career.fights += 1
    by = summary.down[id].event.by if id in summary.down else None
    career.last_fight, career.felled_by = fight, by.name if by else ""
    career.felled += len(summary.felled_by(id))
    career.falls += any(f.event.who.id == id and f.event.cause != "declared" for f in summary.falls)
    best = next((hit.points for hit in summary.hits if hit.by.id == id), 0)
    career.best_hit = max(career.best_hit, best)
    if tally := summary.tallies.get(id):
        career.damage += tally.damage
        career.damage_is_exact &= tally.damage_is_exact
