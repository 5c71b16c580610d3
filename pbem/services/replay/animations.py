"""A game as an animated GIF: ordered by a visitor, drawn by a task, and kept for the next one."""

import logging
from dataclasses import dataclass
from datetime import timedelta
from hashlib import sha256

from sqlalchemy import ColumnElement, delete, func, select

from pbem import i18n
from pbem.i18n import _
from pbem.render.pictures import gif
from pbem.services.base import leases, limits
from pbem.services.base.errors import NotFoundError, TooOftenError
from pbem.services.base.site import Queue, Site, Transaction
from pbem.services.replay import replays
from pbem.services.replay.replays import Replay, Source
from pbem.services.replay.timeline import Turn
from pbem.store.animations import Animation
from pbem.store.games import Seat

logger = logging.getLogger(__name__)

FROM_CLIENT = limits.Limit("animations-from", 5, limits.HOUR)
MOST_WAITING = 10
MOST_KEPT = 200
MOST_TURNS = 200
MOST_ATTEMPTS = 3
LEASE = timedelta(minutes=3)

_TURN_MS, _CARD_MS, _END_MS = 900, 1800, 4000


@dataclass(frozen=True, slots=True)
class Standing:
    waiting: bool = False
    size: int = 0
    """In bytes; 0 if there is no picture to show."""
    behind: bool = False
    """Whether the game has gone on since."""


def standing(tx: Transaction, replay: Replay) -> Standing:
    animation = _usable(tx, replay)
    if animation is None:
        return Standing()
    if animation.due_at:
        return Standing(waiting=True)
    return Standing(size=animation.size, behind=animation.events < replay.turns.events)


def drawn(tx: Transaction, replay: Replay) -> bytes | None:
    animation = _usable(tx, replay)
    return animation.gif if animation else None


def order(tx: Transaction, replay: Replay, client: str) -> None:
    """Costs the client nothing if the picture is there already, or on its way."""
    found = standing(tx, replay)
    if found.waiting or (found.size and not found.behind):
        return
    queued = select(func.count()).where(Animation.due_at.is_not(None))
    if tx.db.execute(queued).scalar_one() >= MOST_WAITING:
        raise TooOftenError(_("Too many games wait to be drawn. Please try again in a minute."))
    if not FROM_CLIENT.allows(tx, client):
        raise TooOftenError(
            _(
                "You can have %(limit)s games drawn in an hour. Please try again later.",
                limit=FROM_CLIENT.most,
            )
        )
    source, language = replay.source, i18n.current_language()
    surplus = select(Animation.id).order_by(Animation.id.desc()).offset(MOST_KEPT - 1)
    tx.db.execute(delete(Animation).where(_of(source) | Animation.id.in_(surplus)))
    tx.db.add(
        Animation(
            game_id=source.game_id, import_token=source.token, language=language, due_at=tx.now
        )
    )
    tx.to_wake.add(Queue.DRAW)


def forget(tx: Transaction, player_id: int) -> None:
    """Erases the pictures with a player's name, which otherwise would only be withheld."""
    own = select(Seat.game_id).where(Seat.player_id == player_id)
    tx.db.execute(delete(Animation).where(Animation.game_id.in_(own)))


def draw_next(site: Site) -> bool:
    """Draws one game; False if none was due."""
    with site.writing() as tx:
        ordered = leases.claim(tx, Animation, LEASE)
        if ordered is None:
            return False
        ordered.attempts += 1
        if ordered.attempts > MOST_ATTEMPTS:
            logger.error("Gave up drawing animation %s.", ordered.id)
            tx.db.delete(ordered)
            return True

    # Drawing takes seconds, so it holds no transaction.
    with i18n.speaking(ordered.language):
        replay = _ordered(site, Source(ordered.game_id, ordered.import_token))
        picture = gif.draw(stills(replay)) if replay else b""

    with site.writing() as tx:
        # Unless it was erased or ordered anew meanwhile.
        same = select(Animation).filter_by(id=ordered.id, due_at=ordered.due_at)
        animation = tx.db.scalar(same.with_for_update())
        if animation and replay:
            animation.due_at, animation.gif, animation.size = None, picture, len(picture)
            animation.cast, animation.events = _cast(replay), replay.turns.events
        elif animation:
            tx.db.delete(animation)
    return True


def stills(replay: Replay) -> list[gif.Still]:
    """One for each turn. Of a long game, an even spread, and each that wins a needed card."""
    spread = {share * replay.last // MOST_TURNS for share in range(MOST_TURNS + 1)}
    return [
        gif.Still(
            replay.scene(turn),
            replays.label(turn),
            turn.after.roll if turn.number else None,
            _END_MS if turn.number == replay.last else _CARD_MS if _gains(turn) else _TURN_MS,
        )
        for turn in replay.turns
        if turn.number in spread or _gains(turn)
    ]


def _gains(turn: Turn) -> bool:
    return turn.before is not None and turn.before.mover.needs != turn.after.mover.needs


def _ordered(site: Site, source: Source) -> Replay | None:
    with site.reading() as tx:
        try:
            return replays.unchecked(tx, source)
        except NotFoundError:  # An import that has expired since.
            return None


def _usable(tx: Transaction, replay: Replay) -> Animation | None:
    """On its way, or drawn with the names that the players have now."""
    fitting = Animation.due_at.is_not(None) | (Animation.cast == _cast(replay))
    query = select(Animation).where(_of(replay.source), fitting)
    return tx.db.scalar(query.order_by(Animation.id).limit(1))


def _of(source: Source) -> ColumnElement[bool]:
    return (
        (Animation.game_id == source.game_id)
        & (Animation.import_token == source.token)
        & (Animation.language == i18n.current_language())
    )


def _cast(replay: Replay) -> str:
    return sha256(ascii(tuple(sitter.name for sitter in replay.table)).encode()).hexdigest()
