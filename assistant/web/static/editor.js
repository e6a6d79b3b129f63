// People's own words. They are kept on the device until the table has accepted them.
/** @import { Aim, Table } from "./types.js" */
import { Dialog, useSending } from "./dialog.js";
import { headline } from "./story.js";
import { html, typed, useState } from "./ui.js";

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
 * @typedef {object} Writing
 * @property {string} title
 * @property {string} label
 * @property {string} [opening] The start of the sentence that the words end.
 * @property {string} [initial]
 * @property {Aim} [aim]
 */

/** @param {Writing & {table: Table, close: () => void}} props */
export function Editor({ table, title, label, opening = "", initial, aim, close }) {
  const [text, setText] = useDraft(`${table.view.game} ${opening} ${aim?.about ?? ""}`, initial);
  const { problem, send } = useSending(() => {
    setText(null);
    close();
  });

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    if (text.trim()) send(() => table.attempt(`${opening} ${text}`.trim(), aim));
  }
  return html`
    <${Dialog} title=${title} close=${close} problem=${problem} isTypedIn>
      <form onSubmit=${onSubmit}>
        <label>
          ${label}
          <textarea rows="6" required autofocus value=${text} onInput=${(/** @type {Event} */ event) => setText(typed(event))} />
        </label>
        <button class="primary">Send</button>
      </form>
    <//>
  `;
}

/**
 * Gives the editor, while it is open, and a function that opens it.
 * @type {(table: Table) => [unknown, (writing: Writing) => void]}
 */
export function useEditor(table) {
  const [writing, setWriting] = useState(/** @type {Writing | null} */ (null));
  return [writing && html`<${Editor} table=${table} ...${writing} close=${() => setWriting(null)} />`, setWriting];
}

/** @type {(step: number, ruling: string, initial?: string) => Writing} */
export const retelling = (step, ruling, initial) => ({
  title: "Tell it your way",
  label: headline(ruling),
  opening: "tell it:",
  initial,
  aim: { about: step },
});
