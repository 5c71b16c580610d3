from flask import Blueprint

blueprint = Blueprint("replay", __name__)
