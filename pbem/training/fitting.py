"""Fits the network to labelled positions, with PyTorch."""

import random
from collections.abc import Sequence

import numpy as np
import torch

from pbem.search.judge.inputs import Inputs, inputs
from pbem.search.judge.judging import Judge
from pbem.search.judge.layouts import Batch
from pbem.search.judge.network import scores
from pbem.training.labels import Lesson

_BATCH = 192
# A weight that nothing in the lessons upholds fades within about so many passes.
_MEMORY = 5


class Pupil:
    def __init__(self, start: Judge, seed: str) -> None:
        torch.set_num_threads(1)
        self._rng = random.Random(seed)
        self._weights = {
            name: torch.tensor(each, requires_grad=True) for name, each in start.weights.items()
        }
        layers = [each for name, each in self._weights.items() if name != "count"]
        lasting = {"params": [self._weights["count"]], "weight_decay": 0}
        self._optimiser = torch.optim.AdamW([{"params": layers}, lasting])

    @property
    def judge(self) -> Judge:
        return Judge({name: each.detach().numpy().copy() for name, each in self._weights.items()})

    def study(self, lessons: Sequence[Lesson], rate: float) -> float:
        """One pass, at a rate that falls to nothing. Returns the root of the mean squared error."""
        batches = []
        for lesson in lessons:
            rows = self._rng.sample(range(len(lesson.layouts)), len(lesson.layouts))
            batches += [(lesson, rows[at : at + _BATCH]) for at in range(0, len(rows), _BATCH)]
        self._rng.shuffle(batches)
        self._optimiser.param_groups[0]["weight_decay"] = 2 / (rate * len(batches) * _MEMORY)
        errors = []
        for done, (lesson, rows) in enumerate(batches):
            for group in self._optimiser.param_groups:
                group["lr"] = rate * (1 - done / len(batches))
            given = inputs(Batch.of([lesson.layouts[row] for row in rows]))
            wanted = torch.from_numpy(lesson.chances[rows].T)
            scored = scores(self._weights, Inputs(*map(torch.from_numpy, given)), torch.relu)
            logarithms = scored.log_softmax(0)
            self._optimiser.zero_grad()
            (-(wanted * logarithms).sum() / _BATCH).backward()
            self._optimiser.step()
            errors.append((logarithms.detach().exp() - wanted).square().mean().item())
        return float(np.sqrt(np.mean(errors)))
