"""A game as anybody who may see it sees it: no running game's seed, no pending answers."""

from dataclasses import dataclass, replace
from datetime import datetime
from itertools import chain, count

from pbem.engine import dice, events
from pbem.engine.position import MAX_PLAYERS, Player
from pbem.engine.state import Phase, State
from pbem.i18n import N_, _, all_of, isolated
from pbem.render.pictures import scene
from pbem.render.pictures.scene import Scene
from pbem.render.places import place_name
from pbem.render.sentences import narration
from pbem.render.table import Sitter, Table
from pbem.search.computer import Level
from pbem.services.base.site import Transaction
from pbem.services.games import gathering, gathering_words, log, titles
from pbem.services.games.gathering import Closed, Wait
from pbem.services.games.gathering_words import Waiting
from pbem.store.games import Absence, Access, CallOff, Game, Seat

LEVEL_NAMES = {
    Level.EASY: N_("easy"),
    Level.MEDIUM: N_("medium"),
    Level.STRONG: N_("strong"),
    Level.MASTER: N_("master"),
}
# Enough for a round of six with its doubles; a mail must not grow with a long absence.
_MOST_NEWS = 60


@dataclass(frozen=True, slots=True)
class SeatView:
    number: int
    name: str
    colour: int
    player_id: int | None
    computer: Level | None
    holding: Player
    waited_for: bool
    unreachable: bool
    away_until: datetime | None
    """The end of the player's latest vacation, which may be past."""
    wants_pause: bool
    unseated: bool
    """A tournament's organiser has taken the seat from its player."""


@dataclass(frozen=True, slots=True)
class GameView:
    id: int
    title: str
    """As its reader calls it."""
    access: Access
    hints: bool
    move_hours: int | None
    weekends_off: bool
    absence: Absence
    latecomers: bool
    closed: Closed | None
    waiting: Waiting | None
    called_off: CallOff | None
    paused: bool
    lapses_at: datetime | None
    spoken: int
    """How many messages there are, by which an open page notices a new one."""
    host_id: int | None
    phase: Phase
    rule_set: str
    state: State | None
    seats: tuple[SeatView, ...]
    commitment: str
    seed: str | None
    started_at: datetime | None
    ended_at: datetime | None
    rematch_id: int | None
    tournament_id: int | None
    ends_by: datetime | None

    @property
    def table(self) -> Table:
        return tuple(Sitter(seat.name, seat.colour) for seat in self.seats)

    @property
    def free_seats(self) -> int:
        playing = sum(not seat.holding.out for seat in self.seats)
        return 0 if self.closed else MAX_PLAYERS - playing

    @property
    def why_closed(self) -> str | None:
        """Why nobody can sit down."""
        if self.closed is Closed.OVER and self.state is None:
            return self.status
        return self.closed and gathering_words.why_closed(self.closed)

    @property
    def pause_in_sight(self) -> bool:
        """One is running or proposed."""
        people = (seat for seat in self.seats if not seat.computer and not seat.holding.out)
        return self.paused or any(seat.wants_pause for seat in people)

    @property
    def joining_later(self) -> str:
        return gathering_words.latecomers(self.latecomers)

    @property
    def closed_by_operator(self) -> bool:
        """By itself, a game closes only once no person is playing it."""
        end = self.state.end if self.state else None
        people = (s for s in self.seats if s.player_id and not s.computer and not s.holding.out)
        is_closed = end is not None and end.ending is events.Ending.CLOSED
        return is_closed and any(people) and not self.called_off

    @property
    def called(self) -> bool:
        """Whether the judge's verdict ended it."""
        return bool(self.state and self.state.end and self.state.end.ending is events.Ending.CALLED)

    @property
    def status(self) -> str:
        state = self.state
        if self.waiting:
            return _("Not started yet.") + " " + self.waiting.status
        if state is None or self.called_off:
            return gathering_words.called_off(self.called_off)
        if self.closed_by_operator:
            return _("The operator of this site has closed the game, without a winner or ratings.")
        winner = (
            self.seats[state.end.winner] if state.end and state.end.winner is not None else None
        )
        if winner and winner.computer and winner.player_id and not self.called:
            return _("The computer has won in %(name)s's seat", name=isolated(winner.name)) + "."
        if state.end:
            return narration.result(state.end, self.table)
        names = all_of(isolated(seat.name) for seat in self.seats if seat.waited_for)
        if state.clearing:
            place = place_name(state.clearing.place)
            return _("Clearing of %(place)s: waiting for %(names)s.", place=place, names=names)
        return _("It is %(name)s's move.", name=names)

    def is_up_to(self, player_id: int) -> bool:
        """Whether it has not started, and waits for this player as its host."""
        return bool(
            self.host_id == player_id and self.waiting and self.waiting.wait != Wait.ANSWERS
        )

    def written(self) -> "GameView":
        """With its title and names as they go into a line of text."""
        seats = tuple(replace(seat, name=isolated(seat.name)) for seat in self.seats)
        return replace(self, title=isolated(self.title), seats=seats)

    def seat_of(self, player_id: int | None) -> SeatView | None:
        return next((s for s in self.seats if player_id and s.player_id == player_id), None)

    def scene(self, happened: list[events.Event]) -> Scene:
        assert self.state
        clearing = self.state.clearing.place if self.state.clearing else None
        # After turns on hold the news can span several rounds, which no picture could show.
        moves = [at for at, event in enumerate(happened) if isinstance(event, events.Moved)]
        round_begins = moves[-len(self.seats)] if len(moves) > len(self.seats) else 0
        arrows = scene.arrows(happened[round_begins:])
        return Scene(self.state.position, self.table, arrows, clearing, not self.state.end)


