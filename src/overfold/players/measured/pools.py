"""Which hands are measured together, and which are next of kin."""

from typing import NamedTuple

from overfold.histories.stakes import CASH, are_near, kind_of


class Pool(NamedTuple):
    """One game on one site. Cash games go by their stakes; blinds in chips say nothing of the level of play."""

    site: str
    kind: str
    stakes: str

    @property
    def title(self) -> str:
        """
        >>> pool_of("ggpoker", "no-limit 0.05 USD").title, pool_of("pokernow", "no-limit 20").title
        ('no-limit 0.05 USD on ggpoker', 'chip games on pokernow')
        """
        return f"{self.stakes or self.kind.replace('-', ' ') + 's'} on {self.site}"

    def rings(self, pools: "list[Pool]") -> "list[list[Pool]]":
        """Itself, its site's near stakes, its site's others, and other sites'. Other kinds of game are in none."""
        rings: list[list[Pool]] = [[], [], [], []]
        for other in sorted(pools):
            if other.kind == self.kind:
                rings[self._distance(other)].append(other)
        return rings

    def _distance(self, other: "Pool") -> int:
        if other == self:
            return 0
        if other.site != self.site:
            return 3
        return 1 if are_near(self.stakes, other.stakes) else 2


def pool_of(site: str, stakes: str) -> Pool:
    kind = kind_of(stakes)
    return Pool(site, kind, stakes if kind == CASH else "")
