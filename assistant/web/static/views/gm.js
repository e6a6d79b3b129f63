import { useComposer } from "../composer.js";
import { Log } from "../log.js";
import { Moves } from "../moves.js";
import { useAnswer } from "../table.js";
import { html } from "../ui.js";

export function Gm({ table, view }) {
  const [line, edit] = useComposer(table);
  const secrets = useAnswer(view, "secrets") ?? [];
  return html`
    <h1 class="banner">${view.banner}</h1>
    <div class="desk">
      <section class="secrets">
        <h2>For your eyes only</h2>
        ${secrets.length ? secrets.map((secret) => html`<p>${secret}</p>`) : html`<p>Nothing is hidden.</p>`}
      </section>
      <${Moves} table=${table} />
      <div class="answers">
        ${["what now", "names", "checklist"].map((said) => html`<button onClick=${() => table.say(said)}>${said}</button>`)}
      </div>
    </div>
    <${Log} table=${table} edit=${edit} />
    ${line}
  `;
}
