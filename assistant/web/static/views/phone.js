// A player's phone: the story, with their moves beneath it. Only the story gives way, so no button ever shifts.
/** @import { Handover, Moves, ViewProps } from "../types.js" */
import { Dialog } from "../dialog.js";
import { HoldToSpeak } from "../hold.js";
import { Log } from "../log.js";
import { MoveButtons, nameOf, UndoAndRedo, useMoves } from "../moves.js";
import { Setting } from "../story.js";
import { html, useState } from "../ui.js";
import { Uncast } from "./lobby.js";

const OWN_WORDS = { title: "Your own words", label: "Tell what happens, make a move, or ask a question" };

/** @param {{names: string[], play: (name: string) => void}} props */
const Casting = ({ names, play }) => html`
  <div class="casting">${names.map((name) => html`<button key=${name} onClick=${() => play(name)}>${name}</button>`)}</div>
`;

/** @param {ViewProps & {character: string}} props */
function Badge({ view, board, character, play }) {
  const [isOpen, setOpen] = useState(false);
  const others = view.playable.filter((name) => name !== character);
  const sheet = html`
    <${Dialog} title="Your sheet" close=${() => setOpen(false)}>
      <${board.Sheet} view=${view} name=${character} />
      ${others.length > 0 && html`<p class="kicker">Or play as</p>`}
      <${Casting} names=${others} play=${play} />
    <//>
  `;
  return html`
    <button class="badge" aria-haspopup="dialog" onClick=${() => setOpen(true)}>
      <b>${character}</b> <${board.Scores} view=${view} name=${character} />
    </button>
    ${isOpen && sheet}
  `;
}

/**
 * The moves, with those that answer the GM gathered under one more button.
 * @type {(moves: Moves | null, handover?: Handover) => Moves | null}
 */
function withAnswers(moves, handover) {
  if (!moves || !handover) return moves;
  const answers = moves.options
    .filter((one) => handover.sentences.includes(one.sentence))
    .map((one) => ({ ...one, group: "Choose", under: "" }));
  return { ...moves, options: [...moves.options, ...answers] };
}

/** @param {ViewProps & {character: string}} props */
function Playing(props) {
  const { table, view, board, character, play } = props;
  const handover = view.handovers.find((one) => one.character === character);
  const moves = withAnswers(useMoves(table, character), handover);
  const dock = board.dock(view);
  const elsewhere = [...dock, ...board.inMenus];
  const urgent = [...new Set(moves?.options.map(nameOf))].filter((name) => !elsewhere.includes(name));
  const call = [handover && `${handover.text} The choice is yours.`, view.board.calls[character]].join(" ").trim();
  const borrowed = board.borrowed(view).includes(character) ? [] : board.borrowed(view);
  const buttons = { table, board, character, moves };
  return html`
    <${Badge} ...${props} />
    <${Setting} view=${view} />
    <${board.Action} view=${view} />
    <${Log} table=${table} opening=${board.opening(view)} hasButtons />
    <section class="call" hidden=${!call && !urgent.length && !borrowed.length} aria-label="Over to you">
      <p role="status">${call}</p>
      <${MoveButtons} ...${buttons} names=${urgent} label="Your choice" />
      <div class="moves">${borrowed.map((name) => html`<button onClick=${() => play(name)}>Play ${name}</button>`)}</div>
    </section>
    <footer class="dock">
      <${UndoAndRedo} table=${table} moves=${moves} />
      <${MoveButtons} ...${buttons} names=${dock} label="Moves" />
      <div class="voices">
        <button class="write" onClick=${() => table.write(OWN_WORDS)}>Say or tell something…</button>
        <${HoldToSpeak} table=${table} />
      </div>
    </footer>
  `;
}

/** @param {ViewProps} props */
export function Phone(props) {
  const { view, gm, character, play } = props;
  if (character) return html`<${Playing} key=${character} ...${props} />`;
  return html`
    <h1 class="slab">Who are you?</h1>
    <${Casting} names=${view.playable} play=${play} />
    ${!view.playable.length && html`<${Uncast} gm=${gm} />`}
  `;
}
