// What a button opens: a menu of moves, and whatever a move asks before it is made.
/** @import { Aim, Board, MenuProps, Moves, Option, Table } from "./types.js" */
import { Dialog, useSending } from "./dialog.js";
import { completed, useDraft } from "./editor.js";
import { classes, html, typed, useState } from "./ui.js";

/** @type {(option: Option, after: number, character: string | null) => Aim} */
export function aimOf({ sentence, personal, blank }, after, character) {
  // Everybody rolls at once, so play moves on while the GM types. The rules refuse such a move a second time.
  if (!character && personal && blank) return {};
  return { only_after: after, button: character ? { character, sentence } : undefined };
}

/** @param {{option: Option, pick: (option: Option) => void, isPressed?: boolean, isSpent?: boolean}} props */
export const MoveButton = ({ option, pick, isPressed, isSpent }) => html`
  <button
    class=${classes({ move: true, danger: option.warning, explained: option.about })}
    aria-pressed=${isPressed}
    disabled=${Boolean(option.barred || isSpent)}
    onClick=${() => pick(option)}
  >
    <b>${option.label}</b> <small>${option.barred || option.detail}</small> ${option.about && html`<span>${option.about}</span>`}
  </button>
`;

/** @param {MenuProps} props */
function PlainMenu({ name, options, taken, pick }) {
  const [part, setPart] = useState("");
  const inGroup = options.filter((option) => option.group === name);
  const parts = part ? [] : [...new Set(inGroup.map((option) => option.under))].filter(Boolean);
  /** @param {Option} option */
  function button(option) {
    const isTaken = taken.includes(option.sentence);
    return html`<${MoveButton} option=${option} pick=${pick} isPressed=${isTaken || undefined} isSpent=${isTaken} />`;
  }
  return html`
    ${inGroup[0]?.combines && html`<p class="hint">Tap each that the table agrees is relevant.</p>`}
    ${part && html`<p class="kicker">${part}</p>`}
    <div class="moves">
      ${parts.map((one) => html`<button class="move opener" onClick=${() => setPart(one)}><b>${one}</b></button>`)}
      ${inGroup.filter((option) => option.under === part).map(button)}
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
    <${Dialog} title=${option.warning ? "Are you sure?" : option.label} close=${close} problem=${problem} hangs=${option.blank}>
      <form onSubmit=${onSubmit}>
        ${option.warning && html`<p class="warning">${option.warning}</p>`}
        ${option.blank && html`<label>${option.blank} <input value=${words} onInput=${onInput} required autofocus autocomplete="off" /></label>`}
        <button class=${option.warning ? "danger" : "primary"}>${option.blank ? "Done" : `Yes: ${sentence.split(":")[0]}`}</button>
      </form>
    <//>
  `;
}

/**
 * It keeps the moves as they were at the tap, so that nothing in it shifts.
 * @param {{table: Table, board: Board, character: string | null, name: string, moves: Moves, close: () => void}} props
 */
export function Opened({ table, board, character, name, moves: { options, after: openedAfter }, close }) {
  const alone = options.find((option) => !option.group && option.label === name);
  const [chosen, setChosen] = useState(alone ? { option: alone, sentence: alone.sentence } : null);
  const [{ taken, after }, setProgress] = useState({ taken: /** @type {string[]} */ ([]), after: openedAfter });
  const { problem, send } = useSending(({ said, step }) => {
    const staysOpen = options.some((option) => option.sentence === said && option.combines);
    if (staysOpen) setProgress({ taken: [...taken, said], after: step ?? after });
    else close();
  });

  /** @type {MenuProps["pick"]} */
  function pick(option, more = "") {
    const sentence = `${option.sentence} ${more}`.trim();
    if (option.warning || (option.blank && !more)) setChosen({ option, sentence });
    else send(() => table.attempt(sentence, aimOf(option, after, character)));
  }
  const { Menu, hangs } = board.menus[name] ?? { Menu: PlainMenu };
  const menu = html`
    <${Dialog} title=${name} close=${close} problem=${problem} hangs=${hangs} back=${taken.length ? "Done" : "Back"}>
      <${Menu} ...${{ table, name, character, options, after, taken, pick, close }} />
    <//>
  `;
  const back = alone ? close : () => setChosen(null);
  return html`
    ${!alone && menu}
    ${chosen && html`<${Confirmation} table=${table} ...${chosen} aim=${aimOf(chosen.option, after, character)} done=${close} close=${back} />`}
  `;
}
