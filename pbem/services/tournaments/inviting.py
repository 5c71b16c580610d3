"""An organiser's invitations. Every `tournament` here is locked, or new."""

from collections import defaultdict
from collections.abc import Sequence

from pbem.i18n import N_, _, all_of, isolated, ngettext
from pbem.search.computer import Level
from pbem.services.accounts import players
from pbem.services.base import checkups, limits
from pbem.services.base.errors import RefusedError, TooOftenError
from pbem.services.base.site import Transaction
from pbem.services.base.user_input import Contact
from pbem.services.games import gathering_words, invitees
from pbem.services.tournaments import finding, telling
from pbem.store.mails import MailKind
from pbem.store.players import Player
from pbem.store.tournaments import Participant, Stage, Status, Tournament

FEWEST, MOST = 3, 200
# They play each other too, on the site's processor.
MOST_COMPUTERS = 6

# What is said of the guests must fit into a cookie.
_MOST_NAMED = 15

Guest = Contact | Level

_INVITED = "invited"  # These are only counted.
_ENTERED = N_("Taking part already: %(guests)s.")
_ASKED = N_("Invited already, and yet to answer: %(guests)s.")
_OWN = N_("You organise without playing, so your own address was left out.")
_UNWANTED = N_("No invitation can be sent to %(guests)s.")
_TOO_MANY = N_("Please invite these tomorrow, since they have had many invitations: %(guests)s.")
_PROGRAM = N_("This tournament takes no programs, so these were left out: %(guests)s.")


def invite(tx: Transaction, tournament: Tournament, guests: Sequence[Guest]) -> list[str]:
    """Says what became of the guests. A computer player is entered at once."""
    require_entering(tournament)
    if len(guests) > MOST:
        raise full()
    levels = [guest for guest in guests if isinstance(guest, Level)]
    for level in levels:
        tx.db.add(Participant(tournament=tournament, computer=level, status=Status.PLAYING))
    outcomes = defaultdict(list)
    for guest in (each for each in guests if isinstance(each, Contact)):
        outcomes[ask(tx, tournament, guest)].append(isolated(gathering_words.masked(guest.address)))
    field = finding.participants(tx, tournament, Status.INVITED, Status.PLAYING)
    if len(field) > MOST:
        raise full()
    if sum(bool(each.computer) for each in field) > MOST_COMPUTERS:
        raise RefusedError(
            _("A tournament has at most %(limit)s computer players.", limit=MOST_COMPUTERS)
        )
    sent = len(outcomes.pop(_INVITED, []))
    if outcomes.keys() - {_ENTERED, _ASKED, _OWN}:  # The organiser may want to ask somebody else.
        tournament.early = False
    checkups.order(tx, tournament.id)
    said = [ngettext("%(num)s guest is invited.", "%(num)s guests are invited.", sent)] * bool(sent)
    if levels:
        said.append(
            ngettext(
                "%(num)s computer player takes part.",
                "%(num)s computer players take part.",
                len(levels),
            )
        )
    return said + [_(what, guests=_some_of(who)) for what, who in outcomes.items()]


def substitute(
    tx: Transaction, tournament: Tournament, guest: Contact, replaced: Participant
) -> None:
    if (outcome := ask(tx, tournament, guest, replaced.id)) != _INVITED:
        raise RefusedError(_(outcome, guests=gathering_words.masked(guest.address)))


def ask(
    tx: Transaction, tournament: Tournament, guest: Contact, replaces_id: int | None = None
) -> str:
    organiser = tournament.organiser
    assert organiser
    player = players.known_or_new(tx, guest, organiser)
    earlier = finding.part_of(tx, tournament, player.id)
    if earlier and (earlier.status is Status.PLAYING or earlier.lot is not None):
        return _ENTERED
    if earlier and earlier.status is Status.INVITED:
        return _ASKED
    if player is organiser and not replaces_id:  # A club's list holds its organiser too.
        return _OWN

    if obstacle := _obstacle(tx, tournament, organiser, player):
        return obstacle
    invited = earlier or Participant(tournament=tournament, player=player)
    invited.status, invited.replaces_id = Status.INVITED, replaces_id
    invited.label = guest.address if guest.guessed else f"{guest.name} ({guest.address})"
    tx.db.add(invited)
    telling.mail(tx, MailKind.ENTRY, [invited])
    return _INVITED


def require_entering(tournament: Tournament) -> None:
    if tournament.stage is Stage.CALLED_OFF:
        raise RefusedError(_("This tournament was called off."))
    if tournament.stage is not Stage.ENTERING:
        raise RefusedError(_("This tournament has started, so nobody can enter it any more."))


def full() -> RefusedError:
    return RefusedError(_("A tournament has at most %(limit)s players.", limit=MOST))


def _some_of(guests: Sequence[str]) -> str:
    more = len(guests) - _MOST_NAMED
    return all_of([*guests[:_MOST_NAMED], _("%(count)s more", count=more)] if more > 1 else guests)


def _obstacle(tx: Transaction, tournament: Tournament, organiser: Player, guest: Player) -> str:
    if guest.blocked or not invitees.takes_invitations(tx, guest):
        return _UNWANTED
    if guest.program and not tournament.programs:
        return _PROGRAM
    if not limits.TOURNAMENT_INVITATIONS.allows(tx, organiser.id):
        raise TooOftenError(_("You have sent too many invitations today. Please go on tomorrow."))
    allowed = limits.INVITATIONS_FROM_PLAYER_TO_ADDRESS.allows(tx, f"{organiser.id}:{guest.id}")
    return "" if allowed and limits.INVITATIONS_TO_ADDRESS.allows(tx, guest.id) else _TOO_MANY
