"""The invitations that a key's holder has had."""

from typing import Any

from marshmallow import fields, validate

from pbem.services.games import lookup, views
from pbem.services.lobby import api_access, joining
from pbem.store import games as stored
from pbem.web import context
from pbem.web.api import callers, games, schemas
from pbem.web.api.routing import area, route
from pbem.web.api.schemas import Answer, about

blueprint = area("invitations")

_UNKNOWN = "You have no invitation with this id."


class Invitation(Answer):
    id = fields.Integer()
    state = fields.String(validate=validate.OneOf(["open", *map(str, stored.Reaction)]))
    inviter = fields.String(**about("A name."))
    game = fields.Nested(schemas.Table, **about("Without the board, since it may be private."))


class Invitations(Answer):
    invitations = fields.List(fields.Nested(Invitation))


@route(blueprint, "/invitations", Invitations, {}, arranges=True)
def list_invitations() -> object:
    """List the invitations that wait for my answer, the oldest first"""
    with context.site().reading() as tx:
        found = sorted(lookup.invitations(tx, callers.key_holder(tx)), key=lambda each: each.id)
        return {"invitations": list(map(_described, found))}


@route(
    blueprint,
    "/invitations/<id:invitation_id>/accept",
    schemas.Game,
    {404: f"{_UNKNOWN} Or it was withdrawn.", 422: "No seat is free for you."},
    post=True,
    arranges=True,
)
def accept_invitation(invitation_id: int) -> object:
    """Accept an invitation"""
    with context.site().writing() as tx:
        invitation = api_access.invitation(tx, callers.key_holder(tx), invitation_id)
        joining.accept(tx, invitation)
        return games.described(views.of(invitation.game))


@route(
    blueprint,
    "/invitations/<id:invitation_id>/decline",
    Invitation,
    {404: _UNKNOWN, 422: "You have a seat already."},
    post=True,
    arranges=True,
)
def decline_invitation(invitation_id: int) -> object:
    """Decline an invitation"""
    with context.site().writing() as tx:
        invitation = api_access.invitation(tx, callers.key_holder(tx), invitation_id)
        joining.decline(tx, invitation)
        return _described(invitation)


def _described(invitation: stored.Invitation) -> dict[str, Any]:
    return {
        "id": invitation.id,
        "state": invitation.reaction or "open",
        "inviter": (invitation.game.host or invitation.inviter).name,
        "game": games.table(views.of(invitation.game)),
    }
