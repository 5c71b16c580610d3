"""What `gathering` decides, in words. Pages, mails and refusals all use these."""

import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime

from pbem.engine.position import MIN_PLAYERS
from pbem.i18n import N_, _, isolated, ngettext
from pbem.services.games import gathering
from pbem.services.games.gathering import Closed, Wait
from pbem.store.games import CallOff, Game, Invitation, Reaction, Seat

_LOCAL_PART = re.compile(r"[^\s(\u2068@]{1,64}(?=@)")
_CLOSED = {
    Closed.OVER: N_("The game is over."),
    Closed.STARTED: N_("The game has started, and nobody can join it after the start."),
    Closed.FULL: N_("The table is full: a game has at most six players."),
}
_CALLED_OFF = {
    None: N_("Called off."),
    CallOff.LAPSED: N_("Called off. It did not start within 30 days."),
    CallOff.DESERTED: N_("Called off. Its host left before the start."),
    CallOff.OPERATOR: N_("Called off. The operator of this site closed it before the start."),
    CallOff.NO_FIRST_MOVE: N_("Called off, and not rated: a player did not make a first move."),
}
_REACTIONS = {
    None: N_("has not answered yet"),
    Reaction.DECLINED: N_("has declined"),
    Reaction.LEFT: N_("has given up the seat"),
    Reaction.UNWANTED: N_("takes no invitations, so none is open"),
    Reaction.UNDELIVERED: N_("the invitation has come back"),
    Reaction.LAPSED: N_("did not answer in time"),
}


@dataclass(frozen=True, slots=True)
class Waiting:
    """A table before its start."""

    wait: Wait
    host: str
    unanswered: int
    starts_by_itself: bool
    starts_at: datetime | None
    """If no address is corrected."""
    lapses_at: datetime | None

    @property
    def status(self) -> str:
        if self.wait is Wait.ANSWERS:
            return ngettext(
                "Waiting for %(num)s guest to answer.",
                "Waiting for %(num)s guests to answer.",
                self.unanswered,
            )
        if self.wait is Wait.CORRECTION:
            return _("Waiting for %(name)s to correct a guest’s address.", name=isolated(self.host))
        if self.wait is Wait.PLAYERS:
            return _("Waiting for a second player.")
        return _("Waiting for %(name)s to start the game.", name=isolated(self.host))

    def outlook(self, in_words: Callable[[datetime], str]) -> str:
        """What happens if the host does nothing."""
        if self.starts_at:
            time = in_words(self.starts_at)
            return _("Otherwise it starts without that guest on %(time)s.", time=time)
        said = []
        if not self.starts_by_itself:
            said.append(_("It starts when its host starts it, or when six have sat down."))
        elif self.wait is Wait.ANSWERS:
            said.append(_("The game starts by itself once everybody invited has answered."))
        if self.lapses_at:
            time = in_words(self.lapses_at)
            said.append(_("If it has not started by %(time)s, it is called off.", time=time))
        return " ".join(said)


@dataclass(frozen=True, slots=True)
class Guest:
    """Somebody who was invited and has no seat, as the host sees them."""

    id: int
    label: str
    note: str
    awaited: bool
    last: bool
    """The game starts if this invitation is withdrawn."""


def waiting(game: Game) -> Waiting | None:
    wait = gathering.waits_for(game)
    if wait is None:
        return None
    by_itself = gathering.starts_by_itself(game)
    will_start = wait is Wait.CORRECTION and by_itself and len(game.seats) >= MIN_PLAYERS
    until = [each.due_at for each in gathering.to_correct(game) if each.due_at]
    return Waiting(
        wait=wait,
        host=game.host.name if game.host else "",
        unanswered=len(gathering.unanswered(game)),
        starts_by_itself=by_itself,
        starts_at=max(until) if will_start else None,
        lapses_at=game.lapses_at,
    )


def guests(game: Game) -> list[Guest]:
    awaited = gathering.awaited(game)
    return [
        Guest(each.id, label(each), _note(each), each in awaited, gathering.starts_without(each))
        for each in game.invitations
        if each in awaited or (each.reaction in _REACTIONS and _is_known_to_host(each))
    ]


def label(invitation: Invitation | None) -> str:
    """For the host. One who has inherited the table must not learn what the first has typed."""
    return invitation.label if invitation and _is_known_to_host(invitation) else _("A guest")


def masked(text: str) -> str:
    """Pages show no whole address, not even to whoever typed it."""
    return _LOCAL_PART.sub(lambda local: local[0][: min(3, len(local[0]) - 1)] + "…", text)


def cost_of_leaving(seat: Seat) -> str:
    """Before the start."""
    game = seat.game
    others = [each.player for each in game.people if each.player and each is not seat]
    if not others:
        return _("The game is then called off, and whoever is invited is told.")
    if game.is_hosted_by(seat.player_id):
        return _("%(name)s is then the host, and everybody is told.", name=isolated(others[0].name))
    return _("The others are told, and play without you.")


def why_closed(closed: Closed) -> str:
    return _(_CLOSED[closed])


def called_off(why: CallOff | None) -> str:
    return _(_CALLED_OFF[why])


def latecomers(allowed: bool) -> str:
    if allowed:
        return _("More players, people or computers, may join after the start.")
    return _("Nobody can join after the start.")


def _is_known_to_host(invitation: Invitation) -> bool:
    return bool(invitation.label) and invitation.game.is_hosted_by(invitation.inviter_id)


def _note(invitation: Invitation) -> str:
    if invitation.reaction is None and invitation.player.mail_stop:
        return _("gets no mail from us, and sees the invitation only on the site")
    return _(_REACTIONS[invitation.reaction])
