"""`python -m pbem.training`"""

import time
from contextlib import ExitStack
from multiprocessing import get_context
from pathlib import Path

import click
import numpy as np

from pbem.training import untrained
from pbem.training.rounds import GAMES_A_SET, Mapper, train

_COUNT = click.IntRange(min=1)


@click.command(context_settings={"show_default": True})
@click.argument("weights", type=click.Path(dir_okay=False, writable=True, path_type=Path))
@click.option("--seed", default="1", help="Names the dice and the first weights.")
@click.option("--rounds", default=12, type=_COUNT)
@click.option("--sets", default=20, type=_COUNT, help=f"Of {GAMES_A_SET} games, in each round.")
@click.option("--processes", default=2, type=_COUNT, help="They do not change the result.")
def main(weights: Path, seed: str, rounds: int, sets: int, processes: int) -> None:
    """Train a judge from nothing. WEIGHTS always holds the best so far."""
    began = time.monotonic()
    np.savez(weights, **untrained.weights(seed))
    with ExitStack() as stack:
        mapper: Mapper = map
        if processes > 1:
            mapper = stack.enter_context(get_context("spawn").Pool(processes)).map
        for each in train(seed, rounds, sets, mapper):
            if each.champion:
                np.savez(weights, **each.champion.weights)
            click.echo(
                f"round {each.number}: {each.share:.1%} ± {each.margin:.1%},"
                f" {f'kept as {each.champion.version}' if each.champion else 'not kept'};"
                f" {each.positions:,} positions, {(time.monotonic() - began) / 60:.0f} minutes"
            )


if __name__ == "__main__":
    main()
