"""The archive, the back of the board, and the players' profiles and leaderboard."""

from flask import Blueprint

from pbem.web.archive import browsing, players

blueprint = Blueprint("archive", __name__)
blueprint.add_url_rule("/archive", view_func=browsing.index)
blueprint.add_url_rule("/games/<id:game_id>/thumbnail.svg", view_func=browsing.thumbnail)
blueprint.add_url_rule("/back-of-the-board", view_func=players.back)
blueprint.add_url_rule("/players", view_func=players.leaderboard)
blueprint.add_url_rule("/players/<id:player_id>", view_func=players.profile)
