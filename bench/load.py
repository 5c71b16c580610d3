"""The whole service under load: from a POST to the next mail, with one worker and with two.

Scripted players answer by link as soon as a real SMTP server has their mail. All share the same
cores. The second worker comes and goes, so that both counts meet the same drift.
"""

from collections import defaultdict
from statistics import median, quantiles

from bench.crowd import Played, gathered

ROUNDS = 3
TURNS_BY_GAMES_AT_ONCE = {1: 100, 8: 500}


def run() -> None:
    """The second worker comes and goes, so that both counts meet the machine's drift alike."""
    runs: dict[tuple[int, int], list[Played]] = defaultdict(list)
    with gathered(workers=2, turns=3 * ROUNDS * sum(TURNS_BY_GAMES_AT_ONCE.values())) as crowd:
        second = crowd.setup.processes["worker-1"]
        for _ in range(ROUNDS):
            for workers in (2, 1):
                crowd.play(20, at_once=4)  # A worker's first picture is slow.
                for at_once, turns in TURNS_BY_GAMES_AT_ONCE.items():
                    runs[workers, at_once].append(crowd.play(turns, at_once))
                if workers == 2:
                    second.running.terminate()
                    second.running.wait()
            second.start()
            second.wait_until_ready()
    for (workers, at_once), rounds in sorted(runs.items()):
        delays = [delay for played in rounds for delay in played.delays]
        rates = ", ".join(f"{played.turns / played.seconds:.1f}" for played in rounds)
        print(
            f"workers: {workers}, games at once: {at_once},"
            f" {sum(played.turns for played in rounds)} turns: {rates} a second; from POST to mail"
            f" p50 {median(delays) * 1e3:.0f} ms, p99 {quantiles(delays, n=100)[-1] * 1e3:.0f} ms"
        )
