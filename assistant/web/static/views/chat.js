import { useComposer } from "../composer.js";
import { Log } from "../log.js";
import { html } from "../ui.js";

export function Chat({ table, view, gm }) {
  const [line, edit] = useComposer(table);
  const shortcuts = ["what can we do", "cast", "help", ...(gm ? ["prep", "be the GM"] : [])];
  return html`
    <h1 class="banner">${view.banner}</h1>
    <${Log} table=${table} edit=${edit} />
    <div class="answers">${shortcuts.map((said) => html`<button onClick=${() => table.say(said)}>${said}</button>`)}</div>
    ${line}
  `;
}
