// Buttons for the moves that are legal now. Each tap says which moment its button was drawn for.
/** @import { Aim, Board, MenuProps, Moves, Option, Table } from "./types.js" */
import { Dialog, useSending } from "./dialog.js";
import { completed, useDraft } from "./editor.js";
import { useAnswer } from "./table.js";
import { classes, html, typed, useRef, useState } from "./ui.js";

/** @type {(table: Table, character: string | null) => Moves | null} */
export const useMoves = (table, character) =>
  useAnswer(table.view, "moves", { character, as_player: table.speaker.as_player });

/**
 * The name on the button that leads to a move.
 * @param {Option} option
 */
export const nameOf = (option) => option.group || option.label;

/** @param {{option: Option, pick: (option: Option) => void}} props */
export const MoveButton = ({ option, pick }) => html`
  <button class=${classes({ move: true, danger: option.warning })} onClick=${() => pick(option)}>
    <b>${option.label}</b> <small>${option.detail}</small>
  </button>
`;

/** @param {MenuProps} props */
function PlainMenu({ name, options, pick }) {
  const [part, setPart] = useState("");
  const inGroup = options.filter((option) => option.group === name);
  const parts = part ? [] : [...new Set(inGroup.map((option) => option.under))].filter(Boolean);
  return html`
    ${part && html`<p class="kicker">${part}</p>`}
    <div class="moves">
      ${parts.map((one) => html`<button class="move opener" onClick=${() => setPart(one)}><b>${one}</b></button>`)}
      ${inGroup.map((option) => option.under === part && html`<${MoveButton} option=${option} pick=${pick} />`)}
    </div>
  `;
}

/** @param {{table: Table, option: Option, sentence: string, aim: Aim, done: () => void, close: () => void}} props */
function Confirmation({ table, option, sentence, aim, done, close }) {
  const [words, setWords] = useDraft(`${table.view.game} ${option.sentence}`);
  const { problem, send } = useSending(() => {
    setWords(null);
    done();
  });

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    send(() => table.attempt(completed(sentence, words), aim));
  }
  const onInput = (/** @type {Event} */ event) => setWords(typed(event));
  return html`
    <${Dialog} title=${option.warning ? "Are you sure?" : option.label} close=${close} problem=${problem} isTypedIn=${option.blank}>
      <form onSubmit=${onSubmit}>
        ${option.warning && html`<p class="warning">${option.warning}</p>`}
        ${option.blank && html`<label>${option.blank} <input value=${words} onInput=${onInput} required autofocus autocomplete="off" /></label>`}
        <button class=${option.warning ? "danger" : "primary"}>${option.blank ? "Done" : `Yes: ${option.sentence}`}</button>
      </form>
    <//>
  `;
}

/**
 * What a tap has opened. It keeps the moves as they were then, so that nothing in it shifts.
 * @param {{table: Table, board: Board, character: string | null, name: string, moves: Moves, close: () => void}} props
 */
function Opened({ table, board, character, name, moves, close }) {
  const alone = moves.options.find((option) => !option.group && option.label === name);
  const [chosen, setChosen] = useState(alone ? { option: alone, sentence: alone.sentence } : null);
  const { problem, send } = useSending(close);

  /** @type {MenuProps["pick"]} */
  function pick(option, more = "") {
    const sentence = `${option.sentence} ${more}`.trim();
    if (option.warning || option.blank) setChosen({ option, sentence });
    else send(() => table.attempt(sentence, aimOf(option, moves, character)));
  }
  const menu = html`
    <${Dialog} title=${name} close=${close} problem=${problem} isTypedIn=${name in board.menus}>
      <${board.menus[name] ?? PlainMenu} ...${{ table, name, character, pick, close }} options=${moves.options} after=${moves.after} />
    <//>
  `;
  const back = alone ? close : () => setChosen(null);
  return html`
    ${!alone && menu}
    ${chosen && html`<${Confirmation} table=${table} ...${chosen} aim=${aimOf(chosen.option, moves, character)} done=${close} close=${back} />`}
  `;
}

/** @type {(option: Option, moves: Moves, character: string | null) => Aim} */
function aimOf({ sentence, personal, blank }, moves, character) {
  // Everybody rolls at once, so play moves on while the GM types. The rules refuse such a move a second time.
  if (!character && personal && blank) return {};
  return { only_after: moves.after, button: character ? { character, sentence } : undefined };
}

/**
 * One button for each name. A name with no legal move keeps its place, and is greyed.
 * @param {{table: Table, board: Board, character: string | null, moves: Moves | null, names: string[], label: string}} props
 */
export function MoveButtons({ table, board, character, moves, names, label }) {
  const [opened, setOpened] = useState(/** @type {{name: string, moves: Moves} | null} */ (null));
  const isSending = useRef(false);

  /** @type {(option: Option, moves: Moves) => Promise<void>} */
  async function tap(option, moves) {
    if (option.group || option.warning || option.blank) return setOpened({ name: nameOf(option), moves });
    if (isSending.current) return;
    isSending.current = true;
    await table.say(option.sentence, aimOf(option, moves, character));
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
    ${opened && html`<${Opened} ...${{ table, board, character }} ...${opened} close=${() => setOpened(null)} />`}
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
