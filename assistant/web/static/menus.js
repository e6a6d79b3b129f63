// What a button opens: a menu of moves, and whatever a move asks before it is made.
/** @import { Aim, Board, MenuProps, Moves, Option, Reply, Table } from "./types.js" */
import { Confirmation } from "./confirmation.js";
import { Dialog, useSending } from "./dialog.js";
import { placing } from "./editor.js";
import { classes, html, useRef, useState } from "./ui.js";

const UNDO = "undo";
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
function PlainMenu({ name, options, taken, undoable, pick }) {
  const [part, setPart] = useState("");
  const inGroup = options.filter((option) => option.group === name);
  const path = part ? part.split("\n") : [];
  const within = inGroup.filter((option) => !part || option.under.startsWith(`${part}\n`));
  const parts = [...new Set(within.map((option) => option.under.split("\n")[path.length]))].filter(Boolean);
  /** @param {Option} option */
  function button(option) {
    const isTaken = taken.includes(option.sentence);
    const added = option.sentence === undoable ? { barred: "", detail: "added: tap to take off" } : { barred: "added" };
    const shown = isTaken ? { ...option, ...added } : option;
    return html`<${MoveButton} option=${shown} pick=${pick} isPressed=${isTaken || undefined} />`;
  }
  return html`
    ${inGroup[0]?.combines && html`<p class="hint">Tap each that the table agrees is relevant.</p>`}
    ${part && html`<p class="kicker">${path.at(-1)}</p>`}
    <div class="moves">
      ${parts.map((one) => html`<button class="move opener" onClick=${() => setPart([...path, one].join("\n"))}><b>${one}</b></button>`)}
      ${inGroup.filter((option) => option.under === part).map(button)}
    </div>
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
  const [added, setAdded] = useState(/** @type {{said: string, step: number | null, before: number}[]} */ ([]));
  const taken = added.map((one) => one.said);
  const latest = added.find((one) => one.step === table.view.last_step);
  const after = useRef(moves.after);
  const { problem, send } = useSending(({ said, step }) => {
    if (said === UNDO && latest) {
      after.current = latest.before;
      return setAdded(added.filter((one) => one !== latest));
    }
    const option = options.find((one) => one.sentence === said);
    if (option?.combines) return setAdded([...added, { said, step, before: moves.after }]);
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
    if (sentence === latest?.said) send(() => table.attempt(UNDO, { only_after: latest.step ?? 0 }));
    else if (option.warning || option.doubt || (option.blank && !more))
      setChosen({ option, sentence, mover: mover ?? character });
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
      <${Menu} ...${{ table, name, character, options, taken, undoable: latest?.said, pick, close }} />
    <//>
  `;
  return html`${!alone && menu} ${confirmation()}`;
}
