"""The private menus behind Cast and Flee: who, which power, and on whom."""

from dataclasses import replace

from bot.service.characters import editing
from bot.service.encounters import playing, powers
from bot.service.encounters.powers import Offer
from bot.service.viewer import Viewer
from cogs.combat import menus
from cogs.delivery import flow
from cogs.narration.announce import announce
from cogs.narration.buttons import moment
from cogs.shared import text
from cogs.shared.reply import (
    DANGER,
    MOST_OPTIONS,
    Button,
    Option,
    Reply,
    Select,
    custom_id,
    in_rows,
    screen,
    with_aside,
)
from rules.book.powers import Power, write
from rules.combatants.combatant import LASTING, are_foes
from rules.errors import RuleError
from rules.play.actions import Flee
from rules.text.wording import capitalized
from rules.views import finder
from rules.views.finder import Found
from rules.views.view import Seen


def choose_user(viewer: Viewer, page: int = 0) -> Reply:
    """The GM goes straight to the monsters' powers."""
    possible = powers.possible_users(viewer)
    if options := monsters_powers(viewer, possible):
        more = custom_id("cast", viewer.encounter_id, page + 1)
        return menus.menu("**Which power?**", options, page, more)
    if len(possible) == 1:
        return choose_power(viewer, possible[0])
    options = [Button(w.name, custom_id("powers", viewer.encounter_id, w.id, 0)) for w in possible]
    more = custom_id("cast", viewer.encounter_id, page + 1)
    return menus.menu("**Who casts?**", options, page, more)


def monsters_powers(viewer: Viewer, among: list[Seen]) -> list[Button]:
    """Of monsters that are alike, the first stands for the rest."""
    having = [who for who in among if who.owner is None and who.fresh and who.powers]
    alike = {(who.kind, who.powers): who for who in reversed(having)}
    return [
        _button(viewer, who, offer, f"{who.name}: ")
        for who in having
        if who in alike.values()
        for offer in powers.offers(viewer, who)
    ]


def offer_before_attacking(viewer: Viewer, attackers: list[Seen]) -> Reply | None:
    if not (options := monsters_powers(viewer, attackers)):
        return None
    attack = Button(
        "All attack", custom_id("monsters", viewer.encounter_id, moment(viewer.scene), "all")
    )
    rows = [*in_rows(options[: menus.PAGE]), [attack]]
    return Reply("**Use a power, or attack?**", private=True, rows=rows, replaces=True)


def choose_power(viewer: Viewer, who: Seen, page: int = 0) -> Reply:
    viewer.rights.check_may_play()
    offers = powers.offers(viewer, who)
    if not offers:
        raise RuleError(f"{who.name} has no power to use. /cast takes any that I know, by name.")
    book = powers.spell_book(viewer, who)
    if book and book.is_wanted:
        return spell_book(viewer, who)
    if not _may_use(viewer, who):
        raise playing.refusal(viewer, powers.use(who, offers[0].power.name, None))
    title = f"**{text.escape(who.name)} uses what?**\n-# `/cast` takes any other."
    more = custom_id("powers", viewer.encounter_id, who.id, page + 1)
    options = [_button(viewer, who, offer) for offer in offers]
    if book:
        options.append(Button("Spell book", custom_id("book", viewer.encounter_id, who.id)))
    return menus.menu(title, options, page, more)


def _may_use(viewer: Viewer, who: Seen) -> bool:
    return who.fresh and (who.unhurried or menus.may_act(viewer, who))


def spell_book(viewer: Viewer, who: Seen) -> Reply:
    """Its menu, above the powers that need no book."""
    viewer.rights.check_may_play()
    if not (book := powers.spell_book(viewer, who)):
        raise RuleError(
            f"{who.name} casts from no spell book now. Press Cast again.", code="outdated"
        )
    shown = sorted(list(book.within_reach.items())[:MOST_OPTIONS], key=lambda pair: pair[::-1])
    id = custom_id("written", viewer.encounter_id, who.id)
    options = [Option(name, name, f"Level {n}", name in book.written) for name, n in shown]
    select = Select(id, "Tick the spells", options, 0, len(options))
    others = [
        o for o in powers.offers(viewer, who) if o.power.name not in book.within_reach or o.on_sheet
    ]
    lines = [f"**What is in {text.escape(who.name)}'s spell book?**"]
    lines += ["-# `/character edit book:` takes any other."] * (len(book.within_reach) > len(shown))
    rows = in_rows([_button(viewer, who, offer) for offer in others[: menus.PAGE]])
    return screen("", "\n".join(lines), select, *rows)


def write_book(viewer: Viewer, who: Seen, ticked: list[str]) -> Reply:
    """Spells that the menu had no room for stay in the book. Then comes the choice of a power."""
    book = powers.spell_book(viewer, who)
    shown = list(book.within_reach)[:MOST_OPTIONS] if book else []
    kept = [name for name in (book.written if book else ()) if name not in shown]
    told = announce(editing.write_book(viewer, who.character_id, [*ticked, *kept]))
    if not (_may_use(viewer, who) and (ticked or kept)):
        return told
    return with_aside(told, replace(choose_power(viewer, who), replaces=False))