def of(game: Game, reader_id: int | None = None) -> GameView:
    """With `reader_id` it has that player's own name for it, and is for them alone."""
    own_title = next((s.title for s in game.seats if reader_id and s.player_id == reader_id), "")
    state = game.state
    if state and state.clearing:
        state = replace(state, clearing=replace(state.clearing, answers=()))
    seats = tuple(
        SeatView(
            number=seat.number,
            name=sitter.name,
            colour=seat.colour,
            player_id=seat.player_id,
            computer=seat.computer,
            holding=state.position.players[seat.number] if state else Player(),
            waited_for=state is not None and seat.number in state.waiting_for,
            unreachable=bool(seat.player and seat.player.mail_stop),
            away_until=seat.player.vacation_until if seat.player else None,
            wants_pause=seat.wants_pause,
            unseated=seat.unseated,
        )
        for seat, sitter in zip(game.seats, table(game), strict=True)
    )
    return GameView(
        id=game.id,
        title=own_title or titles.shown(game.title, game.id, game.tournament_id),
        access=game.access,
        hints=game.hints,
        move_hours=game.move_hours,
        weekends_off=game.weekends_off,
        absence=game.absence,
        latecomers=game.latecomers,
        closed=gathering.closed(game),
        waiting=gathering_words.waiting(game),
        called_off=game.called_off,
        paused=game.paused,
        lapses_at=game.lapses_at,
        spoken=game.spoken,
        host_id=game.host_id,
        phase=game.phase,
        rule_set=game.rule_set,
        state=state,
        seats=seats,
        commitment=dice.commitment(game.seed),
        seed=game.seed if game.phase is Phase.OVER else None,
        started_at=game.started_at,
        ended_at=game.ended_at,
        rematch_id=game.rematch_id,
        tournament_id=game.tournament_id,
        ends_by=game.ends_by,
    )


def table(game: Game) -> Table:
    """A name that comes twice is numbered, so that the story stays clear."""
    sitters: list[Sitter] = []
    for seat in game.seats:
        name = seat.player.name if seat.player else nameless(seat.computer)
        taken = {sitter.name for sitter in sitters}
        numbered = chain([name], (f"{name} {number}" for number in count(2)))
        sitters.append(Sitter(next(each for each in numbered if each not in taken), seat.colour))
    return tuple(sitters)


def nameless(level: Level | None) -> str:
    """What a seat without a player is called."""
    if level is None:  # The seat of a deleted account.
        return _("Former player")
    return _("Computer (%(level)s)", level=_(LEVEL_NAMES[level]))


def news(tx: Transaction, seat: Seat, *, with_own_move: bool = False) -> list[events.Event]:
    """What has happened since `seat` last moved."""
    return _since(tx, seat.game, seat.news_after - with_own_move)


def news_of_all(tx: Transaction, seats: list[Seat]) -> dict[int, list[events.Event]]:
    """The same by the id of each seat, in one query."""
    found = log.read_news(tx, [seat.id for seat in seats], most=_MOST_NEWS)
    return {seat_id: _whole(happened) for seat_id, happened in found.items()}


def last_move(tx: Transaction, game: Game) -> list[events.Event]:
    """The latest move and what followed it."""
    happened = _since(tx, game, 0)
    moves = [index for index, event in enumerate(happened) if isinstance(event, events.Moved)]
    return happened[max(moves[-1] - 1, 0) :] if moves else happened


def _since(tx: Transaction, game: Game, after: int) -> list[events.Event]:
    return _whole(log.read(tx, game, after=max(after, game.log_length - _MOST_NEWS)))


def _whole(happened: list[events.Event]) -> list[events.Event]:
    cut_from_its_roll = happened and isinstance(happened[0], events.StoneMoved)
    return happened[1:] if cut_from_its_roll else happened
