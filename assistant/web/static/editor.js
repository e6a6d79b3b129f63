// People's own words. They are kept on the device until the table has accepted them.
/** @import { Table, Writing } from "./types.js" */
import { Dialog, useSending } from "./dialog.js";
import { headline } from "./story.js";
import { html, typed, useState } from "./ui.js";

const TAKEN_BACK = "That move has been undone. Your words are kept on this device, and can be sent if it is redone.";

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
export function Editor({ table, title, label, opening = "", initial, aim, close }) {
  const [text, setText] = useDraft(`${table.view.game} ${opening} ${aim?.about ?? ""}`, initial);
  const { problem, send } = useSending(() => {
    setText(null);
    close();
  });
  const steps = table.view.entries.map((entry) => entry.step);
  const isTakenBack = aim?.about && !steps.includes(aim.about) && aim.about > (steps[0] ?? 0);

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    if (text.trim()) send(() => table.attempt(`${opening} ${text}`.trim(), aim));
  }
  return html`
    <${Dialog} title=${title} close=${close} problem=${problem} hangs>
      <form onSubmit=${onSubmit}>
        <label>
          ${label}
          <textarea rows="6" required autofocus value=${text} onInput=${(/** @type {Event} */ event) => setText(typed(event))} />
        </label>
        ${isTakenBack && html`<p class="refusal" role="status">${TAKEN_BACK}</p>`}
        <button class="primary">Send</button>
      </form>
    <//>
  `;
}

/** @type {(step: number, ruling: string, initial?: string) => Writing} */
export const retelling = (step, ruling, initial) => ({
  title: "Tell it your way",
  label: headline(ruling),
  opening: "tell it:",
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
