// The line that sentences are typed on, with completion and history. Words stay on it until the table has taken them.
/** @import { Table } from "./types.js" */
/** @typedef {[start: number, text: string]} Completion */
import * as api from "./api.js";
import { useDraft } from "./editor.js";
import { html, typed, useEffect, useRef, useState } from "./ui.js";

const LONGEST_COMPLETED = 200;
/** @type {Record<string, number>} */
const ARROWS = { ArrowDown: 1, ArrowUp: -1 };

/** @type {(text: string) => [Completion[], () => void]} */
function useCompletions(text) {
  const [found, setFound] = useState({ text: "", offers: /** @type {Completion[]} */ ([]) });
  useEffect(() => {
    let isWanted = true;
    if (text.trim() && text.length < LONGEST_COMPLETED) {
      api.get("complete", { text }).then(
        (offers) => isWanted && setFound({ text, offers }),
        () => {},
      );
    }
    return () => {
      isWanted = false;
    };
  }, [text]);
  return [found.text === text ? found.offers : [], () => setFound({ text, offers: [] })];
}

/** @param {{table: Table}} props */
export function Composer({ table }) {
  const [text, setText] = useDraft(`${table.view.game} line`);
  const [sent, setSent] = useState("");
  const [offers, dismiss] = useCompletions(text === sent ? "" : text);
  const [active, setActive] = useState(-1);
  const input = useRef(/** @type {HTMLInputElement | null} */ (null));
  const earlier = useRef({ lines: /** @type {string[]} */ ([]), at: 0, waiting: new Set() }).current;
  useEffect(() => setActive(-1), [text]);

  /** @param {Completion} completion */
  function accept([start, words]) {
    setText(`${Array.from(text).slice(0, start).join("")}${words} `); // the server counts code points
    input.current?.focus();
  }

  /** @param {KeyboardEvent} event */
  function onKeyDown(event) {
    const step = ARROWS[event.key];
    if (step && offers.length) {
      setActive((Math.max(active, step < 0 ? 0 : -1) + step + offers.length) % offers.length);
    } else if (step && (!text || earlier.lines.includes(text))) {
      earlier.at = Math.max(0, Math.min(earlier.lines.length, earlier.at + step));
      setSent(earlier.lines[earlier.at] ?? "");
      setText(earlier.lines[earlier.at] ?? "");
    } else if (offers.length && (event.key === "Enter" ? active >= 0 : event.key === "Tab" && !event.shiftKey)) {
      accept(offers[Math.max(active, 0)]);
    } else if (event.key === "Escape") {
      dismiss();
    } else {
      return;
    }
    event.preventDefault();
  }

  /** @param {Event} event */
  async function onSubmit(event) {
    event.preventDefault();
    const line = input.current?.value ?? "";
    if (!line.trim() || earlier.waiting.has(line)) return;
    earlier.at = earlier.lines.push(line);
    earlier.waiting.add(line);
    setSent(line);
    input.current?.select(); // so that the next line can be typed straight over it
    const reply = await table.say(line.trim());
    earlier.waiting.delete(line);
    const isUntouched = (input.current?.value ?? line) === line;
    if (isUntouched && reply.outcome !== "refused") setText(reply.draft ?? null);
  }

  /** @type {(offer: Completion, at: number) => unknown} */
  const option = (offer, at) => html`
    <li id="offer-${at}" role="option" aria-selected=${at === active} onClick=${() => accept(offer)}>${offer[1]}</li>
  `;
  return html`
    <form class="composer" onSubmit=${onSubmit}>
      <ul id="offers" role="listbox" aria-label="Completions" hidden=${!offers.length}>${offers.map(option)}</ul>
      <input
        ref=${input}
        value=${text}
        onInput=${(/** @type {Event} */ event) => setText(typed(event))}
        onKeyDown=${onKeyDown}
        role="combobox"
        aria-label="Say something"
        aria-autocomplete="list"
        aria-controls="offers"
        aria-expanded=${offers.length > 0}
        aria-activedescendant=${active >= 0 ? `offer-${active}` : null}
        placeholder="Say something, or “help”"
        autocomplete="off"
        autocapitalize="off"
      />
      <button class="primary">Say</button>
    </form>
  `;
}
