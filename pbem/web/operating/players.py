"""Finding, inviting and blocking players, and correcting an address."""

from flask.typing import ResponseReturnValue

from pbem.i18n import LANGUAGES, _
from pbem.services.base import redacting, user_input
from pbem.services.base.errors import RefusedError
from pbem.services.operating import acts, directory
from pbem.web import context, forms
from pbem.web.forms import REQUIRED
from pbem.web.operating.routing import by, done, page, route, search, span


@route("/players")
def players() -> ResponseReturnValue:
    with context.site().reading() as tx:
        found = directory.players(tx, search(), span())
        return page(tx, "players", part=found, languages=LANGUAGES)


@route("/players/invite", "POST")
def invite() -> ResponseReturnValue:
    text, language = forms.read(guests=REQUIRED, language=REQUIRED).values()
    guests = user_input.guests(text)
    contacts = [each for each in guests if isinstance(each, user_input.Contact)]
    if not guests or contacts != guests:
        raise RefusedError(_("Please give one or more email addresses."))
    if language not in LANGUAGES:
        raise RefusedError(_("Please choose one of the languages offered."))
    with context.site().writing() as tx:
        newly = acts.invite(tx, by(), contacts, language)
    said = (
        _("%(address)s is invited.", address=address)
        if is_new
        else _("%(address)s may sign in already.", address=address)
        for address, is_new in newly.items()
    )
    return done(" ".join(said), "players")


@route("/players/<id:player_id>")
def player(player_id: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        found = directory.player(tx, player_id)
        games = directory.games_of(tx, found, span())
        return page(tx, "player", person=directory.person(tx, found), part=games)


@route("/players/<id:player_id>/block", "POST")
def block(player_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        acts.block(tx, by(), directory.player(tx, player_id).address)
    return done(_("The player is blocked."), "player", player_id=player_id)


@route("/players/<id:player_id>/unblock", "POST")
def unblock(player_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        acts.unblock(tx, by(), directory.player(tx, player_id).address)
    return done(_("The block is lifted."), "player", player_id=player_id)


@route("/players/<id:player_id>/address", "POST")
def readdress(player_id: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        old = directory.player(tx, player_id).address
        moved = acts.readdress(tx, by(), old, forms.field("address", REQUIRED))
    said = _("Their mail now goes to %(address)s.", address=redacting.address(moved.address))
    return done(said, "player", player_id=moved.id)
