"""Why a record is refused. The message is in the reader's language."""

from pbem.engine.errors import RuleError
from pbem.i18n import _

_QUOTED = 70


class RecordError(Exception):
    """`cause` is the engine's reason, for a caller who can put it into words."""

    def __init__(self, text: str, line: int | None = None, cause: RuleError | None = None) -> None:
        super().__init__(_("Line %(line)s: %(text)s", line=line, text=text) if line else text)
        self.cause = cause


def quoted(text: object) -> str:
    """A piece of a stranger's file, short and safe to print on a terminal."""
    whole = str(text)
    shown = "".join(each if each.isprintable() else " " for each in whole[:_QUOTED])
    return shown + "…" * (len(whole) > _QUOTED)
