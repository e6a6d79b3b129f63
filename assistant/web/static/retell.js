// The table has the last word on how a move went.
/** @import { Entry, Table, Told } from "./types.js" */
import { Dialog } from "./dialog.js";
import { placing, retelling } from "./editor.js";
import { html, useState } from "./ui.js";

/**
 * For a move that has no story yet.
 * @param {{table: Table, entry: Entry}} props
 */
export function Tell({ table, entry }) {
  return html`
    <div class="answers">
      <button onClick=${() => table.write(retelling(entry.step, entry.text))}>Tell it</button>
      <button onClick=${() => table.say("another", { about: entry.step })}>Tell it for me</button>
    </div>
  `;
}

/** @param {{table: Table, entry: Entry, told: Told}} props */
export function Retell({ table, entry, told }) {
  const [isAsking, setAsking] = useState(false);
  const aim = { about: entry.step };
  const another = () => {
    setAsking(false);
    table.say("another", aim);
  };
  const question = html`
    <${Dialog} title="Replace somebody's own words?" close=${() => setAsking(false)}>
      <p>Saying “put that back” will restore them.</p>
      <button class="danger" onClick=${another}>Yes, tell it another way</button>
    <//>
  `;
  return html`
    <div class="answers" role="group" aria-label="This narration">
      <button onClick=${() => table.write(retelling(entry.step, entry.text, told.text))}>Edit</button>
      <button onClick=${told.source === "player" ? () => setAsking(true) : another}>Another</button>
      <button onClick=${() => table.say("pitch three", aim)}>Pitch three</button>
    </div>
    ${isAsking && question}
  `;
}

/**
 * For a scene that has been suggested. It stands unless it is changed.
 * @param {{table: Table, entry: Entry}} props
 */
export const Reframe = ({ table, entry }) => html`
  <div class="answers" role="group" aria-label="This opening">
    <span class="hint">Play on, or:</span>
    <button onClick=${() => table.say("another", { about: entry.step })}>Another</button>
    <button onClick=${() => table.write(placing())}>Set your own</button>
  </div>
`;
