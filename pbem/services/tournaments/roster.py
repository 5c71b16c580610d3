"""For the organiser: everybody who was invited or has entered, and what became of it."""

from dataclasses import dataclass

from pbem.i18n import N_, _
from pbem.services.base.site import Transaction
from pbem.services.games import gathering_words
from pbem.services.tournaments import finding, wording
from pbem.store.tournaments import Participant, Status, Tournament

_UNREACHED = N_("Mail does not reach them")
_STATES = {
    Status.INVITED: N_("No answer yet"),
    Status.PLAYING: N_("Taking part"),
    Status.GONE: N_("Stopped moving"),
    Status.REMOVED: N_("Withdrawn by you"),
    Status.LEFT: N_("Left by their own wish"),
    Status.REPLACED: N_("Replaced"),
    Status.DECLINED: N_("Declined"),
    Status.LAPSED: N_("No longer invited"),
}


@dataclass(frozen=True, slots=True)
class Member:
    id: int
    name: str
    typed: str
    """What the organiser had typed, if that is not in the place of the name."""
    state: str
    unreached: bool


def by_state(tx: Transaction, tournament: Tournament) -> dict[str, list[Member]]:
    """What may need the organiser comes first."""
    found: dict[str, list[Member]] = {_(each): [] for each in (_UNREACHED, *_STATES.values())}
    members = map(member, finding.participants(tx, tournament, *_STATES))
    for each in sorted(members, key=lambda each: each.name.casefold()):
        found[each.state].append(each)
    return {state: members for state, members in found.items() if members}


def member(participant: Participant) -> Member:
    """Until they accept, an address does not tell the organiser whose it is."""
    name, typed = wording.name(participant), gathering_words.masked(participant.label)
    has_entered = participant.lot is not None or participant.status is Status.PLAYING
    if typed and not has_entered:
        name, typed = typed, ""
    unreached = wording.is_unreached(participant)
    state = _(_UNREACHED) if unreached else _(_STATES.get(participant.status, N_("Organiser")))
    return Member(participant.id, name, typed, state, unreached)
