// What a move asks before it is made: whether you are sure, or the words that end its sentence.
/** @import { Option, Reply, Table } from "./types.js" */
import { Dialog, useSending } from "./dialog.js";
import { completed, useDraft } from "./editor.js";
import { headline } from "./story.js";
import { html, typed, useState } from "./ui.js";

/**
 * The box has several lines only so that long words can be read.
 * @param {KeyboardEvent & {target: HTMLTextAreaElement}} event
 */
function sendOnEnter(event) {
  if (event.key !== "Enter" || event.isComposing) return;
  event.preventDefault();
  event.target.form?.requestSubmit();
}

/** @param {{table: Table, option: Option, sentence: string, make: (sentence: string) => Promise<Reply>, done: () => void, close: () => void}} props */
export function Confirmation({ table, option, sentence, make, done, close }) {
  const [words, setWords] = useDraft(`${table.view.game} ${option.sentence}`, option.initial);
  const [isSent, setSent] = useState(false); // its own move may come back before its reply does
  const { problem, send } = useSending(() => {
    setWords(null);
    done();
  });
  const isTooLate = option.blank && option.barred && !isSent;
  const news = headline(table.view.entries.at(-1)?.text ?? "");

  /** @param {Event} event */
  async function onSubmit(event) {
    event.preventDefault();
    const line = option.blank ? words.replace(/\s+/g, " ") : "";
    const opening = option.is_an_attempt && line ? `${sentence}:` : sentence;
    setSent(!isTooLate);
    await send(() => (isTooLate ? table.attempt(line) : make(completed(opening, line))));
    setSent(false);
  }
  const onInput = (/** @type {Event} */ event) => setWords(typed(event));
  const box = html`<textarea rows="3" value=${words} onInput=${onInput} onKeyDown=${sendOnEnter} enterkeyhint="done" required autofocus />`;
  const yes = isTooLate ? "Add my words to the story" : option.blank ? "Done" : `Yes: ${sentence.split(":")[0]}`;
  return html`
    <${Dialog} title=${option.blank ? option.label : "Are you sure?"} close=${close} problem=${problem} hangs=${option.blank}>
      <form onSubmit=${onSubmit}>
        ${option.warning && html`<p class="warning">${option.warning}</p>`}
        ${option.doubt && html`<p>${option.doubt}</p>`}
        ${option.blank && html`<label>${option.blank} ${box}</label>`}
        ${isTooLate && html`<p class="refusal" role="status">It is too late for that: the game has moved on. ${news}</p>`}
        <button class=${option.warning ? "danger" : "primary"}>${yes}</button>
      </form>
    <//>
  `;
}
