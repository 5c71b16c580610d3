"""What a process keeps at hand because it is slow to work out, within a fixed number of bytes."""

import threading
from collections import OrderedDict
from collections.abc import Hashable

MOST_BYTES = 4 * 2**20


class Shelf:
    """What was used least recently makes room."""

    def __init__(self, most_bytes: int = MOST_BYTES) -> None:
        self._most_bytes = most_bytes
        self._kept: OrderedDict[Hashable, tuple[object, int]] = OrderedDict()
        self._lock = threading.Lock()

    def get(self, key: Hashable) -> object:
        with self._lock:
            if key not in self._kept:
                return None
            self._kept.move_to_end(key)
            return self._kept[key][0]

    def put(self, key: Hashable, value: object, size: int) -> None:
        with self._lock:
            self._kept[key] = value, size
            self._kept.move_to_end(key)
            excess = sum(size for _value, size in self._kept.values()) - self._most_bytes
            while excess > 0:
                excess -= self._kept.popitem(last=False)[1][1]
