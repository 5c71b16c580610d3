"""Groups that each play a round robin, and who goes on from them to the final."""

from collections.abc import Sequence
from math import ceil, sqrt

from pbem.competition.results import Entrant

# By table size. Each gives a player three or four games.
_GROUP_SIZE = {2: 5, 3: 7, 4: 8}


def draw(seeded: Sequence[Entrant], table_size: int) -> list[list[Entrant]]:
    """Deals the entrants, best first, to the groups from left to right and back again."""
    count = _group_count(len(seeded), table_size)
    groups: list[list[Entrant]] = [[] for _ in range(count)]
    for place, entrant in enumerate(seeded):
        row, column = divmod(place, count)
        groups[-1 - column if row % 2 else column].append(entrant)
    return groups


def advancing(group_count: int, table_size: int) -> int:
    """Two of each group, unless that makes the final too long."""
    return 2 if group_count <= 2 * table_size else 1


def finalists(ranked_groups: Sequence[Sequence[Entrant]], table_size: int) -> list[Entrant]:
    """The groups' winners, then their runners-up. Pass empty groups too: they are counted."""
    places = advancing(len(ranked_groups), table_size)
    if sum(1 for group in ranked_groups if group) == 1:
        places = 2
    return [group[place] for place in range(places) for group in ranked_groups if group[place:]]


def _group_count(entrants: int, table_size: int) -> int:
    if entrants < 2 * max(3, table_size):
        return 1
    # Beyond the square root, the final would be larger than a group.
    return max(2, min(ceil(entrants / _GROUP_SIZE[table_size]), round(sqrt(entrants))))
