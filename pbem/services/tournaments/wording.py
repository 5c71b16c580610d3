"""A tournament's terms and rules in words, for pages and mails alike."""

from pbem.competition.standings import TieBreak
from pbem.i18n import N_, _, isolated, ngettext
from pbem.services.games import clocks, views
from pbem.services.tournaments import ranking
from pbem.services.tournaments.plans import Plan
from pbem.store.tournaments import MAIN, Format, Participant, Status, Tournament

FORMATS = {
    Format.SWISS: N_("Swiss"),
    Format.ROUND_ROBIN: N_("Round robin"),
    Format.GROUPS: N_("Groups and a final"),
    Format.LEAGUE: N_("League"),
}
EXPLAINED = {
    Format.SWISS: N_("You play one game in each round, against others with about as many points."),
    Format.ROUND_ROBIN: N_("Everybody plays everybody."),
    Format.GROUPS: N_("You play everybody in your group, and the best go on to a final."),
    Format.LEAGUE: N_(
        "You play everybody in your division. The best go up, the last go down, and the next"
        " season starts by itself."
    ),
}
TIE_BREAKS = {
    TieBreak.DIRECT: N_("the points won against those who are level"),
    TieBreak.BEATEN: N_("the points of the opponents one has beaten"),
    TieBreak.OPPONENTS: N_("the points of all one's opponents"),
    TieBreak.CARDS: N_("the cards collected in a game, on average"),
}


def title(tournament: Tournament) -> str:
    own = isolated(tournament.title)
    if tournament.format is not Format.LEAGUE:
        return own
    return _("%(title)s, season %(number)s", title=own, number=tournament.season)


def name(participant: Participant) -> str:
    player = participant.player
    return player.name if player else views.nameless(participant.computer)


def is_unreached(participant: Participant) -> bool:
    """Whether an invitation has come back, or cannot be sent."""
    player = participant.player
    if participant.status is not Status.INVITED or player is None:
        return False
    return bool(player.bounces or player.mail_stop or player.unreachable_since)


def section(tournament: Tournament, number: int) -> str:
    """Empty where there is only the whole field."""
    if tournament.format is Format.LEAGUE:
        return _("Division %(number)s", number=number)
    if tournament.format is Format.GROUPS:
        return _("Final") if number == MAIN else _("Group %(number)s", number=number)
    return ""


def terms(tournament: Tournament | Plan) -> list[str]:
    """What somebody agrees to by entering."""
    said = [
        _(EXPLAINED[tournament.format]),
        _(
            "Tables of %(seats)s, %(pace)s, and at most %(days)s days a round.",
            seats=tournament.table_size,
            pace=clocks.pace(tournament.move_hours),
            days=tournament.round_days,
        ),
    ]
    if tournament.format is not Format.SWISS and (at_once := tournament.at_once):
        one_by_one = ngettext(
            "You have %(num)s game at a time.", "You have up to %(num)s games at a time.", at_once
        )
        said.append(one_by_one)
    elif tournament.format is not Format.SWISS:
        said.append(_("Your games run at the same time, 20 at most."))
    elif tournament.table_size > 2:
        said.append(_("In a field too small for that, everybody plays everybody."))
    if not tournament.hints:
        said.append(_("No moves are suggested."))
    if tournament.programs:
        said.append(_("Programs may take part."))
    return said


def rules(tournament: Tournament) -> list[str]:
    order = [_(TIE_BREAKS[each]) for each in ranking.tie_breaks(tournament)]
    return [
        _(
            "Each player brings one point to the table, and the winner takes them all."
            " A bye counts as a win."
        ),
        _(
            "Among players with the same points, these decide in turn: %(order)s; and last a lot"
            " drawn at the start.",
            order="; ".join(order),
        ),
        _(
            "A round ends when its games are over, or on its last day. Vacations and pauses do not"
            " move that day. The judge, a program, then calls the games that are still running:"
            " the likeliest winner wins, and whoever is within ten percentage points shares."
        ),
        _(
            "You are withdrawn if three turns in a row time out while you move nowhere, or if you"
            " let a whole round pass without a move. Your finished games stand. All your other"
            " games count as lost."
        ),
    ]
