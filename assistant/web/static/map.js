// The relationship map, as string on a pinboard.
import { arrange } from "./layout.js";
import { html, useEffect, useMemo, useRef, useState } from "./ui.js";

const AREA = 500_000; // square units, whatever the shape
const MOST_LABELS = 24;
const MOST_TIES = 120;

function box(text, size, lineLength) {
  const lines = text.slice(0, 60).match(new RegExp(`\\S.{0,${lineLength - 1}}(?=\\s|$)|\\S+`, "g")) ?? [];
  const longest = Math.max(...lines.map((line) => line.length));
  return { text, lines, size, width: longest * size * 0.5 + 20, height: lines.length * size * 1.12 + 10 };
}

function plan(ties, shape) {
  const area = AREA * Math.max(0.5, ties.length / 10);
  const frame = { width: Math.sqrt(area * shape), height: Math.sqrt(area / shape) };
  const people = new Map();
  const visit = (name) => {
    if (people.has(name)) return;
    people.set(name, box(name, 27, 12));
    for (const [source, target] of ties) if (name === source || name === target) visit(name === source ? target : source);
  };
  ties.forEach(([source]) => visit(source));
  const labels = ties.map(([source, target, label]) => ({
    ...(ties.length > MOST_LABELS ? { lines: [], width: 1, height: 1 } : box(label, 19, 17)),
    from: people.get(source),
    to: people.get(target),
  }));
  arrange([...people.values()], labels, labels.flatMap((label) => [[label, label.from], [label, label.to]]), frame);
  return { frame, people: [...people.values()], labels };
}

/** Where a line from `point` meets the edge of a box. */
function edge(target, point) {
  const [dx, dy] = [point.x - target.x, point.y - target.y];
  const share = Math.min((target.width / 2 + 3) / Math.abs(dx), (target.height / 2 + 3) / Math.abs(dy), 1);
  return `${target.x + dx * share},${target.y + dy * share}`;
}

const Box = ({ x, y, width, height, lines, size, kind }) => html`
  <g class=${kind} transform="translate(${x} ${y})">
    <rect x=${-width / 2} y=${-height / 2} width=${width} height=${height} />
    ${lines.map((line, at) => html`<text font-size=${size} y=${(at - (lines.length - 1) / 2 + 0.32) * size * 1.12}>${line}</text>`)}
  </g>
`;

export function TieMap({ ties, kindOf }) {
  const holder = useRef();
  const [shape, setShape] = useState(2);
  useEffect(() => {
    const observer = new ResizeObserver(([{ contentRect: { width, height } }]) => {
      if (width && height) setShape(Math.round((width / height) * 10) / 10);
    });
    observer.observe(holder.current);
    return () => observer.disconnect();
  }, []);
  const { frame, people, labels } = useMemo(() => plan(ties.slice(0, MOST_TIES), shape), [JSON.stringify(ties), shape]);
  return html`
    <section class="map" ref=${holder} aria-label="The map">
      <svg viewBox="0 0 ${frame.width} ${frame.height}" aria-hidden="true">
        <marker id="arrow" viewBox="0 0 6 6" refX="5" refY="3" markerWidth="5" markerHeight="5" orient="auto">
          <path d="M0,0 6,3 0,6z" />
        </marker>
        ${labels.map(
          (label) => html`
            <polyline points="${edge(label.from, label)} ${label.x},${label.y} ${edge(label.to, label)}" marker-end="url(#arrow)" />
          `,
        )}
        ${labels.map((label) => html`<${Box} ...${label} kind="label" />`)}
        ${people.map((person) => html`<${Box} ...${person} kind="person ${kindOf(person.text)}" />`)}
      </svg>
      <ul class="unseen">${ties.map(([source, target, label]) => html`<li>${source} to ${target}: ${label}</li>`)}</ul>
    </section>
  `;
}
