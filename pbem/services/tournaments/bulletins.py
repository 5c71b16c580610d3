"""What was done in a tournament besides playing, in words."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pbem.i18n import N_, _, all_of, isolated
from pbem.services.base.site import Transaction
from pbem.services.tournaments import meetings, views
from pbem.store.tournaments import Act, Bulletin, Pairing

_SAID = {
    Act.WROTE: N_("The organiser writes:"),
    Act.EXTENDED: N_("The organiser has extended the round until %(time)s."),
    Act.RESTORED: N_(
        "The site has gone back to a backup, so some moves must be made again."
        " The round now ends on %(time)s."
    ),
    Act.DELAYED: N_("The site was down, so the round now ends on %(time)s."),
    Act.CORRECTED: N_(
        "The organiser has corrected a result of round %(round)s (%(table)s)."
        " The points now go to %(names)s. The reason:"
    ),
    Act.LEFT: N_("%(names)s has left the tournament."),
    Act.GONE: N_("%(names)s has stopped moving, and is withdrawn."),
    Act.REMOVED: N_("The organiser has withdrawn %(names)s."),
    Act.REPLACED: N_("%(heir)s has taken the place and the points of %(former)s."),
    Act.READMITTED: N_("The organiser has taken %(names)s back for the rounds to come."),
}


@dataclass(frozen=True, slots=True)
class Told:
    at: datetime
    sentence: str
    quote: str
    """The organiser's own words."""
    game_id: int | None


def told(tx: Transaction, bulletin: Bulletin, in_words: Callable[[datetime], str]) -> Told:
    people = views.people(tx, bulletin.about)
    names = [isolated(people[each].name) for each in bulletin.about]
    values: dict[str, object] = {"names": all_of(names) or _("nobody")}
    values |= dict(zip(("former", "heir"), names, strict=False))
    values["time"] = bulletin.until and in_words(bulletin.until)
    game_id = None
    if bulletin.pairing_id:
        (meeting,) = meetings.of(tx, [tx.db.get_one(Pairing, bulletin.pairing_id)])
        values |= {
            "round": meeting.round,
            "table": all_of(isolated(p.name) for p in meeting.people),
        }
        game_id = meeting.game_id
    return Told(bulletin.at, _(_SAID[bulletin.act], **values), bulletin.text, game_id)
