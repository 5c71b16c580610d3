"""A person's mail, with the means to answer it."""

from collections.abc import Callable
from dataclasses import dataclass

from pbem.i18n import _
from pbem.inbound.grammar.commands import Command, Verb
from pbem.inbound.reading import Reading
from pbem.services.accounts import confirmations
from pbem.services.base import limits, outbox, user_input
from pbem.services.base.errors import RefusedError
from pbem.services.base.site import Transaction
from pbem.services.games import lookup, remarks
from pbem.services.mailroom.senders import Writer
from pbem.store.games import Ask, Game
from pbem.store.mails import MailKind
from pbem.store.tournaments import Status


@dataclass(frozen=True, slots=True)
class Change:
    """What a command would do. It has been checked as far as that can be done beforehand."""

    question: str
    do: Callable[[], None]
    game: Game | None = None
    weighty: bool = False
    """It is confirmed first, whoever asks for it."""
    exactly: Command | None = None
    """What is confirmed, if the command left something to the mail that it answered."""


@dataclass(frozen=True, slots=True)
class Conversation:
    tx: Transaction
    reading: Reading
    writer: Writer

    @property
    def from_owner(self) -> bool:
        """It has a token and the stored address. Either alone is easy to come by."""
        return self.writer.token is not None and self.reading.author == self.writer.player.address

    @property
    def own_name(self) -> str | None:
        """A newcomer whom nobody has named is called what their mail program calls them."""
        if not (self.from_owner and self.writer.player.name_guessed):
            return None
        contact = user_input.contact(self.writer.player.address, name=self.reading.author_name)
        return None if contact.guessed else contact.name

    @property
    def open_ask(self) -> Ask | None:
        """That of the mail's own token, while it is still to be answered."""
        ask = self.writer.ask
        return ask if ask and ask.open else None

    def game(self) -> Game:
        """That of the mail which is answered, or else the player's only one."""
        tx, writer = self.tx, self.writer
        if writer.game:
            return lookup.visible(tx, writer.game.id, writer.player.id)
        overview = lookup.overview(tx, writer.player)
        current = overview.waiting + overview.running
        if len(current) != 1:
            raise RefusedError(
                _("Which game? Please send this as a reply to one of that game's mails.")
            )
        return lookup.visible(tx, current[0].id, writer.player.id)

    def answer(
        self,
        kind: MailKind,
        *,
        game: Game | None = None,
        ask: Ask | None = None,
        **details: str | int,
    ) -> bool:
        """Goes to the stored address, whoever wrote. False if it has had too many answers."""
        # A receipt follows a move, of which there can be no endless loop.
        if kind is not MailKind.RECEIPT and not self._within_limits():
            return False
        reading, writer = self.reading, self.writer
        thread = [*reading.references, reading.message_id] if reading.message_id else []
        # The same token goes round, so that a looping responder uses up its allowance.
        # But a reply to a mail about a new game must not act on the one that the token is from.
        is_gameless = kind is MailKind.ROOM
        is_elsewhere = is_gameless or (game is not None and game is not writer.game)
        kept = {"token": writer.token} if writer.token and not is_elsewhere else {}
        game = game or (None if ask or is_gameless or "tournament" in details else writer.game)
        outbox.post(
            self.tx,
            kind,
            writer.player,
            game=game,
            ask=ask,
            thread=thread,
            at=None,
            **kept | details,
        )
        return True

    def refuse(self, reason: str, ask: Ask | None = None, **details: str) -> None:
        self.answer(
            MailKind.REFUSAL,
            game=None,
            ask=ask or self.open_ask,
            reason=reason,
            typed=self.reading.typed,
            awaited=self.awaited,
            words=self.words_for_the_table,
            **details,
        )

    def notify(
        self, headline: str, text: str, game: Game | None = None, *, unless: MailKind | None = None
    ) -> None:
        """`unless` is a mail about the game that says it all, if one is going out now."""
        if unless and game and outbox.is_going_out(self.tx, unless, self.writer.player, game):
            return
        self.answer(MailKind.NOTICE, game=game, headline=headline, text=text, awaited=self.awaited)

    def show(self, game: Game, note: str = "") -> None:
        """Where the game stands, with the player's current decision if there is one."""
        seat = lookup.seat_of(game, self.writer.player.id)
        ask = seat.open_ask if seat else None
        self.answer(
            MailKind.STANDING, game=game, ask=ask, note=note, words=self.words_for_the_table
        )

    @property
    def words_for_the_table(self) -> str:
        """The mail's other words, if the writer could pass them on to somebody."""
        game, words = self.writer.game, self.reading.words
        seat = game and game.state and lookup.seat_of(game, self.writer.player.id)
        has_company = game and seat and any(other is not seat for other in game.people)
        return words if has_company and len(words) <= remarks.MAX_MESSAGE else ""

    @property
    def awaited(self) -> str:
        """What the writer's token is still good for. "Done" must not sound as if that were done."""
        invitation = self.writer.invitation
        if invitation and invitation.reaction is None and invitation.game.ended_at is None:
            return "invitation"
        if self.writer.entry and self.writer.entry.status is Status.INVITED:
            return "invitation"
        confirmation = self.writer.confirmation
        if confirmation and confirmations.is_pending(self.tx, confirmation):
            return "confirmation"
        return "decision" if self.open_ask else ""

    def _within_limits(self) -> bool:
        tx, writer = self.tx, self.writer
        if writer.token:
            allowed = limits.ANSWERS_TO_TOKEN.allows(tx, writer.token)
            return allowed and limits.ANSWERS_TO_PLAYER.allows(tx, writer.player.id)
        # From is easily forged, so these may be going to somebody who never wrote.
        return limits.ANSWERS_WITHOUT_TOKEN.allows(tx, writer.player.id)


Changes = dict[Verb, Callable[[Conversation, Command], Change]]
