/** @import { ViewProps } from "../types.js" */
import { Composer } from "../composer.js";
import { Log } from "../log.js";
import { Setting } from "../story.js";
import { html } from "../ui.js";

/** @param {ViewProps} props */
export function Chat({ table, view, gm }) {
  const shortcuts = ["what can we do", "cast", "help", ...(gm ? ["prep", "be the GM"] : [])];
  return html`
    <h1 class="banner">${view.banner}</h1>
    <${Setting} view=${view} />
    <${Log} table=${table} gm=${gm} />
    <div class="answers">${shortcuts.map((said) => html`<button onClick=${() => table.say(said)}>${said}</button>`)}</div>
    <${Composer} table=${table} />
  `;
}