def _button(viewer: Viewer, who: Seen, offer: Offer, lead: str = "") -> Button:
    left = "" if offer.uses_left is None else f" ({offer.uses_left})"
    id = custom_id("power", viewer.encounter_id, who.id, offer.short_id, who.blows, 0)
    return Button(f"{lead}{offer.power.name}{left}", id)


def offered(viewer: Viewer, id: int, mark: str, blows: int) -> tuple[Seen, Offer]:
    """What a button was made for, if nothing has been used since."""
    viewer.rights.check_may_play()
    (who,) = viewer.seen([id])
    offer = next((offer for offer in powers.offers(viewer, who) if offer.is_called(mark)), None)
    if offer is None or who.blows != blows:
        raise RuleError(
            "That menu is out of date, so nothing was done. Press Cast again.", code="outdated"
        )
    return who, offer


def choose_target(viewer: Viewer, who: Seen, offer: Offer, page: int) -> Reply:
    """Nobody is asked where there is no choice: a shield, a blessing, turning, a last foe."""
    power = offer.power
    targets = _likely_targets(viewer, who, power)
    limits = power.targeting
    takes_all = limits.most is None and (power.has("turn") or not power.harms)
    takes_all = takes_all or (not power.harms and 1 < len(targets) <= (limits.most or 0))
    few = len(targets) < (1 if limits.optional else 2)
    if limits.on_self or (takes_all and not power.has("dispel")) or not power.is_active or few:
        return flow.played(viewer, powers.use(who, power.name, None))
    options = menus.groups_first(targets)
    if limits.most != 1 or (who.owner is None and power.harms):
        sides = [
            side for side in finder.sides(viewer.scene) if side.members[0].side in _sides(targets)
        ]
        whole = [side.in_sight() for side in sides]
        wider = [side for side in whole if all(side.ids != found.ids for found in options)]
        options = [*(side for side in wider if len(finder.bands(side.members)) > 1), *options]
    at = (viewer.encounter_id, who.id, offer.short_id, who.blows)
    buttons = [Button(_label(f, power), custom_id("use", *at, menus.token(f))) for f in options]
    title = f"**{text.escape(power.name)}, on whom?**\n-# {text.escape(write(power))}"
    return menus.menu(title, buttons, page, custom_id("power", *at, page + 1))


def _likely_targets(viewer: Viewer, who: Seen, power: Power) -> list[Seen]:
    in_sight = [each for each in viewer.scene.everyone if not each.hidden]
    side = [
        each
        for each in in_sight
        if (are_foes(each.side, who.side) if power.harms else each.side == who.side)
    ]
    if power.has("dispel"):
        return [each for each in in_sight if each.effects]
    if power.has("restore", "cure") and not power.has("heal", "heal_all"):
        return [each for each in side if each.effects or each.status in LASTING]
    if power.has("heal", "heal_all"):
        alive = ("standing", "vanquished", "dying")
        return [
            each
            for each in side
            if each.status in alive
            and (each.condition != "unhurt" or (each.effects and power.has("cure")))
        ]
    return [each for each in side if each.stands or (each.recovering and power.has("damage"))]


def _sides(everyone: list[Seen]) -> set[str]:
    return {who.side for who in everyone}


def _label(found: Found, power: Power) -> str:
    if found.spread == "random" and power.targeting.most is None:
        return f"All of {capitalized(found.name)}"
    return menus.label(found)


def choose_fleeing(viewer: Viewer) -> Reply:
    """Always asks, since only the GM can take it back."""
    possible = powers.possible_users(viewer)
    together = _retreats(viewer) if viewer.rights.is_refereeing else []
    if not (together or any(_may_use(viewer, who) for who in possible)):
        raise playing.refusal(viewer, Flee((possible[0].id,)))
    at = (viewer.encounter_id, moment(viewer.scene))
    options = [
        Button(
            f"{found.name} flee{'s' * (len(found.members) == 1)}",
            custom_id("run", *at, menus.token(found)),
            DANGER,
        )
        for found in menus.groups_first(possible)[: menus.PAGE]
    ]
    if sum(who.stands and _may_use(viewer, who) for who in viewer.mine) > 1:
        options.append(Button("All of mine flee", custom_id("run", *at, "mine"), DANGER))
    rows = in_rows([*options, *together])
    return Reply("**Leave this fight for good?**", private=True, rows=rows, replaces=True)


def _retreats(viewer: Viewer) -> list[Button]:
    """Parting blows may fell some on the way, so carrying is the choice when nobody is down."""
    scene, ours = viewer.scene, finder.players_sides(viewer.scene)
    if not any(who.stands and who.side in ours for who in scene.everyone):
        return []
    carried, left = (
        text.unmarked(text.names((scene.combatants[id] for id in ids), most=2))
        for ids in (scene.portable, scene.stranded)
    )
    labels = {"carry": f"Retreat, leaving {left}" if left else "The party retreats"}
    if carried:
        labels = {"carry": f"Retreat, carrying {carried}", "leave": f"Retreat, leaving {left}"}
    at = (viewer.encounter_id, moment(scene))
    return [Button(label, custom_id("retreat", *at, how), DANGER) for how, label in labels.items()]
