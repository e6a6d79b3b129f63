// The table has the last word on how a move went.
/** @import { Entry, Table, Told } from "./types.js" */
import { Dialog } from "./dialog.js";
import { placing, retelling, unsentTellings } from "./editor.js";
import { html, useState } from "./ui.js";

/**
 * For a move that has no story yet.
 * @param {{table: Table, entry: Entry}} props
 */
export function Tell({ table, entry }) {
  const canBeNarrated = table.view.board.untold?.find((one) => one.step === entry.step)?.can_be_narrated;
  return html`
    <div class="answers">
      <button onClick=${() => table.write(retelling(entry.step, entry.text))}>Tell it</button>
      ${canBeNarrated && html`<button onClick=${() => table.say("another", { about: entry.step })}>Tell it for me</button>`}
    </div>
  `;
}

/** @param {{table: Table, entry: Entry, told: Told}} props */
export function Retell({ table, entry, told }) {
  const [isAsking, setAsking] = useState(false);
  const aim = { about: entry.step };
  const { cuttings } = table.view;
  const replaced = cuttings.findIndex((one) => one.replaced_in === entry.step);
  const another = () => {
    setAsking(false);
    table.say("another", aim);
  };
  const question = html`
    <${Dialog} title="Replace somebody's own words?" close=${() => setAsking(false)}>
      <p>They can be put back afterwards.</p>
      <button class="danger" onClick=${another}>Yes, tell it another way</button>
    <//>
  `;
  return html`
    <div class="answers" role="group" aria-label="This narration">
      <button onClick=${() => table.write(retelling(entry.step, entry.text, told.text))}>Edit</button>
      <button onClick=${told.source === "player" ? () => setAsking(true) : another}>Another</button>
      <button onClick=${() => table.say("pitch three", aim)}>Pitch three</button>
    </div>
    ${replaced >= 0 && html`<${Cutting} table=${table} at=${replaced} label="This replaced" />`}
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

/**
 * Somebody's words that are out of the story, and the way back for them.
 * @param {{table: Table, at: number, label?: string}} props
 */
export const Cutting = ({ table, at, label }) => html`
  <div class="answers aside">
    <span class="hint">${label} “${table.view.cuttings[at].text}”</span>
    <button onClick=${() => table.say(`restore ${at + 1}`)}>Put back</button>
  </div>
`;

/**
 * Whatever has become of their moves, words that were never sent can be got at.
 * @param {{table: Table}} props
 */
export function Unsent({ table }) {
  const { game, entries } = table.view;
  return unsentTellings(game).map(({ step, text }) => {
    const ruling = entries.find((entry) => entry.step === step)?.text ?? "Your words";
    return html`
      <li key=${step} class="answers aside unsent">
        <span class="hint">Not sent: “${text}”</span>
        <button onClick=${() => table.write(retelling(step, ruling))}>Finish</button>
      </li>
    `;
  });
}
