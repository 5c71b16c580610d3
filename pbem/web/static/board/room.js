// Finds room for die marks, so that none covers a piece or another mark. All are circles here.

const LARGEST = 23;
// A mark that is this large has no reason to leave the middle of its field.
const ENOUGH = 14;
const GAP = 0.5;
const DIRECTIONS = Array.from({ length: 24 }, (_, index) => (index * Math.PI) / 12);

export const apart = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** The radius that a circle around `point` can have among `others`. */
const roomAt = (point, others) =>
  Math.min(LARGEST, ...others.map((other) => apart(point, other) - other.radius - GAP));

/** The first point at one of `distances` from `centre` with enough room, or else the roomiest. */
function settle(centre, distances, others) {
  const nearby = others.filter((other) => apart(centre, other) < other.radius + 100);
  let best = { radius: -Infinity };
  for (const distance of distances) {
    for (const angle of distance ? DIRECTIONS : [0]) {
      const x = centre.x + distance * Math.cos(angle);
      const y = centre.y + distance * Math.sin(angle);
      const radius = roomAt({ x, y }, nearby);
      if (radius > best.radius) best = { x, y, radius };
    }
    if (best.radius >= ENOUGH) break;
  }
  return best;
}

/**
 * A circle for each of `fields`, and then one beside each of `captures`, which are pieces.
 * `taken` are the circles of all pieces and stones.
 */
export function arrange(fields, captures, taken) {
  const marks = fields.map(({ x, y }) => ({ x, y, radius: ENOUGH }));
  const besides = (mark) => [...taken, ...marks.filter((other) => other !== mark)];
  const small = (circle) => ({ ...circle, radius: Math.min(circle.radius, ENOUGH) });
  for (const mark of marks) Object.assign(mark, small(settle(mark, [0, 3, 6, 9], besides(mark))));
  for (const piece of captures) {
    const touching = piece.radius + ENOUGH + 2 * GAP;
    marks.push(small(settle(piece, [touching, touching + 8, touching + 16], besides())));
  }
  // Where there is more room, neighbours share it evenly.
  return marks.map((mark) => {
    const others = marks.filter((other) => other !== mark);
    const shares = others.map((other) => (apart(mark, other) + mark.radius - other.radius - GAP) / 2);
    return { ...mark, radius: Math.min(roomAt(mark, taken), ...shares) };
  });
}
