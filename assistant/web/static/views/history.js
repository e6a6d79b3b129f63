import * as api from "../api.js";
import { Entry } from "../log.js";
import { useAnswer } from "../table.js";
import { html, useState } from "../ui.js";

const PAGE = 200;
const EXPORTS = { markdown: "Prep sheet and story", fountain: "Screenplay", json: "JSON", cast: "Cast file" };

export function History({ table, view, gm }) {
  const [before, setBefore] = useState(null);
  const entries = useAnswer(view, "history", { before }) ?? [];
  const formats = Object.entries(EXPORTS).filter(([format]) => gm || format !== "cast");
  return html`
    <h1 class="slab">The story so far</h1>
    <div class="answers">
      <button class="primary" disabled=${!view.last_step} onClick=${() => table.say("undo")}>Undo</button>
      <button disabled=${!view.can_redo} onClick=${() => table.say("redo")}>Redo</button>
      ${formats.map(([format, name]) => html`<a class="button" download href=${api.url(`export/${format}`)}>↓ ${name}</a>`)}
    </div>
    <p class="hint" role="status">${table.asides.at(-1)?.text.split("\n")[0]}</p>
    <ol class="log" aria-label="Moves, latest first">
      ${entries.toReversed().map((entry) => html`<li key=${entry.step}><${Entry} entry=${entry} /></li>`)}
      ${!entries.length && html`<li class="hint">Nothing has happened yet.</li>`}
    </ol>
    <div class="answers">
      ${before && html`<button onClick=${() => setBefore(null)}>Latest</button>`}
      ${entries.length === PAGE && html`<button onClick=${() => setBefore(entries[0].step)}>Earlier</button>`}
    </div>
  `;
}
