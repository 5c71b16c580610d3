"""Records, the dice, and a player's own data."""

from flask import Blueprint

from pbem.web.records import checking, dice, downloads, personal

blueprint = Blueprint("records", __name__)
blueprint.register_blueprint(checking.uploads)

blueprint.get("/games/<id:game_id>/record.txt")(downloads.text)
blueprint.get("/games/<id:game_id>/record.json")(downloads.json)
blueprint.get("/verify")(checking.verify)

blueprint.get("/games/<id:game_id>/dice")(dice.game_dice)
blueprint.get("/dice")(dice.site_dice)

blueprint.get("/settings/data")(personal.personal)
blueprint.get("/settings/data.json")(personal.download)
blueprint.post("/settings/keys")(personal.create_key)
blueprint.post("/settings/keys/<id:key_id>/revoke")(personal.revoke_key)
blueprint.get("/settings/delete")(personal.confirm_deletion)
blueprint.post("/settings/delete")(personal.delete_account)
