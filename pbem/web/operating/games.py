"""Finding a game, closing it, and handing a seat on."""

from flask.typing import ResponseReturnValue

from pbem.i18n import _
from pbem.services.base import redacting
from pbem.services.operating import acts, directory
from pbem.web import context, forms
from pbem.web.operating.routing import by, done, page, route, search, span


@route("/games")
def games() -> ResponseReturnValue:
    with context.site().reading() as tx:
        return page(tx, "games", part=directory.games(tx, search(), span()))


@route("/games/<id:number>")
def game(number: int) -> ResponseReturnValue:
    with context.site().reading() as tx:
        return page(tx, "game", table=directory.game(tx, number))


@route("/games/<id:number>/close", "POST")
def close(number: int) -> ResponseReturnValue:
    with context.site().writing() as tx:
        acts.close_game(tx, by(), number)
    return done(_("The game is closed, and its players are told."), "game", number=number)


@route("/games/<id:number>/seat", "POST")
def hand_seat(number: int) -> ResponseReturnValue:
    holder, to = forms.read(holder=forms.number(), address=forms.REQUIRED).values()
    with context.site().writing() as tx:
        heir = acts.hand_seat(tx, by(), number, directory.player(tx, holder).address, to)
    said = _("The seat now belongs to %(address)s.", address=redacting.address(heir.address))
    return done(said, "game", number=number)
