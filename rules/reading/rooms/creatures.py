"""What a module's prose may call a monster, whether or not there are numbers for it."""

from collections import Counter
from collections.abc import Iterable
from functools import cached_property, lru_cache

from rules.book.monster import Monster
from rules.reading.statblock import singular
from rules.text.names import key

_RANKS = (
    "boss captain champion chief chieftain cleric king leader lieutenant lord mage magicuser "
    "priest priestess queen sergeant shaman sorcerer sorceress subchief warlord witch wizard"
)
_ROLES = (
    "alchemist archer bodyguard cook female fighter guard handler hunter jailer lookout male miner "
    "raider scout sentry servant slave smith soldier spearman thief torturer warrior worker"
)
_OTHERS = (
    "aboleth ankheg ant ape apparition assassin baboon badger banshee barghest bat beast bee "
    "beetle behir beholder buccaneer bulette cat caveman centipede chameleon choker cloaker "
    "cockroach construct couatl crab crawler crayfish darkmantle demon devil dinosaur dog dragon "
    "dragonfly drake drider drow duergar eagle eel elemental ettercap ferret flayer frog ghost "
    "giant golem grimlock grub hag hawk homunculus hornet horror hound hyena imp jackal jaguar "
    "jelly kraken lamia lamprey leech leopard leprechaun lizard locust maggot mammoth mastiff "
    "mephit mercenary mermaid mimic mongrelman monk morlock myconid naga nymph octopus ooze "
    "otyugh phantom piercer poltergeist pudding quasit rakshasa rat remorhaz revenant roper "
    "sahuagin satyr scarecrow scorpion serpent shark shedu shrew slime slug snail snake sphinx "
    "spider spirit sprite squid succubus swarm tarantula termite thug tick toad trapper triton "
    "turtle viper vulture wasp weasel wisp wolverine worg worm xorn yeti"
)
RANKS = frozenset(_RANKS.split())
"""One of these is seldom as weak as the rest of its kind."""
ROLES = frozenset(_ROLES.split())
CREATURES = RANKS | (ROLES - {"female", "male"}) | frozenset(_OTHERS.split())
_ALSO_CALLED = {
    "blackwidow": "giantspider",
    "blackwidowspider": "giantspider",
    "doppleganger": "doppelganger",
    "driverant": "giantant",
    "gecko": "giantlizard",
    "giantcrabspider": "crabspider",
    "giantgecko": "giantlizard",
    "greyooze": "grayooze",
    "grizzlybear": "bear",
    "killerbee": "giantbee",
    "lizardfolk": "lizardman",
    "ocherjelly": "ochrejelly",
    "specter": "spectre",
    "yellowmould": "yellowmold",
}


@lru_cache(maxsize=4096)
def stem(words: str) -> str:
    return key(singular(words))


class Known(dict[str, Monster]):
    """The monsters that a module may name, by `names.key`. No name is added once it is in use."""

    printed: frozenset[str] = frozenset()
    """Those that have a block somewhere in the module."""
    in_an_appendix: frozenset[str] = frozenset()

    @cached_property
    def first_words(self) -> set[str]:
        """Whatever a name may begin with, since "owl bear" and "owlbear" are one."""
        names = (*self, *_ALSO_CALLED)
        return {name[:size] for name in names for size in range(2, len(name) + 1)} | CREATURES

    def called(self, name: str) -> Monster | None:
        spellings = (key(name), stem(name), _ALSO_CALLED.get(stem(name), ""))
        return next(filter(None, map(self.get, spellings)), None)

    def with_short_names(self, monsters: Iterable[Monster]) -> "Known":
        """Beside a block for Giant Cave Hounds, "cave hounds" and "hounds" are those."""
        short = [
            (stem(" ".join(words[at:])), monster)
            for monster in monsters
            for words in [monster.name.partition("(")[0].split()]
            for at in range(1, len(words))
            if "of" not in words
        ]
        times = Counter(name for name, _ in short)
        new = {name: kind for name, kind in short if times[name] == 1 and name not in self}
        if not new:
            return self
        known = Known(self | new)
        known.printed, known.in_an_appendix = self.printed, self.in_an_appendix
        known.first_words = self.first_words | Known(new).first_words
        return known
