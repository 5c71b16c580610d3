"""The engine's errors, put into the reader's language."""

from pbem.engine import notation
from pbem.engine.errors import (
    Cause,
    IllegalStepError,
    MalformedError,
    Misreading,
    NotOnWaysError,
    RuleError,
    Untimely,
    UntimelyError,
)
from pbem.engine.moves import Touch, field_name
from pbem.i18n import N_, _, all_of, one_of
from pbem.render.places import place_name
from pbem.render.table import Table

_QUOTED = 40

_MISREADINGS = {
    Misreading.EMPTY: N_("No move was given. To waive the dice, write “pass”."),
    Misreading.TOO_LONG: N_("That is too long for a move: the limit is %(limit)s characters."),
    Misreading.NOT_UNDERSTOOD: N_(
        "“%(text)s” is not a step. Steps look like S-213, 213-218, 213-218x200 or T3."
    ),
    Misreading.UNKNOWN_FIELD: N_("There is no field %(text)s."),
    Misreading.UNKNOWN_PLACE: N_("There is no place %(text)s: they are numbered 1 to 9."),
}

_CAUSES = {
    Cause.AFTER_WIN: N_("The step before wins the game, so nothing can follow it."),
    Cause.DICE_SPENT: N_("All three dice are spent."),
    Cause.START_EMPTY: N_("You have no piece left in the start."),
    Cause.NO_PIECE: N_("You have no piece on %(field)s."),
    Cause.FOREIGN_PIECE: N_("The piece on %(field)s is %(name)s's."),
    Cause.INTO_START: N_("No die takes a piece back to the start."),
    Cause.NO_WAY: N_(
        "No die leads there: a step goes at most nine fields along one circle, and never turns."
    ),
    Cause.NO_DIE: N_("That takes a die showing %(needs)s, and you have %(dice)s."),
    Cause.BLOCKED: N_("%(name)s's piece on %(field)s is in the way."),
    Cause.BEAM_MISSING: N_(
        "%(name)s's piece stands on %(field)s. Add an x and the field that you beam it to."
    ),
    Cause.NOTHING_TO_BEAM: N_("There is no piece on %(field)s to beam."),
    Cause.NOWHERE_TO_BEAM: N_("There is no free field to beam the piece on %(field)s to."),
    Cause.BEAM_OCCUPIED: N_("A piece can only be beamed to a free field, and %(field)s is taken."),
    Cause.BEAM_HOME: N_("Only a piece on a small circle can be beamed to the start."),
    Cause.BEAM_OUT_OF_REACH: N_(
        "%(field)s is neither on a circle through the landing field"
        " nor next to another of %(name)s's pieces."
    ),
    Cause.NO_STONE: N_("No stone lies on %(place)s."),
    Cause.NOT_ON_POT: N_("You have no piece on %(field)s, the pot of %(place)s."),
}

_UNTIMELY = {
    Untimely.GAME_OVER: N_("The game is over."),
    Untimely.NOT_ASKED: N_("The game is not waiting for you."),
    Untimely.MOVE_EXPECTED: N_("This is a turn, not a clearing: make a move, or write “pass”."),
    Untimely.ANSWER_EXPECTED: N_(
        "This is a clearing, so no piece moves:"
        " answer “keep”, “home all”, or “home” with the fields."
    ),
    Untimely.TOO_FEW_PLAYERS: N_("A game needs at least two players."),
    Untimely.TABLE_FULL: N_("The table is full: a game has at most six players."),
    Untimely.NOT_PLAYING: N_("You are not playing in this game."),
}


def explain(error: RuleError, table: Table = ()) -> str:
    """`table` gives the names, which only an illegal step needs."""
    match error:
        case MalformedError():
            text = error.text if len(error.text) <= _QUOTED else error.text[:_QUOTED] + "…"
            return _(_MISREADINGS[error.cause], text=text, limit=notation.MAX_LENGTH)
        case IllegalStepError():
            return _illegal_step(error, table)
        case NotOnWaysError():
            return _(
                "You have no piece on %(field)s that stands on the ways of %(place)s."
                " You can send home %(allowed)s.",
                field=field_name(error.field),
                place=place_name(error.place),
                allowed=all_of(error.allowed),
            )
        case UntimelyError():
            return _(_UNTIMELY[error.cause])
    raise error


def _illegal_step(error: IllegalStepError, table: Table) -> str:
    fault = error.fault
    cause = _(
        _CAUSES[fault.cause],
        field=fault.field,
        name="" if fault.owner is None else table[fault.owner].written,
        place=place_name(error.step.place) if isinstance(error.step, Touch) else "",
        needs=one_of(fault.needs),
        dice=all_of(error.dice),
    )
    text = _(
        "Step %(number)s, %(step)s: %(cause)s", number=error.number, step=error.step, cause=cause
    )
    if error.nearest:
        text += " " + _("The nearest legal step is %(step)s.", step=error.nearest)
    return text
