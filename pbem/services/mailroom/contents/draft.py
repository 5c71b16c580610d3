"""A mail in the making."""

from dataclasses import dataclass, field

from pbem.render.pictures.png import Png

# In base64 and with a turn's text beside them, this many bytes keep a mail under 200 KB.
PICTURE_BYTES = 120_000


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
    heard: int | None = None
    """The last remark that it brings."""
    talk_bytes: int = 0

    def has_room_for(self, picture: Png) -> bool:
        carried = (picture, *self.pictures.values(), *self.attachments.values())
        # Table talk stands in both parts.
        return sum(len(each.data) for each in carried) + 2 * self.talk_bytes <= PICTURE_BYTES
