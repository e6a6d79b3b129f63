// The line that sentences are typed on, with completion and history.
import * as api from "./api.js";
import { html, useEffect, useRef, useState } from "./ui.js";

/** Gives the line, and a function that puts text on it to be edited. */
export function useComposer(table) {
  const [text, setText] = useState("");
  const [offers, setOffers] = useState([]);
  const [active, setActive] = useState(-1);
  const input = useRef();
  const earlier = useRef({ lines: [], at: 0 }).current;

  const edit = (draft) => {
    setText(draft);
    input.current.focus();
  };
  const draft = table.asides.at(-1)?.draft;
  useEffect(() => void (draft && edit(draft)), [table.asides.at(-1)]);

  useEffect(() => {
    let wanted = true;
    setOffers([]);
    setActive(-1);
    if (text.trim() && text.length < 200) api.get("complete", { text }).then((found) => wanted && setOffers(found), () => {});
    return () => (wanted = false);
  }, [text]);

  // The server counts code points, as Array.from does.
  const accept = ([start, completion]) => edit(`${Array.from(text).slice(0, start).join("")}${completion} `);

  function onKeyDown(event) {
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (step && offers.length) {
      setActive((Math.max(active, step < 0 ? 0 : -1) + step + offers.length) % offers.length);
    } else if (step) {
      earlier.at = Math.max(0, Math.min(earlier.lines.length, earlier.at + step));
      setText(earlier.lines[earlier.at] ?? "");
    } else if ((event.key === "Enter" && active >= 0) || (event.key === "Tab" && !event.shiftKey && offers.length)) {
      accept(offers[Math.max(active, 0)]);
    } else if (event.key === "Escape") {
      setOffers([]);
    } else {
      return;
    }
    event.preventDefault();
  }

  function onSubmit(event) {
    event.preventDefault();
    const sentence = input.current.value.trim();
    if (!sentence) return;
    earlier.at = earlier.lines.push(sentence);
    setText((input.current.value = ""));
    table.say(sentence);
  }

  const line = html`
    <form class="composer" onSubmit=${onSubmit}>
      <ul id="offers" role="listbox" aria-label="Completions" hidden=${!offers.length}>
        ${offers.map(
          (offer, at) => html`
            <li id="offer-${at}" role="option" aria-selected=${at === active} onClick=${() => accept(offer)}>${offer[1]}</li>
          `,
        )}
      </ul>
      <input
        ref=${input}
        value=${text}
        onInput=${(event) => setText(event.target.value)}
        onKeyDown=${onKeyDown}
        role="combobox"
        aria-label="Say something"
        aria-autocomplete="list"
        aria-controls="offers"
        aria-expanded=${offers.length > 0}
        aria-activedescendant=${active >= 0 ? `offer-${active}` : null}
        placeholder="Say something, or “help”"
        maxlength="4000"
        autocomplete="off"
        autocapitalize="off"
      />
      <button class="primary">Say</button>
    </form>
  `;
  return [line, edit];
}
