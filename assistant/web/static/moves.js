// Buttons for the moves that are legal now. Each tap says which moment its button was drawn for.
/** @import { Board, Moves, Option, Snapshot, Table } from "./types.js" */
import { aimOf, Opened } from "./menus.js";
import { useAnswer } from "./table.js";
import { classes, html, useRef, useState } from "./ui.js";

/** @type {(table: Table, character: string | null) => Moves | null} */
export function useMoves(table, character) {
  /** @type {Moves | null} */
  const moves = useAnswer(table.view, "moves", { character, as_player: table.speaker.as_player });
  const initial = attemptOf(table.view, character);
  // Prose may have set up an attempt that its writer never meant.
  const asking = { blank: `What is ${character} doing?`, initial };
  const options = moves?.options.map((one) => (one.is_an_attempt && initial ? { ...one, ...asking } : one));
  return moves && options ? { ...moves, options } : null;
}

/** @type {(view: Snapshot, character: string | null) => string | undefined} */
export const attemptOf = (view, character) => view.attempts.findLast(({ who }) => !who || who === character)?.doing;

/**
 * The name on the button that leads to a move.
 * @param {Option} option
 */
export const nameOf = (option) => option.group || option.label;

/**
 * One button for each name. A name with no legal move keeps its place, and is greyed.
 * @param {{table: Table, board: Board, character: string | null, moves: Moves | null, names: string[], label: string}} props
 */
export function MoveButtons({ table, board, character, moves, names, label }) {
  const [opened, setOpened] = useState("");
  const isSending = useRef(false);

  /** @type {(option: Option, moves: Moves) => Promise<void>} */
  async function tap(option, moves) {
    if (option.group || option.warning || option.doubt || option.blank) return setOpened(nameOf(option));
    if (isSending.current) return;
    isSending.current = true;
    await table.say(option.sentence, aimOf(option, moves.after, character));
    isSending.current = false;
  }

  /** @param {string} name */
  function button(name) {
    const option = moves?.options.find((one) => nameOf(one) === name);
    const isAlone = option && !option.group;
    return html`
      <button
        key=${name}
        class=${classes({ move: true, opener: option?.group, danger: isAlone && option.warning })}
        disabled=${!option}
        onClick=${() => option && moves && tap(option, moves)}
      >
        <b>${name}</b> ${isAlone && html`<small>${option.detail}</small>`}
      </button>
    `;
  }
  return html`
    <div class="moves" role="group" aria-label=${label}>${names.map(button)}</div>
    ${opened && moves && html`<${Opened} ...${{ table, board, character, moves }} name=${opened} close=${() => setOpened("")} />`}
  `;
}

/** @param {{table: Table, moves: Moves | null}} props */
export function UndoAndRedo({ table, moves }) {
  /** @type {(name: string, move: string | null | undefined) => unknown} */
  const button = (name, move) => html`
    <button disabled=${!move} onClick=${() => table.say(name.toLowerCase(), { only_after: moves?.after })}>
      <b>${name}</b> <span>${move}</span>
    </button>
  `;
  return html`<div class="reversals">${button("Undo", moves?.undo)} ${button("Redo", moves?.redo)}</div>`;
}
