"""A mail in the making."""

from collections.abc import Iterator
from dataclasses import dataclass, field

from pbem.render.pictures import png
from pbem.render.pictures.png import Png


class NeedlessError(Exception):
    """The mail is outdated or unwanted. The message names the reason."""


@dataclass(slots=True)
class Draft:
    token: str
    """What a reply carries. A mail that asks nothing has only its own key, which plays nothing."""
    context: dict[str, object] = field(default_factory=dict)
    pictures: dict[str, Png] = field(default_factory=dict)
    """By the name under which the template shows them."""
    attachments: dict[str, Png] = field(default_factory=dict)
    texts: dict[str, str] = field(default_factory=dict)
    """Attached too, by file name."""
    heard: dict[int, int] = field(default_factory=dict)
    """By the id of a game, the last remark that it brings."""
    lessons: dict[str, list[str]] = field(default_factory=dict)
    """By topic, the sentences that teach it. The least needed is last."""

    def ever_smaller(self) -> Iterator["Draft"]:
        """As it is, then with its pictures packed harder, then without one move after another."""
        yield self
        for carried in (self.pictures, self.attachments):
            carried.update({name: png.squeezed(picture) for name, picture in carried.items()})
        yield self
        for name in [name for name in reversed(self.pictures) if name.startswith("move-")]:
            del self.pictures[name]
            yield self
