export function overlap(one, other) {
  return (
    one.x < other.x + other.width &&
    other.x < one.x + one.width &&
    one.y < other.y + other.height &&
    other.y < one.y + one.height
  );
}

/** The pairs among some boxes that overlap. */
export function overlaps(boxes) {
  return boxes.flatMap((one, index) =>
    boxes.slice(index + 1).flatMap((other) => (overlap(one, other) ? [[one, other]] : [])),
  );
}

export function holds(outer, inner) {
  return (
    inner.x >= outer.x &&
    inner.y >= outer.y &&
    inner.x + inner.width <= outer.x + outer.width &&
    inner.y + inner.height <= outer.y + outer.height
  );
}

export function pageOf({ width, height }) {
  return { x: 0, y: 0, width, height };
}

export const HOSTILE = `</text><script>alert('1')</script> &lt; \\N ]]> %%{init}%% *x* \u0007`;

/** The names of the elements and attributes in some SVG. */
export function markupNames(svg) {
  const tags = svg.match(/<[^>]*>/g).map((tag) => tag.replace(/="[^"]*"/g, ''));
  return new Set(tags.flatMap((tag) => tag.match(/[\w-]+/g)));
}
