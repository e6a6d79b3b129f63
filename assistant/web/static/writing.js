// That the LLM is at work, and a way to stop waiting for it.
/** @import { Table } from "./types.js" */
import * as api from "./api.js";
import { html, useEffect, useState } from "./ui.js";

const LOOK_EVERY_MS = 300;

/**
 * The words so far. They are unchecked and may be the GM's prep, so only the GM's own views ask for them.
 * @param {boolean} isWanted
 */
function useWordsSoFar(isWanted) {
  const [words, setWords] = useState("");
  useEffect(() => {
    if (!isWanted) return;
    const looking = setInterval(() => api.get("writing").then(setWords, () => {}), LOOK_EVERY_MS);
    return () => clearInterval(looking);
  }, [isWanted]);
  return words;
}

/** @param {{table: Table, showsWords: boolean}} props */
export function Writing({ table, showsWords }) {
  const words = useWordsSoFar(showsWords);
  return html`
    <div class="writing">
      ${words && html`<p class="so-far"><span>${words}</span></p>`}
      <p class="pending" role="status">The LLM is writing</p>
      <button onClick=${() => table.ask("stop writing")}>Stop</button>
    </div>
  `;
}
