"""What a review costs, and what its figures say of players whose strength is known."""

from collections import defaultdict
from statistics import fmean

from bench.measure import timed, verdict
from bench.picture import peer_seconds
from harness.contestants import Contestant
from pbem.engine import events, game
from pbem.engine.board import RULE_SET
from pbem.engine.dice import seeded
from pbem.search.computer import Level
from pbem.search.judge.judging import installed
from pbem.search.review import summary
from pbem.services.replay import timeline
from pbem.services.replay.timeline import Turn
from pbem.services.review import course

TURNS, TARGET = 40, 200
TABLES = (
    *["easy medium", "medium strong", "strong master"] * 2,
    *["easy medium strong master"] * 2,
    "easy easy medium medium strong strong",
)


def run() -> None:
    drawing, costs, tallies = peer_seconds(), defaultdict(list), defaultdict(list)
    for number, table in enumerate(TABLES):
        levels = list(map(Level, table.split()))
        turns = _played(levels, f"review-{number}")
        findings, seconds = timed(course.review, turns, {}, installed())
        costs[len(levels)].append(seconds / len(findings.turns) * TURNS / drawing)
        for seat, level in enumerate(levels):
            tallies[level].append(summary.tally(findings, seat))
    for players, each in costs.items():
        print(
            f"{TURNS} turns of {players} players: {fmean(each):.0f} drawings of"
            f" {drawing * 1e3:.0f} ms, at worst {max(each):.0f}",
            verdict(f"at most {TARGET}", max(each) <= TARGET),
        )
    for level, own in tallies.items():
        moves = sum(each.moves for each in own)
        print(
            f"{level}: {sum(each.sound for each in own) / moves:.0%} of {moves} moves are sound;"
            f" mistakes: {sum(each.mistakes for each in own)}"
        )


def _played(levels: list[Level], seed: str) -> tuple[Turn, ...]:
    table, dice = list(map(Contestant.of, levels)), seeded(seed)
    progress = game.start(len(table), dice)
    log = list(progress.events)
    while not (state := progress.state).end:
        seat = state.waiting_for[0]
        progress = game.decide(state, seat, table[seat].decide(state, seat), dice)
        log += (each for each in progress.events if not isinstance(each, events.Answered))
    return timeline.of(list(enumerate(log)), RULE_SET)


if __name__ == "__main__":
    run()
