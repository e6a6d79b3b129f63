/** @import { Entry, ViewProps } from "../types.js" */
import * as api from "../api.js";
import { linesOf } from "../lines.js";
import { UndoAndRedo, useMoves } from "../moves.js";
import { Cutting } from "../retell.js";
import { headline, StoryLine } from "../story.js";
import { useAnswer } from "../table.js";
import { html, useState } from "../ui.js";

const PAGE = 200;
const EXPORTS = { markdown: "Prep sheet and story", fountain: "Screenplay", json: "JSON", cast: "Cast file" };

/** @param {ViewProps} props */
export function History({ table, view, gm }) {
  const [before, setBefore] = useState(/** @type {number | null} */ (null));
  /** @type {Entry[]} */
  const entries = useAnswer(view, "history", { before }) ?? [];
  const moves = useMoves(table, null);
  const formats = Object.entries(EXPORTS).filter(([format]) => gm || format !== "cast");
  const reply = table.lines.findLast((line) => line.kind === "exchange")?.reply;
  const isOfTheseButtons = /^(undo|redo|restore \d+)$/.test(reply?.said ?? "");

  /** @param {Entry} entry */
  const item = (entry) => html`
    <li key=${entry.step}>${linesOf(entry).map((line) => html`<${StoryLine} line=${line} />`)}</li>
  `;
  return html`
    <h1 class="slab">The story so far</h1>
    <div class="answers">
      ${formats.map(([format, name]) => html`<a class="button" download href=${api.url(`export/${format}`)}>↓ ${name}</a>`)}
    </div>
    <${UndoAndRedo} table=${table} moves=${moves} />
    <p class="hint" role="status">${reply && isOfTheseButtons && headline(reply.text)}</p>
    <details hidden=${!view.cuttings.length}>
      <summary>Words that were struck, replaced or undone</summary>
      ${view.cuttings.map((_, at) => html`<${Cutting} table=${table} at=${at} />`)}
    </details>
    <ol class="log" aria-label="Moves, latest first">
      ${entries.toReversed().map(item)} ${!entries.length && html`<li class="hint">Nothing has happened yet.</li>`}
    </ol>
    <div class="answers">
      ${before && html`<button onClick=${() => setBefore(null)}>Latest</button>`}
      ${entries.length === PAGE && html`<button onClick=${() => setBefore(entries[0].step)}>Earlier</button>`}
    </div>
  `;
}
