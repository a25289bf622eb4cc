"""One pool of dice, such as 4d6rr1kh3, and what can be told about it without rolling."""

from math import ceil

from msgspec import Struct

from rules.dice import limits

NO_FACES = range(0)


class Pool(Struct, frozen=True):
    """Dice of one size.

    Each is rerolled, exploded, and held between `least` and `most`. Then `keep` of them are added
    up or, with a `target`, counted. A Fate die is a d3 that is worth 2 less.
    """

    text: str
    count: int
    sides: int
    keep: int
    highest: bool = True
    fate: bool = False
    reroll: range = NO_FACES
    once: bool = False
    explodes: range = NO_FACES
    compounds: bool = False
    least: int = 1
    most: int = limits.SIDES
    target: int = 0
    plain: bool = True
    """Each die is thrown once, and is worth the face that it shows."""

    @property
    def counts_each_throw(self) -> bool:
        """Whether an explosion may reach the target by itself, apart from the die that began it."""
        return bool(self.target) and not self.compounds and self.keep == self.count

    def held(self, face: int) -> int:
        return face - 2 if self.fate else min(max(face, self.least), self.most)

    def worth(self, face: int) -> int:
        """What one throw adds to its die."""
        return int(self.held(face) >= self.target) if self.counts_each_throw else self.held(face)

    def score(self, die: int) -> int:
        """What a kept die, with its explosions, adds to the total."""
        return int(die >= self.target) if self.target and not self.counts_each_throw else die

    def telling_faces(self) -> list[int]:
        """Of the faces that can stand, the first and last of each run that is treated alike."""
        edges = {1, self.sides}
        for faces in self.reroll, self.explodes:
            if faces:
                edges.update((faces.start - 1, faces.start, faces.stop - 1, faces.stop))
        barred = NO_FACES if self.once else self.reroll
        return [face for face in edges if 1 <= face <= self.sides and face not in barred]

    def extremes(self, explosions: int) -> tuple[int, int]:
        if self.plain:
            return self.keep, self.keep * self.sides
        faces = self.telling_faces()
        low = min(self.worth(f) * (explosions + 1 if f in self.explodes else 1) for f in faces)
        again = max((self.worth(face) for face in faces if face in self.explodes), default=0)
        high = again * explosions + max(map(self.worth, faces))
        return self.score(low) * self.keep, self.score(high) * self.keep

    def throws(self) -> int:
        """The mean number of dice thrown, with rerolls and explosions, rounded up."""
        if not (self.reroll or self.explodes):
            return self.count
        sides, reroll, explodes = self.sides, self.reroll, self.explodes
        both = range(max(reroll.start, explodes.start), min(reroll.stop, explodes.stop))
        at_once = len(explodes) - len(both)
        if self.once:
            tries = 1 + len(reroll) / sides
            again = (at_once + len(reroll) * len(explodes) / sides) / sides
        else:
            tries, again = sides / (sides - len(reroll)), at_once / (sides - len(reroll))
        return ceil(self.count * tries * min(1 / (1 - again), limits.EXPLOSIONS + 1))
