// People's own words. They are kept on the device until the table has accepted them.
/** @import { Table, Writing } from "./types.js" */
import { Dialog, useSending } from "./dialog.js";
import { headline } from "./story.js";
import { html, typed, useState } from "./ui.js";

const TAKEN_BACK =
  "That move has been undone. Your words are kept: send them as part of the scene, or wait for a redo.";
const TELL = "tell it:";

/** @type {(game: string, opening: string, about?: number) => string} */
const draftName = (game, opening, about) => `${game} ${opening} ${about ?? ""}`;

/**
 * Text that outlives a reload. With null, it is forgotten.
 * @type {(name: string, initial?: string) => [string, (text: string | null) => void]}
 */
export function useDraft(name, initial = "") {
  const key = `draft ${name}`;
  const [latest, setLatest] = useState({ key: "", text: "" });
  /** @param {string | null} text */
  function keep(text) {
    if (text) localStorage.setItem(key, text);
    else localStorage.removeItem(key);
    setLatest({ key, text: text ?? "" });
  }
  return [latest.key === key ? latest.text : (localStorage.getItem(key) ?? initial), keep];
}

/**
 * The stories of moves that were begun on this device, and never sent.
 * @type {(game: string) => {step: number, text: string}[]}
 */
export function unsentTellings(game) {
  const start = `draft ${draftName(game, TELL)}`;
  return Object.entries(localStorage)
    .filter(([key]) => key.startsWith(start))
    .map(([key, text]) => ({ step: Number(key.slice(start.length)), text }));
}

/**
 * The words after the opening of their sentence. People often type the opening again, or a few words of it.
 * @type {(opening: string, words: string) => string}
 */
export function completed(opening, words) {
  const plain = (/** @type {string[]} */ some) => some.join(" ").toLowerCase().replace(/:$/, "");
  const [start, rest] = [opening.split(" "), words.trim().split(" ")];
  // One word may well begin a name.
  const again = rest.findLastIndex(
    (_, at) => at > 0 && ` ${plain(start)} `.includes(` ${plain(rest.slice(0, at + 1))} `),
  );
  return `${opening} ${rest.slice(again + 1).join(" ")}`.trim();
}

/**
 * It belongs to the page, so that it stays open whatever becomes of the line that it was opened from.
 * @param {Writing & {table: Table, close: () => void}} props
 */
export function Editor({ table, title, label, opening = "", initial, aim, back, close }) {
  const { game, entries } = table.view;
  const [text, setText] = useDraft(draftName(game, opening, aim?.about), initial);
  function forget() {
    setText(null);
    close();
  }
  const { problem, send } = useSending(forget);
  const [isSent, setSent] = useState(false); // its own words may come back before its reply does
  const entry = entries.find((one) => one.step === aim?.about);
  const isTakenBack = aim?.about && !entry && aim.about > (entries[0]?.step ?? 0);
  const theirs = entry?.narrations.find((one) => one.source === "player" && one.text !== initial && !isSent);

  /** @param {Event} event */
  async function onSubmit(event) {
    event.preventDefault();
    if (!text.trim()) return;
    setSent(true);
    await send(() => table.attempt(`${opening} ${text}`.trim(), aim));
    setSent(false);
  }
  return html`
    <${Dialog} title=${title} close=${close} problem=${problem} back=${back} hangs>
      <form onSubmit=${onSubmit}>
        <label>
          ${label}
          <textarea rows="6" required autofocus value=${text} onInput=${(/** @type {Event} */ event) => setText(typed(event))} />
        </label>
        ${isTakenBack && html`<p class="refusal" role="status">${TAKEN_BACK}</p>`}
        ${theirs && html`<p class="refusal" role="status">Somebody has told it meanwhile: “${theirs.text}”</p>`}
        <button class=${theirs ? "danger" : "primary"}>${theirs ? "Replace theirs" : "Send"}</button>
        ${aim?.about && text && text !== initial && html`<button type="button" onClick=${forget}>Throw mine away</button>`}
      </form>
    <//>
  `;
}

/** @type {(step: number, ruling: string, initial?: string) => Writing} */
export const retelling = (step, ruling, initial) => ({
  title: "Tell it your way",
  label: headline(ruling),
  opening: TELL,
  initial,
  aim: { about: step },
});

/** @type {(initial?: string) => Writing} */
export const placing = (initial) => ({
  title: "Where is this scene?",
  label: "A place, and a time if you like: the allotments, dawn",
  opening: "scene:",
  initial,
});
