// What a button opens: a menu of moves, and whatever a move asks before it is made.
/** @import { Aim, Board, MenuProps, Moves, Option, Reply, Table } from "./types.js" */
import { Dialog, useSending } from "./dialog.js";
import { completed, placing, useDraft } from "./editor.js";
import { classes, html, typed, useRef, useState } from "./ui.js";

const ONCE_MORE = "Tap it again if you still want it.";

/** @type {(option: Option, after: number, character: string | null) => Aim} */
export function aimOf({ sentence, any_time }, after, character) {
  if (any_time) return {};
  return { only_after: after, button: character ? { character, sentence } : undefined };
}

/** @param {{option: Option, pick: (option: Option) => void, isPressed?: boolean}} props */
export const MoveButton = ({ option, pick, isPressed }) => html`
  <button
    class=${classes({ move: true, danger: option.warning, explained: option.about })}
    aria-pressed=${isPressed}
    disabled=${Boolean(option.barred)}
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
    const shown = isTaken ? { ...option, barred: "added" } : option;
    return html`<${MoveButton} option=${shown} pick=${pick} isPressed=${isTaken || undefined} />`;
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

/** @param {{table: Table, option: Option, sentence: string, make: (sentence: string) => Promise<Reply>, done: () => void, close: () => void}} props */
function Confirmation({ table, option, sentence, make, done, close }) {
  const [words, setWords] = useDraft(`${table.view.game} ${option.sentence}`);
  const { problem, send } = useSending(() => {
    setWords(null);
    done();
  });

  /** @param {Event} event */
  function onSubmit(event) {
    event.preventDefault();
    send(() => make(completed(sentence, words)));
  }
  const onInput = (/** @type {Event} */ event) => setWords(typed(event));
  return html`
    <${Dialog} title=${option.blank ? option.label : "Are you sure?"} close=${close} problem=${problem} hangs=${option.blank}>
      <form onSubmit=${onSubmit}>
        ${option.warning && html`<p class="warning">${option.warning}</p>`}
        ${option.blank && html`<label>${option.blank} <input value=${words} onInput=${onInput} required autofocus autocomplete="off" /></label>`}
        <button class=${option.warning ? "danger" : "primary"}>${option.blank ? "Done" : `Yes: ${sentence.split(":")[0]}`}</button>
      </form>
    <//>
  `;
}

/** @type {(one: Option) => string} */
const placeOf = (one) => JSON.stringify([one.group, one.under, one.label]);

/**
 * The moves as they are now. One that has gone is greyed and new ones go last, so that nothing shifts.
 * @type {(first: Option[], now: Option[]) => Option[]}
 */
function inTheirPlaces(first, now) {
  const gone = first.map((one) => ({ ...one, barred: "not now" }));
  return [...new Map([...gone, ...now].map((one) => [placeOf(one), one])).values()];
}

/**
 * A tap in it is meant for the moment at which it was opened, or at which it last said that the game had moved on.
 * @param {{table: Table, board: Board, character: string | null, name: string, moves: Moves, close: () => void}} props
 */
export function Opened({ table, board, character, name, moves, close }) {
  const [first] = useState(moves.options);
  const options = inTheirPlaces(first, moves.options);
  const alone = first.find((option) => !option.group && option.label === name);
  const [chosen, setChosen] = useState(alone ? { option: alone, sentence: alone.sentence, mover: character } : null);
  const [taken, setTaken] = useState(/** @type {string[]} */ ([]));
  const after = useRef(moves.after);
  const { problem, send } = useSending(({ said }) => {
    const option = options.find((one) => one.sentence === said);
    if (option?.combines) return setTaken([...taken, said]);
    close();
    if (option?.asks_where) table.write({ ...placing(), back: "Suggest one for me" });
  });

  /** @type {(option: Option, sentence: string, mover: string | null) => Promise<Reply>} */
  async function make(option, sentence, mover) {
    const reply = await table.attempt(sentence, aimOf(option, after.current, mover));
    after.current = reply.step ?? reply.facts.last_step ?? after.current;
    return reply.facts.why === "stale" ? { ...reply, text: `${reply.text} ${ONCE_MORE}` } : reply;
  }

  /** @type {MenuProps["pick"]} */
  function pick(option, more = "", mover = undefined) {
    const sentence = `${option.sentence} ${more}`.trim();
    if (option.warning || (option.blank && !more)) setChosen({ option, sentence, mover: mover ?? character });
    else send(() => make(option, sentence, mover ?? character));
  }

  function confirmation() {
    if (!chosen) return null;
    const option = options.find((one) => placeOf(one) === placeOf(chosen.option)) ?? chosen.option;
    return html`
      <${Confirmation}
        ...${{ table, option, sentence: chosen.sentence, done: close }}
        make=${(/** @type {string} */ sentence) => make(option, sentence, chosen.mover)}
        close=${alone ? close : () => setChosen(null)}
      />
    `;
  }
  const { Menu, hangs } = board.menus[name] ?? { Menu: PlainMenu };
  const menu = html`
    <${Dialog} title=${name} close=${close} problem=${problem} hangs=${hangs} back=${taken.length ? "Done" : "Back"}>
      <${Menu} ...${{ table, name, character, options, taken, pick, close }} />
    <//>
  `;
  return html`${!alone && menu} ${confirmation()}`;
}
