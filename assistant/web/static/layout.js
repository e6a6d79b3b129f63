// Places the map's boxes. A tie's label is a box too, between its two ends, so that labels never cover anything.
const ROUNDS = 260;

/** Moves boxes ({width, height}) within the frame. Each of `strings` is a pair of boxes that pull together. */
export function arrange(people, labels, strings, frame) {
  const boxes = [...people, ...labels];
  people.forEach((box, at) => {
    const angle = (2 * Math.PI * at) / people.length;
    Object.assign(box, { x: frame.width * (0.5 + 0.42 * Math.cos(angle)), y: frame.height * (0.5 + 0.42 * Math.sin(angle)) });
  });
  for (const label of labels) Object.assign(label, { x: (label.from.x + label.to.x) / 2, y: (label.from.y + label.to.y) / 2 + 1 });

  const reach = 1.1 * Math.sqrt((frame.width * frame.height) / boxes.length);
  for (let round = 0; round < ROUNDS; round++) {
    const heat = Math.max(0, 1 - round / (ROUNDS * 0.75));
    for (const [one, other] of strings) push(one, other, (one.x - other.x) * -0.06 * heat, (one.y - other.y) * -0.06 * heat);
    boxes.forEach((one, at) => boxes.slice(0, at).forEach((other) => repel(one, other, reach, heat)));
    for (const box of boxes) {
      box.x = Math.max(box.width / 2, Math.min(frame.width - box.width / 2, box.x));
      box.y = Math.max(box.height / 2, Math.min(frame.height - box.height / 2, box.y));
    }
  }
}

function repel(one, other, reach, heat) {
  const [dx, dy] = [one.x - other.x || 0.1, one.y - other.y || 0.1];
  const distance = Math.hypot(dx / 1.5, dy); // boxes are wider than they are tall
  const force = (0.16 * heat * Math.max(0, reach - distance)) / distance;
  push(one, other, dx * force, dy * force);
  // The gaps leave room for an arrow.
  const overX = (one.width + other.width) / 2 + 34 - Math.abs(dx);
  const overY = (one.height + other.height) / 2 + 24 - Math.abs(dy);
  if (heat > 0.6 || overX <= 0 || overY <= 0) return;
  if (overX < overY) push(one, other, (Math.sign(dx) * overX) / 2, 0);
  else push(one, other, 0, (Math.sign(dy) * overY) / 2);
}

function push(one, other, dx, dy) {
  one.x += dx;
  one.y += dy;
  other.x -= dx;
  other.y -= dy;
}
