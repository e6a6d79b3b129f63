// The conversation, in the order that this screen learnt of it, so that the newest line is always the last.
/** @import { Entry, Line, Snapshot } from "./types.js" */

const MOST_OF_ITS_OWN = 60;
const FROM_SNAPSHOTS = ["ruling", "told", "passage", "reversal"];

/**
 * @param {Entry} entry
 * @returns {Line[]}
 */
export function linesOf(entry) {
  /** @type {(leads: boolean) => Line[]} */
  const passages = (leads) =>
    entry.passages
      .filter((one) => one.leads === leads)
      .map(({ kind, text, speaker }, at, all) => {
        const repeats = all.slice(0, at).filter((one) => one.text === text).length;
        return { kind: "passage", key: `${entry.step} ${kind} ${repeats} ${text}`, style: kind, text, speaker };
      });
  /** @type {Line[]} */
  const ruling = entry.text ? [{ kind: "ruling", key: `${entry.step}`, entry }] : [];
  /** @type {Line[]} */
  const told = entry.narrations
    .filter((one) => !one.turned_down)
    .map((one) => ({
      kind: "told",
      key: `${entry.step} ${one.part} ${one.text}`,
      told: one,
      entry,
    }));
  return [...passages(true), ...ruling, ...told, ...passages(false)];
}

/**
 * Lines that no longer stand are dropped, and new ones go at the end.
 * @type {(lines: Line[], view: Snapshot) => Line[]}
 */
export function caughtUp(lines, view) {
  const standing = [...view.entries.flatMap(linesOf), ...reversal(view)];
  const byKey = new Map(standing.map((line) => [line.key, line]));
  const known = new Set(lines.map((line) => line.key));
  const kept = lines.flatMap((line) => byKey.get(line.key) ?? (isItsOwn(line) ? line : []));
  // After an undo, an older move comes back into the snapshot. That is not news.
  const firstKnown = view.entries.find((entry) => linesOf(entry).some((line) => known.has(line.key)));
  const older = view.entries.filter((entry) => firstKnown && entry.step < firstKnown.step).flatMap(linesOf);
  for (const line of older) known.add(line.key);
  return [...older, ...kept, ...standing.filter((line) => !known.has(line.key))];
}

/**
 * With a line that only this screen has, which takes the place of any with the same key.
 * @type {(lines: Line[], line: Line) => Line[]}
 */
export function including(lines, line) {
  if (lines.some(({ key }) => key === line.key)) return lines.map((one) => (one.key === line.key ? line : one));
  const tooOld = lines.filter(isItsOwn).at(-MOST_OF_ITS_OWN);
  return [...lines.filter((one) => one !== tooOld), line];
}

/**
 * With each story straight under its own move, however late it was told.
 * @type {(lines: Line[]) => Line[]}
 */
export function underTheirMoves(lines) {
  const ruled = new Set(lines.map((line) => line.kind === "ruling" && line.entry.step));
  /** @type {(line: Line) => number | false} */
  const tells = (line) => line.kind === "told" && ruled.has(line.entry.step) && line.entry.step;
  return lines.flatMap((line) => {
    if (line.kind !== "ruling") return tells(line) ? [] : [line];
    return [line, ...lines.filter((one) => tells(one) === line.entry.step)];
  });
}

/** @param {Line} line */
const isItsOwn = (line) => !FROM_SNAPSHOTS.includes(line.kind);

/** @type {(view: Snapshot) => Line[]} */
function reversal({ latest }) {
  if (!latest || latest.kind === "step") return [];
  return [{ kind: "reversal", key: `reversal ${latest.row}`, text: latest.text.split("\n")[0] }];
}
