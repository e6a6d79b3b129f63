// Buying secondaries: tick one or several, see who comes with them, and pay.
/** @import { MenuProps, Option } from "/static/types.js" */
/** @import { View } from "./board.js" */
import { MoveButton } from "/static/menus.js";
import { html, useState } from "/static/ui.js";

/** @param {MenuProps} props */
export function TakeOver({ table, name, options, pick }) {
  const { board, state } = /** @type {View} */ (table.view);
  const [ticked, setTicked] = useState(/** @type {Option[]} */ ([]));
  /** @param {Option} option */
  const isFree = ({ label }) => {
    const bosses = board.cards.find((card) => card.name === label)?.bosses;
    return ticked.some((one) => bosses?.includes(one.label));
  };
  const paid = ticked.filter((one) => !isFree(one));
  const price = paid.reduce((sum, one) => sum + state.cast[one.label].vinegar, 0);

  /** @param {Option} option */
  function tick(option) {
    if (!(option.label in state.cast)) return pick(option); // "keep them"
    setTicked(ticked.includes(option) ? ticked.filter((one) => one !== option) : [...ticked, option]);
  }

  /** @param {Option} option */
  function button(option) {
    const shown = isFree(option) ? { ...option, barred: "free" } : option;
    return html`<${MoveButton} option=${shown} pick=${() => tick(option)} isPressed=${ticked.includes(option) || isFree(option)} />`;
  }
  const [first, ...others] = paid;
  const buy = () => pick(first, others.map((one) => `and ${one.label}`).join(" "));
  const verdict = price > state.pile ? `That costs ${price}: ${price - state.pile} short` : `Take over for ${price}`;
  return html`
    <p class="hint">Play the GM's people for one scene. The pile is ${state.pile}.</p>
    <div class="moves">${options.filter((option) => option.group === name).map(button)}</div>
    <button class="primary pinned" disabled=${!first || price > state.pile} onClick=${buy}>${first ? verdict : "Pick one, or several"}</button>
  `;
}
