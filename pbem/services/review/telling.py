"""A review as its readers get it: with the players' names, in words and pictures."""

from dataclasses import dataclass

from pbem.engine import events
from pbem.engine.position import Seat
from pbem.render.pictures import chances, svg
from pbem.render.pictures.chances import Graph
from pbem.render.pictures.scene import Scene
from pbem.render.sentences import review as words
from pbem.search.review import summary
from pbem.search.review.findings import Choice, Findings, Grade, JudgedTurn
from pbem.search.review.summary import Tally, TurningPoint
from pbem.services.replay import timeline
from pbem.services.replay.replays import Replay
from pbem.services.replay.timeline import Turn


@dataclass(frozen=True, slots=True)
class Flaw:
    choice: Choice
    cost: str
    better: str
    why: str
    excuse: str


@dataclass(frozen=True, slots=True)
class Told:
    """A review of one game for one reader, who may have had a seat in it."""

    replay: Replay
    findings: Findings
    reader: Seat | None

    def chances(self, turn: Turn) -> tuple[float, ...] | None:
        """After it."""
        if turn.number == self.findings.first - 1:
            return self.findings.turns[0].before
        judged = self.findings.turn(turn.number)
        return judged.after if judged else None

    def played(self, turn: Turn) -> Choice | None:
        judged = self.findings.turn(turn.number)
        return judged.move if judged else None

    def roll(self, turn: Turn) -> str | None:
        judged = self.findings.turn(turn.number)
        if judged is None or max(map(abs, judged.luck)) < summary.NOTABLE_ROLL:
            return None
        return self._roll(judged, turn, self._most_touched(judged))

    def flaws(self, turn: Turn) -> list[Flaw]:
        judged = self.findings.turn(turn.number)
        choices = judged.choices if judged else ()
        return [self.flaw(each, turn) for each in choices if each.grade is not Grade.SOUND]

    def flaw(self, choice: Choice, turn: Turn) -> Flaw:
        table = self.replay.table
        return Flaw(
            choice,
            words.cost(choice, table, self.reader),
            words.better(choice, turn.before, table),
            words.why(choice, turn.before, table, self.reader),
            words.excuse(choice),
        )

    def picture(self, turn: Turn) -> str | None:
        """Of the better move, as SVG."""
        played = self.played(turn)
        if not (played and played.move and turn.before):
            return None
        return svg.move(Scene(turn.before, self.replay.table, viewer=turn.seat), played.move.move)

    def clearing_picture(self, choice: Choice, turn: Turn) -> str | None:
        """Of the pieces that the answer was about, with their numbers, as SVG."""
        position = self.replay.turns[turn.number - 1].after
        for event in turn.log:
            if isinstance(event, events.Cleared) and event.place == choice.place:
                scene = Scene(position, self.replay.table, viewer=choice.seat)
                return svg.place(scene, event.place)
            position = timeline.position_after(event, position)
        return None

    def point(self, point: TurningPoint, seat: Seat | None = None) -> str:
        """As it concerns `seat`, or else in brief."""
        turn = self.replay.turns[point.turn.number]
        if point.mistake is None:
            concerned = self._most_touched(point.turn) if seat is None else seat
            return self._roll(point.turn, turn, concerned)
        flaw = self.flaw(point.mistake, turn)
        if seat is None:
            more = flaw.better
        elif seat == point.seat:
            more = f"{flaw.better} {flaw.why}"
        else:
            more = words.swing(seat, point.chances(seat), self.replay.table, self.reader)
        return f"{flaw.cost} {more}".strip()

    def graph(self) -> Graph:
        """The reader's own turning point is among its pins, as their last mail has named it."""
        points = {each.turn.number: each for each in summary.turning_points(self.findings)}
        if self.reader is not None and (
            own := summary.turning_point_of(self.findings, self.reader)
        ):
            points.setdefault(own.turn.number, own)
        return chances.plot(self.findings, [points[number] for number in sorted(points)])

    def tallies(self) -> list[Tally]:
        return [summary.tally(self.findings, seat) for seat in range(len(self.replay.table))]

    def _roll(self, judged: JudgedTurn, turn: Turn, seat: Seat) -> str:
        table, change = self.replay.table, (judged.before[seat], judged.rolled[seat])
        cause = words.roll(judged, turn.log, turn.before, seat, table, self.reader)
        return f"{cause} {words.swing(seat, change, table, self.reader)}"

    def _most_touched(self, judged: JudgedTurn) -> Seat:
        """The reader or the roller, unless it meant much more to another."""
        sizes = list(map(abs, judged.luck))
        preferred = (self.reader, judged.seat, *range(len(sizes)))
        return next(s for s in preferred if s is not None and sizes[s] >= 0.7 * max(sizes))
