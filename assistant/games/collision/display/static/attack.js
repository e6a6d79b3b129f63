// A secondary attacks. The GM says who goes for whom, and how it is met is for the victim's player to choose.
/** @import { MenuProps } from "/static/types.js" */
import { MoveButton } from "/static/menus.js";
import { html, useState } from "/static/ui.js";

/** @param {MenuProps} props */
export function Attack({ table, name, options, pick, close }) {
  const [named, setNamed] = useState(/** @type {string[]} */ ([]));
  const [problem, setProblem] = useState("");
  const [foe, victim] = named;
  // Each option is under its attacker and its victim, on a line each.
  const left = options.filter(
    (one) => one.group === name && named.every((who, at) => one.under.split("\n")[at] === who),
  );

  if (!victim) {
    const names = [...new Set(left.map((one) => one.under.split("\n")[named.length]))];
    return html`
      <p class="hint">${foe ? `Whom does ${foe} go for?` : "Who starts it?"}</p>
      <div class="moves">
        ${names.map((one) => html`<button key=${one} class="move opener" onClick=${() => setNamed([...named, one])}><b>${one}</b></button>`)}
      </div>
    `;
  }

  async function handOver() {
    const reply = await table.ask(`${foe} attacks ${victim}.`);
    if (reply.facts.handover) close();
    else setProblem(reply.text);
  }
  return html`
    <p>${foe} attacks ${victim}. The player chooses how to meet it.</p>
    <button class="primary" onClick=${handOver}>Ask on ${victim}'s phone</button>
    ${problem && html`<p class="refusal" role="alert">${problem}</p>`}
    <p class="hint">Or ask aloud, and tap their answer:</p>
    <div class="moves">${left.map((option) => html`<${MoveButton} option=${option} pick=${() => pick(option, "", victim)} />`)}</div>
  `;
}
