"""What several forms of a tournament ask for."""

from datetime import date

from wtforms import DateField
from wtforms.validators import Optional

from pbem.i18n import N_, _
from pbem.services.base import address_lists
from pbem.services.base.errors import RefusedError
from pbem.services.tournaments.inviting import Guest
from pbem.web import forms

_NO_DAY = N_("Please give a day like 2027-03-31.")
# A browser without a date picker sends what was typed.
_DAY = DateField("", [Optional()], format=["%Y-%m-%d", "%d.%m.%Y"], description=_NO_DAY)


def day_or_none() -> date | None:
    given: date | None = forms.field("day", _DAY)
    return given


def day() -> date:
    if given := day_or_none():
        return given
    raise RefusedError(_(_NO_DAY))


def guests() -> list[Guest]:
    return address_lists.read(forms.field("guests", forms.TEXT))


def require_sure() -> None:
    if not forms.field("sure", forms.TICK):
        raise RefusedError(_("This cannot be undone, so please tick the box to confirm it."))
