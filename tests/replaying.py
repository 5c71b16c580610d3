"""Plays a log's actions again, to get its states and to check it."""

from collections.abc import Iterable, Iterator

from pbem.engine import events, game
from pbem.engine.dice import Dice
from pbem.engine.moves import Answer


def replay(log: Iterable[events.Event], dice: Dice) -> Iterator[game.Progress]:
    """One `Progress` for each action. For a true log, their events add up to the log itself."""
    entries = iter(log)
    started = next(entries)
    assert isinstance(started, events.Started)
    progress = game.start(started.players, dice, beginner=started.beginner)
    yield progress
    for event in entries:
        match event:
            case events.Moved():
                progress = game.decide(progress.state, event.seat, event.move, dice)
            case events.Answered():
                progress = game.decide(progress.state, event.seat, Answer(event.fields), dice)
            case events.Joined():
                progress = game.join(progress.state)
            case events.Resigned():
                progress = game.resign(progress.state, event.seat, dice)
            case events.Ended(ending=events.Ending.CLOSED):
                progress = game.close(progress.state)
            case events.Ended(ending=events.Ending.CALLED):
                progress = game.call(progress.state, event.chances)
            case _:
                continue
        yield progress
