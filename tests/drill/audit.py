"""The promises, checked against the database and against what players and mail server saw.

Each check yields a sentence for each breach.
"""

import re
from collections import Counter, defaultdict
from itertools import pairwise

from sqlalchemy import select

from pbem.engine import events, notation
from pbem.engine.dice import seeded
from pbem.engine.moves import HOME_ALL
from pbem.store.games import Agent, Ask, Entry, Game
from pbem.store.mails import Fate, Incoming, MailKind, Outgoing
from pbem.store.players import Player
from tests.drill.players import LINK
from tests.replaying import replay

# From the server taking a mail to the sender's commit, on a busy machine.
_RECORDING_SECONDS = 3


def questions(db):
    """The open decisions of people, by their ask."""
    return {
        ask.id: (ask.seat.game_id, ask.decision, ask.seat.player.address)
        for ask in db.scalars(select(Ask).where(Ask.open))
        if ask.seat.player
    }


def unmailed(db, deliveries):
    """Every open decision of a person has had its mail."""
    mailed = {mail.question for mail in deliveries if mail.asks and mail.confirmed}
    for question in set(questions(db).values()) - mailed:
        yield f"Game {question[0]} waits for decision {question[1]}, which had no mail."


def clocks(db):
    """The time is made to pass only for mail that has not arrived, so no clock may have run out."""
    for game_id in db.scalars(select(Entry.game_id).where(Entry.agent == Agent.CLOCK)):
        yield f"In game {game_id} a clock ran out for a mail that did not arrive."
    for address in db.scalars(select(Player.address).where(Player.bounces > 0)):
        yield f"The site's own trouble was held against {address}."


def logs(db, submissions):
    """Each state equals its replay, and the log holds what was acknowledged: once, and no more.

    Anything else must be the very answer that the seat's standing order gives.
    """
    submitted = defaultdict(list)
    for submission in submissions:
        submitted[submission.question].append(submission)
    for game in db.scalars(select(Game)):
        query = select(Entry.event).where(Entry.game_id == game.id).order_by(Entry.number)
        log = db.scalars(query).all()
        steps = list(replay(log, seeded(game.seed)))
        if steps[-1].state != game.state or [e for step in steps for e in step.events] != log:
            yield f"Game {game.id} differs from its replay."
        for before, step in pairwise(steps):
            action = step.events[0]
            if isinstance(action, events.Ended):
                yield from _too_late(game, before.state, submitted)
                continue
            seat = game.seats[action.seat]
            if seat.player and not _is_ordered(seat, before.state, action):
                question = game.id, before.state.decision, seat.player.address
                yield from _decision(question, before.state, action, submitted.pop(question, []))
    for question in submitted:
        yield f"{question} was answered, but is not in the log."


def _too_late(game, state, submitted):
    """The game was called, and these answers came after that. No link may have been told yes."""
    for seat in state.waiting_for:
        for submission in submitted.pop(
            (game.id, state.decision, game.seats[seat].player.address), []
        ):
            if submission.status != (409 if submission.way == LINK else 250):
                yield f"{submission} was acknowledged, but its game was called without it."


def _is_ordered(seat, state, action):
    if not state.clearing:
        return False
    answer = seat.orders.answer(state.position, seat.number, state.clearing.place)
    return answer is not None and action.fields == _sent_home(state, action.seat, answer)


def _sent_home(state, seat, answer):
    on_ways = state.position.players[seat].on_ways(state.clearing.place)
    return tuple(on_ways) if answer == HOME_ALL else answer.fields


def _decision(question, state, action, submissions):
    def was_played(submission):
        choice = notation.read(submission.move)
        if isinstance(action, events.Moved):
            return choice == action.move
        return action.fields == _sent_home(state, action.seat, choice)

    if not any(map(was_played, submissions)):
        yield f"{question}: the log holds {action}, which nobody sent."
    for submission in submissions:
        # A reply is acknowledged as a mail; of two that race, one must lose.
        due = (303 if was_played(submission) else 409) if submission.way == LINK else 250
        if submission.status != due:
            yield f"{submission} should have had {due}, since the log holds {action}."


def endings(db, deliveries, cut_short=()):
    """Every game was won, everybody was told, and nothing was given up.

    The games `cut_short` were running on a round's last day, and have no mail of their own.
    """
    told = {(mail.game, mail.to) for mail in deliveries if mail.kind == "over"}
    for game in db.scalars(select(Game).where(Game.id.not_in(cut_short))):
        if game.state.end is None or game.state.end.winner is None:
            yield f"Game {game.id} was not won."
        elif any((game.id, seat.player.address) not in told for seat in game.people):
            yield f"Somebody was not told of the end of game {game.id}."
    taken = {mail.key for mail in deliveries}
    for mail in db.scalars(select(Outgoing).where(Outgoing.fate.is_distinct_from(Fate.DROPPED))):
        if mail.fate is not Fate.SENT or mail.key not in taken:
            yield f"Mail {mail.id} did not arrive: {mail.fate}, {mail.reason}."
    for mail in db.scalars(select(Incoming)):
        if mail.outcome != ("answered" if mail.sender else "bounce"):
            yield f"Incoming mail {mail.id} ended as {mail.outcome}."


def receipts(db, deliveries):
    """Each arrived by itself or within another mail."""
    alone = {mail.question for mail in deliveries if mail.kind == "receipt"}
    told = alone | {(mail.game, mail.receipt, mail.to) for mail in deliveries}
    for mail in db.scalars(select(Outgoing).filter_by(kind=MailKind.RECEIPT)):
        if (question := (mail.game_id, mail.ask.decision, mail.player.address)) not in told:
            yield f"{question} was played by a reply, which had no receipt."


def repeats(deliveries, blackouts):
    """A mail comes again only if its sender could not know or record that it had come."""
    excuses = Counter({blackout: blackout.mails for blackout in blackouts})
    for copies in copies_of_each(deliveries):
        if len({mail.message_id for mail in copies}) > 1:
            yield f"{copies[0]} came again under another Message-ID."
        for mail in (mail for mail in copies[:-1] if mail.confirmed):
            during = (
                b
                for b in +excuses
                if mail.began < b.ended and b.began < mail.at + _RECORDING_SECONDS
            )
            if blackout := next(during, None):
                excuses[blackout] -= 1
            else:
                yield f"{mail} came again without a reason."


def copies_of_each(deliveries):
    """By what a mail is for, so that a second order for it counts as a repeat too."""
    copies = defaultdict(list)
    for mail in deliveries:
        purposes = {"start": mail.game, "over": mail.game, "standing": mail.key}
        purposes["round"] = round_of(mail)
        copies[mail.kind, mail.to, purposes.get(mail.kind, mail.question)].append(mail)
    return copies.values()


def round_of(mail):
    begins = re.match(r"Round (\d+) ", mail.subject)
    return begins and int(begins[1])
