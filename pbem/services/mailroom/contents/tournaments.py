"""The contents of a tournament's mails. A reply to any of them carries its reader's own token."""

from functools import partial

from pbem.engine import dice
from pbem.services.base import calendars
from pbem.services.base.site import Transaction
from pbem.services.games import lookup
from pbem.services.mailroom.contents.draft import Draft, NeedlessError
from pbem.services.tournaments import bulletins, finding, meetings, tables, telling, views, wording
from pbem.store.mails import Outgoing
from pbem.store.tournaments import Bulletin, Participant, Stage, Status

# A longer table is cut to its head, and the reader's neighbours.
_WHOLE, _HEAD, _NEIGHBOURS = 30, 10, 2


def reader(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    tournament = finding.get(tx, mail.details["tournament"])
    own = finding.part_of(tx, tournament, mail.player_id)
    following = finding.next_season(tx, tournament)
    again = following and finding.part_of(tx, following, mail.player_id)
    if not (holder := own or again):
        raise NeedlessError("no longer in the tournament")
    draft.token = holder.token
    draft.context.update(
        tournament=views.of(tx, tournament),
        own=own,
        organises=telling.is_organiser(holder),
        entered_again=bool(again and again.status is Status.PLAYING),
        number=tables.number,
        signed=tables.signed,
    )


def invitation(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    own = _own(draft)
    organiser = own.tournament.organiser if own else None
    if own is None or own.status is not Status.INVITED or organiser is None or organiser.blocked:
        raise NeedlessError("invitation no longer open")
    replaced = own.replaces_id and wording.name(tx.db.get_one(Participant, own.replaces_id))
    draft.context.update(inviter=organiser.name, replaced=replaced)


def own_games(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """Those of this round, and of the one before."""
    own = _own(draft)
    number = own.tournament.round if own else 0
    if (
        own
        and mail.details.get("round")
        and (own.tournament.ended_at or mail.details["round"] < number)
    ):
        raise NeedlessError("the round is over")
    now, before = (meetings.in_round(tx, own, n) if own else [] for n in (number, number - 1))
    seeds = {m.id: lookup.unchecked(tx, m.game_id).seed for m in now if m.game_id}
    commitments = {each: dice.commitment(seed) for each, seed in seeds.items()}
    draft.context.update(meetings=now, before=before, commitments=commitments)


def standings(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """The reader's own section, and the top one."""
    tournament, own = finding.get(tx, mail.details["tournament"]), _own(draft)
    line = tables.line_of(tx, own.id) if own else None
    sections = tables.sections(tx, tournament)
    if line or sum(each.size for each in sections) > _WHOLE:
        sections = [s for s in sections if s is sections[0] or (line and s.number == line.section)]
    shown = []
    for section in sections:
        ranks = None
        if section.size > _WHOLE:
            near = line.rank if line and line.section == section.number else 0
            ranks = [*range(1, _HEAD + 1), *range(near - _NEIGHBOURS, near + _NEIGHBOURS + 1)]
        shown.append((section, tables.rows(tx, tournament, section, ranks)))
    section_name = wording.section(tournament, line.section) if line else ""
    draft.context.update(sections=shown, line=line, section_name=section_name)


def entries(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    """Before the start: who has entered and, for the organiser, who has not."""
    tournament = finding.get(tx, mail.details["tournament"])
    found = finding.participants(tx, tournament) if tournament.stage is Stage.ENTERING else []
    guests = [each for each in found if each.label and draft.context["organises"]]
    draft.context.update(
        entered=[wording.name(each) for each in found if each.status is Status.PLAYING],
        unanswered=[each.label for each in guests if each.status is Status.INVITED],
        unreached=[each.label for each in guests if wording.is_unreached(each)],
    )


def bulletin(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    draft.context["told"] = None
    if "bulletin" in mail.details:
        in_words = partial(calendars.in_words, zone=calendars.zone_of(mail.player))
        found = tx.db.get_one(Bulletin, mail.details["bulletin"])
        draft.context["told"] = bulletins.told(tx, found, in_words)


def _own(draft: Draft) -> Participant | None:
    own = draft.context["own"]
    return own if isinstance(own, Participant) else None
