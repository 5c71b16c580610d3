"""Finds tables that, turned round a circle of players, let everybody meet everybody.

Players are the numbers modulo `count`. A block is a table that is played in all its `count` turns,
so two players meet once for each pair in a block that is as far apart as they are.
"""

from itertools import permutations, product
from random import Random

import numpy as np

from pbem.competition.results import Numbers, Table

_NEVER = 1 << 40
# The search is bounded by its steps, never by a clock, so that it always gives the same.
_MOST_STEPS = 1500
_EFFORT = 200_000


def covering_blocks(met: Numbers, block_count: int, size: int) -> list[Table] | None:
    """Blocks that leave no distance out, as evenly as a tabu search finds.

    `met` says for each distance how often such players meet in other games.
    """
    count = len(met)
    random = Random(0)
    blocks = np.array(
        [sorted(range(count), key=lambda _: random.random())[:size] for _ in range(block_count)]
    )
    members = blocks.reshape(-1)
    fellows = np.array(
        [
            [first + other for other in range(size) if other != seat]
            for first, seat in product(range(0, len(members), size), range(size))
        ]
    )
    barred_until = np.zeros((len(members), count), np.int64)
    best, least = None, _NEVER
    for step in range(min(_MOST_STEPS, _EFFORT // count)):
        meetings = met + sum(
            np.bincount((blocks[:, one] - blocks[:, other]) % count, minlength=count)
            for one, other in permutations(range(size), 2)
        )
        if meetings[1:].min() > 0 and (unevenness := int(meetings @ meetings)) < least:
            best, least = [tuple(block) for block in blocks.tolist()], unevenness
            if np.ptp(meetings[1:]) <= 1:
                break
        costs = _costs_of_moves(meetings, members, members[fellows])
        costs[np.arange(len(members)), members] = _NEVER
        costs[barred_until > step] = _NEVER
        choices = np.flatnonzero(costs == costs.min())
        member, place = divmod(choices[int(random.random() * len(choices))], count)
        if costs[member, place] < _NEVER:
            barred_until[member, members[member]] = step + 5 + int(10 * random.random())
            members[member] = place
    return best


def _costs_of_moves(meetings: Numbers, members: Numbers, fellows: Numbers) -> Numbers:
    """The sum of the squared meetings, but for a constant, if a member (row) moved to a place."""
    count = len(meetings)
    rows, places = np.arange(len(members)), np.arange(count)
    without = np.tile(meetings, (len(members), 1))
    for fellow in fellows.T:
        without[rows, (members - fellow) % count] -= 1
        without[rows, (fellow - members) % count] -= 1
    costs: Numbers = np.repeat((without**2).sum(axis=1, keepdims=True), count, axis=1)
    without[:, 0] = _NEVER
    turned = np.lib.stride_tricks.sliding_window_view(np.tile(without, 2), count, axis=1)
    for fellow in fellows.T:
        costs += 4 * turned[rows, count - fellow]
    # Midway between two fellows, a member has the same distance twice.
    midway = np.zeros_like(without)
    for one, other in product(fellows.T, repeat=2):
        midway[rows, (one + other) % count] += 2
    costs += midway[:, 2 * places % count]
    return costs
