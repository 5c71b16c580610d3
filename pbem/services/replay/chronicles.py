"""All turns of a game, packed so that many games fit in memory and any turn is soon at hand."""

import zlib
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from pydantic import TypeAdapter

from pbem.services.replay import feats, timeline
from pbem.services.replay.feats import Feat
from pbem.services.replay.timeline import Numbered, Turn

TURNS_A_PACK = 8
# What Python needs besides the bytes themselves, rounded up.
_PACK_BYTES, _CHRONICLE_BYTES = 150, 1000
_TURNS, _FEATS = TypeAdapter(list[Turn]), TypeAdapter(list[Feat])


@dataclass(frozen=True, slots=True)
class _Pack:
    turns: bytes
    feats: bytes


@dataclass(frozen=True, slots=True)
class Chronicle:
    """It holds no names and no talk, so nothing in it is outdated except by a longer log."""

    packs: tuple[_Pack, ...]
    last: int
    events: int
    """How many there are in all its turns."""

    @classmethod
    def of(cls, turns: Sequence[Turn]) -> "Chronicle":
        return cls(_packed(turns), turns[-1].number, sum(len(turn.log) for turn in turns))

    def __getitem__(self, number: int) -> Turn:
        return next(self.between(number, number))

    def __iter__(self) -> Iterator[Turn]:
        return self.between(0, self.last)

    def between(self, first: int, last: int) -> Iterator[Turn]:
        for pack in self.packs[first // TURNS_A_PACK : last // TURNS_A_PACK + 1]:
            turns = _TURNS.validate_json(zlib.decompress(pack.turns))
            yield from (turn for turn in turns if first <= turn.number <= last)

    def feats(self) -> Iterator[Feat]:
        for pack in self.packs:
            yield from _FEATS.validate_json(pack.feats)

    @property
    def size(self) -> int:
        sizes = (_PACK_BYTES + len(pack.turns) + len(pack.feats) for pack in self.packs)
        return _CHRONICLE_BYTES + sum(sizes)

    def extended(self, more: Numbered) -> "Chronicle":
        """By the events that followed. Only the last turn can have changed."""
        kept = self.last // TURNS_A_PACK
        *earlier, latest = self.between(kept * TURNS_A_PACK, self.last)
        log = [*zip(latest.entries, latest.log, strict=True), *more]
        turns = [*earlier, *timeline.after(self[self.last - 1], log)]
        packs = self.packs[:kept] + _packed(turns)
        return Chronicle(packs, turns[-1].number, self.events + len(more))


def _packed(turns: Sequence[Turn]) -> tuple[_Pack, ...]:
    runs = (list(turns[at : at + TURNS_A_PACK]) for at in range(0, len(turns), TURNS_A_PACK))
    return tuple(
        _Pack(
            zlib.compress(_TURNS.dump_json(run)),
            _FEATS.dump_json([f for turn in run for f in feats.of(turn)], exclude_defaults=True),
        )
        for run in runs
    )
