"""Who wrote a mail, and what its token entitles them to."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace

from sqlalchemy import select

from pbem.services.base.site import Transaction
from pbem.store.games import Ask, Game, Invitation
from pbem.store.mails import MailKind, Outgoing, ReplyKey
from pbem.store.players import Confirmation, Intent, Player
from pbem.store.tournaments import Participant, Status


@dataclass(frozen=True, slots=True)
class Writer:
    """The player whom we sent the token. Without a token, the one that From claims to be."""

    player: Player
    token: str | None = None
    game: Game | None = None
    ask: Ask | None = None
    invitation: Invitation | None = None
    confirmation: Confirmation | None = None
    shown: str | None = None
    """The move that the answered mail has shown, to be confirmed."""
    answers: MailKind | None = None
    """For a token that is only a mail's own key: what that mail was, unless it is purged."""
    participant: Participant | None = None
    about: Mapping[str, object] | None = None
    """The details of the mail that `answers` names."""

    @property
    def entry(self) -> Participant | None:
        """Their part in a tournament, if the token is that part's own."""
        return None if self.confirmation else self.participant

    @property
    def is_guest(self) -> bool:
        """Whether yes and no would answer an invitation."""
        undecided = Status.INVITED, Status.DECLINED, Status.LAPSED
        return bool(self.invitation or (self.entry and self.entry.status in undecided))


def by_tokens(tx: Transaction, tokens: Iterable[str]) -> Writer | None:
    return next(filter(None, (_by_token(tx, token) for token in tokens)), None)


def _by_token(tx: Transaction, token: str) -> Writer | None:
    ask = tx.db.scalar(select(Ask).where(Ask.token == token))
    if ask and ask.seat.player:
        return Writer(ask.seat.player, token, ask.seat.game, ask=ask)
    if invitation := tx.db.scalar(select(Invitation).where(Invitation.token == token)):
        return Writer(invitation.player, token, invitation.game, invitation=invitation)
    participant = tx.db.scalar(select(Participant).where(Participant.token == token))
    if participant and participant.player:
        return Writer(participant.player, token, participant=participant)
    confirmation = tx.db.scalar(select(Confirmation).where(Confirmation.token == token))
    # That of a move is used up only when the player revokes their links.
    if confirmation and confirmation.intent is Intent.MOVE and not confirmation.used:
        writer = _by_token(tx, tx.db.get_one(Ask, confirmation.details["ask"]).token)
        if writer is None or writer.player is not confirmation.player:  # The seat was handed on.
            return None
        return replace(writer, shown=confirmation.details["move"])
    if confirmation and confirmation.intent is Intent.COMMAND:
        game_id = confirmation.details["game"]
        game = tx.db.get(Game, game_id) if game_id else None
        player, about = confirmation.player, confirmation.details.get("tournament")
        own = select(Participant).filter_by(player_id=player.id, tournament_id=about)
        return Writer(player, token, game, confirmation=confirmation, participant=tx.db.scalar(own))
    if mail := tx.db.scalar(select(Outgoing).where(Outgoing.key == token)):
        return Writer(mail.player, token, mail.game, answers=mail.kind, about=mail.details)
    purged = tx.db.get(ReplyKey, token)
    return Writer(purged.player, token, purged.game) if purged else None
