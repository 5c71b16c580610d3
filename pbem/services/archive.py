from pbem.services.site import Transaction
from pbem.store.games import Game


def file(tx: Transaction, game: Game) -> None:
    pass
