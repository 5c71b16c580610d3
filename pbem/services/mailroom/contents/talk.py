"""What was said at a table, and what standing orders did, since its reader's last mail."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from html import escape
from itertools import accumulate

from pbem.i18n import _
from pbem.services.base.site import Transaction
from pbem.services.games import lookup, remarks, views
from pbem.services.games.remarks import Said
from pbem.services.games.views import GameView
from pbem.services.mailroom.contents.draft import Draft
from pbem.store.games import Seat
from pbem.store.mails import Outgoing

FILE = "table-talk.txt"

# Gmail clips long mail, so the HTML is kept under 40 KB however much has happened.
_SHOWN_BYTES, _DIGEST_BYTES, _ROW_BYTES = 10_000, 20_000, 350
_ATTACHED_BYTES, _NAME_BYTES = 30_000, 50


@dataclass(frozen=True, slots=True)
class Talk:
    """The latest are `shown`, those before them `attached`, and `more` wait for another mail."""

    game: GameView
    shown: Sequence[Said]
    attached: int
    more: int


def of_game(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    seat = lookup.seat_of(mail.game, mail.player_id) if mail.game else None
    talk = _bring(tx, seat, draft, _SHOWN_BYTES, _ATTACHED_BYTES) if seat else None
    draft.context.update(talk=talk.shown if talk else [], talks=[talk] if talk else [])


def of_all_games(tx: Transaction, mail: Outgoing, draft: Draft) -> None:
    seats = remarks.with_news(tx, mail.player)
    shares = (_DIGEST_BYTES // len(seats), _ATTACHED_BYTES // len(seats)) if seats else ()
    draft.context["talks"] = [_bring(tx, seat, draft, *shares) for seat in seats]


def _bring(tx: Transaction, seat: Seat, draft: Draft, shown: int, attached: int) -> Talk | None:
    unheard, count = remarks.unheard(tx, seat, most=attached // _NAME_BYTES + 1)
    if not unheard:
        return None
    brought = _fitting(unheard, attached, lambda text: _NAME_BYTES + len(text.encode()))
    latest = _fitting(brought[::-1], shown, lambda text: _ROW_BYTES + len(escape(text).encode()))
    earlier, game = brought[: -len(latest)], views.of(seat.game).written()
    if earlier:
        lines = [game.title, "", *(_line(said, game) for said in earlier), "", ""]
        draft.texts[FILE] = draft.texts.get(FILE, "") + "\n".join(lines)
    draft.heard[seat.game_id] = brought[-1].id
    return Talk(game, latest[::-1], len(earlier), count - len(brought))


def _fitting(talk: list[Said], room: int, size: Callable[[str], int]) -> list[Said]:
    """At least one, or a long message would hold up all after it."""
    totals = accumulate(size(said.text) for said in talk)
    return talk[: max(sum(total <= room for total in totals), 1)]


def _line(said: Said, game: GameView) -> str:
    name = game.seats[said.seat].name
    return _("%(name)s: “%(text)s”", name=name, text=said.text) if said.spoken else said.text
